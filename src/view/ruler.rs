//! The names of rows and columns at the edges of a view.

use unicode_width::UnicodeWidthStr;

use super::glyph::{Glyph, ScreenLine};
use crate::board::Axis;
use crate::error::Result;
use crate::place::Notation;
use crate::text::Output;

/// Writes each name at its terminal column, leaving out those that would touch the one before or pass `end`.
pub fn write(marks: impl Iterator<Item = Mark>, end: usize, out: &mut Output) -> Result<()> {
    let mut line = ScreenLine::new(out);
    let mut free_from = 0;
    for Mark { column, name, room } in marks {
        if column >= free_from && column + name.width() <= end {
            line.move_to(column);
            line.text(&name);
            free_from = line.width + room;
        }
    }
    line.end()
}

/// A name on a ruler, and the terminal column at which it starts.
pub struct Mark {
    pub column: usize,
    pub name: String,
    /// The number of spaces that must follow the name.
    pub room: usize,
}

/// The name of a row or a column, as a terminal can show it.
pub fn name(notation: &Notation, axis: Axis, index: usize) -> String {
    let name = notation.name(axis, index);
    if name.is_empty() { String::new() } else { Glyph::of(&name).text }
}

/// The width, in terminal columns, of the longest name among the first `rows` rows.
pub fn gutter(notation: &Notation, rows: usize) -> usize {
    // The longest number is at one end or the other.
    let step = if notation.number(Axis::Row, 0).is_some() { rows.saturating_sub(1).max(1) } else { 1 };
    (0..rows).step_by(step).map(|row| name(notation, Axis::Row, row).width()).max().unwrap_or(1)
}

/// Starts a line with the name of a row, at the right of its gutter.
pub fn write_row_name(notation: &Notation, row: usize, gutter: usize, line: &mut ScreenLine<'_>) {
    let name = name(notation, Axis::Row, row);
    line.skip(gutter.saturating_sub(name.width()));
    line.text(&name);
}
