//! Whether the first row and column of a table name the others.
//!
//! The sign is an empty or missing corner. But a board may have a hole there, so the edges must look like names too.

use std::collections::HashSet;

use super::words::is_number;
use crate::board::{CellKind, is_bare_corner};
use crate::place::numbers::whole_value;

/// The first row and column of a table, without the corner.
pub struct Edges<'a> {
    table: &'a [Vec<&'a [u8]>],
    columns: &'a [&'a [u8]],
    rows: Vec<&'a [u8]>,
    /// Whether the corner is empty or missing.
    has_bare_corner: bool,
}

/// A way of counting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Series {
    Numbers,
    Capitals,
    SmallLetters,
}

/// The place of a name in a series. The letter `A` is 1, and `AA` follows `Z`.
#[derive(Clone, Copy)]
pub struct Ordinal {
    pub series: Series,
    value: isize,
}

impl Ordinal {
    /// The ordinal of a whole number, or of one or two letters.
    pub fn of(name: &[u8]) -> Option<Self> {
        let series = match name {
            [b'A'..=b'Z'] | [b'A'..=b'Z', b'A'..=b'Z'] => Series::Capitals,
            [b'a'..=b'z'] | [b'a'..=b'z', b'a'..=b'z'] => Series::SmallLetters,
            _ => return whole_value(name).map(|value| Self { series: Series::Numbers, value }),
        };
        let value = name.iter().fold(0, |value, letter| 26 * value + isize::from(letter & 31));
        Some(Self { series, value })
    }

    /// Whether `next` comes right after this. A Go board has no column I.
    fn precedes(self, next: Self) -> bool {
        let skips_i = self.series != Series::Numbers && (self.value, next.value) == (8, 10);
        self.series == next.series && (self.value + 1 == next.value || skips_i)
    }
}

/// The series in which names count up or down by one, if they do.
pub fn counting(names: &[&[u8]]) -> Option<Series> {
    let ordinals: Vec<Ordinal> = names.iter().map(|name| Ordinal::of(name)).collect::<Option<_>>()?;
    let counts_up = ordinals.windows(2).all(|pair| pair[0].precedes(pair[1]));
    let counts_down = ordinals.windows(2).all(|pair| pair[1].precedes(pair[0]));
    ordinals.first().filter(|_| counts_up || counts_down).map(|first| first.series)
}

/// Whether there are several names, and they count.
pub fn several_count(names: &[&[u8]]) -> bool {
    names.len() > 1 && counting(names).is_some()
}

/// The words that are not empty.
pub fn filled<'a>(words: &[&'a [u8]]) -> Vec<&'a [u8]> {
    words.iter().copied().filter(|word| !word.is_empty()).collect()
}

/// Whether a row starts with an empty corner.
pub fn starts_with_bare_corner(row: &[&[u8]]) -> bool {
    row.first().is_some_and(|corner| is_bare_corner(corner))
}

fn are_distinct(names: &[&[u8]]) -> bool {
    let mut seen = HashSet::<_, foldhash::fast::RandomState>::default();
    names.iter().all(|name| seen.insert(name))
}

