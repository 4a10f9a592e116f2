//! The rules about where one can walk, which need the whole board. A [`MaskFlood`] clears most small boards at once;
//! the others are labelled, and each cell of a rule's set is judged by its region.

use std::collections::{HashMap, VecDeque};

use super::flood::MaskFlood;
use super::{Finding, Location, NamedSet, Report, Requirement};
use crate::board::{Bits, Block, Board, CellSet, Neighbours, Palette, Point, Remap, Remapper, Selector};
use crate::error::{Result, quote};
use crate::ops::regions::{Joining, Label, Labeller, RegionFlags, Wanted};

/// The sets that must be connected, and the one that must be enclosed.
pub struct ReachRules {
    connected: Vec<NamedSet>,
    enclosed: Option<NamedSet>,
    flood: MaskFlood,
    labeller: Labeller<RegionFlags>,
    map: Map,
    mask: Bits,
    lacked_walls: bool,
}

/// The board, with its floor and the lines of its rows.
struct Map {
    board: Board,
    floor: Selector,
    neighbours: Neighbours,
    stretches: Vec<Stretch>,
}

/// The start of some rows that stand on consecutive lines.
#[derive(Clone, Copy)]
struct Stretch {
    row: usize,
    start: Location,
}

impl ReachRules {
    /// Rules for walks that go to `neighbours` and never onto `walls`.
    pub fn new(connected: Vec<NamedSet>, enclosed: Option<NamedSet>, walls: CellSet, neighbours: Neighbours) -> Self {
        let floor = Selector::new(walls.complement());
        Self {
            connected,
            enclosed,
            flood: MaskFlood::default(),
            labeller: Labeller::new(Joining::Members(floor.clone()), neighbours, Wanted::default()),
            map: Map { board: Board::default(), floor, neighbours, stretches: Vec::new() },
            mask: Bits::default(),
            lacked_walls: false,
        }
    }

    /// Whether a board so far has had no wall, which suggests that the wrong cells were named as walls.
    pub fn lacked_walls(&self) -> bool {
        self.lacked_walls
    }

    /// Takes the next rows, whose first cell is at `start`.
    pub(super) fn feed(&mut self, block: Block<'_>, start: Location) -> Result<()> {
        if self.map.stretches.last().is_none_or(|last| last.start.plus(block.first_row - last.row, 0) != start) {
            self.map.stretches.push(Stretch { row: block.first_row, start });
        }
        self.map.board.push(block)
    }

    /// Reports what only the whole board shows, and prepares for another.
    pub(super) fn end_board(&mut self, palette: &Palette, report: &mut Report<'_>) -> Result<()> {
        let cells = self.map.board.cells();
        self.lacked_walls |= self.map.floor.count(cells, palette) == cells.len();
        if !self.is_cleared_by_flood(palette) {
            self.labeller.label(&self.map.board, palette)?;
            for set in &mut self.connected {
                self.map.check_connected(set, &mut self.labeller, palette, report)?;
            }
            if let Some(set) = &mut self.enclosed {
                self.map.check_enclosed(set, &mut self.labeller, palette, report)?;
            }
        }
        self.map.board.clear();
        self.map.stretches.clear();
        Ok(())
    }

    fn is_cleared_by_flood(&mut self, palette: &Palette) -> bool {
        let Map { board, floor, neighbours, .. } = &mut self.map;
        if !MaskFlood::fits(board) {
            return false;
        }
        floor.mask(board.cells(), palette, &mut self.mask);
        self.flood.begin(board, &self.mask);
        for set in &mut self.connected {
            set.selector.mask(board.cells(), palette, &mut self.mask);
            if !self.flood.is_connected(board, &self.mask, *neighbours) {
                return false;
            }
        }
        let Some(set) = &mut self.enclosed else { return true };
        set.selector.mask(board.cells(), palette, &mut self.mask);
        self.flood.is_enclosed(board, &self.mask, *neighbours)
    }
}

impl Map {
    fn check_connected(
        &self,
        set: &mut NamedSet,
        labeller: &mut Labeller<RegionFlags>,
        palette: &Palette,
        report: &mut Report<'_>,
    ) -> Result<()> {
        let mut first = None;
        let fault_of = |at, label, _| {
            let (first_label, from) = *first.get_or_insert((label, at));
            (label != first_label).then(|| {
                let (cell, place) = (self.quote(from, palette), self.locate(from).describe());
                format!("cannot be reached from the {cell} at {place}")
            })
        };
        self.each_fault(set, labeller, palette, fault_of, |at, found| {
            report(Finding { at, rule: Requirement::Connected, found, wanted: "all in one region".into() })
        })
    }

    fn check_enclosed(
        &self,
        set: &mut NamedSet,
        labeller: &mut Labeller<RegionFlags>,
        palette: &Palette,
        report: &mut Report<'_>,
    ) -> Result<()> {
        let mut leaks = HashMap::new();
        let mut visited = Bits::default();
        let fault_of = |at, label, flags: RegionFlags| {
            flags.has_edge.then(|| {
                let leak = *leaks.entry(label).or_insert_with(|| self.nearest_edge(at, &mut visited));
                format!("can reach the edge, through the leak at {}", self.locate(leak).describe())
            })
        };
        self.each_fault(set, labeller, palette, fault_of, |at, found| {
            report(Finding { at, rule: Requirement::Enclosed, found, wanted: "it walled in".into() })
        })
    }

    /// Calls `each` with the location and a description of every cell of a set that is at fault. A wall always is.
    /// `fault_of` judges any other cell by its region.
    fn each_fault(
        &self,
        set: &mut NamedSet,
        labeller: &mut Labeller<RegionFlags>,
        palette: &Palette,
        mut fault_of: impl FnMut(Point, Label, RegionFlags) -> Option<String>,
        mut each: impl FnMut(Location, String) -> Result<()>,
    ) -> Result<()> {
        let mut mask = Bits::default();
        labeller.replay(&self.board, palette, |row, labels| {
            set.selector.mask(self.board.row(row), palette, &mut mask);
            for col in mask.ones() {
                let at = Point { row, col };
                let fault = match labels.region(col) {
                    Some((label, flags)) => fault_of(at, label, flags),
                    None => Some("is a wall".into()),
                };
                if let Some(fault) = fault {
                    each(self.locate(at), format!("{} {fault}", self.quote(at, palette)))?;
                }
            }
            Ok(())
        })
    }

    fn quote(&self, at: Point, palette: &Palette) -> String {
        quote(&palette.text(self.board.row(at.row).at(at.col)))
    }

    fn locate(&self, at: Point) -> Location {
        let stretch = self.stretches[self.stretches.partition_point(|stretch| stretch.row <= at.row) - 1];
        stretch.start.plus(at.row - stretch.row, at.col)
    }

    /// The edge cell that is the fewest steps from `start`, which is the one nearest to the gap in the wall. Regions do
    /// not overlap, so all searches can share `visited`.
    fn nearest_edge(&self, start: Point, visited: &mut Bits) -> Point {
        visited.resize(self.board.cells().len());
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front() {
            for &step in self.neighbours.steps() {
                if let Some(next) = step.plus(at.into()).point()
                    && let Some(index) = self.board.index_of(next)
                {
                    if !visited.get(index) && self.floor.has_selected(self.board.cells().at(index)) {
                        visited.set(index);
                        queue.push_back(next);
                    }
                } else if step.down == 0 || step.right == 0 {
                    return at;
                }
            }
        }
        start
    }
}

impl Remap for ReachRules {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.map.board.remap(remapper);
    }
}
