//! Matches a long list of words in one pass, with an Aho-Corasick automaton.
//!
//! The automaton knows each word forwards and backwards. One state runs along the row, and three for each column
//! run down, down to the right and down to the left, so no line of the board is ever assembled.

use std::collections::VecDeque;

use super::alphabet::Alphabet;
use super::trie::{Spellings, StateId, Trie};
use super::{CellMatcher, Direction, Hit, Query, SearchContext, ShapeId};
use crate::board::{Block, Cells, Code, Offset, Palette, Point};
use crate::error::{Error, Result};
use crate::scan;

/// Finds words in the rows that it is given, and keeps the matches until they are asked for.
pub(super) struct WordMatcher {
    trie: Trie,
    alphabet: Alphabet,
    /// The indices of this matcher's words in the query. Each word is in the trie forwards and then backwards.
    words: Vec<u32>,
    /// Checks each match, if equal letters do not prove that cells match.
    checker: Option<CellMatcher>,
    /// For each of [`Direction::DOWNWARD`], the state at each cell of the last row.
    states: [Vec<StateId>; 3],
    spare_states: Vec<StateId>,
    /// The hits of each anchor row from `first_row` on, as far as they are known.
    pending: VecDeque<Vec<Hit>>,
    first_row: usize,
}

impl WordMatcher {
    /// A matcher for the query's words with these indices. No word may have a range or no-data for a cell, since those
    /// have no single letter.
    pub fn new(query: &Query, words: Vec<u32>) -> Result<Self> {
        if query.words.iter().map(|word| 2 * word.cells.len()).sum::<usize>() > Spellings::MOST_LETTERS {
            return Err(Error::limit("the words are too many to search for at once", "split the list"));
        }
        let (alphabet, mut spellings) = (Alphabet::new(&query.sets), Spellings::default());
        for &word in &words {
            let letters = query.words[word as usize].cells.iter().map(|&set| alphabet.of_set(set));
            spellings.push(letters.clone());
            spellings.push(letters.rev());
        }
        Ok(Self {
            trie: Trie::new(spellings),
            checker: (!alphabet.is_exact()).then(|| CellMatcher::new(query)),
            alphabet,
            words,
            states: Default::default(),
            spare_states: Vec::new(),
            pending: VecDeque::new(),
            first_row: 0,
        })
    }

    /// Prepares for another board.
    pub fn reset(&mut self) {
        for states in &mut self.states {
            states.clear();
        }
        self.pending.clear();
        self.first_row = 0;
    }

    /// Runs the automaton over the next rows.
    pub fn push(&mut self, block: Block<'_>, query: &Query, palette: &Palette) {
        self.alphabet.learn(palette);
        // A step counts bits, which takes one instruction on most processors.
        scan::with_best_instructions(
            #[inline(always)]
            || {
                for cells in block.rows() {
                    self.push_row(cells, query);
                }
            },
        );
    }

    #[inline(always)]
    fn push_row(&mut self, cells: Cells<'_>, query: &Query) {
        let row = self.first_row + self.pending.len();
        self.pending.push_back(Vec::new());
        let mut state = StateId::START;
        for (col, code) in cells.iter().enumerate() {
            state = self.step(state, code, Point { row, col }, Direction::EAST, query);
        }
        for (axis, direction) in Direction::DOWNWARD.into_iter().enumerate() {
            let mut states = std::mem::take(&mut self.spare_states);
            states.clear();
            states.reserve(cells.len());
            for (col, code) in cells.iter().enumerate() {
                let above = self.states[axis].get(col.wrapping_add_signed(-direction.step().right));
                let above = above.copied().unwrap_or(StateId::START);
                states.push(self.step(above, code, Point { row, col }, direction, query));
            }
            self.spare_states = std::mem::replace(&mut self.states[axis], states);
        }
    }

    #[inline(always)]
    fn step(&mut self, state: StateId, code: Code, at: Point, direction: Direction, query: &Query) -> StateId {
        let Some(letter) = self.alphabet.of_code(code) else { return StateId::START };
        let state = self.trie.step(state, letter);
        if self.trie.is_match(state) {
            self.collect(state, at, direction, query);
        }
        state
    }

    /// Records the words that end at a point. A word read backwards is anchored there, and any other at its far end.
    fn collect(&mut self, state: StateId, end: Point, direction: Direction, query: &Query) {
        self.trie.each_match(state, |spelling| {
            let (number, is_backwards) = (self.words[spelling as usize / 2], spelling % 2 == 1);
            let word = &query.words[number as usize];
            let read_as = if is_backwards { direction.opposite() } else { direction };
            let back = direction.step().times(if is_backwards { 0 } else { word.cells.len() - 1 });
            if word.goes(read_as)
                && let Some(anchor) = Offset::from(end).minus(back).point()
            {
                self.pending[anchor.row - self.first_row].push(Hit::new(anchor, ShapeId::Word(number, read_as)));
            }
        });
    }

    /// Adds the hits of the next anchor rows to `hits`, in order.
    pub fn take(&mut self, rows: usize, context: SearchContext<'_>, hits: &mut Vec<Hit>) {
        self.first_row += rows;
        for mut row in self.pending.drain(..rows) {
            if let Some(checker) = &mut self.checker {
                row.retain(|hit| {
                    checker.matches(context.query, hit.shape, context.palette, |step| context.cell(hit.at, step))
                });
            }
            row.sort_unstable();
            hits.extend(row);
        }
    }
}
