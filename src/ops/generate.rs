//! Boards made by a rule, a row at a time.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::maze::Maze;
use super::random::seeded_generator;
use crate::board::{CellBuf, Cells, Code, Size};

/// The rule that a board is made by.
pub enum Design {
    /// Cycles through the symbols, of which there is at least one.
    Checkerboard(Vec<Code>),
    /// `inside` where column minus row lies in the band.
    Diagonals { band: Stripe, inside: Code, outside: Code },
    /// `edge` in the first and last row and column.
    Border { edge: Code, inside: Code },
    /// Each cell drawn at random.
    Random(Noise),
    /// Passages between walls, for a size that [`Maze::fits`].
    Maze(Maze),
}

/// A range of diagonals, by column minus row. Both ends are included.
#[derive(Debug, Clone, Copy)]
pub struct Stripe {
    pub lowest: isize,
    pub highest: isize,
}

impl Stripe {
    /// One diagonal.
    pub fn only(offset: isize) -> Self {
        Self { lowest: offset, highest: offset }
    }

    /// A diagonal and all above it.
    pub fn from(offset: isize) -> Self {
        Self { lowest: offset, highest: isize::MAX }
    }

    /// A diagonal and all below it.
    pub fn up_to(offset: isize) -> Self {
        Self { lowest: isize::MIN, highest: offset }
    }
}

/// A seed must give the same board in every release, so nothing here may change: each output of the generator draws
/// two cells of a row, low half first; a row starts on a new output.
pub struct Noise {
    symbols: Vec<Code>,
    /// The cumulative weights. A 32-bit draw picks the symbol whose index is the number of thresholds that it reaches.
    thresholds: Vec<u64>,
    generator: Pcg64,
}

impl Noise {
    /// There is a weight for each symbol, and their sum is positive and finite.
    pub fn new(symbols: Vec<Code>, weights: &[f64], seed: u64) -> Self {
        let total: f64 = weights.iter().sum();
        let sums = weights.iter().scan(0.0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        let thresholds = sums.take(symbols.len() - 1).map(|sum| (sum / total * 4_294_967_296.0) as u64).collect();
        Self { symbols, thresholds, generator: seeded_generator(seed) }
    }

    fn fill(&mut self, row: &mut CellBuf, cols: usize) {
        for _ in 0..cols.div_ceil(2) {
            let draws = self.generator.next_u64();
            for draw in [draws & 0xffff_ffff, draws >> 32] {
                row.push(self.symbols[self.thresholds.partition_point(|&threshold| threshold <= draw)]);
            }
        }
        row.truncate(cols);
    }
}

/// Makes the rows of one board.
pub struct Generator {
    design: Design,
    size: Size,
    next_row: usize,
    cells: CellBuf,
}

impl Generator {
    /// Starts at the top of a board.
    pub fn new(design: Design, size: Size) -> Self {
        Self { design, size, next_row: 0, cells: CellBuf::default() }
    }

    /// The next row, until there is none.
    pub fn next_row(&mut self) -> Option<Cells<'_>> {
        let (row, Size { rows, cols }, cells) = (self.next_row, self.size, &mut self.cells);
        if row == rows {
            return None;
        }
        self.next_row += 1;
        let mut start = 0;
        match &mut self.design {
            // Every row is a part of one slightly longer row.
            Design::Checkerboard(symbols) => {
                if row == 0 {
                    for &symbol in symbols.iter().cycle().take(cols + symbols.len()) {
                        cells.push(symbol);
                    }
                }
                start = row % symbols.len();
            }
            Design::Diagonals { band, inside, outside } => {
                let col_at = |offset: isize| offset.saturating_add(row as isize).clamp(0, cols as isize) as usize;
                cells.clear();
                cells.pad(col_at(band.lowest), *outside);
                cells.pad(col_at(band.highest.saturating_add(1)), *inside);
                cells.pad(cols, *outside);
            }
            Design::Border { edge, inside } => {
                cells.clear();
                if 0 < row && row < rows - 1 {
                    cells.push(*edge);
                    cells.pad(cols.saturating_sub(1), *inside);
                }
                cells.pad(cols, *edge);
            }
            Design::Random(noise) => {
                cells.clear();
                noise.fill(cells, cols);
            }
            Design::Maze(maze) => maze.fill(cells, row, self.size),
        }
        Some(self.cells.cells().slice(start..start + cols))
    }
}
