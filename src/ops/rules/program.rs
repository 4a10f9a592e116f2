//! Rules as the shapes of a search, each with the cells that it writes.

use super::Rule;
use crate::board::{Bits, CellBuf, Code, Epoch, MatchOptions, Offset, Orientation, Palette, Remap, Remapper};
use crate::ops::pattern::{Grid, Item};
use crate::ops::search::{Edges, Query, Sets, ShapeId};

/// How every rule is matched.
#[derive(Debug, Clone)]
pub struct Matching {
    /// The orientations in which each rule is tried. Pattern and replacement turn together.
    pub orientations: &'static [Orientation],
    /// How the cells of patterns are compared with the board's.
    pub match_options: MatchOptions,
    /// What lies beyond the board.
    pub edges: Edges,
}

/// One cell of a replacement.
#[derive(Clone, Copy)]
pub struct Write {
    /// The cell's offset from the anchor.
    pub offset: Offset,
    /// An index into [`Writes::codes`].
    pub cell: usize,
}

/// What the shapes of a query write.
pub struct Writes {
    /// The writes of each shape, in the order of the shapes. Every shape has at least one.
    pub by_shape: Vec<Vec<Write>>,
    /// The distinct cells of all replacements. For a table, the cell of each rule.
    texts: Vec<Vec<u8>>,
    /// The codes of `texts`, once they have been interned.
    pub codes: Vec<Code>,
    /// The palette's epoch when `codes` were interned.
    epoch: Epoch,
    /// Whether every pattern is one cell.
    pub is_cellwise: bool,
}

/// Builds a shape for each rule and orientation, in the order in which they are applied at one place. Each rule must
/// write a cell.
pub fn build(rules: &[&Rule], matching: &Matching) -> (Query, Writes) {
    let mut texts: Vec<_> = rules.iter().flat_map(|rule| rule.replacement.named_cells()).map(<[u8]>::to_vec).collect();
    texts.sort_unstable();
    texts.dedup();
    let mut query = Query::new(Sets::new(&matching.match_options));
    let mut by_shape = Vec::new();
    let mut is_cellwise = true;
    for rule in rules {
        let written = rule.replacement.map(|item| match item {
            Item::Cell(text) => texts.binary_search(text).ok(),
            _ => None,
        });
        is_cellwise &= written.items.len() == 1;
        let sought = rule.pattern.map(|item| query.sets.add_item(item));
        let pairs = Grid { size: sought.size, items: sought.items.iter().zip(&written.items).collect() };
        for orientation in pairs.distinct(matching.orientations) {
            query.add_pattern(&sought, orientation, &rule.conditions);
            let turned = written.oriented(orientation);
            let cells = turned.size.points().zip(turned.items);
            by_shape
                .push(cells.filter_map(|(point, cell)| Some(Write { offset: point.into(), cell: cell? })).collect());
        }
    }
    (query, Writes { by_shape, texts, codes: Vec::new(), epoch: Epoch::default(), is_cellwise })
}

/// Builds the writes, and an empty query, for rules that are looked up in a table and so need no shapes.
pub fn build_for_table(rules: &[&Rule], matching: &Matching) -> (Query, Writes) {
    let (query, writes) = build(&[], matching);
    let texts = rules.iter().flat_map(|rule| rule.replacement.named_cells()).map(<[u8]>::to_vec).collect();
    (query, Writes { texts, ..writes })
}

impl Writes {
    /// Looks up the codes of the cells that are written, unless those from an earlier board still hold.
    pub fn intern(&mut self, palette: &mut Palette) {
        if self.epoch.has_passed(palette) || self.codes.is_empty() {
            self.codes.clear();
            self.codes.extend(self.texts.iter().map(|text| palette.argument_code(text)));
        }
    }

    /// What one shape writes.
    #[inline]
    pub fn of(&self, shape: ShapeId) -> &[Write] {
        match shape {
            ShapeId::Pattern(index) => &self.by_shape[index as usize],
            ShapeId::Word(..) => &[],
        }
    }

    /// Whether a match can block one with another anchor, by writing a cell first. It cannot if the most that two
    /// matches could share is one cell, to which both would write the same code.
    pub fn matches_can_clash(&self) -> bool {
        let all_write_alike = self.texts.len() == 1 && self.by_shape.iter().all(|writes| writes.len() == 1);
        !self.is_cellwise && !all_write_alike
    }

    /// Applies a match, unless it would write a cell that `written` marks. `places` are the indices of the cells that
    /// it writes, in the order of [`Self::of`]. `on_change` gets each write that changes its cell.
    #[inline]
    pub fn apply(
        &self,
        shape: ShapeId,
        places: &[usize],
        cells: &mut CellBuf,
        written: &mut Bits,
        mut on_change: impl FnMut(&Write),
    ) {
        debug_assert_eq!(places.len(), self.of(shape).len());
        if places.iter().any(|&place| written.get(place)) {
            return;
        }
        for (write, &place) in self.of(shape).iter().zip(places) {
            written.set(place);
            if cells.cells().at(place) != self.codes[write.cell] {
                cells.set(place, self.codes[write.cell]);
                on_change(write);
            }
        }
    }
}

impl Remap for Writes {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.codes.remap(remapper);
    }
}
