//! What JSON and Python have in common: tokens, cells that keep their types, and a board written as a list of rows.

use std::cell::RefMut;
use std::rc::Rc;

use memchr::memchr3;

use super::Once;
use super::rows::Cutter;
use super::speller::{Speller, Spelling, one_character};
use crate::board::{Bits, Board, CellBuf, CellKind, CellType, Cells, Code, Numeral, Palette, limits};
use crate::error::{Error, Result, quote};
use crate::format::{CellTypes, Needs, Page, Printer, Printing, Reading};
use crate::text::{Lines, escape, first_line, literal};

/// Each constant as JSON and as Python spell it.
const CONSTANTS: [[&[u8]; 2]; 3] = [[b"true", b"True"], [b"false", b"False"], [b"null", b"None"]];

/// Which of the two a board is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Json,
    Python,
}

/// Skips white space, and shows the byte after it.
#[inline]
pub fn peek(lines: &mut Lines) -> Result<Option<u8>> {
    while lines.fill()? {
        match lines.ready()[0] {
            byte @ (b' ' | b'\t' | b'\r' | b'\n') => lines.take(1, usize::from(byte == b'\n')),
            byte => return Ok(Some(byte)),
        };
    }
    Ok(None)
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

fn is_constant(text: &[u8]) -> bool {
    CONSTANTS.as_flattened().contains(&text)
}

fn is_unbounded(text: &[u8]) -> bool {
    matches!(text, b"nan" | b"inf" | b"-inf")
}

/// Whether a text can stand with no quotes, in either language.
pub fn is_bare_value(text: &[u8]) -> bool {
    Numeral::parse(text).is_some() || is_constant(text) || is_unbounded(text)
}

/// Where the cells of a row go.
pub struct RowOfValues<'a> {
    cells: &'a mut CellBuf,
    /// Set if types are kept.
    types: Option<RefMut<'a, CellTypes>>,
    palette: &'a mut Palette,
}

impl<'a> RowOfValues<'a> {
    /// Lends the row of `reading`, and its lines with it.
    pub fn of(reading: &'a mut Reading, palette: &'a mut Palette) -> (Self, &'a mut Lines) {
        let types = reading.head.types.as_ref().map(|types| types.borrow_mut());
        (Self { cells: &mut reading.cells, types, palette }, &mut reading.lines)
    }

    /// Appends a cell.
    #[inline]
    pub fn push(&mut self, text: &[u8], cell_type: CellType) {
        let Self { cells, types, palette } = self;
        match types {
            Some(types) if cell_type == CellType::Bare || is_bare_value(text) => {
                cells.push(palette.typed_code(text, cell_type));
                if !types.first.contains_key(text) {
                    types.first.insert(text.to_vec(), cell_type);
                }
                types.has_number = types.has_number || cell_type == CellType::Bare && !is_constant(text);
            }
            _ => cells.push(palette.code(text)),
        }
    }

    /// Appends the characters of a row that is one string.
    pub fn push_string(&mut self, text: &[u8], kind: CellKind, cutter: &mut Cutter) -> Result<()> {
        if self.types.is_none() {
            return cutter.cut(text, self.palette, self.cells).map(drop);
        }
        kind.characters(text).for_each(|character| self.push(character, CellType::Quoted));
        Ok(())
    }
}

/// Prepares `reading` for a row, which may be a board's first.
pub fn begin_row(reading: &mut Reading) {
    reading.cells.clear();
    if reading.rows() == 0 && reading.settings.keeps_types && reading.layout.kind == CellKind::Words {
        reading.head.types = Some(Rc::default());
    }
}

/// A printer that writes a board on one line.
pub fn printer(printing: Printing, language: Language) -> Box<dyn Printer> {
    let kind = printing.layout.kind;
    let spelling = ListSpelling { printing, language, types: CellTypes::default(), has_only_integers: false };
    let speller = Speller::new(spelling, if kind == CellKind::Words { b", " } else { b"" }, kind);
    Box::new(ListPrinter {
        speller,
        unbounded_warning: Once::only_if(language == Language::Json),
        has_unbounded: false,
    })
}

