//! The table that gives each distinct cell a [`Code`], so that Unicode and word boards run on the same byte
//! kernels as ASCII ones. Two cells have one code exactly when they have the same bytes and type.
//!
//! That costs a look-up for each cell, which is wasted on measurements and photographs. A tool that only moves cells, or
//! tests their text, may therefore allow *duplicates*: several codes for one cell. A word then gets the next free code
//! with no look-up while words seldom repeat, and a pixel's code is worked out from its value. The empty word and
//! single characters other than digits never have duplicates.

mod compaction;
mod lookups;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

pub use compaction::{Epoch, Remap, Remapper};
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use lookups::Lookups;

use super::{Bits, CellText, Code, Texts};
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
    /// The type of each text, as far as the last that has one.
    types: Vec<CellType>,
    /// The codes that can be looked up, which are all but the duplicates.
    codes: HashTable<Code>,
    hasher: RandomState,
    epoch: Epoch,
    /// The cost of the last compaction: the number of codes it replaced, plus the weight of the cells it kept.
    kept: usize,
    has_tails: bool,
    allows_duplicates: bool,
    has_duplicates: bool,
    has_colours: bool,
    lookups: Lookups,
    /// The codes of the whole numbers from 0, if they have been listed.
    numbers: Range<u32>,
    /// The memory of the texts before the last compaction, which the next one uses again.
    spare: Texts,
    /// The words that the user has typed. A compaction keeps them.
    arguments: HashSet<Box<[u8]>, RandomState>,
}

#[inline(always)]
fn text_of(texts: &Texts, code: Code) -> &[u8] {
    match code.index().checked_sub(ASCII_CODES) {
        None => &ASCII[code.index()..][..usize::from(code != Code::TAIL)],
        Some(entry) => texts.get(entry),
    }
}

#[inline]
fn type_of(types: &[CellType], code: Code) -> CellType {
    types.get(code.index().wrapping_sub(ASCII_CODES)).copied().unwrap_or(CellType::Untyped)
}

