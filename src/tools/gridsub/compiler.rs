//! Compiles the rules, and does so again whenever a board's layout or automaton differs.

use super::life_setup::LifeSetup;
use super::rule_texts::RuleTexts;
use super::rules::RuleOptions;
use crate::cli::Latest;
use crate::error::Result;
use crate::format::{Layout, LifeGrid};
use crate::ops::rules::{Life, LifeCells, Matching, Stage};
use crate::stream::Reader;

/// Compiles the stages into a `Runner`, which runs them, and caches the latest.
pub struct Compiler<'a, Runner> {
    options: &'a RuleOptions,
    texts: &'a RuleTexts,
    make_runner: fn(&[Stage], Matching) -> Runner,
    latest: Latest<Key, Runner>,
}

/// All that the rules depend on.
#[derive(PartialEq)]
struct Key {
    layout: Layout,
    life: Option<Life>,
    grid: Option<LifeGrid>,
    cells: Option<LifeCells>,
}

impl<'a, Runner> Compiler<'a, Runner> {
    /// A compiler that makes no runner until an input needs one.
    pub fn new(options: &'a RuleOptions, texts: &'a RuleTexts, make_runner: fn(&[Stage], Matching) -> Runner) -> Self {
        Self { options, texts, make_runner, latest: Latest::new() }
    }

    /// Makes the setup for an input, and refuses rules that none of its boards could run.
    pub fn begin_input(&mut self, reader: &Reader) -> Result<LifeSetup<'a>> {
        let setup = LifeSetup::new(self.options, reader.events())?;
        if !setup.depends_on_board {
            self.runner(&setup)?;
        }
        Ok(setup)
    }

    /// The runner for the board in hand.
    pub fn runner(&mut self, setup: &LifeSetup<'_>) -> Result<&mut Runner> {
        let (automaton, layout) = (setup.automaton.as_ref(), &setup.layout);
        let cells = setup.life.as_ref().map(|life| &life.cells);
        let key = Key {
            cells: cells.cloned(),
            layout: layout.clone(),
            life: automaton.map(|automaton| automaton.life),
            grid: automaton.and_then(|automaton| automaton.grid.clone()),
        };
        self.latest.get(key, || {
            let stages = self.options.stages(self.texts, automaton.zip(cells), layout)?;
            Ok((self.make_runner)(&stages, self.options.how_to_match(automaton, layout)))
        })
    }
}
