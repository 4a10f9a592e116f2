//! A symbol with a place to be drawn at.

use super::{Code, Offset};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Object {
    pub place: Place,
    pub symbol: Code,
    /// The line of its record, or 0 for an operand.
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// From 1, in reading order.
    Position(isize),
    /// From the origin.
    Pair(Offset),
}
