//! Splits a line into words at a delimiter, with no quoting.
//!
//! A mask marks where the words end. Each is then looked up by its bytes, and only a new or long one is trimmed,
//! checked and given to the palette. While words seldom repeat, each goes straight to the palette.

use std::ops::Range;

use super::cache::PieceCache;
use super::ends::EndFinder;
use super::runs::{Piece, push_runs};
use crate::board::{Bits, CellBuf, CellType, Code, Delimiter, Palette};
use crate::text::{Validity, is_blank};

/// Whether white space at the ends of a piece belongs to its word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Padding {
    Kept,
    Trimmed,
}

impl Padding {
    /// Where the word of a piece lies.
    #[inline(always)]
    fn word(self, line: &[u8], piece: Range<usize>) -> Range<usize> {
        if self == Self::Kept { piece } else { trimmed(line, piece, u8::is_ascii_whitespace) }
    }
}

/// A piece of a line, without the padding at its ends.
#[inline(always)]
pub(super) fn trimmed(line: &[u8], mut piece: Range<usize>, is_padding: impl Fn(&u8) -> bool) -> Range<usize> {
    while !piece.is_empty() && is_padding(&line[piece.start]) {
        piece.start += 1;
    }
    while !piece.is_empty() && is_padding(&line[piece.end - 1]) {
        piece.end -= 1;
    }
    piece
}

/// The splitter of delimited text.
pub struct Words {
    delimiter: Delimiter,
    padding: Padding,
    /// The type that the words get. It must not change after the first line.
    pub cell_type: CellType,
    end_finder: EndFinder,
    ends: Bits,
    cache: PieceCache<Code>,
}

impl Words {
    /// A splitter for the words between these delimiters.
    pub fn new(delimiter: Delimiter, padding: Padding) -> Self {
        let end_finder = EndFinder::new(&delimiter);
        Self {
            delimiter,
            padding,
            cell_type: CellType::Untyped,
            end_finder,
            ends: Bits::default(),
            cache: PieceCache::default(),
        }
    }

    /// Appends the words of a line. Stray bytes may be reported only the first time that their word is seen.
    pub fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Validity {
        self.cache.expire(palette);
        if palette.skips_lookups() {
            self.push_duplicates(line, palette, cells.u32_mut());
            return Validity::of(line);
        }
        self.end_finder.mark(line, &mut self.ends);
        let gap = self.delimiter.as_bytes().len();
        let mut start = push_runs(line, cells, |start| {
            let end = self.ends.ones_from(start).next()?;
            Some(Piece { code: self.cache.get(line, start..end)?, len: end - start + gap })
        });
        let skips_empty = self.delimiter == Delimiter::Blanks;
        let mut validity = Validity::Valid;
        for end in self.ends.ones_from(start) {
            if let Some(code) = self.cache.get(line, start..end) {
                cells.push(code);
            } else if start < end || !skips_empty {
                validity = validity.max(Validity::of(&line[start..end]));
                let code = palette.piece_code(line, self.padding.word(line, start..end), self.cell_type);
                self.cache.insert(line, start..end, code);
                cells.push(code);
            }
            start = end + gap;
        }
        validity
    }

    /// Appends the words of a line with no look-up.
    #[inline(never)]
    fn push_duplicates(&mut self, mut line: &[u8], palette: &mut Palette, codes: &mut Vec<Code>) {
        let (gap, skips_empty) = (self.delimiter.as_bytes().len(), self.delimiter == Delimiter::Blanks);
        if skips_empty {
            line = &line[trimmed(line, 0..line.len(), |&byte| is_blank(byte))];
        }
        self.end_finder.mark(line, &mut self.ends);
        let has_only_words = !skips_empty || !line.is_empty() && !self.ends.has_adjacent_ones();
        if has_only_words && gap == 1 && (self.padding, self.cell_type) == (Padding::Kept, CellType::Untyped) {
            return palette.push_duplicates(line, &self.ends, codes);
        }
        let mut start = 0;
        for end in self.ends.ones() {
            if start < end || !skips_empty {
                codes.push(palette.piece_code(line, self.padding.word(line, start..end), self.cell_type));
            }
            start = end + gap;
        }
    }
}
