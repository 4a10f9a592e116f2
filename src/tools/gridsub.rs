use crate::board::{Board, CellKind, Palette};
use crate::cli::pattern::{self, Syntax};
use crate::cli::{
    About, BoardOptions, Console, InputOptions, MatchOptions, Outcome, PerKind, Text, Tool, at_most_one, options,
};
use crate::error::{Error, Result};
use crate::input::{Event, Reader};
use crate::ops::pattern::{Grid, Item};
use crate::ops::rewrite::{Passes, Rewriter};
use crate::output::BoardWriter;

options! {
    pub struct Substitute, "Options" {
        "--passes N", "run up to N passes (default 1)" => passes: Option<usize>,
        "--repeat", "run passes until one changes nothing" => repeat: bool,
    } with { matching: MatchOptions, output: BoardOptions, input: InputOptions }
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

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        at_most_one(&[("--passes", self.passes.is_some()), ("--repeat", self.repeat)])?;
        let [pattern, replacement, files @ ..] = &operands[..] else {
            return Err(Error::new("a PATTERN and a REPLACEMENT are needed; try gridsub A B FILE"));
        };
        let passes = if self.repeat { Passes::UntilStill } else { Passes::UpTo(self.passes.unwrap_or(1)) };
        let inputs = self.input.inputs(files, self.output.notes(), console)?;
        let mut writer = BoardWriter::new(self.output.style());
        let (mut palette, mut rules) = (Palette::default(), PerKind::new());
        inputs.each(console, |reader, console| {
            let (pattern, rewriter) = rules.get(reader.layout().kind, |kind| self.rule(pattern, replacement, kind))?;
            reader.suspect_words(pattern.named_cells());
            writer.abandon();
            substitute(reader, rewriter, passes, &mut writer, &mut palette, console)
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

fn substitute(
    reader: &mut Reader,
    rewriter: &mut Rewriter,
    passes: Passes,
    writer: &mut BoardWriter,
    palette: &mut Palette,
    console: &mut Console,
) -> Result<()> {
    let streams = passes == Passes::UpTo(1);
    let mut board = Board::default();
    while let Some(event) = reader.next(palette, console)? {
        let out = &mut console.out;
        if reader.starts_board(&event) {
            writer.begin(reader.layout(), reader.declared_size())?;
            rewriter.begin(palette);
        }
        match event {
            Event::Note(note) => writer.note(note, out)?,
            Event::Rows if streams => {
                rewriter.feed_block(reader.block(), palette, |rows| writer.rows(rows, palette, out))?
            }
            Event::Rows => board.push(reader.block())?,
            Event::End(_) if streams => {
                rewriter.feed(None, palette, |rows| writer.rows(rows, palette, out))?;
                writer.end(palette, out)?;
                // Lets go of a wrapped board, so that the palette can be renewed.
                rewriter.begin(palette);
            }
            Event::End(_) => {
                rewriter.repeat(&mut board, passes, palette)?;
                writer.board(&board, &[], palette, out)?;
                board.clear();
            }
        }
        if !board.has_rows() && palette.is_crowded() && !writer.holds_rows() {
            palette.renew(&mut [rewriter]);
        }
    }
    Ok(())
}
