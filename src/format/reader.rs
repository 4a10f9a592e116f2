//! The one reader of boards. It lends blocks of rows, notes, and the end of each board, whatever the format.

use std::ops::Range;
use std::rc::Rc;

use super::common::Once;
use super::common::binary::Binary;
use super::head::NamedInput;
use super::staging::Staging;
use super::{Boards, CellForm, Format, Head, Layout, Notes, Provenance, Rows, Settings, markdown, pnm};
use crate::board::{Block, Board, CellBuf, CellKind, Cells, Numbers, Palette, Recode, Recoder, Size};
use crate::error::{Error, Result, counted};
use crate::scan::PlainRows;
use crate::text::{ByteOrderMark, Input, Lines, Source, Validity};

/// What a reader has come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// They are in [`Reader::block`].
    Rows,
    /// It is in [`Reader::note`]. Those after a board's last row come after its end.
    Note,
    EndOfBoard,
    EndOfInput,
}

/// A line that is not a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Note<'a> {
    pub kind: NoteKind,
    pub text: &'a [u8],
    /// The index of the row below it, if it stands inside a board.
    pub above_row: Option<usize>,
}

/// What a note does between two boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    /// A blank line or a comment, which ends a board where an input has many.
    Separator,
    /// A line that is skipped or declares something, and separates nothing.
    Title,
}

/// What a reader has to say besides its events. None changes how the input is read.
#[derive(Debug)]
pub enum Remark {
    /// The input was read, but almost surely not as its author meant.
    Warning(Error),
    /// It may have been meant otherwise, but nothing is lost if it was not.
    Hint(Error),
    Misprint(Misprint),
}

/// A line that one wrong character keeps from being a row.
#[derive(Debug)]
pub struct Misprint {
    /// Both from 1.
    pub line: usize,
    pub column: usize,
    /// How a check of the board words it, and how all other tools do.
    pub finding: String,
    pub warning: Error,
}

/// A format's way of reading.
pub trait Parser {
    /// Reads on to the next event, which it makes with the methods of [`Reading`].
    fn next(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event>;
}

/// What every parser works on: the input, and the place in it.
pub struct Reading {
    pub(super) lines: Lines,
    /// A parser may add what its format implies.
    pub(super) settings: Settings,
    pub(super) layout: Layout,
    /// The size that a header promises for the board, from that header to the board's end.
    pub(super) declared_size: Option<Size>,
    /// The cells of the rows that are being cut, and then of the latest rows.
    pub(super) cells: CellBuf,
    /// The text of the latest note.
    pub(super) note_text: Vec<u8>,
    /// Of the latest board, from its first row on.
    pub(super) head: Head,
    pub(super) remarks: Vec<Remark>,
    /// The first thing in the input that no printer will write again.
    loss: Option<Error>,
    name: Vec<u8>,
    /// Of the board so far, and then of the board that ended last.
    size: Size,
    is_in_board: bool,
    boards_begun: usize,
    board_line: usize,
    latest: PlainRows,
    latest_line: usize,
    /// Where the latest rows lie in `lines`, if they were not cut into `cells`.
    in_place: Option<Range<usize>>,
    note_kind: NoteKind,
    /// The width of the board's first row that is not a blank line.
    first_width: Option<usize>,
    pub(super) widths_warning: Once,
    stray_bytes_warning: Once,
    /// Whether no option vouches for the format, so that signs of another are worth a warning.
    pub(super) is_guessed: bool,
    binary: Option<Binary>,
}

impl Reading {
    /// The rows of the current board so far.
    #[inline]
    pub(super) fn rows(&self) -> usize {
        if self.is_in_board { self.size.rows } else { 0 }
    }

    /// The number of boards so far.
    pub(super) fn boards(&self) -> usize {
        self.boards_begun
    }

    /// The width of the latest row, of this board or an earlier one.
    #[inline]
    pub(super) fn last_width(&self) -> usize {
        self.latest.width
    }

    /// The size of the current board so far, or else of the one that ended last.
    pub(super) fn last_size(&self) -> Size {
        self.size
    }

