//! Cuts a line into words at a delimiter, with no quoting.

use std::ops::Range;

use memchr::memmem;

use super::is_blank;
use crate::board::{Bits, Delimiter};
use crate::error::Result;
use crate::scan::ByteSet;

pub struct Words {
    delimiter: Delimiter,
    /// The delimiter's bytes, where each is a delimiter on its own.
    bytes: Option<ByteSet>,
    mask: Bits,
}

impl Words {
    pub fn new(delimiter: Delimiter) -> Self {
        let bytes = match (&delimiter, delimiter.as_bytes()) {
            (Delimiter::Blanks, _) => Some(ByteSet::from_fn(is_blank)),
            (_, &[only]) => Some(ByteSet::from_fn(|byte| byte == only)),
            _ => None,
        };
        Self { delimiter, bytes, mask: Bits::default() }
    }

    pub fn delimiter(&self) -> &Delimiter {
        &self.delimiter
    }

    /// Calls `each` with the place of every word.
    #[inline]
    pub fn split(&mut self, line: &[u8], mut each: impl FnMut(Range<usize>) -> Result<()>) -> Result<()> {
        let (gap, skips_empty) = (self.delimiter.as_bytes().len(), self.delimiter == Delimiter::Blanks);
        let mut start = 0;
        let mut word_ending_at = |end: usize| {
            let word = std::mem::replace(&mut start, end + gap)..end;
            if skips_empty && word.is_empty() { Ok(()) } else { each(word) }
        };
        match &self.bytes {
            Some(bytes) => {
                bytes.mask(line, self.mask.overwrite(line.len())?);
                self.mask.resize(line.len() + 1)?;
                self.mask.set(line.len());
                for end in self.mask.ones() {
                    word_ending_at(end)?;
                }
                Ok(())
            }
            None => memmem::find_iter(line, self.delimiter.as_bytes())
                .chain([line.len()])
                .try_for_each(word_ending_at),
        }
    }
}
