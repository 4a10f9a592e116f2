//! What a tool can see and do while it works on a board.

use super::{BoardWriter, Console};
use crate::board::{Bits, Block, Board, Cells, Code, Palette, Size, Transform};
use crate::error::Result;
use crate::format::{Note, NoteKind, Reader};
use crate::place::Notation;
use crate::records::RecordWriter;

/// A result that is written here becomes a board in the input's format, with the input's notes around it. A record
/// gets the number of the board in hand, and the name of its file.
pub struct Context<'a> {
    pub input: &'a Reader,
    pub palette: &'a mut Palette,
    pub records: &'a mut RecordWriter,
    pub console: &'a Console,
    pub(super) writer: &'a mut BoardWriter,
}

impl Context<'_> {
    /// Starts a result that lies on the board in hand as `transform` says. Knowing its size can save holding it.
    #[inline]
    pub fn begin_result(&mut self, size: Option<Size>, transform: Transform) -> Result<()> {
        self.tell_size();
        self.writer.begin(self.input.head(), size, transform)
    }

    /// Writes the next row of the result.
    #[inline]
    pub fn write_row(&mut self, row: Cells<'_>) -> Result<()> {
        self.writer.row(row, self.palette)
    }

    /// Writes the next rows of the result.
    #[inline]
    pub fn write_rows(&mut self, block: Block<'_>) -> Result<()> {
        self.writer.rows(block, self.palette)
    }

    /// Writes the next row of a sparse result so many `times`, as in [`BoardWriter::runs`].
    pub fn write_runs(&mut self, runs: &[(Code, usize)], times: usize) -> Result<()> {
        self.writer.runs(runs, times, self.palette)
    }

    /// The palette, and a way to write rows, for an operation that needs both at once.
    pub fn palette_and_output(&mut self) -> (&Palette, impl FnMut(Block<'_>) -> Result<()>) {
        let (palette, writer) = (&*self.palette, &mut *self.writer);
        (palette, move |block: Block<'_>| writer.rows(block, palette))
    }

    /// Writes all rows of the result, with the cells that `marked` has for each row in colour.
    pub fn write_all_rows(&mut self, board: &Board, marked: &[Bits]) -> Result<()> {
        self.writer.all_rows(board, marked, self.palette)
    }

    /// Ends a result, so that another can begin. The last one of a board needs no end.
    pub fn end_result(&mut self) -> Result<()> {
        self.tell_size();
        self.writer.end(self.palette)
    }

    /// A note that states the size of the board in hand can be brought up to date once that has been read.
    #[inline]
    fn tell_size(&mut self) {
        if self.writer.waits_for_size() {
            self.writer
                .set_old_size(self.input.declared_size().or((!self.input.is_in_board()).then(|| self.input.size())));
        }
    }

    /// Writes a line of our own above the next result.
    pub fn write_title(&mut self, title: &[u8]) -> Result<()> {
        self.writer.note(Note { kind: NoteKind::Title, text: title, above_row: None })
    }

    /// How places on the board in hand are written, where the options say `notation`.
    pub fn notation(&self, notation: &Notation) -> Result<Notation> {
        notation.on(self.input.head().labels.as_ref(), self.input.declared_size())
    }

    /// What is written for a missing cell that a real one follows.
    pub fn gap(&mut self) -> Code {
        self.palette.argument_code(self.writer.style().gap(self.input.layout()))
    }
}
