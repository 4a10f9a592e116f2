//! `gridsub`: replaces patterns in a board, and runs rules that count neighbours.

use bpaf::{Bpaf, Parser};

use crate::board::{Block, Board, CellSet, Cells, Palette, Rewrite, Selector, Transform};
use crate::cli::{
    About, Argument, FileColumnOptions, FilterOptions, Outcome, PerKind, Raw, RecordOptions, RuleOptions, RuleTexts,
    Text, Tool, at_most_one, file_column_options, filter_options, only_with, rule_options, value,
};
use crate::error::{Error, Result, quote};
use crate::ops::rules::{Arena, Ending, LifeCells, Passes, Progress, Rewriter};
use crate::place::Notation;
use crate::records::{Column, RecordFormat, Value};
use crate::stream::{Console, Context, Flow, RowSink, Stream, Streams};

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Substitute {
    #[bpaf(external(rule_options))]
    rules: RuleOptions,
    #[bpaf(external(how_often), fallback(HowOften::Passes { passes: 1 }))]
    how_often: HowOften,
    /// print the passes and the changes, not the board
    #[bpaf(short, long)]
    count: bool,
    /// print their names first
    header: bool,
    #[bpaf(external(file_column_options))]
    files: FileColumnOptions,
    #[bpaf(external(filter_options))]
    filter: FilterOptions,
}

#[derive(Bpaf, Clone, Copy)]
enum HowOften {
    Passes {
        /// run up to N passes (default 1)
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
        let mut streams = self.streams(files, &texts, console)?;
        if self.count {
            self.record_counts(&mut streams)?;
        }
        let mut compiled = PerKind::new();
        streams.each_input(|stream| {
            let layout = stream.layout().clone();
            // An automaton's cells also depend on the format.
            if self.rules.life.is_some() {
                compiled = PerKind::new();
            }
            let (rules, rewriter) = compiled.get(layout.kind, |_| {
                let rules = self.rules.rules(&texts, &layout)?;
                let rewriter = Rewriter::new(&rules, self.rules.how_to_match());
                Ok((rules, rewriter))
            })?;
            let life = self.rules.life.map(|_| self.rules.life_cells(&layout)).transpose()?;
            if life.is_none() {
                stream.suspect_words(rules.iter().flat_map(|rule| rule.pattern.named_cells()));
            }
            stream.suspect_words(self.rules.neighbours.named_cells(layout.kind).iter().map(Vec::as_slice));
            let life = life.map(|cells| LifeWatch::new(cells, &self.rules));
            let automaton = self.rules.life.map(|life| life.to_string().into_bytes());
            self.rewrite(rewriter, Rewriting { counts: self.count, life, automaton }, stream)
        })?;
        Ok(Outcome::Yes)
    }
}

impl Substitute {
    fn streams(&self, files: &[Text], texts: &RuleTexts, console: &Console) -> Result<Streams> {
        at_most_one(&[("--in-place", self.filter.in_place), ("-c", self.count)])?;
        only_with("-c", self.count, &[("--header", self.header), ("-H", self.files.with_filename)])?;
        let streams = if self.count {
            self.filter.input.streams(files, console)?
        } else {
            self.filter.streams(files, console)?
        };
        let may_mean_seds = console.is_terminal() || !texts.have_letters() && self.rules.life.is_none();
        if self.rules.matching.ignore_case && may_mean_seds && !files.is_empty() && !self.filter.in_place {
            console.advise(Error::argument(
                "-i only ignores case here, and no file is changed",
                "for that, use --in-place",
            ))?;
        }
        Ok(streams)
    }

    fn record_counts(&self, streams: &mut Streams) -> Result<()> {
        let format = self.filter.output.style().to.map(|format| RecordFormat::parse(format.name.as_bytes()));
        let format = format.transpose().map_err(|error| error.about("--to"))?;
        let style = RecordOptions::new(format, self.header).style(Notation::default(), self.files.column());
        let columns = [Column::One("passes"), Column::One("changed")];
        streams.record(style, &columns, &[Value::Number(0), Value::Number(0)])
    }

    fn rewrite(&self, rewriter: &mut Rewriter, mut rewriting: Rewriting, stream: &mut Stream<'_>) -> Result<()> {
        let passes = match self.how_often {
            HowOften::Passes { passes } => Passes::UpTo(passes),
            HowOften::Repeat => Passes::UntilStill,
        };
        if self.count {
            rewriter.count_changes();
        }
        let is_endless = self.rules.is_endless(stream.layout());
        if passes == Passes::UpTo(1) && !is_endless && !rewriter.prefers_held_board() {
            stream.scan(rewriter, &mut rewriting)
        } else {
            stream.each_board(|board, cx| rewriting.repeat(rewriter, board, passes, is_endless, cx))
        }
    }
}

