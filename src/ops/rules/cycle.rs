//! Finds the first board that comes again, while holding only a few.
//!
//! One copy of the board runs ahead until it is seen to repeat, which gives the period, and on to a whole number of
//! periods. A second copy then starts from the first board, and both go in step. They are first equal where the cycle
//! starts. Boards are always compared in full, never by a hash.

use super::endless::RunPurpose;
use super::repeat::{Comparable, Failure, Progress, Stop, run_until_repeat};
use super::{Engine, Matching, Stage};
use crate::board::{Board, Offset, Palette};

/// How a board repeats. A still board has a period of 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cycle {
    /// The number of passes before the first board that repeats.
    pub start: usize,
    /// The number of passes until that board comes again.
    pub period: usize,
    /// How far the pattern moves in one period, on the endless plane.
    pub drift: Offset,
}

/// Finds the cycles of one board after another.
pub struct CycleFinder {
    ahead: Engine,
    behind: Engine,
}

impl CycleFinder {
    /// A finder whose passes run `stages` in order. See [`Engine::new`].
    pub fn new(stages: &[Stage], matching: Matching) -> Self {
        Self { ahead: Engine::new(stages, matching.clone()), behind: Engine::new(stages, matching) }
    }

    /// The cycle of a board, unless its start and period add up to more than `most_passes`.
    pub fn find(&mut self, board: &Board, most_passes: usize, palette: &mut Palette) -> Result<Option<Cycle>, Failure> {
        self.ahead.begin(board, palette);
        self.behind.begin(board, palette);
        if let (Some(ahead), Some(behind)) =
            (self.ahead.on_planes(board, palette), self.behind.on_planes(board, palette))
        {
            return find(ahead, behind, most_passes);
        }
        let (mut ahead, mut behind) = (board.clone(), board.clone());
        find(self.ahead.on_cells(&mut ahead, palette), self.behind.on_cells(&mut behind, palette), most_passes)
    }

    /// Finds a cycle on an endless plane, under the conditions of [`Engine::run_endless`]. A pattern that has only
    /// moved counts as having come again.
    pub fn find_endless(
        &mut self,
        board: &Board,
        dead: &[u8],
        most_passes: usize,
        palette: &mut Palette,
    ) -> Result<Option<Cycle>, Failure> {
        let ahead = self.ahead.on_tiles(board, dead, RunPurpose::Cycle, palette)?;
        let behind = self.behind.on_tiles(board, dead, RunPurpose::Cycle, palette)?;
        find(ahead, behind, most_passes)
    }
}

fn find<S: Comparable>(mut ahead: S, mut behind: S, most_passes: usize) -> Result<Option<Cycle>, Failure> {
    // A cycle that fits in `most_passes` has started by the first save after `most_passes`, and comes round within
    // `most_passes` more.
    let last_save = most_passes.saturating_add(1).checked_next_power_of_two().unwrap_or(usize::MAX);
    let mut now = Progress::default();
    let (period, drift) = match run_until_repeat(&mut ahead, last_save.saturating_add(most_passes), &mut now) {
        Ok(Stop::Repeats { cycle, drift }) => (cycle.passes, drift),
        Ok(Stop::Still) if now.passes < most_passes => {
            return Ok(Some(Cycle { start: now.passes, period: 1, drift: Offset::default() }));
        }
        Err(failure) if now.passes < most_passes => return Err(failure),
        // The board settled, failed or ran out only after the passes that were asked for.
        Ok(Stop::Still | Stop::OutOfPasses) | Err(_) => return Ok(None),
    };
    let Some(latest_start) = most_passes.checked_sub(period) else { return Ok(None) };
    let periods = now.passes.div_ceil(period);
    for _ in now.passes..periods * period {
        ahead.step()?;
    }
    for start in 0..=latest_start {
        if ahead.equals(&behind, drift.times(periods)) {
            return Ok(Some(Cycle { start, period, drift }));
        }
        ahead.step()?;
        behind.step()?;
    }
    Ok(None)
}
