//! The maps of the MovingAI benchmarks: rows of characters under a header that gives their size.

use super::common::frame::{Frame, Framer};
use super::common::rows::{self, RowSplitter, Splitter};
use super::text::TextPrinter;
use super::{Event, Format, Lookahead, Parser, ParserState, Printer, Signature, WriteContext, WriteOptions};
use crate::board::{Bits, Block, Cells, Code, Palette, Size};
use crate::error::{Error, Result, counted, quote};
use crate::text::{Lines, first_line, trim_blanks_end};

/// The format `movingai`. It is known by its first line, since many other files are called `.map`.
pub static MOVINGAI: Format = Format {
    name: "movingai",
    signature: Signature::AtStart(|sample| trim_blanks_end(first_line(sample.bytes).text) == FIRST_LINE.as_bytes()),
    walls: b"@OTW#",
    is_octile: true,
    fill: b'@',
    parser,
    printer,
    ..Format::PLAIN
};

const FIRST_LINE: &str = "type octile";

fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    // A header may have its width first.
    state.respells_lines = true;
    let rows = RowSplitter::new(Splitter::of_characters(state.options.characters));
    Ok(Box::new(MapParser { framer: Framer::new(state), rows, header_line: 0 }))
}

struct MapParser {
    framer: Framer,
    rows: RowSplitter,
    header_line: usize,
}

impl Parser for MapParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        loop {
            let frame = self.framer.next(state)?;
            match (&frame, state.declared_size) {
                (Frame::Row, None) => {
                    self.header_line = state.lines.number();
                    state.declared_size = Some(read_header(&mut state.lines)?);
                    continue;
                }
                (Frame::Row, Some(size)) => return self.read_rows(size, state, palette),
                (&Frame::BlankRow { line }, Some(size)) => check_row(size, state.rows(), 0, line)?,
                (Frame::EndOfBoard, Some(size)) if state.rows() != size.rows => {
                    let cause = format!(
                        "the map has {}, but its header says height {}",
                        counted(state.rows(), "row"),
                        size.rows
                    );
                    return Err(Error::new(cause, "mend the header or the map").at_line(self.header_line));
                }
                (Frame::EndOfBoard, _) if state.rows() == 0 => {
                    state.declared_size = None;
                    continue;
                }
                _ => {}
            }
            return Ok(frame.into_event(state));
        }
    }
}

impl MapParser {
    fn read_rows(&mut self, size: Size, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let line = state.lines.number();
        self.framer.saw_row(size.cols);
        if let Some(mut rows) = rows::find_block(state) {
            check_row(size, state.rows(), rows.width, line)?;
            rows.count = rows.count.min(size.rows - state.rows());
            return Ok(state.rows_in_place(rows));
        }
        self.rows.take_row(state, palette)?;
        check_row(size, state.rows(), state.cells.len(), line)?;
        Ok(state.rows_of_cells(1, line))
    }
}

fn read_header(lines: &mut Lines) -> Result<Size> {
    let line = lines.number();
    let (mut rows, mut cols) = (None, None);
    for (index, wanted) in [FIRST_LINE, "height N", "width N", "map"].into_iter().enumerate() {
        let text = trim_blanks_end(lines.next()?.unwrap_or_default());
        let number_after = |name: &str| str::from_utf8(text).ok()?.strip_prefix(name)?.trim().parse::<usize>().ok();
        match (index, number_after("height "), number_after("width ")) {
            (0 | 3, ..) if text == wanted.as_bytes() => {}
            (1 | 2, Some(height), _) if rows.is_none() => rows = Some(height),
            (1 | 2, _, Some(width)) if cols.is_none() => cols = Some(width),
            _ => {
                let cause = format!("{} is where a MovingAI header has '{wanted}'", quote(text));
                return Err(Error::new(cause, "mend it, or use --from text").at_line(line + index));
            }
        }
    }
    Ok(Size { rows: rows.unwrap_or(0), cols: cols.unwrap_or(0) })
}

fn check_row(Size { rows, cols }: Size, row: usize, width: usize, line: usize) -> Result<()> {
    if row >= rows {
        let cause = format!("the map goes on, but its header says height {rows}");
        return Err(Error::new(cause, "mend the header or the map").at_line(line));
    }
    if width != cols {
        let cause = format!("the row has {}, but the header says width {cols}", counted(width, "cell"));
        let strip = if width > cols { ", or use --strip if it ends in blanks" } else { "" };
        return Err(Error::new(cause, format!("mend the header or the row{strip}")).at_line(line));
    }
    Ok(())
}

fn printer(options: WriteOptions) -> Box<dyn Printer> {
    Box::new(MapPrinter { text: TextPrinter::new(options), cols: 0 })
}

struct MapPrinter {
    text: TextPrinter,
    cols: usize,
}

impl Printer for MapPrinter {
    fn lookahead(&self) -> Lookahead {
        Lookahead::Size
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.text.check(code, palette)
    }

    fn begin(&mut self, Size { rows, cols }: Size, context: &mut WriteContext<'_>) -> Result<()> {
        self.cols = cols;
        for line in [FIRST_LINE, &format!("height {rows}"), &format!("width {cols}"), "map"] {
            context.out.push(line.as_bytes());
            context.out.end_line()?;
        }
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        if row.len() != self.cols {
            return Err(Error::new("a MovingAI map cannot have short rows", "fill them with gridcut --pad 0"));
        }
        self.text.row(row, marked, context)
    }

    fn block(&mut self, block: Block<'_>, context: &mut WriteContext<'_>) -> Result<bool> {
        Ok(block.width == self.cols && self.text.block(block, context)?)
    }
}
