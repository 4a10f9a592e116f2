//! Two rows that are compared, where some different cells count as one.

use super::{Case, Cells, Code, DecimalMark, MatchOptions, Numbers, Palette};

/// Which different cells of two boards count as one.
#[derive(Debug, Clone)]
pub struct Tolerance {
    /// The ASCII characters for empty floor, which all count as the same cell.
    pub floors: &'static [u8],
    pub match_options: MatchOptions,
}

impl Tolerance {
    /// No tolerance: a cell matches only itself.
    pub const NONE: Self = Self {
        floors: b"",
        match_options: MatchOptions {
            case: Case::Exact,
            numbers: Numbers::Spelt,
            decimal_mark: DecimalMark::Point,
            no_data: None,
        },
    };
    /// Whether cells are alike only if they have the same text.
    pub fn is_exact(&self) -> bool {
        self.floors.is_empty() && self.match_options.case == Case::Exact && self.match_options.numbers == Numbers::Spelt
    }

    fn is_floor(&self, code: Code) -> bool {
        code.to_u8().is_some_and(|byte| self.floors.contains(&byte))
    }
}

/// The same row of two boards.
pub struct RowPair<'a> {
    rows: [Cells<'a>; 2],
    tolerance: &'a Tolerance,
    palette: &'a Palette,
    /// The column from which both rows have only floor. Such floor equals no cell, since a format with floors drops
    /// trailing spaces.
    ink_len: usize,
}

impl<'a> RowPair<'a> {
    /// Pairs two rows whose codes both come from `palette`.
    pub fn new(rows: [Cells<'a>; 2], tolerance: &'a Tolerance, palette: &'a Palette) -> Self {
        let [old, new] =
            rows.map(|row| row.iter().rposition(|code| !tolerance.is_floor(code)).map_or(0, |last| last + 1));
        Self { rows, tolerance, palette, ink_len: old.max(new) }
    }

    /// Whether the two rows differ in a column.
    pub fn differs(&self, col: usize) -> bool {
        let [old, new] = self.rows.map(|row| row.at(col));
        // A wide character's difference is reported in its first column, not in its tail.
        let is_only_tail = new == Code::TAIL || old == Code::TAIL && new == Code::NOTHING;
        if old == new || is_only_tail || col >= self.ink_len {
            return false;
        }
        if self.tolerance.is_floor(old) && self.tolerance.is_floor(new) {
            return false;
        }
        if old == Code::NOTHING || new == Code::NOTHING {
            return true;
        }
        !self.tolerance.match_options.are_alike(&self.palette.text(old), &self.palette.text(new))
    }
}
