//! Records whose places are names: two labels, or an address. No digit tells such a record from a line of column names.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::memchr;

use super::objects::unescape;
use super::{ObjectParser, corners, header, json};
use crate::board::{Object, Palette, Place};
use crate::error::{Error, Result, counted, quote};
use crate::format::cut::fields::unquote;
use crate::text::{split_outside_quotes, trim_spaces};

/// Which fields of a line say what.
#[derive(Clone)]
pub struct NamedFields {
    /// The address, or the row and the column.
    place: Vec<usize>,
    symbol: Option<usize>,
    /// How many there may be.
    most: usize,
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

/// The text of a field. One that is `\N` has none.
fn text_of(field: &[u8], separator: u8) -> Option<Cow<'_, [u8]>> {
    if separator == b'\t' {
        return (field != br"\N").then(|| unescape(field));
    }
    let (field, mut unquoted) = (trim_spaces(field), Vec::new());
    let is_quoted =
        field.strip_prefix(b"\"").and_then(|inside| unquote(inside, &mut unquoted)).is_some_and(<[u8]>::is_empty);
    Some(if is_quoted { unquoted.into() } else { field.into() })
}

impl NamedFields {
    /// As the tools write them.
    fn usual(parser: &ObjectParser) -> Self {
        let place = if parser.notation.address.is_some() { vec![0] } else { parser.notation.order([0, 1]).to_vec() };
        Self { symbol: Some(place.len()), most: place.len() + 1, place }
    }

    /// What a first line says, if it is names that find the place.
    fn of_names(line: &[u8], parser: &ObjectParser) -> Option<Self> {
        let lower = line.to_ascii_lowercase();
        let names = header::split_names(&lower, Some(separator(line)).filter(|&separator| separator != b' '));
        let place = match parser.notation.address {
            Some(_) => vec![names.iter().position(|name| matches!(*name, b"place" | b"well" | b"square"))?],
            None => header::find_named_coordinates(&names).filter(|_| !line.iter().any(u8::is_ascii_digit))?.to_vec(),
        };
        let first_other = (0..names.len()).find(|index| !place.contains(index) && !names[*index].is_empty());
        Some(Self { symbol: names.iter().position(|name| name == b"symbol").or(first_other), most: names.len(), place })
    }
}

impl ObjectParser {
    /// As [`Self::parse`], for a notation that is not numeric.
    pub(super) fn parse_named(&mut self, text: &[u8], line: usize, palette: &mut Palette) -> Result<Option<Object>> {
        if json::starts_object(text) {
            let record = json::parse_named(text, self.notation.address.is_some())?;
            let Some(json::NamedRecord { names, symbol }) = record else { return Ok(None) };
            return self.named_object(
                text,
                &Vec::from_iter(names.iter().map(Vec::as_slice)),
                symbol.as_deref(),
                line,
                palette,
            );
        }
        if line > 0 && self.named_fields.is_none() {
            self.named_fields = NamedFields::of_names(text, self);
            if self.named_fields.is_some() {
                return Ok(None);
            }
            self.named_fields = Some(NamedFields::usual(self));
        }
        let usual = self.named_fields.is_none().then(|| NamedFields::usual(self));
        let Some(layout) = usual.as_ref().or(self.named_fields.as_ref()) else { return Ok(None) };

        // In `B7:F` and `A,1:F`, all after the colon is the symbol.
        let separator = separator(text);
        let colon = if separator == b'\t' { None } else { text.split_once_str(":") };
        let colon = colon.filter(|(place, _)| {
            let names = split_outside_quotes(place, b',').count();
            layout.symbol == Some(layout.place.len())
                && names == layout.place.len()
                && !place.contains(&b';')
                && (line == 0 || split_outside_quotes(text, b',').count() == names)
        });
        let (separator, listed) = colon.map_or((separator, text), |(place, _)| (b',', place));
        let mut fields: Vec<&[u8]> = Vec::with_capacity(layout.most);
        if separator == b'\t' {
            fields.extend(listed.split(|&byte| byte == b'\t'));
        } else {
            fields
                .extend(split_outside_quotes(listed, separator).filter(|field| separator != b' ' || !field.is_empty()));
        }
        let has_more =
            separator != b'\t' && fields.iter().skip(layout.most).any(|field| !trim_spaces(field).is_empty());
        if has_more || layout.place.iter().any(|&index| index >= fields.len()) {
            let cause =
                format!("{} has {}, which is not a place and a symbol", quote(text), counted(fields.len(), "field"));
            return Err(Error::new(
                cause,
                format!("write {}, then :SYMBOL, or name the columns in a first line", self.notation.form()),
            ));
        }
        let symbol = match (colon, layout.symbol.and_then(|index| fields.get(index))) {
            (Some((_, symbol)), _) => Some(symbol.into()),
            (None, Some(field)) if text_of(field, separator).is_none() => return Ok(None),
            (None, field) => field.and_then(|field| text_of(field, separator)),
        };
        let name = |index: usize| layout.place.get(index).and_then(|&index| text_of(fields[index], separator));
        let (first, second) = (name(0).unwrap_or_default(), name(1).unwrap_or_default());
        self.named_object(text, &[&first[..], &second][..layout.place.len()], symbol.as_deref(), line, palette)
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
