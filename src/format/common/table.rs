//! The warnings about boards whose words have a separator between them.

use super::Once;
use crate::board::Palette;
use crate::error::quote;
use crate::format::{Boards, Reading, Rows};

/// Watches the rows of a table.
pub struct TableChecks {
    /// Whether every row of the board so far ends in a separator.
    all_end_empty: bool,
    /// Whether a row of only separators would be news, and the line of the first.
    minds_empty_row: Once,
    empty_row: Option<usize>,
}

impl TableChecks {
    /// For an input whose settings are final.
    pub fn new(reading: &Reading) -> Self {
        let is_split = reading.settings.boards == Boards::Many && reading.settings.rows != Rows::Ragged;
        Self { all_end_empty: false, minds_empty_row: Once::only_if(is_split), empty_row: None }
    }

    /// Whether rows as wide as the last may pass unseen.
    pub fn is_quiet(&self, reading: &Reading) -> bool {
        let minds_ends = self.all_end_empty && reading.widths_warning.is_due();
        let minds_empty_row = self.minds_empty_row.is_due() && reading.boards() <= 1;
        !minds_ends && !minds_empty_row
    }

    /// Looks at the row that has just been cut, and checks its width.
    pub fn row(&mut self, line: usize, reading: &mut Reading, palette: &Palette) {
        let row = reading.cells.cells();
        let is_empty = |code| palette.text(code).is_empty();
        if row.len() > 1 && self.minds_empty_row.is_due() && row.iter().all(is_empty) {
            self.minds_empty_row.fire();
            self.empty_row = Some(line);
        }
        let (width, ends_empty) = (row.len(), row.iter().next_back().is_some_and(is_empty));
        let lacks_only_that = self.all_end_empty && reading.first_width() == Some(width + 1);
        if lacks_only_that && reading.widths_warning.fire() {
            let separator = quote(separator(reading));
            let remedy = "remove it from the end of each row, or use --ragged if rows may be short";
            let cause = format!("each row above ends in {separator}, which is read as one more, empty cell");
            reading.warn(line, format!("this row is one cell short, as {cause}"), remedy);
        }
        self.all_end_empty = ends_empty && (self.all_end_empty || reading.rows() == 0);
        reading.check_width(width, line);
    }

    /// Tells that the input has ended.
    pub fn end_input(&mut self, reading: &mut Reading) {
        if let Some(line) = self.empty_row.take()
            && reading.boards() == 1
        {
            let visible = separator(reading).trim_ascii().escape_ascii();
            let remedy = format!("if it separates boards, make it a blank line with sed 's/^[{visible}[:space:]]*$//'");
            reading.warn(line, "this row has only separators, and does not end the board", remedy);
        }
    }
}

fn separator(reading: &Reading) -> &[u8] {
    reading.layout.delimiter.as_ref().map_or(b"", |delimiter| delimiter.as_bytes())
}
