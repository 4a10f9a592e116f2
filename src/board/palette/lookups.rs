//! Decides whether words are worth looking up.
//!
//! A look-up that finds its word is quick, and saves every later test of that word. One that adds a word costs about as
//! much as twenty. So where many words are new, as among measurements, look-ups pause. They are tried again after
//! ever longer pauses, in case the input has changed.

use crate::hooks;

/// Look-ups are judged each time that so many words were new. A smaller vocabulary is always looked up.
const TRIAL_WORDS: usize = 1 << 14;
/// They pause unless there were at least so many cells for each new word.
const CELLS_A_NEW_WORD: usize = 8;
/// The first pause lasts for so many cells for each word of a trial, and each later one is `GROWTH` times as long.
const FIRST_PAUSE: usize = 32;
const GROWTH: usize = 8;

/// The record of how often words have been new.
#[derive(Debug, Default)]
pub(super) struct Lookups {
    /// The new words and all cells of the current trial.
    new_words: usize,
    cells: usize,
    /// The length in cells of the latest pause, and how much of it is left.
    pause: usize,
    pause_left: usize,
}

impl Lookups {
    /// Whether words go without a look-up for now.
    #[inline]
    pub fn are_paused(&self) -> bool {
        self.pause_left > 0
    }

    /// Makes look-ups go on at once.
    pub fn end_pause(&mut self) {
        self.pause_left = 0;
    }

    /// Counts cells that have been read, whether new or not.
    #[inline]
    pub fn count_cells(&mut self, count: usize) {
        if self.are_paused() {
            self.pause_left = self.pause_left.saturating_sub(count);
        } else {
            self.cells = self.cells.saturating_add(count);
        }
    }

    /// Counts a word that was looked up in vain.
    pub fn count_new_word(&mut self) {
        let trial_words = if hooks::gives_up_soon() { 2 } else { TRIAL_WORDS };
        self.new_words += 1;
        if self.new_words < trial_words {
            return;
        }
        if self.cells < CELLS_A_NEW_WORD * trial_words {
            self.pause = self.pause.saturating_mul(GROWTH).max(FIRST_PAUSE * trial_words);
            self.pause_left = self.pause;
            hooks::trace("duplicates");
        }
        self.new_words = 0;
        self.cells = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads rows that each have one new word, and returns how many of them came during a pause.
    fn paused_rows(lookups: &mut Lookups, rows: usize, width: usize) -> usize {
        let mut paused = 0;
        for _ in 0..rows {
            if lookups.are_paused() {
                paused += 1;
            } else {
                lookups.count_new_word();
            }
            lookups.count_cells(width);
        }
        paused
    }

    #[test]
    fn look_ups_pause_while_many_words_are_new_and_come_back_when_few_are() {
        let mut lookups = Lookups::default();
        assert_eq!(paused_rows(&mut lookups, 100_000, 20), 0);
        assert!(paused_rows(&mut lookups, 1_000_000, 1) > 900_000);
        assert!(paused_rows(&mut lookups, 100_000, 100) < 50_000);
        assert!(!lookups.are_paused());
    }
}
