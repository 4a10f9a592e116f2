//! Counts the neighbours of 512 cells at once.
//!
//! The neighbours in one direction are the mask, shifted. Bit-wise adders sum these into four masks, one for each
//! binary digit of the count. Any set of counts is then a fixed formula on the digits, with coefficients that are all
//! ones or all zeros, so every rule runs at the same speed.

use fearless_simd::{Simd, dispatch, prelude::*, u64x8};

use super::level;

/// The number of words of a mask that are worked on at once.
pub const GROUP: usize = 8;

/// Which cells are a cell's neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Neighbours {
    /// The eight cells at a cell's sides and corners.
    SidesAndCorners,
    /// The four cells at a cell's sides.
    Sides,
}

impl Neighbours {
    /// The number of neighbours.
    pub fn size(self) -> u8 {
        match self {
            Self::SidesAndCorners => 8,
            Self::Sides => 4,
        }
    }
}

/// Some of the numbers from 0 to 8.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CountSet(u16);

impl CountSet {
    /// The numbers for which `is_member` holds.
    pub fn from_fn(is_member: impl Fn(u8) -> bool) -> Self {
        Self((0..=8).filter(|&count| is_member(count)).map(|count| 1 << count).sum())
    }

    /// Whether a number up to 8 is in the set.
    #[inline]
    pub fn contains(self, count: u8) -> bool {
        self.0 >> count & 1 == 1
    }
}

/// A [`CountSet`] as an XOR of products of a count's digits (its algebraic normal form). Word `n` is all ones if the
/// product of the digits that are set in `n` is a term of the XOR.
#[derive(Debug, Clone, Copy)]
pub struct Formula([u64; 9]);

impl From<CountSet> for Formula {
    fn from(counts: CountSet) -> Self {
        Self(std::array::from_fn(|digits| {
            let subsets = (0..=8).filter(|&count| usize::from(count) & !digits == 0 && counts.contains(count));
            if subsets.count() % 2 == 1 { u64::MAX } else { 0 }
        }))
    }
}

impl Formula {
    /// Whether a number up to 8 is in the set.
    pub(super) fn contains(&self, count: usize) -> bool {
        let products = (0..self.0.len()).filter(|&digits| digits & !count == 0 && self.0[digits] != 0);
        products.count() % 2 == 1
    }
}

/// A count for each cell of a group, as its binary digits.
#[derive(Clone, Copy)]
pub(super) struct Counts<S: Simd> {
    ones: u64x8<S>,
    twos: u64x8<S>,
    fours: u64x8<S>,
    eights: u64x8<S>,
}

/// The sum of two or three masks.
struct Sum<S: Simd> {
    low: u64x8<S>,
    carry: u64x8<S>,
}

#[inline(always)]
fn half_add<S: Simd>(a: u64x8<S>, b: u64x8<S>) -> Sum<S> {
    Sum { low: a ^ b, carry: a & b }
}

#[inline(always)]
fn full_add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> Sum<S> {
    let odd = a ^ b;
    Sum { low: odd ^ c, carry: (a & b) | (odd & c) }
}

/// For each cell of a group, the bit to its left, its own, and the bit to its right.
struct Across<S: Simd> {
    left: u64x8<S>,
    own: u64x8<S>,
    right: u64x8<S>,
}

impl<S: Simd> Across<S> {
    /// Loads a group. `words` starts one word before it.
    #[inline(always)]
    fn load(simd: S, words: &[u64]) -> Self {
        let words = &words[..GROUP + 2];
        let before = u64x8::from_slice(simd, &words[..GROUP]);
        let own = u64x8::from_slice(simd, &words[1..=GROUP]);
        let after = u64x8::from_slice(simd, &words[2..]);
        Self { left: own << 1 | before >> 63, own, right: own >> 1 | after << 63 }
    }

