//! The documented limits, and their messages.

use super::Size;
use crate::error::{Error, Result};

/// The most bytes in a line.
pub const LINE_BYTES: usize = 1 << 28;
/// The most rows or columns of a board that is made.
pub const SIDE_CELLS: usize = 1 << 28;
/// The most cells of a board that is held whole.
pub const BOARD_CELLS: u64 = 1 << 32;
/// The most cells in a pattern or a word.
const PATTERN_CELLS: usize = 1 << 20;

/// The error for a line past [`LINE_BYTES`].
#[cold]
pub fn line_too_long() -> Error {
    Error::limit("the line passes the limit of 256 MiB", "check that this is a text file")
}

/// The error for a side past [`SIDE_CELLS`].
#[cold]
pub fn side_too_long() -> Error {
    Error::limit("a side passes the limit of 2^28 (268435456) cells", "ask for a smaller board")
}

/// Refuses to make a board with a side past [`SIDE_CELLS`].
pub fn check_sides(size: Size) -> Result<()> {
    if size.rows.max(size.cols) > SIDE_CELLS {
        return Err(side_too_long());
    }
    Ok(())
}

/// Refuses to hold more than [`BOARD_CELLS`].
#[inline]
pub fn check_held(cells: usize) -> Result<()> {
    if cells as u64 > BOARD_CELLS {
        return Err(Error::limit("the board passes the limit of 2^32 cells held whole", "work on a part of it"));
    }
    Ok(())
}

/// Refuses a pattern or a word of more than [`PATTERN_CELLS`].
pub fn check_pattern(cells: usize) -> Result<()> {
    if cells > PATTERN_CELLS {
        return Err(Error::limit("the pattern passes the limit of 2^20 cells", "search for a part of it"));
    }
    Ok(())
}
