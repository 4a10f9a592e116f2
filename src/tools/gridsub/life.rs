//! `--life`: the spellings of a rule, and the automaton that the rule and a board's header give together.

use bstr::ByteSlice;

use crate::board::{Point, Size, split_digits};
use crate::cli::{Argument, invalid};
use crate::error::{Error, Result, quote};
use crate::format::{LifeGrid, LifeHeader};
use crate::ops::rules::Life;
use crate::scan::CountSet;

/// The value of `--life`.
#[derive(Clone)]
pub enum LifeArgument {
    /// The rule of each board's header.
    Header,
    Rule(Life, Option<LifeGrid>),
}

impl Argument for LifeArgument {
    fn parse(text: &[u8]) -> Result<Self> {
        if text == b"header" {
            return Ok(Self::Header);
        }
        let (rule, grid) = LifeGrid::split_rule(text);
        let remedy = "write it like B3/S23, with the counts from 0 to 8 for birth and for survival, or give header";
        let life = parse_life(rule).ok_or_else(|| invalid(text, "a Life-like rule", remedy))?;
        grid.as_ref().map(LifeGrid::size_to_run).transpose()?;
        Ok(Self::Rule(life, grid))
    }
}

/// Parses `B3/S23`, `B3S23`, `S23/B3`, or `23/3` with survival first, in any case. An empty half may be left out.
fn parse_life(text: &[u8]) -> Option<Life> {
    let text = text.trim_ascii().to_ascii_uppercase();
    let (births, survivals) = match &text[..] {
        [b'B', rest @ ..] => halves(rest, b"S"),
        [b'S', rest @ ..] => {
            let (survivals, births) = halves(rest, b"B");
            (births, survivals)
        }
        _ => text.split_once_str("/").map(|(survivals, births)| (births, survivals))?,
    };
    Some(Life { births: parse_counts(births)?, survivals: parse_counts(survivals)? })
}

/// The digits that a text starts with, and what follows any slash and `letter` after them.
fn halves<'a>(text: &'a [u8], letter: &[u8]) -> (&'a [u8], &'a [u8]) {
    let (first, rest) = split_digits(text);
    let rest = rest.strip_prefix(b"/").unwrap_or(rest);
    (first, rest.strip_prefix(letter).unwrap_or(rest))
}

fn parse_counts(digits: &[u8]) -> Option<CountSet> {
    let are_counts = digits.iter().all(|digit| (b'0'..=b'8').contains(digit));
    are_counts.then(|| CountSet::from_fn(|count| digits.contains(&(b'0' + count))))
}

/// The automaton that runs on one board.
pub struct Automaton {
    pub life: Life,
    pub grid: Option<LifeGrid>,
    /// The rule to write in the board's header, or `None` to keep the header's own.
    pub spelling: Option<Vec<u8>>,
    life_header: LifeHeader,
}

impl LifeArgument {
    /// Whether the argument names a grid itself.
    pub fn has_grid(&self) -> bool {
        matches!(self, Self::Rule(_, Some(_)))
    }

    /// The automaton for a board with this header.
    pub fn automaton(&self, life_header: LifeHeader) -> Result<Automaton> {
        let (own_rule, own_grid) = LifeGrid::split_rule(life_header.rule.as_deref().unwrap_or(b"B3/S23"));
        let Self::Rule(life, grid) = self else {
            // Golly also knows Conway's rule by its name.
            let life = parse_life(if own_rule.eq_ignore_ascii_case(b"life") { b"B3/S23" } else { own_rule });
            let cause = format!("the header's rule {} is not Life-like", quote(own_rule));
            let life = life.ok_or_else(|| Error::new(cause, "name one with --life, such as B3/S23, or use Golly"))?;
            return Automaton { life, grid: own_grid, spelling: None, life_header }.checked();
        };
        let grid = grid.clone().or(own_grid);
        let spelling = grid.as_ref().map_or(life.to_string(), |grid| format!("{life}:{grid}"));
        Automaton { life: *life, grid, spelling: Some(spelling.into_bytes()), life_header }.checked()
    }
}

impl Automaton {
    /// Refuses B0 on a grid. Golly runs such a rule as two others in turn, so its cells differ from the rule's own.
    fn checked(self) -> Result<Self> {
        match &self.grid {
            Some(grid) if self.life.births.contains(0) => {
                let cause = format!("a rule with B0 cannot be run on the grid :{grid} as Golly runs it");
                let remedy = format!(
                    "use Golly, or fill the grid with gridsub --life B/S012345678:{grid} --to text, \
                     and run that with no grid, --symbols O. and, for a torus, --wrap"
                );
                Err(Error::new(cause, remedy))
            }
            _ => Ok(self),
        }
    }

    /// The size of the automaton's grid, if it has one, and where a board lies in that grid.
    pub fn bounds(&self, board: Size) -> Result<Option<(Size, Point)>> {
        let Some(grid) = &self.grid else { return Ok(None) };
        Ok(Some((grid.size_to_run()?, grid.locate(board, self.life_header.position)?)))
    }
}
