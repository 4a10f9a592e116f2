//! Tables that are drawn with bars and rules, as database shells print them and as people draw a sudoku.
//!
//! A line with a bar is a row, and a line that is only drawn is a rule. A table is a run of those, and any other line is
//! a note. The first lines of a table give its [`Shape`](shape::Shape), by which all its rows are split. For writing,
//! its lines are kept in a [`Frame`](frame::Frame), so that all that need not change stays as it was.

mod frame;
mod marks;
mod parser;
mod printer;
mod recognition;
mod shape;
mod style;

use super::{CellForm, Format, Signature};

/// The format `boxed`.
pub static BOXED: Format = Format {
    name: "boxed",
    signature: Signature::Anywhere(recognition::recognises),
    shows_several: recognition::shows_several,
    cells: CellForm::Words,
    may_have_labels: true,
    has_free_notes: true,
    parser: parser::parser,
    printer: printer::printer,
    ..Format::PLAIN
};
