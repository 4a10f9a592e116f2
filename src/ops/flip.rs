//! Turns and mirrors a whole board.

use std::ops::Range;

use crate::board::{Board, CellBuf, Cells, Code, IndexedBoard, Orientation, Size};
use crate::error::Result;
use crate::scan::{self, TILE};

/// A transposition is made in bands of about this many bytes, so that it never holds a second board.
const BAND_BYTES: usize = 1 << 21;

/// Turns and mirrors boards, reusing one buffer.
#[derive(Default)]
pub struct Flipper {
    /// A row of indices, turned back into cells.
    real_cells: CellBuf,
    buffer: CellBuf,
}

impl Flipper {
    /// Turns a board that may be held as indices, and passes the new rows of real cells to `emit`.
    pub fn flip_indexed(
        &mut self,
        board: &mut IndexedBoard,
        orientation: Orientation,
        gap: Code,
        mut emit: impl FnMut(Cells<'_>) -> Result<()>,
    ) -> Result<()> {
        let (gap, mut cells) = (board.gap_stand_in(gap), std::mem::take(&mut self.real_cells));
        let outcome = self.flip(board.stand_ins(), orientation, gap, |row| emit(board.cells_of(row, &mut cells)));
        self.real_cells = cells;
        outcome
    }

    /// Passes the new rows to `emit`. `gap` stands for each missing cell that a real one follows.
    pub fn flip(
        &mut self,
        board: &Board,
        orientation: Orientation,
        gap: Code,
        mut emit: impl FnMut(Cells<'_>) -> Result<()>,
    ) -> Result<()> {
        if orientation.transposes {
            return self.transpose(board, orientation, gap, emit);
        }
        let Size { rows, cols } = board.size();
        for index in in_order(0..rows, orientation.reverses_rows) {
            let row = board.row(index);
            if orientation.reverses_cols && !row.is_empty() {
                self.buffer.assign(row);
                self.buffer.pad(cols, gap);
                self.buffer.reverse();
                emit(self.buffer.cells())?;
            } else {
                emit(row)?;
            }
        }
        Ok(())
    }

    /// Turns a band of columns at a time into rows of the buffer, a strip of [`TILE`] rows at a time.
    fn transpose(
        &mut self,
        board: &Board,
        orientation: Orientation,
        gap: Code,
        mut emit: impl FnMut(Cells<'_>) -> Result<()>,
    ) -> Result<()> {
        let Size { rows, cols } = board.size();
        let source_row = |index: usize| board.row(if orientation.reverses_rows { rows - 1 - index } else { index });
        let depths = Depths::new(rows, |index| source_row(index).len());
        let band_cols = band_cols(board);
        self.buffer.clear();
        for band in in_order(0..cols.div_ceil(band_cols), orientation.reverses_cols) {
            let band = band * band_cols..cols.min((band + 1) * band_cols);
            let depth = depths.of(band.start);
            // Rows a multiple of the page size apart would all fall in one set of the cache.
            let stride = if depth.is_multiple_of(256) { depth + 64 } else { depth };
            if board.is_rectangular() {
                self.buffer.pad(stride * band.len(), Code::SPACE);
            } else {
                self.buffer.clear();
                self.buffer.pad(stride * band.len(), gap);
            }
            for first in (0..depth).step_by(TILE) {
                let mut strip = [Cells::default(); TILE];
                for (part, index) in strip.iter_mut().zip(first..depth) {
                    *part = source_row(index).slice(band.clone());
                }
                self.turn_strip(&strip, first, stride);
            }
            for col in in_order(band.clone(), orientation.reverses_cols) {
                let start = (col - band.start) * stride;
                emit(self.buffer.cells().slice(start..start + depths.of(col)))?;
            }
        }
        Ok(())
    }

    /// Writes a strip's rows into the buffer, as its columns from `first` on.
    fn turn_strip(&mut self, strip: &[Cells<'_>; TILE], first: usize, stride: usize) {
        match (strip[0], self.buffer.u8_mut()) {
            (Cells::U8(_), Some(buffer)) => {
                let strip = strip.map(|cells| if let Cells::U8(bytes) = cells { bytes } else { &[] });
                let done = scan::transpose(&strip, &mut buffer[first..], stride);
                turn_rest(&strip, done, &mut buffer[first..], stride);
            }
            (Cells::U32(_), _) => {
                let strip = strip.map(|cells| if let Cells::U32(codes) = cells { codes } else { &[] });
                let out = &mut self.buffer.u32_mut()[first..];
                let done = turn_u32(&strip, out, stride);
                turn_rest(&strip, done, out, stride);
            }
            // Only the gap's code takes four bytes.
            (Cells::U8(_), None) => {
                for (row, index) in strip.iter().zip(first..) {
                    for (col, code) in row.iter().enumerate() {
                        self.buffer.set(col * stride + index, code);
                    }
                }
            }
        }
    }
}

/// The numbers of a range, from its end if `is_reversed`.
fn in_order(range: Range<usize>, is_reversed: bool) -> impl Iterator<Item = usize> {
    range.clone().map(move |index| if is_reversed { range.start + range.end - 1 - index } else { index })
}

/// How many columns a band has: whole tiles, unless a tile's width of a ragged board could outweigh the board.
fn band_cols(board: &Board) -> usize {
    let cell_bytes = if let Cells::U32(_) = board.cells() { size_of::<Code>() } else { 1 };
    let fitting = BAND_BYTES / cell_bytes / board.size().rows.max(1);
    if fitting >= TILE {
        fitting / TILE * TILE
    } else if board.is_rectangular() {
        TILE
    } else {
        fitting.max(1)
    }
}

/// Transposes codes of four bytes as [`scan::transpose`] does bytes. Each column fills one cache line of `out`.
fn turn_u32(strip: &[&[Code]; TILE], out: &mut [Code], stride: usize) -> usize {
    let cols = strip.iter().map(|row| row.len()).min().unwrap_or(0);
    let strip = strip.map(|row| &row[..cols]);
    for col in 0..cols {
        for (place, row) in out[col * stride..][..TILE].iter_mut().zip(strip) {
            *place = row[col];
        }
    }
    cols
}

/// Turns the columns from `done` on, a cell at a time.
fn turn_rest<T: Copy>(strip: &[&[T]; TILE], done: usize, out: &mut [T], stride: usize) {
    for (index, row) in strip.iter().enumerate() {
        for col in done..row.len() {
            out[col * stride + index] = row[col];
        }
    }
}

/// For each column, how many rows there are down to the last that reaches it.
struct Depths(Vec<Size>);

impl Depths {
    fn new(rows: usize, width_of: impl Fn(usize) -> usize) -> Depths {
        let mut steps: Vec<Size> = Vec::new();
        for row in (0..rows).rev() {
            if steps.last().is_none_or(|step| step.cols < width_of(row)) {
                steps.push(Size { rows: row + 1, cols: width_of(row) });
            }
        }
        Self(steps)
    }

    fn of(&self, col: usize) -> usize {
        self.0.get(self.0.partition_point(|step| step.cols <= col)).map_or(0, |step| step.rows)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::check_cases;

    #[test]
    fn tiles_put_each_cell_where_its_orientation_says() {
        let widths = prop_oneof![vec(Just(35usize), 1..40), vec(1..40usize, 1..40)];
        let symbols = select(&[200, 3000][..]);
        let gap = select(&[Code(0), Code(5000)][..]);
        let orientation = select(&Orientation::ALL[..]);
        check_cases(200, 25, (widths, symbols, gap, orientation), |(widths, symbols, gap, orientation)| {
            let mut board = Board::default();
            for width in widths {
                let first = board.cells().len() as u32;
                let row: Vec<Code> = (first..).take(width).map(|index| Code(1 + index * 7 % symbols)).collect();
                board.push_row(Cells::U32(&row)).unwrap();
            }
            let mut flipped = Board::default();
            Flipper::default().flip(&board, orientation, gap, |row| flipped.push_row(row)).unwrap();
            assert_eq!(flipped.size(), orientation.size(board.size()));
            for point in flipped.size().points() {
                let source = board.get(orientation.source(point, board.size()));
                assert_eq!(flipped.get(point).unwrap_or(gap), source.unwrap_or(gap));
            }
            let has_whole_tile = board.size().rows >= TILE && board.size().cols >= TILE;
            orientation.transposes && has_whole_tile
        });
    }
}
