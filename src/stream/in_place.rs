//! Writes an input's result over it, whole or not at all.
//!
//! The result first goes to a file with no name, so that an interrupted run leaves nothing behind. Only a result that
//! is sound and differs is copied beside the input, and renamed over it.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::rc::Rc;

use super::{Picks, Session, Stream};
use crate::error::{Error, Result, Scope, describe};
use crate::format::Settings;
use crate::text::{ByteOrderMark, Input, LineEnd, Output};

const UNCHANGED: &str = "the file is left as it was";

/// Runs `work` on a file, with the file itself as the output.
pub(super) fn edit(
    input: &Input,
    settings: &Settings,
    picks: Option<Picks>,
    session: &mut Session,
    work: &mut impl FnMut(&mut Stream<'_>) -> Result<()>,
) -> Result<()> {
    let refuse = |cause: &str, remedy: &str| Error::new(cause, remedy).in_file(input.name());
    let cannot_write = |error: io::Error| refuse(&format!("cannot write beside it: {}", describe(&error)), UNCHANGED);
    let Input::File(name) = input else {
        return Err(refuse("--in-place has no file to write to here", "name a FILE, or leave it out"));
    };
    // Through a symbolic link, so that the link stays one.
    let path = fs::canonicalize(name).map_err(|error| Error::reading(&error).in_file(input.name()))?;
    let (Some(folder), true) = (path.parent(), path.is_file()) else {
        return Err(refuse("--in-place edits only regular files", "name one, or leave it out"));
    };
    let mut draft = tempfile::tempfile_in(folder).map_err(cannot_write)?;
    let out = Rc::new(RefCell::new(Output::new(draft.try_clone().map_err(cannot_write)?)));
    session.writer = session.writer.redirected(out.clone());
    session.draft = Some(out.clone());
    let warnings_before = session.console.warnings();

    let mut stream = Stream::open(input, settings, picks, session)?;
    match stream.feed.reader.byte_order_mark().map_err(|error| error.in_file(input.name()))? {
        ByteOrderMark::None => {}
        ByteOrderMark::Utf8 => out.borrow_mut().push("\u{feff}".as_bytes()),
        ByteOrderMark::Utf16 => {
            return Err(refuse("--in-place cannot write UTF-16", "convert the file to UTF-8 with iconv first"));
        }
    }
    match stream.run(work).and_then(|()| out.borrow_mut().flush()) {
        Err(error) if error.scope() == Scope::Output => return Err(refuse(error.cause(), UNCHANGED)),
        outcome => outcome?,
    }
    let lines = stream.feed.reader.lines();
    let spare_end = lines.lacks_last_end().then(|| lines.line_end());
    if session.console.warnings() > warnings_before {
        return Err(refuse(&format!("{UNCHANGED}, since it got a warning"), "settle that, or leave out --in-place"));
    }
    if session.writer.boards_written() == 0 {
        return Err(refuse(
            &format!("the result has no board, so {UNCHANGED}"),
            "check the options without --in-place",
        ));
    }
    replace(&path, folder, &mut draft, spare_end).map_err(cannot_write)
}

/// `spare_end` is the line end at the end of the draft, if the file had none there.
fn replace(path: &Path, folder: &Path, draft: &mut File, spare_end: Option<LineEnd>) -> io::Result<()> {
    let len = draft.stream_position()? - spare_end.map_or(0, |end| end.as_bytes().len() as u64);
    draft.set_len(len)?;
    draft.rewind()?;
    let old = File::open(path)?;
    let about = old.metadata()?;
    if about.len() == len && have_same_bytes(&old, &*draft)? {
        return Ok(());
    }
    let mut new = tempfile::Builder::new().prefix(".damier-").tempfile_in(folder)?;
    draft.rewind()?;
    io::copy(draft, new.as_file_mut())?;
    // Only root may give a file away, and others then own the new one, as with sed.
    let _ = std::os::unix::fs::fchown(new.as_file(), Some(about.uid()), Some(about.gid()));
    new.as_file().set_permissions(about.permissions())?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// The two are equally long.
fn have_same_bytes(one: impl Read, mut other: impl Read) -> io::Result<bool> {
    let (mut one, mut theirs) = (BufReader::with_capacity(1 << 16, one), vec![0; 1 << 16]);
    loop {
        let ours = one.fill_buf()?;
        let len = ours.len();
        other.read_exact(&mut theirs[..len])?;
        if len == 0 || *ours != theirs[..len] {
            return Ok(len == 0);
        }
        one.consume(len);
    }
}
