//! Makes the rules ready to run, again whenever a board needs others.

use super::life_setup::LifeSetup;
use super::rule_texts::RuleTexts;
use super::rules::RuleOptions;
use crate::cli::Latest;
use crate::error::Result;
use crate::format::{Layout, LifeGrid};
use crate::ops::rules::{Life, LifeCells, Matching, Stage};
use crate::stream::Reader;

/// Keeps the latest `Runner`, which is what runs the stages.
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
    /// Nothing is made until an input needs it.
    pub fn new(options: &'a RuleOptions, texts: &'a RuleTexts, make_runner: fn(&[Stage], Matching) -> Runner) -> Self {
        Self { options, texts, make_runner, latest: Latest::new() }
    }

    /// Refuses rules that none of an input's boards could run.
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
