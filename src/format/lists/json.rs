//! JSON: a list of rows, each a list of values or one string of characters.
//!
//! `serde_json` reads a row, with raw values so that a number keeps its spelling, unless `number_rows` or Python's
//! parser takes it. Only the list around the rows is read here, so that a board streams and each row has its line.

use std::borrow::Cow;
use std::fmt;

use memchr::{memchr, memchr_iter, memchr3};
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::number_rows::NumberRows;
use super::python;
use super::values::{self, RowOfValues, excerpt};
use crate::board::{CellKind, CellType, Palette, limits};
use crate::error::{Error, Result};
use crate::format::common::second_board;
use crate::format::{Boards, Event, Parser, ParserState, Splitter};
use crate::text::{Lines, literal, not_utf8};

/// Whether a text starts with a brace and a key.
pub fn starts_as_object(text: &[u8]) -> bool {
    let inside = text.strip_prefix(b"{").map(<[u8]>::trim_ascii_start).filter(|inside| inside.starts_with(b"\""));
    inside
        .and_then(|inside| inside.get(literal::string_len(inside)?..))
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
}

/// Makes the parser.
pub fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    // JSON proper is UTF-8, but Python's strings may hold any byte.
    if state.options.characters == CellKind::Bytes {
        return python::json_parser(state);
    }
    state.lines.ignore_lines();
    let mut place = JsonPlace::Start;
    if state.lines.skip_white_space()? == Some(b'[') {
        state.lines.take(1, 0);
        place = JsonPlace::BeforeFirstRow;
        if state.lines.skip_white_space()? == Some(b'"') {
            state.layout.kind = state.options.characters;
        }
    }
    Ok(Box::new(JsonParser {
        place,
        numbers: NumberRows::new(),
        characters: Splitter::of_characters(state.options.characters),
    }))
}

struct JsonParser {
    place: JsonPlace,
    numbers: NumberRows,
    /// Splits the rows that are strings.
    characters: Splitter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum JsonPlace {
    Start,
    BeforeFirstRow,
    AfterRow,
    AfterBoard,
}

impl Parser for JsonParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        self.read_on(state, palette).map_err(|error| error.at_line(state.lines.number()))
    }
}

impl JsonParser {
    fn read_on(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        use JsonPlace::{AfterBoard, AfterRow, BeforeFirstRow, Start};
        loop {
            match (self.place, state.lines.skip_white_space()?) {
                (Start | AfterBoard, None) => return Ok(Event::EndOfInput),
                (AfterBoard, Some(b'[')) if state.rules.boards == Boards::One => {
                    return Err(second_board("JSON value"));
                }
                (Start | AfterBoard, Some(b'[')) => self.place = BeforeFirstRow,
                (Start | AfterBoard, _) => return Err(unexpected_next(&state.lines, "a list of rows")),
                (BeforeFirstRow, Some(b']')) => self.place = AfterBoard,
                (BeforeFirstRow, _) => return self.read_row(state, palette),
                (AfterRow, Some(b']')) => {
                    state.lines.take(1, 0);
                    self.place = AfterBoard;
                    return Ok(state.end_board());
                }
                (AfterRow, Some(b',')) => {
                    state.lines.take(1, 0);
                    return self.read_row(state, palette);
                }
                (AfterRow, _) => return Err(unexpected_next(&state.lines, "',' or ']'")),
            }
            state.lines.take(1, 0);
        }
    }

    fn read_row(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        self.place = JsonPlace::AfterRow;
        let len = match state.lines.skip_white_space()? {
            Some(b'"') => values::string_end(&mut state.lines, 0)?,
            Some(b'[') => list_end(&mut state.lines)?,
            _ => return Err(unexpected_next(&state.lines, "a row (a list or a string)")),
        };
        if let Some(event) = self.numbers.read(state, palette)? {
            return Ok(event);
        }
        let (line, characters) = (state.lines.number(), state.options.characters);
        values::begin_row(state);
        let (mut row, lines) = RowOfValues::of(state, palette);
        let range = lines.take(len, memchr_iter(b'\n', &lines.ready()[..len]).count());
        let Ok(text) = str::from_utf8(lines.bytes(range)).map(with_escapes) else {
            return Err(not_utf8().at_line(line));
        };
        if text.starts_with('"') {
            row.push_string(
                &literal::json_string(&text).map_err(|error| error.at_line(line))?,
                characters,
                &mut self.characters,
            )?;
        } else if let Err(error) = read_list(&text, line, &mut row) {
            // Python writes these two into JSON, and serde_json will not have them.
            if !text.contains("NaN") && !text.contains("Infinity") {
                return Err(error);
            }
            row.clear();
            python::read_json_row(&text, &mut row).map_err(|_| error)?;
        }
        drop(row);
        state.check_width(state.cells.len(), line)?;
        Ok(state.rows_of_cells(1, line))
    }
}

