//! Tells whether a board has come before, however it was turned or mirrored. Boards are compared whole, and never by
//! a fingerprint.

use std::collections::HashSet;

use super::canonical::CanonicalForm;
use crate::board::{Cells, Palette};
use crate::error::Result;

/// The canonical forms so far, as text.
#[derive(Default)]
pub struct SeenBoards {
    forms: HashSet<Box<[u8]>, foldhash::fast::RandomState>,
    text: Vec<u8>,
}

impl SeenBoards {
    /// Remembers a form, and answers whether it is new.
    pub fn insert(&mut self, mut form: CanonicalForm<'_>, palette: &Palette) -> Result<bool> {
        let text = &mut self.text;
        text.clear();
        text.extend(form.size().cols.to_le_bytes());
        form.each_row(|row| {
            match row {
                Cells::Narrow(codes) if codes.is_ascii() => text.extend_from_slice(codes),
                // Codes beyond ASCII do not last. A byte that no ASCII cell is starts the length of each such cell.
                _ => row.iter().for_each(|code| match (code.narrow().filter(u8::is_ascii), palette.text(code)) {
                    (Some(byte), _) | (None, &[byte @ b' '..=b'~']) => text.push(byte),
                    (None, cell) => text.extend([0xff].iter().chain(&(cell.len() as u32).to_le_bytes()).chain(cell)),
                }),
            }
            Ok(())
        })?;
        Ok(!self.forms.contains(&text[..]) && self.forms.insert(text[..].into()))
    }
}
