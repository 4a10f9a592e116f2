//! `gridsub`: replaces patterns in a board, and runs rules that count neighbours.

mod arena;
mod compiler;
mod cycles;
mod failure;
mod life;
mod life_symbols;
mod life_watch;
mod rewriting;
mod rule_texts;
mod rules;

use bpaf::{Bpaf, Parser};
use compiler::Compiler;
use rewriting::{COUNT_COLUMNS, Results};
use rules::{RuleOptions, rule_options};

use crate::cli::pattern::Syntax;
use crate::cli::{
    About, Argument, BoardNumbers, FileColumnOptions, FilterOptions, Outcome, Raw, RecordOptions, Text, Tool,
    at_most_one, check_order, file_column_options, filter_options, only_with, value,
};
use crate::error::Result;
use crate::format::Needs;
use crate::ops::rules::{CycleFinder, Engine, MOST_PASSES, Passes};
use crate::place::Notation;
use crate::records::RecordFormat;
use crate::stream::{Console, Run};

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Substitute {
    #[bpaf(external(rule_options))]
    rules: RuleOptions,
    #[bpaf(external(how_often), optional)]
    how_often: Option<HowOften>,
    /// change only these boards, from 1, as in 1,4..6
    #[bpaf(argument::<Raw>("LIST"), parse(value), optional)]
    board: Option<BoardNumbers>,
    /// print the passes and the changes, not the board
    #[bpaf(short, long)]
    count: bool,
    /// print when the board comes again, and how far it has moved
    cycle: bool,
    /// print the names of those columns first
    header: bool,
    #[bpaf(external(file_column_options))]
    files: FileColumnOptions,
    #[bpaf(external(filter_options))]
    filter: FilterOptions,
}

#[derive(Bpaf, Clone, Copy, PartialEq)]
enum HowOften {
    Passes {
        /// run up to N passes (default 1, or 1000000 for --cycle)
        #[bpaf(argument::<Raw>("N"), parse(value))]
        passes: usize,
    },
    /// run passes until one changes nothing
    Repeat,
}

impl Tool for Substitute {
    const ABOUT: About = About {
        name: "gridsub",
        summary: "replace patterns in a board",
        usage: &["[OPTION...] PATTERN REPLACEMENT [FILE...]", "[OPTION...] {-e RULE | --life RULE} [FILE...]"],
        details: "A PATTERN has / between rows, ? for any cell, and classes such as [a-z]. REPLACEMENT has the same \
            size, and its ? leaves a cell as it is. A RULE is both, and perhaps conditions: 'L # near #=0'.",
        example: r"gridsub --repeat 'O/.' './O' --inline 'O.\n.O\n..\n#.'",
        verbs: &[],
    };

    fn parser() -> impl Parser<Self> {
        substitute()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let (texts, files) = self.rules.texts(&operands, console)?;
        check_order(&operands, files, "the PATTERN and the REPLACEMENT")?;
        self.validate()?;
        let (mut run, mut results) = self.start(files, console)?;
        texts.refuse_groups(self.rules.matching.syntax(Syntax::Pattern))?;
        let needs = match results {
            Results::Records(records) if self.cycle => {
                let most_passes =
                    if let Some(HowOften::Passes { passes }) = self.how_often { passes } else { MOST_PASSES };
                return cycles::report(
                    run,
                    *records,
                    Compiler::new(&self.rules, &texts, CycleFinder::new),
                    most_passes,
                );
            }
            Results::Records(_) => Needs::CELLS,
            // `--strip` asks for other bytes to change too.
            Results::Boards(_) => {
                Needs { keeps_bytes: self.filter.in_place && !run.options().strip, ..self.filter.output.needs() }
            }
        };
        let mut compiler = Compiler::new(&self.rules, &texts, Engine::new);
        run.each_input(needs, |reader, palette| {
            rewriting::rewrite_input(&self, &mut compiler, reader, &mut results, palette)
        })?;
        if let Results::Records(records) = results {
            records.finish()?;
        }
        // The run is over, and to free thousands of rules one by one would be a good part of it.
        std::mem::forget(compiler);
        std::mem::forget(texts);
        Ok(Outcome::Yes)
    }
}

impl Substitute {
    fn validate(&self) -> Result<()> {
        at_most_one(&[("--in-place", self.filter.in_place), ("-c", self.count), ("--cycle", self.cycle)])?;
        at_most_one(&[("--repeat", self.how_often == Some(HowOften::Repeat)), ("--cycle", self.cycle)])?;
        let has_records = self.count || self.cycle;
        only_with("-c or --cycle", has_records, &[("--header", self.header), ("-H", self.files.with_filename)])
    }

    /// The run over these FILE operands, and where its results go.
    fn start(&self, files: &[Text], console: &Console) -> Result<(Run, Results)> {
        if !self.count && !self.cycle {
            let choice = BoardNumbers::changing(self.board.as_ref());
            let (run, writer) = self.filter.run(files, self.filter.input.read_options(), choice, console)?;
            return Ok((run, Results::Boards(writer)));
        }
        let run = self.filter.input.run(files, console)?.choosing(BoardNumbers::keeping(self.board.as_ref()));
        let format = self.filter.output.style().to.map(|format| RecordFormat::parse(format.name.as_bytes()));
        let format = format.transpose().map_err(|error| error.about("--to"))?;
        let style = RecordOptions::new(format, self.header).style(Notation::default(), self.files.column());
        let records = run.records(style, if self.count { &COUNT_COLUMNS } else { &cycles::COLUMNS });
        Ok((run, Results::Records(Box::new(records))))
    }

    fn passes(&self) -> Passes {
        match self.how_often {
            None => Passes::UpTo(1),
            Some(HowOften::Passes { passes }) => Passes::UpTo(passes),
            Some(HowOften::Repeat) => Passes::UntilStill,
        }
    }
}
