//! Passes of any rules over a held board.
//!
//! A match is either new, and then has a cell or a neighbour that the last pass changed, or it was there in the last
//! pass too. So after a pass that changed little, only those places are tried, a cell at a time. An old match writes
//! nothing new by itself, and is tried again only if it can clash with another. After a pass that changed much, the
//! whole board goes through the [`Rewriter`] again.

use super::Rewriter;
use super::repeat::{Failure, Stepper, Witness};
use crate::board::{Bits, Board, Code, Offset, Palette, Point};
use crate::error::Result;
use crate::ops::search::{Direction, Edges, Hit, SetId, ShapeId};
use crate::scan::LANES;

/// Testing one cell by itself takes about as long as a pass on masks takes for this many.
const CELLS_PER_TEST: usize = 32;

/// Steps a board in place.
pub(super) struct CellStepper<'a> {
    rewriter: &'a mut Rewriter,
    board: &'a mut Board,
    palette: &'a Palette,
    shapes: Vec<ShapeId>,
    /// Whether any shape looks at the neighbours of its anchor.
    has_conditions: bool,
    /// The most changes, and the most old matches, that are cheaper to follow up than a pass over the whole board.
    pub most_changes: usize,
    /// Whether `changes` and `hits` hold all that the last pass did.
    is_listed: bool,
    changes: Vec<Point>,
    /// The matches of the last pass, if they can clash.
    hits: Vec<Hit>,
    /// Clear between passes.
    written: Bits,
    places: Vec<usize>,
    spare: Board,
    saved: Board,
    witness: Witness,
}

impl<'a> CellStepper<'a> {
    /// `rewriter` has begun.
    pub fn new(rewriter: &'a mut Rewriter, board: &'a mut Board, palette: &'a Palette) -> Self {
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
        let whole_pass = (board.cells().len() / CELLS_PER_TEST + board.size().rows) * shapes.len().isqrt();
        Self {
            rewriter,
            board,
            palette,
            shapes,
            has_conditions,
            most_changes: whole_pass / tests_per_change,
            is_listed: false,
            changes: Vec::new(),
            hits: Vec::new(),
            written: Bits::default(),
            places: Vec::new(),
            spare: Board::default(),
            saved: Board::default(),
            witness: Witness::default(),
        }
    }

    fn step_whole_board(&mut self) -> Result<usize> {
        let Self { rewriter, board, palette, spare, .. } = self;
        rewriter.restart();
        rewriter.most_logged = if rewriter.writes.matches_can_clash() { self.most_changes + 1 } else { 0 };
        spare.clear();
        for block in board.blocks() {
            rewriter.feed(block, palette, |rows| spare.push(rows))?;
        }
        rewriter.end_board(palette, |rows| spare.push(rows))?;
        rewriter.most_logged = 0;
        std::mem::swap(&mut self.hits, &mut rewriter.log);
        std::mem::swap(*board, spare);

        let mut changed = 0;
        let mut marks = Bits::default();
        self.changes.clear();
        for (new, old) in board.blocks().zip(spare.blocks()) {
            new.cells.mark_equal(old.cells, &mut marks);
            marks.invert();
            changed += marks.count();
            if changed <= self.most_changes {
                self.changes.extend(new.marked(&marks).map(|(point, _)| point));
            }
        }
        Ok(changed)
    }

    fn step_near_changes(&mut self) -> usize {
        let mut hits = std::mem::take(&mut self.hits);
        for &changed in &self.changes {
            for &shape in &self.shapes {
                self.add_candidates(changed, shape, &mut hits);
            }
        }
        let Rewriter { search, cell_matcher, edges, .. } = &mut *self.rewriter;
        let (board, query) = (&*self.board, search.query());
        hits.retain(|hit| {
            let cell = |offset| edges.locate(hit.at, offset, board.size()).and_then(|point| board.get(point));
            cell_matcher.matches(query, hit.shape, self.palette, |offset| cell(offset).unwrap_or(Code::NOTHING))
        });
        hits.sort_unstable();
        hits.dedup();
        self.apply(&hits);
        if !self.rewriter.writes.matches_can_clash() {
            hits.clear();
        }
        self.hits = hits;
        self.changes.len()
    }

    /// Adds each place where a shape would look at a cell that has changed.
    fn add_candidates(&self, changed: Point, shape: ShapeId, hits: &mut Vec<Hit>) {
        let (size, edges, query) = (self.board.size(), self.rewriter.edges, self.rewriter.search.query());
        if edges == Edges::Wrapped && !query.fits(shape, size) {
            return;
        }
        let mut add = |offset: Offset| {
            if let Some(anchor) = edges.locate(changed, Offset::default().minus(offset), size) {
                hits.push(Hit::new(anchor, shape));
            }
        };
        let runs = query.runs(shape);
        // Rules for one cell compete for it, so if one is tried again, all are.
        if runs.len() == 1 && runs[0].len == 1 {
            add(Offset::default());
            if self.has_conditions {
                Direction::all().map(Direction::step).for_each(add);
            }
            return;
        }
        for run in runs.iter().filter(|run| run.set != SetId::ANY) {
            run.offsets().for_each(&mut add);
        }
    }

    /// Applies the matches of a pass, and lists what they change.
    fn apply(&mut self, hits: &[Hit]) {
        let Self { board, written, places, changes, .. } = self;
        let (writes, edges, size) = (&self.rewriter.writes, self.rewriter.edges, board.size());
        written.resize(board.cells().len());
        places.clear();
        changes.clear();
        for hit in hits {
            let first = places.len();
            for write in writes.of(hit.shape) {
                places.extend(edges.locate(hit.at, write.offset, size).and_then(|point| board.index_of(point)));
            }
            writes.apply(hit.shape, &places[first..], board.cells_mut(), written, |write| {
                changes.extend(edges.locate(hit.at, write.offset, size));
            });
        }
        let words = written.overwrite(board.cells().len());
        for place in places {
            words[*place / LANES] = 0;
        }
    }
}

impl Stepper for CellStepper<'_> {
    fn step(&mut self) -> Result<usize, Failure> {
        let changed = if self.is_listed { self.step_near_changes() } else { self.step_whole_board()? };
        self.is_listed = changed <= self.most_changes && self.hits.len() <= self.most_changes;
        Ok(changed)
    }

    fn save(&mut self) {
        self.saved.clone_from(self.board);
    }

    fn drift_since_saved(&mut self) -> Option<Offset> {
        let (now, saved) = (self.board.cells(), self.saved.cells());
        self.witness.all_equal(now.len(), |index| now.at(index) == saved.at(index)).then_some(Offset::default())
    }
}
