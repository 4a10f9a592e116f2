//! Reads CSV and TSV.

use memchr::memchr3;

use super::skipped::with_commas;
use super::{CSV, declared_separator};
use crate::board::{Delimiter, OnlyWord, Palette};
use crate::error::{Error, Result, quote};
use crate::format::common::frame::{Frame, Framer};
use crate::format::common::rows::{self, RowSplitter, Splitter};
use crate::format::split::fields::OPEN_QUOTE_REMEDY;
use crate::format::split::{FieldSplitter, Seeker};
use crate::format::{Event, NoteKind, Parser, ParserState, Rows};
use crate::text::Validity;

/// Makes the parser.
pub fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    let delimiter = state.layout.delimiter.clone().unwrap_or(Delimiter::byte(b','));
    let gets_commas = state.needs.destination.named() == Some(&CSV) && delimiter.as_bytes() != b",";
    Ok(Box::new(CsvParser {
        framer: Framer::new(state),
        rows: RowSplitter::new(Splitter::Fields(Box::new(FieldSplitter::new(delimiter.clone())))),
        old_separator: gets_commas.then_some(delimiter),
    }))
}

struct CsvParser {
    framer: Framer,
    rows: RowSplitter,
    /// The input's separator, if `--to csv` changes it. The titles that are kept must then get commas as the rows do.
    old_separator: Option<Delimiter>,
}

impl Parser for CsvParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        if state.lines.number() == 1 && state.layout.format == &CSV && self.take_declaration(state)? {
            return Ok(state.note(NoteKind::Declaration));
        }
        let frame = self.framer.next(state)?;
        match (&frame, &self.old_separator) {
            (Frame::Row, _) => {
                let line = state.lines.number();
                return self.read_rows(line, state, palette).map_err(|error| error.at_line(line));
            }
            (Frame::Note { kind, .. }, Some(separator)) => {
                let is_empty_row = state.note_text.iter().all(|byte| separator.as_bytes().contains(byte));
                if let Some(text) =
                    with_commas(&state.note_text, separator).filter(|_| *kind == NoteKind::Title || is_empty_row)
                {
                    state.note_text = text;
                }
            }
            _ => {}
        }
        Ok(frame.into_event(state))
    }

    fn seek(&mut self, word: &OnlyWord, delimiter: &Delimiter) {
        self.rows.seeker = Seeker::new(word, delimiter);
    }
}

impl CsvParser {
    /// Takes a first line such as `sep=;` as a note, if there is one.
    fn take_declaration(&self, state: &mut ParserState) -> Result<bool> {
        state.lines.fill()?;
        let Some(separator) = declared_separator(state.lines.peek()) else { return Ok(false) };
        let line = state.lines.take_line();
        state.note_text = state.lines.bytes(line.text).to_vec();
        if state.needs.destination.named().is_some() && separator != b',' {
            // The rows below it are then written with commas.
            state.note_text = b"sep=,".to_vec();
        }
        Ok(true)
    }

    fn read_rows(&mut self, line: usize, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let validity = self.take_row(state, palette)?;
        self.rows.check_row(validity, line, state, palette)?;
        // The rows of a block are a line each.
        let is_one_line = state.lines.number() == line + 1;
        if !is_one_line && state.options.delimiter.is_none() && state.rules.rows != Rows::Ragged {
            check_quotes(state, palette)?;
        }
        state.check_width(state.cells.len(), line)?;
        self.framer.saw_row(state.cells.len());
        Ok(self.rows.deliver(line, state, palette, |text| is_one_line && memchr3(b'"', 0, 0x1b, text).is_none()))
    }

    /// Splits the next line, and further ones while a quoted field is open.
    fn take_row(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Validity> {
        let mut worst = Validity::Valid;
        state.cells.clear();
        while let Splitter::Fields(fields) = &mut self.rows.splitter {
            rows::check_controls(state)?;
            let line = state.lines.take_line();
            let is_crlf = state.lines.bytes(line.text.end..line.text.end + 1) == b"\r";
            let mut text = state.rules.stripped(state.lines.bytes(line.text));
            // What looks like a margin may lie inside quotes. An empty last field is dropped in any case.
            if !fields.is_open()
                && !state.layout.margins.is_empty()
                && memchr::memchr_iter(b'"', text).count().is_multiple_of(2)
            {
                text = state.layout.margins.inside(text);
            }
            let seeker = self.rows.seeker.as_mut().filter(|_| !fields.is_open());
            if seeker.is_some_and(|seeker| seeker.split(text, palette, &mut state.cells)) {
                break;
            }
            worst = worst.max(fields.split(text, if is_crlf { b"\r\n" } else { b"\n" }, palette, &mut state.cells)?);
            if !fields.is_open() {
                break;
            }
            state.lines.mark_inner_end();
            if !state.lines.fill()? {
                return Err(Error::new("a quote opens here and never closes", OPEN_QUOTE_REMEDY));
            }
        }
        Ok(worst)
    }
}

/// Refuses a field that looks like two cells of `"` in different rows, with all that is between them.
fn check_quotes(state: &ParserState, palette: &Palette) -> Result<()> {
    let Some(Delimiter::Text(separator)) = &state.layout.delimiter else { return Ok(()) };
    let is_swallowed = |code| {
        let text = &*palette.text(code);
        // Real text may well start with a comma, so there the closing quote must look like a cell too.
        let closes_as_cell = separator == b"\t" || text.ends_with(separator) || text.ends_with(b"\n");
        text.starts_with(separator) && text.contains(&b'\n') && closes_as_cell
    };
    if !state.cells.cells().iter().any(is_swallowed) {
        return Ok(());
    }
    let option = format!("-d {}", quote(separator));
    let remedy = format!("use --from text {option} if each \" is a cell, or only {option} if it is right");
    Err(Error::new("a quote opens a field that takes in separators and whole lines", remedy))
}
