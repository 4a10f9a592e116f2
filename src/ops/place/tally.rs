//! Counts of objects, kept in place of their symbols.
//!
//! A count `n` is held as the code of `0` plus `n`. Up to 9, that is the code of the count's own digit.

use super::Drawing;
use crate::board::{Code, Offset, Point};
use crate::error::Result;

/// The symbol of every object that is to be counted.
pub const ONE: &[u8] = b"1";

const ZERO: u32 = b'0' as u32;

/// The next count.
pub(super) fn one_more(count: Code) -> Code {
    Code(count.0.saturating_add(1))
}

impl Drawing {
    /// Replaces each count over 9 with the cell that `spell` gives for it and its place.
    pub fn spell_counts(&mut self, mut spell: impl FnMut(u32, Offset) -> Result<Code>) -> Result<()> {
        let size = self.dense_size();
        for row in 0..size.rows {
            for col in 0..size.cols {
                let point = Point { row, col };
                if let Some(count) = self.dense.board.get(point).filter(|count| count.0 > ZERO + 9) {
                    self.dense.board.replace(point, spell(count.0 - ZERO, self.dense.corner.plus(point.into()))?);
                }
            }
        }
        for placed in self.loose.iter_mut().filter(|placed| placed.symbol.0 > ZERO + 9) {
            placed.symbol = spell(placed.symbol.0 - ZERO, placed.at)?;
        }
        Ok(())
    }
}
