//! The one reader of boards. It lends blocks of rows, notes, and the end of each board.

mod by_line;

use std::ops::Range;

use super::frame::{FastPath, Framer};
use super::json::{Item, JsonRows};
use super::movingai::{self, Header};
use super::row::RowCutter;
use super::warnings::Warnings;
use super::{Boards, Input, Lines, Listener, Notes, Settings, Source};
use crate::board::{Block, CellBuf, CellKind, Cells, Format, Layout, Note, Palette, Size};
use crate::error::{Error, Result};
use crate::scan::PlainRows;

pub enum Event {
    /// The rows are in [`Reader::block`].
    Rows,
    /// Only under [`Notes::Kept`]. Those after a board's last row come after its end.
    Note(Note),
    /// The end of a board of this size.
    End(Size),
}

pub struct Reader {
    name: Vec<u8>,
    layout: Layout,
    lines: Lines,
    framer: Framer,
    json: Option<JsonRows>,
    cutter: RowCutter,
    warnings: Warnings,
    /// Whether a CSV's first row has yet to show the separator.
    sniffs: bool,
    /// The header of the MovingAI map being read.
    header: Option<Header>,
    /// What the rows of a Life board are filled to.
    least_width: usize,
    /// Of the board so far.
    size: Size,
    boards_begun: usize,
    board_line: usize,
    /// The latest rows. Their cells are `in_place` in `lines`, or else in `decoded`.
    latest: PlainRows,
    latest_line: usize,
    in_place: Option<Range<usize>>,
    decoded: CellBuf,
}

impl Reader {
    pub fn open(input: &Input, settings: &Settings, listener: &mut dyn Listener) -> Result<Self> {
        Self::of_source(input.open(listener)?, input, settings, listener)
    }

    /// Reads as much as it takes to know the format, and whether cells are words.
    pub fn of_source(source: Source, input: &Input, settings: &Settings, listener: &mut dyn Listener) -> Result<Self> {
        Self::start(source, input, settings, listener).map_err(|error| error.in_file(input.name()))
    }

    fn start(source: Source, input: &Input, settings: &Settings, listener: &mut dyn Listener) -> Result<Self> {
        let named = settings.format.or(input.format());
        let mut lines = Lines::new(source).with_quotes(named.is_some_and(Format::has_quotes));
        let may_be_map = named.is_none() && settings.skip == 0 && settings.delimiter.is_none();
        let is_map = may_be_map && lines.fill(listener)? && movingai::starts_header(lines.peek());
        let format = if is_map { Format::MovingAi } else { named.unwrap_or_default() };
        let mut layout = Layout::of_format(format, settings.characters).delimited_by(settings.delimiter.as_ref());
        let mut json = (format == Format::Json).then(|| JsonRows::new(settings.boards));
        let cutter = RowCutter::new(&Layout { kind: settings.characters, ..layout.clone() });
        if let Some(json) = &mut json
            && json.starts_with_string(&mut lines, listener)?
        {
            layout.kind = settings.characters;
        }
        let settings = settings.clone().for_format(format);
        Ok(Self {
            name: input.name().to_vec(),
            warnings: Warnings::new(input.name(), &settings, &layout),
            sniffs: format == Format::Csv && settings.delimiter.is_none(),
            framer: Framer::new(settings, &layout),
            layout,
            lines,
            json,
            cutter,
            header: None,
            least_width: 0,
            size: Size::default(),
            boards_begun: 0,
            board_line: 0,
            latest: PlainRows { width: 0, stride: 0, count: 0 },
            latest_line: 0,
            in_place: None,
            decoded: CellBuf::default(),
        })
    }

    pub fn name(&self) -> &[u8] {
        &self.name
    }

