//! Life's run-length format: comments, a header such as `x = 3, y = 3`, and runs such as `bo$2bo$3o!`.

mod header;
pub mod life_header;
mod parser;
mod printer;

use bstr::ByteSlice;

use super::edits::Editing;
use super::{Format, Signature};
use crate::text::{Extent, Sample};
use header::RleHeader;

/// The format `rle`, whose cells are read as `.` and `O`.
pub static RLE: Format = Format {
    name: "rle",
    extensions: &["rle"],
    signature: Signature::AtStart(recognises),
    shows_several,
    fill: b'.',
    gap: b'.',
    alive: Some(b"O*"),
    editing: |_| Editing::File,
    parser: parser::parser,
    printer: printer::printer,
    ..Format::PLAIN
};

fn is_header(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"x") && RleHeader::parse(line).is_some()
}

fn recognises(Sample { bytes, extent }: Sample<'_>) -> bool {
    let is_comment =
        |line: &[u8]| matches!(line, [b'#', b'C' | b'N' | b'O' | b'c' | b'D' | b'P' | b'R' | b'r' | b' ', ..]);
    match bytes.lines().find(|line| !is_comment(line) && !line.trim_ascii().is_empty()) {
        Some(line) => is_header(line),
        // The comments of a famous pattern can fill the sample.
        None => extent == Extent::Full && bytes.lines().any(|line| line.starts_with(b"#C ")),
    }
}

fn shows_several(sample: Sample<'_>) -> bool {
    sample.bytes.lines().filter(|line| is_header(line)).nth(1).is_some()
}
