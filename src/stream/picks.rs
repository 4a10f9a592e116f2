//! Picks some boards of an input by their numbers or by a test, perhaps with their notes.
//!
//! A board's notes are those that follow it with no blank line between, and all others since the board before.

use std::ops::ControlFlow;

use super::BoardWriter;
use super::notes::NoteQueue;
use crate::board::Span;
use crate::error::{Error, Result, counted};
use crate::format::{Note, NoteKind, Notes, Reader};

/// The boards that are wanted, and how far an input has come among them.
#[derive(Debug, Clone)]
pub struct Picks {
    numbers: Vec<Span>,
    notes: Notes,
    /// Whether a board with one of those numbers has come, and whether one has also passed the test.
    has_picked: bool,
    has_kept: bool,
    pub(super) is_tested: bool,
    /// Whether the notes after the last board are wanted, although they are no board's.
    pub(super) keeps_last_notes: bool,
    /// The number of the latest board that failed the test.
    refused: Option<usize>,
    /// Whether no blank line has come since the latest board ended.
    follows_board: bool,
    /// The notes of the next board, which may turn out not to exist.
    waiting: NoteQueue,
    /// It goes above the first board that is kept, whichever that is.
    declaration: NoteQueue,
}

impl Picks {
    /// Boards count from 1.
    pub fn new(numbers: Vec<Span>, notes: Notes) -> Self {
        Self {
            numbers,
            notes,
            has_picked: false,
            has_kept: false,
            is_tested: false,
            keeps_last_notes: false,
            refused: None,
            follows_board: false,
            waiting: NoteQueue::default(),
            declaration: NoteQueue::default(),
        }
    }

    /// Whether this board is wanted.
    pub(super) fn wants(&self, number: usize) -> bool {
        self.refused != Some(number) && self.numbers.iter().any(|span| span.contains(number))
    }

    /// Whether a later one is.
    pub(super) fn wants_any_after(&self, number: usize) -> bool {
        self.numbers.iter().any(|span| !span.ends_before(number + 1))
    }

    /// For an input whose notes are not written after all.
    pub(super) fn drop_notes(&mut self) {
        self.notes = Notes::Dropped;
    }

    /// Whether their notes are wanted too.
    pub(super) fn keeps_notes(&self) -> bool {
        self.notes == Notes::Kept
    }

    /// Whether a wanted board has come.
    pub(super) fn has_picked(&self) -> bool {
        self.has_picked
    }

    /// A board that was wanted has failed the test, and its notes go with it.
    pub(super) fn refuse(&mut self, number: usize) {
        self.has_picked = true;
        self.refused = Some(number);
        self.waiting.clear();
    }

    /// Rows of a board that is wanted have come.
    pub(super) fn begin_board(&mut self, writer: &mut BoardWriter) -> Result<()> {
        // Right below a board of an earlier input, a title would be that board's.
        if !self.has_kept && !self.waiting.is_empty() && self.is_tested && writer.boards_written() > 0 {
            writer.note(Note { kind: NoteKind::Separator, text: b"", above_row: None })?;
        }
        if !self.has_kept {
            self.declaration.drain(|note| writer.note(note))?;
        }
        self.has_picked = true;
        self.has_kept = true;
        self.waiting.drain(|note| writer.note(note))
    }

    /// Any board ends.
    pub(super) fn end_board(&mut self) {
        self.follows_board = true;
        self.waiting.clear();
    }

    /// Takes a note that comes after the start of board `number`, and answers whether to read on.
    pub(super) fn note(&mut self, note: Note<'_>, number: usize, writer: &mut BoardWriter) -> Result<ControlFlow<()>> {
        if note.kind == NoteKind::Declaration {
            self.declaration.push(note);
            return Ok(ControlFlow::Continue(()));
        }
        let is_blank = note.text.trim_ascii().is_empty();
        self.follows_board &= !is_blank;
        if self.follows_board || note.above_row.is_some_and(|row| row > 0) {
            if self.wants(number) {
                writer.note(note)?;
            }
            return Ok(ControlFlow::Continue(()));
        }
        let starts_output = !self.has_kept && self.waiting.is_empty();
        if (self.wants(number + 1) || self.keeps_last_notes) && !(is_blank && starts_output) {
            self.waiting.push(note);
        }
        let wants_more = self.wants_any_after(number) || self.keeps_last_notes;
        Ok(if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    /// Fails if no wanted board has come.
    pub(super) fn end_input(&mut self, reader: &Reader, writer: &mut BoardWriter) -> Result<()> {
        if self.keeps_last_notes && self.waiting.has_text() {
            self.waiting.drain(|note| writer.note(note))?;
        }
        // A test alone may well leave nothing.
        if self.has_picked || self.numbers == [Span::default()] {
            return Ok(());
        }
        let remedy =
            if reader.has_many_boards() { "ask for one of those" } else { "use --split or --from if it holds many" };
        let boards = counted(reader.board_number(), "board");
        Err(Error::new(format!("--board leaves nothing, as the input has {boards}"), remedy).in_file(reader.name()))
    }
}
