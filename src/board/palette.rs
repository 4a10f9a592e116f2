//! The table that gives each distinct cell a [`Code`], so that Unicode and word boards run on the same byte
//! kernels as ASCII ones. Two cells have one code exactly when they have the same bytes and type.
//!
//! An endless stream of new words would fill the palette, so it can be *compacted*: the codes in use are handed out
//! afresh, and the rest are forgotten. A type that holds codes implements [`Remap`]; a cache that is indexed by code
//! watches the [`Epoch`].

use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{Code, Texts};
use crate::hooks;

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

/// A counter of a palette's compactions. Each compaction invalidates whatever was cached about its codes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Epoch(u64);

impl Epoch {
    /// Whether the palette has been compacted since the last call.
    #[inline]
    pub fn has_passed(&mut self, palette: &Palette) -> bool {
        std::mem::replace(self, palette.epoch) != palette.epoch
    }
}

/// Whether a format with types quoted a cell that could be a number or a constant. It affects only how it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellType {
    Untyped,
    Bare,
    Quoted,
}

/// The cells seen so far, by code and by text.
#[derive(Debug, Default)]
pub struct Palette {
    /// The cells whose codes are above ASCII.
    texts: Texts,
    types: Vec<CellType>,
    codes: HashTable<Code>,
    hasher: RandomState,
    epoch: Epoch,
    /// The cost of the last compaction: the number of codes it replaced, plus the weight of the cells it kept.
    kept: usize,
    has_tails: bool,
    /// The words that the user has typed. A compaction keeps them.
    arguments: HashSet<Box<[u8]>, RandomState>,
}

#[inline]
fn text_of(texts: &Texts, code: Code) -> &[u8] {
    match code.index().checked_sub(ASCII_CODES) {
        None => &ASCII[code.index()..][..usize::from(code != Code::TAIL)],
        Some(entry) => texts.get(entry),
    }
}

impl Palette {
    /// The bytes of a cell.
    #[inline]
    pub fn text(&self, code: Code) -> &[u8] {
        text_of(&self.texts, code)
    }

    /// One more than the highest code.
    #[inline]
    pub fn len(&self) -> usize {
        ASCII_CODES + self.texts.len()
    }

    /// Whether every code so far is its cell's own byte.
    pub fn is_ascii(&self) -> bool {
        self.texts.len() == 0
    }

    /// Whether the empty word has a code.
    pub fn has_empty_word(&self) -> bool {
        self.codes.find(self.hasher.hash_one(&b""[..]), |&code| self.text(code).is_empty()).is_some()
    }

    /// From now on cells are screen columns, and the empty text is [`Code::TAIL`].
    pub fn expect_tails(&mut self) {
        self.has_tails = true;
    }

    /// Whether rows may hold [`Code::TAIL`].
    #[inline]
    pub fn has_tails(&self) -> bool {
        self.has_tails
    }

    /// The code of a cell, which is the next free one if the cell is new.
    #[inline]
    pub fn code(&mut self, text: &[u8]) -> Code {
        if let [byte] = *text
            && let Some(code) = Code::of_ascii(byte)
        {
            return code;
        }
        if text.is_empty() && self.has_tails {
            return Code::TAIL;
        }
        self.typed_code(text, CellType::Untyped)
    }

    /// The code of a cell that the user has typed. The cell is remembered, so that no format's guard escapes it.
    pub fn argument_code(&mut self, text: &[u8]) -> Code {
        // A list of renamings can be long, and no format guards a plain name.
        if text.len() > 1 && !text.iter().all(u8::is_ascii_alphanumeric) {
            self.arguments.insert(text.into());
        }
        self.code(text)
    }

    /// Whether a word that a format's guard might escape, such as a formula, was given to [`Self::argument_code`].
    pub fn is_argument(&self, text: &[u8]) -> bool {
        self.arguments.contains(text)
    }

    /// The code of a cell with this text and type, which is the next free one if the pair is new.
    #[inline]
    pub fn typed_code(&mut self, text: &[u8], cell_type: CellType) -> Code {
        let hash = self.hasher.hash_one(text);
        match self.codes.find(hash, |&code| text_of(&self.texts, code) == text && self.cell_type(code) == cell_type) {
            Some(&code) => code,
            None => self.add(text, cell_type, hash),
        }
    }

