//! Conditions on neighbours, and the rules of `gridsub`: typed, read from a file, or named as an automaton.

use std::rc::Rc;

use bpaf::Bpaf;
use bstr::ByteSlice;

use super::life::{Automaton, LifeArgument};
use super::pattern::{self, Syntax};
use super::{
    Argument, MatchOptions, Raw, Text, at_most_one, invalid, match_options, one_cell, only_with, value, warn_of_ranges,
};
use crate::board::{CellKind, CellSet, LifeGrid, Likeness, Size, Span};
use crate::error::{Error, Result, counted, quote};
use crate::format::Layout;
use crate::ops::pattern::{Grid, Item};
use crate::ops::rules::{LifeCells, Matching, Rule, Stage, Times};
use crate::ops::search::{Condition, Edges};
use crate::scan::{CountSet, Neighbours};
use crate::stream::{self, Console, Flow, Stream};
use crate::text::{Input, is_blank};

const RULE_FILE_BYTES: usize = 1 << 20;

/// Conditions on the neighbours of a cell.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct NeighbourOptions {
    /// that many of the 8 neighbours are in SET
    #[bpaf(argument::<Raw>("SET=RANGE"), parse(value), many)]
    near: Vec<TypedCondition>,
    /// the same for the 4 at its sides
    #[bpaf(argument::<Raw>("SET=RANGE"), parse(value), many)]
    beside: Vec<TypedCondition>,
    /// the neighbour beyond the edge
    #[bpaf(argument::<Raw>("CELL"), parse(value), optional)]
    outside: Option<Text>,
}

#[derive(Clone)]
struct TypedCondition {
    set: Text,
    counts: Span,
}

impl Argument for TypedCondition {
    fn parse(text: &[u8]) -> Result<Self> {
        match text.rsplit_once_str("=") {
            None | Some((b"", b"")) => Ok(Self { set: text.to_vec(), counts: Span { first: Some(1), last: None } }),
            Some((set, range)) => match Span::parse(range) {
                Ok(counts) if counts.ends().all(|end| end >= 0) => Ok(Self { set: set.to_vec(), counts }),
                _ => Err(invalid(text, "SET=RANGE", "write it like '#=3' or '#=2..4', with the lower end first")),
            },
        }
    }
}

impl NeighbourOptions {
    /// The name of the first option that is a condition, if any is given.
    pub fn first_given(&self) -> Option<&'static str> {
        match (self.near.is_empty(), self.beside.is_empty()) {
            (false, _) => Some("--near"),
            (_, false) => Some("--beside"),
            _ => None,
        }
    }

    /// `has_others` tells that conditions may also come from elsewhere.
    pub fn validate(&self, edges: Edges, has_others: bool, console: &Console) -> Result<()> {
        let outside = ("--outside", self.outside.is_some());
        only_with("--near or --beside", has_others || self.first_given().is_some(), &[outside])?;
        at_most_one(&[outside, ("--wrap", edges == Edges::Wrapped)])?;
        for (option, conditions) in [("--near", &self.near), ("--beside", &self.beside)] {
            let sets: Vec<Text> = conditions.iter().map(|condition| condition.set.clone()).collect();
            warn_of_ranges(&sets, option, console)?;
        }
        Ok(())
    }

    fn outside(&self, kind: CellKind) -> Result<Option<&[u8]>> {
        self.outside.as_deref().map(|cell| one_cell(cell, "--outside", kind)).transpose()
    }

    fn condition(
        &self,
        typed: &TypedCondition,
        around: Neighbours,
        kind: CellKind,
        likeness: &Likeness,
    ) -> Result<Condition> {
        let counts = CountSet::from_fn(|count| typed.counts.contains(count.into()));
        Ok(Condition::new(CellSet::of(kind.set_cells(&typed.set), likeness), around, counts, self.outside(kind)?))
    }

    /// Those of `--near`, and then those of `--beside`.
    pub fn conditions(&self, kind: CellKind, likeness: &Likeness) -> Result<Vec<Condition>> {
        let near = self.near.iter().map(|typed| self.condition(typed, Neighbours::SidesAndCorners, kind, likeness));
        near.chain(self.beside.iter().map(|typed| self.condition(typed, Neighbours::Sides, kind, likeness))).collect()
    }

    /// Has an input watched for the likely slips in the conditions.
    pub fn watch_for_slips(&self, stream: &mut Stream<'_>) {
        self.near.iter().chain(&self.beside).for_each(|typed| stream.suspect_set(&typed.set));
    }
}

