//! The last few rows of a stream, laid end to end so that one mask can cover many of them.
//!
//! After each row comes a gap of cells that are in no set. Equally wide rows that follow each other form a *strip*,
//! within which a step down is a fixed number of cells. No row is padded, so short rows cost only their own cells.

use std::collections::VecDeque;
use std::ops::Range;

use crate::board::{Bits, Block, CellBuf, Cells, Code, Point, Remap, Remapper};
use crate::scan::LANES;

/// Cuts a block into parts that stay in the processor's cache while they are copied and searched.
#[inline]
pub fn parts(block: Block<'_>) -> impl Iterator<Item = Block<'_>> {
    const PART_CELLS: usize = 1 << 15;
    let rows = if block.cells.len() <= PART_CELLS { block.count } else { PART_CELLS.div_ceil(block.stride) };
    let mut first_row = block.first_row;
    std::iter::from_fn(move || {
        let part = block.within(first_row..first_row + rows);
        first_row += rows;
        (part.count > 0).then_some(part)
    })
}

/// Equally wide rows that follow each other in a window.
#[derive(Debug, Clone)]
pub struct Strip {
    /// The rows' indices in the board.
    pub rows: Range<usize>,
    /// The index in the window of the first cell.
    pub start: usize,
    /// The number of cells in a row.
    pub width: usize,
    /// The number of cells in a row and in the gap after it.
    pub stride: usize,
}

impl Strip {
    /// The number of cells in all rows and gaps.
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len() * self.stride
    }

    /// The strip of some of these rows.
    #[inline]
    pub fn part(&self, rows: Range<usize>) -> Self {
        debug_assert!(self.rows.start <= rows.start && rows.end <= self.rows.end);
        Self { start: self.start + (rows.start - self.rows.start) * self.stride, rows, ..*self }
    }
}

/// A sliding window of rows, which are added at the bottom and dropped at the top.
#[derive(Default)]
pub struct Window {
    /// The rows and gaps, end to end. The buffer may start with the cells of dropped rows.
    cells: CellBuf,
    strips: VecDeque<Strip>,
    rows: Range<usize>,
}

impl Window {
    /// The indices of the rows held.
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// All rows and gaps.
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        self.cells.cells()
    }

    /// Adds rows at the bottom.
    #[inline]
    pub fn push(&mut self, block: Block<'_>) {
        let start = self.cells.len();
        let stride = block.stride.max(block.width + 1);
        if block.stride == stride {
            debug_assert_eq!(block.cells.len(), block.count * stride);
            self.cells.extend(block.cells);
        } else {
            for row in block.rows() {
                self.cells.extend(row);
                self.cells.push(Code::NOTHING);
            }
        }
        let rows = self.rows.end..self.rows.end + block.count;
        self.rows.end = rows.end;
        match self.strips.back_mut() {
            Some(last) if last.width == block.width && last.stride == stride => last.rows.end = rows.end,
            _ => self.strips.push_back(Strip { rows, start, width: block.width, stride }),
        }
    }

    /// The strip that holds a row.
    #[inline]
    pub fn strip(&self, row: usize) -> Option<&Strip> {
        let first = self.strips.front()?;
        if row < first.rows.end {
            return (row >= first.rows.start).then_some(first);
        }
        self.strips.get(self.strips.partition_point(|strip| strip.rows.end <= row))
    }

    /// Lends rows as a block.
    #[inline]
    pub fn block(&self, strip: &Strip) -> Block<'_> {
        Block {
            cells: self.cells().slice(strip.start..strip.start + strip.len()),
            width: strip.width,
            stride: strip.stride,
            count: strip.rows.len(),
            first_row: strip.rows.start,
        }
    }

    /// The index in [`Self::cells`] of the cell at a point, if it is held.
    #[inline]
    pub fn index_of(&self, point: Point) -> Option<usize> {
        let strip = self.strip(point.row)?;
        (point.col < strip.width).then(|| strip.start + (point.row - strip.rows.start) * strip.stride + point.col)
    }

    /// Drops the rows above `row`. Returns by how many words a mask over the cells must [`slide`] to stay in line.
    #[inline]
    pub fn drop_above(&mut self, row: usize) -> usize {
        const CACHED_CELLS: usize = 1 << 17;
        if row <= self.rows.start {
            return 0;
        }
        debug_assert!(row <= self.rows.end);
        self.rows.start = row;
        while self.strips.front().is_some_and(|strip| strip.rows.end <= row) {
            self.strips.pop_front();
        }
        let mut dropped = self.cells.len();
        if let Some(first) = self.strips.front_mut() {
            *first = first.part(row..first.rows.end);
            dropped = first.start;
        }
        // Moving no more cells than were dropped keeps the cost of all moves linear. A window that stays in the cache
        // can afford to move less often still.
        let kept = self.cells.len() - dropped;
        if dropped < kept.max((4 * kept).clamp(4 * LANES, CACHED_CELLS)) {
            return 0;
        }
        let words = dropped / LANES;
        match self.cells.u8_mut() {
            Some(u8s) => drop(u8s.drain(..words * LANES)),
            None => drop(self.cells.u32_mut().drain(..words * LANES)),
        }
        for strip in &mut self.strips {
            strip.start -= words * LANES;
        }
        words
    }

    /// Prepares for another board.
    #[inline]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.strips.clear();
        self.rows = 0..0;
    }
}

impl Remap for Window {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.cells.remap(remapper);
    }
}

/// Drops the first words of a mask.
pub fn slide(mask: &mut Bits, words: usize) {
    let len = mask.len();
    if len > words * LANES {
        mask.overwrite(len).copy_within(words.., 0);
    }
    mask.resize(len.saturating_sub(words * LANES));
}

/// A window whose cells can be changed and marked until their rows are released.
#[derive(Default)]
pub struct Draft {
    window: Window,
    /// A bit for each cell of the window.
    marks: Bits,
    /// The rows above this one have been released.
    released: usize,
}

impl Draft {
    /// Adds rows at the bottom, with no marks.
    pub fn push(&mut self, block: Block<'_>) {
        let words = self.window.drop_above(self.released);
        if words > 0 {
            slide(&mut self.marks, words);
        }
        self.window.push(block);
        self.marks.resize(self.window.cells.len());
    }

    /// The rows, and where they lie.
    #[inline]
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The cells of the window and their marks, to be changed but not added to.
    #[inline]
    pub fn edit(&mut self) -> (&mut CellBuf, &mut Bits) {
        (&mut self.window.cells, &mut self.marks)
    }

    /// Releases the next rows above `settled`. The rows can be read until the next push.
    pub fn release(&mut self, settled: usize) -> Option<Strip> {
        if self.released >= settled {
            return None;
        }
        let strip = self.window.strip(self.released)?;
        let part = strip.part(self.released..strip.rows.end.min(settled));
        self.released = part.rows.end;
        Some(part)
    }

    /// Copies the marks of a strip's rows into `marks`.
    pub fn copy_marks(&self, strip: &Strip, marks: &mut Bits) {
        marks.reset(strip.len());
        marks.or_shifted(&self.marks, strip.start as isize);
    }

    /// Prepares for another board.
    pub fn clear(&mut self) {
        self.window.clear();
        self.marks.reset(0);
        self.released = 0;
    }
}

impl Remap for Draft {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.window.remap(remapper);
    }
}
