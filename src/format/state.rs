//! What a parser works on, and the events that it makes.

use std::ops::Range;
use std::rc::Rc;

use super::{Dialect, Head, Layout, LineRules, Needs, Plan, Provenance, ReadOptions, Role, Rows};
use crate::board::{Block, CellBuf, CellKind, Cells, Delimiter, OnlyWord, Palette, Size};
use crate::error::{Error, Result, counted};
use crate::scan::PlainRows;
use crate::text::{Input, Lines, Validity, not_utf8};

/// What a reader has come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A block of rows, which is in [`EventReader::block`](super::EventReader::block).
    Rows,
    /// A note, in [`EventReader::note`](super::EventReader::note). Notes below a board's last row follow its end.
    Note,
    EndOfBoard,
    EndOfInput,
}

/// A line that is not a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Note<'a> {
    pub kind: NoteKind,
    pub text: &'a [u8],
    /// The index of the row below the note, if the note stands inside a board.
    pub above_row: Option<usize>,
}

/// What a note does between two boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    /// A blank line or a comment, which ends a board where an input has many.
    Separator,
    /// A line that is skipped, and separates nothing.
    Title,
    /// A line above the header of a format that has no notes of its own there.
    Lead,
    /// A first line that says how all boards are read.
    Declaration,
}

/// A line that is a note only by its looks, so that no rule of a check can see it.
#[derive(Debug)]
pub struct UncheckedLine {
    /// The line and the column both count from 1.
    pub line: usize,
    pub column: usize,
    pub finding: String,
}

/// Reads boards in one format.
pub trait Parser {
    /// Reads on to the next event, which it makes with the methods of [`ParserState`].
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event>;

    /// Says that only one word matters from now on. Any other cell may then be given as any cell but that word.
    fn seek(&mut self, _word: &OnlyWord, _delimiter: &Delimiter) {}
}

/// What every parser works on: the input, and the place in it.
pub struct ParserState {
    pub(super) lines: Lines,
    pub(super) options: ReadOptions,
    pub(super) needs: Needs,
    pub(super) rules: LineRules,
    pub(super) dialect: Dialect,
    pub(super) layout: Layout,
    /// The size that a header promises for the board, from that header to the board's end.
    pub(super) declared_size: Option<Size>,
    /// The cells of the rows that are being split, and then of the latest rows.
    pub(super) cells: CellBuf,
    /// The text of the latest note.
    pub(super) note_text: Vec<u8>,
    /// The head of the latest board, from its first row on.
    pub(super) head: Head,
    /// Takes the lines that are notes only by their looks, for a tool that asks for them.
    pub(super) report_unchecked: Option<Box<dyn FnMut(UncheckedLine) -> Result<()>>>,
    /// The first thing in the input that no printer will write again.
    pub(super) loss: Option<Error>,
    /// On a board of characters, whether the printer may spell some line otherwise than the input does.
    pub(super) respells_lines: bool,
    pub(super) name: Vec<u8>,
    /// The size of the current board so far, or else of the board that ended last.
    size: Size,
    is_in_board: bool,
    boards_begun: usize,
    pub(super) board_line: usize,
    latest: PlainRows,
    latest_line: usize,
    /// Where the latest rows lie in `lines`, if they were not split into `cells`.
    in_place: Option<Range<usize>>,
    note_kind: NoteKind,
    /// Under `--strict`, the width of the board's first row.
    first_width: Option<usize>,
}

