//! Counts the cells of each line.

use bstr::ByteSlice;

use super::{Measured, Survey, commonest};
use crate::board::{CellBuf, CellKind, Palette};
use crate::format::csv::Occupancy;
use crate::format::{Role, Splitter};
use crate::text::trim_blanks_end;

impl Survey<'_> {
    pub(super) fn measure_characters(&mut self) {
        let mut counter = CharacterCounter { kind: self.norm.splitting.characters, splitter: None, last: None };
        for line in self.lines.iter_mut().filter(|line| line.is_row()) {
            line.fields = counter.count(line.text);
            line.reach = line.fields.saturating_sub(line.text.len() - trim_blanks_end(line.text).len());
            line.width = line.fields;
        }
        // Blanks at the ends of lines are a part of the board only where they make the lines more alike.
        if self.rows().any(|line| line.reach < line.fields) {
            let alike = |width: fn(&Measured<'_>) -> usize| commonest(self.rows().map(width)).map(|vote| vote.count);
            if alike(|line| line.reach) > alike(|line| line.fields) {
                self.lines.iter_mut().filter(|line| line.reach > 0).for_each(|line| line.width = line.reach);
            }
        }
    }

    pub(super) fn measure_words(&mut self) {
        let (mut words, mut occupancy) = (Vec::new(), Occupancy::default());
        for line in self.lines.iter_mut().filter(|line| matches!(line.role, Role::Row | Role::Blank)) {
            // A line of tabs may be a row of empty words, and one of spaces is none.
            if trim_blanks_end(line.text).is_empty() {
                let has_separator =
                    self.norm.splitting.separator().is_some_and(|separator| line.text.contains_str(separator));
                self.has_row_of_spaces |= line.is_row() && !has_separator;
                line.role = if has_separator { Role::Row } else { Role::Blank };
            }
            if line.is_row() {
                self.norm.splitting.split(line.text, &mut words);
                (line.fields, line.width, line.reach) = (words.len(), words.len(), reach(line.text, &words));
                if words.len() > 1 {
                    occupancy.add(words.iter().enumerate().map(|(col, word)| col < line.reach && !word.is_empty()));
                }
            }
        }
        if self.norm.splitting.has_quotes {
            self.drop_empty_edges(&occupancy);
        }
    }

    fn drop_empty_edges(&mut self, occupancy: &Occupancy) {
        self.norm.drops_empty_rows = occupancy.drops_empty_rows();
        for line in self.lines.iter_mut().filter(|line| line.is_row()) {
            if line.reach == 0 && occupancy.drops_empty_rows() {
                line.role = Role::Blank;
            } else if occupancy.drops_last_column() {
                line.width = line.width.min(occupancy.reach);
            }
        }
    }
}

/// Counts characters far quicker than a general search for graphemes does.
struct CharacterCounter<'a> {
    kind: CellKind,
    /// Made for the first line that is not ASCII.
    splitter: Option<(Splitter, Palette)>,
    /// The last line that was split, and its count.
    last: Option<(&'a [u8], usize)>,
}

impl<'a> CharacterCounter<'a> {
    fn count(&mut self, line: &'a [u8]) -> usize {
        if line.is_ascii() {
            return line.len();
        }
        // Lines of as many bytes and code points are rows of one board, so a mark that combines would change nothing.
        let code_points = |text: &[u8]| text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        if let Some((last, count)) = self.last
            && last.len() == line.len()
            && code_points(last) == code_points(line)
            && !line.ends_with(b" ")
        {
            return count;
        }
        let (splitter, palette) =
            self.splitter.get_or_insert_with(|| (Splitter::of_characters(self.kind), Palette::default()));
        let mut cells = CellBuf::default();
        let count = splitter.split(line, palette, &mut cells).map_or(line.len(), |_| cells.len());
        self.last = Some((line, count));
        count
    }
}

/// The number of a line's words up to the last that is filled.
fn reach(line: &[u8], words: &[&[u8]]) -> usize {
    // Spaces after the last separator are padding, unless the row has others, as a map with floors does.
    let is_padding = |last: &[u8]| last.trim_ascii().is_empty() && line.find_iter(" ").count() == last.len();
    let words = match words.split_last() {
        Some((last, others)) if others.len() > 1 && is_padding(last) => others,
        _ => words,
    };
    words.iter().rposition(|word| !word.is_empty()).map_or(0, |last| last + 1)
}
