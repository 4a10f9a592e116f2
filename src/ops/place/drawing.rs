//! Placed objects, as rows.

use std::collections::VecDeque;

use super::{Dense, Placed};
use crate::board::{CellBuf, Cells, Code, Offset, Size};

/// Objects that are known to fit, ready to be painted from the top row down.
pub struct Drawing {
    pub size: Size,
    /// The place of the drawing's top left cell.
    pub corner: Offset,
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

    /// Whether any object that has yet to be painted has a symbol other than `symbol`.
    pub fn has_other_than(&self, symbol: Code) -> bool {
        let size = self.dense_size();
        let mut rows = self.dense.board.rows().take(size.rows);
        self.loose.iter().any(|placed| placed.symbol != symbol)
            || rows.any(|row| has_other_than(row.slice(0..size.cols), symbol))
    }

    /// Whether any object has yet to be painted.
    pub fn has_objects(&self) -> bool {
        self.has_other_than(Code::NOTHING)
    }

    /// The objects in the last column that have yet to be painted.
    pub fn last_column(&self) -> Vec<(Offset, Code)> {
        let right = self.corner.right + self.size.cols as isize - 1;
        let loose = self.loose.iter().filter(|placed| placed.at.right == right);
        let mut objects = Vec::from_iter(loose.map(|placed| (placed.at, placed.symbol)));
        for row in 0..self.dense_size().rows {
            let at = Offset { down: self.dense.corner.down + row as isize, right };
            let symbol = self.dense.locate(at).and_then(|point| self.dense.board.get(point));
            objects.extend(symbol.filter(|&symbol| symbol != Code::NOTHING).map(|symbol| (at, symbol)));
        }
        objects
    }

    /// Paints a row's objects over its background. A short row is lengthened with `gap` as far as the objects need.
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

fn has_other_than(objects: Cells<'_>, symbol: Code) -> bool {
    if let (Cells::U8(bytes), Some(symbol), Some(nothing)) = (objects, symbol.to_u8(), Code::NOTHING.to_u8()) {
        // With no early exit, many bytes are compared at once.
        return bytes.iter().fold(false, |found, &byte| found | (byte != symbol) & (byte != nothing));
    }
    objects.iter().any(|code| code != symbol && code != Code::NOTHING)
}

/// Draws `objects` on a row from column `start` on, where [`Code::NOTHING`] draws nothing. A short row is lengthened
/// with `gap` as far as the objects need.
pub fn paint_row(row: &mut CellBuf, start: usize, objects: Cells<'_>, gap: Code) {
    let objects = objects.trim_end(Code::NOTHING);
    if !objects.is_empty() {
        row.pad(start + objects.len(), gap);
        row.overlay(start, objects);
    }
}
