//! Lays boards out on one sheet, repeats that, and enlarges it.
//!
//! Only the boards are held. A row of the result is made on demand: the rows of a band of boards are joined, the joined
//! row is repeated, and each cell is stretched.

use std::ops::Range;

use super::cut;
use crate::board::{
    Board, CellBuf, CellSet, Cells, Code, CodeCache, JoinedCell, Palette, Point, Rect, Selector, Size, Transform,
    limits,
};
use crate::error::Result;
use crate::scan;

/// How boards are put together, in the order in which it is done.
#[derive(Debug, Clone, Copy)]
pub struct Arrangement {
    /// The number of boards side by side, from 1.
    pub across: usize,
    pub gap: usize,
    pub times: Size,
    pub scale: Size,
}

/// Boards that have been given their places.
pub struct Collage {
    boards: Vec<Board>,
    arrangement: Arrangement,
    /// Where each column and each band of boards starts on the sheet.
    lefts: Vec<usize>,
    tops: Vec<usize>,
    sheet: Size,
    /// A row of the sheet, of its repeats, and of the result.
    sheet_row: CellBuf,
    repeated_row: CellBuf,
    scaled_row: CellBuf,
}

/// The start of each of `lengths`, laid end to end with `gap` between them, and the end of the last.
fn starts(lengths: &[usize], gap: usize) -> (Vec<usize>, usize) {
    let (mut starts, mut end) = (Vec::new(), 0usize);
    for &len in lengths {
        let start = if starts.is_empty() { 0 } else { end.saturating_add(gap) };
        starts.push(start);
        end = start.saturating_add(len);
    }
    (starts, end)
}

impl Collage {
    /// Fails if a side of the result would pass the limit.
    pub fn new(boards: Vec<Board>, arrangement: Arrangement) -> Result<Self> {
        debug_assert!(arrangement.across > 0);
        let mut widths = vec![0; arrangement.across.min(boards.len())];
        let mut heights = vec![0; boards.len().div_ceil(arrangement.across)];
        for (index, board) in boards.iter().enumerate() {
            let (column, band) = (index % arrangement.across, index / arrangement.across);
            widths[column] = widths[column].max(board.size().cols);
            heights[band] = heights[band].max(board.size().rows);
        }
        let ((lefts, cols), (tops, rows)) = (starts(&widths, arrangement.gap), starts(&heights, arrangement.gap));
        let [sheet_row, repeated_row, scaled_row] = Default::default();
        let collage =
            Self { boards, arrangement, lefts, tops, sheet: Size { rows, cols }, sheet_row, repeated_row, scaled_row };
        limits::check_sides(collage.size())?;
        Ok(collage)
    }

    /// The size of the result.
    pub fn size(&self) -> Size {
        let Arrangement { times, scale, .. } = self.arrangement;
        Size {
            rows: self.sheet.rows.saturating_mul(times.rows).saturating_mul(scale.rows),
            cols: self.sheet.cols.saturating_mul(times.cols).saturating_mul(scale.cols),
        }
    }

    /// Where the result lies on the sheet.
    pub fn transform(&self) -> Transform {
        Transform { times: self.arrangement.times, scale: self.arrangement.scale, ..Transform::of_whole(self.sheet) }
    }

    /// The size of the boards together, before they are repeated and enlarged.
    pub fn sheet(&self) -> Size {
        self.sheet
    }

    /// Where the cell at a point of the sheet comes from, if a board has one there.
    pub fn source(&self, Point { row, col }: Point) -> Option<JoinedCell> {
        let band = self.tops.partition_point(|&top| top <= row).checked_sub(1)?;
        let column = self.lefts.partition_point(|&left| left <= col).checked_sub(1)?;
        let board = band * self.arrangement.across + column;
        let at = Point { row: row - self.tops[band], col: col - self.lefts[column] };
        (self.boards.get(board)?.get(at)? != Code::NOTHING).then_some(JoinedCell { board, at })
    }

    /// A board of one row that has every cell that the result has, for a format that must know them beforehand.
    pub fn sample(&self, fill: Code, palette: &Palette) -> Result<Board> {
        let (mut cells, mut seen) = (CellBuf::default(), CodeCache::default());
        for code in self.boards.iter().flat_map(|board| board.cells().iter()) {
            // A cell that the cache has lost comes twice, which does no harm.
            seen.get(code, palette, |_| cells.push(code));
        }
        if self.boards.iter().map(|board| board.cells().len()).sum::<usize>() < self.sheet.area() {
            cells.push(fill);
        }
        let mut sample = Board::default();
        sample.push_row(cells.cells())?;
        Ok(sample)
    }

