//! Keeps GDAL from reading a raster of fractions as one of integers.
//!
//! The file does not name its type. GDAL reads integers unless some value has a point, and then `nan` becomes 0 and a
//! large number overflows. So a raster of fractions that is left with no point gets `.0` after its last number.

use bstr::ByteSlice;
use memchr::{memchr, memchr2, memchr3};

use crate::board::spells_nan;
use crate::error::Result;
use crate::text::Output;

/// What the values of a raster have shown so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct Signs {
    /// A point, a decimal comma or an exponent: all that GDAL looks for.
    pub has_point: bool,
    /// `nan`, `inf` or `null`, which no integer can be.
    pub has_word: bool,
}

impl Signs {
    /// These signs together with the signs of some more values.
    pub fn after(self, values: &[u8]) -> Self {
        if self.has_point {
            return self;
        }
        Self {
            has_point: memchr3(b'.', b',', b'e', values).or_else(|| memchr(b'E', values)).is_some(),
            has_word: self.has_word || memchr2(b'n', b'N', values).is_some(),
        }
    }
}

/// The rows of a raster with no point so far, from the last that has a number. They wait in case no point comes.
#[derive(Default)]
pub struct LastRows {
    signs: Signs,
    /// Each ends in LF.
    lines: Vec<u8>,
}

impl LastRows {
    /// Starts a raster whose header has these signs.
    pub fn begin(&mut self, signs: Signs) {
        self.signs = signs;
        self.lines.clear();
    }

    /// Whether a point has come, so that rows no longer need to wait.
    pub fn has_point(&self) -> bool {
        self.signs.has_point
    }

    /// Takes the next row, and writes those that need not wait.
    pub fn push(&mut self, row: &[u8], out: &mut Output) -> Result<()> {
        self.signs = self.signs.after(row);
        if last_digit(row).is_some() {
            self.write(out)?;
        }
        self.lines.extend_from_slice(row);
        self.lines.push(b'\n');
        if self.has_point() { self.write(out) } else { Ok(()) }
    }

    /// Writes the rows so far, and lets the others go by as if a point had come.
    pub fn stop_waiting(&mut self, out: &mut Output) -> Result<()> {
        self.signs.has_point = true;
        self.write(out)
    }

    /// Writes the rest. `input` is what the whole of the raster that was read has shown.
    pub fn end(&mut self, input: Signs, out: &mut Output) -> Result<()> {
        if !self.has_point() && (input.has_point || self.signs.has_word && !input.has_word) {
            self.add_point();
        }
        self.write(out)
    }

    fn add_point(&mut self) {
        if let Some(digit) = last_digit(&self.lines) {
            self.lines.splice(digit + 1..digit + 1, *b".0");
        } else if let Some(last) = self.lines.fields().last()
            && spells_nan(last)
        {
            self.lines.truncate(self.lines.len() - last.len() - 1);
            self.lines.extend_from_slice(b"nan.0\n");
        }
    }

    fn write(&mut self, out: &mut Output) -> Result<()> {
        let outcome = out.push_lines(&self.lines);
        self.lines.clear();
        outcome
    }
}

fn last_digit(text: &[u8]) -> Option<usize> {
    text.iter().rposition(u8::is_ascii_digit)
}
