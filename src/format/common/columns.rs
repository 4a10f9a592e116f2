//! Padding, for the formats whose columns line up on a screen.

use bstr::ByteSlice;
use unicode_width::UnicodeWidthStr;

use super::encoder::write_marked;
use crate::board::{CellText, Code, CodeCache, Numeral, Palette};
use crate::error::Result;
use crate::format::edits::Edit;
use crate::text::Output;

/// Where a cell stands in its column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
    Centre,
}

/// The screen columns that a text takes.
pub fn screen_width(text: &[u8]) -> usize {
    if text.is_ascii() { text.len() } else { text.to_str_lossy().width() }
}

/// A cell as it is written, and the screen columns that it takes.
#[derive(Clone, Copy, Default)]
pub struct Padded<'a> {
    pub text: &'a [u8],
    pub width: usize,
    /// Whether it is filled, and is no number.
    is_word: bool,
}

/// Encodes and measures cells, and remembers those that are likely to come again.
#[derive(Default)]
pub struct PaddedCells {
    cache: CodeCache<Result<Encoded>>,
}

struct Encoded {
    text: Vec<u8>,
    width: usize,
    is_word: bool,
}

impl Encoded {
    fn measure(text: Vec<u8>) -> Self {
        Self { width: screen_width(&text), is_word: !text.is_empty() && Numeral::parse(&text).is_none(), text }
    }
}

impl PaddedCells {
    /// A cell as `encode` writes it, which must leave a number as it is.
    #[inline(always)]
    pub fn get<'a>(
        &'a mut self,
        code: Code,
        palette: &'a Palette,
        encode: impl FnOnce(&[u8]) -> Result<Vec<u8>>,
    ) -> Result<Padded<'a>> {
        if palette.seldom_repeats(code)
            && let CellText::Stored(text) = palette.text(code)
            && Numeral::parse(text).is_some()
        {
            return Ok(Padded { text, width: text.len(), is_word: false });
        }
        let encoded = self.cache.get(code, palette, |cell| encode(cell).map(Encoded::measure));
        let Encoded { text, width, is_word } = encoded.as_ref().map_err(Clone::clone)?;
        Ok(Padded { text, width: *width, is_word: *is_word })
    }
}

impl Padded<'_> {
    /// Writes the cell, in colour if it is marked.
    #[inline]
    pub fn write(self, is_marked: bool, out: &mut Output) {
        if is_marked { write_marked(self.text, out) } else { out.push(self.text) }
    }
}

/// A column that is as wide as the cells that it has been shown.
#[derive(Clone, Copy, Default)]
pub struct Column {
    pub width: usize,
    /// The side that the source has chosen. Without one, a column of numbers stands on the right.
    pub side: Option<Side>,
    /// Whether a cell below the first row is filled, and is no number.
    has_word: bool,
}

impl Column {
    /// A column that is at least so wide.
    pub fn new(width: usize, side: Option<Side>) -> Self {
        Self { width, side, has_word: false }
    }

    /// Makes room for the cell of a row.
    #[inline]
    pub fn fit(&mut self, cell: Padded<'_>, row: usize) {
        self.width = self.width.max(cell.width);
        self.has_word |= cell.is_word && row > 0;
    }

    /// Writes `owed` spaces, and then a cell on its side of the column. Returns the spaces that are owed after it, which
    /// the end of a line does without.
    #[inline]
    pub fn write(&self, cell: Padded<'_>, owed: usize, is_marked: bool, out: &mut Output) -> usize {
        let spare = self.width.saturating_sub(cell.width);
        let before = match self.side.unwrap_or(if self.has_word { Side::Left } else { Side::Right }) {
            Side::Left => 0,
            Side::Centre => spare / 2,
            Side::Right => spare,
        };
        out.push_spaces(owed + before);
        cell.write(is_marked, out);
        spare - before
    }
}

/// Lets an edit of a line take spaces from beside it, or give some back, so that what follows stays in its column.
/// Earlier edits reach to `done`. The cell stands on `side`, and at least `least` spaces stay.
pub fn keep_columns(edit: &mut Edit, line: &[u8], done: usize, side: Side, least: usize) {
    let [old, new] = [&line[edit.span.clone()], &edit.text].map(screen_width);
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
