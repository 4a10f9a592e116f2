//! The questions about one board that a flood from its starts answers.

use std::ops::Range;

use super::distance::{Decimal, Distance, Key, TOO_FAR};
use super::flood::Flood;
use super::nodes::Node;
use super::terrain::Terrain;
use super::unvisited::Trail;
use crate::board::{Bits, Board, CellSet, Offset, Palette, Point, Selector};

/// A cell, and how far it is from the nearest start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Visit {
    pub point: Point,
    pub distance: Distance,
}

/// An error: the answer needs the distance of this cell, which is 2^64 - 1 or more.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooFar(pub Point);

/// The starts or the goals of a board.
pub struct Places {
    sets: Vec<Selector>,
    /// A bit for each node, set for the nodes that are among these places.
    marks: Bits,
}

impl Places {
    /// The cells of these sets, which must be among the terrain's floors.
    pub fn new(sets: Vec<CellSet>) -> Self {
        Self { sets: sets.into_iter().map(Selector::new).collect(), marks: Bits::default() }
    }

    /// Finds the cells of the sets on the board that the terrain has loaded.
    pub fn load(&mut self, terrain: &Terrain, board: &Board, palette: &Palette) {
        terrain.nodes.mark(&mut self.sets, board, palette, &mut self.marks);
    }

    /// Adds a point of the loaded board if its cell is open. Returns whether it is.
    pub fn add(&mut self, point: Point, terrain: &Terrain, board: &Board) -> bool {
        let Some(node) = terrain.open_node(point, board) else { return false };
        self.marks.set(node as usize);
        true
    }

    /// Whether the board has none of these places.
    pub fn is_empty(&self) -> bool {
        self.marks.ones().next().is_none()
    }

    /// Whether a cell is one of these places.
    pub fn contains(&self, point: Point, terrain: &Terrain) -> bool {
        self.has(terrain.nodes.node(point))
    }

    fn has(&self, node: Node) -> bool {
        self.marks.get(node as usize)
    }

    /// The least range that holds the nodes of all these places.
    fn range(&self) -> Range<Node> {
        let first = self.nodes().next().unwrap_or(0);
        let end = self.marks.last_one().map_or(0, |last| last + 1);
        first..end as Node
    }

    fn nodes(&self) -> impl Iterator<Item = Node> {
        self.marks.ones().map(|node| node as Node)
    }
}

/// The memory that searches need, kept from one board to the next.
#[derive(Default)]
pub struct PathSearch {
    flood: Flood,
    path: Vec<Node>,
    visited: Bits,
    keys: KeyTable,
}

impl PathSearch {
    /// The goal that is nearest to a start, if any can be reached.
    pub fn nearest(&mut self, terrain: &Terrain, starts: &Places, goals: &Places) -> Result<Option<Visit>, TooFar> {
        let goal = self.flood_to_goal(terrain, starts, goals, Trail::Dropped)?;
        Ok(goal.map(|node| visit(terrain, node, self.flood.key())))
    }

    /// The cells of a shortest path from a start to a goal, start first. There are none if there is no path.
    pub fn path(
        &mut self,
        terrain: &Terrain,
        starts: &Places,
        goals: &Places,
    ) -> Result<impl Iterator<Item = Visit>, TooFar> {
        self.path.clear();
        if let Some(mut node) = self.flood_to_goal(terrain, starts, goals, Trail::Kept)? {
            self.path.push(node);
            while !starts.has(node) {
                let step_back = Offset::default().minus(self.flood.step_into(node));
                node = terrain.nodes.mover(step_back).apply(node);
                self.path.push(node);
            }
        }
        let (flood, mut key) = (&self.flood, 0);
        Ok(self.path.iter().rev().map(move |&node| {
            if !starts.has(node) {
                key += terrain.step_cost(flood.step_into(node), node);
            }
            visit(terrain, node, key)
        }))
    }

