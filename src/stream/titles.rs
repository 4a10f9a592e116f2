//! The lines that `--skip` passes over are copied blind. This warns where they seem to give a size that is then false.

use bstr::ByteSlice;

use crate::board::Size;
use crate::error::Error;

/// The numbers in the titles of the latest board.
#[derive(Default)]
pub struct Titles {
    numbers: Vec<TitleNumber>,
    /// How many boards had begun when they came.
    boards_before: usize,
    has_warned: bool,
}

struct TitleNumber {
    value: usize,
    line: usize,
    /// Whether its line has nothing else.
    is_alone: bool,
}

impl Titles {
    /// Takes a title that comes after so many boards.
    pub fn add(&mut self, text: &[u8], line: usize, boards_before: usize) {
        if std::mem::replace(&mut self.boards_before, boards_before) != boards_before {
            self.numbers.clear();
        }
        for digits in text.fields_with(|character| !character.is_ascii_digit() && character != '.') {
            if let Some(value) = digits.to_str().ok().and_then(|digits| digits.parse().ok()) {
                self.numbers.push(TitleNumber { value, line, is_alone: digits == text.trim_ascii() });
            }
        }
    }

    /// Whether the board must be read to its end, to know its size.
    pub fn may_hold_size(&self) -> bool {
        !self.has_warned && (self.numbers.len() > 1 || self.numbers.iter().any(|number| number.is_alone))
    }

    /// The warning for the board with this number, if it has gone from one size to another under its titles.
    pub fn check(&mut self, board: usize, old: Size, new: Size) -> Option<Error> {
        if !self.may_hold_size() || self.boards_before + 1 != board {
            return None;
        }
        let count = |side: usize| self.numbers.iter().filter(|number| number.value == side).count();
        let has_both =
            if old.rows == old.cols { count(old.rows) > 1 } else { count(old.rows).min(count(old.cols)) > 0 };
        let has_changed = |side: usize| side == old.rows && side != new.rows || side == old.cols && side != new.cols;
        let stale = self.numbers.iter().find(|number| has_changed(number.value) && (has_both || number.is_alone))?;
        self.has_warned = true;
        let cause = format!("this line seems to give the size {old}, and is copied although the board is now {new}");
        Some(
            Error::new(cause, "mend it afterwards, or drop the notes first with gridcut --board 1..")
                .at_line(stale.line),
        )
    }
}