    /// The least rectangle of the result that holds every cell of the boards, other than [`Code::NOTHING`].
    pub fn bounds(&self, palette: &Palette) -> Option<Rect> {
        let Arrangement { across, times, scale, .. } = self.arrangement;
        let (mut any_cell, mut bounds) = (Selector::new(CellSet::everything()), None::<Rect>);
        for (index, board) in self.boards.iter().enumerate() {
            let Some(Rect { rows, cols }) = cut::bounds(board, &mut any_cell, palette) else { continue };
            let (top, left) = (self.tops[index / across], self.lefts[index % across]);
            let own = Rect {
                rows: (top + rows.start) * scale.rows
                    ..(top + rows.end + (times.rows - 1) * self.sheet.rows) * scale.rows,
                cols: (left + cols.start) * scale.cols
                    ..(left + cols.end + (times.cols - 1) * self.sheet.cols) * scale.cols,
            };
            bounds = Some(bounds.map_or(own.clone(), |bounds| bounds.union(&own)));
        }
        bounds
    }

    /// Passes each row of the result to `emit`, with `fill` where no board has a cell.
    pub fn each_row(&mut self, fill: Code, mut emit: impl FnMut(Cells<'_>) -> Result<()>) -> Result<()> {
        let (size, copies) = (self.size(), self.arrangement.scale.rows);
        for index in (0..size.rows).step_by(copies) {
            let row = self.row(index, 0..size.cols, fill);
            for _ in 0..copies {
                emit(row)?;
            }
        }
        Ok(())
    }

    /// Some columns of a row of the result.
    pub fn row(&mut self, index: usize, cols: Range<usize>, fill: Code) -> Cells<'_> {
        debug_assert!(index < self.size().rows && cols.end <= self.size().cols);
        if cols.is_empty() {
            return Cells::default();
        }
        let (scale, width) = (self.arrangement.scale, self.sheet.cols);
        self.make_sheet_row(index / scale.rows % self.sheet.rows, fill);
        let unscaled = cols.start / scale.cols..cols.end.div_ceil(scale.cols);
        let start = unscaled.start % width;
        let mut row = self.sheet_row.cells().slice(start..start + unscaled.len());
        if row.len() < unscaled.len() {
            self.repeated_row.assign(row);
            self.repeated_row.extend(self.sheet_row.cells().slice(0..start));
            self.repeated_row.cycle(unscaled.len());
            row = self.repeated_row.cells().slice(0..unscaled.len());
        }
        if scale.cols == 1 {
            return row;
        }
        // The first and the last cell may be cut by the ends of `cols`.
        self.scaled_row.clear();
        self.scaled_row.pad((scale.cols - cols.start % scale.cols).min(cols.len()), row.at(0));
        stretch(row.slice(1..row.len() - 1), scale.cols, &mut self.scaled_row);
        self.scaled_row.pad(cols.len(), row.at(row.len() - 1));
        self.scaled_row.cells()
    }

    fn make_sheet_row(&mut self, row: usize, fill: Code) {
        let band = self.tops.partition_point(|&top| top <= row) - 1;
        self.sheet_row.clear();
        for (board, &left) in self.boards[band * self.arrangement.across..].iter().zip(&self.lefts) {
            self.sheet_row.pad(left, fill);
            self.sheet_row.extend(board.row(row - self.tops[band]));
        }
        self.sheet_row.pad(self.sheet.cols, fill);
    }
}

/// Appends each cell `factor` times.
fn stretch(cells: Cells<'_>, factor: usize, out: &mut CellBuf) {
    /// With a constant factor, the compiler vectorises the loop.
    fn by<const FACTOR: usize>(codes: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + codes.len() * FACTOR, 0);
        let blocks = out[start..].as_chunks_mut::<FACTOR>().0;
        scan::with_best_instructions(
            #[inline(always)]
            || {
                for (block, &code) in blocks.iter_mut().zip(codes) {
                    *block = [code; FACTOR];
                }
            },
        );
    }
    match (cells, out.u8_mut(), factor) {
        (Cells::U8(codes), Some(u8s), 2) => by::<2>(codes, u8s),
        (Cells::U8(codes), Some(u8s), 3) => by::<3>(codes, u8s),
        (Cells::U8(codes), Some(u8s), 4) => by::<4>(codes, u8s),
        _ => cells.iter().for_each(|code| out.pad(out.len() + factor, code)),
    }
}
