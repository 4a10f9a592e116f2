//! What a search gives back.

use super::{Edges, Query, ShapeId};
use crate::board::{Board, Code, Offset, Point};
use crate::ops::window::Window;

/// One match. Hits sort in the order in which they are reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// The anchor.
    pub at: Point,
    /// What matches there.
    pub shape: ShapeId,
    /// The count for the first condition of [`Query::of_cells`].
    pub neighbours: Option<u8>,
}

impl Hit {
    /// A match with no count of neighbours.
    #[inline]
    pub fn new(at: Point, shape: ShapeId) -> Self {
        Self { at, shape, neighbours: None }
    }
}

/// Whether the caller needs each match, or only their number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only the number of matches.
    Count,
    /// Each match.
    Hits,
}

/// The matches that are anchored in some rows.
pub struct Found<'a> {
    /// The matches, in order. May be left empty under [`Detail::Count`].
    pub hits: &'a [Hit],
    /// What was searched for.
    pub query: &'a Query,
    pub(super) window: &'a Window,
    /// The board, if it wraps.
    pub(super) torus: Option<&'a Board>,
}

impl Found<'_> {
    /// The cell at the anchor of a match.
    #[inline]
    pub fn cell(&self, hit: &Hit) -> Option<Code> {
        match self.torus {
            Some(board) => board.get(hit.at),
            None => self.window.cells().get(self.window.index_of(hit.at)?),
        }
    }

    /// The point at `offset` from a match's anchor, wrapped round if the board is a torus.
    #[inline]
    pub fn resolve(&self, anchor: Point, offset: Offset) -> Point {
        let point = match self.torus {
            Some(board) => Edges::Wrapped.locate(anchor, offset, board.size()),
            None => offset.plus(anchor.into()).point(),
        };
        debug_assert!(point.is_some(), "every cell of a match is on the board");
        point.unwrap_or(anchor)
    }
}
