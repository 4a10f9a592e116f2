//! The three questions about the regions of a board: how many there are, what each measures, and which each cell is
//! in. Each labels with the least tally that it needs, and the first two take the board a block at a time.

use std::cmp::Reverse;

use super::queue::RegionQueue;
use super::{Joining, Labeller, Region, Tally, Traits, Wanted};
use crate::board::{Block, Board, Code, Neighbours, Palette, Point, Recode, Recoder};
use crate::error::Result;

/// After every point of a board.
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
    /// Whether, of the regions that the rest keeps, only the first of the largest is kept.
    pub only_largest: bool,
}

impl RegionQuery {
    fn labeller<T: Tally>(&self) -> Labeller<T> {
        Labeller::new(self.joining.clone(), self.neighbours, self.wanted.clone())
    }

    fn filter(&self) -> TraitFilter {
        TraitFilter {
            only_enclosed: self.only_enclosed,
            needs_cell: self.wanted.cells.is_some(),
            needs_point: self.wanted.point.is_some(),
        }
    }
}

#[derive(Clone, Copy)]
struct TraitFilter {
    only_enclosed: bool,
    needs_cell: bool,
    needs_point: bool,
}

impl TraitFilter {
    fn is_empty(self) -> bool {
        !(self.only_enclosed || self.needs_cell || self.needs_point)
    }

    fn keeps(self, traits: Traits) -> bool {
        !(self.only_enclosed && traits.has_edge)
            && (traits.has_wanted_cell || !self.needs_cell)
            && (traits.has_wanted_point || !self.needs_point)
    }
}

/// Counts the kept regions of one board after another.
pub struct RegionCounter {
    counting: Counting,
    filter: TraitFilter,
    /// The finished regions that are kept, under a filter.
    kept: usize,
    most: usize,
}

enum Counting {
    All(Labeller<()>),
    Filtered(Labeller<Traits>),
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
                    labeller.retire(|traits| self.kept += usize::from(self.filter.keeps(traits)));
                }
            }
        }
        Ok(())
    }

    /// The count of the board, after which another may begin.
    pub fn end_board(&mut self) -> usize {
        let mut count = std::mem::take(&mut self.kept);
        match &mut self.counting {
            Counting::All(labeller) => {
                count = labeller.count();
                labeller.reset();
            }
            Counting::Filtered(labeller) => {
                labeller.end_board();
                count += labeller.regions().filter(|&&traits| self.filter.keeps(traits)).count();
                labeller.reset();
            }
        }
        count.min(self.most)
    }
}

impl Recode for RegionCounter {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        match &mut self.counting {
            Counting::All(labeller) => labeller.recode(recoder),
            Counting::Filtered(labeller) => labeller.recode(recoder),
        }
    }
}

/// Lists the kept regions of one board after another, in the reading order of their first cells. Each is passed on
/// with the text of its symbol.
pub struct RegionLister {
    labeller: Labeller<Region>,
    filter: TraitFilter,
    only_largest: bool,
    /// Kept regions that have not been queued. Between rows there is none, or the largest so far.
    finished: Vec<Region>,
    queue: RegionQueue,
}

impl RegionLister {
    /// A lister at the top of a board.
    pub fn new(query: &RegionQuery) -> Self {
        Self {
            labeller: query.labeller(),
            filter: query.filter(),
            only_largest: query.only_largest,
            finished: Vec::new(),
            queue: RegionQueue::default(),
        }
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
            if !self.labeller.retire(|region| self.finished.push(region)) {
                continue;
            }
            self.sift();
            if !self.only_largest {
                let first_open = self.labeller.regions().map(|region| region.first).min();
                self.pass_on(first_open.unwrap_or(END), palette, &mut each)?;
            }
        }
        Ok(())
    }

    /// Passes on the rest of the board's regions, after which another may begin.
    pub fn end_board(&mut self, palette: &Palette, mut each: impl FnMut(&Region, &[u8]) -> Result<()>) -> Result<()> {
        self.labeller.end_board();
        self.finished.extend(self.labeller.regions());
        self.labeller.reset();
        self.sift();
        self.pass_on(END, palette, &mut each)
    }

    /// Drops the finished regions that are not kept.
    fn sift(&mut self) {
        self.finished.retain(|region| self.filter.keeps(region.traits));
        if self.only_largest {
            let largest = first_of_largest(self.finished.iter());
            self.finished.clear();
            self.finished.extend(largest);
        }
    }

    /// Passes on the finished and queued regions that start before `end`, and queues the others.
    fn pass_on(
        &mut self,
        end: Point,
        palette: &Palette,
        each: &mut impl FnMut(&Region, &[u8]) -> Result<()>,
    ) -> Result<()> {
        self.finished.sort_unstable_by_key(|region| region.first);
        let ready = self.finished.partition_point(|region| region.first < end);
        for region in self.finished.drain(..ready) {
            self.queue.take_before(region.first, each)?;
            each(&region, palette.text(region.symbol))?;
        }
        self.queue.append(&mut self.finished, palette);
        self.queue.take_before(end, each)
    }
}

impl Recode for RegionLister {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.labeller.recode(recoder);
        for region in &mut self.finished {
            region.symbol.recode(recoder);
        }
    }
}

fn first_of_largest<'a>(regions: impl Iterator<Item = &'a Region>) -> Option<Region> {
    regions.min_by_key(|region| (Reverse(region.area), region.first)).copied()
}

/// Numbers the kept regions of one held board after another.
pub struct CellNumberer {
    labeller: Labeller<Traits>,
    filter: TraitFilter,
    /// Finds the largest region, if only that is kept.
    largest: Option<RegionLister>,
    /// By label, the number of a region, or 0 while it has none.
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
                if let Some((label, traits)) = labels.region(col)
                    && self.filter.keeps(traits)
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
