//! String literals, as Python and JSON write them.

use std::borrow::Cow;

use bstr::{BString, ByteSlice};

use crate::error::{Error, Result, quote};

/// Decodes into `value` the Python string whose opening quote starts `text`, and returns the literal's length.
pub fn parse_string(text: &[u8], value: &mut Vec<u8>) -> Result<usize> {
    value.clear();
    let mut at = 1;
    loop {
        let plain = memchr::memchr3(text[0], b'\\', b'\n', &text[at..]).unwrap_or(text.len() - at);
        value.extend_from_slice(&text[at..at + plain]);
        at += plain;
        match text.get(at) {
            Some(b'\\') => at += unescape(&text[at..], value).ok_or_else(|| bad_escape(&text[at..]))?,
            None | Some(b'\n') => return Err(unclosed_string()),
            Some(_) => return Ok(at + 1),
        }
    }
}

/// The length of the Python or JSON literal whose opening quote starts `text`.
pub fn string_len(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr2(text[0], b'\\', text.get(at..)?)?;
        if text[at] == text[0] {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// How many bytes at the start of `text`, inside a Python or JSON literal, spell `value`. `None` if they do not.
pub fn spelling_len(text: &[u8], value: &[u8]) -> Option<usize> {
    let (mut len, mut read) = (0, Vec::new());
    while let Some(&wanted) = value.get(read.len()) {
        match &text[len..] {
            // Only JSON has this escape.
            [b'\\', b'/', ..] if wanted == b'/' => len += 1,
            escape @ [b'\\', ..] => len += unescape(escape, &mut read)?,
            plain => {
                read.push(*plain.first()?);
                len += 1;
            }
        }
    }
    (read == value).then_some(len)
}

/// The error for a string that a line end cuts off.
pub fn unclosed_string() -> Error {
    Error::new("a string does not end on its line", "add the closing quote")
}

/// The error for a string with a wrong escape at the start of `text`.
fn bad_escape(text: &[u8]) -> Error {
    let escape = quote(&text[..text.len().min(6)]);
    Error::new(format!("the escape at {escape} is no whole character"), "mend it, or write a backslash as \\\\")
}

/// Appends what the escape at the start of `text` stands for, and returns its length.
fn unescape(text: &[u8], value: &mut Vec<u8>) -> Option<usize> {
    let hex = |start: usize, len: usize| {
        text.get(start..start + len)?
            .iter()
            .try_fold(0, |number, &digit| Some(number << 4 | char::from(digit).to_digit(16)?))
    };
    let (point, len) = match text.get(1)? {
        &byte @ (b'"' | b'\'' | b'\\') => (byte.into(), 2),
        // Before a mark that it does not escape, the backslash stays.
        byte if byte.is_ascii_punctuation() => (b'\\'.into(), 1),
        b'b' => (8, 2),
        b't' => (9, 2),
        b'n' => (10, 2),
        b'f' => (12, 2),
        b'r' => (13, 2),
        b'x' => (hex(2, 2)?, 4),
        b'U' => (hex(2, 8)?, 10),
        b'u' => match hex(2, 4)? {
            high @ 0xd800..0xdc00 if text.get(6..8)? == b"\\u" => {
                let low = hex(8, 4).filter(|low| (0xdc00..0xe000).contains(low))?;
                (0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00), 12)
            }
            // Python's way to write a byte that is not UTF-8, and ours.
            stray @ 0xdc80..0xdd00 => {
                value.push(stray as u8);
                return Some(6);
            }
            point => (point, 6),
        },
        _ => return None,
    };
    value.extend_from_slice(char::from_u32(point)?.encode_utf8(&mut [0; 4]).as_bytes());
    Some(len)
}

/// The value of a JSON string. The lone surrogates from U+DC80 to U+DCFF stand for bytes that are not UTF-8.
pub fn json_string(literal: &str) -> Result<Cow<'_, [u8]>> {
    let Some(first_escape) = literal.find('\\') else { return Ok(literal.as_bytes()[1..literal.len() - 1].into()) };
    let fault = |from: usize| bad_escape(&literal.as_bytes()[from..]);
    let decoded: BString = serde_json::from_str(literal).map_err(|error| {
        fault(literal.as_bytes()[..error.column().min(literal.len())].rfind_byte(b'\\').unwrap_or(first_escape))
    })?;
    let (mut value, mut rest) = (Vec::new(), decoded.as_slice());
    loop {
        let (byte, after) = match rest {
            [0xed, high @ (0xb2 | 0xb3), low, after @ ..] => (high << 6 | low & 0x3f, after),
            [0xed, 0xa0..=0xbf, ..] => {
                return Err(fault(literal.to_ascii_lowercase().find("\\ud").unwrap_or(first_escape)));
            }
            [byte, after @ ..] => (*byte, after),
            [] => return Ok(value.into()),
        };
        value.push(byte);
        rest = after;
    }
}
