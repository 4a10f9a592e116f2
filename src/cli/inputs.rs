//! Runs a tool over its inputs, so that one bad FILE does not stop the others.

use super::Console;
use crate::board::{CellKind, Format};
use crate::error::{Escaped, Result};
use crate::input::{Boards, Input, Reader, Settings};

pub struct Inputs {
    pub list: Vec<Input>,
    pub settings: Settings,
}

impl Inputs {
    /// Known before any is opened, so that all records of a run have the same columns.
    pub fn may_hold_many_boards(&self) -> bool {
        let is_sokoban = |input: &Input| self.settings.format.or(input.format()) == Some(Format::Sokoban);
        self.settings.boards == Boards::Many || self.list.iter().any(is_sokoban)
    }

    pub fn each(
        &self,
        console: &mut Console,
        mut work: impl FnMut(&mut Reader, &mut Console) -> Result<()>,
    ) -> Result<()> {
        for input in &self.list {
            let outcome = Reader::open(input, &self.settings, console)
                .and_then(|mut reader| work(&mut reader, console).map_err(|error| reader.locate(error)));
            outcome.or_else(|error| console.survive(error))?;
        }
        Ok(())
    }
}

/// How a heading names a board: by its input, and by its number where that holds many.
pub fn board_title(input: &[u8], number: Option<usize>) -> String {
    match number {
        Some(number) => format!("{}, board {number}", Escaped(input)),
        None => Escaped(input).to_string(),
    }
}

/// Something made from arguments, whose meaning depends on what a cell is. It is made again when that changes.
pub struct PerKind<T>(Option<(CellKind, T)>);

impl<T> PerKind<T> {
    pub fn new() -> Self {
        Self(None)
    }

    pub fn get(&mut self, kind: CellKind, make: impl FnOnce(CellKind) -> Result<T>) -> Result<&mut T> {
        let made = match self.0.take() {
            Some(made) if made.0 == kind => made,
            _ => (kind, make(kind)?),
        };
        Ok(&mut self.0.insert(made).1)
    }
}
