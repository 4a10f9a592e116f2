//! Notes that wait to be written, and where those between rows go when the rows change.

use std::ops::Range;

use crate::board::Texts;
use crate::error::Result;
use crate::format::{Note, NoteKind};

/// Where the notes between a board's rows go in the result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NotePlaces {
    /// Above the first row, since the rows are in another order.
    Top,
    /// Each stays above its row, or goes with it. Every `step`th of the `kept` rows is written, from row `first` on.
    WithRows { kept: Range<usize>, step: usize, first: usize },
}

impl NotePlaces {
    /// Every row is where it was.
    pub const UNCHANGED: Self = Self::WithRows { kept: 0..usize::MAX, step: 1, first: 0 };

    /// The row of the result that a note above `row` stands above, if it is kept.
    pub(super) fn place(&self, row: usize) -> Option<usize> {
        match self {
            // Only a header lets a note stand inside a board and above its first row. It belongs to the header.
            Self::WithRows { kept, step, first } if row > 0 => {
                let is_kept = kept.contains(&row) && (row - kept.start).is_multiple_of(*step);
                is_kept.then(|| first + (row - kept.start) / step)
            }
            _ => Some(0),
        }
    }
}

/// Notes in order, at little more than their bytes each.
#[derive(Debug, Clone, Default)]
pub struct NoteQueue {
    texts: Texts,
    entries: Vec<NoteEntry>,
    /// How many have been taken from the front.
    taken: usize,
}

#[derive(Debug, Clone, Copy)]
enum NoteEntry {
    Outside(NoteKind),
    /// Only comments stand between rows.
    AboveRow(usize),
}

impl NoteQueue {
    /// Whether no note waits.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Adds a copy of a note at the back.
    pub fn push(&mut self, note: Note<'_>) {
        self.texts.push(note.text);
        self.entries.push(note.above_row.map_or(NoteEntry::Outside(note.kind), NoteEntry::AboveRow));
    }

    /// The note that has waited longest.
    pub fn front(&self) -> Option<Note<'_>> {
        let (kind, above_row) = match *self.entries.get(self.taken)? {
            NoteEntry::Outside(kind) => (kind, None),
            NoteEntry::AboveRow(row) => (NoteKind::Separator, Some(row)),
        };
        Some(Note { kind, text: self.texts.get(self.taken), above_row })
    }

    /// Drops [`Self::front`].
    pub fn pop(&mut self) {
        const MOST_TAKEN: usize = 1 << 12;
        self.taken += 1;
        if self.taken == self.entries.len() {
            self.clear();
        } else if self.taken > MOST_TAKEN + self.entries.len() / 2 {
            // In a stream the queue may never run empty.
            let mut rest = Texts::default();
            (self.taken..self.entries.len()).for_each(|index| rest.push(self.texts.get(index)));
            self.texts = rest;
            self.entries.drain(..std::mem::take(&mut self.taken));
        }
    }

    /// Gives up all notes, in order.
    pub fn drain(&mut self, mut each: impl FnMut(Note<'_>) -> Result<()>) -> Result<()> {
        while let Some(note) = self.front() {
            each(note)?;
            self.pop();
        }
        Ok(())
    }

    /// Drops all notes.
    #[inline]
    pub fn clear(&mut self) {
        self.texts.clear();
        self.entries.clear();
        self.taken = 0;
    }
}
