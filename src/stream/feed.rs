//! The one event loop. It reads an input on to its next rows, and deals with all that lies between them: notes,
//! and boards that are not wanted.

use super::notes::HeldNotes;
use super::{Picks, Session};
use crate::board::{Board, Palette, Recode, Transform};
use crate::error::Result;
use crate::format::{CellForm, Event, Head, Notes, Reader};

/// What a feed has come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// They are in the reader's block.
    Rows,
    EndOfBoard,
    /// Nothing that is wanted follows.
    End,
}

/// Where an input's notes go, if they are kept.
pub enum NoteRoute {
    Written,
    /// They are written later, with their board.
    Held(HeldNotes),
}

/// When the palette may be renewed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renewal {
    AnyTime,
    /// Where the board is held whole, an earlier renewal could forget nothing.
    BetweenBoards,
}

/// Tells whether a board is wanted. It must keep no cells from one call to the next.
pub type BoardTest = Box<dyn FnMut(&Board, &Head, &mut Palette) -> Result<bool>>;

/// One open input.
pub struct Feed {
    pub reader: Reader,
    pub notes: NoteRoute,
    pub renewal: Renewal,
    replaces_input: bool,
    picks: Option<Picks>,
    test: Option<BoardTest>,
    is_over: bool,
}

impl Feed {
    /// Gives the boards that `picks` wants, or all.
    pub fn new(reader: Reader, mut picks: Option<Picks>) -> Self {
        if let Some(picks) = picks.as_mut().filter(|_| reader.rules().notes == Notes::Dropped) {
            picks.drop_notes();
        }
        Self {
            reader,
            notes: NoteRoute::Written,
            renewal: Renewal::AnyTime,
            replaces_input: false,
            picks,
            test: None,
            is_over: false,
        }
    }

    /// Tells that the result is to replace the input, so that nothing of that may be passed over.
    pub fn replace_input(&mut self) {
        self.replaces_input = true;
        if let Some(picks) = &mut self.picks {
            picks.keeps_last_notes = true;
        }
    }

    /// Of the boards that are picked, and held, gives only those that pass a test.
    pub fn test_boards(&mut self, test: BoardTest) {
        if let Some(picks) = &mut self.picks {
            picks.is_tested = true;
        }
        self.test = Some(test);
    }

    /// Reads on. `holder` has all the cells that the caller still needs. `report` gets the unchecked lines.
    #[inline(always)]
    pub fn next(&mut self, session: &mut Session, holder: &mut dyn Recode) -> Result<Step> {
        while !self.is_over {
            if !self.reader.needs().keeps_codes && (self.renewal == Renewal::AnyTime || !self.reader.is_in_board()) {
                session.renew(&mut [holder, &mut self.reader]);
            }
            let event = self.reader.next(&mut session.palette);
            if let Some(draft) = &session.draft {
                draft.borrow_mut().end_lines_with(self.reader.lines().line_end());
            }
            let step = match event? {
                Event::Rows => self.take_rows(session)?,
                Event::EndOfBoard => self.end_board(session)?,
                Event::Note => self.take_note(session)?,
                Event::EndOfInput => self.end_input(session)?,
            };
            if let Some(step) = step {
                return Ok(step);
            }
        }
        Ok(Step::End)
    }

    /// Whether anything that is wanted can follow the rows of the board in hand.
    pub fn wants_more_than_board(&self) -> bool {
        let has_notes = self.reader.may_end_in_notes() || self.picks.as_ref().is_some_and(Picks::keeps_notes);
        // A second board, or a fault in the rest of this one, must not vanish with the file that is replaced.
        let may_hide_more =
            self.reader.declared_size().is_some() || self.reader.layout().format.cells == CellForm::Values;
        let may_change_head = self.reader.head().minds_later_rows();
        has_notes || self.replaces_input && may_hide_more || may_change_head || !self.is_last_board()
    }

    #[inline]
    fn is_last_board(&self) -> bool {
        let wants_later = self.picks.as_ref().is_none_or(|picks| picks.wants_any_after(self.reader.board_number()));
        !self.reader.has_many_boards() || !wants_later
    }

