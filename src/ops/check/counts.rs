//! The rules about how many cells of a set a board has.

use super::{Finding, Location, NamedSet, Report, Requirement};
use crate::board::{Bits, Block, Palette, Span};
use crate::error::{Result, counted};

/// How many cells of a set a board must have, and how many it has so far.
pub struct Expectation {
    set: NamedSet,
    wanted: Span,
    count: usize,
    first_extra: Option<Location>,
}

impl Expectation {
    /// Expects a count within `wanted`.
    pub fn new(set: NamedSet, wanted: Span) -> Self {
        Self { set, wanted, count: 0, first_extra: None }
    }

    fn feed(&mut self, block: Block<'_>, start: Location, palette: &Palette) {
        let before = self.count;
        self.count += self.set.selector.count(block.cells, palette);
        if let Some(most) = self.wanted.last.map(isize::unsigned_abs)
            && (before..self.count).contains(&most)
        {
            let mut mask = Bits::default();
            self.set.selector.mask(block.cells, palette, &mut mask);
            let extra = block.marked(&mask).nth(most - before);
            self.first_extra = extra.map(|(at, _)| start.plus(at.row - block.first_row, at.col));
        }
    }

    fn describe(&self) -> String {
        format!("{} of {}", counted(self.count, "cell"), self.set.name)
    }
}

/// The counts that each board must have.
pub struct CountRules {
    expected: Vec<Expectation>,
    /// The sets whose counts may be anything, but must all be equal.
    alike: Vec<Expectation>,
}

impl CountRules {
    /// Rules that want each of `expected`, and equally many cells of all sets in `alike`.
    pub fn new(expected: Vec<Expectation>, alike: Vec<NamedSet>) -> Self {
        Self { expected, alike: alike.into_iter().map(|set| Expectation::new(set, Span::default())).collect() }
    }

    /// Takes the next rows, whose first cell is at `start`.
    pub(super) fn feed(&mut self, block: Block<'_>, start: Location, palette: &Palette) {
        for rule in self.expected.iter_mut().chain(&mut self.alike) {
            rule.feed(block, start, palette);
        }
    }

    /// Reports what only the whole board shows, and prepares for another.
    pub(super) fn end_board(&mut self, start: Location, report: &mut Report<'_>) -> Result<()> {
        for rule in self.expected.iter().filter(|rule| !rule.wanted.contains(rule.count)) {
            let extra =
                rule.first_extra.map_or(String::new(), |at| format!(", the first too many at {}", at.describe()));
            let found = format!("the board has {}{extra}", rule.describe());
            report(Finding { at: start, rule: Requirement::Expect, found, wanted: rule.wanted.to_string() })?;
        }
        if self.alike.windows(2).any(|pair| pair[0].count != pair[1].count) {
            let counts: Vec<String> = self.alike.iter().map(Expectation::describe).collect();
            let found = format!("the board has {}", counts.join(" and "));
            report(Finding { at: start, rule: Requirement::SameCount, found, wanted: "as many of each".into() })?;
        }
        for rule in self.expected.iter_mut().chain(&mut self.alike) {
            rule.count = 0;
            rule.first_extra = None;
        }
        Ok(())
    }
}
