//! Reads pictures. Memory is taken for the data that has come, and never for what a header claims.

use std::rc::Rc;

use bstr::ByteSlice;

use super::header::{Header, Parsed, Pixels};
use super::pixel_cells::PixelCells;
use crate::board::{CellKind, Numbers, Palette, limits};
use crate::error::{Error, Result, counted, quote};
use crate::format::common::second_board;
use crate::format::{Boards, Event, NoteKind, Notes, Parser, ParserState};
use crate::text::{LineEnd, Lines};

/// Raw rows are decoded this many cells at a time, which stay in the cache.
const BLOCK_CELLS: usize = 1 << 13;

/// Makes the parser, and reads the first header.
pub fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    let start = if state.lines.number() == 1 { state.lines.sample().bytes } else { state.lines.ready() };
    if matches!(start, [b'P', b'4'..=b'6', ..]) {
        state.lines.expect_end(LineEnd::Lf);
        // Raw pixels are always written as they came.
        state.lines.stop_capture();
    }
    state.lines.ignore_lines();
    let mut parser =
        PnmParser { header: None, cells: PixelCells::new(Pixels::Bits), broken_row: None, has_text: false };
    if state.lines.skip_white_space()?.is_some() {
        let header = parser.begin_picture(state)?;
        parser.cells = PixelCells::new(header.pixels);
        state.layout.raster = Some(Rc::new(header.pixels.raster()));
        match header.pixels {
            Pixels::Bits => state.layout.kind = CellKind::Characters,
            Pixels::Grey(_) => state.layout.numbers = Numbers::Values,
            Pixels::Colour(_) => {}
        }
    }
    Ok(Box::new(parser))
}

struct PnmParser {
    /// The header of the picture in hand.
    header: Option<Rc<Header>>,
    cells: PixelCells,
    /// The line of a plain row that a comment has broken off. Its cells so far are kept.
    broken_row: Option<usize>,
    /// Whether words have come below the latest picture.
    has_text: bool,
}

/// Makes so many bytes ready, and answers no if the input ends first.
fn make_ready(lines: &mut Lines, len: usize) -> Result<bool> {
    while lines.ready().len() < len {
        if !lines.extend()? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Takes the bytes at the start of what is ready for which `belongs` holds.
fn take_while(lines: &mut Lines, belongs: impl Fn(&u8) -> bool) -> Result<&[u8]> {
    let mut len = 0;
    while make_ready(lines, len + 1)? && belongs(&lines.ready()[len]) {
        len += 1;
        if len > limits::LINE_BYTES {
            return Err(limits::line_too_long());
        }
    }
    let range = lines.take(len, 0);
    Ok(lines.bytes(range))
}

/// Whether the latest picture is raw.
fn was_raw(state: &ParserState) -> bool {
    state.head.fields::<Header>().is_some_and(|header| header.is_raw)
}

fn take_comment(state: &mut ParserState) -> Result<Event> {
    state.note_text = take_while(&mut state.lines, |byte| !b"\r\n".contains(byte))?.to_vec();
    Ok(state.note(NoteKind::Separator))
}

/// Whether the next word is one of netpbm's magic numbers.
fn starts_picture(lines: &mut Lines) -> Result<bool> {
    make_ready(lines, 3)?;
    Ok(matches!(lines.ready(), [b'P', b'1'..=b'7', next, ..] if next.is_ascii_whitespace() || *next == b'#'))
}

fn data_goes_on() -> Error {
    Error::new("the data goes on after the picture's last row", "mend the size in its header")
}

fn cut_short(header: &Header, state: &ParserState) -> Error {
    let cause = format!("the picture ends after {} of its {}", state.rows(), counted(header.size.rows, "row"));
    Error::new(cause, "check that the file is whole")
}

impl Parser for PnmParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        self.read_on(state, palette).map_err(|error| error.at_line(state.lines.number()))
    }
}

impl PnmParser {
    fn read_on(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let header = match self.header.clone() {
            Some(header) => header,
            None => {
                let is_apart = state.lines.fill()? && state.lines.ready()[0].is_ascii_whitespace();
                match state.lines.skip_white_space()? {
                    None => return Ok(Event::EndOfInput),
                    Some(b'#') if !was_raw(state) => return take_comment(state),
                    Some(_) if starts_picture(&mut state.lines)? => self.begin_further_picture(state)?,
                    Some(_) if is_apart && !was_raw(state) => return self.take_text(state),
                    Some(_) => return Err(data_goes_on()),
                }
            }
        };
        if state.rows() == header.size.rows {
            self.header = None;
            return Ok(state.end_board());
        }
        self.cells.expire(palette);
        if header.is_raw { self.read_raw(&header, state, palette) } else { self.read_plain(&header, state, palette) }
    }

    /// Takes a line below a plain picture, which netpbm passes over. A line of only numbers is likelier to be pixels.
    fn take_text(&mut self, state: &mut ParserState) -> Result<Event> {
        let event = take_comment(state)?;
        let mut before_comment = state.note_text.iter().take_while(|&&byte| byte != b'#');
        self.has_text |= before_comment.any(|byte| !byte.is_ascii_digit() && !byte.is_ascii_whitespace());
        if self.has_text { Ok(event) } else { Err(data_goes_on()) }
    }

