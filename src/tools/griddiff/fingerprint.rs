//! A summary of an input's raw bytes, taken as it is read: enough to tell whether two inputs differ, and how.

use std::cell::RefCell;
use std::hash::{BuildHasher, DefaultHasher, Hasher, RandomState};
use std::io::{self, Read};
use std::rc::Rc;

use crate::error::counted;
use crate::text::Source;

/// Makes fingerprints that share one secret key, so that no two inputs can be made to collide.
#[derive(Default)]
pub struct Fingerprinter(RandomState);

impl Fingerprinter {
    /// Gives back the source, with a fingerprint that grows as it is read.
    pub fn watch(&self, source: Source) -> (Source, Fingerprint) {
        let summary = Summary { hash: self.0.build_hasher(), notes: self.0.build_hasher(), ..Summary::default() };
        let summary = Rc::new(RefCell::new(summary));
        (source.wrapped(|inner| Tap { inner, summary: Rc::clone(&summary) }), Fingerprint(summary))
    }
}

#[derive(Default)]
struct Summary {
    hash: DefaultHasher,
    start: Vec<u8>,
    /// The last byte that is not NUL, which in UTF-16 may follow a line end.
    last: Option<u8>,
    returns: usize,
    feeds: usize,
    notes: DefaultHasher,
    blank_lines: usize,
}

impl Summary {
    fn encoding(&self) -> &'static str {
        match self.start[..] {
            [0xef, 0xbb, 0xbf] => "is UTF-8 with a byte order mark",
            [0xff, 0xfe, ..] => "is little-endian UTF-16",
            [0xfe, 0xff, ..] => "is big-endian UTF-16",
            _ => "has no byte order mark",
        }
    }

    fn line_ends(&self) -> Option<&'static str> {
        match (self.returns, self.feeds) {
            (0, 0) => None,
            (0, _) => Some("has LF line ends"),
            (_, 0) => Some("has CR line ends"),
            (returns, feeds) if returns == feeds => Some("has CRLF line ends"),
            _ => Some("has mixed line ends"),
        }
    }

    fn ending(&self) -> &'static str {
        if matches!(self.last, Some(b'\n' | b'\r')) { "has a final newline" } else { "has no final newline" }
    }
}

struct Tap {
    inner: Box<dyn Read>,
    summary: Rc<RefCell<Summary>>,
}

impl Read for Tap {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.inner.read(buffer)?;
        let (bytes, summary) = (&buffer[..len], &mut *self.summary.borrow_mut());
        summary.hash.write(bytes);
        summary.start.extend(bytes.iter().take(3 - summary.start.len()));
        summary.last = bytes.iter().rfind(|&&byte| byte != 0).copied().or(summary.last);
        summary.returns += memchr::memchr_iter(b'\r', bytes).count();
        summary.feeds += memchr::memchr_iter(b'\n', bytes).count();
        Ok(len)
    }
}

/// The summary of one input. Its clones share it.
#[derive(Clone)]
pub struct Fingerprint(Rc<RefCell<Summary>>);

impl Fingerprint {
    /// Adds the text of a note, a line that is not a row.
    pub fn add_note(&self, text: &[u8]) {
        let summary = &mut *self.0.borrow_mut();
        if text.trim_ascii().is_empty() {
            summary.blank_lines += 1;
        } else {
            summary.notes.write(text);
            summary.notes.write_u8(b'\n');
        }
    }

    /// How the bytes of two inputs that were read to the end differ, if they do.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (self.0.borrow(), other.0.borrow());
        if ours.hash.finish() == theirs.hash.finish() {
            return None;
        }
        let blanks = [&ours, &theirs].map(|summary| format!("has {}", counted(summary.blank_lines, "blank line")));
        let traits = [
            Some((ours.encoding(), theirs.encoding())),
            ours.line_ends().zip(theirs.line_ends()),
            Some((ours.ending(), theirs.ending())),
            Some((&blanks[0], &blanks[1])),
        ];
        let differing = traits.into_iter().flatten().filter(|(ours, theirs)| ours != theirs);
        let mut ways: Vec<String> =
            differing.map(|(ours, theirs)| format!("the old {ours} and the new {theirs}")).collect();
        if ours.notes.finish() != theirs.notes.finish() {
            ways.push("their notes differ".into());
        }
        if ways.is_empty() {
            ways.push("spaces, quotes, separators or the places of line ends, blank lines or notes differ".into());
        }
        Some(ways.join(", "))
    }
}
