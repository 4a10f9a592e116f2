//! One pass over a stream of rows. It holds as many rows as the patterns are tall, or the board if that wraps.
//!
//! In general each match is listed, and written into a draft of the rows. Rules for one cell need no list, unless they
//! look at neighbours on a board that wraps: the mask of each rule's matches is filled with its cell, from the last
//! rule to the first. Many such rules with no conditions are looked up in a table instead.

use super::Rule;
use super::program::{self, Matching, Writes};
use super::table::RuleTable;
use crate::board::{Bits, Block, CellBuf, Cells, Code, Palette, Remap, Remapper, Selector};
use crate::error::Result;
use crate::ops::search::{CellMatcher, Detail, Edges, Hit, Query, Search};
use crate::ops::window::{self, Draft};

enum Method {
    /// Each rule looks at one cell and at no neighbour, so no row is held. There is a selector for each rule's set.
    Masks(Vec<Selector>),
    /// Many rules that each look at one cell and at no neighbour, as a lookup table. The search then has no shapes.
    Table(Box<RuleTable>),
    /// Each rule is for one cell, some look at neighbours, and the edges are closed. Rows are painted a band at a time.
    Bands,
    /// Any rules. Each match is listed, and written into the draft.
    Hits,
}

impl Method {
    fn choose(query: &Query, writes: &Writes, edges: Edges) -> Self {
        let shapes = query.shapes();
        let has_conditions = query.has_conditions();
        if !writes.is_cellwise || has_conditions && edges == Edges::Wrapped {
            Self::Hits
        } else if has_conditions {
            Self::Bands
        } else {
            let sets = shapes.iter().map(|&shape| query.sets.get(query.runs(shape)[0].set));
            Self::Masks(sets.cloned().map(Selector::new).collect())
        }
    }
}

/// Applies rules to one board after another.
pub struct Rewriter {
    pub(super) search: Search,
    pub(super) cell_matcher: CellMatcher,
    pub(super) writes: Writes,
    pub(super) edges: Edges,
    method: Method,
    /// For rules of one cell, what each shape writes.
    cell_codes: Vec<Code>,
    /// The rows being written, with a mark on each cell that has been written.
    draft: Draft,
    /// The new cells of one block.
    cells: CellBuf,
    mask: Bits,
    places: Vec<usize>,
    /// The number of cells that this pass has changed, if they are counted.
    changed: Option<usize>,
    /// The first matches of this pass, up to `most_logged`.
    pub(super) log: Vec<Hit>,
    pub(super) most_logged: usize,
}

impl Rewriter {
    /// Rules that match at one place are applied in the order given.
    pub fn new(rules: &[Rule], matching: Matching) -> Self {
        let rules: Vec<&Rule> = rules.iter().filter(|rule| rule.writes_anything()).collect();
        let (query, writes, method);
        if RuleTable::suits(&rules) {
            (query, writes) = program::build_for_table(&rules, &matching);
            method = Method::Table(Box::new(RuleTable::new(&rules, &matching.match_options)));
        } else {
            (query, writes) = program::build(&rules, &matching);
            method = Method::choose(&query, &writes, matching.edges);
        }
        Self {
            method,
            cell_matcher: CellMatcher::new(&query),
            search: Search::by_masks(query, matching.edges),
            writes,
            edges: matching.edges,
            cell_codes: Vec::new(),
            draft: Draft::default(),
            cells: CellBuf::default(),
            mask: Bits::default(),
            places: Vec::new(),
            changed: None,
            log: Vec::new(),
            most_logged: 0,
        }
    }

    /// Whether even a single pass is better run on a held board, by an [`Engine`](super::Engine).
    pub fn prefers_held_board(&self) -> bool {
        self.writes.is_cellwise && matches!(self.method, Method::Hits)
    }

    /// The rule table, if the rules use one. A rule's index in the table is also the index of its cell in the writes.
    pub(super) fn table(&mut self) -> Option<(&mut RuleTable, &Writes)> {
        match &mut self.method {
            Method::Table(table) => Some((table, &self.writes)),
            _ => None,
        }
    }

    /// Makes every later pass count the cells that it changes, which takes a little time.
    pub fn count_changes(&mut self) {
        self.changed = Some(0);
    }

    /// The number of cells that this pass has changed, or 0 if they are not counted.
    pub fn changed(&self) -> usize {
        self.changed.unwrap_or(0)
    }

