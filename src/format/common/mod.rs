//! What several formats have in common.

pub mod binary;
pub mod columns;
pub mod frame;
pub mod list_edit;
pub mod list_printer;
pub mod lists;
pub mod looks;
pub mod number_rows;
pub mod read_back;
pub mod rows;
pub mod settings;
pub mod speller;
pub mod table;

use crate::board::CellKind;

/// A number with one more digit, or the greatest if that is too large.
#[inline]
pub fn with_digit(number: usize, digit: u8) -> usize {
    number.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
}

/// The character that a text starts with.
pub fn first_character(text: &[u8]) -> &[u8] {
    &text[..CellKind::Characters.first_character(text)]
}

/// Something that happens at most once, such as a warning for one cause.
#[derive(Debug, Clone, Copy)]
pub struct Once {
    is_due: bool,
}

impl Once {
    /// It has yet to happen.
    pub const DUE: Self = Self { is_due: true };

    /// It has happened, or never will.
    pub const NEVER: Self = Self { is_due: false };

    /// It can happen only if `is_wanted`.
    pub fn only_if(is_wanted: bool) -> Self {
        Self { is_due: is_wanted }
    }

    /// Whether it can still happen.
    #[inline]
    pub fn is_due(self) -> bool {
        self.is_due
    }

    /// Whether it happens now. It never does again.
    pub fn fire(&mut self) -> bool {
        std::mem::take(&mut self.is_due)
    }
}
