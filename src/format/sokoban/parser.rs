//! Reads Sokoban collections, and refuses the notes that are nearly rows.

use bstr::ByteSlice;

use super::lines::{classify, expand, is_short_form};
use super::{CELLS, EMPTY_ROW, is_cell};
use crate::board::{CellKind, Cells, Palette};
use crate::error::{Error, Result, quote};
use crate::format::common::first_character;
use crate::format::common::frame::{Frame, Framer, Role};
use crate::format::common::rows::Splitter;
use crate::format::{Event, NoteKind, Parser, ParserState, Rows, UncheckedLine};
use crate::scan::{ByteSet, PlainRows, plain_rows};
use crate::text::{first_line, trim_blanks_end};

/// What to do about a note that is nearly a row.
const NEAR_ROW_REMEDY: &str = "mend the line, name its start with --comment, or use --from text";

/// Makes the parser.
pub fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    state.rules.strip = true;
    state.rules.rows = Rows::Sure;
    Ok(Box::new(SokobanParser {
        framer: Framer::new(state).classifying(classify),
        splitter: Splitter::of_characters(state.options.characters),
        not_cells: ByteSet::from_fn(|byte| !is_cell(&byte)),
        expanded: Vec::new(),
        expanded_taken: 0,
        expanded_line: 0,
        first_text: None,
        line_after_row: 0,
        wedged: None,
    }))
}

struct SokobanParser {
    framer: Framer,
    splitter: Splitter,
    not_cells: ByteSet,
    /// The rows of a line in the short forms, how many of their bytes have been delivered, and that line.
    expanded: Vec<u8>,
    expanded_taken: usize,
    expanded_line: usize,
    /// The first line that is a note only by its looks.
    first_text: Option<usize>,
    /// The line after the latest row, or after the notes with a wall that follow it.
    line_after_row: usize,
    /// The first note with a wall that follows the latest row.
    wedged: Option<WedgedNote>,
}

struct WedgedNote {
    line: usize,
    width: usize,
}

impl Parser for SokobanParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        if self.expanded_taken < self.expanded.len() {
            return Ok(self.next_expanded_row(state));
        }
        let frame = self.framer.next(state)?;
        match frame {
            Frame::Row => {
                if let Some(note) = self.wedged.take() {
                    self.check_wedged(note, state)?;
                }
                let event = self.read_rows(state, palette);
                self.line_after_row = state.lines.number();
                return event;
            }
            Frame::LateRow { line } => {
                let expanded = expand(trim_blanks_end(&state.note_text)).map_err(|error| error.at_line(line))?;
                let text = expanded.as_deref().map_or(&state.note_text[..], |rows| first_line(rows).text);
                state.respells_lines = true;
                state.cells.assign(Cells::U8(cells_of(text)));
                return Ok(state.rows_of_cells(1, line));
            }
            Frame::Note { kind: NoteKind::Separator, line } => self.check_note(line, state)?,
            Frame::EndOfInput if state.boards() == 0 => {
                if let Some(line) = self.first_text.take() {
                    let remedy = "use --from text if it has other characters than # for walls";
                    return Err(Error::new("no line is a Sokoban row", remedy).at_line(line));
                }
            }
            _ => {}
        }
        Ok(frame.into_event(state))
    }
}

/// The characters of a row's line.
fn cells_of(line: &[u8]) -> &[u8] {
    let row = trim_blanks_end(line);
    if row == EMPTY_ROW { b"" } else { row }
}

impl SokobanParser {
    fn read_rows(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        if let Some(rows) = self.find_block(state) {
            return Ok(state.rows_in_place(rows));
        }
        let line = state.lines.take_line();
        let text = state.lines.bytes(line.text);
        state.respells_lines |= trim_blanks_end(text).len() < text.len();
        let event = if let Some(rows) = expand(trim_blanks_end(text)).map_err(|error| error.at_line(line.number))? {
            state.respells_lines = true;
            self.expanded = rows;
            self.expanded_taken = 0;
            self.expanded_line = line.number;
            self.next_expanded_row(state)
        } else {
            state.cells.clear();
            let validity = self.splitter.split(cells_of(text), palette, &mut state.cells)?;
            state.check_validity(validity, line.number)?;
            state.rows_of_cells(1, line.number)
        };
        Ok(event)
    }

