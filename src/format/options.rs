//! The two values that say how to read an input: what the user has asked for, and what the tool needs.

use super::Format;
use crate::board::{CellKind, Delimiter};
use crate::place::{Address, Notation};

/// The user's input options. Nothing changes them once they are parsed.
#[derive(Debug, Clone, PartialEq)]
pub struct ReadOptions {
    /// `None` leaves the format to be inferred.
    pub format: Option<&'static Format>,
    pub delimiter: Option<Delimiter>,
    /// What a cell is where it is not a word.
    pub characters: CellKind,
    /// Whether numbers match by their value, whatever the format.
    pub is_numeric: bool,
    pub labels: Labelling,
    pub boards: Boards,
    /// Whether every line is a row, of any width.
    pub is_ragged: bool,
    /// The prefixes of comment lines.
    pub comments: Vec<Vec<u8>>,
    /// The number of title lines above each board.
    pub skip: usize,
    /// Whether the blanks at the end of a line are dropped.
    pub strip: bool,
    /// Whether short rows and inferred notes are errors.
    pub is_strict: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            delimiter: None,
            characters: CellKind::Characters,
            is_numeric: false,
            labels: Labelling::Inferred,
            boards: Boards::One,
            is_ragged: false,
            comments: Vec::new(),
            skip: 0,
            strip: false,
            is_strict: false,
        }
    }
}

impl ReadOptions {
    /// Whether the user has said that boards have labels.
    pub fn expects_labels(&self) -> bool {
        self.labels == Labelling::Present
    }
}

/// What the user says about whether the first row and column of a table name the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Labelling {
    Inferred,
    Present,
    Absent,
}

/// What a tool needs of its inputs. The tool says so once, when the inputs are opened.
#[derive(Debug, Clone, Copy)]
pub struct Needs {
    pub destination: Destination,
    pub notes: Notes,
    /// How a doubtful line is taken, unless `--ragged` or `--strict` settles that.
    pub rows: Rows,
    pub hold: Hold,
    /// Whether places are wells, so that a table with the edges of a plate has labels whatever its corner says.
    pub expects_plate: bool,
    /// Whether the tool keeps codes that the reader is not shown, so that the reader must not compact the palette.
    pub keeps_codes: bool,
    /// What is kept of the text that has been read. This is set by `stream`, and never by a tool.
    pub capture: Capture,
    /// Whether a file that is edited in place keeps all bytes but those of the cells that change.
    pub keeps_bytes: bool,
}

impl Needs {
    /// Only the cells, as they come.
    pub const CELLS: Self = Self {
        destination: Destination::Nowhere,
        notes: Notes::Dropped,
        rows: Rows::Sure,
        hold: Hold::Never,
        expects_plate: false,
        keeps_codes: false,
        capture: Capture::Nothing,
        keeps_bytes: false,
    };

    /// All that it takes to write the boards again with their notes, in the format `to` or else in their own.
    pub fn writing(to: Option<&'static Format>) -> Self {
        Self { destination: to.map_or(Destination::OwnFormat, Destination::Format), notes: Notes::Kept, ..Self::CELLS }
    }

    /// Adds what it takes to print places. An address is made of labels only once all of them have been checked.
    pub fn printing_places(self, notation: &Notation) -> Self {
        let hold = match notation.address {
            Some(address) if address.counts_from_bottom() => Hold::Always,
            Some(_) => Hold::IfLabelled,
            None => Hold::Never,
        };
        Self { hold: self.hold.max(hold), expects_plate: notation.address == Some(Address::Well), ..self }
    }

    /// Adds what it takes to print places, and to find those that the user has typed. A label could stand on any row.
    pub fn finding_places(self, notation: &Notation) -> Self {
        Self { hold: self.hold.max(Hold::IfLabelled), ..self }.printing_places(notation)
    }
}

/// When a board is read to its end before its first rows are given, so that its size and all its labels are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    Never,
    IfLabelled,
    Always,
}

/// The format in which the boards that are read will be written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Destination {
    Nowhere,
    OwnFormat,
    /// The format that `--to` names.
    Format(&'static Format),
}

impl Destination {
    /// Whether boards are written again, so that all of each head is needed.
    pub fn is_written(self) -> bool {
        self != Self::Nowhere
    }

    /// The format that the user has named, if any.
    pub fn named(self) -> Option<&'static Format> {
        if let Self::Format(format) = self { Some(format) } else { None }
    }

    /// Whether the output has a place for the types or the colours of cells.
    pub fn keeps_types(self) -> bool {
        self.is_written() && self.named().is_none_or(|format| format.has_types())
    }
}

/// What is kept of an input's text, as it stands, until it is asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Capture {
    Nothing,
    /// Whole lines, so that boards can be copied. A format whose rows are not lines keeps none.
    Lines,
    /// All bytes, so that cells can be changed where they stand.
    Text,
}

/// How many boards an input holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Boards {
    One,
    /// Several, as an option or the format says. Blank lines and comments end a board.
    Many,
    /// Several, as the sample has shown. A comment ends no board, and only the first board has skipped lines.
    Inferred,
}

/// What is expected of the rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// A line that may or may not be a row is an error.
    Sure,
    /// A doubtful line is a row, for a tool that reports rows of the wrong width.
    Checked,
    /// An input with a doubtful line is read as `Ragged`, for a tool that only shows it.
    Viewed,
    /// A pattern: every line is a row but the empty ones around it, and no separator is looked for.
    Drawn,
    /// Free-form text: every line is a row.
    Ragged,
}

/// Whether the lines that are not rows are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notes {
    Dropped,
    Kept,
}
