//! Conditions on the neighbours of a cell.
//!
//! To a mask, a place with no cell is in no set. Where such a place must count, the neighbours that are *not* in the
//! set are counted instead, and the wanted numbers are mirrored.

use super::{SetId, Sets};
use crate::board::{CellSet, Offset};
use crate::scan::{CountSet, Neighbours};

/// Holds at a cell if the number of its neighbours that are in `set` is one of `counts`.
#[derive(Debug, Clone)]
pub struct Condition {
    /// The cells that count.
    set: CellSet,
    /// The neighbours that are looked at.
    neighbourhood: Neighbours,
    /// The neighbour counts for which the condition holds.
    counts: CountSet,
    /// Whether a neighbour that is missing, or beyond a closed edge, counts as one of the set.
    counts_outside: bool,
}

impl Condition {
    /// `outside` is the cell that stands for a neighbour that is missing, or beyond a closed edge.
    pub fn new(set: CellSet, neighbourhood: Neighbours, counts: CountSet, outside: Option<&[u8]>) -> Self {
        let counts_outside = outside.is_some_and(|cell| set.contains(cell));
        Self { set, neighbourhood, counts, counts_outside }
    }
}

/// A [`Condition`] in the form in which places with no cell never count.
#[derive(Debug, Clone, Copy)]
pub struct NeighbourCheck {
    /// The cells that count.
    pub set: SetId,
    /// The neighbours that are looked at.
    pub neighbourhood: Neighbours,
    /// The neighbour counts for which the test holds.
    pub counts: CountSet,
    is_mirrored: bool,
}

impl NeighbourCheck {
    /// The test for a condition. Adds the set that is counted to `sets`.
    pub(super) fn new(condition: &Condition, sets: &mut Sets) -> Self {
        let Condition { neighbourhood, counts_outside, .. } = *condition;
        let mut set = condition.set.clone();
        let mut counts = condition.counts;
        if counts_outside {
            set = set.complement();
            let size = neighbourhood.size();
            counts = CountSet::from_fn(|count| count <= size && condition.counts.contains(size - count));
        }
        Self { set: sets.add_set(set), neighbourhood, counts, is_mirrored: counts_outside }
    }

    /// The offset from a cell to each neighbour that is looked at.
    pub(super) fn steps(&self) -> impl Iterator<Item = Offset> {
        self.neighbourhood.steps().iter().copied()
    }

    /// Converts this test's count to the count that the condition asked for, undoing any mirroring.
    pub(super) fn as_asked(&self, count: u8) -> u8 {
        if self.is_mirrored { self.neighbourhood.size() - count } else { count }
    }
}
