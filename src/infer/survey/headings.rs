//! The notes that are known by their place above the rows: details, numbered titles and sizes.

use std::ops::Range;

use bstr::ByteSlice;

use super::{Measured, Survey};
use crate::board::Size;
use crate::format::csv::may_be_title;
use crate::format::size_note::states_size;
use crate::format::{Boards, Role};
use crate::infer::words::{few_integers, has_word, is_numbered_title};

/// An instrument may export so many lines above its table.
const MOST_DETAILS: usize = 200;
/// A size is looked for so far above its board.
const MOST_LINES_ABOVE: usize = 4;

impl Survey<'_> {
    /// Finds the titles, and the names with their values, that an export has above its table.
    pub(super) fn find_details_above(&mut self, boards: Boards) {
        let widest = self.rows().map(|line| line.reach).max().unwrap_or(0);
        let may_be_detail = |line: &Measured<'_>| {
            let is_narrow = line.reach <= 2 && line.reach < widest;
            // In a sparse table, a row may well have only its first fields filled.
            let stands_out = line.fields < widest || self.norm.drops_empty_rows;
            is_narrow
                && stands_out
                && self.norm.splitting.words(line.text).first().is_some_and(|name| may_be_title(name))
        };
        let first_lines = self.lines.iter().take(MOST_DETAILS);
        let count = first_lines.take_while(|line| !line.is_row() || may_be_detail(line)).count();
        let (above, table) = self.lines.split_at_mut(count);
        // A full first row shows where the table starts. It may lack its corner.
        let Some(first_row) = table.first().filter(|line| line.is_row() && line.reach + 1 >= widest) else { return };
        let mut is_set_apart = false;
        for line in above.iter_mut().rev() {
            is_set_apart |= line.role == Role::Blank;
            if !line.is_row() || line.fields == 1 {
                continue;
            }
            let is_title = line.reach == 1 && first_row.reach > 1;
            let is_narrower = line.fields + 1 < widest && !self.norm.splitting.is_blanks();
            // Where there are many boards, such a block is one of them.
            let is_detail = (is_narrower || is_set_apart) && boards == Boards::One;
            let name = self.norm.splitting.words(line.text)[0];
            let is_cell =
                || table.iter().take(MOST_DETAILS).any(|row| self.norm.splitting.words(row.text).contains(&name));
            if !(is_title || is_detail) || is_cell() || line.text.ends_with(b"\"\"") {
                return;
            }
            line.role = Role::Note;
        }
    }

    /// Finds titles such as `Level 1`, two words between blanks, which start a block where no other line is like them.
    pub(super) fn find_numbered_titles(&mut self) {
        if !self.norm.splitting.is_blanks() {
            return;
        }
        let is_like_title = |row: &Measured<'_>| {
            row.width == 2
                && row
                    .text
                    .split_once_str(" ")
                    .is_some_and(|(name, number)| has_word(name) && few_integers(number).is_some())
        };
        for block in self.blocks().into_iter().filter(|block| block.len() > 1) {
            if is_numbered_title(self.lines[block.start].text) && !self.rows_of(&block).skip(1).any(is_like_title) {
                self.lines[block.start].role = Role::Note;
            }
        }
    }

    /// Finds the lines of numbers that give the size of the rows below them.
    pub(super) fn find_sizes(&mut self) {
        if !self.rows().any(|line| few_integers(line.text).is_some()) {
            return;
        }
        let mut boards = self.runs(|above, line| above.width == line.width);
        // The rest of a block may be ragged, or as wide as the line.
        boards.extend(self.blocks().into_iter().map(|block| block.start + 1..block.end));
        if !self.is_table() {
            let has_two_figures = |line: &Measured<'_>| few_integers(line.text) > Some(1);
            boards.extend(
                self.runs(|above, line| above.width == line.width && has_two_figures(above) == has_two_figures(line)),
            );
        }
        for board in boards {
            self.find_sizes_above(&board);
        }
    }

    fn find_sizes_above(&mut self, board: &Range<usize>) {
        let size = self.size_of(board);
        for index in (board.start.saturating_sub(MOST_LINES_ABOVE)..board.start).rev() {
            let line = self.lines[index];
            if !line.is_row() {
                continue;
            }
            match few_integers(line.text) {
                None if line.width == size.cols => return,
                None => {}
                Some(figures) if self.could_be_row(index, figures, board, size) => return,
                Some(figures) if self.is_size(&line, figures, board, size) => {
                    self.lines[index] = Measured { role: Role::Note, states_size: true, ..line };
                    self.norm.size_figures = self.norm.size_figures.max(Some(figures));
                }
                Some(_) => {}
            }
        }
    }

    /// Whether a line of a few figures is as wide as the board below it, or goes on with one above.
    fn could_be_row(&self, index: usize, figures: usize, board: &Range<usize>, size: Size) -> bool {
        let line = &self.lines[index];
        let is_as_wide = line.width == size.cols;
        let is_indented = !self.is_table() && line.text.starts_with(b" ");
        if is_as_wide
            && (is_indented || self.norm.splitting.separator().is_some() || self.has_its_like(line, figures, board))
        {
            return true;
        }
        let above = self.lines[..index].last().filter(|above| above.is_row());
        above.is_some_and(|above| above.width == line.width) && line.width + 1 >= size.cols
    }

    /// Whether a board has what a line of figures is made of. Rows of digits have none of the blanks of a size.
    fn has_its_like(&self, line: &Measured<'_>, figures: usize, board: &Range<usize>) -> bool {
        let mut bytes = self.rows_of(board).flat_map(|row| row.text);
        if figures == 1 || self.is_table() {
            bytes.any(u8::is_ascii_digit)
        } else {
            bytes.any(|byte| !byte.is_ascii_digit() && line.text.contains(byte))
        }
    }

    fn is_size(&self, line: &Measured<'_>, figures: usize, board: &Range<usize>, size: Size) -> bool {
        // Of a board that goes on after the sample, only the width is known.
        let gives_width = || {
            let width = size.cols.to_string();
            size.cols > 1
                && line.text.fields_with(|mark| !mark.is_ascii_digit()).any(|figure| figure == width.as_bytes())
        };
        let agrees = self.is_cut_short(board) && gives_width()
            || (size.rows > 1 || size.rows == 1 && figures == 2) && states_size(line.text, size);
        let may_be_long_row = figures == 1 && !self.is_table() && line.width >= size.cols;
        agrees && !(may_be_long_row && self.has_its_like(line, figures, board))
    }
}
