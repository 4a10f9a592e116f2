//! The groups of options that mean the same in every tool that has them.

use bpaf::Bpaf;

use super::{Argument, Raw, Text, at_most_one, choose, invalid, value};
use crate::board::{CellKind, Delimiter, Offset};
use crate::error::{Error, Result};
use crate::format::{Boards, FORMATS, Format, Needs, ReadOptions};
use crate::place::{Address, Axes, Notation, Origin};
use crate::records::{FileColumn, RecordFormat, RecordStyle};
use crate::stream::{BoardChoice, BoardStyle, Console, Run, Writer};
use crate::text::Input;

/// The help of `--from`.
fn from_help() -> bpaf::Doc {
    format!("read {}", Vec::from_iter(FORMATS.iter().map(|format| format.name)).join(", ")).as_str().into()
}

/// A format that boards of any other can be written in.
#[derive(Clone, Copy)]
pub struct OutputFormat(pub &'static Format);

impl OutputFormat {
    /// Each that `--to` takes.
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
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct InputOptions {
    /// the board itself, with \n after each row
    #[bpaf(argument::<Raw>("TEXT"), parse(value), optional)]
    inline: Option<Inline>,
    #[bpaf(help(from_help()), argument::<Raw>("FORMAT"), parse(value), optional)]
    from: Option<&'static Format>,
    /// cells are words between SEP (' ' for any blanks)
    #[bpaf(short, long, argument::<Raw>("SEP"), parse(value), optional)]
    delimiter: Option<Delimiter>,
    /// every byte is a cell
    bytes: bool,
    /// numbers match by value, and A..B is a range
    numeric: bool,
    /// the first row and column name the others
    labels: bool,
    /// blank lines and comments separate many boards
    split: bool,
    /// lines that start with PREFIX are notes
    #[bpaf(argument::<Raw>("PREFIX"), parse(value), many)]
    comment: Vec<Prefix>,
    /// the first N lines of each board are notes
    #[bpaf(argument::<Raw>("N"), parse(value), fallback(0))]
    skip: usize,
    /// drop spaces and tabs from the end of each line
    strip: bool,
    /// every line is a row, of any width
    ragged: bool,
    /// refuse short rows, and notes that no option names
    strict: bool,
}

impl InputOptions {
    /// What these options say about reading.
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

    /// Whether any was used, other than `--inline`.
    pub fn is_given(&self) -> bool {
        self.read_options() != ReadOptions::default()
    }

    /// The board of `--inline`.
    pub fn inline(&self) -> Option<Input> {
        self.inline.as_ref().map(|inline| Input::Inline(inline.0.clone()))
    }

    /// A run over the inputs that these FILE operands name.
    pub fn run(&self, files: &[Text], console: &Console) -> Result<Run> {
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
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct PlaceOptions {
    /// the number of the first row and column (default 0)
    #[bpaf(argument::<Raw>("0|1"), parse(value), optional)]
    base: Option<Origin>,
    /// put the column before the row
    #[bpaf(long("xy"), flag(Axes::ColumnFirst, Axes::RowFirst))]
    axes: Axes,
    /// places are as B7 in a sheet, well, chess or go
    #[bpaf(argument::<Raw>("STYLE"), parse(value), optional)]
    address: Option<Address>,
}

impl Argument for Address {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(&text.to_ascii_lowercase(), "a style of address", Self::ALL)
    }
}

impl PlaceOptions {
    /// What these options say about boards that are read under `options`.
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
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct BoardOptions {
    /// write another format
    #[bpaf(argument::<Raw>("FORMAT"), parse(value), optional)]
    to: Option<OutputFormat>,
    /// what to write where there is no cell
    #[bpaf(argument::<Raw>("CELL"), parse(value), optional)]
    fill: Option<Text>,
}

impl BoardOptions {
    /// What these options say.
    pub fn style(&self) -> BoardStyle {
        BoardStyle { to: self.to.map(|format| format.0), fill: self.fill.clone(), is_guarded: false }
    }

    /// What it takes to write boards as these options say.
    pub fn needs(&self) -> Needs {
        Needs::writing(self.to.map(|format| format.0))
    }

    /// The same, for a tool that mixes cells from several sources, and so guards them itself.
    pub fn style_for_mixing(&self) -> BoardStyle {
        BoardStyle { is_guarded: true, ..self.style() }
    }
}

/// The options of a tool that turns each board into another.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct FilterOptions {
    /// write each FILE's result over it
    pub in_place: bool,
    #[bpaf(external(board_options))]
    pub output: BoardOptions,
    #[bpaf(external(input_options))]
    pub input: InputOptions,
}

impl FilterOptions {
    /// A run over the inputs that these FILE operands name, and the writer of its results.
    pub fn run(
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
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct RecordOptions {
    /// how to write records
    #[bpaf(argument::<Raw>("tsv|json"), parse(value), optional)]
    to: Option<RecordFormat>,
    /// print the column names first
    header: bool,
}

/// [`RecordOptions`] for the tools that can also print Python.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct LiteralOptions {
    /// how to write records
    #[bpaf(argument::<Raw>("tsv|json|python"), parse(value), optional)]
    to: Option<AnyRecordFormat>,
    /// print the column names first
    header: bool,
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
    /// For a tool whose `--to` may also be about boards.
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

impl LiteralOptions {
    /// As [`RecordOptions::style`].
    pub fn style(&self, notation: Notation, file_column: FileColumn) -> RecordStyle {
        RecordOptions::new(self.to.as_ref().map(|format| format.0), self.header).style(notation, file_column)
    }
}

/// Whether records name their file.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct FileColumnOptions {
    /// add the file column even for one FILE
    #[bpaf(short('H'), long)]
    pub with_filename: bool,
    /// never add the file column
    no_filename: bool,
}

impl FileColumnOptions {
    /// What these options say.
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
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct ColorOptions {
    /// when to use colour
    #[bpaf(argument::<Raw>("auto|always|never"), parse(value), fallback(When::Auto))]
    color: When,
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
    /// Whether to use colour. If so the output is meant for a terminal, wherever it goes first.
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
