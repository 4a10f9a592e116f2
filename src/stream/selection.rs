//! The adapter that chooses some boards of an input, by number or by a test, and decides which notes go with them.
//!
//! A note belongs to the board that it is in, or that it follows with no blank line between, and else to the next.

use std::ops::ControlFlow;

use super::Writer;
use super::notes::NoteQueue;
use crate::board::{Board, Palette, Span};
use crate::error::{Error, Result, counted};
use crate::format::{EventReader, Head, Note, NoteKind};

/// The boards that `--board` names, counted from 1.
#[derive(Debug, Clone, Default)]
pub enum BoardChoice {
    #[default]
    All,
    /// Keeps these boards. The others are left out, with their notes.
    Only(Vec<Span>),
    /// Changes these boards. The others are copied to the output as they stand, and so are all notes.
    ChangeOnly(Vec<Span>),
}

/// A test of whether a board is wanted. It must keep no cells from one call to the next.
pub type BoardTest = Box<dyn FnMut(&Board, &Head, &mut Palette) -> Result<bool>>;

/// What has become of the latest board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Verdict {
    /// The board's number is wanted, but the board is still being held and tested.
    Pending,
    Chosen,
    #[default]
    Left,
}

/// Which boards of an input are wanted, and what has been chosen so far.
#[derive(Default)]
pub struct BoardSelection {
    /// The wanted board numbers, or `None` for all.
    numbers: Option<Vec<Span>>,
    pub test: Option<BoardTest>,
    pub copies_others: bool,
    /// Whether the notes after the last board are wanted, although they belong to no board.
    pub keeps_last_notes: bool,
    verdict: Verdict,
    /// Whether a board with a wanted number has come, and whether one has also passed the test.
    pub has_matched: bool,
    has_chosen: bool,
    /// Whether no blank line has come since a board ended.
    follows_board: bool,
    /// The notes of a board that may yet be left out, or turn out not to exist.
    waiting: NoteQueue,
    /// A line that says how all boards are read. It is written above the first board that is chosen.
    declaration: NoteQueue,
}

impl BoardSelection {
    /// The selection at the start of an input, unless all boards are wanted.
    pub fn of(choice: &BoardChoice) -> Option<Self> {
        let (BoardChoice::Only(numbers) | BoardChoice::ChangeOnly(numbers)) = choice else { return None };
        let copies_others = matches!(choice, BoardChoice::ChangeOnly(_));
        Some(Self { numbers: Some(numbers.clone()), copies_others, ..Self::default() })
    }

    /// Whether a board's number is wanted.
    pub fn wants(&self, number: usize) -> bool {
        self.numbers.as_ref().is_none_or(|numbers| numbers.iter().any(|span| span.contains(number)))
    }

    /// Whether a later number is wanted.
    pub fn wants_any_after(&self, number: usize) -> bool {
        self.numbers.as_ref().is_none_or(|numbers| numbers.iter().any(|span| !span.ends_before(number + 1)))
    }

    /// Starts a board, and answers whether its number is wanted.
    pub fn begin_board(&mut self, number: usize) -> bool {
        let is_wanted = self.wants(number);
        self.has_matched |= is_wanted;
        self.verdict = if is_wanted { Verdict::Pending } else { Verdict::Left };
        is_wanted
    }

    /// Answers whether a board whose number is wanted passes the test. If so, its notes go to the writer.
    pub fn choose(
        &mut self,
        board: Option<&Board>,
        head: &Head,
        writer: Option<&Writer>,
        palette: &mut Palette,
    ) -> Result<bool> {
        if let (Some(test), Some(board)) = (&mut self.test, board)
            && !test(board, head, palette)?
        {
            self.verdict = Verdict::Left;
            return Ok(false);
        }
        self.verdict = Verdict::Chosen;
        let is_first = !std::mem::replace(&mut self.has_chosen, true);
        let Some(mut output) = writer.map(Writer::output) else { return Ok(true) };
        // Without a blank line, a title would seem to belong to the last board of an earlier input.
        let has_title = self.waiting.front().is_some_and(|note| !is_between_rows(note));
        if is_first && has_title && self.test.is_some() && output.boards_written > 0 {
            output.note(Note { kind: NoteKind::Separator, text: b"", above_row: None })?;
        }
        if is_first {
            self.declaration.drain(|note| output.note(note))?;
        }
        self.waiting.drain(|note| output.note(note))?;
        Ok(true)
    }

    /// Ends a board, chosen or not.
    pub fn end_board(&mut self) {
        self.follows_board = true;
        self.waiting.clear();
    }

    /// Takes a note that comes after the start of board `number`, and answers whether to read on.
    pub fn note(&mut self, note: Note<'_>, number: usize, writer: &Writer) -> Result<ControlFlow<()>> {
        if note.kind == NoteKind::Declaration {
            self.declaration.push(note);
            return Ok(ControlFlow::Continue(()));
        }
        let is_blank = note.text.trim_ascii().is_empty();
        self.follows_board &= !is_blank;
        if self.follows_board || is_between_rows(note) {
            match self.verdict {
                Verdict::Pending => self.waiting.push(note),
                Verdict::Chosen => writer.output().note(note)?,
                Verdict::Left => {}
            }
            return Ok(ControlFlow::Continue(()));
        }
        let starts_output = !self.has_chosen && self.waiting.is_empty();
        if (self.wants(number + 1) || self.keeps_last_notes) && !(is_blank && starts_output) {
            self.waiting.push(note);
        }
        let wants_more = self.wants_any_after(number) || self.keeps_last_notes;
        Ok(if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    /// Ends an input, and fails if it had no board with a wanted number. A test alone may well leave nothing.
    pub fn end_input(&mut self, events: &EventReader, writer: Option<&Writer>) -> Result<()> {
        if let Some(writer) = writer.filter(|_| self.keeps_last_notes && self.waiting.has_text()) {
            self.waiting.drain(|note| writer.output().note(note))?;
        }
        if self.has_matched || self.numbers.is_none() {
            return Ok(());
        }
        let remedy =
            if events.has_many_boards() { "ask for one of those" } else { "use --split or --from if it holds many" };
        let boards = counted(events.board_number(), "board");
        Err(Error::new(format!("--board leaves nothing, as the input has {boards}"), remedy).in_file(events.name()))
    }
}

fn is_between_rows(note: Note<'_>) -> bool {
    note.above_row.is_some_and(|row| row > 0)
}
