//! A board at full size, between rulers.

use std::collections::HashMap;

use anstyle::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::glyph::{GlyphWidths, ScreenLine};
use super::ruler::{self, Mark};
use super::{Rgb, View};
use crate::board::{Axis, CellKind, Code, Point};
use crate::error::Result;
use crate::text::Output;

/// The layout of a board at full size.
pub struct FullView<'a> {
    view: &'a View<'a>,
    /// The width of each column's cells, and of the padding before and after each cell, in terminal columns.
    widths: Vec<usize>,
    before: usize,
    after: usize,
    gutter: usize,
}

impl<'a> FullView<'a> {
    /// The lines that a title, the rulers and the legend take.
    pub const OTHER_LINES: usize = 3 + super::legend::MOST_LINES;

    /// Lays out a board, which must have a row.
    pub fn new(view: &'a View<'a>) -> Self {
        let mut widths = Vec::new();
        GlyphWidths::default().measure(view.board, view.palette, &mut widths);
        let has_words = view.kind == CellKind::Words;
        // Characters get one width, so that the board keeps its shape. Words get room for their column's name.
        let widest = widths.iter().copied().max().unwrap_or(1);
        for (col, width) in widths.iter_mut().enumerate() {
            *width = if has_words { ruler::name(view.notation, Axis::Column, col).width().max(*width) } else { widest };
        }
        let before = usize::from(!view.has_color && !view.highlights.is_empty());
        let gutter = ruler::gutter(view.notation, view.board.size().rows) + 1;
        Self { view, widths, before, after: before.max(has_words.into()), gutter }
    }

    /// The width of the view, in terminal columns.
    pub fn width(&self) -> usize {
        self.gutter + self.widths.iter().map(|width| self.before + width + self.after).sum::<usize>()
    }

    /// Writes the rulers and the rows. No ruler's number passes column `end`.
    pub fn write(&self, end: usize, out: &mut Output) -> Result<()> {
        self.write_rulers(end, out)?;
        self.write_rows(out)
    }

    fn write_rulers(&self, end: usize, out: &mut Output) -> Result<()> {
        let view = self.view;
        let columns = self.widths.iter().scan(self.gutter + self.before, |next, width| {
            Some(std::mem::replace(next, *next + self.before + width + self.after))
        });
        let name = |col| ruler::name(view.notation, Axis::Column, col);
        let marks = columns.enumerate().map(|(col, column)| Mark { column, name: name(col), room: 0 });
        if view.kind == CellKind::Words {
            return ruler::write(marks, end, out);
        }
        // A column of characters has room only for the last digit or letter of its name. A ruler above that one gives
        // the full names that end in 0, A or a.
        let last_sign = |name: &str| name.graphemes(true).next_back().unwrap_or_default().to_owned();
        if marks.clone().any(|mark| last_sign(&mark.name) != mark.name) {
            ruler::write(marks.clone().filter(|mark| mark.name.ends_with(['0', 'A', 'a'])), end, out)?;
        }
        ruler::write(marks.map(|mark| Mark { name: last_sign(&mark.name), ..mark }), end, out)
    }

    fn write_rows(&self, out: &mut Output) -> Result<()> {
        let view = self.view;
        let (mut styles, highlight) = (HashMap::new(), Rgb::HIGHLIGHT.as_background().bold().underline());
        for (row, cells) in view.board.rows().enumerate() {
            let mut line = ScreenLine::new(out);
            ruler::write_row_name(view.notation, row, self.gutter - 1, &mut line);
            line.skip(1);
            // Inner spaces are plain to see; those at the end are not.
            let last_ink = cells.iter().rposition(|code| code != Code::SPACE);
            for (col, (code, width)) in cells.iter().zip(&self.widths).enumerate() {
                if code == Code::TAIL {
                    continue;
                }
                let is_marked = view.highlights.contains(&Point { row, col });
                if view.has_color {
                    let own = *styles.entry(view.color(code)).or_insert_with_key(|color| color.as_background());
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
                    line.cell(&view.palette.text(code));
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
