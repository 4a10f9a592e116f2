//! Arithmetic on long masks. The loops are plain: dispatch lets the compiler widen them.

use std::ops::Range;

use fearless_simd::dispatch;

use super::{LANES, level};

/// For a mask of at most this many words, a plain loop finishes before a wide loop has been set up.
const SHORT: usize = 4;

/// Keeps bit `i` of `words` only where `other` has bit `i + by`. Returns whether any bit is left.
#[inline]
pub fn and_shifted(words: &mut [u64], other: &[u64], by: isize) -> bool {
    if words.len() <= SHORT {
        return combine_each(words, other, by, |ours, theirs| ours & theirs) != 0;
    }
    dispatch!(level(), _simd => combine(words, other, by, #[inline(always)] |ours, theirs| ours & theirs)) != 0
}

/// Makes bit `i` of `words` bit `i + by` of `other`. Returns whether any bit is set.
#[inline]
pub fn copy_shifted(words: &mut [u64], other: &[u64], by: isize) -> bool {
    if words.len() <= SHORT {
        return combine_each(words, other, by, |_, theirs| theirs) != 0;
    }
    dispatch!(level(), _simd => combine(words, other, by, #[inline(always)] |_, theirs| theirs)) != 0
}

/// A mask as it is seen from `by` bits further on. Beyond its ends it is clear.
#[derive(Clone, Copy, Default)]
pub struct Shifted<'a> {
    pub words: &'a [u64],
    pub by: isize,
}

impl Shifted<'_> {
    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        let (skip, shift) = (self.by.div_euclid(LANES as isize), self.by.rem_euclid(LANES as isize));
        let word_at = |index: usize| self.words.get(index.wrapping_add_signed(skip)).copied().unwrap_or(0);
        funnel(word_at(index), word_at(index + 1), shift)
    }
}

/// Makes `words` the bits that all of four masks have, in one pass. Returns whether there are any.
pub fn intersect(words: &mut [u64], masks: [Shifted<'_>; 4]) -> bool {
    let mut inner = 0..words.len();
    for mask in masks {
        let own = inner_words(words.len(), mask.words, mask.by);
        inner.start = inner.start.max(own.start);
        inner.end = inner.end.min(own.end).max(inner.start);
    }
    let mut union = 0;
    for index in (0..inner.start).chain(inner.end..words.len()) {
        words[index] = masks.iter().fold(u64::MAX, |word, mask| word & mask.word(index));
        union |= words[index];
    }
    if !inner.is_empty() {
        union |= dispatch!(level(), _simd => intersect_inner(&mut words[inner.clone()], inner.start, masks));
    }
    union != 0
}

/// The fast loop of [`intersect`], for words from `start` on that are inner for every mask. Returns their union.
#[inline(always)]
fn intersect_inner(words: &mut [u64], start: usize, masks: [Shifted<'_>; 4]) -> u64 {
    let len = words.len();
    let reader = |Shifted { words: own, by }| {
        let own = &own[start.wrapping_add_signed(by.div_euclid(LANES as isize))..];
        let shift = by.rem_euclid(LANES as isize) as u32;
        // With no shift both halves are the same word, which saves the third shift of `funnel`.
        let (low, high) = (&own[..len], &own[usize::from(shift > 0)..][..len]);
        move |index: usize| low[index] >> shift | high[index].wrapping_shl(64 - shift)
    };
    let (a, b, c, d) = (reader(masks[0]), reader(masks[1]), reader(masks[2]), reader(masks[3]));
    let mut union = 0;
    for (word, index) in words.iter_mut().zip(0..len) {
        *word = a(index) & b(index) & c(index) & d(index);
        union |= *word;
    }
    union
}

/// The *inner* words among `len`: the words whose two source words in `other`, `by` bits further on, both exist.
#[inline(always)]
fn inner_words(len: usize, other: &[u64], by: isize) -> Range<usize> {
    let skip = by.div_euclid(LANES as isize);
    let start = (-skip).clamp(0, len as isize);
    start as usize..(other.len() as isize - 1 - skip).clamp(start, len as isize) as usize
}

/// Sets bit `i` of `words` where `other` has bit `i + by`.
pub fn or_shifted(words: &mut [u64], other: &[u64], by: isize) {
    dispatch!(level(), _simd => combine(words, other, by, #[inline(always)] |ours, theirs| ours | theirs));
}

/// The number of set bits.
pub fn count_ones(words: &[u64]) -> usize {
    dispatch!(level(), _simd => {
        let mut count = 0;
        for word in words {
            count += word.count_ones() as usize;
        }
        count
    })
}

/// The word that starts `shift` bits into `low`.
#[inline(always)]
fn funnel(low: u64, high: u64, shift: isize) -> u64 {
    low >> shift | high << 1 << (63 - shift)
}

/// Combines each word with the 64 bits of `other` that lie `by` further on. Returns the union of the new words.
#[inline(always)]
fn combine(words: &mut [u64], other: &[u64], by: isize, operation: impl Fn(u64, u64) -> u64) -> u64 {
    let (skip, shift) = (by.div_euclid(LANES as isize), by.rem_euclid(LANES as isize));
    let Range { start, end } = inner_words(words.len(), other, by);
    let mut union = combine_each(&mut words[..start], other, by, &operation);
    if start < end {
        let other = &other[start.wrapping_add_signed(skip)..];
        for (word, (&low, &high)) in words[start..end].iter_mut().zip(other.iter().zip(&other[1..])) {
            *word = operation(*word, funnel(low, high, shift));
            union |= *word;
        }
    }
    union | combine_each(&mut words[end..], other, by + (end * LANES) as isize, &operation)
}

/// The bounds-checked form of [`combine`], which goes a word at a time. Beyond its ends `other` is clear.
#[inline(always)]
fn combine_each(words: &mut [u64], other: &[u64], by: isize, operation: impl Fn(u64, u64) -> u64) -> u64 {
    let mut union = 0;
    for (index, word) in words.iter_mut().enumerate() {
        *word = operation(*word, Shifted { words: other, by }.word(index));
        union |= *word;
    }
    union
}
