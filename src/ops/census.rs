//! How often each symbol occurs in a board.

use crate::board::{Block, Cells, Code, Remap, Remapper};

/// Up to this many symbols, counting each with SIMD beats one pass that counts them all.
const FEW_SYMBOLS: usize = 16;

/// The counts of the symbols in some rows. They must be remapped or cleared when the palette is compacted.
/// Cells are told apart by their codes, so equal cells must have one code.
#[derive(Default)]
pub struct Census {
    /// The count of each symbol, indexed by code.
    counts: Vec<usize>,
    /// The symbols, in order of first appearance.
    symbols: Vec<Code>,
}

impl Census {
    /// Forgets the counts, and keeps their memory.
    pub fn clear(&mut self) {
        for code in self.symbols.drain(..) {
            self.counts[code.index()] = 0;
        }
    }

    /// Counts the cells of a block.
    pub fn add(&mut self, block: Block<'_>) {
        if self.add_known(block) {
            return;
        }
        block.rows().flat_map(Cells::iter).for_each(|code| self.add_cell(code));
    }

    /// Counts one cell.
    #[inline]
    pub fn add_cell(&mut self, code: Code) {
        if self.counts.len() <= code.index() {
            self.counts.resize(code.index() + 1, 0);
        }
        if self.counts[code.index()] == 0 {
            self.symbols.push(code);
        }
        self.counts[code.index()] += 1;
    }

    /// Counts a block with SIMD, if few symbols are known and the block has no others. Returns whether it did.
    fn add_known(&mut self, block: Block<'_>) -> bool {
        let (Cells::U8(bytes), ..=FEW_SYMBOLS) = (block.cells, self.symbols.len()) else { return false };
        let mut counts = [0; FEW_SYMBOLS];
        for (count, code) in counts.iter_mut().zip(&self.symbols) {
            *count = code.to_u8().map_or(0, |byte| memchr::memchr_iter(byte, bytes).count());
        }
        let is_all = counts.iter().sum::<usize>() == block.count * block.width;
        if is_all {
            for (code, count) in self.symbols.iter().zip(counts) {
                self.counts[code.index()] += count;
            }
        }
        is_all
    }

    /// How often a symbol has occurred.
    pub fn count(&self, code: Code) -> usize {
        self.counts.get(code.index()).copied().unwrap_or(0)
    }

    /// Each [symbol](Code::is_symbol) with its count, in order of first appearance.
    pub fn symbol_counts(&self) -> impl Iterator<Item = (Code, usize)> {
        self.symbols.iter().filter(|code| code.is_symbol()).map(|&code| (code, self.count(code)))
    }

    /// The distinct cells, in order of first appearance.
    pub fn cells(&self) -> &[Code] {
        &self.symbols
    }
}

impl Remap for Census {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let old_counts = std::mem::take(&mut self.counts);
        for code in &mut self.symbols {
            let count = old_counts[code.index()];
            *code = remapper.new_code(*code);
            self.counts.resize(self.counts.len().max(code.index() + 1), 0);
            self.counts[code.index()] = count;
        }
    }
}
