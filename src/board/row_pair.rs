//! Two rows that are compared, where some different cells count as one.

use super::{Case, Cells, Code, Likeness, Numbers, Palette};

/// Which different cells of two boards count as one.
#[derive(Debug, Clone, Default)]
pub struct Tolerance {
    /// ASCII characters that are all one cell.
    pub floors: &'static [u8],
    pub likeness: Likeness,
}

impl Tolerance {
    /// Every cell counts as itself.
    pub const NONE: Self =
        Self { floors: b"", likeness: Likeness { case: Case::Exact, numbers: Numbers::Spelt, no_data: None } };
    /// Whether cells are alike only if they have the same code.
    pub fn is_exact(&self) -> bool {
        self.floors.is_empty() && self.likeness.case == Case::Exact && self.likeness.numbers == Numbers::Spelt
    }

    fn is_floor(&self, code: Code) -> bool {
        code.narrow().is_some_and(|byte| self.floors.contains(&byte))
    }
}

/// The same row of two boards.
pub struct RowPair<'a> {
    rows: [Cells<'a>; 2],
    tolerance: &'a Tolerance,
    palette: &'a Palette,
    /// From here on, both have only floor. That is as good as nothing, since a format with floors drops last spaces.
    ink_len: usize,
}

impl<'a> RowPair<'a> {
    /// Compares cells of this palette.
    pub fn new(rows: [Cells<'a>; 2], tolerance: &'a Tolerance, palette: &'a Palette) -> Self {
        let [old, new] =
            rows.map(|row| row.iter().rposition(|code| !tolerance.is_floor(code)).map_or(0, |last| last + 1));
        Self { rows, tolerance, palette, ink_len: old.max(new) }
    }

    /// Whether the two differ in a column.
    pub fn differs(&self, col: usize) -> bool {
        let [old, new] = self.rows.map(|row| row.at(col));
        // The wide character before it has the difference.
        let is_only_tail = new == Code::TAIL || old == Code::TAIL && new == Code::NOTHING;
        if old == new || is_only_tail || col >= self.ink_len {
            return false;
        }
        if self.tolerance.is_floor(old) && self.tolerance.is_floor(new) {
            return false;
        }
        let key = |code| (code != Code::NOTHING).then(|| self.tolerance.likeness.key(self.palette.text(code)));
        key(old) != key(new)
    }
}
