//! The rows of which there is no doubt, and the norm that they set.

use std::ops::Range;

use super::{Measured, Shape, Survey, Vote, commonest};
use crate::format::ReadOptions;
use crate::infer::words::{
    WordCounts, few_integers, is_between_bars, is_comment, is_fence, is_number, is_prompt, is_prose, is_remark,
    is_scattered, is_wordy, rule_mark,
};
use crate::text::trim_blanks_end;

impl Survey<'_> {
    pub(super) fn find_sure_rows(&mut self, shape: Shape, options: &ReadOptions) {
        let is_table = self.is_table();
        let voters = self.voters();
        self.norm.is_separated = 2 * voters.len() > self.rows().count();
        let has_support = |vote: &Vote| vote.count > 1 || voters.len() == 1 || is_table;
        let usual = commonest(voters.iter().map(|&index| self.lines[index].width));
        let usual = usual.filter(|vote| shape == Shape::Even && has_support(vote));
        self.norm.width = usual.filter(|vote| is_table || 2 * vote.count > voters.len()).map(|vote| vote.width);

        let usual_width = usual.map(|vote| vote.width);
        let is_in_rectangle = self.find_rectangles(usual_width);
        for index in voters {
            let line = &mut self.lines[index];
            // A line that is wider only by its blank end has the usual width.
            if let Some(width) = usual_width.filter(|width| (line.reach..line.width).contains(width)) {
                line.width = width;
            }
            let is_drawn = || !is_wordy(line.text) && rule_mark(line.text).is_none() || is_scattered(line.text);
            line.is_sure = Some(line.width) == usual_width
                || is_in_rectangle[index]
                || if is_table { usual_width.is_none() } else { is_drawn() };
        }
        if let Some(width) = usual_width.filter(|_| is_table) {
            self.find_short_header(width, options);
        }
        if self.sure_rows().next().is_none() {
            self.take_all_rows();
        }
    }

    /// Whether a line would be a note among almost any rows.
    fn seems_note(&self, line: &[u8]) -> bool {
        if is_fence(line) {
            true
        } else if self.norm.splitting.is_blanks() {
            is_comment(line) || is_prompt(line) || is_remark(line) && self.has_numbers()
        } else if self.is_table() {
            is_comment(line)
        } else {
            is_prose(line) && !is_between_bars(line) || self.norm.is_like_spaced_size(line)
        }
    }

    /// Whether one of the first rows has only numbers.
    fn has_numbers(&self) -> bool {
        self.rows().take(10).any(|row| self.norm.splitting.words(row.text).into_iter().all(is_number))
    }

    /// The indices of the rows that have a say in what the usual width is.
    fn voters(&self) -> Vec<usize> {
        // Where all lines are prose or comments, that is what the rows are like.
        let has_others = self.rows().any(|line| !self.seems_note(line.text) && rule_mark(line.text).is_none());
        let has_say = |line: &Measured<'_>| {
            line.is_row() && (!self.is_table() || line.width > 1) && !(has_others && self.seems_note(line.text))
        };
        (0..self.lines.len()).filter(|&index| has_say(&self.lines[index])).collect()
    }

    /// For each line, whether it is in a run of equally wide rows that is too high to be an accident.
    fn find_rectangles(&self, usual_width: Option<usize>) -> Vec<bool> {
        let last_usual = self.rows().filter(|line| Some(line.width) == usual_width).last();
        let may_be_prose =
            self.norm.splitting.separator().is_some() || last_usual.is_some_and(|line| is_prose(line.text));
        let mut is_in_rectangle = vec![false; self.lines.len()];
        for run in self.runs(|above, line| above.width == line.width) {
            if run.len() >= self.least_height(&run)
                && (may_be_prose || !self.rows_of(&run).all(|line| is_prose(line.text)))
            {
                is_in_rectangle[run].fill(true);
            }
        }
        is_in_rectangle
    }

    fn least_height(&self, run: &Range<usize>) -> usize {
        let is_other_row = |line: &Measured<'_>| line.is_row() && (!self.is_table() || line.width != 1);
        let (above, below) = (self.lines[..run.start].last(), self.lines.get(run.end));
        if !above.is_some_and(is_other_row) && !below.is_some_and(is_other_row) {
            2
        } else if self.rows_of(run).all(|line| few_integers(line.text).is_some()) {
            // A few lines of numbers, such as a start and a goal, are often equally long.
            6
        } else {
            3
        }
    }

    /// Makes a sure row of the names above a table, if they lack only the corner.
    fn find_short_header(&mut self, width: usize, options: &ReadOptions) {
        let first_row = self.sure_rows().next().copied();
        let may_be_names = |line: &Measured<'_>| {
            line.width > 1
                || options.expects_labels()
                || self.norm.splitting.is_blanks()
                    && first_row
                        .is_some_and(|row| row.number == line.number + 1 && is_above_last_word(line.text, row.text))
        };
        if let Some(first) = self.lines.iter_mut().find(|line| line.is_row() && may_be_names(line))
            && first.width + 1 == width
        {
            first.is_sure |= options.expects_labels() || matches!(first.text, [b' ' | b'\t' | b'"', ..]);
        }
    }

    /// Makes sure rows of nearly all lines. With nothing to go by, each is as much a row as any other.
    fn take_all_rows(&mut self) {
        let takes_prose = self.is_table() || self.rows().all(|line| self.seems_note(line.text));
        for line in &mut self.lines {
            line.is_sure = !is_fence(line.text) && (takes_prose || !line.is_row() || !is_prose(line.text));
        }
    }

    pub(super) fn learn_norm(&mut self) {
        let (mut words, is_table) = (Vec::new(), self.is_table());
        let has_body = self.sure_rows().skip(1).any(|row| row.reach > 0);
        for (index, row) in self.lines.iter().filter(|line| line.is_row() && line.is_sure).enumerate() {
            self.norm.alphabet.add(trim_blanks_end(row.text));
            if self.norm.widths.last() != Some(&row.width) {
                self.norm.widths.push(row.width);
            }
            if is_table && self.norm.words.all < WordCounts::ENOUGH {
                self.norm.splitting.split(row.text, &mut words);
                // A header says nothing about the cells below it.
                if !(index == 0 && has_body && are_names(&words)) {
                    self.norm.words.add(&words);
                }
            }
        }
        self.norm.widths.sort_unstable();
        self.norm.widths.dedup();
    }
}

fn are_names(words: &[&[u8]]) -> bool {
    !words.iter().any(|word| is_number(word)) && words.iter().any(|word| word.len() > 1 && is_wordy(word))
}

/// Whether the one word of a line starts or ends where the last word of a row does. Any other may be a title.
fn is_above_last_word(line: &[u8], row: &[u8]) -> bool {
    let (line, row) = (trim_blanks_end(line), trim_blanks_end(row));
    let start = |text: &[u8]| text.iter().rposition(|&byte| byte == b' ');
    is_wordy(line) && start(line).is_some() && (line.len() == row.len() || start(line) == start(row))
}