/// The options that say what to replace.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct RuleOptions {
    #[bpaf(external(rule_source), many)]
    sources: Vec<RuleSource>,
    /// run a Life-like automaton, such as B3/S23, or header
    #[bpaf(argument::<Raw>("RULE"), parse(value), optional)]
    pub life: Option<LifeArgument>,
    /// its live cell and its dead one (default #.)
    #[bpaf(argument::<Raw>("SET"), parse(value), many)]
    symbols: Vec<Text>,
    #[bpaf(external(neighbour_options))]
    pub neighbours: NeighbourOptions,
    #[bpaf(external(match_options))]
    pub matching: MatchOptions,
}

#[derive(Bpaf, Clone)]
enum RuleSource {
    Typed {
        /// apply RULE; may be repeated
        #[bpaf(short('e'), long, argument::<Raw>("RULE"), parse(value))]
        rule: Text,
    },
    File {
        /// apply the rules in FILE, one a line
        #[bpaf(argument::<Raw>("FILE"), parse(value))]
        rule_file: Input,
    },
    /// end a stage: later rules work on its result
    Then,
    /// end a stage that runs until it changes nothing
    Settle,
}

impl RuleSource {
    /// What a message calls it.
    fn name(&self) -> &'static str {
        match self {
            Self::Typed { .. } | Self::File { .. } => "a RULE",
            Self::Then => "--then",
            Self::Settle => "--settle",
        }
    }
}

/// A rule as it was typed, before it is known what a cell is.
struct TypedRule {
    pattern: Text,
    replacement: Text,
    conditions: Vec<(Neighbours, TypedCondition)>,
    /// Its file and line, if it has them.
    place: Option<(Rc<[u8]>, usize)>,
}

/// A stage whose rules are as they were typed.
struct TypedStage {
    rules: Vec<TypedRule>,
    times: Times,
}

/// The rules of a run, as they were typed.
#[derive(Default)]
pub struct RuleTexts {
    /// Each has at least one rule.
    ended: Vec<TypedStage>,
    /// The rules after those, which are a last stage that runs once.
    rest: Vec<TypedRule>,
}

