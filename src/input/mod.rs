//! From bytes to rows, notes and records.
//!
//! [`source`] opens and decodes, [`lines`] lends whole lines, [`frame`] decides which are rows, and [`reader`]
//! has those cut into cells by the file of their format.

mod fingerprint;
mod frame;

mod json;
mod life;
mod lines;

mod looks;
mod movingai;

mod reader;

mod row;

mod settings;
mod source;
#[cfg(test)]
mod tests;
mod title;
mod utf16;
mod warnings;

use crate::format::cut::fields as csv;
pub use crate::records::{ObjectParser, Record, RecordReader, parse_pair};
use crate::text::{Validity, is_blank, literal, trim_blanks_end, trim_spaces};
pub use fingerprint::{Fingerprint, Fingerprinter};
pub use lines::Lines;
pub use reader::{Event, Reader};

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
