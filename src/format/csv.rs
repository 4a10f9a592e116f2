//! CSV and TSV: words that may stand in RFC 4180 quotes. `cut::Fields` cuts them.

use bstr::ByteSlice;
use memchr::memchr2;

use super::common::Once;
use super::common::frame::{Frame, Framer};
use super::common::read_back::{self, ReadBack};
use super::common::rows::{self, Cutter, RowCutter};
use super::common::speller::{SpelledRow, Speller, Spelling};
use super::common::table::TableChecks;
use super::cut::Fields;
use super::{CellForm, Event, Format, NoteKind, Notes, Page, Parser, Printer, Printing, Reading};
use crate::board::{Bits, CellKind, Cells, Code, Delimiter, Palette, limits};
use crate::error::{Error, Result, quote};
use crate::text::{Validity, escape, trim_spaces};

/// Its separator is a comma unless a first line or the first row shows another.
pub static CSV: Format = Format {
    name: "csv",
    extensions: &["csv"],
    cells: CellForm::Fields(b','),
    may_have_labels: true,
    parser,
    printer,
    ..Format::PLAIN
};
/// As CSV, with tabs.
pub static TSV: Format = Format {
    name: "tsv",
    extensions: &["tsv"],
    cells: CellForm::Fields(b'\t'),
    may_have_labels: true,
    parser,
    printer,
    ..Format::PLAIN
};

/// The separator that a line such as `sep=;` declares.
pub fn declared_separator(line: &[u8]) -> Option<u8> {
    match line.strip_prefix(b"\"").and_then(|line| line.strip_suffix(b"\"")).unwrap_or(line) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] if *separator != b'"' => Some(*separator),
        _ => None,
    }
}

/// Looks for a separator outside quotes, over the lines of one row.
#[derive(Default)]
struct Sniffer {
    found: [bool; 3],
    state: FieldState,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum FieldState {
    #[default]
    Start,
    Bare,
    Quoted,
}

impl Sniffer {
    /// By rank.
    const SEPARATORS: [u8; 3] = *b"\t;,";

    fn of_line(line: &[u8]) -> Option<u8> {
        let mut sniffer = Self::default();
        sniffer.feed(line);
        sniffer.separator()
    }

    fn feed(&mut self, line: &[u8]) {
        for (at, &byte) in line.iter().enumerate() {
            let rank = Self::SEPARATORS.iter().position(|&separator| separator == byte);
            self.state = match (self.state, byte, rank) {
                // After a closing quote, another opens again: that reads a doubled quote rightly.
                (FieldState::Quoted, b'"', _) | (FieldState::Start, b' ', _) => FieldState::Start,
                (FieldState::Quoted, ..) | (FieldState::Start, b'"', _) => FieldState::Quoted,
                (_, b';', _) if is_field_among_commas(line, at) => FieldState::Bare,
                (_, _, Some(rank)) => {
                    self.found[rank] = true;
                    FieldState::Start
                }
                _ => FieldState::Bare,
            };
        }
    }

