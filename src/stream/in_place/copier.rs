//! Copies text that has been read from a file, with the line ends that it has there.
//!
//! Where lines end in CR, the reader has turned every line break into LF, those in a quoted field too. So the file is
//! followed from break to break, to learn what each one was.

use std::fs::File;
use std::io::{BufReader, Bytes, Read};
use std::iter::Peekable;

use bstr::ByteSlice;

use crate::error::{Error, Result};
use crate::text::{LineEnd, Output};

/// Copies or skips the pieces of a file's text. It must be given all of the text, in order.
pub struct Copier<'a> {
    pub out: &'a mut Output,
    /// How the lines end, as far as the reader knows.
    pub line_end: LineEnd,
    file: Peekable<Bytes<BufReader<File>>>,
}

impl<'a> Copier<'a> {
    /// A copier to `out`. `file` must be open at its start.
    pub fn new(file: File, out: &'a mut Output) -> Self {
        Self { out, line_end: LineEnd::Lf, file: BufReader::new(file).bytes().peekable() }
    }

    /// Writes the next piece of the file.
    #[inline]
    pub fn keep(&mut self, text: &[u8]) -> Result<()> {
        if self.line_end.is_replaced() {
            let text = self.as_in_file(text)?;
            self.out.push(&text);
        } else {
            self.out.push(text);
        }
        Ok(())
    }

    /// Passes over the next piece of the file.
    #[inline]
    pub fn skip(&mut self, text: &[u8]) -> Result<()> {
        if self.line_end.is_replaced() { self.as_in_file(text).map(drop) } else { Ok(()) }
    }

    /// Writes new text, in which each LF is a line end.
    pub fn add_lines(&mut self, text: &[u8]) {
        self.out.push(&self.line_end.restore(text));
    }

    fn as_in_file(&mut self, text: &[u8]) -> Result<Vec<u8>> {
        let mut original = Vec::with_capacity(text.len());
        for byte in text.replace("\r\n", "\n") {
            match byte {
                b'\r' | b'\n' => original.extend_from_slice(self.next_break()?.as_bytes()),
                _ => original.push(byte),
            }
        }
        Ok(original)
    }

    /// The file's next line break. After the last, it returns the LF that the reader adds to a last line with no end.
    fn next_break(&mut self) -> Result<LineEnd> {
        let found = self.file.find(|byte| matches!(byte, Ok(b'\r' | b'\n') | Err(_)));
        if self.line_end == LineEnd::CrCrLf && matches!(found, Some(Ok(b'\r'))) {
            let has_second = self.file.next_if(|byte| matches!(byte, Ok(b'\r'))).is_some();
            self.file.next_if(|byte| matches!(byte, Ok(b'\n')));
            return Ok(if has_second { LineEnd::CrCrLf } else { LineEnd::CrLf });
        }
        Ok(match found.transpose().map_err(|error| Error::reading(&error))? {
            Some(b'\r') if self.file.next_if(|byte| matches!(byte, Ok(b'\n'))).is_some() => LineEnd::CrLf,
            Some(b'\r') => LineEnd::Cr,
            _ => LineEnd::Lf,
        })
    }
}
