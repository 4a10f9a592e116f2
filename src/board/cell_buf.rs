//! An owned run of cells, which can grow and be changed.

use super::{Bits, Block, Cells, Code, Remap, Remapper};
use crate::scan::{self, ByteMap};

/// Owned cells, at one byte each until a code needs four.
#[derive(Debug, Clone, Default)]
pub struct CellBuf {
    u8s: Vec<u8>,
    /// Once a code needs four bytes, all the cells are here and `u8s` is empty. Until then this is empty.
    u32s: Vec<Code>,
}

/// Makes room for `more`. A large vector grows by a quarter, since under a cap on memory doubling would waste half.
#[inline]
fn reserve<T>(units: &mut Vec<T>, more: usize) {
    if units.capacity() - units.len() < more && units.len() >= 1 << 22 {
        units.reserve_exact(more.max(units.len() / 4));
    }
}

impl CellBuf {
    /// Lends the cells.
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        debug_assert!(self.u8s.is_empty() || self.u32s.is_empty());
        if self.u32s.is_empty() { Cells::U8(&self.u8s) } else { Cells::U32(&self.u32s) }
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        self.u8s.len() + self.u32s.len()
    }

    /// Forgets the cells, and keeps their memory.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Keeps at most the first `len` cells.
    pub fn truncate(&mut self, len: usize) {
        self.u8s.truncate(len);
        self.u32s.truncate(len);
    }

    /// The one-byte form, for loops that work on it directly; `None` once a code has needed more.
    #[inline]
    pub fn u8_mut(&mut self) -> Option<&mut Vec<u8>> {
        self.u32s.is_empty().then_some(&mut self.u8s)
    }

    /// The four-byte form. Any one-byte cells are converted first.
    #[inline]
    pub fn u32_mut(&mut self) -> &mut Vec<Code> {
        if !self.u8s.is_empty() {
            self.widen();
        }
        &mut self.u32s
    }

    #[cold]
    fn widen(&mut self) {
        self.u32s.extend(std::mem::take(&mut self.u8s).into_iter().map(Code::from));
    }

    /// Appends one cell.
    #[inline(always)]
    pub fn push(&mut self, code: Code) {
        // The form is tested first, since whether a code fits a byte cannot be predicted.
        if !self.u32s.is_empty() {
            self.u32s.push(code);
        } else if let Some(byte) = code.to_u8() {
            self.u8s.push(byte);
        } else {
            self.u32_mut().push(code);
        }
    }

    /// Adds copies of `code` until there are at least `len` cells.
    #[inline]
    pub fn pad(&mut self, len: usize, code: Code) {
        if len <= self.len() {
            return;
        }
        match (code.to_u8(), self.u8_mut()) {
            (Some(byte), Some(u8s)) => {
                reserve(u8s, len - u8s.len());
                u8s.resize(len, byte);
            }
            _ => {
                let u32s = self.u32_mut();
                reserve(u32s, len - u32s.len());
                u32s.resize(len, code);
            }
        }
    }

    /// Appends cells.
    #[inline]
    pub fn extend(&mut self, cells: Cells<'_>) {
        match (cells, self.u8_mut()) {
            (Cells::U8(units), Some(u8s)) => {
                reserve(u8s, units.len());
                u8s.extend_from_slice(units);
            }
            (Cells::U8(units), None) => {
                reserve(&mut self.u32s, units.len());
                self.u32s.extend(units.iter().copied().map(Code::from));
            }
            (Cells::U32(units), Some(u8s)) if units.iter().all(|code| code.to_u8().is_some()) => {
                reserve(u8s, units.len());
                u8s.extend(units.iter().map(|code| code.0 as u8));
            }
            (Cells::U32(units), _) => {
                reserve(self.u32_mut(), units.len());
                self.u32s.extend_from_slice(units);
            }
        }
    }

    /// Appends the rows of a block, without the line ends between them.
    pub fn extend_rows(&mut self, block: Block<'_>) {
        /// A row up to this long is copied with a move of fixed length, whose excess the next row overwrites.
        const SHORT: usize = 16;
        if block.stride == block.width {
            return self.extend(block.cells);
        }
        let mut copied = 0;
        if let (Cells::U8(bytes), ..=SHORT, Some(u8s)) = (block.cells, block.width, self.u8_mut()) {
            let start = u8s.len();
            reserve(u8s, block.count * block.width + SHORT);
            u8s.resize(start + block.count * block.width + SHORT, 0);
            while copied < block.count
                && let Some(row) = bytes[copied * block.stride..].first_chunk::<SHORT>()
            {
                u8s[start + copied * block.width..][..SHORT].copy_from_slice(row);
                copied += 1;
            }
            u8s.truncate(start + copied * block.width);
        }
        for index in copied..block.count {
            self.extend(block.row(index));
        }
    }

    /// Replaces the contents with a copy of `cells`.
    pub fn assign(&mut self, cells: Cells<'_>) {
        self.clear();
        self.extend(cells);
    }

    /// Changes the cell at `index`, which must be in bounds.
    #[inline(always)]
    pub fn set(&mut self, index: usize, code: Code) {
        if !self.u32s.is_empty() {
            self.u32s[index] = code;
        } else if let Some(byte) = code.to_u8() {
            self.u8s[index] = byte;
        } else {
            self.u32_mut()[index] = code;
        }
    }

    /// Removes the cells that `mask` marks. The mask covers the cells from `start` to the end.
    pub fn remove_marked(&mut self, start: usize, mask: &Bits) {
        fn remove<T: Copy>(units: &mut Vec<T>, start: usize, mask: &Bits) {
            let rest = &mut units[start..];
            let mut kept = 0;
            for (&word, first) in mask.words().iter().zip((0..).step_by(scan::LANES)) {
                let mut keeps = !word;
                // Each cell is copied, and the next overwrites a marked one: there is no branch to mispredict.
                for index in first..rest.len().min(first + scan::LANES) {
                    rest[kept] = rest[index];
                    kept += (keeps & 1) as usize;
                    keeps >>= 1;
                }
            }
            units.truncate(start + kept);
        }
        debug_assert_eq!(start + mask.len(), self.len());
        if self.u32s.is_empty() { remove(&mut self.u8s, start, mask) } else { remove(&mut self.u32s, start, mask) }
    }

    /// Copies `cells` over the buffer from `start` on. A [`Code::NOTHING`] in `cells` leaves the old cell.
    pub fn overlay(&mut self, start: usize, cells: Cells<'_>) {
        if let (Cells::U8(units), Some(u8s)) = (cells, self.u8_mut()) {
            for (ours, &theirs) in u8s[start..].iter_mut().zip(units) {
                *ours = if Code::from(theirs) == Code::NOTHING { *ours } else { theirs };
            }
            return;
        }
        for (index, code) in (start..).zip(cells.iter()) {
            if code != Code::NOTHING {
                self.set(index, code);
            }
        }
    }

    /// Writes `code` at each place that the mask marks.
    pub fn fill_marked(&mut self, mask: &Bits, code: Code) {
        match (code.to_u8(), self.u8_mut()) {
            (Some(byte), Some(u8s)) => scan::fill(u8s, mask.words(), byte),
            _ => {
                for index in mask.ones() {
                    self.set(index, code);
                }
            }
        }
    }

    /// Replaces each cell with the entry of `table` at its code. [Colours](Code::colour) have none, and stay.
    pub fn translate(&mut self, table: &[Code]) {
        const STRETCH: usize = 1 << 12;
        let mut done = 0;
        if self.u8s.len() >= STRETCH {
            let (map, mut new) = (ByteMap::from_fn(|byte| table.get(usize::from(byte))?.to_u8()), [0; STRETCH]);
            for old in self.u8s.chunks_mut(STRETCH).take_while(|old| map.covers(old)) {
                map.apply(old, &mut new);
                old.copy_from_slice(&new[..old.len()]);
                done += old.len();
            }
        }
        for byte in &mut self.u8s[done..] {
            let Some(new) = table[usize::from(*byte)].to_u8() else { break };
            *byte = new;
            done += 1;
        }
        if done < self.len() {
            for code in &mut self.u32_mut()[done..] {
                *code = table.get(code.index()).copied().unwrap_or(*code);
            }
        }
    }

    /// Replaces each cell with what `change` makes of it.
    pub fn map(&mut self, mut change: impl FnMut(Code) -> Code) {
        for index in 0..self.len() {
            self.set(index, change(self.cells().at(index)));
        }
    }

    /// Grows to `len` by repeating its cells.
    pub fn cycle(&mut self, len: usize) {
        fn cycle<T: Clone>(units: &mut Vec<T>, len: usize) {
            while (1..len).contains(&units.len()) {
                units.extend_from_within(..units.len().min(len - units.len()));
            }
        }
        if self.u32s.is_empty() { cycle(&mut self.u8s, len) } else { cycle(&mut self.u32s, len) }
    }

    /// Puts the cells in the opposite order.
    pub fn reverse(&mut self) {
        self.u8s.reverse();
        self.u32s.reverse();
    }
}

impl Remap for CellBuf {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.map(|code| remapper.new_code(code));
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::testing::check_cases;

    #[test]
    fn a_long_row_is_translated_as_each_cell_would_be() {
        check_cases(50, 30, (vec(0..199u8, 0..10_000), vec(0..256u32, 199), 0..20_000usize), |(mut old, new, at)| {
            let table = Vec::from_iter(new.into_iter().chain([300]).map(Code));
            if let Some(code) = old.get_mut(at) {
                *code = 199;
            }
            let mut cells = CellBuf::default();
            cells.assign(Cells::U8(&old));
            cells.translate(&table);
            assert!(cells.cells().iter().eq(old.iter().map(|&code| table[usize::from(code)])));
            old.len() > 5000
        });
    }
}
