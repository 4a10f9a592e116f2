//! How to read an input: the input options, and what the tool needs.

use crate::board::{CellKind, Delimiter};
use crate::format::Format;
use crate::text::trim_blanks_end;

/// The input options, and what the tool needs of the reader.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// `None` leaves it to be inferred.
    pub format: Option<&'static Format>,
    pub delimiter: Option<Delimiter>,
    /// What a cell is where it is not a word.
    pub characters: CellKind,
    /// Whether numbers match by their value, whatever the format.
    pub is_numeric: bool,
    /// Whether the first row and column name the others.
    pub has_labels: bool,
    pub boards: Boards,
    pub rows: Rows,
    pub comments: Vec<Vec<u8>>,
    pub skip: usize,
    pub strip: bool,
    /// Whether short rows and inferred notes are errors.
    pub is_strict: bool,
    /// Whether each line that is a note only by its looks is to be told of.
    pub reports_notes: bool,
    pub notes: Notes,
    /// The format that boards are written in, if the user has named one. The notes of any other are dropped.
    pub converts_to: Option<&'static Format>,
    /// Whether cells keep their types or colours, as they must if they are written in a format that has those.
    pub keeps_types: bool,
    /// Whether boards are written again, so that all of their heads is needed.
    pub is_for_output: bool,
    /// Whether each board is read to its end before its first rows are given.
    pub holds_boards: bool,
    /// Whether lines are kept as they stand until they are asked for, so that boards can be copied.
    pub keeps_text: bool,
    /// Whether a file that is edited in place keeps all bytes but those of the cells that change.
    pub keeps_bytes: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: None,
            delimiter: None,
            characters: CellKind::Characters,
            is_numeric: false,
            boards: Boards::One,
            rows: Rows::Sure,
            comments: Vec::new(),
            skip: 0,
            strip: false,
            is_strict: false,
            reports_notes: false,
            notes: Notes::Dropped,
            converts_to: None,
            keeps_types: false,
            has_labels: false,
            is_for_output: false,
            holds_boards: false,
            keeps_text: false,
            keeps_bytes: false,
        }
    }
}

impl Settings {
    /// The settings under which a file is read again, for its bare rows: with its labels among them, and nothing held
    /// or kept.
    pub fn for_rereading(&self) -> Self {
        Self {
            format: self.format,
            delimiter: self.delimiter.clone(),
            characters: self.characters,
            boards: self.boards,
            rows: self.rows,
            comments: self.comments.clone(),
            skip: self.skip,
            strip: self.strip,
            ..Self::default()
        }
    }

    /// Whether a line starts with a comment's prefix.
    #[inline]
    pub fn is_comment(&self, line: &[u8]) -> bool {
        self.comments.iter().any(|prefix| line.starts_with(prefix))
    }

    /// A line without the blanks at its end, if they are to be dropped.
    #[inline]
    pub fn stripped<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        if self.strip { trim_blanks_end(line) } else { line }
    }
}

/// How many boards an input holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Boards {
    One,
    /// By an option or by its format. Blank lines and comments end a board.
    Many,
    /// As its sample has shown. A comment ends none, and only the first has skipped lines.
    Inferred,
}

/// What is expected of the rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// A line that may or may not be a row is an error.
    Sure,
    /// Such a line is a row, for a tool that reports rows of the wrong width.
    Checked,
    /// An input with such a line is read as `Ragged`, for a tool that only shows it.
    Viewed,
    /// For a pattern: every line is a row but the empty ones around it, and no separator is looked for.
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
