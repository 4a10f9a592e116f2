//! Arithmetic on long masks. The loops are plain: dispatch lets the compiler widen them.

use fearless_simd::dispatch;

use super::{LANES, level};

/// Keeps bit `i` of `words` only where `other` has bit `i + by`. Returns whether any bit is left.
pub fn and_shifted(words: &mut [u64], other: &[u64], by: isize) -> bool {
    dispatch!(level(), _simd => combine(words, other, by, #[inline(always)] |ours, theirs| ours & theirs)) != 0
}

/// Sets bit `i` of `words` where `other` has bit `i + by`.
pub fn or_shifted(words: &mut [u64], other: &[u64], by: isize) {
    dispatch!(level(), _simd => combine(words, other, by, #[inline(always)] |ours, theirs| ours | theirs));
}

pub fn count_ones(words: &[u64]) -> usize {
    dispatch!(level(), _simd => {
        let mut count = 0;
        for word in words {
            count += word.count_ones() as usize;
        }
        count
    })
}

/// Returns the union of the new words.
#[inline(always)]
fn combine(words: &mut [u64], other: &[u64], by: isize, operation: impl Fn(u64, u64) -> u64) -> u64 {
    let (skip, shift) = (by.div_euclid(LANES as isize), by.rem_euclid(LANES as isize));
    let funnel = |low: u64, high: u64| low >> shift | high << 1 << (63 - shift);
    // Between `start` and `end`, both words of `other` exist.
    let start = (-skip).clamp(0, words.len() as isize) as usize;
    let end = (other.len() as isize - 1 - skip).clamp(start as isize, words.len() as isize) as usize;
    let mut union = 0;
    if start < end {
        let other = &other[start.wrapping_add_signed(skip)..];
        for (word, (&low, &high)) in words[start..end].iter_mut().zip(other.iter().zip(&other[1..])) {
            *word = operation(*word, funnel(low, high));
            union |= *word;
        }
    }
    for index in (0..start).chain(end..words.len()) {
        let word_at = |index: usize| other.get(index.wrapping_add_signed(skip)).copied().unwrap_or(0);
        words[index] = operation(words[index], funnel(word_at(index), word_at(index + 1)));
        union |= words[index];
    }
    union
}
