//! What happens to a row between a tool and a printer, where the head calls for more than its cells.

use std::rc::Rc;

use crate::board::{Axis, CellBuf, CellKind, Cells, Code, Labels, Palette, Size, Transform};
use crate::error::Result;
use crate::format::screen::wide::{WideMender, drop_tails};
use crate::format::{CellForm, Head, Printing};

/// Makes the rows of one board after another ready for their printer.
#[derive(Default)]
pub struct Dresser {
    job: Job,
    wide: WideMender,
    row: CellBuf,
}

#[derive(Default)]
enum Job {
    #[default]
    None,
    Screen {
        is_mirrored: bool,
        keeps_tails: bool,
    },
    Labels(Box<Labelling>),
}

/// Puts the labels of a table back, as its first row and column.
struct Labelling {
    labels: Rc<Labels>,
    transform: Transform,
    cols: Option<usize>,
    /// Whether a missing corner is written as an empty one.
    fills_corner: bool,
    rows_done: usize,
}

impl Labelling {
    fn label(&self, axis: Axis, index: usize) -> Code {
        self.labels.code(self.transform.source_axis(axis), self.transform.source(axis, index))
    }

    /// Makes `row` the labels of the columns, above a row of `width` cells.
    fn first_row(&self, width: usize, row: &mut CellBuf) {
        let labelled = self.labels.len(self.transform.source_axis(Axis::Column));
        let has_label = |&col: &usize| self.transform.source(Axis::Column, col).is_some_and(|old| old < labelled);
        let cols = self.cols.unwrap_or_else(|| (0..).take_while(has_label).count().max(width));
        row.clear();
        if let Some(corner) = self.labels.corner() {
            row.push(corner);
        } else if self.fills_corner || width != cols {
            // Only a full row below it shows that the corner is missing.
            row.push(self.labels.code(Axis::Row, None));
        }
        (0..cols).for_each(|col| row.push(self.label(Axis::Column, col)));
    }
}

impl Dresser {
    /// Prepares for a board that is written as `printing` says, and returns the size that the printer will see, if
    /// that is known.
    #[inline]
    pub fn begin(
        &mut self,
        head: &Head,
        size: Option<Size>,
        transform: &Transform,
        printing: &Printing,
    ) -> Option<Size> {
        if let Some(labels) = &head.labels {
            self.job = Job::Labels(Box::new(Labelling {
                labels: labels.clone(),
                transform: transform.clone(),
                cols: size.map(|size| size.cols),
                fills_corner: printing.is_converted || printing.layout.format.cells == CellForm::Spaced,
                rows_done: 0,
            }));
            return size.map(|size| Size { rows: size.rows + 1, cols: size.cols + 1 });
        }
        if head.layout().kind == CellKind::Columns {
            let keeps_tails = printing.layout.kind == CellKind::Columns;
            self.job = Job::Screen { is_mirrored: transform.orientation.reverses_cols, keeps_tails };
            return size.filter(|_| keeps_tails);
        }
        self.job = Job::None;
        size
    }

    /// Whether rows can go to the printer as they are.
    #[inline]
    pub fn is_idle(&self) -> bool {
        matches!(self.job, Job::None)
    }

    /// How many rows and columns it puts before the board's own.
    pub fn margin(&self) -> usize {
        matches!(self.job, Job::Labels(_)).into()
    }

    /// Gives `emit` what is written for the board's next row.
    pub fn dress(
        &mut self,
        row: Cells<'_>,
        palette: &Palette,
        mut emit: impl FnMut(Cells<'_>) -> Result<()>,
    ) -> Result<()> {
        match self.job {
            Job::None => return emit(row),
            Job::Labels(ref mut labelling) => {
                if labelling.rows_done == 0 {
                    labelling.first_row(row.len(), &mut self.row);
                    emit(self.row.cells())?;
                }
                self.row.clear();
                self.row.push(labelling.label(Axis::Row, labelling.rows_done));
                self.row.extend(row);
                labelling.rows_done += 1;
            }
            Job::Screen { is_mirrored, keeps_tails } => {
                self.wide.mend(row, is_mirrored, palette, &mut self.row);
                if !keeps_tails {
                    drop_tails(&mut self.row);
                }
            }
        }
        emit(self.row.cells())
    }
}
