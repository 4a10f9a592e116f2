//! The options that give `gridsub` its rules, and what those mean for the boards of one layout.

use bpaf::{Parser, construct};

use super::life::{Automaton, LifeArgument};
use super::life_symbols;
use super::rule_texts::{RuleTexts, TypedRule, read_rules};
use crate::board::{CellKind, MatchOptions, Size};
use crate::cli::pattern::{self, Syntax};
use crate::cli::{
    Argument, NeighbourOptions, OptionTable, Options, PatternOptions, Text, at_most_one, invalid, one_cell, only_with,
    refuse_reversed_ranges,
};
use crate::error::{Error, Result, counted, quote};
use crate::format::{EventReader, Layout, LifeGrid};
use crate::ops::pattern::{Grid, Item};
use crate::ops::rules::{LifeCells, Matching, Rule, Stage, Times};
use crate::ops::search::Edges;
use crate::stream::Console;
use crate::text::Input;

/// The options that say what to replace.
pub struct RuleOptions {
    sources: Vec<RuleSource>,
    pub life: Option<LifeArgument>,
    symbols: Vec<Text>,
    pub neighbours: NeighbourOptions,
    pub matching: PatternOptions,
}

impl Options for RuleOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let sources = table.general.repeated(|section| {
            let typed = section.value("-e, --rule=RULE", "apply RULE; may be repeated").map(RuleSource::Typed);
            let file = section.value("--rule-file=FILE", "apply the rules in FILE, one a line").map(RuleSource::File);
            let then = section.choice("--then", "end a stage: later rules work on its result", RuleSource::Then);
            let settle =
                section.choice("--settle", "end a stage that runs until it changes nothing", RuleSource::Settle);
            construct!([typed, file, then, settle]).boxed()
        });
        let life = table.general.optional("--life=RULE", "run a Life-like automaton, such as B3/S23, or header");
        let symbols = table.general.many("--symbols=SET", "its live cell and its dead one (default #.)");
        let neighbours = NeighbourOptions::parser(table);
        let matching = PatternOptions::parser(table);
        construct!(Self { sources, life, symbols, neighbours, matching }).boxed()
    }
}

#[derive(Clone)]
enum RuleSource {
    Typed(Text),
    File(Input),
    Then,
    Settle,
}

impl RuleSource {
    /// The source's name in a message.
    fn name(&self) -> &'static str {
        match self {
            Self::Typed(_) | Self::File(_) => "a RULE",
            Self::Then => "--then",
            Self::Settle => "--settle",
        }
    }
}

