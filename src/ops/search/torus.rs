//! Wrapping, as a search of a larger board: the real one with margins copied from its opposite edges.

use super::query::Reach;
use super::{Hit, Query};
use crate::board::{Board, CellBuf, Cells, Code};

/// Holds a board, and then gives the rows of the larger board, which has the margins.
#[derive(Default)]
pub(super) struct Torus {
    /// The real board.
    pub board: Board,
    margins: Reach,
    /// How many rows of the larger board have been made.
    rows_made: usize,
    /// The rows of a ragged board that have its whole width.
    full_rows: Vec<usize>,
    row: CellBuf,
}

impl Torus {
    /// Sizes the margins for shapes of this reach. Call it once the board is whole.
    pub fn close(&mut self, reach: Reach) {
        let size = self.board.size();
        // No shape that reaches further can fit.
        let most = size.diagonal_period();
        self.margins = Reach {
            up: reach.up.min(most),
            down: reach.down.min(most),
            left: reach.left.min(most),
            right: reach.right.min(most),
        };
        self.rows_made = 0;
        self.full_rows.clear();
        if !self.board.is_rectangular() {
            self.full_rows.extend((0..size.rows).filter(|&row| self.board.row(row).len() == size.cols));
        }
    }

    /// The next row of the larger board, with [`Code::NOTHING`] for missing cells.
    pub fn next_row(&mut self) -> Option<Cells<'_>> {
        let size = self.board.size();
        let Reach { up, down, left, right } = self.margins;
        if size.area() == 0 || self.rows_made == up + size.rows + down {
            return None;
        }
        let index = (self.rows_made + size.rows - up % size.rows) % size.rows;
        self.rows_made += 1;
        let cells = self.board.row(index);
        // A match crosses the right edge only near a full row, so other short rows can stay short.
        let len = left + if self.is_near_full_row(index) { size.cols + right } else { cells.len() };
        let start = (size.cols - left % size.cols) % size.cols;
        let period = len.min(size.cols);
        self.row.clear();
        for cols in [start..size.cols, 0..start] {
            let end = period.min(self.row.len() + cols.len());
            self.row.extend(cells.slice(cols.start..cols.start + end - self.row.len()));
            self.row.pad(end, Code::NOTHING);
        }
        self.row.cycle(len);
        Some(self.row.cells())
    }

    fn is_near_full_row(&self, row: usize) -> bool {
        let (rows, full) = (self.board.size().rows, &self.full_rows);
        if full.is_empty() {
            return true;
        }
        let next = full.partition_point(|&other| other < row);
        let below = (full[next % full.len()] + rows - row) % rows;
        let above = (row + rows - full[(next + full.len() - 1) % full.len()]) % rows;
        above.min(below) <= self.margins.up.max(self.margins.down)
    }

    /// Moves hits from the larger board to the real one. Drops hits that lie in the margins or use a cell twice.
    pub fn bring_back(&self, hits: &mut Vec<Hit>, query: &Query) {
        let size = self.board.size();
        hits.retain_mut(|hit| {
            hit.at.row = hit.at.row.wrapping_sub(self.margins.up);
            hit.at.col = hit.at.col.wrapping_sub(self.margins.left);
            hit.at.row < size.rows && hit.at.col < size.cols && query.fits(hit.shape, size)
        });
    }
}
