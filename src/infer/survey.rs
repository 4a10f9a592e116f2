//! Step 3: the rows and the notes of a sample, if its lines are cut in one way.
//!
//! First come the *sure* rows: those of the commonest width, and blocks of another. They set the norm, and every other
//! line is a note if it is unlike them, or states their size.

use std::collections::HashMap;
use std::ops::Range;

use bstr::ByteSlice;

use super::lines::{Line, Text};
use super::norm::{Alphabet, Norm};
use super::words::{
    Cut, WordCounts, few_integers, has_word, is_comment, is_fence, is_number, is_numbered_title, is_prompt, is_prose,
    is_wordy, rule_mark,
};
use crate::board::{CellBuf, Palette, Size};
use crate::format::csv::{Occupancy, may_be_title};
use crate::format::size_note::states_size;
use crate::format::{Boards, Cutter, Margins, Role, Settings};
use crate::text::{Extent, trim_blanks_end};

/// A line, as one cut sees it.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    pub number: usize,
    pub text: &'a [u8],
    pub role: Role,
    /// All its cells, those that count in finding the rows, and those up to the last that is not blank.
    pub fields: usize,
    pub width: usize,
    pub reach: usize,
    pub is_sure: bool,
    pub states_size: bool,
}

impl Measured<'_> {
    /// Whether it is a row, as far as is known.
    pub fn is_row(&self) -> bool {
        self.role == Role::Row
    }
}

/// Whether rows are expected to be equally wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Even,
    /// So a line's width says nothing about it.
    Ragged,
}

/// The lines of a sample under one cut.
pub struct Survey<'a> {
    pub cut: Cut,
    pub lines: Vec<Measured<'a>>,
    pub norm: Norm,
    pub margins: Margins,
    /// Whether some line of only spaces was as long as the rows beside it.
    pub has_row_of_spaces: bool,
    /// Whether the input goes on after these lines.
    is_open: bool,
}

impl<'a> Survey<'a> {
    /// Finds the rows and the notes among `lines`, which are those of `text`.
    pub fn new(
        lines: &[Line<'a>],
        text: &Text<'_>,
        cut: Cut,
        margins: Margins,
        shape: Shape,
        settings: &Settings,
    ) -> Self {
        let norm = Norm {
            cut: cut.clone(),
            width: None,
            widths: Vec::new(),
            alphabet: Alphabet::default(),
            words: WordCounts::default(),
            size_figures: None,
            drops_empty_rows: false,
            is_separated: false,
        };
        let measured = |&Line { number, text, role, .. }: &Line<'a>| Measured {
            number,
            text: margins.inside(text),
            role,
            fields: 0,
            width: 0,
            reach: 0,
            is_sure: false,
            states_size: false,
        };
        let (lines, is_open) = (lines.iter().map(measured).collect(), text.extent != Extent::Whole);
        let mut survey = Self { cut, lines, norm, margins, has_row_of_spaces: false, is_open };
        if survey.cut.delimiter.is_some() {
            survey.measure_words();
            survey.find_details_above(settings.boards);
        } else {
            survey.measure_characters();
        }
        survey.find_numbered_titles();
        survey.find_sizes();
        survey.find_sure_rows(shape, settings);
        survey.learn_norm();
        if settings.boards == Boards::Many {
            for block in survey.blocks_of_cells() {
                survey.lines[block].iter_mut().for_each(|line| line.is_sure = true);
            }
        }
        survey.find_notes();
        survey
    }

