//! What is added up over a region's runs. A caller chooses no more than it needs.

use crate::board::{Code, Point, Recoder, Rect};

/// One run, as the labeller describes it.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: Point,
    pub len: usize,
    pub symbol: Code,
    /// How many of its cells join the cell above.
    pub joined_above: usize,
    pub traits: Traits,
}

pub trait Tally: Copy {
    /// Whether runs must be described at all.
    const LOOKS_AT_RUNS: bool = true;

    fn of(run: Run) -> Self;
    fn merge(&mut self, other: Self);
    fn touch_edge(&mut self);
    /// As [`Recode`](crate::board::Recode), for a tally that keeps a symbol.
    fn recode(&mut self, _: &mut Recoder<'_>) {}
}

/// Enough to count.
impl Tally for () {
    const LOOKS_AT_RUNS: bool = false;

    fn of(_: Run) -> Self {}
    fn merge(&mut self, (): Self) {}
    fn touch_edge(&mut self) {}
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
    fn of(run: Run) -> Self {
        run.traits
    }

    fn merge(&mut self, other: Self) {
        self.has_edge |= other.has_edge;
        self.has_wanted_cell |= other.has_wanted_cell;
        self.has_wanted_point |= other.has_wanted_point;
    }

    fn touch_edge(&mut self) {
        self.has_edge = true;
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Region {
    /// Its first cell in reading order.
    pub first: Point,
    pub symbol: Code,
    pub area: usize,
    /// Its runs, and the cells that join the cell above: with the area, these give the perimeter.
    runs: usize,
    joined_above: usize,
    left: u32,
    right_end: u32,
    bottom: usize,
    pub traits: Traits,
}

impl Region {
    pub fn perimeter(&self) -> usize {
        2 * (self.area + self.runs - self.joined_above)
    }

    pub fn bounds(&self) -> Rect {
        Rect { rows: self.first.row..self.bottom + 1, cols: self.left as usize..self.right_end as usize }
    }
}

impl Tally for Region {
    fn of(Run { start, len, symbol, joined_above, traits }: Run) -> Self {
        // The limit on a line keeps columns within 32 bits.
        let (left, right_end) = (start.col as u32, (start.col + len) as u32);
        Self { first: start, symbol, area: len, runs: 1, joined_above, left, right_end, bottom: start.row, traits }
    }

    fn merge(&mut self, other: Self) {
        if other.first < self.first {
            (self.first, self.symbol) = (other.first, other.symbol);
        }
        self.area += other.area;
        self.runs += other.runs;
        self.joined_above += other.joined_above;
        self.left = self.left.min(other.left);
        self.right_end = self.right_end.max(other.right_end);
        self.bottom = self.bottom.max(other.bottom);
        self.traits.merge(other.traits);
    }

    fn touch_edge(&mut self) {
        self.traits.touch_edge();
    }

    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.symbol = recoder.new_code(self.symbol);
    }
}
