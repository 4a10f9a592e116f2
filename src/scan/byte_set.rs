//! Which bytes of a slice are in a set: as a mask of one bit a byte, or as a count.
//!
//! The general test looks a byte's low nibble up in a table of bit rows, and its high nibble picks the bit.
//! The commonest sets, a single byte and all but one to three bytes, need only comparisons.

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x64};

use super::{LANES, Tail, level};

/// A set of bytes, in the form that is quickest to test. The default is empty.
#[derive(Debug, Clone, Default)]
pub struct ByteSet {
    /// `rows[byte >> 7][byte & 15]` has the bit `(byte >> 4) & 7` for each member.
    rows: [[u8; 16]; 2],
    form: SetForm,
}

#[derive(Debug, Clone, Copy, Default)]
enum SetForm {
    Only(u8),
    AllBut([u8; 3]),
    #[default]
    General,
}

impl ByteSet {
    /// The bytes for which `is_member` holds.
    pub fn from_fn(mut is_member: impl FnMut(u8) -> bool) -> Self {
        let mut rows = [[0; 16]; 2];
        let (mut members, mut last_member) = (0, 0);
        let (mut others, mut last_others) = (0, [0; 3]);
        for byte in 0..=u8::MAX {
            if is_member(byte) {
                rows[usize::from(byte >> 7)][usize::from(byte & 15)] |= 1 << (byte >> 4 & 7);
                members += 1;
                last_member = byte;
            } else {
                last_others = if others == 0 { [byte; 3] } else { [byte, last_others[0], last_others[1]] };
                others += 1;
            }
        }
        let form = match (members, others) {
            (1, _) => SetForm::Only(last_member),
            (_, 1..=3) => SetForm::AllBut(last_others),
            _ => SetForm::General,
        };
        Self { rows, form }
    }

    /// Whether a byte is a member.
    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.rows[usize::from(byte >> 7)][usize::from(byte & 15)] >> (byte >> 4 & 7) & 1 == 1
    }

    /// Sets bit `i` of `words` where `bytes[i]` is a member, and clears the rest of each word it reaches.
    pub fn mask(&self, bytes: &[u8], words: &mut [u64]) {
        dispatch!(level(), simd => {
            self.scan(simd, bytes, words.iter_mut(), #[inline(always)] |word, bits| *word = bits);
        });
    }

    /// How many of the bytes are members.
    #[inline]
    pub fn count(&self, bytes: &[u8]) -> usize {
        // Long slices are aligned first, since a load that straddles two cache lines costs as much as two loads.
        let (head, rest) =
            bytes.split_at(if bytes.len() < 64 * LANES { 0 } else { bytes.as_ptr().addr().wrapping_neg() % LANES });
        self.count_as_it_lies(rest) + if head.is_empty() { 0 } else { self.count_as_it_lies(head) }
    }

    fn count_as_it_lies(&self, bytes: &[u8]) -> usize {
        dispatch!(level(), simd => {
            let mut count = 0;
            self.scan(simd, bytes, std::iter::repeat(()), #[inline(always)] |(), bits| {
                count += bits.count_ones() as usize;
            });
            count
        })
    }

    #[inline(always)]
    fn scan<S: Simd, T>(&self, simd: S, bytes: &[u8], slots: impl Iterator<Item = T>, put: impl FnMut(T, u64)) {
        match self.form {
            SetForm::Only(byte) => each_vector(
                simd,
                bytes,
                slots,
                put,
                #[inline(always)]
                |vector| vector.simd_eq(byte).to_bitmask(),
            ),
            SetForm::AllBut([a, b, c]) => each_vector(
                simd,
                bytes,
                slots,
                put,
                #[inline(always)]
                |vector| (vector.simd_ne(a) & vector.simd_ne(b) & vector.simd_ne(c)).to_bitmask(),
            ),
            SetForm::General => {
                let ascii = u8x64::block_splat(u8x16::load_array(simd, self.rows[0]));
                let high = u8x64::block_splat(u8x16::load_array(simd, self.rows[1]));
                let bits = u8x64::load_array(simd, const { bit_of_each_nibble() });
                each_vector(
                    simd,
                    bytes,
                    slots,
                    put,
                    #[inline(always)]
                    |vector| {
                        let low = vector & 15;
                        let row = vector
                            .simd_lt(128)
                            .select(ascii.swizzle_dyn_within_blocks(low), high.swizzle_dyn_within_blocks(low));
                        (row & bits.swizzle_dyn_within_blocks(vector >> 4)).simd_ne(0).to_bitmask()
                    },
                );
            }
        }
    }
}

const fn bit_of_each_nibble() -> [u8; LANES] {
    let mut bits = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        bits[lane] = 1 << (lane % 8);
        lane += 1;
    }
    bits
}

#[inline(always)]
fn each_vector<S: Simd, T>(
    simd: S,
    bytes: &[u8],
    mut slots: impl Iterator<Item = T>,
    mut put: impl FnMut(T, u64),
    test: impl Fn(u8x64<S>) -> u64,
) {
    for (chunk, slot) in bytes.as_chunks::<LANES>().0.iter().zip(&mut slots) {
        put(slot, test(u8x64::load_array_ref(simd, chunk)));
    }
    if let (Some(tail), Some(slot)) = (Tail::of(simd, bytes), slots.next()) {
        put(slot, tail.own(test(tail.vector)));
    }
}
