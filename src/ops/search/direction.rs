//! The eight directions in which a word can be read.

use crate::board::Offset;

/// A point of the compass. Directions sort clockwise from east.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Direction(u8);

impl Direction {
    /// Along a row, as it is read.
    pub const EAST: Self = Self(0);
    /// The directions that lead to the row below: south-east, south and south-west.
    pub const DOWNWARD: [Self; 3] = [Self(1), Self(2), Self(3)];
    const COUNT: u8 = 8;

    /// All directions, clockwise from east.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The direction's index in [`Self::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The direction's name, as users write it.
    pub fn name(self) -> &'static str {
        ["e", "se", "s", "sw", "w", "nw", "n", "ne"][self.index()]
    }

    /// The offset from a cell to its neighbour in this direction.
    #[inline]
    pub fn step(self) -> Offset {
        Offset { down: [0, 1, 1, 1, 0, -1, -1, -1][self.index()], right: [1, 1, 0, -1, -1, -1, 0, 1][self.index()] }
    }

    /// The opposite direction.
    pub fn opposite(self) -> Self {
        Self((self.0 + Self::COUNT / 2) % Self::COUNT)
    }
}
