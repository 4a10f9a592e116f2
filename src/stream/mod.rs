//! The one driver. It opens the inputs and the output, and owns the reader, the writer, the palette and the notes.
//!
//! A tool makes its [`Streams`], and goes in by one of these ways:
//!
//! | It wants | It calls |
//! | --- | --- |
//! | blocks of rows as they come | [`Stream::scan`], with a [`RowSink`], in [`Streams::each_input`] |
//! | a whole board at a time | [`Stream::each_board`], in the same |
//! | the one board of an input, to keep | [`Stream::only_board`], or [`Streams::board_of`] for an option's |
//! | two inputs in step | [`Streams::compare`], with a [`PairSink`] |
//!
//! All four take their rows from `feed`, the one event loop.

mod access;
mod console;
mod context;
mod copier;
mod digest;
mod dresser;
mod driver;
mod editing;
mod feed;
mod guard;
mod hold;
mod in_place;
mod labels;
mod notes;
pub mod opening;
mod option_files;
mod picks;
pub mod reader;
mod replace;
mod run;
mod selection;
mod source_rows;
mod splice;
mod style;
mod whole;
mod writer;

pub use console::{Console, RawStdout};
pub use context::Context;
pub use driver::{Flow, RowSink, Stream};
pub use guard::Guard;
pub use in_place::{mark_to_keep, of_draft};
pub use option_files::each_line;
pub use picks::Picks;
pub use replace::Replacement;
pub use run::Run;
pub use selection::BoardChoice;
pub use style::BoardStyle;
pub use whole::WholeBoard;
pub use writer::{BoardWriter, Writer};

use crate::board::{Palette, Recode};
use crate::error::{Escaped, Result};
use crate::format::{Boards, Needs, ReadOptions, Reader};
use crate::infer;
use crate::records::{Column, FileColumn, LastColumns, RecordStyle, RecordWriter, Value};
use crate::text::{Input, SharedOutput};

/// The inputs of a run, and what they share.
pub struct Streams {
    pub inputs: Vec<Input>,
    pub options: ReadOptions,
    /// The boards of each input that are wanted, if not all.
    pub picks: Option<Picks>,
    session: Session,
    edits_in_place: bool,
}

/// What lasts from one input to the next.
struct Session {
    console: Console,
    palette: Palette,
    writer: BoardWriter,
    records: RecordWriter,
    /// The output, if it replaces the input and so keeps its line ends.
    draft: Option<SharedOutput>,
    /// Whether the inputs that are left are not wanted.
    is_over: bool,
}

impl Session {
    /// Renews the palette if that is due, so that a stream of distinct words takes bounded memory.
    #[inline]
    fn renew(&mut self, holders: &mut [&mut dyn Recode; 2]) {
        let [first, second] = holders;
        self.palette.renew_if_crowded(&mut [*first, *second, &mut self.writer]);
    }

    /// Starts the records of the last of the inputs that are read together.
    fn begin_records(&mut self, inputs: &[&Reader]) -> Result<()> {
        self.records.settle_columns(inputs.iter().any(|input| input.has_many_boards()))?;
        for input in inputs {
            self.records.begin_input(input.name(), input.rules().boards)?;
        }
        Ok(())
    }

    #[inline]
    fn context<'a>(&'a mut self, input: &'a Reader) -> Context<'a> {
        let Self { console, palette, writer, records, .. } = self;
        Context { input, palette, records, console, writer }
    }
}

impl Streams {
    /// For a tool that writes no board, or only for the eye.
    pub fn new(inputs: Vec<Input>, options: ReadOptions, console: &Console) -> Self {
        let session = Session {
            console: console.clone(),
            palette: Palette::default(),
            writer: BoardWriter::new(BoardStyle::default(), &console.out),
            draft: None,
            records: RecordWriter::unused(&console.out),
            is_over: false,
        };
        Self { inputs, options, picks: None, session, edits_in_place: false }
    }

    /// For a tool that writes boards.
    pub fn writing(mut self, style: BoardStyle) -> Self {
        self.session.writer = BoardWriter::new(style, &self.session.console.out);
        self
    }

    /// Each input's result is written over it.
    pub fn in_place(self) -> Self {
        Self { edits_in_place: true, ..self }
    }

    /// For a tool that writes records with these columns. It gets the `board` and `file` columns that its inputs call
    /// for, which are known once the first is open. `for_no_board` is the record of an input with no board, if it has
    /// one.
    pub fn record(&mut self, style: RecordStyle, columns: &[Column], for_no_board: &[Value<'static>]) {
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
            self.session.console.expect_other_writers();
        }
        self.session.records = RecordWriter::new(style, columns, last, for_no_board, &self.session.console.out);
    }

    /// Calls `work` with each input, opened. One that fails is reported, and the others still run.
    pub fn each_input(&mut self, needs: Needs, mut work: impl FnMut(&mut Stream<'_>) -> Result<()>) -> Result<()> {
        for input in &self.inputs {
            let (session, picks) = (&mut self.session, self.picks.clone());
            let outcome = if self.edits_in_place {
                in_place::edit(input, &self.options, needs, picks, session, &mut work)
                    .map_err(|error| error.in_file(input.name()))
            } else {
                Stream::open(input, &self.options, needs, picks, session).and_then(|mut stream| stream.run(&mut work))
            };
            if let Err(error) = outcome {
                self.session.console.survive(error)?;
            }
            if self.session.is_over {
                break;
            }
        }
        self.session.records.settle_columns(false)
    }
}

/// How a heading names a board: by its input, and by its number where that holds many.
pub fn board_title(input: &[u8], number: Option<usize>) -> String {
    match number {
        Some(number) => format!("{}, board {number}", Escaped(input)),
        None => Escaped(input).to_string(),
    }
}
