//! The adapter for notes: it writes the lines around and between rows, and the blank line between two boards.
//!
//! A note is written when it comes, with two exceptions, which wait in one queue. At the front are the notes above a
//! board, from the first that may state its size: they wait for the new size, and are updated. Behind them are the
//! notes inside the board: each waits for the row below it, and is dropped if that row never comes.

use super::in_hand::{BoardInHand, Progress};
use crate::board::Size;
use crate::error::Result;
use crate::format::size_note::{is_bare_size, may_state_size, restated};
use crate::format::{Note, NoteKind};
use crate::stream::notes::NoteQueue;
use crate::text::SharedOutput;

/// Writes all that is not a board's own header and rows.
pub struct NoteWriter {
    out: SharedOutput,
    /// Whether all boards are written in the format of `--to`.
    is_converting: bool,
    queue: NoteQueue,
    pub above: Above,
    /// Whether the notes of the current input may state a board's size.
    pub minds_sizes: bool,
    /// The size of the board that was read, once that is known.
    pub old_size: Option<Size>,
}

/// What was last written to the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Above {
    Nothing,
    /// A board that the next one would run into.
    OpenBoard,
    Other,
}

impl NoteWriter {
    /// A writer of notes, for an output in which nothing has been written yet.
    pub fn new(out: &SharedOutput, is_converting: bool) -> Self {
        let (out, queue) = (out.clone(), NoteQueue::default());
        Self { out, is_converting, queue, above: Above::Nothing, minds_sizes: false, old_size: None }
    }

    /// Whether no note waits.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether a note above the board in hand may state its size.
    #[inline]
    pub fn waits_for_size(&self) -> bool {
        !self.is_empty() && self.queue.front().is_some_and(|note| note.above_row.is_none())
    }

    /// Whether the rows of a board must wait until its old and its new size are known.
    #[inline]
    pub fn holds_up(&self, board: &BoardInHand) -> bool {
        self.waits_for_size() && !board.keeps_size() && (board.size.is_none() || self.old_size.is_none())
    }

    /// Writes a note now, or queues it until the size or the row that it waits for has come.
    pub fn take(&mut self, note: Note<'_>, board: &BoardInHand) -> Result<()> {
        match note.above_row {
            Some(row) if board.progress != Progress::Closed && board.row_below_note(row).is_none() => {}
            Some(_) => self.queue.push(note),
            None if self.waits_for_size() => self.queue.push(note),
            None if self.minds_sizes && self.is_empty() && may_state_size(note.text) => self.queue.push(note),
            None => return self.write(note.kind, note.text),
        }
        Ok(())
    }

    /// Writes a line now.
    pub fn write(&mut self, kind: NoteKind, text: &[u8]) -> Result<()> {
        // Only a first line can declare the separator, and all that `--to` writes has the same one.
        if kind == NoteKind::Declaration && self.is_converting && self.above != Above::Nothing {
            return Ok(());
        }
        let mut out = self.out.borrow_mut();
        if self.above == Above::OpenBoard && kind != NoteKind::Separator {
            out.end_line()?;
        }
        self.above = Above::Other;
        out.push(text);
        out.end_line()
    }

    /// Writes a blank line before a document with prose, so that it does not run on from the previous input.
    pub fn begin_document(&mut self) -> Result<()> {
        if self.above == Above::Nothing { Ok(()) } else { self.write(NoteKind::Separator, b"") }
    }

    /// Writes the notes that wait for a size, updated to `new_size` if that is given. A note that cannot be
    /// made true is left out, and named in `loss`.
    pub fn write_size_notes(&mut self, new_size: Option<Size>, loss: &mut Option<&'static str>) -> Result<()> {
        let (sizes, mut has_bare_size) = (self.old_size.take().zip(new_size), false);
        while let Some(Note { kind, text, above_row: None }) = self.queue.front() {
            let new_text = match sizes {
                // After the size, the same two numbers are something else, such as a goal in the last corner.
                Some((old, new)) if !(has_bare_size && is_bare_size(text, old)) => {
                    has_bare_size |= is_bare_size(text, old);
                    restated(text, old, new)
                }
                _ => Some(text.to_vec()),
            };
            self.queue.pop();
            if let Some(text) = new_text {
                self.write(kind, &text)?;
            } else {
                loss.get_or_insert("a note that states the size, and cannot be brought up to date");
            }
        }
        Ok(())
    }

    /// Writes a blank line between a board and the one above, unless a note will part them.
    #[inline]
    pub fn separate(&mut self, board: &BoardInHand) -> Result<()> {
        if self.above == Above::OpenBoard {
            self.above = Above::Other;
            if self.due_note(board).is_none() {
                self.out.borrow_mut().end_line()?;
            }
        }
        Ok(())
    }

    /// Writes the notes that go above the next row.
    #[inline]
    pub fn write_due_notes(&mut self, board: &BoardInHand) -> Result<()> {
        while !self.is_empty()
            && let Some(text) = self.due_note(board)
        {
            self.write(NoteKind::Separator, &text)?;
            self.queue.pop();
        }
        Ok(())
    }

    /// Drops the notes inside a board that has ended, unless those above it still wait.
    #[inline]
    pub fn close_board(&mut self) {
        if !self.waits_for_size() {
            self.queue.clear();
        }
    }

    /// The first waiting note, if it goes above the next row. Notes whose rows are gone are dropped.
    fn due_note(&mut self, board: &BoardInHand) -> Option<Vec<u8>> {
        loop {
            let note = self.queue.front()?;
            match board.row_below_note(note.above_row?) {
                Some(row) => return (row <= board.rows_written).then(|| note.text.to_vec()),
                None => self.queue.pop(),
            }
        }
    }
}
