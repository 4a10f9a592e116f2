//! Opens an input, and delivers it as UTF-8 without a byte order mark.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use super::Listener;
use super::utf16::Utf16;
use crate::board::Format;
use crate::error::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Stdin,
    File(PathBuf),
    Inline(Vec<u8>),
}

impl Input {
    pub fn of_operand(operand: &[u8]) -> Self {
        if operand == b"-" { Self::Stdin } else { Self::File(OsStr::from_bytes(operand).into()) }
    }

    pub fn name(&self) -> &[u8] {
        match self {
            Self::Stdin => b"-",
            Self::File(path) => path.as_os_str().as_bytes(),
            Self::Inline(_) => b"--inline",
        }
    }

    /// The format that the extension chooses.
    pub fn format(&self) -> Option<Format> {
        let Self::File(path) = self else { return None };
        Format::of_extension(path.extension()?.as_bytes())
    }

    pub fn open(&self, listener: &mut dyn Listener) -> Result<Source> {
        let failed = |error: io::Error| Error::reading(&error).in_file(self.name());
        let (file, is_regular) = match self {
            Self::Inline(text) => return Ok(Source::new(Cursor::new(text.clone()))),
            Self::Stdin => {
                let file = File::from(io::stdin().as_fd().try_clone_to_owned().map_err(failed)?);
                let is_regular = file.metadata().map_err(failed)?.is_file();
                (file, is_regular)
            }
            Self::File(path) => {
                let is_regular = fs::metadata(path).map_err(failed)?.is_file();
                if !is_regular {
                    // Opening a named pipe waits for its writer.
                    listener.before_wait()?;
                }
                (File::open(path).map_err(failed)?, is_regular)
            }
        };
        if is_regular && is_standard_output(&file) {
            let message = "this input is also the output, and is not read; send the output to another file";
            return Err(Error::new(message).in_file(self.name()));
        }
        Ok(Source { may_wait: !is_regular, ..Source::new(file) })
    }
}

fn is_standard_output(file: &File) -> bool {
    match (rustix::fs::fstat(file), rustix::fs::fstat(io::stdout())) {
        (Ok(ours), Ok(output)) => (ours.st_dev, ours.st_ino) == (output.st_dev, output.st_ino),
        _ => false,
    }
}

pub struct Source {
    raw: Box<dyn Read>,
    may_wait: bool,
    /// A terminal can be read again after its end, and must not be.
    ended: bool,
    encoding: Encoding,
}

enum Encoding {
    Unknown,
    Utf8,
    Utf16(Utf16),
}

impl Source {
    pub fn new(raw: impl Read + 'static) -> Self {
        Self { raw: Box::new(raw), may_wait: false, ended: false, encoding: Encoding::Unknown }
    }

    /// Puts a reader of the caller's around the undecoded bytes.
    pub(super) fn wrapped<R: Read + 'static>(self, wrap: impl FnOnce(Box<dyn Read>) -> R) -> Self {
        Self { raw: Box::new(wrap(self.raw)), ..self }
    }

    /// Reads some bytes into a buffer of at least 16, or none at the end.
    pub(super) fn read(&mut self, buffer: &mut [u8], listener: &mut dyn Listener) -> Result<usize> {
        loop {
            let len = match &mut self.encoding {
                Encoding::Unknown => self.read_start(buffer, listener)?,
                Encoding::Utf8 => return self.read_raw(buffer, listener),
                Encoding::Utf16(decoder) => match decoder.decode(buffer)? {
                    0 if self.ended => return decoder.finish().map(|()| 0),
                    len => len,
                },
            };
            if len > 0 {
                return Ok(len);
            }
            if matches!(&self.encoding, Encoding::Utf16(decoder) if decoder.is_hungry()) {
                let len = self.read_raw(buffer, listener)?;
                if let Encoding::Utf16(decoder) = &mut self.encoding {
                    decoder.feed(&buffer[..len]);
                }
            }
        }
    }

    /// Reads enough to tell the encoding, and returns the length of what is UTF-8 already.
    fn read_start(&mut self, buffer: &mut [u8], listener: &mut dyn Listener) -> Result<usize> {
        const UTF8: &[u8] = b"\xef\xbb\xbf";
        const UTF32: [&[u8]; 2] = [b"\xff\xfe\0\0", b"\0\0\xfe\xff"];
        let mut len = 0;
        let marks = [UTF8, b"\xfe\xff", UTF32[0], UTF32[1]];
        while !self.ended && marks.iter().any(|mark| mark.len() > len && mark.starts_with(&buffer[..len])) {
            len += self.read_raw(&mut buffer[len..], listener)?;
        }
        if UTF32.iter().any(|mark| buffer[..len].starts_with(mark)) {
            return Err(Error::new("the input is UTF-32; convert it with iconv -f UTF-32 -t UTF-8"));
        }
        if let Some(decoder) = Utf16::after_mark(&buffer[..len]) {
            self.encoding = Encoding::Utf16(decoder);
            return Ok(0);
        }
        self.encoding = Encoding::Utf8;
        if buffer[..len].starts_with(UTF8) {
            buffer.copy_within(UTF8.len()..len, 0);
            len -= UTF8.len();
        }
        Ok(len)
    }

    fn read_raw(&mut self, buffer: &mut [u8], listener: &mut dyn Listener) -> Result<usize> {
        while !self.ended {
            if self.may_wait {
                listener.before_wait()?;
            }
            match self.raw.read(buffer) {
                Ok(0) => self.ended = true,
                Ok(len) => return Ok(len),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::reading(&error)),
            }
        }
        Ok(0)
    }
}
