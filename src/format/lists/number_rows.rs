//! The fast path for the commonest row of JSON and Python, a list of plain numbers, which is split at its commas.

use memchr::{memchr, memchr_iter};

use super::values::is_json_number;
use crate::board::{CodeCache, Delimiter, Palette};
use crate::error::Result;
use crate::format::split::Words;
use crate::format::{Event, ParserState};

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
            words: Words::new(Delimiter::byte(b','), <[u8]>::trim_ascii),
            is_number: CodeCache::default(),
            has_met_other: false,
        }
    }

    /// Takes and delivers the list that starts what is ready, if it is all there and all numbers. Otherwise it takes
    /// nothing, and the parser finds out what else it is.
    pub fn read(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Option<Event>> {
        let ready = state.lines.ready();
        // Cells that keep their types have other codes.
        if self.has_met_other
            || state.needs.destination.keeps_types()
            || !matches!(ready, [b'[', b'-' | b'0'..=b'9', ..])
        {
            return Ok(None);
        }
        let Some(end) = memchr(b']', ready) else { return Ok(None) };
        state.cells.clear();
        self.words.split(&ready[1..end], palette, &mut state.cells)?;

        if !state.cells.cells().iter().all(|code| *self.is_number.get(code, palette, is_json_number)) {
            self.has_met_other = true;
            return Ok(None);
        }
        let line = state.lines.number();
        state.lines.take(end + 1, memchr_iter(b'\n', &ready[..end]).count());
        state.check_width(state.cells.len(), line)?;
        Ok(Some(state.rows_of_cells(1, line)))
    }
}
