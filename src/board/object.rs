//! A symbol with a place to be drawn at.

use super::{Code, Offset, Point, Size};

/// What a record or an operand asks to be drawn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Object {
    pub place: Place,
    pub symbol: Code,
    /// The line of its record, or 0 for an operand.
    pub line: usize,
}

/// Where an object goes, before the board's size is known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    /// A cell's number, from 1 in reading order.
    Position(isize),
    /// A row and a column, counted from the origin.
    Pair(Offset),
    /// The two or more corners of a line, from the origin. Each is level, upright or at 45° from the one before.
    Line(Box<[Offset]>),
}

impl Place {
    /// The point that this place names on a board of `size`. `None` for a line, or a place off the board.
    pub fn locate(&self, size: Size) -> Option<Point> {
        match *self {
            Self::Line(_) => None,
            Self::Pair(offset) => size.locate(offset),
            Self::Position(position) => {
                let index = usize::try_from(position - 1).ok().filter(|&index| index < size.area())?;
                Some(Point { row: index / size.cols, col: index % size.cols })
            }
        }
    }
}
