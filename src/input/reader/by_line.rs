//! The steps of the reader for every format in which a line is a row.

use super::{Event, Reader};
use crate::board::{CellKind, Cells, Code, Delimiter, Format, Note, NoteKind, Palette, sokoban};
use crate::error::Result;
use crate::input::frame::Frame;
use crate::input::movingai::Header;
use crate::input::row::{RowCutter, sniff_separator};
use crate::input::{Listener, Notes, csv, life};
use crate::scan::{PlainRows, plain_rows};

const BLOCK_BYTES: usize = 1 << 15;

impl Reader {
    pub(super) fn next_in_lines(
        &mut self,
        palette: &mut Palette,
        listener: &mut dyn Listener,
    ) -> Result<Option<Event>> {
        loop {
            if self.layout.format == Format::Csv
                && self.lines.number() == 1
                && let Some(note) = self.read_separator_line(listener)?
            {
                return Ok(Some(Event::Note(note)));
            }
            return match self.framer.next(&mut self.lines, listener)? {
                Frame::Row if self.layout.format == Format::MovingAi && self.header.is_none() => {
                    self.header = Some(Header::read(&mut self.lines, listener)?);
                    continue;
                }
                Frame::Row => {
                    let line = self.lines.number();
                    self.read_rows(palette, listener).map_err(|error| error.at_line(line))
                }
                Frame::LateRow { text, line } => {
                    self.decoded.clear();
                    self.cutter.cut(
                        sokoban::cells(self.framer.settings().stripped(&text)),
                        palette,
                        &mut self.decoded,
                    )?;
                    self.accept_decoded(line, palette, listener)
                }
                Frame::BlankRow { line } => {
                    self.warnings.blank_row(line, listener)?;
                    self.decoded.clear();
                    self.decoded.pad(self.least_width, Code::DOT);
                    self.accept(None, PlainRows { width: self.least_width, stride: self.least_width, count: 1 }, line)
                }
                Frame::Note(note) => {
                    Ok(Some(Event::Note(Note { above_row: Some(self.size.rows).filter(|&row| row > 0), ..note })))
                }
                Frame::EndOfBoard => self.end_board(listener),
                Frame::EndOfInput => Ok(None),
            };
        }
    }

    /// Takes a first line such as `sep=;`, and returns it if notes are kept.
    fn read_separator_line(&mut self, listener: &mut dyn Listener) -> Result<Option<Note>> {
        self.lines.fill(listener)?;
        let Some(separator) = csv::declared_separator(self.lines.peek()) else { return Ok(None) };
        if self.sniffs {
            self.set_delimiter(separator);
        }
        let line = self.lines.take_line();
        let note = Note {
            kind: NoteKind::Title,
            text: self.lines.bytes(line.text).to_vec(),
            above_row: None,
            line: line.number,
        };
        Ok((self.framer.settings().notes == Notes::Kept).then_some(note))
    }

    fn set_delimiter(&mut self, delimiter: Delimiter) {
        self.layout.delimiter = Some(delimiter);
        self.cutter = RowCutter::new(&self.layout);
        self.sniffs = false;
    }

    /// Reads the next line, which is a row, and with it as many like it as can be used where they lie.
    #[inline]
    fn read_rows(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        match self.layout.format {
            Format::Csv if self.sniffs => {
                let separator = sniff_separator(&mut self.lines, listener)?;
                if separator.is_none() {
                    self.warnings.suspect_separator();
                }
                self.set_delimiter(separator.unwrap_or(Delimiter::byte(b',')));
            }
            Format::Life if self.size.rows == 0 => {
                self.least_width = life::width(&mut self.lines, self.framer.settings(), listener)?;
            }
            _ => {}
        }
        let is_verbatim =
            matches!(self.layout.format, Format::Text | Format::MovingAi) && self.layout.kind != CellKind::Words;
        if is_verbatim && self.take_block(listener)? {
            return Ok(Some(Event::Rows));
        }
        self.read_row(palette, listener)
    }

    /// Takes the rows that can be used where they lie, if the next is one.
    #[inline]
    pub(super) fn take_block(&mut self, listener: &mut dyn Listener) -> Result<bool> {
        let Some(rows) = self.find_block() else { return Ok(false) };
        let (line, row) = (self.lines.number(), self.size.rows);
        let range = self.lines.take(rows.count * rows.stride, rows.count);
        let mut rest = self.lines.bytes(range.clone());
        if self.warnings.minds_text(&rest[..rows.width]) {
            let texts = std::iter::from_fn(|| rest.split_off(..rows.stride)?.get(..rows.width));
            self.warnings.texts(texts, row, line, listener)?;
        }
        self.warnings.width(rows.width, line, listener)?;
        self.framer.saw_row(rows.width);
        self.accept(Some(range), rows, line).map(|_| true)
    }

    #[inline(always)]
    fn find_block(&self) -> Option<PlainRows> {
        let (ready, settings) = (self.lines.ready(), self.framer.settings());
        let mut rows = if settings.strip || !settings.comments.is_empty() {
            // Few lines at a time: a long run that is cut short would be scanned again and again.
            let mut rows = plain_rows(&ready[..ready.len().min(1024 + self.size.cols)])?;
            let lines = ready.chunks(rows.stride).take(rows.count);
            rows.count = lines.take_while(|line| self.framer.continues_block(&line[..rows.width])).count();
            rows
        } else {
            // The tool reads a block again at once, so it should fit the fastest cache.
            // Not `or_else`, whose copy of the result stalls on the stores that made it.
            match plain_rows(&ready[..ready.len().min(BLOCK_BYTES.max(self.size.cols + 2))]) {
                Some(rows) => rows,
                None => plain_rows(ready)?,
            }
        };
        if let Some(size) = self.declared_size() {
            rows.count = rows.count.min(size.rows.saturating_sub(self.size.rows));
        }
        (rows.count > 0).then_some(rows)
    }

    fn read_row(&mut self, palette: &mut Palette, listener: &mut dyn Listener) -> Result<Option<Event>> {
        let line = self.lines.take_line();
        let (number, settings) = (line.number, self.framer.settings());
        let mut text = settings.stripped(self.lines.bytes(line.text.clone()));
        if self.layout.format == Format::Sokoban {
            text = sokoban::cells(text);
        }
        self.warnings.texts(std::iter::once(text), self.size.rows, number, listener)?;
        self.decoded.clear();
        if self.layout.kind != CellKind::Words && text.is_ascii() && memchr::memchr(b'\r', text).is_none() {
            self.decoded.extend(Cells::Narrow(text));
        } else {
            let validity = self.cutter.read(line, &mut self.lines, settings, palette, &mut self.decoded, listener)?;
            self.warnings.validity(validity, number, listener)?;
        }
        self.decoded.pad(self.least_width, Code::DOT);
        self.accept_decoded(number, palette, listener)
    }
}
