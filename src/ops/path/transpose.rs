//! Turns the rows of a bit map into columns, in tiles of 64 by 64 bits.

use crate::board::{Bits, Size};
use crate::scan::LANES;

/// The transpose of a bit map. Both are laid out as evenly numbered nodes are: a clear bit, a clear row, the rows with
/// a clear bit after each, and another clear row.
pub fn transpose(bits: &Bits, size: Size) -> Bits {
    let (stride, new_stride) = (size.cols + 1, size.rows + 1);
    let len = 1 + (size.cols + 2) * new_stride;
    let mut transposed = Bits::default();
    // A line of a tile is written to two words, of which the second may lie past the end.
    transposed.reset(len + LANES);
    let words = transposed.overwrite(len + LANES);
    for top in (0..size.rows).step_by(LANES) {
        for left in (0..size.cols).step_by(LANES) {
            let width = LANES.min(size.cols - left);
            let mut tile = [0; LANES];
            for (line, row) in tile.iter_mut().zip(top..size.rows) {
                let start = 1 + (row + 1) * stride + left;
                *line = bits.word_in(start..start + width);
            }
            transpose_tile(&mut tile);
            for (line, col) in tile.into_iter().zip(left..size.cols) {
                let start = 1 + (col + 1) * new_stride + top;
                let shifted = u128::from(line) << (start % LANES);
                words[start / LANES] |= shifted as u64;
                words[start / LANES + 1] |= (shifted >> LANES) as u64;
            }
        }
    }
    transposed.resize(len);
    transposed
}

/// Swaps the top right quarter with the bottom left one, then does the same within each quarter, and so on down.
fn transpose_tile(tile: &mut [u64; LANES]) {
    // The columns in the left half of each square.
    let mut left_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        left_halves ^= left_halves << half;
        for square in tile.chunks_exact_mut(2 * half) {
            let (upper_lines, lower_lines) = square.split_at_mut(half);
            for (upper, lower) in upper_lines.iter_mut().zip(lower_lines) {
                let differing = (*upper >> half ^ *lower) & left_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}
