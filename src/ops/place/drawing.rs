//! Placed objects, as rows.

use super::{Dense, Placed};
use crate::board::{CellBuf, Cells, Code, Offset, Size};

/// Objects that are known to fit, ready to be painted from the top row down.
pub struct Drawing {
    pub size: Size,
    pub(super) corner: Offset,
    pub(super) dense: Dense,
    pub(super) loose: std::iter::Peekable<std::vec::IntoIter<Placed>>,
}

impl Drawing {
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
        while let Some(placed) = self.loose.next_if(|placed| placed.at.down == down) {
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
