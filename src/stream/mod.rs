//! What lies between the formats and the tools: a [`Run`] opens each input as a [`Reader`], from which the tool pulls
//! boards, and the tool pushes its results to a [`Writer`].
//!
//! The crate's opening comment lists the adapters between the reader and the writer.

mod console;
mod guard;
mod hold;
mod in_place;
mod labels;
mod notes;
mod numbers;
pub mod opening;
mod option_files;
mod reader;
mod run;
mod selection;
mod style;
mod writer;

pub use console::{Console, RawStdout};
pub use guard::Guard;
pub use in_place::{Replacement, mark_to_keep, of_draft};
pub use option_files::each_line;
pub use reader::{Reader, WholeBoard};
pub use run::Run;
pub use selection::BoardChoice;
pub use style::BoardStyle;
use writer::BoardOutput;
pub use writer::Writer;

use crate::error::Escaped;

/// A board's name in a heading: its input's name, and its number if the input holds many boards.
pub fn board_title(input: &[u8], number: Option<usize>) -> String {
    match number {
        Some(number) => format!("{}, board {number}", Escaped(input)),
        None => Escaped(input).to_string(),
    }
}
