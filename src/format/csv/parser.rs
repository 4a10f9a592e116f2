//! Reads CSV and TSV, and warns where the separator, the quotes or a title are probably misread.

use memchr::memchr2;

use super::skipped::{separator_ahead, with_commas};
use super::sniffer::Sniffer;
use super::title::Title;
use super::{CSV, declared_separator};
use crate::board::{Delimiter, Palette, limits};
use crate::error::{Error, Result, quote};
use crate::format::common::Once;
use crate::format::common::frame::{Frame, Framer};
use crate::format::common::rows::{self, Cutter, RowCutter};
use crate::format::common::table::TableChecks;
use crate::format::cut::Fields;
use crate::format::{Event, NoteKind, Notes, Parser, Reading};
use crate::text::Validity;

/// Makes the parser.
pub fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    reading.lines.expect_quotes();
    let is_csv = reading.layout.format == &CSV;
    let has_own_separator = reading.settings.delimiter.is_none();
    Ok(Box::new(CsvParser {
        framer: Framer::new(reading),
        rows: cutter(reading),
        table: TableChecks::new(reading),
        may_declare: Once::only_if(is_csv),
        sniffs: Once::only_if(is_csv && has_own_separator),
        converts_titles: Once::only_if(
            is_csv && reading.settings.converts_to == Some(&CSV) && reading.settings.skip > 0,
        ),
        title_separator: None,
        late_separator_warning: Once::NEVER,
        quote_warning: Once::only_if(has_own_separator),
        title_warning: Once::only_if(reading.widths_warning.is_due() && reading.settings.skip == 0),
        title: None,
        comma_warning: Once::only_if(!is_csv && has_own_separator && reading.is_guessed),
        colour_warning: Once::only_if(reading.is_guessed),
    }))
}

fn cutter(reading: &Reading) -> RowCutter {
    let delimiter = reading.layout.delimiter.clone().unwrap_or(Delimiter::byte(b','));
    RowCutter::new(Cutter::Fields(Box::new(Fields::new(delimiter))))
}

struct CsvParser {
    framer: Framer,
    rows: RowCutter,
    table: TableChecks,
    may_declare: Once,
    sniffs: Once,
    /// Due under `--to csv`, where skipped lines are kept, and must get commas as the rows do.
    converts_titles: Once,
    title_separator: Option<Delimiter>,
    /// Due if the first row had no separator, so that one in a later row suggests that the first was a title.
    late_separator_warning: Once,
    quote_warning: Once,
    title_warning: Once,
    title: Option<Title>,
    comma_warning: Once,
    colour_warning: Once,
}

impl Parser for CsvParser {
    fn next(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        if self.may_declare.fire() && self.take_declaration(reading)? {
            return Ok(reading.note(NoteKind::Declaration));
        }
        if self.converts_titles.fire() {
            let separator =
                if self.sniffs.is_due() { separator_ahead(reading)? } else { reading.layout.delimiter.clone() };
            self.title_separator = separator.filter(|separator| separator.as_bytes() != b",");
        }
        let frame = self.framer.next(reading)?;
        match frame {
            Frame::Row => {
                let line = reading.lines.number();
                return self.read_rows(line, reading, palette).map_err(|error| error.at_line(line));
            }
            Frame::Note { kind: NoteKind::Title, .. } => {
                if let Some(separator) = &self.title_separator
                    && let Some(text) = with_commas(&reading.note_text, separator)
                {
                    reading.note_text = text;
                }
            }
            Frame::EndOfBoard => self.check_title(reading),
            Frame::EndOfInput => self.table.end_input(reading),
            _ => {}
        }
        Ok(self.framer.event(frame, reading))
    }
}

impl CsvParser {
    fn set_separator(&mut self, separator: u8, reading: &mut Reading) {
        reading.layout.delimiter = Some(Delimiter::byte(separator));
        self.rows = cutter(reading);
    }

    /// Takes a first line such as `sep=;` as a note, if there is one.
    fn take_declaration(&mut self, reading: &mut Reading) -> Result<bool> {
        reading.lines.fill()?;
        let Some(separator) = declared_separator(reading.lines.peek()) else { return Ok(false) };
        if self.sniffs.fire() {
            self.set_separator(separator, reading);
            if reading.settings.notes == Notes::Kept {
                // The line will be written too, so what is written reads back as if the option were given.
                reading.settings.delimiter.clone_from(&reading.layout.delimiter);
            }
        }
        let line = reading.lines.take_line();
        reading.note_text = reading.lines.bytes(line.text).to_vec();
        if reading.settings.converts_to.is_some() && separator != b',' {
            // The rows below it are then written with commas.
            reading.note_text = b"sep=,".to_vec();
        }
        Ok(true)
    }

