//! Tracks which nodes a flood has yet to reach, and takes the steps into them.
//!
//! Whether a neighbour is new is a coin toss that the processor cannot predict, so nothing branches on it. One step is
//! tried from 64 nodes at once, the outcomes are gathered in a mask, and only the set bits are followed.

use super::nodes::{Mover, Node};
use super::terrain::Terrain;
use crate::board::{Neighbours, Offset};
use crate::scan::LANES;

/// Whether a flood records how it reached each node, at a cost of one byte per node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trail {
    Kept,
    Dropped,
}

/// The steps that are taken together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    To(Neighbours),
    /// The diagonal steps that have both cells beside them open.
    ClearDiagonals,
}

impl Steps {
    fn offsets(self) -> &'static [Offset] {
        match self {
            Self::To(neighbours) => neighbours.steps(),
            Self::ClearDiagonals => &Neighbours::SidesAndCorners.steps()[Neighbours::Sides.steps().len()..],
        }
    }
}

/// The state of every node in a flood.
#[derive(Default)]
pub struct Unvisited {
    /// One bit for each node, set while it is open and not reached.
    unreached: Vec<u64>,
    /// The nodes reached so far, for a quick reset. The list stops growing at as many nodes as `unreached` has words.
    touched: Vec<Node>,
    /// For each reached node, the step that reached it, as two digits in base 3. Empty if no trail is kept.
    trail: Vec<u8>,
}

impl Unvisited {
    /// Prepares for the board that the terrain has loaded.
    pub fn load(&mut self, terrain: &Terrain, trail: Trail) {
        self.unreached.clear();
        self.unreached.extend_from_slice(terrain.open.words());
        self.touched.clear();
        self.trail = if trail == Trail::Kept { vec![0; terrain.nodes.len()] } else { Vec::new() };
    }

    /// Makes these open nodes the only ones reached.
    pub fn restart(&mut self, terrain: &Terrain, starts: &[Node]) {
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
        if room > 0 {
            self.touched.extend_from_slice(&nodes[..nodes.len().min(room)]);
        }
    }

    /// The step that reached a node other than a start, if the trail was kept.
    pub fn step_into(&self, node: Node) -> Offset {
        let mark = isize::from(self.trail[node as usize]);
        Offset { down: mark / 3 - 1, right: mark % 3 - 1 }
    }

    /// Takes some steps from each node, and adds the nodes that this newly reaches to `to`.
    #[inline(always)]
    pub fn spread(&mut self, steps: Steps, terrain: &Terrain, from: &[Node], to: &mut Vec<Node>) {
        let first_new = to.len();
        // Small batches stay in the cache. For a trail, though, all straight steps must come before any diagonal one,
        // or a path would zigzag where a line would do.
        let batch_len = if self.trail.is_empty() { LANES } else { usize::MAX };
        // From the back: the nodes that were reached last are the ones whose rows are still in the cache.
        for batch in from.rchunks(batch_len) {
            for &step in steps.offsets() {
                for nodes in batch.chunks(LANES) {
                    self.take_step(step, steps, terrain, nodes, to);
                }
            }
        }
        self.note_touched(&to[first_new..]);
    }

    /// Takes one of `steps` from up to 64 nodes. No two of them can reach the same node.
    #[inline(always)]
    fn take_step(&mut self, step: Offset, steps: Steps, terrain: &Terrain, from: &[Node], to: &mut Vec<Node>) {
        let unreached = &mut self.unreached[..];
        let mut new = look(unreached, step, terrain, from);
        if steps == Steps::ClearDiagonals && new != 0 {
            new &= look(terrain.open.words(), Offset { down: 0, ..step }, terrain, from);
            new &= look(terrain.open.words(), Offset { right: 0, ..step }, terrain, from);
        }
        let first_new = to.len();
        let mover = terrain.nodes.mover(step);
        // With a known count, the list is grown once and its length stays in a register.
        to.extend((0..new.count_ones()).map(|_| {
            let node = mover.apply(from[new.trailing_zeros() as usize]);
            new &= new - 1;
            unreached[node as usize / LANES] ^= 1 << (node as usize % LANES);
            node
        }));
        if !self.trail.is_empty() {
            for &node in &to[first_new..] {
                self.trail[node as usize] = (3 * (step.down + 1) + step.right + 1) as u8;
            }
        }
    }
}

/// For each of up to 64 nodes, the bit that lies one step from it.
#[inline(always)]
fn look(bits: &[u64], step: Offset, terrain: &Terrain, from: &[Node]) -> u64 {
    let mover = terrain.nodes.mover(step);
    // The mover is matched here, since the compiler would leave that test in the loop.
    if let Mover::Even(difference) = mover {
        return gather(bits, from, |node| node.wrapping_add_signed(difference));
    }
    gather(bits, from, |node| mover.apply(node))
}

#[inline(always)]
fn gather(bits: &[u64], from: &[Node], step: impl Fn(Node) -> Node) -> u64 {
    let mut mask = 0;
    for &node in from.iter().rev() {
        let next = step(node) as usize;
        mask = 2 * mask + (bits[next / LANES] >> (next % LANES) & 1);
    }
    mask
}
