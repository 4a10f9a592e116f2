//! From bytes to rows, notes and records.
//!
//! [`source`] opens and decodes, [`lines`] lends whole lines, [`frame`] decides which are rows, and [`reader`]
//! has those cut into cells by the file of their format.

mod cache;
mod characters;
mod csv;
mod fingerprint;
mod frame;
mod header;
mod json;
mod life;
mod lines;
mod literal;
mod looks;
mod movingai;
mod objects;
mod python;
mod reader;
mod records;
mod row;
mod runs;
mod settings;
mod source;
#[cfg(test)]
mod tests;
mod title;
mod utf16;
mod warnings;
mod words;

pub use fingerprint::{Fingerprint, Fingerprinter};
pub use lines::Lines;
pub use objects::{ObjectParser, parse_pair};
pub use reader::{Event, Reader};
pub use records::{Record, RecordReader};
pub use settings::{Boards, Notes, Rows, Settings};
pub use source::{Input, Source};

use crate::error::{Error, Result};

/// What a reader tells its surroundings while it works.
pub trait Listener {
    /// The next read may block, so whatever is ready should be written now.
    fn before_wait(&mut self) -> Result<()>;

    /// The input was read, but perhaps not as its author meant. An error ends the reading.
    fn warn(&mut self, warning: Error) -> Result<()>;
}

/// A listener for text in memory, whose warnings nobody is there to settle.
pub struct Silent;

impl Listener for Silent {
    fn before_wait(&mut self) -> Result<()> {
        Ok(())
    }

    fn warn(&mut self, _: Error) -> Result<()> {
        Ok(())
    }
}

/// Whether all of a text is UTF-8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Validity {
    Valid,
    StrayBytes,
}

impl Validity {
    fn of(text: &[u8]) -> Self {
        if text.is_ascii() || str::from_utf8(text).is_ok() { Self::Valid } else { Self::StrayBytes }
    }
}

/// Trims spaces and tabs from the end.
fn trim_blanks_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

fn trim_spaces_start(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
}

fn trim_spaces(text: &[u8]) -> &[u8] {
    trim_spaces_start(&text[..text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)])
}

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}
