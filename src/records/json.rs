//! Reads a record or a size that is a JSON object, as the tools write them.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::columns::ADDRESS_NAMES;
use crate::error::{Error, Result, quote};
use crate::place::numbers::NumberText;
use crate::text::literal::json_string;

/// What a line says.
pub enum JsonRecord {
    /// An object, with its row and column as they were written.
    Object {
        row: isize,
        col: isize,
        symbol: Option<Vec<u8>>,
    },
    /// A cell that is missing.
    Nothing,
    Size {
        sides: [isize; 2],
        empty: Option<Vec<u8>>,
    },
}

/// The fields of one line.
struct JsonObject<'a> {
    line: &'a [u8],
    fields: BTreeMap<String, &'a RawValue>,
}

fn malformed(line: &[u8]) -> Error {
    let remedy = "write it on one line, like {\"row\": 0, \"col\": 1, \"symbol\": \"A\"}";
    Error::new(format!("{} is not a record", quote(line)), remedy)
}

impl<'a> JsonObject<'a> {
    fn parse(line: &'a [u8]) -> Result<Self> {
        Ok(Self { line, fields: serde_json::from_slice(line).map_err(|_| malformed(line))? })
    }

    fn field(&self, name: &str) -> Option<&str> {
        self.fields.get(name).map(|value| value.get())
    }

    fn cell(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.field(name) {
            None => Ok(None),
            Some(text) if text.starts_with('"') => Ok(Some(json_string(text)?.into_owned())),
            Some(text) if text.starts_with(['[', '{']) => Err(malformed(self.line)),
            Some(text) => Ok(Some(text.into())),
        }
    }
}

/// Whether a line starts with a brace and a key. A brace alone may start a label.
pub fn starts_object(line: &[u8]) -> bool {
    line.trim_ascii_start().strip_prefix(b"{").is_some_and(|inside| inside.trim_ascii_start().starts_with(b"\""))
}

/// A record whose place is an address, or else two labels.
pub struct NamedRecord {
    pub names: Vec<Vec<u8>>,
    pub symbol: Option<Vec<u8>>,
}

/// Reads a record whose place is an address or two labels. `None` if its cell is missing.
pub fn parse_named(line: &[u8], has_address: bool) -> Result<Option<NamedRecord>> {
    let object = JsonObject::parse(line)?;
    let keys: &[&str] = if has_address { ADDRESS_NAMES } else { &["row", "col"] };
    let names = keys.iter().filter_map(|key| object.cell(key).transpose()).collect::<Result<Vec<_>>>()?;
    if names.len() != if has_address { 1 } else { 2 } {
        return Err(malformed(line));
    }
    Ok((object.field("symbol") != Some("null")).then_some(NamedRecord { names, symbol: object.cell("symbol")? }))
}

/// Reads a line that starts with `{`.
pub fn parse(line: &[u8]) -> Result<JsonRecord> {
    let object = JsonObject::parse(line)?;
    let number = |name| NumberText::leading(object.field(name)?.as_bytes())?.whole();
    if let Some(row) = number("row").or(number("y"))
        && let Some(col) = number("col").or(number("x"))
    {
        if object.field("symbol") == Some("null") {
            return Ok(JsonRecord::Nothing);
        }
        return Ok(JsonRecord::Object { row, col, symbol: object.cell("symbol")? });
    }
    let has_place = object.field("row").is_some() || object.field("col").is_some();
    if !has_place
        && let Some(rows) = number("rows")
        && let Some(cols) = number("cols")
    {
        return Ok(JsonRecord::Size { sides: [rows, cols], empty: object.cell("empty")? });
    }
    Err(malformed(line))
}