impl Palette {
    /// The bytes of a cell.
    #[inline]
    pub fn text(&self, code: Code) -> CellText<'_> {
        match code.colour() {
            None => CellText::Stored(self.stored_text(code)),
            Some(rgb) => CellText::of_colour(rgb),
        }
    }

    /// The bytes of a cell whose code is not a [colour](Code::colour), as none is unless duplicates are allowed.
    #[inline]
    pub fn stored_text(&self, code: Code) -> &[u8] {
        text_of(&self.texts, code)
    }

    /// One more than the highest code that is not a [colour](Code::colour).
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

    /// From now on, the parsers may give equal cells different codes.
    pub fn allow_duplicates(&mut self) {
        self.allows_duplicates = !hooks::forbids_duplicates();
    }

    /// From now on, the parsers give equal cells equal codes.
    pub fn forbid_duplicates(&mut self) {
        self.allows_duplicates = false;
        self.lookups.end_pause();
    }

    /// Whether the parsers may give equal cells different codes.
    #[inline]
    pub fn allows_duplicates(&self) -> bool {
        self.allows_duplicates
    }

    /// From now on, codes may be [colours](Code::colour), each a duplicate of the word that spells it.
    pub fn expect_colours(&mut self) {
        debug_assert!(self.allows_duplicates);
        self.has_duplicates = true;
        self.has_colours = true;
    }

    /// Whether codes may be [colours](Code::colour).
    #[inline]
    pub fn has_colours(&self) -> bool {
        self.has_colours
    }

    /// Whether a parser has begun to give duplicates. Until then, codes can be compared in place of cells.
    #[inline]
    pub fn has_duplicates(&self) -> bool {
        self.has_duplicates
    }

    /// Whether words have shown that they seldom repeat, so that they are not looked up for now.
    #[inline]
    pub fn skips_lookups(&self) -> bool {
        self.lookups.are_paused()
    }

    /// Whether a code is unlikely to come again, so that nothing is worth remembering about it.
    #[inline]
    pub fn seldom_repeats(&self, code: Code) -> bool {
        const LARGEST_VOCABULARY: usize = 1 << 17;
        code.index() >= LARGEST_VOCABULARY || self.skips_lookups()
    }

    /// Tells the palette that so many more cells have been read, so that it knows how often they repeat.
    #[inline]
    pub fn count_cells(&mut self, count: usize) {
        self.lookups.count_cells(count);
    }

    /// A code for a word that a parser has read. It is a duplicate if look-ups are skipped.
    #[inline]
    pub fn word_code(&mut self, word: &[u8]) -> Code {
        self.piece_code(word, 0..word.len(), CellType::Untyped)
    }

    /// The [`Self::word_code`] of a piece of a line, which may have a type.
    #[inline(always)]
    pub fn piece_code(&mut self, line: &[u8], piece: Range<usize>, cell_type: CellType) -> Code {
        if piece.len() >= 2 && self.skips_lookups() {
            self.append(line, piece, cell_type)
        } else {
            self.look_up_word(&line[piece], cell_type)
        }
    }

    fn look_up_word(&mut self, word: &[u8], cell_type: CellType) -> Code {
        let next_free = self.len();
        let code = if cell_type == CellType::Untyped { self.code(word) } else { self.typed_code(word, cell_type) };
        if self.allows_duplicates && code.index() == next_free {
            self.lookups.count_new_word();
            self.has_duplicates |= self.skips_lookups();
        }
        code
    }

    /// Appends a code for each piece of a line, with no look-up. `ends` marks the one byte between each two pieces, and
    /// the place just past the line.
    pub fn push_duplicates(&mut self, line: &[u8], ends: &Bits, codes: &mut Vec<Code>) {
        debug_assert!(self.skips_lookups());
        let (first_entry, first_code, first_cell) = (self.texts.len(), self.len() as u32, codes.len());
        self.texts.push_line(line, ends);
        codes.extend((first_code..self.len() as u32).map(Code));
        let (mut from, end) = (first_entry, self.texts.len());
        while let Some(entry) = self.texts.next_shorter(2, from).filter(|&entry| entry < end) {
            let byte = self.texts.get(entry).first().copied();
            codes[first_cell + entry - first_entry] = self.code(byte.as_slice());
            from = entry + 1;
        }
    }

    /// Gives consecutive duplicates to the whole numbers up to `greatest`, unless they have some, and returns that of 0.
    pub fn list_numbers(&mut self, greatest: u32) -> Code {
        debug_assert!(self.allows_duplicates);
        if self.numbers.len() <= greatest as usize {
            let (first, weight) = (self.len() as u32, self.weight());
            let mut digits = itoa::Buffer::new();
            (0..=greatest).for_each(|number| self.texts.push(digits.format(number).as_bytes()));
            self.numbers = first..self.len() as u32;
            self.has_duplicates = true;
            // A compaction would only make the parser list them again.
            self.kept += self.weight() - weight;
            hooks::trace("duplicates");
        }
        Code(self.numbers.start)
    }

    /// The codes that [`Self::list_numbers`] has given, if any.
    pub fn numbers(&self) -> Range<u32> {
        self.numbers.clone()
    }

    /// The code that a cell has under [`Self::code`], which for a duplicate is another. Its type is dropped.
    pub fn original(&mut self, code: Code) -> Code {
        if code.index() < ASCII_CODES {
            return code;
        }
        let text = self.text(code);
        if let Some(original) = self.find(&text, CellType::Untyped, self.hasher.hash_one(&*text)) {
            return original;
        }
        let copy = text.to_vec();
        self.code(&copy)
    }

    /// Whether two codes are one, or duplicates of one text.
    #[inline]
    pub fn are_equal(&self, one: Code, other: Code) -> bool {
        one == other || self.has_duplicates && self.have_one_text(one, other)
    }

    /// Out of line, so that a loop over [`Self::are_equal`] stays small.
    #[inline(never)]
    fn have_one_text(&self, one: Code, other: Code) -> bool {
        self.text(one) == self.text(other)
    }

    /// Appends the bytes of some cells to `out`, each after `separator`.
    pub fn join_texts(&self, codes: &[Code], separator: &[u8], out: &mut Vec<u8>) {
        if let (&[separator], Some(entries)) = (separator, self.entries_in_order(codes)) {
            return self.texts.copy_run(entries, separator, out);
        }
        // A vector that nothing else can reach keeps its length in a register.
        let mut joined = std::mem::take(out);
        for &code in codes {
            match separator {
                &[byte] => joined.push(byte),
                _ => separator.iter().for_each(|&byte| joined.push(byte)),
            }
            match code.index().wrapping_sub(ASCII_CODES) {
                entry if entry < self.texts.len() => self.texts.copy(entry, &mut joined),
                _ => joined.extend_from_slice(&self.text(code)),
            }
        }
        *out = joined;
    }

    /// Where the texts of some codes are listed, if they follow each other there, as the duplicates of a line do.
    fn entries_in_order(&self, codes: &[Code]) -> Option<Range<usize>> {
        let first = codes.first().filter(|first| first.colour().is_none())?;
        let entry = first.index().checked_sub(ASCII_CODES)?;
        let in_order =
            |codes: &[Code]| codes.iter().zip(first.0..).fold(true, |all, (code, next)| all & (code.0 == next));
        (codes.last()?.index() == first.index() + codes.len() - 1 && in_order(codes))
            .then_some(entry..entry + codes.len())
    }

    /// The code of a cell, which is the next free one if the cell is new. It is never a duplicate.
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
    fn typed_code(&mut self, text: &[u8], cell_type: CellType) -> Code {
        let hash = self.hasher.hash_one(text);
        self.find(text, cell_type, hash).unwrap_or_else(|| self.add(text, cell_type, hash))
    }

    #[inline]
    fn find(&self, text: &[u8], cell_type: CellType, hash: u64) -> Option<Code> {
        self.codes.find(hash, |&code| text_of(&self.texts, code) == text && self.cell_type(code) == cell_type).copied()
    }

    /// The type that a cell was given.
    #[inline]
    pub fn cell_type(&self, code: Code) -> CellType {
        type_of(&self.types, code)
    }

    fn add(&mut self, text: &[u8], cell_type: CellType, hash: u64) -> Code {
        let code = self.append(text, 0..text.len(), cell_type);
        self.codes.insert_unique(hash, code, |&code| self.hasher.hash_one(text_of(&self.texts, code)));
        code
    }

    /// Gives a piece of a line the next free code.
    #[inline(always)]
    fn append(&mut self, line: &[u8], piece: Range<usize>, cell_type: CellType) -> Code {
        let code = Code(self.len() as u32);
        debug_assert!(code.colour().is_none(), "memory and the limit on held cells bound the codes");
        if cell_type != CellType::Untyped {
            self.types.resize(self.texts.len(), CellType::Untyped);
            self.types.push(cell_type);
        }
        self.texts.push_piece(line, piece);
        code
    }
}
