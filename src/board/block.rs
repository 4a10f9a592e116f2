//! Equally wide rows that lie together in memory: the unit in which boards stream.

use std::ops::Range;

use super::{Bits, Cells, Code, Point};

/// Some rows of a board, all equally wide.
#[derive(Debug, Clone, Copy, Default)]
pub struct Block<'a> {
    /// `count * stride` codes. Each row is followed by its line end: nothing, LF, or CRLF.
    pub cells: Cells<'a>,
    /// The number of cells in a row.
    pub width: usize,
    /// The distance in `cells` from the start of one row to the start of the next.
    pub stride: usize,
    /// The number of rows.
    pub count: usize,
    /// The index of the first row in its board.
    pub first_row: usize,
}

impl<'a> Block<'a> {
    /// A block of one row, whose index in its board is `row`.
    pub fn of_row(cells: Cells<'a>, row: usize) -> Self {
        Self { cells, width: cells.len(), stride: cells.len(), count: 1, first_row: row }
    }

    /// The indices of these rows in their board.
    pub fn range(&self) -> Range<usize> {
        self.first_row..self.first_row + self.count
    }

    /// A row, by its index in the block.
    #[inline]
    pub fn row(&self, index: usize) -> Cells<'a> {
        self.cells.slice(index * self.stride..index * self.stride + self.width)
    }

    /// The rows from the top.
    pub fn rows(self) -> impl Iterator<Item = Cells<'a>> {
        (0..self.count).map(move |index| self.row(index))
    }

    /// The rows whose index in the board is in `rows`.
    pub fn within(&self, rows: Range<usize>) -> Self {
        let end = rows.end.saturating_sub(self.first_row).min(self.count);
        let start = rows.start.saturating_sub(self.first_row).min(end);
        let cells = self.cells.slice(start * self.stride..end * self.stride);
        Self { cells, count: end - start, first_row: self.first_row + start, ..*self }
    }

    /// The cells that a mask over [`Self::cells`] marks, in reading order.
    #[inline]
    pub fn marked<'b>(self, mask: &'b Bits) -> impl Iterator<Item = (Point, Code)> + use<'a, 'b> {
        let (mut row, mut row_start) = (self.first_row, 0);
        mask.ones().map(move |index| {
            if index - row_start >= self.stride {
                row = self.first_row + index / self.stride;
                row_start = index - index % self.stride;
            }
            (Point { row, col: index - row_start }, self.cells.at(index))
        })
    }

    /// The marked cells that are [symbols](Code::is_symbol).
    #[inline]
    pub fn marked_symbols<'b>(self, mask: &'b Bits) -> impl Iterator<Item = (Point, Code)> + use<'a, 'b> {
        self.marked(mask).filter(|&(_, code)| code.is_symbol())
    }
}
