//! For formats in which a line is a row: which lines are rows, which are notes, and where a board ends.
//!
//! Some lines cannot be classified at once: a blank line is a row only if another row follows. Such lines wait in a
//! queue until a later line settles them all.

use crate::board::{Delimiter, Texts};
use crate::error::{Error, Result, quote};
use crate::format::{
    Boards, CellForm, Event, Layout, LineRules, NoteKind, Notes, ParserState, Plan, Rows, UncheckedLine,
};
use crate::text::is_blank;

/// What comes next.
pub enum Frame {
    /// The next line is a row. The caller takes it.
    Row,
    /// A row that had to wait. Its text is in `note_text`.
    LateRow {
        line: usize,
    },
    /// A blank line between rows, which has been taken.
    BlankRow {
        line: usize,
    },
    /// A note, which is in `note_text` if its text is wanted.
    Note {
        kind: NoteKind,
        line: usize,
    },
    EndOfBoard,
    EndOfInput,
}

impl Frame {
    /// The event for any frame but a row's. A blank row has no cells.
    #[inline(always)]
    pub fn into_event(self, state: &mut ParserState) -> Event {
        match self {
            Self::Note { kind, .. } => state.note(kind),
            Self::EndOfBoard => state.end_board(),
            Self::BlankRow { line } => {
                state.cells.clear();
                state.rows_of_cells(1, line)
            }
            Self::EndOfInput => Event::EndOfInput,
            Self::Row | Self::LateRow { .. } => unreachable!("each format reads its own rows"),
        }
    }
}

/// What a line is, as far as it shows on its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Row,
    /// A line that is a row only if it touches another row.
    WeakRow,
    Blank,
    /// A note by an option or by the format.
    Comment,
    /// A line of `--skip`.
    Title,
    /// A note by its looks.
    Note,
}

/// Lines that are not yet known to be inside a board or outside, as runs of equal ones.
#[derive(Default)]
struct Waiting {
    runs: Vec<WaitingRun>,
    texts: Texts,
    /// The run and the line that are released next.
    next: usize,
    line: usize,
}

struct WaitingRun {
    role: Role,
    count: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Inside,
    Outside,
}

/// Tells rows from notes.
pub struct Framer {
    /// The format's own test, if it has one, for a line that is neither blank nor taken by an option.
    classify: Option<fn(&[u8]) -> Role>,
    /// Whether there are no comments, no skipped lines and no `classify`.
    is_plain: bool,
    waiting: Waiting,
    /// Where the waiting lines turned out to be.
    verdict: Option<Side>,
    in_board: bool,
    /// The titles of the coming board that are still to be skipped.
    titles_left: usize,
    /// The width of the latest row that was not a blank line.
    last_width: Option<usize>,
    /// The length in bytes of the latest line that was looked at and found to be a row of characters.
    row_len: usize,
}

impl Framer {
    /// A framer for an input whose line rules are final.
    pub fn new(state: &ParserState) -> Self {
        let rules = &state.rules;
        Self {
            classify: None,
            is_plain: rules.comments.is_empty() && rules.skip == 0,
            waiting: Waiting::default(),
            verdict: None,
            in_board: false,
            titles_left: rules.skip,
            last_width: None,
            row_len: 0,
        }
    }

    /// Adds a format's own test that tells notes from rows. The text of a note is then always kept, and whole.
    pub fn classifying(self, classify: fn(&[u8]) -> Role) -> Self {
        Self { classify: Some(classify), is_plain: false, ..self }
    }

    /// Records the width of the row that the caller has just read.
    #[inline]
    pub fn saw_row(&mut self, width: usize) {
        self.last_width = Some(width);
    }

    /// Reads on to the next row, note or end.
    #[inline(always)]
    pub fn next(&mut self, state: &mut ParserState) -> Result<Frame> {
        // The commonest cases show in the first byte.
        if self.is_plain && self.waiting.runs.is_empty() {
            match state.lines.ready().first() {
                Some(b'!'..) if self.is_surely_row(state) => {
                    self.in_board = true;
                    return Ok(Frame::Row);
                }
                Some(b'\n') if self.in_board && state.rules.boards != Boards::One => {
                    self.in_board = false;
                    if state.rules.notes == Notes::Dropped {
                        state.lines.take(1, 1);
                    }
                    return Ok(Frame::EndOfBoard);
                }
                _ => {}
            }
        }
        self.next_in_any_case(state)
    }

