//! Changes cells of a row of JSON or Python where they stand. A string keeps its kind of quote.

use std::ops::Range;

use super::values::is_in_word;
use crate::board::CellKind;
use crate::format::edits::{Edit, RowSource, copy_cells};
use crate::text::{escape, literal};

/// The two formats' [`EditFn`](crate::format::edits::EditFn).
pub fn edit(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    if old.head.layout().kind != CellKind::Words {
        return edit_string(old, new, changed);
    }
    let mut edits = copy_cells(old, new, changed, |row| values(row.text, row.cells.len()))?;
    for (Edit { span, text }, &col) in edits.iter_mut().zip(changed) {
        if text.starts_with(b"\"")
            && let Some(prefix) = old.text[span.clone()].iter().position(is_quote)
        {
            span.start += prefix;
            if old.text[span.start] == b'\'' {
                text.clear();
                escape::python(new.cell(col), |piece| text.extend_from_slice(piece));
            }
        }
    }
    Some(edits)
}

/// The edits for a row that is one string of characters.
fn edit_string(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    let mut edits = copy_cells(old, new, changed, characters)?;
    if old.text[opening_quote(old)?] == b'\'' {
        for edit in edits.iter_mut().filter(|edit| edit.text.starts_with(b"'")) {
            edit.text.insert(0, b'\\');
        }
    }
    Some(edits)
}

fn is_quote(byte: &u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

/// Where the first `count` values of the innermost list lie. The names of calls are passed over.
fn values(text: &[u8], count: usize) -> Option<Vec<Range<usize>>> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while spans.len() < count {
        let start = at;
        at += text.get(at..)?.iter().take_while(|byte| is_in_word(byte)).count();
        match text.get(at) {
            Some(quote) if is_quote(quote) => {
                at += literal::string_len(&text[at..])?;
                spans.push(start..at);
            }
            Some(b'(') => at += 1,
            _ if at > start => spans.push(start..at),
            Some(b'[' | b'{') => {
                spans.clear();
                at += 1;
            }
            _ => at += 1,
        }
    }
    Some(spans)
}

fn opening_quote(row: &RowSource<'_>) -> Option<usize> {
    row.text.iter().position(is_quote)
}

/// Where each character of a row's string lies, be it as itself or as escapes.
fn characters(row: &RowSource<'_>) -> Option<Vec<Range<usize>>> {
    let (mut spans, mut at) = (Vec::new(), opening_quote(row)? + 1);
    for col in 0..row.cells.len() {
        let len = literal::spelling_len(&row.text[at..], row.cell(col))?;
        spans.push(at..at + len);
        at += len;
    }
    Some(spans)
}
