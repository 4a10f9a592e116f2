//! The warning about a board on which an automaton has nothing to do.

use crate::board::{CellSet, Cells, Likeness, Palette, Selector};
use crate::error::{Result, quote};
use crate::ops::rules::LifeCells;
use crate::stream::Context;

/// Looks for a board that has other cells and no live one, which suggests the wrong symbols.
pub struct LifeWatch {
    pub cells: LifeCells,
    live: Selector,
    not_dead: Selector,
    has_live: bool,
    has_other: bool,
    has_warned: bool,
}

impl LifeWatch {
    /// Watches for these cells.
    pub fn new(cells: LifeCells, likeness: &Likeness) -> Self {
        let live = Selector::new(CellSet::of(&cells.live, likeness));
        let not_dead = Selector::new(CellSet::of([&cells.dead], likeness).complement());
        Self { cells, live, not_dead, has_live: false, has_other: false, has_warned: false }
    }

    /// Takes more cells of the board.
    pub fn look(&mut self, cells: Cells<'_>, palette: &Palette) {
        self.has_live = self.has_live || self.live.count(cells, palette) > 0;
        self.has_other = self.has_other || !self.has_live && self.not_dead.count(cells, palette) > 0;
    }

    /// Warns, once for an input.
    pub fn end_board(&mut self, cx: &Context<'_>) -> Result<()> {
        let (has_live, has_other) = (std::mem::take(&mut self.has_live), std::mem::take(&mut self.has_other));
        if has_live || !has_other || self.has_warned {
            return Ok(());
        }
        self.has_warned = true;
        let live = quote(&self.cells.live[0]);
        cx.warn(
            format!("the board has no live {live}, but other cells"),
            "name the live and the dead one with --symbols",
        )
    }
}
