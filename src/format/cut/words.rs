//! Cuts a line into words at a delimiter, with no quoting.

use std::ops::Range;

use memchr::{memchr2, memmem};

use super::cache::Cache;
use super::runs::{Cut, push_runs};
use crate::board::{Bits, CellBuf, Code, Delimiter, Palette};
use crate::error::Result;
use crate::scan::ByteSet;
use crate::text::{Validity, is_blank};

pub struct Words {
    delimiter: Delimiter,
    /// The word that a field holds.
    trim: fn(&[u8]) -> &[u8],
    /// The delimiter's bytes, where each is a delimiter on its own.
    bytes: Option<ByteSet>,
    ends: Bits,
    /// By untrimmed field.
    cache: Cache,
    validity: Validity,
}

impl Words {
    pub fn new(delimiter: Delimiter, trim: fn(&[u8]) -> &[u8]) -> Self {
        let bytes = match (&delimiter, delimiter.as_bytes()) {
            (Delimiter::Blanks, _) => Some(ByteSet::from_fn(is_blank)),
            (_, &[only]) => Some(ByteSet::from_fn(|byte| byte == only)),
            _ => None,
        };
        Self { delimiter, trim, bytes, ends: Bits::default(), cache: Cache::default(), validity: Validity::Valid }
    }

    pub fn delimiter(&self) -> &Delimiter {
        &self.delimiter
    }

    /// A word is checked for stray bytes only when it is new to the cache: the warning is raised once anyway.
    pub fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        self.cache.expire(palette);
        self.validity = Validity::Valid;
        let gap = self.delimiter.as_bytes().len();
        let mut at = push_runs(line, cells, |at| {
            let end = self.word_end(line, at);
            Ok(self.code(line, at..end, palette)?.map(|code| Cut { code, len: end - at + gap }))
        })?;
        if let Some(bytes) = self.bytes.as_ref().filter(|_| at <= line.len()) {
            bytes.mask(line, self.ends.overwrite(line.len()));
            self.ends.resize(line.len() + 1);
            self.ends.set(line.len());
        }
        while at <= line.len() {
            let start = at;
            if self.bytes.is_some() {
                at = self.cache.push_batch::<1>(line, at, &self.ends, cells)?;
            }
            // After a batch that was cut short, the plain way takes a stretch, so that misses cost little.
            let mut plain = if at - start < 128 { 32 } else { 0 };
            while plain > 0 && at <= line.len() {
                let end = if self.bytes.is_some() {
                    self.ends.ones_from(at).next().unwrap_or(line.len())
                } else {
                    self.word_end(line, at)
                };
                if let Some(code) = self.code(line, at..end, palette)? {
                    cells.push(code);
                }
                (at, plain) = (end + gap, plain - 1);
            }
        }
        Ok(self.validity)
    }

    fn word_end(&self, line: &[u8], start: usize) -> usize {
        let len = match &self.delimiter {
            Delimiter::Blanks => memchr2(b' ', b'\t', &line[start..]),
            Delimiter::Text(text) => memmem::find(&line[start..], text),
        };
        len.map_or(line.len(), |len| start + len)
    }

    /// `None` for the nothing between two blanks.
    #[inline]
    fn code(&mut self, line: &[u8], field: Range<usize>, palette: &mut Palette) -> Result<Option<Code>> {
        let cached = self.cache.get(line, field.start, field.end);
        if cached.is_some() || field.is_empty() && self.delimiter == Delimiter::Blanks {
            return Ok(cached);
        }
        let field = &line[field];
        self.validity = self.validity.max(Validity::of(field));
        let code = palette.code((self.trim)(field));
        self.cache.insert(field, code);
        Ok(Some(code))
    }
}
