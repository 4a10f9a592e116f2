//! The last few rows of a stream, each with some state of the caller's.

use std::collections::VecDeque;
use std::ops::Range;

use crate::board::{CellBuf, Cells, Recode, Recoder};

#[derive(Default)]
pub struct Row<T> {
    pub cells: CellBuf,
    pub state: T,
}

#[derive(Default)]
pub struct Window<T> {
    rows: VecDeque<Row<T>>,
    /// The index in its board of `rows[0]`.
    first: usize,
    /// The row dropped last, whose buffers the next one takes over.
    spare: Option<Row<T>>,
}

impl<T: Default> Window<T> {
    /// The indices of the rows held.
    pub fn range(&self) -> Range<usize> {
        self.first..self.first + self.rows.len()
    }

    /// Adds a row, and returns its state, which may be left over from an earlier row.
    pub fn push(&mut self, cells: Cells<'_>) -> &mut T {
        let mut row = self.spare.take().unwrap_or_default();
        row.cells.assign(cells);
        let index = self.rows.len();
        self.rows.push_back(row);
        &mut self.rows[index].state
    }

    #[inline]
    pub fn cells(&self, row: usize) -> Cells<'_> {
        self.rows.get(row.wrapping_sub(self.first)).map_or(Cells::default(), |row| row.cells.cells())
    }

    #[inline]
    pub fn get_mut(&mut self, row: usize) -> Option<&mut Row<T>> {
        self.rows.get_mut(row.wrapping_sub(self.first))
    }

    /// Drops the first row if its index is below `end`, and shows it a last time with that index.
    pub fn pop_before(&mut self, end: usize) -> Option<(usize, &Row<T>)> {
        let row = if self.first < end { self.rows.pop_front()? } else { return None };
        self.first += 1;
        Some((self.first - 1, self.spare.insert(row)))
    }

    pub fn clear(&mut self) {
        while self.pop_before(usize::MAX).is_some() {}
        self.first = 0;
    }
}

impl<T> Recode for Window<T> {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        for row in &mut self.rows {
            row.cells.recode(recoder);
        }
    }
}
