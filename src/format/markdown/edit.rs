//! Changes cells of a table where they stand. In a table that lines up, a cell's own padding makes room if it can.

use std::ops::Range;

use bstr::ByteSlice;
use comrak::nodes::TableAlignment;
use unicode_width::UnicodeWidthStr;

use super::cells::cell_source;
use super::tables::Table;
use crate::board::Numeral;
use crate::format::common::columns::{Side, keep_columns};
use crate::format::edits::{Edit, RowSource};
use crate::text::first_line;

/// The format's [`EditFn`](crate::format::edits::EditFn).
pub fn edit(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    let (table, line) = (old.head.fields::<Table>()?, first_line(old.text).text.trim_ascii_end());
    let spans = table.cell_spans(old.index, line);
    let source = |col| cell_source(new.cell(col));
    let is_lined_up = table.source.lines().nth(1)?.trim_ascii_end().len() == line.to_str_lossy().width();
    let mut edits = Vec::new();
    for &col in changed.iter().filter(|&&col| col < spans.len()) {
        let padded = &spans[col];
        let mut edit = Edit { span: trimmed(line, padded.clone()), text: source(col) };
        if is_lined_up && padded.end < line.len() {
            let side = if table.alignments[col] == TableAlignment::Right { Side::Right } else { Side::Left };
            keep_columns(&mut edit, line, padded.start, side, 1);
        }
        // A row needs no bar at its ends, but then some first cells start another block, and an empty one is not seen.
        let is_plain =
            new.cell(col).first().is_some_and(u8::is_ascii_alphabetic) || Numeral::parse(new.cell(col)).is_some();
        if !is_plain && !line[..padded.start].ends_with(b"|") {
            edit.text.splice(..0, *b"| ");
        }
        if edit.text.ends_with(b"\\") && edit.span.end == padded.end {
            edit.text.push(b' ');
        }
        if new.cell(col).is_empty() && padded.end == line.len() && changed.last() == Some(&col) {
            edit.text.push(b'|');
        }
        edits.push(edit);
    }

    // The cells that a short row lacks.
    let missing = spans.len()..changed.last()? + 1;
    if !missing.is_empty() {
        let mut text = Vec::from(if spans.last()?.end == line.len() { " |" } else { "" });
        missing.for_each(|col| text.extend([b" ", &source(col)[..], b" |"].concat()));
        edits.push(Edit { span: line.len()..line.len(), text });
    }
    Some(edits)
}

/// A cell's span without its padding. An empty cell lies after its first space.
fn trimmed(line: &[u8], padded: Range<usize>) -> Range<usize> {
    let text = &line[padded.clone()];
    let len = text.trim_ascii().len();
    let lead = if len == 0 { text.len().min(1) } else { text.len() - text.trim_ascii_start().len() };
    padded.start + lead..padded.start + lead + len
}
