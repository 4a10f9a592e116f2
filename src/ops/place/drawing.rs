//! Placed objects, as rows.

use std::collections::VecDeque;

use super::{Dense, Placed};
use crate::board::{CellBuf, Cells, Code, Offset, Size};

/// Objects that are known to fit, ready to be painted from the top row down.
pub struct Drawing {
    pub size: Size,
    pub(super) corner: Offset,
    pub(super) dense: Dense,
    pub(super) loose: VecDeque<Placed>,
}

impl Drawing {
    /// The size of the dense part, as far as it lies on the board.
    pub(super) fn dense_size(&self) -> Size {
        let (held, start) = (self.dense.board.size(), self.dense.corner.minus(self.corner));
        Size {
            rows: held.rows.min(self.size.rows.saturating_sub(start.down.unsigned_abs())),
            cols: held.cols.min(self.size.cols.saturating_sub(start.right.unsigned_abs())),
        }
    }

    /// The symbols that have yet to be painted, in no order.
    pub fn symbols(&self) -> impl Iterator<Item = Code> {
        let size = self.dense_size();
        let dense = self.dense.board.rows().take(size.rows).flat_map(move |row| row.slice(0..size.cols).iter());
        self.loose.iter().map(|placed| placed.symbol).chain(dense.filter(|&code| code != Code::NOTHING))
    }

    /// Paints a row's objects over its background. A short row is lengthened with `gap` as far as they need.
    pub fn paint(&mut self, row: usize, cells: &mut CellBuf, gap: Code) {
        let down = self.corner.down + row as isize;
        if let Ok(dense_row) = usize::try_from(down.saturating_sub(self.dense.corner.down)) {
            let start = self.dense.corner.right.abs_diff(self.corner.right);
            paint_row(
                cells,
                start,
                self.dense.board.row(dense_row).slice(0..self.size.cols.saturating_sub(start)),
                gap,
            );
        }
        while let Some(&placed) = self.loose.front().filter(|placed| placed.at.down == down) {
            self.loose.pop_front();
            let col = placed.at.right.abs_diff(self.corner.right);
            cells.pad(col + 1, gap);
            cells.set(col, placed.symbol);
        }
    }
}

/// Draws `objects` on a row from column `start` on, where [`Code::NOTHING`] draws nothing. A short row is lengthened
/// with `gap` as far as they need.
pub fn paint_row(row: &mut CellBuf, start: usize, objects: Cells<'_>, gap: Code) {
    let objects = objects.trim_end(Code::NOTHING);
    if !objects.is_empty() {
        row.pad(start + objects.len(), gap);
        row.overlay(start, objects);
    }
}
