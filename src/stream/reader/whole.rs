//! Reads boards whole.

use std::rc::Rc;

use super::{NoteRoute, Reader};
use crate::board::{Block, Board, CellBuf, Code, IndexedBoard, Palette, Transform};
use crate::error::{Error, Result};
use crate::format::Head;
use crate::format::screen::wide::Widths;
use crate::stream::Writer;
use crate::stream::notes::HeldNotes;

/// A board with the head and notes that are needed to write it after its input has been closed.
pub struct WholeBoard {
    pub board: Board,
    pub head: Head,
    notes: HeldNotes,
}

impl Reader {
    /// Replaces `board` with all rows of the board that has just begun.
    pub fn read_whole(&mut self, board: &mut Board, palette: &mut Palette) -> Result<()> {
        board.clear();
        if let Some(held) = &mut self.held {
            std::mem::swap(board, &mut held.board);
            self.end_board();
            return Ok(());
        }
        board.reserve(self.cells_to_come());
        self.read_blocks(palette, |block| board.push(block))
    }

    /// Reads a whole board in less memory than [`Self::read_whole`] does, for a tool that only moves cells.
    pub fn read_indexed(&mut self, board: &mut IndexedBoard, palette: &mut Palette) -> Result<()> {
        board.clear();
        board.reserve(self.cells_to_come());
        self.read_blocks(palette, |block| board.push(block))
    }

    /// Gives `keep` all rows of the board that has just begun. The palette is not compacted meanwhile, since every new
    /// code is still in use.
    #[inline]
    fn read_blocks(&mut self, palette: &mut Palette, mut keep: impl FnMut(Block<'_>) -> Result<()>) -> Result<()> {
        while self.advance(palette)? {
            keep(self.rows())?;
        }
        Ok(())
    }

    /// Estimates the number of cells in the current board from the file's length, if it is one plain board. Else 0.
    ///
    /// Memory that is reserved at once gets huge pages from the start.
    fn cells_to_come(&self) -> usize {
        let (block, events) = (self.rows(), &self.events);
        let is_plain_board =
            block.stride > block.width && !events.has_many_boards() && events.rules().comments.is_empty();
        match events.lines().file_len() {
            Some(len) if is_plain_board => (len / block.stride + 1) * block.width,
            _ => 0,
        }
    }

    /// Reads the input's only board. Fails, naming `option`, if there is none or a second.
    pub fn only_board(&mut self, option: &str, palette: &mut Palette) -> Result<WholeBoard> {
        self.notes = NoteRoute::Held(Box::default());
        let head = self.expect_board(option, palette)?;
        let mut board = Board::default();
        self.read_whole(&mut board, palette)?;
        let mut head = Head::clone(&head);
        head.size = Some(board.size());
        self.expect_end(option, &mut board, palette)?;
        Ok(WholeBoard { board, head, notes: self.take_held_notes() })
    }

    /// Begins the first board of an input that `option` needs to hold exactly one.
    pub fn expect_board(&mut self, option: &str, palette: &mut Palette) -> Result<Rc<Head>> {
        self.next_board(palette)?.ok_or_else(|| Error::new("there is no board here", format!("give {option} one")))
    }

    /// Refuses a second board after `board`, which has been read for `option`.
    pub fn expect_end(&mut self, option: &str, board: &mut Board, palette: &mut Palette) -> Result<()> {
        if self.next_board_keeping(board, palette)?.is_some() {
            let cause = format!("a second board starts here, but {option} takes one");
            return Err(Error::new(cause, "pick it with gridcut --board N"));
        }
        Ok(())
    }
}

impl WholeBoard {
    /// Writes the board with its notes. `paint` draws on each row first, and is given its index and the cell for a gap.
    pub fn write_painted(
        &mut self,
        writer: &mut Writer,
        palette: &mut Palette,
        mut paint: impl FnMut(usize, &mut CellBuf, Code),
    ) -> Result<()> {
        let gap = palette.code(writer.style().gap(self.head.layout()));
        writer.begin(&self.head, Some(self.board.size()), Transform::NONE)?;
        self.notes.before.drain(|note| writer.output().note(note))?;
        let (mut cells, mut widths) = (CellBuf::default(), Widths::default());
        for (index, row) in self.board.rows().enumerate() {
            cells.assign(row);
            paint(index, &mut cells, gap);
            widths.widen_drawn(row, &mut cells, self.board.size().cols, palette);
            writer.row(cells.cells(), palette)?;
        }
        writer.end(palette)?;
        self.notes.after.drain(|note| writer.output().note(note))
    }
}
