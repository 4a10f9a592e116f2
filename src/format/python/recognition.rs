//! Tells a printed matrix from a text board that starts with brackets, such as `[[]]..` or `[Z][M]`.
//!
//! The parser itself is the judge: it must get through the first line, and find a cell in it.

use std::io::Cursor;

use bstr::ByteSlice;

use super::PYTHON;
use crate::board::{CellKind, Palette};
use crate::error::Result;
use crate::format::{Event, Reader, Settings};
use crate::text::{Input, Lines, Source};

/// So much of the first line is looked at.
const MOST_BYTES: usize = 4096;

/// Whether an input starts as Python, numpy or JSON print a board.
pub fn recognises(lines: &mut Lines, settings: &Settings) -> Result<bool> {
    if !settings.allows_any_format() {
        return Ok(false);
    }
    let start = lines.start(|start| start.len() >= MOST_BYTES || first_lines(start).len() < start.len());
    let sample = first_lines(&start[..start.len().min(MOST_BYTES)]);
    let name = sample.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"._".contains(byte)).count();
    let is_nested = match &sample[name..] {
        [b'(', b'[', ..] if name > 0 => true,
        [b'[', next, ..] if name == 0 => b"[\"'\r\n".contains(next) || sample.lines().count() > 1,
        _ => return Ok(false),
    };
    if sample.len() < MOST_BYTES {
        let trial = Trial::of(sample, settings);
        let is_lone_row = trial.is_whole && trial.rows == 1 && trial.cells > 1 && trial.has_lone_rows;
        return Ok(trial.cells > 0 && if is_nested { trial.is_sound } else { is_lone_row });
    }
    // The sample may end in the middle of a word or of a string.
    let whole_words = &sample[..sample.rfind_byteset(b", [").unwrap_or(0)];
    let endings = [whole_words.to_vec(), [sample, b" \""].concat(), [sample, b" '"].concat()];
    Ok(endings.iter().map(|sample| Trial::of(sample, settings)).any(|trial| trial.is_sound && trial.cells > 0))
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
    /// Whether it met no fault but the end, and whether it met none at all.
    is_sound: bool,
    is_whole: bool,
    rows: usize,
    cells: usize,
    has_lone_rows: bool,
}

impl Trial {
    fn of(sample: &[u8], settings: &Settings) -> Self {
        let settings = Settings { format: Some(&PYTHON), boards: settings.boards, ..Settings::default() };
        let source = Source::new(Cursor::new(sample.to_vec()));
        let Ok(mut reader) = Reader::new(source, &Input::Stdin, &settings) else { return Self::default() };
        let has_lone_rows = reader.layout().kind == CellKind::Words && sample.rfind_byte(b'[') == Some(0);
        let (mut trial, mut palette) = (Self { has_lone_rows, ..Self::default() }, Palette::default());
        loop {
            let event = reader.next(&mut palette);
            trial.cells = trial.cells.max(reader.cells_in_hand());
            match event {
                Ok(Event::Rows) => trial.rows += 1,
                Ok(Event::EndOfInput) => return Self { is_sound: true, is_whole: true, ..trial },
                Ok(_) => {}
                Err(_) => return Self { is_sound: reader.lines().ready().is_empty(), ..trial },
            }
        }
    }
}