    /// Like the handlers of the other events, it returns the step that the caller is to see, if any.
    #[inline(always)]
    fn take_rows(&mut self, session: &mut Session) -> Result<Option<Step>> {
        if let Some(picks) = &mut self.picks {
            let number = self.reader.board_number();
            if let (Some(test), Some(board)) = (&mut self.test, self.reader.held_board())
                && self.reader.block().first_row == 0
                && picks.wants(number)
                && !test(board, self.reader.head(), &mut session.palette)?
            {
                picks.refuse(number);
            }
            if !picks.wants(number) {
                return self.copy_rows(session).map(|()| None);
            }
            picks.begin_board(&mut session.writer)?;
        }
        Ok(Some(Step::Rows))
    }

    #[inline(always)]
    fn end_board(&mut self, session: &mut Session) -> Result<Option<Step>> {
        let is_last = self.is_last_board();
        let Some(picks) = &mut self.picks else { return Ok(Some(Step::EndOfBoard)) };
        picks.end_board();
        self.is_over = is_last && picks.has_picked() && !picks.keeps_notes();
        let is_wanted = picks.wants(self.reader.board_number());
        if self.reader.needs().keeps_text {
            // The text of a board that is wanted is taken too, so that it is not copied with the next.
            let text = self.reader.take_text();
            if !is_wanted {
                match text {
                    Some(lines) => {
                        session.writer.copy_lines(&lines, self.reader.head())?;
                        session.writer.end_copy();
                    }
                    None => session.writer.end(&session.palette)?,
                }
            }
        }
        Ok(is_wanted.then_some(Step::EndOfBoard))
    }

    /// Where the boards that are not picked are copied, writes the latest rows of one.
    fn copy_rows(&mut self, session: &mut Session) -> Result<()> {
        if !self.reader.needs().keeps_text {
            return Ok(());
        }
        if let Some(lines) = self.reader.take_text() {
            return session.writer.copy_lines(&lines, self.reader.head());
        }
        let block = self.reader.block();
        if block.first_row == 0 {
            session.writer.begin(self.reader.head(), self.reader.declared_size(), Transform::NONE)?;
        }
        session.writer.rows(block, &session.palette)
    }

    /// Where they are copied, writes a note, unless it is among the lines of such a board.
    fn copy_note(&mut self, session: &mut Session) -> Result<()> {
        let (number, is_inside) = (self.reader.board_number(), self.reader.note().above_row.is_some());
        // A header comes before its board has begun.
        let number = number + usize::from(!self.reader.is_in_board());
        let is_copied = is_inside && self.picks.as_ref().is_some_and(|picks| !picks.wants(number));
        match self.reader.take_text() {
            Some(lines) if is_copied => session.writer.copy_lines(&lines, self.reader.head()),
            _ => session.writer.note(self.reader.note()),
        }
    }

    fn take_note(&mut self, session: &mut Session) -> Result<Option<Step>> {
        if self.reader.rules().notes == Notes::Dropped {
            return Ok(None);
        }
        let (note, boards) = (self.reader.note(), self.reader.board_number());
        if self.reader.needs().keeps_text {
            return self.copy_note(session).map(|()| None);
        }
        let keeps_all = self.replaces_input && self.reader.layout().format.has_prose;
        match &mut self.notes {
            NoteRoute::Written => match &mut self.picks {
                Some(picks) if !keeps_all => self.is_over = picks.note(note, boards, &mut session.writer)?.is_break(),
                _ => session.writer.note(note)?,
            },
            NoteRoute::Held(notes) if boards > 0 && note.above_row.is_none() => notes.after.push(note),
            NoteRoute::Held(notes) => notes.before.push(note),
        }
        Ok(None)
    }

    fn end_input(&mut self, session: &mut Session) -> Result<Option<Step>> {
        self.is_over = true;
        if let Some(picks) = &mut self.picks {
            picks.end_input(&self.reader, &mut session.writer)?;
        }
        Ok(None)
    }
}
