//! Records whose places are names: two labels, or an address. No digit tells such a record from a line of column names.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr;

use super::objects::{MISSING, unescape};
use super::{ObjectParser, corners, header, json};
use crate::board::{Axis, Object, Palette, Place};
use crate::error::{Error, Result, counted, quote};
use crate::format::cut::fields::unquote;
use crate::text::{is_blank, split_outside_quotes, trim_spaces};

/// Which fields of a line say what.
#[derive(Clone)]
pub struct NamedFields {
    /// The address, or the row and the column.
    place: Vec<usize>,
    symbol: Option<usize>,
    /// How many there may be.
    most: usize,
    /// The row's and the column's label, if the line of names should turn out to have been a record.
    doubted: Option<DoubtedNames>,
    /// Whether the line of names starts with a blank, until the first record has been read.
    are_names_indented: Option<bool>,
    /// Whether the names are in quotes. Only then do quotes count between tabs.
    is_quoted: bool,
}

#[derive(Clone)]
struct DoubtedNames {
    labels: [Vec<u8>; 2],
    line: usize,
    are_only_twins: bool,
}

/// A line, cut into its fields.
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

impl NamedFields {
    /// As the tools write them.
    fn usual(parser: &ObjectParser) -> Self {
        let place = if parser.notation.address.is_some() { vec![0] } else { parser.notation.order([0, 1]).to_vec() };
        let (symbol, most) = (Some(place.len()), place.len() + 1);
        Self { symbol, most, place, doubted: None, are_names_indented: None, is_quoted: false }
    }

    /// The text of a field. Between tabs, one that is missing is empty.
    fn text_of<'a>(&self, field: &'a [u8], separator: u8) -> Cow<'a, [u8]> {
        if separator == b'\t' && !self.is_quoted {
            return if field == MISSING { Cow::default() } else { unescape(field) };
        }
        let (field, mut unquoted) = (trim_spaces(field), Vec::new());
        let after_quotes = field.strip_prefix(b"\"").and_then(|inside| unquote(inside, &mut unquoted));
        if after_quotes.is_some_and(<[u8]>::is_empty) { unquoted.into() } else { field.into() }
    }

    /// At the first record under the names, learns whether each starts with its own number, which is passed over.
    fn look_for_row_numbers(&mut self, record: &[u8]) {
        let Some(are_names_indented) = self.are_names_indented.take() else { return };
        if header::has_row_number(&self.split(record, false).fields, self.most, are_names_indented) {
            for index in self.place.iter_mut().chain(&mut self.symbol) {
                *index += 1;
            }
            self.most += 1;
        }
    }

    /// What a first line says, if it is names that find the place.
    fn of_names(line: &[u8], number: usize, parser: &ObjectParser) -> Option<Self> {
        let lower = line.to_ascii_lowercase();
        let names = header::split_names(&lower, Some(separator(line)).filter(|&separator| separator != b' '));
        let place = match parser.notation.address {
            Some(_) => vec![names.iter().position(|name| matches!(*name, b"place" | b"well" | b"square"))?],
            None => header::find_named_coordinates(&names).filter(|_| !line.iter().any(u8::is_ascii_digit))?.to_vec(),
        };
        let first_other = (0..names.len()).find(|index| !place.contains(index) && !names[*index].is_empty());
        let symbol = names.iter().position(|name| name == b"symbol");
        let mut layout = Self {
            symbol: symbol.or(first_other),
            most: names.len(),
            place,
            doubted: None,
            are_names_indented: Some(line.first().copied().is_some_and(is_blank)),
            is_quoted: line.trim_ascii_start().starts_with(b"\""),
        };
        let Split { separator, fields, .. } = layout.split(line, false);
        if symbol.is_none()
            && let [row, col] = layout.place[..]
            && layout.fits(&fields, separator)
        {
            let labels = [row, col].map(|index| layout.text_of(fields[index], separator).into_owned());
            let are_only_twins = header::are_only_twins(names[row], names[col]);
            layout.doubted = Some(DoubtedNames { labels, line: number, are_only_twins });
        }
        Some(layout)
    }

    fn split<'a>(&self, text: &'a [u8], is_operand: bool) -> Split<'a> {
        let separator = separator(text);
        if separator == b'\t' {
            return Split { separator, fields: text.split(|&byte| byte == b'\t').collect(), after_colon: None };
        }
        if let Some((place, symbol)) = text.split_once_str(":") {
            let fields: Vec<&[u8]> = split_outside_quotes(place, b',').collect();
            let is_place = fields.len() == self.place.len() && !place.contains(&b';');
            // In a record, a comma after the colon shows that the colon is part of a label.
            let is_symbol = is_operand || split_outside_quotes(text, b',').count() == fields.len();
            if is_place && is_symbol && self.symbol == Some(self.place.len()) {
                return Split { separator: b',', fields, after_colon: Some(symbol) };
            }
        }
        let fields = split_outside_quotes(text, separator).filter(|field| separator != b' ' || !field.is_empty());
        Split { separator, fields: fields.collect(), after_colon: None }
    }

    /// Whether these fields hold the place, and no more than they may. Only tabs hide further ones.
    fn fits(&self, fields: &[&[u8]], separator: u8) -> bool {
        let has_more = separator != b'\t' && fields.iter().skip(self.most).any(|field| !trim_spaces(field).is_empty());
        !has_more && self.place.iter().all(|&index| index < fields.len())
    }
}

