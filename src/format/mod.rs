//! The formats of boards. Each is a [`Format`], filled in by a file or a folder, and one line of the table below.
//!
//! A format reads through a [`Parser`] and writes through a [`Printer`]. What several have in common is in `common`,
//! and the ways to split a row into cells are in `split`. Elsewhere only `infer` tells formats apart; the rest
//! asks a [`Format`] what it can do.

mod asc;
mod boxed;
mod common;
pub mod csv;
mod dialect;
pub mod edits;
mod events;
pub mod fen;
mod head;
mod layout;
mod life;
mod line_rules;
mod lists;
mod markdown;
pub mod movingai;
mod options;
pub mod pnm;
mod printer;
mod rle;
pub mod screen;
pub mod size_note;
mod sokoban;
pub mod spaced;
pub mod split;
mod state;
#[cfg(test)]
mod tests;
pub mod text;

pub use common::columns::screen_width;
pub use common::frame::{Role, as_rows, gap_between_rows, note_under_strict};
pub use common::rows::{Splitter, colour_code, long_row};
pub use dialect::{Dialect, Forbidden, Plan};
use edits::Editing;
pub use events::EventReader;
use head::{CellTypes, HeaderFields};
pub use head::{Head, Join, Provenance};
pub use layout::{Layout, Margins, Raster, Shading};
pub use line_rules::LineRules;
pub use options::{Boards, Capture, Destination, Hold, Labelling, Needs, Notes, ReadOptions, Rows};
pub use printer::{Lookahead, Printer, WriteContext, WriteOptions};
pub use rle::life_header::{LifeGrid, LifeHeader};
pub use state::{Event, Note, NoteKind, Parser, ParserState, UncheckedLine, would_lose};

use crate::error::Result;
use crate::text::Sample;

/// All formats, in the order in which help lists them and headers are tried. Other signatures are tried in reverse.
pub static FORMATS: &[&Format] = &[
    &text::TEXT,
    &csv::CSV,
    &csv::TSV,
    &spaced::SPACED,
    &markdown::MARKDOWN,
    &boxed::BOXED,
    &lists::JSON,
    &lists::PYTHON,
    &pnm::PNM,
    &asc::ASC,
    &fen::FEN,
    &sokoban::SOKOBAN,
    &life::LIFE,
    &rle::RLE,
    &movingai::MOVINGAI,
    &screen::SCREEN,
];

/// All that the rest of the code knows of a format.
pub struct Format {
    pub name: &'static str,
    /// The file extensions that choose the format, in lower case.
    pub extensions: &'static [&'static str],
    pub signature: Signature,
    /// Whether a sample shows several boards, in a format that is no collection.
    pub shows_several: fn(Sample<'_>) -> bool,
    cells: CellForm,
    /// Whether an input holds many boards whatever the options say.
    pub is_collection: bool,
    /// Whether all rows of a board stand on one line.
    pub is_one_line: bool,
    pub may_have_labels: bool,
    /// Whether the notes are a document of their own, and belong to no board.
    pub has_prose: bool,
    /// Whether any text may stand above a board, such as a line that states its size.
    pub has_free_notes: bool,
    /// The characters that are empty, and those that are walls, unless the user says otherwise.
    pub empty: &'static [u8],
    pub walls: &'static [u8],
    /// Whether a step across a corner, at √2, is the usual way to move.
    pub is_octile: bool,
    /// The characters for a floor, which all count as the first where boards are compared.
    pub floors: &'static [u8],
    /// The character that pads a board of characters to a rectangle.
    pub fill: u8,
    /// The character for a missing cell that a real one follows.
    pub gap: u8,
    /// In a format for Life, the live characters. A board is then a window on an endless plane of empty cells.
    pub alive: Option<&'static [u8]>,
    /// How a file in this layout is edited in place.
    pub editing: fn(&Layout) -> Editing,
    /// Escapes a word that would be more than text in this format, such as a formula or a tag.
    pub guard: Option<GuardFn>,
    /// Makes the parser, and reads as much of the input as it takes to know whether cells are words.
    pub parser: fn(&mut ParserState) -> Result<Box<dyn Parser>>,
    pub printer: fn(WriteOptions) -> Box<dyn Printer>,
}

/// How an input shows its format, if no option or extension names one.
#[derive(Clone, Copy)]
pub enum Signature {
    None,
    /// A test of the sample from one line on, which is the first or has only notes above it.
    AtStart(fn(Sample<'_>) -> bool),
    /// A test of the whole sample.
    Anywhere(fn(Sample<'_>) -> bool),
}

/// Escapes a word from another format, or gives `None` if the word stays plain text as it stands.
pub type GuardFn = fn(&[u8]) -> Option<Vec<u8>>;

/// What a format's cells are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum CellForm {
    Characters,
    /// Screen columns, which keep their colours. No other format can be converted to these.
    Columns,
    /// Characters, or words if the user names a separator.
    Either,
    /// Words that may be quoted, between this separator unless the user names another.
    Fields(u8),
    /// Words between blanks, which line up.
    Spaced,
    /// Words that the format marks off in its own way.
    Words,
    /// Strings, numbers and constants, which keep their types.
    Values,
}

impl Format {
    /// Plain text. A format states how it differs from this.
    const PLAIN: Self = Self {
        name: "text",
        extensions: &[],
        signature: Signature::None,
        shows_several: |_| false,
        is_one_line: false,
        may_have_labels: false,
        has_prose: false,
        has_free_notes: false,
        cells: CellForm::Characters,
        is_collection: false,
        empty: b".",
        walls: b"#",
        is_octile: false,
        floors: b"",
        fill: b' ',
        gap: b' ',
        alive: None,
        editing: |_| Editing::Line,
        guard: None,
        parser: text::parser,
        printer: text::printer,
    };

    /// Whether a row is a line whose cells may have a separator between them, which can be inferred or named.
    pub fn has_separator(&self) -> bool {
        matches!(self.cells, CellForm::Either | CellForm::Fields(_) | CellForm::Spaced)
    }

    /// Whether cells are characters unless the user names a separator.
    pub fn is_plain_text(&self) -> bool {
        self.cells == CellForm::Either
    }

    /// Whether cells are words that the format marks off in a way of its own, typed or not.
    pub fn marks_off_words(&self) -> bool {
        matches!(self.cells, CellForm::Words | CellForm::Values)
    }

    /// Whether cells are strings, numbers and constants, in brackets.
    pub fn has_types(&self) -> bool {
        self.cells == CellForm::Values
    }

    /// Whether a cell may stand in quotes, and hold a line break there.
    pub fn has_quoted_fields(&self) -> bool {
        matches!(self.cells, CellForm::Fields(_))
    }

    /// Whether cells line up between blanks, so that a missing one would shift the others.
    pub fn is_aligned(&self) -> bool {
        self.cells == CellForm::Spaced
    }

    /// Whether boards of other formats can be written in this one.
    pub fn can_be_converted_to(&self) -> bool {
        self.cells != CellForm::Columns
    }

    /// The format that a file's extension chooses, in any letter case.
    pub fn of_extension(extension: &[u8]) -> Option<&'static Self> {
        let is_it = |known: &&str| known.as_bytes().eq_ignore_ascii_case(extension);
        FORMATS.iter().copied().find(|format| format.extensions.iter().any(is_it))
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Format {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name)
    }
}