    /// The next lines, while they are equally long, hold only cells and need no stripping. Each touches a row.
    #[inline]
    fn find_block(&self, state: &ParserState) -> Option<PlainRows> {
        let ready = state.lines.ready();
        let mut rows = plain_rows(&ready[..ready.len().min(512 + state.last_width())])?;
        if rows.width < 2 {
            return None;
        }
        let is_whole_row = |line: &&[u8]| line[rows.width - 1] != b' ' && !state.rules.is_comment(line);
        let lines = ready.chunks_exact(rows.stride).take(rows.count).take_while(is_whole_row);
        let count = lines.clone().count();
        let are_all_cells = self.not_cells.count(&ready[..count * rows.stride]) == count * (rows.stride - rows.width);
        rows.count =
            if are_all_cells { count } else { lines.take_while(|line| line[..rows.width].iter().all(is_cell)).count() };
        (rows.count > 0).then_some(rows)
    }

    fn next_expanded_row(&mut self, state: &mut ParserState) -> Event {
        let row = first_line(&self.expanded[self.expanded_taken..]);
        self.expanded_taken += row.len;
        state.cells.assign(Cells::U8(cells_of(row.text)));
        state.rows_of_cells(1, self.expanded_line)
    }

    /// Refuses or reports a note that is nearly a row, so that none is passed over in silence.
    #[inline]
    fn check_note(&mut self, line: usize, state: &mut ParserState) -> Result<()> {
        let text = &state.note_text;
        if text.trim_ascii().is_empty() || state.rules.is_comment(text) {
            return Ok(());
        }
        self.first_text.get_or_insert(line);
        if !text.contains(&b'#') {
            return Ok(());
        }
        let (column, cause) = match (misprint(text), near_row(text)) {
            (Some(at), _) => (at + 1, quote(first_character(&text[at..]))),
            (None, Some(cause)) => (1, cause.into()),
            (None, None) => {
                if line == self.line_after_row {
                    self.line_after_row += 1;
                    let width = CellKind::Characters.characters(trim_blanks_end(text)).count();
                    self.wedged.get_or_insert(WedgedNote { line, width });
                }
                return Ok(());
            }
        };
        let Some(report) = &mut state.report_unchecked else {
            return Err(Error::new(format!("{cause} would make this row a note"), NEAR_ROW_REMEDY).at_line(line));
        };
        let finding =
            format!("{cause} makes this row a note, which no rule can check; Sokoban wants one of {}", quote(CELLS));
        report(UncheckedLine { line, column, finding })
    }

    /// Refuses a note with a wall between the last row and the next line, a row too, if it may have cut a level in two.
    #[cold]
    fn check_wedged(&mut self, note: WedgedNote, state: &ParserState) -> Result<()> {
        let widths = [state.last_width(), state.last_size().cols, trim_blanks_end(state.lines.peek()).len()];
        if state.lines.number() != self.line_after_row || !widths.contains(&note.width) {
            return Ok(());
        }
        let cause = "this line stands between two rows and is as wide, but would be a note that ends the level";
        Err(Error::new(cause, NEAR_ROW_REMEDY).at_line(note.line))
    }
}

/// The index of the first byte that is no cell, in a note that starts with a wall and is mostly cells.
fn misprint(line: &[u8]) -> Option<usize> {
    let inner = line.trim_ascii();
    let is_near = inner.starts_with(b"#") && 4 * inner.iter().filter(|byte| !is_cell(byte)).count() <= inner.len();
    if is_near { line.iter().position(|byte| !is_cell(byte)) } else { None }
}

/// The one fault that keeps a note with a wall from being a row, if there is one.
fn near_row(line: &[u8]) -> Option<&'static str> {
    let (before_comment, comment) = line.split_at(line.find_byte(b';').unwrap_or(line.len()));
    // A no-break space in UTF-8, and in Latin-1.
    let mended = before_comment.replace("\u{a0}", " ").replace(b"\xa0", " ").replace("\t", " ");
    let mended = trim_blanks_end(&mended);
    let has_piece = line.iter().any(|byte| b"|@+$*".contains(byte));
    if mended.contains(&b'#') && classify(mended) == Role::Row {
        Some(if comment.is_empty() { "a tab or a no-break space" } else { "the comment after it" })
    } else if has_piece && trim_blanks_end(line).iter().all(is_short_form) {
        Some("a stray number or bracket, or an end with no wall,")
    } else {
        None
    }
}
