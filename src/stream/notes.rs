//! Queues of notes, the lines that are not rows, which wait to be written.

use crate::board::Texts;
use crate::error::Result;
use crate::format::{Note, NoteKind};

/// The notes of a board that is written after its input has been closed.
#[derive(Default)]
pub struct HeldNotes {
    /// The notes that stand above the board or between its rows.
    pub before: NoteQueue,
    pub after: NoteQueue,
}

/// A queue of notes, which takes little more memory than their text.
#[derive(Default)]
pub struct NoteQueue {
    texts: Texts,
    entries: Vec<NoteEntry>,
    /// How many notes have been taken from the front.
    taken: usize,
}

#[derive(Clone, Copy)]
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

    /// Whether any note that has been added is more than an empty line.
    pub fn has_text(&self) -> bool {
        self.texts.total_bytes() > 0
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

    /// Removes all notes, and calls `each` with them in order.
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
