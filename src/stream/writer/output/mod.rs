//! Gives rows to the format's printer. It holds them first if the printer must see them before it can start.

mod lines;
mod size_notes;

use std::rc::Rc;

use crate::board::{Axis, Bits, Block, Board, CellKind, Cells, Code, Palette, Recode, Recoder, Size, Transform};
use crate::error::Result;
use crate::format::{Head, Layout, Lookahead, Note, NoteKind, Page, Printer, Printing, text};
use crate::stream::BoardStyle;
use crate::stream::in_place::Audit;
use crate::stream::notes::NoteQueue;
use crate::text::{LineEnd, SAMPLE_BYTES, SharedOutput};

/// Writes one board after another: [`Self::begin`], its rows, and [`Self::end`].
pub struct BoardWriter {
    style: BoardStyle,
    out: SharedOutput,
    /// It was made for the provenance of the latest head.
    printer: Box<dyn Printer>,
    printing: Printing,
    board: BoardInHand,
    /// Notes that wait for the row below them.
    notes: NoteQueue,
    above: Above,
    boards_written: usize,
    /// The notes above the coming board from the first that may state its size, and that size once it is known.
    size_notes: NoteQueue,
    old_size: Option<Size>,
    /// Whether the input is one whose notes may state a size. A format with a header has no need of them.
    pub(in crate::stream) minds_sizes: bool,
    /// Set if the output is to be read back.
    pub(in crate::stream) audit: Option<Audit>,
    /// The first thing that the output has not kept.
    pub(in crate::stream) loss: Option<&'static str>,
}

/// The board that is being written, or else the last.
struct BoardInHand {
    is_begun: bool,
    has_header: bool,
    head: Head,
    transform: Transform,
    size: Option<Size>,
    /// What the printer has yet to be told before it can start.
    lookahead: Lookahead,
    /// The rows so far, until it has been.
    held: Board,
    rows_written: usize,
    /// How many of those rows and columns are labels.
    margin: usize,
}

/// What the output ends in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    Nothing,
    /// A board that the next one would run into.
    OpenBoard,
    Other,
}

impl BoardWriter {
    /// Writes to `out`.
    pub(in crate::stream) fn new(style: BoardStyle, out: &SharedOutput) -> Self {
        let layout = Layout::of_format(&text::TEXT, CellKind::Characters);
        let board = BoardInHand {
            is_begun: false,
            has_header: false,
            head: Head::new(layout.clone()),
            transform: Transform::NONE,
            size: None,
            lookahead: Lookahead::Nothing,
            held: Board::default(),
            rows_written: 0,
            margin: 0,
        };
        let printing = Printing { layout, is_converted: false, guard: None, fill: None };
        let printer = (text::TEXT.printer)(printing.clone());
        let notes = NoteQueue::default();
        Self {
            style,
            out: out.clone(),
            printer,
            printing,
            board,
            notes,
            above: Above::Nothing,
            boards_written: 0,
            size_notes: NoteQueue::default(),
            old_size: None,
            minds_sizes: false,
            audit: None,
            loss: None,
        }
    }

    /// The number of boards so far.
    pub(in crate::stream) fn boards_written(&self) -> usize {
        self.boards_written
    }

    /// Comes before an input is read. `minds_sizes` tells whether its notes may state a board's size.
    pub(in crate::stream) fn begin_input(&mut self, minds_sizes: bool) {
        self.close_board();
        self.minds_sizes = minds_sizes;
    }

    /// Comes after an input, and writes the notes that no board has followed.
    pub(in crate::stream) fn end_input(&mut self) -> Result<()> {
        self.minds_sizes = false;
        self.write_size_notes(None)
    }

    /// Comes before the tool gets a board of the input.
    #[inline]
    pub(in crate::stream) fn begin_source(&mut self, size: Option<Size>) {
        self.old_size = size;
        if let Some(audit) = &mut self.audit {
            audit.begin_source(self.boards_written);
        }
    }

    /// Comes after the tool has written all that it makes of a board of the input.
    #[inline]
    pub(in crate::stream) fn end_source(&mut self, number: usize) -> Result<()> {
        if let Some(audit) = &mut self.audit {
            audit.end_source(number, self.boards_written);
        }
        self.drop_size_notes()
    }

    /// From now on lines end as the input's do.
    pub(in crate::stream) fn end_lines_with(&self, end: LineEnd) {
        self.out.borrow_mut().end_lines_with(end);
    }

