//! Numbers for the cells of a board, in reading order, with spare numbers around them that stand for walls. Every
//! neighbour of a cell thus has a number, and a search never tests for the edge.
//!
//! Rows usually lie one stride apart. On a very ragged board that would cost the whole bounding rectangle, so there a
//! row gets only the room that it and the rows beside it need, and a table says where each starts.

use crate::board::{Bits, Board, Offset, Palette, Point, Selector, Size};
use crate::error::{Error, Result};

/// The number of a cell, or of a wall around the cells. Node 0 is such a wall.
pub type Node = u32;

/// The limit on nodes. At most a third are diagonal steps of one shortest path, so it also keeps octile keys exact.
const MOST_NODES: usize = 1 << 31;

/// The numbering of one board.
#[derive(Default)]
pub struct Nodes {
    size: Size,
    len: usize,
    /// Where each row starts, from the row of walls above the board to the one below. Empty if rows have one stride.
    starts: Vec<Node>,
}

impl Nodes {
    /// Numbers another board.
    pub fn assign(&mut self, board: &Board) -> Result<()> {
        self.size = board.size();
        self.starts.clear();
        // One wall ends each row and also stands before the next. Node 0 stands before the first.
        self.len = (self.size.rows + 2).saturating_mul(self.size.cols + 1).saturating_add(1);
        let is_very_ragged = self.size.area() > 8 * (board.cells().len() + self.size.rows);
        if is_very_ragged {
            self.len = 1;
            for below in 0..self.size.rows + 2 {
                self.starts.push(self.len as Node);
                let mut widest = 0;
                for row in below.saturating_sub(2)..=below {
                    widest = widest.max(board.span(row).len());
                }
                self.len += widest + 1;
            }
        }
        if self.len > MOST_NODES {
            return Err(Error::limit(
                "the board passes the limit of 2^31 cells, with its border",
                "search a part of it",
            ));
        }
        Ok(())
    }

    /// One more than the highest node.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The difference between a node and the one above it, if that is the same everywhere.
    #[inline]
    pub fn stride(&self) -> Option<usize> {
        self.starts.is_empty().then_some(self.size.cols + 1)
    }

    /// The node of a cell.
    #[inline]
    pub fn node(&self, point: Point) -> Node {
        match self.stride() {
            Some(stride) => (1 + (point.row + 1) * stride + point.col) as Node,
            None => self.starts[point.row + 1] + point.col as Node,
        }
    }

    /// The row and column of a cell's node.
    #[inline]
    pub fn point(&self, node: Node) -> Point {
        match self.stride() {
            Some(stride) => {
                let (index, stride) = (node - 1, stride as Node);
                Point { row: (index / stride) as usize - 1, col: (index % stride) as usize }
            }
            None => {
                let index = self.starts.partition_point(|&start| start <= node) - 1;
                Point { row: index - 1, col: (node - self.starts[index]) as usize }
            }
        }
    }

    /// A [`Mover`] that takes the node of a cell to its neighbour one step away.
    #[inline(always)]
    pub fn mover(&self, step: Offset) -> Mover<'_> {
        match self.stride() {
            Some(stride) => Mover::Even((step.down * stride as isize + step.right) as i32),
            None => Mover::Ragged(self, step),
        }
    }

    #[inline(never)]
    fn ragged_neighbour(&self, node: Node, step: Offset) -> Node {
        let Point { row, col } = self.point(node);
        let start = self.starts[(row + 1).wrapping_add_signed(step.down)];
        (start + col as Node).wrapping_add_signed(step.right as i32)
    }

    /// Makes `marks` one bit for each node, set for the cells that any of the selectors has.
    pub fn mark(&self, selectors: &mut [Selector], board: &Board, palette: &Palette, marks: &mut Bits) {
        marks.reset(self.len);
        let mut mask = Bits::default();
        for selector in selectors {
            for (row, cells) in board.rows().enumerate() {
                selector.mask(cells, palette, &mut mask);
                marks.or_shifted(&mask, -(self.node(Point { row, col: 0 }) as isize));
            }
        }
    }
}

/// One step, worked out for a numbering.
#[derive(Clone, Copy)]
pub enum Mover<'a> {
    /// Rows have one stride, so the step adds the same number to every node.
    Even(i32),
    Ragged(&'a Nodes, Offset),
}

impl Mover<'_> {
    /// The node that the step leads to from the node of a cell.
    #[inline(always)]
    pub fn apply(self, node: Node) -> Node {
        match self {
            Self::Even(difference) => node.wrapping_add_signed(difference),
            Self::Ragged(nodes, step) => nodes.ragged_neighbour(node, step),
        }
    }
}
