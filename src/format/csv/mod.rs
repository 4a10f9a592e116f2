//! CSV and TSV: words that may stand in RFC 4180 quotes. `split::FieldSplitter` splits their rows.

mod edit;
mod formula;
mod occupancy;
mod parser;
mod printer;
mod skipped;

use super::edits::Editing;
use super::{CellForm, Format};
pub use occupancy::{Occupancy, may_be_title};
use parser::parser;
use printer::printer;

/// The format `csv`. Its separator is a comma unless the dialect has another.
pub static CSV: Format = Format { name: "csv", extensions: &["csv"], ..between(b',') };
/// The format `tsv`, which is CSV with tabs.
pub static TSV: Format = Format { name: "tsv", extensions: &["tsv"], ..between(b'\t') };

/// What the two have in common: fields between a separator.
const fn between(separator: u8) -> Format {
    Format {
        cells: CellForm::Fields(separator),
        may_have_labels: true,
        editing: |_| Editing::Cell(edit::edit),
        guard: Some(formula::guard),
        parser,
        printer,
        ..Format::PLAIN
    }
}

/// The separator that a line such as `sep=;` declares.
pub fn declared_separator(line: &[u8]) -> Option<u8> {
    match line.strip_prefix(b"\"").and_then(|line| line.strip_suffix(b"\"")).unwrap_or(line) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] if *separator != b'"' => Some(*separator),
        _ => None,
    }
}
