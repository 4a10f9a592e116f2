//! Bytes in and out: inputs, lines, the output buffer, numbers, escapes, and text as a terminal shows it. From `board`
//! this module takes only the limits and the splitting of characters.

pub mod escape;
mod lines;
pub mod literal;
mod output;
mod packed;
mod read_ahead;
mod sample;
pub mod screen;
mod small_files;
mod source;
#[cfg(test)]
mod tests;

pub use lines::{CapturedLines, LineEnd, Lines, first_line};
pub use output::{Output, SharedOutput};
pub use packed::{Packed, digit_count};
pub use sample::{BYTES as SAMPLE_BYTES, Extent, Sample};
pub use small_files::SmallFiles;
pub use source::{ByteOrderMark, Input, Source};

use crate::error::Error;

/// The alignment of the address that each read fills. A few bytes off it, the kernel's copy takes several times as
/// long on some AMD processors.
const CACHE_LINE: usize = 64;

/// Whether all of a text is UTF-8. The worse variant compares greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Validity {
    Valid,
    StrayBytes,
}

impl Validity {
    /// Checks whether a text is valid UTF-8.
    pub fn of(text: &[u8]) -> Self {
        if text.is_ascii() || str::from_utf8(text).is_ok() { Self::Valid } else { Self::StrayBytes }
    }
}

/// The error for a line that is not text, because it contains `what`.
pub fn not_text(what: &str) -> Error {
    Error::new(
        format!("the line has {what}"),
        "use --bytes if every byte is a character, or convert the file with iconv",
    )
}

/// The error for a line that is not UTF-8.
pub fn not_utf8() -> Error {
    not_text("bytes that are not UTF-8")
}

/// Whether a text has a sequence that a terminal would obey, such as a colour code.
pub fn has_escape_sequence(text: &[u8]) -> bool {
    memchr::memchr_iter(0x1b, text).any(|at| matches!(text[at + 1..], [b'[' | b']' | b'(' | b')', b' '..=b'~', ..]))
}

/// Cuts at each separator outside quotes. With an odd number of quotes none counts, since a lone quote is a symbol.
pub fn split_outside_quotes(text: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let has_quotes = text.iter().filter(|&&byte| byte == b'"').count() % 2 == 0;
    let mut is_quoted = false;
    text.split(move |&byte| {
        is_quoted ^= has_quotes && byte == b'"';
        !is_quoted && byte == separator
    })
}

/// Whether a byte is a space or a tab.
pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Trims spaces and tabs from the end.
#[inline]
pub fn trim_blanks_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

/// Trims spaces from the start.
pub fn trim_spaces_start(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
}

/// Trims spaces from both ends.
pub fn trim_spaces(text: &[u8]) -> &[u8] {
    trim_spaces_start(&text[..text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)])
}
