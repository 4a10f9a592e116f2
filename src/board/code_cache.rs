//! Remembers what has been worked out about cells, in bounded memory.

use super::{Code, Epoch, Palette};

/// Codes that are this far apart share a slot.
const SLOTS: usize = 1 << 16;
/// Colours are scattered, so even a few would fill the cache's memory if they had all slots. A prime mixes the channels.
const COLOUR_SLOTS: usize = 4093;

/// A cache of one value for each cell, worked out when it is asked for and not at hand.
#[derive(Debug, Clone)]
pub struct CodeCache<T> {
    slots: Vec<Option<(Code, T)>>,
    epoch: Epoch,
}

impl<T> Default for CodeCache<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), epoch: Epoch::default() }
    }
}

impl<T> CodeCache<T> {
    /// Forgets all values.
    pub fn clear(&mut self) {
        self.slots.clear();
    }

    /// The cached value for a cell. On a miss, `learn` works it out from the cell's text.
    #[inline(always)]
    pub fn get(&mut self, code: Code, palette: &Palette, learn: impl FnOnce(&[u8]) -> T) -> &T {
        if self.epoch.has_passed(palette) {
            self.slots.clear();
        }
        let index = if code.colour().is_some() { code.index() % COLOUR_SLOTS } else { code.index() % SLOTS };
        if self.slots.len() <= index {
            self.slots.resize_with(index + 1, || None);
        }
        let slot = &mut self.slots[index];
        slot.take_if(|(owner, _)| *owner != code);
        &slot.get_or_insert_with(|| (code, learn(&palette.text(code)))).1
    }
}
