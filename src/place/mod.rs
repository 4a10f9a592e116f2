//! How users write places. [`Notation`] is the one type that reads and spells them, in arguments, in records, in
//! messages and on rulers.

pub mod numbers;

use std::ops::Range;

use crate::board::{Offset, Point, Size, Span};
use crate::error::{Error, Result, quote};
use numbers::number_field;

/// The number of the first row and column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Zero = 0,
    One = 1,
}

/// Which part of a place comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Axes {
    #[default]
    RowFirst,
    ColumnFirst,
}

/// How the user writes a place: `--base` and `--xy`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Notation {
    pub origin: Origin,
    pub axes: Axes,
}

impl Notation {
    /// The number of the first row and column.
    pub fn base(&self) -> usize {
        self.origin as usize
    }

    /// A row's thing and a column's thing in the user's order. Doing it twice undoes it.
    #[inline]
    pub fn order<T>(&self, [row, col]: [T; 2]) -> [T; 2] {
        match self.axes {
            Axes::RowFirst => [row, col],
            Axes::ColumnFirst => [col, row],
        }
    }

    /// The place that two numbers name, in the order in which they were written.
    #[inline]
    pub fn of_numbers(&self, first: isize, second: isize) -> Offset {
        let [down, right] = self.order([first, second]).map(|number| number.saturating_sub(self.origin as isize));
        Offset { down, right }
    }

    /// The place that a person has typed, as `1,0`, `1, 0`, `1 0` or `(1, 0)`.
    pub fn read(&self, text: &[u8]) -> Result<Offset> {
        let malformed = || Error::argument(format!("{} is not a place", quote(text)), format!("write {}", self.form()));
        let trimmed = text.trim_ascii();
        let inside = trimmed.strip_prefix(b"(").and_then(|text| text.strip_suffix(b")")).unwrap_or(trimmed);
        let first = number_field(inside).ok_or_else(malformed)?;
        let second = number_field(first.rest).filter(|second| second.separator.is_none()).ok_or_else(malformed)?;
        Ok(self.of_numbers(first.number, second.number))
    }

    /// Whether an argument that could also be a SET is a place.
    pub fn is_place(&self, text: &[u8]) -> bool {
        text.contains(&b',') && self.read(text).is_ok()
    }

    /// How a place is typed, for a message.
    pub fn form(&self) -> String {
        self.order(["ROW", "COL"]).join(",")
    }

    /// The indices that a span means, of `len`. Its negative ends count from the last.
    pub fn range(&self, span: Span, len: usize) -> Range<usize> {
        let after = |end: isize| {
            if end < 0 { (len + 1).saturating_sub(end.unsigned_abs()) } else { end as usize + 1 - self.base() }
        };
        span.first.map_or(0, |first| after(first).saturating_sub(1))..span.last.map_or(usize::MAX, after)
    }

    /// The two numbers that name a point.
    #[inline]
    pub fn numbers(&self, point: Point) -> [usize; 2] {
        self.order([point.row + self.base(), point.col + self.base()])
    }

    /// A place as the user would type it.
    pub fn describe(&self, place: Offset) -> String {
        let [first, second] = self.order([place.down, place.right]).map(|n| n.saturating_add(self.origin as isize));
        format!("{first},{second}")
    }

    /// Says that a place is off a board, and where the board's edges are.
    pub fn describe_outside(&self, place: Offset, size: Size) -> String {
        let last = Offset { down: size.rows as isize - 1, right: size.cols as isize - 1 };
        let [place, first, last] = [place, Offset::default(), last].map(|offset| self.describe(offset));
        format!("{place} is outside the {size} board, which reaches from {first} to {last}")
    }
}
