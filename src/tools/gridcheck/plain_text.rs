//! An input that is read as lines and not as a board, and is written again with every byte as it came.

use crate::error::{Error, Result};
use crate::stream::{Console, Replacement, mark_to_keep, of_draft};
use crate::text::{ByteOrderMark, Input, Lines, SharedOutput, Source};

/// An open input of text, and the output for the mended text.
pub struct PlainText {
    lines: Lines,
    out: SharedOutput,
    replacement: Option<Replacement>,
    /// Whether the lines so far are UTF-8 with no NUL. `None` if the input is only read.
    is_text: Option<bool>,
}

impl PlainText {
    fn new(source: Source, out: SharedOutput) -> Self {
        let mut lines = Lines::new(source);
        lines.expect_terminal_text();
        Self { lines, out, replacement: None, is_text: Some(true) }
    }

    /// Opens an input that is only read.
    pub fn look_at(input: &Input, console: &Console) -> Result<Self> {
        Ok(Self { is_text: None, ..Self::new(console.open(input)?.lenient(), console.out.clone()) })
    }

    /// Opens an input whose mended text goes to standard output.
    pub fn open(input: &Input, console: &Console) -> Result<Self> {
        Ok(Self::new(console.open(input)?, console.out.clone()))
    }

    /// Opens a file that its mended text is to replace.
    pub fn edit(input: &Input, console: &Console) -> Result<Self> {
        let replacement = Replacement::of(input)?;
        let text = Self::new(console.open(input)?.lenient(), replacement.output()?);
        Ok(Self { replacement: Some(replacement), ..text })
    }

    /// Fails if the input so far must not be changed, since its columns or its bytes are not what they seem.
    pub fn check_encoding(&self) -> Result<()> {
        if self.replacement.is_some() {
            mark_to_keep(self.lines.mark())?;
        }
        if self.is_text == Some(false) {
            let cause = "a diagram here would be mended, but the file is not UTF-8 text";
            return Err(Error::new(cause, "convert it with iconv, or leave it out if it is no text"));
        }
        Ok(())
    }

    /// The next whole lines, with their ends.
    pub fn next_lines(&mut self) -> Result<Option<&[u8]>> {
        if !self.lines.fill()? {
            return Ok(None);
        }
        let ready = self.lines.ready();
        let mut range = self.lines.take(ready.len(), memchr::memchr_iter(b'\n', ready).count());
        range.end -= usize::from(self.lines.lacks_last_end());
        let bytes = self.lines.bytes(range);
        if self.is_text == Some(true) && (memchr::memchr(0, bytes).is_some() || str::from_utf8(bytes).is_err()) {
            self.is_text = Some(false);
        }
        Ok(Some(bytes))
    }

    /// Starts the mended text, with the input's UTF-8 byte order mark if it has one.
    pub fn begin_output(&mut self) {
        if self.lines.mark() == ByteOrderMark::Utf8 {
            self.out.borrow_mut().push("\u{feff}".as_bytes());
        }
    }

    /// Writes more of the mended text.
    pub fn write(&mut self, text: &[u8]) -> Result<()> {
        let mut out = self.out.borrow_mut();
        out.push(&self.lines.line_end().restore(text));
        out.line_ended().map_err(|error| self.of_draft(error))
    }

    /// Saves the mended text, if it is to replace the input.
    pub fn save(self) -> Result<()> {
        if self.replacement.is_some() {
            self.out.borrow_mut().flush().map_err(|error| self.of_draft(error))?;
        }
        drop(self.lines);
        self.replacement.map_or(Ok(()), Replacement::save)
    }

    /// Turns an error in writing a draft into an error that ends only this input.
    fn of_draft(&self, error: Error) -> Error {
        if self.replacement.is_some() { of_draft(error) } else { error }
    }
}
