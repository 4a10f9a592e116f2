//! Keeps words from records or from another format plain text, in a board that has cells from several sources.
//!
//! A printer guards all of a board that is converted. Where sources are mixed it cannot tell them apart, so the tool
//! guards each before they meet, and says so with [`BoardStyle::is_guarded`](super::BoardStyle::is_guarded).

use crate::board::{Board, ByCode, Code, Palette};
use crate::format::{Format, Head};

/// Guards cells for one format.
pub struct Guard {
    format: &'static Format,
    guarded: ByCode<Option<Vec<u8>>>,
}

impl Guard {
    /// For cells that are to be written in this format.
    pub fn new(format: &'static Format) -> Self {
        Self { format, guarded: ByCode::default() }
    }

    /// Whether the format has any cell to guard against.
    pub fn is_needed(&self) -> bool {
        self.format.guard.is_some()
    }

    /// What a cell from elsewhere becomes.
    #[inline]
    pub fn cell(&mut self, code: Code, palette: &mut Palette) -> Code {
        let Some(guard) = self.format.guard else { return code };
        match self.guarded.get(code, palette, guard) {
            Some(text) => palette.code(text),
            None => code,
        }
    }

    /// Guards the cells and the labels of a board, unless it was read in this format.
    pub fn board(&mut self, board: &mut Board, head: &Head, palette: &mut Palette) {
        if !self.is_needed() || head.layout().format == self.format {
            return;
        }
        board.cells_mut().map(|code| self.cell(code, palette));
        if let Some(labels) = &head.labels {
            labels.map_codes(|code| self.cell(code, palette));
        }
    }
}
