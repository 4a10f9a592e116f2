//! The short way through a long line that is mostly one cell, as in a sparse board: while the line equals itself one
//! cell earlier, that cell repeats.

use crate::board::{CellBuf, Code};
use crate::error::Result;
use crate::scan::common_prefix;

const SHORTEST_LINE: usize = 256;
/// Looking for a run costs about as much as cutting this many cells.
const PRICE: usize = 16;

/// A cell, and its bytes with any separator after it.
pub struct Cut {
    pub code: Code,
    pub len: usize,
}

/// Appends cells from the start of a line while that pays, or until `cut_at` declines. Returns where the next starts.
pub fn push_runs(
    line: &[u8],
    cells: &mut CellBuf,
    mut cut_at: impl FnMut(usize) -> Result<Option<Cut>>,
) -> Result<usize> {
    let (mut at, mut runs) = (0, 0);
    while line.len() >= SHORTEST_LINE && at < line.len() && runs < 4 + cells.len() / PRICE {
        let Some(Cut { code, len }) = cut_at(at)? else { break };
        let count = 1 + common_prefix(line.get(at + len..).unwrap_or_default(), &line[at..]) / len;
        cells.pad(cells.len() + count, code);
        (at, runs) = (at + count * len, runs + 1);
    }
    Ok(at)
}
