//! What a splitter has learnt about short pieces of a line, by their bytes.
//!
//! A piece of up to 15 bytes is its own key: a load, a mask and a product find it, with no loop over its
//! bytes. The table is open-addressed and kept sparse, so that the first slot is nearly always the right one.

use std::ops::Range;

use crate::board::{Epoch, Palette};

const KEY_BYTES: usize = 16;
const FEWEST_SLOTS: usize = 1 << 9;
const MOST_SLOTS: usize = 1 << 16;
/// Slots for each entry while the table can grow. After that it may become half full.
const SPARSENESS: usize = 8;

/// A piece's bytes, and in the last byte one more than its length. So only an unused slot has the default key.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct PieceKey([u64; 2]);

/// By length, the bits of that many bytes.
const OWN_BYTES: [u128; KEY_BYTES] = {
    let mut masks = [0; KEY_BYTES];
    let mut len = 0;
    while len < KEY_BYTES {
        masks[len] = (1 << (8 * len)) - 1;
        len += 1;
    }
    masks
};

impl PieceKey {
    #[inline(always)]
    fn of(line: &[u8], piece: Range<usize>) -> Option<Self> {
        let len = piece.end.wrapping_sub(piece.start);
        let bytes = OWN_BYTES.get(len)? & bytes_from(line, piece.start);
        Some(Self([bytes as u64, (bytes >> 64) as u64 | (len as u64 + 1) << 56]))
    }

    /// Where the search for this key starts among so many slots: the top bits of a product, scaled.
    #[inline(always)]
    fn home(self, slots: usize) -> usize {
        let product = (self.0[0] ^ self.0[1].wrapping_mul(0x243f_6a88_85a3_08d3)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (((product >> 32) * slots as u64) >> 32) as usize
    }
}

/// The 16 bytes from `start` on, with zeros past the end of the line.
#[inline(always)]
fn bytes_from(line: &[u8], start: usize) -> u128 {
    if let Some(&bytes) = line[start..].first_chunk() {
        return u128::from_le_bytes(bytes);
    }
    bytes_near_end(line, start)
}

#[cold]
fn bytes_near_end(line: &[u8], start: usize) -> u128 {
    if let Some(&last) = line.last_chunk::<KEY_BYTES>() {
        return u128::from_le_bytes(last).unbounded_shr(8 * (start + KEY_BYTES - line.len()) as u32);
    }
    let mut bytes = 0;
    for &byte in line[start..].iter().rev() {
        bytes = bytes << 8 | u128::from(byte);
    }
    bytes
}

#[derive(Clone, Copy)]
struct Slot<T> {
    key: PieceKey,
    value: Option<T>,
}

/// A map from short pieces to values that hold codes. It takes no more pieces once it is full.
pub struct PieceCache<T> {
    /// The table. Its length is 0 or a power of two.
    slots: Vec<Slot<T>>,
    len: usize,
    epoch: Epoch,
}

impl<T> Default for PieceCache<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0, epoch: Epoch::default() }
    }
}

impl<T: Copy> PieceCache<T> {
    /// Forgets everything, and answers yes, if the palette has been compacted since the last line.
    #[inline]
    pub fn expire(&mut self, palette: &Palette) -> bool {
        let is_stale = self.epoch.has_passed(palette);
        if is_stale {
            self.slots.clear();
            self.len = 0;
        }
        is_stale
    }

    /// The value of a piece of a line, if it is known.
    #[inline(always)]
    pub fn get(&self, line: &[u8], piece: Range<usize>) -> Option<T> {
        let key = PieceKey::of(line, piece)?;
        let mut index = key.home(self.slots.len());
        loop {
            let slot = self.slots.get(index)?;
            if slot.key == key || slot.value.is_none() {
                return slot.value;
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// Remembers a piece that is not known, if it is short and there is room.
    #[inline(never)]
    pub fn insert(&mut self, line: &[u8], piece: Range<usize>, value: T) {
        if self.len == MOST_SLOTS / 2 {
            return;
        }
        let Some(key) = PieceKey::of(line, piece) else { return };
        if self.len * SPARSENESS == self.slots.len() && self.slots.len() < MOST_SLOTS {
            self.grow();
        }
        self.place(Slot { key, value: Some(value) });
        self.len += 1;
    }

    fn grow(&mut self) {
        let unused = Slot { key: PieceKey::default(), value: None };
        let larger = vec![unused; FEWEST_SLOTS.max(2 * self.slots.len())];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.value.is_some() {
                self.place(slot);
            }
        }
    }

    fn place(&mut self, slot: Slot<T>) {
        debug_assert!(self.slots.len().is_power_of_two() && self.slots.len() <= MOST_SLOTS);
        let last = self.slots.len() - 1;
        let mut index = slot.key.home(self.slots.len());
        while self.slots[index].value.is_some() {
            index = (index + 1) & last;
        }
        self.slots[index] = slot;
    }
}
