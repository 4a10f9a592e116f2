//! The cells in which two boards differ.

use crate::board::{Bits, Block, Cells, Code, Palette, Point, RowPair, Tolerance};
use crate::error::Result;

/// A place where two boards differ. A cell that is missing on one side is `None` there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub at: Point,
    pub old: Option<Code>,
    pub new: Option<Code>,
}

/// Compares rows, reusing one mask.
#[derive(Default)]
pub struct Differ {
    mask: Bits,
}

impl Differ {
    /// Passes each row that differs to `each`, with its index and a mask of the differences. The blocks start at the
    /// same row and share a palette. They have equally many rows, or one has none.
    pub fn compare(
        &mut self,
        old: Block<'_>,
        new: Block<'_>,
        tolerance: &Tolerance,
        palette: &Palette,
        mut each: impl FnMut(ChangedRow<'_>) -> Result<()>,
    ) -> Result<()> {
        if let (Cells::U8(ours), Cells::U8(theirs)) = (old.cells, new.cells)
            && old.width == new.width
            && ours == theirs
        {
            return Ok(());
        }
        let both_have_rows = old.count == new.count;
        let leader = if old.count > 0 { old } else { new };
        for (index, row) in leader.range().enumerate() {
            let (old, new) = (old.row(index), new.row(index));
            old.mark_equal(new, &mut self.mask);
            self.mask.resize(old.len().max(new.len()));
            self.mask.invert();
            // Cells with different codes may still be alike, but a row that is missing differs in every cell.
            let may_be_alike = !tolerance.is_exact() || palette.has_duplicates();
            if (may_be_alike && both_have_rows || palette.has_tails()) && self.mask.count() > 0 {
                let pair = RowPair::new([old, new], tolerance, palette);
                self.mask.retain(|col| pair.differs(col));
            }
            let count = self.mask.count();
            if count > 0 {
                each(ChangedRow { row, old, new, count, mask: &self.mask })?;
            }
        }
        Ok(())
    }
}

/// A row in which two boards differ.
pub struct ChangedRow<'a> {
    row: usize,
    old: Cells<'a>,
    new: Cells<'a>,
    /// The number of cells that differ.
    pub count: usize,
    mask: &'a Bits,
}

impl ChangedRow<'_> {
    /// The cells that differ, from the left.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.mask.ones().map(|col| Change {
            at: Point { row: self.row, col },
            old: self.old.get(col),
            new: self.new.get(col),
        })
    }
}
