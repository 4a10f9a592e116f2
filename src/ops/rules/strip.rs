//! Takes tiles through a pass, by laying them one below the other as a board that is one word wide.
//!
//! Each gets a frame of the cells around it: a row above, a row below, and the margin bits of every row. What the pass
//! makes of the frames is thrown away.

use super::tiles::{Generation, TILE_CELLS, TILE_COLS, TILE_ROWS, TileId, TileRows, Tiles};
use crate::scan::{Automaton, GROUP, Generations};

/// The most tiles in a strip, which then still fits the first cache.
pub const STRIP_TILES: usize = 30;

/// The words of a tile in its frame.
const FRAMED_ROWS: usize = TILE_ROWS + 2;
/// The words before the first frame. A pass reads one.
const LEAD: usize = 1;

/// Some tiles in their frames, by plane.
pub struct Strip {
    now: Vec<Vec<u64>>,
    next: Vec<Vec<u64>>,
    /// A pass lists the words that change, frames included, which is of no use here.
    changed: Vec<std::ops::Range<usize>>,
}

/// What a pass did to one tile.
pub struct Stepped {
    /// How many cells it changed.
    pub changed: usize,
    /// The cells that differ from two passes ago.
    pub news: TileRows,
}

/// A row, with the nearest cell of the tiles on either side in its margin.
#[inline(always)]
fn framed(west: u64, own: u64, east: u64) -> u64 {
    west >> TILE_COLS | own | east << TILE_COLS
}

impl Strip {
    /// A strip for tiles of so many planes.
    pub fn new(planes: usize) -> Self {
        Self { now: vec![Vec::new(); planes], next: vec![Vec::new(); planes], changed: Vec::new() }
    }

    /// Runs a pass on copies of some tiles, of which there is at least one.
    #[inline(always)]
    pub fn step(&mut self, automaton: &Automaton, tiles: &Tiles, ids: &[TileId]) {
        let end = LEAD + ids.len() * FRAMED_ROWS;
        for (plane, (now, next)) in self.now.iter_mut().zip(&mut self.next).enumerate() {
            // A pass goes up to a group too far.
            if now.len() < end + GROUP {
                now.resize(end + GROUP, 0);
                next.resize(end + GROUP, 0);
            }
            for (frame, &id) in now[LEAD..].as_chunks_mut().0.iter_mut().zip(ids) {
                fill_frame(frame, tiles, id, plane);
            }
        }
        let planes = Generations { now: &self.now, next: &mut self.next, inside: None, stride: 1 };
        self.changed.clear();
        automaton.step(planes, std::slice::from_ref(&(LEAD + 1..end - 1)), &mut self.changed);
    }

    /// Writes the new rows of the tile with this index in the strip over those that it had a pass ago.
    #[inline(always)]
    pub fn store(&self, index: usize, tiles: &mut Tiles, id: TileId) -> Stepped {
        let (mut changes, mut news) = (TileRows::CLEAR, TileRows::CLEAR);
        for (plane, next) in self.next.iter().enumerate() {
            let mut new = TileRows::CLEAR;
            new.0.copy_from_slice(&next[LEAD + index * FRAMED_ROWS + 1..][..TILE_ROWS]);
            let (now, before) = (&tiles.now[id * tiles.planes + plane], &mut tiles.before[id * tiles.planes + plane]);
            for row in 0..TILE_ROWS {
                new.0[row] &= TILE_CELLS;
                changes.0[row] |= new.0[row] ^ now.0[row];
                news.0[row] |= new.0[row] ^ before.0[row];
            }
            *before = new;
        }
        let mut changed = 0;
        for row in changes.0 {
            changed += row.count_ones() as usize;
        }
        Stepped { changed, news }
    }
}

#[inline(always)]
fn fill_frame(frame: &mut [u64; FRAMED_ROWS], tiles: &Tiles, id: TileId, plane: usize) {
    let [above, level, below] = &tiles.list[id].around;
    let rows = |id| &tiles.rows(Generation::Now, id, plane).0;
    let row_of = |[west, own, east]: [TileId; 3], row: usize| framed(rows(west)[row], rows(own)[row], rows(east)[row]);
    frame[0] = row_of(*above, TILE_ROWS - 1);
    frame[TILE_ROWS + 1] = row_of(*below, 0);
    let (west, own, east) = (rows(level[0]), rows(level[1]), rows(level[2]));
    let mut middle = TileRows::CLEAR;
    for row in 0..TILE_ROWS {
        middle.0[row] = framed(west[row], own[row], east[row]);
    }
    frame[1..=TILE_ROWS].copy_from_slice(&middle.0);
}