    /// The width that the rows of the current board are expected to have.
    pub(super) fn first_width(&self) -> Option<usize> {
        self.first_width
    }

    /// Queues a warning about a line.
    #[cold]
    pub(super) fn warn(&mut self, line: usize, cause: impl Into<String>, remedy: impl Into<String>) {
        self.remarks.push(Remark::Warning(Error::new(cause, remedy).at_line(line)));
    }

    /// Tells of something that is read and not kept, which only matters where the result replaces the input.
    #[cold]
    pub(super) fn lose(&mut self, line: usize, what: &str) {
        let loss = || Error::new(format!("the result would lose {what}"), "send it to a new file").at_line(line);
        self.loss.get_or_insert_with(loss);
    }

    /// Warns if a row is not as wide as the board's first.
    #[inline(always)]
    pub(super) fn check_width(&mut self, width: usize, line: usize) {
        let first = *self.first_width.get_or_insert(width);
        if width != first && !self.lacks_corner(width) && self.widths_warning.fire() {
            let remedy = "use --ragged if rows may be short, or --skip for a title";
            self.warn(line, format!("this row has {} and the first has {first}", counted(width, "cell")), remedy);
        }
    }

    /// Whether this row shows that the labels above it have no corner. It then sets the width for the rest.
    #[cold]
    fn lacks_corner(&mut self, width: usize) -> bool {
        let lacks_corner =
            self.settings.has_labels && self.rows() == 1 && self.first_width.map(|first| first + 1) == Some(width);
        if lacks_corner {
            self.first_width = Some(width);
        }
        lacks_corner
    }

    /// Warns of bytes that are not UTF-8.
    #[inline]
    pub(super) fn check_validity(&mut self, validity: Validity, line: usize) {
        if self.minds(validity) {
            self.warn_of_stray_bytes(line);
        }
    }

    #[cold]
    fn warn_of_stray_bytes(&mut self, line: usize) {
        self.stray_bytes_warning.fire();
        if let Some(Binary { kind, remedy }) = self.binary.take() {
            return self.warn(0, format!("this is {kind}, and not text"), remedy);
        }
        let cause = "the row has bytes that are not UTF-8, which are kept as they are";
        self.warn(line, cause, "use --bytes if every byte is a character, or convert the file with iconv");
    }

    /// Whether [`Self::check_validity`] would warn.
    #[inline]
    pub(super) fn minds(&self, validity: Validity) -> bool {
        validity == Validity::StrayBytes && self.stray_bytes_warning.is_due()
    }

    /// Takes the next lines, and delivers them as rows where they lie.
    #[inline(always)]
    pub(super) fn rows_in_place(&mut self, rows: PlainRows) -> Event {
        let line = self.lines.number();
        self.in_place = Some(self.lines.take(rows.count * rows.stride, rows.count));
        self.deliver(rows, line)
    }

    /// Delivers [`Self::cells`] as `count` equally wide rows, the first of which is on `line`.
    #[inline]
    pub(super) fn rows_of_cells(&mut self, count: usize, line: usize) -> Event {
        let width = if count == 1 { self.cells.len() } else { self.cells.len() / count };
        debug_assert_eq!(width * count, self.cells.len());
        self.in_place = None;
        self.deliver(PlainRows { width, stride: width, count }, line)
    }

    #[inline(always)]
    fn deliver(&mut self, rows: PlainRows, line: usize) -> Event {
        if !self.is_in_board {
            self.is_in_board = true;
            self.size = Size::default();
            self.boards_begun += 1;
            self.board_line = line;
            if self.boards_begun == 1 {
                self.settle_layout();
            }
        }
        self.size = Size { rows: self.size.rows + rows.count, cols: self.size.cols.max(rows.width) };
        self.latest = rows;
        self.latest_line = line;
        Event::Rows
    }

    /// The first row has shown all that the layout left open.
    #[cold]
    fn settle_layout(&mut self) {
        let input = NamedInput { name: self.name.clone(), settings: self.settings.clone() };
        self.head.provenance = Rc::new(Provenance { layout: self.layout.clone(), input: Some(input) });
    }

