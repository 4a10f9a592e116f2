//! Writes a table in the frame that it came in, or else in ASCII.

use std::cell::LazyCell;
use std::ops::Range;

use bstr::ByteSlice;

use super::frame::{Frame, FrameLines};
use super::marks::{Ink, indent};
use super::shape::{Group, Shape, cell_text, spaced_characters};
use super::style::{Gutters, OldColumn, PlacedRule, Style, ascii_frame, placed_rules, redrawn_rule};
use crate::board::{Bits, Board, CellText, Cells, Code, Palette, Size};
use crate::error::{Error, Result, quote};
use crate::format::common::columns::{Column, Padded, PaddedCells, Side};
use crate::format::{Head, Lookahead, Notes, Printer, WriteContext, WriteOptions, screen_width};

/// Makes the printer.
pub fn printer(options: WriteOptions) -> Box<dyn Printer> {
    let (cells, plan) = (PaddedCells::default(), Plan::default());
    Box::new(BoxedPrinter { is_converted: options.is_converted, ascii: ascii_frame(), cells, plan })
}

struct BoxedPrinter {
    is_converted: bool,
    ascii: Frame,
    cells: PaddedCells,
    plan: Plan,
}

/// How the table in hand is drawn.
#[derive(Default)]
struct Plan {
    drawing: Drawing,
    columns: Vec<NewColumn>,
    /// The rules still to be written, the next one last.
    rules: Vec<PlacedRule>,
    /// The index of the old row that the latest row was drawn like, and where the texts between its bars lie.
    model: Option<usize>,
    model_texts: Vec<Range<usize>>,
}

/// How much of its old frame a table keeps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Drawing {
    /// Nothing.
    #[default]
    Ascii,
    /// Its characters, with a bar between all columns.
    Alike,
    /// Its bars and rules. Only a column that has become too narrow is drawn anew.
    Kept,
    /// All but its single characters, which stand in groups.
    KeptGroups,
}

#[derive(Clone, Copy)]
struct NewColumn {
    column: Column,
    header_side: Option<Side>,
    gutters: Gutters,
    /// Whether a cell that has not changed can be copied with its padding.
    has_old_width: bool,
}

fn encode(text: &[u8]) -> Result<Vec<u8>> {
    let trimmed = text.trim_ascii();
    let problem = match trimmed {
        _ if text.find_byteset(b"\r\n").is_some() => "holds a line break",
        [_, ..] if trimmed.len() < text.len() => "starts or ends with a blank",
        _ => return Ok(trimmed.to_vec()),
    };
    let cause = format!("the cell {} {problem}, which a boxed table cannot keep", quote(text));
    Err(Error::new(cause, "replace it with gridsub, or use --to csv"))
}

/// Whether each cell of a board is one character that can stand where the old one did.
fn fits_groups(board: &Board, shape: &Shape, lines: &FrameLines, palette: &Palette) -> bool {
    let fits = |text: &[u8], old: &[u8]| {
        let is_character =
            spaced_characters(&[text, b" ."].concat()) == Some(2) && !text.chars().any(|mark| Ink::of(mark).is_some());
        let is_blank = text.is_empty() && matches!(shape.group, Group::Places(_));
        (is_character || is_blank) && screen_width(text).max(1) == screen_width(old).max(1)
    };
    board.is_rectangular()
        && board.rows().enumerate().all(|(index, row)| {
            let line = lines.rows.get(index);
            let mut spans = shape.cells(line).into_iter().flatten().zip(row.iter());
            spans.all(|(span, code)| fits(&palette.text(code), cell_text(line, span)))
        })
}

/// Refuses a board whose cells would be read back as others.
fn check_reads_back(board: &Board, shape: &Shape, palette: &Palette) -> Result<()> {
    let texts = || board.cells().iter().map(|code| palette.text(code));
    let count = texts().next().and_then(|text| spaced_characters(&text));
    if count.is_some() && board.is_rectangular() && texts().all(|text| spaced_characters(&text) == count) {
        let cause = "each cell is as many characters between spaces, which would read back as a cell each";
        return Err(Error::new(cause, "use --to csv"));
    }
    let has_bar = |text: &CellText<'_>| text.chars().any(|mark| Ink::of(mark) == Some(shape.ink));
    // Joints tell the bars from the others, once the first row has shown whether there is a frame.
    let has_joints = shape.has_joints && board.size().cols > 1;
    let in_doubt = if !has_joints {
        usize::MAX
    } else if shape.has_left {
        0
    } else {
        board.row(0).len()
    };
    match texts().take(in_doubt).find(has_bar) {
        Some(text) => {
            let cause = format!("the cell {} holds a bar, and no rule would tell that from the others", quote(&text));
            Err(Error::new(cause, "replace it with gridsub, or use --to csv"))
        }
        None => Ok(()),
    }
}

