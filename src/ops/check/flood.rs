//! A quick way to see that a small board keeps the rules about walking, which most boards of a collection do.
//!
//! Each row is one machine word. A flood sweeps down and up until nothing changes, and fills each row that it enters
//! with a few shifts. It only says yes or no: the labeller describes what is wrong.

use crate::board::{Bits, Board, Neighbours};
use crate::scan::LANES;

/// Some cells of a small board: a word for each row, with an empty row above and below.
#[derive(Default)]
struct RowMasks(Vec<u64>);

impl RowMasks {
    /// Cuts a mask over all cells of a board into rows.
    fn assign(&mut self, board: &Board, mask: &Bits) {
        self.0.clear();
        self.0.resize(board.size().rows + 2, 0);
        for (row, word) in self.0[1..=board.size().rows].iter_mut().enumerate() {
            *word = mask.word_in(board.span(row));
        }
    }
}

/// Walks on one small board after another.
#[derive(Default)]
pub struct MaskFlood {
    floor: RowMasks,
    /// The floor cells with a side on the edge or on a missing cell.
    exits: Vec<u64>,
    targets: RowMasks,
    reached: Vec<u64>,
}

impl MaskFlood {
    /// Whether a board is small enough. The bound on rows also bounds the sweeps.
    pub fn fits(board: &Board) -> bool {
        board.size().rows <= LANES && board.size().cols <= LANES
    }

    /// Starts on a board that [fits](Self::fits). `floor` marks its cells that are not walls.
    pub fn begin(&mut self, board: &Board, floor: &Bits) {
        debug_assert!(Self::fits(board));
        self.floor.assign(board, floor);
        self.exits.clear();
        self.exits.resize(self.floor.0.len(), 0);
        let cells_of = |row: usize| !u64::MAX.unbounded_shl(board.span(row).len() as u32);
        let mut above = 0;
        let mut own = cells_of(0);
        for row in 1..=board.size().rows {
            let below = cells_of(row);
            self.exits[row] = self.floor.0[row] & !(above & below & own << 1 & own >> 1);
            above = own;
            own = below;
        }
    }

    /// Whether the marked cells are all floor, and can reach each other.
    pub fn is_connected(&mut self, board: &Board, marked: &Bits, neighbours: Neighbours) -> bool {
        self.targets.assign(board, marked);
        let Some(row) = self.targets.0.iter().position(|&word| word != 0) else { return true };
        self.reached.clear();
        self.reached.resize(self.targets.0.len(), 0);
        self.reached[row] = 1 << self.targets.0[row].trailing_zeros() & self.floor.0[row];
        self.spread(neighbours);
        self.targets.0.iter().zip(&self.reached).all(|(targets, reached)| targets & !reached == 0)
    }

    /// Whether the marked cells are all floor, and none can reach an edge.
    pub fn is_enclosed(&mut self, board: &Board, marked: &Bits, neighbours: Neighbours) -> bool {
        self.targets.assign(board, marked);
        self.reached.clone_from(&self.exits);
        if self.exits.iter().any(|&word| word != 0) {
            self.spread(neighbours);
        }
        (0..self.reached.len()).all(|row| self.targets.0[row] & (self.reached[row] | !self.floor.0[row]) == 0)
    }

    /// Adds to `reached` all floor that can be reached from it.
    fn spread(&mut self, neighbours: Neighbours) {
        let rows = 1..self.reached.len() - 1;
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for row in rows.clone().chain(rows.clone().rev()) {
                let mut beside = self.reached[row - 1] | self.reached[row + 1];
                if neighbours == Neighbours::SidesAndCorners {
                    beside |= beside << 1 | beside >> 1;
                }
                let filled = fill_runs(self.floor.0[row], self.reached[row] | beside);
                has_grown |= filled != self.reached[row];
                self.reached[row] = filled;
            }
        }
    }
}

/// The runs of ones in `floor` that hold a bit of `seeds`.
fn fill_runs(floor: u64, seeds: u64) -> u64 {
    // A carry takes each seed to the top of its run.
    let seeds = seeds & floor;
    let mut filled = floor & !floor.wrapping_add(seeds) | seeds;
    // Then the fill spreads down in steps that double. `open` marks the cells that start a run of `step` floor cells.
    let mut open = floor;
    for step in [1, 2, 4, 8, 16, 32] {
        filled |= open & filled >> step;
        open &= open >> step;
    }
    filled
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::board::{Case, CellSet, Cells, Palette, Selector};
    use crate::ops::regions::{Joining, Labeller, RegionFlags, Wanted};
    use crate::testing::check_cases;

    #[test]
    fn a_flood_agrees_with_the_labeller() {
        let rows =
            prop_oneof![vec(vec(select(&b"####...@"[..]), 4..7), 1..7), vec(vec(select(&b"#...."[..]), 63..=64), 1..5)];
        let player = any::<usize>();
        let neighbours = select(&[Neighbours::Sides, Neighbours::SidesAndCorners][..]);
        let walls = select(vec![vec!["#"], vec!["#"], vec!["#"], vec!["#", "@"]]);
        check_cases(2000, 30, (rows, player, neighbours, walls), |(rows, player, neighbours, walls)| {
            let (mut board, palette) = (Board::default(), Palette::default());
            for (index, mut row) in rows.into_iter().enumerate() {
                if index % 2 == 1 {
                    let col = player / index % row.len();
                    row[col] = b'@';
                }
                board.push_row(Cells::U8(&row)).unwrap();
            }
            let mut floor = Selector::new(CellSet::of(walls, Case::Exact).complement());
            let (mut flood, mut mask) = (MaskFlood::default(), Bits::default());
            floor.mask(board.cells(), &palette, &mut mask);
            flood.begin(&board, &mask);
            Selector::new(CellSet::of(["@"], Case::Exact)).mask(board.cells(), &palette, &mut mask);

            let mut labeller = Labeller::<RegionFlags>::new(Joining::Members(floor), neighbours, Wanted::default());
            let mut regions = Vec::new();
            labeller.label(&board, &palette).unwrap();
            labeller
                .replay(&board, &palette, |row, labels| {
                    let span = board.span(row);
                    regions
                        .extend((0..span.len()).filter(|col| mask.get(span.start + col)).map(|col| labels.region(col)));
                    Ok(())
                })
                .unwrap();
            let is_connected =
                regions.iter().all(|region| region.is_some_and(|(label, _)| label == regions[0].unwrap().0));
            let is_enclosed = regions.iter().all(|region| region.is_some_and(|(_, flags)| !flags.has_edge));
            assert_eq!(flood.is_connected(&board, &mask, neighbours), is_connected);
            assert_eq!(flood.is_enclosed(&board, &mask, neighbours), is_enclosed);
            // With fewer marked cells, or one in a wall, the answers need no flood.
            regions.len() > 1 && regions.iter().all(Option::is_some)
        });
    }
}
