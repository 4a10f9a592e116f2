//! The groups of options that mean the same in every tool that has them.

use bpaf::{Parser, construct};

use super::{Argument, OptionTable, Options, Text, at_most_one, choose, invalid};
use crate::board::{CellKind, Delimiter, Offset};
use crate::error::{Error, Result};
use crate::format::{Boards, FORMATS, Format, Needs, ReadOptions};
use crate::place::{Address, Axes, Notation, Origin};
use crate::records::{FileColumn, RecordFormat, RecordStyle};
use crate::stream::{BoardChoice, BoardStyle, Console, Run, Writer};
use crate::text::Input;

/// A format that boards of any other can be written in.
#[derive(Clone, Copy)]
pub struct OutputFormat(pub &'static Format);

impl OutputFormat {
    /// Every format that `--to` takes.
    pub fn all() -> impl Iterator<Item = &'static Format> + Clone {
        FORMATS.iter().copied().filter(|format| format.can_be_converted_to())
    }
}

fn refuse_png(format: &[u8]) -> Result<()> {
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

/// How boards are read.
pub struct InputOptions {
    inline: Option<Inline>,
    from: Option<&'static Format>,
    delimiter: Option<Delimiter>,
    bytes: bool,
    numeric: bool,
    labels: bool,
    split: bool,
    comment: Vec<Prefix>,
    skip: usize,
    strip: bool,
    ragged: bool,
    strict: bool,
}

impl Options for InputOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let inline = table.input.optional("--inline=TEXT", r"the board itself, with \n after each row");
        let formats = Vec::from_iter(FORMATS.iter().map(|format| format.name));
        let from = table.input.optional("--from=FORMAT", format!("read {}", formats.join(", ")));
        let delimiter = table.input.optional("-d, --delimiter=SEP", "cells are words between SEP (' ' for any blanks)");
        let bytes = table.input.switch("--bytes", "every byte is a cell");
        let numeric = table.input.switch("--numeric", "numbers match by value, and A..B is a range");
        let labels = table.input.switch("--labels", "the first row and column name the others");
        let split = table.input.switch("--split", "blank lines and comments separate many boards");
        let comment = table.input.many("--comment=PREFIX", "lines that start with PREFIX are notes");
        let skip = table.input.value("--skip=N", "the first N lines of each board are notes").fallback(0);
        let strip = table.input.switch("--strip", "drop spaces and tabs from the end of each line");
        let ragged = table.input.switch("--ragged", "every line is a row, of any width");
        let strict = table.input.switch("--strict", "refuse short rows, and notes that no option names");
        construct!(Self {
            inline,
            from,
            delimiter,
            bytes,
            numeric,
            labels,
            split,
            comment,
            skip,
            strip,
            ragged,
            strict
        })
        .boxed()
    }
}

impl InputOptions {
    /// These options in the form that a reader takes.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            format: self.from,
            delimiter: self.delimiter.clone(),
            characters: if self.bytes { CellKind::Bytes } else { CellKind::Characters },
            is_numeric: self.numeric,
            has_labels: self.labels,
            boards: if self.split { Boards::Many } else { Boards::One },
            is_ragged: self.ragged,
            comments: self.comment.iter().map(|prefix| prefix.0.clone()).collect(),
            skip: self.skip,
            strip: self.strip,
            is_strict: self.strict,
        }
    }

    /// Whether any input option other than `--inline` was used.
    pub fn is_given(&self) -> bool {
        self.read_options() != ReadOptions::default()
    }

    /// The board of `--inline`.
    pub fn inline(&self) -> Option<Input> {
        self.inline.as_ref().map(|inline| Input::Inline(inline.0.clone()))
    }

    /// A run over the inputs that these FILE operands name.
    pub fn start_run(&self, files: &[Text], console: &Console) -> Result<Run> {
        Ok(Run::new(self.inputs(files, console)?, self.read_options(), console))
    }

    fn inputs(&self, files: &[Text], console: &Console) -> Result<Vec<Input>> {
        let inputs = match (self.inline(), files) {
            (inline, []) => vec![inline.unwrap_or(Input::Stdin)],
            (None, _) => files.iter().map(|file| Input::of_operand(file)).collect(),
            (Some(_), _) => return Err(Error::new("--inline takes the place of a FILE", "give one or the other")),
        };
        inputs.iter().try_for_each(|input| console.claim(input, "the board"))?;
        Ok(inputs)
    }
}

#[derive(Clone)]
struct Inline(Text);

impl Argument for Inline {
    fn parse(mut text: &[u8]) -> Result<Self> {
        let mut board = Vec::new();
        while let Some(&byte) = text.split_off_first() {
            match (byte, text) {
                (b'\\', [escaped @ (b'n' | b'\\'), rest @ ..]) => {
                    board.push(if *escaped == b'n' { b'\n' } else { b'\\' });
                    text = rest;
                }
                _ => board.push(byte),
            }
        }
        Ok(Self(board))
    }
}

