//! Two rows that are compared, where some characters count as one.

use super::{Cells, Code};

/// The same row of two boards.
pub struct RowPair<'a> {
    rows: [Cells<'a>; 2],
    floors: &'a [u8],
    /// From here on, both have only floor. That is as good as nothing, since a format with floors drops last spaces.
    ink_len: usize,
}

impl<'a> RowPair<'a> {
    /// `floors` are ASCII characters that are all one cell.
    pub fn new(rows: [Cells<'a>; 2], floors: &'a [u8]) -> Self {
        let [old, new] =
            rows.map(|row| row.iter().rposition(|code| !is_floor(code, floors)).map_or(0, |last| last + 1));
        Self { rows, floors, ink_len: old.max(new) }
    }

    /// Whether the two differ in a column.
    pub fn differs(&self, col: usize) -> bool {
        let [old, new] = self.rows.map(|row| row.at(col));
        old != new && col < self.ink_len && !(is_floor(old, self.floors) && is_floor(new, self.floors))
    }
}

fn is_floor(code: Code, floors: &[u8]) -> bool {
    code.narrow().is_some_and(|byte| floors.contains(&byte))
}
