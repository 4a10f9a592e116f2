//! The fast path for a long line that is mostly one cell, as in a sparse board: while the line equals itself one
//! cell earlier, that cell repeats.

use crate::board::{CellBuf, Code};
use crate::scan::common_prefix;

const SHORTEST_LINE: usize = 256;
/// Looking for a run costs about as much as splitting this many cells.
const PRICE: usize = 16;

/// A cell as it stands in a line.
pub struct Piece {
    pub code: Code,
    /// The cell's length in bytes, with any separator after it.
    pub len: usize,
}

/// Appends cells from the start of a line while that pays, or until `piece_at` declines. Returns where the next starts.
#[inline]
pub fn push_runs(line: &[u8], cells: &mut CellBuf, mut piece_at: impl FnMut(usize) -> Option<Piece>) -> usize {
    if line.len() < SHORTEST_LINE {
        return 0;
    }
    let first_cell = cells.len();
    let mut at = 0;
    let mut runs = 0;
    while at < line.len() && runs < 4 + (cells.len() - first_cell) / PRICE {
        let Some(Piece { code, len }) = piece_at(at) else { break };
        let count = 1 + common_prefix(line.get(at + len..).unwrap_or_default(), &line[at..]) / len;
        cells.pad(cells.len() + count, code);
        at += count * len;
        runs += 1;
    }
    at
}
