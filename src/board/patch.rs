//! What a scaled view knows of the cells behind one of its points.

use super::Code;

/// A rectangle of cells, summed up in two symbols.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    /// Of the symbols here, the one that the whole board has least of.
    pub rarest: Code,
    /// Of the others, the one that is here most; or `rarest` again if it is alone.
    pub commonest: Code,
    /// How much of this patch, and of the whole board, is `rarest`.
    pub share: f64,
    pub share_of_board: f64,
}
