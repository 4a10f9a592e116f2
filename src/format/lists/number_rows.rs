//! The fast path for the commonest row of JSON and Python, a list of plain numbers, which is split at its commas.

use memchr::{memchr, memchr_iter};

use super::values::{self, is_json_number};
use crate::board::{CellType, Cells, CodeCache, Delimiter, Palette};
use crate::error::Result;
use crate::format::split::{Padding, Words};
use crate::format::{CellTypes, Event, ParserState};
use crate::scan;

/// Reads rows of plain numbers, until an input turns out to have others.
pub struct NumberRows {
    words: Words,
    is_number: CodeCache<bool>,
    has_met_other: bool,
}

impl NumberRows {
    /// A reader that has seen no row yet.
    pub fn new() -> Self {
        Self {
            words: Words::new(Delimiter::byte(b','), Padding::Trimmed),
            is_number: CodeCache::default(),
            has_met_other: false,
        }
    }

    /// Takes and delivers the list that starts what is ready, if it is all there and all numbers. Otherwise it takes
    /// nothing, and the parser finds out what else it is.
    pub fn read(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Option<Event>> {
        if self.has_met_other || !matches!(state.lines.ready(), [b'[', b'-' | b'0'..=b'9', ..]) {
            return Ok(None);
        }
        let Some(end) = memchr(b']', state.lines.ready()) else { return Ok(None) };
        values::begin_row(state);
        self.words.cell_type = if state.head.types.is_some() { CellType::Bare } else { CellType::Untyped };
        if state.rows() == 0 && state.head.types.is_some() {
            // Each board notes its own types.
            self.is_number.clear();
        }
        let text = &state.lines.ready()[1..end];
        self.words.split(text, palette, &mut state.cells);
        let mut types = state.head.types.as_ref().map(|types| types.borrow_mut());
        self.has_met_other = !self.are_numbers(text, state.cells.cells(), types.as_deref_mut(), palette);
        drop(types);
        if self.has_met_other {
            return Ok(None);
        }
        let line = state.lines.number();
        state.lines.take(end + 1, memchr_iter(b'\n', text).count());
        state.check_width(state.cells.len(), line)?;
        Ok(Some(state.rows_of_cells(1, line)))
    }

    /// Whether all cells of a row, which was split from `text`, are numbers. They are noted in `types`.
    fn are_numbers(
        &mut self,
        text: &[u8],
        row: Cells<'_>,
        mut types: Option<&mut CellTypes>,
        palette: &Palette,
    ) -> bool {
        // With as many numbers as cells, and none of those empty, each cell is one.
        if palette.skips_lookups()
            && types.as_ref().is_none_or(|types| types.implies_numbers())
            && scan::count_numbers(text, *b", ").is_some_and(|count| count.numbers == row.len())
            && row.iter().all(|code| !palette.text(code).is_empty())
        {
            return true;
        }
        let mut learn = |cell: &[u8]| {
            let is_number = is_json_number(cell);
            if is_number && let Some(types) = &mut types {
                types.note(cell, CellType::Bare);
            }
            is_number
        };
        row.iter().all(|code| *self.is_number.get(code, palette, &mut learn))
    }
}
