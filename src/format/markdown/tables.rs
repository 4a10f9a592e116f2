//! The tables of a document, with each cell taken from its source.

use std::ops::Range;
use std::rc::Rc;

use bstr::ByteSlice;
use comrak::nodes::TableAlignment as Alignment;

use super::cells::{cell_spans, cell_text, lead_len};
use super::outline::{TableLines, find_tables};
use crate::board::{Point, Texts};
use crate::error::Result;
use crate::format::{HeaderFields, Join};

/// One table, as it stands in its document.
#[derive(Default)]
pub struct Table {
    /// The line of the table's header, from 1.
    pub line: usize,
    /// The table's whole lines.
    pub source: Vec<u8>,
    /// What stands before the table's first line, such as an indent, a `>` or the mark of a list.
    pub lead: Vec<u8>,
    pub alignments: Vec<Alignment>,
    /// The cells in reading order, as many in each row as there are alignments.
    pub cells: Texts,
    pub first_long_row: Option<usize>,
}

impl HeaderFields for Table {
    /// Each column keeps the alignment that it had in its own table.
    fn join(&self, join: &Join<'_>) -> Result<Option<Rc<dyn HeaderFields>>> {
        let margin = join.heads[0].margin();
        let alignment = |col| {
            let cell = (0..join.size.rows).find_map(|row| (join.source)(Point { row, col }))?;
            let head = &join.heads[cell.board];
            head.fields::<Self>()?.alignments.get(cell.at.col + head.margin()).copied()
        };
        let mut alignments = self.alignments[..margin].to_vec();
        alignments.extend((0..join.size.cols).map(|col| alignment(col).unwrap_or(Alignment::None)));
        Ok(Some(Rc::new(Self { lead: self.lead.clone(), alignments, ..Self::default() })))
    }
}

impl Table {
    fn read(source: Vec<u8>, place: TableLines) -> Self {
        let header = source.lines().next().unwrap_or_default();
        let lead = header[..place.lead_len.min(header.len())].to_vec();
        let mut table = Self { line: place.lines.start, lead, alignments: place.alignments, ..Self::default() };
        let (cols, body) = (table.alignments.len(), source.lines().skip(2));
        for (row, line) in std::iter::once(header).chain(body).enumerate() {
            let spans = table.cell_spans(row, line);
            for col in 0..cols {
                table.cells.push(&cell_text(spans.get(col).map_or(b"", |span| &line[span.clone()])));
            }
            if spans.iter().skip(cols).any(|span| !line[span.clone()].trim_ascii().is_empty()) {
                table.first_long_row.get_or_insert(row);
            }
        }
        Self { source, ..table }
    }

    /// Where the cells lie in the line of a row.
    pub fn cell_spans(&self, row: usize, line: &[u8]) -> Vec<Range<usize>> {
        cell_spans(line, if row == 0 { self.lead.len() } else { lead_len(line) })
    }

    /// The number of rows, with the header.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.alignments.len()
    }

    /// The cells of a row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = &[u8]> {
        let cols = self.alignments.len();
        (row * cols..(row + 1) * cols).map(|index| self.cells.get(index))
    }
}

/// All tables of a document, in order.
pub fn find(document: &[u8]) -> Vec<Table> {
    let (mut lines, mut next_line) = (document.lines_with_terminator(), 1);
    let mut tables = Vec::new();
    for place in find_tables(document) {
        let source = lines.by_ref().skip(place.lines.start - next_line).take(place.lines.len());
        next_line = place.lines.end;
        tables.push(Table::read(bstr::concat(source), place));
    }
    tables
}
