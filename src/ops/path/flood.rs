//! Dijkstra's algorithm, a front at a time. A front is a batch of nodes that are equally far from the starts.
//!
//! It is arranged so that the first step that reaches a node is the best one. No distance is then ever lowered, and
//! one bit for each node is all the state that is needed.
//!
//! - With uniform moves this is breadth-first search: what a front reaches is the next front.
//! - With weighted moves every way into a node costs the same, so the nearest neighbour wins. What a front reaches
//!   waits in a heap.
//! - With octile moves a step is taken only when its time has come. Each node waits in one queue for its straight steps
//!   and in another for its diagonal ones, and both queues are in order by themselves.

use std::collections::VecDeque;

use super::distance::{DIAGONAL, Key, STRAIGHT};
use super::ground::{Ground, Steps, Trail};
use super::nodes::Node;
use super::queue::{Keyed, RadixHeap};
use super::terrain::{Moves, Terrain};
use crate::board::{Neighbours, Offset};

/// A search outwards from some nodes.
#[derive(Default)]
pub struct Flood {
    key: Key,
    front: Vec<Node>,
    /// The nodes whose steps are being taken.
    behind: Vec<Node>,
    heap: RadixHeap<Node>,
    straight_queue: VecDeque<Keyed<Node>>,
    diagonal_queue: VecDeque<Keyed<Node>>,
    ground: Ground,
}

impl Flood {
    /// Prepares for the board that the terrain has loaded.
    pub fn load(&mut self, terrain: &Terrain, trail: Trail) {
        self.ground.load(terrain, trail);
    }

    /// Begins again, with these open nodes as the front. It takes no longer than the flood before it did.
    pub fn start(&mut self, terrain: &Terrain, starts: impl Iterator<Item = Node>) {
        self.key = 0;
        self.heap.clear();
        self.straight_queue.clear();
        self.diagonal_queue.clear();
        self.front.clear();
        self.front.extend(starts);
        self.ground.restart(terrain, &self.front);
    }

    /// The distance of the front. It never falls, but a cost of 0 may keep it the same.
    pub fn key(&self) -> Key {
        self.key
    }

    /// The nodes of the front, none of which was in an earlier one.
    pub fn front(&self) -> &[Node] {
        &self.front
    }

    /// Moves on to the next front, which is empty when all is visited.
    pub fn advance(&mut self, terrain: &Terrain) {
        std::mem::swap(&mut self.front, &mut self.behind);
        self.front.clear();
        match &terrain.moves {
            Moves::Uniform(neighbours) => {
                self.ground.spread(Steps::To(*neighbours), terrain, &self.behind, &mut self.front);
                self.key += 1;
            }
            Moves::Weighted(neighbours, costs) => {
                self.ground.spread(Steps::To(*neighbours), terrain, &self.behind, &mut self.front);
                let codes = terrain.codes();
                for node in self.front.drain(..) {
                    self.heap.push(self.key.saturating_add(costs.of(codes.at(node as usize))), node);
                }
                if let Some(key) = self.heap.pop_all(&mut self.front) {
                    self.key = key;
                }
            }
            Moves::Octile => self.advance_octile(terrain),
        }
    }

    /// Moves on until the front has a goal, and returns its first. `None` if all is visited without one.
    pub fn advance_to(&mut self, terrain: &Terrain, is_goal: impl Fn(Node) -> bool) -> Option<Node> {
        while !self.front.is_empty() {
            if let Some(&goal) = self.front.iter().find(|&&node| is_goal(node)) {
                return Some(goal);
            }
            self.advance(terrain);
        }
        None
    }

    fn advance_octile(&mut self, terrain: &Terrain) {
        for &node in &self.behind {
            self.straight_queue.push_back(Keyed { key: self.key + STRAIGHT, item: node });
            self.diagonal_queue.push_back(Keyed { key: self.key + DIAGONAL, item: node });
        }
        // The diagonal queue is the last to empty, since its steps are the longer.
        while self.front.is_empty()
            && let Some(diagonal) = self.diagonal_queue.front()
        {
            self.key = diagonal.key;
            if let Some(straight) = self.straight_queue.front() {
                self.key = self.key.min(straight.key);
            }
            take_due(&mut self.straight_queue, self.key, &mut self.behind);
            self.ground.spread(Steps::To(Neighbours::Sides), terrain, &self.behind, &mut self.front);
            take_due(&mut self.diagonal_queue, self.key, &mut self.behind);
            self.ground.spread(Steps::ClearDiagonals, terrain, &self.behind, &mut self.front);
        }
    }

    /// The step that reached a node other than a start, if the trail was kept.
    pub fn step_into(&self, node: Node) -> Offset {
        self.ground.step_into(node)
    }
}

/// Makes `due` the nodes at the head of a queue that have this key.
fn take_due(queue: &mut VecDeque<Keyed<Node>>, key: Key, due: &mut Vec<Node>) {
    due.clear();
    while let Some(keyed) = queue.front()
        && keyed.key == key
    {
        due.push(keyed.item);
        queue.pop_front();
    }
}
