//! Cells that spell numbers. They are compared as decimals, so nothing is rounded however long they are.

use std::borrow::Cow;
use std::cmp::Ordering;

use bstr::ByteSlice;

/// A number in decimal as it is written, in its parts. One of `whole` and `fraction` has digits.
pub struct Numeral<'a> {
    sign: &'a [u8],
    whole: &'a [u8],
    fraction: Option<&'a [u8]>,
    /// The exponent, including its `e`. Empty if there is none.
    exponent: &'a [u8],
}

/// A text with a point in place of a decimal comma.
pub fn with_decimal_point(text: &[u8]) -> Cow<'_, [u8]> {
    if text.contains(&b',') { text.replace(",", ".").into() } else { text.into() }
}

/// A number that was typeset, or typed on a Japanese keyboard, in ASCII and with no spaces between its thousands.
pub(super) fn in_ascii(text: &[u8]) -> Vec<u8> {
    let to_ascii = |mark: char| match mark {
        '\u{2212}' => Some(b'-'),
        '\u{a0}' | '\u{2009}' | '\u{202f}' => Some(b' '),
        '＋'..='９' => u8::try_from(u32::from(mark) - u32::from('＋') + u32::from(b'+')).ok(),
        _ => u8::try_from(mark).ok().filter(u8::is_ascii),
    };
    let Some(ascii) = text.chars().map(to_ascii).collect::<Option<Vec<u8>>>() else { return text.to_vec() };
    let mut groups = unsigned(&ascii).split_str(" ").map(split_digits);
    let starts_well = groups.next().is_some_and(|(digits, rest)| (1..=3).contains(&digits.len()) && rest.is_empty());
    if starts_well && groups.all(|(digits, _)| digits.len() == 3) { ascii.replace(" ", "") } else { ascii }
}

/// A text without the sign that it starts with.
#[inline]
pub fn unsigned(text: &[u8]) -> &[u8] {
    if let [b'-' | b'+', rest @ ..] = text { rest } else { text }
}

/// The digits that a text starts with, and what follows them.
#[inline]
pub fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

impl<'a> Numeral<'a> {
    /// Parses a number as Python and numpy write it, including `1.` and `.5`.
    #[inline]
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let (sign, digits) = text.split_at(text.len() - unsigned(text).len());
        let (whole, mut exponent) = split_digits(digits);
        let mut fraction = None;
        if let [b'.', rest @ ..] = exponent {
            let (digits, after) = split_digits(rest);
            fraction = Some(digits);
            exponent = after;
        }
        let ends_well = match exponent {
            [b'e' | b'E', power @ ..] => matches!(split_digits(unsigned(power)), ([_, ..], [])),
            rest => rest.is_empty(),
        };
        let has_digits = !whole.is_empty() || fraction.is_some_and(|fraction| !fraction.is_empty());
        (ends_well && has_digits).then_some(Self { sign, whole, fraction, exponent })
    }

    /// Whether the number is spelt by JSON's stricter grammar.
    #[inline]
    pub fn is_json(&self) -> bool {
        self.sign != b"+" && !matches!(self.whole, [] | [b'0', _, ..]) && self.fraction != Some(b"")
    }

    /// Spells the number by JSON's stricter grammar.
    pub fn as_json(&self) -> Vec<u8> {
        let or_zero = |digits: &'a [u8]| if digits.is_empty() { b"0" } else { digits };
        let mut text = Vec::from(if self.sign == b"-" { "-" } else { "" });
        text.extend(or_zero(self.whole.trim_start_with(|digit| digit == '0')));
        if let Some(fraction) = self.fraction {
            text.push(b'.');
            text.extend(or_zero(fraction));
        }
        text.extend(self.exponent);
        text
    }
}

/// The value of a number: 0.`digits` times ten to the power `magnitude`. Each value has one such form.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Number {
    /// How the number compares with zero.
    sign: Ordering,
    magnitude: i64,
    /// The significant digits in ASCII, with no zero at either end.
    digits: Vec<u8>,
}

