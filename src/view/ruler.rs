//! The line of column numbers above a view.

use super::glyph::ScreenLine;
use crate::error::Result;
use crate::text::Output;

/// Writes each number at its terminal column, leaving out those that would touch the one before or pass `end`.
pub fn write(marks: impl Iterator<Item = Mark>, end: usize, out: &mut Output) -> Result<()> {
    let mut line = ScreenLine::new(out);
    let mut free_from = 0;
    for Mark { column, number, room } in marks {
        let text = number.to_string();
        if column >= free_from && column + text.len() <= end {
            line.move_to(column);
            line.text(&text);
            free_from = line.width + room;
        }
    }
    line.end()
}

/// A number on a ruler, and the terminal column at which it starts.
pub struct Mark {
    pub column: usize,
    pub number: usize,
    /// The spaces that must follow it.
    pub room: usize,
}
