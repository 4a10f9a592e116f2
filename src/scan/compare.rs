//! Where two slices hold the same byte.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use super::{LANES, Tail, level};

/// Sets bit `i` of `words` where `left[i] == right[i]`. The slices are equally long.
pub fn equal(left: &[u8], right: &[u8], words: &mut [u64]) {
    dispatch!(level(), simd => compare(simd, left, right, words));
}

#[inline(always)]
fn compare<S: Simd>(simd: S, left: &[u8], right: &[u8], words: &mut [u64]) {
    let pairs = left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0);
    for ((left, right), word) in pairs.zip(words.iter_mut()) {
        *word = u8x64::load_array_ref(simd, left).simd_eq(u8x64::load_array_ref(simd, right)).to_bitmask();
    }
    if let (Some(ours), Some(theirs)) = (Tail::of(simd, left), Tail::of(simd, right)) {
        words[left.len() / LANES] = ours.own(ours.vector.simd_eq(theirs.vector).to_bitmask());
    }
}

/// How many leading bytes two slices share.
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    dispatch!(level(), simd => {
        let mut len = 0;
        for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
            let differing = u8x64::load_array_ref(simd, left).simd_ne(u8x64::load_array_ref(simd, right)).to_bitmask();
            if differing != 0 {
                return len + differing.trailing_zeros() as usize;
            }
            len += LANES;
        }
        len + left[len..].iter().zip(&right[len..]).take_while(|(left, right)| left == right).count()
    })
}
