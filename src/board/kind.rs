//! What counts as one cell, and how an argument is cut into cells.

use bstr::ByteSlice;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    /// Grapheme clusters; each byte that is not UTF-8 stands alone.
    Characters,
    Bytes,
    Words,
}

impl CellKind {
    /// The length in bytes of the first character of a text that is not empty.
    pub fn first_character(self, text: &[u8]) -> usize {
        let joins_nothing = matches!(text, [_] | [0..=127, 0..=127, ..]);
        if self == Self::Bytes || joins_nothing || bstr::decode_utf8(text).0.is_none() {
            return 1;
        }
        text.grapheme_indices().next().map_or(1, |(_, end, _)| end)
    }

    pub fn characters(self, mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
        std::iter::from_fn(move || {
            let len = (!text.is_empty()).then(|| self.first_character(text))?;
            text.split_off(..len)
        })
    }

    pub fn is_character(self, text: &[u8]) -> bool {
        !text.is_empty() && self.first_character(text) == text.len()
    }

    /// Whether a character joins neither a letter nor its own kind. No two such characters join each other.
    /// A very long one is assumed not to stand alone.
    pub fn stands_alone(character: &[u8]) -> bool {
        character.is_ascii()
            || character.len() <= 64 && {
                let neighbours = [b"a", character, character, b"a"];
                Self::Characters.characters(&neighbours.concat()).eq(neighbours)
            }
    }

    pub fn is_cell(self, text: &[u8]) -> bool {
        self == Self::Words || self.is_character(text)
    }

    /// The cells of a SET: characters, or words between commas.
    pub fn set_cells(self, text: &[u8]) -> Vec<Vec<u8>> {
        match self {
            Self::Words => split_list(text),
            _ => self.characters(text).map(<[u8]>::to_vec).collect(),
        }
    }

    /// The cells of a WORD: as in a SET, but with no comma it is always one character a cell.
    pub fn word_cells(self, text: &[u8]) -> Vec<Vec<u8>> {
        match self {
            Self::Words if !text.contains(&b',') => Self::Characters.set_cells(text),
            _ => self.set_cells(text),
        }
    }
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
