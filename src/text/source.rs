//! Opens an input, and delivers its bytes without a byte order mark. UTF-16 is decoded to UTF-8, and all other bytes
//! pass unchecked.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use bstr::ByteSlice;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::SharedOutput;
use super::read_ahead::{ReadAhead, Sharing};
use super::sample::{self, Extent, Sample};
use crate::board::limits;
use crate::error::{Error, Result};

/// Where text comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Stdin,
    File(PathBuf),
    Inline(Vec<u8>),
}

impl Input {
    /// A FILE operand, where `-` is standard input.
    pub fn of_operand(operand: &[u8]) -> Self {
        if operand == b"-" { Self::Stdin } else { Self::File(OsStr::from_bytes(operand).into()) }
    }

    /// The input's name in messages and records.
    pub fn name(&self) -> &[u8] {
        match self {
            Self::Stdin => b"-",
            Self::File(path) => path.as_os_str().as_bytes(),
            Self::Inline(_) => b"--inline",
        }
    }

    /// What follows the last dot of a file's name.
    pub fn extension(&self) -> Option<&[u8]> {
        let Self::File(path) = self else { return None };
        Some(path.extension()?.as_bytes())
    }

    /// Whether both inputs are the same regular file.
    pub fn is_same_file(&self, other: &Self) -> bool {
        let identity = |input: &Self| {
            let about = match input {
                Self::File(path) => rustix::fs::stat(path).ok()?,
                Self::Stdin => rustix::fs::fstat(io::stdin()).ok()?,
                Self::Inline(_) => return None,
            };
            rustix::fs::FileType::from_raw_mode(about.st_mode).is_file().then_some((about.st_dev, about.st_ino))
        };
        identity(self).is_some_and(|ours| identity(other) == Some(ours))
    }

    /// Opens the input, unless it is the file that standard output goes to. `out` is flushed before each wait for it.
    pub fn open(&self, out: &SharedOutput) -> Result<Source> {
        let failed = |error: io::Error| {
            let has_rows = self.name().contains(&b'\n') || self.name().windows(2).any(|two| two == br"\n");
            let error = Error::reading(&error).in_file(self.name());
            if has_rows { error.with_hint("to give the board itself, put --inline before it") } else { error }
        };
        let file = match self {
            Self::Inline(text) => return Ok(Source::of_bytes(&text[..])),
            Self::Stdin => File::from(io::stdin().as_fd().try_clone_to_owned().map_err(failed)?),
            Self::File(path) => {
                // Opening a named pipe waits for its writer.
                if !out.borrow().is_empty() && !fs::metadata(path).map_err(failed)?.is_file() {
                    out.borrow_mut().flush()?;
                }
                File::open(path).map_err(failed)?
            }
        };
        let about = rustix::fs::fstat(&file).map_err(|error| failed(error.into()))?;
        if !rustix::fs::FileType::from_raw_mode(about.st_mode).is_file() {
            let pipe = Arc::new(file);
            return Ok(Source { flush_first: Some(out.clone()), pipe: Some(pipe.clone()), ..Source::new(pipe) });
        }
        if is_output(&about) {
            let cause = "this input is also the output, and is not read";
            let remedy = "send the output to another file";
            return Err(Error::new(cause, remedy).in_file(self.name()));
        }
        Ok(Source::of_file(file, about.st_size as u64, Sharing::USUAL))
    }
}

/// Whether a file is the one that standard output goes to.
pub(super) fn is_output(file: &rustix::fs::Stat) -> bool {
    static OUTPUT: LazyLock<Option<rustix::fs::Stat>> = LazyLock::new(|| rustix::fs::fstat(io::stdout()).ok());
    OUTPUT.is_some_and(|output| (output.st_dev, output.st_ino) == (file.st_dev, file.st_ino))
}

/// The byte order mark that an input starts with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ByteOrderMark {
    None,
    Utf8,
    Utf16,
}

