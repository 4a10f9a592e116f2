//! The lines of a table as they were read, which its printer draws again.

use std::cell::RefCell;

use bstr::ByteSlice;

use super::shape::Shape;
use crate::board::{Texts, split_digits};
use crate::format::HeaderFields;

/// A table's shape, and its lines as far as they have been read.
pub struct Frame {
    pub shape: Shape,
    pub lines: RefCell<FrameLines>,
}

/// The lines of a table.
#[derive(Default)]
pub struct FrameLines {
    pub rows: Texts,
    pub rules: Texts,
    /// For each rule, the number of rows above it.
    pub rule_places: Vec<usize>,
    pub row_count: Option<RowCount>,
}

impl HeaderFields for Frame {
    /// A table's last rule is known only once all its rows have been read.
    fn minds_later_rows(&self) -> bool {
        true
    }
}

impl FrameLines {
    /// Adds a rule below the rows so far.
    pub fn push_rule(&mut self, line: &[u8]) {
        self.rules.push(line);
        self.rule_places.push(self.rows.len());
    }
}

/// The line in which psql or MySQL counts the rows below the header, such as `(2 rows)` or `2 rows in set (0.01 sec)`.
pub struct RowCount {
    opening: &'static str,
    /// What follows the word for rows.
    rest: Vec<u8>,
}

impl RowCount {
    /// The count that a line is, if it is true of a table with so many rows, the header among them.
    pub fn of(line: &[u8], rows: usize) -> Option<Self> {
        let opening = if line.starts_with(b"(") { "(" } else { "" };
        let (_, after_number) = split_digits(&line[opening.len()..]);
        let rest = after_number.strip_prefix(b" rows").or(after_number.strip_prefix(b" row"))?;
        let count = Self { opening, rest: rest.to_vec() };
        ((rest.trim_ascii_end() == b")" || rest.starts_with_str(" in set")) && count.line(rows) == line)
            .then_some(count)
    }

    /// The line for a table with so many rows.
    pub fn line(&self, rows: usize) -> Vec<u8> {
        let count = rows.saturating_sub(1);
        [format!("{}{count} {}", self.opening, if count == 1 { "row" } else { "rows" }).as_bytes(), &self.rest].concat()
    }
}
