//! A board for people to look at: at full size, scaled to a terminal, beside another board, or as a picture.

mod colors;
mod full;
mod glyph;
mod legend;
mod picture;
mod ruler;
mod scaled;
mod shades;
mod side_by_side;

use std::collections::HashSet;

pub use colors::{Colors, Rgb};
pub use full::FullView;
pub use picture::check_picture;
pub use scaled::Scaled;
pub use shades::{Choices, Shades};
pub use side_by_side::{Panel, SideBySide};

use crate::board::{Board, CellKind, Code, Palette, Point};
use crate::place::Notation;

/// A board with all that is needed to show it.
pub struct View<'a> {
    pub board: &'a Board,
    pub palette: &'a Palette,
    pub kind: CellKind,
    pub notation: &'a Notation,
    /// Each symbol that is not coloured by its value, with its count, the commonest first.
    pub symbols: &'a [(Code, usize)],
    pub colors: &'a Colors,
    pub shades: &'a Shades,
    pub has_color: bool,
    pub highlights: &'a HashSet<Point>,
}
