//! Decides which lines are rows, which are notes, and where a board ends.
//!
//! Some lines cannot be told at once: a blank line is a row only if another row follows. Such lines wait in a
//! queue until one that can be told settles them all.

use std::collections::VecDeque;

use super::{Boards, Lines, Listener, Notes, Rows, Settings, is_blank};
use crate::board::sokoban::{self, Likeness};
use crate::board::{Delimiter, Format, Layout, Note, NoteKind};
use crate::error::Result;

pub enum Frame {
    /// The next line is a row. The caller takes it.
    Row,
    /// A row that had to wait.
    LateRow {
        text: Vec<u8>,
        line: usize,
    },
    /// A blank line between rows.
    BlankRow {
        line: usize,
    },
    Note(Note),
    EndOfBoard,
    EndOfInput,
}

pub enum FastPath {
    Row,
    EndOfBoard,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Row,
    /// A row if it touches one.
    WeakRow,
    Blank,
    Comment,
    Title,
}

/// A run of like lines that are not yet known to be inside a board or outside.
struct Waiting {
    role: Role,
    text: Vec<u8>,
    line: usize,
    count: usize,
}

pub struct Framer {
    settings: Settings,
    format: Format,
    /// Whether this is text of characters, with no comments or titles.
    is_plain: bool,
    /// How many cells a line of so many spaces would have.
    cells_in_spaces: fn(usize) -> usize,
    waiting: VecDeque<Waiting>,
    /// Where the waiting lines turned out to be.
    verdict: Option<Side>,
    in_board: bool,
    /// The titles of the coming board that are still to be skipped.
    titles_left: usize,
    last_width: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Inside,
    Outside,
}

