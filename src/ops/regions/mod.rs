//! The one labelling of connected regions: a label for each run of a row, joined by union-find to the runs above.
//!
//! A caller that streams calls [`Labeller::retire`] between rows, which hands over the regions that can grow no more
//! and frees their labels. A caller that holds the board keeps all labels, and finds each cell's region with
//! [`Labeller::replay`].
//!
//! Labels are always in reading order, so each batch of finished regions is handed over in that order. A row is tallied
//! only when the next one comes: its edge cells are known then, and a stream's last row needs no stored tallies.

mod forest;
mod queue;
mod runs;
mod survey;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

use forest::Forest;
use runs::{Facing, Runs};
pub use survey::{CellNumberer, RegionCounter, RegionLister, RegionQuery};
use tally::RegionRun;
pub use tally::{Region, RegionFlags, Tally};

use crate::board::limits;
use crate::board::{Bits, Board, Cells, Neighbours, Palette, Point, Remap, Remapper, Selector};
use crate::error::Result;
use crate::scan;

/// The number of a run, and of the region whose first run it is.
pub type Label = u32;

/// Which neighbours are in one region.
#[derive(Clone)]
pub enum Joining {
    /// Equal cells join.
    Equal,
    /// Equal cells of a set join, and no other cell is in a region.
    EqualMembers(Selector),
    /// The cells of a set join each other, and no other cell is in a region.
    Members(Selector),
}

/// Some cells and a point to look out for. A region's [`RegionFlags`] say whether it holds them.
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
    latest: LatestRow,
    rows: usize,
    regions: usize,
    /// The number of labels that the last [`Self::retire`] kept for regions that were still open.
    carried: usize,
    contacts: Bits,
    scratch: Bits,
}

/// The data needed to tally the latest row, besides its runs.
#[derive(Default)]
struct LatestRow {
    wanted_cells: Bits,
    /// The cells that join the cell above.
    joined_above: Bits,
    width_above: usize,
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
            latest: LatestRow::default(),
            rows: 0,
            regions: 0,
            carried: 0,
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
        self.carried = 0;
    }

    /// Labels the next row, unless there would be more labels than the limit on held cells.
    pub fn push(&mut self, cells: Cells<'_>, palette: &Palette) -> Result<()> {
        if self.rows == 0 {
            self.above.assign(Cells::default(), &mut self.joining, palette);
        }
        self.keep_latest_tallies(cells.len());
        self.current.assign(cells, &mut self.joining, palette);
        let labels = self.forest.parents.len()..self.forest.parents.len() + self.current.count;
        limits::check_held(labels.end + 1)?;
        self.current.first_label = labels.start as Label;
        self.forest.parents.reserve(labels.len());
        self.forest.parents.extend(labels.start as Label..labels.end as Label);
        self.regions += labels.len();
        self.current.mark_contacts(&self.above, Facing::STRAIGHT, &self.joining, &mut self.contacts);
        if T::LOOKS_AT_RUNS {
            if let Some(selector) = &mut self.wanted.cells {
                selector.mask(cells, palette, &mut self.latest.wanted_cells);
            }
            self.latest.joined_above.copy_from(&self.contacts);
            self.latest.width_above = self.above.width();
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

    fn join_contacts(&mut self, facing: Facing) {
        self.current.mark_first_contacts(&self.above, facing, &self.contacts, &mut self.scratch);
        // Finding a label counts bits, which takes one instruction on most processors.
        scan::with_best_instructions(
            #[inline(always)]
            || {
                for at in self.scratch.ones() {
                    let ours = self.current.label(at + facing.ours);
                    let theirs = self.above.label(at + facing.theirs);
                    self.regions -= usize::from(self.forest.join(ours, theirs));
                }
            },
        );
    }

    /// Tallies the latest row, now that the width of the row below is known.
    fn keep_latest_tallies(&mut self, width_below: usize) {
        if !T::LOOKS_AT_RUNS || self.rows == 0 {
            return;
        }
        self.forest.tallies.reserve(self.above.count);
        for (label, span) in self.above.labelled_spans() {
            let tally = self.tally_run(span, width_below);
            self.forest.tallies.push(tally);
            self.forest.add_to_root(label, tally);
        }
    }

    /// The tally of a run of the latest row by itself.
    #[inline(always)]
    fn tally_run(&self, span: Range<usize>, width_below: usize) -> T {
        let start = Point { row: self.rows - 1, col: span.start };
        let is_exposed = span.end > self.latest.width_above || span.end > width_below;
        let flags = RegionFlags {
            has_edge: span.start == 0 || span.end == self.above.width() || is_exposed,
            has_wanted_cell: self.latest.wanted_cells.count_in(span.clone()) > 0,
            has_wanted_point: self.wanted.point.is_some_and(|at| at.row == start.row && span.contains(&at.col)),
        };
        let joined_above = self.latest.joined_above.count_in(span.clone());
        T::of(RegionRun { start, len: span.len(), symbol: self.above.cell(span.start), joined_above, flags })
    }

    /// Ends the board, and returns the regions that have not been retired, in reading order.
    pub fn end_board(&mut self) -> impl Iterator<Item = T> {
        if self.rows == 0 {
            self.above = Runs::default();
        }
        for (label, span) in self.above.labelled_spans() {
            if !self.forest.is_root(label) {
                self.forest.add_to_root(label, self.tally_run(span, 0));
            }
        }
        // Each other run of the last row is a whole region.
        let lone_runs = self.above.labelled_spans().filter(|&(label, _)| self.forest.is_root(label));
        self.forest.root_tallies().map(|(_, tally)| tally).chain(lone_runs.map(|(_, span)| self.tally_run(span, 0)))
    }

    /// If many labels have gathered, passes the finished regions to `finished` in reading order, and returns true. It
    /// keeps the labels of the latest row, and one for each region that reaches down to that row.
    pub fn retire(&mut self, finished: impl FnMut(T)) -> bool {
        const SLACK: usize = 1 << 14;
        const MOST_GATHERED: usize = 1 << 17;
        // Retiring takes time for each run of the latest row, so it waits for a few rows, unless they are very long.
        let gathered = self.above.first_label as usize - self.carried;
        if gathered < MOST_GATHERED.min(3 * self.above.count + SLACK) {
            return false;
        }
        self.above.first_label = self.forest.prune(self.above.first_label, finished);
        self.carried = self.above.first_label as usize;
        true
    }

    /// The first open region that starts above the latest row. Valid only just after [`Self::retire`] returns true.
    pub fn first_open(&self) -> Option<&T> {
        self.forest.tallies.first()
    }

    /// Labels a whole board, and keeps every label.
    pub fn label(&mut self, board: &Board, palette: &Palette) -> Result<()> {
        self.reset();
        for row in board.rows() {
            self.push(row, palette)?;
        }
        self.keep_latest_tallies(0);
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

impl<T: Tally> Remap for Labeller<T> {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        if self.rows > 0 {
            self.above.remap(remapper);
        }
        for tally in &mut self.forest.tallies {
            tally.remap(remapper);
        }
    }
}
