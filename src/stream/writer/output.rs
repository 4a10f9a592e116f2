//! Gives rows to the format's printer, and holds them first if the printer must see them before it can start.

use std::rc::Rc;

use super::in_hand::{BoardInHand, Progress};
use super::notes::{Above, NoteWriter};
use crate::board::{Axis, Bits, Block, Board, CellKind, Cells, Code, Palette, Remap, Remapper, Size, Transform};
use crate::error::Result;
use crate::format::{Head, Layout, Lookahead, Note, NoteKind, Printer, WriteContext, WriteOptions, text};
use crate::stream::BoardStyle;
use crate::stream::in_place::Audit;
use crate::text::{CapturedLines, LineEnd, SAMPLE_BYTES, SharedOutput};

/// The output that the tool's writer and the reader's writer share.
pub struct BoardOutput {
    style: BoardStyle,
    out: SharedOutput,
    /// The printer for the current input's format, and the options that it was made with.
    printer: Box<dyn Printer>,
    options: WriteOptions,
    board: BoardInHand,
    pub notes: NoteWriter,
    pub boards_written: usize,
    /// The first thing of the input that the output could not keep, as a message names it.
    pub loss: Option<&'static str>,
    /// The audit of the output, if that is a draft that is to replace the input.
    pub audit: Option<Audit>,
}

/// The methods that a reader calls.
impl BoardOutput {
    /// Starts an input. `minds_sizes` tells whether its notes may state a board's size.
    pub fn begin_input(&mut self, minds_sizes: bool) {
        // An error may have cut the last board short.
        self.close_board();
        self.notes.minds_sizes = minds_sizes;
    }

    /// Ends an input, and writes the notes that no board has followed.
    pub fn end_input(&mut self) -> Result<()> {
        self.notes.minds_sizes = false;
        self.notes.write_size_notes(None, &mut self.loss)
    }

    /// Records that the tool has been given a board of the input, with its size if that is known.
    #[inline]
    pub fn begin_source(&mut self, size: Option<Size>) {
        self.notes.old_size = size;
        if let Some(audit) = &mut self.audit {
            audit.begin_source(self.boards_written);
        }
    }

    /// Records that the tool has written all its results for board `number`.
    #[inline]
    pub fn end_source(&mut self, number: usize) -> Result<()> {
        if let Some(audit) = &mut self.audit {
            audit.end_source(number, self.boards_written);
        }
        if self.notes.waits_for_size() {
            // The board has left no result, so no size is true.
            self.notes.write_size_notes(Some(Size::default()), &mut self.loss)?;
        }
        // The notes inside a board that has left no result must not go into the next.
        self.close_board();
        Ok(())
    }

    /// Ends all further lines with `end`.
    pub fn end_lines_with(&self, end: LineEnd) {
        self.out.borrow_mut().end_lines_with(end);
    }

    /// Writes a note, now or when the row below it comes.
    pub fn note(&mut self, note: Note<'_>) -> Result<()> {
        self.notes.take(note, &self.board)
    }

    /// Writes whole lines of a board as they stand, but for their ends.
    pub fn copy_lines(&mut self, lines: &CapturedLines, head: &Head) -> Result<()> {
        self.use_printer_for(head)?;
        self.notes.write_size_notes(None, &mut self.loss)?;
        // Like a title, copied lines do not separate themselves from a board above.
        lines.iter().try_for_each(|text| self.notes.write(NoteKind::Title, text))
    }

    /// Ends a board whose lines have been copied.
    pub fn end_copy(&mut self) {
        if let Some(audit) = &mut self.audit {
            audit.digest.end_board();
        }
        if self.printer.needs_separator() {
            self.notes.above = Above::OpenBoard;
        }
    }

    /// Frees what the head knows about the rows that have been written, such as their colours. A result that is begun
    /// while its input is still being read takes the rows in their order.
    #[inline]
    pub fn forget_written_rows(&self) {
        let BoardInHand { progress, head, transform, rows_written, .. } = &self.board;
        if *progress != Progress::Closed {
            let next_row = || transform.source(Axis::Row, rows_written.saturating_sub(head.margin()));
            head.forget_above(|| next_row().unwrap_or(usize::MAX));
        }
    }
}

/// The methods that write a tool's boards. Each is described at [`Writer`](super::Writer).
impl BoardOutput {
    pub(super) fn new(style: BoardStyle, out: &SharedOutput) -> Self {
        let layout = Layout::of_format(&text::TEXT, CellKind::Characters);
        let options = WriteOptions { layout: layout.clone(), is_converted: false, guard: None, fill: None };
        Self {
            out: out.clone(),
            printer: (text::TEXT.printer)(options.clone()),
            options,
            board: BoardInHand::closed(Head::new(layout)),
            notes: NoteWriter::new(out, style.to.is_some()),
            boards_written: 0,
            loss: None,
            audit: None,
            style,
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, head: &Head, size: Option<Size>, transform: Transform) {
        debug_assert!(self.board.rows_written == 0 && !self.board.held.has_rows());
        self.board.progress = Progress::Begun;
        self.board.head = head.clone();
        self.board.transform = transform;
        self.board.size = size;
        self.board.lookahead = match self.printer.lookahead() {
            _ if self.notes.holds_up(&self.board) => Lookahead::WholeBoard,
            Lookahead::Size if size.is_some() => Lookahead::Nothing,
            Lookahead::EmptyWords if size.is_none() => Lookahead::AllCells,
            lookahead => lookahead,
        };
    }

    /// Makes the printer that boards with this head need, unless it is already in use.
    #[inline]
    pub(super) fn use_printer_for(&mut self, head: &Head) -> Result<&WriteOptions> {
        if !Rc::ptr_eq(&head.provenance, &self.board.head.provenance) {
            self.options = self.style.write_options(&head.provenance)?;
            self.printer = (self.options.layout.format.printer)(self.options.clone());
            self.board.head = head.clone();
        }
        Ok(&self.options)
    }

    pub(super) fn show_sample(&mut self, sample: impl FnOnce() -> Result<Board>, palette: &Palette) -> Result<()> {
        if matches!(self.board.lookahead, Lookahead::EmptyWords | Lookahead::AllCells) {
            self.survey(&sample()?, palette)?;
        }
        Ok(())
    }

    fn survey(&mut self, board: &Board, palette: &Palette) -> Result<()> {
        self.board.lookahead = Lookahead::Nothing;
        self.print(palette, |printer, context| printer.survey(board, context))
    }

    #[inline]
    pub(super) fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.printer.check(code, palette)
    }