impl ParserState {
    /// The state at the start of an input that is in this dialect.
    pub(super) fn new(lines: Lines, input: &Input, dialect: Dialect, options: &ReadOptions, needs: Needs) -> Self {
        let layout = Layout::of_dialect(&dialect, options);
        Self {
            lines,
            head: Head::new(layout.clone()),
            layout,
            name: input.name().to_vec(),
            declared_size: None,
            cells: CellBuf::default(),
            note_text: Vec::new(),
            report_unchecked: None,
            loss: None,
            respells_lines: !dialect.margins.is_empty(),
            size: Size::default(),
            is_in_board: false,
            boards_begun: 0,
            board_line: 0,
            latest: PlainRows { width: 0, stride: 0, count: 0 },
            latest_line: 0,
            in_place: None,
            note_kind: NoteKind::Separator,
            first_width: None,
            rules: LineRules::of_dialect(&dialect, options, &needs),
            options: options.clone(),
            needs,
            dialect,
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

    /// The text of a row's line, without what stands around its cells.
    #[inline]
    pub(super) fn row_text<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        self.layout.margins.inside(self.rules.stripped(line))
    }

    /// The roles of the next line and of those after it, as far as the sample goes.
    #[inline]
    pub(super) fn planned_roles(&self) -> &[Role] {
        let roles = self.dialect.plan.as_ref().and_then(|plan| plan.roles.get(self.lines.number() - 1..));
        roles.unwrap_or_default()
    }

    /// Whether the line `lines_on` after the next one may be no row, although it is as wide as the rows above it.
    #[inline]
    pub(super) fn may_be_note(&self, lines_on: usize, text: &[u8]) -> bool {
        match (self.planned_roles().get(lines_on), &self.dialect.plan) {
            (Some(&role), _) => role != Role::Row,
            (None, Some(plan)) => {
                plan.has_titles && text.len() < Plan::LONGEST_NOTE && (plan.later_role)(text) != Role::Row
            }
            (None, None) => false,
        }
    }

    /// Whether a plan tells of notes between the boards.
    #[inline]
    pub(super) fn has_titles(&self) -> bool {
        self.dialect.plan.as_ref().is_some_and(|plan| plan.has_titles)
    }

    /// The width beyond which blanks are no cells in the next row, if there is one.
    #[inline]
    pub(super) fn width_limit(&self) -> Option<usize> {
        let Plan { widths, .. } = self.dialect.plan.as_deref()?;
        let planned = widths.get(self.boards_begun - usize::from(self.is_in_board)).copied();
        planned.max(self.is_in_board.then_some(self.size.cols))
    }

    /// Records something that is read and not kept, which only matters where the result replaces the input.
    #[cold]
    pub(super) fn lose(&mut self, line: usize, what: &str) {
        self.loss.get_or_insert_with(|| would_lose(what).at_line(line));
    }

    /// Under `--strict`, refuses a row that is not as wide as the board's first.
    #[inline(always)]
    pub(super) fn check_width(&mut self, width: usize, line: usize) -> Result<()> {
        if self.options.is_strict && self.rules.rows == Rows::Sure { self.check_strictly(width, line) } else { Ok(()) }
    }

    fn check_strictly(&mut self, width: usize, line: usize) -> Result<()> {
        let first = self.first_width.replace(width).unwrap_or(width);
        let lacks_corner = self.rows() == 1 && first + 1 == width && self.dialect.has_labels(self.boards_begun - 1);
        if width == first || lacks_corner {
            return Ok(());
        }
        let cause = format!("this row has {} and the one above has {first}", counted(width, "cell"));
        Err(Error::new(cause, "make them equally wide, or leave out --strict").at_line(line))
    }

    /// Refuses bytes that are not UTF-8.
    #[inline]
    pub(super) fn check_validity(&self, validity: Validity, line: usize) -> Result<()> {
        if self.minds(validity) { Err(not_utf8().at_line(line)) } else { Ok(()) }
    }

    /// Whether [`Self::check_validity`] would fail.
    #[inline]
    pub(super) fn minds(&self, validity: Validity) -> bool {
        validity == Validity::StrayBytes && self.options.characters != CellKind::Bytes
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

    /// Puts the layout and the line rules in the head, with what the format's parser has added to them.
    #[cold]
    fn settle_layout(&mut self) {
        self.head.provenance = Rc::new(Provenance { layout: self.layout.clone(), rules: Some(self.rules.clone()) });
    }

    /// Delivers [`Self::note_text`] as a note.
    #[inline]
    pub(super) fn note(&mut self, kind: NoteKind) -> Event {
        self.note_kind = kind;
        Event::Note
    }

    /// The latest rows.
    #[inline(always)]
    pub(super) fn latest_block(&self) -> Block<'_> {
        let PlainRows { width, stride, count } = self.latest;
        let cells = match &self.in_place {
            Some(range) => Cells::U8(self.lines.bytes(range.clone())),
            None => self.cells.cells(),
        };
        Block { cells, width, stride, count, first_row: self.size.rows - count }
    }

    /// The line on which the latest rows start.
    pub(super) fn latest_line(&self) -> usize {
        self.latest_line
    }

    /// The latest note.
    pub(super) fn latest_note(&self) -> Note<'_> {
        let is_inside = self.is_in_board || self.declared_size.is_some() && self.note_kind != NoteKind::Lead;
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

/// The error for a result that is to replace its input, and lacks something that the input had.
pub fn would_lose(what: &str) -> Error {
    Error::new(format!("the result would lose {what}, so the file is left as it was"), "send it to a new file")
}
