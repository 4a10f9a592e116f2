//! The run of equally long ASCII lines at the start of a buffer, which can be used as rows where they lie.
//!
//! One signed comparison finds every byte that is a line end, a low control character or not ASCII. The first such
//! byte gives the width, and with it a mask of where all later line ends must be. The run lasts while the two agree,
//! so narrow rows cost no more than wide ones.

use fearless_simd::{Simd, dispatch, i8x64, prelude::*, u8x64};

use super::{LANES, Tail, level};

const GROUP: usize = 4 * LANES;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlainRows {
    pub width: usize,
    /// The width and the line end: one more for LF, two more for CRLF.
    pub stride: usize,
    pub count: usize,
}

/// The leading lines of `bytes` that hold only the bytes 14 to 127, and are alike in width and line end.
#[inline]
pub fn plain_rows(bytes: &[u8]) -> Option<PlainRows> {
    dispatch!(level(), simd => find_rows(simd, bytes))
}

#[inline(always)]
fn find_rows<S: Simd>(simd: S, bytes: &[u8]) -> Option<PlainRows> {
    let width = first_special(simd, bytes)?;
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
    let (stride, rest) = (width + END, &bytes[width + END..]);
    if stride > 4 * GROUP {
        let mut count = 1;
        for line in rest.chunks_exact(stride) {
            if line[width..] != end || first_special(simd, line) != Some(width) {
                break;
            }
            count += 1;
        }
        return count;
    }
    let mut comb = 1u64;
    let mut span = stride;
    while span < LANES {
        (comb, span) = (comb | comb << span, 2 * span);
    }
    // As many whole strides as a vector holds.
    let leap = if stride < LANES { usize::from(LANES as u8 / stride as u8) * stride } else { 0 };
    // For each byte of the line end, where in `rest` it is next due.
    let mut due: [usize; END] = std::array::from_fn(|index| width + index);
    let fault = first_marked(
        simd,
        rest,
        #[inline(always)]
        |vector, lanes| {
            let (mut unexpected, mut missing) = (special(vector), 0);
            for (due, byte) in due.iter_mut().zip(end) {
                if *due < lanes.end {
                    let len = lanes.end - lanes.start;
                    let expected = comb << (*due - lanes.start) & u64::MAX >> (LANES - len);
                    unexpected &= !(expected << lanes.skipped);
                    missing |= expected << lanes.skipped & !vector.simd_eq(byte).to_bitmask();
                    // The same place both ways, but the first does not wait for the mask.
                    *due = if len == LANES {
                        *due + if *due + leap < lanes.end { leap + stride } else { leap }
                    } else {
                        lanes.start + expected.ilog2() as usize + stride
                    };
                }
            }
            unexpected | missing
        },
    );
    1 + fault.unwrap_or(rest.len()) / stride
}

/// Long stretches are passed over a group of vectors at a test.
#[inline(always)]
fn first_special<S: Simd>(simd: S, bytes: &[u8]) -> Option<usize> {
    let mut start = 0;
    if bytes.first_chunk().is_some_and(
        #[inline(always)]
        |first| special(u8x64::load_array_ref(simd, first)) == 0,
    ) {
        start = LANES - bytes.as_ptr().addr() % LANES;
        for group in bytes[start..].as_chunks::<GROUP>().0 {
            let mut least = i8x64::splat(simd, i8::MAX);
            for chunk in group.as_chunks::<LANES>().0 {
                least = least.min(u8x64::load_array_ref(simd, chunk).bitcast::<i8x64<S>>());
            }
            if special(least.bitcast()) != 0 {
                break;
            }
            start += GROUP;
        }
    }
    Some(
        start
            + first_marked(
                simd,
                &bytes[start..],
                #[inline(always)]
                |vector, _| special(vector),
            )?,
    )
}

/// The bytes `start..end` of a slice, which a vector holds after `skipped` others.
#[derive(Clone, Copy)]
struct Lanes {
    start: usize,
    end: usize,
    skipped: usize,
}

/// The index of the first byte whose lane `mark` sets. Each byte is shown to it once, in order.
#[inline(always)]
fn first_marked<S: Simd>(simd: S, bytes: &[u8], mut mark: impl FnMut(u8x64<S>, Lanes) -> u64) -> Option<usize> {
    let mut start = 0;
    // A load that straddles two cache lines costs two, so the first vector takes only what aligns the others.
    if let Some(first) = bytes.first_chunk() {
        start = LANES - bytes.as_ptr().addr() % LANES;
        let marks = mark(u8x64::load_array_ref(simd, first), Lanes { start: 0, end: start, skipped: 0 });
        if (marks.trailing_zeros() as usize) < start {
            return Some(marks.trailing_zeros() as usize);
        }
    }
    let rest = &bytes[start..];
    for chunk in rest.as_chunks::<LANES>().0 {
        let marks = mark(u8x64::load_array_ref(simd, chunk), Lanes { start, end: start + LANES, skipped: 0 });
        if marks != 0 {
            return Some(start + marks.trailing_zeros() as usize);
        }
        start += LANES;
    }
    let tail = Tail::of(simd, rest)?;
    let marks = tail.own(mark(tail.vector, Lanes { start, end: bytes.len(), skipped: tail.before }));
    (marks != 0).then(|| start + marks.trailing_zeros() as usize)
}

#[inline(always)]
fn special<S: Simd>(vector: u8x64<S>) -> u64 {
    vector.bitcast::<i8x64<S>>().simd_lt(14).to_bitmask()
}
