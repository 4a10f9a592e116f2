//! Checks a draft, and makes it match its file in the byte order mark, the last line end and the text between cells.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use memchr::memchr_iter;

use super::copier::Copier;
use super::digest::Digest;
use super::replace::{Replacement, UNCHANGED, cannot_write, have_same_bytes};
use super::source_rows::reread;
use super::splice::{Pair, cannot_keep_layout};
use crate::error::{Error, Result, Scope};
use crate::format::edits::Editing;
use crate::format::{Capture, EventReader, ReadOptions};
use crate::text::{ByteOrderMark, Input};

/// Fails unless a draft, read as its file was, has the cells that were written into it.
pub(super) fn check_read_back(
    draft: &File,
    digest: &Digest,
    reader: &EventReader,
    input: &Input,
    options: &ReadOptions,
) -> Result<()> {
    let read_back = reread(draft, input, options, Capture::Nothing);
    if read_back.and_then(|read_back| digest.is_read_by(read_back, reader.layout())) == Ok(true) {
        return Ok(());
    }
    let cause = format!("the result would not read back as the same cells, so {UNCHANGED}");
    Err(Error::new(cause, "send it to a new file, or say how to read it with --from, -d, --split or --ragged"))
}

/// Takes the last line end off a draft, if its file had none.
pub(super) fn keep_last_line_open(draft: &File, reader: &EventReader) -> Result<()> {
    let lines = reader.lines();
    if lines.lacks_last_end() && !drop_last_end(draft, lines.line_end().as_bytes()).map_err(cannot_write)? {
        let cause = "the result ends in an empty line, which a file with no final newline would lose";
        return Err(Error::new(cause, "end the file with a newline first"));
    }
    Ok(())
}

/// Turns an error in writing a draft into an error that ends only the current input, not the run.
pub fn of_draft(error: Error) -> Error {
    if error.scope() == Scope::Output { Error::new(error.cause(), UNCHANGED) } else { error }
}

/// Replaces the draft with a copy of the file that has the draft's cells. Returns false if the draft stays as it is.
/// `reader` has read the file.
pub(super) fn splice(replacement: &mut Replacement, reader: &EventReader, input: &Input) -> Result<bool> {
    let needs_splice = match (reader.layout().format.editing)(reader.layout()) {
        Editing::File => false,
        // Otherwise the draft has each unchanged line as it was.
        Editing::Line => reader.respells_lines() || mixes_line_ends(&replacement.old).map_err(cannot_write)?,
        Editing::Cell(_) => true,
    };
    if !needs_splice {
        return Ok(false);
    }
    replacement.check_unchanged()?;
    let draft = replacement.start_again()?;
    let out = replacement.output()?;
    out.borrow_mut().push(mark_to_keep(reader.lines().mark())?);
    let pair = Pair::open(&replacement.old, &draft, input, reader.options())?;
    if !pair.splice(Copier::new(replacement.open_again()?, &mut out.borrow_mut())).map_err(of_draft)? {
        replacement.draft = draft;
        return Ok(false);
    }
    if reader.lines().lacks_last_end() {
        drop_last_end(&replacement.draft, b"\n").map_err(cannot_write)?;
    }
    if have_same_bytes(&replacement.draft, &draft).map_err(cannot_write)? {
        return Ok(true);
    }
    let reads_back = Pair::open(&replacement.draft, &draft, input, reader.options()).and_then(Pair::are_alike);
    if reads_back == Ok(true) { Ok(true) } else { Err(cannot_keep_layout()) }
}

/// Whether a file has CRs and LFs, and not only in pairs.
fn mixes_line_ends(file: &File) -> io::Result<bool> {
    let (mut buffer, mut done, mut last) = (vec![0; 1 << 16], 0, 0);
    let (mut returns, mut feeds, mut pairs) = (0, 0, 0);
    while let len @ 1.. = file.read_at(&mut buffer, done)? {
        let text = &buffer[..len];
        feeds += memchr_iter(b'\n', text).count();
        for at in memchr_iter(b'\r', text) {
            returns += 1;
            pairs += usize::from(text.get(at + 1) == Some(&b'\n'));
        }
        pairs += usize::from(last == b'\r' && text[0] == b'\n');
        last = text[len - 1];
        done += len as u64;
    }
    Ok(returns.min(feeds) > 0 && returns.max(feeds) > pairs)
}

/// The byte order mark for the new file, if the old one had `mark`. Fails for UTF-16.
pub fn mark_to_keep(mark: ByteOrderMark) -> Result<&'static [u8]> {
    match mark {
        ByteOrderMark::None => Ok(b""),
        ByteOrderMark::Utf8 => Ok("\u{feff}".as_bytes()),
        ByteOrderMark::Utf16 => {
            Err(Error::new("--in-place cannot write UTF-16", "convert the file to UTF-8 with iconv first"))
        }
    }
}

/// Takes the line end off the end of a draft, and answers whether its last line is still there.
fn drop_last_end(draft: &File, line_end: &[u8]) -> io::Result<bool> {
    let len = draft.metadata()?.len().saturating_sub(line_end.len() as u64);
    draft.set_len(len)?;
    let mut last = [b'\n'];
    if len > 0 {
        draft.read_exact_at(&mut last, len - 1)?;
    }
    Ok(!matches!(last, [b'\n' | b'\r']))
}
