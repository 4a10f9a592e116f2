//! Transposition in tiles of 16 by 16 bytes. Four rounds of interleaving row `i` with row `i + 8` turn a tile.

use fearless_simd::{Simd, dispatch, prelude::*, u8x16};

use super::level;

/// The side of a tile.
pub const TILE: usize = 16;

/// Writes `rows[r][c]` to `out[c * stride + r]` for the whole tiles that all rows reach, and returns how many
/// columns that was.
pub fn transpose(rows: &[&[u8]; TILE], out: &mut [u8], stride: usize) -> usize {
    let cols = rows.iter().map(|row| row.len()).min().unwrap_or(0) / TILE * TILE;
    dispatch!(level(), simd => {
        for col in (0..cols).step_by(TILE) {
            turn_tile(simd, rows, col, &mut out[col * stride..], stride);
        }
    });
    cols
}

#[inline(always)]
fn turn_tile<S: Simd>(simd: S, rows: &[&[u8]; TILE], col: usize, out: &mut [u8], stride: usize) {
    let mut tile = [u8x16::splat(simd, 0); TILE];
    for (vector, row) in tile.iter_mut().zip(rows) {
        *vector = u8x16::from_slice(simd, &row[col..col + TILE]);
    }
    let tile = interleave(interleave(interleave(interleave(tile))));
    for (index, vector) in tile.iter().enumerate() {
        vector.store_slice(&mut out[index * stride..][..TILE]);
    }
}

#[inline(always)]
fn interleave<S: Simd>(tile: [u8x16<S>; TILE]) -> [u8x16<S>; TILE] {
    let mut next = tile;
    for index in 0..TILE / 2 {
        let (low, high) = tile[index].interleave(tile[index + TILE / 2]);
        next[2 * index] = low;
        next[2 * index + 1] = high;
    }
    next
}
