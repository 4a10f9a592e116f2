//! A board held whole in memory, at one byte a cell while its codes are below 256, and four bytes otherwise.

use std::ops::Range;

use super::{Block, CellBuf, Cells, Code, Point, Remap, Remapper, Size, limits};
use crate::error::Result;

/// Rows of cells, which may differ in width.
#[derive(Debug, Clone, Default)]
pub struct Board {
    cells: CellBuf,
    size: Size,
    /// Where each row ends in `cells`. Empty while all rows are equally wide.
    ends: Vec<usize>,
}

impl Board {
    /// A rectangle that is filled with `code`.
    pub fn filled(size: Size, code: Code) -> Result<Self> {
        limits::check_held(size.area())?;
        let mut cells = CellBuf::default();
        cells.pad(size.area(), code);
        Ok(Self { cells, size, ends: Vec::new() })
    }

    /// Copies this board onto a larger one that is filled with `code`, with its top left at `corner`.
    pub fn surrounded(&self, size: Size, corner: Point, code: Code) -> Result<Self> {
        let mut larger = Self::filled(size, code)?;
        for (row, cells) in (corner.row..).zip(self.rows()) {
            larger.overlay(Point { row, ..corner }, cells);
        }
        Ok(larger)
    }

    /// The number of rows, and the width of the widest.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether any cell of the board has this code.
    pub fn contains(&self, cell: Code) -> bool {
        self.cells().iter().any(|code| code == cell)
    }

    /// Whether there is a row, even one with no cells.
    pub fn has_rows(&self) -> bool {
        self.size.rows > 0
    }

    /// Whether all rows are equally wide.
    pub fn is_rectangular(&self) -> bool {
        self.ends.is_empty()
    }

