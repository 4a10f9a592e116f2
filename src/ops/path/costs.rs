//! What it costs to enter a cell. Each distinct cell is priced once, when it first appears in the palette.

use super::distance::TOO_FAR;
use crate::board::{CellSet, Code, Epoch, Palette};

/// The cost of entering the cells of a set.
#[derive(Debug, Clone)]
pub struct CostRule {
    pub cells: CellSet,
    pub cost: u64,
}

/// What a cell that is a whole number costs, if no rule names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberCells {
    /// 1, like any other cell.
    Symbols,
    /// The number itself.
    Weights,
}

/// The cost of every cell.
#[derive(Debug, Clone)]
pub struct Costs {
    /// The last rule that names a cell wins.
    rules: Vec<CostRule>,
    numbers: NumberCells,
    by_code: Vec<Price>,
    /// Whether any price is unfit. Cached, so that many small boards do not each search all prices.
    has_unfit: bool,
    epoch: Epoch,
}

#[derive(Debug, Clone, Copy)]
struct Price {
    cost: u64,
    /// The cell was meant as a weight, but is negative or has a fraction. Its `cost` then means nothing.
    is_unfit: bool,
}

impl Costs {
    /// A cell costs 1 where neither the rules nor its number say otherwise.
    pub fn new(rules: Vec<CostRule>, numbers: NumberCells) -> Self {
        Self { rules, numbers, by_code: Vec::new(), has_unfit: false, epoch: Epoch::default() }
    }

    /// Prices the cells that are new in the palette.
    pub(super) fn update(&mut self, palette: &Palette) {
        if self.epoch.has_passed(palette) {
            self.by_code.clear();
        }
        for index in self.by_code.len()..palette.len() {
            let price = self.price(&palette.text(Code(index as u32)));
            self.has_unfit |= price.is_unfit;
            self.by_code.push(price);
        }
    }

    fn price(&self, cell: &[u8]) -> Price {
        for rule in self.rules.iter().rev() {
            if rule.cells.contains(cell) {
                return Price { cost: rule.cost, is_unfit: false };
            }
        }
        if self.numbers == NumberCells::Weights
            && let Ok(text) = str::from_utf8(cell.trim_ascii())
            && let Some(price) = weigh(text)
        {
            return price;
        }
        Price { cost: 1, is_unfit: false }
    }

    /// The cost of entering a cell.
    #[inline]
    pub(super) fn of(&self, code: Code) -> u64 {
        self.by_code[code.index()].cost
    }

    /// Whether any cell that has been priced is [unfit](Self::is_unfit).
    pub(super) fn has_unfit(&self) -> bool {
        self.has_unfit
    }

    /// Whether a cell was meant as a weight, but is negative or has a fraction.
    pub(super) fn is_unfit(&self, code: Code) -> bool {
        self.by_code[code.index()].is_unfit
    }
}

/// The price of a cell that is a number. Tables of floats spell whole numbers as `3.0` or `3e+00`.
fn weigh(text: &str) -> Option<Price> {
    const FIRST_INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    if let Ok(cost) = text.parse() {
        return Some(Price { cost, is_unfit: false });
    }
    let number: f64 = text.parse().ok()?;
    Some(if number >= FIRST_INEXACT {
        Price { cost: TOO_FAR, is_unfit: false }
    } else if number >= 0.0 && number.fract() == 0.0 {
        Price { cost: number as u64, is_unfit: false }
    } else {
        Price { cost: 1, is_unfit: true }
    })
}
