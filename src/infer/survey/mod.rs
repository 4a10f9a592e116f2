//! Step 3: the rows and the notes of a sample, if its lines are split in one way.
//!
//! First come the *sure* rows: those of the commonest width, and blocks of another. They set the norm, and every other
//! line is a note if it is unlike them, or states their size.

mod headings;
mod measure;
mod sure_rows;

use std::collections::HashMap;
use std::ops::Range;

use super::export::Export;
use super::lines::{Line, Text};
use super::norm::Norm;
use super::words::{Splitting, is_fence, rule_mark};
use crate::board::Size;
use crate::format::{Boards, Margins, ReadOptions, Role};
use crate::text::Extent;

/// A line, as one splitting measures it.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    pub number: usize,
    pub text: &'a [u8],
    pub role: Role,
    /// The number of its cells, blank ones too.
    pub fields: usize,
    /// The number of its cells, without a blank end that only sets the line apart from the other rows.
    pub width: usize,
    /// The number of cells up to the last that is not blank.
    pub reach: usize,
    /// Whether the line is one of the rows that set the norm.
    pub is_sure: bool,
    pub states_size: bool,
}

impl Measured<'_> {
    /// Whether the line is a row, as far as is known.
    pub fn is_row(&self) -> bool {
        self.role == Role::Row
    }

    /// Whether the line is a row, or is a note only by its looks. A fence or a size leaves no doubt.
    pub fn may_be_row(&self) -> bool {
        matches!(self.role, Role::Row | Role::Note) && !self.states_size && !is_fence(self.text)
    }
}

/// Whether rows are expected to be equally wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Even,
    /// Rows may have any width, so a line's width says nothing about its role.
    Ragged,
}

/// The lines of a sample under one splitting.
pub struct Survey<'a> {
    pub lines: Vec<Measured<'a>>,
    pub norm: Norm,
    pub margins: Margins,
    /// Whether some line of only spaces was as long as the rows beside it.
    pub has_row_of_spaces: bool,
    /// Whether the rows are labelled tables inside an export, which leaves no doubt about the other lines.
    pub is_export: bool,
    /// Whether the input goes on after these lines.
    is_open: bool,
}

impl<'a> Survey<'a> {
    /// Finds the rows and the notes among `lines`, which are those of `text`.
    pub fn new(
        lines: &[Line<'a>],
        text: &Text<'_>,
        splitting: Splitting,
        margins: Margins,
        shape: Shape,
        options: &ReadOptions,
    ) -> Self {
        let norm = Norm::new(splitting);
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
        let mut survey = Self { lines, norm, margins, has_row_of_spaces: false, is_export: false, is_open };
        if survey.is_table() {
            survey.measure_words();
            survey.find_details_above(options.boards);
        } else {
            survey.measure_characters();
        }
        survey.find_numbered_titles();
        survey.find_sizes();
        survey.find_sure_rows(shape, options);
        survey.learn_norm();
        if options.boards == Boards::Many {
            for block in survey.blocks_of_cells() {
                survey.lines[block].iter_mut().for_each(|line| line.is_sure = true);
            }
        }
        survey.find_notes();
        survey
    }

    /// Measures the lines of an export, whose roles are settled.
    pub fn of_export(export: Export<'a>, text: &Text<'_>, splitting: Splitting, options: &ReadOptions) -> Self {
        let mut survey = Self::new(&export.lines, text, splitting, export.margins, Shape::Even, options);
        for (line, settled) in survey.lines.iter_mut().zip(&export.lines) {
            (line.role, line.is_sure) = (settled.role, settled.role == Role::Row);
        }
        survey.norm.drops_empty_rows = true;
        survey.norm.row_labels = export.row_labels;
        Self { is_export: true, ..survey }
    }

    /// How the lines are split into cells.
    pub fn splitting(&self) -> &Splitting {
        &self.norm.splitting
    }

    /// Whether cells are words, and not characters.
    pub fn is_table(&self) -> bool {
        self.splitting().delimiter.is_some()
    }

    /// The lines that are rows.
    pub fn rows(&self) -> impl Iterator<Item = &Measured<'a>> + Clone {
        self.lines.iter().filter(|line| line.is_row())
    }

