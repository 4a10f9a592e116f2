//! One bit for each cell of a row or block.

use std::ops::Range;

use crate::scan::{self, LANES};

/// A mask: a list of bits, the first in the lowest place of the first word.
#[derive(Debug, Clone, Default)]
pub struct Bits {
    /// The bits from `len` on are clear.
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    /// The number of bits, set or clear.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The bits, [`LANES`] to a word.
    pub fn words(&self) -> &[u64] {
        debug_assert_eq!(self.words.len(), self.len.div_ceil(LANES));
        &self.words
    }

    /// Makes room for `len` bits of any value, for a kernel that writes all of them.
    #[inline]
    pub fn overwrite(&mut self, len: usize) -> &mut [u64] {
        if len != self.len {
            self.words.resize(len.div_ceil(LANES), 0);
            self.len = len;
        }
        &mut self.words
    }

    /// Resizes the mask to `len` bits, and clears them all.
    #[inline]
    pub fn reset(&mut self, len: usize) {
        match self.overwrite(len) {
            [word] => *word = 0,
            words => words.fill(0),
        }
    }

    /// Resizes the mask to `len` bits, and sets them all.
    pub fn fill(&mut self, len: usize) {
        self.overwrite(len).fill(u64::MAX);
        self.clear_spare();
    }

    /// Resizes the mask to `len` bits, and sets each to `bit(index)`.
    #[inline]
    pub fn assign(&mut self, len: usize, bit: impl Fn(usize) -> bool) {
        for (word, start) in self.overwrite(len).iter_mut().zip((0..).step_by(LANES)) {
            let mut bits = 0;
            for index in (start..len.min(start + LANES)).rev() {
                bits = bits << 1 | u64::from(bit(index));
            }
            *word = bits;
        }
    }

    /// Clears each set bit for whose index `keeps` is false.
    #[inline]
    pub fn retain(&mut self, keeps: impl Fn(usize) -> bool) {
        for (word, start) in self.words.iter_mut().zip((0..).step_by(LANES)) {
            let ones = Ones { words: &[], index: 0, word: *word };
            for bit in ones {
                if !keeps(start + bit) {
                    *word &= !(1 << bit);
                }
            }
        }
    }

    /// Overwrites this mask with a copy of `other`.
    pub fn copy_from(&mut self, other: &Self) {
        self.overwrite(other.len).copy_from_slice(&other.words);
    }

    /// Drops bits from the end, or adds clear ones.
    pub fn resize(&mut self, len: usize) {
        self.overwrite(len);
        self.clear_spare();
    }

