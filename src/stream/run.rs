//! A tool's run over its inputs.

use std::rc::Rc;

use super::numbers::TestedNumbers;
use super::reader::{Reader, WholeBoard};
use super::{BoardChoice, BoardStyle, Console, Writer, in_place};
use crate::board::Palette;
use crate::error::Result;
use crate::format::{Boards, Capture, Needs, ReadOptions};
use crate::infer;
use crate::records::{Column, FileColumn, LastColumns, RecordStyle, RecordWriter};
use crate::text::{Input, SmallFiles};

/// The inputs of a run, and what they share.
pub struct Run {
    pub inputs: Vec<Input>,
    pub palette: Palette,
    options: ReadOptions,
    console: Console,
    choice: BoardChoice,
    /// The writer to which each reader passes its notes. It shares its output with the tool's writer.
    writer: Option<Writer>,
    edits_in_place: bool,
    tested: Rc<TestedNumbers>,
    small_files: Option<SmallFiles>,
}

impl Run {
    /// A run that reads all boards of these inputs.
    pub fn new(inputs: Vec<Input>, options: ReadOptions, console: &Console) -> Self {
        let (palette, console) = (Palette::default(), console.clone());
        Self {
            small_files: SmallFiles::start(&inputs),
            inputs,
            palette,
            options,
            console,
            choice: BoardChoice::All,
            writer: None,
            edits_in_place: false,
            tested: Rc::default(),
        }
    }

    /// Limits the run to some boards of each input.
    pub fn choosing(self, choice: BoardChoice) -> Self {
        Self { choice, ..self }
    }

    /// Makes the run write each input's result over that input.
    pub fn in_place(self) -> Self {
        // A file may be named twice, and must then be read again.
        Self { edits_in_place: true, small_files: None, ..self }
    }

    /// Names the cells, sets and patterns that the boards' cells will be tested against.
    pub fn tests_cells_against<'a, Text: AsRef<[u8]> + ?Sized + 'a>(
        &mut self,
        arguments: impl IntoIterator<Item = &'a Text>,
    ) {
        self.tested = Rc::new(TestedNumbers::of(arguments.into_iter().map(Text::as_ref)));
    }

    /// The user's input options.
    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// Makes the writer of the run's boards. Each reader passes its notes straight to this writer's output.
    pub fn writer(&mut self, style: BoardStyle) -> Writer {
        self.writer.insert(Writer::new(style, &self.console.out)).share()
    }

    /// Makes the writer of the run's records. Besides `columns`, it has a board column and a file column if the inputs
    /// call for them.
    pub fn records(&self, style: RecordStyle, columns: &[Column]) -> RecordWriter {
        let is_collection =
            |input| infer::named_format(input, &self.options).is_some_and(|format| format.is_collection);
        let last = LastColumns {
            has_board: self.options.boards == Boards::Many || self.inputs.iter().skip(1).any(is_collection),
            has_file: match style.file_column {
                FileColumn::WithSeveral => self.inputs.len() > 1,
                FileColumn::Always => true,
                FileColumn::Never => false,
            },
        };
        if last.has_file {
            self.console.expect_other_writers();
        }
        RecordWriter::new(style, columns, last, &self.console.out)
    }

    /// Calls `work` with a reader of each input. An error that ends only one input is reported, and the rest still run.
    pub fn each_input(
        &mut self,
        needs: Needs,
        mut work: impl FnMut(&mut Reader, &mut Palette) -> Result<()>,
    ) -> Result<()> {
        std::mem::take(&mut self.inputs).iter().try_for_each(|input| self.one_input(input, needs, &mut work))
    }

    /// Calls `work` with a reader of one input. An error that ends only this input is reported.
    pub fn one_input(
        &mut self,
        input: &Input,
        needs: Needs,
        work: impl FnOnce(&mut Reader, &mut Palette) -> Result<()>,
    ) -> Result<()> {
        // Whether a tool can do with duplicates may depend on the input, so it says so for each.
        self.palette.forbid_duplicates();
        let copies_boards = matches!(self.choice, BoardChoice::ChangeOnly(_));
        let needs = if copies_boards { Needs { capture: Capture::Lines, ..needs } } else { needs };
        let read_ahead = self.small_files.as_mut().and_then(|files| files.take(input));
        let open = || {
            let source = read_ahead.map_or_else(|| self.console.open(input), Ok)?;
            let reader = Reader::open(source, input, &self.options, needs)?;
            Ok(reader.comparing_with(&self.tested).passing_to(self.writer.as_ref().map(Writer::share), &self.choice))
        };
        let work = |reader: &mut Reader| reader.run(|reader| work(reader, &mut self.palette));
        let outcome = match &self.writer {
            Some(writer) if self.edits_in_place => {
                in_place::edit(input, writer, open, work).map_err(|error| error.in_file(input.name()))
            }
            _ => open().and_then(|mut reader| work(&mut reader)),
        };
        outcome.or_else(|error| self.console.survive(error))
    }

    /// Reads the input that `option` names, which must hold exactly one board.
    pub fn board_of(&mut self, input: &Input, option: &'static str, needs: Needs) -> Result<WholeBoard> {
        self.console.claim(input, option)?;
        let mut reader = Reader::open(self.console.open(input)?, input, &self.options, needs)?;
        reader.run(|reader| reader.only_board(option, &mut self.palette))
    }
}
