//! Passes of a Life-like automaton over an endless plane.
//!
//! Only the tiles that live are kept, so time and memory follow the population, however far it spreads. And a pass
//! visits only the tiles with *news* in or next to them: cells that differ from two passes ago. Any other tile would
//! become what it was a pass ago, which it still holds. So what is still or blinks costs nothing.

use super::Rewriter;
use super::compile::{Compiled, Written, compile};
use super::field::Field;
use super::frame::{Frame, Stepped};
use super::repeat::{Comparable, Failure, LastMismatch, Stepper};
use super::sparse::SparseBoard;
use super::tiles::{BLANK, Generation, TILE_COLS, TILE_ROWS, TileId, Tiles, moved};
use crate::board::{Bits, Board, Code, Offset, Palette, Point, Rect, Size, limits};
use crate::error::Result;
use crate::scan;

/// Where the first board is laid: at the corner of a tile, and so far from 0 that no place is ever negative.
const ORIGIN: Point =
    Point { row: (usize::MAX / 4).next_multiple_of(TILE_ROWS), col: (usize::MAX / 4).next_multiple_of(TILE_COLS) };

/// What the passes are run for, which decides how far the pattern may grow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunPurpose {
    /// A resulting board, which has the limits of any board.
    Board,
    /// Only the numbers of a cycle, so just the tiles count towards the limit on held cells.
    Cycle,
}

/// What passes remember of one tile.
#[derive(Clone, Copy, Default)]
struct Activity {
    /// The number of cells in which the tile's two generations differ.
    changed: usize,
    /// Whether the next pass visits the tile.
    is_awake: bool,
}

/// A copy of the plane.
struct Saved {
    tiles: Tiles,
    news: Option<Rect>,
}

/// Steps the plane around a board.
pub(super) struct TileStepper {
    written: Vec<Written>,
    background: Code,
    purpose: RunPurpose,
    tiles: Tiles,
    frame: Frame,
    /// Each tile's activity, indexed by id.
    activity: Vec<Activity>,
    /// The sum of `changed` over all tiles.
    changed: usize,
    /// The tiles that the next pass visits.
    awake: Vec<TileId>,
    /// An empty list, kept to reuse its allocation.
    spare: Vec<TileId>,
    has_stepped: bool,
    /// The least rectangle that holds the news of the last pass, if it had any.
    news: Option<Rect>,
    /// Where the board that was given lies.
    first_board: Rect,
    /// A rectangle that holds the first board and all cells but the background.
    reach: Rect,
    saved: Option<Saved>,
    last_mismatch: LastMismatch,
}

/// Refuses a board that is too large to be made.
fn check_size(size: Size) -> Result<()> {
    limits::check_held(size.area())?;
    limits::check_sides(size)
}

/// The tiles for the planes of a board of this size.
fn cut_into_tiles(planes: &[Vec<u64>], size: Size) -> Tiles {
    let (field, mut tiles, mut mask) = (Field::new(size), Tiles::new(planes.len()), Bits::default());
    for (plane, words) in planes.iter().enumerate() {
        for row in 0..size.rows {
            field.copy(words, row, 0..size.cols, &mut mask);
            for col in (0..size.cols).step_by(TILE_COLS) {
                let cells = mask.word_in(col..size.cols.min(col + TILE_COLS));
                if cells != 0 {
                    let id =
                        tiles.find_or_add(Point { row: ORIGIN.row + row - row % TILE_ROWS, col: ORIGIN.col + col });
                    tiles.now[id * planes.len() + plane].0[row % TILE_ROWS] = cells << 1;
                }
            }
        }
    }
    tiles
}

impl TileStepper {
    /// `rewriter` has the rules of a Life-like automaton whose dead cell is `dead`.
    pub fn new(
        rewriter: &mut Rewriter,
        board: &Board,
        dead: &[u8],
        purpose: RunPurpose,
        palette: &mut Palette,
    ) -> Result<Self> {
        debug_assert!(rewriter.writes.is_cellwise);
        check_size(board.size())?;
        rewriter.begin(palette);
        let background = palette.code(dead);
        let Compiled { automaton, written, planes, .. } = compile(rewriter, board, Some(background), palette);
        let tiles = cut_into_tiles(&planes, board.size());
        let mut stepper = Self {
            written,
            background,
            purpose,
            activity: vec![Activity::default(); tiles.list.len()],
            frame: Frame::new(automaton),
            tiles,
            changed: 0,
            awake: Vec::new(),
            spare: Vec::new(),
            has_stepped: false,
            news: None,
            first_board: Rect::new(ORIGIN, board.size()),
            reach: Rect::new(ORIGIN, board.size()),
            saved: None,
            last_mismatch: LastMismatch::default(),
        };
        // At first, every cell is news.
        for id in BLANK + 1..stepper.tiles.list.len() {
            for plane in 0..planes.len() {
                if let Some(news) = stepper.tiles.rows(Generation::Now, id, plane).extent(stepper.tiles.list[id].corner)
                {
                    stepper.spread_news(id, news);
                }
            }
        }
        Ok(stepper)
    }

    #[inline(always)]
    fn wake(&mut self, id: TileId) {
        if !self.activity[id].is_awake {
            self.activity[id].is_awake = true;
            self.awake.push(id);
        }
    }

