//! A *band* is the anchor rows that are matched at once.
//!
//! Where all rows within reach are equally wide, a band has many rows, and an offset is one shift for all of them.
//! Elsewhere it has one row, and each row that a shape reaches is looked up.

use std::ops::Range;

use super::query::Reach;
use crate::ops::window::{Strip, Window};

/// Anchor rows that lie together in a window.
pub struct Band {
    /// The rows.
    pub strip: Strip,
    /// Whether every row within reach is in the same strip of the window, or is not held at all.
    is_uniform: bool,
}

/// Where a band's cells are once it is moved up or down.
pub struct Moved {
    /// The index in the window of the first cell. It is negative above the board.
    pub start: isize,
    /// How many cells from `start` on can be used, if the cells after them belong to the wrong row.
    pub len: Option<usize>,
}

impl Band {
    /// The first band of `rows`, which the window holds. Unless the band is one row, it has at most `most_cells` cells.
    #[inline]
    pub(super) fn first(window: &Window, rows: Range<usize>, reach: Reach, most_cells: usize) -> Option<Self> {
        if rows.is_empty() {
            return None;
        }
        let strip = window.strip(rows.start)?;
        let mut uniform = strip.rows.clone();
        if uniform.start > window.rows().start {
            uniform.start += reach.up;
        }
        if uniform.end < window.rows().end {
            uniform.end = uniform.end.saturating_sub(reach.down);
        }
        let is_uniform = uniform.contains(&rows.start);
        let mut count = if is_uniform { uniform.end.min(rows.end) - rows.start } else { 1 };
        if count * strip.stride > most_cells {
            count = (most_cells / strip.stride).max(1);
        }
        Some(Self { strip: strip.part(rows.start..rows.start + count), is_uniform })
    }

    /// Where the band's cells are once it is moved `down` rows. `None` if there is no such row.
    #[inline]
    pub fn moved(&self, down: isize, window: &Window) -> Option<Moved> {
        if self.is_uniform || down == 0 {
            return Some(Moved { start: self.strip.start as isize + down * self.strip.stride as isize, len: None });
        }
        let row = self.strip.rows.start.checked_add_signed(down)?;
        let moved = window.strip(row)?.part(row..row + 1);
        Some(Moved { start: moved.start as isize, len: Some(moved.width) })
    }
}
