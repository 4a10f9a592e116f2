//! A set of cells as an argument names them, and the rule by which a board's cell is one of them.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

/// Whether upper and lower case are different cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Case {
    #[default]
    Exact,
    Ignored,
}

impl Case {
    /// The form in which spellings of one cell agree: composed, without U+FE0F, and folded if case is ignored.
    pub fn key(self, text: &[u8]) -> Cow<'_, [u8]> {
        // No real cell is this long, and normalising holds all of its marks at once.
        if text.len() > 1 << 16 {
            return text.into();
        }
        if text.is_ascii() {
            let folds = self == Self::Ignored && text.iter().any(u8::is_ascii_uppercase);
            return if folds { text.to_ascii_lowercase().into() } else { text.into() };
        }
        // A selector on its own must not become the empty word.
        let Some(text) = str::from_utf8(text).ok().filter(|text| !text.chars().all(|c| c == '\u{fe0f}')) else {
            return text.into();
        };
        let bare = text.chars().filter(|&character| character != '\u{fe0f}');
        let key: String = match self {
            Self::Exact => bare.nfc().collect(),
            // Through upper case, so that both Greek small sigmas fold alike.
            Self::Ignored => {
                let lower = bare.nfd().flat_map(char::to_lowercase);
                lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect()
            }
        };
        key.into_bytes().into()
    }
}

/// Sets that list the same cells are equal, in whatever order and spelling.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct CellSet {
    /// Sorted, each once.
    keys: Vec<Vec<u8>>,
    ranges: Vec<RangeInclusive<char>>,
    negated: bool,
    case: Case,
}

impl CellSet {
    /// The set of these cells.
    pub fn of(cells: impl IntoIterator<Item = impl AsRef<[u8]>>, case: Case) -> Self {
        let mut keys: Vec<_> = cells.into_iter().map(|cell| case.key(cell.as_ref()).into_owned()).collect();
        keys.sort_unstable();
        keys.dedup();
        Self { keys, case, ..Self::default() }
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
        let key = self.case.key(cell);
        let listed = self.keys.binary_search_by(|listed| listed[..].cmp(&key)).is_ok();
        (listed || self.spans(&key)) != self.negated
    }

    fn spans(&self, key: &[u8]) -> bool {
        let (Some(character), len) = bstr::decode_utf8(key) else { return false };
        let within = |character: char| self.ranges.iter().any(|range| range.contains(&character));
        len == key.len() && (within(character) || self.case == Case::Ignored && character.to_uppercase().all(within))
    }
}