    /// The rows that set the norm.
    pub fn sure_rows(&self) -> impl Iterator<Item = &Measured<'a>> + Clone {
        self.rows().filter(|line| line.is_sure)
    }

    /// The lines that are notes by their looks.
    pub fn notes(&self) -> impl Iterator<Item = &Measured<'a>> + Clone {
        self.lines.iter().filter(|line| line.role == Role::Note)
    }

    /// The runs of rows in which each belongs with the one above, by their indices. A comment does not end a run.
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

    /// The number of a run's rows, and the width of the widest.
    pub fn size_of(&self, run: &Range<usize>) -> Size {
        Size { rows: self.rows_of(run).count(), cols: self.rows_of(run).map(|row| row.width).max().unwrap_or(0) }
    }

    /// Whether a run may go on after the sample.
    pub fn is_cut_short(&self, run: &Range<usize>) -> bool {
        self.is_open && run.end == self.lines.len()
    }

    /// The rows right above and below the line with this index.
    pub fn rows_beside(&self, index: usize) -> impl Iterator<Item = &Measured<'a>> {
        let indices = index.checked_sub(1).into_iter().chain([index + 1]);
        indices.filter_map(|index| self.lines.get(index)).filter(|line| line.is_row())
    }

    /// The first words of the first sure rows: enough to see what words are like.
    pub fn first_words(&self) -> Vec<&'a [u8]> {
        self.sure_rows().take(20).flat_map(|row| self.splitting().words(row.text).into_iter().take(100)).collect()
    }

    /// In a table, the later blocks between blank lines that have only such words as the rows have. Each may be a small
    /// board, however short its lines are.
    pub fn blocks_of_cells(&self) -> Vec<Range<usize>> {
        let (mut blocks, mut start) = (Vec::new(), 0);
        let first_row = self.lines.iter().position(|line| line.is_row() && line.is_sure);
        let Some(first_row) = first_row.filter(|_| self.is_table()) else { return blocks };
        let has_only_cells = |line: &Measured<'_>| {
            line.may_be_row() && self.splitting().words(line.text).into_iter().all(|word| self.norm.could_be_cell(word))
        };
        for block in self.lines.split(|line| line.role == Role::Blank) {
            if first_row < start && block.iter().any(|line| !line.is_sure) && block.iter().all(has_only_cells) {
                blocks.push(start..start + block.len());
            }
            start += block.len() + 1;
        }
        blocks
    }

    /// Makes notes of the lines that are unlike the sure rows.
    fn find_notes(&mut self) {
        // A drawing with spaces may have words inside it.
        let may_hold_words = !self.is_table() && self.norm.alphabet.has(' ');
        // And if its last line is its only rule, that is the ground of the picture.
        let first_rule = self.rows().find(|line| rule_mark(line.text).is_some());
        let ground_line = first_rule.map(|rule| rule.number).filter(|&rule| self.rows().all(|row| row.number <= rule));
        let mut is_below_row = false;
        for line in &mut self.lines {
            if line.is_row() && !line.is_sure && line.reach > 0 {
                let is_in_drawing = is_below_row && may_hold_words;
                let is_note = if self.norm.is_sure_width(line.width) {
                    self.norm.is_note_of_any_width(line.text) && !is_in_drawing
                } else {
                    self.norm.is_note(line.text) && !(is_in_drawing && ground_line == Some(line.number))
                };
                if is_note {
                    line.role = Role::Note;
                }
            }
            is_below_row = line.is_row();
        }
    }
}

/// A width, and the number of lines that have it.
#[derive(Clone, Copy)]
pub struct Vote {
    pub width: usize,
    pub count: usize,
}

/// The width whose lines have the most cells in all. A width that two lines share beats any that only one has.
pub fn commonest(widths: impl Iterator<Item = usize>) -> Option<Vote> {
    let mut counts = HashMap::<usize, usize, foldhash::fast::RandomState>::default();
    // Most lines are as wide as the one above, so whole runs are counted.
    for run in Vec::from_iter(widths).chunk_by(|above, below| above == below) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let votes = counts.into_iter().map(|(width, count)| Vote { width, count });
    votes.max_by_key(|vote| (vote.count > 1, vote.width * vote.count, vote.width))
}