/// Reads to the end of the list that starts what is ready, or to where it cannot be a row, and returns where that is.
fn list_end(lines: &mut Lines) -> Result<usize> {
    let mut at = 1;
    loop {
        let rest = &lines.ready()[at..];
        match memchr3(b']', b'[', b'"', rest) {
            Some(len) if rest[len] == b'"' => at = values::string_end(lines, at + len)?,
            Some(len) => return Ok(at + len + 1),
            None => {
                let is_binary = memchr(0, rest).is_some();
                at += rest.len();
                limits::check_held(at)?;
                if is_binary || !lines.extend()? {
                    return Ok(at);
                }
            }
        }
    }
}

/// A row with the controls that JSON forbids in a string, but which files have, turned into escapes.
fn with_escapes(text: &str) -> Cow<'_, str> {
    if !text.contains('"') || !text.bytes().any(|byte| byte < b' ' && byte != b'\n') {
        return text.into();
    }
    let (mut escaped, mut in_string, mut after_backslash) = (String::new(), false, false);
    for character in text.chars() {
        in_string ^= character == '"' && !after_backslash;
        after_backslash = character == '\\' && !after_backslash;
        match character {
            ..' ' if in_string => escaped += &format!("\\u{:04x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped.into()
}

/// Takes the values of a list, and stops at the first that is no cell.
struct RowVisitor<'a, 'b>(&'a mut RowOfValues<'b>);

impl<'de> Visitor<'de> for RowVisitor<'_, '_> {
    type Value = Result<()>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a row")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while let Some(value) = values.next_element::<&RawValue>()? {
            match value.get().as_bytes() {
                _ if outcome.is_err() => {}
                [b'"', ..] => {
                    outcome = literal::json_string(value.get()).map(|text| self.0.push(&text, CellType::Quoted))
                }
                nested @ [b'{' | b'[', ..] => outcome = Err(unexpected(nested, "a cell")),
                bare => self.0.push(bare, CellType::Bare),
            }
        }
        Ok(outcome)
    }
}

/// Reads the list in `text`, which starts on `line`, into a row.
fn read_list(text: &str, line: usize, row: &mut RowOfValues<'_>) -> Result<()> {
    let error = match serde_json::Deserializer::from_str(text).deserialize_seq(RowVisitor(row)) {
        Ok(outcome) => return outcome.map_err(|error| error.at_line(line)),
        Err(error) => error,
    };
    let last_line = text.trim_ascii_end().lines().count() - 1;
    if error.is_eof() {
        let rest: &[u8] = if text.len() > 1 && text.ends_with('[') { b"[" } else { b"" };
        return Err(unexpected(rest, "a cell or ']'").at_line(line + last_line));
    }
    let in_line = text.lines().nth(error.line() - 1).unwrap_or_default().as_bytes();
    let before = &in_line[..error.column().saturating_sub(1).min(in_line.len())];
    let token = before.iter().rposition(|byte| b" \t,[".contains(byte)).map_or(0, |last| last + 1);
    let lacks_comma = error.to_string().starts_with("expected `,`");
    let (wanted, start) = if lacks_comma { ("',' or ']'", before.len()) } else { ("a cell", token) };
    Err(unexpected(&in_line[start..], wanted).at_line(line + error.line() - 1))
}

fn unexpected_next(lines: &Lines, wanted: &str) -> Error {
    let error = unexpected(lines.ready(), wanted);
    if lines.ready().is_empty() { error.at_line(lines.number() - 1) } else { error }
}

/// The error for finding `rest`, the text from the fault on, where `wanted` should be.
fn unexpected(rest: &[u8], wanted: &str) -> Error {
    let remedy = match rest {
        [] => return Error::new(format!("the JSON ends where {wanted} should follow"), "check that the file is whole"),
        [b'{', ..] => "take the board out of the object first, as with jq .board",
        [b'[', ..] => "nesting is limited to rows in a list, so unpack it first, as with jq -c '.[]' and --split",
        _ => "write a board as [[1, 2], [3, 4]] or [\"ab\", \"cd\"], with no title or comment, or use --from python",
    };
    Error::new(format!("the JSON has {} where {wanted} should be", excerpt(rest)), remedy)
}
