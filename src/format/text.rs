//! Plain text: a line is a row, of characters or of words between a separator. Other formats build on its printer.

use std::cell::Cell;
use std::ops::Range;

use bstr::ByteSlice;

use super::common::Once;
use super::common::frame::{Frame, Framer};
use super::common::looks::{self, Look};
use super::common::read_back::ReadBack;
use super::common::rows::{self, Cutter, RowCutter};
use super::common::speller::{SpelledRow, Speller, Spelling, one_character};
use super::common::table::TableChecks;
use super::edits::{Edit, Editing, RowSource, copy_cells, without_line_end, words};
use super::{CellForm, Event, Format, Layout, Page, Parser, Printer, Printing, Reading};
use crate::board::{Bits, Block, CellKind, Cells, Code, Delimiter, Palette};
use crate::error::{Error, Result, quote};
use crate::text::is_blank;

/// The format of an input that shows no other.
pub static TEXT: Format = Format { cells: CellForm::Either, may_have_labels: true, editing, ..Format::PLAIN };

/// Reads characters, or words if the layout has a delimiter.
pub(super) fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    let (settings, delimiter) = (&reading.settings, reading.layout.delimiter.clone());
    let is_guessed = reading.is_guessed;
    Ok(Box::new(TextParser {
        framer: Framer::new(reading),
        table: delimiter.is_some().then(|| TableChecks::new(reading)),
        guesses: Guesses {
            rows_to_see: if is_guessed && !(settings.has_labels && delimiter == Some(Delimiter::Blanks)) {
                2
            } else {
                0
            },
            first_row: None,
            spaces_warning: Once::only_if(is_guessed && delimiter != Some(Delimiter::Blanks)),
            spaces_since: None,
            late_header_warning: Once::only_if(is_guessed),
            colour_warning: Once::only_if(is_guessed),
        },
        rows: RowCutter::new(delimiter.map_or_else(|| Cutter::of_characters(settings.characters), Cutter::of_words)),
    }))
}

struct TextParser {
    framer: Framer,
    rows: RowCutter,
    /// Set if cells are words.
    table: Option<TableChecks>,
    guesses: Guesses,
}

/// The signs that an input whose format nobody named is not the text that it is read as.
struct Guesses {
    /// How many more rows may show another format, and what the first suggested, with its line.
    rows_to_see: usize,
    first_row: Option<(Look, usize)>,
    spaces_warning: Once,
    /// The line of the board's first row, while all its rows end in a space.
    spaces_since: Option<usize>,
    late_header_warning: Once,
    colour_warning: Once,
}

impl Parser for TextParser {
    fn next(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        let frame = self.framer.next(reading)?;
        match frame {
            Frame::Row => return self.read_rows(reading, palette),
            Frame::EndOfBoard => self.guesses.end_board(reading),
            Frame::EndOfInput => {
                if let Some(table) = &mut self.table {
                    table.end_input(reading);
                }
            }
            _ => {}
        }
        Ok(self.framer.event(frame, reading))
    }
}

impl TextParser {
    #[inline(always)]
    fn read_rows(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        if self.table.is_none()
            && let Some(mut rows) = rows::find_block(reading)
        {
            if self.guesses.is_watching() || reading.lines.ready()[..rows.width].ends_with(b" ") {
                self.guesses.look_at_next_line(reading);
                rows.count = if self.guesses.is_watching() { 1 } else { rows.count };
            }
            if rows.width != reading.last_width() && self.guesses.late_header_warning.is_due() {
                self.guesses.look_for_header(reading);
            }
            reading.check_width(rows.width, reading.lines.number());
            self.framer.saw_row(rows.width);
            return Ok(reading.rows_in_place(rows));
        }
        self.cut_rows(reading, palette)
    }

    #[inline(never)]
    fn cut_rows(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        rows::check_colours(&mut self.guesses.colour_warning, reading);
        if self.guesses.is_watching() || reading.rows() == 0 {
            self.guesses.look_at_next_line(reading);
        }
        let line = self.rows.take_row(reading, palette)?;
        let width = reading.cells.len();
        self.framer.saw_row(width);
        let mut is_quiet = !self.guesses.is_watching();
        match &mut self.table {
            Some(table) => {
                table.row(line, reading, palette);
                is_quiet &= table.is_quiet(reading);
            }
            None => reading.check_width(width, line),
        }
        let minds_colours = self.guesses.colour_warning.is_due();
        Ok(self
            .rows
            .deliver(line, reading, palette, |text| is_quiet && !(minds_colours && looks::has_colour_code(text))))
    }
}

