//! Changes fields of a row where they stand. Each keeps its padding, and its quotes if it had any.

use crate::format::edits::{Edit, RowSource, copy_cells};
use crate::format::split::fields::field_spans;

/// The format's [`EditFn`](crate::format::edits::EditFn).
pub fn edit(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    let spans =
        |row: &RowSource<'_>| row.spans_in_line(|line| field_spans(line, row.head.layout().delimiter.as_ref()?));
    let mut edits = copy_cells(old, new, changed, spans)?;
    for Edit { span, text } in &mut edits {
        // With nothing between them, the spaces around a field could be read as the field.
        let is_padded = old.text[..span.start].ends_with(b" ") || old.text[span.end..].starts_with(b" ");
        let needs_quotes = old.text[span.clone()].starts_with(b"\"") || text.is_empty() && is_padded;
        if needs_quotes && !text.starts_with(b"\"") {
            *text = [b"\"", &text[..], b"\""].concat();
        }
    }
    Some(edits)
}
