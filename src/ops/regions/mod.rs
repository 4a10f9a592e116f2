//! The one labelling of connected regions: a label for each run of a row, joined by union-find to the runs above.
//!
//! A caller that streams calls [`Labeller::retire`] between rows, which hands over the regions that can grow no more
//! and frees their labels. One that holds the board keeps them all, and asks [`Labeller::replay`] where cells belong.

mod forest;
mod queue;
mod runs;
mod survey;
mod tally;

use forest::Forest;
use runs::{Facing, Runs};
pub use survey::{CellNumberer, RegionCounter, RegionLister, RegionQuery};
use tally::RegionRun;
pub use tally::{Region, Tally, Traits};

use crate::board::limits;
use crate::board::{Bits, Board, Cells, Neighbours, Palette, Point, Recode, Recoder, Selector};
use crate::error::Result;

/// The number of a run, and of the region whose first run it is.
pub type Label = u32;

/// Which neighbours are in one region.
#[derive(Clone)]
pub enum Joining {
    /// Equal cells.
    Equal,
    /// Equal cells of a set, and no other cell is in a region.
    EqualMembers(Selector),
    /// The cells of a set join each other, and no other cell is in a region.
    Members(Selector),
}

/// What sets a region's [`Traits`].
#[derive(Clone, Default)]
pub struct Wanted {
    pub cells: Option<Selector>,
    pub point: Option<Point>,
}

/// Finds the regions of one board after another, and adds up a `T` for each.
pub struct Labeller<T> {
    joining: Joining,
    neighbours: Neighbours,
    wanted: Wanted,
    forest: Forest<T>,
    /// The latest row, and a spare for the next.
    above: Runs,
    current: Runs,
    rows: usize,
    regions: usize,
    contacts: Bits,
    scratch: Bits,
}

impl<T: Tally> Labeller<T> {
    /// A labeller at the top of a board.
    pub fn new(joining: Joining, neighbours: Neighbours, wanted: Wanted) -> Self {
        Self {
            joining,
            neighbours,
            wanted,
            forest: Forest { parents: Vec::new(), tallies: Vec::new() },
            above: Runs::default(),
            current: Runs::default(),
            rows: 0,
            regions: 0,
            contacts: Bits::default(),
            scratch: Bits::default(),
        }
    }

    /// The number of regions so far.
    pub fn count(&self) -> usize {
        self.regions
    }

    /// Prepares for another board.
    pub fn reset(&mut self) {
        self.forest.parents.clear();
        self.forest.tallies.clear();
        self.rows = 0;
        self.regions = 0;
    }

    /// Labels the next row, unless there would be more labels than the limit on held cells.
    pub fn push(&mut self, cells: Cells<'_>, palette: &Palette) -> Result<()> {
        if self.rows == 0 {
            self.above.assign(Cells::default(), &mut self.joining, palette);
        }
        self.current.assign(cells, &mut self.joining, palette);
        let labels = self.forest.parents.len()..self.forest.parents.len() + self.current.count;
        limits::check_held(labels.end + 1)?;
        self.current.first_label = labels.start as Label;
        self.forest.parents.reserve(labels.len());
        self.forest.parents.extend(labels.start as Label..labels.end as Label);
        self.regions += labels.len();
        self.current.mark_contacts(&self.above, Facing::STRAIGHT, &self.joining, &mut self.contacts);
        if T::LOOKS_AT_RUNS {
            self.tally_runs(cells, palette);
            self.expose_above(cells.len());
        }
        self.join_contacts(Facing::STRAIGHT);
        if self.neighbours == Neighbours::SidesAndCorners {
            for facing in Facing::DIAGONALS {
                self.current.mark_contacts(&self.above, facing, &self.joining, &mut self.contacts);
                self.join_contacts(facing);
            }
        }
        std::mem::swap(&mut self.above, &mut self.current);
        self.rows += 1;
        Ok(())
    }

    fn tally_runs(&mut self, cells: Cells<'_>, palette: &Palette) {
        let (row, wanted_cells) = (self.rows, &mut self.scratch);
        match &mut self.wanted.cells {
            Some(selector) => selector.mask(cells, palette, wanted_cells),
            None => wanted_cells.reset(0),
        }
        self.forest.tallies.reserve(self.current.count);
        self.forest.tallies.extend(self.current.spans().map(|span| {
            let traits = Traits {
                has_edge: span.start == 0 || span.end == cells.len() || span.end > self.above.width(),
                has_wanted_cell: wanted_cells.count_in(span.clone()) > 0,
                has_wanted_point: self.wanted.point.is_some_and(|point| point.row == row && span.contains(&point.col)),
            };
            let (start, joined_above) = (Point { row, col: span.start }, self.contacts.count_in(span.clone()));
            T::of(RegionRun { start, len: span.len(), symbol: cells.at(span.start), joined_above, traits })
        }));
    }

