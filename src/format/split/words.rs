//! Splits a line into words at a delimiter, with no quoting.
//!
//! A mask marks where the words end. Each is then looked up by its bytes, and only a new or long one is trimmed,
//! checked and given to the palette.

use super::cache::PieceCache;
use super::ends::EndFinder;
use super::runs::{Piece, push_runs};
use crate::board::{Bits, CellBuf, Code, Delimiter, Palette};
use crate::error::Result;
use crate::text::Validity;

/// The splitter of delimited text.
pub struct Words {
    delimiter: Delimiter,
    /// The word that a piece holds.
    trim: fn(&[u8]) -> &[u8],
    end_finder: EndFinder,
    ends: Bits,
    cache: PieceCache<Code>,
}

impl Words {
    /// A splitter whose words are what `trim` leaves of the text between two delimiters.
    pub fn new(delimiter: Delimiter, trim: fn(&[u8]) -> &[u8]) -> Self {
        let end_finder = EndFinder::new(&delimiter);
        Self { delimiter, trim, end_finder, ends: Bits::default(), cache: PieceCache::default() }
    }

    /// Appends the words of a line. Stray bytes may be reported only the first time that their word is seen.
    pub fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        self.cache.expire(palette);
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
                let code = palette.code((self.trim)(&line[start..end]));
                self.cache.insert(line, start..end, code);
                cells.push(code);
            }
            start = end + gap;
        }
        Ok(validity)
    }
}
