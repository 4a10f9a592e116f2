//! The options that say how boards are written: their format, their colour, and whether in place.

use bpaf::{Parser, construct};

use super::{Argument, InputOptions, OptionTable, Options, Text, at_most_one, choose};
use crate::error::{Error, Result};
use crate::format::{FORMATS, Format, Needs, ReadOptions};
use crate::stream::{BoardChoice, BoardStyle, Console, Run, Writer};

/// A format that boards of any other can be written in.
#[derive(Clone, Copy)]
pub struct OutputFormat(pub &'static Format);

impl OutputFormat {
    /// Every format that `--to` takes.
    pub fn all() -> impl Iterator<Item = &'static Format> + Clone {
        FORMATS.iter().copied().filter(|format| format.can_be_converted_to())
    }
}

/// Refuses `--to png`, with the way to get a picture.
pub(super) fn refuse_png(format: &[u8]) -> Result<()> {
    if format.eq_ignore_ascii_case(b"png") {
        return Err(Error::new(
            "no tool writes PNG in place of its output",
            "make the picture with gridview --png FILE",
        ));
    }
    Ok(())
}

impl Argument for OutputFormat {
    fn parse(text: &[u8]) -> Result<Self> {
        refuse_png(text)?;
        choose(&text.to_ascii_lowercase(), "a format to write", Self::all().map(|format| (format.name, Self(format))))
    }
}

/// How boards are written.
pub struct BoardOptions {
    to: Option<OutputFormat>,
    fill: Option<Text>,
}

impl Options for BoardOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let to = table.output.optional("--to=FORMAT", "write another format");
        let fill = table.output.optional("--fill=CELL", "what to write where there is no cell");
        construct!(Self { to, fill }).boxed()
    }
}

impl BoardOptions {
    /// The style in which boards are written.
    pub fn style(&self) -> BoardStyle {
        BoardStyle { to: self.to.map(|format| format.0), fill: self.fill.clone(), is_guarded: false }
    }

    /// What a reader must keep so that boards can be written as these options say.
    pub fn needs(&self) -> Needs {
        Needs::writing(self.to.map(|format| format.0))
    }

    /// The style for a tool that mixes cells from several sources, and so guards them itself.
    pub fn style_for_mixing(&self) -> BoardStyle {
        BoardStyle { is_guarded: true, ..self.style() }
    }
}

/// The options of a tool that turns each board into another.
pub struct FilterOptions {
    pub in_place: bool,
    pub output: BoardOptions,
    pub input: InputOptions,
}

impl Options for FilterOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let in_place = table.output.switch("--in-place", "write each FILE's result over it");
        let output = BoardOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self { in_place, output, input }).boxed()
    }
}

impl FilterOptions {
    /// A run over the inputs that these FILE operands name, and the writer of its results.
    pub fn start_run(
        &self,
        files: &[Text],
        options: ReadOptions,
        choice: BoardChoice,
        console: &Console,
    ) -> Result<(Run, Writer)> {
        let style = self.output.style();
        if self.in_place && style.to.is_some() {
            return Err(Error::new("--in-place keeps each file's format", "leave out --to, or write to a new file"));
        }
        let inputs = self.input.inputs(files, console)?;
        at_most_one(&[("--board", matches!(choice, BoardChoice::ChangeOnly(_))), ("--to", style.to.is_some())])?;
        let mut run = Run::new(inputs, options, console).choosing(choice);
        let writer = run.writer(style);
        Ok((if self.in_place { run.in_place() } else { run }, writer))
    }
}

/// Whether to use colour.
pub struct ColorOptions {
    color: When,
}

impl Options for ColorOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let color = table.output.value("--color=auto|always|never", "when to use colour").fallback(When::Auto);
        construct!(Self { color }).boxed()
    }
}

#[derive(Clone, Copy)]
enum When {
    Auto,
    Always,
    Never,
}

impl Argument for When {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(text, "a time for colour", [("auto", Self::Auto), ("always", Self::Always), ("never", Self::Never)])
    }
}

impl ColorOptions {
    /// Decides whether to use colour. If so, controls are escaped as for a terminal, wherever the output goes first.
    pub fn decide(&self, console: &Console) -> bool {
        let has_color = match self.color {
            When::Auto => {
                let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
                let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
                console.is_terminal() && !is_refused && !is_dumb
            }
            When::Always => true,
            When::Never => false,
        };
        if has_color {
            console.out.borrow_mut().escape_controls();
        }
        has_color
    }
}