/// An open input.
pub struct Source {
    raw: Box<dyn Read>,
    /// The output to flush before each read, if a read may block.
    flush_first: Option<SharedOutput>,
    /// Whether the input has ended. A terminal can be read again after its end, and must not be.
    ended: bool,
    /// The input's byte order mark, or `None` until the first read.
    mark: Option<ByteOrderMark>,
    /// Whether the UTF-16 text has had half a character, after which nothing is delivered.
    is_broken: bool,
    /// Whether half a character of UTF-16 becomes U+FFFD instead of an error.
    is_lenient: bool,
    /// The first bytes, which have been looked at, and how many of them have been delivered.
    start: Vec<u8>,
    delivered: usize,
    /// A handle to poll, if the input is a pipe or a terminal, which may fall silent.
    pipe: Option<Arc<File>>,
    /// A check to run on the sample once it is complete, if reading began before then.
    sample_check: Option<SampleCheck>,
    /// The input's length in bytes, if it is a regular file.
    pub(super) file_len: Option<usize>,
    /// A second handle of a file that is to be read ahead. It is taken when the read-ahead starts.
    to_share: Option<(File, Sharing)>,
    bytes_read: usize,
}

type SampleCheck = Box<dyn FnOnce(Sample<'_>) -> Result<()>>;

impl Source {
    /// A source that never waits.
    pub fn new(raw: impl Read + 'static) -> Self {
        Self {
            raw: Box::new(raw),
            flush_first: None,
            ended: false,
            mark: None,
            is_broken: false,
            is_lenient: false,
            start: Vec::new(),
            delivered: 0,
            pipe: None,
            sample_check: None,
            file_len: None,
            to_share: None,
            bytes_read: 0,
        }
    }

    /// A source of these bytes.
    pub fn of_bytes(bytes: impl Into<Rc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self { file_len: Some(bytes.len()), ..Self::new(Cursor::new(bytes)) }
    }

    /// A regular file of this length.
    pub(super) fn of_file(file: File, len: u64, sharing: Sharing) -> Self {
        let is_large = len >= (sharing.after + sharing.least_rest) as u64;
        let to_share = if is_large { file.try_clone().ok().map(|handle| (handle, sharing)) } else { None };
        Self { file_len: usize::try_from(len).ok(), to_share, ..Self::new(file) }
    }

    /// Starts to read ahead, once, when that is due. [`Self::read`] may go on when the result has been dropped.
    pub(super) fn read_ahead(&mut self) -> Option<ReadAhead> {
        let is_verbatim = self.mark.is_some_and(|mark| mark != ByteOrderMark::Utf16)
            && self.delivered == self.start.len()
            && !self.ended;
        let (file, sharing) = self.to_share.take_if(|(_, sharing)| is_verbatim && self.bytes_read >= sharing.after)?;
        ReadAhead::start(file, sharing)
    }

    /// Accepts broken UTF-16, for a caller that takes any bytes, even ones that only happen to start with its mark.
    pub fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    /// Wraps the reader of the undecoded bytes in the caller's own reader.
    pub fn wrapped<R: Read + 'static>(self, wrap: impl FnOnce(Box<dyn Read>) -> R) -> Self {
        Self { raw: Box::new(wrap(self.raw)), to_share: None, ..self }
    }

    /// Reads all the bytes, undecoded, for an input that is needed more than once.
    pub fn into_bytes(self) -> Result<Rc<[u8]>> {
        let mut bytes = Vec::new();
        self.raw.take(limits::BOARD_CELLS + 1).read_to_end(&mut bytes).map_err(|error| Error::reading(&error))?;
        limits::check_held(bytes.len())?;
        Ok(bytes.into())
    }

    /// The byte order mark that the input started with, once it has been read.
    pub(super) fn mark(&self) -> ByteOrderMark {
        self.mark.unwrap_or(ByteOrderMark::None)
    }

    /// Peeks at the input's start, reading until `is_enough`. Later reads still deliver those bytes, and meet any fault
    /// that cut them short.
    pub(super) fn look_ahead(&mut self, is_enough: impl Fn(&[u8]) -> bool) -> &[u8] {
        while !is_enough(&self.start) && matches!(self.extend_start(), Ok(1..)) {}
        &self.start
    }

    /// Reads more bytes into `start`, and returns how many.
    fn extend_start(&mut self) -> Result<usize> {
        let mut start = std::mem::take(&mut self.start);
        let old_len = start.len();
        // A tiny file touches little memory, and a large one takes few reads.
        let room = match self.file_len {
            Some(len) => len.saturating_sub(old_len).min(sample::BYTES),
            None => old_len.max(4096),
        };
        start.resize(old_len + room.max(16), 0);
        let len = self.decode(&mut start[old_len..]);
        start.truncate(old_len + len.as_ref().map_or(0, |&len| len));
        self.start = start;
        len
    }

    /// Reads the sample, or as much more of it as a pipe has before it falls silent. Nothing is taken.
    pub fn read_sample(&mut self) -> Result<Sample<'_>> {
        let mut first_line_came = None;
        while self.start.len() < sample::BYTES {
            match self.extend_start() {
                Ok(0) => break,
                Ok(_) => {}
                // A fault before the first byte, such as a directory, has no line.
                Err(error) if self.start.is_empty() => return Err(error),
                Err(error) => return Err(error.at_line(1 + self.start.find_iter("\n").count())),
            }
            if let Some(pipe) = self.pipe.as_ref().filter(|_| sample::has_line(&self.start))
                && self.start.len() < sample::BYTES
                && !sample::wait_for_more(pipe, *first_line_came.get_or_insert_with(Instant::now))
            {
                break;
            }
        }
        Ok(self.sample())
    }

    /// The sample, as far as it has been read.
    pub fn sample(&self) -> Sample<'_> {
        match self.start.get(..sample::BYTES) {
            Some(bytes) => Sample { bytes, extent: Extent::Full },
            None => Sample { bytes: &self.start, extent: if self.ended { Extent::Whole } else { Extent::Paused } },
        }
    }

    /// Runs `check` on the sample once the rest of it has come. If the check fails, that read returns its error.
    pub fn check_sample_later(&mut self, check: impl FnOnce(Sample<'_>) -> Result<()> + 'static) {
        self.sample_check = Some(Box::new(check));
    }

    /// Reads into a buffer of at least 16 bytes, and returns how many it read: 0 at the end of the input.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.delivered == self.start.len() {
            let Some(check) = self.sample_check.take() else { return self.decode(buffer) };
            self.extend_start()?;
            if self.sample().extent == Extent::Paused {
                self.sample_check = Some(check);
            } else {
                check(self.sample())?;
            }
        }
        let len = (&self.start[self.delivered..]).read(buffer).map_err(|error| Error::reading(&error))?;
        self.delivered += len;
        Ok(len)
    }

    fn decode(&mut self, buffer: &mut [u8]) -> Result<usize> {
        debug_assert!(buffer.len() >= 16);
        if self.mark.is_none() {
            let len = self.read_start(buffer)?;
            if len > 0 {
                return Ok(len);
            }
        }
        if self.mark == Some(ByteOrderMark::Utf16) && !self.is_lenient {
            return self.read_utf16(buffer);
        }
        self.read_raw(buffer)
    }

    /// Reads enough to tell the encoding, and returns the length of what is UTF-8 already.
    fn read_start(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let mut len = self.read_raw(buffer)?;
        // Only a byte beyond ASCII can start a mark, so an answer typed at a prompt never waits for more.
        while len < 3 && !buffer[0].is_ascii() && !self.ended {
            len += self.read_raw(&mut buffer[len..])?;
        }
        let Some((encoding, mark_len)) = Encoding::for_bom(&buffer[..len]) else {
            self.mark = Some(ByteOrderMark::None);
            return Ok(len);
        };
        if encoding == UTF_8 {
            self.mark = Some(ByteOrderMark::Utf8);
            buffer.copy_within(mark_len..len, 0);
            return Ok(len - mark_len);
        }
        self.mark = Some(ByteOrderMark::Utf16);
        // Only UTF-16 is wrapped: the decoder would replace stray bytes in UTF-8 too, and wait for three at a prompt.
        let rest: Box<dyn Read> = std::mem::replace(&mut self.raw, Box::new(io::empty()));
        let marked = Cursor::new(buffer[..len].to_vec()).chain(rest);
        self.raw = Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(marked));
        self.ended = false;
        Ok(0)
    }

    /// The decoder puts U+FFFD for half a character, which must not pass for a cell. What precedes it is delivered.
    fn read_utf16(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if !self.is_broken {
            let len = self.read_raw(buffer)?;
            let fault = buffer[..len].find("\u{fffd}");
            self.is_broken = fault.is_some();
            if fault != Some(0) {
                return Ok(fault.unwrap_or(len));
            }
        }
        Err(Error::new("the UTF-16 text has half a character", "save the file again, as UTF-8"))
    }

    fn read_raw(&mut self, buffer: &mut [u8]) -> Result<usize> {
        while !self.ended {
            if let Some(out) = &self.flush_first {
                out.borrow_mut().flush()?;
            }
            match self.raw.read(buffer) {
                Ok(0) => self.ended = true,
                Ok(len) => {
                    self.bytes_read = self.bytes_read.saturating_add(len);
                    return Ok(len);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::reading(&error)),
            }
        }
        Ok(0)
    }
}
