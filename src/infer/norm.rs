//! What the sure rows of a sample are like, and which other lines are too unlike them to be rows.
//!
//! A norm outlives its sample: the lines after the sample are held to the norm too.

use std::collections::HashSet;

use bstr::ByteSlice;

use super::words::{
    Splitting, WordCounts, few_integers, has_word, ink, is_between_bars, is_comment, is_fence, is_heading, is_number,
    is_prompt, is_prose, is_remark, is_scattered, is_varied, is_wordy, rule_mark,
};
use crate::format::Role;
use crate::records::unquoted;
use crate::text::trim_blanks_end;

/// The characters that some rows have.
#[derive(Clone)]
pub struct Alphabet {
    ascii: [bool; 128],
    others: HashSet<char, foldhash::fast::RandomState>,
    /// The total length of those rows, in bytes.
    seen: usize,
}

impl Default for Alphabet {
    fn default() -> Self {
        Self { ascii: [false; 128], others: HashSet::default(), seen: 0 }
    }
}

impl Alphabet {
    /// Adds the characters of a row.
    pub fn add(&mut self, row: &[u8]) {
        self.seen += row.len();
        if row.is_ascii() {
            return row.iter().for_each(|&byte| self.ascii[usize::from(byte & 127)] = true);
        }
        for mark in row.chars() {
            match self.ascii.get_mut(mark as usize) {
                Some(is_seen) => *is_seen = true,
                None => drop(self.others.insert(mark)),
            }
        }
    }

    /// Whether a row has had this character.
    pub fn has(&self, mark: char) -> bool {
        self.ascii.get(mark as usize).copied().unwrap_or_else(|| self.others.contains(&mark))
    }

    fn marks(&self) -> impl Iterator<Item = char> {
        (0..128u8).map(char::from).filter(|&mark| self.has(mark)).chain(self.others.iter().copied())
    }

    /// Whether the rows are so many that a character which they lack is a stranger.
    fn is_complete(&self) -> bool {
        self.seen >= 3 * self.marks().count().max(3)
    }

    /// Whether the rows are letters, and a line is letters in the cases that they have, as in a word search.
    fn has_letters_like(&self, line: &[u8]) -> bool {
        let has_case_of = |letter: char| self.marks().any(|mark| mark.is_uppercase() == letter.is_uppercase());
        self.marks().all(char::is_alphabetic) && line.chars().all(|mark| mark.is_alphabetic() && has_case_of(mark))
    }

    /// Whether the rows lack most of a line's characters.
    fn lacks_most(&self, line: &[u8]) -> bool {
        2 * ink(line).filter(|&mark| !self.has(mark)).count() > ink(line).count()
    }
}

/// What the rows are like.
#[derive(Clone)]
pub struct Norm {
    pub splitting: Splitting,
    /// The width that most rows have. `None` if they are ragged.
    pub width: Option<usize>,
    /// The widths of the sure rows, sorted and each once.
    pub widths: Vec<usize>,
    pub alphabet: Alphabet,
    pub words: WordCounts,
    /// The most numbers in a line that states a size, if there is such a line.
    pub size_figures: Option<usize>,
    /// Whether a row of only separators is a blank line.
    pub drops_empty_rows: bool,
    /// Whether most lines have the separator.
    pub is_separated: bool,
    /// In an export of plates, the labels that the rows of each have.
    pub row_labels: Option<Vec<Vec<u8>>>,
}

impl Norm {
    /// The norm before any row has been seen.
    pub fn new(splitting: Splitting) -> Self {
        Self {
            splitting,
            width: None,
            widths: Vec::new(),
            alphabet: Alphabet::default(),
            words: WordCounts::default(),
            size_figures: None,
            drops_empty_rows: false,
            is_separated: false,
            row_labels: None,
        }
    }

    /// Whether some sure row is so wide.
    pub fn is_sure_width(&self, width: usize) -> bool {
        self.widths.binary_search(&width).is_ok()
    }

    /// The role of a line after the sample.
    pub fn role(&self, line: &[u8]) -> Role {
        let is_sure_width = || self.is_sure_width(self.splitting.width(line));
        if let Some(separator) = self.splitting.separator()
            && line.contains_str(separator)
            && line.iter().all(|byte| *byte == b' ' || separator.contains(byte))
        {
            return if self.drops_empty_rows && !line.contains(&b' ') { Role::Blank } else { Role::Row };
        }
        if trim_blanks_end(line).is_empty() {
            return if self.splitting.delimiter.is_none() && is_sure_width() { Role::Row } else { Role::Blank };
        }
        if let Some(labels) = &self.row_labels {
            return if self.is_in_plate(line, labels) { Role::Row } else { Role::Note };
        }
        // Most lines have only characters that the rows have, and so need not be measured.
        if self.splitting.delimiter.is_none() && self.has_only_known_marks(line) {
            return Role::Row;
        }
        let is_note = if is_sure_width() { self.is_note_of_any_width(line) } else { self.is_note(line) };
        if is_note { Role::Note } else { Role::Row }
    }

