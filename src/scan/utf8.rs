//! Turns UTF-8 into one byte a code point, through a small table of the code points that are known.
//!
//! The lane at which a code point ends looks up a slot by its last two bytes, and checks its bytes against that slot.
//! If every such lane of a vector agrees, the slots' codes are packed together. ASCII stands for itself.

use fearless_simd::{Simd, dispatch, i8x64, mask8x64, prelude::*, u8x64};

use super::{LANES, level, padded};

/// The codes of up to 64 code points.
#[derive(Clone)]
pub struct CodePoints {
    /// Each slot's code point, as bytes backwards from the last but one, with 0 before the first. The last is implied.
    bytes: [[u8; LANES]; 3],
    /// Each slot's code, or 0 if the slot is free.
    codes: [u8; LANES],
    has_four_bytes: bool,
}

impl Default for CodePoints {
    fn default() -> Self {
        Self { bytes: [[0; LANES]; 3], codes: [0; LANES], has_four_bytes: false }
    }
}

impl CodePoints {
    /// Adds a code point of two to four bytes, if its code fits a byte and its slot is free. Returns whether it did.
    pub fn insert(&mut self, point: &[u8], code: Option<u8>) -> bool {
        let ([.., before, last], Some(code @ 1..)) = (point, code) else { return false };
        let slot = usize::from(last.wrapping_add(*before)) % LANES;
        if self.codes[slot] != 0 {
            return false;
        }
        for (table, &byte) in self.bytes.iter_mut().zip(point.iter().rev().skip(1)) {
            table[slot] = byte;
        }
        self.codes[slot] = code;
        self.has_four_bytes |= point.len() == 4;
        true
    }

    /// Appends the codes of `text` from `start` on, and returns the index of the first code point not translated. It
    /// stops up to a vector before a line end, a stray byte or an unknown code point.
    #[inline]
    pub fn translate(&self, text: &[u8], start: usize, codes: &mut Vec<u8>) -> usize {
        start + dispatch!(level(), simd => self.translate_with(simd, &text[start..], codes))
    }

    #[inline(always)]
    fn translate_with<S: Simd>(&self, simd: S, text: &[u8], codes: &mut Vec<u8>) -> usize {
        let mut done = 0;
        let mut len = codes.len();
        let mut previous = u8x64::splat(simd, 0);
        for at in (0..text.len()).step_by(LANES) {
            let (vector, lanes) = match text[at..].first_chunk() {
                Some(chunk) => (u8x64::load_array_ref(simd, chunk), u64::MAX),
                None => (padded(simd, &text[at..]), (1 << (text.len() - at)) - 1),
            };
            let following = u8x64::splat(simd, text.get(at + LANES).copied().unwrap_or(0));
            let is_end = !is_continuation(vector.slide::<1>(following));
            let ends = is_end.to_bitmask() & lanes;
            let (found, is_known) = self.look_up(simd, previous, vector);
            if ends == 0 || ends & !is_known.to_bitmask() != 0 {
                break;
            }
            if codes.len() < len + LANES {
                // Room for many steps, but not so much that an early stop wastes time on it.
                codes.resize(len + LANES + (text.len() - at).min(16 * LANES) / LANES * LANES, 0);
            }
            found.compress(is_end).store_slice(&mut codes[len..len + LANES]);
            len += ends.count_ones() as usize;
            done = at + ends.ilog2() as usize + 1;
            previous = vector;
        }
        codes.truncate(len);
        done
    }

    /// For each lane, the code of the code point that ends there, and whether a known code point does.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, previous: u8x64<S>, last: u8x64<S>) -> (u8x64<S>, mask8x64<S>) {
        let before = previous.slide::<{ LANES - 1 }>(last);
        let slots = (last + before) & (LANES as u8 - 1);
        let codes = u8x64::load_array_ref(simd, &self.codes).swizzle_dyn(slots);
        let second = u8x64::load_array_ref(simd, &self.bytes[0]).swizzle_dyn(slots);
        let third = u8x64::load_array_ref(simd, &self.bytes[1]).swizzle_dyn(slots);
        let mut is_listed = is_continuation(last)
            & codes.simd_ne(0)
            & second.simd_eq(before)
            & (third.simd_eq(0) | third.simd_eq(previous.slide::<{ LANES - 2 }>(last)));
        if self.has_four_bytes {
            let fourth = u8x64::load_array_ref(simd, &self.bytes[2]).swizzle_dyn(slots);
            is_listed &= fourth.simd_eq(0) | fourth.simd_eq(previous.slide::<{ LANES - 3 }>(last));
        }
        let is_ascii = last.simd_lt(128) & last.simd_ne(b'\r') & last.simd_ne(b'\n');
        (is_ascii.select(last, codes), is_listed | is_ascii)
    }
}

/// Marks the UTF-8 continuation bytes, which are the lowest bytes when read as signed numbers.
#[inline(always)]
fn is_continuation<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    bytes.bitcast::<i8x64<S>>().simd_lt(-64)
}
