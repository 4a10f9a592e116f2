//! The distances of many pairs of cells on one board.
//!
//! The regions of the board are labelled first, so a pair with no path costs no search. Every core then takes a few
//! pairs at a time from one list, and writes each answer in its place.

use super::distance::{Distance, Key, TOO_FAR};
use super::flood::Flood;
use super::jump::{JumpMap, JumpSearch};
use super::terrain::{Moves, Terrain};
use super::unvisited::Trail;
use crate::board::{Board, Neighbours, Palette, Point};
use crate::error::Result;
use crate::ops::regions::{Joining, Label, Labeller, RegionFlags, Wanted};
use crate::threads;

/// How many pairs a thread takes at a time.
const SHARE: usize = 8;

/// Two places within the size of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Route {
    pub start: Point,
    pub goal: Point,
}

/// How far apart a pair is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Path(Distance),
    NoPath,
    /// The distance is 2^64 - 1 or more.
    TooFar,
}

/// The answer for each pair, on the board that the terrain has loaded. The terrain must have one floor.
pub fn measure_pairs(terrain: &Terrain, board: &Board, palette: &Palette, pairs: &[Route]) -> Result<Vec<Answer>> {
    let connected = find_connected(terrain, board, palette, pairs)?;
    let jump_map = if matches!(terrain.moves, Moves::Octile) { JumpMap::new(terrain) } else { None };
    let mut answers = vec![Answer::NoPath; pairs.len()];
    threads::fill(&mut answers, SHARE, || {
        let (mut solver, connected) = (PairSolver::new(terrain, jump_map.as_ref()), &connected);
        move |index| if connected[index] { solver.answer(terrain, pairs[index]) } else { Answer::NoPath }
    });
    Ok(answers)
}

/// For each pair, whether its ends are open and in one region.
fn find_connected(terrain: &Terrain, board: &Board, palette: &Palette, pairs: &[Route]) -> Result<Vec<bool>> {
    debug_assert_eq!(terrain.floors.len(), 1);
    let neighbours = match terrain.moves {
        Moves::Uniform(neighbours) | Moves::Weighted(neighbours, _) => neighbours,
        // A diagonal step could as well be two straight ones.
        Moves::Octile => Neighbours::Sides,
    };
    let floor = Joining::Members(terrain.floors[0].clone());
    let mut labeller = Labeller::<RegionFlags>::new(floor, neighbours, Wanted::default());
    labeller.label(board, palette)?;

    // Labels come a row at a time, so the ends are looked up in that order. Pair `i` has ends `2i` and `2i + 1`.
    let point_of = |end: usize| if end.is_multiple_of(2) { pairs[end / 2].start } else { pairs[end / 2].goal };
    let mut ends: Vec<usize> = (0..2 * pairs.len()).collect();
    ends.sort_unstable_by_key(|&end| point_of(end).row);
    let mut ends = ends.into_iter().peekable();
    let mut labels: Vec<Option<Label>> = vec![None; 2 * pairs.len()];
    labeller.replay(board, palette, |row, labelled| {
        while let Some(end) = ends.next_if(|&end| point_of(end).row == row) {
            labels[end] = labelled.region(point_of(end).col).map(|(label, _)| label);
        }
        Ok(())
    })?;
    Ok(labels.chunks(2).map(|ends| ends[0].is_some() && ends[0] == ends[1]).collect())
}

/// One thread's way to measure a pair.
enum PairSolver<'a> {
    Jumping(Box<JumpSearch<'a>>),
    Flooding(Box<Flood>),
}

impl<'a> PairSolver<'a> {
    fn new(terrain: &Terrain, jump_map: Option<&'a JumpMap>) -> Self {
        if let Some(map) = jump_map {
            return Self::Jumping(Box::new(JumpSearch::new(map)));
        }
        let mut flood = Box::<Flood>::default();
        flood.load(terrain, Trail::Dropped);
        Self::Flooding(flood)
    }

    fn answer(&mut self, terrain: &Terrain, pair: Route) -> Answer {
        let key = match self {
            Self::Jumping(search) => search.measure(pair.start, pair.goal),
            Self::Flooding(flood) => flood_between(flood, terrain, pair),
        };
        match key {
            None => Answer::NoPath,
            Some(TOO_FAR) => Answer::TooFar,
            Some(key) => Answer::Path(terrain.distance(key)),
        }
    }
}

fn flood_between(flood: &mut Flood, terrain: &Terrain, pair: Route) -> Option<Key> {
    let goal = terrain.nodes.node(pair.goal);
    flood.start(terrain, std::iter::once(terrain.nodes.node(pair.start)));
    flood.advance_to(terrain, |node| node == goal)?;
    Some(flood.key())
}
