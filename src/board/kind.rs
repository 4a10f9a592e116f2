//! What counts as one cell, and how an argument is cut into cells.

use std::ops::RangeInclusive;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// What a cell is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    /// Grapheme clusters; each byte that is not UTF-8 stands alone.
    Characters,
    /// Screen columns: grapheme clusters, with an empty cell after each wide one.
    Columns,
    /// Single bytes.
    Bytes,
    /// Any text, between delimiters or in a list.
    Words,
}

impl CellKind {
    /// The length in bytes of the first character of a text that is not empty.
    pub fn first_character(self, text: &[u8]) -> usize {
        let joins_nothing = matches!(text, [_] | [0..=127, 0..=127, ..]);
        if self == Self::Bytes || joins_nothing || bstr::decode_utf8(text).0.is_none() {
            return 1;
        }
        // Checking all of a long text for each of its characters would be quadratic.
        let mut reach = 16;
        loop {
            let window = &text[..reach.min(text.len())];
            let valid = window.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let len = valid.graphemes(true).next().map_or(1, str::len);
            let ends_at_stray_byte = valid.len() + char::MAX.len_utf8() <= window.len();
            if len < valid.len() || ends_at_stray_byte || window.len() == text.len() {
                return len;
            }
            reach *= 2;
        }
    }

    /// The characters of a text, in order.
    pub fn characters(self, mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
        std::iter::from_fn(move || if text.is_empty() { None } else { text.split_off(..self.first_character(text)) })
    }

    /// Whether a text is exactly one character.
    pub fn is_character(self, text: &[u8]) -> bool {
        !text.is_empty() && self.first_character(text) == text.len()
    }

    /// Whether a character stays a cluster of its own beside a few test neighbours, which cover every rule for
    /// clusters. No two such characters join each other. A very long character is assumed not to stand alone.
    pub fn stands_alone(character: &[u8]) -> bool {
        // A letter, a Hangul syllable, an emoji, a Devanagari consonant and a regional indicator.
        const NEIGHBOURS: [&str; 5] = ["a", "가", "🙂", "क", "🇫"];
        // A Chinese board has thousands of ideographs, U+4E00 to U+9FFF, and none of those needs the test.
        if character.is_ascii() || matches!(character, [0xe4, 0xb8..=0xbf, _] | [0xe5..=0xe9, _, _]) {
            return true;
        }
        if character.len() > 64 {
            return false;
        }
        let mut probe = vec![NEIGHBOURS[0].as_bytes(), character, NEIGHBOURS[1].as_bytes(), character];
        for neighbour in NEIGHBOURS {
            probe.extend([character, neighbour.as_bytes()]);
        }
        Self::Characters.characters(&probe.concat()).eq(probe)
    }

    /// Whether a text can be one cell.
    pub fn is_cell(self, text: &[u8]) -> bool {
        self == Self::Words || self.is_character(text)
    }

    /// Whether a cell is a character as a person sees it, so that it can be a piece of a drawing.
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Characters | Self::Columns)
    }

    /// Whether a character takes two cells.
    pub fn is_wide(self, character: &[u8]) -> bool {
        self == Self::Columns && str::from_utf8(character).is_ok_and(|text| text.width() > 1)
    }

    /// The cells of a SET: characters, or words between commas. `0-9`, `a-z` and their like are ranges.
    pub fn set_cells(self, mut text: &[u8]) -> Vec<Vec<u8>> {
        let mut cells = Vec::new();
        if self == Self::Words {
            for word in split_list(text) {
                cells.extend(ascii_range(&word).into_iter().flatten().map(|byte| vec![byte]));
                cells.push(word);
            }
            return cells;
        }
        while !text.is_empty() {
            let range = text.get(..3).and_then(ascii_range);
            let (item, rest) = text.split_at(if range.is_some() { 3 } else { self.first_character(text) });
            match range {
                Some(range) => cells.extend(range.map(|byte| vec![byte])),
                None => cells.push(item.to_vec()),
            }
            text = rest;
        }
        cells
    }

    /// The cells of an ordered list of symbols. It is read as a SET, but a text with no comma is cut into characters.
    pub fn symbol_cells(self, text: &[u8]) -> Vec<Vec<u8>> {
        match self {
            Self::Words if text.contains(&b',') => split_list(text),
            Self::Words => Self::Characters.set_cells(text),
            _ => self.set_cells(text),
        }
    }

    /// The cells of a WORD: its characters, or on a board of words the items between its commas, if it has any.
    pub fn word_cells(self, text: &[u8]) -> Vec<Vec<u8>> {
        match self {
            Self::Words if text.contains(&b',') => split_list(text),
            Self::Columns => {
                let mut cells = Vec::new();
                for character in self.characters(text) {
                    cells.push(character.to_vec());
                    if self.is_wide(character) {
                        cells.push(Vec::new());
                    }
                }
                cells
            }
            _ => self.characters(text).map(<[u8]>::to_vec).collect(),
        }
    }
}

/// Parses a range such as `0-9` or `a-f`: two digits, or two letters of one case, in ascending order.
fn ascii_range(text: &[u8]) -> Option<RangeInclusive<u8>> {
    let &[first, b'-', last] = text else { return None };
    let classes = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    (first < last && classes.iter().any(|is_in| is_in(&first) && is_in(&last))).then_some(first..=last)
}

/// Cuts at commas; `\,` is a comma.
pub fn split_list(mut text: &[u8]) -> Vec<Vec<u8>> {
    let mut items = Vec::new();
    let mut item = Vec::new();
    while let Some(&byte) = text.split_off_first() {
        match byte {
            b',' => items.push(std::mem::take(&mut item)),
            b'\\' if text.starts_with(b",") => item.extend(text.split_off_first()),
            _ => item.push(byte),
        }
    }
    items.push(item);
    items
}
