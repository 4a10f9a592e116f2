//! An Aho-Corasick automaton that is built as it runs.
//!
//! A state is a prefix that some spellings share. It gets its children, and its fallback, when it is first entered. So
//! a dictionary costs little more than reading it, unless the text is large enough to reach most of its states.

use std::ops::Range;

/// What spellings are made of. Letters below 64 are the quickest to look up.
pub type Letter = u32;

/// A state's index in its trie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StateId(u32);

impl StateId {
    /// The state before any letter.
    pub const START: Self = Self(0);
}

/// All that a step needs to know of a state.
#[derive(Clone, Copy)]
struct State {
    /// A bit for each letter below 64 that leads to a child.
    low_letters: u64,
    /// The index of the first child. Children lie side by side, in the order of their letters.
    first_child: u32,
    /// The longest proper suffix that is a state. `None` until the state has been entered.
    fallback: Option<StateId>,
    /// The longest suffix, proper or not, that is a whole spelling, or else the start.
    whole: StateId,
}

/// The rest of a state, kept apart so that more states fit the cache.
struct Branch {
    /// The last letter.
    letter: Letter,
    /// Where the state's spellings lie in the list. Once the state has been entered, only the spellings that end here.
    spellings: Range<u32>,
    children: u32,
}

struct Spelling {
    /// The spelling's index in the order in which spellings were added.
    number: u32,
    /// The range in `letters` of the spelling's letters that the trie has no states for yet.
    rest: Range<u32>,
}

/// Gathers the spellings of a [`Trie`].
#[derive(Default)]
pub struct Spellings {
    letters: Vec<Letter>,
    list: Vec<Spelling>,
}

impl Spellings {
    /// The most letters that all spellings together may have.
    pub const MOST_LETTERS: usize = u32::MAX as usize - 1;

    /// Adds a spelling that is not empty.
    pub fn push(&mut self, letters: impl Iterator<Item = Letter>) {
        let start = self.letters.len() as u32;
        self.letters.extend(letters);
        self.list.push(Spelling { number: self.list.len() as u32, rest: start..self.letters.len() as u32 });
    }
}

/// Finds every spelling in a text, a letter at a time.
pub struct Trie {
    spellings: Spellings,
    /// `states` and `branches` are both indexed by state.
    states: Vec<State>,
    branches: Vec<Branch>,
    /// The states that one step enters for the first time, the longest first.
    new_states: Vec<StateId>,
}

impl Trie {
    /// A trie with only its start entered.
    pub fn new(spellings: Spellings) -> Self {
        let all = 0..spellings.list.len() as u32;
        let mut trie = Self { spellings, states: Vec::new(), branches: Vec::new(), new_states: Vec::new() };
        trie.add_state(0, all);
        trie.enter(StateId::START, StateId::START);
        trie
    }

    /// The state after one more letter.
    #[inline(always)]
    pub fn step(&mut self, mut state: StateId, letter: Letter) -> StateId {
        loop {
            match self.child(state, letter) {
                Some(child) if self.state(child).fallback.is_some() => return child,
                Some(_) => return self.step_into_new_state(state, letter),
                None if state == StateId::START => return state,
                None => state = self.fallback(state),
            }
        }
    }

    /// Whether any spelling ends with the letter that led to a state.
    #[inline(always)]
    pub fn is_match(&self, state: StateId) -> bool {
        self.state(state).whole != StateId::START
    }

    /// Passes the numbers of the spellings that end with the letter that led to a state.
    pub fn each_match(&self, state: StateId, mut each: impl FnMut(u32)) {
        let mut whole = self.state(state).whole;
        while whole != StateId::START {
            for index in self.branches[whole.0 as usize].spellings.clone() {
                each(self.spellings.list[index as usize].number);
            }
            whole = self.state(self.fallback(whole)).whole;
        }
    }

    #[inline(always)]
    fn state(&self, id: StateId) -> &State {
        &self.states[id.0 as usize]
    }

    #[inline(always)]
    fn fallback(&self, entered: StateId) -> StateId {
        self.state(entered).fallback.unwrap_or(StateId::START)
    }

