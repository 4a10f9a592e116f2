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

/// The most changes that are spelled out below the boards.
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

/// Where the parts of a line lie, in terminal columns.
struct Layout {
    /// The width of the rows' names.
    gutter: usize,
    /// Where each panel starts.
    starts: [usize; 2],
    /// The width of each column, which is the same in both panels, and of the gap after it.
    widths: Vec<usize>,
    gap: usize,
}

impl Layout {
    /// Writes a line that points to the cells that differ, among the first `cols`, in both panels.
    fn write_carets(&self, pair: &RowPair<'_>, cols: usize, out: &mut Output) -> Result<()> {
        let mut line = ScreenLine::new(out);
        for start in self.starts {
            line.move_to(start);
            for (col, &width) in self.widths[..cols].iter().enumerate() {
                if pair.differs(col) {
                    line.text(&"^".repeat(width))
                } else {
                    line.skip(width)
                }
                line.skip(self.gap);
            }
        }
        line.end()
    }
}

impl SideBySide<'_> {
    fn cells(&self, at: Point) -> [Option<Code>; 2] {
        self.panels.each_ref().map(|panel| panel.board.get(at))
    }

    /// The length of a row in the board where it is longer.
    fn cols(&self, row: usize) -> usize {
        self.panels.iter().map(|panel| panel.board.row(row).len()).max().unwrap_or(0)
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
        let rows = self.panels.iter().map(|panel| panel.board.size().rows).max().unwrap_or(0);
        let layout = self.layout(rows);
        let mut line = ScreenLine::new(out);
        for (panel, start) in self.panels.iter().zip(layout.starts) {
            line.move_to(start);
            line.text(&panel.title);
        }
        line.end()?;
        let mut spelled = Vec::new();
        for row in 0..rows {
            let (pair, cols) = (self.pair(row), self.cols(row));
            let differs = (0..cols).any(|col| pair.differs(col));
            let mut line = ScreenLine::new(out);
            ruler::write_row_name(self.notation, row, layout.gutter, &mut line);
            line.text(if differs { " !" } else { "  " });
            self.write_cells(0, row, &pair, &layout, &mut line);
            line.move_to(layout.starts[1] - 2);
            line.text("|");
            self.write_cells(1, row, &pair, &layout, &mut line);
            line.end()?;
            if differs {
                layout.write_carets(&pair, cols, out)?;
                self.note_look_alikes(row, cols, &mut spelled);
            }
        }
        self.write_look_alikes(&spelled, out)
    }

    fn layout(&self, rows: usize) -> Layout {
        let (mut glyphs, mut widths) = (GlyphWidths::default(), Vec::new());
        for panel in &self.panels {
            glyphs.measure(panel.board, self.palette, &mut widths);
        }
        let gap = usize::from(self.panels.iter().any(|panel| panel.kind == CellKind::Words));
        let gutter = ruler::gutter(self.notation, rows);
        let panel_width =
            (widths.iter().sum::<usize>() + gap * widths.len().saturating_sub(1)).max(self.panels[0].title.width());
        Layout { gutter, starts: [gutter + 3, gutter + 3 + panel_width + 3], widths, gap }
    }

    /// Writes one row of the old board, if `side` is 0, or of the new.
    fn write_cells(&self, side: usize, row: usize, pair: &RowPair<'_>, layout: &Layout, line: &mut ScreenLine<'_>) {
        line.move_to(layout.starts[side]);
        let cells = self.panels[side].board.row(row);
        for (col, width) in layout.widths[..self.cols(row)].iter().enumerate() {
            if cells.get(col) == Some(Code::TAIL) {
                continue;
            }
            let end = line.width + width + layout.gap;
            if let Some(code) = cells.get(col) {
                line.paint(if self.has_color && pair.differs(col) { CHANGED[side] } else { Style::new() });
                line.cell(&self.palette.text(code));
                line.paint(Style::new());
            }
            line.move_to(end);
        }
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