    /// Whether a line of an export has the label of a row, or is nearly as full as a row, or is all numbers.
    fn is_in_plate(&self, line: &[u8], labels: &[Vec<u8>]) -> bool {
        let words = self.splitting.words(line);
        let words = Vec::from_iter(words.into_iter().map(unquoted).filter(|word| !word.is_empty()));
        let is_full = words.len() + 1 >= self.width.unwrap_or(0) && words.first().is_none_or(|name| !has_word(name));
        words.first().is_some_and(|name| labels.iter().any(|label| label == name))
            || is_full
            || words.len() > 2 && words[1..].iter().all(|word| is_number(word))
    }

    /// Whether a word is of the kind that the rows have.
    pub fn could_be_cell(&self, word: &[u8]) -> bool {
        if self.words.are_numbers() {
            is_number(word)
        } else if self.words.are_characters() {
            self.splitting.length(word) <= 1
        } else {
            !is_prose(word)
        }
    }

    fn has_only_known_marks(&self, line: &[u8]) -> bool {
        line.chars().all(|mark| self.alphabet.has(mark))
    }

    /// Whether a line is a note although it is as wide as a row.
    pub fn is_note_of_any_width(&self, line: &[u8]) -> bool {
        if self.splitting.is_blanks() {
            let is_about_numbers = self.words.are_numbers() && is_remark(line);
            let is_comment = line.starts_with(b"# ") && is_comment(line) && has_word(line);
            return is_fence(line)
                || is_about_numbers
                || self.words.are_of_one_kind() && (is_comment || is_prompt(line));
        }
        if self.splitting.delimiter.is_some() {
            return is_fence(line);
        }
        let is_strange = |mark: char| mark.is_ascii_digit() || !self.alphabet.has(mark);
        is_fence(line) && !self.alphabet.has('`')
            || self.is_like_spaced_size(line) && !self.alphabet.has(' ')
            || is_heading(line) && ink(line).all(is_strange)
    }

    /// Whether a line has as many figures as those that state a size, as the `0 0` has that ends a list of boards.
    fn is_like_size(&self, line: &[u8]) -> bool {
        let may_be_digits = self.size_figures == Some(1) && line.trim_ascii().len() > 2;
        self.size_figures.is_some() && !may_be_digits && few_integers(line) == self.size_figures
    }

    /// Whether a line is like one that states a size, and has a space between its figures.
    pub fn is_like_spaced_size(&self, line: &[u8]) -> bool {
        self.is_like_size(line) && line.trim_ascii().contains(&b' ')
    }

    /// Whether a line that is not as wide as the sure rows is a note.
    pub fn is_note(&self, line: &[u8]) -> bool {
        let is_note = if self.splitting.delimiter.is_some() {
            self.is_note_in_table(line)
        } else {
            self.is_note_among_characters(line)
        };
        is_note || self.is_like_size(line) || self.is_note_of_any_width(line)
    }

    fn is_note_among_characters(&self, line: &[u8]) -> bool {
        if is_scattered(line) {
            return false;
        }
        let (alphabet, line) = (&self.alphabet, line.trim_ascii());
        if !is_wordy(line) || is_between_bars(line) {
            return self.width.is_some() && rule_mark(line).is_some_and(|mark| !alphabet.has(mark));
        }
        let is_phrase = line.contains(&b' ') && !alphabet.has(' ');
        let has_walls = [ink(line).next(), line.chars().next_back()]
            .iter()
            .flatten()
            .all(|&mark| alphabet.has(mark) && !mark.is_alphanumeric());
        let is_figure = few_integers(line).is_some();
        let is_known = alphabet.is_complete()
            || is_figure && !alphabet.marks().any(|mark| mark.is_ascii_digit())
            || has_word(line) && !alphabet.marks().any(char::is_alphanumeric);
        let is_strange =
            (is_figure || is_varied(line)) && alphabet.lacks_most(line) && !alphabet.has_letters_like(line);
        !has_walls && (is_phrase || is_known && is_strange)
    }

    fn is_note_in_table(&self, line: &[u8]) -> bool {
        let words = self.splitting.words(line);
        let Some(width) = self.width else {
            return is_comment(line) || words.len() == 1 && self.is_separated && is_prose(line);
        };
        let is_long_word = |word: &&&[u8]| word.chars().filter(|mark| mark.is_alphabetic()).nth(1).is_some();
        let is_phrase = self.words.are_of_one_kind()
            && words.iter().any(|word| is_long_word(&word))
            && 2 * words.iter().filter(is_long_word).count() >= words.len();
        let is_stray_figures = few_integers(line).is_some() && (2 * words.len() <= width || self.words.numbers == 0);
        words.len() == 1 || is_comment(line) || is_phrase || is_stray_figures
    }
}
