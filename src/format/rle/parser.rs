//! Reads RLE. A pattern may be larger than its header says, so its text is read and measured before the first row
//! is made.

use std::collections::VecDeque;
use std::rc::Rc;

use bstr::ByteSlice;

use super::header::{RleFields, RleHeader, is_golly_line, is_rule_line};
use crate::board::{Code, Palette, Point, Size, limits};
use crate::error::{Error, Result, quote};
use crate::format::common::live_symbol::LiveSymbol;
use crate::format::common::{second_board, with_digit};
use crate::format::{Boards, Event, NoteKind, Notes, Parser, ParserState};

/// Makes the parser.
pub fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    state.rules.comments.push(b"#".to_vec());
    Ok(Box::new(RleParser {
        titles_left: state.rules.skip,
        runs: Vec::new(),
        runs_taken: 0,
        blank_rows: 0,
        size: None,
        line: 0,
        golly_lines: Vec::new(),
        comments: Vec::new(),
        is_at_start: true,
        notes: VecDeque::new(),
        has_read_pattern: false,
    }))
}

struct RleParser {
    titles_left: usize,
    /// The pattern without its white space, how much of it has been made into rows, and the empty rows that are due.
    runs: Vec<u8>,
    runs_taken: usize,
    blank_rows: usize,
    /// The size of the pattern that is being delivered, if one is, and the line of its header.
    size: Option<Size>,
    line: usize,
    /// The comments that belong to the head of the coming pattern.
    golly_lines: Vec<Vec<u8>>,
    comments: Vec<Vec<u8>>,
    /// Whether no other comment has come since the last pattern.
    is_at_start: bool,
    /// The lines that wait to be delivered as notes, such as comments that no pattern with cells followed.
    notes: VecDeque<Vec<u8>>,
    has_read_pattern: bool,
}

impl Parser for RleParser {
    fn next(&mut self, state: &mut ParserState, _: &mut Palette) -> Result<Event> {
        loop {
            if let Some(text) = self.notes.pop_front() {
                state.note_text = text;
                return Ok(state.note(NoteKind::Separator));
            }
            if let Some(size) = self.size {
                if state.rows() < size.rows {
                    return Ok(self.next_row(size, state));
                }
                self.size = None;
                return Ok(state.end_board());
            }
            if !state.lines.fill()? {
                if !self.has_head() {
                    return Ok(Event::EndOfInput);
                }
                self.notes.extend(self.golly_lines.drain(..).chain(self.comments.drain(..)));
            } else if self.starts_pattern(state) {
                self.read_pattern(state)?;
            } else {
                let line = state.lines.take_line();
                self.sort_line(state.lines.bytes(line.text).to_vec(), state.rules.notes);
            }
        }
    }
}

impl RleParser {
    fn has_head(&self) -> bool {
        !self.golly_lines.is_empty() || !self.comments.is_empty()
    }

    /// Takes a line between patterns for the head of the next one, or as a note.
    fn sort_line(&mut self, text: Vec<u8>, notes: Notes) {
        // Golly passes over blank lines before its own, but not between them.
        self.is_at_start &= is_golly_line(&text) || !text.starts_with(b"#") && self.golly_lines.is_empty();
        if self.is_at_start && is_golly_line(&text) {
            self.golly_lines.push(text);
        } else if is_rule_line(&text) || self.has_head() && notes == Notes::Kept {
            self.comments.push(text);
        } else {
            self.notes.push_back(text);
        }
    }

    /// Whether the next line starts a pattern. The first needs no header.
    fn starts_pattern(&mut self, state: &ParserState) -> bool {
        let line = state.lines.peek();
        if line.trim_ascii().is_empty() || state.rules.is_comment(line) {
            return false;
        }
        if self.titles_left > 0 {
            self.titles_left -= 1;
            return false;
        }
        if !self.has_read_pattern {
            return true;
        }
        RleHeader::parse(line).is_some()
    }

    fn read_pattern(&mut self, state: &mut ParserState) -> Result<()> {
        self.line = state.lines.number();
        if std::mem::replace(&mut self.has_read_pattern, true) && state.rules.boards == Boards::One {
            return Err(second_board("pattern").at_line(self.line));
        }
        self.runs.clear();
        self.runs_taken = 0;
        self.blank_rows = 0;
        let mut extent = RleExtent::default();
        self.is_at_start = true;
        let (golly_lines, comments) = (std::mem::take(&mut self.golly_lines), std::mem::take(&mut self.comments));
        let mut fields = RleFields { golly_lines, comments, ..RleFields::default() };
        if let Some(header) = RleHeader::parse(state.lines.peek()) {
            extent.size = header.size;
            extent.check().map_err(|error| error.at_line(self.line))?;
            fields.declared_size = header.size;
            fields.header_rule = header.rule.map(<[u8]>::to_vec);
            state.lines.take_line();
        }
        self.read_runs(&mut extent, &mut fields, state)?;
        fields.size = extent.size;
        if extent.size.area() == 0 {
            self.notes.extend(fields.golly_lines.into_iter().chain(fields.comments).chain(fields.last_words));
        } else {
            self.size = Some(extent.size);
            state.head.fields = Some(Rc::new(fields));
        }
        Ok(())
    }

