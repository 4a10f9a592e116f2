//! Keeps the wide characters of a screen whole, or else blank, whatever a tool has done to their two columns.

use crate::board::{Bits, ByCode, CellBuf, CellKind, Cells, Code, Palette};

/// Mends the rows of a screen before they are written.
#[derive(Default)]
pub struct WideMender {
    is_wide: ByCode<bool>,
}

impl WideMender {
    fn is_wide(&mut self, code: Code, palette: &Palette) -> bool {
        code.index() > 127 && *self.is_wide.get(code, palette, |text| CellKind::Columns.is_wide(text))
    }

    /// Makes `mended` the row with each half of a character as a space. In a mirrored row the second column comes
    /// first.
    pub fn mend(&mut self, row: Cells<'_>, is_mirrored: bool, palette: &Palette, mended: &mut CellBuf) {
        mended.assign(row);
        if matches!(row, Cells::Narrow(codes) if codes.is_ascii() && memchr::memchr(b'\r', codes).is_none()) {
            return;
        }
        let mut col = 0;
        while let Some(code) = row.get(col) {
            let (character, tail) = if is_mirrored { (row.at(col + 1), code) } else { (code, row.at(col + 1)) };
            if tail == Code::TAIL && self.is_wide(character, palette) {
                mended.set(col, character);
                mended.set(col + 1, tail);
                col += 1;
            } else if code == Code::TAIL || self.is_wide(code, palette) {
                mended.set(col, Code::SPACE);
            }
            col += 1;
        }
    }

    /// Gives each wide character that has been drawn on `old` the column after it, unless that was drawn on too, or
    /// lies beyond the board's `width`.
    pub fn widen_drawn(&mut self, old: Cells<'_>, new: &mut CellBuf, width: usize, palette: &Palette) {
        for col in 0..new.len() {
            let (code, next) = (new.cells().at(col), new.cells().at(col + 1));
            if code != old.at(col) && next == old.at(col + 1) && self.is_wide(code, palette) && col + 2 <= width {
                new.pad(col + 2, Code::TAIL);
                new.set(col + 1, Code::TAIL);
            }
        }
    }
}

/// Takes the second columns out of a row, for any format but a screen.
pub fn drop_tails(row: &mut CellBuf) {
    let mut tails = Bits::default();
    tails.assign(row.len(), |col| row.cells().at(col) == Code::TAIL);
    row.remove_marked(0, &tails);
}
