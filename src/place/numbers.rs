//! The whole numbers of places, as people and programs write them.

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

/// A field that is such a number and nothing else.
pub fn whole_integer(field: &[u8]) -> Option<isize> {
    let (number, len) = leading_integer(field)?;
    (len == field.len()).then_some(number)
}

/// The number that a text starts with, perhaps in quotes, if a separator or the end follows it.
pub fn number_field(text: &[u8]) -> Option<NumberField<'_>> {
    let text = trim_spaces_start(text);
    let quotes = usize::from(text.starts_with(b"\""));
    let (number, len) = leading_integer(&text[quotes..])?;
    let mut after = &text[quotes + len..];
    // Data frames export whole numbers as `3.0`.
    if let Some(zeros) = after.strip_prefix(b".0") {
        after = &zeros[zeros.iter().take_while(|&&byte| byte == b'0').count()..];
    }
    let after = after.strip_prefix(&text[..quotes])?;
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
