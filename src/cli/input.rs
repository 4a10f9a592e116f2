//! The options that say how boards are read.

use bpaf::{Parser, construct};

use super::{Argument, OptionTable, Options, Text, invalid};
use crate::board::{CellKind, Delimiter};
use crate::error::{Error, Result};
use crate::format::{Boards, FORMATS, Format, Labelling, ReadOptions};
use crate::stream::{Console, Run};
use crate::text::Input;

/// How boards are read.
pub struct InputOptions {
    inline: Option<Inline>,
    from: Option<&'static Format>,
    delimiter: Option<Delimiter>,
    bytes: bool,
    numeric: bool,
    labels: Labelling,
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
        let present = table.input.choice("--labels", "the first row and column name the others", Labelling::Present);
        let absent = table.input.choice("--no-labels", "they are cells, even with an empty corner", Labelling::Absent);
        let labels = construct!([present, absent]).fallback(Labelling::Inferred);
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
            labels: self.labels,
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

    /// The inputs that these FILE operands name.
    pub(super) fn inputs(&self, files: &[Text], console: &Console) -> Result<Vec<Input>> {
        let inputs = match (self.inline(), files) {
            (inline, []) => vec![inline.unwrap_or(Input::Stdin)],
            (None, _) => files.iter().map(|file| Input::of_operand(file)).collect(),
            (Some(_), _) => return Err(Error::new("--inline takes the place of a FILE", "give one or the other")),
        };
        inputs.iter().try_for_each(|input| console.claim(input, "the board"))?;
        Ok(inputs)
    }
}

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