    /// The cells of the latest row from `col` on have no cell below them.
    fn expose_above(&mut self, col: usize) {
        for col in self.above.members_from(col) {
            let root = self.forest.root(self.above.label(col));
            self.forest.tallies[root as usize].touch_edge();
        }
    }

    fn join_contacts(&mut self, facing: Facing) {
        self.current.mark_first_contacts(&self.above, facing, &self.contacts, &mut self.scratch);
        for at in self.scratch.ones() {
            let (ours, theirs) = (self.current.label(at + facing.ours), self.above.label(at + facing.theirs));
            self.regions -= usize::from(self.forest.join(ours, theirs));
        }
    }

    /// Tells that no row follows.
    pub fn end_board(&mut self) {
        if T::LOOKS_AT_RUNS && self.rows > 0 {
            self.expose_above(0);
        }
    }

    /// The regions that have not been retired, in no order.
    pub fn regions(&self) -> impl Iterator<Item = &T> {
        let labels = 0..self.forest.tallies.len();
        labels.filter(|&label| self.forest.parents[label] as usize == label).map(|label| &self.forest.tallies[label])
    }

    /// If many labels have gathered, passes the finished regions to `finished`, keeps only the latest row's labels,
    /// and answers yes.
    pub fn retire(&mut self, mut finished: impl FnMut(T)) -> bool {
        const SLACK: usize = 1 << 14;
        let live = self.above.count;
        if self.forest.parents.len() < 4 * live + SLACK {
            return false;
        }
        let mut heirs = vec![Label::MAX; self.forest.parents.len()];
        let mut next = Forest { parents: Vec::new(), tallies: Vec::new() };
        for label in 0..live as Label {
            let root = self.forest.root(self.above.first_label + label) as usize;
            heirs[root] = heirs[root].min(label);
            next.parents.push(heirs[root]);
            next.tallies.extend(self.forest.tallies.get(root));
        }
        for (label, &tally) in self.forest.tallies.iter().enumerate() {
            if self.forest.parents[label] as usize == label && heirs[label] == Label::MAX {
                finished(tally);
            }
        }
        self.forest.parents.clone_from(&next.parents);
        self.forest.tallies.clone_from(&next.tallies);
        self.above.first_label = 0;
        true
    }

    /// Labels a whole board, and keeps every label.
    pub fn label(&mut self, board: &Board, palette: &Palette) -> Result<()> {
        self.reset();
        for row in board.rows() {
            self.push(row, palette)?;
        }
        self.end_board();
        Ok(())
    }

    /// One more than the highest label.
    pub fn labels(&self) -> usize {
        self.forest.parents.len()
    }

    /// Goes over the board that [`Self::label`] was given, a row at a time.
    pub fn replay(
        &mut self,
        board: &Board,
        palette: &Palette,
        mut each: impl FnMut(usize, &mut LabelledRow<'_, T>) -> Result<()>,
    ) -> Result<()> {
        let mut first_label = 0;
        for (row, cells) in board.rows().enumerate() {
            self.current.assign(cells, &mut self.joining, palette);
            self.current.first_label = first_label;
            first_label += self.current.count as Label;
            each(row, &mut LabelledRow { runs: &self.current, forest: &mut self.forest })?;
        }
        Ok(())
    }
}

/// A row of a board whose regions are all known.
pub struct LabelledRow<'a, T> {
    runs: &'a Runs,
    forest: &'a mut Forest<T>,
}

impl<T: Tally> LabelledRow<'_, T> {
    /// The label and the tally of the region that a cell is in, if it is in one.
    #[inline]
    pub fn region(&mut self, col: usize) -> Option<(Label, T)> {
        if !self.runs.is_member(col) {
            return None;
        }
        let root = self.forest.root(self.runs.label(col));
        Some((root, *self.forest.tallies.get(root as usize)?))
    }
}

impl<T: Tally> Recode for Labeller<T> {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        if self.rows > 0 {
            self.above.recode(recoder);
        }
        for tally in &mut self.forest.tallies {
            tally.recode(recoder);
        }
    }
}
