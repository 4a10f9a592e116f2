//! Gives the lines of `--skip` commas, where `--to csv` gives them to the rows. Such a line is often a header.

use bstr::ByteSlice;

use super::sniffer::Sniffer;
use crate::board::{Delimiter, limits};
use crate::error::Result;
use crate::format::Reading;
use crate::format::cut::fields::field_spans;
use crate::text::escape;

/// The separator that the first row shows, when the skipped lines are still to come. Nothing is taken.
pub fn separator_ahead(reading: &mut Reading) -> Result<Option<Delimiter>> {
    let (mut skipped, mut seen) = (0, 0);
    while seen <= limits::LINE_BYTES
        && let Some(line) = reading.lines.look_ahead(seen)?
    {
        seen += line.len;
        let has_words = !line.text.trim_ascii().is_empty() && !reading.settings.is_comment(line.text);
        if skipped < reading.settings.skip {
            // Once they have begun, every line counts.
            skipped += usize::from(has_words || skipped > 0);
        } else if has_words {
            return Ok(Sniffer::of_line(line.text).map(Delimiter::byte));
        }
    }
    Ok(None)
}

/// A line with commas between its fields. `None` if it is no row of several.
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