    fn begin_further_picture(&mut self, state: &mut ParserState) -> Result<Rc<Header>> {
        if state.rules.boards == Boards::One {
            return Err(second_board("picture"));
        }
        self.has_text = false;
        let was_raw = was_raw(state);
        let header = self.begin_picture(state)?;
        if header.pixels != self.cells.pixels || header.is_raw && !was_raw {
            let cause = format!("this picture is of another kind than the first, {}", self.cells.pixels.describe());
            return Err(Error::new(cause, "give each a file of its own with pamsplit"));
        }
        Ok(header)
    }

    fn begin_picture(&mut self, state: &mut ParserState) -> Result<Rc<Header>> {
        let (line, lines) = (state.lines.number(), &mut state.lines);
        let (mut header, mut len) = loop {
            match Header::parse(lines.ready()) {
                Parsed::Whole { header, len } => break (header, len),
                Parsed::Unfinished if lines.extend()? => {}
                _ => {
                    let remedy = "it needs P1 to P6, the width, the height and a maximum; convert others with anytopnm";
                    return Err(Error::new("this is no whole header of a picture", remedy).at_line(line));
                }
            }
        };
        check(&header).map_err(|error| error.at_line(line))?;
        // Where the header's other lines end in CRLF, the LF after its last CR is no pixel.
        let text = &lines.ready()[..len];
        let is_crlf = text.ends_with(b"\r") && text.contains_str("\r\n");
        if is_crlf && make_ready(lines, len + 1)? && lines.ready()[len] == b'\n' {
            len += 1;
        }
        lines.take(len, memchr::memchr_iter(b'\n', &lines.ready()[..len]).count());
        if state.rules.notes == Notes::Dropped {
            header.comments.clear();
        }
        let header = self.header.insert(Rc::new(header));
        state.declared_size = Some(header.size);
        state.head.fields = Some(header.clone());
        Ok(header.clone())
    }

    fn read_raw(&mut self, header: &Header, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let cols = header.size.cols;
        let row_len = match header.pixels {
            Pixels::Bits => cols.div_ceil(8),
            Pixels::Grey(..=255) => cols,
            Pixels::Grey(_) => 2 * cols,
            Pixels::Colour(_) => 3 * cols,
        };
        if !make_ready(&mut state.lines, row_len)? {
            return Err(cut_short(header, state));
        }
        let count = (state.lines.ready().len() / row_len).min(BLOCK_CELLS.div_ceil(cols));
        let (first, count) = (state.rows(), count.min(header.size.rows - state.rows()));
        let range = state.lines.take(count * row_len, 0);
        let (bytes, cells) = (state.lines.bytes(range), &mut state.cells);
        cells.clear();
        let outcome = self.cells.push_raw(bytes, header.size, palette, cells);
        outcome.map_err(|value| over_maximum(value, header, first * cols + state.cells.len()))?;
        Ok(state.rows_of_cells(count, state.lines.number()))
    }

    fn read_plain(&mut self, header: &Header, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        if self.broken_row.is_none() {
            state.cells.clear();
        }
        state.lines.skip_white_space()?;
        let line = self.broken_row.take().unwrap_or(state.lines.number());
        while state.cells.len() < header.size.cols {
            if state.lines.skip_white_space()? == Some(b'#') {
                self.broken_row = Some(line).filter(|_| state.cells.len() > 0);
                return take_comment(state);
            }
            let channels = header.pixels.channels();
            let mut value = 0;
            for _ in 0..channels {
                value = value << 8 | read_number(header, state)?;
            }
            // Each number has been checked.
            let _ = self.cells.push(value, palette, &mut state.cells);
        }
        Ok(state.rows_of_cells(1, line))
    }
}

fn read_number(header: &Header, state: &mut ParserState) -> Result<u32> {
    while state.lines.skip_white_space()? == Some(b'#') {
        state.lose(state.lines.number(), "a comment inside a pixel");
        take_comment(state)?;
    }
    let Some(first) = state.lines.skip_white_space()? else { return Err(cut_short(header, state)) };
    // The digits of a bitmap need no blanks between them.
    let digits = if header.pixels == Pixels::Bits || !first.is_ascii_digit() {
        let range = state.lines.take(1, 0);
        state.lines.bytes(range)
    } else {
        take_while(&mut state.lines, u8::is_ascii_digit)?
    };
    if !first.is_ascii_digit() {
        return Err(Error::new(format!("{} is where a number should be", quote(digits)), "mend the picture"));
    }
    let value = digits.iter().fold(0u32, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()));
    if value > header.pixels.maximum() {
        return Err(over_maximum(value, header, state.rows() * header.size.cols + state.cells.len()));
    }
    Ok(value)
}

/// The error for the pixel with this index in reading order.
fn over_maximum(value: u32, header: &Header, index: usize) -> Error {
    let (row, col, maximum) = (index / header.size.cols, index % header.size.cols, header.pixels.maximum());
    Error::new(format!("{value} at {row},{col} is over the maximum of {maximum}"), "mend it, or the header")
}

fn check(header: &Header) -> Result<()> {
    limits::check_sides(header.size)?;
    match header.pixels {
        _ if header.size.area() == 0 => Err(Error::new("the picture has a side of 0", "mend its header")),
        Pixels::Bits | Pixels::Grey(1..=65535) | Pixels::Colour(1..=255) => Ok(()),
        Pixels::Grey(_) | Pixels::Colour(0 | 65536..) => {
            Err(Error::new("the maximum is not from 1 to 65535", "mend the header"))
        }
        Pixels::Colour(maximum) => Err(Error::new(
            format!("a colour picture has the maximum {maximum}, which is over 255"),
            "convert it with pamdepth 255",
        )),
    }
}
