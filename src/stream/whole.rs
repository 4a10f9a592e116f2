//! The ways in for tools that hold boards whole.

use super::feed::{NoteRoute, Renewal};
use super::notes::HeldNotes;
use super::{BoardWriter, Context, Flow, RowSink, Stream, Streams};
use crate::board::{Block, Board, CellBuf, Code, CompactBoard, Palette, Transform};
use crate::error::{Error, Result};
use crate::format::screen::wide::WideMender;
use crate::format::{Head, Needs, Reader};
use crate::place::Notation;
use crate::text::Input;

/// A board with all that it takes to write it again after its input has been closed.
pub struct WholeBoard {
    pub board: Board,
    pub head: Head,
    notes: HeldNotes,
}

impl WholeBoard {
    /// How places on it are written, where the options say `notation`.
    pub fn notation(&self, notation: &Notation) -> Result<Notation> {
        notation.on(self.head.labels.as_ref(), Some(self.board.size()))
    }

    /// Writes the board with its notes. `paint` draws on each row first, and is given its index and the cell for a gap.
    pub fn write_painted(
        &mut self,
        writer: &mut BoardWriter,
        palette: &mut Palette,
        mut paint: impl FnMut(usize, &mut CellBuf, Code),
    ) -> Result<()> {
        let gap = palette.code(writer.style().gap(self.head.layout()));
        writer.begin(&self.head, Some(self.board.size()), Transform::NONE)?;
        self.notes.before.drain(|note| writer.note(note))?;
        let (mut cells, mut wide) = (CellBuf::default(), WideMender::default());
        for (index, row) in self.board.rows().enumerate() {
            cells.assign(row);
            paint(index, &mut cells, gap);
            if palette.has_tails() {
                wide.widen_drawn(row, &mut cells, self.board.size().cols, palette);
            }
            writer.row(cells.cells(), palette)?;
        }
        writer.end(palette)?;
        self.notes.after.drain(|note| writer.note(note))
    }
}

/// At a board's first rows, how many cells it has, if a file of one plain board shows that. Otherwise 0.
///
/// Memory that is taken at once gets huge pages from the start.
fn cells_to_come(reader: &Reader) -> usize {
    let block = reader.block();
    let is_plain_board = block.stride > block.width && !reader.has_many_boards() && reader.rules().comments.is_empty();
    match reader.lines().file_len() {
        Some(len) if block.first_row == 0 && is_plain_board => (len / block.stride + 1) * block.width,
        _ => 0,
    }
}

/// Gathers each board, and hands it to a function.
struct BoardSink<F>(F);

impl<F: FnMut(&mut Board, &mut Context<'_>) -> Result<()>> RowSink<Board> for BoardSink<F> {
    fn rows(&mut self, board: &mut Board, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        board.reserve(cells_to_come(cx.input));
        board.push(block)?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, board: &mut Board, cx: &mut Context<'_>) -> Result<Flow> {
        self.0(board, cx)?;
        board.clear();
        Ok(Flow::More)
    }
}

impl<F: FnMut(&mut CompactBoard, &mut Context<'_>) -> Result<()>> RowSink<CompactBoard> for BoardSink<F> {
    fn rows(&mut self, board: &mut CompactBoard, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        board.reserve(cells_to_come(cx.input));
        board.push(block)?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, board: &mut CompactBoard, cx: &mut Context<'_>) -> Result<Flow> {
        self.0(board, cx)?;
        board.clear();
        Ok(Flow::More)
    }
}

/// Gathers the board of an input that must hold exactly one.
struct OnlyBoard<'a> {
    option: &'a str,
}

impl RowSink<Board> for OnlyBoard<'_> {
    fn rows(&mut self, board: &mut Board, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        if cx.input.board_number() > 1 {
            let cause = format!("a second board starts here, but {} takes one", self.option);
            return Err(Error::new(cause, "pick it with gridcut --board N"));
        }
        board.push(block)?;
        Ok(Flow::More)
    }

    fn no_board(&mut self, _: &mut Context<'_>) -> Result<()> {
        Err(Error::new("there is no board here", format!("give {} one", self.option)))
    }
}

impl Stream<'_> {
    /// Calls `work` with each board of the input.
    pub fn each_board(&mut self, work: impl FnMut(&mut Board, &mut Context<'_>) -> Result<()>) -> Result<()> {
        self.feed.renewal = Renewal::BetweenBoards;
        self.scan(&mut Board::default(), &mut BoardSink(work))
    }

    /// As [`Self::each_board`], for work that only moves cells.
    pub fn each_compact_board(
        &mut self,
        work: impl FnMut(&mut CompactBoard, &mut Context<'_>) -> Result<()>,
    ) -> Result<()> {
        self.feed.renewal = Renewal::BetweenBoards;
        self.scan(&mut CompactBoard::default(), &mut BoardSink(work))
    }

    /// The board of an input that `option` needs to hold exactly one.
    pub fn only_board(&mut self, option: &str) -> Result<WholeBoard> {
        let mut board = Board::default();
        self.feed.renewal = Renewal::BetweenBoards;
        self.feed.notes = NoteRoute::Held(HeldNotes::default());
        self.scan(&mut board, &mut OnlyBoard { option })?;
        let notes = match std::mem::replace(&mut self.feed.notes, NoteRoute::Written) {
            NoteRoute::Held(notes) => notes,
            _ => HeldNotes::default(),
        };
        Ok(WholeBoard { board, head: self.input().head().clone(), notes })
    }
}

impl Streams {
    /// As [`Stream::only_board`], for an input that an option names.
    pub fn board_of(&mut self, input: &Input, option: &'static str, needs: Needs) -> Result<WholeBoard> {
        self.session.console.claim(input, option)?;
        Stream::open(input, &self.options, needs, None, &mut self.session)?.run(|stream| stream.only_board(option))
    }

    /// The palette and the writer, for a tool that has read all its input.
    pub fn into_output(self) -> (Palette, BoardWriter) {
        (self.session.palette, self.session.writer)
    }
}
