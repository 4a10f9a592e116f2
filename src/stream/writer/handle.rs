//! What a tool pushes its boards to.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use super::BoardWriter;
use crate::board::{Bits, Block, Board, Cells, Code, Palette, Size, Transform};
use crate::error::Result;
use crate::format::{Head, Layout, Note, NoteKind};
use crate::stream::BoardStyle;
use crate::text::SharedOutput;

/// Writes one board after another: [`Self::begin`], its rows, and [`Self::end`].
pub struct Writer {
    style: BoardStyle,
    output: Rc<RefCell<BoardWriter>>,
}

impl Writer {
    /// Writes to `out`.
    pub fn new(style: BoardStyle, out: &SharedOutput) -> Self {
        Self { output: Rc::new(RefCell::new(BoardWriter::new(style.clone(), out))), style }
    }

    /// A second writer to the same output, for what a reader passes on unchanged.
    pub(in crate::stream) fn share(&self) -> Self {
        Self { style: self.style.clone(), output: Rc::clone(&self.output) }
    }

    /// The output that is shared. It calls neither a reader nor a tool, so it is never borrowed twice.
    #[inline]
    pub(in crate::stream) fn output(&self) -> RefMut<'_, BoardWriter> {
        self.output.borrow_mut()
    }

    /// Starts afresh on another output, and so does each writer that is shared with this one.
    pub(in crate::stream) fn redirect(&self, out: &SharedOutput) {
        *self.output() = BoardWriter::new(self.style.clone(), out);
    }

    /// How the user wants boards written.
    pub fn style(&self) -> &BoardStyle {
        &self.style
    }

    /// The cell that is written for a missing one that a real one follows, on a board that was read in `layout`.
    pub fn gap(&self, layout: &Layout, palette: &mut Palette) -> Code {
        palette.argument_code(self.style.gap(layout))
    }

    /// Writes a line of the tool's own above the next board.
    pub fn title(&mut self, text: &[u8]) -> Result<()> {
        self.output().note(Note { kind: NoteKind::Title, text, above_row: None })
    }

    /// Starts a board that lies on the one with this `head` as `transform` says. Knowing its size can save holding
    /// it. Nothing is written before its first row, and until then it may be begun again.
    #[inline]
    pub fn begin(&mut self, head: &Head, size: Option<Size>, transform: Transform) -> Result<()> {
        self.output().begin(head, size, transform)
    }

    /// Fails if a cell cannot be written in the board that has been begun, for callers that must know before its rows.
    #[inline]
    pub fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.output().check(code, palette)
    }

    /// Saves holding a large board of known size, if its format only has to see which cells it has. `sample` gives a
    /// small board with the same cells.
    pub fn show_sample(&mut self, sample: impl FnOnce() -> Result<Board>, palette: &Palette) -> Result<()> {
        self.output().show_sample(sample, palette)
    }

    /// Writes the next row.
    #[inline]
    pub fn row(&mut self, row: Cells<'_>, palette: &Palette) -> Result<()> {
        self.output().row(row, palette)
    }

    /// Writes the next rows.
    #[inline]
    pub fn rows(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        self.output().rows(block, palette)
    }

    /// Writes the next row so many `times`, and at least once. Each of its `runs` is a cell and a count.
    pub fn runs(&mut self, runs: &[(Code, usize)], times: usize, palette: &Palette) -> Result<()> {
        self.output().runs(runs, times, palette)
    }

    /// Writes all rows of the board, with the cells that `marked` has for each row in colour.
    pub fn all_rows(&mut self, board: &Board, marked: &[Bits], palette: &Palette) -> Result<()> {
        self.output().all_rows(board, marked, palette)
    }

    /// Ends a board. One with no rows leaves no trace.
    #[inline]
    pub fn end(&mut self, palette: &Palette) -> Result<()> {
        self.output().end(palette)
    }

    /// Tells that the boards of this input have their old cells, so that editing in place need not spell them anew.
    pub fn report_no_change(&mut self) {
        if let Some(audit) = &mut self.output().audit {
            audit.has_same_cells = true;
        }
    }
}
