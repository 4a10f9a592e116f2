//! How to read an input: the input options, and what the tool needs.

use crate::board::{CellKind, Delimiter, Format};

#[derive(Debug, Clone)]
pub struct Settings {
    /// `None` lets the extension or the first line choose.
    pub format: Option<Format>,
    pub delimiter: Option<Delimiter>,
    /// What a cell is where it is not a word.
    pub characters: CellKind,
    pub boards: Boards,
    pub rows: Rows,
    pub comments: Vec<Vec<u8>>,
    pub skip: usize,
    pub strip: bool,
    pub notes: Notes,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: None,
            delimiter: None,
            characters: CellKind::Characters,
            boards: Boards::One,
            rows: Rows::Even,
            comments: Vec::new(),
            skip: 0,
            strip: false,
            notes: Notes::Dropped,
        }
    }
}

impl Settings {
    /// The settings that a format implies.
    pub fn for_format(mut self, format: Format) -> Self {
        match format {
            Format::Sokoban => (self.boards, self.rows, self.strip) = (Boards::Many, Rows::Uneven, true),
            Format::Life => {
                self.comments.push(b"!".to_vec());
                self.strip = true;
            }
            _ => {}
        }
        self
    }

    pub fn is_comment(&self, line: &[u8]) -> bool {
        self.comments.iter().any(|prefix| line.starts_with(prefix))
    }

    pub fn stripped<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        if self.strip { super::trim_blanks_end(line) } else { line }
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

/// Whether the reader reports the lines that are not rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notes {
    Dropped,
    Kept,
}
