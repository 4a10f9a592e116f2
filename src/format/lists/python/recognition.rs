//! Tells a printed matrix from a text board that starts with brackets, such as `[[]]..` or `[Z][M]`.
//!
//! The parser itself is the judge: it must get through the start, and find a cell in it.

use bstr::ByteSlice;

use super::PythonParser;
use super::tokens::name_len;
use crate::board::{CellKind, Palette};
use crate::format::lists::PYTHON;
use crate::format::{Boards, Dialect, Event, Needs, Parser, ParserState, ReadOptions};
use crate::text::{Input, Lines, Sample, Source};

/// How much of an input's start is looked at.
const MOST_BYTES: usize = 4096;

/// Whether an input starts as Python, numpy, JSON, C or Java print a board.
pub fn recognises(sample: Sample<'_>) -> bool {
    let text = sample.bytes.trim_ascii_start();
    let text = text[name_len(text)..].trim_ascii_start();
    let start = &text[..text.len().min(MOST_BYTES)];
    let call = start.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"._".contains(byte)).count();
    match start[call..] {
        [b'(', b'[', ..] if call > 0 => has_values(first_lines(start), true),
        [b'[', next, ..] if call == 0 => {
            let is_nested = b"[\"'\r\n".contains(&next);
            is_nested && opens_on_number(start) || has_values(first_lines(start), is_nested) || has_words(start)
        }
        [b'(' | b'{', ..] if call == 0 => has_words(start),
        _ => false,
    }
}

/// Whether a list of lists starts with a number and a gap. If it is no board, the parser has to say why.
fn opens_on_number(start: &[u8]) -> bool {
    let inside = start.trim_start_with(|mark| mark == '[' || mark.is_ascii_whitespace());
    let after = inside.trim_start_with(|mark| mark.is_ascii_digit() || mark == '.' || mark == '-');
    inside[..inside.len() - after.len()].iter().any(u8::is_ascii_digit) && matches!(after, [b',' | b' ', _, ..])
}

/// Whether a first line starts a list of rows of numbers, constants or strings, or is one row of several.
fn has_values(line: &[u8], is_nested: bool) -> bool {
    if line.len() == MOST_BYTES {
        return endings(line).iter().map(|text| Trial::of(text, false)).any(|trial| trial.is_sound && trial.cells > 0);
    }
    let trial = Trial::of(line, false);
    let is_lone_row = trial.is_whole && trial.rows == 1 && trial.cells > 1 && line.rfind_byte(b'[') == Some(0);
    trial.cells > 0 && if is_nested { trial.is_sound } else { is_lone_row && trial.has_words }
}

/// Whether all of the start is lists in any brackets, whose words may lack quotes. A drawing can look so, and so it
/// takes commas, or else a list of lists.
fn has_words(start: &[u8]) -> bool {
    let first = start.lines().find(|line| line.len() > 1).unwrap_or_default();
    let is_nested = matches!(start.trim_ascii_start(), [b'[', b'[', next, ..] if next.is_ascii_alphanumeric());
    let is_list = |trial: Trial| trial.cells > 1 && (trial.is_whole || trial.is_sound && start.len() == MOST_BYTES);
    let has_side_by_side = !matches!(start[1..].trim_ascii_start(), [b'[' | b'(' | b'{', ..])
        && first.iter().filter(|&byte| *byte == start[0]).count() > 1;
    if has_side_by_side || !first.contains(&b',') && !is_nested {
        return false;
    }
    if start.len() < MOST_BYTES {
        return is_list(Trial::of(start, true));
    }
    endings(start).iter().any(|text| is_list(Trial::of(text, true)))
}

/// The ways to end a text that is cut in the middle of a word or of a string.
fn endings(text: &[u8]) -> [Vec<u8>; 3] {
    let whole_words = &text[..text.rfind_byteset(b", [").unwrap_or(0)];
    [whole_words.to_vec(), [text, b" \""].concat(), [text, b" '"].concat()]
}

/// The first line without its end, and the lines after it for as long as each only opens a list.
fn first_lines(start: &[u8]) -> &[u8] {
    let is_end = |&at: &usize| matches!(start[at], b'\n' | b'\r') && !only_opens(&start[..at]);
    &start[..(0..start.len()).find(is_end).unwrap_or(start.len())]
}

fn only_opens(text: &[u8]) -> bool {
    let brackets = text.split_once_str("(").map_or(text, |(_, rest)| rest);
    text.len() < 64
        && brackets.starts_with(b"[")
        && brackets.iter().all(|byte| *byte == b'[' || byte.is_ascii_whitespace())
}

/// How far the parser gets in the start of an input.
#[derive(Default)]
struct Trial {
    /// Whether the parser met no fault but the end of the text, and whether it met none at all.
    is_sound: bool,
    is_whole: bool,
    has_words: bool,
    rows: usize,
    /// The number of cells in the longest row.
    cells: usize,
}

impl Trial {
    fn of(text: &[u8], allows_words: bool) -> Self {
        // Lists of strings that follow each other are rows, unless there may be many boards.
        let as_one = Self::under(Boards::One, text, allows_words);
        if as_one.is_sound { as_one } else { Self::under(Boards::Many, text, allows_words) }
    }

    fn under(boards: Boards, text: &[u8], allows_words: bool) -> Self {
        let characters = CellKind::Bytes;
        let options = ReadOptions { format: Some(&PYTHON), characters, ..ReadOptions::default() };
        let lines = Lines::new(Source::of_bytes(text));
        let dialect = Dialect { boards, ..Dialect::of(&PYTHON) };
        let mut state = ParserState::new(lines, &Input::Stdin, dialect, &options, Needs::CELLS);
        let parser = PythonParser { allows_words, ..PythonParser::new(characters) };
        let Ok(mut parser) = parser.begin(&mut state) else { return Self::default() };
        let mut trial = Self { has_words: state.layout.kind == CellKind::Words, ..Self::default() };
        let mut palette = Palette::default();
        loop {
            let event = parser.next(&mut state, &mut palette);
            trial.cells = trial.cells.max(state.cells.len());
            match event {
                Ok(Event::Rows) => trial.rows += 1,
                Ok(Event::EndOfInput) => return Self { is_sound: true, is_whole: true, ..trial },
                Ok(_) => {}
                Err(_) => return Self { is_sound: state.lines.ready().is_empty(), ..trial },
            }
        }
    }
}
