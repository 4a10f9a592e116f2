//! Records whose places are names: two labels, or an address. Digits cannot tell them from a line of column names.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr;

use super::columns::{ColumnNames, Columns};
use super::fields::{self, MISSING, unescape};
use super::{corners, json};
use crate::board::{Axis, Place};
use crate::error::{Error, Result, counted, quote};
use crate::format::split::fields::unquote;
use crate::place::Notation;
use crate::text::{split_outside_quotes, trim_spaces};

/// Reads records whose places are names, and remembers what their first line has shown.
pub struct NamedParser {
    columns: Columns,
    has_seen_first_line: bool,
    /// Whether the names are in quotes. Only then do quotes count between tabs.
    is_quoted: bool,
    /// The line of names, if it could yet turn out to have been a record.
    doubted: Option<DoubtedNames>,
}

/// What one record says.
pub struct NamedObject<'a> {
    pub place: Place,
    pub symbol: Option<Cow<'a, [u8]>>,
}

struct DoubtedNames {
    /// The row's and the column's label, if the line was a record.
    labels: [Vec<u8>; 2],
    line: usize,
    are_only_twins: bool,
}

/// A line, split into its fields.
struct Split<'a> {
    separator: u8,
    fields: Vec<&'a [u8]>,
    /// In `B7:F` and `A,1:F`, the fields are the place, and all after the colon is the symbol.
    after_colon: Option<&'a [u8]>,
}

/// The separator that a line shows. With none, spaces separate.
fn separator(line: &[u8]) -> u8 {
    if memchr(b'\t', line).is_some() {
        return b'\t';
    }
    let count = |separator| split_outside_quotes(line, separator).count();
    match (count(b';'), count(b',')) {
        (1, 1) => b' ',
        (semicolons, commas) if semicolons >= commas => b';',
        _ => b',',
    }
}

impl NamedParser {
    /// Expects records as the tools write them, until a first line names other columns.
    pub fn new(notation: &Notation) -> Self {
        let place = if notation.address.is_some() { vec![0] } else { notation.order([0, 1]).to_vec() };
        Self { columns: Columns::unnamed(place), has_seen_first_line: false, is_quoted: false, doubted: None }
    }

