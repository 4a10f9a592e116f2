//! Life's plain text format, whose rows leave out their last dead cells.

use super::lines::{FirstLine, first_line};
use super::{Boards, Lines, Listener, Settings};
use crate::board::limits;
use crate::error::Result;

/// The width of the board that starts at the next line. It reads ahead to the board's end, and takes nothing.
pub fn width(lines: &mut Lines, settings: &Settings, listener: &mut dyn Listener) -> Result<usize> {
    let (mut seen, mut widest) = (0, 0);
    while seen < lines.ready().len() || lines.extend(listener)? {
        let FirstLine { text, len } = first_line(&lines.ready()[seen..]);
        let row = if settings.is_comment(text) { b"" } else { settings.stripped(text) };
        if row.is_empty() && settings.boards == Boards::Many {
            break;
        }
        widest = widest.max(if row.is_ascii() { row.len() } else { settings.characters.characters(row).count() });
        seen += len;
        limits::check_held(seen)?;
    }
    Ok(widest)
}
