//! Refuses a board on which `--life` seems to have the wrong symbols.

use crate::board::{CellSet, Cells, MatchOptions, Palette, Selector};
use crate::error::{Error, Result, quote};
use crate::ops::rules::LifeCells;

/// Looks for a board that has no live cell, but some cell that is not the dead one either.
pub struct LifeWatch {
    pub cells: LifeCells,
    live: Selector,
    not_dead: Selector,
    has_live: bool,
    has_other: bool,
}

impl LifeWatch {
    /// Watches for these cells.
    pub fn new(cells: LifeCells, match_options: &MatchOptions) -> Self {
        let live = Selector::new(CellSet::of(&cells.live, match_options));
        let not_dead = Selector::new(CellSet::of([&cells.dead], match_options).complement());
        Self { cells, live, not_dead, has_live: false, has_other: false }
    }

    /// Takes more cells of the board.
    pub fn look(&mut self, cells: Cells<'_>, palette: &Palette) {
        self.has_live = self.has_live || self.live.count(cells, palette) > 0;
        self.has_other = self.has_other || !self.has_live && self.not_dead.count(cells, palette) > 0;
    }

    /// Ends a board, and refuses it if it has no live cell but is not all dead.
    pub fn end_board(&mut self) -> Result<()> {
        let (has_live, has_other) = (std::mem::take(&mut self.has_live), std::mem::take(&mut self.has_other));
        if has_live || !has_other {
            return Ok(());
        }
        let live = quote(&self.cells.live[0]);
        let remedy = "name the live and the dead one with --symbols";
        Err(Error::new(format!("the board has no live {live}, but other cells"), remedy))
    }
}
