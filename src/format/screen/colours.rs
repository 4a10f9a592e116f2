//! The colours of a screen's cells, by their places. So a cell that is replaced keeps its colour.

use std::cell::{Cell, Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use crate::board::Point;
use crate::error::Result;
use crate::format::{HeaderFields, Join};
use crate::text::screen::Look;

/// The colours of one row: each column at which the look changes, with the new one.
#[derive(Default)]
pub struct RowColours(Vec<Change>);

struct Change {
    column: usize,
    look: Look,
}

impl RowColours {
    /// Sets the look from a column on, which is right of all so far.
    #[inline]
    pub fn paint_from(&mut self, column: usize, look: Look) {
        if self.0.last().map_or(Look::default(), |last| last.look) != look {
            self.0.push(Change { column, look });
        }
    }

    /// Which stretch of one look a column is in.
    #[inline]
    pub fn stretch(&self, column: usize) -> usize {
        self.0.partition_point(|change| change.column <= column)
    }

    /// Whether a column is in this stretch, which is quicker to tell than to search for.
    #[inline]
    pub fn is_in_stretch(&self, column: usize, stretch: usize) -> bool {
        stretch.checked_sub(1).is_none_or(|index| self.0[index].column <= column)
            && self.0.get(stretch).is_none_or(|next| column < next.column)
    }

    /// The look of a stretch.
    #[inline]
    pub fn look(&self, stretch: usize) -> Look {
        stretch.checked_sub(1).map_or(Look::default(), |index| self.0[index].look)
    }
}

/// The colours of a board. The parser adds rows while the printer looks at earlier ones.
#[derive(Default)]
pub struct Colours {
    rows: RefCell<VecDeque<RowColours>>,
    forgotten: Cell<usize>,
}

impl Colours {
    /// Adds the next row.
    pub fn push(&self, row: RowColours) {
        self.rows.borrow_mut().push_back(row);
    }

    /// The colours of a row, if it has any.
    pub fn row(&self, row: usize) -> Option<Ref<'_, RowColours>> {
        let index = row.checked_sub(self.forgotten.get())?;
        Ref::filter_map(self.rows.borrow(), |rows| rows.get(index).filter(|row| !row.0.is_empty())).ok()
    }

    /// The look of one cell.
    pub fn at(&self, Point { row, col }: Point) -> Look {
        self.row(row).map_or(Look::default(), |row| row.look(row.stretch(col)))
    }
}

impl HeaderFields for Colours {
    fn join(&self, join: &Join<'_>) -> Result<Option<Rc<dyn HeaderFields>>> {
        let look_at = |point| {
            let cell = (join.source)(point)?;
            Some(join.heads[cell.board].fields::<Self>()?.at(cell.at))
        };
        let joined = Self::default();
        for row in 0..join.size.rows {
            let mut colours = RowColours::default();
            for col in 0..join.size.cols {
                colours.paint_from(col, look_at(Point { row, col }).unwrap_or_default());
            }
            joined.push(colours);
        }
        Ok(Some(Rc::new(joined)))
    }

    fn forget_above(&self, row: usize) {
        let mut rows = self.rows.borrow_mut();
        let count = row.saturating_sub(self.forgotten.get()).min(rows.len());
        rows.drain(..count);
        self.forgotten.set(self.forgotten.get() + count);
    }
}
