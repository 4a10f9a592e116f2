//! Cuts a line of UTF-8 into characters as a person sees them.
//!
//! The rule is the Unicode grapheme cluster, at the price of an automaton's search for each cell. But most code
//! points stand alone: two of them side by side are always two cells. Those are found through a mask of first
//! bytes and a small cache, and the automaton runs only around the others.

use std::sync::LazyLock;

use crate::board::limits::Grow;
use crate::board::{Bits, CellBuf, Code, Epoch, Grain, Palette};
use crate::error::Result;
use crate::scan::ByteSet;

const CACHE_BITS: u32 = 11;

static FIRST_BYTES: LazyLock<ByteSet> = LazyLock::new(|| ByteSet::from_fn(|byte| byte & 0xc0 != 0x80));

#[derive(Default)]
pub struct Characters {
    starts: Bits,
    cache: Cache,
    /// By code, whether a code point stands alone, where that is known.
    loners: Vec<Option<bool>>,
    epoch: Epoch,
}

/// Code points that stand alone, by their bytes.
#[derive(Default)]
struct Cache(Vec<Entry>);

#[derive(Clone, Copy)]
struct Entry {
    key: u32,
    code: Code,
}

impl Cache {
    fn reset(&mut self) {
        self.0.clear();
        self.0.resize(1 << CACHE_BITS, Entry { key: 0, code: Code(0) });
    }

    #[inline]
    fn slot(key: u32) -> usize {
        (key.wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS)) as usize
    }

    /// The code of the code point at `start..end`, if it is cached.
    #[inline]
    fn get(&self, line: &[u8], start: usize, end: usize) -> Option<Code> {
        const OWN_BYTES: [u32; 4] = [0xff, 0xffff, 0xff_ffff, 0xffff_ffff];
        let own = OWN_BYTES.get((end - start).wrapping_sub(1))?;
        let key = match line.get(start..start + 4) {
            Some(&[a, b, c, d]) => u32::from_le_bytes([a, b, c, d]) & own,
            _ => Self::key(&line[start..end]),
        };
        self.0.get(Self::slot(key)).filter(|entry| entry.key == key).map(|entry| entry.code)
    }

    fn key(point: &[u8]) -> u32 {
        point.iter().rev().fold(0, |key, &byte| key << 8 | u32::from(byte))
    }
}

/// Whether all bytes were UTF-8.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    Valid,
    StrayBytes,
}

impl Characters {
    pub fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        if self.cache.0.is_empty() || self.epoch != palette.epoch() {
            self.cache.reset();
            self.loners.clear();
            self.epoch = palette.epoch();
        }
        FIRST_BYTES.mask(line, self.starts.overwrite(line.len())?);
        let mut validity = Validity::Valid;
        let mut at = 0;
        while at < line.len() {
            let run_start = at;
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
                let cell = &line[at..][..Grain::Characters.first_character(&line[at..])];
                if matches!(cell, [128..=255]) {
                    validity = Validity::StrayBytes;
                }
                cells.push(palette.code(cell)?)?;
                at += cell.len();
            }
        }
        Ok(validity)
    }

    /// Appends the code points that stand alone from `at` on, and returns where they end.
    fn push_loners(
        &mut self,
        line: &[u8],
        mut at: usize,
        palette: &mut Palette,
        cells: &mut CellBuf,
    ) -> Result<usize> {
        loop {
            at = self.push_cached(line, at, cells)?;
            let Some(code) = self.loner_at(line, at, palette)? else { return Ok(at) };
            cells.push(code)?;
            at += palette.text(code).len();
        }
    }

    /// The hot loop: goes on while the cache has each code point, with a code of one byte.
    fn push_cached(&self, line: &[u8], mut at: usize, cells: &mut CellBuf) -> Result<usize> {
        let Some(narrow) = cells.narrow_mut() else { return Ok(at) };
        let mut ends = self.starts.ones_from(at + 1);
        let mut batch = [0; 64];
        loop {
            let mut len = 0;
            while len < batch.len() {
                let Some(end) = ends.next() else { break };
                let Some(code) = self.cache.get(line, at, end).and_then(Code::narrow) else { break };
                batch[len] = code;
                (len, at) = (len + 1, end);
            }
            narrow.try_extend(&batch[..len])?;
            if len < batch.len() {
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
        let code = palette.code(point)?;
        if self.loners.len() <= code.index() {
            self.loners.try_resize(code.index() + 1, None)?;
        }
        if !*self.loners[code.index()].get_or_insert_with(|| Grain::stands_alone(point)) {
            return Ok(None);
        }
        let key = Cache::key(point);
        self.cache.0[Cache::slot(key)] = Entry { key, code };
        Ok(Some(code))
    }
}
