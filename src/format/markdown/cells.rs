//! Splits a line of a table into cells, as cmark-gfm does.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;

/// Where each cell of a row lies, with its padding. The row starts at `start`, after any indent or `>`.
pub fn cell_spans(line: &[u8], start: usize) -> Vec<Range<usize>> {
    let end = line.trim_ascii_end().len();
    let mut cell_start = start + usize::from(line[start..].starts_with(b"|"));
    let mut spans = Vec::new();
    for bar in memchr::memchr_iter(b'|', &line[..end]) {
        // Any backslash escapes a bar, even one that is itself escaped.
        if bar >= cell_start && !line[..bar].ends_with(b"\\") {
            spans.push(cell_start..bar);
            cell_start = bar + 1;
        }
    }
    if cell_start < end {
        spans.push(cell_start..end);
    }
    spans
}

/// The cell that a span of source stands for: trimmed, and with its bars unescaped.
pub fn cell_text(source: &[u8]) -> Cow<'_, [u8]> {
    let text = source.trim_ascii();
    if text.contains(&b'|') { text.replace("\\|", "|").into() } else { text.into() }
}

/// The source for a cell, with its bars escaped.
pub fn cell_source(text: &[u8]) -> Vec<u8> {
    text.replace("|", "\\|")
}

/// The length of the indent and the marks of quotes that a line starts with.
pub fn lead_len(line: &[u8]) -> usize {
    line.iter().take_while(|byte| b" \t>".contains(byte)).count()
}
