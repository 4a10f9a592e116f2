//! Wide characters. On a screen each takes two cells: itself, and then [`Code::TAIL`] for its second column.
//!
//! Operations treat the two like any other cells. This file keeps the character whole, or else blank, whatever they do.

use super::SCREEN;
use crate::board::{Bits, Board, CellBuf, CellKind, Cells, Code, CodeCache, Orientation, Palette, Rect, Size};
use crate::error::{Error, Result};
use crate::format::Layout;

/// Remembers which cells are wide characters.
#[derive(Default)]
pub struct Widths(CodeCache<bool>);

impl Widths {
    fn is_wide(&mut self, code: Code, palette: &Palette) -> bool {
        code.index() > 127 && *self.0.get(code, palette, |text| CellKind::Columns.is_wide(text))
    }

    /// Gives each wide character that has been drawn on `old` the column after it, unless that was drawn on too, or
    /// lies beyond the board's `width`.
    pub fn widen_drawn(&mut self, old: Cells<'_>, new: &mut CellBuf, width: usize, palette: &Palette) {
        if !palette.has_tails() {
            return;
        }
        for col in 0..new.len() {
            let (code, next) = (new.cells().at(col), new.cells().at(col + 1));
            if code != old.at(col) && next == old.at(col + 1) && self.is_wide(code, palette) && col + 2 <= width {
                new.pad(col + 2, Code::TAIL);
                new.set(col + 1, Code::TAIL);
            }
        }
    }
}

/// The adapter that stands between a tool and the output for boards that were screens. It blanks a lone half of a
/// character, and drops the second columns for any other format.
#[derive(Default)]
pub struct WideWriter {
    widths: Widths,
    /// Whether the second column comes first in the rows that the adapter is given.
    is_mirrored: bool,
    keeps_tails: bool,
    row: CellBuf,
}

impl WideWriter {
    /// Whether a board that was read in this layout needs the adapter.
    #[inline]
    pub fn is_needed(source: &Layout) -> bool {
        source.format == &SCREEN
    }

    /// Starts a board that is turned by `orientation` and written in `target`. Returns its size there, if known.
    pub fn begin(&mut self, size: Option<Size>, orientation: Orientation, target: &Layout) -> Option<Size> {
        self.is_mirrored = orientation.reverses_cols;
        self.keeps_tails = target.format == &SCREEN;
        size.filter(|_| self.keeps_tails)
    }

    /// What is written for a row.
    pub fn row(&mut self, row: Cells<'_>, palette: &Palette) -> Cells<'_> {
        self.row.assign(row);
        if matches!(row, Cells::U8(codes) if codes.is_ascii() && memchr::memchr(b'\r', codes).is_none()) {
            return self.row.cells();
        }
        self.mend(row, palette);
        if !self.keeps_tails {
            let mut tails = Bits::default();
            tails.assign(row.len(), |col| self.row.cells().at(col) == Code::TAIL);
            self.row.remove_marked(0, &tails);
        }
        self.row.cells()
    }

    /// Puts the two columns of each whole character in order, and makes each lone half a space.
    fn mend(&mut self, row: Cells<'_>, palette: &Palette) {
        let mut col = 0;
        while let Some(code) = row.get(col) {
            let (character, tail) = if self.is_mirrored { (row.at(col + 1), code) } else { (code, row.at(col + 1)) };
            if tail == Code::TAIL && self.widths.is_wide(character, palette) {
                self.row.set(col, character);
                self.row.set(col + 1, tail);
                col += 1;
            } else if code == Code::TAIL || self.widths.is_wide(code, palette) {
                self.row.set(col, Code::SPACE);
            }
            col += 1;
        }
    }
}

/// Refuses a turn that would put the two columns of a character below each other. `has_cell` searches the board.
pub fn check_turn(orientation: Orientation, has_cell: impl FnOnce(Code) -> bool, palette: &Palette) -> Result<()> {
    if orientation.transposes && palette.has_tails() && has_cell(Code::TAIL) {
        let cause = "the screen has a wide character, which cannot stand upright";
        return Err(Error::new(cause, "replace it with gridsub, or read the input with --from text --ragged"));
    }
    Ok(())
}

/// A part of a board, with one more column if its right edge would cut a character in two.
pub fn with_whole_characters(part: Rect, board: &Board) -> Rect {
    let cuts_character = board.rows().any(|row| row.at(part.cols.end) == Code::TAIL);
    Rect { cols: part.cols.start..part.cols.end + usize::from(cuts_character), ..part }
}
