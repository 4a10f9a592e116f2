//! The run of equally long ASCII lines at the start of a buffer, which can be used as rows where they lie.
//!
//! One signed comparison finds every byte that is a line end, a low control character or not ASCII. The run
//! lasts while each such byte is the line end that the first line predicts.

use fearless_simd::{Simd, dispatch, i8x64, prelude::*, u8x64};

use super::{LANES, Tail, level};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlainRows {
    pub width: usize,
    /// The width and the line end: one more for LF, two more for CRLF.
    pub stride: usize,
    pub count: usize,
}

/// The leading lines of `bytes` that hold only the bytes 14 to 127, and are alike in width and line end.
pub fn plain_rows(bytes: &[u8]) -> Option<PlainRows> {
    dispatch!(level(), simd => find_rows(simd, bytes))
}

#[inline(always)]
fn find_rows<S: Simd>(simd: S, bytes: &[u8]) -> Option<PlainRows> {
    let mut width = None;
    each_special(
        simd,
        bytes,
        #[inline(always)]
        |at| {
            width = Some(at);
            false
        },
    );
    let width = width?;
    let (stride, count) = match bytes[width..] {
        [b'\n', ..] => (width + 1, count_lines(simd, bytes, width, *b"\n")),
        [b'\r', b'\n', ..] => (width + 2, count_lines(simd, bytes, width, *b"\r\n")),
        _ => return None,
    };
    Some(PlainRows { width, stride, count })
}

/// Counts the first line, which is known to be good, and those like it that follow.
#[inline(always)]
fn count_lines<S: Simd, const END: usize>(simd: S, bytes: &[u8], width: usize, end: [u8; END]) -> usize {
    let rest = &bytes[width + END..];
    let (mut expected, mut ends_seen) = (width, 0);
    each_special(
        simd,
        rest,
        #[inline(always)]
        |at| {
            if at != expected || rest[at] != end[ends_seen % END] {
                return false;
            }
            ends_seen += 1;
            expected += if ends_seen % END == 0 { width + 1 } else { 1 };
            true
        },
    );
    1 + ends_seen / END
}

/// Calls `go_on` with the place of each special byte, until it answers no.
#[inline(always)]
fn each_special<S: Simd>(simd: S, bytes: &[u8], mut go_on: impl FnMut(usize) -> bool) {
    let mut start = 0;
    for chunk in bytes.as_chunks::<LANES>().0 {
        if !each_bit(special(u8x64::load_array_ref(simd, chunk)), start, &mut go_on) {
            return;
        }
        start += LANES;
    }
    if let Some(tail) = Tail::of(simd, bytes) {
        each_bit(tail.own(special(tail.vector)), start, &mut go_on);
    }
}

#[inline(always)]
fn special<S: Simd>(vector: u8x64<S>) -> u64 {
    vector.bitcast::<i8x64<S>>().simd_lt(14).to_bitmask()
}

#[inline(always)]
fn each_bit(mut bits: u64, start: usize, go_on: &mut impl FnMut(usize) -> bool) -> bool {
    while bits != 0 {
        if !go_on(start + bits.trailing_zeros() as usize) {
            return false;
        }
        bits &= bits - 1;
    }
    true
}
