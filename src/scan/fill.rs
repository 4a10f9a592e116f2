//! Writes one byte at every place that a mask marks.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::{LANES, level};

/// Writes `byte` to `bytes[i]` wherever `words` has bit `i`.
pub fn fill(bytes: &mut [u8], words: &[u64], byte: u8) {
    let (chunks, tail) = bytes.as_chunks_mut::<LANES>();
    let last = words.get(chunks.len()).copied().unwrap_or(0);
    dispatch!(level(), simd => {
        for (chunk, &word) in chunks.iter_mut().zip(words) {
            let old = u8x64::load_array_ref(simd, chunk);
            mask8x64::from_bitmask(simd, word).select(u8x64::splat(simd, byte), old).store_slice(chunk);
        }
    });
    for (index, place) in tail.iter_mut().enumerate() {
        if last >> index & 1 == 1 {
            *place = byte;
        }
    }
}
