//! Passes of any rules over a held board.
//!
//! A match is either new, in which case one of its cells or neighbours has changed since the rules were last tried, or
//! it is old. So if little has changed, only the places near a change are tried, a cell at a time. An old match writes
//! nothing new by itself, and is tried again only if it can clash with another, or if another stage has undone what it
//! wrote. If much has changed, the whole board goes through the [`Rewriter`] again.

use super::Rewriter;
use super::journal::{Journal, Moment};
use super::table::RuleTable;
use crate::board::{Bits, Board, Code, Offset, Palette, Point, Size};
use crate::error::Result;
use crate::ops::search::{Direction, Edges, Hit, SetId, ShapeId};
use crate::scan::LANES;

/// Testing one cell by itself takes about as long as a pass on masks takes for this many cells.
const CELLS_PER_TEST: usize = 32;

/// The journal and scratch buffers that all stages share, reused from board to board.
#[derive(Default)]
pub(super) struct Workspace {
    pub journal: Journal,
    /// The cells that the current pass has written. All clear between passes.
    written: Bits,
    places: Vec<usize>,
    marks: Bits,
    spare: Board,
}

/// A board that passes change in place.
pub(super) struct PassContext<'a> {
    pub board: &'a mut Board,
    pub palette: &'a Palette,
    pub work: &'a mut Workspace,
}

/// What the rules of one [`Rewriter`] carry from pass to pass.
pub(super) struct CellPasses {
    shapes: Vec<ShapeId>,
    /// Whether any shape looks at the neighbours of its anchor.
    has_conditions: bool,
    can_clash: bool,
    /// The cost of following up one change, in tests of a cell.
    tests_per_change: usize,
    /// The most changes, and the most old matches, that are cheaper to follow up than a pass over the whole board.
    pub most_changes: usize,
    /// When the last pass on this board started, if there was one and `hits` is complete.
    last_start: Option<Moment>,
    /// The matches of the last pass, if matches can clash.
    hits: Vec<Hit>,
}

impl CellPasses {
    /// The state for the passes of `rewriter`. It must not be used with another.
    pub fn new(rewriter: &Rewriter) -> Self {
        let query = rewriter.search.query();
        let shapes = query.shapes();
        let has_conditions = query.has_conditions();
        let mut tests_per_change = 1;
        for &shape in &shapes {
            let cells: usize = query.runs(shape).iter().map(|run| run.len).sum();
            let cells = if has_conditions { cells.max(9) } else { cells };
            // The changed cell can be any of a shape's, and most tries fail early.
            tests_per_change += cells * (1 + cells / 8);
        }
        let can_clash = rewriter.writes.matches_can_clash();
        Self {
            shapes,
            has_conditions,
            can_clash,
            tests_per_change,
            most_changes: 0,
            last_start: None,
            hits: Vec::new(),
        }
    }

    /// Prepares for passes over a board.
    pub fn begin(&mut self, board: &Board) {
        let whole_pass = (board.cells().len() / CELLS_PER_TEST + board.size().rows) * self.shapes.len().isqrt().max(1);
        self.most_changes = whole_pass / self.tests_per_change;
        self.last_start = None;
    }

    /// Runs a pass, and returns how many cells it changed. [`Rewriter::begin`] must have been called.
    pub fn step(&mut self, rewriter: &mut Rewriter, held: &mut PassContext<'_>) -> Result<usize> {
        held.work.journal.trim();
        let start = held.work.journal.now();
        let changed = match self.last_start.and_then(|then| held.work.journal.since(then)) {
            Some(changes) if changes.len() <= self.most_changes => {
                if let Some((table, writes)) = rewriter.table() {
                    look_up_again(changes.to_vec(), table, &writes.codes, held)
                } else {
                    self.match_near(changes, rewriter, held.board, held.palette);
                    self.apply(rewriter, held)
                }
            }
            _ => self.step_whole_board(rewriter, held)?,
        };
        self.last_start = (self.hits.len() <= self.most_changes).then_some(start);
        Ok(changed)
    }

    fn step_whole_board(&mut self, rewriter: &mut Rewriter, held: &mut PassContext<'_>) -> Result<usize> {
        let PassContext { board, palette, work: Workspace { journal, marks, spare, .. } } = held;
        rewriter.restart();
        rewriter.most_logged = if self.can_clash { self.most_changes + 1 } else { 0 };
        spare.clear();
        for block in board.blocks() {
            rewriter.feed(block, palette, |rows| spare.push(rows))?;
        }
        rewriter.end_board(palette, |rows| spare.push(rows))?;
        rewriter.most_logged = 0;
        std::mem::swap(&mut self.hits, &mut rewriter.log);
        std::mem::swap(*board, spare);

        let mut changed = 0;
        for (new, old) in board.blocks().zip(spare.blocks()) {
            new.cells.mark_equal(old.cells, marks);
            marks.invert();
            let count = marks.count();
            changed += count;
            if journal.wants(changed) {
                new.marked(marks).for_each(|(place, _)| journal.add(place));
            } else {
                journal.add_unlisted(count);
            }
        }
        Ok(changed)
    }

