//! Works out a new raster's cell size and corner. That is done in decimal, as the header is written, so that -0.3 and
//! three cells of 0.1 give 0.

use rust_decimal::Decimal;

use crate::board::{Axis, Orientation, Transform};

/// Which point of the lower left cell a header places.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Edge,
    Centre,
}

/// How a new raster lies on the old one, along one axis. Its methods give `None` for a number beyond 10^28.
pub struct Shift<'a> {
    pub axis: Axis,
    pub transform: &'a Transform,
    pub old_rows: usize,
    pub new_rows: usize,
    /// The old size of a cell along this axis, and along the one that has become this.
    pub old_step: f64,
    pub source_step: f64,
}

impl Shift<'_> {
    /// The new size of a cell.
    pub fn step(&self) -> Option<f64> {
        if self.transform.step.along(self.axis) == self.transform.scale.along(self.axis) {
            return Some(self.source_step);
        }
        float(self.scaled(decimal(self.source_step)?)?)
    }

    /// The new place of the lower left cell.
    pub fn corner(&self, old: f64, anchor: Anchor) -> Option<f64> {
        let mut distance = self.edge_distance()?;
        if anchor == Anchor::Centre {
            let growth = self.scaled(decimal(self.source_step)?)?.checked_sub(decimal(self.old_step)?)?;
            distance = distance.checked_add(growth / Decimal::TWO)?;
        }
        if distance.is_zero() { Some(old) } else { float(decimal(old)?.checked_add(distance)?) }
    }

    /// How far the lower left corner moves. A turn keeps that corner, and all else keeps the top left one.
    fn edge_distance(&self) -> Option<Decimal> {
        let cells = match self.axis {
            _ if self.transform.orientation != Orientation::NONE => Decimal::ZERO,
            Axis::Column => Decimal::from(self.transform.corner.right),
            Axis::Row => {
                let below_top = Decimal::from(self.old_rows) - Decimal::from(self.transform.corner.down);
                below_top.checked_sub(self.scaled(self.new_rows.into())?)?
            }
        };
        if cells.is_zero() { Some(cells) } else { cells.checked_mul(decimal(self.old_step)?) }
    }

    /// A length times the number of old cells that a new one spans.
    fn scaled(&self, length: Decimal) -> Option<Decimal> {
        let Transform { step, scale, .. } = self.transform;
        length.checked_mul(step.along(self.axis).into())?.checked_div(scale.along(self.axis).into())
    }
}

/// A float as a decimal, by its shortest spelling, which is the one that its author meant.
fn decimal(number: f64) -> Option<Decimal> {
    number.to_string().parse().ok()
}

fn float(number: Decimal) -> Option<f64> {
    number.normalize().to_string().parse().ok()
}
