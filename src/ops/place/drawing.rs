//! Placed objects, as rows.

use super::{Dense, Placed};
use crate::board::{CellBuf, Code, Offset, Size};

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
            let objects = self.dense.board.row(dense_row).slice(0..self.size.cols.saturating_sub(start));
            if let Some(last) = objects.iter().rposition(|code| code != Code::NOTHING) {
                cells.pad(start + last + 1, gap);
                cells.overlay(start, objects.slice(0..last + 1));
            }
        }
        while let Some(placed) = self.loose.next_if(|placed| placed.at.down == down) {
            let col = placed.at.right.abs_diff(self.corner.right);
            cells.pad(col + 1, gap);
            cells.set(col, placed.symbol);
        }
    }
}