    /// Whether the next line, which is not blank, needs no closer look. A note is short, and unlike the row before it.
    #[inline(always)]
    fn is_surely_row(&self, state: &ParserState) -> bool {
        if let Some(&role) = state.planned_roles().first() {
            return role == Role::Row;
        }
        let ready = state.lines.ready();
        state.dialect.plan.is_none()
            || memchr::memchr(b'\n', &ready[..ready.len().min(Plan::LONGEST_NOTE)])
                .is_none_or(|len| len == self.row_len && !state.has_titles())
    }

    #[inline(never)]
    fn next_in_any_case(&mut self, state: &mut ParserState) -> Result<Frame> {
        loop {
            if let Some(side) = self.verdict {
                return Ok(self.release(side, state));
            }
            let role = if state.lines.fill()? { Some(self.role(state)) } else { None };
            let is_waiting = !self.waiting.runs.is_empty();
            match role {
                Some(Role::Row) => {
                    self.in_board = true;
                    if !is_waiting {
                        return Ok(Frame::Row);
                    }
                    self.check_gap(state)?;
                    self.verdict = Some(Side::Inside);
                }
                Some(role @ Role::WeakRow) => self.wait(role, state)?,
                Some(role) if self.in_board && !ends_board(role, state.rules.boards) => self.wait(role, state)?,
                _ if self.in_board => {
                    self.in_board = false;
                    if state.rules.boards == Boards::Many {
                        self.titles_left = state.rules.skip;
                    }
                    return Ok(Frame::EndOfBoard);
                }
                _ if is_waiting => self.verdict = Some(Side::Outside),
                Some(role) => {
                    self.titles_left = self.titles_left.saturating_sub(usize::from(role == Role::Title));
                    let line = self.take_text(role, state)?;
                    return Ok(note(role, line, state));
                }
                None => return Ok(Frame::EndOfInput),
            }
        }
    }

    /// Refuses a gap among the waiting lines when a row follows. Past the sample, it may show a second board after all.
    fn check_gap(&self, state: &ParserState) -> Result<()> {
        let has_gap = self.waiting.runs.iter().any(|run| matches!(run.role, Role::Blank | Role::Note));
        if has_gap && state.dialect.plan.is_some() && state.rules.rows != Rows::Checked {
            let error = gap_between_rows(state.layout.delimiter.as_ref(), "grep '[^[:space:]]'");
            return Err(error.at_line(self.waiting.line));
        }
        Ok(())
    }

    #[inline]
    fn role(&mut self, state: &ParserState) -> Role {
        if let Some(&role) = state.planned_roles().first() {
            return role;
        }
        let (rules, ready) = (&state.rules, state.lines.ready());
        if 0 < self.titles_left && self.titles_left < rules.skip {
            return Role::Title;
        }
        if rules.is_comment(ready) {
            return Role::Comment;
        }
        let is_blank = match rules.rows {
            _ if ready[0] > b' ' => false,
            Rows::Ragged if self.titles_left > 0 => blank_width(state.lines.peek(), &state.layout, rules) == Some(0),
            _ => reads_as_blank(state.lines.peek(), self.last_width, &state.layout, rules),
        };
        if is_blank {
            return Role::Blank;
        }
        if self.titles_left > 0 {
            return Role::Title;
        }
        if let Some(plan) = &state.dialect.plan {
            let line = state.lines.peek();
            let role =
                if line.len() < Plan::LONGEST_NOTE { (plan.later_role)(state.row_text(line)) } else { Role::Row };
            if role == Role::Row && state.layout.delimiter.is_none() && line.is_ascii() {
                self.row_len = line.len() + usize::from(ready[line.len()] == b'\r');
            }
            return role;
        }
        let Some(classify) = self.classify else { return Role::Row };
        match classify(rules.stripped(state.lines.peek())) {
            Role::WeakRow if self.in_board => Role::Row,
            role => role,
        }
    }

    /// Takes the next line, copies it to `note_text` if it may be needed, and returns its number.
    #[inline]
    fn take_text(&self, role: Role, state: &mut ParserState) -> Result<usize> {
        if role == Role::Note {
            see_inferred_note(state)?;
        }
        let line = state.lines.take_line();
        let text = state.lines.bytes(line.text);
        state.note_text.clear();
        if self.classify.is_some() {
            state.note_text.extend_from_slice(text);
        } else if state.rules.notes == Notes::Kept {
            state.note_text.extend_from_slice(state.rules.stripped(text));
        }
        Ok(line.number)
    }