    fn clear_spare(&mut self) {
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (self.len.wrapping_neg() % LANES);
        }
    }

    /// Whether a bit is set. Bits past the end count as clear.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words.get(index / LANES).is_some_and(|word| word >> (index % LANES) & 1 == 1)
    }

    /// The bits in `range`, moved to the low end of a word. The range must be in bounds and at most a word long.
    #[inline]
    pub fn word_in(&self, range: Range<usize>) -> u64 {
        debug_assert!(range.len() <= LANES && range.end <= self.len);
        let word_at = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        let pair = word_at(range.start / LANES) | word_at(range.start / LANES + 1) << LANES;
        (pair >> (range.start % LANES)) as u64 & !u64::MAX.unbounded_shl(range.len() as u32)
    }

    /// Sets a bit, which must be in bounds.
    #[inline]
    pub fn set(&mut self, index: usize) {
        self.words[index / LANES] |= 1 << (index % LANES);
    }

    /// Sets a bit, first growing the mask with clear bits if the index is past the end.
    #[inline]
    pub fn grow_and_set(&mut self, index: usize) {
        self.overwrite(self.len.max(index + 1));
        self.set(index);
    }

    /// Clears the bits from the first set bit of `marks` up to the second, from the third up to the fourth, and so on.
    pub fn clear_between_pairs(&mut self, marks: &Self) {
        let mut is_inside = false;
        for (word, &marks) in self.words.iter_mut().zip(&marks.words) {
            // Each bit becomes the parity of the marks up to it.
            let mut inside = marks ^ u64::from(is_inside);
            for shift in [1, 2, 4, 8, 16, 32] {
                inside ^= inside << shift;
            }
            *word &= !inside;
            is_inside = inside >> (LANES - 1) == 1;
        }
    }

    /// Flips every bit.
    pub fn invert(&mut self) {
        for word in &mut self.words {
            *word = !*word;
        }
        self.clear_spare();
    }

    /// Keeps bit `i` only where `other` has bit `i + by`. Returns whether any bit is left.
    pub fn and_shifted(&mut self, other: &Self, by: isize) -> bool {
        if let ([ours], [theirs]) = (&mut self.words[..], &other.words[..]) {
            *ours &= shifted(*theirs, by);
            return *ours != 0;
        }
        scan::and_shifted(&mut self.words, &other.words, by)
    }

    /// Sets bit `i` where `other` has bit `i + by`.
    pub fn or_shifted(&mut self, other: &Self, by: isize) {
        if let ([ours], [theirs]) = (&mut self.words[..], &other.words[..]) {
            *ours |= shifted(*theirs, by);
            return self.clear_spare();
        }
        // Only the words that `other` reaches, so that a short mask costs little in a long one.
        let word_of = |bit: isize| (bit.max(0) as usize / LANES).min(self.words.len());
        let reached = word_of(-by)..word_of(other.len as isize - by + LANES as isize);
        let by = by + (reached.start * LANES) as isize;
        scan::or_shifted(&mut self.words[reached], &other.words, by);
        self.clear_spare();
    }

    /// Whether two set bits are next to each other.
    pub fn has_adjacent_ones(&self) -> bool {
        let next_words = self.words.iter().skip(1).chain([&0]);
        self.words.iter().zip(next_words).any(|(word, next)| word & (word >> 1 | next << (LANES - 1)) != 0)
    }

    /// The number of set bits.
    pub fn count(&self) -> usize {
        scan::count_ones(&self.words)
    }

    /// The number of set bits in the part of `range` that exists.
    pub fn count_in(&self, range: Range<usize>) -> usize {
        let end = range.end.min(self.len);
        if range.start >= end {
            return 0;
        }
        let words = &self.words[range.start / LANES..end.div_ceil(LANES)];
        let before = words[0] & !(u64::MAX << (range.start % LANES));
        let after = words[words.len() - 1] & !(u64::MAX >> (end.wrapping_neg() % LANES));
        words.iter().map(|word| word.count_ones() as usize).sum::<usize>()
            - (before.count_ones() + after.count_ones()) as usize
    }

    /// The index of the last set bit.
    pub fn last_one(&self) -> Option<usize> {
        let index = self.words.iter().rposition(|&word| word != 0)?;
        Some(index * LANES + self.words[index].ilog2() as usize)
    }

    /// The indices of the set bits, in order.
    #[inline]
    pub fn ones(&self) -> Ones<'_> {
        self.ones_from(0)
    }

    /// The indices of the set bits from `start` on, in order.
    #[inline]
    pub fn ones_from(&self, start: usize) -> Ones<'_> {
        let index = start / LANES;
        let word = self.words.get(index).map_or(0, |word| word & u64::MAX << (start % LANES));
        Ones { words: &self.words, index, word }
    }
}

/// Moves bit `i + by` of `word` to bit `i`. For a mask of one word, this is cheaper than starting a SIMD kernel.
#[inline]
fn shifted(word: u64, by: isize) -> u64 {
    let distance = by.unsigned_abs().min(LANES) as u32;
    if by < 0 { word.unbounded_shl(distance) } else { word.unbounded_shr(distance) }
}

/// An iterator over the indices of set bits.
pub struct Ones<'a> {
    words: &'a [u64],
    index: usize,
    /// The bits of `words[index]` that have not been yielded yet.
    word: u64,
}

impl Iterator for Ones<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.words.get(self.index)?;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(self.index * LANES + bit)
    }
}
