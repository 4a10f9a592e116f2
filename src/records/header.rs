//! The line of column names above records whose places are numbers.

use super::columns::{ColumnNames, Columns, are_column_and_row, axis_of_word, is_position_name};
use super::{ObjectParser, fields};
use crate::error::{Error, Result, counted, quote};
use crate::place::{Axes, Notation};

/// How much of a line of names is looked at.
const MOST_BYTES: usize = 1 << 12;

/// What a line of names says about the records under it.
pub struct Header {
    pub line: usize,
    separator: u8,
    columns: Columns,
    /// Whether each record starts with its own number.
    has_row_numbers: bool,
    /// The first two names, if they are only assumed to be the coordinates.
    assumed: Option<[Vec<u8>; 2]>,
}

impl Header {
    /// Reads the names, and tells the notation which coordinate comes first.
    pub fn read(text: &[u8], line: usize, notation: &mut Notation) -> Result<Self> {
        let text = &text[..text.len().min(MOST_BYTES)];
        let (names, separator) = (ColumnNames::of_line(text), ColumnNames::separator(text));
        let named_symbol = names.find(&["symbol"]);
        // Above numbers, a weaker sign will do than above labels, where `box` and `toy` could be a record.
        let starts_with_column = matches!(&names.names[..], [first, second, ..] if are_column_and_row(first, second));
        let coordinates = if starts_with_column { Some([1, 0]) } else { names.coordinates() };
        let mut assumed = None;
        let place = if let Some([row, col]) = coordinates {
            if row.max(col) > 1 {
                notation.axes = Axes::RowFirst;
                vec![row, col]
            } else {
                if col == 0 {
                    notation.axes = Axes::ColumnFirst;
                }
                vec![0, 1]
            }
        } else {
            let first = usize::from(named_symbol == Some(0) && names.names.len() > 1);
            match &names.names[first..] {
                [one, other, ..] if !is_position_name(one) && other != b"symbol" => {
                    assumed = Some([one.clone(), other.clone()]);
                    vec![first, first + 1]
                }
                _ => vec![first],
            }
        };
        let mut columns = names.columns(place);
        if named_symbol.is_none() && columns.place == [0, 1] {
            check_third_name(&names.names)?;
            columns.symbol = (columns.count > 2).then_some(2);
        }
        Ok(Self { line, separator: separator.unwrap_or(b' '), columns, has_row_numbers: false, assumed })
    }

    /// Looks at the first record, and answers whether records must go through [`Self::reorder`].
    pub fn needs_reordering(&mut self, record: &[u8], parser: &mut ObjectParser) -> bool {
        self.has_row_numbers = self.columns.see_first_record(&fields::split(record, self.separator));
        let Columns { place, symbol, count, .. } = &self.columns;
        let is_in_order = place.iter().chain(symbol).zip(0..).all(|(&index, usual)| index == usual);
        if is_in_order {
            parser.has_more_columns = *count > place.len() + 1;
        }
        !is_in_order
    }

    /// A record with only its place and its symbol, in that order.
    pub fn reorder(&self, line: &[u8]) -> Result<Vec<u8>> {
        let fields = fields::split(line, self.separator);
        let wanted = self.columns.place.iter().chain(&self.columns.symbol);
        match wanted.map(|&index| fields.get(index).copied()).collect::<Option<Vec<_>>>() {
            Some(wanted) if !self.columns.has_extra(&fields) => Ok(wanted.join(&self.separator)),
            _ => {
                let [found, named] =
                    [fields.len(), self.columns.count].map(|count| count.saturating_sub(self.has_row_numbers.into()));
                let cause =
                    format!("{} has {}, and the first line names {named}", quote(line), counted(found, "field"));
                Err(Error::new(cause, "give one for each name, and quote a symbol that is the separator"))
            }
        }
    }

    /// Whether records that need no reordering read the same without the names. Only tabs hide further fields.
    pub fn can_be_skipped(&self) -> bool {
        self.columns.count <= 3 || self.separator == b'\t'
    }

    /// An error, if the names do not say which columns are the coordinates. `skip` is the `--skip` that drops them.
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

/// Refuses to draw a third column that is named as a coordinate.
fn check_third_name(names: &[Vec<u8>]) -> Result<()> {
    if let [first, second, third, ..] = names
        && (axis_of_word(third).is_some() || !are_column_and_row(first, second) && are_column_and_row(second, third))
    {
        let remedy = "name the coordinates row and col, or x and y";
        return Err(Error::new(format!("the third column is named {}, but must be the symbol", quote(third)), remedy));
    }
    Ok(())
}