impl<'a> Edges<'a> {
    /// The edges of a table with at least one row. `may_lack_corner` tells whether its first line starts as one does
    /// that has no corner.
    pub fn of(table: &'a [Vec<&'a [u8]>], may_lack_corner: bool) -> Self {
        let (header, body) = (&table[0], &table[1..]);
        let has_empty_corner = starts_with_bare_corner(header);
        let lacks_corner =
            may_lack_corner && !has_empty_corner && body.first().is_some_and(|row| row.len() == header.len() + 1);
        Self {
            table,
            columns: if lacks_corner { header } else { header.get(1..).unwrap_or_default() },
            rows: body.iter().map(|row| row.first().copied().unwrap_or_default()).collect(),
            has_bare_corner: has_empty_corner || lacks_corner,
        }
    }

    /// Whether the edges are labels, for all that the table shows.
    pub fn are_labels(&self) -> bool {
        self.has_bare_corner && (self.count_in_letters_and_numbers() || self.are_names() && !self.is_sliding_puzzle())
    }

    /// Whether the columns count, and the rows have letters, as on a plate of wells.
    pub fn are_wells(&self) -> bool {
        let (columns, rows) = (filled(self.columns), filled(&self.rows));
        let is_lettered = |name: &&[u8]| Ordinal::of(name).is_some_and(|ordinal| ordinal.series != Series::Numbers);
        columns.len() > 1
            && counting(&columns) == Some(Series::Numbers)
            && !rows.is_empty()
            && rows.iter().all(is_lettered)
    }

    /// Whether one edge counts in letters and the other in numbers. That is so sure a sign that names may be missing.
    pub fn count_in_letters_and_numbers(&self) -> bool {
        let edges = [filled(self.columns), filled(&self.rows)];
        match edges.map(|names| counting(&names).filter(|_| names.len() > 1)) {
            [Some(across), Some(down)] => (across == Series::Numbers) != (down == Series::Numbers),
            _ => false,
        }
    }

    fn are_names(&self) -> bool {
        // An instrument may add a last column, and give it no name.
        let columns = self.columns.strip_suffix(&[&b""[..]]).unwrap_or(self.columns);
        // A row of units may stand between the names and the numbers, and has no name either.
        let has_units = self.rows.len() > 1 && self.rows[0].is_empty() && self.is_above_numbers(1);
        let rows = &self.rows[has_units.into()..];
        let has_cells = self.rows.is_empty() || self.table[1..].iter().any(|row| row.len() > 1);
        let are_usable = |names: &[&[u8]]| !names.contains(&&b""[..]) && are_distinct(names);
        let is_too_wide = |row: &Vec<&[u8]>| row.len() > columns.len() + 2;
        if !has_cells
            || columns.is_empty()
            || !are_usable(columns)
            || !are_usable(rows)
            || self.table.iter().any(is_too_wide)
        {
            return false;
        }
        if self.words().all(|word| CellKind::Characters.is_character(word)) {
            let (across, down) = (counting(columns), counting(rows));
            return across.is_some() && down.is_some() && (columns.len() + rows.len() > 2 || across != down);
        }
        let numbers = Vec::from_iter(rows.iter().copied().filter(|name| is_number(name)));
        let has_numbers_across = columns.iter().any(|name| is_number(name));
        if 2 * numbers.len() < rows.len() || !has_numbers_across && columns.iter().any(|name| name.len() > 1) {
            return true;
        }
        // One number counts as well as any other, so then the columns must not be measurements.
        let are_columns_named = !has_numbers_across || several_count(columns);
        (numbers.is_empty() || counting(&numbers).is_some()) && (numbers.len() > 1 || are_columns_named)
    }

    /// Whether the table has each of a run of numbers or letters once. Its edges may then count by chance.
    fn is_sliding_puzzle(&self) -> bool {
        let Some(mut tiles) = self.words().map(Ordinal::of).collect::<Option<Vec<_>>>() else { return false };
        tiles.sort_by_key(|tile| tile.value);
        tiles.windows(2).all(|pair| pair[0].precedes(pair[1])) && !self.rows.is_empty()
    }

    /// Whether the column labels repeat, and the row below them is more names, which stand above numbers.
    pub fn have_second_row(&self) -> bool {
        let Some(names) = self.table.get(1).and_then(|second| second.get(1..)) else { return false };
        // A margin of one cell all round is no names.
        let are_names = filled(names).len() == self.columns.len() && names.iter().any(|name| *name != names[0]);
        !are_distinct(self.columns) && are_names && self.is_above_numbers(1)
    }

    /// Whether a row has no number among its cells, and those of the rows below it are mostly numbers.
    pub fn is_above_numbers(&self, index: usize) -> bool {
        let cells = |row: &Vec<&'a [u8]>| filled(row.get(1..).unwrap_or_default());
        let values = Vec::from_iter(self.table[index + 1..].iter().flat_map(cells));
        !cells(&self.table[index]).iter().any(|name| is_number(name))
            && 2 * values.iter().filter(|value| is_number(value)).count() > values.len()
    }

    /// All filled entries, those of the edges too.
    fn words(&self) -> impl Iterator<Item = &'a [u8]> {
        self.table.iter().flatten().copied().filter(|word| !word.is_empty())
    }
}