impl BoxedPrinter {
    /// How much of the frame that a board came in can be kept.
    fn drawing(&self, board: &Board, context: &WriteContext<'_>) -> Drawing {
        let Some(Frame { shape, lines }) = context.head.fields().filter(|_| !self.is_converted) else {
            return Drawing::Ascii;
        };
        let (lines, cols) = (lines.borrow(), board.size().cols);
        let has_same_size = board.size() == Size { rows: lines.rows.len(), cols: shape.width() };
        if has_same_size
            && shape.group == Group::OneCell
            && (0..cols).all(|col| context.source_column(col) == Some(col))
        {
            Drawing::Kept
        } else if has_same_size && shape.group != Group::OneCell && fits_groups(board, shape, &lines, context.palette) {
            Drawing::KeptGroups
        } else if cols > 1 && shape.inner.is_empty() || cols == 1 && !(shape.has_left && shape.has_right) {
            // The frame has no inner bar to copy, or would have no bar left.
            Drawing::Ascii
        } else {
            Drawing::Alike
        }
    }

    fn fit_columns(&mut self, board: &Board, context: &WriteContext<'_>) -> Result<()> {
        let (drawing, count) = (self.plan.drawing, board.size().cols);
        let Frame { shape, lines } = frame(drawing, &self.ascii, context.head);
        let lines = lines.borrow();
        let style = Style::of(shape, &lines);
        let has_old_columns = drawing != Drawing::Ascii && shape.group == Group::OneCell;
        let new_column = |col| {
            let old = context.source_column(col).and_then(|old| style.columns.get(old)).filter(|_| has_old_columns);
            let OldColumn { width, header_side, side } = old.copied().unwrap_or_default();
            let has_old_width = drawing == Drawing::Kept;
            let column = Column::new(if has_old_width { width } else { 1 }, side);
            NewColumn { column, header_side, gutters: style.gutters(col, count), has_old_width }
        };
        let mut columns = Vec::from_iter((0..count).map(new_column));
        for (index, row) in board.rows().enumerate() {
            let old_cells = LazyCell::new(|| shape.cells(lines.rows.get(index)).unwrap_or_default());
            for (col, (code, new)) in row.iter().zip(&mut columns).enumerate() {
                let cell = self.cells.get(code, context.palette, encode)?;
                new.column.fit(cell, index);
                // A cell that stays may stand out of line, where its program had other widths for its characters.
                if new.has_old_width && cell.width > style.columns[col].width {
                    let stays = |span: &Range<usize>| cell_text(lines.rows.get(index), span.clone()) == cell.text;
                    new.has_old_width = old_cells.get(col).is_some_and(stays);
                }
            }
        }
        for (new, old) in columns.iter_mut().zip(&style.columns).filter(|(new, _)| new.has_old_width) {
            new.column.width = old.width;
        }
        self.plan.columns = columns;
        Ok(())
    }

    /// Writes the rules that stand below so many rows.
    fn write_rules(&mut self, rows_above: usize, context: &mut WriteContext<'_>) -> Result<()> {
        let Plan { drawing, columns, rules, .. } = &mut self.plan;
        while let Some(rule) = rules.pop_if(|rule| rule.rows_above == rows_above) {
            let Frame { shape, lines } = frame(*drawing, &self.ascii, context.head);
            let lines = lines.borrow();
            let (old, first_row) = (lines.rules.get(rule.like), lines.rows.get(0));
            if columns.iter().all(|column| column.has_old_width) {
                context.out.push(old);
            } else {
                let outer_width = |new: &NewColumn| new.gutters.before + new.column.width + new.gutters.after;
                let indent_len = if shape.has_left { indent(first_row) } else { 0 };
                let widths = Vec::from_iter(columns.iter().map(outer_width));
                context.out.push(&redrawn_rule(old, shape, &widths, &first_row[..indent_len]));
            }
            context.out.end_line()?;
        }
        Ok(())
    }

