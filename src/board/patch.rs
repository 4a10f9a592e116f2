//! What a scaled view knows of the cells behind one of its points.

use super::Code;

/// A rectangle of cells, summed up in two symbols.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    /// The symbol in this patch that is rarest on the whole board.
    pub rarest: Code,
    /// The patch's most frequent symbol other than `rarest`, or `rarest` if there is no other.
    pub commonest: Code,
    /// The fraction of this patch, and of the whole board, that is `rarest`.
    pub share: f64,
    pub share_of_board: f64,
}
