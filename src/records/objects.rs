//! The spellings of one object: `2:F`, `0,1:F`, `0 1 F`, a CSV or TSV record, a Python tuple, or a line.

use std::borrow::Cow;

use memchr::memchr;

use super::corners;
use super::fields::{MISSING, unescape};
use super::named::{NamedObject, NamedParser};
use super::tuples::{OpenList, parse_tuples, starts_list, unclosed_list};
use crate::board::{CellKind, Object, Palette, Place, split_digits};
use crate::error::{Error, Result, quote};
use crate::format::split::fields::unquote;
use crate::place::Notation;
use crate::place::numbers::{FieldEnd, leading_integer, number_field};
use crate::text::trim_spaces;

/// Reads objects, and remembers what earlier lines have shown.
pub struct ObjectParser {
    pub(super) notation: Notation,
    pub(super) kind: CellKind,
    /// The cell that replaces every symbol, if the user has named one.
    pub(super) mark: Option<Vec<u8>>,
    /// Whether column names announced fields after the symbol.
    pub(super) has_more_columns: bool,
    pub(super) saw_pair: bool,
    /// A list that goes on in the next line.
    pub(super) open_list: Option<OpenList>,
    /// A hint that is added to an error in the first line of records.
    pub(super) hint: Option<&'static str>,
    /// Reads the objects if places are names.
    pub(super) named: NamedParser,
}

const COLON: FieldEnd = FieldEnd::Punctuation(b':');

impl ObjectParser {
    /// A parser whose symbols must be cells of `kind`, or are all replaced by `mark`.
    pub fn new(notation: Notation, kind: CellKind, mark: Option<Vec<u8>>) -> Self {
        Self {
            named: NamedParser::new(&notation),
            notation,
            kind,
            mark,
            has_more_columns: false,
            saw_pair: false,
            open_list: None,
            hint: None,
        }
    }

    /// Has `hint` added to the error if an input's very first line has nothing of a record about it.
    pub fn if_none_read(&mut self, hint: &'static str) {
        self.hint = Some(hint);
    }

    /// Calls `each` with the objects in an operand, whose `line` is 0, or in a line of records.
    pub fn parse(
        &mut self,
        text: &[u8],
        line: usize,
        palette: &mut Palette,
        mut each: impl FnMut(Object, &mut Palette) -> Result<()>,
    ) -> Result<()> {
        if !self.notation.is_numeric() {
            let Some(NamedObject { place, symbol }) = self.named.parse(text, line, &self.notation)? else {
                return Ok(());
            };
            if symbol.is_none() && self.mark.is_none() {
                let remedy = "end it with :SYMBOL, or use --mark CELL";
                return Err(Error::new(format!("{} has no symbol", quote(text)), remedy));
            }
            let symbol = palette.code(self.symbol(text, &place, symbol.as_deref())?);
            return each(Object { place, symbol, line }, palette);
        }
        let mut emit = |this: &Self, place: Place, symbol: Option<&[u8]>| {
            let symbol = this.symbol(text, &place, symbol)?;
            each(Object { place, symbol: palette.code(symbol), line }, palette)
        };
        if self.open_list.is_some() || starts_list(text) {
            self.open_list = parse_tuples(text, self.open_list, |tuple| {
                let place = match tuple.numbers[..] {
                    [first, second] => Place::Pair(self.notation.of_numbers(first, second)),
                    _ => Place::Position(tuple.numbers[0]),
                };
                emit(self, place, tuple.symbol.as_deref())
            })?;
            return if line == 0 { self.check_closed() } else { Ok(()) };
        }
        let mut rest = text;
        let mut corners = corners::take_leading(&mut rest, &self.notation)?;
        let Some(first) = number_field(rest) else {
            return Err(not_an_object(text, line, "it does not start with a whole number"));
        };
        let second =
            number_field(first.rest).filter(|second| second.separator.is_some() || first.separator != Some(COLON));
        let pair = second.as_ref().map(|second| self.notation.of_numbers(first.number, second.number));
        let place = match pair {
            Some(pair) if corners.is_empty() => Place::Pair(pair),
            None if corners.is_empty() => Place::Position(first.number),
            Some(pair) => {
                corners.push(pair);
                corners::join(corners, &self.notation)?
            }
            None => return Err(not_an_object(text, line, "its last corner is not a place")),
        };
        let last = second.unwrap_or(first);
        let Some(separator) = last.separator else { return emit(self, place, None) };
        if let Place::Position(_) = place {
            self.check_position(text, line, last.rest, separator)?;
        } else {
            self.saw_pair = true;
        }
        match &*self.symbol_field(text, last.rest, separator)? {
            MISSING => Ok(()),
            field => emit(self, place, Some(&unescape(field))),
        }
    }

    /// Refuses a list that is still open where no more of it can come.
    pub(super) fn check_closed(&self) -> Result<()> {
        if self.open_list.is_some() { Err(unclosed_list()) } else { Ok(()) }
    }

