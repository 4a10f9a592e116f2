//! The board that is being written, and where it lies on the one that was read.

use crate::board::{Board, Size, Transform};
use crate::format::{Head, Lookahead};

/// The board that is being written, or else the last that was written.
pub struct BoardInHand {
    pub progress: Progress,
    /// The head of the source board.
    pub head: Head,
    pub transform: Transform,
    /// The board's size with its labels, if that is known.
    pub size: Option<Size>,
    /// What the printer has yet to be shown before it can start.
    pub lookahead: Lookahead,
    /// The rows that wait until the printer has seen enough to start.
    pub held: Board,
    pub rows_written: usize,
}

/// How far a board has been written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Closed,
    Begun,
    /// Everything above the board's first row has been written.
    BelowHeader,
}

impl BoardInHand {
    /// The state before the first board.
    pub fn closed(head: Head) -> Self {
        let (transform, lookahead) = (Transform::NONE, Lookahead::Nothing);
        Self {
            progress: Progress::Closed,
            head,
            transform,
            size: None,
            lookahead,
            held: Board::default(),
            rows_written: 0,
        }
    }

    /// Whether the board is sure to have the size of its source, even if that size is unknown.
    pub fn keeps_size(&self) -> bool {
        Transform { rewrite: None, ..self.transform.clone() } == Transform::NONE
    }

    /// The board's size without its labels. `None` if that is unknown, or is sure to be the old size.
    pub fn new_size(&self) -> Option<Size> {
        let (size, margin) = (self.size.filter(|_| !self.keeps_size())?, self.head.margin());
        Some(Size { rows: size.rows.saturating_sub(margin), cols: size.cols.saturating_sub(margin) })
    }

    /// The new row below a note that stood above `old_row`, or `None` if the note's place is gone.
    pub fn row_below_note(&self, old_row: usize) -> Option<usize> {
        let (transform, margin) = (&self.transform, self.head.margin());
        let has_grown =
            transform.rewrite.is_some() && self.size.is_some_and(|size| size.rows - margin > transform.part.rows.len());
        // Only a header lets a note stand inside a board and above its first row. It belongs to the header.
        if old_row == 0 || has_grown || !transform.keeps_row_order() {
            return Some(margin);
        }
        Some(transform.row_from(old_row)? + margin)
    }
}
