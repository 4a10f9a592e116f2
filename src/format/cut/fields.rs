//! CSV and TSV fields, with RFC 4180 quotes. Unlike in common parsers, spaces may stand around the quotes, and a
//! stray or unclosed quote is an error instead of a guess.

use memchr::{memchr, memmem};

use crate::board::Delimiter;
use crate::board::limits;
use crate::error::{Error, Result, quote};
use crate::text::{trim_spaces, trim_spaces_start};

/// The separator that a line such as `sep=;` declares.
pub fn declared_separator(line: &[u8]) -> Option<Delimiter> {
    let line = line.strip_prefix(b"\"").and_then(|line| line.strip_suffix(b"\"")).unwrap_or(line);
    match line {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] if *separator != b'"' => {
            Some(Delimiter::byte(*separator))
        }
        _ => None,
    }
}

/// Looks for a separator outside quotes, over the lines of one row.
#[derive(Default)]
pub struct Sniffer {
    found: [bool; 3],
    state: State,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum State {
    #[default]
    FieldStart,
    Bare,
    Quoted,
}

impl Sniffer {
    /// By rank.
    const SEPARATORS: [u8; 3] = *b"\t;,";

    /// Answers whether the row goes on in the next line.
    pub fn feed(&mut self, line: &[u8]) -> bool {
        for &byte in line {
            let rank = Self::SEPARATORS.iter().position(|&separator| separator == byte);
            self.state = match (self.state, byte, rank) {
                // After a closing quote, another opens again: that reads a doubled quote rightly.
                (State::Quoted, b'"', _) | (State::FieldStart, b' ', _) => State::FieldStart,
                (State::Quoted, ..) | (State::FieldStart, b'"', _) => State::Quoted,
                (_, _, Some(rank)) => {
                    self.found[rank] = true;
                    State::FieldStart
                }
                _ => State::Bare,
            };
        }
        self.state == State::Quoted
    }

    pub fn separator(&self) -> Option<u8> {
        self.found.iter().position(|&found| found).map(|rank| Self::SEPARATORS[rank])
    }
}

/// Parses the fields of one row, a line at a time.
#[derive(Default)]
pub struct Fields {
    /// The text so far of a quoted field that goes on in the next line.
    open: Option<Vec<u8>>,
}

impl Fields {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Calls `each` with the fields that end in this line. `line_end` is what followed the line.
    pub fn feed(
        &mut self,
        mut rest: &[u8],
        line_end: &[u8],
        separator: &[u8],
        mut each: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let skip_spaces = |text| if separator.starts_with(b" ") { text } else { trim_spaces_start(text) };
        let mut scratch = Vec::new();
        loop {
            if !self.is_open()
                && let Some(inside) = skip_spaces(rest).strip_prefix(b"\"")
            {
                (rest, self.open) = (inside, Some(std::mem::take(&mut scratch)));
            }
            if let Some(mut field) = self.open.take() {
                let Some(after) = unquote(rest, &mut field)? else {
                    field.extend_from_slice(line_end);
                    let is_too_long = field.len() > limits::LINE_BYTES;
                    self.open = Some(field);
                    return if is_too_long { Err(limits::line_too_long()) } else { Ok(()) };
                };
                each(&field)?;
                field.clear();
                (rest, scratch) = (skip_spaces(after), field);
            } else {
                let end = match separator {
                    &[byte] => memchr(byte, rest),
                    _ => memmem::find(rest, separator),
                };
                let field;
                (field, rest) = rest.split_at(end.unwrap_or(rest.len()));
                each(trim_spaces(field))?;
            }
            match rest.strip_prefix(separator) {
                Some(next) => rest = next,
                None if rest.is_empty() => return Ok(()),
                None => {
                    let remedy = "double each quote inside a field, or name the separator with -d";
                    return Err(Error::new(format!("{} follows a closing quote; {remedy}", quote(rest))));
                }
            }
        }
    }
}

/// Appends the text up to the closing quote, and returns what follows that quote, if there is one.
pub fn unquote<'a>(mut text: &'a [u8], field: &mut Vec<u8>) -> Result<Option<&'a [u8]>> {
    while let Some(at) = memchr(b'"', text) {
        if text.get(at + 1) != Some(&b'"') {
            field.extend_from_slice(&text[..at]);
            return Ok(Some(&text[at + 1..]));
        }
        field.extend_from_slice(&text[..=at]);
        text = &text[at + 2..];
    }
    field.extend_from_slice(text);
    Ok(None)
}

pub fn unclosed_quote() -> Error {
    Error::new("a quote opens here and never closes; close it, write a lone quote as \"\"\"\", or use --from text -d")
}
