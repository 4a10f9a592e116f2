//! Writes an input's result over it, unless that would lose something.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use super::replace::{Replacement, UNCHANGED, cannot_write};
use super::{Picks, Session, Stream};
use crate::error::{Error, Result, Scope};
use crate::format::Settings;
use crate::text::{ByteOrderMark, Input};

/// Runs `work` on a file, with the file itself as the output.
pub(super) fn edit(
    input: &Input,
    settings: &Settings,
    picks: Option<Picks>,
    session: &mut Session,
    work: &mut impl FnMut(&mut Stream<'_>) -> Result<()>,
) -> Result<()> {
    let replacement = Replacement::of(input)?;
    let out = replacement.output()?;
    session.writer = session.writer.redirected(out.clone());
    session.draft = Some(out.clone());
    let console = session.console.clone();
    let warnings_before = console.warnings();

    let mut stream = Stream::open(input, settings, picks, session)?;
    stream.feed.replace_input();
    out.borrow_mut().push(mark_to_keep(stream.feed.reader.byte_order_mark()?)?);
    match stream.run(work).and_then(|()| out.borrow_mut().flush()) {
        Err(error) if error.scope() == Scope::Output => return Err(Error::new(error.cause(), UNCHANGED)),
        outcome => outcome?,
    }

    let reader = &stream.feed.reader;
    let mut loss = reader.loss().cloned();
    if reader.lines().lacks_last_end() {
        let line_end = reader.lines().line_end().as_bytes();
        let keeps_last_line = drop_last_end(&replacement.draft, line_end).map_err(cannot_write)?;
        if !keeps_last_line && stream.session.writer.boards_written() > 0 {
            let cause = "the result ends in an empty line, which a file with no final newline would lose";
            loss = Some(Error::new(cause, "end the file with a newline first"));
        }
    }
    if stream.has_changed_count && reader.has_many_boards() && reader.settings().skip > 0 {
        let cause = "a board would vanish or become several, so the --skip lines would be out of step";
        loss = Some(Error::new(cause, "send the result to a new file"));
    }
    if let Some(loss) = loss.filter(|_| !stream.leaves_file) {
        console.advise(loss.in_file(input.name()))?;
    }
    if console.warnings() > warnings_before {
        return Err(Error::new(format!("{UNCHANGED}, since it got a warning"), "settle that, or leave out --in-place"));
    }
    if stream.session.writer.boards_written() == 0 {
        let cause = format!("the result has no board, so {UNCHANGED}");
        return Err(Error::new(cause, "check the options without --in-place"));
    }
    if stream.leaves_file {
        return replacement.check_unchanged();
    }
    drop(stream);
    replacement.save()
}

/// What the new file starts with, if the old one had this mark.
pub(super) fn mark_to_keep(mark: ByteOrderMark) -> Result<&'static [u8]> {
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
