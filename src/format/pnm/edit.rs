//! Changes the numbers of a plain picture where they stand.

use std::ops::Range;

use super::header::{Header, Pixels};
use crate::format::edits::{Edit, RowSource, copy_cells};

/// The format's [`EditFn`](crate::format::edits::EditFn).
pub fn edit(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    let pixels = old.head.fields::<Header>()?.pixels;
    let channels = pixels.channels();
    let changed = Vec::from_iter(changed.iter().flat_map(|col| col * channels..(col + 1) * channels));
    copy_cells(old, new, &changed, |row| {
        // A header may stand before the row, on its line.
        let mut spans = numbers(row.text, pixels);
        Some(spans.split_off(spans.len().checked_sub(row.cells.len() * channels)?))
    })
}

/// Where the numbers outside comments lie. In a bitmap each digit is a number.
fn numbers(text: &[u8], pixels: Pixels) -> Vec<Range<usize>> {
    let (mut spans, mut is_in_comment) = (Vec::<Range<usize>>::new(), false);
    for (at, &byte) in text.iter().enumerate() {
        is_in_comment = byte == b'#' || is_in_comment && !b"\r\n".contains(&byte);
        if is_in_comment || !byte.is_ascii_digit() {
            continue;
        }
        match spans.last_mut() {
            Some(last) if last.end == at && pixels != Pixels::Bits => last.end += 1,
            _ => spans.push(at..at + 1),
        }
    }
    spans
}
