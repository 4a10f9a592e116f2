//! Where a new board lies on the old one. A tool changes a board's header only through a [`Transform`]: the format
//! brings its own fields up to date from the transform, and notes and labels follow it too.

use std::rc::Rc;

use super::{Axis, Offset, Orientation, Picked, Point, Rect, Size};

/// How a new board comes from an old one. The fields apply in their order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Transform {
    /// The rows and columns that a list has kept, unless they are one rectangle. The other fields see only these.
    pub picked: Option<Rc<Picked>>,
    /// The part of the old board that is kept. All else in the new one is new.
    pub part: Rect,
    /// How many times the part is repeated, down and across.
    pub times: Size,
    /// Where the new board's top left lies on the old one. It is off the part if there is a margin.
    pub corner: Offset,
    /// One row in every `step.rows` is kept, and one column in every `step.cols`.
    pub step: Size,
    /// Each cell becomes a block of this size.
    pub scale: Size,
    pub orientation: Orientation,
    /// What rules did to the cells, if any were run.
    pub rewrite: Option<Rewrite>,
}

/// What rules did to a board.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rewrite {
    pub passes: usize,
    /// The automaton that ran, as Golly spells it, unless it was the board's own.
    pub automaton: Option<Vec<u8>>,
}

impl Transform {
    /// The identity: every cell stays where it was, in a board of any size.
    pub const NONE: Self = Self {
        picked: None,
        part: Rect { rows: 0..usize::MAX, cols: 0..usize::MAX },
        times: Size::square(1),
        corner: Offset { down: 0, right: 0 },
        step: Size::square(1),
        scale: Size::square(1),
        orientation: Orientation::NONE,
        rewrite: None,
    };

    /// The new board is this part of the old one.
    pub fn of_part(part: Rect) -> Self {
        Self { corner: part.corner().into(), part, ..Self::NONE }
    }

    /// The new board is all of an old one of this size.
    pub fn of_whole(size: Size) -> Self {
        Self::of_part(Rect::new(Point::default(), size))
    }

    /// The axis of the old board that has become `axis` of the new one.
    pub fn source_axis(&self, axis: Axis) -> Axis {
        if self.orientation.transposes { axis.other() } else { axis }
    }

    /// The index that a row or a column of the new board had along [`Self::source_axis`], unless it is new.
    pub fn source(&self, axis: Axis, index: usize) -> Option<usize> {
        let axis = self.source_axis(axis);
        let (part, corner, is_reversed) = match axis {
            Axis::Row => (&self.part.rows, self.corner.down, self.orientation.reverses_rows),
            Axis::Column => (&self.part.cols, self.corner.right, self.orientation.reverses_cols),
        };
        let index = if is_reversed { part.len().checked_sub(index + 1)? } else { index };
        let from_corner = (index / self.scale.along(axis)).checked_mul(self.step.along(axis))?;
        let in_part = from_corner.checked_add_signed(corner)?.checked_sub(part.start)?;
        let index =
            (in_part.checked_div(part.len())? < self.times.along(axis)).then(|| part.start + in_part % part.len())?;
        self.picked.as_ref().map_or(Some(index), |picked| picked.along(axis).source(index))
    }

    /// Whether the rows that are kept stay rows, and in their order.
    pub fn keeps_row_order(&self) -> bool {
        self.orientation.keeps_row_order() && self.picked.as_ref().is_none_or(|picked| picked.rows.is_ascending())
    }

    /// The row of the new board that a row of the old one has become, if rows keep their order and it is kept.
    pub fn row_from(&self, old_row: usize) -> Option<usize> {
        let old_row = self.picked.as_ref().map_or(Some(old_row), |picked| picked.rows.position(old_row))?;
        let from_corner = old_row.checked_add_signed(-self.corner.down)?;
        let is_kept = self.part.rows.contains(&old_row) && from_corner.is_multiple_of(self.step.rows);
        is_kept.then(|| from_corner / self.step.rows * self.scale.rows)
    }
}

/// Where a cell of a joined board comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct JoinedCell {
    /// The index of the board that the cell comes from.
    pub board: usize,
    pub at: Point,
}