struct ListPrinter {
    speller: Speller<ListSpelling>,
    unbounded_warning: Once,
    has_unbounded: bool,
}

struct ListSpelling {
    printing: Printing,
    language: Language,
    types: CellTypes,
    has_only_integers: bool,
}

impl Printer for ListPrinter {
    fn needs(&self) -> Needs {
        Needs::WholeBoard
    }

    fn needs_separator(&self) -> bool {
        false
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.speller.check(code, palette)
    }

    fn survey(&mut self, board: &Board, page: &mut Page<'_>) -> Result<()> {
        let types = page.head.types.as_ref().map(|types| types.borrow().clone()).unwrap_or_default();
        let has_only_integers = board.cells().iter().all(|code| escape::is_plain_integer(page.palette.text(code)));
        let spelling = &mut self.speller.spelling;
        let has_types = !types.first.is_empty() || !spelling.types.first.is_empty();
        self.has_unbounded =
            types.first.iter().any(|(text, &cell_type)| cell_type == CellType::Bare && is_unbounded(text));
        if has_types || has_only_integers != spelling.has_only_integers {
            spelling.types = types;
            spelling.has_only_integers = has_only_integers;
            self.speller.forget();
        }
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, page: &mut Page<'_>) -> Result<()> {
        let [open, close] =
            if self.speller.spelling.printing.layout.kind == CellKind::Words { *b"[]" } else { *b"\"\"" };
        let spelled = self.speller.row(row, marked, page.palette)?;
        page.out.push(if page.row == 0 { b"[" } else { b", " });
        page.out.push_byte(open);
        spelled.write(page.out);
        page.out.push_byte(close);
        page.out.outcome()
    }

    fn end(&mut self, page: &mut Page<'_>) -> Result<()> {
        if self.has_unbounded && self.unbounded_warning.fire() {
            page.warnings.push(Error::new("JSON has no nan or inf, so they are written as strings", "use --to python"));
        }
        page.out.push_byte(b']');
        page.out.end_line()
    }
}

impl Spelling for ListSpelling {
    fn spell(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()> {
        let (text, kind) = (palette.text(code), self.printing.layout.kind);
        if kind != CellKind::Words {
            let start = out.len();
            escape::json(one_character(text, self.printing.fill.as_deref(), kind)?, |piece| {
                out.extend_from_slice(piece)
            });
            // The quotes belong to the row.
            out.pop();
            out.remove(start);
        } else if self.type_of(text, palette.cell_type(code)) != CellType::Bare || !self.spell_bare(text, out) {
            escape::json(text, |piece| out.extend_from_slice(piece));
        }
        Ok(())
    }
}

impl ListSpelling {
    /// A cell that was not read with a type takes after the board as it was read.
    fn type_of(&self, text: &[u8], own: CellType) -> CellType {
        let is_json_number = || Numeral::parse(text).is_some_and(|number| number.as_json() == text);
        match self.types.first.get(text) {
            _ if own != CellType::Untyped => own,
            Some(&first) => first,
            None if self.has_only_integers || self.types.has_number && is_json_number() => CellType::Bare,
            None => CellType::Quoted,
        }
    }

    /// Answers no if the language has no such value.
    fn spell_bare(&self, text: &[u8], out: &mut Vec<u8>) -> bool {
        let is_json = self.language == Language::Json;
        if let Some(pair) = CONSTANTS.iter().find(|pair| pair.contains(&text)) {
            out.extend_from_slice(if is_json || self.printing.is_converted {
                pair[self.language as usize]
            } else {
                text
            });
        } else if !is_json {
            out.extend_from_slice(text);
        } else if let Some(number) = Numeral::parse(text) {
            out.extend(number.as_json());
        } else {
            return false;
        }
        true
    }
}
