//! A board at full size, between rulers.

use std::collections::HashMap;

use anstyle::Style;

use super::glyph::{Glyphs, ScreenLine};
use super::ruler::{self, Mark};
use super::{Rgb, View};
use crate::board::{CellKind, Code, Point};
use crate::error::Result;
use crate::text::Output;
use crate::text::digit_count;

/// The layout of a board at full size.
pub struct FullView<'a> {
    view: &'a View<'a>,
    glyphs: Glyphs,
    /// The terminal columns of each column's cells, and of what stands on their two sides.
    widths: Vec<usize>,
    before: usize,
    after: usize,
    gutter: usize,
}

impl<'a> FullView<'a> {
    /// The lines that a title, the rulers and the legend take.
    pub const OTHER_LINES: usize = 3 + super::legend::MOST_LINES;

    /// Measures a board that has a row.
    pub fn new(view: &'a View<'a>) -> Result<Self> {
        let (mut glyphs, mut widths, base) = (Glyphs::default(), Vec::new(), view.notation.base());
        glyphs.measure(view.board, view.palette, &mut widths);
        let has_words = view.kind == CellKind::Words;
        // Characters get one width, so that the board keeps its shape. Words get room for their column's number.
        let widest = widths.iter().copied().max().unwrap_or(1);
        for (width, number) in widths.iter_mut().zip(base..) {
            *width = if has_words { digit_count(number).max(*width) } else { widest };
        }
        let before = usize::from(!view.has_color && !view.highlights.is_empty());
        let gutter = digit_count(view.board.size().rows - 1 + base) + 1;
        Ok(Self { view, glyphs, widths, before, after: before.max(has_words.into()), gutter })
    }

    /// The width of the view, in terminal columns.
    pub fn width(&self) -> usize {
        self.gutter + self.widths.iter().map(|width| self.before + width + self.after).sum::<usize>()
    }

    /// Writes the rulers and the rows. No ruler's number passes column `end`.
    pub fn write(&self, end: usize, out: &mut Output) -> Result<()> {
        let (view, base) = (self.view, self.view.notation.base());
        let columns = self.widths.iter().scan(self.gutter + self.before, |next, width| {
            Some(std::mem::replace(next, *next + self.before + width + self.after))
        });
        let marks = columns.zip(base..).map(|(column, number)| Mark { column, number, room: 0 });
        if view.kind == CellKind::Words {
            ruler::write(marks, end, out)?;
        } else {
            if self.widths.len() + base > 10 {
                ruler::write(marks.clone().filter(|mark| mark.number % 10 == 0), end, out)?;
            }
            ruler::write(marks.map(|mark| Mark { number: mark.number % 10, ..mark }), end, out)?;
        }
        let (mut styles, highlight) = (HashMap::new(), Rgb::HIGHLIGHT.as_background().bold().underline());
        for (row, cells) in view.board.rows().enumerate() {
            let mut line = ScreenLine::new(out);
            line.text(&format!("{:1$}", row + base, self.gutter - 1));
            line.skip(1);
            // Inner spaces are plain to see; those at the end are not.
            let last_ink = cells.iter().rposition(|code| code != Code::SPACE);
            for (col, (code, width)) in cells.iter().zip(&self.widths).enumerate() {
                if code == Code::TAIL {
                    continue;
                }
                let is_marked = view.highlights.contains(&Point { row, col });
                if view.has_color {
                    let own = *styles.entry(code).or_insert_with(|| view.colors.get(code).as_background());
                    line.paint(if is_marked { highlight } else { own });
                }
                let columns = if cells.at(col + 1) == Code::TAIL { 2 } else { 1 };
                let end = line.width + columns * (self.before + width + self.after);
                let has_brackets = is_marked && self.before > 0;
                if has_brackets {
                    line.text("[")
                } else {
                    line.skip(self.before)
                }
                if code == Code::SPACE && Some(col) < last_ink && view.kind != CellKind::Words {
                    line.skip(1);
                } else {
                    line.glyph(self.glyphs.get(code));
                }
                if has_brackets {
                    line.text("]");
                }
                line.move_to(end);
            }
            line.paint(Style::new());
            line.end()?;
        }
        Ok(())
    }
}
