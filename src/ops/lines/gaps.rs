//! The gap before each mark of a row: how far it can shrink, and the row with its gaps resized.

use std::ops::Range;

use bstr::ByteSlice;

use super::arms::has_right_arm;
use super::marks::Mark;
use crate::text::first_line;
use crate::text::screen::{Screen, Shown};

/// What gaps are made of, besides spaces.
pub const HORIZONTALS: [char; 11] = ['─', '━', '═', '┄', '┅', '┈', '┉', '╌', '╍', '-', '='];
/// The arrowheads that may stand between a horizontal line and its mark.
const ARROWHEADS: [char; 4] = ['>', '►', '▶', '→'];
/// The marks that no horizontal line joins.
pub const WALLS: [char; 4] = ['│', '┃', '║', '|'];

/// A line, column by column.
pub struct Columns<'a> {
    /// The line, with its line end.
    line: &'a [u8],
    cells: Vec<Cell>,
}

struct Cell {
    /// The character, if the bytes are just that one. A cluster, a stray byte or DEC's line drawing is never in a gap.
    character: Option<char>,
    bytes: Range<usize>,
}

/// A run of one character, which may be empty.
struct Gap {
    fill: char,
    columns: Range<usize>,
    /// The width that the gap cannot shrink below.
    least_width: usize,
}

impl<'a> Columns<'a> {
    /// Reads a line that comes with its end.
    pub fn read(line: &'a [u8]) -> Self {
        let mut cells = Vec::new();
        Screen::default().scan(first_line(line).text, |piece| {
            if let Shown::Ascii(_) = piece.shown {
                cells.extend(piece.bytes.map(|at| Cell { character: Some(line[at].into()), bytes: at..at + 1 }));
                return;
            }
            let bytes = &line[piece.bytes.clone()];
            let is_as_written = match piece.shown {
                Shown::Grapheme { text, .. } => text == bytes,
                _ => true,
            };
            let (first, len) = bstr::decode_utf8(bytes);
            let character = first.filter(|_| is_as_written && len == bytes.len());
            cells.extend((0..piece.shown.width()).map(|_| Cell { character, bytes: piece.bytes.clone() }));
        });
        Self { line, cells }
    }

    /// The character in each column, or U+FFFD where a column holds anything but one plain character.
    pub fn characters(&self) -> Vec<char> {
        self.cells.iter().map(|cell| cell.character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }

    /// The number of tabs before a column.
    pub fn tabs_before(&self, column: usize) -> usize {
        self.line[..self.cells[column].bytes.start].find_iter("\t").count()
    }

    /// By how many columns the gap before one of the line's marks can shrink.
    pub fn slack(&self, mark: Mark) -> usize {
        let gap = self.gap(mark);
        gap.columns.len() - gap.least_width
    }

    /// Writes the line with each mark at its new column. No gap may have to shrink by more than its slack.
    /// Returns `None` if spaces would have to go into a drawn line, or into code.
    pub fn rewrite(&self, moves: &[Move], output: &mut Vec<u8>) -> Option<()> {
        let mut copied = 0;
        let mut last_shift = 0;
        for &Move { mark, to } in moves {
            let gap = self.gap(mark);
            let shift = to.cast_signed() - mark.column.cast_signed();
            let growth = shift - last_shift;
            last_shift = shift;
            if growth > 0 && gap.fill == ' ' && self.is_joined_on_left(mark) {
                return None;
            }
            let cells = &self.cells[gap.columns];
            if growth < 0 {
                // Cell by cell, since there may be colour codes between them.
                for cell in &cells[cells.len() - growth.unsigned_abs()..] {
                    output.extend_from_slice(&self.line[copied..cell.bytes.start]);
                    copied = cell.bytes.end;
                }
            } else {
                let end = cells.last().map_or(self.cells[mark.column].bytes.start, |last| last.bytes.end);
                output.extend_from_slice(&self.line[copied..end]);
                output.extend(gap.fill.to_string().repeat(growth.unsigned_abs()).bytes());
                copied = end;
            }
        }
        output.extend_from_slice(&self.line[copied..]);
        Some(())
    }

    /// Whether a mark belongs to the character before it: the end of a line, or code such as `?└`.
    fn is_joined_on_left(&self, mark: Mark) -> bool {
        match self.before(mark.column) {
            None | Some(' ' | '\t') => false,
            Some(neighbour) => is_piece_of_line(neighbour) || !WALLS.contains(&mark.character),
        }
    }

    fn gap(&self, mark: Mark) -> Gap {
        self.line_gap(mark).unwrap_or_else(|| self.space_gap(mark))
    }

    fn line_gap(&self, mark: Mark) -> Option<Gap> {
        let mut end = mark.column;
        if ARROWHEADS.contains(&self.before(end)?) {
            end -= 1;
        }
        let fill = self.before(end).filter(|fill| HORIZONTALS.contains(fill))?;
        let columns = self.run_before(end, fill);
        // One dash before a wall is more likely text.
        if WALLS.contains(&mark.character) && columns.len() < 2 {
            return None;
        }
        // With only one dash beside it, a `+` would be a corner no more.
        let is_at_plus = mark.character == '+' || self.before(columns.start) == Some('+');
        let least_width = if is_at_plus { columns.len().min(2) } else { 1 };
        Some(Gap { fill, columns, least_width })
    }

    fn space_gap(&self, mark: Mark) -> Gap {
        let columns = self.run_before(mark.column, ' ');
        let neighbour = self.before(columns.start);
        if columns.is_empty() {
            let continues_a_line = neighbour.is_some_and(has_right_arm) && !WALLS.contains(&mark.character);
            return Gap { fill: if continues_a_line { '─' } else { ' ' }, columns, least_width: 0 };
        }
        // A space stays to part the mark from the text, unless there is none or a tab does that.
        let can_vanish = columns.start == 0 || neighbour == Some('\t');
        Gap { fill: ' ', columns, least_width: if can_vanish { 0 } else { 1 } }
    }

    /// The character just before a column.
    fn before(&self, column: usize) -> Option<char> {
        self.cells[..column].last()?.character
    }

    /// The columns of the run of `fill` that ends just before `end`.
    fn run_before(&self, end: usize, fill: char) -> Range<usize> {
        let width = self.cells[..end].iter().rev().take_while(|cell| cell.character == Some(fill)).count();
        end - width..end
    }
}

/// Whether a character would join a mark on its right.
fn is_piece_of_line(character: char) -> bool {
    has_right_arm(character)
        || HORIZONTALS.contains(&character)
        || ARROWHEADS.contains(&character)
        || "+_<".contains(character)
}

/// A mark, and the column where it belongs.
#[derive(Clone, Copy)]
pub struct Move {
    pub mark: Mark,
    pub to: usize,
}