    #[inline(always)]
    fn child(&self, parent: StateId, letter: Letter) -> Option<StateId> {
        let State { low_letters, first_child, .. } = *self.state(parent);
        if let Some(bit) = 1_u64.checked_shl(letter) {
            return (low_letters & bit != 0).then(|| StateId(first_child + (low_letters & (bit - 1)).count_ones()));
        }
        let children = &self.branches[first_child as usize..][..self.branches[parent.0 as usize].children as usize];
        let index = children.binary_search_by_key(&letter, |child| child.letter).ok()?;
        Some(StateId(first_child + index as u32))
    }

    /// Enters a new child, after any new fallbacks of it, in a loop: recursion would be as deep as a word is long.
    #[cold]
    fn step_into_new_state(&mut self, mut parent: StateId, letter: Letter) -> StateId {
        let mut entered = loop {
            match self.child(parent, letter) {
                Some(child) if self.state(child).fallback.is_some() => break child,
                Some(child) => self.new_states.push(child),
                None => {}
            }
            if parent == StateId::START {
                break StateId::START;
            }
            parent = self.fallback(parent);
        };
        while let Some(state) = self.new_states.pop() {
            self.enter(state, entered);
            entered = state;
        }
        entered
    }

    /// Shares out a state's spellings among new children, by their next letters.
    fn enter(&mut self, id: StateId, fallback: StateId) {
        let Range { start, end } = self.branches[id.0 as usize].spellings;
        let Spellings { letters, list } = &mut self.spellings;
        let next_letter = |spelling: &Spelling| spelling.rest.clone().next().map(|index| letters[index as usize]);
        list[start as usize..end as usize].sort_unstable_by_key(next_letter);

        let (first_child, mut low_letters, mut ended) = (self.states.len() as u32, 0, start..start);
        let mut previous = None;
        for index in start..end {
            let spelling = &mut self.spellings.list[index as usize];
            let Some(letter) = spelling.rest.next().map(|index| self.spellings.letters[index as usize]) else {
                ended.end += 1;
                continue;
            };
            match self.branches.last_mut() {
                Some(child) if previous == Some(letter) => child.spellings.end += 1,
                _ => self.add_state(letter, index..index + 1),
            }
            low_letters |= 1_u64.unbounded_shl(letter);
            previous = Some(letter);
        }
        let whole = if ended.is_empty() { self.state(fallback).whole } else { id };
        self.states[id.0 as usize] = State { low_letters, first_child, fallback: Some(fallback), whole };
        let branch = &mut self.branches[id.0 as usize];
        branch.spellings = ended;
        branch.children = self.states.len() as u32 - first_child;
    }

    fn add_state(&mut self, letter: Letter, spellings: Range<u32>) {
        self.states.push(State { low_letters: 0, first_child: 0, fallback: None, whole: StateId::START });
        self.branches.push(Branch { letter, spellings, children: 0 });
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::sample::select;

    use super::*;
    use crate::testing::check_cases;

    fn trie_of(words: &[Vec<Letter>]) -> Trie {
        let mut spellings = Spellings::default();
        words.iter().for_each(|word| spellings.push(word.iter().copied()));
        Trie::new(spellings)
    }

    #[test]
    fn each_step_finds_the_spellings_that_end_there() {
        let letter = || select(&[0, 0, 0, 63, 63, 64, 64, 1000][..]);
        check_cases(500, 60, (vec(vec(letter(), 1..7), 0..30), vec(letter(), 0..80)), |(words, text)| {
            let (mut trie, mut state, mut most) = (trie_of(&words), StateId::START, 0);
            for end in 1..=text.len() {
                state = trie.step(state, text[end - 1]);
                let mut found = Vec::new();
                trie.each_match(state, |number| found.push(number as usize));
                found.sort_unstable();
                assert_eq!(found, Vec::from_iter((0..words.len()).filter(|&word| text[..end].ends_with(&words[word]))));
                assert_eq!(trie.is_match(state), !found.is_empty());
                most = most.max(found.len());
            }
            most > 1
        });
    }

    #[test]
    fn states_are_made_only_as_the_text_nears_them() {
        let words = Vec::from_iter((0..1000).map(|number| vec![number / 100, number / 10 % 10, number % 10]));
        let mut trie = trie_of(&words);
        trie.step(StateId::START, 7);
        assert_eq!(trie.states.len(), 1 + 10 + 10);
    }
}
