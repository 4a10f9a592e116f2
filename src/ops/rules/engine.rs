//! Runs passes over one held board after another, each in the form that suits it.

use super::cells::Workspace;
use super::endless::{RunPurpose, TileStepper};
use super::planes::PlaneStepper;
use super::repeat::{self, Failure, Passes, Progress};
use super::stages::{AllStages, ReadyStage};
use super::{Matching, Rewriter, SparseBoard, Stage, Times};
use crate::board::{Board, Palette};
use crate::error::Result;

/// The stages of a pass, ready for any number of boards. The boards must all have the same palette.
pub struct Engine {
    /// The stages, of which there is at least one.
    pub(super) stages: Vec<ReadyStage>,
    work: Workspace,
}

/// What passes did on the endless plane.
pub struct EndlessOutcome<'a> {
    /// The passes and the changes.
    pub progress: Progress,
    /// The result.
    pub board: SparseBoard<'a>,
}

impl Engine {
    /// A pass runs the stages in the order given. Stages with no rules are left out.
    pub fn new(stages: &[Stage], matching: Matching) -> Self {
        let with_rules = stages.iter().filter(|stage| !stage.rules.is_empty());
        let mut stages: Vec<ReadyStage> = with_rules.map(|stage| ReadyStage::new(stage, matching.clone())).collect();
        if stages.is_empty() {
            stages.push(ReadyStage::new(&Stage { rules: Vec::new(), times: Times::Once }, matching));
        }
        Self { stages, work: Workspace::default() }
    }

    /// If a pass is one stage that runs once, its rewriter, through which a single pass can stream.
    pub fn only_rewriter(&mut self) -> Option<&mut Rewriter> {
        match &mut self.stages[..] {
            [ReadyStage { rewriter, times: Times::Once, .. }] => Some(rewriter),
            _ => None,
        }
    }

    /// Runs passes over a board's own cells.
    pub fn run(&mut self, board: &mut Board, passes: Passes, palette: &mut Palette) -> Result<Progress, Failure> {
        self.begin(board, palette);
        let Some(mut stepper) = self.on_planes(board, palette) else {
            return repeat::run(&mut self.on_cells(board, palette), passes);
        };
        let progress = repeat::run(&mut stepper, passes)?;
        stepper.paint(board);
        Ok(progress)
    }

    /// Runs passes over an endless plane of the cell `dead` around a board. There must be one stage, which runs once.
    /// Its rules must be a Life-like automaton's, with `dead` as its dead cell and no birth from nothing.
    pub fn run_endless<'a>(
        &mut self,
        board: &'a Board,
        dead: &[u8],
        passes: Passes,
        palette: &mut Palette,
    ) -> Result<EndlessOutcome<'a>, Failure> {
        let mut stepper = self.on_tiles(board, dead, RunPurpose::Board, palette)?;
        let progress = repeat::run(&mut stepper, passes)?;
        Ok(EndlessOutcome { progress, board: stepper.finish(board)? })
    }

    /// Prepares for [`Self::on_planes`] and [`Self::on_cells`].
    pub(super) fn begin(&mut self, board: &Board, palette: &mut Palette) {
        for stage in &mut self.stages {
            stage.rewriter.begin(palette);
            stage.passes.begin(board);
        }
    }

    /// A stepper that holds the board as bit planes, if the rules can run on planes and that is faster.
    pub(super) fn on_planes(&mut self, board: &Board, palette: &Palette) -> Option<PlaneStepper> {
        let rewriter = self.only_rewriter()?;
        PlaneStepper::suits(rewriter, board).then(|| PlaneStepper::new(rewriter, board, palette))
    }

    /// A stepper that changes the board's cells in place, which suits all rules.
    pub(super) fn on_cells<'a>(&'a mut self, board: &'a mut Board, palette: &'a Palette) -> AllStages<'a> {
        AllStages::new(&mut self.stages, board, palette, &mut self.work)
    }

    /// A stepper that holds the board on an endless plane, under the conditions of [`Self::run_endless`].
    pub(super) fn on_tiles(
        &mut self,
        board: &Board,
        dead: &[u8],
        purpose: RunPurpose,
        palette: &mut Palette,
    ) -> Result<TileStepper> {
        debug_assert!(self.only_rewriter().is_some());
        TileStepper::new(&mut self.stages[0].rewriter, board, dead, purpose, palette)
    }
}
