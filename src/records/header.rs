//! The column names in the first line of records.

use super::ObjectParser;
use crate::board::Axis;
use crate::error::{Error, Result, counted, quote};
use crate::place::{Axes, Notation};
use crate::text::{is_blank, split_outside_quotes, trim_spaces};

/// So much of a line of names is looked at.
const MOST_BYTES: usize = 1 << 12;
/// The search for twins holds each name against each other one, so it takes only so many.
const MOST_TWIN_CANDIDATES: usize = 1 << 12;

/// What a line of names says about the records under it.
pub struct Header {
    pub line: usize,
    columns: NamedColumns,
    starts_with_blank: bool,
    /// The first two names, if they are only assumed to be the coordinates.
    assumed: Option<[Vec<u8>; 2]>,
}

/// Where the fields of an object are.
#[derive(Clone)]
pub struct NamedColumns {
    separator: u8,
    count: usize,
    /// The two coordinates in the parser's order, or one position.
    place: Vec<usize>,
    symbol: Option<usize>,
    /// Whether each record starts with its own number, which has no name.
    has_row_numbers: bool,
}

impl Header {
    /// Reads the names, and tells the parser which coordinate comes first.
    pub fn read(text: &[u8], line: usize, parser: &mut ObjectParser) -> Result<Self> {
        let lower = text[..text.len().min(MOST_BYTES)].to_ascii_lowercase();
        let separator = b"\t;,".iter().copied().find(|separator| lower.contains(separator));
        let names = split_names(&lower, separator);
        let named_symbol = names.iter().position(|&name| name == b"symbol");
        let mut assumed = None;
        let place = if let Some([row, col]) = find_coordinates(&names) {
            if row.max(col) > 1 {
                parser.notation.axes = Axes::RowFirst;
                vec![row, col]
            } else {
                if col == 0 {
                    parser.notation.axes = Axes::ColumnFirst;
                }
                vec![0, 1]
            }
        } else {
            let first = usize::from(named_symbol == Some(0) && names.len() > 1);
            match names[first..] {
                [one, other, ..] if !matches!(one, b"position" | b"pos") && other != b"symbol" => {
                    assumed = Some([one.to_vec(), other.to_vec()]);
                    vec![first, first + 1]
                }
                _ => vec![first],
            }
        };
        // A data frame writes its index first, with no name.
        let first_other = (0..names.len()).find(|index| !place.contains(index) && !names[*index].is_empty());
        let symbol = named_symbol.or(first_other);
        let separator = separator.unwrap_or(b' ');
        let mut columns = NamedColumns { separator, count: names.len(), place, symbol, has_row_numbers: false };
        if named_symbol.is_none() && columns.place == [0, 1] {
            check_third_name(&names)?;
            columns.symbol = (names.len() > 2).then_some(2);
        }
        Ok(Self { line, columns, starts_with_blank: text.first().copied().is_some_and(is_blank), assumed })
    }

    /// Where the fields are, which the first record settles. `None` if the parser can read them as they stand.
    pub fn columns(&self, record: &[u8], parser: &mut ObjectParser) -> Option<NamedColumns> {
        let mut columns = self.columns.clone();
        columns.has_row_numbers = has_row_number(&columns.fields(record), columns.count, self.starts_with_blank);
        let is_in_order = columns.place.iter().chain(&columns.symbol).zip(0..).all(|(&index, usual)| index == usual);
        if columns.has_row_numbers || !is_in_order {
            return Some(columns);
        }
        parser.has_more_columns = columns.count > columns.place.len() + 1;
        None
    }

    /// Whether records that need no [`NamedColumns`] read the same without the names. Only tabs hide further fields.
    pub fn can_be_skipped(&self) -> bool {
        self.columns.count <= 3 || self.columns.separator == b'\t'
    }

