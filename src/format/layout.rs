//! How a board is written down: what the reader learns, and the writer repeats.

use std::rc::Rc;

use super::{CellForm, Format, text};
use crate::board::{Case, CellKind, Delimiter, Likeness, NumberRange, Numbers};

/// A format, with the choices that it leaves open.
#[derive(Debug, Clone, PartialEq)]
pub struct Layout {
    pub format: &'static Format,
    /// [`CellKind::Words`] wherever there is a delimiter.
    pub kind: CellKind,
    pub delimiter: Option<Delimiter>,
    /// What a number in an argument matches.
    pub numbers: Numbers,
    /// Whether each row is a list on a line of its own, with none around them.
    pub has_lone_rows: bool,
    /// Set where a header, and not the format, says what the cells mean.
    pub ground: Option<Rc<Ground>>,
}

/// What the cells of a raster mean.
#[derive(Debug, PartialEq)]
pub struct Ground {
    pub walls: Vec<Vec<u8>>,
    /// The first is also the fill. There is at least one.
    pub empty: Vec<Vec<u8>>,
    pub no_data: Option<NumberRange>,
    pub shading: Shading,
}

/// How the cells of a raster are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shading {
    /// As a heat map.
    Ramp,
    /// In the colours that they name. A number is a grey, and this one is white.
    Own { white: u32 },
}

impl Layout {
    /// A format with its own choices. Where it has no words, its cells are `characters`.
    pub fn of_format(format: &'static Format, characters: CellKind) -> Self {
        let (kind, delimiter) = match format.cells {
            CellForm::Fields(separator) => (CellKind::Words, Some(Delimiter::byte(separator))),
            CellForm::Spaced => (CellKind::Words, Some(Delimiter::Blanks)),
            CellForm::Values | CellForm::Words => (CellKind::Words, None),
            CellForm::Columns => (CellKind::Columns, None),
            _ if characters == CellKind::Bytes => (CellKind::Bytes, None),
            _ => (CellKind::Characters, None),
        };
        Self { format, kind, delimiter, numbers: Numbers::Spelt, has_lone_rows: false, ground: None }
    }

    /// How the cells of an argument match those of such a board.
    pub fn likeness(&self, case: Case) -> Likeness {
        Likeness {
            case,
            numbers: self.numbers,
            no_data: self.ground.as_ref().and_then(|ground| ground.no_data.clone()),
        }
    }

    /// The cells that are walls, unless the user says otherwise.
    pub fn walls(&self) -> Vec<Vec<u8>> {
        self.ground.as_ref().map_or_else(|| CellKind::Bytes.set_cells(self.format.walls), |ground| ground.walls.clone())
    }

    /// The cells that are empty, unless the user says otherwise.
    pub fn empty(&self) -> Vec<Vec<u8>> {
        self.ground.as_ref().map_or_else(|| CellKind::Bytes.set_cells(self.format.empty), |ground| ground.empty.clone())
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

    /// The cell that makes a board up to a rectangle, unless the user names one.
    pub fn fill(&self) -> &[u8] {
        if let Some(ground) = &self.ground {
            return &ground.empty[0];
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