    #[inline]
    pub(super) fn row(&mut self, row: Cells<'_>, palette: &Palette) -> Result<()> {
        debug_assert!(self.board.progress != Progress::Closed);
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
            ends_empty || starts_empty && self.board.head.margin() == 0
        } else {
            starts_empty && ends_empty && row.iter().all(is_empty)
        }
    }

    /// Holds a row, and writes the held rows once they would fill a reader's sample.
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

    pub(super) fn rows(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        if block.count > 1 && self.notes.is_empty() && self.board.lookahead == Lookahead::Nothing {
            self.start_row(palette)?;
            if self.print(palette, |printer, context| printer.block(block, context))? {
                if self.audit.is_some() {
                    block.rows().for_each(|row| self.digest_row(row, palette));
                }
                self.count_rows(block.count);
                return Ok(());
            }
        }
        block.rows().try_for_each(|row| self.row(row, palette))
    }

    /// Writes a row `times` times through [`Printer::runs`]. Returns false if the row must be written cell by cell.
    pub(super) fn runs(&mut self, runs: &[(Code, usize)], times: usize, palette: &Palette) -> Result<bool> {
        if self.board.lookahead != Lookahead::Nothing {
            return Ok(false);
        }
        self.start_row(palette)?;
        if !self.notes.is_empty() || !self.print(palette, |printer, context| printer.runs(runs, times, context))? {
            return Ok(false);
        }
        if self.audit.is_some() {
            (0..times).for_each(|_| self.digest_row(Cells::default(), palette));
        }
        self.count_rows(times);
        Ok(true)
    }

    pub(super) fn all_rows(&mut self, board: &Board, marked: &[Bits], palette: &Palette) -> Result<()> {
        self.board.size = Some(board.size());
        self.survey(board, palette)?;
        for (index, row) in board.rows().enumerate() {
            self.start_row(palette)?;
            self.print_row(row, marked.get(index).filter(|marks| marks.len() > 0), palette)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn end(&mut self, palette: &Palette) -> Result<()> {
        if self.board.held.has_rows() {
            self.write_held(palette)?;
        }
        if self.board.rows_written > 0 {
            self.print(palette, |printer, context| printer.end(context))?;
            self.boards_written += 1;
            if let Some(audit) = &mut self.audit {
                audit.digest.end_board();
            }
        }
        self.close_board();
        Ok(())
    }

    /// Forgets the board in hand.
    #[inline]
    fn close_board(&mut self) {
        if std::mem::take(&mut self.board.rows_written) > 0 && self.printer.needs_separator() {
            self.notes.above = Above::OpenBoard;
        }
        if self.board.held.has_rows() {
            self.board.held.clear();
        }
        self.board.progress = Progress::Closed;
        self.notes.close_board();
    }

    #[inline]
    fn print_row(&mut self, row: Cells<'_>, marked: Option<&Bits>, palette: &Palette) -> Result<()> {
        self.print(palette, |printer, context| printer.row(row, marked, context))?;
        self.digest_row(row, palette);
        self.count_rows(1);
        Ok(())
    }

    #[inline]
    fn digest_row(&mut self, row: Cells<'_>, palette: &Palette) {
        if let Some(audit) = &mut self.audit {
            audit.digest.add_row(row, &self.options.layout, self.options.fill.as_deref(), palette);
        }
    }

    /// Records that `count` more rows have been written.
    #[inline(always)]
    fn count_rows(&mut self, count: usize) {
        self.board.rows_written += count;
        self.notes.above = Above::Other;
    }

    /// Writes what comes before a row: a separator, a header, notes.
    #[inline]
    fn start_row(&mut self, palette: &Palette) -> Result<()> {
        if self.board.progress != Progress::BelowHeader {
            self.board.progress = Progress::BelowHeader;
            if self.notes.waits_for_size() {
                self.notes.write_size_notes(self.board.new_size(), &mut self.loss)?;
            }
            self.notes.separate(&self.board)?;
            let size = self.board.size.unwrap_or_default();
            self.print(palette, |printer, context| printer.begin(size, context))?;
        }
        self.notes.write_due_notes(&self.board)
    }

    /// Calls `work` with the printer and its context. On an error, the unfinished line is abandoned.
    #[inline]
    fn print<T>(
        &mut self,
        palette: &Palette,
        work: impl FnOnce(&mut dyn Printer, &mut WriteContext<'_>) -> Result<T>,
    ) -> Result<T> {
        let BoardInHand { head, transform, rows_written, .. } = &self.board;
        let mut out = self.out.borrow_mut();
        let mut context =
            WriteContext { out: &mut out, palette, head, transform, row: *rows_written, loss: &mut self.loss };
        let outcome = work(&mut *self.printer, &mut context);
        if outcome.is_err() {
            out.abandon_line();
        }
        outcome
    }
}

impl Remap for BoardOutput {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.board.held.remap(remapper);
    }
}
