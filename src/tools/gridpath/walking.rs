//! The options that say where one can walk and at what cost, and the places that a walk starts and ends at.

use bpaf::{Parser, construct};
use bstr::ByteSlice;

use crate::board::{CellSet, Neighbours, Offset};
use crate::cli::{Argument, OptionTable, Options, SetArgument, Text, at_most_one, invalid};
use crate::error::Result;
use crate::format::Layout;
use crate::ops::path::{CostRule, Costs, Decimal, Moves, NumberCells, Terrain};
use crate::place::Notation;

/// The rules of walking.
pub struct WalkOptions {
    walls: SetArgument,
    on: SetArgument,
    steps: Option<StepChoice>,
    cost: Vec<TypedCost>,
    weighted: bool,
}

impl Options for WalkOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let walls = table.general.set("--walls=SET", "the cells that block the way (default #)");
        let on = table.general.set("--on=SET", "the cells that do not");
        let straight = table.general.choice("--straight", "step through sides (the default)", StepChoice::Straight);
        let diagonal = table.general.choice("--diagonal", "also through corners", StepChoice::Diagonal);
        let octile =
            table.general.choice("--octile", "corners cost the root of 2 (MovingAI's default)", StepChoice::Octile);
        let steps = construct!([straight, diagonal, octile]).optional();
        let cost = table.general.many("--cost=SET=N", "entering a cell of SET costs N");
        let weighted = table.general.switch("--weighted", "entering a whole number costs that number");
        construct!(Self { walls, on, steps, cost, weighted }).boxed()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StepChoice {
    Straight,
    Diagonal,
    Octile,
}

struct TypedCost {
    set: SetArgument,
    cost: u64,
}

impl Argument for TypedCost {
    fn parse(text: &[u8]) -> Result<Self> {
        let malformed = || invalid(text, "SET=N", "write it like '~=5', with a whole number from 0, below 2^64");
        let (set, cost) = text.rsplit_once_str("=").ok_or_else(malformed)?;
        Ok(Self { set: SetArgument::of(set), cost: u64::parse(cost).map_err(|_| malformed())? })
    }
}

impl Argument for Decimal {
    fn parse(text: &[u8]) -> Result<Self> {
        let malformed = || invalid(text, "a distance", "give a number from 0, such as 3 or 4.5");
        let (whole, decimals) = text.trim_ascii().split_once_str(".").unwrap_or((text, b""));
        if !decimals.iter().all(u8::is_ascii_digit) {
            return Err(malformed());
        }
        let digits = decimals.iter().chain(std::iter::repeat(&b'0')).take(Self::PLACES);
        let fraction = digits.fold(0, |number, digit| 10 * number + u32::from(digit - b'0'));
        Ok(Self { whole: u64::parse(whole).map_err(|_| malformed())?, fraction })
    }
}

impl WalkOptions {
    /// All sets, as they were typed.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        [&self.walls, &self.on].into_iter().chain(self.cost.iter().map(|cost| &cost.set)).flat_map(SetArgument::texts)
    }

    /// Refuses options that do not go together.
    pub fn validate(&self) -> Result<()> {
        at_most_one(&[("--on", self.on.is_given()), ("--walls", self.walls.is_given())])?;
        let is_octile = self.steps == Some(StepChoice::Octile);
        at_most_one(&[("--octile", is_octile), ("--cost", !self.cost.is_empty())])?;
        at_most_one(&[("--octile", is_octile), ("--weighted", self.weighted)])
    }

    /// Whether the user has said nothing of what blocks or slows the way.
    pub fn has_usual_walls(&self) -> bool {
        !self.names_walls() && !self.has_costs()
    }

    /// Whether the user has said what blocks the way, and nothing slows it.
    pub fn names_only_walls(&self) -> bool {
        self.names_walls() && !self.has_costs()
    }

    fn names_walls(&self) -> bool {
        self.walls.is_given() || self.on.is_given()
    }

    fn has_costs(&self) -> bool {
        !self.cost.is_empty() || self.weighted
    }

    /// The rules for boards of this layout. The cells of `also_open` are no walls.
    pub fn terrain(&self, mut also_open: Vec<CellSet>, layout: &Layout) -> Result<Terrain> {
        also_open.push(if self.on.is_given() {
            self.on.on(layout)?
        } else {
            self.walls.walls_on(layout)?.complement()
        });
        let mut rules = Vec::new();
        for TypedCost { set, cost } in &self.cost {
            rules.push(CostRule { cells: set.on(layout)?, cost: *cost });
        }
        let neighbours =
            if self.steps == Some(StepChoice::Diagonal) { Neighbours::SidesAndCorners } else { Neighbours::Sides };
        let is_octile = match self.steps {
            Some(steps) => steps == StepChoice::Octile,
            None => layout.format.is_octile,
        };
        let moves = if self.weighted {
            Moves::Weighted(neighbours, Costs::new(rules, NumberCells::Weights))
        } else if !rules.is_empty() {
            Moves::Weighted(neighbours, Costs::new(rules, NumberCells::Symbols))
        } else if is_octile {
            Moves::Octile
        } else {
            Moves::Uniform(neighbours)
        };
        Ok(Terrain::new(moves, also_open))
    }
}

/// All uses of an option whose value is a place, or else a SET.
pub struct PlaceArgument {
    pub option: &'static str,
    places: Vec<Text>,
    pub set: SetArgument,
}

impl PlaceArgument {
    /// Sorts the uses into places and sets.
    pub fn new(texts: &[Text], option: &'static str, notation: &Notation) -> Self {
        let (places, sets): (Vec<Text>, Vec<Text>) = texts.iter().cloned().partition(|text| notation.is_place(text));
        Self { option, places, set: SetArgument::new(sets) }
    }

    /// Fails if a SET reads as a place with a label that the table lacks. Call this when no cell is in the SETs.
    pub fn check_labels(&self, notation: &Notation) -> Result<()> {
        for text in self.set.texts().iter().filter(|text| text.contains(&b',')) {
            notation.read(text).map_err(|error| error.about(self.option))?;
        }
        Ok(())
    }

    /// Where the option's places lie on a board.
    pub fn points(&self, notation: &Notation) -> Result<Vec<Offset>> {
        self.places.iter().map(|text| notation.read(text).map_err(|error| error.about(self.option))).collect()
    }
}
