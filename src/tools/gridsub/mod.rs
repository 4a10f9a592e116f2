//! `gridsub`: replaces patterns in a board, and runs rules that count neighbours.

mod life_watch;

use bpaf::{Bpaf, Parser};
use life_watch::LifeWatch;

use crate::board::{Block, Board, Habitat, LifeGrid, Offset, Rewrite, Transform};
use crate::cli::pattern::Syntax;
use crate::cli::{
    About, Argument, Automaton, FileColumnOptions, FilterOptions, Latest, Outcome, Raw, RecordOptions, RuleOptions,
    RuleTexts, Text, Tool, at_most_one, file_column_options, filter_options, only_with, rule_options, value,
};
use crate::error::{Error, Result};
use crate::format::Layout;
use crate::ops::rules::{Arena, Ending, Life, Passes, Progress, Rewriter, Rule};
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
        texts.warn_of_groups(self.rules.matching.syntax(Syntax::Pattern), console)?;
        // These two change a file even where they change no cell.
        let may_leave_file = !streams.settings.strip && self.rules.life.is_none();
        let mut compiler = Compiler { options: &self, texts, latest: Latest::new() };
        streams.each_input(|stream| {
            let mut rewriting = Rewriting { options: &self, life: None, automaton: None, has_changed: false };
            self.rewrite(&mut compiler, &mut rewriting, stream)?;
            if may_leave_file && !rewriting.has_changed {
                stream.leave_file();
            }
            Ok(())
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

    fn passes(&self) -> Passes {
        match self.how_often {
            HowOften::Passes { passes } => Passes::UpTo(passes),
            HowOften::Repeat => Passes::UntilStill,
        }
    }

    fn automaton(&self, habitat: impl FnOnce() -> Result<Habitat>) -> Result<Option<Automaton>> {
        self.rules.life.as_ref().map(|life| life.automaton(habitat()?)).transpose()
    }

    fn rewrite(
        &self,
        compiler: &mut Compiler<'_>,
        rewriting: &mut Rewriting<'_>,
        stream: &mut Stream<'_>,
    ) -> Result<()> {
        let layout = stream.layout().clone();
        self.rules.neighbours.watch_for_slips(stream);

        let mut depends_on_board = false;
        if let Some(life) = &self.rules.life {
            rewriting.life =
                Some(LifeWatch::new(self.rules.life_cells(&layout)?, &self.rules.matching.likeness(&layout)));
            depends_on_board = life.has_grid() || layout.format.alive.is_some();
        }
        if !depends_on_board {
            rewriting.automaton = self.automaton(|| Ok(Habitat::default()))?;
            let Compiled { rules, rewriter } = compiler.compile(rewriting.automaton.as_ref(), &layout)?;
            if rewriting.life.is_none() {
                stream.suspect_words(rules.iter().flat_map(|rule| rule.pattern.named_cells()));
            }
            if self.passes() == Passes::UpTo(1) && !rewriter.prefers_held_board() {
                return stream.scan(rewriter, rewriting);
            }
        }
        stream.each_board(|board, cx| {
            if depends_on_board {
                rewriting.automaton = self.automaton(|| cx.input.head().habitat())?;
            }
            rewriting.repeat(&mut compiler.compile(rewriting.automaton.as_ref(), &layout)?.rewriter, board, cx)
        })
    }
}

/// Makes the rules ready to run, again whenever a board needs others.
struct Compiler<'a> {
    options: &'a Substitute,
    texts: RuleTexts,
    latest: Latest<(Layout, Option<(Life, Option<LifeGrid>)>), Compiled>,
}

struct Compiled {
    rules: Vec<Rule>,
    rewriter: Rewriter,
}

impl Compiler<'_> {
    fn compile(&mut self, automaton: Option<&Automaton>, layout: &Layout) -> Result<&mut Compiled> {
        let key = (layout.clone(), automaton.map(|automaton| (automaton.life, automaton.grid.clone())));
        self.latest.get(key, || {
            let rules = self.options.rules.rules(&self.texts, automaton, layout)?;
            let mut rewriter = Rewriter::new(&rules, self.options.rules.how_to_match(automaton, layout));
            if self.options.count || self.options.filter.in_place {
                rewriter.count_changes();
            }
            Ok(Compiled { rules, rewriter })
        })
    }
}

