//! Cuts a line into words at a delimiter, with no quoting.

use memchr::memmem;

use super::cache::Cache;
use super::is_blank;
use crate::board::{Bits, CellBuf, Delimiter, Palette};
use crate::error::Result;
use crate::scan::ByteSet;

pub struct Words {
    delimiter: Delimiter,
    /// The word that a field holds.
    trim: fn(&[u8]) -> &[u8],
    /// The delimiter's bytes, where each is a delimiter on its own.
    bytes: Option<ByteSet>,
    ends: Bits,
    /// By untrimmed field.
    cache: Cache,
}

impl Words {
    pub fn new(delimiter: Delimiter, trim: fn(&[u8]) -> &[u8]) -> Self {
        let bytes = match (&delimiter, delimiter.as_bytes()) {
            (Delimiter::Blanks, _) => Some(ByteSet::from_fn(is_blank)),
            (_, &[only]) => Some(ByteSet::from_fn(|byte| byte == only)),
            _ => None,
        };
        Self { delimiter, trim, bytes, ends: Bits::default(), cache: Cache::default() }
    }

    pub fn delimiter(&self) -> &Delimiter {
        &self.delimiter
    }

    pub fn split(&mut self, line: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<()> {
        let mut at = 0;
        let Some(bytes) = &self.bytes else {
            let delimiter = self.delimiter.as_bytes();
            return memmem::find_iter(line, delimiter).chain([line.len()]).try_for_each(|end| {
                let start = std::mem::replace(&mut at, end + delimiter.len());
                cells.push(palette.code((self.trim)(&line[start..end]))?)
            });
        };
        bytes.mask(line, self.ends.overwrite(line.len())?);
        self.ends.resize(line.len() + 1)?;
        self.ends.set(line.len());
        self.cache.expire(palette);
        let skips_empty = self.delimiter == Delimiter::Blanks;
        // After a batch that was cut short, the plain way takes a stretch, so that misses cost little.
        while at <= line.len() {
            let start = at;
            at = self.cache.push_batch::<1>(line, at, &self.ends, cells)?;
            for end in self.ends.ones_from(at).take(if at - start < 128 { 32 } else { 0 }) {
                let start = std::mem::replace(&mut at, end + 1);
                if let Some(code) = self.cache.get(line, start, end) {
                    cells.push(code)?;
                } else if start < end || !skips_empty {
                    let code = palette.code((self.trim)(&line[start..end]))?;
                    self.cache.insert(&line[start..end], code);
                    cells.push(code)?;
                }
            }
        }
        Ok(())
    }
}
