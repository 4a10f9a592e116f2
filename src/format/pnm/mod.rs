//! netpbm's pictures, `P1` to `P6`: bitmaps, grey and colour, each plain or raw.

mod edit;
mod header;
mod parser;
mod pixel_cells;
mod printer;

use super::edits::Editing;
use super::{CellForm, Format, Signature};
use crate::text::{Extent, Sample};
use header::{Header, Parsed};

/// The format `pnm`, which is known by its header.
pub static PNM: Format = Format {
    name: "pnm",
    signature: Signature::AtStart(recognises),
    cells: CellForm::Words,
    gap: b'.',
    editing: |_| Editing::Cell(edit::edit),
    parser: parser::parser,
    printer: printer::printer,
    ..Format::PLAIN
};

/// Whether an input starts with a header, or with one whose comments fill the sample.
fn recognises(sample: Sample<'_>) -> bool {
    match Header::parse(sample.bytes) {
        Parsed::Whole { .. } => true,
        Parsed::Unfinished => sample.extent == Extent::Full,
        Parsed::Wrong => false,
    }
}