    /// Writes the old line of a row, with each character replaced.
    fn write_groups(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        let Frame { shape, lines } = frame(self.plan.drawing, &self.ascii, context.head);
        let (lines, mut done) = (lines.borrow(), 0);
        let line = lines.rows.get(context.row);
        // An empty place at the end may lie beyond the line.
        let byte_at = |at: usize| line.get(at).copied().unwrap_or(b' ');
        for (col, (span, code)) in shape.cells(line).into_iter().flatten().zip(row.iter()).enumerate() {
            let cell = self.cells.get(code, context.palette, encode)?;
            if span.start >= line.len() && cell.text.is_empty() {
                continue;
            }
            (done..span.start).for_each(|at| context.out.push_byte(byte_at(at)));
            cell.write(marked.is_some_and(|marked| marked.get(col)), context.out);
            context.out.push_spaces(cell.text.is_empty().into());
            done = span.end;
        }
        context.out.push(line.get(done..).unwrap_or_default());
        Ok(())
    }

    fn write_cells(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        let Plan { drawing, columns, model, model_texts: texts, .. } = &mut self.plan;
        let Frame { shape, lines } = frame(*drawing, &self.ascii, context.head);
        let lines = lines.borrow();
        // Only a header may have bars of its own, unless each row stays where it was.
        let index = if *drawing == Drawing::Kept { context.row } else { context.row.min(1).min(lines.rows.len() - 1) };
        let line = lines.rows.get(index);
        if model.replace(index) != Some(index) {
            *texts = shape.texts(line).unwrap_or_default();
        }
        let (Some(first), Some(last)) = (texts.first(), texts.last()) else { return Ok(()) };
        let bar_after = |col: usize| match if texts.len() == columns.len() { col } else { 0 } {
            _ if col + 1 == columns.len() => &line[last.end..],
            at => &line[texts[at].end..texts[at + 1].start],
        };
        context.out.push(&line[..first.start]);
        for (col, new) in columns.iter().enumerate() {
            let cell =
                row.get(col).map_or(Ok(Padded::default()), |code| self.cells.get(code, context.palette, encode))?;
            let is_marked = marked.is_some_and(|marked| marked.get(col));
            let old = texts.get(col).filter(|_| new.has_old_width && !is_marked).map(|span| &line[span.clone()]);
            if let Some(old) = old.filter(|old| old.trim_ascii() == cell.text) {
                context.out.push(old);
            } else {
                let mut column = new.column;
                column.side = new.header_side.filter(|_| context.row == 0).or(column.side);
                let owed = column.write(cell, new.gutters.before, is_marked, context.out);
                if col + 1 < columns.len() || shape.has_right {
                    context.out.push_spaces(owed + new.gutters.after);
                }
            }
            context.out.push(bar_after(col));
        }
        Ok(())
    }
}

/// The frame that a table is drawn in or after.
fn frame<'a>(drawing: Drawing, ascii: &'a Frame, head: &'a Head) -> &'a Frame {
    head.fields().filter(|_| drawing != Drawing::Ascii).unwrap_or(ascii)
}

impl Printer for BoxedPrinter {
    fn lookahead(&self) -> Lookahead {
        Lookahead::WholeBoard
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.cells.get(code, palette, encode).map(drop)
    }

    fn survey(&mut self, board: &Board, context: &mut WriteContext<'_>) -> Result<()> {
        if board.size().cols == 0 {
            return Err(Error::new("a boxed table cannot be without columns", "use --to json"));
        }
        self.plan = Plan { drawing: self.drawing(board, context), ..Plan::default() };
        let Frame { shape, lines } = frame(self.plan.drawing, &self.ascii, context.head);
        self.plan.rules = placed_rules(&lines.borrow(), board.size().rows).into_iter().rev().collect();
        if self.plan.drawing == Drawing::KeptGroups {
            return Ok(());
        }
        check_reads_back(board, shape, context.palette)?;
        self.fit_columns(board, context)
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        self.write_rules(context.row, context)?;
        if self.plan.drawing == Drawing::KeptGroups {
            self.write_groups(row, marked, context)?;
        } else {
            self.write_cells(row, marked, context)?;
        }
        context.out.end_line()
    }

    fn end(&mut self, context: &mut WriteContext<'_>) -> Result<()> {
        self.write_rules(context.row, context)?;
        let keeps_notes = context.head.provenance.rules.as_ref().is_some_and(|rules| rules.notes == Notes::Kept);
        if let Some(frame) = context.head.fields::<Frame>().filter(|_| keeps_notes)
            && let Some(count) = &frame.lines.borrow().row_count
        {
            context.out.push(&count.line(context.row));
            context.out.end_line()?;
        }
        Ok(())
    }
}
