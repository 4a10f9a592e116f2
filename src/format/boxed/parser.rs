//! Reads boxed tables, a block of rows at a time.

use std::rc::Rc;

use bstr::ByteSlice;
use memchr::memchr_iter;

use super::BOXED;
use super::frame::{Frame, RowCount};
use super::marks::{BOX_DRAWING_LEAD, Ink, LineKind, goes_on};
use super::recognition::is_underline;
use super::shape::{Group, Shape, cell_text, lines_of};
use crate::board::{CellBuf, CellKind, Delimiter, Palette};
use crate::error::{Error, Result, counted};
use crate::format::split::{Padding, Words};
use crate::format::{Boards, Destination, Event, NoteKind, Parser, ParserState};
use crate::text::{SAMPLE_BYTES, Validity, first_line};

/// A block of rows has about so many cells.
const BLOCK_CELLS: usize = 1 << 13;

/// Makes the parser.
pub fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    let keeps_lines = [Destination::OwnFormat, Destination::Format(&BOXED)].contains(&state.needs.destination);
    Ok(Box::new(BoxedParser { table: None, keeps_lines, has_filled_note: false }))
}

struct BoxedParser {
    table: Option<Table>,
    /// Whether the tables will be written as boxed again.
    keeps_lines: bool,
    has_filled_note: bool,
}

/// The table in hand.
struct Table {
    frame: Rc<Frame>,
    keeps_lines: bool,
    /// The kind of the line that was taken last, comments aside.
    last: LineKind,
    /// The latest rule. Where one stands between all rows, the next is known by a comparison.
    rule: Vec<u8>,
    /// Splits at the bar that most rows have.
    words: Words,
    /// Whether `words` has met bytes that are not UTF-8, which it reports only once.
    has_stray_bytes: bool,
}

impl Parser for BoxedParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        while state.lines.fill()? {
            let line = state.lines.peek();
            let is_comment = state.rules.is_comment(line);
            let kind = match &self.table {
                _ if is_comment => LineKind::Other,
                Some(table) => table.kind_of(line),
                None => LineKind::of(line),
            };
            let Some(table) = &mut self.table else {
                self.table = if kind == LineKind::Other { None } else { self.begin_table(state)? };
                if self.table.is_none() {
                    self.has_filled_note |= !is_comment && !state.lines.peek().trim_ascii().is_empty();
                    return Ok(take_note(state));
                }
                continue;
            };
            if is_comment && (state.rows() == 0 || is_row_to_come(table.last, state)?) {
                return Ok(take_note(state));
            } else if state.rows() > 0 && !goes_on(table.last, kind) {
                table.take_row_count(state);
                break;
            } else if kind == LineKind::Row {
                return table.read_rows(state, palette);
            }
            table.take_rule(state);
        }
        if self.table.take().is_some() {
            return Ok(state.end_board());
        }
        if self.has_filled_note && state.boards() == 0 {
            return Err(Error::new(
                "no line has a bar, so there is no boxed table",
                "leave out --from, or name another format",
            ));
        }
        Ok(Event::EndOfInput)
    }
}

impl BoxedParser {
    /// Starts the table that the next line belongs to, unless that is a rule which touches no row.
    fn begin_table(&self, state: &mut ParserState) -> Result<Option<Table>> {
        let (lines, number) = (first_lines(state)?, state.lines.number());
        let lines = Vec::from_iter(lines.iter().map(Vec::as_slice));
        let Some(shape) = Shape::of(&lines) else {
            let len = first_line(state.lines.ready()).len;
            if is_underline(lines[0], state.lines.look_ahead(len)?.map(|below| below.text)) {
                return Ok(None);
            }
            let remedy = "drop the lines that have no bars, or use --from text if it is a drawing";
            return Err(Error::new("this rule touches no row with a bar", remedy).at_line(number));
        };
        if state.boards() > 0 && state.rules.boards == Boards::One {
            let remedy = "use --split, or drop what stands above it if it is the rest of the first";
            return Err(Error::new("a second table starts here", remedy).at_line(number));
        }
        let row = lines_of(LineKind::Row, &lines).pop().unwrap_or_default();
        let bars = shape.bars(row).unwrap_or_default();
        let bar = bars.get(usize::from(shape.has_left)).map_or(&b"|"[..], |bar| &row[bar.span.clone()]);
        let words = Words::new(Delimiter::Text(bar.to_vec()), Padding::Trimmed);
        let frame = Rc::new(Frame { shape, lines: Default::default() });
        if self.keeps_lines {
            state.head.fields = Some(frame.clone());
        }
        Ok(Some(Table {
            frame,
            keeps_lines: self.keeps_lines,
            last: LineKind::Row,
            rule: Vec::new(),
            words,
            has_stray_bytes: false,
        }))
    }
}

/// The lines of the coming table, as many as it takes to know its shape. None is taken.
fn first_lines(state: &mut ParserState) -> Result<Vec<Vec<u8>>> {
    let (mut lines, mut len, mut last) = (Vec::new(), 0, LineKind::Row);
    let (mut rows, mut has_rule, mut has_long_word) = (0, false, false);
    // Only single characters may stand in groups, which shows in the whole table.
    while !(rows > 1 && (has_rule && has_long_word || len > SAMPLE_BYTES))
        && let Some(line) = state.lines.look_ahead(len)?
    {
        len += line.len;
        if state.rules.is_comment(line.text) {
            continue;
        }
        let kind = LineKind::of(line.text);
        if !goes_on(std::mem::replace(&mut last, kind), kind) {
            break;
        }
        let mut words = line.text.fields_with(|mark| mark == ' ' || Ink::of(mark).is_some());
        has_long_word |= kind == LineKind::Row && words.any(|word| !CellKind::Characters.is_character(word));
        has_rule |= kind == LineKind::Rule;
        rows += usize::from(kind == LineKind::Row);
        lines.push(line.text.to_vec());
    }
    Ok(lines)
}

