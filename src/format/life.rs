//! Life's plain text format, whose rows leave out their last dead cells.

use super::common::frame::{Frame, Framer};
use super::common::read_back;
use super::common::rows::{Cutter, RowCutter};
use super::common::{Once, first_character};
use super::text::{TextPrinter, foreign_character};
use super::{Boards, Event, Format, Page, Parser, Printer, Printing, Reading, Settings};
use crate::board::{Bits, Cells, Code, Palette, limits};
use crate::error::{Result, quote};
use crate::text::Lines;

/// Lines that start with `!` are notes.
pub static LIFE: Format = Format {
    name: "life",
    extensions: &["cells"],
    recognises,
    fill: b'.',
    alive: Some(b"O*o"),
    parser,
    printer,
    ..Format::PLAIN
};

fn recognises(lines: &mut Lines, settings: &Settings) -> Result<bool> {
    Ok(settings.trusts_first_lines() && lines.fill()? && lines.ready().starts_with(b"!Name:"))
}

/// The first character of a row that is neither dead nor alive.
fn stranger(row: &[u8]) -> Option<&[u8]> {
    let at = row.iter().position(|byte| !matches!(byte, b'.' | b'O' | b'o' | b'*'))?;
    Some(first_character(&row[at..]))
}

fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    reading.settings.comments.push(b"!".to_vec());
    reading.settings.strip = true;
    reading.respells_lines = true;
    reading.widths_warning = Once::NEVER;
    let rows = RowCutter::new(Cutter::of_characters(reading.settings.characters));
    Ok(Box::new(LifeParser { framer: Framer::new(reading), rows, width: 0, stranger_warning: Once::DUE }))
}

struct LifeParser {
    framer: Framer,
    rows: RowCutter,
    /// What the rows of the board are filled to.
    width: usize,
    stranger_warning: Once,
}

impl Parser for LifeParser {
    fn next(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        let line = match self.framer.next(reading)? {
            Frame::Row => self.take_row(reading, palette)?,
            Frame::BlankRow { line } => {
                reading.cells.clear();
                line
            }
            frame => return Ok(self.framer.event(frame, reading)),
        };
        reading.cells.pad(self.width, Code::DOT);
        Ok(reading.rows_of_cells(1, line))
    }
}

impl LifeParser {
    fn take_row(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<usize> {
        let line = reading.lines.number();
        if reading.rows() == 0 {
            self.width = board_width(&mut reading.lines, &reading.settings).map_err(|error| error.at_line(line))?;
        }
        if self.stranger_warning.is_due()
            && let Some(cell) = stranger(reading.settings.stripped(reading.lines.peek()))
        {
            self.stranger_warning.fire();
            let remedy = "use --from rle for run lengths, or --from text for other cells";
            reading.warn(line, format!("{} is not a cell of Life, which has . and O", quote(cell)), remedy);
        }
        self.rows.take_row(reading, palette)
    }
}

/// The width of the board that starts at the next line. It reads ahead to the board's end, and takes nothing.
fn board_width(lines: &mut Lines, settings: &Settings) -> Result<usize> {
    let (mut seen, mut widest) = (0, 0);
    while let Some(line) = lines.look_ahead(seen)? {
        let row = if settings.is_comment(line.text) { b"" } else { settings.stripped(line.text) };
        if row.is_empty() && settings.boards == Boards::Many {
            break;
        }
        widest = widest.max(if row.is_ascii() { row.len() } else { settings.characters.characters(row).count() });
        seen += line.len;
        limits::check_held(seen)?;
    }
    Ok(widest)
}

fn printer(printing: Printing) -> Box<dyn Printer> {
    let stranger_warning = Once::only_if(printing.read_back.is_some());
    Box::new(LifePrinter { text: TextPrinter::new(printing), stranger_warning })
}

struct LifePrinter {
    text: TextPrinter,
    stranger_warning: Once,
}

fn refuse_comment_mark(line: &[u8]) -> Result<()> {
    if line.contains(&b'!') { Err(foreign_character(b"!")) } else { Ok(()) }
}

impl Printer for LifePrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.text.check(code, palette)?;
        if self.text.printing().is_converted { refuse_comment_mark(palette.text(code)) } else { Ok(()) }
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, page: &mut Page<'_>) -> Result<()> {
        let is_converted = self.text.printing().is_converted;
        self.text.inspected_row(row, marked, page, |line, page| {
            if is_converted {
                refuse_comment_mark(line)?;
            }
            if self.stranger_warning.is_due()
                && let Some(cell) = stranger(line)
            {
                self.stranger_warning.fire();
                let remedy = "make the cells . and O with gridsub, or use --to text";
                read_back::warn(page, &format!("has {}, which is not a cell of Life", quote(cell)), remedy);
            }
            Ok(())
        })
    }

    fn end(&mut self, page: &mut Page<'_>) -> Result<()> {
        self.text.end(page)
    }
}