    fn separator(&self) -> Option<u8> {
        self.found.iter().position(|&found| found).map(|rank| Self::SEPARATORS[rank])
    }
}

fn is_field_among_commas(line: &[u8], at: usize) -> bool {
    let before = line[..at].iter().rfind(|&&byte| byte != b' ');
    let after = line[at + 1..].iter().find(|&&byte| byte != b' ');
    matches!((before, after), (Some(b','), Some(b',') | None) | (None, Some(b',')))
}

fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    reading.lines.expect_quotes();
    let is_csv = reading.layout.format == &CSV;
    let has_own_separator = reading.settings.delimiter.is_none();
    Ok(Box::new(CsvParser {
        framer: Framer::new(reading),
        rows: cutter(reading),
        table: TableChecks::new(reading),
        may_declare: Once::only_if(is_csv),
        sniffs: Once::only_if(is_csv && has_own_separator),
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
            return Ok(reading.note(NoteKind::Title));
        }
        let frame = self.framer.next(reading)?;
        match frame {
            Frame::Row => {
                let line = reading.lines.number();
                return self.read_rows(line, reading, palette).map_err(|error| error.at_line(line));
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
        Ok(true)
    }

    /// Takes the separator from the row that starts at the next line.
    fn sniff(&mut self, reading: &mut Reading) -> Result<()> {
        let (mut sniffer, mut seen) = (Sniffer::default(), 0);
        while let Some(line) = reading.lines.look_ahead(seen)? {
            sniffer.feed(line.text);
            seen += line.len;
            if sniffer.state != FieldState::Quoted || seen > limits::LINE_BYTES {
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

/// A first row with one long word and nothing else, which is of a kind that no later word is. A spreadsheet pads a
/// title to the board's width, so only its words tell.
struct Title {
    line: usize,
    is_phrase: bool,
    /// Whether a row that is mostly filled has come below it, as would not in a sparse board.
    has_board: bool,
}

fn is_text(word: &[u8], longer_than: usize) -> bool {
    word.len() > longer_than && word.iter().any(u8::is_ascii_alphabetic)
}

impl Title {
    fn of(first_row: Cells<'_>, line: usize, palette: &Palette) -> Option<Self> {
        let mut words = first_row.iter().map(|code| palette.text(code));
        let word = words.next()?;
        let is_title = first_row.len() > 1 && is_text(word, 4) && words.all(<[u8]>::is_empty);
        is_title.then_some(Self { line, is_phrase: word.contains(&b' '), has_board: false })
    }

    /// `None` if this later row makes it look like a row of the board after all.
    fn above(self, row: Cells<'_>, palette: &Palette) -> Option<Self> {
        let mut words = row.iter().map(|code| palette.text(code));
        let has_board = self.has_board || 2 * words.clone().filter(|word| !word.is_empty()).count() > row.len();
        let is_alike = |word: &[u8]| if self.is_phrase { word.contains(&b' ') } else { is_text(word, 1) };
        (!words.any(is_alike)).then_some(Self { has_board, ..self })
    }
}

fn printer(printing: Printing) -> Box<dyn Printer> {
    let separator = printing.layout.delimiter.as_ref().map_or(&b","[..], Delimiter::as_bytes);
    let is_csv = printing.layout.format == &CSV;
    let spelling = CsvSpelling { separator: separator.to_vec(), guards_formulas: is_csv && printing.is_converted };
    Box::new(CsvPrinter {
        speller: Speller::new(spelling, separator, CellKind::Words),
        read_back: ReadBack::new(&printing),
        is_csv,
        will_be_sniffed: Once::only_if(
            is_csv && printing.read_back.is_some_and(|settings| settings.delimiter.is_none()),
        ),
        separator_warning: Once::NEVER,
    })
}

struct CsvPrinter {
    speller: Speller<CsvSpelling>,
    read_back: ReadBack,
    is_csv: bool,
    will_be_sniffed: Once,
    /// Due if the first row does not show the separator.
    separator_warning: Once,
}

impl Printer for CsvPrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.speller.check(code, palette)
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, page: &mut Page<'_>) -> Result<()> {
        if self.will_be_sniffed.fire() {
            let sniffed = Sniffer::of_line(self.speller.row(row, None, page.palette)?.text).unwrap_or(b',');
            self.separator_warning = Once::only_if(self.speller.spelling.separator != [sniffed]);
        }
        if row.len() > 1 && self.separator_warning.fire() {
            let option = format!("-d {}", quote(&self.speller.spelling.separator));
            read_back::warn(
                page,
                "has a separator that the first row does not show",
                &format!("read it back with {option}"),
            );
        }
        let mut spelled = self.speller.row(row, marked, page.palette)?;
        // Alone in its row, an empty field would be a blank line, and a comma would be taken for the separator.
        let shows_comma =
            row.len() == 1 && self.is_csv && !spelled.text.starts_with(b"\"") && spelled.text.contains(&b',');
        let quoted;
        if shows_comma || row.len() == 1 && spelled.text.is_empty() {
            quoted = [b"\"", spelled.text, b"\""].concat();
            spelled = SpelledRow::plain(&quoted);
        }
        if page.is_at_start && self.is_csv && declared_separator(spelled.text).is_some() {
            read_back::warn(page, "will read back as a line that declares the separator", "use --to tsv");
        }
        self.read_back.row(spelled.text, row.len(), page);
        spelled.write(page.out);
        page.out.end_line()
    }

    fn end(&mut self, page: &mut Page<'_>) -> Result<()> {
        self.read_back.end(page);
        Ok(())
    }
}

struct CsvSpelling {
    separator: Vec<u8>,
    guards_formulas: bool,
}

impl Spelling for CsvSpelling {
    fn spell(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()> {
        let text = palette.text(code);
        let guarded = (self.guards_formulas && escape::is_formula(text)).then(|| [b"'", text].concat());
        let text = guarded.as_deref().unwrap_or(text);
        if self.needs_quotes(text) {
            escape::quoted(text, |piece| out.extend_from_slice(piece));
        } else {
            out.extend_from_slice(text);
        }
        Ok(())
    }
}

impl CsvSpelling {
    /// Besides RFC 4180's reasons: a reader trims spaces, takes a tab, else `;`, for the separator, and looks for
    /// `sep=` and byte order marks.
    fn needs_quotes(&self, text: &[u8]) -> bool {
        let outranks = |byte: &u8| *byte == b'\t' || *byte == b';' && self.separator == b",";
        text.iter().any(|byte| b"\"\r\n".contains(byte) || outranks(byte))
            || text.contains_str(&self.separator)
            || trim_spaces(text).len() < text.len()
            || text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"sep="))
            || encoding_rs::Encoding::for_bom(text).is_some()
    }
}
