//! Tells a title that a spreadsheet has saved as the first row.

use crate::board::{Cells, Palette};

/// A first row with one long word and nothing else, which is of a kind that no later word is. A spreadsheet pads a
/// title to the board's width, so only its words tell.
pub struct Title {
    pub line: usize,
    is_phrase: bool,
    /// Whether a row that is mostly filled has come below it, as would not in a sparse board.
    pub has_board: bool,
}

fn is_text(word: &[u8], longer_than: usize) -> bool {
    word.len() > longer_than && word.iter().any(u8::is_ascii_alphabetic)
}

impl Title {
    /// `None` if this first row does not look like one.
    pub fn of(first_row: Cells<'_>, line: usize, palette: &Palette) -> Option<Self> {
        let mut words = first_row.iter().map(|code| palette.text(code));
        let word = words.next()?;
        let is_title = first_row.len() > 1 && is_text(word, 4) && words.all(<[u8]>::is_empty);
        is_title.then_some(Self { line, is_phrase: word.contains(&b' '), has_board: false })
    }

    /// `None` if this later row makes it look like a row of the board after all.
    pub fn above(self, row: Cells<'_>, palette: &Palette) -> Option<Self> {
        let mut words = row.iter().map(|code| palette.text(code));
        let has_board = self.has_board || 2 * words.clone().filter(|word| !word.is_empty()).count() > row.len();
        let is_alike = |word: &[u8]| if self.is_phrase { word.contains(&b' ') } else { is_text(word, 1) };
        (!words.any(is_alike)).then_some(Self { has_board, ..self })
    }
}
