//! Where the words of a line end, as a mask.

use memchr::memmem::Finder;

use crate::board::{Bits, Delimiter};
use crate::scan::ByteSet;
use crate::text::is_blank;

/// Finds all delimiters of a line at once.
pub enum EndFinder {
    /// Each of these bytes is a delimiter.
    Bytes(ByteSet),
    /// A delimiter of several bytes.
    Text(Box<Finder<'static>>),
}

impl EndFinder {
    /// A finder for a delimiter. Under [`Delimiter::Blanks`] each blank is one, so two have an empty piece between.
    pub fn new(delimiter: &Delimiter) -> Self {
        match delimiter {
            Delimiter::Blanks => Self::Bytes(ByteSet::from_fn(is_blank)),
            Delimiter::Text(text) if text.len() == 1 => Self::Bytes(ByteSet::from_fn(|byte| byte == text[0])),
            Delimiter::Text(text) => Self::Text(Box::new(Finder::new(text).into_owned())),
        }
    }

    /// Marks the first byte of each delimiter, and the place just past the line.
    #[inline]
    pub fn mark(&self, line: &[u8], ends: &mut Bits) {
        match self {
            Self::Bytes(bytes) => {
                let words = ends.overwrite(line.len() + 1);
                words[words.len() - 1] = 0;
                bytes.mask(line, words);
            }
            Self::Text(finder) => {
                ends.reset(line.len() + 1);
                for at in finder.find_iter(line) {
                    ends.set(at);
                }
            }
        }
        ends.set(line.len());
    }
}
