//! Arithmetic on long masks. The loops are plain: dispatch lets the compiler widen them.

use fearless_simd::dispatch;

use super::{LANES, level};

/// A mask of at most so many words is done before a wide loop has been set up.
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
    // Between `start` and `end`, both words of `other` exist.
    let start = (-skip).clamp(0, words.len() as isize) as usize;
    let end = (other.len() as isize - 1 - skip).clamp(start as isize, words.len() as isize) as usize;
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

/// As [`combine`], a word at a time. Beyond its ends `other` is clear.
#[inline(always)]
fn combine_each(words: &mut [u64], other: &[u64], by: isize, operation: impl Fn(u64, u64) -> u64) -> u64 {
    let (skip, shift) = (by.div_euclid(LANES as isize), by.rem_euclid(LANES as isize));
    let word_at = |index: usize| other.get(index.wrapping_add_signed(skip)).copied().unwrap_or(0);
    let mut union = 0;
    for (index, word) in words.iter_mut().enumerate() {
        *word = operation(*word, funnel(word_at(index), word_at(index + 1), shift));
        union |= *word;
    }
    union
}
