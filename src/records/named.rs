//! Records whose places are names: two labels, or an address. Digits cannot tell them from a line of column names.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr;

use super::columns::{ADDRESS_NAMES, ColumnNames, Columns};
use super::fields::{self, MISSING, unescape, unquoted};
use super::tuples::starts_list;
use super::{corners, json};
use crate::board::{Numeral, Place, with_decimal_point};
use crate::error::{Error, Result, counted, quote};
use crate::format::split::fields::unquote;
use crate::place::Notation;
use crate::place::numbers::NumberText;
use crate::text::{split_outside_quotes, trim_spaces};

/// Only so many names are compared with the records below them.
const MOST_NAMES: usize = 100;

/// Reads records whose places are names, and remembers what their first line has shown.
pub struct NamedParser {
    columns: Columns,
    /// Whether the names are in quotes. Only then do quotes count between tabs.
    is_quoted: bool,
}

/// How the place of a record is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlaceForm {
    Labels,
    Numbers,
    /// The record has no row and column, or no symbol.
    Other,
}

/// What one record says.
pub struct NamedObject<'a> {
    pub place: Place,
    pub symbol: Option<Cow<'a, [u8]>>,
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

/// Whether a field is a number, in any of the spellings that a coordinate or a measurement has.
fn is_number(field: &[u8]) -> bool {
    let field = unquoted(trim_spaces(field));
    let in_call = NumberText::leading(field).filter(|number| number.len == field.len());
    Numeral::parse(&with_decimal_point(in_call.map_or(field, |number| number.numeral))).is_some()
}

