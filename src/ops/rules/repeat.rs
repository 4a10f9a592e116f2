//! Many passes over a held board.
//!
//! Cycles are found by Brent's method: the board is saved after 1, 2, 4… passes, and compared with the saved one after
//! every pass. That costs next to nothing, since the place where the two last differed is looked at first.

use super::Rewriter;
use super::cells::CellStepper;
use super::planes::PlaneStepper;
use crate::board::{Board, Offset, Palette};
use crate::error::Result;

/// A board that still changes after so many passes is taken never to settle.
pub const MOST_PASSES: usize = 1_000_000;

/// How long to go on. A pass that changes nothing is always the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passes {
    /// At most so many passes. Whole cycles are skipped.
    UpTo(usize),
    /// Until the board settles, or is found not to.
    UntilStill,
}

/// Where the rules can act.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arena<'a> {
    /// On the board's own cells.
    Board,
    /// On an endless plane of this cell around the board. The rules must be a Life-like automaton's, with this as its
    /// dead cell and no birth from nothing. The board becomes the least rectangle that holds it and all other cells.
    Endless(&'a [u8]),
}

/// What some passes did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    /// The passes that changed a cell.
    pub passes: usize,
    /// The changes in all. With skipped cycles they can be more than a `usize` holds.
    pub changed: u128,
}

/// Why the passes stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// They did what was asked.
    Done(Progress),
    /// The board will never settle, as it repeats after this many passes.
    Cycle(usize),
    /// It has not settled after [`MOST_PASSES`].
    TooManyPasses,
}

/// A board in some form in which passes can be run on it.
pub(super) trait Stepper {
    /// Runs a pass, and returns how many cells it changed.
    fn step(&mut self) -> Result<usize>;
    /// Keeps a copy of the board.
    fn save(&mut self);
    /// Whether the board is known to equal that copy.
    fn is_as_saved(&mut self) -> bool;
}

/// The place where two lists last differed, and most likely still do.
#[derive(Default)]
pub(super) struct Witness(usize);

impl Witness {
    /// Whether two lists of this length are equal, given a test for one index.
    pub fn all_equal(&mut self, len: usize, is_equal: impl Fn(usize) -> bool) -> bool {
        let start = self.0.min(len);
        match (start..len).chain(0..start).find(|&index| !is_equal(index)) {
            Some(index) => {
                self.0 = index;
                false
            }
            None => true,
        }
    }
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
        let background = match ground {
            Arena::Board => None,
            Arena::Endless(text) => Some(palette.code(text)),
        };
        if background.is_none() && !PlaneStepper::suits(self, board) {
            return Ok((run(&mut CellStepper::new(self, board, palette), passes)?, Offset::default()));
        }
        let mut stepper = PlaneStepper::new(self, board, background, palette)?;
        let ending = run(&mut stepper, passes)?;
        let corner = if let Ending::Done(_) = ending { stepper.paint(board)? } else { Offset::default() };
        Ok((ending, corner))
    }
}

/// Runs passes until they are done, change nothing, or are found to cycle.
pub(super) fn run(stepper: &mut impl Stepper, passes: Passes) -> Result<Ending> {
    let wanted = if let Passes::UpTo(wanted) = passes { wanted } else { MOST_PASSES + 1 };
    let mut now = Progress::default();
    let mut saved = None;
    while now.passes < wanted {
        if now.passes.is_power_of_two() {
            stepper.save();
            saved = Some(now);
        }
        let changed = stepper.step()?;
        if changed == 0 {
            return Ok(Ending::Done(now));
        }
        now.passes += 1;
        now.changed += changed as u128;
        if let Some(then) = saved
            && stepper.is_as_saved()
        {
            let period = now.passes - then.passes;
            if passes == Passes::UntilStill {
                return Ok(Ending::Cycle(period));
            }
            let cycles = (wanted - now.passes) / period;
            now.changed += cycles as u128 * (now.changed - then.changed);
            now.passes += cycles * period;
        }
    }
    Ok(if passes == Passes::UntilStill { Ending::TooManyPasses } else { Ending::Done(now) })
}
