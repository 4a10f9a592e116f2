//! Writes a board as a list of rows, in JSON or in Python.

use std::cell::RefCell;
use std::rc::Rc;

use super::values::{CONSTANTS, is_constant, is_json_number, is_unbounded};
use crate::board::{Bits, Board, CellKind, CellType, Cells, Code, DecimalMark, Number, Numbers, Numeral, Palette};
use crate::error::Result;
use crate::format::common::encoder::{CellEncoder, RowEncoder, WordRun, one_character};
use crate::format::{Boards, CellTypes, Lookahead, Printer, WriteContext, WriteOptions};
use crate::text::escape;

/// The language that a board is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Json,
    Python,
}

/// A printer that writes a board on one line, or a list a line if it came so.
pub fn printer(options: WriteOptions, language: Language) -> Box<dyn Printer> {
    let kind = options.layout.kind;
    let cell_encoder =
        ListEncoder { options, language, types: Rc::default(), has_only_integers: false, number_table: None };
    let encoder = RowEncoder::new(cell_encoder, if kind == CellKind::Words { b", " } else { b"" }, kind);
    Box::new(ListPrinter { encoder, has_unbounded: false, has_lone_rows: false })
}

struct ListPrinter {
    encoder: RowEncoder<ListEncoder>,
    /// Whether the board in hand was read with a bare `nan` or `inf`.
    has_unbounded: bool,
    /// Whether the board in hand is written as a list a line.
    has_lone_rows: bool,
}

struct ListEncoder {
    options: WriteOptions,
    language: Language,
    types: Rc<RefCell<CellTypes>>,
    has_only_integers: bool,
    /// The decimal mark, if the board is a table of numbers from a format that has no types.
    number_table: Option<DecimalMark>,
}

impl Printer for ListPrinter {
    fn lookahead(&self) -> Lookahead {
        if self.encoder.cell_encoder.options.layout.has_lone_rows { Lookahead::WholeBoard } else { Lookahead::AllCells }
    }

    fn needs_separator(&self) -> bool {
        self.encoder.cell_encoder.options.layout.has_lone_rows
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.encoder.check(code, palette)
    }

    fn survey(&mut self, board: &Board, context: &mut WriteContext<'_>) -> Result<()> {
        let has_only_integers = board.cells().iter().all(|code| escape::is_plain_integer(&context.palette.text(code)));
        let (types, cell_encoder) = (context.head.types.clone().unwrap_or_default(), &mut self.encoder.cell_encoder);
        let is_bare = |text: &&str| types.borrow().first.get(text.as_bytes()) == Some(&CellType::Bare);
        self.has_unbounded = ["nan", "inf", "-inf"].iter().any(is_bare);
        let has_types = !types.borrow().is_empty() || !cell_encoder.types.borrow().is_empty();
        let source = context.head.layout();
        let is_number_table = source.numbers == Numbers::Values && !source.format.has_types();
        let number_table = is_number_table.then_some(source.decimal_mark);
        if has_types || (has_only_integers, number_table) != (cell_encoder.has_only_integers, cell_encoder.number_table)
        {
            cell_encoder.number_table = number_table;
            cell_encoder.types = types;
            cell_encoder.has_only_integers = has_only_integers;
            self.encoder.forget();
        }
        self.has_lone_rows = self.encoder.cell_encoder.has_lone_rows(board, context);
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        let [open, close] =
            if self.encoder.cell_encoder.options.layout.kind == CellKind::Words { *b"[]" } else { *b"\"\"" };
        let encoded = self.encoder.row(row, marked, context.palette)?;
        if !self.has_lone_rows {
            context.out.push(if context.row == 0 { b"[" } else { b", " });
        }
        context.out.push_byte(open);
        encoded.write(context.out);
        context.out.push_byte(close);
        if self.has_lone_rows { context.out.end_line() } else { context.out.outcome() }
    }

    fn end(&mut self, context: &mut WriteContext<'_>) -> Result<()> {
        if self.has_unbounded && self.encoder.cell_encoder.language == Language::Json {
            context.loss.get_or_insert("nan or inf, which JSON has only as strings");
        }
        if self.has_lone_rows {
            return Ok(());
        }
        context.out.push_byte(b']');
        context.out.end_line()
    }
}

impl CellEncoder for ListEncoder {
    fn encode(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()> {
        let (text, kind) = (palette.text(code), self.options.layout.kind);
        if kind != CellKind::Words {
            let start = out.len();
            escape::json(one_character(&text, self.options.fill.as_deref(), kind)?, |piece| {
                out.extend_from_slice(piece)
            });
            // The quotes belong to the row.
            out.pop();
            out.remove(start);
        } else if let Some(value) = self.untyped_value(&text) {
            self.encode_bare(&value, out);
        } else if self.type_of(&text, palette.cell_type(code)) != CellType::Bare || !self.encode_bare(&text, out) {
            escape::json(&text, |piece| out.extend_from_slice(piece));
        }
        Ok(())
    }

    fn are_verbatim(&self, words: &WordRun<'_>, palette: &Palette) -> bool {
        let is_bare = |code| palette.cell_type(code) == CellType::Bare;
        (self.number_table.is_some() || words.cells.iter().all(is_bare)) && words.are_numbers()
    }
}

impl ListEncoder {
    /// Whether a board came as a list a line, and will read back as one.
    fn has_lone_rows(&self, board: &Board, WriteContext { head, palette, .. }: &WriteContext<'_>) -> bool {
        if !self.options.layout.has_lone_rows || board.row(0).len() < 2 {
            return false;
        }
        // One list of strings is a board of characters.
        let first = board.row(0).at(0);
        let has_one_board = head.provenance.rules.as_ref().is_none_or(|rules| rules.boards == Boards::One);
        self.type_of(&palette.text(first), palette.cell_type(first)) == CellType::Bare
            || has_one_board && board.size().rows > 1
    }

    /// A number of a table of numbers, or a raster's `null`, as a list has it. `007` is a name, except in a raster.
    fn untyped_value(&self, text: &[u8]) -> Option<Vec<u8>> {
        let is_raster = self.types.borrow().are_all_values;
        let text = self.number_table?.plain(text);
        match Numeral::parse(&text) {
            Some(number) if is_raster || Number::parse(&text).is_some() => Some(number.as_json()),
            _ => (is_raster && *text == *b"null").then(|| text.into_owned()),
        }
    }

    /// The type to write a cell with. A cell that has none of its own takes after the board as it was read.
    fn type_of(&self, text: &[u8], own: CellType) -> CellType {
        if own != CellType::Untyped {
            return own;
        }
        let types = self.types.borrow();
        match types.first.get(text) {
            Some(&first) => first,
            None if self.has_only_integers || types.has_number && is_json_number(text) => CellType::Bare,
            None if types.has_constant && is_constant(text) => CellType::Bare,
            None => CellType::Quoted,
        }
    }

    /// Appends a value without quotes, or answers no if the language has no such value.
    fn encode_bare(&self, text: &[u8], out: &mut Vec<u8>) -> bool {
        let is_json = self.language == Language::Json;
        if let Some(&[json, python]) = CONSTANTS.iter().find(|pair| pair.contains(&text)) {
            out.extend_from_slice(match self.language {
                Language::Json => json,
                Language::Python if self.options.is_converted => python,
                Language::Python => text,
            });
        } else if is_json && let Some(number) = Numeral::parse(text) {
            out.extend(number.as_json());
        } else if is_json && is_unbounded(text) {
            return false;
        } else {
            out.extend_from_slice(text);
        }
        true
    }
}