    /// Of the cells that are at most `within` away, the first of the farthest in reading order.
    pub fn farthest(
        &mut self,
        terrain: &Terrain,
        starts: &Places,
        within: Option<Decimal>,
    ) -> Result<Option<Visit>, TooFar> {
        let mut farthest: Option<(Key, Node)> = None;
        each_front(&mut self.flood, terrain, starts, within, |key, front| {
            let mut first = front.iter().copied().fold(Node::MAX, Node::min);
            if let Some((earlier_key, earlier)) = farthest
                && earlier_key == key
            {
                first = first.min(earlier);
            }
            farthest = Some((key, first));
        })?;
        Ok(farthest.map(|(key, node)| visit(terrain, node, key)))
    }

    /// The cells that can be reached and are at most `within` away, in reading order.
    pub fn reachable(
        &mut self,
        terrain: &Terrain,
        starts: &Places,
        within: Option<Decimal>,
    ) -> Result<impl Iterator<Item = Visit>, TooFar> {
        self.visited.reset(terrain.nodes.len());
        self.keys = KeyTable::new(terrain.nodes.len());
        each_front(&mut self.flood, terrain, starts, within, |key, front| {
            for &node in front {
                self.visited.set(node as usize);
                self.keys.set(node, key);
            }
        })?;
        Ok(self.visited.ones().map(|node| visit(terrain, node as Node, self.keys.get(node as Node))))
    }

    /// The cells that [`Self::reachable`] gives, without their distances or the memory that those take.
    pub fn area(
        &mut self,
        terrain: &Terrain,
        starts: &Places,
        within: Option<Decimal>,
    ) -> Result<impl Iterator<Item = Point>, TooFar> {
        self.visited.reset(terrain.nodes.len());
        each_front(&mut self.flood, terrain, starts, within, |_, front| {
            for &node in front {
                self.visited.set(node as usize);
            }
        })?;
        Ok(self.visited.ones().map(|node| terrain.nodes.point(node as Node)))
    }

    /// Floods until the front has a goal, and returns that goal.
    fn flood_to_goal(
        &mut self,
        terrain: &Terrain,
        starts: &Places,
        goals: &Places,
        trail: Trail,
    ) -> Result<Option<Node>, TooFar> {
        self.flood.load(terrain, trail);
        self.flood.start(terrain, starts.nodes());
        // Most nodes lie outside this range, which is quicker to test than a bit that is not in the cache.
        let range = goals.range();
        match self.flood.advance_to(terrain, |node| range.contains(&node) && goals.has(node)) {
            Some(goal) if self.flood.key() == TOO_FAR => Err(TooFar(terrain.nodes.point(goal))),
            goal => Ok(goal),
        }
    }
}

fn visit(terrain: &Terrain, node: Node, key: Key) -> Visit {
    Visit { point: terrain.nodes.point(node), distance: terrain.distance(key) }
}

/// Calls `each` with the key and the nodes of every front that is at most `within` away.
fn each_front(
    flood: &mut Flood,
    terrain: &Terrain,
    starts: &Places,
    within: Option<Decimal>,
    mut each: impl FnMut(Key, &[Node]),
) -> Result<(), TooFar> {
    let last_key = terrain.last_key(within);
    flood.load(terrain, Trail::Dropped);
    flood.start(terrain, starts.nodes());
    while !flood.front().is_empty() && flood.key() <= last_key {
        if flood.key() == TOO_FAR {
            return Err(TooFar(terrain.nodes.point(flood.front()[0])));
        }
        each(flood.key(), flood.front());
        flood.advance(terrain);
    }
    Ok(())
}

/// A key for each node, at four bytes each until one needs eight.
#[derive(Default)]
struct KeyTable {
    low: Vec<u32>,
    /// The high halves of the keys. Empty while every key fits in `low`.
    high: Vec<u32>,
}

impl KeyTable {
    fn new(len: usize) -> Self {
        Self { low: vec![0; len], high: Vec::new() }
    }

    /// Sets the key of a node that has none yet.
    fn set(&mut self, node: Node, key: Key) {
        self.low[node as usize] = key as u32;
        if key > Key::from(u32::MAX) {
            if self.high.is_empty() {
                self.high = vec![0; self.low.len()];
            }
            self.high[node as usize] = (key >> 32) as u32;
        }
    }

    fn get(&self, node: Node) -> Key {
        let high = self.high.get(node as usize).copied().unwrap_or(0);
        Key::from(high) << 32 | Key::from(self.low[node as usize])
    }
}
