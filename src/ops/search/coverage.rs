//! Which cells the matches cover, leaving out those under wildcards.
//!
//! The matches of one shape in one row are marked at once, as a mask that is shifted to each run of the shape. So
//! matches that overlap cost no more than the row is long.

use super::{Found, Hit, SetId};
use crate::board::{Bits, Block, Point, Remap, Remapper};
use crate::ops::window::Draft;

/// Holds rows until no later match can cover them.
#[derive(Default)]
pub(super) struct Coverage {
    rows: Draft,
    by_shape: Vec<Hit>,
    /// Level `k` has the anchors of one shape in one row, each widened to `2^k` cells.
    widened: Vec<Bits>,
    scratch: Bits,
}

impl Coverage {
    /// Adds the next rows. Call it before the search gets them.
    pub fn push(&mut self, block: Block<'_>) {
        self.rows.push(block);
    }

    /// Marks the cells of these matches.
    pub fn mark(&mut self, found: &Found<'_>) {
        let mut by_shape = std::mem::take(&mut self.by_shape);
        by_shape.clear();
        by_shape.extend_from_slice(found.hits);
        by_shape.sort_by_key(|hit| hit.shape);
        for hits in by_shape.chunk_by(|one, next| one.shape == next.shape) {
            let runs = found.query.runs(hits[0].shape);
            let longest = runs.iter().map(|run| run.len).max().unwrap_or(1);
            for hits in hits.chunk_by(|one, next| one.at.row == next.at.row) {
                self.widen(hits, longest);
                for run in runs.iter().filter(|run| run.set != SetId::ANY) {
                    // Two stretches, whose length is a power of two, cover the run.
                    let level = run.len.ilog2() as usize;
                    let start = found.resolve(hits[0].at, run.offset);
                    self.cover(level, start, found);
                    if run.len > 1 << level {
                        self.cover(level, Point { col: start.col + run.len - (1 << level), ..start }, found);
                    }
                }
            }
        }
        self.by_shape = by_shape;
    }

    /// Builds the levels of `widened` that runs of up to `longest` cells need. Each level starts at the first hit.
    fn widen(&mut self, hits: &[Hit], longest: usize) {
        let levels = longest.ilog2() as usize + 1;
        self.widened.resize_with(levels.max(self.widened.len()), Bits::default);
        let first_col = hits[0].at.col;
        self.widened[0].reset(hits[hits.len() - 1].at.col - first_col + 1);
        for hit in hits {
            self.widened[0].set(hit.at.col - first_col);
        }
        for level in 1..levels {
            let (narrower, wider) = self.widened.split_at_mut(level);
            let (narrower, half) = (&narrower[level - 1], 1 << (level - 1));
            wider[0].reset(narrower.len() + half);
            wider[0].or_shifted(narrower, 0);
            wider[0].or_shifted(narrower, -(half as isize));
        }
    }

    /// Marks the bits of one level from `start` on. On a torus, what passes the right edge comes in at the left.
    fn cover(&mut self, level: usize, start: Point, found: &Found<'_>) {
        let Some(strip) = self.rows.window().strip(start.row) else { return };
        let row = strip.part(start.row..start.row + 1);
        let (widened, (_, marks)) = (&self.widened[level], self.rows.edit());
        if let Some(board) = found.torus
            && start.col + widened.len() > row.width
        {
            self.scratch.reset(row.width);
            self.scratch.or_shifted(widened, -(start.col as isize));
            self.scratch.or_shifted(widened, board.size().cols as isize - start.col as isize);
            marks.or_shifted(&self.scratch, -(row.start as isize));
        } else {
            marks.or_shifted(widened, -((row.start + start.col) as isize));
        }
    }

    /// Releases the next rows above `settled`, with their marks.
    pub fn release(&mut self, settled: usize) -> Option<(Block<'_>, &Bits)> {
        let strip = self.rows.release(settled)?;
        self.rows.copy_marks(&strip, &mut self.scratch);
        Some((self.rows.window().block(&strip), &self.scratch))
    }

    /// Prepares for another board.
    pub fn reset(&mut self) {
        self.rows.clear();
    }
}

impl Remap for Coverage {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.rows.remap(remapper);
    }
}
