//! The latest changes to a held board, from which each stage learns what has happened since it last ran.

use crate::board::Point;

/// A time, as the number of changes up to it.
#[derive(Clone, Copy, Default)]
pub struct Moment(u64);

/// Counts all changes, and lists the last ones.
#[derive(Default)]
pub struct Journal {
    now: Moment,
    /// The places of the last changes, with none left out.
    latest: Vec<Point>,
    /// The most changes that any reader will ask for.
    most_wanted: usize,
}

impl Journal {
    /// Starts on another board. No reader will ask for more than `most_wanted` changes.
    pub fn begin(&mut self, most_wanted: usize) {
        self.latest.clear();
        self.most_wanted = most_wanted;
    }

    /// Whether a pass with this many changes is worth listing.
    pub fn wants(&self, changes: usize) -> bool {
        changes <= self.most_wanted
    }

    /// The present.
    pub fn now(&self) -> Moment {
        self.now
    }

    /// Adds a change.
    #[inline]
    pub fn add(&mut self, place: Point) {
        self.now.0 += 1;
        self.latest.push(place);
    }

    /// Adds changes whose places are not known.
    pub fn add_unlisted(&mut self, changes: usize) {
        self.now.0 += changes as u64;
        self.latest.clear();
    }

    /// Drops the changes that are too old for any reader, once they are over half of the list.
    pub fn trim(&mut self) {
        if self.latest.len() > 2 * self.most_wanted {
            self.latest.drain(..self.latest.len() - self.most_wanted);
        }
    }

    /// The places of all changes since a moment, if they are known.
    pub fn since(&self, then: Moment) -> Option<&[Point]> {
        let count = usize::try_from(self.now.0 - then.0).ok()?;
        Some(&self.latest[self.latest.len().checked_sub(count)?..])
    }
}
