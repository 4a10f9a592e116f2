//! The characters of a line that have an arm.

use super::arms::has_arm;
use crate::text::screen::{Screen, Shown};

/// A character with an arm.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    pub character: char,
    /// The screen column, from 0.
    pub column: usize,
}

/// Finds the marks of one line after another, in buffers that it keeps.
#[derive(Default)]
pub struct MarkReader {
    screen: Screen,
    marks: Vec<Mark>,
    /// The line, a byte a column, with a space for all but ASCII. Here no colour code parts a `+` from its dashes.
    ascii: Vec<u8>,
}

impl MarkReader {
    /// The marks of a line that comes without its end, from left to right.
    pub fn read(&mut self, line: &[u8]) -> &[Mark] {
        self.marks.clear();
        self.ascii.clear();
        // DEC's line drawing is not followed: a stray SO would make lines of the letters after it.
        self.screen.shift_in();
        self.screen.scan(line, |piece| {
            if let Shown::Ascii(text) = piece.shown {
                for index in memchr::memchr2_iter(b'|', b'+', text) {
                    self.marks.push(Mark { character: text[index].into(), column: piece.column + index });
                }
                self.ascii.extend_from_slice(text);
                return;
            }
            // Only the first character counts, since an arrow may have a variation selector after it.
            if let Shown::Grapheme { text, .. } = piece.shown
                && *text == line[piece.bytes.clone()]
                && let (Some(character), _) = bstr::decode_utf8(text)
                && has_arm(character)
            {
                self.marks.push(Mark { character, column: piece.column });
            }
            self.ascii.resize(piece.column + piece.shown.width(), b' ');
        });
        self.marks.retain(|mark| mark.character != '+' || is_beside_a_rule(&self.ascii, mark.column));
        &self.marks
    }
}

/// Whether `--` or `==` is right before or after a column, which tells a corner from a plus sign.
fn is_beside_a_rule(ascii: &[u8], column: usize) -> bool {
    [b"--", b"=="].into_iter().any(|rule| ascii[..column].ends_with(rule) || ascii[column + 1..].starts_with(rule))
}