    /// A CSV's delimiter is final from the first row on; the rest is from the start.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn has_many_boards(&self) -> bool {
        self.framer.settings().boards == Boards::Many
    }

    /// Whether anything but blank lines can follow the last row.
    pub fn may_end_in_notes(&self) -> bool {
        self.framer.settings().notes == Notes::Kept && !self.framer.settings().comments.is_empty()
    }

    /// The size that a header promised for the current board.
    pub fn declared_size(&self) -> Option<Size> {
        self.header.as_ref().map(|header| header.size)
    }

    /// The number of the latest board, from 1, or 0 before the first.
    pub fn board_number(&self) -> usize {
        self.boards_begun
    }

    /// Whether this event, the latest, brings the first rows of a board.
    #[inline]
    pub fn starts_board(&self, event: &Event) -> bool {
        matches!(event, Event::Rows) && self.size.rows == self.latest.count
    }

    /// Names the file of an error in what was just read, and the latest row's line or else its board's.
    pub fn locate(&self, error: Error) -> Error {
        let line = if self.is_in_board() { self.latest_line } else { self.board_line };
        error.at_line(line).in_file(&self.name)
    }

    /// Whether a board has begun and not ended.
    pub fn is_in_board(&self) -> bool {
        self.size.rows > 0
    }

    /// The line of the latest board's first row.
    pub fn board_line(&self) -> usize {
        self.board_line
    }

    /// The line of the first row of [`Self::block`]. Its other rows follow a line each.
    pub fn line(&self) -> usize {
        self.latest_line
    }

    /// Raises a warning if one of these cells from an argument is a longer word, and no word of a first row is.
    pub fn suspect_words<'a>(&mut self, mut cells: impl Iterator<Item = &'a [u8]>) {
        let is_long = |word: &&[u8]| !word.is_empty() && !CellKind::Characters.is_character(word);
        if let Some(word) = cells.find(is_long) {
            self.warnings.suspect_word(word);
        }
    }

    /// The rows of the latest [`Event::Rows`].
    #[inline]
    pub fn block(&self) -> Block<'_> {
        let PlainRows { width, stride, count } = self.latest;
        let cells = self.in_place.clone().map_or(self.decoded.cells(), |range| Cells::Narrow(self.lines.bytes(range)));
        Block { cells, width, stride, count, first_row: self.size.rows.saturating_sub(count) }
    }

    #[inline(always)]
    pub fn next(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        match self.framer.fast_path(&mut self.lines) {
            Some(FastPath::Row) if self.take_block(listener)? => Ok(Some(Event::Rows)),
            Some(FastPath::EndOfBoard) => self.end_board(listener),
            _ => self.next_in_any_format(palette, listener),
        }
    }

    #[inline(never)]
    fn next_in_any_format(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        let event = if self.json.is_some() {
            self.next_in_json(palette, listener)
        } else {
            self.next_in_lines(palette, listener)
        };
        event.map_err(|error| error.in_file(&self.name))
    }

    /// As [`Self::next`], for an input that `option` needs to hold exactly one board.
    pub fn next_of_one_board(
        &mut self,
        option: &str,
        palette: &mut Palette,
        listener: &mut dyn Listener,
    ) -> Result<Option<Event>> {
        let error = match (self.next(palette, listener)?, self.boards_begun) {
            (None, 0) => Error::new(format!("there is no board here; give {option} one")),
            (_, 2..) => {
                let message =
                    format!("a second board starts here, but {option} takes one; pick it with gridcut --board N");
                Error::new(message).at_line(self.latest_line)
            }
            (event, _) => return Ok(event),
        };
        Err(error.in_file(&self.name))
    }

    fn next_in_json(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        let Some(json) = &mut self.json else { return Ok(None) };
        self.decoded.clear();
        let item = json.next(&mut self.lines, &mut self.cutter, palette, &mut self.decoded, listener);
        match item.map_err(|error| error.at_line(self.lines.number()))? {
            Item::Row { line, validity } => {
                self.warnings.validity(validity, line, listener)?;
                self.accept_decoded(line, palette, listener)
            }
            Item::EndOfBoard => self.end_board(listener),
            Item::EndOfInput => Ok(None),
        }
    }

    fn accept_decoded(&mut self, line: usize, palette: &Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        let width = self.decoded.len();
        self.warnings.words(self.decoded.cells(), self.size.rows, palette, line, listener)?;
        self.warnings.width(width, line, listener)?;
        self.framer.saw_row(width);
        self.accept(None, PlainRows { width, stride: width, count: 1 }, line)
    }

    #[inline(always)]
    fn accept(&mut self, in_place: Option<Range<usize>>, rows: PlainRows, line: usize) -> Result<Option<Event>> {
        if let Some(header) = &self.header {
            header.check_row(self.size.rows, rows.width).map_err(|error| error.at_line(line))?;
        }
        if self.size.rows == 0 {
            (self.boards_begun, self.board_line) = (self.boards_begun + 1, line);
        }
        self.size = Size { rows: self.size.rows + rows.count, cols: self.size.cols.max(rows.width) };
        (self.in_place, self.latest, self.latest_line) = (in_place, rows, line);
        Ok(Some(Event::Rows))
    }

    #[inline(always)]
    fn end_board(&mut self, listener: &mut dyn Listener) -> Result<Option<Event>> {
        let size = std::mem::take(&mut self.size);
        if let Some(header) = self.header.take() {
            header.check_end(size.rows)?;
            if size.rows == 0 {
                return Ok(None);
            }
        }
        self.warnings.end_board(listener)?;
        Ok(Some(Event::End(size)))
    }
}
