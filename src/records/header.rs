//! The column names in the first line of records.

use super::ObjectParser;
use crate::board::Axes;
use crate::error::{Error, Result, quote};
use crate::text::trim_spaces;

/// Tells the parser which coordinate comes first, and whether columns follow the symbol.
pub fn read(line: &[u8], parser: &mut ObjectParser) -> Result<()> {
    let lower = line[..line.len().min(1 << 12)].to_ascii_lowercase();
    let has_spaces_only = !lower.iter().any(|byte| b"\t,;".contains(byte));
    let separators: &[u8] = if has_spaces_only { b" :" } else { b"\t,;" };
    let mut is_quoted = false;
    let fields = lower.split(|byte| {
        is_quoted ^= *byte == b'"';
        !is_quoted && separators.contains(byte)
    });
    let names: Vec<&[u8]> = fields.map(bare_name).filter(|name| !(has_spaces_only && name.is_empty())).collect();
    let starts_with_column = matches!(names[..], [first, second, ..] if are_column_and_row(first, second));
    if let [_, second, third, ..] = names[..]
        && (matches!(third, b"x" | b"y" | b"row" | b"col" | b"column")
            || !starts_with_column && are_column_and_row(second, third))
    {
        let remedy = "put the two coordinates first and the symbol third, as with awk or cut";
        return Err(Error::new(format!(
            "the third column is named {}, but must be the symbol; {remedy}",
            quote(third)
        )));
    }
    if starts_with_column {
        parser.coordinates.axes = Axes::ColumnFirst;
    }
    parser.has_more_columns = names.len() > 3;
    Ok(())
}

/// As in `col row`, `die_x die_y` and `x_pos y_pos`.
fn are_column_and_row(first: &[u8], second: &[u8]) -> bool {
    let first_words = [first, second].map(|name| name.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or(name));
    first.ends_with(b"x") && second.ends_with(b"y")
        || matches!(first_words, [b"col" | b"column", b"row"] | [b"x", b"y"])
}

/// A name without quotes, spaces, or the `#` that numpy puts before the first.
fn bare_name(name: &[u8]) -> &[u8] {
    let name = trim_spaces(name.strip_prefix(b"#").unwrap_or(name));
    match name {
        [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => trim_spaces(inside),
        _ => name,
    }
}
