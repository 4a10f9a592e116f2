//! Cuts a line of UTF-8 into characters as a person sees them.
//!
//! The rule is the Unicode grapheme cluster, at the price of an automaton's search for each cell. But most code
//! points stand alone: two of them side by side are always two cells. Those are looked up a vector at a
//! time, or else one by one, and the automaton runs only around the others.

use std::sync::LazyLock;

use super::cache::Cache;
use super::runs::{Cut, push_runs};
use crate::board::{Bits, CellBuf, CellKind, Code, Palette};
use crate::error::Result;
use crate::scan::{ByteSet, CodePoints, LANES};
use crate::text::Validity;

static FIRST_BYTES: LazyLock<ByteSet> = LazyLock::new(|| ByteSet::from_fn(|byte| byte & 0xc0 != 0x80));

#[derive(Default)]
pub struct Characters {
    starts: Bits,
    /// Both hold only code points that stand alone.
    cache: Cache,
    vector_cache: CodePoints,
    /// By code, whether a code point stands alone, where that is known.
    loners: Vec<Option<bool>>,
}

impl Characters {
    pub fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        if self.cache.expire(palette) {
            self.loners.clear();
            self.vector_cache = CodePoints::default();
        }
        let mut at = push_runs(line, cells, |at| {
            Ok(self.loner_at(line, at, palette)?.map(|code| Cut { code, len: palette.text(code).len() }))
        })?;
        if at < line.len() {
            FIRST_BYTES.mask(line, self.starts.overwrite(line.len()));
        }
        let mut validity = Validity::Valid;
        // Where the latest code points that stand alone began.
        let mut run_start = 0;
        while at < line.len() {
            at = self.push_loners(line, at, palette, cells)?;
            if at == line.len() {
                break;
            }
            if at > run_start {
                // What stopped the run may join the last of it.
                at -= palette.text(cells.cells().at(cells.len() - 1)).len();
                cells.truncate(cells.len() - 1);
            }
            let stop = at;
            while at < line.len() && (at == stop || self.loner_at(line, at, palette)?.is_none()) {
                let cell = &line[at..][..CellKind::Characters.first_character(&line[at..])];
                if matches!(cell, [128..=255]) {
                    validity = Validity::StrayBytes;
                }
                cells.push(palette.code(cell));
                at += cell.len();
            }
            run_start = at;
        }
        Ok(validity)
    }

    /// Appends the code points that stand alone from `at` on, and returns where they end.
    fn push_loners(&mut self, line: &[u8], mut at: usize, palette: &mut Palette, cells: &mut CellBuf) -> Result<usize> {
        loop {
            at = self.push_cached(line, at, cells)?;
            let Some(code) = self.loner_at(line, at, palette)? else { return Ok(at) };
            cells.push(code);
            at += palette.text(code).len();
        }
    }

    /// Goes on while the caches have each code point, with a code of one byte.
    fn push_cached(&self, line: &[u8], mut at: usize, cells: &mut CellBuf) -> Result<usize> {
        loop {
            let start = at;
            if let Some(narrow) = cells.narrow_mut().filter(|_| line.len() - at > 2 * LANES) {
                let mut batch = [0; 1024];
                let done = self.vector_cache.translate(line, at, &mut batch);
                narrow.extend_from_slice(&batch[..done.codes]);
                at = done.end;
            }
            if at == start {
                at = self.cache.push_batch::<0>(line, at, &self.starts, cells)?;
            }
            if at == start {
                return Ok(at);
            }
        }
    }

    /// The code of the code point at `at`, if it stands alone.
    fn loner_at(&mut self, line: &[u8], at: usize, palette: &mut Palette) -> Result<Option<Code>> {
        let (Some(_), len) = bstr::decode_utf8(&line[at..]) else { return Ok(None) };
        if let Some(code) = self.cache.get(line, at, at + len) {
            return Ok(Some(code));
        }
        let point = &line[at..at + len];
        let code = palette.code(point);
        if self.loners.len() <= code.index() {
            self.loners.resize(code.index() + 1, None);
        }
        if !*self.loners[code.index()].get_or_insert_with(|| CellKind::stands_alone(point)) {
            return Ok(None);
        }
        self.cache.insert(point, code);
        code.narrow().into_iter().for_each(|code| self.vector_cache.insert(point, code));
        Ok(Some(code))
    }
}
