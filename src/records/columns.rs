//! The one parser of a line of column names, whether places are numbers, labels or addresses.

use crate::board::Axis;
use crate::text::{is_blank, trim_spaces};

/// The search for twins, such as `posx` and `posy`, compares each name with each other, so it takes only so many.
const MOST_TWIN_CANDIDATES: usize = 1 << 12;

/// The names that a column of addresses may have.
pub const ADDRESS_NAMES: &[&str] = &["place", "well", "square"];

/// The names in a line, in lower case, without quotes.
pub struct ColumnNames {
    pub names: Vec<Vec<u8>>,
    is_indented: bool,
}

/// Which fields of a record say what.
pub struct Columns {
    /// The fields of the place: one position or address, or a row and a column.
    pub place: Vec<usize>,
    pub symbol: Option<usize>,
    /// How many fields a record has.
    pub count: usize,
    /// Whether the line of names starts with a blank. `None` if there is no such line, or the first record has come.
    are_names_indented: Option<bool>,
}

impl ColumnNames {
    /// Reads a line of names. With no tab, `;` or `,` in it, spaces or colons stand between the names.
    pub fn of_line(line: &[u8]) -> Self {
        let separator = Self::separator(line);
        let separators: &[u8] = if separator.is_none() { b" :" } else { b"\t,;" };
        let mut is_quoted = false;
        let fields = line.split(|byte| {
            is_quoted ^= *byte == b'"';
            !is_quoted && separators.contains(byte)
        });
        let names = fields.map(bare_name).filter(|name| separator.is_some() || !name.is_empty());
        let is_indented = line.first().copied().is_some_and(is_blank);
        Self { names: names.map(<[u8]>::to_ascii_lowercase).collect(), is_indented }
    }

    /// The separator of a line of names, unless that is spaces.
    pub fn separator(line: &[u8]) -> Option<u8> {
        b"\t;,".iter().copied().find(|separator| line.contains(separator))
    }

    /// The first column that has one of these names.
    pub fn find(&self, wanted: &[&str]) -> Option<usize> {
        self.names.iter().position(|name| wanted.iter().any(|wanted| wanted.as_bytes() == name))
    }

    /// The columns of the row and of the column, if they have the usual names, such as `row` or `x_pos`, or `i` and `j`.
    pub fn axes(&self) -> Option<[usize; 2]> {
        let find = |wanted| self.names.iter().position(|name| axis_of(name) == Some(wanted));
        if let (Some(row), Some(col)) = (find(Axis::Row), find(Axis::Column)) {
            return Some([row, col]);
        }
        let is_usual_pair = |two: &[Vec<u8>]| matches!([&two[0][..], &two[1]], [b"r", b"c"] | [b"i", b"j"]);
        let row = self.names.windows(2).position(is_usual_pair)?;
        Some([row, row + 1])
    }

    /// The columns of the row and of the column above numbers, where twins such as `posx` and `posy` tell them too.
    pub fn coordinates(&self) -> Option<[usize; 2]> {
        let first_names = &self.names[..self.names.len().min(MOST_TWIN_CANDIDATES)];
        let with_twin = |(col, name): (usize, &Vec<u8>)| {
            first_names.iter().position(|other| are_twins(name, other)).map(|row| [row, col])
        };
        let has_axis = |axis| self.names.iter().any(|name| axis_of(name) == Some(axis));
        if has_axis(Axis::Row) && has_axis(Axis::Column) {
            return self.axes();
        }
        first_names.iter().enumerate().find_map(with_twin).or_else(|| self.axes())
    }

    /// The columns of records whose place is in the fields `place`. The symbol is in the column of that name, or else
    /// in the first other one that has a name: a data frame writes its index first, with none.
    pub fn columns(&self, place: Vec<usize>) -> Columns {
        let first_other = (0..self.names.len()).find(|index| !place.contains(index) && !self.names[*index].is_empty());
        let symbol = self.find(&["symbol"]).or(first_other);
        Columns { place, symbol, count: self.names.len(), are_names_indented: Some(self.is_indented) }
    }
}

impl Columns {
    /// The columns of records under no names: the place, and then the symbol.
    pub fn unnamed(place: Vec<usize>) -> Self {
        Self { symbol: Some(place.len()), count: place.len() + 1, place, are_names_indented: None }
    }

    /// Learns whether each record starts with its own number, over which R and pandas put no name, and answers that.
    pub fn see_first_record(&mut self, fields: &[&[u8]]) -> bool {
        let Some(are_names_indented) = self.are_names_indented.take() else { return false };
        let has_extra_field = fields.len() == self.count + 1 && self.has_extra(fields);
        let has_row_numbers = has_extra_field && (are_names_indented || fields[0].starts_with(b"\""));
        if has_row_numbers {
            self.place.iter_mut().chain(&mut self.symbol).for_each(|index| *index += 1);
            self.count += 1;
        }
        has_row_numbers
    }

    /// Whether a record has something beyond the last column.
    pub fn has_extra(&self, fields: &[&[u8]]) -> bool {
        fields.iter().skip(self.count).any(|field| !trim_spaces(field).is_empty())
    }
}

/// Whether two names are the same, but for an `x` in the first where the second has a `y`.
fn are_twins(with_x: &[u8], with_y: &[u8]) -> bool {
    let mut differences = with_x.iter().zip(with_y).filter(|(ours, theirs)| ours != theirs);
    with_x.len() == with_y.len() && differences.next() == Some((&b'x', &b'y')) && differences.next().is_none()
}

fn words(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    name.split(|byte| !byte.is_ascii_alphabetic())
}

/// The axis that a name starts or ends with, as in `row`, `x_pos` and `die_y`.
fn axis_of(name: &[u8]) -> Option<Axis> {
    [words(name).next()?, words(name).next_back()?].into_iter().find_map(axis_of_word)
}

/// The axis that a word in lower case names.
pub fn axis_of_word(word: &[u8]) -> Option<Axis> {
    match word {
        b"row" | b"y" => Some(Axis::Row),
        b"col" | b"column" | b"x" => Some(Axis::Column),
        _ => None,
    }
}

/// Whether a name is that of a column of positions, in any case.
pub fn is_position_name(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"position") || name.eq_ignore_ascii_case(b"pos")
}

/// Whether two names are a column's and then a row's, as in `col row`, `posx posy` and `x_pos y_pos`.
pub fn are_column_and_row(first: &[u8], second: &[u8]) -> bool {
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
