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
use super::nodes::Node;
use super::queue::{Keyed, RadixHeap};
use super::terrain::{Moves, Terrain};
use crate::board::{Neighbours, Offset};
use crate::scan::LANES;

/// Whether a flood records how it reached each node, at a byte for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trail {
    Kept,
    Dropped,
}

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
                self.ground.spread_to(*neighbours, terrain, &self.behind, &mut self.front);
                self.key += 1;
            }
            Moves::Weighted(neighbours, costs) => {
                self.ground.spread_to(*neighbours, terrain, &self.behind, &mut self.front);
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
            self.ground.spread::<0, 4, false>(terrain, &self.behind, &mut self.front);
            take_due(&mut self.diagonal_queue, self.key, &mut self.behind);
            self.ground.spread::<4, 8, true>(terrain, &self.behind, &mut self.front);
        }
    }

    /// The step that reached a node other than a start, if the trail was kept.
    pub fn step_into(&self, node: Node) -> Offset {
        Neighbours::SidesAndCorners.steps()[usize::from(self.ground.trail[node as usize])]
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

/// How many nodes take their steps before what they reached is copied out.
const BATCH: usize = 128;

/// Which nodes are left to reach.
#[derive(Default)]
struct Ground {
    /// One bit for each node, set while it is open and not reached.
    unreached: Vec<u64>,
    /// The nodes reached so far, until there are as many as `unreached` has words.
    touched: Vec<Node>,
    /// For each node that was reached, the index of the step that did. Empty if no trail is kept.
    trail: Vec<u8>,
    /// Room for all that one batch can reach.
    reached: Vec<Node>,
}

impl Ground {
    fn load(&mut self, terrain: &Terrain, trail: Trail) {
        self.unreached.clear();
        self.unreached.extend_from_slice(terrain.open.words());
        self.touched.clear();
        self.reached.resize(8 * BATCH, 0);
        self.trail = if trail == Trail::Kept { vec![0; terrain.nodes.len()] } else { Vec::new() };
    }

    fn restart(&mut self, terrain: &Terrain, starts: &[Node]) {
        let open = terrain.open.words();
        if self.touched.len() < open.len() {
            for &node in &self.touched {
                self.unreached[node as usize / LANES] = open[node as usize / LANES];
            }
        } else {
            self.unreached.copy_from_slice(open);
        }
        self.touched.clear();
        for &node in starts {
            debug_assert!(terrain.open.get(node as usize));
            self.unreached[node as usize / LANES] &= !(1 << (node as usize % LANES));
        }
        self.note_touched(starts);
    }

    fn note_touched(&mut self, nodes: &[Node]) {
        let room = self.unreached.len() - self.touched.len();
        self.touched.extend_from_slice(&nodes[..nodes.len().min(room)]);
    }

    fn spread_to(&mut self, neighbours: Neighbours, terrain: &Terrain, from: &[Node], to: &mut Vec<Node>) {
        match neighbours {
            Neighbours::Sides => self.spread::<0, 4, false>(terrain, from, to),
            Neighbours::SidesAndCorners => self.spread::<0, 8, false>(terrain, from, to),
        }
    }

    /// Takes steps `FIRST..END` of the eight from each node, and adds the nodes that this newly reaches to `to`. With
    /// `WIDE`, a step needs both cells beside it open.
    ///
    /// Whether a neighbour is new is a coin toss that the processor cannot predict. So each is written down, and the
    /// count moves on only if it was new.
    fn spread<const FIRST: usize, const END: usize, const WIDE: bool>(
        &mut self,
        terrain: &Terrain,
        from: &[Node],
        to: &mut Vec<Node>,
    ) {
        let steps = Neighbours::SidesAndCorners.steps();
        let first_new = to.len();
        let (unreached, reached, trail) = (&mut self.unreached[..], &mut self.reached[..], &mut self.trail[..]);
        for batch in from.chunks(BATCH) {
            let mut count = 0;
            for &node in batch {
                let around = terrain.nodes.around(node);
                for (index, &step) in steps.iter().enumerate().take(END).skip(FIRST) {
                    let next = around.at(step) as usize;
                    let mut new_bit = unreached[next / LANES] & 1 << (next % LANES);
                    if WIDE {
                        let beside = [Offset { down: 0, ..step }, Offset { right: 0, ..step }];
                        let [one, other] = beside.map(|side| terrain.open.get(around.at(side) as usize));
                        new_bit *= u64::from(one & other);
                    }
                    unreached[next / LANES] ^= new_bit;
                    reached[count] = next as Node;
                    count += usize::from(new_bit != 0);
                    // Node 0 is a wall, and takes the marks of the steps that reached nothing.
                    if let Some(mark) = trail.get_mut(next * usize::from(new_bit != 0)) {
                        *mark = index as u8;
                    }
                }
            }
            to.extend_from_slice(&reached[..count]);
        }
        self.note_touched(&to[first_new..]);
    }
}