impl RuleOptions {
    /// The rules other than an automaton's, and the operands that are files.
    pub fn texts<'a>(&self, operands: &'a [Text], console: &Console) -> Result<(RuleTexts, &'a [Text])> {
        let has_rules = !self.sources.is_empty() || self.life.is_some();
        let source = self.sources.first().map_or("", RuleSource::name);
        at_most_one(&[("--life", self.life.is_some()), (source, !self.sources.is_empty())])?;
        only_with("--life", self.life.is_some(), &[("--symbols", !self.symbols.is_empty())])?;
        self.neighbours.validate(self.matching.edges(), has_rules)?;
        let mut texts = RuleTexts::default();
        for source in &self.sources {
            match source {
                RuleSource::Typed(rule) => texts.rest.push(TypedRule::parse(rule)?),
                RuleSource::File(rule_file) => read_rules(rule_file, &mut texts, console)?,
                RuleSource::Then => texts.end_stage(source.name(), Times::Once)?,
                RuleSource::Settle => texts.end_stage(source.name(), Times::UntilStill)?,
            }
        }
        if has_rules {
            return Ok((texts, operands));
        }
        let files = match operands {
            [script, ..] if script.starts_with(b"s/") && self.is_cut_off(script) => {
                let remedy = "write gridsub A B FILE, with --in-place for sed's -i";
                return Err(invalid(script, "a PATTERN, but a command of sed", remedy));
            }
            [pattern, replacement, files @ ..] => {
                texts.rest.push(TypedRule {
                    pattern: pattern.clone(),
                    replacement: replacement.clone(),
                    conditions: Vec::new(),
                    place: None,
                });
                files
            }
            _ => return Err(Error::new("a PATTERN and a REPLACEMENT are needed", "try gridsub A B FILE")),
        };
        Ok((texts, files))
    }

    /// Whether a pattern ends with an unescaped `/`, as a sed command does and no valid pattern can.
    fn is_cut_off(&self, pattern: &[u8]) -> bool {
        self.matching.syntax(Syntax::Pattern) == Syntax::Pattern
            && pattern.ends_with(b"/")
            && !pattern.ends_with(b"\\/")
    }

    /// How all rules match, on the automaton's grid if there is one.
    pub fn how_to_match(&self, automaton: Option<&Automaton>, layout: &Layout) -> Matching {
        let is_torus = automaton.and_then(|automaton| automaton.grid.as_ref()).is_some_and(LifeGrid::is_torus);
        Matching {
            orientations: self.matching.orientations(),
            match_options: self.matching.match_options(layout),
            edges: if is_torus { Edges::Wrapped } else { self.matching.edges() },
        }
    }

    /// Refuses a `--wrap` or an `--outside` that disagrees with the grid's own edges.
    fn check_edges(&self, grid: &LifeGrid, dead: &[u8]) -> Result<()> {
        grid.size_to_run()?;
        let option = if self.matching.edges() == Edges::Wrapped && !grid.is_torus() {
            "--wrap"
        } else if self.neighbours.outside.as_deref().is_some_and(|outside| grid.is_torus() || outside != dead) {
            "--outside"
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{option} does not go with the edges of the grid :{grid}"), "leave it out"))
    }

    /// The live and the dead cell in an input. Unless they are named, its first cells show them.
    pub fn life_cells(&self, input: &EventReader) -> Result<LifeCells> {
        let layout = input.layout();
        let symbols: Vec<Text> = self.symbols.iter().flat_map(|text| layout.kind.symbol_cells(text)).collect();
        for symbol in &symbols {
            one_cell(symbol, "--symbols", layout.kind)?;
        }
        match &symbols[..] {
            [] => Ok(match layout.format.alive {
                Some(alive) => LifeCells { live: CellKind::Characters.set_cells(alive), dead: b".".to_vec() },
                None => life_symbols::infer(input),
            }),
            [live, dead] if live != dead => Ok(LifeCells { live: vec![live.clone()], dead: dead.clone() }),
            _ => {
                let remedy = "name the live cell and then another for the dead, as in '#.' or 1,0";
                Err(Error::argument(format!("--symbols has {}", counted(symbols.len(), "cell")), remedy))
            }
        }
    }

    /// Whether the rules act on an endless plane around boards of this layout.
    pub fn is_endless(&self, automaton: &Automaton, layout: &Layout) -> bool {
        let has_edges = self.matching.edges() == Edges::Wrapped || self.neighbours.outside.is_some();
        layout.format.alive.is_some() && automaton.grid.is_none() && !has_edges
    }

    /// The stages of a pass, for boards of this layout.
    pub fn stages(
        &self,
        texts: &RuleTexts,
        life: Option<(&Automaton, &LifeCells)>,
        layout: &Layout,
    ) -> Result<Vec<Stage>> {
        let (kind, match_options) = (layout.kind, self.matching.match_options(layout));
        let mut stages = Vec::new();
        if let Some((automaton, cells)) = life {
            stages.push(Stage { rules: self.life_rules(automaton, cells, layout)?, times: Times::Once });
        }
        for stage in &texts.ended {
            stages.push(Stage { rules: self.rules(&stage.rules, kind, &match_options)?, times: stage.times });
        }
        stages.push(Stage { rules: self.rules(&texts.rest, kind, &match_options)?, times: Times::Once });
        let shared = self.neighbours.conditions(kind, &match_options)?;
        for rule in stages.iter_mut().flat_map(|stage| &mut stage.rules) {
            rule.conditions.extend_from_slice(&shared);
        }
        Ok(stages)
    }

    fn life_rules(&self, automaton: &Automaton, cells: &LifeCells, layout: &Layout) -> Result<Vec<Rule>> {
        if let Some(grid) = &automaton.grid {
            self.check_edges(grid, &cells.dead)?;
        }
        if automaton.life.births.contains(0) && self.is_endless(automaton, layout) {
            return Err(Error::argument("B0 would fill the endless plane", "give it edges with --wrap or --outside"));
        }
        Ok(automaton.life.rules(cells, self.matching.match_options(layout), self.neighbours.outside(layout.kind)?))
    }

    fn rules(&self, typed_rules: &[TypedRule], kind: CellKind, match_options: &MatchOptions) -> Result<Vec<Rule>> {
        let mut rules = Vec::with_capacity(typed_rules.len());
        for typed in typed_rules {
            self.add_readings(typed, kind, match_options, &mut rules).map_err(|error| match &typed.place {
                Some((file, line)) => error.of_input().at_line(*line).in_file(file),
                None => error,
            })?;
        }
        Ok(rules)
    }

    /// Adds a rule. On a board of words, a pattern such as `n/a` also stands for the one cell that spells it.
    fn add_readings(
        &self,
        typed: &TypedRule,
        kind: CellKind,
        match_options: &MatchOptions,
        rules: &mut Vec<Rule>,
    ) -> Result<()> {
        let has_marks = |text: &[u8]| text.iter().any(|byte| b",/".contains(byte));
        if has_marks(&typed.pattern)
            && typed.conditions.is_empty()
            && let Some(pattern) = pattern::whole_word(&typed.pattern, kind)
            && let Some(replacement) = pattern::whole_word(&typed.replacement, kind)
        {
            rules.push(Rule::new(pattern, replacement)?);
            // A replacement of one cell fits no other reading.
            if !has_marks(&typed.replacement) {
                return Ok(());
            }
        }
        rules.push(self.rule(typed, kind, match_options)?);
        Ok(())
    }

    fn grid(&self, text: &[u8], syntax: Syntax, kind: CellKind) -> Result<Grid<Item>> {
        // A long list of renamings is mostly plain words, which need no parser.
        if kind == CellKind::Words && !text.is_empty() && text.iter().all(u8::is_ascii_alphanumeric) {
            return Ok(Grid { size: Size::square(1), items: vec![Item::Cell(text.to_vec())] });
        }
        pattern::parse(text, self.matching.syntax(syntax), kind)
    }

    fn rule(&self, typed: &TypedRule, kind: CellKind, match_options: &MatchOptions) -> Result<Rule> {
        let mut rule = Rule::new(
            self.grid(&typed.pattern, Syntax::Pattern, kind)?,
            self.grid(&typed.replacement, Syntax::Replacement, kind)?,
        )?;
        refuse_reversed_ranges(rule.pattern.named_cells(), match_options)?;
        self.matching.check_turns(&rule.pattern, kind)?;
        self.matching.check_turns(&rule.replacement, kind)?;
        let own = (!typed.conditions.is_empty()).then_some("a condition");
        if let Some(condition) = self.neighbours.first_given().or(own)
            && rule.pattern.items.len() > 1
        {
            let cause = format!(
                "{condition} needs a pattern of one cell, and {} is {}",
                quote(&typed.pattern),
                rule.pattern.size
            );
            return Err(Error::argument(cause, "draw the neighbours in the pattern, or make it one cell"));
        }
        for (around, condition) in &typed.conditions {
            rule.conditions.push(self.neighbours.condition(condition, *around, kind, match_options)?);
        }
        Ok(rule)
    }
}
