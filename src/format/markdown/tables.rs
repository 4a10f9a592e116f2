//! Finds the tables of a document, and takes each cell from its source.

use std::ops::Range;
use std::rc::Rc;

use bstr::ByteSlice;
use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};

use crate::board::{Point, Texts};
use crate::error::Result;
use crate::format::{Fields, Join};

/// The parts of GitHub's Markdown that bear on a table.
pub const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

/// One table, as it stands in its document.
#[derive(Default)]
pub struct Table {
    /// Of its header, from 1.
    pub line: usize,
    /// Its whole lines.
    pub source: Vec<u8>,
    /// What stands before its first line, such as an indent, a `>` or the mark of a list.
    pub lead: Vec<u8>,
    pub alignments: Vec<Alignment>,
    /// In reading order, as many in each row as there are alignments.
    pub cells: Texts,
    pub first_long_row: Option<usize>,
}

impl Fields for Table {
    /// Each column keeps the alignment that it had in its own table.
    fn join(&self, join: &Join<'_>) -> Result<Option<Rc<dyn Fields>>> {
        let margin = usize::from(join.heads[0].labels.is_some());
        let alignment = |col| {
            let cell = (0..join.size.rows).find_map(|row| (join.source)(Point { row, col }))?;
            join.heads[cell.board].fields::<Self>()?.alignments.get(cell.at.col + margin).copied()
        };
        let mut alignments = self.alignments[..margin].to_vec();
        alignments.extend((0..join.size.cols).map(|col| alignment(col).unwrap_or(Alignment::None)));
        Ok(Some(Rc::new(Self { lead: self.lead.clone(), alignments, ..Self::default() })))
    }
}

impl Table {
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
    // The parser wants UTF-8, and would end a line at a lone CR. What stands in for a byte keeps its place.
    let mut text = String::with_capacity(document.len());
    for chunk in document.utf8_chunks() {
        text += &chunk.valid().replace('\r', " ");
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }

    let mut tables: Vec<Table> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    let mut last_cell_end = 0;
    for (event, Range { start, end }) in Parser::new_ext(&text, OPTIONS).into_offset_iter() {
        match (event, tables.last_mut()) {
            (Event::Start(Tag::Table(alignments)), _) if !alignments.is_empty() => {
                let line_start = document[..start].rfind_byte(b'\n').map_or(0, |at| at + 1);
                line += memchr::memchr_iter(b'\n', &document[counted..line_start]).count();
                counted = line_start;
                let indent = document[start..].iter().take_while(|&&byte| byte == b' ').count();
                let (source, lead) =
                    (document[line_start..end].to_vec(), document[line_start..start + indent].to_vec());
                tables.push(Table { line, source, lead, alignments, cells: Texts::default(), first_long_row: None });
            }
            (Event::Start(Tag::TableCell), Some(table)) => {
                table.cells.push(&document[start..end].trim_ascii().replace("\\|", "|"));
                last_cell_end = end;
            }
            (Event::End(TagEnd::TableRow), Some(table)) => {
                let rest = document.get(last_cell_end..end).unwrap_or_default();
                if rest.iter().any(|byte| *byte != b'|' && !byte.is_ascii_whitespace()) {
                    table.first_long_row = table.first_long_row.or(Some(table.rows() - 1));
                }
            }
            _ => {}
        }
    }
    tables
}
