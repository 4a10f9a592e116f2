//! A record or a size as a JSON object, as the tools write them.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::error::{Error, Result, quote};
use crate::place::numbers::Spelling;
use crate::text::literal::json_string;

/// What a line says.
pub enum JsonRecord {
    /// The row and the column as they were written.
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

/// Reads a line that starts with `{`.
pub fn parse(line: &[u8]) -> Result<JsonRecord> {
    let malformed = || {
        let remedy = "write it on one line, like {\"row\": 0, \"col\": 1, \"symbol\": \"A\"}";
        Error::new(format!("{} is not a record", quote(line)), remedy)
    };
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(line).map_err(|_| malformed())?;
    let field = |name: &str| fields.get(name).map(|value| value.get());
    let number = |name: &str| Spelling::leading(field(name)?.as_bytes())?.whole();
    let cell = |name: &str| match field(name) {
        None => Ok(None),
        Some(text) if text.starts_with('"') => Ok(Some(json_string(text)?.into_owned())),
        Some(text) if text.starts_with(['[', '{']) => Err(malformed()),
        Some(text) => Ok(Some(text.into())),
    };
    match (number("row").or(number("y")), number("col").or(number("x")), number("rows"), number("cols")) {
        (Some(_), Some(_), ..) if field("symbol") == Some("null") => Ok(JsonRecord::Nothing),
        (Some(row), Some(col), ..) => Ok(JsonRecord::Object { row, col, symbol: cell("symbol")? }),
        (_, _, Some(rows), Some(cols)) if field("row").is_none() && field("col").is_none() => {
            Ok(JsonRecord::Size { sides: [rows, cols], empty: cell("empty")? })
        }
        _ => Err(malformed()),
    }
}
