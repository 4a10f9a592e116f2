//! Which cells the matches cover, leaving out those under wildcards.

use super::query::SetId;
use super::{Found, Hit};
use crate::board::{Bits, Block, Cells, Recode, Recoder};

use crate::ops::window::Window;

#[derive(Default)]
pub struct Coverage {
    rows: Window<Bits>,
    by_shape: Vec<Hit>,
    /// Level `k` has the anchors of one shape, each widened to `2^k` cells.
    widened: Vec<Bits>,
}

impl Coverage {
    /// Takes each row before the search does.
    pub fn push(&mut self, cells: Cells<'_>) {
        self.rows.push(cells).reset(cells.len());
    }

    /// Marks a whole shape's matches at once, so that overlapping ones cost no more than the row is long.
    pub fn mark(&mut self, found: &Found<'_>) {
        self.by_shape.clear();
        self.by_shape.extend_from_slice(found.hits);
        self.by_shape.sort_unstable_by_key(|hit| (hit.shape, hit.col));
        for hits in self.by_shape.chunk_by(|one, next| one.shape == next.shape) {
            let (runs, first_col) = (found.query.runs(hits[0].shape), hits[0].col);
            let levels = runs.iter().map(|run| run.len.ilog2() as usize + 1).max().unwrap_or(1);
            self.widened.resize_with(levels.max(self.widened.len()), Bits::default);
            self.widened[0].reset(hits[hits.len() - 1].col - first_col + 1);
            hits.iter().for_each(|hit| self.widened[0].set(hit.col - first_col));
            for level in 1..levels {
                let (narrower, wider) = self.widened.split_at_mut(level);
                let (narrower, half) = (&narrower[level - 1], 1 << (level - 1));
                wider[0].reset(narrower.len() + half);
                [0, half].into_iter().for_each(|by| wider[0].or_shifted(narrower, -(by as isize)));
            }
            for run in runs.iter().filter(|run| run.set != SetId::ANY) {
                let start = found.resolve(first_col, run.offset);
                let Some(row) = self.rows.get_mut(start.row) else { continue };
                let level = run.len.ilog2() as usize;
                for col in [start.col, start.col + run.len - (1 << level)] {
                    row.state.or_shifted(&self.widened[level], -(col as isize));
                    if let Some(size) = found.torus {
                        row.state.or_shifted(&self.widened[level], size.cols as isize - col as isize);
                    }
                }
            }
        }
    }

    /// Gives up the first row with its marks, if its index is below `settled`.
    pub fn release(&mut self, settled: usize) -> Option<(Block<'_>, &Bits)> {
        self.rows.pop_before(settled).map(|(index, row)| (Block::of_row(row.cells.cells(), index), &row.state))
    }

    pub fn reset(&mut self) {
        self.rows.clear();
    }
}

impl Recode for Coverage {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.rows.recode(recoder);
    }
}