impl Number {
    /// The value of a cell, if it is a number. `007` is a name, and `nan` has no value.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let sign = if text.starts_with(b"-") { Ordering::Less } else { Ordering::Greater };
        if matches!(unsigned(text), b"inf" | b"Inf" | b"Infinity") {
            return Some(Self { sign, magnitude: i64::MAX, digits: b"1".to_vec() });
        }
        let numeral = Numeral::parse(text).filter(|numeral| !matches!(numeral.whole, [b'0', _, ..]))?;
        let power: i32 = if let [_, power @ ..] = numeral.exponent { power.to_str().ok()?.parse().ok()? } else { 0 };
        let mut digits = [numeral.whole, numeral.fraction.unwrap_or_default()].concat();
        let Some(first) = digits.iter().position(|&digit| digit != b'0') else {
            return Some(Self { sign: Ordering::Equal, magnitude: 0, digits: Vec::new() });
        };
        digits.drain(..first);
        while digits.pop_if(|digit| *digit == b'0').is_some() {}
        Some(Self { sign, magnitude: numeral.whole.len() as i64 - first as i64 + i64::from(power), digits })
    }

    /// Whether a text is the shortest spelling of a number with no exponent, as `1` and `2.5` are and `1.0` is not.
    pub fn is_plain(text: &[u8]) -> bool {
        Numeral::parse(text).is_some_and(|numeral| {
            let ends_well = numeral.fraction.is_none_or(|fraction| matches!(fraction, [.., b'1'..=b'9']));
            ends_well && numeral.exponent.is_empty() && numeral.is_json() && text != b"-0"
        })
    }

    /// The float that is nearest to the number.
    pub fn nearest(&self) -> f64 {
        fast_float2::parse(self.key()).unwrap_or_default()
    }

    /// Whether no other number that is short has the same nearest float.
    pub(super) fn is_short(&self) -> bool {
        self.digits.len() <= f64::DIGITS as usize && (-300..300).contains(&self.magnitude)
    }

    /// A spelling that all numbers of this value share.
    pub fn key(&self) -> Vec<u8> {
        let sign = if self.sign == Ordering::Less { "-" } else { "" };
        format!("{sign}0.{}0e{}", self.digits.as_bstr(), self.magnitude).into_bytes()
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = (self.magnitude, &self.digits).cmp(&(other.magnitude, &other.digits));
        self.sign.cmp(&other.sign).then(if self.sign == Ordering::Less { by_size.reverse() } else { by_size })
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// An inclusive range of numbers: `A..B`, `A..` or `..B`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct NumberRange {
    pub(super) least: Option<Number>,
    pub(super) greatest: Option<Number>,
}

impl From<Number> for NumberRange {
    fn from(number: Number) -> Self {
        Self { least: Some(number.clone()), greatest: Some(number) }
    }
}

impl NumberRange {
    /// Parses a range, or returns `None` if the text is not one.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let (least, greatest) = text.split_once_str("..").filter(|_| text != b"..")?;
        let end = |end: &[u8]| if end.is_empty() { Some(None) } else { Number::parse(end).map(Some) };
        Some(Self { least: end(least)?, greatest: end(greatest)? })
    }

    /// Whether the range's ends are the wrong way round, so that it holds nothing.
    pub fn is_reversed(&self) -> bool {
        self.least.as_ref().is_some_and(|least| !self.contains(least))
    }

    /// Whether a number is in the range.
    pub fn contains(&self, number: &Number) -> bool {
        self.least.as_ref().is_none_or(|least| least <= number)
            && self.greatest.as_ref().is_none_or(|greatest| number <= greatest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check_cases;

    #[test]
    fn numbers_compare_as_floats_do_where_those_are_exact() {
        let spelling = "[-+]?(0|[1-9][0-9]?)?(\\.[015]{0,2})?(e[-+]?0?[0-2])?";
        check_cases(600, 35, (spelling, spelling), |(one, other)| {
            let [ours, theirs] = [&one, &other].map(|text| Number::parse(text.as_bytes()));
            assert_eq!(ours.is_some(), one.parse::<f64>().is_ok(), "{one}");
            let (Some(ours), Some(theirs)) = (ours, theirs) else { return false };
            let wanted = one.parse::<f64>().unwrap().partial_cmp(&other.parse().unwrap());
            assert_eq!(ours.partial_cmp(&theirs), wanted, "{one} and {other}");
            assert_eq!(ours.key() == theirs.key(), wanted == Some(Ordering::Equal), "{one} and {other}");
            true
        });
    }

    #[test]
    fn long_whole_numbers_are_exact_and_names_are_no_numbers() {
        assert!(Number::parse(b"9007199254740993") > Number::parse(b"9007199254740992"));
        assert!(Number::parse(b"inf") > Number::parse(b"1e400"));
        assert_eq!([&b"007"[..], b"nan", b"1e", b"."].map(Number::parse), [None, None, None, None]);
    }
}