    /// All cells in reading order.
    pub fn cells(&self) -> Cells<'_> {
        self.cells.cells()
    }

    /// Forgets the rows, and keeps their memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.ends.clear();
        self.size = Size::default();
    }

    /// Reserves capacity for `cells` more one-byte cells, unless that many would pass the limit on a held board.
    pub fn reserve(&mut self, cells: usize) {
        if let Some(u8s) = self.cells.u8_mut().filter(|_| limits::check_held(cells).is_ok()) {
            u8s.reserve_exact(cells);
        }
    }

    /// Adds a row at the bottom, unless that passes the limit on a held board.
    pub fn push_row(&mut self, row: Cells<'_>) -> Result<()> {
        limits::check_held(self.cells.len() + row.len())?;
        self.cells.extend(row);
        self.count_rows(Size { rows: 1, cols: row.len() });
        Ok(())
    }

    /// Adds rows that are filled with `code` to a rectangular board, until it has `rows` rows.
    pub fn pad_rows(&mut self, rows: usize, code: Code) -> Result<()> {
        debug_assert!(self.is_rectangular() && rows >= self.size.rows);
        let size = Size { rows, ..self.size };
        limits::check_held(size.area())?;
        self.cells.pad(size.area(), code);
        self.size = size;
        Ok(())
    }

    /// Adds the rows of a block at the bottom, unless that passes the limit on a held board.
    pub fn push(&mut self, block: Block<'_>) -> Result<()> {
        limits::check_held(self.cells.len() + block.count * block.width)?;
        if block.count > 0 {
            self.cells.extend_rows(block);
            self.count_rows(Size { rows: block.count, cols: block.width });
        }
        Ok(())
    }

    /// Updates `size` and `ends` for the rows whose cells have just been appended.
    #[inline]
    fn count_rows(&mut self, added: Size) {
        let Size { rows, cols } = self.size;
        if self.is_rectangular() && rows > 0 && added.cols != cols {
            self.ends.extend((1..=rows).map(|count| count * cols));
        }
        if let Some(&start) = self.ends.last() {
            self.ends.extend((1..=added.rows).map(|count| start + count * added.cols));
        }
        self.size = Size { rows: rows + added.rows, cols: cols.max(added.cols) };
    }

    /// Where a row lies in [`Self::cells`]. A row below the last has no cells.
    #[inline]
    pub fn span(&self, row: usize) -> Range<usize> {
        if row >= self.size.rows {
            0..0
        } else if self.is_rectangular() {
            row * self.size.cols..(row + 1) * self.size.cols
        } else if row == 0 {
            0..self.ends[0]
        } else {
            self.ends[row - 1]..self.ends[row]
        }
    }

    /// The cells of a row. A row below the last has none.
    #[inline]
    pub fn row(&self, row: usize) -> Cells<'_> {
        self.cells().slice(self.span(row))
    }

    /// The rows from the top.
    pub fn rows(&self) -> impl Iterator<Item = Cells<'_>> {
        (0..self.size.rows).map(|row| self.row(row))
    }

    /// The board as a stream would lend it: rows of one width together, in blocks that fit a cache.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        const BLOCK_CELLS: usize = 1 << 16;
        let mut next_row = 0;
        std::iter::from_fn(move || {
            let first_row = (next_row < self.size.rows).then_some(next_row)?;
            let Range { start, end } = self.span(first_row);
            let width = end - start;
            let most = if self.is_rectangular() { BLOCK_CELLS.div_ceil(width.max(1)) } else { 1 };
            let count = most.min(self.size.rows - first_row);
            next_row += count;
            Some(Block {
                cells: self.cells().slice(start..start + count * width),
                width,
                stride: width,
                count,
                first_row,
            })
        })
    }

    /// The index in [`Self::cells`] of the cell at a point, if there is one.
    #[inline]
    pub fn index_of(&self, point: Point) -> Option<usize> {
        let span = self.span(point.row);
        (point.col < span.len()).then(|| span.start + point.col)
    }

    /// The cell at a point, if there is one.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Code> {
        self.cells().get(self.index_of(point)?)
    }

    /// Replaces the cell at a point, which must be on the board, and returns the old cell.
    #[inline(always)]
    pub fn replace(&mut self, point: Point, code: Code) -> Code {
        debug_assert!(self.index_of(point).is_some());
        let index = self.span(point.row).start + point.col;
        if let (Some(byte), Some(u8s)) = (code.to_u8(), self.cells.u8_mut()) {
            return std::mem::replace(&mut u8s[index], byte).into();
        }
        std::mem::replace(&mut self.cells.u32_mut()[index], code)
    }

    /// Copies `cells` over one row from `start` on. A [`Code::NOTHING`] in `cells` leaves the old cell.
    pub fn overlay(&mut self, start: Point, cells: Cells<'_>) {
        self.cells.overlay(self.span(start.row).start + start.col, cells);
    }

    /// All cells in reading order, to be changed but not added to.
    pub fn cells_mut(&mut self) -> &mut CellBuf {
        &mut self.cells
    }
}

impl Remap for Board {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.cells.remap(remapper);
    }
}

#[cfg(test)]
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.ends == other.ends && self.cells().equals(other.cells())
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::testing::check_cases;

    #[test]
    fn a_block_is_pushed_as_its_rows_are() {
        check_cases(500, 55, vec((0..20usize, 0..3usize, 0..6usize), 0..4), |shapes| {
            let (mut by_block, mut by_row) = (Board::default(), Board::default());
            for (width, line_end, count) in shapes {
                let stride = width + line_end;
                let bytes: Vec<u8> = (0..stride * count).map(|index| index as u8).collect();
                let block = Block { cells: Cells::U8(&bytes), width, stride, count, first_row: 0 };
                by_block.push(block).unwrap();
                for row in block.rows() {
                    by_row.push_row(row).unwrap();
                    assert!(by_row.row(by_row.size().rows - 1).iter().eq(row.iter()));
                }
            }
            assert_eq!(by_block, by_row);
            by_block.size().rows > 1
        });
    }
}
