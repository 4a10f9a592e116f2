//! The column names in the first line of records.

use super::ObjectParser;
use crate::board::Axis;
use crate::error::{Error, Result, counted, quote};
use crate::place::Axes;
use crate::text::{split_outside_quotes, trim_spaces};

/// Where the three fields of an object are, if they are not the first three.
pub struct NamedColumns {
    separator: u8,
    count: usize,
    row: usize,
    col: usize,
    symbol: Option<usize>,
}

/// Tells the parser which coordinate comes first, and whether columns follow the symbol. If the coordinates are not
/// the first two columns, it returns where they are.
pub fn read(line: &[u8], parser: &mut ObjectParser) -> Result<Option<NamedColumns>> {
    let lower = line[..line.len().min(1 << 12)].to_ascii_lowercase();
    let separator = b"\t;,".iter().copied().find(|separator| lower.contains(separator));
    let separators: &[u8] = if separator.is_none() { b" :" } else { b"\t,;" };
    let mut is_quoted = false;
    let fields = lower.split(|byte| {
        is_quoted ^= *byte == b'"';
        !is_quoted && separators.contains(byte)
    });
    let names: Vec<&[u8]> = fields.map(bare_name).filter(|name| separator.is_some() || !name.is_empty()).collect();
    let starts_with_column = matches!(names[..], [first, second, ..] if are_column_and_row(first, second));
    let find = |wanted| names.iter().position(|name| axis_of(name) == Some(wanted));
    if !starts_with_column
        && let (Some(row), Some(col)) = (find(Axis::Row), find(Axis::Column))
        && row.max(col) > 1
    {
        // A data frame writes its index first, with no name.
        let symbol = (0..names.len()).find(|&index| index != row && index != col && !names[index].is_empty());
        parser.notation.axes = Axes::RowFirst;
        return Ok(Some(NamedColumns { separator: separator.unwrap_or(b' '), count: names.len(), row, col, symbol }));
    }
    if let [_, second, third, ..] = names[..]
        && (matches!(third, b"x" | b"y" | b"row" | b"col" | b"column")
            || !starts_with_column && are_column_and_row(second, third))
    {
        let remedy = "name the coordinates row and col, or x and y";
        return Err(Error::new(format!("the third column is named {}, but must be the symbol", quote(third)), remedy));
    }
    if starts_with_column {
        parser.notation.axes = Axes::ColumnFirst;
    }
    parser.has_more_columns = names.len() > 3;
    Ok(None)
}

fn words(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    name.split(|byte| !byte.is_ascii_alphabetic())
}

/// As in `row`, `x_pos` and `die_y`.
fn axis_of(name: &[u8]) -> Option<Axis> {
    [words(name).next()?, words(name).next_back()?].into_iter().find_map(|word| match word {
        b"row" | b"y" => Some(Axis::Row),
        b"col" | b"column" | b"x" => Some(Axis::Column),
        _ => None,
    })
}

/// As in `col row`, `posx posy` and `x_pos y_pos`.
fn are_column_and_row(first: &[u8], second: &[u8]) -> bool {
    let first_words = [first, second].map(|name| words(name).next().unwrap_or(name));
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

impl NamedColumns {
    /// A record with only its row, column and symbol, in that order.
    pub fn reorder(&self, line: &[u8]) -> Result<Vec<u8>> {
        let fields = split_outside_quotes(line, self.separator);
        let fields: Vec<&[u8]> = fields.filter(|field| self.separator != b' ' || !field.is_empty()).collect();
        let wanted: Vec<usize> = [self.row, self.col].into_iter().chain(self.symbol).collect();
        let has_more = fields.iter().skip(self.count).any(|field| !trim_spaces(field).is_empty());
        if has_more || wanted.iter().any(|&index| index >= fields.len()) {
            let cause = format!(
                "{} has {}, and the first line names {}",
                quote(line),
                counted(fields.len(), "field"),
                self.count
            );
            return Err(Error::new(cause, "give one for each name, and quote a symbol that is the separator"));
        }
        Ok(wanted.iter().map(|&index| fields[index]).collect::<Vec<_>>().join(&self.separator))
    }
}