    /// Takes the separator from the row that starts at the next line.
    fn sniff(&mut self, reading: &mut Reading) -> Result<()> {
        let (mut sniffer, mut seen) = (Sniffer::default(), 0);
        while let Some(line) = reading.lines.look_ahead(seen)? {
            sniffer.feed(line.text);
            seen += line.len;
            if !sniffer.is_in_quotes() || seen > limits::LINE_BYTES {
                break;
            }
        }
        self.late_separator_warning = Once::only_if(sniffer.separator().is_none());
        self.set_separator(sniffer.separator().unwrap_or(b','), reading);
        Ok(())
    }

    fn read_rows(&mut self, line: usize, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        rows::check_encoding(reading);
        rows::check_colours(&mut self.colour_warning, reading);
        if self.comma_warning.fire()
            && let Some(separator @ (b',' | b';')) = Sniffer::of_line(reading.lines.peek())
        {
            let cause = format!("the row has no tab, and {} is read as part of a word", quote(&[separator]));
            reading.warn(line, cause, "use --from csv, or --from tsv if it is right");
        }
        if self.sniffs.fire() {
            self.sniff(reading)?;
        } else if self.late_separator_warning.is_due() && reading.rows() > 0 {
            self.check_late_separator(line, reading);
        }
        let validity = self.take_row(reading, palette)?;
        self.rows.check_validity(validity, line, reading);
        if reading.lines.number() > line + 1 {
            self.check_quotes(line, reading, palette);
        }
        self.title = match self.title.take() {
            Some(title) => title.above(reading.cells.cells(), palette),
            None if reading.rows() == 0 && self.title_warning.is_due() => {
                Title::of(reading.cells.cells(), line, palette)
            }
            None => None,
        };
        self.table.row(line, reading, palette);
        self.framer.saw_row(reading.cells.len());
        // The rows of a block are a line each.
        let is_quiet = self.title.is_none() && self.table.is_quiet(reading) && reading.lines.number() == line + 1;
        let minds_separators = self.late_separator_warning.is_due();
        Ok(self.rows.deliver(line, reading, palette, |text| {
            is_quiet
                && memchr2(b'"', 0x1b, text).is_none()
                && !(minds_separators && memchr2(b';', b'\t', text).is_some())
        }))
    }

    /// Cuts the next line, and further ones while a quoted field is open.
    fn take_row(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Validity> {
        let mut worst = Validity::Valid;
        reading.cells.clear();
        while let Cutter::Fields(fields) = &mut self.rows.cutter {
            let line = reading.lines.take_line();
            let is_crlf = reading.lines.bytes(line.text.end..line.text.end + 1) == b"\r";
            let text = reading.settings.stripped(reading.lines.bytes(line.text));
            worst =
                worst.max(fields.split(text, if is_crlf { b"\r\n" } else { b"\n" }, palette, &mut reading.cells)?);
            if !fields.is_open() {
                break;
            }
            reading.lines.mark_inner_end();
            if !reading.lines.fill()? {
                let remedy = "close it, write a lone quote as \"\"\"\", or use --from text -d";
                return Err(Error::new("a quote opens here and never closes", remedy));
            }
        }
        Ok(worst)
    }

    fn check_late_separator(&mut self, line: usize, reading: &mut Reading) {
        if let Some(separator @ (b';' | b'\t')) = Sniffer::of_line(reading.settings.stripped(reading.lines.peek())) {
            self.late_separator_warning.fire();
            let cause = format!("{} is read as part of a word, since the first row has none", quote(&[separator]));
            reading.warn(line, cause, "use --skip for a title, or name the separator with -d");
        }
    }

    /// Two cells of `"` in different rows make one field of all that is between them.
    fn check_quotes(&mut self, line: usize, reading: &mut Reading, palette: &Palette) {
        let Some(Delimiter::Text(separator)) = &reading.layout.delimiter else { return };
        let is_swallowed = |code| {
            let text = palette.text(code);
            // Real text may well start with a comma, so there the closing quote must look like a cell too.
            let closes_as_cell = separator == b"\t" || text.ends_with(separator) || text.ends_with(b"\n");
            text.starts_with(separator) && text.contains(&b'\n') && closes_as_cell
        };
        if self.quote_warning.is_due() && reading.cells.cells().iter().any(is_swallowed) {
            self.quote_warning.fire();
            let option = format!("-d {}", quote(separator));
            let remedy = format!("use --from text {option} if each \" is a cell, or only {option} if it is right");
            reading.warn(line, "a quote opens a field that takes in separators and whole lines", remedy);
        }
    }

    fn check_title(&mut self, reading: &mut Reading) {
        if let Some(Title { line, has_board: true, .. }) = self.title.take() {
            self.title_warning.fire();
            let remedy = "use --skip to pass over it, or --ragged to keep it";
            reading.warn(line, "this row looks like a title, but is read as part of the board", remedy);
        }
    }
}
