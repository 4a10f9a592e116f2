//! Words between blanks, in columns that line up.

use super::common::columns::{Column, Padded, PaddedCells, Side, keep_columns};
use super::edits::{Edit, Editing, RowSource};
use super::{CellForm, Format, Layout, Lookahead, Printer, WriteContext, WriteOptions, text};
use crate::board::{Bits, Board, Cells, Code, Delimiter, Numeral, Palette};
use crate::error::Result;

/// The format `spaced`, which is read like text under `-d ' '`.
pub static SPACED: Format = Format {
    name: "spaced",
    cells: CellForm::Spaced,
    may_have_labels: true,
    editing: |_| Editing::Cell(edit),
    printer,
    ..Format::PLAIN
};

/// Replaces words, and keeps the columns in line where there is room. A number is right-aligned, as in the printer.
fn edit(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    let (mut edits, mut done) = (text::edit_words(old, new, changed)?, 0);
    for (edit, &col) in edits.iter_mut().zip(changed) {
        if Numeral::parse(old.cell(col)).is_some() {
            keep_columns(edit, old.text, done, Side::Right, usize::from(col > 0));
        } else if col + 1 < old.cells.len() {
            keep_columns(edit, old.text, done, Side::Left, 1);
        }
        done = edit.span.end;
    }
    Some(edits)
}

fn printer(options: WriteOptions) -> Box<dyn Printer> {
    let WriteOptions { fill, layout, .. } = options;
    Box::new(SpacedPrinter { fill, layout, words: PaddedCells::default(), columns: Vec::new() })
}

struct SpacedPrinter {
    fill: Option<Vec<u8>>,
    layout: Layout,
    words: PaddedCells,
    columns: Vec<Column>,
}

impl SpacedPrinter {
    #[inline(always)]
    fn word<'a>(&'a mut self, code: Code, palette: &'a Palette) -> Result<Padded<'a>> {
        self.words.get(code, palette, |word| {
            let word = self.fill.as_deref().filter(|_| word.is_empty()).unwrap_or(word);
            Ok(text::word(word, &Delimiter::Blanks, self.layout.has_quotes)?.into_owned())
        })
    }

    /// How many cells at the start of a row are left blank: an empty corner that nothing is to stand in for.
    fn blank_cells(&self, index: usize, row: Cells<'_>, context: &WriteContext<'_>) -> usize {
        let is_filled = self.fill.is_some() && context.head.labels.is_none();
        usize::from(index == 0 && row.len() > 1 && context.palette.text(row.at(0)).is_empty() && !is_filled)
    }
}

impl Printer for SpacedPrinter {
    fn lookahead(&self) -> Lookahead {
        Lookahead::WholeBoard
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.word(code, palette).map(drop)
    }

    fn survey(&mut self, board: &Board, context: &mut WriteContext<'_>) -> Result<()> {
        let mut columns = vec![Column::default(); board.size().cols];
        for (index, row) in board.rows().enumerate() {
            for (code, column) in row.iter().zip(&mut columns).skip(self.blank_cells(index, row, context)) {
                column.fit(self.word(code, context.palette)?, index);
            }
        }
        self.columns = columns;
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        let first = self.blank_cells(context.row, row, context);
        context.out.push(&self.layout.margins.indent);
        // Spaces are written only before a word, so that no line ends in one.
        let mut owed = if first > 0 { self.columns[0].width + 1 } else { 0 };
        for col in first..row.len() {
            let (column, is_marked) = (self.columns[col], marked.is_some_and(|marked| marked.get(col)));
            owed = 1 + column.write(self.word(row.at(col), context.palette)?, owed, is_marked, context.out);
        }
        context.out.push(self.layout.margins.written_ending());
        context.out.end_line()
    }
}
