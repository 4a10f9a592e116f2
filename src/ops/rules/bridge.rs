//! The older entry point to many passes, which knows one stage and makes every result a held board.

use super::Rewriter;
use super::cells::{CellPasses, Held, Workspace};
use super::endless::{Goal, TileStepper};
use super::planes::PlaneStepper;
use super::repeat::{Failure, Passes, Progress, Unsettled, run};
use super::stages::OneStage;
use crate::board::{Board, Offset, Palette};
use crate::error::Result;

/// Where the rules can act.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arena<'a> {
    /// On the board's own cells.
    Board,
    /// On an endless plane of this cell around the board.
    Endless(&'a [u8]),
}

/// Why the passes stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// They did what was asked.
    Done(Progress),
    /// The board will never settle, as it repeats after this many passes.
    Cycle(usize),
    /// It has not settled after the most passes that are run.
    TooManyPasses,
}

impl Rewriter {
    /// Runs passes over a whole board. Unless the ending is [`Ending::Done`], the board is then void.
    /// Also returns where the new board's top left lies on the old one, which on the endless plane may be off it.
    pub fn repeat(
        &mut self,
        board: &mut Board,
        passes: Passes,
        ground: Arena<'_>,
        palette: &mut Palette,
    ) -> Result<(Ending, Offset)> {
        self.begin(palette);
        let mut corner = Offset::default();
        let outcome = if let Arena::Endless(dead) = ground {
            let mut stepper = TileStepper::new(self, board, dead, Goal::Board, palette)?;
            let outcome = run(&mut stepper, passes);
            if outcome.is_ok() {
                let result = stepper.finish(board)?;
                corner = result.corner();
                *board = result.to_board()?;
            }
            outcome
        } else if PlaneStepper::suits(self, board) {
            let mut stepper = PlaneStepper::new(self, board, palette);
            let outcome = run(&mut stepper, passes);
            stepper.paint(board);
            outcome
        } else {
            let (mut cells, mut work) = (CellPasses::new(self), Workspace::default());
            cells.begin(board);
            work.journal.begin(cells.most_changes);
            run(&mut OneStage::new(self, &mut cells, &mut Held { board, palette, work: &mut work }), passes)
        };
        let ending = match outcome {
            Ok(progress) => Ending::Done(progress),
            Err(Failure::Limit(error)) => return Err(error),
            Err(Failure::Board(why) | Failure::Stage(why)) => match why {
                Unsettled::Cycles { period } | Unsettled::Moves { period } => Ending::Cycle(period),
                Unsettled::TooManyPasses => Ending::TooManyPasses,
            },
        };
        Ok((ending, corner))
    }
}
