//! Objects as Python and numpy print them: `[(2, "F"), (0, 1, 'O')]`, `[[0 0] [1 2]]`, or one such tuple.
//!
//! A list may go on over several lines, but each tuple stands on one.

use crate::board::Numeral;
use crate::error::{Error, Result, quote};
use crate::place::numbers::NumberText;
use crate::text::literal::parse_string;

/// One or two numbers, and perhaps a symbol.
#[derive(Default)]
pub struct Tuple {
    pub numbers: Vec<isize>,
    pub symbol: Option<Vec<u8>>,
}

/// A list whose end has yet to be read.
#[derive(Clone, Copy)]
pub struct OpenList {
    close: u8,
    /// Whether it stands in a call, such as `array(`.
    is_in_call: bool,
}

/// Whether a text starts as a list or a tuple does.
pub fn starts_list(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    matches!(text, [b'[' | b'(', ..]) || inside_call(text).is_some()
}

/// What follows `array(` or the like, if that is a list.
fn inside_call(text: &[u8]) -> Option<&[u8]> {
    let name = text.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'.').count();
    text[name..].strip_prefix(b"(").filter(|inside| name > 0 && inside.starts_with(b"["))
}

/// Calls `each` with the tuples in a text, which starts a list or goes on with the `open` one. Returns the list that
/// is open after it.
pub fn parse_tuples(
    text: &[u8],
    open: Option<OpenList>,
    mut each: impl FnMut(Tuple) -> Result<()>,
) -> Result<Option<OpenList>> {
    let mut parser = TupleParser { rest: text.trim_ascii() };
    let list = match open {
        Some(list) => list,
        None => {
            let inside = inside_call(parser.rest);
            let is_in_call = inside.is_some();
            parser.rest = inside.unwrap_or(parser.rest);
            if parser.is_at_lone_tuple() {
                each(parser.tuple()?)?;
                return parser.end(is_in_call).map(|()| None);
            }
            OpenList { close: parser.open()?, is_in_call }
        }
    };
    while !parser.eat(list.close) {
        if parser.rest.is_empty() {
            return Ok(Some(list));
        }
        each(parser.tuple()?)?;
        parser.eat(b',');
    }
    parser.end(list.is_in_call).map(|()| None)
}

/// The error for a list that is still open at the end of its operand or input.
pub fn unclosed_list() -> Error {
    Error::new("the list is not closed", "end it with its bracket, like [(2, \"F\"), (0, 1, \"O\")]")
}

struct TupleParser<'a> {
    rest: &'a [u8],
}

impl TupleParser<'_> {
    fn eat(&mut self, byte: u8) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let Some(rest) = self.rest.strip_prefix(&[byte]) else { return false };
        self.rest = rest;
        true
    }

    /// Whether the bracket that comes next holds numbers, and not tuples.
    fn is_at_lone_tuple(&self) -> bool {
        let inside = self.rest.get(1..).unwrap_or_default().trim_ascii_start();
        !matches!(inside.first(), None | Some(b'(' | b'[' | b']' | b')'))
    }

    /// Takes a bracket of either kind, and returns the one that closes it.
    fn open(&mut self) -> Result<u8> {
        if self.eat(b'(') {
            Ok(b')')
        } else if self.eat(b'[') {
            Ok(b']')
        } else {
            Err(self.unexpected())
        }
    }

    /// Checks what follows the last bracket. A call may have further arguments, such as `dtype=int8`.
    fn end(&mut self, is_in_call: bool) -> Result<()> {
        if is_in_call {
            let len = self.rest.iter().rposition(|&byte| byte == b')').map_or(0, |last| last + 1);
            if len == 0 || self.rest.contains(&b'[') {
                return Err(self.unexpected());
            }
            self.rest = &self.rest[len..];
        }
        self.eat(b',');
        if self.rest.is_empty() { Ok(()) } else { Err(self.unexpected()) }
    }

    fn tuple(&mut self) -> Result<Tuple> {
        let mut tuple = Tuple::default();
        let close = self.open()?;
        while !self.eat(close) {
            let len = self.item(&mut tuple)?;
            self.rest = &self.rest[len..];
            // numpy puts only spaces between numbers.
            let is_spaced = self.rest.starts_with(b" ");
            if !self.eat(b',') && !is_spaced && !self.rest.starts_with(&[close]) {
                return Err(self.unexpected());
            }
        }
        if tuple.numbers.is_empty() { Err(self.unexpected()) } else { Ok(tuple) }
    }

    /// Adds the next number or string to a tuple, and returns its length.
    fn item(&self, tuple: &mut Tuple) -> Result<usize> {
        if tuple.symbol.is_some() {
            return Err(self.unexpected());
        }
        if matches!(self.rest, [b'"' | b'\'', ..]) {
            return parse_string(self.rest, tuple.symbol.insert(Vec::new()));
        }
        let spelling = NumberText::leading(self.rest).ok_or_else(|| self.unexpected())?;
        if tuple.numbers.len() < 2 {
            tuple.numbers.push(spelling.whole().ok_or_else(|| self.unexpected())?);
        } else if Numeral::parse(spelling.numeral).is_some() {
            tuple.symbol = Some(spelling.numeral.to_vec());
        } else {
            return Err(self.unexpected());
        }
        Ok(spelling.len)
    }

    fn unexpected(&self) -> Error {
        let place = if self.rest.is_empty() { "its end".into() } else { quote(self.rest) };
        Error::new(format!("the list cannot be read at {place}"), "write it like [(2, \"F\"), (0, 1, \"O\")]")
    }
}
