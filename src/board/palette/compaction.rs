//! An endless stream of new words would fill the palette, so it can be *compacted*: the codes in use are handed out
//! afresh, and the rest are forgotten. A type that holds codes implements [`Remap`]; a cache that is indexed by code
//! watches the [`Epoch`].

use super::{ASCII_CODES, CellType, Code, Palette, Texts, type_of};
use crate::hooks;

/// A palette of less weight is never compacted.
const SMALL: usize = 1 << 19;

/// A counter of a palette's compactions. Each compaction invalidates whatever was cached about its codes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Epoch(u64);

impl Epoch {
    /// Whether the palette has been compacted since the last call.
    #[inline]
    pub fn has_passed(&mut self, palette: &Palette) -> bool {
        std::mem::replace(self, palette.epoch) != palette.epoch
    }
}

impl Palette {
    /// Roughly the bytes that the cells cost, in the list and in the table.
    #[inline]
    pub(super) fn weight(&self) -> usize {
        self.texts.total_bytes() + 16 * self.texts.len()
    }

    /// Compacts the palette if it is crowded, so that a stream of distinct words takes bounded memory.
    #[inline]
    pub fn compact_if_crowded(&mut self, holders: &mut [&mut dyn Remap]) {
        if self.is_crowded() || hooks::compacts_always() {
            self.compact(holders);
            hooks::trace("compaction");
        }
    }

    /// Whether the palette has grown enough to pay for a compaction, whose cost is the number of cells in use. All
    /// compactions together thus take linear time.
    #[inline]
    fn is_crowded(&self) -> bool {
        self.weight() >= SMALL + 4 * self.kept
    }

    /// Forgets every cell but those that `holders` have. Any other code above ASCII is invalid after this.
    pub fn compact(&mut self, holders: &mut [&mut dyn Remap]) {
        let old = std::mem::replace(&mut self.texts, std::mem::take(&mut self.spare));
        let old_types = std::mem::take(&mut self.types);
        self.codes.clear();
        self.numbers = 0..0;
        self.epoch.0 += 1;
        let mut remapper = Remapper { new_codes: vec![0; old.len()], old, old_types, palette: self, cells: 0 };
        for holder in holders {
            holder.remap(&mut remapper);
        }
        let Remapper { mut old, cells, .. } = remapper;
        self.kept = cells + self.weight();
        if old.total_bytes() < 4 * SMALL {
            old.clear();
            self.spare = old;
        }
    }
}

/// A holder of codes that must stay valid while more input is read, and so across a compaction.
pub trait Remap {
    /// Replaces each code that is kept with [`Remapper::new_code`] of it.
    fn remap(&mut self, remapper: &mut Remapper<'_>);
}

impl Remap for () {
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}

impl Remap for Code {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        *self = remapper.new_code(*self);
    }
}

impl<T: Remap> Remap for Option<T> {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        if let Some(holder) = self {
            holder.remap(remapper);
        }
    }
}

impl<T: Remap> Remap for Vec<T> {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        for holder in self {
            holder.remap(remapper);
        }
    }
}

/// Maps a palette's codes from before a compaction to its codes after it.
pub struct Remapper<'a> {
    old: Texts,
    old_types: Vec<CellType>,
    /// For each old text, its new code, or 0 if it has none yet. Zeros take no memory until they are written.
    new_codes: Vec<u32>,
    palette: &'a mut Palette,
    cells: usize,
}

impl Remapper<'_> {
    /// The new code of the cell whose old code was `code`.
    pub fn new_code(&mut self, code: Code) -> Code {
        self.cells += 1;
        let entry = code.index().wrapping_sub(ASCII_CODES);
        // ASCII characters and colours keep their codes.
        let Some(new_code) = self.new_codes.get_mut(entry) else { return code };
        if *new_code == 0 {
            let (text, cell_type) = (self.old.get(entry), type_of(&self.old_types, code));
            Code(*new_code) = if self.palette.skips_lookups() && text.len() >= 2 {
                self.palette.append(text, 0..text.len(), cell_type)
            } else {
                self.palette.typed_code(text, cell_type)
            };
        }
        Code(*new_code)
    }
}
