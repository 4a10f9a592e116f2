//! A priority queue for keys that never fall below the last one taken: a radix heap in base 64.
//!
//! An item's level is the highest digit in which its key differs from that last key, and its bucket there is its own
//! digit. Level 0 thus has one bucket for each key, and with small costs this is a plain bucket queue. When level 0 is
//! empty, the first bucket of the lowest level in use is dealt out to the levels below it, so an item moves at most
//! once for each digit.

use super::distance::Key;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const LEVELS: usize = Key::BITS.div_ceil(DIGIT_BITS) as usize;

/// An item and its key.
#[derive(Clone, Copy)]
pub struct Keyed<T> {
    pub key: Key,
    pub item: T,
}

/// Items, to be taken in order of their keys.
pub struct RadixHeap<T> {
    /// A lower bound on every key in the heap.
    floor: Key,
    /// The buckets, [`BASE`] for each level.
    buckets: Vec<Vec<Keyed<T>>>,
    /// For each level, one bit for each bucket that has items.
    in_use: [u64; LEVELS],
}

impl<T: Copy> Default for RadixHeap<T> {
    fn default() -> Self {
        Self { floor: 0, buckets: vec![Vec::new(); LEVELS * BASE], in_use: [0; LEVELS] }
    }
}

impl<T: Copy> RadixHeap<T> {
    /// Forgets all items, and allows any key again.
    pub fn clear(&mut self) {
        self.floor = 0;
        for (level, in_use) in self.in_use.iter_mut().enumerate() {
            while *in_use != 0 {
                self.buckets[level * BASE + in_use.trailing_zeros() as usize].clear();
                *in_use &= *in_use - 1;
            }
        }
    }

    /// Adds an item whose key is not below the last one taken.
    #[inline]
    pub fn push(&mut self, key: Key, item: T) {
        debug_assert!(key >= self.floor);
        let level = ((key ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (level * DIGIT_BITS)) as usize % BASE;
        self.in_use[level as usize] |= 1 << digit;
        self.buckets[level as usize * BASE + digit].push(Keyed { key, item });
    }

    /// Removes an item with the least key. Of several, the last one pushed comes first.
    #[inline]
    pub fn pop(&mut self) -> Option<Keyed<T>> {
        let digit = self.least_bucket()?;
        if self.buckets[digit].len() == 1 {
            self.in_use[0] &= !(1 << digit);
        }
        self.buckets[digit].pop()
    }

    /// Moves all items with the least key to the end of `items`, and returns that key.
    pub fn pop_all(&mut self, items: &mut Vec<T>) -> Option<Key> {
        let digit = self.least_bucket()?;
        self.in_use[0] &= !(1 << digit);
        items.extend(self.buckets[digit].drain(..).map(|keyed| keyed.item));
        Some(self.floor)
    }

    /// Raises the floor to the least key, and returns the bucket of level 0 that has it.
    #[inline]
    fn least_bucket(&mut self) -> Option<usize> {
        if self.in_use[0] == 0 {
            let level = self.in_use.iter().position(|&in_use| in_use != 0)?;
            self.deal_out_first_bucket(level);
        }
        let digit = self.in_use[0].trailing_zeros() as usize;
        self.floor = self.floor - self.floor % BASE as Key + digit as Key;
        Some(digit)
    }

    fn deal_out_first_bucket(&mut self, level: usize) {
        /// The most capacity that an emptied bucket keeps, or each in turn would grow to hold a whole front.
        const KEPT_ROOM: usize = 1 << 10;
        let index = level * BASE + self.in_use[level].trailing_zeros() as usize;
        self.in_use[level] &= self.in_use[level] - 1;
        let mut bucket = std::mem::take(&mut self.buckets[index]);
        self.floor = Key::MAX;
        for keyed in &bucket {
            self.floor = self.floor.min(keyed.key);
        }
        for keyed in bucket.drain(..) {
            self.push(keyed.key, keyed.item);
        }
        if bucket.capacity() <= KEPT_ROOM {
            self.buckets[index] = bucket;
        }
    }
}
