//! A Life pattern's rule and position, and the bounded grid that Golly writes after a rule, as in `B3/S23:T8,8`.

use bstr::ByteSlice;

use crate::board::{Offset, Orientation, Point, Size, split_digits};
use crate::error::{Error, Escaped, Result};
use crate::format::common::with_digit;

/// The rule and the position that a Life file's header gives to an automaton.
#[derive(Debug, Clone, Default)]
pub struct LifeHeader {
    /// The rule as the file spells it, including any grid after a colon.
    pub rule: Option<Vec<u8>>,
    /// The offset of the board's top left from the middle of the grid.
    pub position: Option<Offset>,
}

/// A bounded grid: the part of a rule after its colon.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LifeGrid {
    text: Vec<u8>,
    /// The topology's letter, in upper case: a torus, a plane, a Klein bottle, a cross-surface or a sphere.
    letter: u8,
    /// The grid's size. A side of 0 is unbounded.
    size: Size,
    /// Whether a side has more than its length: a twist, a shift, or an unknown suffix.
    has_marks: bool,
    has_shift: bool,
}

impl LifeGrid {
    /// Splits a rule into the part before its colon, and its grid if it has one.
    pub fn split_rule(rule: &[u8]) -> (&[u8], Option<Self>) {
        match rule.split_once_str(":") {
            Some((rule, grid)) if !grid.trim_ascii().is_empty() => (rule, Some(Self::parse(grid.trim_ascii()))),
            Some((rule, _)) => (rule, None),
            None => (rule, None),
        }
    }

    fn parse(text: &[u8]) -> Self {
        let sides = &text[1..];
        let (width, height) = sides.split_once_str(",").unwrap_or((sides, sides));
        let length = |side| split_digits(side).0.iter().copied().fold(0, with_digit);
        Self {
            text: text.to_vec(),
            letter: text[0].to_ascii_uppercase(),
            size: Size { rows: length(height), cols: length(width) },
            has_marks: !width.iter().chain(height).all(u8::is_ascii_digit),
            has_shift: sides.find_byteset(b"+-").is_some(),
        }
    }

    /// Whether the grid is a torus or a plane, bounded both ways, with no twist, shift or other suffix.
    fn is_plain(&self) -> bool {
        matches!(self.letter, b'T' | b'P') && !self.has_marks && self.size.area() > 0
    }

    /// Whether opposite edges join.
    pub fn is_torus(&self) -> bool {
        self.letter == b'T'
    }

    /// The grid's size, or an error if damier cannot run an automaton on such a grid.
    pub fn size_to_run(&self) -> Result<Size> {
        if self.is_plain() {
            return Ok(self.size);
        }
        let remedy = "give --life a rule with a torus or a plane, such as B3/S23:T8,8 or B3/S23:P8,8, or use Golly";
        Err(Error::new(format!("the grid :{self} cannot be run here"), remedy))
    }

    /// Rewrites a rule's grid to fit a board that is turned by `orientation`.
    pub fn turn_rule(rule: &[u8], orientation: Orientation) -> Result<Vec<u8>> {
        let (name, Some(grid)) = Self::split_rule(rule) else { return Ok(rule.to_vec()) };
        let is_symmetric = b"TPKC".contains(&grid.letter) && !grid.has_shift;
        if orientation == Orientation::NONE || !orientation.transposes && is_symmetric {
            return Ok(rule.to_vec());
        }
        if !grid.is_plain() {
            let cause = format!("the grid :{grid} cannot be turned by {}", orientation.name);
            return Err(Error::new(cause, "take it out of the header, or use --to life"));
        }
        Ok(match grid.text[1..].split_once_str(",") {
            Some((width, height)) => [name, b":", &grid.text[..1], height, b",", width].concat(),
            None => rule.to_vec(),
        })
    }

    /// Where Golly puts a pattern that has no position: in the middle, or at the top left if it has no size.
    pub fn usual_position(&self, pattern: Size) -> Offset {
        let Size { rows, cols } = if pattern.area() == 0 { self.size } else { pattern };
        Offset { down: -((rows / 2) as isize), right: -((cols / 2) as isize) }
    }

    /// Where the top left of a board lies in the grid, unless the board passes an edge.
    pub fn locate(&self, board: Size, position: Option<Offset>) -> Result<Point> {
        let position = position.unwrap_or(self.usual_position(board));
        let start = |position: isize, len: usize, side: usize| match side {
            0 => Some(0),
            _ => (side / 2).checked_add_signed(position).filter(|start| start.saturating_add(len) <= side),
        };
        match (start(position.down, board.rows, self.size.rows), start(position.right, board.cols, self.size.cols)) {
            (Some(row), Some(col)) => Ok(Point { row, col }),
            _ => {
                let cause =
                    format!("a board {} wide and {} high passes an edge of the grid :{self}", board.cols, board.rows);
                Err(Error::new(cause, "give the rule a larger grid, or cut the board with gridcut"))
            }
        }
    }
}

impl std::fmt::Display for LifeGrid {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Escaped(&self.text).fmt(out)
    }
}