    /// The object in an operand, whose `line` is 0, or in a line of records. Names and missing cells give none.
    pub fn parse<'a>(&mut self, text: &'a [u8], line: usize, notation: &Notation) -> Result<Option<NamedObject<'a>>> {
        if json::starts_object(text) {
            let Some(record) = json::parse_named(text, notation.address.is_some())? else { return Ok(None) };
            let place = place_of(&Vec::from_iter(record.names.into_iter().map(Cow::Owned)), notation)?;
            return Ok(Some(NamedObject { place, symbol: record.symbol.map(Cow::Owned) }));
        }
        let is_operand = line == 0;
        if !is_operand
            && !std::mem::replace(&mut self.has_seen_first_line, true)
            && self.take_names(text, line, notation)
        {
            return Ok(None);
        }
        if !is_operand && self.columns.awaits_first_record() {
            let fields = self.split(text, false).fields;
            self.columns.see_first_record(&fields);
        }

        let Split { separator, fields, after_colon } = self.split(text, is_operand);
        if !self.fits(&fields, separator) {
            let count = counted(fields.len(), "field");
            let cause = format!("{} has {count}, which is not a place and a symbol", quote(text));
            let remedy = format!("write {}, then :SYMBOL, or name the columns in a first line", notation.form());
            return Err(Error::new(cause, remedy));
        }
        let symbol_field = self.columns.symbol.and_then(|index| fields.get(index).copied());
        let written =
            after_colon.or(symbol_field.map(|field| if separator == b'\t' { field } else { trim_spaces(field) }));
        if written == Some(MISSING) {
            return Ok(None);
        }
        let symbol =
            after_colon.map(Cow::Borrowed).or_else(|| symbol_field.map(|field| self.text_of(field, separator)));
        let name = |index: usize| self.text_of(fields[index], separator);
        let place = match self.columns.place[..] {
            [row, col] => place_of(&[name(row), name(col)], notation)?,
            _ => place_of(&[name(self.columns.place[0])], notation)?,
        };
        Ok(Some(NamedObject { place, symbol }))
    }

    /// After the last record, an error if the line of names was probably a record.
    pub fn doubt_names(&mut self, notation: &Notation) -> Option<Error> {
        let DoubtedNames { labels, line, are_only_twins } = self.doubted.take()?;
        let axes = [Axis::Row, Axis::Column];
        let has_no_number = |axis| !notation.name(axis, 0).iter().any(u8::is_ascii_digit);
        let sign = match axes.into_iter().zip(&labels).find(|(axis, label)| notation.has_label(*axis, label)) {
            Some((_, label)) => format!("{} is also a label", quote(label)),
            None if are_only_twins && axes.into_iter().all(has_no_number) => {
                format!("{} and {} have no numbers below them", quote(&labels[1]), quote(&labels[0]))
            }
            None => return None,
        };
        let cause = format!("this line looks like column names, but {sign}");
        let remedy = "put the line row,col,symbol above it if it is a record, or else name its value's column symbol";
        Some(Error::new(cause, remedy).at_line(line))
    }

    /// Takes the columns from a first line, and answers yes, if that is names among which the place is found.
    fn take_names(&mut self, line: &[u8], number: usize, notation: &Notation) -> bool {
        let names = ColumnNames::read(line, Some(separator(line)).filter(|&separator| separator != b' '));
        let place = match notation.address {
            Some(_) => names.find(&["place", "well", "square"]).map(|index| vec![index]),
            None => names.coordinates().filter(|_| !line.iter().any(u8::is_ascii_digit)).map(Vec::from),
        };
        let Some(place) = place else { return false };
        self.columns = names.columns(place);
        self.is_quoted = line.trim_ascii_start().starts_with(b"\"");
        let Split { separator, fields, .. } = self.split(line, false);
        if names.find(&["symbol"]).is_none()
            && let [row, col] = self.columns.place[..]
            && self.fits(&fields, separator)
        {
            let labels = [row, col].map(|index| self.text_of(fields[index], separator).into_owned());
            self.doubted = Some(DoubtedNames { labels, line: number, are_only_twins: names.are_only_twins(row, col) });
        }
        true
    }

    /// The text of a field. Between tabs, a missing field is empty.
    fn text_of<'a>(&self, field: &'a [u8], separator: u8) -> Cow<'a, [u8]> {
        if separator == b'\t' && !self.is_quoted {
            return if field == MISSING { Cow::default() } else { unescape(field) };
        }
        let (field, mut unquoted) = (trim_spaces(field), Vec::new());
        let after_quotes = field.strip_prefix(b"\"").and_then(|inside| unquote(inside, &mut unquoted));
        if after_quotes.is_some_and(<[u8]>::is_empty) { unquoted.into() } else { field.into() }
    }

    fn split<'a>(&self, text: &'a [u8], is_operand: bool) -> Split<'a> {
        let separator = separator(text);
        if separator == b'\t' {
            return Split { separator, fields: text.split(|&byte| byte == b'\t').collect(), after_colon: None };
        }
        if let Some((place, symbol)) = text.split_once_str(":") {
            let fields: Vec<&[u8]> = split_outside_quotes(place, b',').collect();
            let is_place = fields.len() == self.columns.place.len() && !place.contains(&b';');
            // In a record, a comma after the colon shows that the colon is part of a label.
            let is_symbol = is_operand || split_outside_quotes(text, b',').count() == fields.len();
            if is_place && is_symbol && self.columns.symbol == Some(self.columns.place.len()) {
                return Split { separator: b',', fields, after_colon: Some(symbol) };
            }
        }
        Split { separator, fields: fields::split(text, separator), after_colon: None }
    }

    /// Whether these fields hold the place, and no more than they may. Extra fields are ignored only between tabs.
    fn fits(&self, fields: &[&[u8]], separator: u8) -> bool {
        let has_extra = separator != b'\t' && self.columns.has_extra(fields);
        !has_extra && self.columns.place.iter().all(|&index| index < fields.len())
    }
}

/// The place that `names` give: a row's and a column's label, or else an address or a line of addresses.
fn place_of(names: &[Cow<'_, [u8]>], notation: &Notation) -> Result<Place> {
    if let [row, col] = names {
        return notation.of_names([row, col]).map(Place::Pair);
    }
    let addresses = names.concat().replace("->", "..");
    let read = |address| notation.read(address).map_err(Error::of_input);
    let corners = addresses.split_str("..").map(read).collect::<Result<Vec<_>>>()?;
    if let [only] = corners[..] { Ok(Place::Pair(only)) } else { corners::join(corners, notation) }
}