impl ObjectParser {
    /// As [`Self::parse`], for a notation that is not numeric.
    pub(super) fn parse_named(&mut self, text: &[u8], line: usize, palette: &mut Palette) -> Result<Option<Object>> {
        if json::starts_object(text) {
            let Some(record) = json::parse_named(text, self.notation.address.is_some())? else { return Ok(None) };
            let names: Vec<&[u8]> = record.names.iter().map(Vec::as_slice).collect();
            return self.named_object(text, &names, record.symbol.as_deref(), line, palette);
        }
        let is_operand = line == 0;
        if !is_operand && self.named_fields.is_none() {
            if let Some(layout) = NamedFields::of_names(text, line, self) {
                self.named_fields = Some(layout);
                return Ok(None);
            }
            self.named_fields = Some(NamedFields::usual(self));
        }
        if !is_operand && let Some(layout) = &mut self.named_fields {
            layout.look_for_row_numbers(text);
        }
        let layout = match &self.named_fields {
            Some(layout) => layout,
            None => &NamedFields::usual(self),
        };

        let Split { separator, fields, after_colon } = layout.split(text, is_operand);
        if !layout.fits(&fields, separator) {
            let count = counted(fields.len(), "field");
            let cause = format!("{} has {count}, which is not a place and a symbol", quote(text));
            let remedy = format!("write {}, then :SYMBOL, or name the columns in a first line", self.notation.form());
            return Err(Error::new(cause, remedy));
        }
        let symbol_field = layout.symbol.and_then(|index| fields.get(index).copied());
        let written =
            after_colon.or(symbol_field.map(|field| if separator == b'\t' { field } else { trim_spaces(field) }));
        if written == Some(MISSING) {
            return Ok(None);
        }
        let symbol = match after_colon {
            Some(symbol) => Some(symbol.into()),
            None => symbol_field.map(|field| layout.text_of(field, separator)),
        };
        let name = |index: usize| layout.text_of(fields[index], separator);
        match layout.place[..] {
            [row, col] => self.named_object(text, &[&name(row), &name(col)], symbol.as_deref(), line, palette),
            _ => self.named_object(text, &[&name(layout.place[0])], symbol.as_deref(), line, palette),
        }
    }

    /// After the last record, an error if the line of names was probably a record.
    pub(super) fn doubt_names(&mut self) -> Option<Error> {
        let DoubtedNames { labels, line, are_only_twins } = self.named_fields.as_mut()?.doubted.take()?;
        let axes = [Axis::Row, Axis::Column];
        let has_no_number = |axis| !self.notation.name(axis, 0).iter().any(u8::is_ascii_digit);
        let sign = match axes.into_iter().zip(&labels).find(|(axis, label)| self.notation.has_label(*axis, label)) {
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

    /// `names` are the row's and the column's, or else an address or a line of those.
    fn named_object(
        &self,
        text: &[u8],
        names: &[&[u8]],
        symbol: Option<&[u8]>,
        line: usize,
        palette: &mut Palette,
    ) -> Result<Option<Object>> {
        let place = match *names {
            [row, col] => Place::Pair(self.notation.of_names([row, col])?),
            _ => {
                let addresses = names.concat().replace("->", "..");
                let read = |address| self.notation.read(address).map_err(Error::of_input);
                let corners = addresses.split_str("..").map(read).collect::<Result<Vec<_>>>()?;
                if let [only] = corners[..] { Place::Pair(only) } else { corners::join(corners, &self.notation)? }
            }
        };
        if symbol.or(self.mark.as_deref()).is_none() {
            return Err(Error::new(
                format!("{} has no symbol", quote(text)),
                "end it with :SYMBOL, or use --mark CELL",
            ));
        }
        Ok(Some(Object { symbol: palette.code(self.symbol(text, &place, symbol)?), place, line }))
    }
}
