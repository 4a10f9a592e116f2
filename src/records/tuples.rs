//! Objects written as Python literals: `[(2, "F"), (0, 1, 'O')]`, or one such tuple.

use crate::error::{Error, Result, quote};
use crate::place::numbers::leading_integer;
use crate::text::literal::parse_string;

/// One or two numbers, and perhaps a symbol.
#[derive(Default)]
pub struct Tuple {
    pub numbers: Vec<isize>,
    pub symbol: Option<Vec<u8>>,
}

/// Calls `each` with the tuples of a list, or with the one that the text is.
pub fn parse_tuples(text: &[u8], mut each: impl FnMut(Tuple) -> Result<()>) -> Result<()> {
    let mut parser = TupleParser { rest: text };
    let inside = text.trim_ascii_start().get(1..).unwrap_or_default().trim_ascii_start();
    if matches!(inside.first(), Some(b'(' | b'[' | b']' | b')')) {
        parser.sequence(|parser| each(parser.tuple()?))?;
    } else {
        each(parser.tuple()?)?;
    }
    parser.eat(b',');
    if parser.rest.trim_ascii().is_empty() { Ok(()) } else { Err(parser.unexpected()) }
}

struct TupleParser<'a> {
    rest: &'a [u8],
}

impl TupleParser<'_> {
    fn eat(&mut self, byte: u8) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    /// Items between brackets of either kind, with commas between them.
    fn sequence(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let close = if self.eat(b'(') {
            b')'
        } else if self.eat(b'[') {
            b']'
        } else {
            return Err(self.unexpected());
        };
        while !self.eat(close) {
            item(self)?;
            if !self.eat(b',') && !self.rest.starts_with(&[close]) {
                return Err(self.unexpected());
            }
        }
        Ok(())
    }

    fn tuple(&mut self) -> Result<Tuple> {
        let mut tuple = Tuple::default();
        self.sequence(|parser| {
            let len = match parser.rest.first() {
                _ if tuple.symbol.is_some() => return Err(parser.unexpected()),
                Some(b'"' | b'\'') => parse_string(parser.rest, tuple.symbol.insert(Vec::new()))?,
                _ => {
                    let (number, len) = leading_integer(parser.rest).ok_or_else(|| parser.unexpected())?;
                    match tuple.numbers.len() {
                        2 => tuple.symbol = Some(parser.rest[..len].to_vec()),
                        _ => tuple.numbers.push(number),
                    }
                    len
                }
            };
            parser.rest = &parser.rest[len..];
            Ok(())
        })?;
        if tuple.numbers.is_empty() { Err(self.unexpected()) } else { Ok(tuple) }
    }

    fn unexpected(&self) -> Error {
        let place = if self.rest.is_empty() { "its end".into() } else { quote(self.rest) };
        Error::new(
            format!("the list cannot be read at {place}"),
            "write it on one line, like [(2, \"F\"), (0, 1, \"O\")]",
        )
    }
}
