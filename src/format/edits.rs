//! How a format changes some cells of a row in its text, and leaves all other bytes as they are.

use std::ops::Range;

use super::Head;
use crate::board::{Cells, Palette};

/// The least part of a file that a format can write anew.
#[derive(Clone, Copy)]
pub enum Editing {
    /// The whole file, since a cell has no bytes of its own.
    File,
    /// The line of a row.
    Line,
    /// A cell.
    Cell(EditFn),
}

/// The edits, in order, that give the `old` row the `new` one's cells in the `changed` columns. `None` if the two are
/// written too differently.
pub type EditFn = fn(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>>;

/// A row, and the text that it was read from.
pub struct RowSource<'a> {
    /// From the start of the row's line, or from the end of the row before, to the last byte that the parser took.
    pub text: &'a [u8],
    pub cells: Cells<'a>,
    pub palette: &'a Palette,
    /// The row's index in its board.
    pub index: usize,
    pub head: &'a Head,
}

impl RowSource<'_> {
    /// The text of a cell.
    pub fn cell(&self, col: usize) -> &[u8] {
        self.palette.stored_text(self.cells.at(col))
    }

    /// Where the cells lie in a row that is a line. `spans` finds them in what stands between its margins.
    pub fn spans_in_line(&self, spans: impl FnOnce(&[u8]) -> Option<Vec<Range<usize>>>) -> Option<Vec<Range<usize>>> {
        let margins = &self.head.layout().margins;
        let indent = if self.text.starts_with(&margins.indent) { margins.indent.len() } else { 0 };
        let spans = spans(margins.inside(without_line_end(self.text)))?;
        Some(spans.into_iter().map(|span| span.start + indent..span.end + indent).collect())
    }
}

/// New bytes for a part of a text.
pub struct Edit {
    pub span: Range<usize>,
    pub text: Vec<u8>,
}

/// The edits for a format in which a cell can simply be copied. `spans` says where each cell of a row lies.
pub fn copy_cells(
    old: &RowSource<'_>,
    new: &RowSource<'_>,
    changed: &[usize],
    spans: impl Fn(&RowSource<'_>) -> Option<Vec<Range<usize>>>,
) -> Option<Vec<Edit>> {
    let (old_spans, new_spans) = (spans(old)?, spans(new)?);
    let edit = |&col: &usize| {
        Some(Edit { span: old_spans.get(col)?.clone(), text: new.text[new_spans.get(col)?.clone()].to_vec() })
    };
    changed.iter().map(edit).collect()
}

/// Where the words of a text lie. Any byte for which `is_gap` holds separates words.
pub fn words(text: &[u8], is_gap: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for word in text.split(|&byte| is_gap(byte)) {
        if !word.is_empty() {
            spans.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    spans
}

/// A text without the line end that it ends in.
pub fn without_line_end(text: &[u8]) -> &[u8] {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    text.strip_suffix(b"\r").unwrap_or(text)
}
