//! What a parser works on, and the events and remarks that it makes.

use std::ops::Range;
use std::rc::Rc;

use super::common::Once;
use super::common::binary::Binary;
use super::head::NamedInput;
use super::{Format, Head, Layout, Provenance, Rows, Settings};
use crate::board::{Block, CellBuf, CellKind, Cells, Palette, Size};
use crate::error::{Error, Result, counted};
use crate::scan::PlainRows;
use crate::text::{Input, Lines, Validity};

/// What a reader has come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// They are in [`Reader::block`](super::Reader::block).
    Rows,
    /// It is in [`Reader::note`](super::Reader::note). Those after a board's last row come after its end.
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
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum NoteKind {
    /// A blank line or a comment, which ends a board where an input has many.
    #[default]
    Separator,
    /// A line that is skipped, and separates nothing.
    Title,
    /// A first line that says how all boards are read.
    Declaration,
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
    pub(super) loss: Option<Error>,
    /// On a board of characters, whether the printer may spell some line otherwise than the input does.
    pub(super) respells_lines: bool,
    pub(super) name: Vec<u8>,
    /// Of the board so far, and then of the board that ended last.
    size: Size,
    pub(super) is_in_board: bool,
    boards_begun: usize,
    pub(super) board_line: usize,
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
    /// At the start of an input that is in this format.
    pub(super) fn new(
        lines: Lines,
        input: &Input,
        format: &'static Format,
        settings: Settings,
        is_guessed: bool,
    ) -> Self {
        let layout = Layout::of_format(format, settings.characters).delimited_by(settings.delimiter.as_ref());
        Self {
            lines,
            head: Head::new(layout.clone()),
            layout,
            name: input.name().to_vec(),
            declared_size: None,
            cells: CellBuf::default(),
            note_text: Vec::new(),
            remarks: Vec::new(),
            loss: None,
            respells_lines: false,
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
            binary: None,
            settings,
        }
    }

    /// Tells that the input starts as a file that is no text. Where an option names the format, the warning waits for a
    /// stray byte.
    pub(super) fn suspect_binary(&mut self, binary: Binary) {
        self.binary = Some(binary);
        if self.is_guessed {
            self.check_validity(Validity::StrayBytes, 0);
            // Whatever else could be said of it is beside the point.
            self.is_guessed = false;
            self.widths_warning = Once::NEVER;
        }
    }

    /// The rows of the current board so far.
    #[inline]
    pub(super) fn rows(&self) -> usize {
        if self.is_in_board { self.size.rows } else { 0 }
    }

    /// The number of boards so far.
    #[inline]
    pub(super) fn boards(&self) -> usize {
        self.boards_begun
    }

    /// The width of the latest row, of this board or an earlier one.
    #[inline]
    pub(super) fn last_width(&self) -> usize {
        self.latest.width
    }

    /// The size of the current board so far, or else of the one that ended last.
    #[inline]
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