    /// Delivers [`Self::note_text`] as a note.
    #[inline]
    pub(super) fn note(&mut self, kind: NoteKind) -> Event {
        self.note_kind = kind;
        Event::Note
    }

    /// The latest rows.
    #[inline]
    pub(super) fn latest_block(&self) -> Block<'_> {
        let PlainRows { width, stride, count } = self.latest;
        let cells = match &self.in_place {
            Some(range) => Cells::Narrow(self.lines.bytes(range.clone())),
            None => self.cells.cells(),
        };
        Block { cells, width, stride, count, first_row: self.size.rows - count }
    }

    /// The line of the first of them.
    pub(super) fn latest_line(&self) -> usize {
        self.latest_line
    }

    /// The latest note.
    pub(super) fn latest_note(&self) -> Note<'_> {
        let is_inside = self.is_in_board || self.declared_size.is_some();
        Note { kind: self.note_kind, text: &self.note_text, above_row: is_inside.then_some(self.rows()) }
    }

    /// Ends a board that has rows.
    #[inline(always)]
    pub(super) fn end_board(&mut self) -> Event {
        debug_assert!(self.is_in_board);
        self.is_in_board = false;
        self.first_width = None;
        self.declared_size = None;
        Event::EndOfBoard
    }
}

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
        Self::start(Lines::new(source), input, settings).map_err(|error| error.in_file(input.name()))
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
        if settings.keeps_text {
            lines.record();
        }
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
        if format.is_collection {
            settings.boards = Boards::Many;
        }
        let layout = Layout::of_format(format, settings.characters).delimited_by(settings.delimiter.as_ref());
        let mut reading = Reading {
            lines,
            head: Head::new(layout.clone()),
            layout,
            name: input.name().to_vec(),
            declared_size: None,
            cells: CellBuf::default(),
            note_text: Vec::new(),
            remarks: Vec::new(),
            loss: None,
            size: Size::default(),
            is_in_board: false,
            boards_begun: 0,
            board_line: 0,
            latest: PlainRows { width: 0, stride: 0, count: 0 },
            latest_line: 0,
            in_place: None,
            note_kind: NoteKind::Separator,
            first_width: None,
            widths_warning: Once::only_if(settings.rows == Rows::Even),
            stray_bytes_warning: Once::only_if(settings.characters != CellKind::Bytes),
            is_guessed,
            binary,
            settings,
        };
        if is_guessed && reading.binary.is_some() {
            reading.check_validity(Validity::StrayBytes, 0);
            // Whatever else could be said of it is beside the point.
            reading.is_guessed = false;
            reading.widths_warning = Once::NEVER;
        }
        let parser = (format.parser)(&mut reading)?;
        if reading.settings.is_numeric {
            if reading.layout.kind != CellKind::Words {
                let remedy = "name the separator with -d, or the format with --from, or write a class such as [1-5]";
                return Err(Error::new("--numeric is for words, and these cells are characters", remedy));
            }
            reading.layout.numbers = Numbers::Values;
        }
        if reading.is_guessed
            && reading.settings.format.is_none()
            && format.may_have_labels
            && format.cells != CellForm::Values
        {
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

    /// The line of the latest [`Event::Note`]. Its text may be left out under [`Notes::Dropped`].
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
    pub fn take_text(&mut self) -> Option<Vec<u8>> {
        self.reading.lines.play_back()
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
        self.staging.as_ref().map_or(self.reading.size, |staging| staging.size)
    }

    /// The number of the latest board, from 1, or 0 before the first.
    #[inline]
    pub fn board_number(&self) -> usize {
        self.staging.as_ref().map_or(self.reading.boards_begun, |staging| staging.boards)
    }

    /// The line of the latest board's first row.
    pub fn board_line(&self) -> usize {
        self.reading.board_line
    }

    /// The line of the first row of [`Self::block`]. Its other rows follow as [`Self::line_of`] says.
    pub fn line(&self) -> usize {
        self.staging.as_ref().map_or(self.reading.latest_line, |staging| staging.latest.line)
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
            labels.recode(recoder);
        }
    }
}
