//! The [`Writer`], to which a tool pushes its boards.
//!
//! A row first passes the adapter that its board's head calls for, if any: `labels` puts the labels back, and
//! `format::screen::wide` mends wide characters. Then `output` gives the row to the printer, and `notes` adds notes.

mod in_hand;
mod notes;
mod output;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

pub use output::BoardOutput;

use super::BoardStyle;
use super::labels::LabelWriter;
use crate::board::{Bits, Block, Board, CellBuf, Cells, Code, Palette, Size, Transform};
use crate::error::Result;
use crate::format::screen::wide::WideWriter;
use crate::format::{Head, Layout, Note, NoteKind, WriteOptions};
use crate::text::SharedOutput;

/// Writes one board after another: [`Self::begin`], its rows, and [`Self::end`].
pub struct Writer {
    style: BoardStyle,
    adapters: RowAdapters,
    output: Rc<RefCell<BoardOutput>>,
}

/// The adapters that the current board's rows pass through. A board has at most one.
#[derive(Default)]
struct RowAdapters {
    labels: Option<Box<LabelWriter>>,
    wide: Option<Box<WideWriter>>,
}

impl RowAdapters {
    /// Sets up the adapters for a board, and returns the size that the printer will see, if that is known.
    #[inline]
    fn begin(
        &mut self,
        head: &Head,
        size: Option<Size>,
        transform: &Transform,
        options: &WriteOptions,
    ) -> Option<Size> {
        self.labels =
            head.labels.clone().map(|labels| Box::new(LabelWriter::new(labels, size, transform.clone(), options)));
        if WideWriter::is_needed(head.layout()) {
            return self.wide.get_or_insert_default().begin(size, transform.orientation, &options.layout);
        }
        self.wide = None;
        if self.labels.is_some() { size.map(LabelWriter::outer_size) } else { size }
    }

    #[inline]
    fn are_absent(&self) -> bool {
        self.labels.is_none() && self.wide.is_none()
    }

    /// Gives `emit` what is written for the board's next row.
    #[inline]
    fn row(&mut self, row: Cells<'_>, palette: &Palette, mut emit: impl FnMut(Cells<'_>) -> Result<()>) -> Result<()> {
        match (&mut self.labels, &mut self.wide) {
            (None, None) => emit(row),
            (Some(labels), _) => labels.row(row, emit),
            (None, Some(wide)) => emit(wide.row(row, palette)),
        }
    }
}

impl Writer {
    /// A writer of boards to `out`.
    pub fn new(style: BoardStyle, out: &SharedOutput) -> Self {
        let output = Rc::new(RefCell::new(BoardOutput::new(style.clone(), out)));
        Self { style, adapters: RowAdapters::default(), output }
    }

    /// A second writer to the same output, for what a reader passes on unchanged.
    pub(super) fn share(&self) -> Self {
        Self { style: self.style.clone(), adapters: RowAdapters::default(), output: Rc::clone(&self.output) }
    }

    /// Borrows the shared output. That never calls back into a reader or a writer, so it is never borrowed twice.
    #[inline]
    pub(super) fn output(&self) -> RefMut<'_, BoardOutput> {
        self.output.borrow_mut()
    }

    /// Starts afresh on another output, as does every writer that shares this one's output.
    pub(super) fn redirect(&self, out: &SharedOutput) {
        *self.output() = BoardOutput::new(self.style.clone(), out);
    }

    /// How the user wants boards written.
    pub fn style(&self) -> &BoardStyle {
        &self.style
    }

    /// The cell that fills a gap before a real cell of a row, on a board that was read in `layout`.
    pub fn gap(&self, layout: &Layout, palette: &mut Palette) -> Code {
        palette.argument_code(self.style.gap(layout))
    }

    /// Writes a line of the tool's own above the next board.
    pub fn title(&mut self, text: &[u8]) -> Result<()> {
        self.output().note(Note { kind: NoteKind::Title, text, above_row: None })
    }

    /// Starts a result. `head` is the source board's, and `transform` says where the result lies on that board. A known
    /// `size` can save holding the rows. Nothing is written before the first row, and until then `begin` may be redone.
    #[inline]
    pub fn begin(&mut self, head: &Head, size: Option<Size>, transform: Transform) -> Result<()> {
        let mut output = self.output.borrow_mut();
        let size = self.adapters.begin(head, size, &transform, output.use_printer_for(head)?);
        output.begin(head, size, transform);
        Ok(())
    }

    /// Fails if a cell cannot be written in the board that has been begun, for callers that must know before its rows.
    #[inline]
    pub fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.output().check(code, palette)
    }

    /// Avoids holding a large board of known size, if the printer need only know which cells occur. `sample` gives a
    /// small board with the same cells.
    pub fn show_sample(&mut self, sample: impl FnOnce() -> Result<Board>, palette: &Palette) -> Result<()> {
        if self.adapters.are_absent() { self.output().show_sample(sample, palette) } else { Ok(()) }
    }

    /// Writes the next row.
    #[inline]
    pub fn row(&mut self, row: Cells<'_>, palette: &Palette) -> Result<()> {
        let mut output = self.output.borrow_mut();
        self.adapters.row(row, palette, |row| output.row(row, palette))
    }

    /// Writes the next rows.
    #[inline]
    pub fn rows(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        if self.adapters.are_absent() {
            return self.output().rows(block, palette);
        }
        block.rows().try_for_each(|row| self.row(row, palette))
    }

    /// Writes a row `times` times, which is at least once. Each of its `runs` is a cell and a count.
    pub fn runs(&mut self, runs: &[(Code, usize)], times: usize, palette: &Palette) -> Result<()> {
        if self.adapters.are_absent() && self.output().runs(runs, times, palette)? {
            return Ok(());
        }
        let mut row = CellBuf::default();
        for &(code, count) in runs {
            row.pad(row.len() + count, code);
        }
        (0..times).try_for_each(|_| self.row(row.cells(), palette))
    }

    /// Writes all rows of the board. `marked` has, for each row, the cells to write in colour.
    pub fn all_rows(&mut self, board: &Board, marked: &[Bits], palette: &Palette) -> Result<()> {
        if self.adapters.are_absent() {
            return self.output().all_rows(board, marked, palette);
        }
        let mut adapted = Board::default();
        for row in board.rows() {
            self.adapters.row(row, palette, |row| adapted.push_row(row))?;
        }
        let margin = usize::from(self.adapters.labels.is_some());
        let shifted = marked.iter().map(|marks| {
            let mut shifted = Bits::default();
            shifted.assign(marks.len() + margin, |col| col >= margin && marks.get(col - margin));
            shifted
        });
        let marked = Vec::from_iter(std::iter::repeat_n(Bits::default(), margin).chain(shifted));
        self.output().all_rows(&adapted, &marked, palette)
    }

    /// Ends a board. Nothing is written for a board with no rows.
    #[inline]
    pub fn end(&mut self, palette: &Palette) -> Result<()> {
        self.output().end(palette)
    }

    /// Records that no cell of this input has changed, so that `--in-place` can leave the file as it is.
    pub fn report_no_change(&mut self) {
        if let Some(audit) = &mut self.output().audit {
            audit.has_same_cells = true;
        }
    }
}
