//! Puts commas in the notes above a table, where `--to csv` puts them in the rows. Such a line is often a header.

use bstr::ByteSlice;

use crate::board::Delimiter;
use crate::format::split::fields::field_spans;
use crate::text::escape;

/// A line with commas between its fields. `None` unless it is a row of several fields.
pub fn with_commas(line: &[u8], separator: &Delimiter) -> Option<Vec<u8>> {
    let spans = field_spans(line, separator).filter(|spans| spans.len() > 1)?;
    let mut text = Vec::new();
    for field in spans.into_iter().map(|span| &line[span]) {
        if !field.starts_with(b"\"") && field.find_byteset(",;\t\"").is_some() {
            escape::quoted(field, |piece| text.extend_from_slice(piece));
        } else {
            text.extend_from_slice(field);
        }
        text.push(b',');
    }
    text.pop();
    Some(text)
}
