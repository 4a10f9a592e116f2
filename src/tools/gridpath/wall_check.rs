//! Refuses a board whose walls seem not to be the default ones, since paths would go through them.

use std::collections::HashSet;

use crate::board::{Bits, Board, Case, CellSet, Offset, Palette, Selector};
use crate::error::{Error, Result, quote};
use crate::format::Layout;

/// Looks for a board that has no wall, and a cell that is neither open ground nor named as a place.
pub struct WallCheck {
    walls: Selector,
    not_ground: Selector,
    places: Vec<Selector>,
}

impl WallCheck {
    /// A check for boards of this layout. `places` are the SETs of starts and goals.
    pub fn new(places: Vec<CellSet>, layout: &Layout) -> Self {
        let mut ground = layout.empty();
        ground.extend([b".".to_vec(), b" ".to_vec(), Vec::new()]);
        Self {
            walls: Selector::new(CellSet::of(layout.walls(), layout.match_options(Case::Exact))),
            not_ground: Selector::new(CellSet::of(ground, Case::Exact).complement()),
            places: places.into_iter().map(Selector::new).collect(),
        }
    }

    /// Refuses a board with no wall but some unexplained cell. `points` are the starts and goals given as places.
    pub fn check(&mut self, board: &Board, points: &[Offset], palette: &Palette) -> Result<()> {
        if board.blocks().any(|block| self.walls.count(block.cells, palette) > 0) {
            return Ok(());
        }
        let stood_on: HashSet<_> = points.iter().filter_map(|place| board.get(place.point()?)).collect();
        let mut mask = Bits::default();
        for block in board.blocks() {
            self.not_ground.mask(block.cells, palette, &mut mask);
            for (_, code) in block.marked(&mask) {
                if !stood_on.contains(&code) && !self.places.iter_mut().any(|set| set.contains(code, palette)) {
                    let cell = quote(&palette.text(code));
                    let cause = format!("the board has no wall, so the way would also lead through {cell}");
                    return Err(Error::new(cause, "name the walls with --walls, or give --walls '' if there are none"));
                }
            }
        }
        Ok(())
    }
}
