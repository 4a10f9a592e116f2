//! The adapter for `--in-place`: it writes a result to a draft, which replaces the input unless that loses something.

mod access;
mod audit;
mod copier;
mod digest;
mod finishing;
mod replace;
mod source_rows;
mod splice;

pub use audit::Audit;
use finishing::{check_read_back, keep_last_line_open, splice};
pub use finishing::{mark_to_keep, of_draft};
pub use replace::Replacement;
use replace::UNCHANGED;

use super::{BoardOutput, Reader, Writer};
use crate::error::{Error, Result};
use crate::format::{Boards, Capture, EventReader, ReadOptions, would_lose};
use crate::text::Input;

/// Sends `writer` to a draft while `work` reads the file that `open` opens, and then saves the draft if it may.
pub fn edit(
    input: &Input,
    writer: &Writer,
    open: impl FnOnce() -> Result<Reader>,
    work: impl FnOnce(&mut Reader) -> Result<()>,
) -> Result<()> {
    let mut replacement = Replacement::of(input)?;
    let out = replacement.output()?;
    writer.redirect(&out);
    writer.output().audit = Some(Audit::default());

    let mut reader = open()?;
    reader.replace_input();
    out.borrow_mut().push(mark_to_keep(reader.events_mut().byte_order_mark()?)?);
    work(&mut reader).and_then(|()| out.borrow_mut().flush()).map_err(of_draft)?;

    let is_replaced = may_replace(&mut replacement, input, reader.events(), &writer.output())?;
    drop(reader);
    if is_replaced { replacement.save() } else { replacement.check_unchanged() }
}

/// Decides whether a draft of boards may replace its file, and finishes the draft if so.
///
/// Returns false if the file is right as it is, and an error if the draft would lose something.
fn may_replace(
    replacement: &mut Replacement,
    input: &Input,
    read: &EventReader,
    written: &BoardOutput,
) -> Result<bool> {
    let Some(audit) = &written.audit else { return Ok(false) };
    if let Some(number) = audit.vanished_board.filter(|_| read.needs().capture == Capture::Lines) {
        let cause = format!("nothing would be left of board {number}, so {UNCHANGED}");
        return Err(Error::new(cause, "take it out of --board, or check the options without --in-place"));
    }
    if written.boards_written == 0 {
        let cause = format!("the result has no board, so {UNCHANGED}");
        return Err(Error::new(cause, "check the options without --in-place"));
    }
    if audit.has_same_cells {
        return Ok(false);
    }
    if audit.has_changed_count && read.rules().boards == Boards::Many && read.rules().skip > 0 {
        let cause = "a board would vanish or become several, so the --skip lines would be out of step";
        return Err(Error::new(cause, "send the result to a new file"));
    }
    // Whoever asks for tiles knows that the file will have many boards.
    let boards = if audit.has_changed_count { Boards::Many } else { read.options().boards };
    check_read_back(&replacement.draft, &audit.digest, read, input, &ReadOptions { boards, ..read.options().clone() })?;
    // A splice copies all but the changed cells from the file itself, and so loses nothing.
    if read.needs().keeps_bytes && splice(replacement, read, input)? {
        return Ok(true);
    }
    if let Some(loss) = read.loss().cloned().or(written.loss.map(would_lose)) {
        return Err(loss);
    }
    keep_last_line_open(&replacement.draft, read)?;
    Ok(true)
}
