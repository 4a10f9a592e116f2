//! The bit planes of an endless plane, cut into tiles. A tile that is not kept is clear in every plane.
//!
//! A row of a tile is one word. Its lowest and highest bits are a clear margin, into which a pass puts the cells of the
//! tiles beside it. Each tile holds two generations, and knows the eight tiles around it.

use foldhash::HashMap;

use super::repeat::LastMismatch;
use crate::board::{Offset, Point, Rect, Size};
use crate::scan::LANES;

/// The number of rows in a tile. Fewer would waste less on a lone glider, and more would spread each tile's overhead.
pub const TILE_ROWS: usize = 24;
/// The number of columns in a tile.
pub const TILE_COLS: usize = LANES - 2;
/// The bits of a row that are cells.
pub const TILE_CELLS: u64 = ((1 << TILE_COLS) - 1) << 1;

/// One plane of one tile, aligned for the widest vectors.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct TileRows(pub [u64; TILE_ROWS]);

impl TileRows {
    /// No bit is set.
    pub const CLEAR: Self = Self([0; TILE_ROWS]);

    /// The bits that are set in any row.
    #[inline(always)]
    pub fn union(&self) -> u64 {
        let mut union = 0;
        for row in &self.0 {
            union |= row;
        }
        union
    }

    /// The number of set bits.
    #[inline(always)]
    pub fn count(&self) -> usize {
        let mut count = 0;
        for row in &self.0 {
            count += row.count_ones() as usize;
        }
        count
    }

    /// The least rectangle that holds the set bits, if there are any. `corner` is the tile's top left cell.
    #[inline(always)]
    pub fn extent(&self, corner: Point) -> Option<Rect> {
        let mut rows = 0u64;
        for (index, &row) in self.0.iter().enumerate() {
            rows |= u64::from(row != 0) << index;
        }
        let span = |bits: u64, start: usize| {
            start + bits.trailing_zeros() as usize..start + LANES - bits.leading_zeros() as usize
        };
        (rows != 0).then_some(Rect { rows: span(rows, corner.row), cols: span(self.union() >> 1, corner.col) })
    }
}

/// The index of a tile. The id of a dropped tile is reused.
pub type TileId = usize;

/// Stands for every tile that is not kept, and is always clear.
pub const BLANK: TileId = 0;

/// Where a tile lies.
#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// The tile's top left cell, whose row and column are multiples of [`TILE_ROWS`] and [`TILE_COLS`].
    pub corner: Point,
    /// The three rows of three tiles that have this one in the middle.
    pub around: [[TileId; 3]; 3],
}

/// One of the two boards that the tiles hold.
#[derive(Clone, Copy)]
pub enum Generation {
    /// The board as it is.
    Now,
    /// The board a pass ago.
    Before,
}

/// The tiles that are kept. No cell lies near the ends of the range of `usize`.
#[derive(Clone)]
pub struct Tiles {
    /// The number of planes.
    pub planes: usize,
    /// The tiles, indexed by id. An unused entry is the default.
    pub list: Vec<Tile>,
    /// The board, indexed by tile id and then by plane.
    pub now: Vec<TileRows>,
    /// The board a pass ago, laid out like `now`.
    pub before: Vec<TileRows>,
    by_corner: HashMap<Point, TileId>,
    unused: Vec<TileId>,
}

impl Tile {
    /// The corner of the tile at these indices of [`Self::around`].
    pub fn corner_around(&self, row: usize, col: usize) -> Point {
        Point { row: self.corner.row + row * TILE_ROWS - TILE_ROWS, col: self.corner.col + col * TILE_COLS - TILE_COLS }
    }
}

/// A place on the plane, after a step.
pub fn moved(point: Point, step: Offset) -> Point {
    Point { row: point.row.wrapping_add_signed(step.down), col: point.col.wrapping_add_signed(step.right) }
}

impl Tiles {
    /// An empty board with `planes` planes.
    pub fn new(planes: usize) -> Self {
        Self {
            planes,
            list: vec![Tile::default()],
            now: vec![TileRows::CLEAR; planes],
            before: vec![TileRows::CLEAR; planes],
            by_corner: HashMap::default(),
            unused: Vec::new(),
        }
    }