/// Cuts at blanks. `\ ` is a space, and every other escape is left for the pattern.
fn split_rule(mut text: &[u8]) -> Vec<Text> {
    let mut words = vec![Text::new()];
    while let (Some(&byte), Some(word)) = (text.split_off_first(), words.last_mut()) {
        match (byte, text) {
            (b'\\', [b' ', ..]) => word.extend(text.split_off_first()),
            (b'\\', [_, ..]) => word.extend([byte].iter().chain(text.split_off_first())),
            _ if is_blank(byte) => words.push(Text::new()),
            _ => word.push(byte),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

impl Argument for TypedRule {
    fn parse(text: &[u8]) -> Result<Self> {
        let remedy =
            "write PATTERN REPLACEMENT, then any of near SET=RANGE and beside SET=RANGE, and a space cell as '\\ '";
        let malformed = || invalid(text, "a rule", remedy);
        let mut words = split_rule(text).into_iter();
        let (Some(pattern), Some(replacement)) = (words.next(), words.next()) else { return Err(malformed()) };
        let mut conditions = Vec::new();
        for pair in words.as_slice().chunks(2) {
            conditions.push(match pair {
                [name, condition] if name == b"near" => {
                    (Neighbours::SidesAndCorners, TypedCondition::parse(condition)?)
                }
                [name, condition] if name == b"beside" => (Neighbours::Sides, TypedCondition::parse(condition)?),
                _ => return Err(malformed()),
            });
        }
        Ok(Self { pattern, replacement, conditions, place: None })
    }
}

fn read_rules(input: &Input, texts: &mut RuleTexts, console: &Console) -> Result<()> {
    let (name, mut bytes) = (Rc::<[u8]>::from(input.name()), 0);
    stream::each_line(input, "--rule-file", console, |line, number| {
        bytes += line.len() + 1;
        if bytes > RULE_FILE_BYTES {
            return Err(Error::limit("the rules pass the limit of 1 MiB", "check that this is a file of rules"));
        }
        match line.trim_ascii() {
            [] | [b'/', b'/', ..] => {}
            b"then" => texts.end_stage("then", Times::Once)?,
            b"settle" => texts.end_stage("settle", Times::UntilStill)?,
            _ => texts.rest.push(TypedRule { place: Some((name.clone(), number)), ..TypedRule::parse(line)? }),
        }
        Ok(Flow::More)
    })
}

impl RuleOptions {
    /// The rules other than an automaton's, and the operands that are files.
    pub fn texts<'a>(&self, operands: &'a [Text], console: &Console) -> Result<(RuleTexts, &'a [Text])> {
        let has_rules = !self.sources.is_empty() || self.life.is_some();
        let source = self.sources.first().map_or("", RuleSource::name);
        at_most_one(&[("--life", self.life.is_some()), (source, !self.sources.is_empty())])?;
        only_with("--life", self.life.is_some(), &[("--symbols", !self.symbols.is_empty())])?;
        self.neighbours.validate(self.matching.edges(), has_rules, console)?;
        let mut texts = RuleTexts::default();
        for source in &self.sources {
            match source {
                RuleSource::Typed { rule } => texts.rest.push(TypedRule::parse(rule)?),
                RuleSource::File { rule_file } => read_rules(rule_file, &mut texts, console)?,
                RuleSource::Then => texts.end_stage(source.name(), Times::Once)?,
                RuleSource::Settle => texts.end_stage(source.name(), Times::UntilStill)?,
            }
        }
        let files = match operands {
            _ if has_rules => operands,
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

    /// Whether a pattern ends where a row should start, which no real one does.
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
            likeness: self.matching.likeness(layout),
            edges: if is_torus { Edges::Wrapped } else { self.matching.edges() },
        }
    }

    /// A grid has edges of its own, which the options may only repeat.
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

    /// The live and the dead cell on boards of this layout.
    pub fn life_cells(&self, layout: &Layout) -> Result<LifeCells> {
        let symbols: Vec<Text> = self.symbols.iter().flat_map(|text| layout.kind.word_cells(text)).collect();
        for symbol in &symbols {
            one_cell(symbol, "--symbols", layout.kind)?;
        }
        match &symbols[..] {
            [] => {
                let live = CellKind::Characters.set_cells(layout.format.alive.unwrap_or(b"#"));
                Ok(LifeCells { live, dead: b".".to_vec() })
            }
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
    pub fn stages(&self, texts: &RuleTexts, automaton: Option<&Automaton>, layout: &Layout) -> Result<Vec<Stage>> {
        let (kind, likeness) = (layout.kind, self.matching.likeness(layout));
        let mut stages = Vec::new();
        if let Some(automaton) = automaton {
            stages.push(Stage { rules: self.life_rules(automaton, layout)?, times: Times::Once });
        }
        for stage in &texts.ended {
            stages.push(Stage { rules: self.rules(&stage.rules, kind, &likeness)?, times: stage.times });
        }
        stages.push(Stage { rules: self.rules(&texts.rest, kind, &likeness)?, times: Times::Once });
        let shared = self.neighbours.conditions(kind, &likeness)?;
        for rule in stages.iter_mut().flat_map(|stage| &mut stage.rules) {
            rule.conditions.extend_from_slice(&shared);
        }
        Ok(stages)
    }

    fn life_rules(&self, automaton: &Automaton, layout: &Layout) -> Result<Vec<Rule>> {
        let cells = self.life_cells(layout)?;
        if let Some(grid) = &automaton.grid {
            self.check_edges(grid, &cells.dead)?;
        }
        if automaton.life.births.contains(0) && self.is_endless(automaton, layout) {
            return Err(Error::argument("B0 would fill the endless plane", "give it edges with --wrap or --outside"));
        }
        Ok(automaton.life.rules(&cells, self.matching.likeness(layout), self.neighbours.outside(layout.kind)?))
    }

    fn rules(&self, typed_rules: &[TypedRule], kind: CellKind, likeness: &Likeness) -> Result<Vec<Rule>> {
        let mut rules = Vec::with_capacity(typed_rules.len());
        for typed in typed_rules {
            rules.push(self.rule(typed, kind, likeness).map_err(|error| match &typed.place {
                Some((file, line)) => error.of_input().at_line(*line).in_file(file),
                None => error,
            })?);
        }
        Ok(rules)
    }

    fn grid(&self, text: &[u8], syntax: Syntax, kind: CellKind) -> Result<Grid<Item>> {
        // A long list of renamings is mostly plain words, which need no parser.
        if kind == CellKind::Words && !text.is_empty() && text.iter().all(u8::is_ascii_alphanumeric) {
            return Ok(Grid { size: Size::square(1), items: vec![Item::Cell(text.to_vec())] });
        }
        pattern::parse(text, self.matching.syntax(syntax), kind)
    }

    fn rule(&self, typed: &TypedRule, kind: CellKind, likeness: &Likeness) -> Result<Rule> {
        let mut rule = Rule::new(
            self.grid(&typed.pattern, Syntax::Pattern, kind)?,
            self.grid(&typed.replacement, Syntax::Replacement, kind)?,
        )?;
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
            rule.conditions.push(self.neighbours.condition(condition, *around, kind, likeness)?);
        }
        Ok(rule)
    }
}

/// The first of the digits 1 to 9 that has a backslash of its own.
fn escaped_digit(mut text: &[u8]) -> Option<char> {
    loop {
        match text.split_once_str("\\")?.1 {
            [digit @ b'1'..=b'9', ..] => return Some(char::from(*digit)),
            rest => text = rest.get(1..)?,
        }
    }
}

impl RuleTexts {
    /// Makes a stage of the rules since the last one. `word` is what the user wrote for that.
    fn end_stage(&mut self, word: &str, times: Times) -> Result<()> {
        if self.rest.is_empty() {
            let remedy = "put it after a rule that is given with -e or in a rule file, or leave it out";
            return Err(Error::new(format!("{word} ends a stage that has no rule"), remedy));
        }
        self.ended.push(TypedStage { rules: std::mem::take(&mut self.rest), times });
        Ok(())
    }

    fn all(&self) -> impl Iterator<Item = &TypedRule> {
        self.ended.iter().flat_map(|stage| &stage.rules).chain(&self.rest)
    }
    /// Warns of `\1` in a replacement whose pattern has a class or a `?`, since there it suggests sed's groups.
    pub fn warn_of_groups(&self, syntax: Syntax, console: &Console) -> Result<()> {
        let is_wild = |rule: &&TypedRule| {
            let items = pattern::parse(&rule.pattern, syntax, CellKind::Characters).map(|grid| grid.items);
            items.is_ok_and(|items| items.iter().any(|item| !matches!(item, Item::Cell(_))))
        };
        for rule in self.all().filter(|rule| rule.replacement.contains(&b'\\')).filter(is_wild) {
            if let Some(digit) = escaped_digit(&rule.replacement) {
                let cause = format!("\\{digit} in a replacement is only the digit {digit}, as there are no groups");
                return console
                    .hint(Error::argument(cause, format!("write ? to keep a cell, or {digit} for the digit")));
            }
        }
        Ok(())
    }

    /// Whether any pattern could match otherwise if case were ignored.
    pub fn have_letters(&self) -> bool {
        self.all().any(|rule| rule.pattern.chars().any(char::is_alphabetic))
    }
}
