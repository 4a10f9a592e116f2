//! An input that is read as lines and not as a board, and is written again with every byte as it came.

use bstr::ByteSlice;

use super::Console;
use super::in_place::{mark_to_keep, of_draft};
use super::replace::Replacement;
use crate::error::{Error, Result};
use crate::text::{ByteOrderMark, Input, LineEnd, Lines, SharedOutput};

/// An open input of text, and the place where its new form goes.
pub struct PlainText {
    lines: Lines,
    out: SharedOutput,
    replacement: Option<Replacement>,
}

impl PlainText {
    /// Opens an input whose new form, if it gets one, goes to standard output.
    pub fn open(input: &Input, console: &Console) -> Result<Self> {
        let mut lines = Lines::new(console.open(input)?);
        lines.expect_capture();
        Ok(Self { lines, out: console.out.clone(), replacement: None })
    }

    /// Opens a file whose new form is to replace it.
    pub fn edit(input: &Input, console: &Console) -> Result<Self> {
        let replacement = Replacement::of(input)?;
        let out = replacement.output()?;
        let text = Self::open(input, console)?;
        mark_to_keep(text.lines.mark())?;
        Ok(Self { out, replacement: Some(replacement), ..text })
    }

    /// The next whole lines, with their ends.
    pub fn next_lines(&mut self) -> Result<Option<&[u8]>> {
        if !self.lines.fill()? {
            return Ok(None);
        }
        let ready = self.lines.ready();
        let mut range = self.lines.take(ready.len(), memchr::memchr_iter(b'\n', ready).count());
        range.end -= usize::from(self.lines.lacks_last_end());
        Ok(Some(self.lines.bytes(range)))
    }

    /// Starts the new form.
    pub fn begin_output(&mut self) {
        if self.lines.mark() == ByteOrderMark::Utf8 {
            self.out.borrow_mut().push("\u{feff}".as_bytes());
        }
    }

    /// Writes more of it.
    pub fn write(&mut self, text: &[u8]) -> Result<()> {
        let mut out = self.out.borrow_mut();
        if self.lines.line_end() == LineEnd::Cr {
            out.push(&text.replace("\n", "\r"))
        } else {
            out.push(text)
        }
        out.line_ended().map_err(|error| self.of_draft(error))
    }

    /// Ends it, and saves it if it replaces the input.
    pub fn finish(self) -> Result<()> {
        if self.replacement.is_some() {
            self.out.borrow_mut().flush().map_err(|error| self.of_draft(error))?;
        }
        drop(self.lines);
        self.replacement.map_or(Ok(()), Replacement::save)
    }

    /// A draft that cannot be written ends only its own input.
    fn of_draft(&self, error: Error) -> Error {
        if self.replacement.is_some() { of_draft(error) } else { error }
    }
}
