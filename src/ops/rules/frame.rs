//! Takes one tile through a pass.
//!
//! The tile is copied into a frame of the cells around it: a row above, a row below, and the margin bits of every row.
//! That makes it a board of its own, one word wide.

use super::tiles::{Generation, TILE_CELLS, TILE_COLS, TILE_ROWS, TileId, TileRows, Tiles};
use crate::board::Rect;
use crate::scan::Automaton;

const FRAMED_ROWS: usize = TILE_ROWS + 2;

/// An automaton, with a buffer for each plane of one tile.
pub struct Frame {
    automaton: Automaton,
    is_conway: bool,
    now: Vec<[u64; FRAMED_ROWS]>,
    next: Vec<[u64; TILE_ROWS]>,
}

/// What a pass did to one tile.
pub struct Stepped {
    /// How many cells the pass changed.
    pub changed: usize,
    /// The least rectangle that holds the cells that differ from two passes ago, if any do.
    pub news: Option<Rect>,
}

/// A row, with the nearest cell of the tiles on either side in its margin.
#[inline(always)]
fn with_margin(west: u64, own: u64, east: u64) -> u64 {
    west >> TILE_COLS | own | east << TILE_COLS
}

impl Frame {
    /// A frame for the tiles of this automaton.
    pub fn new(automaton: Automaton) -> Self {
        let (planes, is_conway) = (automaton.setters.len(), automaton.is_conway());
        Self { automaton, is_conway, now: vec![[0; FRAMED_ROWS]; planes], next: vec![[0; TILE_ROWS]; planes] }
    }

    /// Runs a pass on a tile, and writes its new rows over those that it had a pass ago.
    #[inline(always)]
    pub fn step(&mut self, tiles: &mut Tiles, id: TileId) -> Stepped {
        for (plane, frame) in self.now.iter_mut().enumerate() {
            fill(frame, tiles, id, plane);
        }
        if self.is_conway {
            Automaton::step_conway_column(&self.now[0], &mut self.next[0]);
        } else {
            self.automaton.step_column(&self.now, &mut self.next);
        }
        let (mut changes, mut news) = (TileRows::CLEAR, TileRows::CLEAR);
        for (plane, next) in self.next.iter().enumerate() {
            let index = id * tiles.planes + plane;
            store(next, &tiles.now[index], &mut tiles.before[index], &mut changes, &mut news);
        }
        Stepped { changed: changes.count(), news: news.extent(tiles.list[id].corner) }
    }
}

#[inline(always)]
fn fill(frame: &mut [u64; FRAMED_ROWS], tiles: &Tiles, id: TileId, plane: usize) {
    let [above, level, below] = &tiles.list[id].around;
    let rows = |id| &tiles.rows(Generation::Now, id, plane).0;
    let (west, own, east) = (rows(level[0]), rows(level[1]), rows(level[2]));
    let mut middle = TileRows::CLEAR;
    for row in 0..TILE_ROWS {
        middle.0[row] = with_margin(west[row], own[row], east[row]);
    }
    frame[1..=TILE_ROWS].copy_from_slice(&middle.0);
    let last = TILE_ROWS - 1;
    frame[0] = with_margin(rows(above[0])[last], rows(above[1])[last], rows(above[2])[last]);
    frame[TILE_ROWS + 1] = with_margin(rows(below[0])[0], rows(below[1])[0], rows(below[2])[0]);
}

/// Writes `next` over `before`, and adds where it differs from `now` to `changes`, and from `before` to `news`.
#[inline(always)]
fn store(next: &[u64; TILE_ROWS], now: &TileRows, before: &mut TileRows, changes: &mut TileRows, news: &mut TileRows) {
    for (row, new) in next.iter().enumerate() {
        let new = new & TILE_CELLS;
        changes.0[row] |= new ^ now.0[row];
        news.0[row] |= new ^ before.0[row];
        before.0[row] = new;
    }
}
