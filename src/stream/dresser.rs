//! What happens to a row between a tool and a printer, where the head calls for more than its cells.

use super::wide::{WideMender, drop_tails};
use crate::board::{CellBuf, CellKind, Cells, Palette, Size, Transform};
use crate::error::Result;
use crate::format::{Head, Layout};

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
}

impl Dresser {
    /// Prepares for a board that is written in `layout`, and returns the size that the printer will see, if known.
    #[inline]
    pub fn begin(&mut self, head: &Head, size: Option<Size>, transform: &Transform, layout: &Layout) -> Option<Size> {
        if head.layout().kind == CellKind::Columns {
            let keeps_tails = matches!(layout.kind, CellKind::Columns | CellKind::Words);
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

    /// Gives `emit` what is written for the board's next row.
    pub fn dress(
        &mut self,
        row: Cells<'_>,
        palette: &Palette,
        mut emit: impl FnMut(Cells<'_>) -> Result<()>,
    ) -> Result<()> {
        match self.job {
            Job::None => return emit(row),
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
