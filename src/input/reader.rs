//! The one reader of boards. It lends blocks of rows, notes, and the end of each board.

use std::ops::Range;

use super::doubts::Doubts;
use super::frame::{Frame, Framer, Glance};
use super::json::{Item, JsonRows};
use super::movingai::{self, Header};
use super::row::{RowCutter, sniff_separator};
use super::{Boards, Input, Lines, Listener, Notes, Settings, Source, csv, life};
use crate::board::{
    Block, CellBuf, Cells, Code, Delimiter, Format, Grain, Layout, Note, NoteKind, Palette, Size, sokoban,
};
use crate::error::{Error, Result};
use crate::scan::{PlainRows, plain_rows};

const BLOCK_BYTES: usize = 1 << 15;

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
    doubts: Doubts,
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
    pub fn of_source(
        source: Source,
        input: &Input,
        settings: &Settings,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        Self::start(source, input, settings, listener).map_err(|error| error.in_file(input.name()))
    }

    fn start(
        source: Source,
        input: &Input,
        settings: &Settings,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        let named = settings.format.or(input.format());
        let mut lines = Lines::new(source).with_quotes(named.is_some_and(Format::has_quotes));
        let may_be_map = named.is_none() && settings.skip == 0 && settings.delimiter.is_none();
        let is_map = may_be_map && lines.fill(listener)? && movingai::starts_header(lines.peek());
        let format = if is_map { Format::MovingAi } else { named.unwrap_or_default() };
        let mut layout =
            Layout::of_format(format, settings.characters).delimited_by(settings.delimiter.as_ref());
        let mut json = (format == Format::Json).then(|| JsonRows::new(settings.boards));
        let cutter = RowCutter::new(&Layout { grain: settings.characters, ..layout.clone() });
        if let Some(json) = &mut json
            && json.starts_with_string(&mut lines, listener)?
        {
            layout.grain = settings.characters;
        }
        let settings = settings.clone().for_format(format);
        Ok(Self {
            name: input.name().to_vec(),
            doubts: Doubts::new(input.name(), &settings, &layout),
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
        if line == 0 { error } else { error.at_line(line) }.in_file(&self.name)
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

    /// Raises a doubt if one of these cells from an argument is a longer word, and no word of a first row is.
    pub fn suspect_words<'a>(&mut self, mut cells: impl Iterator<Item = &'a [u8]>) {
        let is_long = |word: &&[u8]| !word.is_empty() && !Grain::Characters.is_character(word);
        if let Some(word) = cells.find(is_long) {
            self.doubts.suspect_word(word);
        }
    }

    /// The rows of the latest [`Event::Rows`].
    #[inline]
    pub fn block(&self) -> Block<'_> {
        let PlainRows { width, stride, count } = self.latest;
        let cells = self
            .in_place
            .clone()
            .map_or(self.decoded.cells(), |range| Cells::Narrow(self.lines.bytes(range)));
        Block { cells, width, stride, count, first_row: self.size.rows.saturating_sub(count) }
    }

    #[inline(always)]
    pub fn next(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        match self.framer.glance(&mut self.lines) {
            Some(Glance::Row) if self.take_block(listener)? => Ok(Some(Event::Rows)),
            Some(Glance::EndOfBoard) => self.end_board(listener),
            _ => self.next_in_any_format(palette, listener),
        }
    }

    #[inline(never)]
    fn next_in_any_format(
        &mut self,
        palette: &mut Palette,
        listener: &mut dyn Listener,
    ) -> Result<Option<Event>> {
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
                let message = format!(
                    "a second board starts here, but {option} takes one; pick it with gridcut --board N"
                );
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
                self.doubts.validity(validity, line, listener)?;
                self.accept_decoded(line, palette, listener)
            }
            Item::EndOfBoard => self.end_board(listener),
            Item::EndOfInput => Ok(None),
        }
    }

    fn next_in_lines(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        loop {
            if self.layout.format == Format::Csv
                && self.lines.number() == 1
                && let Some(note) = self.read_separator_line(listener)?
            {
                return Ok(Some(Event::Note(note)));
            }
            return match self.framer.next(&mut self.lines, listener)? {
                Frame::Row if self.layout.format == Format::MovingAi && self.header.is_none() => {
                    self.header = Some(Header::read(&mut self.lines, listener)?);
                    continue;
                }
                Frame::Row => {
                    let line = self.lines.number();
                    self.read_rows(palette, listener).map_err(|error| error.at_line(line))
                }
                Frame::LateRow { text, line } => {
                    self.decoded.clear();
                    self.cutter.cut(
                        sokoban::cells(self.framer.settings().stripped(&text)),
                        palette,
                        &mut self.decoded,
                    )?;
                    self.accept_decoded(line, palette, listener)
                }
                Frame::BlankRow { line } => {
                    self.doubts.blank_row(line, listener)?;
                    self.decoded.clear();
                    self.decoded.pad(self.least_width, Code::DOT)?;
                    self.accept(
                        None,
                        PlainRows { width: self.least_width, stride: self.least_width, count: 1 },
                        line,
                    )
                }
                Frame::Note(note) => Ok(Some(Event::Note(Note {
                    above_row: Some(self.size.rows).filter(|&row| row > 0),
                    ..note
                }))),
                Frame::EndOfBoard => self.end_board(listener),
                Frame::EndOfInput => Ok(None),
            };
        }
    }

    /// Takes a first line such as `sep=;`, and returns it if notes are kept.
    fn read_separator_line(&mut self, listener: &mut dyn Listener) -> Result<Option<Note>> {
        self.lines.fill(listener)?;
        let Some(separator) = csv::declared_separator(self.lines.peek()) else { return Ok(None) };
        if self.sniffs {
            self.set_delimiter(separator);
        }
        let line = self.lines.take_line();
        let note = Note {
            kind: NoteKind::Title,
            text: self.lines.bytes(line.text).to_vec(),
            above_row: None,
            line: line.number,
        };
        Ok((self.framer.settings().notes == Notes::Kept).then_some(note))
    }

    fn set_delimiter(&mut self, delimiter: Delimiter) {
        self.layout.delimiter = Some(delimiter);
        self.cutter = RowCutter::new(&self.layout);
        self.sniffs = false;
    }

    /// Reads the next line, which is a row, and with it as many like it as can be used where they lie.
    #[inline]
    fn read_rows(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        match self.layout.format {
            Format::Csv if self.sniffs => {
                let separator = sniff_separator(&mut self.lines, listener)?;
                if separator.is_none() {
                    self.doubts.suspect_title();
                }
                self.set_delimiter(separator.unwrap_or(Delimiter::byte(b',')));
            }
            Format::Life if self.size.rows == 0 => {
                self.least_width = life::width(&mut self.lines, self.framer.settings(), listener)?;
            }
            _ => {}
        }
        let is_verbatim = matches!(self.layout.format, Format::Text | Format::MovingAi)
            && self.layout.grain != Grain::Words;
        if is_verbatim && self.take_block(listener)? {
            return Ok(Some(Event::Rows));
        }
        self.read_row(palette, listener)
    }

    /// Takes the rows that can be used where they lie, if the next is one.
    #[inline]
    fn take_block(&mut self, listener: &mut dyn Listener) -> Result<bool> {
        let Some(rows) = self.find_block() else { return Ok(false) };
        let (line, row) = (self.lines.number(), self.size.rows);
        let range = self.lines.take(rows.count * rows.stride, rows.count);
        let mut rest = self.lines.bytes(range.clone());
        if self.doubts.minds_text(&rest[..rows.width]) {
            let texts = std::iter::from_fn(|| rest.split_off(..rows.stride)?.get(..rows.width));
            self.doubts.texts(texts, row, line, listener)?;
        }
        self.doubts.width(rows.width, line, listener)?;
        self.framer.saw_row(rows.width);
        self.accept(Some(range), rows, line).map(|_| true)
    }

    #[inline]
    fn find_block(&self) -> Option<PlainRows> {
        let (ready, settings) = (self.lines.ready(), self.framer.settings());
        let mut rows = if settings.strip || !settings.comments.is_empty() {
            // Few lines at a time: a long run that is cut short would be scanned again and again.
            let mut rows = plain_rows(&ready[..ready.len().min(1024 + self.size.cols)])?;
            let lines = ready.chunks(rows.stride).take(rows.count);
            rows.count = lines.take_while(|line| self.framer.continues_block(&line[..rows.width])).count();
            rows
        } else {
            // The tool reads a block again at once, so it should fit the fastest cache.
            plain_rows(&ready[..ready.len().min(BLOCK_BYTES.max(self.size.cols + 2))])
                .or_else(|| plain_rows(ready))?
        };
        if let Some(size) = self.declared_size() {
            rows.count = rows.count.min(size.rows.saturating_sub(self.size.rows));
        }
        (rows.count > 0).then_some(rows)
    }

    fn read_row(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        let line = self.lines.take_line();
        let (number, settings) = (line.number, self.framer.settings());
        let mut text = settings.stripped(self.lines.bytes(line.text.clone()));
        if self.layout.format == Format::Sokoban {
            text = sokoban::cells(text);
        }
        self.doubts.texts(std::iter::once(text), self.size.rows, number, listener)?;
        self.decoded.clear();
        if self.layout.grain != Grain::Words && text.is_ascii() && memchr::memchr(b'\r', text).is_none() {
            self.decoded.extend(Cells::Narrow(text))?;
        } else {
            let validity =
                self.cutter.read(line, &mut self.lines, settings, palette, &mut self.decoded, listener)?;
            self.doubts.validity(validity, number, listener)?;
        }
        self.decoded.pad(self.least_width, Code::DOT)?;
        self.accept_decoded(number, palette, listener)
    }

    fn accept_decoded(
        &mut self,
        line: usize,
        palette: &Palette,
        listener: &mut dyn Listener,
    ) -> Result<Option<Event>> {
        let width = self.decoded.len();
        self.doubts.words(self.decoded.cells(), self.size.rows, palette, line, listener)?;
        self.doubts.width(width, line, listener)?;
        self.framer.saw_row(width);
        self.accept(None, PlainRows { width, stride: width, count: 1 }, line)
    }

    #[inline(always)]
    fn accept(
        &mut self,
        in_place: Option<Range<usize>>,
        rows: PlainRows,
        line: usize,
    ) -> Result<Option<Event>> {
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
        self.doubts.end_board(listener)?;
        Ok(Some(Event::End(size)))
    }
}
