//! Many passes over a held board, in whatever form it is held.
//!
//! A board that comes again is noticed by Brent's method: the board is saved after 1, 2, 4… passes, and compared with
//! the saved one after every pass. That costs next to nothing, since the place where the two last differed is looked at
//! first.

use crate::board::Offset;
use crate::error::Error;

/// A board that still changes after this many passes is taken never to settle.
pub const MOST_PASSES: usize = 1_000_000;

/// How long to go on. A pass that changes nothing is always the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passes {
    /// At most this many passes. Whole cycles are skipped.
    UpTo(usize),
    /// Until the board settles, or is found not to.
    UntilStill,
}

/// What some passes did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    /// The number of passes that changed a cell.
    pub passes: usize,
    /// The total number of changes. With skipped cycles it can be more than a `usize` holds.
    pub changed: u128,
}

/// Why a board is taken never to settle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unsettled {
    /// The board repeats every `period` passes.
    Cycles { period: usize },
    /// The pattern repeats every `period` passes, at another place on the endless plane.
    Moves { period: usize },
    /// The board still changes after [`MOST_PASSES`].
    TooManyPasses,
}

/// Why passes could not be run as asked. The board's contents must not be used afterwards.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// The passes were to run until the board is still, but it never settles.
    Board(Unsettled),
    /// A stage was to run until it changes nothing, but it never settles.
    Stage(Unsettled),
    /// The board has grown past a limit.
    Limit(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

/// A board in some form in which passes can be run on it.
pub(super) trait Stepper {
    /// Runs a pass, and returns how many changes it made.
    fn step(&mut self) -> Result<usize, Failure>;
    /// Keeps a copy of the board.
    fn save(&mut self);
    /// How far the board has moved, if it is known to have come again since [`Self::save`].
    fn drift_since_saved(&mut self) -> Option<Offset>;
    /// Moves the board as some cycles with this drift would. Only the endless plane has drift.
    fn skip_cycles(&mut self, _cycles: usize, _drift: Offset) {}
}

/// A stepper that can compare its board with another stepper's. Both must have the same rules and first board.
pub(super) trait Comparable: Stepper {
    /// Whether this board equals `earlier`'s board, moved by `drift`.
    fn equals(&mut self, earlier: &Self, drift: Offset) -> bool;
}

/// The place where two lists last differed, and most likely still do.
#[derive(Default)]
pub(super) struct LastMismatch(usize);

impl LastMismatch {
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

/// Why [`run_until_repeat`] stopped.
pub(super) enum Stop {
    /// A pass changed nothing.
    Still,
    /// The board has come again. `cycle` is the progress of one period, and no shorter period exists.
    Repeats { cycle: Progress, drift: Offset },
    /// All passes have run.
    OutOfPasses,
}

/// Runs passes and adds them to `now`, until `now` has `most_passes` or the board is seen to come again.
pub(super) fn run_until_repeat(
    stepper: &mut impl Stepper,
    most_passes: usize,
    now: &mut Progress,
) -> Result<Stop, Failure> {
    let mut saved = None;
    while now.passes < most_passes {
        if now.passes.is_power_of_two() {
            stepper.save();
            saved = Some(*now);
        }
        let changed = stepper.step()?;
        if changed == 0 {
            return Ok(Stop::Still);
        }
        now.passes += 1;
        now.changed += changed as u128;
        if let Some(then) = saved
            && let Some(drift) = stepper.drift_since_saved()
        {
            let cycle = Progress { passes: now.passes - then.passes, changed: now.changed - then.changed };
            return Ok(Stop::Repeats { cycle, drift });
        }
    }
    Ok(Stop::OutOfPasses)
}

/// Runs the passes that are asked for.
pub(super) fn run(stepper: &mut impl Stepper, passes: Passes) -> Result<Progress, Failure> {
    match passes {
        Passes::UpTo(wanted) => run_up_to(stepper, wanted),
        Passes::UntilStill => run_until_still(stepper),
    }
}

fn run_up_to(stepper: &mut impl Stepper, wanted: usize) -> Result<Progress, Failure> {
    let mut now = Progress::default();
    if let Stop::Repeats { cycle, drift } = run_until_repeat(stepper, wanted, &mut now)? {
        let passes_left = wanted - now.passes;
        for _ in 0..passes_left % cycle.passes {
            now.changed += stepper.step()? as u128;
        }
        let cycles = passes_left / cycle.passes;
        stepper.skip_cycles(cycles, drift);
        now.changed += cycles as u128 * cycle.changed;
        now.passes = wanted;
    }
    Ok(now)
}

fn run_until_still(stepper: &mut impl Stepper) -> Result<Progress, Failure> {
    let mut now = Progress::default();
    let why = match run_until_repeat(stepper, MOST_PASSES + 1, &mut now)? {
        Stop::Still => return Ok(now),
        Stop::Repeats { cycle, drift } if drift == Offset::default() => Unsettled::Cycles { period: cycle.passes },
        Stop::Repeats { cycle, .. } => Unsettled::Moves { period: cycle.passes },
        Stop::OutOfPasses => Unsettled::TooManyPasses,
    };
    Err(Failure::Board(why))
}
