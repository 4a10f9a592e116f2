//! For formats that pad their cells so that columns line up on a screen.

use bstr::ByteSlice;
use unicode_width::UnicodeWidthStr;

use super::speller::MATCH;
use crate::text::Output;

/// Where a cell stands in its column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Centre,
    Right,
}

/// A cell as it is written, and the screen columns that it takes.
pub struct Padded {
    pub text: Vec<u8>,
    pub width: usize,
}

impl Padded {
    /// Measures a spelling.
    pub fn new(text: Vec<u8>) -> Self {
        Self { width: text.to_str_lossy().width(), text }
    }

    /// The spaces before and after it in a column of this width.
    pub fn margins(&self, width: usize, side: Side) -> [usize; 2] {
        let spare = width - self.width;
        let before = match side {
            Side::Left => 0,
            Side::Centre => spare / 2,
            Side::Right => spare,
        };
        [before, spare - before]
    }

    /// Writes it after so many spaces, in colour if it is marked.
    pub fn write(&self, spaces: usize, is_marked: bool, out: &mut Output) {
        push_spaces(spaces, out);

        if is_marked {
            out.push_control(&MATCH.render().to_string());
        }
        out.push(&self.text);
        if is_marked {
            out.push_control(&MATCH.render_reset().to_string());
        }
    }
}

/// Writes so many spaces.
pub fn push_spaces(count: usize, out: &mut Output) {
    (0..count).for_each(|_| out.push_byte(b' '));
}
