//! What the parsers of JSON and Python have in common: tokens, and cells that keep their types.

use std::cell::RefMut;
use std::rc::Rc;

use memchr::memchr3;

use crate::board::{CellBuf, CellKind, CellType, Numeral, Palette, limits};
use crate::error::{Result, quote};
use crate::format::{CellTypes, ParserState, Splitter};
use crate::text::{Lines, first_line, literal};

/// Each constant as JSON and as Python spell it.
pub const CONSTANTS: [[&[u8]; 2]; 3] = [[b"true", b"True"], [b"false", b"False"], [b"null", b"None"]];

/// The length of the list that starts what is ready, or of which `depth` brackets have been taken. Of a long list, only
/// the start is measured. A fault in it is left for the parser.
pub fn first_row_len(lines: &mut Lines, mut depth: usize) -> Result<usize> {
    const LONG: usize = 1 << 16;
    let mut len = 0;
    while len < LONG && (len < lines.ready().len() || lines.extend()?) {
        match lines.ready()[len] {
            b'"' | b'\'' => match string_end(lines, len) {
                Ok(end) => len = end - 1,
                Err(_) => break,
            },
            b'[' | b'(' | b'{' if depth < 4 => depth += 1,
            b']' | b')' | b'}' if depth > 1 => depth -= 1,
            b']' | b')' | b'}' => return Ok(len + 1),
            b'[' | b'(' | b'{' | 0 => break,
            _ => {}
        }
        len += 1;
    }
    Ok(len)
}

/// Reads to the end of the string whose quote is `start` bytes into what is ready, and returns where that is.
pub fn string_end(lines: &mut Lines, start: usize) -> Result<usize> {
    let (quote, mut at) = (lines.ready()[start], start + 1);
    loop {
        let rest = lines.ready().get(at..).unwrap_or_default();
        match memchr3(quote, b'\\', b'\n', rest).map(|len| (rest[len], at + len)) {
            Some((b'\\', escape)) => at = escape + 2,
            Some((b'\n', _)) => return Err(literal::unclosed_string()),
            Some((_, close)) => return Ok(close + 1),
            None => {
                at = at.max(lines.ready().len());
                limits::check_held(at)?;
                if !lines.extend()? {
                    return Err(literal::unclosed_string());
                }
            }
        }
    }
}

/// A few characters of a text, for a message.
pub fn excerpt(text: &[u8]) -> String {
    let line = first_line(text).text;
    quote(&line[..line.len().min(12)])
}

/// Whether a byte can be part of a number, a constant or the name of a call.
pub fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"._+-".contains(byte)
}

/// Whether a text is one of [`CONSTANTS`].
pub fn is_constant(text: &[u8]) -> bool {
    CONSTANTS.as_flattened().contains(&text)
}

/// Whether a text is Python's word for a number that JSON cannot have.
pub fn is_unbounded(text: &[u8]) -> bool {
    matches!(text, b"nan" | b"inf" | b"-inf")
}

/// Whether a text is a number just as JSON spells it.
pub fn is_json_number(text: &[u8]) -> bool {
    Numeral::parse(text).is_some_and(|number| number.is_json())
}

/// Whether a text can stand with no quotes, in either language.
pub fn is_bare_value(text: &[u8]) -> bool {
    Numeral::parse(text).is_some()
        || is_constant(text)
        || is_unbounded(text)
        || matches!(text, b"NaN" | b"Infinity" | b"-Infinity")
}

impl CellTypes {
    /// Whether so many texts are listed that a bare number no longer is. `has_number` gives a new one its type anyway.
    #[inline]
    pub(super) fn implies_numbers(&self) -> bool {
        const MOST_LISTED: usize = 1 << 14;
        self.has_number && self.first.len() >= MOST_LISTED
    }

    /// Records a cell that could be a number or a constant.
    #[inline]
    pub(super) fn note(&mut self, text: &[u8], cell_type: CellType) {
        let is_implied = cell_type == CellType::Bare && self.implies_numbers() && is_json_number(text);
        if !is_implied && !self.first.contains_key(text) {
            self.first.insert(text.to_vec(), cell_type);
        }
        if cell_type == CellType::Bare && !is_implied && is_constant(text) {
            self.has_constant = true;
        } else if cell_type == CellType::Bare {
            self.has_number = true;
        }
    }
}

/// Where the cells of a row go.
pub struct RowOfValues<'a> {
    cells: &'a mut CellBuf,
    /// The board's types, if types are kept.
    types: Option<RefMut<'a, CellTypes>>,
    palette: &'a mut Palette,
}

impl<'a> RowOfValues<'a> {
    /// Lends the row of `state`, and its lines with it.
    pub fn of(state: &'a mut ParserState, palette: &'a mut Palette) -> (Self, &'a mut Lines) {
        let types = state.head.types.as_ref().map(|types| types.borrow_mut());
        (Self { cells: &mut state.cells, types, palette }, &mut state.lines)
    }

    /// Forgets the cells so far.
    pub fn clear(&mut self) {
        self.cells.clear();
    }

    /// Appends a cell.
    #[inline]
    pub fn push(&mut self, text: &[u8], cell_type: CellType) {
        let Self { cells, types, palette } = self;
        match types {
            Some(types) if cell_type == CellType::Bare || is_bare_value(text) => {
                cells.push(palette.piece_code(text, 0..text.len(), cell_type));
                types.note(text, cell_type);
            }
            _ => cells.push(palette.word_code(text)),
        }
    }

    /// Appends the characters of a row that is one string.
    pub fn push_string(&mut self, text: &[u8], kind: CellKind, splitter: &mut Splitter) -> Result<()> {
        if self.types.is_none() {
            return splitter.split(text, self.palette, self.cells).map(drop);
        }
        kind.characters(text).for_each(|character| self.push(character, CellType::Quoted));
        Ok(())
    }
}

/// Prepares `state` for a row, which may be a board's first.
pub fn begin_row(state: &mut ParserState) {
    state.cells.clear();
    if state.rows() == 0 && state.needs.destination.keeps_types() && state.layout.kind == CellKind::Words {
        state.head.types = Some(Rc::default());
    }
}