    /// Starts a board that lies on the one with this `head` as `transform` says. `size` includes its margin.
    #[inline]
    pub fn begin(&mut self, head: &Head, size: Option<Size>, transform: Transform) {
        debug_assert!(self.board.rows_written == 0 && !self.board.held.has_rows());
        self.board.margin = head.margin();
        self.board.is_begun = true;
        self.board.head = head.clone();
        self.board.transform = transform;
        self.board.size = size;
        self.board.lookahead = match self.printer.lookahead() {
            _ if self.must_hold_for_size_notes() => Lookahead::WholeBoard,
            Lookahead::Size if size.is_some() => Lookahead::Nothing,
            Lookahead::EmptyWords if size.is_none() => Lookahead::AllCells,
            lookahead => lookahead,
        };
    }

    /// Makes the printer that boards with this head need, unless that is the one in use.
    #[inline]
    pub fn use_printer_for(&mut self, head: &Head) -> Result<&Printing> {
        if !Rc::ptr_eq(&head.provenance, &self.board.head.provenance) {
            self.printing = self.style.printing(&head.provenance)?;
            self.printer = (self.printing.layout.format.printer)(self.printing.clone());
            self.board.head = head.clone();
        }
        Ok(&self.printing)
    }

    /// For a board of known size that is too large to hold: if its format only has to see which cells it has, `sample`
    /// gives a board with the same ones.
    pub fn show_sample(&mut self, sample: impl FnOnce() -> Result<Board>, palette: &Palette) -> Result<()> {
        if matches!(self.board.lookahead, Lookahead::EmptyWords | Lookahead::AllCells) {
            self.survey(&sample()?, palette)?;
        }
        Ok(())
    }

    fn survey(&mut self, board: &Board, palette: &Palette) -> Result<()> {
        self.board.lookahead = Lookahead::Nothing;
        self.print(palette, |printer, page| printer.survey(board, page))
    }

