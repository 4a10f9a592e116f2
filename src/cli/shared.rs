//! The groups of options that mean the same in every tool that has them.

use super::{Argument, Console, Inputs, Text, choose, invalid, options};
use crate::board::{Axes, CellKind, Coordinates, Delimiter, Format, Origin};
use crate::error::{Error, Result};
use crate::input::{Boards, Input, Notes, Rows, Settings};
use crate::output::{BoardStyle, RecordFormat, RecordStyle};

options! {
    pub struct InputOptions, "Reading boards (man 5 damier-board)" {
        "--inline TEXT", "the board itself, with \\n after each row" => inline: Option<Inline>,
        "--from FORMAT", "one of: text | csv | tsv | json | sokoban | life | movingai" => from: Option<Format>,
        "-d --delimiter SEP", "cells are words between SEP (' ' for any blanks)" => delimiter: Option<Delimiter>,
        "--bytes", "every byte is a cell" => bytes: bool,
        "--split", "blank lines and comments separate many boards" => split: bool,
        "--comment PREFIX", "lines that start with PREFIX are notes" => comments: Vec<Prefix>,
        "--skip N", "the first N lines of each board are notes" => skip: Option<usize>,
        "--strip", "drop spaces and tabs from the end of each line" => strip: bool,
        "--ragged", "every line is a row, of any width" => ragged: bool,
        "--strict", "treat each warning as an error" => strict: bool,
    }
}

impl InputOptions {
    pub fn settings(&self, notes: Notes, console: &mut Console) -> Settings {
        if self.strict {
            console.make_strict();
        }
        Settings {
            // What `--to python` writes is JSON.
            format: self.from.map(|format| if format == Format::Python { Format::Json } else { format }),
            delimiter: self.delimiter.clone(),
            characters: if self.bytes { CellKind::Bytes } else { CellKind::Characters },
            boards: if self.split { Boards::Many } else { Boards::One },
            rows: if self.ragged { Rows::Ragged } else { Rows::Even },
            comments: self.comments.iter().map(|prefix| prefix.0.clone()).collect(),
            skip: self.skip.unwrap_or(0),
            strip: self.strip,
            notes,
        }
    }

    pub fn inline(&self) -> Option<Input> {
        self.inline.as_ref().map(|inline| Input::Inline(inline.0.clone()))
    }

    /// The inputs that these FILE operands name.
    pub fn inputs(&self, files: &[Text], notes: Notes, console: &mut Console) -> Result<Inputs> {
        let list = match (self.inline(), files) {
            (inline, []) => vec![inline.unwrap_or(Input::Stdin)],
            (None, _) => files.iter().map(|file| Input::of_operand(file)).collect(),
            (Some(_), _) => {
                return Err(Error::new("--inline takes the place of a FILE; give one or the other"));
            }
        };
        Ok(Inputs { list, settings: self.settings(notes, console) })
    }
}

struct Inline(Text);

impl Argument for Inline {
    fn parse(mut text: &[u8]) -> Result<Self> {
        let mut board = Vec::new();
        while let Some(&byte) = text.split_off_first() {
            let is_escape = byte == b'\\' && matches!(text, [b'n' | b'\\', ..]);
            board.push(if is_escape && text.split_off_first() == Some(&b'n') { b'\n' } else { byte });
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

options! {
    pub struct CoordinateOptions, "Output" {
        "--base N", "count coordinates from: 0 | 1" => base: Option<Origin>,
        "--xy", "put the column before the row" => xy: bool,
    }
}

impl CoordinateOptions {
    pub fn coordinates(&self) -> Coordinates {
        let axes = if self.xy { Axes::ColumnFirst } else { Axes::RowFirst };
        Coordinates { origin: self.base.unwrap_or_default(), axes }
    }
}

options! {
    pub struct BoardOptions, "Output" {
        "--to FORMAT", "one of: text | csv | tsv | json | python | sokoban | life | movingai" => to: Option<Format>,
        "--fill CELL", "what to write where there is no cell" => fill: Option<Text>,
    }
}

impl BoardOptions {
    pub fn style(&self) -> BoardStyle {
        BoardStyle { to: self.to, fill: self.fill.clone() }
    }

    /// Notes are written only in the format that they were read in.
    pub fn notes(&self) -> Notes {
        if self.to.is_some() { Notes::Dropped } else { Notes::Kept }
    }
}

options! {
    pub struct RecordOptions, "Output" {
        "--to FORMAT", "one of: tsv | json" => to: Option<RecordFormat>,
        "--header", "print the column names first" => header: bool,
    }
}

options! {
    /// [`RecordOptions`] for the tools that can also print Python.
    pub struct LiteralOptions, "Output" {
        "--to FORMAT", "one of: tsv | json | python" => to: Option<AnyRecordFormat>,
        "--header", "print the column names first" => header: bool,
    }
}

struct AnyRecordFormat(RecordFormat);

const RECORD_FORMATS: [(&str, RecordFormat); 3] =
    [("tsv", RecordFormat::Tsv), ("json", RecordFormat::Json), ("python", RecordFormat::Python)];

impl Argument for AnyRecordFormat {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(text, "a format for records", RECORD_FORMATS).map(Self)
    }
}

impl Argument for RecordFormat {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(text, "a format for this tool's records", RECORD_FORMATS.into_iter().take(2))
    }
}

impl RecordOptions {
    pub fn is_given(&self) -> bool {
        self.to.is_some() || self.header
    }

    pub fn style(&self, coordinates: Coordinates, inputs: &Inputs) -> RecordStyle {
        RecordStyle {
            format: self.to.unwrap_or_default(),
            coordinates,
            has_header: self.header,
            has_board_column: inputs.may_hold_many_boards(),
            has_file_column: false,
        }
    }
}

impl LiteralOptions {
    pub fn style(&self, coordinates: Coordinates, inputs: &Inputs) -> RecordStyle {
        RecordOptions { to: self.to.as_ref().map(|format| format.0), header: self.header }.style(coordinates, inputs)
    }
}

options! {
    pub struct FileColumnOptions, "Output" {
        "-H --with-filename", "add the file column even for one FILE" => pub with_filename: bool,
        "--no-filename", "never add the file column" => no_filename: bool,
    }
}

impl FileColumnOptions {
    /// Adds the file column where it is due.
    pub fn apply(&self, style: RecordStyle, inputs: &Inputs, console: &mut Console) -> RecordStyle {
        let has_file_column = !self.no_filename && (self.with_filename || inputs.list.len() > 1);
        if has_file_column {
            console.expect_other_writers();
        }
        RecordStyle { has_file_column, ..style }
    }
}

options! {
    pub struct ColorOptions, "Output" {
        "--color WHEN", "when to use colour: auto | always | never" => color: Option<When>,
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
    /// Whether to use colour. If so the output is meant for a terminal, wherever it goes first.
    pub fn decide(&self, console: &mut Console) -> bool {
        let has_color = match self.color.unwrap_or(When::Auto) {
            When::Auto => console.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            When::Always => true,
            When::Never => false,
        };
        if has_color {
            console.out.escape_controls();
        }
        has_color
    }
}
