//! The rules about where one can walk, which need the whole board.

use std::collections::{HashMap, VecDeque};

use super::{Finding, Location, NamedSet, Report, Requirement};
use crate::board::{Bits, Block, Board, CellSet, Neighbours, Palette, Point, Recode, Recoder, Selector};
use crate::error::{Result, quote};
use crate::ops::regions::{Joining, Label, Labeller, Traits, Wanted};

pub struct ReachRules {
    connected: Vec<NamedSet>,
    enclosed: Option<NamedSet>,
    labeller: Labeller<Traits>,
    map: Map,
    /// Whether a board so far has had no wall, which suggests the wrong `--walls`.
    lacked_walls: bool,
}

/// The board, with its walls and the lines of its rows.
struct Map {
    board: Board,
    walls: Selector,
    neighbours: Neighbours,
    /// The first row of each stretch of consecutive lines, and its line.
    stretches: Vec<(usize, usize)>,
}

impl ReachRules {
    pub fn new(connected: Vec<NamedSet>, enclosed: Option<NamedSet>, walls: CellSet, neighbours: Neighbours) -> Self {
        let floor = Joining::Members(Selector::new(walls.clone().complement()));
        let map = Map { board: Board::default(), walls: Selector::new(walls), neighbours, stretches: Vec::new() };
        Self {
            connected,
            enclosed,
            labeller: Labeller::new(floor, neighbours, Wanted::default()),
            map,
            lacked_walls: false,
        }
    }

    pub fn lacked_walls(&self) -> bool {
        self.lacked_walls
    }

    pub(super) fn feed(&mut self, block: Block<'_>, line: usize) -> Result<()> {
        if self.map.stretches.last().is_none_or(|&(row, start)| start + block.first_row - row != line) {
            self.map.stretches.push((block.first_row, line));
        }
        self.map.board.push(block)
    }

    pub(super) fn end_board(&mut self, palette: &Palette, report: &mut Report<'_>) -> Result<()> {
        let Self { connected, enclosed, labeller, map, lacked_walls } = self;
        *lacked_walls |= map.walls.count(map.board.cells(), palette) == 0;
        labeller.label(&map.board, palette)?;
        let cell_at = |at: Point| quote(map.board.get(at).map_or(b"", |code| palette.text(code)));
        for set in connected {
            let mut first = None;
            each_cell(set, labeller, &map.board, palette, |at, region| {
                let finding = match region.map(|(label, _)| (label, *first.get_or_insert((label, at)))) {
                    Some((label, (first_label, _))) if label == first_label => return Ok(()),
                    Some((_, (_, from))) => {
                        format!("cannot be reached from the {} at {}", cell_at(from), map.locate(from).describe())
                    }
                    None => "is a wall".into(),
                };
                let found = format!("{} {finding}", cell_at(at));
                report(Finding {
                    at: map.locate(at),
                    rule: Requirement::Connected,
                    found,
                    wanted: "all in one region".into(),
                })
            })?;
        }
        if let Some(set) = enclosed {
            let (mut leaks, mut visited, mut walls) = (HashMap::new(), Bits::default(), None);
            each_cell(set, labeller, &map.board, palette, |at, region| {
                let finding = match region {
                    Some((_, traits)) if !traits.has_edge => return Ok(()),
                    Some((label, _)) => {
                        if !leaks.contains_key(&label) {
                            let walls = walls.get_or_insert_with(|| map.walls.clone());
                            leaks.insert(label, map.nearest_edge(at, walls, &mut visited, palette));
                        }
                        format!("can reach the edge, through the leak at {}", map.locate(leaks[&label]).describe())
                    }
                    None => "is a wall".into(),
                };
                let found = format!("{} {finding}", cell_at(at));
                report(Finding {
                    at: map.locate(at),
                    rule: Requirement::Enclosed,
                    found,
                    wanted: "it walled in".into(),
                })
            })?;
        }
        map.board.clear();
        map.stretches.clear();
        Ok(())
    }
}

/// Calls `each` with every cell of a set, and the region that it is in.
fn each_cell(
    set: &mut NamedSet,
    labeller: &mut Labeller<Traits>,
    board: &Board,
    palette: &Palette,
    mut each: impl FnMut(Point, Option<(Label, Traits)>) -> Result<()>,
) -> Result<()> {
    let mut mask = Bits::default();
    labeller.replay(board, palette, |row, labels| {
        set.selector.mask(board.row(row), palette, &mut mask);
        mask.ones().try_for_each(|col| each(Point { row, col }, labels.region(col)))
    })
}

impl Map {
    fn locate(&self, at: Point) -> Location {
        let (row, line) = self.stretches[self.stretches.partition_point(|&(row, _)| row <= at.row) - 1];
        Location::new(line + at.row - row, at.col)
    }

    /// The edge cell that is the fewest steps from `start`. Of all the region's edge cells, that one is nearest to
    /// the gap in the wall. Regions do not overlap, so one `visited` serves them all.
    fn nearest_edge(&self, start: Point, walls: &mut Selector, visited: &mut Bits, palette: &Palette) -> Point {
        visited.resize(self.board.cells().len());
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front() {
            for &step in self.neighbours.steps() {
                let next = self.board.size().locate(step.plus(at.into()));
                match next.zip(next.and_then(|next| self.board.index_of(next))) {
                    None if step.down == 0 || step.right == 0 => return at,
                    Some((next, index))
                        if !visited.get(index) && !walls.contains(self.board.cells().at(index), palette) =>
                    {
                        visited.set(index);
                        queue.push_back(next);
                    }
                    _ => {}
                }
            }
        }
        start
    }
}

impl Recode for ReachRules {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.map.board.recode(recoder);
    }
}