    /// Fails if a cell cannot be written in the board that has been begun, for callers that must know before its rows.
    #[inline]
    pub fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.printer.check(code, palette)
    }

    /// Writes the next row.
    #[inline]
    pub fn row(&mut self, row: Cells<'_>, palette: &Palette) -> Result<()> {
        debug_assert!(self.board.is_begun);
        if self.board.lookahead == Lookahead::EmptyWords {
            self.board.lookahead = if palette.has_empty_word() { Lookahead::AllCells } else { Lookahead::Nothing };
        }
        if self.board.lookahead == Lookahead::EmptyEdges {
            if self.board.held.has_rows() || self.has_empty_edge(row, palette) {
                return self.hold_for_sample(row, palette);
            }
        } else if self.board.lookahead != Lookahead::Nothing {
            return self.board.held.push_row(row);
        }
        self.start_row(palette)?;
        self.print_row(row, None, palette)
    }

    /// Whether a row has an empty word that a reader might take for no cell.
    #[inline]
    fn has_empty_edge(&self, row: Cells<'_>, palette: &Palette) -> bool {
        let is_empty = |code| palette.text(code).is_empty();
        let (starts_empty, ends_empty) =
            (row.get(0).is_some_and(is_empty), row.iter().next_back().is_some_and(is_empty));
        if self.board.rows_written == 0 {
            ends_empty || starts_empty && self.board.margin == 0
        } else {
            starts_empty && ends_empty && row.iter().all(is_empty)
        }
    }

    /// Holds a row, and writes those that are held once they are more than a reader's sample has.
    fn hold_for_sample(&mut self, row: Cells<'_>, palette: &Palette) -> Result<()> {
        self.board.held.push_row(row)?;
        if self.board.held.cells().len() < SAMPLE_BYTES { Ok(()) } else { self.write_held(palette) }
    }

    fn write_held(&mut self, palette: &Palette) -> Result<()> {
        let mut held = std::mem::take(&mut self.board.held);
        self.all_rows(&held, &[], palette)?;
        held.clear();
        self.board.held = held;
        Ok(())
    }

    /// Writes the next rows.
    pub fn rows(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        if block.count > 1 && self.notes.is_empty() && self.board.lookahead == Lookahead::Nothing {
            self.start_row(palette)?;
            if self.print(palette, |printer, page| printer.block(block, page))? {
                if self.audit.is_some() {
                    block.rows().for_each(|row| self.digest_row(row, palette));
                }
                self.count_rows(block.count);
                return Ok(());
            }
            return block.rows().try_for_each(|row| self.print_row(row, None, palette));
        }
        block.rows().try_for_each(|row| self.row(row, palette))
    }

    /// Writes the next row so many `times` and answers yes, if the printer can take it as [`Printer::runs`].
    pub fn runs(&mut self, runs: &[(Code, usize)], times: usize, palette: &Palette) -> Result<bool> {
        if self.board.lookahead != Lookahead::Nothing {
            return Ok(false);
        }
        self.start_row(palette)?;
        if !self.notes.is_empty() || !self.print(palette, |printer, page| printer.runs(runs, times, page))? {
            return Ok(false);
        }
        if self.audit.is_some() {
            (0..times).for_each(|_| self.digest_row(Cells::default(), palette));
        }
        self.count_rows(times);
        Ok(true)
    }

    /// Writes all rows of the board, with the cells that `marked` has for each row in colour.
    pub fn all_rows(&mut self, board: &Board, marked: &[Bits], palette: &Palette) -> Result<()> {
        self.board.size = Some(board.size());
        self.survey(board, palette)?;
        for (index, row) in board.rows().enumerate() {
            self.start_row(palette)?;
            self.print_row(row, marked.get(index).filter(|marks| marks.len() > 0), palette)?;
        }
        Ok(())
    }

    /// Comes between the blocks of an input. A result that is begun by then takes the input's rows in their order.
    #[inline]
    pub(in crate::stream) fn forget_written_rows(&self) {
        let BoardInHand { is_begun, head, transform, rows_written, .. } = &self.board;
        if *is_begun {
            head.forget_above(|| transform.source(Axis::Row, *rows_written).unwrap_or(usize::MAX));
        }
    }

    /// Ends a board. One with no rows leaves no trace.
    #[inline]
    pub fn end(&mut self, palette: &Palette) -> Result<()> {
        if self.board.held.has_rows() {
            self.write_held(palette)?;
        }
        if self.board.rows_written > 0 {
            self.print(palette, |printer, page| printer.end(page))?;
            self.boards_written += 1;
            if let Some(audit) = &mut self.audit {
                audit.digest.end_board();
            }
        }
        self.close_board();
        Ok(())
    }

    /// Forgets the board in hand, which an error may have cut short.
    #[inline]
    pub(in crate::stream) fn close_board(&mut self) {
        if std::mem::take(&mut self.board.rows_written) > 0 && self.printer.needs_separator() {
            self.above = Above::OpenBoard;
        }
        if self.board.held.has_rows() {
            self.board.held.clear();
        }
        self.board.is_begun = false;
        self.board.has_header = false;
        self.notes.clear();
    }

    #[inline]
    fn print_row(&mut self, row: Cells<'_>, marked: Option<&Bits>, palette: &Palette) -> Result<()> {
        self.print(palette, |printer, page| printer.row(row, marked, page))?;
        self.digest_row(row, palette);
        self.count_rows(1);
        Ok(())
    }

    #[inline]
    fn digest_row(&mut self, row: Cells<'_>, palette: &Palette) {
        if let Some(audit) = &mut self.audit {
            audit.digest.add_row(row, &self.printing.layout, self.printing.fill.as_deref(), palette);
        }
    }

    /// Tells that so many rows have been written.
    #[inline(always)]
    fn count_rows(&mut self, count: usize) {
        self.board.rows_written += count;
        self.above = Above::Other;
    }

    /// Writes what comes before a row: a separator, a header, notes.
    #[inline]
    fn start_row(&mut self, palette: &Palette) -> Result<()> {
        if !std::mem::replace(&mut self.board.has_header, true) {
            if self.waits_for_size() {
                self.write_size_notes(self.new_size())?;
            }
            if self.above == Above::OpenBoard {
                self.above = Above::Other;
                if self.next_note().is_none() {
                    self.out.borrow_mut().end_line()?;
                }
            }
            let size = self.board.size.unwrap_or_default();
            self.print(palette, |printer, page| printer.begin(size, page))?;
        }
        while !self.notes.is_empty()
            && let Some(text) = self.next_note()
        {
            self.write_note(Note { kind: NoteKind::Separator, text: &text, above_row: None })?;
            self.notes.pop();
        }
        Ok(())
    }

    /// Lets the printer write.
    #[inline]
    fn print<T>(
        &mut self,
        palette: &Palette,
        work: impl FnOnce(&mut dyn Printer, &mut Page<'_>) -> Result<T>,
    ) -> Result<T> {
        let BoardInHand { head, transform, rows_written, .. } = &self.board;
        let mut out = self.out.borrow_mut();
        let mut page = Page { out: &mut out, palette, head, transform, row: *rows_written, loss: &mut self.loss };
        let outcome = work(&mut *self.printer, &mut page);
        if outcome.is_err() {
            out.abandon_line();
        }
        outcome
    }
}

impl Recode for BoardWriter {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.board.held.recode(recoder);
    }
}
