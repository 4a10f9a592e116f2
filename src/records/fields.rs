//! The fields of a record.

use std::borrow::Cow;

use crate::text::split_outside_quotes;

/// The field for a value that is missing. As a symbol, it draws nothing.
pub const MISSING: &[u8] = br"\N";

/// Splits a line at a separator that stands outside quotes. Several spaces are one separator.
pub fn split(line: &[u8], separator: u8) -> Vec<&[u8]> {
    split_outside_quotes(line, separator).filter(|field| separator != b' ' || !field.is_empty()).collect()
}

/// A field without the quotes around it, if it has any.
pub fn unquoted(field: &[u8]) -> &[u8] {
    if let [b'"', inside @ .., b'"'] = field { inside } else { field }
}

/// Undoes the escapes of a record's field. Any other backslash stands for itself.
pub fn unescape(mut field: &[u8]) -> Cow<'_, [u8]> {
    if !field.contains(&b'\\') {
        return field.into();
    }
    let mut text = Vec::new();
    while let [first, rest @ ..] = field {
        let (byte, rest) = match (first, rest) {
            (b'\\', [b't', rest @ ..]) => (b'\t', rest),
            (b'\\', [b'r', rest @ ..]) => (b'\r', rest),
            (b'\\', [b'n', rest @ ..]) => (b'\n', rest),
            (b'\\', [b'\\', rest @ ..]) => (b'\\', rest),
            _ => (*first, rest),
        };
        text.push(byte);
        field = rest;
    }
    text.into()
}
