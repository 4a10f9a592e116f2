//! Parses the values of arguments from their bytes.

use bstr::ByteSlice;

use crate::board::{Delimiter, Size, Span, limits};
use crate::error::{Error, Result, quote};
use crate::format::{FORMATS, Format};
use crate::place::Origin;
use crate::text::Input;

/// An argument as it was given, which need not be UTF-8.
pub type Text = Vec<u8>;

/// A type that can be parsed from an argument.
pub trait Argument: Sized {
    /// Parses the argument, or says what it should have been.
    fn parse(text: &[u8]) -> Result<Self>;
}

/// The error for a text that is not `kind`.
pub fn invalid(text: &[u8], kind: &str, remedy: &str) -> Error {
    Error::new(format!("{} is not {kind}", quote(text)), remedy)
}

/// The thing that `text` names, out of `choices`.
pub fn choose<T>(text: &[u8], kind: &str, choices: impl IntoIterator<Item = (&'static str, T)>) -> Result<T> {
    let mut names = Vec::new();
    for (name, choice) in choices {
        if name.as_bytes() == text {
            return Ok(choice);
        }
        names.push(name);
    }
    Err(invalid(text, kind, &format!("use one of {}", names.join(", "))))
}

fn number<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.trim().parse().ok()
}

impl Argument for Text {
    fn parse(text: &[u8]) -> Result<Self> {
        Ok(text.to_vec())
    }
}

impl Argument for Input {
    fn parse(text: &[u8]) -> Result<Self> {
        Ok(Self::of_operand(text))
    }
}

impl Argument for usize {
    fn parse(text: &[u8]) -> Result<Self> {
        number(text).ok_or_else(|| invalid(text, "a count", "give a whole number from 0, below 2^64"))
    }
}

impl Argument for isize {
    fn parse(text: &[u8]) -> Result<Self> {
        number(text).ok_or_else(|| invalid(text, "a whole number", "give one such as 2 or -1, below 2^63"))
    }
}

impl Argument for u64 {
    fn parse(text: &[u8]) -> Result<Self> {
        number(text).ok_or_else(|| invalid(text, "a seed", "give a whole number from 0, below 2^64"))
    }
}

impl Argument for f64 {
    fn parse(text: &[u8]) -> Result<Self> {
        let weight = number(text).filter(|weight: &f64| weight.is_finite() && *weight >= 0.0);
        weight.ok_or_else(|| invalid(text, "a weight", "give numbers from 0, such as 3,1 or 0.2,0.8"))
    }
}

impl Argument for Size {
    fn parse(text: &[u8]) -> Result<Self> {
        let side = |side: &[u8]| {
            if side.is_empty() || !side.iter().all(u8::is_ascii_digit) {
                return Err(invalid(text, "a size", "write N for a square, or ROWSxCOLS"));
            }
            match number(side) {
                Some(0) => Err(invalid(text, "a size", "each side is at least 1")),
                Some(cells @ ..=limits::SIDE_CELLS) => Ok(cells),
                _ => Err(limits::side_too_long()),
            }
        };
        let (rows, cols) = text.split_once_str("x").or(text.split_once_str("X")).unwrap_or((text, text));
        Ok(Self { rows: side(rows)?, cols: side(cols)? })
    }
}

impl Argument for Span {
    fn parse(text: &[u8]) -> Result<Self> {
        let malformed = || invalid(text, "a range", "write N, N..M, N.. or ..M, in numbers");
        let end = |end: &[u8]| if end.is_empty() { Ok(None) } else { number(end).map(Some).ok_or_else(malformed) };
        let (first, last) = text.split_once_str("..").unwrap_or((text, text));
        match (end(first)?, end(last)?) {
            (None, None) => Err(malformed()),
            (Some(first), Some(last)) if first > last && (first < 0) == (last < 0) => {
                Err(invalid(text, "a range", "put the lower end first"))
            }
            (first, last) => Ok(Self { first, last }),
        }
    }
}

/// Values with commas between them.
pub struct List<T>(pub Vec<T>);

impl<T: Argument> Argument for List<T> {
    fn parse(text: &[u8]) -> Result<Self> {
        text.split_str(",").map(T::parse).collect::<Result<_>>().map(Self)
    }
}

impl Argument for Origin {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(text, "a base", [("0", Self::Zero), ("1", Self::One)])
    }
}

impl Argument for &'static Format {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(&text.to_ascii_lowercase(), "a format", FORMATS.iter().map(|&format| (format.name, format)))
    }
}

impl Argument for Delimiter {
    fn parse(text: &[u8]) -> Result<Self> {
        match text {
            b" " => Ok(Self::Blanks),
            br"\t" => Ok(Self::byte(b'\t')),
            _ if text.is_empty() || text.find_byteset(b"\r\n").is_some() => {
                Err(invalid(text, "a separator", "give one such as , or ' ' or '\\t', or leave it out for characters"))
            }
            _ => Ok(Self::Text(text.to_vec())),
        }
    }
}
