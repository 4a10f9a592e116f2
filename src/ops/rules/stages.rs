//! A pass as several stages, each of which works on the result of the one before.

use super::cells::{CellPasses, PassContext, Workspace};
use super::repeat::{self, Comparable, Failure, LastMismatch, Passes, Stepper};
use super::{Matching, Rewriter, Rule};
use crate::board::{Board, Offset, Palette};

/// Rules that are applied together.
#[derive(Debug, Clone)]
pub struct Stage {
    /// The rules. Rules that match at one place are applied in this order.
    pub rules: Vec<Rule>,
    /// How often the stage runs in each pass.
    pub times: Times,
}

/// How often a stage runs before the next one does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Times {
    /// Just once.
    Once,
    /// Until it changes nothing.
    UntilStill,
}

/// A stage that is ready to run.
pub(super) struct ReadyStage {
    pub rewriter: Rewriter,
    pub times: Times,
    pub passes: CellPasses,
}

impl ReadyStage {
    /// Compiles the rules of a stage.
    pub fn new(stage: &Stage, matching: Matching) -> Self {
        let rewriter = Rewriter::new(&stage.rules, matching);
        Self { passes: CellPasses::new(&rewriter), rewriter, times: stage.times }
    }

    /// Runs the stage, and returns how many changes it made.
    fn run(&mut self, held: &mut PassContext<'_>) -> Result<usize, Failure> {
        if self.times == Times::Once {
            return Ok(self.passes.step(&mut self.rewriter, held)?);
        }
        match repeat::run(&mut OneStage::new(&mut self.rewriter, &mut self.passes, held), Passes::UntilStill) {
            Ok(progress) => Ok(progress.changed.try_into().unwrap_or(usize::MAX)),
            Err(Failure::Board(why)) => Err(Failure::Stage(why)),
            Err(failure) => Err(failure),
        }
    }
}

/// Whether two boards of one shape have the same cells.
fn are_equal(ours: &Board, theirs: &Board, last_mismatch: &mut LastMismatch) -> bool {
    /// This many cells are compared about as quickly as one.
    const PIECE: usize = 64;
    last_mismatch.all_equal(ours.cells().len().div_ceil(PIECE), |index| {
        let piece = index * PIECE..(index + 1) * PIECE;
        ours.cells().slice(piece.clone()).equals(theirs.cells().slice(piece))
    })
}

/// Steps a board in place, by all stages in turn.
pub(super) struct AllStages<'a> {
    stages: &'a mut [ReadyStage],
    held: PassContext<'a>,
    saved: Board,
    last_mismatch: LastMismatch,
}

impl<'a> AllStages<'a> {
    /// [`Rewriter::begin`] and [`CellPasses::begin`] must have been called for each stage.
    pub fn new(
        stages: &'a mut [ReadyStage],
        board: &'a mut Board,
        palette: &'a Palette,
        work: &'a mut Workspace,
    ) -> Self {
        work.journal.begin(stages.iter().map(|stage| stage.passes.most_changes).max().unwrap_or(0));
        Self {
            stages,
            held: PassContext { board, palette, work },
            saved: Board::default(),
            last_mismatch: LastMismatch::default(),
        }
    }
}

impl Stepper for AllStages<'_> {
    fn step(&mut self) -> Result<usize, Failure> {
        let mut changed = 0;
        for stage in self.stages.iter_mut() {
            changed = stage.run(&mut self.held)?.saturating_add(changed);
        }
        Ok(changed)
    }

    fn save(&mut self) {
        self.saved.clone_from(self.held.board);
    }

    fn drift_since_saved(&mut self) -> Option<Offset> {
        are_equal(self.held.board, &self.saved, &mut self.last_mismatch).then_some(Offset::default())
    }
}

impl Comparable for AllStages<'_> {
    fn equals(&mut self, earlier: &Self, _: Offset) -> bool {
        are_equal(self.held.board, earlier.held.board, &mut self.last_mismatch)
    }
}

/// Steps a board in place by one stage, which is being run until it changes nothing.
struct OneStage<'a, 'b> {
    rewriter: &'a mut Rewriter,
    passes: &'a mut CellPasses,
    held: &'a mut PassContext<'b>,
    saved: Board,
    last_mismatch: LastMismatch,
}

impl<'a, 'b> OneStage<'a, 'b> {
    /// [`Rewriter::begin`] and [`CellPasses::begin`] must have been called.
    fn new(rewriter: &'a mut Rewriter, passes: &'a mut CellPasses, held: &'a mut PassContext<'b>) -> Self {
        Self { rewriter, passes, held, saved: Board::default(), last_mismatch: LastMismatch::default() }
    }
}

impl Stepper for OneStage<'_, '_> {
    fn step(&mut self) -> Result<usize, Failure> {
        Ok(self.passes.step(self.rewriter, self.held)?)
    }

    fn save(&mut self) {
        self.saved.clone_from(self.held.board);
    }

    fn drift_since_saved(&mut self) -> Option<Offset> {
        are_equal(self.held.board, &self.saved, &mut self.last_mismatch).then_some(Offset::default())
    }
}