    /// The type that a cell was given.
    #[inline]
    pub fn cell_type(&self, code: Code) -> CellType {
        code.index().checked_sub(ASCII_CODES).map_or(CellType::Untyped, |entry| self.types[entry])
    }

    fn add(&mut self, text: &[u8], cell_type: CellType, hash: u64) -> Code {
        debug_assert!(u32::try_from(self.len()).is_ok(), "the limit on held cells bounds the codes");
        let code = Code(self.len() as u32);
        self.texts.push(text);
        self.types.push(cell_type);
        self.codes.insert_unique(hash, code, |&code| self.hasher.hash_one(text_of(&self.texts, code)));
        code
    }

    /// Roughly the bytes that the cells cost, in the list and in the table.
    #[inline]
    fn weight(&self) -> usize {
        self.texts.total_bytes() + 16 * self.texts.len()
    }

    /// Compacts the palette if it is crowded, so that a stream of distinct words takes bounded memory.
    #[inline]
    pub fn compact_if_crowded(&mut self, holders: &mut [&mut dyn Remap]) {
        if self.is_crowded() || hooks::compacts_always() {
            self.compact(holders);
            hooks::trace("compaction");
        }
    }

    /// Whether the palette has grown enough to pay for a compaction, whose cost is the number of cells in use. All
    /// compactions together thus take linear time.
    #[inline]
    fn is_crowded(&self) -> bool {
        const SMALL: usize = 1 << 19;
        self.weight() >= SMALL + 4 * self.kept
    }

    /// Forgets every cell but those that `holders` have. Any other code above ASCII is invalid after this.
    pub fn compact(&mut self, holders: &mut [&mut dyn Remap]) {
        let old = std::mem::take(&mut self.texts);
        let old_types = std::mem::take(&mut self.types);
        self.codes.clear();
        self.epoch.0 += 1;
        let mut remapper = Remapper { old, old_types, palette: self, cells: 0 };
        for holder in holders {
            holder.remap(&mut remapper);
        }
        self.kept = remapper.cells + self.weight();
    }
}

/// A holder of codes that must stay valid while more input is read, and so across a compaction.
pub trait Remap {
    /// Replaces each code that is kept with [`Remapper::new_code`] of it.
    fn remap(&mut self, remapper: &mut Remapper<'_>);
}

impl Remap for () {
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}

impl Remap for Code {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        *self = remapper.new_code(*self);
    }
}

impl<T: Remap> Remap for Option<T> {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        if let Some(holder) = self {
            holder.remap(remapper);
        }
    }
}

impl<T: Remap> Remap for Vec<T> {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        for holder in self {
            holder.remap(remapper);
        }
    }
}

/// Maps a palette's codes from before a compaction to its codes after it.
pub struct Remapper<'a> {
    old: Texts,
    old_types: Vec<CellType>,
    palette: &'a mut Palette,
    cells: usize,
}

impl Remapper<'_> {
    /// The new code of the cell whose old code was `code`.
    pub fn new_code(&mut self, code: Code) -> Code {
        self.cells += 1;
        match code.index().checked_sub(ASCII_CODES) {
            None => code,
            Some(entry) => self.palette.typed_code(self.old.get(entry), self.old_types[entry]),
        }
    }
}

/// A cache of one value for each distinct cell, worked out when it is first asked for.
#[derive(Debug, Clone)]
pub struct CodeCache<T> {
    facts: Vec<Option<T>>,
    epoch: Epoch,
}

impl<T> Default for CodeCache<T> {
    fn default() -> Self {
        Self { facts: Vec::new(), epoch: Epoch::default() }
    }
}

impl<T> CodeCache<T> {
    /// The cached value for a cell. On a miss, `learn` works it out from the cell's text.
    #[inline]
    pub fn get(&mut self, code: Code, palette: &Palette, learn: impl FnOnce(&[u8]) -> T) -> &T {
        if self.epoch.has_passed(palette) {
            self.facts.clear();
        }
        if self.facts.len() <= code.index() {
            self.facts.resize_with(code.index() + 1, || None);
        }
        self.facts[code.index()].get_or_insert_with(|| learn(palette.text(code)))
    }
}
