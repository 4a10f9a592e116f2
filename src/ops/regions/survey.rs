//! The three questions about the regions of a board: how many there are, what each measures, and which each cell is
//! in. Each labels with the least tally that it needs, and the first two take the board a block at a time.

use std::cmp::Reverse;

use super::queue::RegionQueue;
use super::{Joining, Labeller, Region, RegionFlags, Tally, Wanted};
use crate::board::{Block, Board, Code, Neighbours, Palette, Point, Remap, Remapper};
use crate::error::Result;

/// A point that sorts after every point of a board.
const END: Point = Point { row: usize::MAX, col: usize::MAX };

/// What makes a region, and which regions are kept.
#[derive(Clone)]
pub struct RegionQuery {
    pub joining: Joining,
    pub neighbours: Neighbours,
    /// What a kept region must hold.
    pub wanted: Wanted,
    /// Whether a kept region must have no edge cell.
    pub only_enclosed: bool,
    /// Whether only the largest of the regions that pass the other filters is kept. The first wins a tie.
    pub only_largest: bool,
}

impl RegionQuery {
    fn labeller<T: Tally>(&self) -> Labeller<T> {
        Labeller::new(self.joining.clone(), self.neighbours, self.wanted.clone())
    }

    fn filter(&self) -> FlagFilter {
        FlagFilter {
            only_enclosed: self.only_enclosed,
            needs_cell: self.wanted.cells.is_some(),
            needs_point: self.wanted.point.is_some(),
        }
    }
}

/// What the [`RegionFlags`] of a kept region must say.
#[derive(Clone, Copy)]
struct FlagFilter {
    only_enclosed: bool,
    needs_cell: bool,
    needs_point: bool,
}

impl FlagFilter {
    fn is_empty(self) -> bool {
        !(self.only_enclosed || self.needs_cell || self.needs_point)
    }

    fn keeps(self, flags: RegionFlags) -> bool {
        !(self.only_enclosed && flags.has_edge)
            && (flags.has_wanted_cell || !self.needs_cell)
            && (flags.has_wanted_point || !self.needs_point)
    }
}

/// Counts the kept regions of one board after another.
pub struct RegionCounter {
    counting: Counting,
    filter: FlagFilter,
    /// The number of finished regions that pass the filter, if there is one.
    kept: usize,
    most: usize,
}

enum Counting {
    All(Labeller<()>),
    Filtered(Labeller<RegionFlags>),
}

impl RegionCounter {
    /// A counter at the top of a board.
    pub fn new(query: &RegionQuery) -> Self {
        let filter = query.filter();
        let counting =
            if filter.is_empty() { Counting::All(query.labeller()) } else { Counting::Filtered(query.labeller()) };
        Self { counting, filter, kept: 0, most: if query.only_largest { 1 } else { usize::MAX } }
    }

    /// Takes the next rows.
    pub fn push(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        for row in block.rows() {
            match &mut self.counting {
                Counting::All(labeller) => {
                    labeller.push(row, palette)?;
                    labeller.retire(|()| {});
                }
                Counting::Filtered(labeller) => {
                    labeller.push(row, palette)?;
                    labeller.retire(|flags| self.kept += usize::from(self.filter.keeps(flags)));
                }
            }
        }
        Ok(())
    }

    /// Returns the board's count, and prepares for another board.
    pub fn end_board(&mut self) -> usize {
        let mut count = std::mem::take(&mut self.kept);
        match &mut self.counting {
            Counting::All(labeller) => {
                count = labeller.count();
                labeller.reset();
            }
            Counting::Filtered(labeller) => {
                count += labeller.end_board().filter(|&flags| self.filter.keeps(flags)).count();
                labeller.reset();
            }
        }
        count.min(self.most)
    }
}

impl Remap for RegionCounter {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        match &mut self.counting {
            Counting::All(labeller) => labeller.remap(remapper),
            Counting::Filtered(labeller) => labeller.remap(remapper),
        }
    }
}

/// Lists the kept regions of one board after another, in the reading order of their first cells. Each is passed on
/// with the text of its symbol.
pub struct RegionLister {
    labeller: Labeller<Region>,
    kept: KeptRegions,
}

/// The finished regions that are kept and have not been passed on.
struct KeptRegions {
    filter: FlagFilter,
    only_largest: bool,
    /// The largest region so far, under `only_largest`. The first wins a tie.
    largest: Option<Region>,
    queue: RegionQueue,
}

