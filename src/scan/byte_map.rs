//! Replaces each byte of a slice with its entry in a table.
//!
//! One shuffle looks up the 16 bytes that share a high nibble, so the cost is a step for each such group in use. A map
//! of a few values takes a few steps for a whole vector.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};

use super::{ByteSet, LANES, level};

/// A table from bytes to bytes, which starts with no entry.
#[derive(Debug, Clone, Default)]
pub struct ByteMap {
    /// `groups[byte >> 4][byte & 15]` is a byte's entry.
    groups: [[Option<u8>; 16]; 16],
    /// The high nibbles that have an entry, each with its group.
    shuffles: Vec<(u8, [u8; 16])>,
    keys: ByteSet,
}

impl ByteMap {
    /// The map of each byte for which `entry` returns a value.
    pub fn from_fn(mut entry: impl FnMut(u8) -> Option<u8>) -> Self {
        let mut map = Self::default();
        for (high, group) in (0..).zip(&mut map.groups) {
            *group = std::array::from_fn(|low| entry(high << 4 | low as u8));
            if group.iter().any(Option::is_some) {
                map.shuffles.push((high, group.map(Option::unwrap_or_default)));
            }
        }
        map.keys = ByteSet::from_fn(|byte| map.get(byte).is_some());
        map
    }

    fn get(&self, byte: u8) -> Option<u8> {
        self.groups[usize::from(byte >> 4)][usize::from(byte & 15)]
    }

    /// Whether each of the bytes has an entry.
    pub fn covers(&self, bytes: &[u8]) -> bool {
        self.keys.count(bytes) == bytes.len()
    }

    /// Writes the entry of each byte to the start of `out`. The map must [cover](Self::covers) the bytes.
    pub fn apply(&self, bytes: &[u8], out: &mut [u8]) {
        let (chunks, tail) = bytes.as_chunks::<LANES>();
        let (out_chunks, out_tail) = out[..bytes.len()].as_chunks_mut::<LANES>();
        dispatch!(level(), simd => {
            for (chunk, out) in chunks.iter().zip(out_chunks) {
                let vector = u8x64::load_array_ref(simd, chunk);
                let (highs, lows) = (vector >> 4, vector & 15);
                let mut entries = vector;
                for (high, group) in &self.shuffles {
                    let group = u8x64::block_splat(u8x16::load_array_ref(simd, group));
                    entries = highs.simd_eq(*high).select(group.swizzle_dyn_within_blocks(lows), entries);
                }
                entries.store_slice(out);
            }
        });
        for (&byte, out) in tail.iter().zip(out_tail) {
            *out = self.get(byte).unwrap_or_default();
        }
    }
}
