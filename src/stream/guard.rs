//! Escapes words from records or from another format, so that the output format reads them as text, not as formulas.
//!
//! A printer guards all cells of a converted board, but cannot tell the sources of a mixed board apart. So the tool
//! guards each source first, and says so with [`BoardStyle::is_guarded`](super::BoardStyle::is_guarded).

use crate::board::{Board, Code, CodeCache, Palette};
use crate::format::{Format, Head};

/// Guards cells for one format.
pub struct Guard {
    format: &'static Format,
    guarded: CodeCache<Option<Vec<u8>>>,
}

impl Guard {
    /// A guard for cells that are to be written in this format.
    pub fn new(format: &'static Format) -> Self {
        Self { format, guarded: CodeCache::default() }
    }

    /// Whether any word can be more than text in the format, such as a formula or a tag.
    pub fn is_needed(&self) -> bool {
        self.format.guard.is_some()
    }

    /// The guarded form of a cell from another source.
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
