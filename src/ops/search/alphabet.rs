//! The letters in which the automaton reads words and boards.
//!
//! Where numbers match by value, all numbers of one value share a letter. A few cells, such as `Infinity` and
//! `INFINITY` where case is ignored, then share one and yet match different words, so each match must be checked.

use std::borrow::Cow;
use std::collections::HashMap;

use super::trie::Letter;
use super::{SetId, Sets};
use crate::board::{CellText, Code, Epoch, MatchOptions, Numbers, Palette};

/// Gives a letter to each cell that the words of a query have.
pub(super) struct Alphabet {
    match_options: MatchOptions,
    by_key: HashMap<Vec<u8>, Letter, foldhash::fast::RandomState>,
    by_set: Vec<Letter>,
    by_code: Vec<Option<Letter>>,
    epoch: Epoch,
}

impl Alphabet {
    /// An alphabet with a letter for each set that was made from one cell.
    pub fn new(sets: &Sets) -> Self {
        let match_options = sets.match_options().clone();
        let (mut by_key, mut by_set) = (HashMap::default(), vec![0; sets.list().len()]);
        // Letters are given in the order of the words' cells, which tends to give common cells the low letters.
        for (set, cell) in sets.single_cells() {
            let next = by_key.len() as Letter;
            by_set[set.index()] = *by_key.entry(key(cell, &match_options).into_owned()).or_insert(next);
        }
        Self { match_options, by_key, by_set, by_code: Vec::new(), epoch: Epoch::default() }
    }

    /// Whether cells that share a letter always match each other.
    pub fn is_exact(&self) -> bool {
        self.match_options.numbers != Numbers::Values
    }

    /// The letter of a word's cell.
    #[inline]
    pub fn of_set(&self, set: SetId) -> Letter {
        self.by_set[set.index()]
    }

    /// Looks up the cells that are new in a palette.
    pub fn learn(&mut self, palette: &Palette) {
        if self.epoch.has_passed(palette) {
            self.by_code.clear();
        }
        for index in self.by_code.len()..palette.len() {
            let code = Code(index as u32);
            self.by_code.push(self.of_text(&palette.text(code)).filter(|_| code != Code::NOTHING));
        }
    }

    fn of_text(&self, cell: &[u8]) -> Option<Letter> {
        self.by_key.get(&*key(&self.match_options.case.key(cell), &self.match_options)).copied()
    }

    /// The letter of a board's cell that has been [learnt](Self::learn), if any word has it.
    #[inline(always)]
    pub fn of_code(&self, code: Code) -> Option<Letter> {
        match self.by_code.get(code.index()) {
            Some(&letter) => letter,
            None => self.of_text(&CellText::of_colour(code.colour()?)),
        }
    }
}

/// The key that all cells with one letter share. `cell` must already be normalised by `Case::key`.
fn key<'a>(cell: &'a [u8], match_options: &MatchOptions) -> Cow<'a, [u8]> {
    if match_options.numbers != Numbers::Values {
        return cell.into();
    }
    // `Infinity` is a number, but no longer once its case is folded. `inf` stays one.
    match_options.key(cell.strip_suffix(b"inity").unwrap_or(cell))
}
