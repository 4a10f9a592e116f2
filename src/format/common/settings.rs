//! How to read an input: the input options, and what the tool needs.

use crate::board::{CellKind, Delimiter};
use crate::format::{CellForm, Format, Layout};
use crate::text::trim_blanks_end;

/// The input options, and what the tool needs of the reader.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// `None` lets the extension or the first line choose.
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
            rows: Rows::Even,
            comments: Vec::new(),
            skip: 0,
            strip: false,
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
    /// The settings under which a file that has turned out to have this layout is read again, for its bare rows: with
    /// its labels among them, and nothing held or kept.
    pub fn for_rereading(&self, layout: &Layout) -> Self {
        // Labels have a say in the format, but not between JSON and Python.
        let is_chosen_by_labels = self.has_labels && layout.format.cells != CellForm::Values;
        Self {
            format: self.format.or(is_chosen_by_labels.then_some(layout.format)),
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

    /// Whether no option says that the first lines are other than they seem.
    pub fn trusts_first_lines(&self) -> bool {
        self.skip == 0 && self.delimiter.is_none() && self.comments.is_empty() && self.rows != Rows::Ragged
    }

    /// Whether the options leave a format that is not made of lines of characters free to be chosen.
    pub fn allows_any_format(&self) -> bool {
        self.trusts_first_lines() && self.characters != CellKind::Bytes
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
    Many,
}

/// What is expected of the rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// Blank lines and differing widths are warnings.
    Even,
    /// They are read alike, but raise no warning.
    Uneven,
    /// As `Uneven`, for a pattern: a line of spaces is a row, and its looks raise no warning.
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
