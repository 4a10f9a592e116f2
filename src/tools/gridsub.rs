//! `gridsub`: replaces patterns in a board.

use bpaf::{Bpaf, Parser};

use crate::board::{Block, CellKind};
use crate::cli::pattern::{self, Syntax};
use crate::cli::{
    About, FilterOptions, MatchOptions, Outcome, PerKind, Raw, Text, Tool, filter_options, match_options, value,
};
use crate::error::{Error, Result};
use crate::ops::pattern::{Grid, Item};
use crate::ops::rewrite::{Passes, Rewriter};
use crate::stream::{Console, Context, Flow, RowSink};

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Substitute {
    #[bpaf(external(how_often), fallback(HowOften::Passes { passes: 1 }))]
    how_often: HowOften,
    #[bpaf(external(match_options))]
    matching: MatchOptions,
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
        usage: &["[OPTION...] PATTERN REPLACEMENT [FILE...]"],
        details: "A PATTERN has / between rows, ? for any cell, and classes such as [a-z].\n\
                  REPLACEMENT has the same size, and its ? leaves a cell as it is.",
        example: r"gridsub --repeat 'O/.' './O' --inline 'O.\n.O\n..\n#.'",
        verbs: &[],
    };

    fn parser() -> impl Parser<Self> {
        substitute()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let [pattern, replacement, files @ ..] = &operands[..] else {
            return Err(Error::new("a PATTERN and a REPLACEMENT are needed; try gridsub A B FILE"));
        };
        let passes = match self.how_often {
            HowOften::Passes { passes } => Passes::UpTo(passes),
            HowOften::Repeat => Passes::UntilStill,
        };
        let mut rules = PerKind::new();
        self.filter.streams(files, console)?.each_input(|stream| {
            let (pattern, rewriter) = rules.get(stream.layout().kind, |kind| self.rule(pattern, replacement, kind))?;
            stream.suspect_words(pattern.named_cells());
            if passes == Passes::UpTo(1) {
                return stream.scan(rewriter, &mut OnePass);
            }
            stream.each_board(|board, cx| {
                rewriter.repeat(board, passes, cx.palette)?;
                cx.write_board(board, &[])
            })
        })?;
        Ok(Outcome::Yes)
    }
}

impl Substitute {
    fn rule(&self, pattern: &[u8], replacement: &[u8], kind: CellKind) -> Result<(Grid<Item>, Rewriter)> {
        let matching = &self.matching;
        let pattern = pattern::parse(pattern, matching.syntax(Syntax::Pattern), kind)?;
        let replacement = pattern::parse(replacement, matching.syntax(Syntax::Replacement), kind)?;
        let rewriter =
            Rewriter::new(&pattern, &replacement, matching.orientations(), matching.case(), matching.edges())?;
        Ok((pattern, rewriter))
    }
}

/// Writes rows as soon as they are rewritten.
struct OnePass;

impl RowSink<Rewriter> for OnePass {
    fn begin_board(&mut self, rewriter: &mut Rewriter, cx: &mut Context<'_>) -> Result<()> {
        rewriter.begin(cx.palette);
        Ok(())
    }

    fn rows(&mut self, rewriter: &mut Rewriter, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        let (palette, write) = cx.palette_and_output();
        rewriter.feed_block(block, palette, write)?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, rewriter: &mut Rewriter, cx: &mut Context<'_>) -> Result<Flow> {
        let (palette, write) = cx.palette_and_output();
        rewriter.feed(None, palette, write)?;
        Ok(Flow::More)
    }
}