    /// Takes the lines up to the `!`.
    fn read_runs(&mut self, extent: &mut RleExtent, fields: &mut RleFields, state: &mut ParserState) -> Result<()> {
        let keeps_notes = state.rules.notes == Notes::Kept;
        while state.lines.fill()? && RleHeader::parse(state.lines.peek()).is_none() {
            let line = state.lines.take_line();
            let text = state.lines.bytes(line.text);
            if state.rules.is_comment(text) {
                if keeps_notes && is_golly_line(text) {
                    // The line is written above the header, where Golly would obey it without the `#C`.
                    fields.comments.push([b"#C ", text].concat());
                } else if keeps_notes || is_rule_line(text) {
                    fields.comments.push(text.to_vec());
                }
                continue;
            }
            let (runs, after) = text.split_at(text.find_byte(b'!').map_or(text.len(), |end| end + 1));
            for &byte in runs.iter().filter(|byte| !byte.is_ascii_whitespace()) {
                extent.add(byte, text).map_err(|error| error.at_line(line.number))?;
                self.runs.push(byte);
            }
            limits::check_held(self.runs.len())?;
            if runs.ends_with(b"!") {
                fields.last_words = Some(after.trim_ascii().to_vec()).filter(|words| keeps_notes && !words.is_empty());
                return Ok(());
            }
        }
        let remedy = "check that the file is whole, and add the !";
        Err(Error::new("the pattern does not end in !, and may be cut off", remedy).at_line(state.lines.number() - 1))
    }

    fn next_row(&mut self, size: Size, state: &mut ParserState) -> Event {
        state.declared_size = Some(size);
        state.cells.clear();
        let mut count = 0;
        while self.blank_rows == 0 {
            let byte = self.runs[self.runs_taken];
            self.runs_taken += 1;
            if byte.is_ascii_digit() {
                count = with_digit(count, byte);
                continue;
            }
            let times = std::mem::take(&mut count).max(1);
            match byte {
                b'!' => self.blank_rows = usize::MAX,
                b'$' => self.blank_rows = times,
                b'b' | b'.' => state.cells.pad(state.cells.len() + times, Code::DOT),
                _ => state.cells.pad(state.cells.len() + times, LiveSymbol::WRITTEN),
            }
        }
        self.blank_rows -= 1;
        state.cells.pad(size.cols, Code::DOT);
        state.rows_of_cells(1, self.line)
    }
}

/// Follows the runs of a pattern, to find its size and its faults.
#[derive(Default)]
struct RleExtent {
    size: Size,
    at: Point,
    count: Option<usize>,
    /// The last cell, if it was a letter from p to y.
    letter: Option<u8>,
}

impl RleExtent {
    /// Takes the next byte of `line`.
    #[inline]
    fn add(&mut self, byte: u8, line: &[u8]) -> Result<()> {
        if byte.is_ascii_digit() {
            self.count = Some(with_digit(self.count.unwrap_or(0), byte));
            return Ok(());
        }
        let letter = std::mem::replace(&mut self.letter, Some(byte).filter(|byte| (b'p'..=b'y').contains(byte)));
        let letter = letter.filter(|_| self.count.is_none());
        match (byte, self.count.take()) {
            (b'!', None) => {}
            (b'$', times @ (None | Some(1..))) => {
                self.at = Point { row: self.at.row.saturating_add(times.unwrap_or(1)), col: 0 }
            }
            // A letter from p to y is alive too, unless a capital makes it a higher state.
            (b'b' | b'.' | b'o'..=b'y' | b'A', times @ (None | Some(1..))) if byte != b'A' || letter.is_none() => {
                self.at.col = self.at.col.saturating_add(times.unwrap_or(1));
                if self.at.col > self.size.cols || self.at.row >= self.size.rows {
                    self.size.rows = self.size.rows.max(self.at.row.saturating_add(1));
                    self.size.cols = self.size.cols.max(self.at.col);
                    self.check()?;
                }
            }
            (b'A'..=b'X', _) if !line.contains(&b'=') && !line.trim_ascii().contains(&b' ') => {
                let state = Vec::from_iter(letter.into_iter().chain([byte]));
                let cause = format!("{} is a third state, and only patterns of two are read", quote(&state));
                return Err(Error::new(cause, "keep to b and o, or use --from text"));
            }
            _ => {
                let remedy = "write a header as x = 3, y = 3 and runs as bo$2bo$3o!, or use --from text";
                return Err(Error::new(format!("{} is neither a header nor runs of cells", quote(line)), remedy));
            }
        }
        Ok(())
    }

    /// Refuses a pattern beyond the limits of a held board, since a few bytes can stand for any number of cells.
    fn check(&self) -> Result<()> {
        if self.size.rows.max(self.size.cols) > limits::SIDE_CELLS || limits::check_held(self.size.area()).is_err() {
            return Err(Error::limit(
                "the pattern passes the limit of 2^32 cells, or 2^28 a side",
                "check its numbers",
            ));
        }
        Ok(())
    }
}
