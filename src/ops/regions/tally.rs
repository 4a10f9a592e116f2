//! What is added up over a region's runs. A caller chooses no more than it needs.

use crate::board::{Code, Point, Rect, Remapper};

/// One run, as the labeller describes it.
#[derive(Clone, Copy)]
pub struct RegionRun {
    pub start: Point,
    pub len: usize,
    pub symbol: Code,
    /// How many of the run's cells join the cell above.
    pub joined_above: usize,
    pub flags: RegionFlags,
}

/// What is known of a region.
pub trait Tally: Copy {
    /// Whether runs must be described at all.
    const LOOKS_AT_RUNS: bool = true;

    /// The tally of a region of one run.
    fn of(run: RegionRun) -> Self;
    /// Adds another part of the region, whose first cell comes later.
    fn merge(&mut self, other: Self);
    /// Updates the tally's symbol, if it keeps one, when the palette is compacted. See [`Remap`](crate::board::Remap).
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}

/// The empty tally, which is enough to count regions.
impl Tally for () {
    const LOOKS_AT_RUNS: bool = false;

    fn of(_: RegionRun) -> Self {}
    fn merge(&mut self, (): Self) {}
}

/// The facts about a region that filters test.
#[derive(Debug, Clone, Copy, Default)]
pub struct RegionFlags {
    /// Whether a cell of the region has a side on the board's edge or on a missing cell.
    pub has_edge: bool,
    pub has_wanted_cell: bool,
    pub has_wanted_point: bool,
}

impl Tally for RegionFlags {
    fn of(run: RegionRun) -> Self {
        run.flags
    }

    fn merge(&mut self, other: Self) {
        self.has_edge |= other.has_edge;
        self.has_wanted_cell |= other.has_wanted_cell;
        self.has_wanted_point |= other.has_wanted_point;
    }
}

/// All measures of a region.
#[derive(Debug, Clone, Copy)]
pub struct Region {
    /// The region's first cell in reading order.
    pub first: Point,
    /// The symbol in the first cell.
    pub symbol: Code,
    /// The number of cells.
    pub area: usize,
    /// The number of cell sides that face anything outside the region.
    pub perimeter: usize,
    /// The first and last column, and the last row. The limit on a line keeps columns within 32 bits.
    pub(super) left: u32,
    pub(super) right: u32,
    pub(super) bottom: usize,
    pub flags: RegionFlags,
}

impl Region {
    /// The least rectangle that holds the region.
    pub fn bounds(&self) -> Rect {
        Rect { rows: self.first.row..self.bottom + 1, cols: self.left as usize..self.right as usize + 1 }
    }
}

impl Tally for Region {
    fn of(RegionRun { start, len, symbol, joined_above, flags }: RegionRun) -> Self {
        Self {
            first: start,
            symbol,
            area: len,
            // A cell that joins the one above hides a side of each.
            perimeter: 2 * (len + 1 - joined_above),
            left: start.col as u32,
            right: (start.col + len - 1) as u32,
            bottom: start.row,
            flags,
        }
    }

    fn merge(&mut self, other: Self) {
        debug_assert!(self.first < other.first);
        self.area += other.area;
        self.perimeter += other.perimeter;
        self.left = self.left.min(other.left);
        self.right = self.right.max(other.right);
        self.bottom = self.bottom.max(other.bottom);
        self.flags.merge(other.flags);
    }

    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.symbol = remapper.new_code(self.symbol);
    }
}
