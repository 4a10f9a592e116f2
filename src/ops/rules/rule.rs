//! What a rule is. A Life-like automaton is only shorthand for a few rules.

use crate::board::{CellSet, MatchOptions, Size};
use crate::error::{Error, Result};
use crate::ops::pattern::{Class, Grid, Item};
use crate::ops::search::Condition;
use crate::scan::{CountSet, Neighbours};

/// Where a pattern matches and all conditions hold, a replacement is written.
#[derive(Debug, Clone)]
pub struct Rule {
    /// What is looked for.
    pub pattern: Grid<Item>,
    /// What is written, as large as the pattern. Only an [`Item::Cell`] writes.
    pub replacement: Grid<Item>,
    /// The conditions on neighbours. There are none unless the pattern is one cell.
    pub conditions: Vec<Condition>,
}

impl Rule {
    /// A rule with no conditions.
    pub fn new(pattern: Grid<Item>, replacement: Grid<Item>) -> Result<Self> {
        if pattern.size != replacement.size {
            return Err(Error::argument(
                format!("the replacement is {}, but the pattern is {}", replacement.size, pattern.size),
                "give both one size, with ? for a cell that stays",
            ));
        }
        Ok(Self { pattern, replacement, conditions: Vec::new() })
    }

    /// Whether the rule writes any cell. A rule that writes none blocks no other either, so it can be left out.
    pub(super) fn writes_anything(&self) -> bool {
        self.replacement.items.iter().any(|item| matches!(item, Item::Cell(_)))
    }

    fn of_cells(from: &[Vec<u8>], to: &[u8], conditions: Vec<Condition>) -> Self {
        let class = Item::Class(Box::new(Class { cells: from.to_vec(), ..Class::default() }));
        Self {
            pattern: Grid { size: Size::square(1), items: vec![class] },
            replacement: Grid { size: Size::square(1), items: vec![Item::Cell(to.to_vec())] },
            conditions,
        }
    }
}

/// A Life-like automaton: by how many of its eight neighbours a cell is born, and by how many it survives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Life {
    /// The counts at which a dead cell comes alive.
    pub births: CountSet,
    /// The counts at which a live cell stays alive.
    pub survivals: CountSet,
}

/// The cells that a Life-like automaton runs on. All others stay, and are not alive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LifeCells {
    /// A live cell as it is written, and then any other ways in which one may be read.
    pub live: Vec<Vec<u8>>,
    /// A dead cell.
    pub dead: Vec<u8>,
}

impl Life {
    /// The rules for birth and for death. If a live cell has other spellings, a third respells those that survive.
    /// `outside` is the cell beyond the edges, if there is one.
    pub fn rules(self, cells: &LifeCells, match_options: impl Into<MatchOptions>, outside: Option<&[u8]>) -> Vec<Rule> {
        debug_assert!(!cells.live.is_empty());
        let live = CellSet::of(&cells.live, match_options);
        let among_live = |counts| vec![Condition::new(live.clone(), Neighbours::SidesAndCorners, counts, outside)];
        let deaths = CountSet::from_fn(|count| !self.survivals.contains(count));
        let mut rules = vec![
            Rule::of_cells(std::slice::from_ref(&cells.dead), &cells.live[0], among_live(self.births)),
            Rule::of_cells(&cells.live, &cells.dead, among_live(deaths)),
        ];
        if cells.live.len() > 1 {
            rules.push(Rule::of_cells(&cells.live[1..], &cells.live[0], Vec::new()));
        }
        rules
    }
}

impl std::fmt::Display for Life {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let digits = |counts: CountSet| {
            (0..=8).filter(|&count| counts.contains(count)).map(|count| char::from(b'0' + count)).collect::<String>()
        };
        write!(out, "B{}/S{}", digits(self.births), digits(self.survivals))
    }
}
