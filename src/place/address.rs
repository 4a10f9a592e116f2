//! Places as one word, such as `B7`: letters for one axis, and a number from 1 for the other.

use crate::board::Axis;

/// A style of address: a spreadsheet's, a well plate's, chess's or Go's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Address {
    Sheet,
    Well,
    Chess,
    Go,
}

/// The most letters or digits in a name. A sum of a few such numbers cannot overflow.
const LONGEST_NAME: usize = 12;
const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const GO_ALPHABET: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

impl Address {
    /// Each style, with its name.
    pub const ALL: [(&str, Self); 4] =
        [("sheet", Self::Sheet), ("well", Self::Well), ("chess", Self::Chess), ("go", Self::Go)];

    /// The axis that has the letters.
    pub fn lettered(self) -> Axis {
        if self == Self::Well { Axis::Row } else { Axis::Column }
    }

    /// Whether row 1 is the lowest.
    pub fn counts_from_bottom(self) -> bool {
        matches!(self, Self::Chess | Self::Go)
    }

    /// How many rows or columns have letters.
    pub fn most_letters(self) -> usize {
        if self == Self::Go { GO_ALPHABET.len() } else { usize::MAX }
    }

    fn alphabet(self) -> &'static [u8] {
        if self == Self::Go { GO_ALPHABET } else { ALPHABET }
    }

    /// The letters for an index from 0. After `Z` comes `AA`.
    pub fn letters(self, index: usize) -> String {
        let (alphabet, mut letters, mut left) = (self.alphabet(), String::new(), index + 1);
        while left > 0 {
            letters.insert(0, alphabet[(left - 1) % alphabet.len()].into());
            left = (left - 1) / alphabet.len();
        }
        if self == Self::Chess { letters.to_ascii_lowercase() } else { letters }
    }

    /// The number from 1 that the name of a row or a column stands for: its letters in any case, or its digits.
    pub fn ordinal(self, axis: Axis, name: &[u8]) -> Option<isize> {
        if name.is_empty() || name.len() > LONGEST_NAME {
            return None;
        }
        if axis != self.lettered() {
            let number =
                name.iter().try_fold(0, |number, &digit| Some(10 * number + char::from(digit).to_digit(10)? as isize));
            return number.filter(|&number| number > 0);
        }
        let alphabet = self.alphabet();
        let rank = |letter: &u8| alphabet.iter().position(|known| known.eq_ignore_ascii_case(letter));
        let number = name.iter().try_fold(0, |number, letter| Some(number * alphabet.len() + rank(letter)? + 1))?;
        (number <= self.most_letters()).then_some(number as isize)
    }

    /// The ways in which a label may spell the row or column with this number from 1: its letters in either case, or
    /// its digits after any zeros.
    pub fn spellings(self, axis: Axis, ordinal: usize) -> Vec<String> {
        if axis == self.lettered() {
            let letters = self.letters(ordinal - 1);
            return vec![letters.to_ascii_uppercase(), letters.to_ascii_lowercase()];
        }
        (1..=LONGEST_NAME).map(|width| format!("{ordinal:0width$}")).collect()
    }

    /// The name of the row and that of the column, if a text is an address.
    pub fn split(self, text: &[u8]) -> Option<[&[u8]; 2]> {
        let (letters, digits) = text.split_at(text.iter().position(u8::is_ascii_digit)?);
        let [row, col] = if self.lettered() == Axis::Row { [letters, digits] } else { [digits, letters] };
        self.ordinal(Axis::Row, row).and(self.ordinal(Axis::Column, col)).map(|_| [row, col])
    }

    /// An address in this style, for a message.
    pub fn example(self) -> String {
        self.letters(1) + "7"
    }
}
