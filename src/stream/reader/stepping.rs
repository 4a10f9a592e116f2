//! The reader's inner steps, which turn a format's events into the boards and rows that the tool sees.

use std::rc::Rc;

use super::{Position, Reader};
use crate::board::{Block, Palette, Remap};
use crate::error::Result;
use crate::format::{Event, EventReader, Notes};
use crate::stream::labels::LabelReader;

impl Reader {
    /// Updates the head for a new board, whose first rows have been read.
    #[inline(always)]
    fn read_head(&mut self) {
        let head = Rc::make_mut(&mut self.head);
        head.follow(self.events.head());
        head.number += 1;
        head.size = self.events.declared_size();
        if let Some(reader) = &self.labels {
            head.labels.clone_from(&reader.labels);
        }
    }

    /// Reads on to the first rows of the next board that is chosen, and answers whether there is one.
    #[inline(always)]
    pub(super) fn find_board(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<bool> {
        loop {
            self.position = Position::Between;
            if self.events.has_many_boards() || !self.has_had_board() {
                self.compact_palette(kept, palette);
            }
            if !self.read(palette)? {
                return Ok(false);
            }
            self.read_head();
            self.position = Position::Begun;
            if self.selection.is_none() && self.held.is_none() || self.choose_board(kept, palette)? {
                return Ok(true);
            }
        }
    }

    /// Holds the current board, if need be, and answers whether it is chosen. Any other is read to its end.
    fn choose_board(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<bool> {
        if let Some(held) = &mut self.held {
            held.clear();
        }
        if self.selection.as_mut().is_some_and(|selection| !selection.begin_board(self.head.number)) {
            return self.pass_over_board(kept, palette).map(|()| false);
        }
        while let Some(held) = &mut self.held {
            let (block, line) = (read_rows(&self.events, &self.labels), read_line(&self.events, &self.labels));
            held.push(block, line).map_err(|error| error.in_file(self.events.name()))?;
            if !self.read(palette)? {
                break;
            }
        }
        if self.held.is_some() {
            Rc::make_mut(&mut self.head).size = Some(self.size());
        }
        let Some(selection) = &mut self.selection else { return Ok(true) };
        let is_chosen =
            selection.choose(self.held.as_ref().map(|held| &held.board), &self.head, self.writer.as_ref(), palette)?;
        if !is_chosen {
            self.end_board();
        }
        Ok(is_chosen)
    }

    /// Goes on to the next rows of the current board. Returns false after its last.
    #[inline(always)]
    pub(super) fn advance(&mut self, palette: &mut Palette) -> Result<bool> {
        if self.position == Position::Begun {
            self.position = Position::InRows;
            return Ok(true);
        }
        if self.position != Position::InRows || self.is_over {
            return Ok(false);
        }
        let has_rows = match &mut self.held {
            Some(held) => held.advance(),
            None => self.read(palette)?,
        };
        if !has_rows {
            self.end_board();
        }
        Ok(has_rows)
    }

    /// Ends a board that has been read to its last row, whether it is chosen or not.
    #[inline(always)]
    pub(super) fn end_board(&mut self) {
        self.position = Position::Ended;
        if let Some(writer) = &self.writer {
            writer.output().notes.old_size = Some(self.size());
        }
        if self.selection.is_some() {
            self.end_selected_board();
        }
    }

    fn end_selected_board(&mut self) {
        let is_done = self.is_last_board() && self.events.rules().notes == Notes::Dropped;
        if let Some(selection) = &mut self.selection {
            selection.end_board();
            self.is_over = is_done && selection.has_matched;
        }
        // The lines of this board must not be copied with the next.
        self.events.take_text();
    }

    /// Skips any unread rows of the tool's board, if it has one, and tells the writer that the tool is done with it.
    #[inline(always)]
    pub(super) fn leave_board(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<()> {
        if self.position == Position::Between {
            return Ok(());
        }
        if self.position != Position::Ended {
            self.skip_rows(kept, palette)?;
        }
        self.writer.as_ref().map_or(Ok(()), |writer| writer.output().end_source(self.head.number))
    }

    #[cold]
    fn skip_rows(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<()> {
        while self.next_rows_keeping(kept, palette)?.is_some() {}
        Ok(())
    }

    /// Reads on, and passes notes on. Returns true at the next rows, and false at the end of a board or of the input.
    #[inline(always)]
    pub(super) fn read(&mut self, palette: &mut Palette) -> Result<bool> {
        while !self.is_over {
            let event = match &mut self.labels {
                None => self.events.next(palette),
                Some(labels) => labels.next(&mut self.events, palette),
            };
            if self.replaces_input {
                self.follow_line_ends();
            }
            match event? {
                Event::Rows if self.numbers.is_some() => return self.check_numbers(palette).map(|()| true),
                Event::Rows => return Ok(true),
                Event::EndOfBoard => return Ok(false),
                Event::Note if self.events.rules().notes == Notes::Dropped => {}
                Event::Note => self.pass_note()?,
                Event::EndOfInput => self.end_input()?,
            }
        }
        Ok(false)
    }

    /// Refuses a cell of the latest rows whose value is in doubt, unless their board is passed over.
    #[inline(never)]
    fn check_numbers(&mut self, palette: &Palette) -> Result<()> {
        let is_wanted = self.selection.as_ref().is_none_or(|selection| selection.wants(self.events.board_number()));
        let rows = read_rows(&self.events, &self.labels);
        match self.numbers.as_mut().filter(|_| is_wanted).and_then(|check| check.fault(rows, palette)) {
            Some((index, error)) => {
                // The row of labels may be the first of the block that was read.
                let line = self.events.line_of(index + self.events.block().count - rows.count);
                Err(error.at_line(line).in_file(self.events.name()))
            }
            None => Ok(()),
        }
    }

    #[cold]
    fn end_input(&mut self) -> Result<()> {
        self.is_over = true;
        self.selection.as_mut().map_or(Ok(()), |selection| selection.end_input(&self.events, self.writer.as_ref()))
    }

    #[inline(always)]
    pub(super) fn compact_palette(&mut self, kept: &mut dyn Remap, palette: &mut Palette) {
        if !self.events.needs().keeps_codes {
            palette.compact_if_crowded(&mut [kept, self]);
        }
    }

    #[inline]
    pub(super) fn is_last_board(&self) -> bool {
        let wants_later = self.selection.as_ref().is_none_or(|selection| selection.wants_any_after(self.head.number));
        !self.events.has_many_boards() || !wants_later
    }

    /// Whether the rest of the input matters even if no more of its cells do.
    pub(super) fn must_read_to_end(&self) -> bool {
        let sorts_notes = self.selection.is_some() && self.events.rules().notes == Notes::Kept;
        let has_notes_below = sorts_notes || self.events.may_end_in_notes();
        // A second board, or a fault in the rest of this one, must not vanish with the file that is replaced.
        let may_hide_more = self.head.size.is_some() || self.layout().format.has_types();
        let writer_waits = self.writer.as_ref().is_some_and(|writer| writer.output().notes.waits_for_size());
        has_notes_below || self.replaces_input && may_hide_more || writer_waits || self.events.head().minds_later_rows()
    }
}

/// The rows that were read last.
#[inline(always)]
pub(super) fn read_rows<'a>(events: &'a EventReader, labels: &'a Option<LabelReader>) -> Block<'a> {
    match labels {
        None => events.block(),
        Some(labels) => labels.block(events),
    }
}

/// The line of the first of the rows that were read last.
pub(super) fn read_line(events: &EventReader, labels: &Option<LabelReader>) -> usize {
    labels.as_ref().map_or(events.line(), |labels| labels.line)
}
