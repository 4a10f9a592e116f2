//! A [`CellSet`] applied to codes. Each distinct cell is tested once, and again after a compaction of the palette.

use super::set::Colours;
use super::{Bits, CellSet, Cells, Code, Epoch, Palette};
use crate::scan::{ByteSet, FEW_BYTES, LANES};

/// Tells which codes are in a set. It holds no codes of its own, and follows a compaction of the palette by itself.
#[derive(Debug, Clone)]
pub struct Selector {
    set: CellSet,
    /// For each code tested so far, whether its cell is in the set.
    members: Vec<bool>,
    /// The members among the codes that fit a byte, as a set for the SIMD kernels.
    byte_set: ByteSet,
    colours: Colours,
    epoch: Epoch,
}

impl Selector {
    /// Selects the cells of `set`.
    pub fn new(set: CellSet) -> Self {
        Self { colours: set.colours(), set, members: Vec::new(), byte_set: ByteSet::default(), epoch: Epoch::default() }
    }

    /// The set whose cells are selected.
    pub fn set(&self) -> &CellSet {
        &self.set
    }

    #[inline(always)]
    fn update(&mut self, palette: &Palette) {
        if self.epoch.has_passed(palette) {
            self.members.clear();
        }
        if self.members.len() < palette.len() {
            self.learn(palette);
        }
    }

    #[inline(never)]
    fn learn(&mut self, palette: &Palette) {
        let known = self.members.len();
        let codes = (known as u32..palette.len() as u32).map(Code);
        self.members.extend(codes.map(|code| self.set.has_code(code, palette)));
        if known <= usize::from(u8::MAX) {
            // Unused codes side with the majority, which keeps "all but one" a quick kind of set.
            let unused = self.members.iter().filter(|&&member| member).count() * 2 > self.members.len();
            self.byte_set = ByteSet::from_fn(|byte| self.members.get(usize::from(byte)).copied().unwrap_or(unused));
        }
    }

    /// Whether a cell is in the set. [`Code::NOTHING`] never is.
    #[inline]
    pub fn contains(&mut self, code: Code, palette: &Palette) -> bool {
        self.update(palette);
        self.has_selected(code)
    }

    /// Whether a cell is in the set. The selector must have been asked about it since the palette's last compaction.
    #[inline]
    pub fn has_selected(&self, code: Code) -> bool {
        self.members.get(code.index()).copied().unwrap_or_else(|| self.colours.contains(code))
    }

    /// Makes `mask` one bit for each cell, set for those in the set.
    #[inline(always)]
    pub fn mask(&mut self, cells: Cells<'_>, palette: &Palette, mask: &mut Bits) {
        self.update(palette);
        match cells {
            Cells::U8(bytes) if bytes.len() <= FEW_BYTES => {
                mask.assign(bytes.len(), |index| self.members.get(usize::from(bytes[index])) == Some(&true));
            }
            Cells::U8(bytes) => self.byte_set.mask(bytes, mask.overwrite(bytes.len())),
            Cells::U32(codes) => self.mask_wide(codes, mask),
        }
    }

    fn mask_wide(&self, codes: &[Code], mask: &mut Bits) {
        for (word, codes) in mask.overwrite(codes.len()).iter_mut().zip(codes.chunks(LANES)) {
            *word = codes.iter().rfold(0, |bits, &code| bits << 1 | u64::from(self.has_selected(code)));
        }
    }

    /// How many of the cells are in the set.
    #[inline]
    pub fn count(&mut self, cells: Cells<'_>, palette: &Palette) -> usize {
        self.update(palette);
        match cells {
            Cells::U8(bytes) => self.byte_set.count(bytes),
            Cells::U32(codes) => codes.iter().filter(|code| self.has_selected(**code)).count(),
        }
    }
}