impl Guesses {
    #[inline]
    fn is_watching(&self) -> bool {
        self.rows_to_see > 0 || self.spaces_since.is_some()
    }

    /// The next line is a row.
    fn look_at_next_line(&mut self, reading: &mut Reading) {
        let (text, line) = (reading.settings.stripped(reading.lines.peek()), reading.lines.number());
        match text.strip_suffix(b" ") {
            None => self.spaces_since = None,
            Some(rest) if reading.rows() == 0 && self.spaces_warning.is_due() && !rest.contains(&b' ') => {
                self.spaces_since = Some(line);
            }
            Some(_) => {}
        }
        if self.rows_to_see == 0 {
            return;
        }
        self.rows_to_see -= 1;
        let mut found = None;
        if let Some((first, first_line)) = self.first_row.take() {
            if looks::two_words(text).is_some_and(|second| second.remedy == first.remedy) {
                found = Some((first, first_line));
            }
        } else if let Some(delimiter) = &reading.layout.delimiter {
            found = looks::other_than_words(text, delimiter.as_bytes()).map(|look| (look, line));
        } else if let Some(look) = looks::other_than_characters(text) {
            found = Some((look, line));
        } else {
            self.first_row = looks::two_words(text).map(|look| (look, line));
        }
        if self.first_row.is_none() {
            self.rows_to_see = 0;
        }
        match found {
            Some((Look { like, remedy }, line)) => {
                let cells = if reading.layout.delimiter.is_some() { "plain words" } else { "characters" };
                let remedy = format!("use {remedy}, or --from text if it is right");
                reading.warn(line, format!("the row looks like {like}, but is read as {cells}"), remedy);
            }
            None => rows::check_encoding(reading),
        }
    }

    /// The next line is a row of a new width. Below lines that its format does not allow there, a header is only text.
    #[cold]
    fn look_for_header(&mut self, reading: &mut Reading) {
        const MOST_LINES_ABOVE: usize = 500;
        let line = reading.lines.number();
        if line > MOST_LINES_ABOVE {
            self.late_header_warning.fire();
        } else if reading.boards() > 0
            && let Some(Format { name, cells: CellForm::Characters, .. }) =
                Format::of_first_line(reading.lines.peek(), &reading.settings)
        {
            self.late_header_warning.fire();
            let remedy = format!("use --from {name}, with --skip for a title, or --from text if it is right");
            reading.warn(line, format!("the row looks like the header of {name}, but is read as characters"), remedy);
        }
    }

    #[inline]
    fn end_board(&mut self, reading: &mut Reading) {
        self.rows_to_see = 0;
        if let Some(line) = self.spaces_since.take() {
            self.spaces_warning.fire();
            let cause = "every row ends in a space, which is read as part of the board";
            let remedy = "use --strip to drop it, or --from text to keep it";
            reading.warn(line, cause, remedy);
        }
    }
}

fn editing(layout: &Layout) -> Editing {
    if layout.delimiter.is_some() { Editing::Cell(edit_words) } else { Editing::Line }
}

/// Puts each new word in the place of the old one, between the same separators.
pub(super) fn edit_words(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    copy_cells(old, new, changed, word_spans)
}

fn word_spans(row: &RowSource<'_>) -> Option<Vec<Range<usize>>> {
    let line = without_line_end(row.text);
    let Delimiter::Text(separator) = row.head.layout().delimiter.as_ref()? else {
        return Some(words(line, is_blank));
    };
    let (mut spans, mut start) = (Vec::new(), 0);
    for word in line.split_str(separator) {
        spans.push(start..start + word.len());
        start += word.len() + separator.len();
    }
    Some(spans)
}

/// Writes them.
pub(super) fn printer(printing: Printing) -> Box<dyn Printer> {
    Box::new(TextPrinter::new(printing))
}

/// Writes a row a line.
pub(super) struct TextPrinter {
    speller: Speller<TextSpelling>,
    read_back: ReadBack,
}

struct TextSpelling {
    printing: Printing,
    has_spelled_stray_byte: Cell<bool>,
}

impl TextPrinter {
    /// Writes as `printing` says.
    pub(super) fn new(printing: Printing) -> Self {
        let (read_back, layout) = (ReadBack::new(&printing), printing.layout.clone());
        let separator = layout.delimiter.as_ref().map_or(&b""[..], Delimiter::as_bytes);
        let spelling = TextSpelling { printing, has_spelled_stray_byte: Cell::new(false) };
        Self { speller: Speller::new(spelling, separator, layout.kind), read_back }
    }

    /// What it was made for.
    pub(super) fn printing(&self) -> &Printing {
        &self.speller.spelling.printing
    }

