//! Tells whether a board has come before, however it was turned or mirrored. Boards are compared whole, and never by
//! a fingerprint.

use std::collections::HashSet;

use super::canonical::CanonicalForm;
use crate::board::{Cells, Code, Palette};
use crate::error::Result;

/// The canonical forms so far, as text.
#[derive(Default)]
pub struct SeenBoards {
    forms: HashSet<Box<[u8]>, foldhash::fast::RandomState>,
    text: Vec<u8>,
}

impl SeenBoards {
    /// Remembers a form with the texts that go with it, such as its labels, and returns whether it is new.
    pub fn insert(&mut self, mut form: CanonicalForm<'_>, distinctions: &[Vec<u8>], palette: &Palette) -> Result<bool> {
        let text = &mut self.text;
        text.clear();
        text.extend(form.size().cols.to_le_bytes());
        text.extend((distinctions.len() as u32).to_le_bytes());
        for distinction in distinctions {
            push_with_length(distinction, text);
        }
        form.each_row(|row| {
            match row {
                Cells::U8(codes) if codes.is_ascii() => text.extend_from_slice(codes),
                _ => row.iter().for_each(|code| spell(code, palette, text)),
            }
            Ok(())
        })?;
        let is_new = !self.forms.contains(&text[..]);
        if is_new {
            self.forms.insert(text[..].into());
        }
        Ok(is_new)
    }
}

/// Appends a cell in a form that outlasts the palette: an ASCII one as its byte, and any other with its length.
#[inline]
fn spell(code: Code, palette: &Palette, text: &mut Vec<u8>) {
    /// No ASCII cell is this byte.
    const LENGTH_FOLLOWS: u8 = 0xff;
    if let Some(byte) = code.to_u8().filter(u8::is_ascii) {
        return text.push(byte);
    }
    match &*palette.text(code) {
        // Some ASCII cells have other codes, such as the quoted "7" of JSON.
        &[byte @ b' '..=b'~'] => text.push(byte),
        cell => {
            text.push(LENGTH_FOLLOWS);
            push_with_length(cell, text);
        }
    }
}

fn push_with_length(piece: &[u8], text: &mut Vec<u8>) {
    text.extend((piece.len() as u32).to_le_bytes());
    text.extend_from_slice(piece);
}
