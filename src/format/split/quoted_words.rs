//! Words between blanks that may stand in quotes, as R writes them. A quote that opens or closes nothing is a cell.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;

use super::fields::unquote;
use crate::text::is_blank;

/// Where the words of a line lie, with their quotes.
pub fn quoted_word_spans(line: &[u8]) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    while start < line.len() {
        let rest = &line[start..];
        let len = quoted_len(rest).unwrap_or_else(|| rest.iter().take_while(|&&byte| !is_blank(byte)).count());
        if len > 0 {
            spans.push(start..start + len);
        }
        start += len + 1;
    }
    spans
}

/// The length of the word in quotes that a text starts with, if it does.
fn quoted_len(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"\"").filter(|inside| inside.first().is_some_and(|&byte| !is_blank(byte)))?;
    let after = unquote(inside, &mut Vec::new())?;
    after.first().is_none_or(|&byte| is_blank(byte)).then_some(text.len() - after.len())
}

/// The cell that a word stands for.
pub fn unquoted(word: &[u8]) -> Cow<'_, [u8]> {
    if quoted_len(word) == Some(word.len()) {
        word[1..word.len() - 1].replace("\"\"", "\"").into()
    } else {
        word.into()
    }
}
