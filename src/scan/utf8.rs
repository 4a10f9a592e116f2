//! Turns UTF-8 into one byte a code point, through a small table of the code points that are known.
//!
//! The lane at which a code point ends looks up a slot by its last two bytes, and checks all its bytes against that
//! slot. If every such lane of a vector agrees, the slots' codes are packed together. ASCII stands for itself.

use fearless_simd::{Simd, dispatch, i8x64, prelude::*, u8x64};

use super::{LANES, level};

#[derive(Clone)]
pub struct CodePoints {
    /// By slot, a code point's bytes from the last backwards, with 0 before its first.
    bytes: [[u8; LANES]; 4],
    codes: [u8; LANES],
}

impl Default for CodePoints {
    fn default() -> Self {
        Self { bytes: [[0; LANES]; 4], codes: [0; LANES] }
    }
}

/// How much of the text was read, and how many codes that made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub end: usize,
    pub codes: usize,
}

impl CodePoints {
    /// Adds a code point of two to four bytes, in place of any other that has its slot.
    pub fn insert(&mut self, point: &[u8], code: u8) {
        let [.., before, last] = *point else { return };
        let slot = usize::from(last.wrapping_add(before)) % LANES;
        let mut backwards = point.iter().rev().copied();
        self.bytes.iter_mut().for_each(|table| table[slot] = backwards.next().unwrap_or(0));
        self.codes[slot] = code;
    }

    /// Translates from `start`, where a code point starts, to one where another does. It stops some way before the
    /// end of the text or of `codes`, a CR, a stray byte or an unknown code point, and does nothing below 3.
    pub fn translate(&self, text: &[u8], start: usize, codes: &mut [u8]) -> Progress {
        dispatch!(level(), simd => self.translate_with(simd, text, start, codes))
    }

    #[inline(always)]
    fn translate_with<S: Simd>(&self, simd: S, text: &[u8], start: usize, codes: &mut [u8]) -> Progress {
        let mut done = Progress { end: start, codes: 0 };
        let mut at = start;
        while let Some(around) = at.checked_sub(3).and_then(|from| text.get(from..)?.first_chunk::<{ LANES + 4 }>())
            && let Some(room) = codes[done.codes..].first_chunk_mut::<LANES>()
        {
            let (last, before) = (load(simd, &around[3..]), load(simd, &around[2..]));
            let slots = (last + before) & (LANES as u8 - 1);
            let third = load(simd, &self.bytes[2]).swizzle_dyn(slots);
            let fourth = load(simd, &self.bytes[3]).swizzle_dyn(slots);
            let is_known = last.simd_eq(load(simd, &self.bytes[0]).swizzle_dyn(slots))
                & before.simd_eq(load(simd, &self.bytes[1]).swizzle_dyn(slots))
                & (third.simd_eq(0) | third.simd_eq(load(simd, &around[1..])))
                & (fourth.simd_eq(0) | fourth.simd_eq(load(simd, around)));
            let is_ascii = last.simd_lt(128) & last.simd_ne(b'\r');
            // Continuation bytes are the lowest as signed numbers.
            let is_end = load(simd, &around[4..]).bitcast::<i8x64<S>>().simd_ge(-64);
            let ends = is_end.to_bitmask();
            if ends == 0 || ends & !(is_known | is_ascii).to_bitmask() != 0 {
                break;
            }
            is_ascii.select(last, load(simd, &self.codes).swizzle_dyn(slots)).compress(is_end).store_slice(room);
            done = Progress { end: at + ends.ilog2() as usize + 1, codes: done.codes + ends.count_ones() as usize };
            at += LANES;
        }
        done
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    u8x64::from_slice(simd, &bytes[..LANES])
}
