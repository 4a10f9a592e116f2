//! The table that gives each distinct cell a [`Code`], so that Unicode and word boards run on the same byte
//! kernels as ASCII ones. Two cells have one code exactly when they have the same bytes.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Code;
use super::limits::{Grow, out_of_memory};
use crate::error::Result;

const ASCII_CODES: usize = 128;

static ASCII: [u8; ASCII_CODES] = {
    let mut bytes = [0; ASCII_CODES];
    let mut index = 0;
    while index < ASCII_CODES {
        bytes[index] = index as u8;
        index += 1;
    }
    bytes
};

/// Changes when a palette is renewed, which voids whatever was cached about its codes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Epoch(u64);

#[derive(Debug, Default)]
pub struct Palette {
    texts: Texts,
    codes: HashTable<Code>,
    hasher: RandomState,
    epoch: Epoch,
    /// The weight of what the last renewal had to keep.
    kept: usize,
}

/// The bytes of the cells above ASCII, end to end.
#[derive(Debug, Default)]
struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    #[inline]
    fn get(&self, code: Code) -> &[u8] {
        match code.index().checked_sub(ASCII_CODES) {
            None => std::slice::from_ref(&ASCII[code.index()]),
            Some(0) => &self.bytes[..self.ends[0]],
            Some(entry) => &self.bytes[self.ends[entry - 1]..self.ends[entry]],
        }
    }

    /// Roughly the bytes that these cells cost, here and in the table.
    fn weight(&self) -> usize {
        self.bytes.len() + 16 * self.ends.len()
    }
}

impl Palette {
    #[inline]
    pub fn text(&self, code: Code) -> &[u8] {
        self.texts.get(code)
    }

    /// One more than the highest code.
    #[inline]
    pub fn len(&self) -> usize {
        ASCII_CODES + self.texts.ends.len()
    }

    /// Whether every code so far is its cell's own byte.
    pub fn is_ascii(&self) -> bool {
        self.texts.ends.is_empty()
    }

    pub fn epoch(&self) -> Epoch {
        self.epoch
    }

    #[inline]
    pub fn code(&mut self, text: &[u8]) -> Result<Code> {
        if let [byte] = *text
            && let Some(code) = Code::of_ascii(byte)
        {
            return Ok(code);
        }
        let hash = self.hasher.hash_one(text);
        match self.codes.find(hash, |&code| self.texts.get(code) == text) {
            Some(&code) => Ok(code),
            None => self.add(text, hash),
        }
    }

    fn add(&mut self, text: &[u8], hash: u64) -> Result<Code> {
        let code = Code(self.len().try_into().map_err(|_| out_of_memory())?);
        self.texts.bytes.try_extend(text)?;
        self.texts.ends.try_push(self.texts.bytes.len())?;
        let rehash = |&code: &Code| self.hasher.hash_one(self.texts.get(code));
        self.codes.try_reserve(1, rehash).map_err(|_| out_of_memory())?;
        self.codes.insert_unique(hash, code, rehash);
        Ok(code)
    }

    #[inline]
    pub fn is_crowded(&self) -> bool {
        const SMALL: usize = 1 << 19;
        self.texts.weight() >= SMALL + 4 * self.kept
    }

    /// Starts afresh if the palette is crowded, so that a stream of distinct words takes bounded memory.
    /// `keep` must pass every code that is still in use through the recoder.
    #[inline]
    pub fn renew(&mut self, keep: impl FnOnce(&mut Recoder<'_>) -> Result<()>) -> Result<()> {
        if !self.is_crowded() {
            return Ok(());
        }
        let old = std::mem::take(&mut self.texts);
        self.codes.clear();
        self.epoch.0 += 1;
        let mut recoder = Recoder { old, palette: self, cells: 0 };
        keep(&mut recoder)?;
        self.kept = recoder.cells + self.texts.weight();
        Ok(())
    }

    /// [`Self::renew`] when no code is in use.
    #[inline]
    pub fn forget(&mut self) -> Result<()> {
        self.renew(|_| Ok(()))
    }
}

/// Turns the codes of a palette before its renewal into those after.
pub struct Recoder<'a> {
    old: Texts,
    palette: &'a mut Palette,
    cells: usize,
}

impl Recoder<'_> {
    pub fn recode(&mut self, code: Code) -> Result<Code> {
        self.cells += 1;
        if code.index() < ASCII_CODES { Ok(code) } else { self.palette.code(self.old.get(code)) }
    }
}