    /// The tiles that are kept, in no order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = TileId> {
        self.by_corner.values().copied()
    }

    /// One plane of a tile.
    #[inline]
    pub fn rows(&self, generation: Generation, id: TileId, plane: usize) -> &TileRows {
        match generation {
            Generation::Now => &self.now[id * self.planes + plane],
            Generation::Before => &self.before[id * self.planes + plane],
        }
    }

    fn find(&self, corner: Point) -> TileId {
        self.by_corner.get(&corner).copied().unwrap_or(BLANK)
    }

    /// The tile with this corner. A clear one is added if there is none.
    pub fn find_or_add(&mut self, corner: Point) -> TileId {
        if let Some(&id) = self.by_corner.get(&corner) {
            return id;
        }
        let id = self.unused.pop().unwrap_or(self.list.len());
        if id == self.list.len() {
            self.list.push(Tile::default());
            self.now.resize(self.list.len() * self.planes, TileRows::CLEAR);
            self.before.resize(self.list.len() * self.planes, TileRows::CLEAR);
        }
        self.by_corner.insert(corner, id);
        self.list[id].corner = corner;
        for Point { row, col } in Size::square(3).points() {
            self.list[id].around[row][col] = self.find(self.list[id].corner_around(row, col));
        }
        self.tell_neighbours(id, id);
        id
    }

    /// Drops a tile if it is clear in both generations.
    pub fn drop_if_clear(&mut self, id: TileId) {
        let planes = id * self.planes..(id + 1) * self.planes;
        if self.now[planes.clone()].iter().chain(&self.before[planes]).any(|rows| rows.union() != 0) {
            return;
        }
        self.tell_neighbours(id, BLANK);
        let tile = std::mem::take(&mut self.list[id]);
        self.by_corner.remove(&tile.corner);
        self.unused.push(id);
    }

    /// Points the neighbours of tile `id` at `new` in its place.
    fn tell_neighbours(&mut self, id: TileId, new: TileId) {
        let around = self.list[id].around;
        for Point { row, col } in Size::square(3).points() {
            if around[row][col] != BLANK {
                self.list[around[row][col]].around[2 - row][2 - col] = new;
            }
        }
    }

    /// The least rectangle that holds `rect` and every bit that is set now.
    pub fn enclose(&self, mut rect: Rect) -> Rect {
        for id in self.ids() {
            for plane in 0..self.planes {
                if let Some(extent) = self.rows(Generation::Now, id, plane).extent(self.list[id].corner) {
                    rect = rect.union(&extent);
                }
            }
        }
        rect
    }

    /// The rows that a tile would hold if its corner were at `corner`, which need not be aligned.
    fn window(&self, generation: Generation, corner: Point, plane: usize) -> TileRows {
        let (down, right) = (corner.row % TILE_ROWS, corner.col % TILE_COLS);
        let overlapped = [0, TILE_ROWS].map(|rows| {
            [0, TILE_COLS].map(|cols| {
                let id = self.find(Point { row: corner.row - down + rows, col: corner.col - right + cols });
                self.rows(generation, id, plane)
            })
        });
        TileRows(std::array::from_fn(|index| {
            let [west, east] = overlapped[(down + index) / TILE_ROWS];
            let row = (down + index) % TILE_ROWS;
            (west.0[row] >> right | east.0[row] << (TILE_COLS - right)) & TILE_CELLS
        }))
    }

    /// Whether `other` has the cells of tile `id`, moved by `step`.
    fn is_found_in(&self, other: &Self, generation: Generation, id: TileId, step: Offset) -> bool {
        let is_in_use = self.list[id].around[1][1] != BLANK;
        let corner = moved(self.list[id].corner, step);
        !is_in_use
            || (0..self.planes)
                .all(|plane| *self.rows(generation, id, plane) == other.window(generation, corner, plane))
    }

    /// Whether these tiles hold the cells of `earlier`, moved by `drift`.
    pub fn equal(
        &self,
        earlier: &Self,
        generation: Generation,
        drift: Offset,
        last_mismatch: &mut LastMismatch,
    ) -> bool {
        let back = Offset::default().minus(drift);
        // Compare both ways, since each board may have cells where the other has no tile.
        last_mismatch.all_equal(earlier.list.len() + self.list.len(), |index| {
            match index.checked_sub(earlier.list.len()) {
                None => earlier.is_found_in(self, generation, index, drift),
                Some(id) => self.is_found_in(earlier, generation, id, back),
            }
        })
    }
}
