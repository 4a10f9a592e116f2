//! Turns and mirrors a whole board, and finds its canonical orientation.

use std::cmp::Ordering;
use std::ops::Range;

use crate::board::{Board, CellBuf, Cells, Code, Orientation, Palette, Size};
use crate::error::Result;
use crate::scan::{self, TILE};

/// A transposition is made in bands of about this many cells, so that it never holds a second board.
const BAND_CELLS: usize = 1 << 21;

#[derive(Default)]
pub struct Flipper {
    buffer: CellBuf,
}

impl Flipper {
    /// Passes the new rows to `emit`. `gap` stands for each missing cell that a real one follows.
    pub fn flip(
        &mut self,
        board: &Board,
        orientation: Orientation,
        gap: Code,
        mut emit: impl FnMut(Cells<'_>) -> Result<()>,
    ) -> Result<()> {
        let Size { rows, cols } = board.size();
        let source_row = |index: usize| board.row(if orientation.reverses_rows { rows - 1 - index } else { index });
        if orientation.transposes {
            return self.transpose(board, source_row, orientation, gap, emit);
        }
        for row in (0..rows).map(source_row) {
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

    fn transpose<'a>(
        &mut self,
        board: &Board,
        source_row: impl Fn(usize) -> Cells<'a>,
        orientation: Orientation,
        gap: Code,
        mut emit: impl FnMut(Cells<'_>) -> Result<()>,
    ) -> Result<()> {
        let Size { rows, cols } = board.size();
        let depths = Depths::new(rows, |index| source_row(index).len());
        let band_cols = match BAND_CELLS / rows.max(1) {
            few @ ..TILE => {
                if board.is_rectangular() {
                    TILE
                } else {
                    few.max(1)
                }
            }
            many => many / TILE * TILE,
        };
        let in_order = |range: Range<usize>| {
            range.clone().map(
                move |index| {
                    if orientation.reverses_cols { range.start + range.end - 1 - index } else { index }
                },
            )
        };
        self.buffer.clear();
        for band in in_order(0..cols.div_ceil(band_cols)).map(|band| band * band_cols..cols.min((band + 1) * band_cols))
        {
            let depth = depths.of(band.start);
            // Rows a multiple of the page size apart would all fall in one set of the cache.
            let stride = if depth % 256 == 0 { depth + 64 } else { depth };
            if !board.is_rectangular() {
                self.buffer.clear();
            }
            self.buffer.pad(stride * band.len(), if board.is_rectangular() { Code::SPACE } else { gap });
            for first in (0..depth).step_by(TILE) {
                let part = |index| {
                    if first + index < depth { source_row(first + index).slice(band.clone()) } else { Cells::default() }
                };
                self.turn_strip(&std::array::from_fn(part), first, stride);
            }
            for col in in_order(band.clone()) {
                let start = (col - band.start) * stride;
                emit(self.buffer.cells().slice(start..start + depths.of(col)))?;
            }
        }
        Ok(())
    }

    /// Writes a few rows as the columns from `first` on.
    fn turn_strip(&mut self, strip: &[Cells<'_>; TILE], first: usize, stride: usize) {
        if let (Cells::Narrow(_), Some(out)) = (strip[0], self.buffer.narrow_mut()) {
            let strip = strip.map(|cells| if let Cells::Narrow(bytes) = cells { bytes } else { &[] });
            let done = scan::transpose(&strip, &mut out[first..], stride);
            for (row, index) in strip.iter().zip(first..) {
                (done..row.len()).for_each(|col| out[col * stride + index] = row[col]);
            }
            return;
        }
        for (row, index) in strip.iter().zip(first..) {
            row.iter().enumerate().for_each(|(col, code)| self.buffer.set(col * stride + index, code));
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

/// Of the eight, the orientation of a rectangular board with the fewest rows, then the least bytes in reading order.
pub fn canonical(board: &Board, palette: &Palette) -> Orientation {
    let size = board.size();
    let compare = |&one: &Orientation, &other: &Orientation| {
        one.size(size).rows.cmp(&other.size(size).rows).then_with(|| {
            let pairs = one.size(size).points().map(|point| [one, other].map(|way| board.get(way.source(point, size))));
            let mut differing = pairs.filter(|[ours, theirs]| ours != theirs);
            differing.next().map_or(Ordering::Equal, |pair| {
                let [ours, theirs] = pair.map(|code| code.map(|code| palette.text(code)));
                ours.cmp(&theirs)
            })
        })
    };
    Orientation::ALL.into_iter().min_by(compare).unwrap_or(Orientation::NONE)
}