/// Writes the results of one input, or counts them.
struct Rewriting {
    counts: bool,
    life: Option<LifeWatch>,
    automaton: Option<Vec<u8>>,
}

impl Rewriting {
    fn repeat(
        &mut self,
        rewriter: &mut Rewriter,
        board: &mut Board,
        passes: Passes,
        is_endless: bool,
        cx: &mut Context<'_>,
    ) -> Result<()> {
        let mut ground = Arena::Board;
        if let Some(life) = &mut self.life {
            life.look(board.cells(), cx.palette);
            life.end_board(cx)?;
            if is_endless {
                ground = Arena::Endless(&life.cells.dead);
            }
        }
        let (remedy, old_size) = ("change the rule, or use --passes N", board.size());
        let (ending, corner) = match rewriter.repeat(board, passes, ground, cx.palette) {
            Err(error) if is_endless => {
                return Err(Error::limit(error.cause(), "ask for fewer --passes, or use --wrap"));
            }
            ending => ending?,
        };
        let progress = match ending {
            Ending::Done(progress) => progress,
            Ending::Cycle(period) => {
                return Err(Error::new(format!("the board never settles, but cycles every {period} passes"), remedy));
            }
            Ending::TooManyPasses => {
                return Err(Error::new("the board still changes after the limit of 1,000,000 passes", remedy));
            }
        };
        if self.counts {
            return self.report(progress, cx);
        }
        let rewrite = Some(Rewrite { passes: progress.passes, automaton: self.automaton.clone() });
        cx.begin_result(Some(board.size()), Transform { corner, rewrite, ..Transform::of_whole(old_size) })?;
        cx.write_all_rows(board, &[])
    }

    fn report(&mut self, Progress { passes, changed }: Progress, cx: &Context<'_>) -> Result<()> {
        if !self.counts {
            return Ok(());
        }
        let changed =
            changed.try_into().map_err(|_| Error::new("the changes pass the limit of 2^64", "ask for fewer passes"))?;
        cx.records.record(&[Value::Number(passes), Value::Number(changed)])
    }
}

/// A single pass, which streams.
impl RowSink<Rewriter> for Rewriting {
    fn begin_board(&mut self, rewriter: &mut Rewriter, cx: &mut Context<'_>) -> Result<()> {
        rewriter.begin(cx.palette);
        let rewrite = Some(Rewrite { passes: 1, automaton: self.automaton.clone() });
        cx.begin_result(cx.input.declared_size(), Transform { rewrite, ..Transform::NONE })
    }

    fn rows(&mut self, rewriter: &mut Rewriter, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        if let Some(life) = &mut self.life {
            life.look(block.cells, cx.palette);
        }
        let (palette, mut write) = cx.palette_and_output();
        rewriter.feed(block, palette, |rows| if self.counts { Ok(()) } else { write(rows) })?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, rewriter: &mut Rewriter, cx: &mut Context<'_>) -> Result<Flow> {
        if let Some(life) = &mut self.life {
            life.end_board(cx)?;
        }
        let (palette, mut write) = cx.palette_and_output();
        rewriter.end_board(palette, |rows| if self.counts { Ok(()) } else { write(rows) })?;
        drop(write);
        self.report(Progress { passes: rewriter.changed().min(1), changed: rewriter.changed() as u128 }, cx)?;
        Ok(Flow::More)
    }
}

/// Looks for a board that has other cells and no live one, which suggests the wrong symbols.
struct LifeWatch {
    cells: LifeCells,
    live: Selector,
    not_dead: Selector,
    has_live: bool,
    has_other: bool,
    has_warned: bool,
}

impl LifeWatch {
    fn new(cells: LifeCells, rules: &RuleOptions) -> Self {
        let live = Selector::new(CellSet::of(&cells.live, rules.matching.case()));
        let not_dead = Selector::new(CellSet::of([&cells.dead], rules.matching.case()).complement());
        Self { cells, live, not_dead, has_live: false, has_other: false, has_warned: false }
    }

    fn look(&mut self, cells: Cells<'_>, palette: &Palette) {
        self.has_live = self.has_live || self.live.count(cells, palette) > 0;
        self.has_other = self.has_other || !self.has_live && self.not_dead.count(cells, palette) > 0;
    }

    fn end_board(&mut self, cx: &Context<'_>) -> Result<()> {
        let (has_live, has_other) = (std::mem::take(&mut self.has_live), std::mem::take(&mut self.has_other));
        if has_live || !has_other || std::mem::replace(&mut self.has_warned, true) {
            return Ok(());
        }
        let live = quote(&self.cells.live[0]);
        cx.warn(
            format!("the board has no live {live}, but other cells"),
            "name the live and the dead one with --symbols",
        )
    }
}