    /// Wakes a tile that has news, and each neighbouring tile that the rectangle `news` borders on.
    #[inline(always)]
    fn spread_news(&mut self, id: TileId, news: Rect) {
        let corner = self.tiles.list[id].corner;
        let (west, east) = (news.cols.start == corner.col, news.cols.end == corner.col + TILE_COLS);
        if news.rows.start == corner.row {
            self.wake_row(id, 0, west, east);
        }
        self.wake_row(id, 1, west, east);
        if news.rows.end == corner.row + TILE_ROWS {
            self.wake_row(id, 2, west, east);
        }
        self.news = Some(match &self.news {
            Some(others) => others.union(&news),
            None => news,
        });
    }

    /// In one row of the 3 by 3 tiles around a tile, wakes the middle tile, and each end that the news borders on.
    #[inline(always)]
    fn wake_row(&mut self, id: TileId, row: usize, borders_west: bool, borders_east: bool) {
        if borders_west {
            self.wake_around(id, row, 0);
        }
        self.wake_around(id, row, 1);
        if borders_east {
            self.wake_around(id, row, 2);
        }
    }

    #[inline(always)]
    fn wake_around(&mut self, id: TileId, row: usize, col: usize) {
        let mut other = self.tiles.list[id].around[row][col];
        if other == BLANK {
            other = self.tiles.find_or_add(self.tiles.list[id].corner_around(row, col));
            self.activity.resize(self.tiles.list.len(), Activity::default());
        }
        self.wake(other);
    }

    /// Steps the tiles that are awake, whose new rows take the place of those from a pass ago.
    #[inline(always)]
    fn visit(&mut self, ids: &[TileId]) {
        for &id in ids {
            let Stepped { changed, news } = self.frame.step(&mut self.tiles, id);
            self.changed = self.changed - self.activity[id].changed + changed;
            self.activity[id].changed = changed;
            if let Some(news) = news {
                self.spread_news(id, news);
            }
        }
    }

    /// The least rectangle that holds the first board and all cells but the background, if a board can be so large.
    fn occupied(&self) -> Result<Rect> {
        let rect = self.tiles.enclose(self.first_board.clone());
        check_size(rect.size())?;
        Ok(rect)
    }

    /// Fails if the result has grown too large. The tiles are scanned only when the news suggests that it has.
    fn check_reach(&mut self) -> Result<()> {
        if let Some(news) = &self.news {
            self.reach = self.reach.union(news);
        }
        if check_size(self.reach.size()).is_err() {
            self.reach = self.occupied()?;
        }
        Ok(())
    }

    /// The board as it is now. `first` is the board that the stepper was made from.
    pub fn finish(self, first: &Board) -> Result<SparseBoard<'_>> {
        let rect = self.occupied()?;
        Ok(SparseBoard {
            tiles: self.tiles,
            written: self.written,
            background: self.background,
            rect,
            first,
            first_corner: self.first_board.corner(),
        })
    }
}

impl Stepper for TileStepper {
    fn step(&mut self) -> Result<usize, Failure> {
        let mut visited = std::mem::replace(&mut self.awake, std::mem::take(&mut self.spare));
        for &id in &visited {
            self.activity[id].is_awake = false;
        }
        self.news = None;
        scan::with_best_instructions(
            #[inline(always)]
            || self.visit(&visited),
        );
        std::mem::swap(&mut self.tiles.now, &mut self.tiles.before);
        for id in visited.drain(..) {
            if !self.has_stepped {
                // There was no board two passes ago, so a lack of news means nothing yet.
                self.wake(id);
            } else if !self.activity[id].is_awake {
                self.tiles.drop_if_clear(id);
            }
        }
        self.has_stepped = true;
        self.spare = visited;
        match self.purpose {
            RunPurpose::Board => self.check_reach()?,
            RunPurpose::Cycle => limits::check_held(self.tiles.ids().len().saturating_mul(TILE_ROWS * TILE_COLS))?,
        }
        Ok(self.changed)
    }

    fn save(&mut self) {
        // The old copy goes first, so that there are never three.
        self.saved = None;
        self.saved = Some(Saved { tiles: self.tiles.clone(), news: self.news.clone() });
    }

    fn drift_since_saved(&mut self) -> Option<Offset> {
        let saved = self.saved.as_ref()?;
        // The news of a pattern moves with it, and is known without a look at the tiles that sleep.
        let drift = match (&saved.news, &self.news) {
            (None, None) => Offset::default(),
            (Some(then), Some(now)) if then.size() == now.size() => {
                Offset::from(now.corner()).minus(then.corner().into())
            }
            _ => return None,
        };
        // Just after a cycle has started, the news still reflects a board from before it, so the first return could be
        // missed and a later one seen. Requiring both generations to be equal rules that out.
        let mut is_equal = |generation| self.tiles.equal(&saved.tiles, generation, drift, &mut self.last_mismatch);
        (is_equal(Generation::Now) && is_equal(Generation::Before)).then_some(drift)
    }

    fn skip_cycles(&mut self, cycles: usize, drift: Offset) {
        // Moves are clamped to this distance, which is already past the limit on a side.
        const FAR: isize = 2 * limits::SIDE_CELLS as isize;
        let cycles = isize::try_from(cycles).unwrap_or(isize::MAX);
        let back = |drift: isize| -drift.saturating_mul(cycles).clamp(-FAR, FAR);
        // It is simpler to leave the tiles, and move the first board the other way.
        let corner = moved(self.first_board.corner(), Offset { down: back(drift.down), right: back(drift.right) });
        self.first_board = Rect::new(corner, self.first_board.size());
    }
}

impl Comparable for TileStepper {
    fn equals(&mut self, earlier: &Self, drift: Offset) -> bool {
        self.tiles.equal(&earlier.tiles, Generation::Now, drift, &mut self.last_mismatch)
    }
}
