//! What several formats have in common.

pub mod columns;
pub mod encoder;
pub mod frame;
pub mod live_symbol;
pub mod rows;

use crate::board::CellKind;
use crate::error::Error;

/// A number with one more digit, or the greatest if that is too large.
#[inline]
pub fn with_digit(number: usize, digit: u8) -> usize {
    number.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
}

/// The character that a text starts with.
pub fn first_character(text: &[u8]) -> &[u8] {
    &text[..CellKind::Characters.first_character(text)]
}

/// The error for a second board in an input that may hold only one. `noun` is what the format calls a board.
pub fn second_board(noun: &str) -> Error {
    Error::new(format!("a second {noun} starts here"), "use --split to read each as a board")
}
