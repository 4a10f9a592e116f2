//! Life's run-length format: comments, a header such as `x = 3, y = 3`, and runs such as `bo$2bo$3o!`.

mod header;
mod parser;
mod printer;

use super::edits::Editing;
use super::{Format, Settings};
use crate::error::Result;
use crate::text::Lines;
use header::RleHeader;

/// Its cells are `.` and `O`.
pub static RLE: Format = Format {
    name: "rle",
    extensions: &["rle"],
    recognises,
    fill: b'.',
    gap: b'.',
    alive: Some(b"O*"),
    editing: |_| Editing::File,
    parser: parser::parser,
    printer: printer::printer,
    ..Format::PLAIN
};

fn recognises(lines: &mut Lines, settings: &Settings) -> Result<bool> {
    // A board whose rows start as comments do must not be held whole.
    let (mut seen, mut most) = (0, 1 << 20);
    while settings.trusts_first_lines()
        && seen < most
        && let Some(line) = lines.look_ahead(seen)?
    {
        match line.text {
            [b'#', b'C' | b'N' | b'O', ..] => {}
            // These are likelier to be rows, so they get less far.
            [b'#', b'c' | b'D' | b'P' | b'R' | b'r' | b' ', ..] => most = 1 << 16,
            text if text.trim_ascii().is_empty() => most = 1 << 16,
            text => return Ok(text.trim_ascii_start().starts_with(b"x") && RleHeader::parse(text).is_some()),
        }
        seen += line.len;
    }
    Ok(false)
}
