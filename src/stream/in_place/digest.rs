//! A hash of the cells that are written, to be compared with the cells that are read back.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::board::{CellKind, Cells, Delimiter, Palette};
use crate::error::Result;
use crate::format::edits::Editing;
use crate::format::{Event, EventReader, Layout};

/// For each board, a hash of its rows. `None` stands for a board that was copied as it stood.
#[derive(Default)]
pub struct Digest {
    boards: Vec<Option<u64>>,
    in_hand: Option<u64>,
    text: Vec<u8>,
}

impl Digest {
    /// Adds a row of a board in this layout. `fill` is written for an empty word between blanks.
    pub fn add_row(&mut self, row: Cells<'_>, layout: &Layout, fill: Option<&[u8]>, palette: &Palette) {
        self.text.clear();
        // Some formats may spell a cell differently when it is read back, so for them only the rows are counted.
        let respells = layout.raster.is_some()
            || layout.format.has_types()
            || matches!((layout.format.editing)(layout), Editing::File);
        if !respells {
            self.spell(row, layout, fill.filter(|_| layout.delimiter == Some(Delimiter::Blanks)), palette);
        }
        self.in_hand = Some(FixedState::default().hash_one((self.in_hand, &self.text)));
    }

    fn spell(&mut self, row: Cells<'_>, layout: &Layout, fill: Option<&[u8]>, palette: &Palette) {
        // A corner may be left blank, and a format may drop or add what fills the end of a row.
        let corner =
            usize::from(self.in_hand.is_none() && row.get(0).is_some_and(|code| palette.text(code).is_empty()));
        let padding =
            row.iter().rev().take_while(|&code| fill.is_none() && palette.text(code) == layout.fill()).count();
        match row.slice(corner..(row.len() - padding).max(corner)) {
            Cells::U8(codes) if layout.kind != CellKind::Words && codes.is_ascii() => self.text.extend(codes),
            cells => {
                for text in cells.iter().map(|code| palette.text(code)) {
                    self.text.extend(fill.filter(|_| text.is_empty()).unwrap_or(&text));
                    // A separator keeps `10` apart from `1` and `0`. No text has this byte.
                    if layout.kind == CellKind::Words || !text.is_ascii() {
                        self.text.push(0xff);
                    }
                }
            }
        }
    }

    /// Ends the board in hand, or one that was copied.
    pub fn end_board(&mut self) {
        self.boards.push(self.in_hand.take());
    }

    /// Whether `reader` gives the boards that were hashed, which were written in `layout`.
    pub fn is_read_by(&self, mut reader: EventReader, layout: &Layout) -> Result<bool> {
        let (mut read, mut palette) = (Self::default(), Palette::default());
        let has_words = |layout: &Layout| layout.kind == CellKind::Words;
        let layout =
            Layout { kind: if has_words(layout) { CellKind::Words } else { reader.layout().kind }, ..layout.clone() };
        loop {
            palette.compact_if_crowded(&mut [&mut reader]);
            match reader.next(&mut palette)? {
                Event::Rows => reader.block().rows().for_each(|row| read.add_row(row, &layout, None, &palette)),
                Event::Note => {}
                Event::EndOfBoard => read.end_board(),
                Event::EndOfInput => break,
            }
        }
        let are_alike =
            self.boards.iter().zip(&read.boards).all(|(written, read)| written.is_none() || written == read);
        Ok(are_alike && self.boards.len() == read.boards.len())
    }
}
