//! The warning about a board whose walls are not the usual ones, so that paths go through them.

use std::collections::HashSet;

use crate::board::{Bits, Board, Case, CellSet, Offset, Selector};
use crate::cli::SetArgument;
use crate::error::{Result, quote};
use crate::stream::{Context, Stream};

/// Looks for a board that has no wall, and a cell that is neither open ground nor named as a place.
pub struct WallWatch {
    walls: Selector,
    not_ground: Selector,
    places: Vec<Selector>,
    has_warned: bool,
}

impl WallWatch {
    /// `places` are the SETs of starts and goals.
    pub fn new(places: Vec<CellSet>, stream: &mut Stream<'_>) -> Self {
        let mut ground = stream.layout().empty();
        ground.extend([b".".to_vec(), b" ".to_vec(), Vec::new()]);
        Self {
            walls: Selector::new(SetArgument::default().walls_for_input(stream)),
            not_ground: Selector::new(CellSet::of(ground, Case::Exact).complement()),
            places: places.into_iter().map(Selector::new).collect(),
            has_warned: false,
        }
    }

    /// Warns, once for an input. `points` are the starts and goals that were given by their places.
    pub fn look(&mut self, board: &Board, points: &[Offset], cx: &Context<'_>) -> Result<()> {
        if self.has_warned || board.blocks().any(|block| self.walls.count(block.cells, cx.palette) > 0) {
            return Ok(());
        }
        let stood_on: HashSet<_> = points.iter().filter_map(|place| board.get(place.point()?)).collect();
        let mut mask = Bits::default();
        for block in board.blocks() {
            self.not_ground.mask(block.cells, cx.palette, &mut mask);
            for (_, code) in block.marked(&mask) {
                if !stood_on.contains(&code) && !self.places.iter_mut().any(|set| set.contains(code, cx.palette)) {
                    self.has_warned = true;
                    let cell = quote(cx.palette.text(code));
                    let cause = format!("the board has no wall, so the way also leads through {cell}");
                    return cx.hint(cause, "name the walls with --walls, or give --walls '' if there are none");
                }
            }
        }
        Ok(())
    }
}
