//! Writes a Markdown table whose columns line up.

use bstr::ByteSlice;
use comrak::nodes::TableAlignment as Alignment;

use super::cells::cell_source;
use super::tables::Table;
use crate::board::{Bits, Board, Cells, Code, Palette};
use crate::error::{Error, Result, quote};
use crate::format::common::columns::{Column, Padded, PaddedCells, Side};
use crate::format::{Lookahead, Notes, Printer, WriteContext, WriteOptions};

/// Makes the printer.
pub fn printer(options: WriteOptions) -> Box<dyn Printer> {
    Box::new(MarkdownPrinter {
        cells: PaddedCells::default(),
        columns: Vec::new(),
        alignments: Vec::new(),
        is_unchanged: false,
        options,
    })
}

struct MarkdownPrinter {
    options: WriteOptions,
    cells: PaddedCells,
    columns: Vec<Column>,
    alignments: Vec<Alignment>,
    /// Whether rules have left the table in hand as it was, so that it is copied.
    is_unchanged: bool,
}

fn side_of(alignment: Alignment) -> Side {
    match alignment {
        Alignment::None | Alignment::Left => Side::Left,
        Alignment::Center => Side::Centre,
        Alignment::Right => Side::Right,
    }
}

fn encode(text: &[u8]) -> Result<Vec<u8>> {
    if text.find_byteset(b"\r\n").is_some() {
        let cause = format!("the cell {} holds a line break, which a Markdown table cannot", quote(text));
        return Err(Error::new(cause, "replace it with gridsub, or use --to csv"));
    }
    Ok(cell_source(text.trim_ascii()))
}

impl MarkdownPrinter {
    #[inline(always)]
    fn cell<'a>(&'a mut self, code: Code, palette: &'a Palette) -> Result<Padded<'a>> {
        self.cells.get(code, palette, |text| encode(&self.options.guarded(text, palette)))
    }

    /// Starts a line. Only the first has the mark of a list, and the others have spaces there.
    fn start_line(is_first: bool, context: &mut WriteContext<'_>) {
        let mut lead = context.head.fields::<Table>().map_or(&[][..], |table| &table.lead);
        // Without the list that it stood in, so deep an indent would make the table a block of code.
        let is_alone = context.head.provenance.rules.as_ref().is_some_and(|rules| rules.notes == Notes::Dropped);
        if is_alone && (lead.starts_with(b"    ") || lead.starts_with(b"\t")) {
            lead = lead.trim_ascii_start();
        }
        for &byte in lead {
            context.out.push_byte(if is_first || b">\t".contains(&byte) { byte } else { b' ' });
        }
        context.out.push_byte(b'|');
    }

    fn write_dashes(&self, context: &mut WriteContext<'_>) -> Result<()> {
        Self::start_line(false, context);
        for (&Column { width, .. }, alignment) in self.columns.iter().zip(&self.alignments) {
            let first = if matches!(alignment, Alignment::Left | Alignment::Center) { ':' } else { '-' };
            let last = if matches!(alignment, Alignment::Right | Alignment::Center) { ':' } else { '-' };
            context.out.push_display(format_args!(" {first}{}{last} |", "-".repeat(width - 2)));
        }
        context.out.end_line()
    }
}

impl Printer for MarkdownPrinter {
    fn lookahead(&self) -> Lookahead {
        Lookahead::WholeBoard
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        encode(&palette.text(code)).map(drop)
    }

    fn survey(&mut self, board: &Board, context: &mut WriteContext<'_>) -> Result<()> {
        if board.size().cols == 0 {
            return Err(Error::new("a Markdown table cannot be without columns", "use --to json"));
        }
        let (table, palette) = (context.head.fields::<Table>(), context.palette);
        self.is_unchanged = table.filter(|_| context.transform.rewrite.is_some()).is_some_and(|table| {
            let old = table.row_lines().enumerate().flat_map(|(row, line)| table.cells(row, line));
            let mut pairs = board.cells().iter().zip(old);
            board.cells().len() == table.rows * table.alignments.len()
                && pairs.all(|(new, old)| *palette.text(new) == *old)
        });
        let alignment = |col| table?.alignments.get(context.source_column(col)?).copied();
        self.alignments = (0..board.size().cols).map(|col| alignment(col).unwrap_or(Alignment::None)).collect();
        let mut columns =
            Vec::from_iter(self.alignments.iter().map(|&alignment| Column::new(3, Some(side_of(alignment)))));
        for (index, row) in board.rows().enumerate() {
            for (code, column) in row.iter().zip(&mut columns) {
                column.fit(self.cell(code, palette)?, index);
            }
        }
        self.columns = columns;
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        if self.is_unchanged {
            return Ok(());
        }
        Self::start_line(context.row == 0, context);
        for col in 0..self.columns.len() {
            let column = self.columns[col];
            let cell = row.get(col).map_or(Ok(Padded::default()), |code| self.cell(code, context.palette))?;
            let after = column.write(cell, 1, marked.is_some_and(|marked| marked.get(col)), context.out);
            context.out.push_spaces(after + 1);
            context.out.push_byte(b'|');
        }
        context.out.end_line()?;
        if context.row == 0 { self.write_dashes(context) } else { Ok(()) }
    }

    fn end(&mut self, context: &mut WriteContext<'_>) -> Result<()> {
        if let Some(table) = context.head.fields::<Table>().filter(|_| self.is_unchanged) {
            for line in table.source.lines().take(table.rows + 1) {
                context.out.push(line);
                context.out.end_line()?;
            }
        }
        Ok(())
    }
}
