//! The one reader of boards. It lends blocks of rows, notes, and the end of each board, whatever the format.

use super::common::binary::Binary;
use super::staging::Staging;
use super::{
    Boards, CellForm, Event, Format, Head, Layout, Note, Notes, Parser, Reading, Remark, Rows, Settings, markdown, pnm,
};
use crate::board::{Block, Board, CellKind, Numbers, Palette, Recode, Recoder, Size};
use crate::error::{Error, Result};
use crate::text::{ByteOrderMark, Input, Lines, Source, TakenLines};

/// An open input of boards.
pub struct Reader {
    reading: Reading,
    parser: Box<dyn Parser>,
    /// Set if the settings ask for labels, or for boards to be held.
    staging: Option<Box<Staging>>,
}

impl Reader {
    /// Reads as much of `source`, which is `input` opened, as it takes to know the format and the kind of cell.
    pub fn new(source: Source, input: &Input, settings: &Settings) -> Result<Self> {
        let mut lines = Lines::new(source);
        if settings.keeps_text {
            lines.record();
        }
        let mut reader = Self::start(lines, input, settings).map_err(|error| error.in_file(input.name()))?;
        if reader.lines().is_unlined() {
            reader.reading.lines.stop_recording();
        }
        Ok(reader)
    }

    /// As [`Self::new`], for [`Self::take_source`].
    pub fn with_source(source: Source, input: &Input, settings: &Settings) -> Result<Self> {
        let mut lines = Lines::new(source);
        lines.record();
        Self::start(lines, input, settings)
    }

