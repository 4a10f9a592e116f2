//! Two boards next to each other, with what differs marked so that it shows even without colour.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::glyph::{GlyphWidths, ScreenLine};
use super::ruler;
use crate::board::{Board, CellKind, Code, Palette, Point, RowPair, Tolerance};
use crate::error::{Result, quote};
use crate::place::Notation;
use crate::text::Output;

/// The styles of a changed cell on the old side and the new. Red against green would be lost on many readers.
const CHANGED: [Style; 2] = [AnsiColor::Red.on_default().bold().invert(), AnsiColor::Cyan.on_default().bold().invert()];
const MOST_SPELLED: usize = 20;

/// One of the two boards, under its title.
pub struct Panel<'a> {
    pub title: String,
    pub board: &'a Board,
    pub kind: CellKind,
}

/// Two boards with one palette, to be shown together.
pub struct SideBySide<'a> {
    /// The old board and the new.
    pub panels: [Panel<'a>; 2],
    pub palette: &'a Palette,
    pub notation: &'a Notation,
    pub has_color: bool,
    pub tolerance: &'a Tolerance,
}

impl SideBySide<'_> {
    fn cells(&self, at: Point) -> [Option<Code>; 2] {
        self.panels.each_ref().map(|panel| panel.board.get(at))
    }

    fn pair(&self, row: usize) -> RowPair<'_> {
        let is_in_both = self.panels.iter().all(|panel| row < panel.board.size().rows);
        RowPair::new(
            self.panels.each_ref().map(|panel| panel.board.row(row)),
            if is_in_both { self.tolerance } else { &Tolerance::NONE },
            self.palette,
        )
    }

    /// Writes the boards, and then spells out the changes that may be hard to see.
    pub fn write(&self, out: &mut Output) -> Result<()> {
        let (mut glyphs, mut widths) = (GlyphWidths::default(), Vec::new());
        for panel in &self.panels {
            glyphs.measure(panel.board, self.palette, &mut widths);
        }
        let gap = usize::from(self.panels.iter().any(|panel| panel.kind == CellKind::Words));
        let rows = self.panels.iter().map(|panel| panel.board.size().rows).max().unwrap_or(0);
        let digits = ruler::gutter(self.notation, rows);
        let panel_width =
            (widths.iter().sum::<usize>() + gap * widths.len().saturating_sub(1)).max(self.panels[0].title.width());
        let starts = [digits + 3, digits + 3 + panel_width + 3];

        let mut line = ScreenLine::new(out);
        for (panel, start) in self.panels.iter().zip(starts) {
            line.move_to(start);
            line.text(&panel.title);
        }
        line.end()?;
        let mut spelled = Vec::new();
        for row in 0..rows {
            let cols = self.panels.iter().map(|panel| panel.board.row(row).len()).max().unwrap_or(0);
            let (pair, columns) = (self.pair(row), widths[..cols].iter().enumerate());
            let differs = (0..cols).any(|col| pair.differs(col));
            let mut line = ScreenLine::new(out);
            ruler::write_row_name(self.notation, row, digits, &mut line);
            line.text(if differs { " !" } else { "  " });
            for side in 0..2 {
                if side == 1 {
                    line.move_to(starts[1] - 2);
                    line.text("|");
                }
                line.move_to(starts[side]);
                for (col, width) in columns.clone() {
                    if self.panels[side].board.get(Point { row, col }) == Some(Code::TAIL) {
                        continue;
                    }
                    let end = line.width + width + gap;
                    let style = if self.has_color && pair.differs(col) { CHANGED[side] } else { Style::new() };
                    if let Some(code) = self.panels[side].board.get(Point { row, col }) {
                        line.paint(style);
                        line.cell(&self.palette.text(code));
                        line.paint(Style::new());
                    }
                    line.move_to(end);
                }
            }
            line.end()?;
            if differs {
                let mut line = ScreenLine::new(out);
                for start in starts {
                    line.move_to(start);
                    for (col, &width) in columns.clone() {
                        if pair.differs(col) {
                            line.text(&"^".repeat(width))
                        } else {
                            line.skip(width)
                        }
                        line.skip(gap);
                    }
                }
                line.end()?;
                self.note_look_alikes(row, cols, &mut spelled);
            }
        }
        self.write_look_alikes(&spelled, out)
    }

    /// Remembers the first place of each change that involves more than printable ASCII.
    fn note_look_alikes(&self, row: usize, cols: usize, spelled: &mut Vec<Point>) {
        let rows = self.pair(row);
        for at in (0..cols).map(|col| Point { row, col }) {
            let pair = self.cells(at);
            let is_plain = |code: Code| self.palette.text(code).iter().all(u8::is_ascii_graphic);
            let is_news = || spelled.len() < MOST_SPELLED && spelled.iter().all(|&earlier| self.cells(earlier) != pair);
            if rows.differs(at.col) && !pair.into_iter().flatten().all(is_plain) && is_news() {
                spelled.push(at);
            }
        }
    }

    fn write_look_alikes(&self, spelled: &[Point], out: &mut Output) -> Result<()> {
        for &at in spelled {
            let [old, new] =
                self.cells(at).map(|code| code.map_or("no cell".into(), |code| spell(&self.palette.text(code))));
            out.push_display(format_args!("{}: {old} became {new}", self.notation.describe(at.into())));
            out.end_line()?;
        }
        Ok(())
    }
}

/// A cell with its first code points, which tell apart what looks alike.
fn spell(cell: &[u8]) -> String {
    let points = cell.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(|character| format!("U+{:04X}", u32::from(character)));
        valid.chain(chunk.invalid().iter().map(|byte| format!("0x{byte:02X}")))
    });
    format!("{} ({})", quote(cell), points.take(32).collect::<Vec<_>>().join(" "))
}
