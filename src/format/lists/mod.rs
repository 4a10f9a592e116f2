//! The two formats that write a board as a list of rows: JSON, and Python. They share their printer and their values,
//! and Python's parser also reads most JSON.

mod edit;
mod json;
mod number_rows;
mod printer;
mod python;
mod values;

use super::edits::Editing;
use super::{CellForm, Format, Parser, ParserState, Signature};
use crate::error::Result;
use printer::Language;

/// The format `json`, with one value for each board.
pub static JSON: Format = Format {
    name: "json",
    extensions: &["json"],
    // An object is no board, which the parser will say. Lists are recognised as Python's.
    signature: Signature::AtStart(|sample| json::starts_as_object(sample.bytes)),
    cells: CellForm::Values,
    may_have_labels: true,
    editing: |_| Editing::Cell(edit::edit),
    parser: json::parser,
    printer: |options| printer::printer(options, Language::Json),
    ..Format::PLAIN
};

/// The format `python`. It has no extension, since a `.py` file is a program.
pub static PYTHON: Format = Format {
    name: "python",
    signature: Signature::AtStart(python::recognises),
    cells: CellForm::Values,
    may_have_labels: true,
    editing: |_| Editing::Cell(edit::edit),
    parser: parser_of_lists,
    printer: |options| printer::printer(options, Language::Python),
    ..Format::PLAIN
};

/// Makes Python's parser. Unless an option names Python, a list whose first row is JSON too is written again as JSON.
fn parser_of_lists(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    let parser = python::parser(state)?;
    // JSON's printer would spell a later row's `None` or `1.` anew.
    if parser.is_json && !state.needs.keeps_bytes {
        state.layout.format = &JSON;
    }
    Ok(Box::new(parser))
}
