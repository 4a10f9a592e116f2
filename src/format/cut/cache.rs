//! The codes of short cells, by their bytes. It saves hashing each cell of a board that has few distinct ones.

use crate::board::{Bits, CellBuf, Code, Epoch, Palette};
use crate::error::Result;

const SLOT_BITS: u32 = 11;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    code: Code,
}

#[derive(Default)]
pub struct Cache {
    /// Empty until the first line.
    entries: Vec<Entry>,
    epoch: Epoch,
}

/// Up to seven bytes, and above them a bit that tells how many. So no key is 0.
#[inline]
fn key(line: &[u8], start: usize, end: usize) -> Option<u64> {
    let len = Some(end.wrapping_sub(start)).filter(|&len| len < 8)?;
    let bytes = match line.get(start..).and_then(<[u8]>::first_chunk) {
        Some(&eight) => u64::from_le_bytes(eight),
        None => line.get(start..end)?.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte)),
    };
    let top = 1 << (8 * len);
    Some(bytes & (top - 1) | top)
}

#[inline]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}

impl Cache {
    /// Forgets everything, and answers yes, if the palette is not the one of the last line.
    pub fn expire(&mut self, palette: &Palette) -> bool {
        let is_stale = self.epoch.has_passed(palette) || self.entries.is_empty();
        if is_stale {
            self.entries.clear();
            self.entries.resize(1 << SLOT_BITS, Entry { key: 0, code: Code::NOTHING });
        }
        is_stale
    }

    #[inline]
    pub fn get(&self, line: &[u8], start: usize, end: usize) -> Option<Code> {
        let key = key(line, start, end)?;
        self.entries.get(slot(key)).filter(|entry| entry.key == key).map(|entry| entry.code)
    }

    pub fn insert(&mut self, text: &[u8], code: Code) {
        if let Some(key) = key(text, 0, text.len()) {
            self.entries[slot(key)] = Entry { key, code };
        }
    }

    /// The hot loop: appends a batch of cells from `at` on, while each is known and its code takes one byte. `ends`
    /// marks where cells end, and `GAP` bytes follow each. Returns where the next cell starts.
    #[inline]
    pub fn push_batch<const GAP: usize>(
        &self,
        line: &[u8],
        mut at: usize,
        ends: &Bits,
        cells: &mut CellBuf,
    ) -> Result<usize> {
        let Some(narrow) = cells.narrow_mut() else { return Ok(at) };
        let (mut batch, mut len) = ([0; 128], 0);
        for (place, end) in batch.iter_mut().zip(ends.ones_from(at + 1 - GAP)) {
            let Some(code) = self.get(line, at, end).and_then(Code::narrow) else { break };
            (*place, len, at) = (code, len + 1, end + GAP);
        }
        narrow.extend_from_slice(&batch[..len]);
        Ok(at)
    }
}
