//! Which empty fields of a table are no cells. The printer asks too, to know which it must put in quotes.

use bstr::ByteSlice;

use crate::board::Numeral;

/// How full some rows are. A field in quotes is filled.
#[derive(Debug, Clone, Default)]
pub struct Occupancy {
    fields: usize,
    filled: usize,
    /// The rows that have a filled field, and all their fields.
    filled_rows: usize,
    fields_of_filled_rows: usize,
    /// Whether some row starts with a filled field.
    pub has_first_column: bool,
    /// The number of columns up to the last that has a filled field, and of all.
    pub reach: usize,
    pub width: usize,
}

impl Occupancy {
    /// Counts a row, which is given as whether each of its fields is filled.
    pub fn add(&mut self, row: impl Iterator<Item = bool>) {
        let (filled_before, mut width) = (self.filled, 0);
        for is_filled in row {
            width += 1;
            if is_filled {
                self.filled += 1;
                self.has_first_column |= width == 1;
                self.reach = self.reach.max(width);
            }
        }
        self.fields += width;
        self.width = self.width.max(width);
        if self.filled > filled_before {
            self.filled_rows += 1;
            self.fields_of_filled_rows += width;
        }
    }

    /// Whether a row of only separators is a blank line, as where a spreadsheet saves more rows than its table has. In
    /// a sparse board, or one with a margin, it is a row.
    pub fn drops_empty_rows(&self) -> bool {
        let is_solid = self.filled_rows > 1 && 10 * self.filled >= 9 * self.fields_of_filled_rows;
        self.has_first_column && (2 * self.filled > self.fields || is_solid)
    }

    /// Whether the last column is only a separator at the end of each row.
    pub fn drops_last_column(&self) -> bool {
        self.drops_empty_rows() && self.reach + 1 == self.width
    }
}

/// Whether a word that fills only the first field of a first row may be a title that a spreadsheet has padded.
pub fn may_be_title(word: &[u8]) -> bool {
    word.chars().nth(1).is_some() && word.chars().any(char::is_alphabetic) && Numeral::parse(word).is_none()
}
