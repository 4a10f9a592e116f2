//! How a board is written down: what the reader learns, and the writer repeats.

use std::rc::Rc;

use super::{CellForm, Dialect, Format, Labelling, ReadOptions, text};
use crate::board::{Case, CellKind, DecimalMark, Delimiter, MatchOptions, NumberRange, Numbers};

/// A format, with the choices that it leaves open.
#[derive(Debug, Clone, PartialEq)]
pub struct Layout {
    pub format: &'static Format,
    /// The kind of cell, which is [`CellKind::Words`] wherever there is a delimiter.
    pub kind: CellKind,
    pub delimiter: Option<Delimiter>,
    /// Whether a word between blanks may stand in quotes.
    pub has_quotes: bool,
    pub margins: Margins,
    /// What a number in an argument matches.
    pub numbers: Numbers,
    /// Whether the user has asked for numbers to match by value, so that no other option changes that.
    pub is_numeric: bool,
    pub decimal_mark: DecimalMark,
    /// Whether a first row that lacks its corner starts with a blank or a quote, which shows it to be labels.
    pub marks_missing_corner: bool,
    /// Whether each row is a list on a line of its own, with none around them.
    pub has_lone_rows: bool,
    /// What the cells mean, where a header says that and not the format.
    pub raster: Option<Rc<Raster>>,
}

/// What stands before and after each row, and is no cell.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Margins {
    /// The tabs before each row.
    pub indent: Vec<u8>,
    /// What follows each row: a separator, a `;`, or a space, which is not written again.
    pub ending: Vec<u8>,
}

impl Margins {
    /// Whether there is neither an indent nor an ending.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.indent.is_empty() && self.ending.is_empty()
    }

    /// A line without its margins.
    #[inline]
    pub fn inside<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        if self.is_empty() {
            return line;
        }
        let line = line.strip_prefix(&self.indent[..]).unwrap_or(line);
        let without_ending = |line: &'a [u8]| line.strip_suffix(&self.ending[..]);
        without_ending(line).or_else(|| without_ending(line.trim_ascii_end())).unwrap_or(line)
    }

    /// What is written after a row.
    pub fn written_ending(&self) -> &[u8] {
        if self.ending == b" " { b"" } else { &self.ending }
    }
}

/// What the cells of a raster mean.
#[derive(Debug, PartialEq)]
pub struct Raster {
    pub walls: Vec<Vec<u8>>,
    /// The cells that are empty. The first is also the fill. There is at least one.
    pub empty: Vec<Vec<u8>>,
    pub no_data: Option<NumberRange>,
    pub shading: Shading,
}

/// How the cells of a raster are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shading {
    /// As a heat map.
    Ramp,
    /// In the colours that they name. A number is a grey, and `white` is the lightest.
    Own { white: u32 },
}

impl Layout {
    /// A format's default layout. Where the format has no words, its cells are `characters`.
    pub fn of_format(format: &'static Format, characters: CellKind) -> Self {
        let (kind, delimiter) = match format.cells {
            CellForm::Fields(separator) => (CellKind::Words, Some(Delimiter::byte(separator))),
            CellForm::Spaced => (CellKind::Words, Some(Delimiter::Blanks)),
            CellForm::Values | CellForm::Words => (CellKind::Words, None),
            CellForm::Columns => (CellKind::Columns, None),
            _ if characters == CellKind::Bytes => (CellKind::Bytes, None),
            _ => (CellKind::Characters, None),
        };
        let (has_quotes, margins) = (false, Margins::default());
        Self {
            format,
            kind,
            delimiter,
            has_quotes,
            margins,
            numbers: Numbers::Spelt,
            is_numeric: false,
            decimal_mark: DecimalMark::Point,
            marks_missing_corner: false,
            has_lone_rows: false,
            raster: None,
        }
    }

    /// The layout that a dialect gives, before the parser has seen anything.
    pub(super) fn of_dialect(dialect: &Dialect, options: &ReadOptions) -> Self {
        Self {
            has_quotes: dialect.has_quotes,
            margins: dialect.margins.clone(),
            numbers: if options.is_numeric { Numbers::Values } else { dialect.numbers },
            is_numeric: options.is_numeric,
            decimal_mark: dialect.decimal_mark(),
            marks_missing_corner: options.labels == Labelling::Inferred,
            ..Self::of_format(dialect.format, options.characters).delimited_by(dialect.delimiter.as_ref())
        }
    }

    /// How the cells of an argument match those of such a board.
    pub fn match_options(&self, case: Case) -> MatchOptions {
        MatchOptions {
            case,
            numbers: self.numbers,
            decimal_mark: self.decimal_mark,
            no_data: self.raster.as_ref().and_then(|raster| raster.no_data.clone()),
        }
    }

    /// The cells that are walls, unless the user says otherwise.
    pub fn walls(&self) -> Vec<Vec<u8>> {
        self.raster.as_ref().map_or_else(|| CellKind::Bytes.set_cells(self.format.walls), |raster| raster.walls.clone())
    }

    /// The cells that are empty, unless the user says otherwise.
    pub fn empty(&self) -> Vec<Vec<u8>> {
        self.raster.as_ref().map_or_else(|| CellKind::Bytes.set_cells(self.format.empty), |raster| raster.empty.clone())
    }

    /// The layout of a board that was not read, so that a delimiter can only be about the output. It applies where
    /// no format is named, or one whose name leaves the separator open.
    pub fn for_new_board(to: Option<&'static Format>, delimiter: Option<&Delimiter>, characters: CellKind) -> Self {
        let layout = Self::of_format(to.unwrap_or(&text::TEXT), characters);
        match to {
            Some(format) if format.cells != CellForm::Fields(b',') => layout,
            _ => layout.delimited_by(delimiter),
        }
    }

    /// Applies a delimiter, if the format has one to choose.
    pub fn delimited_by(self, delimiter: Option<&Delimiter>) -> Self {
        match (delimiter, self.format.cells) {
            (Some(delimiter), CellForm::Either | CellForm::Fields(_)) => {
                Self { kind: CellKind::Words, delimiter: Some(delimiter.clone()), ..self }
            }
            _ => self,
        }
    }

    /// The cell that pads a board to a rectangle, unless the user names one.
    pub fn fill(&self) -> &[u8] {
        if let Some(raster) = &self.raster {
            return &raster.empty[0];
        }
        if self.kind == CellKind::Words { b"" } else { std::slice::from_ref(&self.format.fill) }
    }

    /// How many cells a line of so many spaces has.
    pub(super) fn cells_in_spaces(&self, spaces: usize) -> usize {
        match (&self.delimiter, self.format.cells) {
            (None, _) => spaces,
            (Some(Delimiter::Text(_)), CellForm::Either) => spaces.min(1),
            _ => 0,
        }
    }
}
