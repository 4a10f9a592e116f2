//! Pairs of places, one a line: `ROW COL ROW COL`, or the lines of a MovingAI scenario.

use crate::board::{Offset, Point, Size};
use crate::error::{Error, Result, quote};
use crate::place::Notation;
use crate::place::numbers::whole_integer;

/// Reads the pairs of one file, for one board.
pub struct PairParser {
    notation: Notation,
    board: Size,
    /// Whether the file is a MovingAI scenario. `None` until a line that is not blank has shown it.
    is_scenario: Option<bool>,
}

impl PairParser {
    /// A parser for a board of this size. `notation` applies to plain pairs. A scenario has its own.
    pub fn new(notation: Notation, board: Size) -> Self {
        Self { notation, board, is_scenario: None }
    }

    /// The start and the goal on a line, unless it is blank or starts a scenario.
    pub fn parse(&mut self, line: &[u8]) -> Result<Option<[Point; 2]>> {
        let fields = self.fields(line);
        let Some(first) = fields.first() else { return Ok(None) };
        let is_first_line = self.is_scenario.is_none();
        let is_pair = !self.notation.is_numeric() && fields.len() == 4;
        match *self.is_scenario.get_or_insert(first.starts_with(b"version") && !is_pair) {
            true if is_first_line => Ok(None),
            true => self.scenario_line(&fields, line).map(Some),
            false => self.plain_line(&fields, line).map(Some).map_err(Error::of_input),
        }
    }

    /// Splits at blanks, commas and semicolons. A label may hold those where one of them alone makes four fields.
    fn fields<'a>(&self, line: &'a [u8]) -> Vec<&'a [u8]> {
        if !self.notation.is_numeric() && self.notation.address.is_none() {
            for separator in [b'\t', b';', b','] {
                let fields = Vec::from_iter(line.split(|&byte| byte == separator).map(<[u8]>::trim_ascii));
                if fields.len() == 4 {
                    return fields;
                }
            }
        }
        line.split(|byte| b" \t,;".contains(byte)).filter(|field| !field.is_empty()).collect()
    }

    fn plain_line(&self, fields: &[&[u8]], line: &[u8]) -> Result<[Point; 2]> {
        if self.notation.address.is_some() {
            let [start, goal] = fields else {
                return Err(Error::new(format!("{} is not a pair of places", quote(line)), "write two addresses"));
            };
            return self.locate([self.notation.read(start)?, self.notation.read(goal)?]);
        }
        if !self.notation.is_numeric()
            && let &[first, second, third, fourth] = fields
        {
            let place = |names| self.notation.of_names(self.notation.order(names));
            return self.locate([place([first, second])?, place([third, fourth])?]);
        }
        let numbers: Option<Vec<isize>> = fields.iter().copied().map(whole_integer).collect();
        let Some(&[first, second, third, fourth]) = numbers.as_deref() else {
            let [one, other] = self.notation.order(["ROW", "COL"]);
            let remedy = format!("write {one} {other} {one} {other}, with no line of names");
            return Err(Error::new(format!("{} is not a pair of places", quote(line)), remedy));
        };
        self.locate([self.notation.of_numbers(first, second), self.notation.of_numbers(third, fourth)])
    }

    /// Reads a line of a scenario. The fields count from the end, since the map's name may have spaces.
    fn scenario_line(&self, fields: &[&[u8]], line: &[u8]) -> Result<[Point; 2]> {
        let mut numbers = None;
        if let [_bucket, _name, .., width, height, x, y, goal_x, goal_y, _length] = *fields {
            numbers =
                [width, height, x, y, goal_x, goal_y].into_iter().map(whole_integer).collect::<Option<Vec<isize>>>();
        }
        let Some(&[width, height, x, y, goal_x, goal_y]) = numbers.as_deref() else {
            let remedy = "it needs bucket, map, width, height, x, y, x, y and length";
            return Err(Error::new(format!("{} is not a line of a scenario", quote(line)), remedy));
        };
        let Size { rows, cols } = self.board;
        if [height, width] != [rows as isize, cols as isize] {
            let cause =
                format!("the scenario is for a map {width} wide and {height} high, but this is {cols} by {rows}");
            return Err(Error::new(cause, "give the map that it names"));
        }
        self.locate([Offset { down: y, right: x }, Offset { down: goal_y, right: goal_x }])
    }

    fn locate(&self, places: [Offset; 2]) -> Result<[Point; 2]> {
        let [start, goal] = places.map(|place| {
            let outside = || self.notation.describe_outside(place, self.board);
            self.board.locate(place).ok_or_else(|| Error::new(outside(), "give cells of the board"))
        });
        Ok([start?, goal?])
    }
}
