//! A board as the searches see it: which nodes are open, and what each step costs.

use super::costs::Costs;
use super::distance::{DIAGONAL, Decimal, Distance, Key, STRAIGHT};
use super::nodes::{Node, Nodes};
use crate::board::{Bits, Board, CellBuf, CellSet, Cells, Code, Neighbours, Offset, Palette, Point, Selector};
use crate::error::Result;

/// The steps that a path may take, and their costs.
#[derive(Debug, Clone)]
pub enum Moves {
    /// Every step costs 1.
    Uniform(Neighbours),
    /// A step costs the price of the cell that it enters.
    Weighted(Neighbours, Costs),
    /// A step through a side costs 1. One through a corner costs √2, and needs both cells beside it open.
    Octile,
}

/// The rules of walking, applied to one board at a time.
pub struct Terrain {
    pub(super) moves: Moves,
    pub(super) nodes: Nodes,
    /// The sets of open cells. A cell is open if it is in any of them.
    pub(super) floors: Vec<Selector>,
    /// A bit for each node, set if the node is open.
    pub(super) open: Bits,
    /// The cell at each node, under weighted moves. The codes are valid only until the palette next changes.
    codes: CellBuf,
}

impl Terrain {
    /// A cell is open if it is in any of `floors`. The others are walls, and so are missing cells.
    pub fn new(moves: Moves, floors: Vec<CellSet>) -> Self {
        let floors = floors.into_iter().map(Selector::new).collect();
        Self { moves, nodes: Nodes::default(), floors, open: Bits::default(), codes: CellBuf::default() }
    }

    /// Loads another board.
    pub fn load(&mut self, board: &Board, palette: &Palette) -> Result<()> {
        self.nodes.assign(board)?;
        self.nodes.mark(&mut self.floors, board, palette, &mut self.open);
        if let Moves::Weighted(_, costs) = &mut self.moves {
            costs.update(palette);
            self.codes.clear();
            for (row, cells) in board.rows().enumerate() {
                self.codes.pad(self.nodes.node(Point { row, col: 0 }) as usize, Code::NOTHING);
                self.codes.extend(cells);
            }
        }
        Ok(())
    }

    /// The node at a point of the loaded board, if there is an open cell.
    pub(super) fn open_node(&self, point: Point, board: &Board) -> Option<Node> {
        board.index_of(point)?;
        let node = self.nodes.node(point);
        self.open.get(node as usize).then_some(node)
    }

    /// The first open cell that was to be a weight, but is negative or has a fraction. A board that has one must not
    /// be searched.
    pub fn first_unfit_weight(&self) -> Option<Point> {
        let Moves::Weighted(_, costs) = &self.moves else { return None };
        if !costs.has_unfit() {
            return None;
        }
        let codes = self.codes.cells();
        let node = self.open.ones().find(|&node| costs.is_unfit(codes.at(node)))?;
        Some(self.nodes.point(node as Node))
    }

    /// The cell at each node, under weighted moves.
    pub(super) fn codes(&self) -> Cells<'_> {
        self.codes.cells()
    }

    /// What a step that enters `node` adds to a key.
    pub(super) fn step_cost(&self, step: Offset, node: Node) -> Key {
        match &self.moves {
            Moves::Uniform(_) => 1,
            Moves::Weighted(_, costs) => costs.of(self.codes().at(node as usize)),
            Moves::Octile if step.down == 0 || step.right == 0 => STRAIGHT,
            Moves::Octile => DIAGONAL,
        }
    }

    /// The distance that a key stands for.
    #[inline]
    pub(super) fn distance(&self, key: Key) -> Distance {
        match self.moves {
            Moves::Octile => Distance::of_octile_key(key),
            _ => Distance::Whole(key),
        }
    }

    /// The greatest key whose distance is at most `within`.
    pub(super) fn last_key(&self, within: Option<Decimal>) -> Key {
        match (within, &self.moves) {
            (None, _) => Key::MAX,
            (Some(within), Moves::Octile) => within.last_octile_key(),
            (Some(within), _) => within.whole,
        }
    }
}
