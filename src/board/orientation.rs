//! The eight ways to turn and mirror, each made of three primitives. Boards and patterns share them.

use super::{Point, Size};

/// A turn or a mirror, applied in this order: reverse the order of the rows, reverse each row, transpose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Orientation {
    pub name: &'static str,
    pub reverses_rows: bool,
    pub reverses_cols: bool,
    pub transposes: bool,
}

impl Orientation {
    /// Changes nothing.
    pub const NONE: Self = Self { name: "none", reverses_rows: false, reverses_cols: false, transposes: false };
    const CW: Self = Self { name: "cw", reverses_rows: true, ..Self::TRANSPOSE };
    const HALF: Self = Self { name: "180", reverses_cols: true, ..Self::TB };
    const CCW: Self = Self { name: "ccw", reverses_cols: true, ..Self::TRANSPOSE };
    const LR: Self = Self { name: "lr", reverses_cols: true, ..Self::NONE };
    const TB: Self = Self { name: "tb", reverses_rows: true, ..Self::NONE };
    const TRANSPOSE: Self = Self { name: "transpose", transposes: true, ..Self::NONE };
    const ANTITRANSPOSE: Self = Self { name: "antitranspose", transposes: true, ..Self::HALF };

    /// All eight orientations.
    pub const ALL: [Self; 8] =
        [Self::NONE, Self::CW, Self::HALF, Self::CCW, Self::LR, Self::TB, Self::TRANSPOSE, Self::ANTITRANSPOSE];
    /// The four quarter turns.
    pub const TURNS: [Self; 4] = [Self::NONE, Self::CW, Self::HALF, Self::CCW];
    /// No change, and the mirrors from left to right and from top to bottom.
    pub const MIRRORS: [Self; 3] = [Self::NONE, Self::LR, Self::TB];

    /// Whether each row stays where it is.
    pub fn keeps_row_order(self) -> bool {
        !self.reverses_rows && !self.transposes
    }

    /// The size of a board of `size` after it is turned.
    pub fn size(self, size: Size) -> Size {
        if self.transposes { Size { rows: size.cols, cols: size.rows } } else { size }
    }

    /// Where the cell that ends up at `point` came from, in a board that had this size.
    #[inline]
    pub fn source(self, point: Point, size: Size) -> Point {
        let Point { row, col } = if self.transposes { Point { row: point.col, col: point.row } } else { point };
        Point {
            row: if self.reverses_rows { size.rows - 1 - row } else { row },
            col: if self.reverses_cols { size.cols - 1 - col } else { col },
        }
    }
}
