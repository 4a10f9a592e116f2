//! The lines that are written as they came: notes, and the boards that are only copied.

use super::{Above, BoardInHand, BoardWriter};
use crate::error::Result;
use crate::format::size_note::may_state_size;
use crate::format::{Head, Note, NoteKind};
use crate::text::TakenLines;

impl BoardWriter {
    /// Writes a note, now or when the row below it comes. If that row never does, the note goes with it.
    pub(in crate::stream) fn note(&mut self, note: Note<'_>) -> Result<()> {
        if let Some(row) = note.above_row {
            if !self.board.is_begun || self.row_below(row).is_some() {
                self.notes.push(note);
            }
            return Ok(());
        }
        if self.waits_for_size() || self.minds_sizes && may_state_size(note.text) {
            self.size_notes.push(note);
            return Ok(());
        }
        self.write_note(note)
    }

    /// Writes a note that stands outside a board.
    pub(super) fn write_note(&mut self, note: Note<'_>) -> Result<()> {
        // Only a first line can declare the separator, and all that `--to` writes has the same one.
        if note.kind == NoteKind::Declaration && self.style.to.is_some() && self.above != Above::Nothing {
            return Ok(());
        }
        let mut out = self.out.borrow_mut();
        if self.above == Above::OpenBoard && note.kind != NoteKind::Separator {
            out.end_line()?;
        }
        self.above = Above::Other;
        out.push(note.text);
        out.end_line()
    }

    /// Writes whole lines of a board as they stand, but for their ends.
    pub(in crate::stream) fn copy_lines(&mut self, lines: &TakenLines, head: &Head) -> Result<()> {
        self.use_printer_for(head)?;
        self.write_size_notes(None)?;
        for text in lines.iter() {
            // Like a title, they do not separate themselves from a board above.
            self.write_note(Note { kind: NoteKind::Title, text, above_row: None })?;
        }
        Ok(())
    }

    /// Ends a board whose lines have been copied.
    pub(in crate::stream) fn end_copy(&mut self) {
        if let Some(audit) = &mut self.audit {
            audit.digest.end_board();
        }
        if self.printer.needs_separator() {
            self.above = Above::OpenBoard;
        }
    }

    /// Comes before a document whose prose is written, which would else go on from the end of the last input.
    pub(in crate::stream) fn begin_document(&mut self) -> Result<()> {
        if self.above == Above::Nothing {
            return Ok(());
        }
        self.note(Note { kind: NoteKind::Separator, text: b"", above_row: None })
    }

    /// The row of the new board that a note above this row of the old one stands above, if it is kept.
    fn row_below(&self, old_row: usize) -> Option<usize> {
        let BoardInHand { transform, size, .. } = &self.board;
        let margin = self.board.margin;
        let has_grown =
            transform.rewrite.is_some() && size.is_some_and(|size| size.rows - margin > transform.part.rows.len());
        // Only a header lets a note stand inside a board and above its first row. It belongs to the header.
        if old_row == 0 || has_grown || !transform.orientation.keeps_row_order() {
            return Some(margin);
        }
        Some(transform.row_from(old_row)? + margin)
    }

    /// The first waiting note, if it goes above the next row. Those whose rows are gone are dropped.
    pub(super) fn next_note(&mut self) -> Option<Vec<u8>> {
        loop {
            let note = self.notes.front()?;
            match self.row_below(note.above_row?) {
                Some(row) => return (row <= self.board.rows_written).then(|| note.text.to_vec()),
                None => self.notes.pop(),
            }
        }
    }
}
