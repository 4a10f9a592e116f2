//! Esri's ASCII rasters: a header that places the grid on a map, and then its values, which may wrap over lines.

mod fractions;
mod header;
mod printer;
mod shift;

use std::rc::Rc;

use super::common::second_board;
use super::edits::{Edit, Editing, RowSource, copy_cells, words};
use super::split::{Padding, Words};
use super::{Boards, CellForm, CellTypes, Event, Format, Parser, ParserState, Signature};
use crate::board::{CellSet, Code, CodeCache, DecimalMark, Delimiter, MatchOptions, Numbers, Palette};
use crate::error::{Error, Result, counted, quote};
use crate::scan;
use crate::text::{Lines, Sample, first_line};
use header::{Entry, Header, NULL};

/// Ctrl-Z, with which DOS ended a text.
const END_OF_TEXT: u8 = 0x1a;

/// The format `asc`. It is known by its first line, since many other files are called `.asc`.
pub static ASC: Format = Format {
    name: "asc",
    signature: Signature::AtStart(recognises),
    cells: CellForm::Words,
    editing: |_| Editing::Cell(edit),
    parser,
    printer: printer::printer,
    ..Format::PLAIN
};

fn recognises(sample: Sample<'_>) -> bool {
    let line = first_line(sample.bytes.trim_ascii_start()).text;
    line.len() <= 256 && Entry::parse(line).is_some_and(|entry| entry.number().is_some())
}

fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    let by_value =
        MatchOptions { numbers: Numbers::Values, decimal_mark: DecimalMark::PointOrComma, ..MatchOptions::default() };
    let mut parser = AscParser {
        header: None,
        words: Words::new(Delimiter::Blanks, Padding::Kept),
        is_wrapped: false,
        numbers: CellSet::of([b"nan", NULL, b"-inf..inf"], by_value),
        is_number: CodeCache::default(),
    };
    (state.layout.numbers, state.layout.decimal_mark) = (Numbers::Values, DecimalMark::PointOrComma);
    if state.lines.skip_white_space()?.is_some() {
        state.layout.raster = Some(Rc::new(parser.begin_raster(state)?.raster()));
    }
    Ok(Box::new(parser))
}

fn edit(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    let mut edits = copy_cells(old, new, changed, |row| Some(words(row.text, is_gap)))?;
    // GDAL takes a first row that starts with a letter for a header line, so it is indented, as by the printer.
    if let Some(Edit { span, text }) = edits.first_mut()
        && old.index == 0
        && span.start == 0
        && text.first().is_some_and(u8::is_ascii_alphabetic)
    {
        text.insert(0, b' ');
    }
    Some(edits)
}

fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | END_OF_TEXT)
}

/// Takes white space and any Ctrl-Z, and answers whether more follows.
fn has_more(lines: &mut Lines) -> Result<bool> {
    while lines.skip_white_space()? == Some(END_OF_TEXT) {
        lines.take(1, 0);
    }
    lines.fill()
}

struct AscParser {
    /// The header of the raster in hand.
    header: Option<Rc<Header>>,
    words: Words,
    /// Whether a line has turned out not to be a row.
    is_wrapped: bool,
    numbers: CellSet,
    is_number: CodeCache<bool>,
}

impl Parser for AscParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let has_more = has_more(&mut state.lines)?;
        let line = state.lines.number();
        let header = match self.header.clone() {
            Some(header) => header,
            None if has_more => self.begin_further_raster(state).map_err(|error| error.at_line(line))?,
            None => return Ok(Event::EndOfInput),
        };
        if state.rows() < header.size.rows {
            return self.read_row(&header, state, palette);
        }
        if has_more && Entry::parse(state.lines.peek()).is_none() {
            let cause = format!("the values go on, but {}", header.describe_size());
            return Err(Error::new(cause, "mend the header or the values").at_line(line));
        }
        self.header = None;
        Ok(state.end_board())
    }
}

impl AscParser {
    fn begin_raster(&mut self, state: &mut ParserState) -> Result<Rc<Header>> {
        let mut header = Header::read(&mut state.lines)?;
        let stays_raster = state.needs.destination.named().is_none_or(|to| to == &ASC);
        header.signs = (state.needs.destination.is_written() && stays_raster).then(|| header.own_signs().into());
        let header = self.header.insert(Rc::new(header));
        state.declared_size = Some(header.size);
        state.head.fields = Some(header.clone());
        // So that a format with types writes them as numbers, fractions too.
        let types = CellTypes { has_number: true, are_all_values: true, ..CellTypes::default() };
        state.head.types = Some(Rc::new(types.into()));
        Ok(header.clone())
    }

    fn begin_further_raster(&mut self, state: &mut ParserState) -> Result<Rc<Header>> {
        if state.rules.boards == Boards::One {
            return Err(second_board("raster"));
        }
        let header = self.begin_raster(state)?;
        if state.layout.raster.as_deref() != Some(&header.raster()) {
            return Err(Error::new(
                "this raster has another NODATA_value than the first",
                "give each a file of its own",
            ));
        }
        Ok(header)
    }

    fn read_row(&mut self, header: &Header, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let (line, cols) = (state.lines.number(), header.size.cols);
        state.cells.clear();
        let mut are_numbers = false;
        if !self.is_wrapped {
            let next = first_line(state.lines.ready());
            self.words.split(next.text, palette, &mut state.cells);
            self.is_wrapped = state.cells.len() != cols || next.text.ends_with(&[END_OF_TEXT]);
            if self.is_wrapped {
                state.cells.clear();
            } else {
                header.see(next.text);
                are_numbers = scan::count_numbers(next.text, *b" \t").is_some();
                state.lines.take(next.len, 1);
            }
        }
        while state.cells.len() < cols {
            if !has_more(&mut state.lines)? {
                self.check_numbers(line, state, palette)?;
                let values = counted(state.rows() * cols + state.cells.len(), "value");
                let cause = format!("the raster ends after {values}, but {}", header.describe_size());
                return Err(Error::new(cause, "check that the file is whole").at_line(state.lines.number() - 1));
            }
            let len = state.lines.ready().iter().take_while(|&&byte| !is_gap(byte)).count();
            let word = state.lines.take(len, 0);
            header.see(state.lines.bytes(word.clone()));
            state.cells.push(palette.word_code(state.lines.bytes(word)));
        }
        if !are_numbers {
            self.check_numbers(line, state, palette)?;
        }
        Ok(state.rows_of_cells(1, line))
    }

    fn check_numbers(&mut self, line: usize, state: &ParserState, palette: &Palette) -> Result<()> {
        let is_no_number = |&code: &Code| !self.is_number.get(code, palette, |cell| self.numbers.contains(cell));
        if let Some(code) = state.cells.cells().iter().find(is_no_number) {
            let cause = format!("{} is no number", quote(&palette.text(code)));
            return Err(Error::new(cause, "write numbers with blanks between them, under no other keys").at_line(line));
        }
        Ok(())
    }
}
