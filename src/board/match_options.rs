//! When two spellings are one cell.

use std::borrow::Cow;

use bstr::ByteSlice;
use unicode_normalization::UnicodeNormalization;

use super::number::in_ascii;
use super::{Number, NumberRange, nearest_float, with_decimal_point};

/// The spellings of NaN. The last tells GDAL that a raster with no other value is floating-point.
pub const NAN: [&str; 5] = ["nan", "-nan", "NaN", "NAN", "nan.0"];

/// Whether a text is one of [`NAN`].
pub fn spells_nan(text: &[u8]) -> bool {
    NAN.iter().any(|nan| nan.as_bytes() == text)
}

/// Whether upper and lower case are different cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Case {
    #[default]
    Exact,
    Ignored,
}

/// What a number in an argument matches. Each variant matches all that the one before does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Numbers {
    /// Only its own spelling, and so does a range.
    Literal,
    /// Only its own spelling, but a range matches by value.
    #[default]
    Spelt,
    /// Any cell of its value.
    Values,
}

/// What may stand before the fraction of a number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DecimalMark {
    #[default]
    Point,
    PointOrComma,
}

impl DecimalMark {
    /// A number as a program spells it. Any other text may change too.
    #[inline]
    pub fn plain(self, text: &[u8]) -> Cow<'_, [u8]> {
        if text.iter().all(u8::is_ascii_graphic) {
            return if self == Self::Point { text.into() } else { with_decimal_point(text) };
        }
        let text = in_ascii(text);
        if self == Self::Point { text.into() } else { text.replace(",", ".").into() }
    }

    /// The value of a text, if it is a number.
    pub fn parse(self, text: &[u8]) -> Option<Number> {
        Number::parse(&self.plain(text))
    }
}

/// How the cells of an argument match those of a board.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct MatchOptions {
    pub case: Case,
    pub numbers: Numbers,
    pub decimal_mark: DecimalMark,
    /// The values that stand for no data. They are all one value, which is in no range.
    pub no_data: Option<NumberRange>,
}

impl From<Case> for MatchOptions {
    fn from(case: Case) -> Self {
        Self { case, ..Self::default() }
    }
}

impl From<&Self> for MatchOptions {
    fn from(match_options: &Self) -> Self {
        match_options.clone()
    }
}

impl MatchOptions {
    /// The numeric value that an argument matches, or `None` if it matches only by spelling.
    pub fn value(&self, argument: &[u8]) -> Option<Number> {
        if self.numbers == Numbers::Values { self.decimal_mark.parse(argument) } else { None }
    }

    /// The range of numbers that an argument matches, if it is one.
    pub fn range(&self, argument: &[u8]) -> Option<NumberRange> {
        NumberRange::parse(&self.decimal_mark.plain(argument)).filter(|_| self.numbers != Numbers::Literal)
    }

    /// Whether a cell spells [`NAN`], and numbers match by value, so that all those spellings are alike.
    pub fn is_nan(&self, cell: &[u8]) -> bool {
        self.numbers == Numbers::Values && spells_nan(cell)
    }

    /// Whether a number stands for no data.
    pub fn is_no_data(&self, number: &Number) -> bool {
        self.no_data.as_ref().is_some_and(|no_data| no_data.contains(number))
    }

    /// Whether an argument can match numbers of different values, as a range does and as no-data does.
    pub fn matches_many_values(&self, argument: &[u8]) -> bool {
        let is_no_data = self.is_nan(argument) || self.value(argument).is_some_and(|value| self.is_no_data(&value));
        is_no_data || self.range(argument).is_some()
    }

    /// Whether two cells of boards are alike.
    #[inline]
    pub fn are_alike(&self, one: &[u8], other: &[u8]) -> bool {
        if one == other {
            return true;
        }
        if end_in_other_digits(one, other) {
            return false;
        }
        if self.numbers == Numbers::Values
            && let Some(float) = nearest_float(one, self.decimal_mark)
            && nearest_float(other, self.decimal_mark) != Some(float)
        {
            return false;
        }
        self.key(one) == self.key(other)
    }

    /// The key by which cells of boards are compared: cells that are alike have equal keys.
    pub fn key<'a>(&self, cell: &'a [u8]) -> Cow<'a, [u8]> {
        match (self.value(cell), self.case) {
            (Some(number), _) => number.key().into(),
            _ if self.is_nan(cell) => NAN[0].as_bytes().into(),
            (None, Case::Ignored) => self.case.key(cell),
            (None, Case::Exact) => cell.into(),
        }
    }
}

/// Whether two texts end in different digits, neither of them 0 nor part of an exponent. Then they are not one number,
/// and that is quicker to see than their values.
#[inline]
fn end_in_other_digits(one: &[u8], other: &[u8]) -> bool {
    let last_digit = |text: &[u8]| {
        let before_digits = text.iter().rfind(|byte| !byte.is_ascii_digit());
        match (before_digits, text.last()) {
            (None | Some(b'.' | b','), Some(&last @ b'1'..=b'9')) => Some(last),
            _ => None,
        }
    };
    last_digit(one).zip(last_digit(other)).is_some_and(|(ours, theirs)| ours != theirs)
}

impl Case {
    /// The key that all spellings of one cell share: composed (NFC), without U+FE0F, and folded if case is ignored.
    #[inline]
    pub fn key(self, text: &[u8]) -> Cow<'_, [u8]> {
        // No real cell is this long, and normalising holds all of its marks at once.
        if text.len() > 1 << 16 {
            return text.into();
        }
        if text.is_ascii() {
            let folds = self == Self::Ignored && text.iter().any(u8::is_ascii_uppercase);
            return if folds { text.to_ascii_lowercase().into() } else { text.into() };
        }
        self.unicode_key(text)
    }

    fn unicode_key(self, text: &[u8]) -> Cow<'_, [u8]> {
        // A variation selector on its own must not become the empty word.
        let Some(text) = str::from_utf8(text).ok().filter(|text| !text.chars().all(|c| c == '\u{fe0f}')) else {
            return text.into();
        };
        let bare = text.chars().filter(|&character| character != '\u{fe0f}');
        let key: String = match self {
            Self::Exact => bare.nfc().collect(),
            // Through upper case, so that both Greek small sigmas fold alike.
            Self::Ignored => {
                let lower = bare.nfd().flat_map(char::to_lowercase);
                lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect()
            }
        };
        key.into_bytes().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check_cases;

    #[test]
    fn cells_are_alike_just_if_their_keys_are_equal() {
        let spelling = "-?(0|1|10|2)([.,](0|1|10))?([eE]-?[012])?";
        check_cases(4000, 2, (spelling, spelling), |(one, other)| {
            let decimal_mark = DecimalMark::PointOrComma;
            let options = MatchOptions { numbers: Numbers::Values, decimal_mark, ..MatchOptions::default() };
            let has_same_key = options.key(one.as_bytes()) == options.key(other.as_bytes());
            assert_eq!(options.are_alike(one.as_bytes(), other.as_bytes()), has_same_key, "{one} and {other}");
            has_same_key && one != other
        });
    }
}