    /// Updates `self.hits`: keeps the old matches that still hold, and adds the matches near `changes`.
    fn match_near(&mut self, changes: &[Point], rewriter: &mut Rewriter, board: &Board, palette: &Palette) {
        for &changed in changes {
            for index in 0..self.shapes.len() {
                self.add_candidates(changed, self.shapes[index], rewriter, board);
            }
        }
        let Rewriter { search, cell_matcher, edges, .. } = rewriter;
        self.hits.retain(|hit| {
            let cell = |offset| edges.locate(hit.at, offset, board.size()).and_then(|point| board.get(point));
            cell_matcher.matches(search.query(), hit.shape, palette, |offset| cell(offset).unwrap_or(Code::NOTHING))
        });
        self.hits.sort_unstable();
        self.hits.dedup();
    }

    /// Adds each place where a shape would look at a cell that has changed.
    fn add_candidates(&mut self, changed: Point, shape: ShapeId, rewriter: &Rewriter, board: &Board) {
        let (size, edges, query) = (board.size(), rewriter.edges, rewriter.search.query());
        if edges == Edges::Wrapped && !query.fits(shape, size) {
            return;
        }
        let runs = query.runs(shape);
        // Rules for one cell compete for it, so if one is tried again, all are.
        if runs.len() == 1 && runs[0].len == 1 {
            self.add_candidate(changed, Offset::default(), shape, edges, size);
            if self.has_conditions {
                for direction in Direction::all() {
                    self.add_candidate(changed, direction.step(), shape, edges, size);
                }
            }
            return;
        }
        for run in runs.iter().filter(|run| run.set != SetId::ANY) {
            for offset in run.offsets() {
                self.add_candidate(changed, offset, shape, edges, size);
            }
        }
        // Another stage may have undone what an old match wrote. If that match is not kept, it is found again here.
        if !self.can_clash {
            for write in rewriter.writes.of(shape) {
                if board.get(changed) != Some(rewriter.writes.codes[write.cell]) {
                    self.add_candidate(changed, write.offset, shape, edges, size);
                }
            }
        }
    }

    /// Adds the place from which a changed cell lies at `offset`, if that is on the board.
    #[inline(always)]
    fn add_candidate(&mut self, changed: Point, offset: Offset, shape: ShapeId, edges: Edges, size: Size) {
        if let Some(anchor) = edges.locate(changed, Offset::default().minus(offset), size) {
            self.hits.push(Hit::new(anchor, shape));
        }
    }

    /// Applies `self.hits`, and returns how many cells they change.
    fn apply(&mut self, rewriter: &Rewriter, held: &mut PassContext<'_>) -> usize {
        let PassContext { board, work: Workspace { journal, written, places, .. }, .. } = held;
        let (writes, edges, size) = (&rewriter.writes, rewriter.edges, board.size());
        written.resize(board.cells().len());
        places.clear();
        let mut changed = 0;
        for hit in &self.hits {
            let first = places.len();
            for write in writes.of(hit.shape) {
                places.extend(edges.locate(hit.at, write.offset, size).and_then(|point| board.index_of(point)));
            }
            writes.apply(hit.shape, &places[first..], board.cells_mut(), written, |write| {
                if let Some(place) = edges.locate(hit.at, write.offset, size) {
                    journal.add(place);
                    changed += 1;
                }
            });
        }
        let words = written.overwrite(board.cells().len());
        for place in places {
            words[*place / LANES] = 0;
        }
        if !self.can_clash {
            self.hits.clear();
        }
        changed
    }
}

/// Runs a pass of a table, whose rules write `codes`, over the places that have changed. Returns how many change again.
fn look_up_again(mut places: Vec<Point>, table: &mut RuleTable, codes: &[Code], held: &mut PassContext<'_>) -> usize {
    // Two stages may have changed the same cell.
    places.sort_unstable();
    places.dedup();
    let (new_codes, mut changed) = (table.new_codes(codes, held.palette), 0);
    for place in places {
        let Some(index) = held.board.index_of(place) else { continue };
        let old = held.board.cells().at(index);
        if new_codes[old.index()] != old {
            held.board.cells_mut().set(index, new_codes[old.index()]);
            held.work.journal.add(place);
            changed += 1;
        }
    }
    changed
}
