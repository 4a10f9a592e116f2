//! netpbm's pictures, `P1` to `P6`: bitmaps, grey and colour, each plain or raw.

mod edit;
mod header;
mod parser;
mod printer;

use super::common::binary::Binary;
use super::edits::Editing;
use super::{CellForm, Format, Settings};
use crate::error::Result;
use crate::text::Lines;
use header::{Header, Parsed};

/// It is known by its header.
pub static PNM: Format = Format {
    name: "pnm",
    recognises,
    cells: CellForm::Words,
    gap: b'.',
    editing: |_| Editing::Cell(edit::edit),
    parser: parser::parser,
    printer: printer::printer,
    ..Format::PLAIN
};

/// Names a picture of netpbm's that [`recognises`] leaves to be read as text.
pub(super) fn other_picture(start: &[u8]) -> Option<Binary> {
    if start.starts_with(b"P7\nWIDTH") {
        return Some(Binary { kind: "a picture in PAM".into(), remedy: "convert it with pamtopnm" });
    }
    let is_split = matches!(Header::parse(start), Parsed::Whole { has_size_on_one_line: false, .. });
    is_split.then(|| Binary {
        kind: "a picture in PNM, by its header".into(),
        remedy: "use --from pnm, or --from text if it is not",
    })
}

/// The size must be on one line, so that a text board that starts with `P1` stays text.
fn recognises(lines: &mut Lines, settings: &Settings) -> Result<bool> {
    if !settings.allows_any_format() {
        return Ok(false);
    }
    let start = lines.start(|start| !matches!(Header::parse(start), Parsed::Unfinished));
    Ok(matches!(Header::parse(start), Parsed::Whole { has_size_on_one_line: true, .. }))
}
