//! A board that is too large for the terminal, with a patch of cells to each point.
//!
//! In colour a character is two points, one above the other, and a mixed patch leans to its rarest symbol. Without
//! colour a character is one point, and a mix of common symbols is a shade.

use std::collections::HashSet;

use anstyle::Style;

use super::glyph::{Glyph, ScreenLine};
use super::ruler::{self, Mark};
use super::{Rgb, View};
use crate::board::{Axis, Code, Patch, Point, Size};
use crate::error::Result;
use crate::text::Output;

/// A symbol with less than this share of the board is drawn at full strength wherever it occurs.
const RARE: f64 = 0.05;
/// A symbol with less than this share of the board is drawn as its own character, even in colour.
const VERY_RARE: f64 = 0.002;

/// The layout of a board that is scaled to fit a screen.
pub struct Scaled<'a> {
    view: &'a View<'a>,
    /// The size of the patch of cells that one point shows.
    pub patch: Size,
    /// How many points a character shows, one above the other.
    points_a_line: usize,
    gutter: usize,
    screen_cols: usize,
}

impl<'a> Scaled<'a> {
    /// `screen` is the room for the board and the ruler on its left.
    pub fn new(view: &'a View<'a>, screen: Size) -> Self {
        let size = view.board.size();
        let gutter = ruler::gutter(view.notation, size.rows + 1) + 1;
        let points_a_line = if view.has_color { 2 } else { 1 };
        let rows = size.rows.div_ceil(screen.rows.max(1) * points_a_line);
        let cols = size.cols.div_ceil(screen.cols.saturating_sub(gutter).max(1)).max(1);
        // Up to twice too wide or too tall, which keeps more detail than exact proportions would.
        let patch = Size { rows: rows.max(cols / points_a_line), cols: cols.max(rows * points_a_line / 4) };
        Self { view, patch, points_a_line, gutter, screen_cols: screen.cols }
    }

    /// The size of the patch of cells that one character shows.
    pub fn cells_a_character(&self) -> Size {
        Size { rows: self.patch.rows * self.points_a_line, ..self.patch }
    }

    /// Writes the rulers and the scaled board. `patches` has `size` patches of [`Self::patch`] cells, in reading order.
    pub fn write(&self, patches: &[Option<Patch>], size: Size, out: &mut Output) -> Result<()> {
        let (view, each) = (self.view, self.cells_a_character());
        let marks = (0..size.cols).step_by(10).map(|col| Mark {
            column: self.gutter + col,
            name: ruler::name(view.notation, Axis::Column, col * each.cols),
            room: 1,
        });
        ruler::write(marks, self.screen_cols, out)?;
        let marked: HashSet<Point> =
            view.highlights.iter().map(|at| Point { row: at.row / each.rows, col: at.col / each.cols }).collect();
        for (row, points) in patches.chunks(size.cols * self.points_a_line).enumerate() {
            let mut line = ScreenLine::new(out);
            ruler::write_row_name(view.notation, row * each.rows, self.gutter - 1, &mut line);
            line.skip(1);
            for col in 0..size.cols {
                let (style, text) = match (marked.contains(&Point { row, col }), view.has_color) {
                    (true, true) => (Rgb::HIGHLIGHT.as_background(), "◆".into()),
                    (true, false) => (Style::new(), "◆".into()),
                    (false, true) => self.in_color([points[col], points.get(size.cols + col).copied().flatten()]),
                    (false, false) => (Style::new(), points[col].map_or(" ".into(), |patch| self.in_ink(patch))),
                };
                line.paint(style);
                if text == " " && style.is_plain() { line.skip(1) } else { line.text(&text) }
            }
            line.paint(Style::new());
            line.end()?;
        }
        Ok(())
    }

    /// A symbol's glyph, if that is one terminal column wide.
    fn narrow_glyph(&self, code: Code) -> Option<String> {
        Some(Glyph::of(&self.view.palette.text(code))).filter(|glyph| glyph.width == 1).map(|glyph| glyph.text)
    }

    fn in_ink(&self, patch: Patch) -> String {
        if let Some(ink) = self.view.shades.ink(patch.rarest) {
            return ink.into();
        }
        // A wide symbol gets the shade of its rank, so that at least the commonest ones differ.
        let by_rank = |code| {
            let rank = self.view.symbols.iter().take(5).position(|&(other, _)| other == code);
            rank.map_or("*", |rank| [" ", "█", "▒", "░", "▓"][rank]).to_owned()
        };
        match patch {
            Patch { rarest: Code::SPACE, commonest: Code::SPACE, .. } => " ".into(),
            _ if patch.rarest == patch.commonest || patch.share_of_board < RARE => {
                self.narrow_glyph(patch.rarest).unwrap_or_else(|| by_rank(patch.rarest))
            }
            _ => ["░", "▒", "▓"][((patch.share * 3.0) as usize).min(2)].into(),
        }
    }

    fn in_color(&self, points: [Option<Patch>; 2]) -> (Style, String) {
        let view = self.view;
        let rarest =
            points.into_iter().flatten().min_by(|one, other| one.share_of_board.total_cmp(&other.share_of_board));
        if let Some(patch) = rarest.filter(|patch| patch.share_of_board < VERY_RARE) {
            return (view.color(patch.rarest).as_background(), self.narrow_glyph(patch.rarest).unwrap_or("*".into()));
        }
        let color = |patch: Patch| {
            // Even one line of cells through a patch must tint it clearly, whichever symbol that line is.
            let share = if patch.share_of_board < RARE { 1.0 } else { 0.3 + 0.4 * patch.share };
            view.color(patch.rarest).over(view.color(patch.commonest), share).for_terminal()
        };
        match points.map(|point| point.map(color)) {
            [None, None] => (Style::new(), " ".into()),
            [None, lower] => (Style::new().fg_color(lower), "▄".into()),
            [upper, lower] if upper == lower => (Style::new().bg_color(lower), " ".into()),
            [upper, lower] => (Style::new().fg_color(upper).bg_color(lower), "▀".into()),
        }
    }
}