/// Whether a field is what programs and people write for a number that is missing.
fn is_missing(field: &[u8]) -> bool {
    ["", "-", "na", "n/a", "#n/a", "nan", "nd", "null", "none"]
        .iter()
        .any(|word| field.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a text is a list, or has a number and then a colon or the next corner of a line, as in `2:F` and `0,1..0,3`.
fn starts_like_other_object(text: &[u8], fields: &[&[u8]]) -> bool {
    let is_number_before = |field: &[u8], mark| field.split_once_str(mark).is_some_and(|(start, _)| is_number(start));
    let goes_on = |field: &&[u8]| [":", "..", "->"].into_iter().any(|mark| is_number_before(field, mark));
    starts_list(text) || goes_on(&fields[0]) || is_number(fields[0]) && fields.get(1).is_some_and(goes_on)
}

impl NamedParser {
    /// Expects records as the tools write them, until a first line names other columns.
    pub fn new(notation: &Notation) -> Self {
        let place = if notation.address.is_some() { vec![0] } else { notation.order([0, 1]).to_vec() };
        Self { columns: Columns::unnamed(place), is_quoted: false }
    }

    /// The object in an operand, whose `line` is 0, or in a line of records. A missing cell gives none.
    pub fn parse<'a>(&mut self, text: &'a [u8], line: usize, notation: &Notation) -> Result<Option<NamedObject<'a>>> {
        if json::starts_object(text) {
            let Some(record) = json::parse_named(text, notation.address.is_some())? else { return Ok(None) };
            let place = place_of(&Vec::from_iter(record.names.into_iter().map(Cow::Owned)), notation)?;
            return Ok(Some(NamedObject { place, symbol: record.symbol.map(Cow::Owned) }));
        }
        let is_operand = line == 0;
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

    /// How an operand, whose `line` is 0, or a record writes its place. Under a mark it needs no symbol.
    pub fn place_form(&self, text: &[u8], line: usize, has_mark: bool) -> PlaceForm {
        let (names, has_symbol): (Vec<Cow<'_, [u8]>>, bool) = if json::starts_object(text) {
            let Ok(Some(record)) = json::parse_named(text, false) else { return PlaceForm::Other };
            (record.names.into_iter().map(Cow::Owned).collect(), record.symbol.is_some())
        } else {
            let Split { separator, fields, after_colon } = self.split(text, line == 0);
            if !self.fits(&fields, separator) || separator != b'\t' && starts_like_other_object(text, &fields) {
                return PlaceForm::Other;
            }
            let symbol = self.columns.symbol.filter(|index| !self.columns.place.contains(index));
            let symbol = after_colon.or(symbol.and_then(|index| fields.get(index).copied()));
            let names = self.columns.place.iter().map(|&index| self.text_of(fields[index], separator));
            (names.collect(), symbol.is_some_and(|symbol| !symbol.is_empty() || !is_number(fields[0])))
        };
        if names.iter().all(|name| is_number(name)) {
            PlaceForm::Numbers
        } else if names.iter().all(|name| !name.is_empty()) && (has_symbol || has_mark && !is_number(&names[0])) {
            PlaceForm::Labels
        } else {
            PlaceForm::Other
        }
    }

    /// Whether a line could be names, as far as it shows by itself: it has several fields, and no number among them.
    pub fn may_be_names(&self, line: &[u8]) -> bool {
        let words = self.words(line);
        !json::starts_object(line) && words.len() > 1 && !words.iter().any(|word| is_number(word))
    }

    /// Takes the columns from the first of some `lines`, and answers yes, if that is names and no record.
    pub fn take_names(&mut self, lines: &[Vec<u8>], notation: &Notation) -> bool {
        let [first, records @ ..] = lines else { return false };
        let Some(named) = self.under_names(first, records.first(), notation) else { return false };
        let are_names = notation.address.is_some() || self.may_be_names(first) && named.stand_apart(first, records);
        if are_names {
            *self = named;
        }
        are_names
    }

    /// The parser for the records under a line, if that is names. `record` is the first of them.
    pub fn under_names(&self, line: &[u8], record: Option<&Vec<u8>>, notation: &Notation) -> Option<Self> {
        let names = ColumnNames::of_line(line);
        let place = if notation.address.is_some() {
            vec![names.find(ADDRESS_NAMES)?]
        } else {
            // `Max` and `May` differ as `posx` and `posy` do, but do not stand above numbers.
            let words = record.map(|record| self.words(record)).unwrap_or_default();
            let are_numbers =
                |place: &[usize; 2]| place.iter().all(|&at| words.get(at).is_some_and(|word| is_number(word)));
            let named = || (0..names.names.len()).filter(|&index| !names.names[index].is_empty());
            let first_two = || Some(notation.order([named().next()?, named().nth(1)?]));
            names.axes().or(names.coordinates().filter(are_numbers)).or_else(first_two)?.to_vec()
        };
        let mut parser = Self { columns: names.columns(place), is_quoted: line.trim_ascii_start().starts_with(b"\"") };
        if let Some(record) = record {
            let fields = parser.split(record, false).fields;
            parser.columns.see_first_record(&fields);
        }
        Some(parser)
    }

    /// Whether a first line is unlike the records below it: none of its words recurs in its column, and one stands
    /// above numbers or the words are the usual names.
    fn stand_apart(&self, line: &[u8], records: &[Vec<u8>]) -> bool {
        let (names, words) = (ColumnNames::of_line(line), self.words(line));
        let records = Vec::from_iter(records.iter().map(|record| self.words(record)));
        // R puts no name above the numbers of its rows.
        let skipped = self.columns.count.saturating_sub(words.len());
        let column = |index: usize| records.iter().filter_map(move |record| record.get(skipped + index));
        let recurs = |index: usize| !words[index].is_empty() && column(index).any(|word| *word == words[index]);
        let values = |index: usize| column(index).filter(|word| !is_missing(word));
        let is_above_numbers = |index: usize| {
            !is_missing(&words[index])
                && 2 * values(index).filter(|word| is_number(word)).count() > values(index).count()
        };
        let indices = || 0..words.len().min(MOST_NAMES);
        names.axes().is_some() && names.find(&["symbol"]).is_some()
            || !indices().any(recurs) && (names.axes().is_some() || indices().any(is_above_numbers))
    }

    /// The text of each field of a line, and of a symbol after a colon.
    fn words<'a>(&self, line: &'a [u8]) -> Vec<Cow<'a, [u8]>> {
        let Split { separator, fields, after_colon } = self.split(line, false);
        fields.into_iter().map(|field| self.text_of(field, separator)).chain(after_colon.map(Cow::Borrowed)).collect()
    }

    /// The text of a field. Between tabs, a missing field is empty.
    fn text_of<'a>(&self, field: &'a [u8], separator: u8) -> Cow<'a, [u8]> {
        if separator == b'\t' && !self.is_quoted {
            return if field == MISSING { Cow::default() } else { unescape(field) };
        }
        let (field, mut text) = (trim_spaces(field), Vec::new());
        let after_quotes = field.strip_prefix(b"\"").and_then(|inside| unquote(inside, &mut text));
        if after_quotes.is_some_and(<[u8]>::is_empty) { text.into() } else { field.into() }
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
