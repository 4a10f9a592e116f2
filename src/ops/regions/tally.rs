//! What is added up over a region's runs. A caller chooses no more than it needs.

use crate::board::{Code, Point, Recoder, Rect};

/// One run, as the labeller describes it.
#[derive(Clone, Copy)]
pub struct RegionRun {
    pub start: Point,
    pub len: usize,
    pub symbol: Code,
    /// How many of its cells join the cell above.
    pub joined_above: usize,
    pub traits: Traits,
}

/// What is known of a region.
pub trait Tally: Copy {
    /// Whether runs must be described at all.
    const LOOKS_AT_RUNS: bool = true;

    /// The tally of a region of one run.
    fn of(run: RegionRun) -> Self;
    /// Adds another part of the region, whose first cell comes later.
    fn merge(&mut self, other: Self);
    /// As [`Recode`](crate::board::Recode), for a tally that keeps a symbol.
    fn recode(&mut self, _: &mut Recoder<'_>) {}
}

/// Enough to count.
impl Tally for () {
    const LOOKS_AT_RUNS: bool = false;

    fn of(_: RegionRun) -> Self {}
    fn merge(&mut self, (): Self) {}
}

/// Enough to filter.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traits {
    /// A side of one of its cells is on the board's edge or on a missing cell.
    pub has_edge: bool,
    pub has_wanted_cell: bool,
    pub has_wanted_point: bool,
}

impl Tally for Traits {
    fn of(run: RegionRun) -> Self {
        run.traits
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
    /// Its first cell in reading order.
    pub first: Point,
    /// What that cell is.
    pub symbol: Code,
    /// The number of its cells.
    pub area: usize,
    /// The sides of its cells that face anything outside it.
    pub perimeter: usize,
    /// The first and last column, and the last row. The limit on a line keeps columns within 32 bits.
    pub(super) left: u32,
    pub(super) right: u32,
    pub(super) bottom: usize,
    pub traits: Traits,
}

impl Region {
    /// The least rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        Rect { rows: self.first.row..self.bottom + 1, cols: self.left as usize..self.right as usize + 1 }
    }
}

impl Tally for Region {
    fn of(RegionRun { start, len, symbol, joined_above, traits }: RegionRun) -> Self {
        Self {
            first: start,
            symbol,
            area: len,
            // A cell that joins the one above hides a side of each.
            perimeter: 2 * (len + 1 - joined_above),
            left: start.col as u32,
            right: (start.col + len - 1) as u32,
            bottom: start.row,
            traits,
        }
    }

    fn merge(&mut self, other: Self) {
        debug_assert!(self.first < other.first);
        self.area += other.area;
        self.perimeter += other.perimeter;
        self.left = self.left.min(other.left);
        self.right = self.right.max(other.right);
        self.bottom = self.bottom.max(other.bottom);
        self.traits.merge(other.traits);
    }

    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.symbol = recoder.new_code(self.symbol);
    }
}
