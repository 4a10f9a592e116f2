//! The whole numbers of places, as people and programs write them.

use crate::board::{DecimalMark, Number};
use crate::text::{trim_spaces, trim_spaces_start};

/// What follows a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldEnd {
    Tab,
    Spaces,
    Punctuation(u8),
}

/// A number and what follows it.
pub struct NumberField<'a> {
    pub number: isize,
    /// `None` at the end of the text.
    pub separator: Option<FieldEnd>,
    pub rest: &'a [u8],
}

/// A signed whole number at the start of the text, and its length. `None` too if it is beyond any board.
pub fn leading_integer(text: &[u8]) -> Option<(isize, usize)> {
    let sign = usize::from(matches!(text, [b'-' | b'+', ..]));
    let len = sign + text[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number: isize = str::from_utf8(&text[..len]).ok()?.parse().ok()?;
    (number.unsigned_abs() < isize::MAX as usize / 4).then_some((number, len))
}

/// The value of a field that is a signed whole number and nothing else.
pub fn whole_integer(field: &[u8]) -> Option<isize> {
    let (number, len) = leading_integer(field)?;
    (len == field.len()).then_some(number)
}

/// The whole number that a label stands for, even if a spreadsheet has saved it as `1.0` or `1E+00`.
pub fn whole_value(label: &[u8]) -> Option<isize> {
    let numeral = DecimalMark::PointOrComma.plain(label);
    NumberText { numeral: &numeral, len: numeral.len() }.whole()
}

/// A number as it is written, which need not be whole.
pub struct NumberText<'a> {
    /// The number's text, without any call around it such as `np.int64(…)`.
    pub numeral: &'a [u8],
    /// The length in bytes, with that call.
    pub len: usize,
}

impl<'a> NumberText<'a> {
    /// What may be a number at the start of a text: `3`, `3.`, `3.0e+00` or `np.int64(3)`.
    pub fn leading(text: &'a [u8]) -> Option<Self> {
        let call = call_len(text);
        let len = text[call..].iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-'));
        let (numeral, after) = text[call..].split_at(len.count());
        if call == 0 {
            return Some(Self { numeral, len: numeral.len() });
        }
        after.starts_with(b")").then_some(Self { numeral, len: call + numeral.len() + 1 })
    }

    /// The number's value, if that is whole and not beyond any board.
    pub fn whole(&self) -> Option<isize> {
        let (number, len) = leading_integer(self.numeral)?;
        match &self.numeral[len..] {
            [] => return Some(number),
            [b'.', fraction @ ..] if fraction.iter().all(|&digit| digit == b'0') => return Some(number),
            _ => {}
        }
        // A float rounds, so it only proposes a value, which is then compared digit by digit.
        let float: f64 = str::from_utf8(self.numeral).ok()?.parse().ok()?;
        let proposed = (float as isize).to_string().into_bytes();
        if Number::parse(&proposed) == Number::parse(self.numeral) { whole_integer(&proposed) } else { None }
    }
}

/// The length of `np.int64(` or the like at the start of a text, or 0. Any other call may be a symbol.
fn call_len(text: &[u8]) -> usize {
    if !(text.starts_with(b"np.") || text.starts_with(b"numpy.") || text.starts_with(b"tensor(")) {
        return 0;
    }
    let name = text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'.').count();
    if text[name..].starts_with(b"(") { name + 1 } else { 0 }
}

/// The whole number that a text starts with, perhaps in quotes, if a separator or the end follows it.
pub fn number_field(text: &[u8]) -> Option<NumberField<'_>> {
    let text = trim_spaces_start(text);
    let quotes = usize::from(text.starts_with(b"\""));
    let spelling = NumberText::leading(&text[quotes..])?;
    let number = spelling.whole()?;
    let after = text[quotes + spelling.len..].strip_prefix(&text[..quotes])?;
    let spaced = trim_spaces_start(after);
    let (separator, rest) = match spaced {
        [] => (None, spaced),
        [b'\t', rest @ ..] => (Some(FieldEnd::Tab), rest),
        // After spaces, a last `,` is the symbol.
        [byte @ (b',' | b';' | b':'), rest @ ..] if spaced.len() == after.len() || !trim_spaces(rest).is_empty() => {
            (Some(FieldEnd::Punctuation(*byte)), rest)
        }
        _ if spaced.len() < after.len() => (Some(FieldEnd::Spaces), spaced),
        _ => return None,
    };
    Some(NumberField { number, separator, rest })
}
