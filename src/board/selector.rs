//! A [`CellSet`] applied to codes. Each distinct cell is tested once, when the palette first shows it.

use super::limits::Grow;
use super::{Bits, CellSet, Cells, Code, Epoch, Palette};
use crate::error::Result;
use crate::scan::ByteSet;

#[derive(Debug, Clone)]
pub struct Selector {
    set: CellSet,
    /// For each code tested so far, whether its cell is in the set.
    members: Vec<bool>,
    /// The same for the codes that fit a byte.
    narrow: ByteSet,
    epoch: Epoch,
}

impl Selector {
    pub fn new(set: CellSet) -> Self {
        Self { set, members: Vec::new(), narrow: ByteSet::default(), epoch: Epoch::default() }
    }

    #[inline(always)]
    fn update(&mut self, palette: &Palette) -> Result<()> {
        if self.members.len() == palette.len() && self.epoch == palette.epoch() { Ok(()) } else { self.learn(palette) }
    }

    #[cold]
    fn learn(&mut self, palette: &Palette) -> Result<()> {
        if self.epoch != palette.epoch() {
            self.members.clear();
            self.epoch = palette.epoch();
        }
        let known = self.members.len();
        self.members.make_room(palette.len() - known)?;
        self.members.extend((known..palette.len()).map(|index| {
            let is_line_end = index == usize::from(b'\n') || index == usize::from(b'\r');
            !is_line_end && self.set.contains(palette.text(Code(index as u32)))
        }));
        if known <= usize::from(u8::MAX) {
            // Unused codes side with the majority, which keeps "all but one" a quick kind of set.
            let unused = self.members.iter().filter(|&&member| member).count() * 2 > self.members.len();
            self.narrow = ByteSet::from_fn(|byte| self.members.get(usize::from(byte)).copied().unwrap_or(unused));
        }
        Ok(())
    }

    #[inline]
    pub fn contains(&mut self, code: Code, palette: &Palette) -> Result<bool> {
        self.update(palette)?;
        Ok(self.members[code.index()])
    }

    /// Makes `mask` one bit for each cell, set for those in the set.
    #[inline(always)]
    pub fn mask(&mut self, cells: Cells<'_>, palette: &Palette, mask: &mut Bits) -> Result<()> {
        self.update(palette)?;
        match cells {
            Cells::Narrow(bytes) => self.narrow.mask(bytes, mask.overwrite(bytes.len())?),
            Cells::Wide(codes) => mask.assign(codes.len(), |index| self.members[codes[index].index()])?,
        }
        Ok(())
    }

    #[inline]
    pub fn count(&mut self, cells: Cells<'_>, palette: &Palette) -> Result<usize> {
        self.update(palette)?;
        Ok(match cells {
            Cells::Narrow(bytes) => self.narrow.count(bytes),
            Cells::Wide(codes) => codes.iter().filter(|code| self.members[code.index()]).count(),
        })
    }
}