    /// Loads a group in which each word is a whole row, with nothing beside it.
    #[inline(always)]
    fn load_alone(simd: S, words: &[u64]) -> Self {
        let own = u64x8::from_slice(simd, &words[..GROUP]);
        Self { left: own << 1, own, right: own >> 1 }
    }
}

impl<S: Simd> Counts<S> {
    /// Zero for every cell.
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = u64x8::splat(simd, 0);
        Self { ones: zero, twos: zero, fours: zero, eights: zero }
    }

    /// Counts a group's neighbours. `rows` are the mask above the group, at it and below it. Each starts one word
    /// before the group.
    #[inline(always)]
    pub fn new(simd: S, rows: [&[u64]; 3], neighbourhood: Neighbours) -> Self {
        let rows = [Across::load(simd, rows[0]), Across::load(simd, rows[1]), Across::load(simd, rows[2])];
        Self::add_up(simd, rows, neighbourhood)
    }

    /// Counts neighbours on a board that is one word wide, so that a group is some rows. `words` starts one row above
    /// the group.
    #[inline(always)]
    pub fn in_column(simd: S, words: &[u64], neighbourhood: Neighbours) -> Self {
        let above = Across::load_alone(simd, words);
        let level = Across::load_alone(simd, &words[1..]);
        let below = Across::load_alone(simd, &words[2..]);
        Self::add_up(simd, [above, level, below], neighbourhood)
    }

    #[inline(always)]
    fn add_up(simd: S, [above, level, below]: [Across<S>; 3], neighbourhood: Neighbours) -> Self {
        let beside = half_add(level.left, level.right);
        if neighbourhood == Neighbours::Sides {
            let ones = full_add(above.own, below.own, beside.low);
            let twos = half_add(ones.carry, beside.carry);
            return Self { ones: ones.low, twos: twos.low, fours: twos.carry, ..Self::zero(simd) };
        }
        let above = full_add(above.left, above.own, above.right);
        let below = full_add(below.left, below.own, below.right);
        let ones = full_add(above.low, below.low, beside.low);
        let carries = full_add(above.carry, below.carry, beside.carry);
        let twos = half_add(carries.low, ones.carry);
        let fours = half_add(carries.carry, twos.carry);
        Self { ones: ones.low, twos: twos.low, fours: fours.low, eights: fours.carry }
    }

    /// The cells that are alive after a pass of Conway's rule: those with a count of 3, and the `live` ones with 2.
    #[inline(always)]
    pub fn after_conway(&self, live: u64x8<S>) -> u64x8<S> {
        self.twos & !self.fours & (self.ones | live)
    }

    /// The cells whose count is in a set.
    #[inline(always)]
    pub fn within(&self, Formula(terms): &Formula) -> u64x8<S> {
        let Self { ones, twos, fours, eights } = *self;
        let without_fours = (ones & terms[1]) ^ terms[0] ^ (twos & ((ones & terms[3]) ^ terms[2]));
        let with_fours = (ones & terms[5]) ^ terms[4] ^ (twos & ((ones & terms[7]) ^ terms[6]));
        // A count of eight has no other digit.
        without_fours ^ (fours & with_fours) ^ (eights & terms[8])
    }
}

/// Makes `marks` the cells that have a wanted number of neighbours. `marks` is a whole number of groups long. `rows`
/// are the mask above those cells, at them and below them, each with one more word at both ends.
pub fn mark_counts(rows: [&[u64]; 3], neighbourhood: Neighbours, wanted: &Formula, marks: &mut [u64]) {
    debug_assert!(marks.len().is_multiple_of(GROUP) && rows.iter().all(|row| row.len() == marks.len() + 2));
    let [above, level_with, below] = rows;
    dispatch!(level(), simd => {
        for (index, group) in marks.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let at = index * GROUP;
            let counts = Counts::new(simd, [&above[at..], &level_with[at..], &below[at..]], neighbourhood);
            counts.within(wanted).store_array(group);
        }
    });
}
