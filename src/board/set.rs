//! A set of cells as an argument names them, and the rule by which a board's cell is one of them.

use std::ops::RangeInclusive;

use super::{Case, Code, MatchOptions, NAN, NumberLine, Palette, spelt_colour};

/// The labels on a set's number line. No-data is in no range, so it has the lower one unless it is listed.
const LEFT_OUT: usize = 0;
const LISTED: usize = 1;

/// Sets that list the same cells are equal, in whatever order and spelling.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct CellSet {
    /// The [`Case::key`] of each listed cell, sorted and without duplicates.
    keys: Vec<Vec<u8>>,
    ranges: Vec<RangeInclusive<char>>,
    /// The listed numbers and ranges, if there are any. They match in any spelling.
    numbers: Option<Box<NumberLine>>,
    has_range_or_no_data: bool,
    negated: bool,
    match_options: MatchOptions,
}

/// The one word that a set lists. No other word in ASCII is in the set, except for other spellings of a number.
pub struct OnlyWord {
    pub text: Vec<u8>,
    pub matches_by_value: bool,
}

impl CellSet {
    /// The set of these cells, and of all that are like them.
    pub fn of(cells: impl IntoIterator<Item = impl AsRef<[u8]>>, match_options: impl Into<MatchOptions>) -> Self {
        let mut set = Self { match_options: match_options.into(), ..Self::default() };
        let (mut numbers, mut has_no_data) = (Vec::new(), false);
        for cell in cells {
            let cell = cell.as_ref();
            set.keys.push(set.match_options.case.key(cell).into_owned());
            if set.match_options.is_nan(cell) {
                set.keys.extend(NAN.map(Vec::from));
            }
            if let Some(value) = set.match_options.value(cell) {
                has_no_data |= set.match_options.is_no_data(&value);
                numbers.push((value.into(), LISTED));
            } else if let Some(range) = set.match_options.range(cell) {
                set.has_range_or_no_data = true;
                numbers.push((range, LISTED));
            }
        }
        set.keys.sort_unstable();
        set.keys.dedup();
        if !numbers.is_empty() {
            let label = if has_no_data { LISTED } else { LEFT_OUT };
            numbers.extend(set.match_options.no_data.clone().map(|no_data| (no_data, label)));
            set.numbers = Some(Box::new(NumberLine::new(&numbers)));
            set.has_range_or_no_data |= has_no_data;
        }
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
        self.numbers.is_some()
    }

    /// Whether any listed cell [matches many values](MatchOptions::matches_many_values).
    pub fn matches_many_values(&self) -> bool {
        self.has_range_or_no_data || self.keys.iter().any(|key| self.match_options.is_nan(key))
    }

    /// The set's word, if it has only one. A number counts only if it is spelt with digits alone.
    pub fn only_word(&self) -> Option<OnlyWord> {
        let [text] = &self.keys[..] else { return None };
        let has_more = self.negated || self.has_range_or_no_data || !self.ranges.is_empty();
        let is_plain = if self.has_numbers() { text.iter().all(u8::is_ascii_digit) } else { text.is_ascii() };
        (is_plain && !has_more && self.match_options.case == Case::Exact)
            .then(|| OnlyWord { text: text.clone(), matches_by_value: self.has_numbers() })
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
    #[inline(always)]
    pub fn contains(&self, cell: &[u8]) -> bool {
        let label = self.numbers.as_ref().and_then(|numbers| numbers.label(cell, self.match_options.decimal_mark));
        (label == Some(LISTED) || self.has_spelling_of(cell)) != self.negated
    }

    #[inline]
    fn has_spelling_of(&self, cell: &[u8]) -> bool {
        // Among measurements this is asked of every cell, and a key in ASCII is as long as its cell.
        let may_be_listed = match &self.keys[..] {
            [] => false,
            [only] => only.len() == cell.len() || !cell.is_ascii(),
            _ => true,
        };
        (may_be_listed || !self.ranges.is_empty()) && self.has_key_of(cell)
    }

    fn has_key_of(&self, cell: &[u8]) -> bool {
        let key = self.match_options.case.key(cell);
        self.keys.binary_search_by(|listed| listed[..].cmp(&key)).is_ok() || !self.ranges.is_empty() && self.spans(&key)
    }

    /// The colours in the set. A colour is no number and no single character, so it can only be listed.
    pub(super) fn colours(&self) -> Colours {
        let listed = self.keys.iter().filter_map(|key| spelt_colour(key)).map(Code::of_colour).collect();
        Colours { listed, negated: self.negated }
    }

    /// Whether the set has the second column of a wide character. Only the set of all cells has it without naming it.
    pub fn has_tail(&self) -> bool {
        if self.negated { self.keys.is_empty() && self.ranges.is_empty() } else { self.contains(b"") }
    }

    /// Whether the cell with this code is in the set. A missing cell is in none.
    #[inline(always)]
    pub fn has_code(&self, code: Code, palette: &Palette) -> bool {
        match code {
            Code::NOTHING => false,
            // Outside a screen, this code is the CR of a line end.
            Code::TAIL => palette.has_tails() && self.has_tail(),
            _ => self.contains(&palette.text(code)),
        }
    }

    fn spans(&self, key: &[u8]) -> bool {
        let (Some(character), len) = bstr::decode_utf8(key) else { return false };
        let within = |character: char| self.ranges.iter().any(|range| range.contains(&character));
        let folds = self.match_options.case == Case::Ignored;
        len == key.len() && (within(character) || folds && character.to_uppercase().all(within))
    }
}

/// The part of a set that is [colours](Code::colour).
#[derive(Debug, Clone)]
pub(super) struct Colours {
    /// Sorted.
    listed: Vec<Code>,
    negated: bool,
}

impl Colours {
    /// Whether the colour with this code is in the set.
    #[inline]
    pub fn contains(&self, code: Code) -> bool {
        self.listed.binary_search_by_key(&code.0, |listed| listed.0).is_ok() != self.negated
    }
}
