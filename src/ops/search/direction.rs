//! The eight directions in which a word can be read.

use crate::board::Offset;

/// A point of the compass. They sort clockwise from east.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Direction(u8);

impl Direction {
    /// Along a row, as it is read.
    pub const EAST: Self = Self(0);
    /// Those that lead to the row below: south-east, south and south-west.
    pub const DOWNWARD: [Self; 3] = [Self(1), Self(2), Self(3)];
    const COUNT: u8 = 8;

    /// Clockwise from east.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// Its place in [`Self::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// As users write it.
    pub fn name(self) -> &'static str {
        ["e", "se", "s", "sw", "w", "nw", "n", "ne"][self.index()]
    }

    /// From a cell to its neighbour in this direction.
    #[inline]
    pub fn step(self) -> Offset {
        Offset { down: [0, 1, 1, 1, 0, -1, -1, -1][self.index()], right: [1, 1, 0, -1, -1, -1, 0, 1][self.index()] }
    }

    /// The way back.
    pub fn opposite(self) -> Self {
        Self((self.0 + Self::COUNT / 2) % Self::COUNT)
    }
}