    fn wait(&mut self, role: Role, state: &mut ParserState) -> Result<()> {
        let line = self.take_text(role, state)?;
        let Waiting { runs, texts, line: first_line, .. } = &mut self.waiting;
        match runs.last_mut() {
            Some(last)
                if last.role == role && last.count < u32::MAX && texts.get(texts.len() - 1) == state.note_text =>
            {
                last.count += 1;
                return Ok(());
            }
            Some(_) => {}
            None => *first_line = line,
        }
        runs.push(WaitingRun { role, count: 1 });
        texts.push(&state.note_text);
        Ok(())
    }

    /// Gives the first waiting line.
    fn release(&mut self, side: Side, state: &mut ParserState) -> Frame {
        let waiting = &mut self.waiting;
        let (run, line) = (&mut waiting.runs[waiting.next], waiting.line);
        let role = run.role;
        state.note_text.clear();
        state.note_text.extend_from_slice(waiting.texts.get(waiting.next));
        run.count -= 1;
        waiting.next += usize::from(run.count == 0);
        waiting.line += 1;
        if waiting.next == waiting.runs.len() {
            waiting.runs.clear();
            waiting.texts.clear();
            waiting.next = 0;
            self.verdict = None;
        }
        match (side, role) {
            (Side::Inside, Role::Blank) => Frame::BlankRow { line },
            (Side::Inside, Role::WeakRow) => Frame::LateRow { line },
            _ => note(role, line, state),
        }
    }
}

fn ends_board(role: Role, boards: Boards) -> bool {
    match boards {
        Boards::One => false,
        Boards::Many => true,
        Boards::Inferred => role != Role::Comment,
    }
}

fn note(role: Role, line: usize, state: &ParserState) -> Frame {
    let is_title = role == Role::Title || role == Role::Note && state.boards() == 0;
    Frame::Note { kind: if is_title { NoteKind::Title } else { NoteKind::Separator }, line }
}

/// Refuses or reports the next line, a note only by its looks, if `--strict` or the tool asks for that.
#[cold]
fn see_inferred_note(state: &mut ParserState) -> Result<()> {
    let line = state.lines.number();
    if state.options.is_strict {
        return Err(note_under_strict(state.lines.peek()).at_line(line));
    }
    if let Some(report) = &mut state.report_unchecked {
        let text = quote(state.lines.peek());
        let finding = format!("{text} is read as a note, which no rule can check; name it with --skip or --comment");
        report(UncheckedLine { line, column: 1, finding })?;
    }
    Ok(())
}

/// The error for an inferred note under `--strict`.
pub fn note_under_strict(text: &[u8]) -> Error {
    Error::new(format!("{} is no row", quote(text)), "name it with --skip or --comment, or leave out --strict")
}

/// The options under which every line is a row, with this separator.
pub fn as_rows(delimiter: Option<&Delimiter>) -> String {
    delimiter.map_or("--ragged".into(), |delimiter| format!("--ragged -d {}", quote(delimiter.as_bytes())))
}

/// The error for a blank line or a note that stands between rows, and may or may not end a board.
pub fn gap_between_rows(delimiter: Option<&Delimiter>, removal: &str) -> Error {
    let remedy = format!(
        "use --split if it ends a board, {removal} or --comment if it is nothing, or {} if it is a row",
        as_rows(delimiter)
    );
    Error::new("a blank line or a note stands between rows", remedy)
}

/// If a line has only blanks, the number of cells that they make.
fn blank_width(line: &[u8], layout: &Layout, rules: &LineRules) -> Option<usize> {
    let splits_at_blanks =
        !matches!(layout.format.cells, CellForm::Fields(_)) && layout.delimiter == Some(Delimiter::Blanks);
    let tabs_count = rules.strip || splits_at_blanks;
    if !line.iter().all(|&byte| byte == b' ' || tabs_count && is_blank(byte)) {
        return None;
    }
    Some(if rules.strip { 0 } else { layout.cells_in_spaces(line.len()) })
}

/// Whether a line is read as blank, below a row of `last_width` cells.
fn reads_as_blank(line: &[u8], last_width: Option<usize>, layout: &Layout, rules: &LineRules) -> bool {
    let Some(cells) = blank_width(line, layout, rules) else { return false };
    match rules.rows {
        Rows::Ragged => cells == 0 && rules.boards == Boards::Many,
        Rows::Drawn => cells == 0,
        _ => cells == 0 || last_width.is_some_and(|width| width != cells),
    }
}
