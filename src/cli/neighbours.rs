//! Conditions on the neighbours of a cell, which `gridfind` and `gridsub` share.

use bpaf::{Parser, construct};
use bstr::ByteSlice;

use super::{Argument, OptionTable, Options, SetArgument, Text, at_most_one, invalid, one_cell, only_with};
use crate::board::{CellKind, MatchOptions, Span};
use crate::error::Result;
use crate::ops::search::{Condition, Edges};
use crate::scan::{CountSet, Neighbours};

/// Conditions on the neighbours of a cell.
pub struct NeighbourOptions {
    near: Vec<TypedCondition>,
    beside: Vec<TypedCondition>,
    pub outside: Option<Text>,
}

impl Options for NeighbourOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let near = table.general.many("--near=SET=RANGE", "that many of the 8 neighbours are in SET");
        let beside = table.general.many("--beside=SET=RANGE", "the same for the 4 at its sides");
        let outside = table.general.optional("--outside=CELL", "the neighbour beyond the edge");
        construct!(Self { near, beside, outside }).boxed()
    }
}

/// A condition as it was typed, before it is known what a cell is.
#[derive(Clone)]
pub struct TypedCondition {
    set: SetArgument,
    counts: Span,
}

impl Argument for TypedCondition {
    fn parse(text: &[u8]) -> Result<Self> {
        match text.rsplit_once_str("=") {
            None | Some((b"", b"")) => {
                Ok(Self { set: SetArgument::of(text), counts: Span { first: Some(1), last: None } })
            }
            Some((set, range)) => match Span::parse(range) {
                Ok(counts) if counts.ends().all(|end| end >= 0) => Ok(Self { set: SetArgument::of(set), counts }),
                _ => Err(invalid(text, "SET=RANGE", "write it like '#=3' or '#=2..4', with the lower end first")),
            },
        }
    }
}

impl TypedCondition {
    /// The condition's set, as it was typed.
    pub fn texts(&self) -> &[Text] {
        self.set.texts()
    }
}

impl NeighbourOptions {
    /// The sets of all conditions, as they were typed.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.near.iter().chain(&self.beside).flat_map(TypedCondition::texts)
    }

    /// The name of the first option that is a condition, if any is given.
    pub fn first_given(&self) -> Option<&'static str> {
        if !self.near.is_empty() {
            Some("--near")
        } else if !self.beside.is_empty() {
            Some("--beside")
        } else {
            None
        }
    }

    /// Refuses `--outside` with `--wrap`, or with no condition. `has_others` says that conditions may come from rules.
    pub fn validate(&self, edges: Edges, has_others: bool) -> Result<()> {
        let outside = ("--outside", self.outside.is_some());
        only_with("--near or --beside", has_others || self.first_given().is_some(), &[outside])?;
        at_most_one(&[outside, ("--wrap", edges == Edges::Wrapped)])
    }

    /// The cell of `--outside`, if that is given.
    pub fn outside(&self, kind: CellKind) -> Result<Option<&[u8]>> {
        self.outside.as_deref().map(|cell| one_cell(cell, "--outside", kind)).transpose()
    }

    /// What a typed condition means for cells of this kind.
    pub fn condition(
        &self,
        typed: &TypedCondition,
        around: Neighbours,
        kind: CellKind,
        match_options: &MatchOptions,
    ) -> Result<Condition> {
        let counts = CountSet::from_fn(|count| typed.counts.contains(count.into()));
        let set = typed.set.set(kind, match_options)?;
        Ok(Condition::new(set, around, counts, self.outside(kind)?))
    }

    /// The conditions of `--near`, and then those of `--beside`.
    pub fn conditions(&self, kind: CellKind, match_options: &MatchOptions) -> Result<Vec<Condition>> {
        let near =
            self.near.iter().map(|typed| self.condition(typed, Neighbours::SidesAndCorners, kind, match_options));
        near.chain(self.beside.iter().map(|typed| self.condition(typed, Neighbours::Sides, kind, match_options)))
            .collect()
    }
}
