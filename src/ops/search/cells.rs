//! Matches a shape at one place, a cell at a time. This is for places too few to be worth a mask.

use super::{NeighbourCheck, Query, SetId, ShapeId};
use crate::board::{Bits, Cells, Code, Offset, Palette, Selector};

/// Only this many sets get a [`Selector`] and a mask, which bounds the memory that a pattern of many symbols takes.
pub(super) const MOST_SELECTED_SETS: usize = 256;

/// Tells which codes are in the sets of one query.
pub struct CellMatcher {
    /// A selector for each of the first [`MOST_SELECTED_SETS`] sets, indexed by id.
    selectors: Vec<Selector>,
}

impl CellMatcher {
    /// A matcher for this query and no other.
    pub fn new(query: &Query) -> Self {
        Self { selectors: query.sets.list().iter().take(MOST_SELECTED_SETS).cloned().map(Selector::new).collect() }
    }

    /// Makes `mask` a bit for each cell, set if the cell is in `set`, which must be among the first 256 sets.
    #[inline]
    pub fn mask(&mut self, set: SetId, cells: Cells<'_>, palette: &Palette, mask: &mut Bits) {
        self.selectors[set.index()].mask(cells, palette, mask);
    }

    #[inline]
    fn contains(&mut self, query: &Query, set: SetId, code: Code, palette: &Palette) -> bool {
        match self.selectors.get_mut(set.index()) {
            Some(selector) => selector.contains(code, palette),
            None => Self::contains_without_selector(query, set, code, palette),
        }
    }

    /// Out of line, so that the test of a cell's text does not swell the loops over a shape.
    #[cold]
    #[inline(never)]
    fn contains_without_selector(query: &Query, set: SetId, code: Code, palette: &Palette) -> bool {
        query.sets.get(set).has_code(code, palette)
    }

    /// Whether a shape matches. `cell` gives what lies at an offset from the anchor, or [`Code::NOTHING`].
    #[inline]
    pub fn matches(&mut self, query: &Query, shape: ShapeId, palette: &Palette, cell: impl Fn(Offset) -> Code) -> bool {
        for run in query.runs(shape).iter() {
            for offset in run.offsets() {
                if !self.contains(query, run.set, cell(offset), palette) {
                    return false;
                }
            }
        }
        query.tests(shape).iter().all(|test| test.counts.contains(self.count(query, test, palette, &cell)))
    }

    /// How many neighbours of the anchor are in the set of a test.
    #[inline]
    pub(super) fn count(
        &mut self,
        query: &Query,
        test: &NeighbourCheck,
        palette: &Palette,
        cell: impl Fn(Offset) -> Code,
    ) -> u8 {
        let mut count = 0;
        for step in test.steps() {
            count += u8::from(self.contains(query, test.set, cell(step), palette));
        }
        count
    }
}
