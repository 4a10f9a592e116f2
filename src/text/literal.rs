//! String literals, as JSON and Python write them.

use crate::error::{Error, Result, quote};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Json,
    Python,
}

/// Makes `value` the string whose opening quote starts `text`, and returns the literal's length.
pub fn parse_string(text: &[u8], language: Language, value: &mut Vec<u8>) -> Result<usize> {
    value.clear();
    let mut at = 1;
    loop {
        let plain = memchr::memchr3(text[0], b'\\', b'\n', &text[at..]).unwrap_or(text.len() - at);
        value.extend_from_slice(&text[at..at + plain]);
        at += plain;
        match text.get(at) {
            Some(b'\\') => {
                at += unescape(&text[at..], language, value).ok_or_else(|| {
                    let escape = &text[at..text.len().min(at + 6)];
                    Error::new(format!(
                        "the escape at {} is no whole character; mend it, or write a backslash as \\\\",
                        quote(escape)
                    ))
                })?;
            }
            None | Some(b'\n') => {
                return Err(Error::new("a string does not end on its line; add the closing quote"));
            }
            Some(_) => return Ok(at + 1),
        }
    }
}

/// Appends what the escape at the start of `text` stands for, and returns its length.
fn unescape(text: &[u8], language: Language, value: &mut Vec<u8>) -> Option<usize> {
    let hex = |start: usize, len: usize| {
        text.get(start..start + len)?
            .iter()
            .try_fold(0, |number, &digit| Some(number << 4 | char::from(digit).to_digit(16)?))
    };
    let (point, len) = match (text.get(1)?, language) {
        (&byte @ (b'"' | b'\\'), _) | (&byte @ b'/', Language::Json) | (&byte @ b'\'', Language::Python) => {
            (byte.into(), 2)
        }
        (b'b', _) => (8, 2),
        (b't', _) => (9, 2),
        (b'n', _) => (10, 2),
        (b'f', _) => (12, 2),
        (b'r', _) => (13, 2),
        (b'x', Language::Python) => (hex(2, 2)?, 4),
        (b'U', Language::Python) => (hex(2, 8)?, 10),
        (b'u', _) => match hex(2, 4)? {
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
