//! The ways in for tools that hold boards whole.

use super::driver::Renewal;
use super::notes::NoteQueue;
use super::{BoardWriter, Context, Flow, RowSink, Stream, Streams};
use crate::board::{Block, Board, CellBuf, Code, Palette, Transform, limits};
use crate::error::{Error, Result};
use crate::format::{Event, Head, Notes, Reader, Settings};
use crate::text::Input;

/// A board with all that it takes to write it again after its input has been closed.
pub struct WholeBoard {
    pub board: Board,
    pub head: Head,
    /// The notes up to its last row, and those after it.
    notes: NoteQueue,
    last_notes: NoteQueue,
}

impl WholeBoard {
    /// Writes the board with its notes. `paint` draws on each row first, and is given its index and the cell for a gap.
    pub fn write_painted(
        &mut self,
        writer: &mut BoardWriter,
        palette: &mut Palette,
        mut paint: impl FnMut(usize, &mut CellBuf, Code),
    ) -> Result<()> {
        let gap = palette.code(writer.style().gap(self.head.layout()));
        writer.begin(&self.head, Some(self.board.size()), Transform::NONE)?;
        self.notes.drain(|note| writer.note(note))?;
        let mut cells = CellBuf::default();
        for (index, row) in self.board.rows().enumerate() {
            cells.assign(row);
            paint(index, &mut cells, gap);
            writer.row(cells.cells(), palette)?;
        }
        writer.end(palette)?;
        self.last_notes.drain(|note| writer.note(note))
    }
}

/// Adds the latest rows to their board.
///
/// A file of one large plain board shows its size, and memory that is taken at once gets huge pages from the start.
fn hold(board: &mut Board, reader: &Reader) -> Result<()> {
    let block = reader.block();
    let is_plain_board =
        block.stride > block.width && !reader.has_many_boards() && reader.settings().comments.is_empty();
    if block.first_row == 0
        && is_plain_board
        && let Some(len) = reader.lines().file_len()
    {
        let cells = (len / block.stride + 1) * block.width;
        if limits::check_held(cells).is_ok()
            && let Some(narrow) = board.cells_mut().narrow_mut()
        {
            narrow.reserve_exact(cells);
        }
    }
    board.push(block)
}

/// Gathers each board, and hands it to a function.
struct BoardSink<F>(F);

impl<F: FnMut(&mut Board, &mut Context<'_>) -> Result<()>> RowSink<Board> for BoardSink<F> {
    fn rows(&mut self, board: &mut Board, _: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        hold(board, cx.input)?;
        Ok(Flow::More)
    }

    fn end_board(&mut self, board: &mut Board, cx: &mut Context<'_>) -> Result<Flow> {
        self.0(board, cx)?;
        board.clear();
        Ok(Flow::More)
    }
}

impl Stream<'_> {
    /// Calls `work` with each board of the input.
    pub fn each_board(&mut self, work: impl FnMut(&mut Board, &mut Context<'_>) -> Result<()>) -> Result<()> {
        self.drive(&mut Board::default(), &mut BoardSink(work), Renewal::BetweenBoards)
    }

    /// The board of an input that `option` needs to hold exactly one. `check_area` may refuse it while it grows.
    pub fn only_board(&mut self, option: &str, check_area: fn(usize) -> Result<()>) -> Result<WholeBoard> {
        let (mut board, mut notes, mut last_notes) = (Board::default(), NoteQueue::default(), NoteQueue::default());
        loop {
            match self.next_event(|_| Ok(false))? {
                Event::Rows if self.reader.board_number() > 1 => {
                    let cause = format!("a second board starts here, but {option} takes one");
                    let remedy = "pick it with gridcut --board N";
                    return Err(Error::new(cause, remedy));
                }
                Event::Rows => {
                    board.push(self.reader.block())?;
                    check_area(board.size().area())?;
                }
                Event::Note if self.reader.settings().notes == Notes::Kept => {
                    let note = self.reader.note();
                    if board.has_rows() && note.above_row.is_none() { last_notes.push(note) } else { notes.push(note) }
                }
                Event::Note | Event::EndOfBoard => {}
                Event::EndOfInput if board.has_rows() => break,
                Event::EndOfInput => return Err(Error::new("there is no board here", format!("give {option} one"))),
            }
        }
        self.end_input()?;
        Ok(WholeBoard { notes, last_notes, ..self.whole(board) })
    }

    /// The latest board, without its notes.
    fn whole(&self, board: Board) -> WholeBoard {
        WholeBoard {
            board,
            head: self.reader.head().clone(),
            notes: NoteQueue::default(),
            last_notes: NoteQueue::default(),
        }
    }
}

impl Streams {
    /// As [`Stream::only_board`], for an input that an option names.
    pub fn board_of(&mut self, input: &Input, option: &str, check_area: fn(usize) -> Result<()>) -> Result<WholeBoard> {
        let mut stream = Stream::open(input, &self.settings, None, &mut self.session)?;
        stream.only_board(option, check_area).map_err(|error| stream.reader.locate(error))
    }

    /// The boards of all inputs, and an empty one like the first. For each input, `open` gives a function that may
    /// change its boards. One bad input is the end, since the boards after it would move.
    pub fn all_boards<F: FnMut(&mut Board, &Palette)>(
        &mut self,
        mut open: impl FnMut(&mut Stream<'_>) -> F,
    ) -> Result<(Vec<Board>, Option<WholeBoard>)> {
        let (mut boards, mut first, mut cells) = (Vec::new(), None, 0);
        let settings = Settings { notes: Notes::Dropped, ..self.settings.clone() };
        for input in &self.inputs {
            let mut stream = Stream::open(input, &settings, None, &mut self.session)?;
            let mut change = open(&mut stream);
            let mut board = Board::default();
            stream.run(&mut |stream| loop {
                match stream.next_event(|_| Ok(false))? {
                    Event::Rows => {
                        let block = stream.reader.block();
                        cells += block.count * block.width;
                        limits::check_held(cells)?;
                        hold(&mut board, &stream.reader)?;
                    }
                    Event::EndOfBoard => {
                        first.get_or_insert_with(|| stream.whole(Board::default()));
                        change(&mut board, &stream.session.palette);
                        boards.push(std::mem::take(&mut board));
                    }
                    Event::Note => {}
                    Event::EndOfInput => return stream.end_input(),
                }
            })?;
        }
        Ok((boards, first))
    }

    /// The palette and the writer, for a tool that has read all its input.
    pub fn into_output(self) -> (Palette, BoardWriter) {
        (self.session.palette, self.session.writer)
    }
}