    /// An error, if the names do not say which columns are the coordinates. `skip` would pass over them.
    pub fn doubt(&self, notation: &Notation, skip: Option<usize>) -> Option<Error> {
        let [first, second] = self.assumed.as_ref()?;
        let [row, col] = notation.order([quote(first), quote(second)]);
        let cause = format!("the names do not say whether {row} is the row and {col} the column");
        let mut remedy = String::from("name them row and col, or x and y");
        if let Some(skip) = skip {
            remedy += &format!(", or use --skip {skip} if that is right");
        }
        Some(Error::new(cause, remedy).at_line(self.line))
    }
}

/// Whether the first record under so many `names` starts with its own number, over which R and pandas put no name.
pub fn has_row_number(fields: &[&[u8]], names: usize, are_names_indented: bool) -> bool {
    let has_extra_field = fields.len() == names + 1 && !trim_spaces(fields[names]).is_empty();
    has_extra_field && (are_names_indented || fields[0].starts_with(b"\""))
}

/// Whether two names are coordinates only in that they differ in an `x` and a `y`, as `Max` and `May` do too.
pub fn are_only_twins(row: &[u8], col: &[u8]) -> bool {
    are_twins(col, row) && axis_of(row).is_none()
}

/// With no separator, spaces or colons stand between the names.
pub fn split_names(line: &[u8], separator: Option<u8>) -> Vec<&[u8]> {
    let separators: &[u8] = if separator.is_none() { b" :" } else { b"\t,;" };
    let mut is_quoted = false;
    let fields = line.split(|byte| {
        is_quoted ^= *byte == b'"';
        !is_quoted && separators.contains(byte)
    });
    fields.map(bare_name).filter(|name| separator.is_some() || !name.is_empty()).collect()
}

/// The indices of the row and of the column, if the names tell them.
fn find_coordinates(names: &[&[u8]]) -> Option<[usize; 2]> {
    if matches!(names, [first, second, ..] if are_column_and_row(first, second)) {
        return Some([1, 0]);
    }
    find_named_coordinates(names)
}

/// The same by the surer signs alone, since labels such as `box` and `toy` end in those letters too.
pub fn find_named_coordinates(names: &[&[u8]]) -> Option<[usize; 2]> {
    let find = |wanted| names.iter().position(|name| axis_of(name) == Some(wanted));
    if let (Some(row), Some(col)) = (find(Axis::Row), find(Axis::Column)) {
        return Some([row, col]);
    }
    let first_names = &names[..names.len().min(MOST_TWIN_CANDIDATES)];
    for (col, name) in first_names.iter().enumerate() {
        if let Some(row) = first_names.iter().position(|other| are_twins(name, other)) {
            return Some([row, col]);
        }
    }
    let row = names.windows(2).position(|two| matches!(two, [b"r", b"c"] | [b"i", b"j"]))?;
    Some([row, row + 1])
}

/// Whether two names are the same, but for an `x` in the first where the second has a `y`.
fn are_twins(with_x: &[u8], with_y: &[u8]) -> bool {
    let mut differences = with_x.iter().zip(with_y).filter(|(ours, theirs)| ours != theirs);
    with_x.len() == with_y.len() && differences.next() == Some((&b'x', &b'y')) && differences.next().is_none()
}

/// Refuses to draw a third column that is named as a coordinate.
fn check_third_name(names: &[&[u8]]) -> Result<()> {
    if let [first, second, third, ..] = *names
        && (matches!(third, b"x" | b"y" | b"row" | b"col" | b"column")
            || !are_column_and_row(first, second) && are_column_and_row(second, third))
    {
        let remedy = "name the coordinates row and col, or x and y";
        return Err(Error::new(format!("the third column is named {}, but must be the symbol", quote(third)), remedy));
    }
    Ok(())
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
    fn fields<'a>(&self, line: &'a [u8]) -> Vec<&'a [u8]> {
        let fields = split_outside_quotes(line, self.separator);
        fields.filter(|field| self.separator != b' ' || !field.is_empty()).collect()
    }

    /// A record with only its place and its symbol, in that order.
    pub fn reorder(&self, line: &[u8]) -> Result<Vec<u8>> {
        let all = self.fields(line);
        let fields = all.get(usize::from(self.has_row_numbers)..).unwrap_or_default();
        let wanted: Vec<usize> = self.place.iter().copied().chain(self.symbol).collect();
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
