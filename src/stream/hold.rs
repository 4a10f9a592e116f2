//! The adapter that holds a board to its end, for a tool that must know its size or all its labels from the start.

use crate::board::{Block, Board, Remap, Remapper};
use crate::error::Result;

/// A whole board, which is given to the tool in the blocks that it came in, so that an error still names its line.
#[derive(Default)]
pub struct HeldBoard {
    pub board: Board,
    blocks: Vec<HeldBlock>,
    /// The index of the block in hand.
    current: usize,
}

/// A run of equally wide rows of the held board, and the input line of its first row.
#[derive(Clone, Copy, Default)]
struct HeldBlock {
    first_row: usize,
    count: usize,
    line: usize,
}

impl HeldBoard {
    /// Forgets the board.
    pub fn clear(&mut self) {
        self.board.clear();
        self.blocks.clear();
        self.current = 0;
    }

    /// Appends a block, whose first row is on `line` of the input.
    pub fn push(&mut self, block: Block<'_>, line: usize) -> Result<()> {
        self.blocks.push(HeldBlock { first_row: block.first_row, count: block.count, line });
        self.board.push(block)
    }

    /// Goes on to the next block. Returns false after the last.
    pub fn advance(&mut self) -> bool {
        let has_more = self.current + 1 < self.blocks.len();
        self.current += usize::from(has_more);
        has_more
    }

    /// The block in hand.
    #[inline(always)]
    pub fn block(&self) -> Block<'_> {
        let HeldBlock { first_row, count, .. } = self.blocks[self.current];
        let span = self.board.span(first_row);
        let cells = self.board.cells().slice(span.start..span.start + count * span.len());
        Block { cells, width: span.len(), stride: span.len(), count, first_row }
    }

    /// The input line of the current block's first row, if a board is held.
    pub fn line(&self) -> Option<usize> {
        self.blocks.get(self.current).map(|block| block.line)
    }
}

impl Remap for HeldBoard {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.board.remap(remapper);
    }
}