/// Whether the table goes on with a row below the comments that come next. Its last line was of the kind `last`.
fn is_row_to_come(mut last: LineKind, state: &mut ParserState) -> Result<bool> {
    let mut len = 0;
    while len < SAMPLE_BYTES
        && let Some(line) = state.lines.look_ahead(len)?
    {
        len += line.len;
        match LineKind::of(line.text) {
            _ if state.rules.is_comment(line.text) => {}
            LineKind::Rule if last == LineKind::Row => last = LineKind::Rule,
            kind => return Ok(kind == LineKind::Row),
        }
    }
    Ok(len >= SAMPLE_BYTES)
}

fn take_note(state: &mut ParserState) -> Event {
    let line = state.lines.take_line();
    state.note_text = state.lines.bytes(line.text).to_vec();
    let is_title = state.boards() == 0 && !state.note_text.trim_ascii().is_empty();
    state.note(if is_title { NoteKind::Title } else { NoteKind::Separator })
}

impl Table {
    #[inline]
    fn kind_of(&self, line: &[u8]) -> LineKind {
        if !line.is_empty() && line == self.rule { LineKind::Rule } else { LineKind::of(line) }
    }

    fn take_rule(&mut self, state: &mut ParserState) {
        let line = state.lines.take_line();
        state.lines.bytes(line.text).clone_into(&mut self.rule);
        if self.keeps_lines {
            self.frame.lines.borrow_mut().push_rule(&self.rule);
        }
        self.last = LineKind::Rule;
    }

    /// Takes the next line if it counts the rows, so that the printer can bring it up to date.
    fn take_row_count(&self, state: &mut ParserState) {
        if self.keeps_lines
            && let Some(count) = RowCount::of(state.lines.peek(), state.rows())
        {
            state.lines.take_line();
            self.frame.lines.borrow_mut().row_count = Some(count);
        }
    }

    /// Reads the next line, which is a row, and the ready lines after it while they are rows with no fault.
    fn read_rows(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let (number, width) = (state.lines.number(), self.frame.shape.width());
        let (mut cells, mut count) = (std::mem::take(&mut state.cells), 0);
        cells.clear();
        while cells.len() < BLOCK_CELLS && !state.lines.ready().is_empty() {
            let line = first_line(state.lines.ready());
            if count > 0 && (state.rules.is_comment(line.text) || self.kind_of(line.text) != LineKind::Row) {
                break;
            }
            let split = self.split(line.text, palette, &mut cells);
            if let Err(error) = split.and_then(|validity| state.check_validity(validity, number + count)) {
                // A tool may stop at any row, so the rows before a fault are given first.
                if count == 0 {
                    return Err(error.at_line(number));
                }
                break;
            }
            if self.keeps_lines {
                self.frame.lines.borrow_mut().rows.push(line.text);
            }
            state.lines.take(line.len, 1);
            count += 1;
        }
        cells.truncate(count * width);
        (state.cells, self.last) = (cells, LineKind::Row);
        Ok(state.rows_of_cells(count, number))
    }

    /// Appends the cells of a row.
    fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        let (shape, start) = (&self.frame.shape, cells.len());
        // Most rows have one kind of inner bar, and no other in their cells.
        if shape.group == Group::OneCell
            && let Some(inside) = inside_frame(line, shape)
            && (shape.ink == Ink::Ascii || memchr_iter(BOX_DRAWING_LEAD, inside).count() == shape.inner.len())
        {
            self.has_stray_bytes |= self.words.split(inside, palette, cells) != Validity::Valid;
            if cells.len() == start + shape.width() && !self.has_stray_bytes {
                return Ok(Validity::Valid);
            }
            cells.truncate(start);
        }
        let spans = shape.cells(line).ok_or_else(|| misfit(line, shape))?;
        spans.into_iter().for_each(|span| cells.push(palette.word_code(cell_text(line, span))));
        Ok(Validity::of(line))
    }
}

/// A row without its outer bars, if it has those that the table has.
#[inline]
fn inside_frame<'a>(mut line: &'a [u8], shape: &Shape) -> Option<&'a [u8]> {
    let bar_len = |(mark, len): (Option<char>, usize)| (Ink::of(mark?) == Some(shape.ink)).then_some(len);
    if shape.has_left {
        line = line.trim_ascii_start();
        line = &line[bar_len(bstr::decode_utf8(line))?..];
    }
    if shape.has_right {
        line = line.trim_ascii_end();
        line = &line[..line.len() - bar_len(bstr::decode_last_utf8(line))?];
    }
    Some(line)
}

#[cold]
fn misfit(line: &[u8], shape: &Shape) -> Error {
    let (bars, wanted) = (shape.ink.bars(line).len(), shape.bar_count());
    let cause = if shape.bars(line).is_some() {
        format!("this row does not have {} single characters between its bars, as the others do", shape.group.len())
    } else if bars == wanted {
        "this row has something outside the frame".to_owned()
    } else {
        format!("this row has {} and the table has {wanted}", counted(bars, "bar"))
    };
    Error::new(cause, "draw it like the other rows, or use --from text if it is a drawing")
}
