//! What passes leave on the endless plane: a rectangle that may be far too large to hold, and is mostly dead.

use super::compile::Written;
use super::tiles::{Generation, TILE_ROWS, TileId, Tiles};
use crate::board::{Board, Code, Offset, Point, Rect, Size};
use crate::error::Result;

/// The least rectangle that holds the first board and all cells that are not dead.
pub struct SparseBoard<'a> {
    pub(super) tiles: Tiles,
    pub(super) written: Vec<Written>,
    pub(super) background: Code,
    /// Where this board lies among the tiles.
    pub(super) rect: Rect,
    /// The board before the passes, for the cells that no rule writes, and where it lies.
    pub(super) first: &'a Board,
    pub(super) first_corner: Point,
}

/// Equal cells next to each other in a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Run {
    /// The cell.
    pub code: Code,
    /// The number of cells: at least one.
    pub count: usize,
}

/// Equal rows below each other.
#[derive(Debug, Clone, Copy)]
pub struct RunRows<'a> {
    /// The runs of one row, from end to end. Neighbouring runs have different cells.
    pub runs: &'a [Run],
    /// The number of rows: at least one, and more only if they are all dead.
    pub count: usize,
}

/// A row that is being put together.
struct RunRow {
    runs: Vec<Run>,
    len: usize,
}

impl RunRow {
    fn clear(&mut self) {
        self.runs.clear();
        self.len = 0;
    }

    /// Adds copies of `code` until the row has `len` cells.
    #[inline]
    fn pad(&mut self, len: usize, code: Code) {
        let count = len - std::mem::replace(&mut self.len, len);
        match self.runs.last_mut() {
            Some(last) if last.code == code => last.count += count,
            _ if count == 0 => {}
            _ => self.runs.push(Run { code, count }),
        }
    }
}

impl SparseBoard<'_> {
    /// The board's size, which is within the limits of a board.
    pub fn size(&self) -> Size {
        self.rect.size()
    }

    /// The offset of this board's top left cell from the first board's. Neither coordinate is positive.
    pub fn corner(&self) -> Offset {
        Offset::from(self.rect.corner()).minus(self.first_corner.into())
    }

    /// Passes all rows to `emit`, from the top. Dead rows that follow each other come at once, and take no time.
    pub fn each_row(&self, mut emit: impl FnMut(RunRows<'_>) -> Result<()>) -> Result<()> {
        let corner = |id: TileId| self.tiles.list[id].corner;
        let mut ids: Vec<TileId> = self.tiles.ids().collect();
        ids.sort_unstable_by_key(|&id| corner(id));
        let mut dead = RunRow { runs: Vec::new(), len: 0 };
        dead.pad(self.size().cols, self.background);
        let mut cells = RunRow { runs: Vec::new(), len: 0 };
        let mut next_row = self.rect.rows.start;
        for band in ids.chunk_by(|&left, &right| corner(left).row == corner(right).row) {
            for row_in_tile in 0..TILE_ROWS {
                cells.clear();
                for &id in band {
                    self.add_cells(id, row_in_tile, &mut cells);
                }
                if cells.runs.is_empty() {
                    continue;
                }
                let row = corner(band[0]).row + row_in_tile;
                if row > next_row {
                    emit(RunRows { runs: &dead.runs, count: row - next_row })?;
                }
                cells.pad(self.size().cols, self.background);
                emit(RunRows { runs: &cells.runs, count: 1 })?;
                next_row = row + 1;
            }
        }
        if self.rect.rows.end > next_row {
            emit(RunRows { runs: &dead.runs, count: self.rect.rows.end - next_row })?;
        }
        Ok(())
    }

    /// Adds one row of a tile to `cells`, up to its last cell that is not dead.
    fn add_cells(&self, id: TileId, row: usize, cells: &mut RunRow) {
        let places_of = |written: &Written| {
            let word = self.tiles.rows(Generation::Now, id, written.view.plane).0[row];
            if written.view.is_inverted { !word } else { word }
        };
        let dead = self.written.iter().find(|written| written.code == self.background);
        let mut not_dead = dead.map_or(0, |dead| !places_of(dead));
        let corner = self.tiles.list[id].corner;
        while not_dead != 0 {
            let bit = not_dead.trailing_zeros() as usize;
            not_dead &= not_dead - 1;
            let point = Point { row: corner.row + row, col: corner.col + bit - 1 };
            let code = match self.written.iter().find(|written| places_of(written) >> bit & 1 == 1) {
                Some(written) => written.code,
                None => self.first_cell(point).unwrap_or(self.background),
            };
            let col = point.col - self.rect.cols.start;
            cells.pad(col, self.background);
            cells.pad(col + 1, code);
        }
    }

    fn first_cell(&self, point: Point) -> Option<Code> {
        self.first.get(Offset::from(point).minus(self.first_corner.into()).point()?)
    }
}
