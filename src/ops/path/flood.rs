//! Dijkstra's algorithm, a front at a time. A front is a batch of nodes that are equally far from the starts.
//!
//! It is arranged so that the first step that reaches a node is the best one. No distance is then ever lowered, and
//! one bit for each node is all the state that is needed.
//!
//! - With uniform moves this is breadth-first search: what a front reaches is the next front.
//! - With weighted moves every way into a node costs the same, so the nearest neighbour wins. What a front reaches
//!   waits in a heap.
//! - With octile moves a step is taken only when its time has come. Each front waits in one queue for its straight
//!   steps and in another for its diagonal ones, and both queues are in order by themselves.

use super::distance::{DIAGONAL, Key, STRAIGHT};
use super::fronts::FrontQueue;
use super::nodes::Node;
use super::queue::RadixHeap;
use super::terrain::{Moves, Terrain};
use super::unvisited::{Steps, Trail, Unvisited};
use crate::board::{Neighbours, Offset};
use crate::scan;

/// A search outwards from some nodes.
#[derive(Default)]
pub struct Flood {
    key: Key,
    front: Vec<Node>,
    /// The nodes whose steps are being taken.
    behind: Vec<Node>,
    heap: RadixHeap<Node>,
    straight_queue: FrontQueue,
    diagonal_queue: FrontQueue,
    unvisited: Unvisited,
}

impl Flood {
    /// Prepares for the board that the terrain has loaded.
    pub fn load(&mut self, terrain: &Terrain, trail: Trail) {
        self.unvisited.load(terrain, trail);
    }

    /// Starts a new flood, with these open nodes as the front. The reset takes no longer than the last flood did.
    pub fn start(&mut self, terrain: &Terrain, starts: impl Iterator<Item = Node>) {
        self.key = 0;
        self.heap.clear();
        self.straight_queue.clear();
        self.diagonal_queue.clear();
        self.front.clear();
        self.front.extend(starts);
        self.unvisited.restart(terrain, &self.front);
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
        // Dispatched once per front and not per kind of step, since an octile front has only a few nodes.
        scan::with_best_instructions(
            #[inline(always)]
            || self.take_steps(terrain),
        );
    }

    #[inline(always)]
    fn take_steps(&mut self, terrain: &Terrain) {
        std::mem::swap(&mut self.front, &mut self.behind);
        self.front.clear();
        match &terrain.moves {
            Moves::Uniform(neighbours) => {
                self.unvisited.spread(Steps::To(*neighbours), terrain, &self.behind, &mut self.front);
                self.key += 1;
            }
            Moves::Weighted(neighbours, costs) => {
                self.unvisited.spread(Steps::To(*neighbours), terrain, &self.behind, &mut self.front);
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

    /// Advances until the front has a goal, and returns the first goal in it. `None` if no goal can be reached.
    pub fn advance_to(&mut self, terrain: &Terrain, is_goal: impl Fn(Node) -> bool) -> Option<Node> {
        while !self.front.is_empty() {
            if let Some(&goal) = self.front.iter().find(|&&node| is_goal(node)) {
                return Some(goal);
            }
            self.advance(terrain);
        }
        None
    }

    #[inline(always)]
    fn advance_octile(&mut self, terrain: &Terrain) {
        self.straight_queue.push(self.key + STRAIGHT, &self.behind);
        self.diagonal_queue.push(self.key + DIAGONAL, &self.behind);
        // The diagonal queue is the last to empty, since its steps are the longer.
        while self.front.is_empty()
            && let Some(diagonal_key) = self.diagonal_queue.first_key()
        {
            self.key = diagonal_key;
            if let Some(straight_key) = self.straight_queue.first_key() {
                self.key = self.key.min(straight_key);
            }
            if let Some(due) = self.straight_queue.pop_due(self.key) {
                self.unvisited.spread(Steps::To(Neighbours::Sides), terrain, due, &mut self.front);
            }
            if let Some(due) = self.diagonal_queue.pop_due(self.key) {
                self.unvisited.spread(Steps::ClearDiagonals, terrain, due, &mut self.front);
            }
        }
    }

    /// The step that reached a node other than a start, if the trail was kept.
    pub fn step_into(&self, node: Node) -> Offset {
        self.unvisited.step_into(node)
    }
}
