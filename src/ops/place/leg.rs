//! The straight parts of a line.

use std::ops::Range;

use crate::board::{Offset, Size};

/// One or more cells in a row, a column or a diagonal.
#[derive(Clone, Copy)]
pub struct Leg {
    pub start: Offset,
    pub step: Offset,
    pub len: usize,
}

impl Leg {
    /// The legs of a line whose origin is moved to `origin`. Each leg includes both of its ends.
    pub fn all(corners: &[Offset], origin: Offset) -> impl Iterator<Item = Self> {
        corners.windows(2).map(move |ends| {
            let Offset { down, right } = ends[1].minus(ends[0]);
            let step = Offset { down: down.signum(), right: right.signum() };
            Self { start: ends[0].plus(origin), step, len: down.unsigned_abs().max(right.unsigned_abs()) + 1 }
        })
    }

    /// The cell that lies `steps` steps from the start.
    pub fn at(self, steps: usize) -> Offset {
        self.start.plus(self.step.times(steps))
    }

    /// The leg's first and last cell.
    pub fn ends(self) -> [Offset; 2] {
        [self.start, self.at(self.len - 1)]
    }

    /// The rest of the leg after its first `cells` cells, if any is left.
    pub fn after(self, cells: usize) -> Option<Self> {
        (cells < self.len).then(|| Self { start: self.at(cells), len: self.len - cells, ..self })
    }

    /// The part that lies on a board, if any does. It is calculated, so a long leg costs no more than a short one.
    pub fn within(self, size: Size) -> Option<Self> {
        let in_rows = steps_within(self.start.down, self.step.down, size.rows);
        let in_cols = steps_within(self.start.right, self.step.right, size.cols);
        let first = in_rows.start.max(in_cols.start).max(0);
        let end = in_rows.end.min(in_cols.end).max(0);
        Self { len: self.len.min(end as usize), ..self }.after(first as usize)
    }
}

/// The numbers of steps after which a coordinate lies in `0..side`.
fn steps_within(start: isize, step: isize, side: usize) -> Range<isize> {
    let side = isize::try_from(side).unwrap_or(isize::MAX);
    match step {
        1 => -start..side.saturating_sub(start),
        -1 => (start + 1).saturating_sub(side)..start + 1,
        _ if (0..side).contains(&start) => 0..isize::MAX,
        _ => 0..0,
    }
}