/// Writes the results of one input, or counts them.
struct Rewriting<'a> {
    options: &'a Substitute,
    life: Option<LifeWatch>,
    /// That of the board in hand.
    automaton: Option<Automaton>,
    /// Whether any cell of the input has changed, if changes are counted.
    has_changed: bool,
}

impl Rewriting<'_> {
    fn repeat(&mut self, rewriter: &mut Rewriter, board: &mut Board, cx: &mut Context<'_>) -> Result<()> {
        let (mut ground, mut transform) = (Arena::Board, Transform::of_whole(board.size()));
        if let (Some(life), Some(automaton)) = (&mut self.life, &self.automaton) {
            life.look(board.cells(), cx.palette);
            life.end_board(cx)?;
            if let Some((size, corner)) = automaton.bounds(board.size())? {
                *board = board.surrounded(size, corner, cx.palette.code(&life.cells.dead))?;
                transform.corner = Offset::default().minus(corner.into());
            } else if self.options.rules.is_endless(automaton, cx.input.layout()) {
                ground = Arena::Endless(&life.cells.dead);
            }
        }
        let (ending, moved) = match rewriter.repeat(board, self.options.passes(), ground, cx.palette) {
            Err(error) if ground != Arena::Board => {
                return Err(Error::limit(error.cause(), "ask for fewer --passes, or use --wrap"));
            }
            outcome => outcome?,
        };
        let remedy = "change the rule, or use --passes N";
        let progress = match ending {
            Ending::Done(progress) => progress,
            Ending::Cycle(period) => {
                return Err(Error::new(format!("the board never settles, but cycles every {period} passes"), remedy));
            }
            Ending::TooManyPasses => {
                return Err(Error::new("the board still changes after the limit of 1,000,000 passes", remedy));
            }
        };
        self.report(progress, cx)?;
        if self.options.count {
            return Ok(());
        }
        // A board that has settled still gets older.
        let passes = if let Passes::UpTo(passes) = self.options.passes() { passes } else { progress.passes };
        transform.corner = transform.corner.plus(moved);
        transform.rewrite = Some(self.rewrite(passes));
        cx.begin_result(Some(board.size()), transform)?;
        cx.write_all_rows(board, &[])
    }

    fn rewrite(&self, passes: usize) -> Rewrite {
        Rewrite { passes, automaton: self.automaton.as_ref().and_then(|automaton| automaton.spelling.clone()) }
    }

    fn report(&mut self, Progress { passes, changed }: Progress, cx: &Context<'_>) -> Result<()> {
        self.has_changed |= changed > 0;
        if !self.options.count {
            return Ok(());
        }
        let changed =
            changed.try_into().map_err(|_| Error::new("the changes pass the limit of 2^64", "ask for fewer passes"))?;
        cx.records.record(&[Value::Number(passes), Value::Number(changed)])
    }
}

/// A single pass, which streams.
impl RowSink<Rewriter> for Rewriting<'_> {
    fn begin_board(&mut self, rewriter: &mut Rewriter, cx: &mut Context<'_>) -> Result<()> {
        rewriter.begin(cx.palette);
        let rewrite = Some(self.rewrite(1));
        cx.begin_result(cx.input.declared_size(), Transform { rewrite, ..Transform::NONE })
    }

    fn rows(&mut self, rewriter: &mut Rewriter, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        if let Some(life) = &mut self.life {
            life.look(block.cells, cx.palette);
        }
        let (palette, mut write) = cx.palette_and_output();
        rewriter.feed(block, palette, |rows| if self.options.count { Ok(()) } else { write(rows) })?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, rewriter: &mut Rewriter, cx: &mut Context<'_>) -> Result<Flow> {
        if let Some(life) = &mut self.life {
            life.end_board(cx)?;
        }
        let (palette, mut write) = cx.palette_and_output();
        rewriter.end_board(palette, |rows| if self.options.count { Ok(()) } else { write(rows) })?;
        drop(write);
        self.report(Progress { passes: rewriter.changed().min(1), changed: rewriter.changed() as u128 }, cx)?;
        Ok(Flow::More)
    }
}
