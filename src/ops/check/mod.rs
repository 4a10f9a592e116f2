//! The rules that a map can break. Each family of rules has its own file, and [`Checker`] feeds them rows.

mod cells;
mod counts;
mod flood;
mod reach;

pub use cells::RowRules;
pub use counts::{CountRules, Expectation};
pub use reach::ReachRules;

use crate::board::{Block, CellSet, Palette, Remap, Remapper, Selector, Size};
use crate::error::Result;

/// A SET, and how a finding cites it.
pub struct NamedSet {
    selector: Selector,
    name: String,
}

impl NamedSet {
    /// A set that findings call `name`.
    pub fn new(set: CellSet, name: String) -> Self {
        Self { selector: Selector::new(set), name }
    }
}

/// A place in a file, as an editor counts: both from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Location {
    pub line: usize,
    pub column: usize,
}

impl Location {
    /// The place `lines` lines down and `cells` cells to the right.
    fn plus(self, lines: usize, cells: usize) -> Self {
        Self { line: self.line + lines, column: self.column + cells }
    }

    fn describe(self) -> String {
        format!("line {}, column {}", self.line, self.column)
    }
}

/// The rule that a finding is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Requirement {
    Rectangular,
    Size,
    Allow,
    Expect,
    SameCount,
    Border,
    Connected,
    Enclosed,
}

/// A broken rule: where, what is there, and what the rule wanted.
#[derive(Debug)]
pub struct Finding {
    pub at: Location,
    pub rule: Requirement,
    pub found: String,
    pub wanted: String,
}

/// A callback that receives each finding.
pub type Report<'a> = dyn FnMut(Finding) -> Result<()> + 'a;

/// All rules of a run, applied to one board after another.
pub struct Checker {
    pub rows: RowRules,
    pub counts: CountRules,
    pub reach: Option<ReachRules>,
}

impl Checker {
    /// Checks the next rows, whose first cell is at `start`.
    pub fn feed(
        &mut self,
        block: Block<'_>,
        start: Location,
        palette: &Palette,
        report: &mut Report<'_>,
    ) -> Result<()> {
        self.rows.feed(block, start, palette, report)?;
        self.counts.feed(block, start, palette);
        if let Some(reach) = &mut self.reach {
            reach.feed(block, start)?;
        }
        Ok(())
    }

    /// Checks the rules that need the whole board. `line` is the line number of the board's first row.
    pub fn end_board(&mut self, size: Size, line: usize, palette: &Palette, report: &mut Report<'_>) -> Result<()> {
        let start = Location { line, column: 1 };
        self.rows.end_board(size, start, palette, report)?;
        self.counts.end_board(start, report)?;
        if let Some(reach) = &mut self.reach {
            reach.end_board(palette, report)?;
        }
        Ok(())
    }
}

impl Remap for Checker {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.rows.remap(remapper);
        self.reach.remap(remapper);
    }
}
