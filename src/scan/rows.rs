//! The run of equally long ASCII lines at the start of a buffer, which can be used as rows where they lie.
//!
//! One signed comparison finds every byte that is a line end, a low control character or not ASCII. The first such
//! byte gives the width, and with it where all later line ends must be. Narrow lines are checked several to a vector,
//! so they cost little more than wide ones.

use fearless_simd::{Simd, dispatch, i8x64, mask8x64, prelude::*, u8x64};

use super::{LANES, level, padded};

/// The number of bytes that one test skips in a long line.
const GROUP: usize = 4 * LANES;
/// The least byte that a plain row may hold. Line ends are below it, and so is ESC, which the reader must see.
const LEAST_PLAIN: i8 = 28;

/// For each length of line, the lanes of the last bytes of the lines that a vector holds whole.
const LINE_ENDS: [u64; LANES + 1] = {
    let mut table = [0; LANES + 1];
    let mut stride = 1;
    while stride <= LANES {
        let mut end = stride;
        while end <= LANES {
            table[stride] |= 1 << (end - 1);
            end += stride;
        }
        stride += 1;
    }
    table
};

/// The shape of some lines that are alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlainRows {
    pub width: usize,
    /// The width and the line end: one more for LF, two more for CRLF.
    pub stride: usize,
    pub count: usize,
}

/// The leading lines of `bytes` that hold only the bytes 28 to 127, and are alike in width and line end.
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

/// Counts the first line, which is known to be plain, and the lines like it that follow.
#[inline(always)]
fn count_lines<S: Simd, const END: usize>(simd: S, bytes: &[u8], width: usize, end: [u8; END]) -> usize {
    let (stride, rest) = (width + END, &bytes[width + END..]);
    if stride <= LANES {
        return 1 + count_short_lines(simd, rest, width, end);
    }
    let mut count = 1;
    for line in rest.chunks_exact(stride) {
        if line[width..] != end || has_special(simd, &line[..width]) {
            break;
        }
        count += 1;
    }
    count
}

/// Counts lines no longer than a vector. Each step starts at a line and takes as many as a vector holds, so their ends
/// are always in the same lanes.
#[inline(always)]
fn count_short_lines<S: Simd, const END: usize>(simd: S, mut bytes: &[u8], width: usize, end: [u8; END]) -> usize {
    let ends = LINE_ENDS[width + END];
    let (step, lines_in_step) = (ends.ilog2() as usize + 1, ends.count_ones() as usize);
    let (stencil, mut count) = (Stencil::new(simd, ends, end), 0);
    let faults = loop {
        let Some(chunk) = bytes.first_chunk() else {
            // The padding is a fault wherever it lies.
            break stencil.faults(padded(simd, bytes));
        };
        let faults = stencil.faults(u8x64::load_array_ref(simd, chunk));
        if faults << (LANES - step) != 0 {
            break faults;
        }
        count += lines_in_step;
        bytes = &bytes[step..];
    };
    let before_first_fault = !faults & faults.wrapping_sub(1);
    count + (ends & before_first_fault).count_ones() as usize
}

/// What each lane may hold, as one range: a byte fits if adding `lift` to it gives at least `floor`.
struct Stencil<S: Simd> {
    lift: i8x64<S>,
    floor: i8x64<S>,
}

impl<S: Simd> Stencil<S> {
    /// The stencil for plain lines whose last bytes are in the lanes `ends`.
    #[inline(always)]
    fn new<const END: usize>(simd: S, ends: u64, end: [u8; END]) -> Self {
        let (mut lift, mut floor) = (i8x64::splat(simd, 0), i8x64::splat(simd, LEAST_PLAIN));
        for (from_last, byte) in end.into_iter().rev().enumerate() {
            let lanes = mask8x64::from_bitmask(simd, ends >> from_last);
            lift = lanes.select(i8x64::splat(simd, i8::MAX - byte as i8), lift);
            floor = lanes.select(i8x64::splat(simd, i8::MAX), floor);
        }
        Self { lift, floor }
    }

    #[inline(always)]
    fn faults(&self, vector: u8x64<S>) -> u64 {
        (vector.bitcast::<i8x64<S>>() + self.lift).simd_lt(self.floor).to_bitmask()
    }
}

#[inline(always)]
fn has_special<S: Simd>(simd: S, bytes: &[u8]) -> bool {
    match bytes.last_chunk() {
        // Up to this length, aligning the loads and stopping early cost more than they save.
        Some(last) if bytes.len() <= 4 * GROUP => special(least(simd, u8x64::load_array_ref(simd, last), bytes)) != 0,
        _ => first_special(simd, bytes).is_some(),
    }
}

/// The index of the first byte that is not plain. Long stretches are skipped with one test for a group of vectors.
#[inline(always)]
fn first_special<S: Simd>(simd: S, bytes: &[u8]) -> Option<usize> {
    let mut start = 0;
    if let Some(first) = bytes.first_chunk() {
        let marks = special(u8x64::load_array_ref(simd, first));
        if marks != 0 {
            return Some(marks.trailing_zeros() as usize);
        }
        // Align the loads, since a load that straddles two cache lines costs as much as two.
        start = LANES - bytes.as_ptr().addr() % LANES;
        for group in bytes[start..].as_chunks::<GROUP>().0 {
            if special(least(simd, u8x64::splat(simd, 127), group)) != 0 {
                break;
            }
            start += GROUP;
        }
    }
    for chunk in bytes[start..].as_chunks::<LANES>().0 {
        let marks = special(u8x64::load_array_ref(simd, chunk));
        if marks != 0 {
            return Some(start + marks.trailing_zeros() as usize);
        }
        start += LANES;
    }
    // The last vector may overlap the bytes before it, which are known to be plain.
    let (vector, start) = match bytes.last_chunk() {
        Some(last) => (u8x64::load_array_ref(simd, last), bytes.len() - LANES),
        None => (padded(simd, bytes), 0),
    };
    let at = special(vector).trailing_zeros() as usize + start;
    (at < bytes.len()).then_some(at)
}

/// The signed minimum, lane by lane, of `first` and the whole vectors of `bytes`. It has a special byte if any does.
#[inline(always)]
fn least<S: Simd>(simd: S, first: u8x64<S>, bytes: &[u8]) -> u8x64<S> {
    let mut least = first.bitcast::<i8x64<S>>();
    for chunk in bytes.as_chunks::<LANES>().0 {
        least = least.min(u8x64::load_array_ref(simd, chunk).bitcast::<i8x64<S>>());
    }
    least.bitcast()
}

#[inline(always)]
fn special<S: Simd>(vector: u8x64<S>) -> u64 {
    vector.bitcast::<i8x64<S>>().simd_lt(LEAST_PLAIN).to_bitmask()
}
