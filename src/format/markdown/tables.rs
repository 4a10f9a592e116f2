//! The tables of a document, with each cell taken from its source.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use bstr::ByteSlice;
use comrak::nodes::TableAlignment as Alignment;

use super::cells::{cell_spans, cell_text, lead_len};
use super::outline::{TableLines, find_tables};
use crate::board::Point;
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
    /// The number of rows, with the header.
    pub rows: usize,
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
        let rows = source.lines().count().saturating_sub(1).max(1);
        Self { line: place.lines.start, source, lead, alignments: place.alignments, rows }
    }

    /// The line of each row.
    pub fn row_lines(&self) -> impl Iterator<Item = &[u8]> {
        self.source.lines().take(1).chain(self.source.lines().skip(2))
    }

    /// Where the cells lie in the line of a row.
    pub fn cell_spans(&self, row: usize, line: &[u8]) -> Vec<Range<usize>> {
        cell_spans(line, if row == 0 { self.lead.len() } else { lead_len(line) })
    }

    /// The cells in the line of a row, as many as there are alignments.
    pub fn cells<'a>(&self, row: usize, line: &'a [u8]) -> impl Iterator<Item = Cow<'a, [u8]>> + use<'a> {
        let written = self.cell_spans(row, line).into_iter().map(|span| cell_text(&line[span]));
        written.chain(std::iter::repeat(Cow::default())).take(self.alignments.len())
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