    /// Whether these codes are their own spelling.
    #[inline]
    fn is_verbatim(&self, codes: &[u8], palette: &Palette) -> bool {
        self.printing().layout.delimiter.is_none() && (palette.is_ascii() || codes.is_ascii())
    }

    /// As [`Printer::row`]. `inspect` may refuse the row's text, or warn of it, before it is written.
    #[inline]
    pub(super) fn inspected_row(
        &mut self,
        row: Cells<'_>,
        marked: Option<&Bits>,
        page: &mut Page<'_>,
        inspect: impl FnOnce(&[u8], &mut Page<'_>) -> Result<()>,
    ) -> Result<()> {
        let spelled = match row {
            Cells::Narrow(codes) if marked.is_none() && self.is_verbatim(codes, page.palette) => {
                SpelledRow::plain(codes)
            }
            _ => self.speller.row(row, marked, page.palette)?,
        };
        if spelled.text.ends_with(b"\r") {
            return Err(Error::new("a CR cannot be the last cell of a row of plain text", "use --to csv or --to json"));
        }
        inspect(spelled.text, page)?;
        self.read_back.row(spelled.text, row.len(), page);
        spelled.write(page.out);
        if self.speller.spelling.has_spelled_stray_byte.get() {
            self.read_back.stray_bytes(self.speller.row(row, None, page.palette)?.text, row.len(), page);
        }
        page.out.end_line()
    }
}

impl Printer for TextPrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.speller.check(code, palette)
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, page: &mut Page<'_>) -> Result<()> {
        self.inspected_row(row, marked, page, |_, _| Ok(()))
    }

    fn block(&mut self, block: Block<'_>, page: &mut Page<'_>) -> Result<bool> {
        let Cells::Narrow(lines) = block.cells else { return Ok(false) };
        if block.stride != block.width + 1 || self.read_back.minds_every_row() || !self.is_verbatim(lines, page.palette)
        {
            return Ok(false);
        }
        self.read_back.row(&lines[..block.width], block.width, page);
        if block.count > 1 {
            page.is_at_start = false;
            page.row += block.count - 1;
            self.read_back.row(&lines[lines.len() - block.stride..][..block.width], block.width, page);
        }
        page.out.push_lines(lines)?;
        Ok(true)
    }

    fn end(&mut self, page: &mut Page<'_>) -> Result<()> {
        self.read_back.end(page);
        Ok(())
    }
}

impl Spelling for TextSpelling {
    fn spell(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()> {
        let Printing { layout, fill, .. } = &self.printing;
        let text = palette.text(code);
        if let Some(delimiter) = &layout.delimiter {
            let needs_stand_in = text.is_empty() && *delimiter == Delimiter::Blanks;
            out.extend_from_slice(word(
                if needs_stand_in { fill.as_deref().unwrap_or(text) } else { text },
                delimiter,
            )?);
            return Ok(());
        }
        let character = one_character(text, fill.as_deref(), layout.kind)?;
        if character.contains(&b'\n') {
            return Err(Error::new("a line break cannot be a cell of plain text", "use --to csv or --to json"));
        }
        if !character.is_utf8() {
            self.has_spelled_stray_byte.set(true);
        }
        out.extend_from_slice(character);
        Ok(())
    }
}

/// Refuses a word that cannot stand between delimiters with no quotes.
pub(super) fn word<'a>(text: &'a [u8], delimiter: &Delimiter) -> Result<&'a [u8]> {
    // `a:` before `::` reads as `a` before `::`.
    let runs_into = |separator: &[u8]| {
        let end = &text[text.len().saturating_sub(separator.len())..];
        [end, separator].concat().find(separator) != Some(end.len())
    };
    let problem = match delimiter {
        _ if text.find_byteset(b"\r\n").is_some() => "holds a line break",
        Delimiter::Blanks if text.is_empty() => "is empty, or missing from a short row",
        Delimiter::Blanks if text.find_byteset(b" \t").is_some() => "holds the separator",
        Delimiter::Text(separator) if text.contains_str(separator) || runs_into(separator) => "holds the separator",
        _ => return Ok(text),
    };
    let may_be_fill = text.is_empty() || CellKind::Characters.is_character(text);
    let remedy = if may_be_fill {
        "choose another with --fill if it stands for a missing cell, or use --to csv"
    } else {
        "use --to csv"
    };
    Err(Error::new(format!("the word {} {problem}, and would not read back", quote(text)), remedy))
}

/// The error for a character that a format which the user chose does not have.
pub(super) fn foreign_character(character: &[u8]) -> Error {
    Error::new(format!("{} could make its row a note in this format", quote(character)), "use --to text")
}
