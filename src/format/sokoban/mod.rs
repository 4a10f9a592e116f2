//! Sokoban collections, where rows are told from titles and comments by their characters.
//!
//! A line may also be in the short forms of the SOK format: run lengths, `|` between rows, and letters for pieces.

mod lines;
mod parser;
mod printer;
mod recognition;

use super::{Format, Signature};
use parser::parser;
use printer::printer;

/// The format `sokoban`: many boards, whose rows may be short.
pub static SOKOBAN: Format = Format {
    name: "sokoban",
    extensions: &["xsb", "sok"],
    signature: Signature::Anywhere(recognition::recognises),
    is_collection: true,
    empty: FLOORS,
    floors: FLOORS,
    parser,
    printer,
    ..Format::PLAIN
};

const CELLS: &[u8] = b"#@+$*.-_ ";
const FLOORS: &[u8] = b" -_";
/// How a row with no cells is written.
const EMPTY_ROW: &[u8] = b"-";

fn is_cell(byte: &u8) -> bool {
    matches!(byte, b'#' | b'@' | b'+' | b'$' | b'*' | b'.' | b'-' | b'_' | b' ')
}
