//! What goes from a reader to the writer without the tool: notes, and the boards that are only copied.

use super::stepping::read_rows;
use super::{NoteRoute, Position, Reader};
use crate::board::{Palette, Remap, Transform};
use crate::error::Result;
use crate::format::Notes;
use crate::stream::notes::HeldNotes;

impl Reader {
    /// Runs `work` on this reader, starts and ends the input for the writer, and adds the file and line to an error.
    pub(in crate::stream) fn run<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some(writer) = &self.writer {
            let (dialect, rules) = (self.events.dialect(), self.events.rules());
            let has_prose = self.layout().format.has_prose;
            // A format with a header has no need of a note that states the size.
            let has_free_notes =
                dialect.plan.is_some() || rules.skip > 0 || dialect.lead > 0 || dialect.format.has_free_notes;
            writer.output().begin_input(has_free_notes && !has_prose);
            if has_prose && rules.notes == Notes::Kept {
                writer.output().notes.begin_document()?;
            }
        }
        let outcome = work(self).map_err(|error| self.locate(error));
        self.writer.as_ref().map_or(Ok(()), |writer| writer.output().end_input()).and(outcome)
    }

    /// Sends the note that has just been read where it belongs.
    pub(super) fn pass_note(&mut self) -> Result<()> {
        if self.copies_others() && self.copy_note()? {
            return Ok(());
        }
        let note = self.events.note();
        let note = self.labels.as_ref().map_or(note, |labels| labels.place_note(note));
        // The prose of a document belongs to no board, so it stays in the file whichever boards are chosen.
        let keeps_all = self.copies_others() || self.replaces_input && self.layout().format.has_prose;
        match (&mut self.notes, &self.writer) {
            (NoteRoute::ToWriter, Some(writer)) => match &mut self.selection {
                Some(selection) if !keeps_all => {
                    self.is_over = selection.note(note, self.head.number, writer)?.is_break()
                }
                _ => writer.output().note(note)?,
            },
            (NoteRoute::ToWriter, None) => {}
            (NoteRoute::Held(notes), _) if self.head.number > 0 && note.above_row.is_none() => notes.after.push(note),
            (NoteRoute::Held(notes), _) => notes.before.push(note),
            (NoteRoute::ToTool(watcher), _) => watcher(note.text),
        }
        Ok(())
    }

    /// Returns the notes that have been held. Later notes go to the writer.
    pub(super) fn take_held_notes(&mut self) -> HeldNotes {
        match std::mem::replace(&mut self.notes, NoteRoute::ToWriter) {
            NoteRoute::Held(notes) => *notes,
            _ => HeldNotes::default(),
        }
    }

    /// Writes the notes that have been held.
    pub(super) fn release_held_notes(&mut self) -> Result<()> {
        let mut notes = self.take_held_notes();
        self.writer.as_ref().map_or(Ok(()), |writer| notes.before.drain(|note| writer.output().note(note)))
    }

    /// Reads to the end of a board that is not chosen, and copies it if the selection copies such boards.
    pub(super) fn pass_over_board(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<()> {
        loop {
            if self.copies_others() {
                self.copy_rows(palette)?;
            }
            self.compact_palette(kept, palette);
            if !self.read(palette)? {
                break;
            }
        }
        self.position = Position::Ended;
        if self.copies_others() {
            self.end_copy(palette)?;
        }
        self.end_board();
        Ok(())
    }

    /// Makes the output use the input's line ends, which are known once a line is read. A replaced file keeps them.
    pub(super) fn follow_line_ends(&self) {
        if let Some(writer) = &self.writer {
            writer.output().end_lines_with(self.events.lines().line_end());
        }
    }

    fn copies_others(&self) -> bool {
        self.selection.as_ref().is_some_and(|selection| selection.copies_others)
    }

    /// Writes the latest rows as they stand, or anew in a format whose lines cannot be copied.
    fn copy_rows(&mut self, palette: &Palette) -> Result<()> {
        let (lines, head) = (self.events.take_text(), &self.head);
        let Some(writer) = &mut self.writer else { return Ok(()) };
        if let Some(lines) = lines {
            return writer.output().copy_lines(&lines, head);
        }
        let block = read_rows(&self.events, &self.labels);
        if block.first_row == 0 {
            writer.begin(head, head.size, Transform::NONE)?;
        }
        writer.rows(block, palette)
    }

    /// Copies a note that stands among the lines of a board that is copied, and answers whether it has.
    fn copy_note(&mut self) -> Result<bool> {
        // A header comes before its board has begun.
        let number = self.head.number + usize::from(self.position == Position::Between);
        let is_inside = self.events.note().above_row.is_some();
        let is_copied = is_inside && self.selection.as_ref().is_some_and(|selection| !selection.wants(number));
        match (self.events.take_text(), &self.writer) {
            (Some(lines), Some(writer)) if is_copied => {
                writer.output().copy_lines(&lines, self.events.head()).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    fn end_copy(&mut self, palette: &Palette) -> Result<()> {
        match (self.events.take_text(), &mut self.writer) {
            (Some(lines), Some(writer)) => {
                writer.output().copy_lines(&lines, self.events.head())?;
                writer.output().end_copy();
                Ok(())
            }
            (None, Some(writer)) => writer.end(palette),
            (_, None) => Ok(()),
        }
    }
}