impl KeptRegions {
    fn offer(&mut self, region: Region, palette: &Palette) {
        if !self.filter.keeps(region.flags) {
            return;
        }
        let rank = |region: &Region| (Reverse(region.area), region.first);
        if !self.only_largest {
            self.queue.push(&region, palette);
        } else if self.largest.is_none_or(|largest| rank(&region) < rank(&largest)) {
            self.largest = Some(region);
        }
    }
}

impl RegionLister {
    /// A lister at the top of a board.
    pub fn new(query: &RegionQuery) -> Self {
        let kept = KeptRegions {
            filter: query.filter(),
            only_largest: query.only_largest,
            largest: None,
            queue: RegionQueue::default(),
        };
        Self { labeller: query.labeller(), kept }
    }

    /// Takes the next rows, and passes on some of the regions whose turn has come.
    pub fn push(
        &mut self,
        block: Block<'_>,
        palette: &Palette,
        mut each: impl FnMut(&Region, &[u8]) -> Result<()>,
    ) -> Result<()> {
        for row in block.rows() {
            self.labeller.push(row, palette)?;
            if self.labeller.retire(|region| self.kept.offer(region, palette)) {
                let end = self.labeller.first_open().map_or(END, |region| region.first);
                self.kept.queue.take_before(end, &mut each)?;
            }
        }
        Ok(())
    }

    /// Passes on the rest of the board's regions, and prepares for another board.
    pub fn end_board(&mut self, palette: &Palette, mut each: impl FnMut(&Region, &[u8]) -> Result<()>) -> Result<()> {
        for region in self.labeller.end_board() {
            if self.kept.only_largest {
                self.kept.offer(region, palette);
            } else if self.kept.filter.keeps(region.flags) {
                // No region is open any more, so none need wait in the queue.
                self.kept.queue.take_before(region.first, &mut each)?;
                each(&region, &palette.text(region.symbol))?;
            }
        }
        self.labeller.reset();
        match self.kept.largest.take() {
            Some(largest) => each(&largest, &palette.text(largest.symbol)),
            None => self.kept.queue.take_before(END, &mut each),
        }
    }
}

impl Remap for RegionLister {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.labeller.remap(remapper);
        if let Some(largest) = &mut self.kept.largest {
            largest.symbol.remap(remapper);
        }
    }
}

/// Numbers the kept regions of one held board after another.
pub struct CellNumberer {
    labeller: Labeller<RegionFlags>,
    filter: FlagFilter,
    /// Finds the largest region, if only the largest is kept.
    largest: Option<RegionLister>,
    /// Each region's number, indexed by label, or 0 while it has none.
    numbers: Vec<u32>,
}

impl CellNumberer {
    /// A numberer for the regions that a query keeps.
    pub fn new(query: &RegionQuery) -> Self {
        let largest = query.only_largest.then(|| RegionLister::new(query));
        Self { labeller: query.labeller(), filter: query.filter(), largest, numbers: Vec::new() }
    }

    /// Passes on each cell of a kept region in reading order, with its region's number from 1.
    pub fn number(
        &mut self,
        board: &Board,
        palette: &Palette,
        mut each: impl FnMut(Point, Code, usize) -> Result<()>,
    ) -> Result<()> {
        if let Some(lister) = &mut self.largest {
            let mut first = END;
            let mut note = |region: &Region, _: &[u8]| {
                first = region.first;
                Ok(())
            };
            for block in board.blocks() {
                lister.push(block, palette, &mut note)?;
            }
            lister.end_board(palette, note)?;
            self.labeller.wanted.point = Some(first);
            self.filter.needs_point = true;
        }
        self.labeller.label(board, palette)?;
        self.numbers.clear();
        self.numbers.resize(self.labeller.labels(), 0);
        let mut last_number = 0;
        self.labeller.replay(board, palette, |row, labels| {
            for (col, code) in board.row(row).iter().enumerate() {
                if let Some((label, flags)) = labels.region(col)
                    && self.filter.keeps(flags)
                {
                    let number = &mut self.numbers[label as usize];
                    if *number == 0 {
                        last_number += 1;
                        *number = last_number;
                    }
                    each(Point { row, col }, code, *number as usize)?;
                }
            }
            Ok(())
        })
    }
}
