//! The eight directions in which a word can be read.

use crate::board::Offset;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Direction(usize);

impl Direction {
    pub const COUNT: usize = 8;

    /// Clockwise from east, going round again after the last.
    pub const fn nth(index: usize) -> Self {
        Self(index % Self::COUNT)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn name(self) -> &'static str {
        ["e", "se", "s", "sw", "w", "nw", "n", "ne"][self.0]
    }

    pub fn step(self) -> Offset {
        Offset { down: [0, 1, 1, 1, 0, -1, -1, -1][self.0], right: [1, 1, 0, -1, -1, -1, 0, 1][self.0] }
    }

    pub fn opposite(self) -> Self {
        Self::nth(self.0 + Self::COUNT / 2)
    }
}