struct Prefix(Text);

impl Argument for Prefix {
    fn parse(text: &[u8]) -> Result<Self> {
        if text.is_empty() || text.iter().any(|byte| b"\r\n".contains(byte)) {
            return Err(invalid(text, "the start of a line", "give a prefix such as ';'"));
        }
        Ok(Self(text.to_vec()))
    }
}

/// How places are written.
pub struct PlaceOptions {
    base: Option<Origin>,
    axes: Axes,
    address: Option<Address>,
}

impl Options for PlaceOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let base = table.output.optional("--base=0|1", "the number of the first row and column (default 0)");
        let axes =
            table.output.choice("--xy", "put the column before the row", Axes::ColumnFirst).fallback(Axes::RowFirst);
        let address = table.output.optional("--address=STYLE", "places are as B7 in a sheet, well, chess or go");
        construct!(Self { base, axes, address }).boxed()
    }
}

impl Argument for Address {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(&text.to_ascii_lowercase(), "a style of address", Self::ALL)
    }
}

impl PlaceOptions {
    /// The notation of places, for boards that are read under `options`.
    pub fn notation(&self, options: &ReadOptions) -> Result<Notation> {
        let (base, address) = (("--base", self.base.is_some()), ("--address", self.address.is_some()));
        at_most_one(&[base, address])?;
        at_most_one(&[("--xy", self.axes == Axes::ColumnFirst), address])?;
        at_most_one(&[base, ("--labels", options.has_labels)])?;
        let notation = Notation::new(self.base.unwrap_or_default(), self.axes, self.address);
        Ok(if options.has_labels { notation.expecting_labels() } else { notation })
    }
}

/// The place that an option names, if it is given.
pub fn read_place(option: &str, text: Option<&Text>, notation: &Notation) -> Result<Option<Offset>> {
    text.map(|text| notation.read(text).map_err(|error| error.about(option))).transpose()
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

/// How records are written.
pub struct RecordOptions {
    to: Option<RecordFormat>,
    header: bool,
}

impl Options for RecordOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        Self::with_header(table.output.optional("--to=tsv|json", "how to write records"), table)
    }
}

struct AnyRecordFormat(RecordFormat);

const RECORD_FORMATS: [(&str, RecordFormat); 3] =
    [("tsv", RecordFormat::Tsv), ("json", RecordFormat::Json), ("python", RecordFormat::Python)];

impl Argument for AnyRecordFormat {
    fn parse(text: &[u8]) -> Result<Self> {
        refuse_png(text)?;
        choose(text, "a format for records", RECORD_FORMATS).map(Self)
    }
}

impl Argument for RecordFormat {
    fn parse(text: &[u8]) -> Result<Self> {
        refuse_png(text)?;
        choose(text, "a format for this tool's records", RECORD_FORMATS.into_iter().take(2))
    }
}

impl RecordOptions {
    /// The parser for a tool that can also print Python.
    pub fn parser_with_python(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let to = table.output.value("--to=tsv|json|python", "how to write records");
        Self::with_header(to.map(|AnyRecordFormat(format)| format).optional().boxed(), table)
    }

    fn with_header(to: Box<dyn Parser<Option<RecordFormat>>>, table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let header = table.output.switch("--header", "print the column names first");
        construct!(Self { to, header }).boxed()
    }

    /// Record options from values that a tool has parsed itself, since its `--to` may also name a format of boards.
    pub fn new(to: Option<RecordFormat>, header: bool) -> Self {
        Self { to, header }
    }

    /// Whether either option was used.
    pub fn is_given(&self) -> bool {
        self.to.is_some() || self.header
    }

    /// The style of the records.
    pub fn style(&self, notation: Notation, file_column: FileColumn) -> RecordStyle {
        RecordStyle { format: self.to.unwrap_or_default(), notation, has_header: self.header, file_column }
    }
}

/// Whether records name their file.
pub struct FileColumnOptions {
    pub with_filename: bool,
    no_filename: bool,
}

impl Options for FileColumnOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let with_filename = table.output.switch("-H, --with-filename", "add the file column even for one FILE");
        let no_filename = table.output.switch("--no-filename", "never add the file column");
        construct!(Self { with_filename, no_filename }).boxed()
    }
}

impl FileColumnOptions {
    /// When records have a file column.
    pub fn column(&self) -> FileColumn {
        if self.no_filename {
            FileColumn::Never
        } else if self.with_filename {
            FileColumn::Always
        } else {
            FileColumn::WithSeveral
        }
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