impl Framer {
    pub fn new(settings: Settings, layout: &Layout) -> Self {
        let cells_in_spaces: fn(usize) -> usize = match layout.delimiter {
            None => |spaces| spaces,
            Some(Delimiter::Text(_)) if !layout.format.has_quotes() => |_| 1,
            Some(_) => |_| 0,
        };
        Self {
            is_plain: layout.format == Format::Text
                && layout.delimiter.is_none()
                && settings.comments.is_empty()
                && settings.skip == 0,
            titles_left: settings.skip,
            settings,
            format: layout.format,
            cells_in_spaces,
            waiting: VecDeque::new(),
            verdict: None,
            in_board: false,
            last_width: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn saw_row(&mut self, width: usize) {
        self.last_width = Some(width);
    }

    /// Whether a line as wide as the row just before it is surely a row too, and needs no stripping.
    pub fn continues_block(&self, line: &[u8]) -> bool {
        !self.settings.is_comment(line) && self.settings.stripped(line).len() == line.len()
    }

    /// The short way through the commonest cases, when nothing waits and no option has a say: the frame that the
    /// first ready byte shows. An empty line that ends a board is taken.
    #[inline]
    pub fn fast_path(&mut self, lines: &mut Lines) -> Option<FastPath> {
        match lines.ready().first().filter(|_| self.is_plain && self.waiting.is_empty())? {
            b'!'.. => {
                (self.in_board, self.verdict) = (true, None);
                Some(FastPath::Row)
            }
            b'\n' if self.in_board && self.settings.boards == Boards::Many => {
                self.in_board = false;
                if self.settings.notes == Notes::Dropped {
                    lines.take(1, 1);
                }
                Some(FastPath::EndOfBoard)
            }
            _ => None,
        }
    }

    pub fn next(&mut self, lines: &mut Lines, listener: &mut dyn Listener) -> Result<Frame> {
        loop {
            if let Some(side) = self.verdict {
                match self.release(side) {
                    Some(frame) => return Ok(frame),
                    None => self.verdict = None,
                }
            }
            let role = if lines.fill(listener)? { Some(self.role(lines)) } else { None };
            let has_one_board = self.settings.boards == Boards::One;
            match role {
                Some(Role::Row) if self.waiting.is_empty() => {
                    self.in_board = true;
                    return Ok(Frame::Row);
                }
                Some(Role::Row) => (self.verdict, self.in_board) = (Some(Side::Inside), true),
                Some(role @ Role::WeakRow) => self.wait(role, lines)?,
                Some(role) if self.in_board && has_one_board => self.wait(role, lines)?,
                _ if self.in_board => {
                    (self.in_board, self.titles_left) = (false, self.settings.skip);
                    return Ok(Frame::EndOfBoard);
                }
                _ if !self.waiting.is_empty() => self.verdict = Some(Side::Outside),
                Some(role) => {
                    self.titles_left -= usize::from(role == Role::Title);
                    let line = lines.number();
                    let text = self.take_text(role, lines)?;
                    if let Some(note) = self.note(role, text, line) {
                        return Ok(note);
                    }
                }
                None => return Ok(Frame::EndOfInput),
            }
        }
    }

    #[inline]
    fn role(&self, lines: &Lines) -> Role {
        let settings = &self.settings;
        if 0 < self.titles_left && self.titles_left < settings.skip {
            return Role::Title;
        }
        if settings.is_comment(lines.ready()) {
            return Role::Comment;
        }
        if self.is_blank(lines.ready()) {
            return Role::Blank;
        }
        if self.titles_left > 0 {
            return Role::Title;
        }
        if self.format != Format::Sokoban {
            return Role::Row;
        }
        match sokoban::likeness(settings.stripped(lines.peek())) {
            Likeness::Weak if !self.in_board => Role::WeakRow,
            Likeness::Weak | Likeness::Strong => Role::Row,
            Likeness::None => Role::Comment,
        }
    }

    #[inline]
    fn is_blank(&self, ready: &[u8]) -> bool {
        if ready[0] > b' ' {
            return false;
        }
        let settings = &self.settings;
        let tabs_count = settings.strip || self.format == Format::Text && settings.delimiter == Some(Delimiter::Blanks);
        let spaces = ready.iter().take_while(|&&byte| byte == b' ' || tabs_count && is_blank(byte)).count();
        if !matches!(ready[spaces..], [b'\n', ..] | [b'\r', b'\n', ..]) {
            return false;
        }
        let cells = if spaces == 0 || settings.strip { 0 } else { (self.cells_in_spaces)(spaces) };
        match settings.rows {
            Rows::Ragged => cells == 0 && (settings.boards == Boards::Many || self.titles_left > 0),
            Rows::Drawn => cells == 0,
            _ => cells == 0 || self.last_width.is_some_and(|width| width != cells),
        }
    }

    /// Takes the next line, and copies it if it may be needed.
    #[inline]
    fn take_text(&self, role: Role, lines: &mut Lines) -> Result<Vec<u8>> {
        let line = lines.take_line();
        let mut copy = Vec::new();
        if role == Role::WeakRow || self.settings.notes == Notes::Kept {
            let text = lines.bytes(line.text);
            // Sokoban strips its rows only.
            let is_verbatim = self.format == Format::Sokoban;
            copy.extend_from_slice(if is_verbatim { text } else { self.settings.stripped(text) });
        }
        Ok(copy)
    }

    fn wait(&mut self, role: Role, lines: &mut Lines) -> Result<()> {
        let line = lines.number();
        let text = self.take_text(role, lines)?;
        match self.waiting.back_mut() {
            Some(last) if last.role == role && last.text == text => last.count += 1,
            _ => self.waiting.push_back(Waiting { role, text, line, count: 1 }),
        }
        Ok(())
    }

    fn release(&mut self, side: Side) -> Option<Frame> {
        loop {
            let run = self.waiting.front_mut()?;
            let Waiting { role, line, .. } = *run;
            (run.line, run.count) = (run.line + 1, run.count - 1);
            let text = if run.count == 0 { self.waiting.pop_front()?.text } else { run.text.clone() };
            let frame = match (side, role) {
                (Side::Inside, Role::Blank) => Some(Frame::BlankRow { line }),
                (Side::Inside, Role::WeakRow) => Some(Frame::LateRow { text, line }),
                _ => self.note(role, text, line),
            };
            if frame.is_some() {
                return frame;
            }
        }
    }

    #[inline]
    fn note(&self, role: Role, text: Vec<u8>, line: usize) -> Option<Frame> {
        let kind = if role == Role::Title { NoteKind::Title } else { NoteKind::Separator };
        (self.settings.notes == Notes::Kept).then_some(Frame::Note(Note { kind, text, above_row: None, line }))
    }
}
