//! Sizes, places and steps on a board.

use std::fmt;
use std::ops::Range;

pub use crate::scan::Neighbours;

/// The rows and columns of a board, or of a part of one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    /// A size with `side` rows and `side` columns.
    pub const fn square(side: usize) -> Self {
        Self { rows: side, cols: side }
    }

    /// The number of rows or of columns, as `axis` says.
    pub fn along(self, axis: Axis) -> usize {
        if axis == Axis::Row { self.rows } else { self.cols }
    }

    /// The number of places, or `usize::MAX` if there are more.
    pub fn area(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    /// This size divided by `step` along each axis, rounded up.
    pub fn in_steps_of(self, step: Self) -> Self {
        Self { rows: self.rows.div_ceil(step.rows), cols: self.cols.div_ceil(step.cols) }
    }

    /// Every point, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Point { row, col }))
    }

    /// The steps after which a diagonal that wraps is back at its start: the least common multiple of the sides.
    pub fn diagonal_period(self) -> usize {
        let (mut divisor, mut rest) = (self.rows, self.cols);
        while rest > 0 {
            let remainder = divisor % rest;
            divisor = rest;
            rest = remainder;
        }
        (self.rows / divisor.max(1)).saturating_mul(self.cols)
    }

    /// The point that lies `offset` from the top left, if it is on the board.
    #[inline]
    pub fn locate(self, offset: Offset) -> Option<Point> {
        offset.point().filter(|point| point.row < self.rows && point.col < self.cols)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.cols)
    }
}

/// The rows of a board, or its columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    /// The perpendicular axis.
    pub fn other(self) -> Self {
        if self == Self::Row { Self::Column } else { Self::Row }
    }

    /// The point at position `across` in row or column `index`.
    pub fn point(self, index: usize, across: usize) -> Point {
        if self == Self::Row { Point { row: index, col: across } } else { Point { row: across, col: index } }
    }

    /// The axis's name in messages.
    pub fn name(self) -> &'static str {
        if self == Self::Row { "row" } else { "column" }
    }
}

/// A place on a board, from 0. Points sort in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: usize,
    pub col: usize,
}

impl Point {
    /// The point's row or column, as `axis` says.
    pub fn along(self, axis: Axis) -> usize {
        if axis == Axis::Row { self.row } else { self.col }
    }
}

/// A step from one place to another, or a place that may be off the board. Parsed offsets are below a quarter of
/// `isize::MAX`, so a sum of a few cannot overflow.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    pub down: isize,
    pub right: isize,
}

impl Offset {
    /// The point that lies this far from the top left, unless either coordinate is negative.
    #[inline]
    pub fn point(self) -> Option<Point> {
        Some(Point { row: self.down.try_into().ok()?, col: self.right.try_into().ok()? })
    }

    /// The sum of two steps.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self { down: self.down + other.down, right: self.right + other.right }
    }

    /// The step from `other` to this place.
    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self { down: self.down - other.down, right: self.right - other.right }
    }

    /// This step, taken several times.
    pub fn times(self, steps: usize) -> Self {
        Self { down: self.down * steps as isize, right: self.right * steps as isize }
    }
}

impl From<Point> for Offset {
    fn from(point: Point) -> Self {
        let signed = |index: usize| index.try_into().unwrap_or(isize::MAX);
        Self { down: signed(point.row), right: signed(point.col) }
    }
}

impl Neighbours {
    /// The steps to a cell's neighbours: first through the sides, then through the corners, each in reading order.
    pub fn steps(self) -> &'static [Offset] {
        const STEPS: [Offset; 8] = [
            Offset { down: -1, right: 0 },
            Offset { down: 0, right: -1 },
            Offset { down: 0, right: 1 },
            Offset { down: 1, right: 0 },
            Offset { down: -1, right: -1 },
            Offset { down: -1, right: 1 },
            Offset { down: 1, right: -1 },
            Offset { down: 1, right: 1 },
        ];
        match self {
            Self::Sides => &STEPS[..4],
            Self::SidesAndCorners => &STEPS,
        }
    }
}

/// A rectangle of places.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rect {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Rect {
    /// The rectangle of a size whose top left is `corner`.
    pub fn new(corner: Point, size: Size) -> Self {
        Self {
            rows: corner.row..corner.row.saturating_add(size.rows),
            cols: corner.col..corner.col.saturating_add(size.cols),
        }
    }

    /// The top left.
    pub fn corner(&self) -> Point {
        Point { row: self.rows.start, col: self.cols.start }
    }

    /// The bottom right, of a rectangle that is not empty.
    pub fn last(&self) -> Point {
        Point { row: self.rows.end - 1, col: self.cols.end - 1 }
    }

    /// The rectangle's height and width.
    pub fn size(&self) -> Size {
        Size { rows: self.rows.len(), cols: self.cols.len() }
    }

    /// The part that lies on a board of this size.
    pub fn within(&self, size: Size) -> Self {
        let clip = |range: &Range<usize>, len: usize| range.start.min(len)..range.end.min(len);
        Self { rows: clip(&self.rows, size.rows), cols: clip(&self.cols, size.cols) }
    }

    /// The smallest rectangle that contains this one and `other`.
    pub fn union(&self, other: &Self) -> Self {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: both(&self.rows, &other.rows), cols: both(&self.cols, &other.cols) }
    }
}