    /// Prepares for a pass over a board.
    pub fn begin(&mut self, palette: &mut Palette) {
        self.writes.intern(palette);
        self.restart();
    }

    /// Prepares for another pass. The palette must not have been compacted since [`Self::begin`].
    pub(super) fn restart(&mut self) {
        self.search.reset();
        self.draft.clear();
        self.log.clear();
        if let Some(changed) = &mut self.changed {
            *changed = 0;
        }
        self.cell_codes.clear();
        if self.writes.is_cellwise {
            self.cell_codes.extend(self.writes.by_shape.iter().map(|writes| self.writes.codes[writes[0].cell]));
        }
    }

    /// Takes the next rows, and passes those that are finished to `emit`.
    pub fn feed(
        &mut self,
        block: Block<'_>,
        palette: &Palette,
        mut emit: impl FnMut(Block<'_>) -> Result<()>,
    ) -> Result<()> {
        if matches!(self.method, Method::Masks(_) | Method::Table(_)) {
            self.translate(block, palette);
            count_changes(&mut self.changed, block.cells, self.cells.cells(), &mut self.mask);
            return emit(Block { cells: self.cells.cells(), ..block });
        }
        for part in window::parts(block) {
            if matches!(self.method, Method::Hits) {
                self.draft.push(part);
            }
            self.search.push(part, palette)?;
            self.drain(palette, &mut emit)?;
        }
        Ok(())
    }

    /// Ends the board, and passes the remaining rows to `emit`.
    pub fn end_board(&mut self, palette: &Palette, mut emit: impl FnMut(Block<'_>) -> Result<()>) -> Result<()> {
        self.search.end_board();
        self.drain(palette, &mut emit)
    }

    /// Makes `self.cells` the new cells of a block, by rules that look at no neighbour.
    fn translate(&mut self, block: Block<'_>, palette: &Palette) {
        self.cells.assign(block.cells);
        match &mut self.method {
            Method::Masks(selectors) => {
                for (selector, &code) in selectors.iter_mut().zip(&self.cell_codes).rev() {
                    selector.mask(block.cells, palette, &mut self.mask);
                    self.cells.fill_marked(&self.mask, code);
                }
            }
            Method::Table(table) => {
                table.apply(&mut self.cells, &self.writes.codes, palette);
                // The line ends between the rows are no cells.
                for end in (1..=block.count).map(|rows| rows * block.stride) {
                    for index in end - (block.stride - block.width)..end {
                        self.cells.set(index, block.cells.at(index));
                    }
                }
            }
            Method::Bands | Method::Hits => {}
        }
    }

    fn drain(&mut self, palette: &Palette, emit: &mut impl FnMut(Block<'_>) -> Result<()>) -> Result<()> {
        match self.method {
            Method::Masks(_) | Method::Table(_) => {}
            Method::Bands => {
                while let Some(band) = self.search.paint_next(&self.cell_codes, &mut self.cells, palette) {
                    count_changes(&mut self.changed, band.cells, self.cells.cells(), &mut self.mask);
                    emit(Block { cells: self.cells.cells(), ..band })?;
                }
            }
            Method::Hits => {
                self.write_matches(palette);
                while let Some(rows) = self.draft.release(self.search.settled()) {
                    emit(self.draft.window().block(&rows))?;
                }
            }
        }
        Ok(())
    }

    fn write_matches(&mut self, palette: &Palette) {
        let mut changed = 0;
        while let Some(found) = self.search.next(Detail::Hits, palette) {
            self.log.extend(found.hits.iter().take(self.most_logged - self.log.len()));
            for hit in found.hits {
                self.places.clear();
                for write in self.writes.of(hit.shape) {
                    self.places.extend(self.draft.window().index_of(found.resolve(hit.at, write.offset)));
                }
                let (cells, written) = self.draft.edit();
                self.writes.apply(hit.shape, &self.places, cells, written, |_| changed += 1);
            }
        }
        if let Some(total) = &mut self.changed {
            *total += changed;
        }
    }
}

fn count_changes(changed: &mut Option<usize>, old: Cells<'_>, new: Cells<'_>, scratch: &mut Bits) {
    if let Some(changed) = changed {
        old.mark_equal(new, scratch);
        *changed += scratch.len() - scratch.count();
    }
}

impl Remap for Rewriter {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.search.remap(remapper);
        self.writes.remap(remapper);
        self.cell_codes.remap(remapper);
        self.draft.remap(remapper);
    }
}
