//! Matches a long list of words in one pass, with an Aho-Corasick automaton.
//!
//! The automaton knows each word forwards and backwards. One state runs along the row, and three for each column
//! run down, down to the right and down to the left, so no line of the board is ever assembled.

use std::collections::VecDeque;

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::nfa::contiguous::NFA;

use super::query::{Query, SetId, ShapeId};
use super::{Direction, Hit, Scanned};
use crate::board::{Cells, Code, Epoch, Palette};
use crate::error::{Error, Result};

pub struct WordMatcher {
    automaton: NFA,
    start: StateID,
    /// The bytes in a letter.
    digits: u32,
    /// By code, the word cell that it spells, or [`SetId::ANY`] for none.
    letters: Vec<SetId>,
    epoch: Epoch,
    /// For south-east, south and south-west, the state at each cell of the last row.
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

impl WordMatcher {
    pub fn new(query: &Query) -> Result<Self> {
        let digits = query.sets.len().ilog(128) + 1;
        let spell =
            |cells: &mut dyn Iterator<Item = &SetId>| cells.flat_map(|&cell| letter_bytes(cell, digits)).collect();
        let spellings = query
            .words
            .iter()
            .flat_map(|word| -> [Vec<u8>; 2] { [spell(&mut word.cells.iter()), spell(&mut word.cells.iter().rev())] });
        // The builder moves match states to the front, in quadratic time if nearly every state is one. A long first
        // spelling that never occurs puts enough others there.
        let filler = vec![0; 8 + query.words.iter().map(|word| word.cells.len()).sum::<usize>() / 8];
        let spellings = std::iter::once(filler).chain(spellings);
        let too_many = || Error::limit("the words are too many to search for at once; split the list");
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

    pub fn reset(&mut self) {
        self.states.iter_mut().for_each(Vec::clear);
        self.pending.clear();
        self.first_row = 0;
    }

    fn learn_letters(&mut self, query: &Query, palette: &Palette) {
        if self.epoch.has_passed(palette) {
            self.letters.clear();
        }
        for code in (self.letters.len()..palette.len()).map(|index| Code(index as u32)) {
            let letter = query.sets.find_cell(palette.text(code)).filter(|_| code != Code::NOTHING);
            self.letters.push(letter.unwrap_or(SetId::ANY));
        }
    }

    /// Runs the automaton over the next row.
    pub fn enter(&mut self, scanned: Scanned<'_>, cells: Cells<'_>) -> Result<()> {
        self.learn_letters(scanned.query, scanned.palette);
        self.pending.push_back(Vec::new());
        let mut state = self.start;
        for (col, code) in cells.iter().enumerate() {
            state = self.step(state, code, col, Direction::nth(0), scanned);
        }
        for axis in 0..self.states.len() {
            let direction = Direction::nth(axis + 1);
            let mut states = std::mem::take(&mut self.spare_states);
            states.clear();
            states.reserve(cells.len());
            for (col, code) in cells.iter().enumerate() {
                let above = self.states[axis].get(col.wrapping_add_signed(-direction.step().right));
                states.push(self.step(above.copied().unwrap_or(self.start), code, col, direction, scanned));
            }
            self.spare_states = std::mem::replace(&mut self.states[axis], states);
        }
        Ok(())
    }

    #[inline(always)]
    fn step(
        &mut self,
        state: StateID,
        code: Code,
        col: usize,
        direction: Direction,
        scanned: Scanned<'_>,
    ) -> aho_corasick::automaton::StateID {
        let letter = self.letters[code.index()];
        if letter == SetId::ANY {
            return self.start;
        }
        let state = letter_bytes(letter, self.digits)
            .fold(state, |state, byte| self.automaton.next_state(Anchored::No, state, byte));
        if self.automaton.is_match(state) {
            self.collect(state, col, direction, scanned);
        }
        state
    }

    /// Files the words that end at `col`. One that was read backwards is anchored here, the others further back.
    fn collect(&mut self, state: StateID, col: usize, direction: Direction, scanned: Scanned<'_>) {
        for index in 0..self.automaton.match_len(state) {
            let spelling = self.automaton.match_pattern(state, index).as_usize() - 1;
            let word = &scanned.query.words[spelling / 2];
            let (direction, steps_back) =
                if spelling % 2 == 0 { (direction, word.cells.len() - 1) } else { (direction.opposite(), 0) };
            if word.goes(direction) {
                let back = direction.step().times(steps_back);
                let hit =
                    Hit { col: col.wrapping_add_signed(-back.right), shape: ShapeId::of_word(spelling / 2, direction) };
                self.pending[scanned.row - back.down as usize - self.first_row].push(hit);
            }
        }
    }

    /// The hits of the next anchor row, in no order.
    pub fn take(&mut self) -> Vec<Hit> {
        self.first_row += 1;
        self.pending.pop_front().unwrap_or_default()
    }
}