    /// Refuses what reads as `POSITION SYMBOL` only because its second number is mistyped.
    fn check_position(&self, text: &[u8], line: usize, rest: &[u8], separator: FieldEnd) -> Result<()> {
        let word = rest.split(|byte| b"\t,; ".contains(byte)).next().unwrap_or(rest);
        let starts_like_number = leading_integer(word).is_some() && !CellKind::Characters.is_character(word);
        if separator != COLON && (starts_like_number || self.saw_pair && rest.contains(&b'\t')) {
            return Err(not_an_object(text, line, &format!("{} is not a whole number", quote(word))));
        }
        Ok(())
    }

    /// The symbol's field, without quotes, stray spaces and later fields.
    fn symbol_field<'a>(&self, text: &[u8], rest: &'a [u8], separator: FieldEnd) -> Result<Cow<'a, [u8]>> {
        let whole = &rest[..memchr(b'\t', rest).unwrap_or(rest.len())];
        let field = trim_spaces(whole);
        if separator == FieldEnd::Tab && self.kind.is_cell(whole) {
            return Ok(whole.into());
        }
        if field.is_empty() {
            return Ok(whole[..whole.len().min(1)].into());
        }
        let mut unquoted = Vec::new();
        let after_quotes = field.strip_prefix(b"\"").and_then(|inside| unquote(inside, &mut unquoted));
        let (symbol, later): (Cow<[u8]>, _) = match (after_quotes, separator) {
            (Some(after), _) => (unquoted.into(), after),
            (None, FieldEnd::Punctuation(byte @ (b',' | b';'))) => {
                // The separator itself can be the symbol, unless it may be the end of an empty field.
                let from = usize::from(!self.has_more_columns);
                let (symbol, later) = field.split_at(memchr(byte, &field[from..]).map_or(field.len(), |at| from + at));
                (trim_spaces(symbol).into(), later)
            }
            // A mark hides the symbol, so a line that is cut short, or a second object, would pass unseen.
            (None, _) if self.mark.is_some() && separator != FieldEnd::Tab && field == b"->" => {
                return Err(Error::new(format!("{} has no place after its arrow", quote(text)), "finish the line"));
            }
            (None, _) if self.mark.is_some() && separator != FieldEnd::Tab => {
                let end = field.iter().skip(1).position(|byte| b" ,:".contains(byte));
                let (symbol, later) = field.split_at(end.map_or(field.len(), |at| at + 1));
                (symbol.into(), later)
            }
            (None, _) => (field.into(), b""),
        };
        if !self.has_more_columns && !later.iter().all(|byte| b",; ".contains(byte)) {
            let remedy = "give one object a line, name further columns in a first line, or quote the symbol";
            return Err(Error::new(format!("{} has {} after its symbol", quote(text), quote(later)), remedy));
        }
        Ok(symbol)
    }

    /// The symbol to draw, unless the object in `text` has none that is one cell.
    pub(super) fn symbol<'a>(&'a self, text: &[u8], place: &Place, symbol: Option<&'a [u8]>) -> Result<&'a [u8]> {
        let (problem, remedy) = match (self.mark.as_deref().or(symbol), place) {
            (Some(symbol), _) if self.kind.is_cell(symbol) => return Ok(symbol),
            (Some(symbol), _) if runs_into_object(symbol) => {
                (format!("{} has more than one object", quote(text)), "make each an operand, or a line, of its own")
            }
            (Some([_, ..]), _) => {
                let symbol = quote(symbol.unwrap_or_default());
                (
                    format!("the symbol {symbol} is not one cell"),
                    "give one character, or write words with -d or --to csv",
                )
            }
            (None, Place::Pair(_)) => (
                format!("{} has two numbers and no symbol", quote(text)),
                "use --mark CELL if they are a row and a column, or write POSITION:SYMBOL",
            ),
            (_, Place::Line(_)) => {
                (format!("{} has no symbol", quote(text)), "end it with :SYMBOL, or use --mark CELL or --tally")
            }
            _ => (
                format!("{} has no symbol", quote(text)),
                "write POSITION:SYMBOL or ROW,COL:SYMBOL, or use --mark CELL",
            ),
        };
        Err(Error::new(problem, remedy))
    }
}

fn not_an_object(text: &[u8], line: usize, reason: &str) -> Error {
    let cause = |reason: &str| format!("{} is not an object, as {reason}", quote(text));
    let forms = "write POSITION:SYMBOL or ROW,COL:SYMBOL";
    if line > 0 {
        return Error::new(cause(reason), format!("{forms}, or drop the line, as with grep -v or tail -n +2"));
    }
    let (place, symbol) = text.split_at(text.iter().rposition(u8::is_ascii_digit).map_or(0, |last| last + 1));
    let is_place = !place.is_empty() && place.iter().all(|byte| b"0123456789,.-".contains(byte));
    if is_place && symbol != b":" && CellKind::Characters.is_character(symbol) {
        let mended = [place, symbol].join(&b':');
        return Error::new(cause("no colon stands before its symbol"), format!("write {}", quote(&mended)));
    }
    Error::new(cause(reason), forms)
}

/// Whether a symbol goes on with a comma and another object, as `F,7:O` does.
fn runs_into_object(symbol: &[u8]) -> bool {
    let mut later_parts = symbol.split(|&byte| byte == b',').skip(1);
    later_parts.any(|part| matches!(split_digits(part.trim_ascii_start()), ([_, ..], [b':', _, ..])))
}
