//! Padding, for the formats whose columns line up on a screen.

use bstr::ByteSlice;
use unicode_width::UnicodeWidthStr;

use super::encoder::MATCH;
use crate::format::edits::Edit;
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
    /// Measures the text of a cell.
    pub fn new(text: Vec<u8>) -> Self {
        Self { width: text.to_str_lossy().width(), text }
    }

    /// The spaces before and after the cell in a column of this width.
    pub fn margins(&self, width: usize, side: Side) -> [usize; 2] {
        let spare = width - self.width;
        let before = match side {
            Side::Left => 0,
            Side::Centre => spare / 2,
            Side::Right => spare,
        };
        [before, spare - before]
    }

    /// Writes the cell after so many spaces, in colour if it is marked.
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

/// Lets an edit of a line take spaces from beside it, or give some back, so that what follows stays in its column.
/// Earlier edits reach to `done`. The cell stands on `side`, and at least `least` spaces stay.
pub fn keep_columns(edit: &mut Edit, line: &[u8], done: usize, side: Side, least: usize) {
    let [old, new] = [&line[edit.span.clone()], &edit.text].map(|text| text.to_str_lossy().width());
    let is_space = |byte: &&u8| **byte == b' ';
    let (spare, excess) = (b" ".repeat(old.saturating_sub(new)), new.saturating_sub(old));
    if side == Side::Right {
        let before = line[done..edit.span.start].iter().rev().take_while(is_space).count();
        edit.span.start -= before.saturating_sub(least).min(excess);
        edit.text.splice(..0, spare);
    } else {
        let after = line[edit.span.end..].iter().take_while(is_space).count();
        edit.span.end += after.saturating_sub(least).min(excess);
        edit.text.extend(spare);
    }
}
