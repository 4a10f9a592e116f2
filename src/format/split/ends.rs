//! Where the words of a line end, as a mask.

use memchr::memmem::Finder;

use crate::board::{Bits, Delimiter};
use crate::scan::ByteSet;
use crate::text::is_blank;

/// Finds all delimiters of a line at once.
pub enum EndFinder {
    /// Each of these bytes is a delimiter.
    Bytes(ByteSet),
    /// One character of several bytes, such as a bar of box drawing. Its first byte is found, and the rest compared.
    Character { first: ByteSet, bytes: Vec<u8>, candidates: Bits },
    /// Any other delimiter of several bytes.
    Text(Box<Finder<'static>>),
}

impl EndFinder {
    /// A finder for a delimiter. Under [`Delimiter::Blanks`] each blank is one, so two have an empty piece between.
    pub fn new(delimiter: &Delimiter) -> Self {
        match delimiter {
            Delimiter::Blanks => Self::Bytes(ByteSet::from_fn(is_blank)),
            Delimiter::Text(text) if text.len() == 1 => Self::Bytes(ByteSet::from_fn(|byte| byte == text[0])),
            Delimiter::Text(text) if matches!(bstr::decode_utf8(text), (Some(_), len) if len == text.len()) => {
                let first = ByteSet::from_fn(|byte| byte == text[0]);
                Self::Character { first, bytes: text.clone(), candidates: Bits::default() }
            }
            Delimiter::Text(text) => Self::Text(Box::new(Finder::new(text).into_owned())),
        }
    }

    /// Marks the first byte of each delimiter, and the place just past the line.
    #[inline]
    pub fn mark(&mut self, line: &[u8], ends: &mut Bits) {
        match self {
            Self::Bytes(bytes) => {
                let words = ends.overwrite(line.len() + 1);
                words[words.len() - 1] = 0;
                bytes.mask(line, words);
            }
            Self::Character { first, bytes, candidates } => {
                first.mask(line, candidates.overwrite(line.len()));
                ends.reset(line.len() + 1);
                for at in candidates.ones() {
                    if bytes.iter().enumerate().skip(1).all(|(offset, byte)| line.get(at + offset) == Some(byte)) {
                        ends.set(at);
                    }
                }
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
