//! Wrapping, as a search of a larger board: the real one with margins copied from its opposite edges.

use super::query::Reach;
use crate::board::{Board, CellBuf, Cells, Code};

#[derive(Default)]
pub struct Torus {
    pub board: Board,
    pub margins: Reach,
    /// The rows of the larger board that have been made.
    rows_made: usize,
    /// The rows of the real board that have its whole width.
    full_rows: Vec<usize>,
    row: CellBuf,
}

impl Torus {
    /// Called once the board is whole.
    pub fn close(&mut self, reach: Reach) {
        let size = self.board.size();
        // No shape that reaches further can fit.
        let cap = |margin: usize| margin.min(size.diagonal_period());
        self.margins =
            Reach { up: cap(reach.up), down: cap(reach.down), left: cap(reach.left), right: cap(reach.right) };
        self.rows_made = 0;
        self.full_rows.clear();
        let full_rows =
            (0..size.rows).filter(|&row| !self.board.is_rectangular() && self.board.row(row).len() == size.cols);
        self.full_rows.extend(full_rows);
    }

    /// The next row of the larger board, with [`Code::NOTHING`] for missing cells.
    pub fn next_row(&mut self) -> Option<Cells<'_>> {
        let (size, Reach { up, down, left, right }) = (self.board.size(), self.margins);
        if size.area() == 0 || self.rows_made == up + size.rows + down {
            return None;
        }
        let index = (self.rows_made + size.rows - up % size.rows) % size.rows;
        self.rows_made += 1;
        let cells = self.board.row(index);
        // A match crosses the right edge only near a full row, so other short rows can stay short.
        let len = left + if self.is_near_full_row(index) { size.cols + right } else { cells.len() };
        self.row.clear();
        let (start, period) = ((size.cols - left % size.cols) % size.cols, len.min(size.cols));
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
        let next = full.partition_point(|&other| other < row);
        let distance =
            |index: usize| row.abs_diff(full[index % full.len()]).min(rows - row.abs_diff(full[index % full.len()]));
        full.is_empty() || distance(next).min(distance(next + full.len() - 1)) <= self.margins.up.max(self.margins.down)
    }
}
