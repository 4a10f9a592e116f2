//! JSON boards: a list of rows, each a list of strings and numbers, or one string.
//!
//! A general parser would respell numbers, lose the line of each row, and refuse stray bytes. This grammar has
//! two levels and no recursion.

use super::literal::{Language, parse_string};
use super::row::RowCutter;
use super::{Boards, Lines, Listener, Validity};
use crate::board::{CellBuf, Palette};
use crate::error::{Error, Result, quote};

pub enum Item {
    Row { line: usize, validity: Validity },
    EndOfBoard,
    EndOfInput,
}

pub struct JsonRows {
    boards: Boards,
    place: Place,
    text: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Start,
    BeforeFirstRow,
    AfterRow,
    AfterBoard,
}

impl JsonRows {
    pub fn new(boards: Boards) -> Self {
        Self { boards, place: Place::Start, text: Vec::new() }
    }

    /// Reads up to the first row, and tells whether it is a string.
    pub fn starts_with_string(&mut self, lines: &mut Lines, listener: &mut dyn Listener) -> Result<bool> {
        if peek(lines, listener)? == Some(b'[') {
            lines.take(1, 0);
            self.place = Place::BeforeFirstRow;
        }
        Ok(self.place == Place::BeforeFirstRow && peek(lines, listener)? == Some(b'"'))
    }

    /// `characters` cuts the rows that are strings.
    pub fn next(
        &mut self,
        lines: &mut Lines,
        characters: &mut RowCutter,
        palette: &mut Palette,
        cells: &mut CellBuf,
        listener: &mut dyn Listener,
    ) -> Result<Item> {
        loop {
            match (self.place, peek(lines, listener)?) {
                (Place::Start | Place::AfterBoard, None) => return Ok(Item::EndOfInput),
                (Place::AfterBoard, Some(b'[')) if self.boards == Boards::One => {
                    return Err(Error::new("a second JSON value starts here; use --split to read each as a board"));
                }
                (Place::Start | Place::AfterBoard, Some(b'[')) => self.place = Place::BeforeFirstRow,
                (Place::Start | Place::AfterBoard, _) => return Err(unexpected(lines, "a list of rows")),
                (Place::BeforeFirstRow, Some(b']')) => self.place = Place::AfterBoard,
                (Place::BeforeFirstRow, _) => break,
                (Place::AfterRow, Some(b']')) => {
                    lines.take(1, 0);
                    self.place = Place::AfterBoard;
                    return Ok(Item::EndOfBoard);
                }
                (Place::AfterRow, Some(b',')) => {
                    lines.take(1, 0);
                    break;
                }
                (Place::AfterRow, _) => return Err(unexpected(lines, "',' or ']'")),
            }
            lines.take(1, 0);
        }
        self.place = Place::AfterRow;
        let first = peek(lines, listener)?;
        let line = lines.number();
        let validity = match first {
            Some(b'"') => {
                let validity = self.take_string(lines)?;
                characters.cut(&self.text, palette, cells)?;
                validity
            }
            Some(b'[') => self.read_list(lines, palette, cells, listener)?,
            _ => return Err(unexpected(lines, "a row (a list or a string)")),
        };
        Ok(Item::Row { line, validity })
    }

    /// The validity is that of the literal, so an escaped stray byte is no warning.
    fn take_string(&mut self, lines: &mut Lines) -> Result<Validity> {
        let len = parse_string(lines.ready(), Language::Json, &mut self.text)?;
        let literal = lines.take(len, 0);
        Ok(Validity::of(lines.bytes(literal)))
    }

    fn read_list(
        &mut self,
        lines: &mut Lines,
        palette: &mut Palette,
        cells: &mut CellBuf,
        listener: &mut dyn Listener,
    ) -> Result<Validity> {
        let mut worst = Validity::Valid;
        loop {
            // The opening bracket, or a comma.
            lines.take(1, 0);
            match peek(lines, listener)? {
                Some(b']') if cells.len() == 0 => break,
                Some(b'"') => {
                    worst = worst.max(self.take_string(lines)?);
                    cells.push(palette.code(&self.text));
                }
                _ => {
                    let len = number_len(lines.ready()).ok_or_else(|| unexpected(lines, "a string or a number"))?;
                    let number = lines.take(len, 0);
                    cells.push(palette.code(lines.bytes(number)));
                }
            }
            match peek(lines, listener)? {
                Some(b',') => {}
                Some(b']') => break,
                _ => return Err(unexpected(lines, "',' or ']'")),
            }
        }
        lines.take(1, 0);
        Ok(worst)
    }
}

/// Skips white space, and shows the byte after it.
#[inline]
fn peek(lines: &mut Lines, listener: &mut dyn Listener) -> Result<Option<u8>> {
    while lines.fill(listener)? {
        match lines.ready()[0] {
            byte @ (b' ' | b'\t' | b'\r' | b'\n') => lines.take(1, usize::from(byte == b'\n')),
            byte => return Ok(Some(byte)),
        };
    }
    Ok(None)
}

fn number_len(text: &[u8]) -> Option<usize> {
    let after_digits = |start: usize| {
        let count = text.get(start..)?.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(start + count)
    };
    let start = usize::from(text.starts_with(b"-"));
    let mut end = if text.get(start) == Some(&b'0') { start + 1 } else { after_digits(start)? };
    if text.get(end) == Some(&b'.') {
        end = after_digits(end + 1)?;
    }
    if matches!(text.get(end), Some(b'e' | b'E')) {
        end = after_digits(end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-'))))?;
    }
    Some(end)
}

fn unexpected(lines: &Lines, wanted: &str) -> Error {
    let rest = lines.peek();
    if rest.is_empty() {
        let message = format!("the JSON ends where {wanted} should follow; check that the file is whole");
        return Error::new(message).at_line(lines.number() - 1);
    }
    let remedy = match rest[0] {
        b'{' => "take the board out of the object first, as with jq .board",
        b'[' => "nesting is limited to rows in a list, so unpack it first, as with jq -c '.[]' and --split",
        _ => "write a board as [[1, 2], [3, 4]] or [\"ab\", \"cd\"], with no title or comment",
    };
    Error::new(format!("the JSON has {} where {wanted} should be; {remedy}", quote(&rest[..rest.len().min(12)])))
}
