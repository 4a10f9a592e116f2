//! `gridsub`: replaces patterns in a board, and runs rules that count neighbours.

mod compiler;
mod cycles;
mod failure;
mod life;
mod life_setup;
mod life_symbols;
mod life_watch;
mod rewriting;
mod rule_texts;
mod rules;

use bpaf::{Parser, construct};
use compiler::Compiler;
use rewriting::{COUNT_COLUMNS, Results};
use rules::RuleOptions;

use crate::cli::pattern::Syntax;
use crate::cli::{
    About, Argument, BoardNumbers, FileColumnOptions, FilterOptions, OptionTable, Options, Outcome, RecordOptions,
    Text, Tool, at_most_one, check_order, only_with,
};
use crate::error::Result;
use crate::format::Needs;
use crate::ops::rules::{CycleFinder, Engine, MOST_PASSES, Passes};
use crate::place::Notation;
use crate::records::RecordFormat;
use crate::stream::{Console, Run};

/// The options.
pub struct Substitute {
    rules: RuleOptions,
    how_often: Option<HowOften>,
    board: Option<BoardNumbers>,
    count: bool,
    cycle: bool,
    header: bool,
    files: FileColumnOptions,
    filter: FilterOptions,
}

impl Options for Substitute {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let rules = RuleOptions::parser(table);
        let passes = table
            .general
            .value("--passes=N", "run up to N passes (default 1, or 1000000 for --cycle)")
            .map(HowOften::Passes);
        let repeat = table.general.choice("--repeat", "run passes until one changes nothing", HowOften::Repeat);
        let how_often = construct!([passes, repeat]).optional();
        let board = table.general.optional("--board=LIST", "change only these boards, from 1, as in 1,4..6");
        let count = table.output.switch("-c, --count", "print the passes and the changes, not the board");
        let cycle = table.output.switch("--cycle", "print when the board comes again, and how far it has moved");
        let header = table.output.switch("--header", "print the names of those columns first");
        let files = FileColumnOptions::parser(table);
        let filter = FilterOptions::parser(table);
        construct!(Self { rules, how_often, board, count, cycle, header, files, filter }).boxed()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum HowOften {
    Passes(usize),
    Repeat,
}

impl Tool for Substitute {
    const ABOUT: About = About {
        name: "gridsub",
        summary: "replace patterns in a board",
        usage: &["[OPTION...] PATTERN REPLACEMENT [FILE...]", "[OPTION...] {-e RULE | --life RULE} [FILE...]"],
        details: "A PATTERN has / between rows, ? for any cell, and classes such as [a-z].\n\
                  REPLACEMENT has the same size, and its ? leaves a cell as it is. A RULE is both,\n\
                  and perhaps conditions: 'L # near #=0'.",
        example: r"gridsub --repeat 'O/.' './O' --inline 'O.\n.O\n..\n#.'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let (texts, files) = self.rules.texts(&operands, console)?;
        check_order(&operands, files, "the PATTERN and the REPLACEMENT")?;
        self.validate()?;
        let (mut run, mut results) = self.start(files, console)?;
        texts.refuse_groups(self.rules.matching.syntax(Syntax::Pattern))?;
        let RuleOptions { matching, neighbours, .. } = &self.rules;
        if matching.compares_values(run.options()) {
            run.tests_cells_against(texts.patterns_and_sets().chain(neighbours.texts()));
        }
        let needs = match results {
            Results::Records(records) if self.cycle => {
                let most_passes =
                    if let Some(HowOften::Passes(passes)) = self.how_often { passes } else { MOST_PASSES };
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
            let (run, writer) = self.filter.start_run(files, self.filter.input.read_options(), choice, console)?;
            return Ok((run, Results::Boards(writer)));
        }
        let run = self.filter.input.start_run(files, console)?.choosing(BoardNumbers::keeping(self.board.as_ref()));
        let format = self.filter.output.style().to.map(|format| RecordFormat::parse(format.name.as_bytes()));
        let format = format.transpose().map_err(|error| error.about("--to"))?;
        let style = RecordOptions::new(format, self.header).style(Notation::default(), self.files.column());
        let records = run.records(style, if self.count { &COUNT_COLUMNS } else { &cycles::COLUMNS });
        Ok((run, Results::Records(Box::new(records))))
    }

    fn passes(&self) -> Passes {
        match self.how_often {
            None => Passes::UpTo(1),
            Some(HowOften::Passes(passes)) => Passes::UpTo(passes),
            Some(HowOften::Repeat) => Passes::UntilStill,
        }
    }
}
