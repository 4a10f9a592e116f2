//! A RANGE as users type it.

use std::fmt;

/// A range of whole numbers. Both ends are included, and a missing end is unbounded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    pub first: Option<isize>,
    pub last: Option<isize>,
}

impl Span {
    /// The ends that are given.
    pub fn ends(self) -> impl Iterator<Item = isize> {
        self.first.into_iter().chain(self.last)
    }

    /// Whether a number is in the range.
    pub fn contains(self, number: usize) -> bool {
        self.first.is_none_or(|first| first <= number as isize) && !self.ends_before(number)
    }

    /// Whether a number is past the range.
    pub fn ends_before(self, number: usize) -> bool {
        self.last.is_some_and(|last| last < number as isize)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.first, self.last) {
            (Some(first), Some(last)) if first == last => write!(out, "{first}"),
            (Some(first), Some(last)) => write!(out, "{first} to {last}"),
            (None, Some(last)) => write!(out, "at most {last}"),
            (first, None) => write!(out, "at least {}", first.unwrap_or(0)),
        }
    }
}
