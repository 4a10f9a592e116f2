//! Reads a file a row at a time, and gives each row's raw text apart from the text before it.

use std::fs::File;
use std::io::Seek;

use memchr::memchr_iter;

use crate::board::{Cells, Palette};
use crate::error::{Error, Result};
use crate::format::edits::{Editing, RowSource};
use crate::format::{Capture, Event, EventReader, Needs, ReadOptions};
use crate::stream::opening;
use crate::text::{Input, Source, first_line};

/// A reader of a file's bare rows from its start, as they would be read if it had the name of `input`. Its labels are
/// among the rows.
pub fn reread(file: &File, input: &Input, options: &ReadOptions, capture: Capture) -> Result<EventReader> {
    let mut file = file.try_clone().map_err(|error| Error::reading(&error))?;
    file.rewind().map_err(|error| Error::reading(&error))?;
    let mut source = Source::new(file);
    let dialect = opening::dialect_of(&mut source, input, options, Needs::CELLS)?;
    let bare = ReadOptions { is_numeric: false, is_strict: false, ..options.clone() };
    EventReader::new(source, input, &bare, Needs { capture, ..Needs::CELLS }, dialect)
}

/// A file that is open at one of its rows.
pub struct SourceRows {
    pub reader: EventReader,
    pub editing: Editing,
    /// How many rows of the reader's block have been given, counting the current row, and how many the block has.
    given: usize,
    count: usize,
    /// The raw text: `lead..start` is what stands before the current row, and `start..end` is the row itself.
    text: Vec<u8>,
    lead: usize,
    start: usize,
    end: usize,
    /// The number of the line at `end`.
    line: usize,
}

impl SourceRows {
    /// Opens a file before its first row. It is read as if it had the name of `input`.
    pub fn open(file: &File, input: &Input, options: &ReadOptions) -> Result<Self> {
        let mut reader = reread(file, input, options, Capture::Text)?;
        let (layout, mut text) = (reader.layout().clone(), Vec::new());
        let editing = if reader.take_source(&mut text) { (layout.format.editing)(&layout) } else { Editing::File };
        Ok(Self { reader, editing, given: 0, count: 0, text, lead: 0, start: 0, end: 0, line: 1 })
    }

    /// Goes on to the next row. Returns false at the end, where [`Self::lead`] is the text after the last row.
    pub fn advance(&mut self, palette: &mut Palette) -> Result<bool> {
        if self.given == self.count && !self.read_block(palette)? {
            (self.lead, self.start, self.end) = (0, self.text.len(), self.text.len());
            return Ok(false);
        }
        let line = self.reader.line_of(self.given);
        self.given += 1;
        self.lead = self.end;
        while self.line < line && self.end < self.text.len() {
            self.pass_line();
        }
        self.start = self.end;
        if matches!(self.editing, Editing::Cell(_)) && self.given == self.count {
            // A row that is edited cell by cell may span lines, or share one.
            self.line += memchr_iter(b'\n', &self.text[self.end..]).count();
            self.end = self.text.len();
        } else if self.line == line {
            self.pass_line();
        }
        Ok(true)
    }

    fn pass_line(&mut self) {
        self.end += first_line(&self.text[self.end..]).len;
        self.line += 1;
    }

    fn read_block(&mut self, palette: &mut Palette) -> Result<bool> {
        self.text.drain(..std::mem::take(&mut self.end));
        let has_rows = loop {
            let event = self.reader.next(palette)?;
            if matches!(event, Event::Rows | Event::EndOfInput) {
                break event == Event::Rows;
            }
        };
        self.reader.take_source(&mut self.text);
        (self.given, self.count) = (0, if has_rows { self.reader.block().count } else { 0 });
        Ok(has_rows)
    }

    /// The notes, headers and brackets between the row before and the one in hand.
    pub fn lead(&self) -> &[u8] {
        &self.text[self.lead..self.start]
    }

    /// The current row's text. It is empty if the row shares a line with the row before, and lines are edited whole.
    pub fn text(&self) -> &[u8] {
        &self.text[self.start..self.end]
    }

    /// The current row's cells.
    pub fn cells(&self) -> Cells<'_> {
        self.reader.block().row(self.given - 1)
    }

    /// The current row's index in its board.
    pub fn index(&self) -> usize {
        self.reader.block().first_row + self.given - 1
    }

    /// All that a format needs to edit the current row.
    pub fn source<'a>(&'a self, palette: &'a Palette) -> RowSource<'a> {
        RowSource { text: self.text(), cells: self.cells(), palette, index: self.index(), head: self.reader.head() }
    }
}