    /// The lines that are rows.
    pub fn rows(&self) -> impl Iterator<Item = &Measured<'a>> + Clone {
        self.lines.iter().filter(|line| line.is_row())
    }

    /// Those of them that set the norm.
    pub fn sure_rows(&self) -> impl Iterator<Item = &Measured<'a>> + Clone {
        self.rows().filter(|line| line.is_sure)
    }

    /// The lines that are notes by their looks.
    pub fn notes(&self) -> impl Iterator<Item = &Measured<'a>> + Clone {
        self.lines.iter().filter(|line| line.role == Role::Note)
    }

    /// The runs of rows in which each belongs with the one above, by their indices. A comment parts none.
    pub fn runs(&self, belong: impl Fn(&Measured<'_>, &Measured<'_>) -> bool) -> Vec<Range<usize>> {
        let (mut runs, mut is_open) = (Vec::<Range<usize>>::new(), false);
        for (index, line) in self.lines.iter().enumerate().filter(|(_, line)| line.role != Role::Comment) {
            match runs.last_mut() {
                Some(run) if is_open && line.is_row() && belong(&self.lines[run.end - 1], line) => run.end = index + 1,
                _ if line.is_row() => runs.push(index..index + 1),
                _ => {}
            }
            is_open = line.is_row();
        }
        runs
    }

    /// The runs of rows with nothing between them.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        self.runs(|_, _| true)
    }

    /// The rows of a run.
    pub fn rows_of(&self, run: &Range<usize>) -> impl DoubleEndedIterator<Item = &Measured<'a>> + Clone {
        self.lines[run.clone()].iter().filter(|line| line.is_row())
    }

    /// Whether a run may go on after the sample.
    pub fn is_cut(&self, run: &Range<usize>) -> bool {
        self.is_open && run.end == self.lines.len()
    }

    fn measure_characters(&mut self) {
        let (mut cutter, mut palette, mut cells) = (None, None, CellBuf::default());
        for line in self.lines.iter_mut().filter(|line| line.is_row()) {
            line.fields = line.text.len();
            if !line.text.is_ascii() {
                // Far quicker than a general search for graphemes.
                let cutter = cutter.get_or_insert_with(|| Cutter::of_characters(self.cut.characters));
                cells.clear();
                if cutter.cut(line.text, palette.get_or_insert_with(Palette::default), &mut cells).is_ok() {
                    line.fields = cells.len();
                }
            }
            line.reach = line.fields.saturating_sub(line.text.len() - trim_blanks_end(line.text).len());
            line.width = line.fields;
        }
        // Blanks at the ends of lines are a part of the board only where they make the lines more alike.
        if self.rows().any(|line| line.reach < line.fields) {
            let likeness =
                |width: fn(&Measured<'_>) -> usize| commonest(self.rows().map(width)).map(|(_, count)| count);
            if likeness(|line| line.reach) > likeness(|line| line.fields) {
                self.lines.iter_mut().filter(|line| line.reach > 0).for_each(|line| line.width = line.reach);
            }
        }
    }

    fn measure_words(&mut self) {
        let (mut words, mut occupancy) = (Vec::new(), Occupancy::default());
        for line in self.lines.iter_mut().filter(|line| matches!(line.role, Role::Row | Role::Blank)) {
            if trim_blanks_end(line.text).is_empty() {
                let has_separator = self.cut.separator().is_some_and(|separator| line.text.contains_str(separator));
                self.has_row_of_spaces |= line.is_row() && !has_separator;
                line.role = if has_separator { Role::Row } else { Role::Blank };
            }
            if line.is_row() {
                self.cut.split(line.text, &mut words);
                // A space after the last separator is padding.
                let spare = words
                    .iter()
                    .rev()
                    .enumerate()
                    .take_while(|(index, word)| {
                        word.is_empty()
                            || *index == 0
                                && words.len() > 2
                                && word.trim_ascii().is_empty()
                                && line.text.find_iter(" ").count() == word.len()
                    })
                    .count();
                (line.fields, line.width, line.reach) = (words.len(), words.len(), words.len() - spare);
                if words.len() > 1 {
                    occupancy.add(words.iter().enumerate().map(|(col, word)| col < line.reach && !word.is_empty()));
                }
            }
        }
        if !self.cut.has_quotes {
            return;
        }
        self.norm.drops_empty_rows = occupancy.drops_empty_rows();
        for line in self.lines.iter_mut().filter(|line| line.is_row()) {
            if line.reach == 0 && occupancy.drops_empty_rows() {
                line.role = Role::Blank;
            } else if occupancy.drops_last_column() {
                line.width = line.width.min(occupancy.reach);
            }
        }
    }

    /// Finds the titles, and the names with their values, that an export has above its table.
    fn find_details_above(&mut self, boards: Boards) {
        const MOST_DETAILS: usize = 200;
        let widest = self.rows().map(|line| line.reach).max().unwrap_or(0);
        let is_detail = |line: &Measured<'_>| {
            let is_narrow =
                line.reach <= 2 && line.reach < widest && (line.fields < widest || self.norm.drops_empty_rows);
            !line.is_row() || is_narrow && self.cut.words(line.text).first().is_some_and(|name| may_be_title(name))
        };
        let count = self.lines.iter().take(MOST_DETAILS).take_while(|line| is_detail(line)).count();
        let (above, table) = self.lines.split_at_mut(count);
        // A full first row shows where the table starts. It may lack its corner.
        let Some(first_row) = table.first().filter(|line| line.is_row() && line.reach + 1 >= widest) else { return };
        let mut is_set_apart = false;
        for line in above.iter_mut().rev() {
            is_set_apart |= line.role == Role::Blank;
            if !line.is_row() || line.fields == 1 {
                continue;
            }
            let name = self.cut.words(line.text)[0];
            let is_title = line.reach == 1 && first_row.reach > 1;
            let is_narrower = line.fields + 1 < widest && !self.cut.is_blanks();
            let recurs = || table.iter().take(MOST_DETAILS).any(|row| self.cut.words(row.text).contains(&name));
            // Where there are many boards, such a block is one of them.
            let is_detail = (is_narrower || is_set_apart) && boards == Boards::One;
            if !(is_title || is_detail) || recurs() || line.text.ends_with(b"\"\"") {
                return;
            }
            line.role = Role::Note;
        }
    }

    /// Between blanks, `Level 1` is two words. It is a title where it starts a block in which no other line is like it.
    fn find_numbered_titles(&mut self) {
        for block in if self.cut.is_blanks() { self.blocks() } else { Vec::new() } {
            let is_like_title = |row: &Measured<'_>| {
                row.width == 2 && has_word(row.text) && row.text.last().is_some_and(u8::is_ascii_digit)
            };
            if block.len() > 1
                && is_numbered_title(self.lines[block.start].text)
                && !self.rows_of(&block).skip(1).any(is_like_title)
            {
                self.lines[block.start].role = Role::Note;
            }
        }
    }

    /// Finds the lines of numbers that give the size of the rows below them.
    fn find_sizes(&mut self) {
        const MOST_LINES_ABOVE: usize = 4;
        if !self.rows().any(|line| few_integers(line.text).is_some()) {
            return;
        }
        let is_table = self.cut.delimiter.is_some();
        // The rest of a block may be ragged, or as wide as the line.
        let rests = self.blocks().into_iter().map(|block| block.start + 1..block.end);
        for run in Vec::from_iter(self.runs(|above, line| above.width == line.width).into_iter().chain(rests)) {
            let size = Size {
                rows: self.rows_of(&run).count(),
                cols: self.rows_of(&run).map(|row| row.width).max().unwrap_or(0),
            };
            for index in (run.start.saturating_sub(MOST_LINES_ABOVE)..run.start).rev() {
                let line = self.lines[index];
                let Some(figures) = few_integers(line.text).filter(|_| line.is_row()) else {
                    if line.is_row() && line.width == size.cols {
                        break;
                    }
                    continue;
                };
                // The rows may be digits, but then they have no blanks.
                let is_alike = |byte: &u8| {
                    if figures == 1 || is_table {
                        byte.is_ascii_digit()
                    } else {
                        line.text.contains(byte) && !byte.is_ascii_digit()
                    }
                };
                let has_digits_below = || self.rows_of(&run).any(|row| row.text.iter().any(is_alike));
                let could_be_row = line.width == size.cols && (is_table && !self.cut.is_blanks() || has_digits_below())
                    || index > 0
                        && self.lines[index - 1].is_row()
                        && self.lines[index - 1].width == line.width
                        && line.width + 1 >= size.cols;
                let is_size = self.is_cut(&run)
                    && size.cols > 1
                    && line
                        .text
                        .fields_with(|mark| !mark.is_ascii_digit())
                        .any(|figure| figure == size.cols.to_string().as_bytes())
                    || size.rows > 1 && states_size(line.text, size)
                    || size.rows == 1 && figures == 2 && states_size(line.text, size);
                if is_size
                    && !could_be_row
                    && (figures > 1 || is_table || line.width < size.cols || !has_digits_below())
                {
                    self.lines[index] = Measured { role: Role::Note, states_size: true, ..line };
                    self.norm.size_figures = Some(figures);
                } else if could_be_row {
                    break;
                }
            }
        }
    }

    fn find_sure_rows(&mut self, shape: Shape, settings: &Settings) {
        let is_table = self.cut.delimiter.is_some();
        let seems_note = |line: &Measured<'_>| {
            is_fence(line.text)
                || if is_table {
                    is_comment(line.text) || self.cut.is_blanks() && is_prompt(line.text)
                } else {
                    is_prose(line.text)
                }
        };
        let seeming_notes = Vec::from_iter(self.lines.iter().map(|line| line.is_row() && seems_note(line)));
        // Where all lines are prose or comments, that is what the rows are like.
        let has_others = self
            .lines
            .iter()
            .zip(&seeming_notes)
            .any(|(line, seems_note)| line.is_row() && !seems_note && rule_mark(line.text).is_none());
        let has_say = |index: usize| {
            self.lines[index].is_row()
                && !(seeming_notes[index] && has_others)
                && (!is_table || self.lines[index].width > 1)
        };
        let voters = Vec::from_iter((0..self.lines.len()).filter(|&index| has_say(index)));
        let usual = commonest(voters.iter().map(|&index| self.lines[index].width));
        self.norm.is_separated = 2 * voters.len() > self.rows().count();
        let (width, count) =
            usual.filter(|&(_, count)| shape == Shape::Even && (count > 1 || voters.len() == 1 || is_table)).unzip();
        let is_majority = count.is_some_and(|count| is_table || 2 * count > voters.len());
        self.norm.width = width.filter(|_| is_majority);

        let has_prose_rows =
            self.rows().filter(|line| Some(line.width) == width).last().is_some_and(|line| is_prose(line.text));
        let mut is_in_block = vec![false; self.lines.len()];
        let is_apart = |index: Option<usize>| {
            index
                .and_then(|index| self.lines.get(index))
                .is_none_or(|line| !line.is_row() || is_table && line.width == 1)
        };
        for run in self.runs(|above, line| above.width == line.width) {
            let is_whole_block = is_apart(run.start.checked_sub(1)) && is_apart(Some(run.end));
            // Two lines of numbers, such as a start and a goal, are often equally long.
            let least = if is_whole_block {
                2
            } else if self.rows_of(&run).all(|line| few_integers(line.text).is_some()) {
                6
            } else {
                3
            };
            let is_text =
                !has_prose_rows && self.cut.separator().is_none() && self.rows_of(&run).all(|line| is_prose(line.text));
            is_in_block[run.clone()].fill(run.len() >= least && !is_text);
        }
        for index in voters {
            let line = &mut self.lines[index];
            if width.is_some_and(|width| line.reach <= width && width < line.width) {
                line.width = width.unwrap_or(0);
            }
            let is_drawn = || !is_table && !is_wordy(line.text) && rule_mark(line.text).is_none();
            line.is_sure = Some(line.width) == width || is_in_block[index] || is_table && width.is_none() || is_drawn();
        }
        // Names above a table may lack a corner.
        if let Some(first) =
            self.lines.iter_mut().find(|line| line.is_row() && line.width > usize::from(!settings.has_labels))
            && is_table
            && Some(first.width + 1) == width
        {
            first.is_sure |= settings.has_labels || matches!(first.text[0], b' ' | b'\t' | b'"');
        }
        // With nothing to go by, each line is as much a row as any other.
        if self.sure_rows().next().is_none() {
            let has_word_rows =
                self.lines.iter().zip(&seeming_notes).any(|(line, seems_note)| line.is_row() && !seems_note);
            for (line, seems_note) in self.lines.iter_mut().zip(seeming_notes) {
                line.is_sure = !is_fence(line.text) && (is_table || !(seems_note && has_word_rows));
            }
        }
    }

    fn learn_norm(&mut self) {
        let mut words = Vec::new();
        let has_body = self.sure_rows().skip(1).any(|row| row.reach > 0);
        for (index, row) in self.lines.iter().filter(|line| line.is_row() && line.is_sure).enumerate() {
            self.norm.alphabet.add(trim_blanks_end(row.text));
            if self.norm.widths.last() != Some(&row.width) {
                self.norm.widths.push(row.width);
            }
            if self.cut.delimiter.is_some() && self.norm.words.all < WordCounts::ENOUGH {
                self.cut.split(row.text, &mut words);
                let is_header = index == 0
                    && has_body
                    && !words.iter().any(|word| is_number(word))
                    && words.iter().any(|word| word.len() > 1 && is_wordy(word));
                if !is_header {
                    self.norm.words.add(&words);
                }
            }
        }
        self.norm.widths.sort_unstable();
        self.norm.widths.dedup();
    }

    /// In a table, the later blocks between blank lines that have only such words as the rows have. Each may be a small
    /// board, however short its lines are.
    pub fn blocks_of_cells(&self) -> Vec<Range<usize>> {
        let (mut blocks, mut start) = (Vec::new(), 0);
        let first_row =
            self.lines.iter().position(|line| line.is_row() && line.is_sure).filter(|_| self.cut.delimiter.is_some());
        let has_only_cells = |line: &Measured<'_>| {
            let is_cell = |word: &[u8]| self.norm.could_be_cell(word);
            matches!(line.role, Role::Row | Role::Note)
                && !line.states_size
                && !is_fence(line.text)
                && self.cut.words(line.text).into_iter().all(is_cell)
        };
        for block in self.lines.split(|line| line.role == Role::Blank) {
            if first_row.is_some_and(|first| first < start)
                && block.iter().any(|line| !line.is_sure)
                && block.iter().all(has_only_cells)
            {
                blocks.push(start..start + block.len());
            }
            start += block.len() + 1;
        }
        blocks
    }

    fn find_notes(&mut self) {
        let mut is_below_row = false;
        for line in &mut self.lines {
            if line.is_row() && !line.is_sure && line.reach > 0 {
                let is_note = if self.norm.widths.binary_search(&line.width).is_ok() {
                    // A drawing with spaces may have words inside it.
                    self.norm.is_note_of_any_width(line.text)
                        && !(is_below_row && self.cut.delimiter.is_none() && self.norm.alphabet.has(' '))
                } else {
                    self.norm.is_note(line.text)
                };
                if is_note {
                    line.role = Role::Note;
                }
            }
            is_below_row = line.is_row();
        }
    }
}

/// The width that has the most cells, and how many lines have it. One that two lines share beats all that none do.
pub fn commonest(widths: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let (mut counts, mut last) = (HashMap::<_, _, foldhash::fast::RandomState>::default(), None);
    for width in widths {
        match &mut last {
            Some((same, count)) if *same == width => *count += 1,
            _ => {
                if let Some((width, count)) = last.replace((width, 1usize)) {
                    *counts.entry(width).or_default() += count;
                }
            }
        }
    }
    let last = last?;
    if counts.is_empty() {
        return Some(last);
    }
    *counts.entry(last.0).or_default() += last.1;
    counts.into_iter().max_by_key(|&(width, count): &(usize, usize)| (count > 1, width * count, width))
}
