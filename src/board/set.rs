//! A set of cells as an argument names them, and the rule by which a board's cell is one of them.

use std::ops::RangeInclusive;

use super::{Case, MatchOptions, NAN, Number, NumberRange};

/// Sets that list the same cells are equal, in whatever order and spelling.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct CellSet {
    /// The [`Case::key`] of each listed cell, sorted and without duplicates.
    keys: Vec<Vec<u8>>,
    ranges: Vec<RangeInclusive<char>>,
    /// The listed numbers, sorted. They match in any spelling.
    values: Vec<Number>,
    number_ranges: Vec<NumberRange>,
    negated: bool,
    match_options: MatchOptions,
}

impl CellSet {
    /// The set of these cells, and of all that are like them.
    pub fn of(cells: impl IntoIterator<Item = impl AsRef<[u8]>>, match_options: impl Into<MatchOptions>) -> Self {
        let mut set = Self { match_options: match_options.into(), ..Self::default() };
        for cell in cells {
            let cell = cell.as_ref();
            set.keys.push(set.match_options.case.key(cell).into_owned());
            if set.match_options.is_nan(cell) {
                set.keys.extend(NAN.map(Vec::from));
            }
            set.values.extend(set.match_options.value(cell));
            set.number_ranges.extend(set.match_options.range(cell));
        }
        set.keys.sort_unstable();
        set.keys.dedup();
        set.values.sort_unstable();
        set.values.dedup();
        set
    }

    /// Adds a cell by its spelling only, without other spellings of the same number.
    pub fn with_spelling(mut self, cell: &[u8]) -> Self {
        let key = self.match_options.case.key(cell).into_owned();
        if let Err(place) = self.keys.binary_search(&key) {
            self.keys.insert(place, key);
        }
        self
    }

    /// Whether the set matches some cells by numeric value, and not only by spelling.
    pub fn has_numbers(&self) -> bool {
        !self.values.is_empty() || !self.number_ranges.is_empty()
    }

    /// Whether any listed cell [matches many values](MatchOptions::matches_many_values).
    pub fn matches_many_values(&self) -> bool {
        !self.number_ranges.is_empty()
            || self.has_no_data()
            || self.keys.iter().any(|key| self.match_options.is_nan(key))
    }

    fn has_no_data(&self) -> bool {
        self.values.iter().any(|value| self.match_options.is_no_data(value))
    }

    /// The set of all cells.
    pub fn everything() -> Self {
        Self::default().complement()
    }

    /// Also lists the characters in these ranges.
    pub fn with_ranges(self, ranges: Vec<RangeInclusive<char>>) -> Self {
        Self { ranges, ..self }
    }

    /// The set of all other cells.
    pub fn complement(self) -> Self {
        Self { negated: !self.negated, ..self }
    }

    /// Whether a cell, in any spelling, is in the set.
    pub fn contains(&self, cell: &[u8]) -> bool {
        let key = self.match_options.case.key(cell);
        let listed = self.keys.binary_search_by(|listed| listed[..].cmp(&key)).is_ok();
        (listed || self.spans(&key) || self.has_numbers() && self.has_value_of(cell)) != self.negated
    }

    /// Whether the set has the second column of a wide character. Only the set of all cells has it without naming it.
    pub fn has_tail(&self) -> bool {
        if self.negated { self.keys.is_empty() && self.ranges.is_empty() } else { self.contains(b"") }
    }

    fn has_value_of(&self, cell: &[u8]) -> bool {
        let Some(number) = self.match_options.decimal_mark.parse(cell) else { return false };
        if self.match_options.is_no_data(&number) {
            return self.has_no_data();
        }
        self.values.binary_search(&number).is_ok() || self.number_ranges.iter().any(|range| range.contains(&number))
    }

    fn spans(&self, key: &[u8]) -> bool {
        let (Some(character), len) = bstr::decode_utf8(key) else { return false };
        let within = |character: char| self.ranges.iter().any(|range| range.contains(&character));
        let folds = self.match_options.case == Case::Ignored;
        len == key.len() && (within(character) || folds && character.to_uppercase().all(within))
    }
}
