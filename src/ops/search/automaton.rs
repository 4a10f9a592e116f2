//! Matches a long list of words in one pass, with an Aho-Corasick automaton.
//!
//! The automaton knows each word forwards and backwards. One state runs along the row, and three for each column
//! run down, down to the right and down to the left, so no line of the board is ever assembled.

use std::collections::VecDeque;

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::nfa::contiguous::NFA;

use super::{Direction, Hit, Query, SetId, ShapeId};
use crate::board::{Block, Cells, Code, Epoch, Offset, Palette, Point};
use crate::error::{Error, Result};

/// Takes rows, and keeps their matches until they are asked for.
pub(super) struct WordMatcher {
    automaton: NFA,
    start: StateID,
    /// The bytes in a letter.
    digits: u32,
    /// By code, the word cell that it spells, or [`SetId::ANY`] for none.
    letters: Vec<SetId>,
    epoch: Epoch,
    /// For each of [`Direction::DOWNWARD`], the state at each cell of the last row.
    states: [Vec<StateID>; 3],
    spare_states: Vec<StateID>,
    /// The hits of each anchor row from `first_row` on, as far as they are known.
    pending: VecDeque<Vec<Hit>>,
    first_row: usize,
}

/// A letter as seven-bit digits. The first is marked, so that no word can match out of step.
fn letter_bytes(letter: SetId, digits: u32) -> impl Iterator<Item = u8> {
    (0..digits).map(move |digit| (letter.0 >> (7 * digit)) as u8 & 0x7f | if digit == 0 { 0x80 } else { 0 })
}

fn spell<'a>(letters: impl Iterator<Item = &'a SetId>, digits: u32) -> Vec<u8> {
    letters.flat_map(|&letter| letter_bytes(letter, digits)).collect()
}

impl WordMatcher {
    /// A matcher for this query and no other.
    pub fn new(query: &Query) -> Result<Self> {
        let digits = query.sets.list().len().ilog(128) + 1;
        let words = query.words.iter();
        let spellings =
            words.flat_map(|word| [spell(word.cells.iter(), digits), spell(word.cells.iter().rev(), digits)]);
        // The builder moves match states to the front, in quadratic time if nearly every state is one. A long first
        // spelling that never occurs puts enough others there.
        let filler = vec![0; 8 + query.words.iter().map(|word| word.cells.len()).sum::<usize>() / 8];
        let spellings = std::iter::once(filler).chain(spellings);
        let too_many = || Error::limit("the words are too many to search for at once", "split the list");
        let automaton = NFA::builder().prefilter(false).dense_depth(4).build(spellings).map_err(|_| too_many())?;
        Ok(Self {
            start: automaton.start_state(Anchored::No).map_err(|_| too_many())?,
            automaton,
            digits,
            letters: Vec::new(),
            epoch: Epoch::default(),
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

    fn learn_letters(&mut self, query: &Query, palette: &Palette) {
        if self.epoch.has_passed(palette) {
            self.letters.clear();
        }
        for index in self.letters.len()..palette.len() {
            let code = Code(index as u32);
            let letter = if code == Code::NOTHING { None } else { query.sets.find_cell(palette.text(code)) };
            self.letters.push(letter.unwrap_or(SetId::ANY));
        }
    }

    /// Runs the automaton over the next rows.
    pub fn push(&mut self, block: Block<'_>, query: &Query, palette: &Palette) {
        self.learn_letters(query, palette);
        for cells in block.rows() {
            self.push_row(cells, query);
        }
    }

    fn push_row(&mut self, cells: Cells<'_>, query: &Query) {
        let row = self.first_row + self.pending.len();
        self.pending.push_back(Vec::new());
        let mut state = self.start;
        for (col, code) in cells.iter().enumerate() {
            state = self.step(state, code, Point { row, col }, Direction::EAST, query);
        }
        for (axis, direction) in Direction::DOWNWARD.into_iter().enumerate() {
            let mut states = std::mem::take(&mut self.spare_states);
            states.clear();
            states.reserve(cells.len());
            for (col, code) in cells.iter().enumerate() {
                let above = self.states[axis].get(col.wrapping_add_signed(-direction.step().right));
                let above = above.copied().unwrap_or(self.start);
                states.push(self.step(above, code, Point { row, col }, direction, query));
            }
            self.spare_states = std::mem::replace(&mut self.states[axis], states);
        }
    }

    #[inline(always)]
    fn step(&mut self, mut state: StateID, code: Code, at: Point, direction: Direction, query: &Query) -> StateID {
        let letter = self.letters[code.index()];
        if letter == SetId::ANY {
            return self.start;
        }
        for byte in letter_bytes(letter, self.digits) {
            state = self.automaton.next_state(Anchored::No, state, byte);
        }
        if self.automaton.is_match(state) {
            self.collect(state, at, direction, query);
        }
        state
    }

    /// Files the words that end at a point. One that was read backwards is anchored there, the others further back.
    fn collect(&mut self, state: StateID, end: Point, direction: Direction, query: &Query) {
        for index in 0..self.automaton.match_len(state) {
            // After the filler, each word is spelt forwards and then backwards.
            let spelling = self.automaton.match_pattern(state, index).as_u32() - 1;
            let (number, is_backwards) = (spelling / 2, spelling % 2 == 1);
            let word = &query.words[number as usize];
            let read_as = if is_backwards { direction.opposite() } else { direction };
            let back = direction.step().times(if is_backwards { 0 } else { word.cells.len() - 1 });
            if word.goes(read_as)
                && let Some(anchor) = Offset::from(end).minus(back).point()
            {
                self.pending[anchor.row - self.first_row].push(Hit::new(anchor, ShapeId::Word(number, read_as)));
            }
        }
    }

    /// Adds the hits of the next anchor rows to `hits`, in order.
    pub fn take(&mut self, rows: usize, hits: &mut Vec<Hit>) {
        self.first_row += rows;
        for mut row in self.pending.drain(..rows) {
            row.sort_unstable();
            hits.extend(row);
        }
    }
}