    /// The format that the settings or the extension choose, before the input is opened.
    pub fn named_format(input: &Input, settings: &Settings) -> Option<&'static Format> {
        settings
            .format
            .or_else(|| Format::of_extension(input.extension()?).filter(|format| (format.suits)(input, settings)))
    }

    fn start(mut lines: Lines, input: &Input, settings: &Settings) -> Result<Self> {
        let is_guessed = settings.format.is_none() && matches!(settings.rows, Rows::Even | Rows::Uneven);
        let mut settings = Settings { format: Self::named_format(input, settings), ..settings.clone() };
        let start = lines.start(|start| !start.is_empty());
        let may_be_picture = settings.format.is_none() && settings.allows_any_format();
        let binary = Binary::of_start(start).or_else(|| pnm::other_picture(start).filter(|_| may_be_picture));
        let format = match settings.format {
            Some(format) => format,
            None => Format::of_start(&mut lines, &settings)?,
        };
        if settings.skip > 0 && format.cells == CellForm::Words {
            let cause = format!("--skip does not apply to the format {}", format.name);
            return Err(Error::new(cause, "leave it out, or drop the lines first with tail -n"));
        }
        if settings.has_labels && !format.may_have_labels {
            let cause = format!("a board in the format {} has no labels", format.name);
            return Err(Error::new(cause, "leave out --labels, or name another format with --from"));
        }
        settings.keeps_types &= matches!(format.cells, CellForm::Values | CellForm::Columns);
        if settings.converts_to.is_some_and(|to| to != format) {
            settings.notes = Notes::Dropped;
        }
        if format.is_collection {
            settings.boards = Boards::Many;
        }
        let mut reading = Reading::new(lines, input, format, settings, is_guessed);
        if let Some(binary) = binary {
            reading.suspect_binary(binary);
        }
        let parser = (format.parser)(&mut reading)?;
        if reading.settings.is_numeric {
            if reading.layout.kind != CellKind::Words {
                let remedy = "name the separator with -d, or the format with --from, or write a class such as [1-5]";
                return Err(Error::new("--numeric is for words, and these cells are characters", remedy));
            }
            reading.layout.numbers = reading.layout.numbers.max(Numbers::Values);
        }
        let may_hold_table = format.may_have_labels && format.cells != CellForm::Values;
        if reading.is_guessed && reading.settings.format.is_none() && may_hold_table {
            markdown::look_for_table(&mut reading, input)?;
        }
        let staging = (reading.settings.has_labels || reading.settings.holds_boards).then(Box::default);
        Ok(Self { reading, parser, staging })
    }

    /// Reads on. Look at [`Self::next_remark`] before acting on the event, or on the error.
    #[inline(always)]
    pub fn next(&mut self, palette: &mut Palette) -> Result<Event> {
        let event = match &mut self.staging {
            None => self.parser.next(&mut self.reading, palette),
            Some(staging) => staging.next(&mut *self.parser, &mut self.reading, palette),
        };
        event.map_err(|error| error.in_file(&self.reading.name))
    }

    /// Where boards are held, learns the size and the labels of the first before any event is given.
    pub fn read_first_board(&mut self, palette: &mut Palette) -> Result<()> {
        let Some(staging) = self.staging.as_mut().filter(|_| self.reading.settings.holds_boards) else { return Ok(()) };
        staging.read_first_board(&mut *self.parser, &mut self.reading, palette)
    }

    /// The oldest remark that has not been given. It does not name the file.
    #[inline(always)]
    pub fn next_remark(&mut self) -> Option<Remark> {
        if self.reading.remarks.is_empty() { None } else { Some(self.reading.remarks.remove(0)) }
    }

    /// The rows of the latest [`Event::Rows`].
    #[inline]
    pub fn block(&self) -> Block<'_> {
        match &self.staging {
            None => self.reading.latest_block(),
            Some(staging) => staging.block(),
        }
    }

    /// How many cells have been cut for the latest rows, even if an error has ended those.
    pub(super) fn cells_in_hand(&self) -> usize {
        self.reading.cells.len()
    }

    /// The note of the latest [`Event::Note`]. Its text may be left out under [`Notes::Dropped`].
    pub fn note(&self) -> Note<'_> {
        self.staging.as_ref().map_or_else(|| self.reading.latest_note(), |staging| staging.note())
    }

    /// How messages and records name the input.
    pub fn name(&self) -> &[u8] {
        &self.reading.name
    }

    /// The format and the kind of cell are final from the start, and the rest from each board's first row.
    pub fn layout(&self) -> &Layout {
        &self.reading.layout
    }

    /// The settings, with what the format implies.
    pub fn settings(&self) -> &Settings {
        &self.reading.settings
    }

    /// For what only the raw text shows, such as its line ends.
    pub fn lines(&self) -> &Lines {
        &self.reading.lines
    }

    /// The lines that have been read since this was last asked, if the settings keep them and the format has lines.
    pub fn take_text(&mut self) -> Option<TakenLines> {
        self.reading.lines.play_back()
    }

    /// Appends all text that has been read since this was last asked, and answers no if the parser does not keep it.
    pub fn take_source(&mut self, text: &mut Vec<u8>) -> bool {
        self.reading.lines.play_back_all(text)
    }

    /// All rows of the board in hand, if boards are held.
    pub fn held_board(&self) -> Option<&Board> {
        self.staging.as_ref().filter(|_| self.reading.settings.holds_boards).map(|staging| &staging.rows)
    }

    /// The mark that the input starts with, which is read if need be.
    pub fn byte_order_mark(&mut self) -> Result<ByteOrderMark> {
        self.reading.lines.fill()?;
        Ok(self.reading.lines.mark())
    }

    /// A warning about what the input has so far that would not be written again.
    pub fn loss(&self) -> Option<&Error> {
        self.reading.loss.as_ref()
    }

    /// On a board of characters, whether some line may be written in other bytes than it has, as with run lengths.
    pub fn respells_lines(&self) -> bool {
        self.reading.respells_lines
    }

    /// The head of the latest board.
    pub fn head(&self) -> &Head {
        &self.reading.head
    }

    /// Whether a board has begun, and not ended.
    #[inline]
    pub fn is_in_board(&self) -> bool {
        self.staging.as_ref().map_or(self.reading.is_in_board, |staging| staging.is_in_board)
    }

    /// Whether a second board can follow the first.
    #[inline]
    pub fn has_many_boards(&self) -> bool {
        self.reading.settings.boards == Boards::Many
    }

    /// Whether a note that is wanted, other than a blank line, can follow the last row.
    pub fn may_end_in_notes(&self) -> bool {
        self.reading.settings.notes == Notes::Kept && !self.reading.settings.comments.is_empty()
    }

    /// The size of the current board, if it is held or a header has promised it.
    pub fn declared_size(&self) -> Option<Size> {
        match &self.staging {
            None => self.reading.declared_size,
            Some(staging) => self.reading.settings.holds_boards.then_some(staging.size),
        }
    }

    /// The size of the latest board, as far as it has been read.
    #[inline]
    pub fn size(&self) -> Size {
        self.staging.as_ref().map_or(self.reading.last_size(), |staging| staging.size)
    }

    /// The number of the latest board, from 1, or 0 before the first.
    #[inline]
    pub fn board_number(&self) -> usize {
        self.staging.as_ref().map_or(self.reading.boards(), |staging| staging.boards)
    }

    /// The line of the latest board's first row.
    pub fn board_line(&self) -> usize {
        self.reading.board_line
    }

    /// The line of the first row of [`Self::block`]. Its other rows follow as [`Self::line_of`] says.
    pub fn line(&self) -> usize {
        self.staging.as_ref().map_or(self.reading.latest_line(), |staging| staging.latest.line)
    }

    /// The line of a row of [`Self::block`], by its index there.
    pub fn line_of(&self, index: usize) -> usize {
        let has_row_on_each_line = !self.layout().format.is_one_line && !self.reading.lines.is_unlined();
        if has_row_on_each_line { self.line() + index } else { self.line() }
    }

    /// Names the file of an error in what was just read, and the latest row's line or else its board's.
    pub fn locate(&self, error: Error) -> Error {
        let line = if self.is_in_board() { self.line() } else { self.board_line() };
        error.at_line(line).in_file(&self.reading.name)
    }
}

impl Recode for Reader {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.reading.cells.recode(recoder);
        if let Some(staging) = &mut self.staging {
            staging.recode(recoder);
        }
        if let Some(labels) = &self.reading.head.labels {
            labels.map_codes(|code| recoder.new_code(code));
        }
    }
}
