//! A note that states a board's size waits until the new size is known, and is then brought up to date.

use super::BoardWriter;
use crate::board::{Size, Transform};
use crate::error::Result;
use crate::format::Note;
use crate::format::size_note::{is_bare_size, restated};

impl BoardWriter {
    /// Whether a note above the board in hand may state its size.
    #[inline]
    pub(in crate::stream) fn waits_for_size(&self) -> bool {
        !self.size_notes.is_empty()
    }

    /// Tells the size of the board that was read, if that is known by now.
    pub(in crate::stream) fn set_old_size(&mut self, size: Option<Size>) {
        self.old_size = size;
    }

    /// Whether the result that has been begun is as large as its board, whatever that is.
    fn keeps_size(&self) -> bool {
        Transform { rewrite: None, ..self.board.transform.clone() } == Transform::NONE
    }

    /// Whether its rows must wait for one of the two sizes.
    #[inline]
    pub(super) fn must_hold_for_size_notes(&self) -> bool {
        self.waits_for_size() && !self.keeps_size() && (self.board.size.is_none() || self.old_size.is_none())
    }

    /// The size of the result without its labels, unless it is the old one in any case.
    pub(super) fn new_size(&self) -> Option<Size> {
        let (size, margin) = (self.board.size.filter(|_| !self.keeps_size())?, self.board.margin);
        Some(Size { rows: size.rows.saturating_sub(margin), cols: size.cols.saturating_sub(margin) })
    }

    /// Writes the waiting notes, for a result of this size. One that cannot be made true is left out.
    pub(in crate::stream) fn write_size_notes(&mut self, new_size: Option<Size>) -> Result<()> {
        let (sizes, mut has_bare_size) = (self.old_size.take().zip(new_size), false);
        std::mem::take(&mut self.size_notes).drain(|note| {
            let Some((old, new)) = sizes else { return self.write_note(note) };
            if is_bare_size(note.text, old) {
                // After the size, the same two numbers are something else, such as a goal in the last corner.
                if has_bare_size {
                    return self.write_note(note);
                }
                has_bare_size = true;
            }
            let Some(text) = restated(note.text, old, new) else {
                self.loss.get_or_insert("a note that states the size, and cannot be brought up to date");
                return Ok(());
            };
            self.write_note(Note { text: &text, ..note })
        })
    }

    /// Comes after each board of the input. If it has left no result, no size is true.
    #[inline]
    pub(in crate::stream) fn drop_size_notes(&mut self) -> Result<()> {
        if self.waits_for_size() { self.write_size_notes(Some(Size { rows: 0, cols: 0 })) } else { Ok(()) }
    }
}
