//! Life's run-length format: comments, a header such as `x = 3, y = 3`, and runs such as `bo$2bo$3o!`.
//!
//! A pattern may be larger than its header says, so its text is read and measured before the first row is made.

use std::collections::VecDeque;
use std::rc::Rc;

use bstr::ByteSlice;

use super::common::Once;
use super::{Boards, Event, Fields, Format, Needs, NoteKind, Page, Parser, Printer, Printing, Reading, Settings};
use crate::board::{Bits, Cells, Code, Palette, Point, Size, limits};
use crate::error::{Error, Result, quote};
use crate::text::{Lines, digit_count};

/// Its cells are `.` and `O`.
pub static RLE: Format = Format {
    name: "rle",
    extensions: &["rle"],
    recognises,
    fill: b'.',
    gap: b'.',
    alive: Some(b"O*"),
    parser,
    printer,
    ..Format::PLAIN
};

const ALIVE: Code = Code(b'O' as u32);
const LONGEST_LINE: usize = 70;

struct RleFields {
    rule: Option<Vec<u8>>,
}

impl Fields for RleFields {}

struct RleHeader<'a> {
    size: Size,
    rule: Option<&'a [u8]>,
}

impl<'a> RleHeader<'a> {
    fn parse(line: &'a [u8]) -> Option<Self> {
        let value = |field: &'a [u8], name: &[u8]| {
            let (found, value) = field.split_once_str("=")?;
            found.trim_ascii().eq_ignore_ascii_case(name).then(|| value.trim_ascii())
        };
        let side = |digits: &[u8]| {
            let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
            is_number.then(|| digits.iter().fold(0, with_digit))
        };
        // A rule may have commas of its own.
        let mut fields = line.splitn_str(3, ",");
        let cols = side(value(fields.next()?, b"x")?)?;
        let rows = side(value(fields.next()?, b"y")?)?;
        let rule = match fields.next().map(<[u8]>::trim_ascii) {
            None | Some(b"") => None,
            Some(field) => Some(value(field, b"rule")?),
        };
        Some(Self { size: Size { rows, cols }, rule })
    }
}

fn with_digit(number: usize, digit: &u8) -> usize {
    number.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
}

fn recognises(lines: &mut Lines, settings: &Settings) -> Result<bool> {
    /// A board whose rows start as comments do must not be held whole.
    const MOST_COMMENTS: usize = 1 << 20;
    let mut seen = 0;
    while settings.trusts_first_lines()
        && seen < MOST_COMMENTS
        && let Some(line) = lines.look_ahead(seen)?
    {
        if !matches!(line.text, [b'#', b'C' | b'N' | b'O', ..]) {
            return Ok(matches!(line.text.trim_ascii_start(), [b'x', ..]) && RleHeader::parse(line.text).is_some());
        }
        seen += line.len;
    }
    Ok(false)
}

fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    reading.settings.comments.push(b"#".to_vec());
    Ok(Box::new(RleParser {
        titles_left: reading.settings.skip,
        runs: Vec::new(),
        runs_taken: 0,
        blank_rows: 0,
        size: None,
        line: 0,
        inner_notes: VecDeque::new(),
        last_words: None,
        has_read_pattern: false,
        second_pattern_warning: Once::DUE,
    }))
}

struct RleParser {
    titles_left: usize,
    /// The pattern without its white space, how much of it has been made into rows, and the empty rows that are due.
    runs: Vec<u8>,
    runs_taken: usize,
    blank_rows: usize,
    /// Set while a pattern is being delivered, with the line of its header.
    size: Option<Size>,
    line: usize,
    /// Comments between the runs, which go above the pattern, and what follows the `!` on its line.
    inner_notes: VecDeque<Vec<u8>>,
    last_words: Option<Vec<u8>>,
    has_read_pattern: bool,
    second_pattern_warning: Once,
}

impl Parser for RleParser {
    fn next(&mut self, reading: &mut Reading, _: &mut Palette) -> Result<Event> {
        loop {
            if let Some(text) = self.inner_notes.pop_front() {
                reading.note_text = text;
                return Ok(reading.note(NoteKind::Separator));
            }
            let size = self.size;
            match size {
                Some(size) if reading.rows() < size.rows => return Ok(self.next_row(size, reading)),
                Some(_) => {
                    self.size = None;
                    return Ok(reading.end_board());
                }
                None if self.last_words.is_some() => self.inner_notes.extend(self.last_words.take()),
                None if !reading.lines.fill()? => return Ok(Event::EndOfInput),
                None if self.starts_pattern(reading) => self.read_pattern(reading)?,
                None => {
                    let line = reading.lines.take_line();
                    reading.note_text = reading.lines.bytes(line.text).to_vec();
                    return Ok(reading.note(NoteKind::Separator));
                }
            }
        }
    }
}

impl RleParser {
    /// Whether the next line starts a pattern. The first needs no header.
    fn starts_pattern(&mut self, reading: &mut Reading) -> bool {
        let line = reading.lines.peek();
        if line.trim_ascii().is_empty() || reading.settings.is_comment(line) {
            return false;
        }
        if self.titles_left > 0 {
            self.titles_left -= 1;
            return false;
        }
        if !self.has_read_pattern {
            return true;
        }
        let is_header = RleHeader::parse(line).is_some();
        if is_header && reading.settings.boards == Boards::One && self.second_pattern_warning.fire() {
            let cause = "a second pattern starts here, and is read as a note";
            let remedy = "use --split to read each as a board";
            reading.warn(reading.lines.number(), cause, remedy);
        }
        is_header && reading.settings.boards == Boards::Many
    }

    fn read_pattern(&mut self, reading: &mut Reading) -> Result<()> {
        self.has_read_pattern = true;
        self.line = reading.lines.number();
        self.runs.clear();
        self.runs_taken = 0;
        self.blank_rows = 0;
        let mut extent = RleExtent::default();
        reading.head.fields = None;
        if let Some(header) = RleHeader::parse(reading.lines.peek()) {
            extent.size = header.size;
            extent.check().map_err(|error| error.at_line(self.line))?;
            reading.head.fields = Some(Rc::new(RleFields { rule: header.rule.map(<[u8]>::to_vec) }));
            reading.lines.take_line();
        }
        loop {
            if !reading.lines.fill()? {
                let cause = "the pattern is cut off, as it does not end in !";
                let remedy = "check that the file is whole";
                return Err(Error::new(cause, remedy).at_line(reading.lines.number() - 1));
            }
            let line = reading.lines.take_line();
            let text = reading.lines.bytes(line.text);
            if reading.settings.is_comment(text) {
                self.inner_notes.push_back(text.to_vec());
                continue;
            }
            let end = text.find_byte(b'!');
            for &byte in text[..end.map_or(text.len(), |end| end + 1)].iter().filter(|byte| !byte.is_ascii_whitespace())
            {
                extent.add(byte, text).map_err(|error| error.at_line(line.number))?;
                self.runs.push(byte);
            }
            limits::check_held(self.runs.len())?;
            if let Some(end) = end {
                self.last_words = Some(text[end + 1..].trim_ascii().to_vec()).filter(|words| !words.is_empty());
                self.size = Some(extent.size).filter(|size| size.area() > 0);
                return Ok(());
            }
        }
    }

    fn next_row(&mut self, size: Size, reading: &mut Reading) -> Event {
        reading.declared_size = Some(size);
        reading.cells.clear();
        let mut count = 0;
        while self.blank_rows == 0 {
            let byte = &self.runs[self.runs_taken];
            self.runs_taken += 1;
            if byte.is_ascii_digit() {
                count = with_digit(count, byte);
                continue;
            }
            let times = std::mem::take(&mut count).max(1);
            match byte {
                b'!' => self.blank_rows = usize::MAX,
                b'$' => self.blank_rows = times,
                b'b' | b'.' => reading.cells.pad(reading.cells.len() + times, Code::DOT),
                _ => reading.cells.pad(reading.cells.len() + times, ALIVE),
            }
        }
        self.blank_rows -= 1;
        reading.cells.pad(size.cols, Code::DOT);
        reading.rows_of_cells(1, self.line)
    }
}

/// Follows the runs of a pattern, to find its size and its faults.
#[derive(Default)]
struct RleExtent {
    size: Size,
    at: Point,
    count: Option<usize>,
}

impl RleExtent {
    /// Takes the next byte of `line`.
    #[inline]
    fn add(&mut self, byte: u8, line: &[u8]) -> Result<()> {
        if byte.is_ascii_digit() {
            self.count = Some(with_digit(self.count.unwrap_or(0), &byte));
            return Ok(());
        }
        match (byte, self.count.take()) {
            (b'!', None) => {}
            (b'$', times @ (None | Some(1..))) => {
                self.at = Point { row: self.at.row.saturating_add(times.unwrap_or(1)), col: 0 }
            }
            (b'b' | b'.' | b'o' | b'A', times @ (None | Some(1..))) => {
                self.at.col = self.at.col.saturating_add(times.unwrap_or(1));
                if self.at.col > self.size.cols || self.at.row >= self.size.rows {
                    self.size.rows = self.size.rows.max(self.at.row.saturating_add(1));
                    self.size.cols = self.size.cols.max(self.at.col);
                    self.check()?;
                }
            }
            (b'B'..=b'X' | b'p'..=b'y', _) if !line.contains(&b'=') && !line.trim_ascii().contains(&b' ') => {
                let cause = format!("{} is a third state, and only patterns of two are read", quote(&[byte]));
                return Err(Error::new(cause, "keep to b and o, or use --from text"));
            }
            _ => {
                let remedy = "write a header as x = 3, y = 3 and runs as bo$2bo$3o!, or use --from text";
                return Err(Error::new(format!("{} is neither a header nor runs of cells", quote(line)), remedy));
            }
        }
        Ok(())
    }

    /// A few bytes can stand for any number of cells, so a pattern has the limits of a held board.
    fn check(&self) -> Result<()> {
        if self.size.rows.max(self.size.cols) > limits::SIDE_CELLS || limits::check_held(self.size.area()).is_err() {
            return Err(Error::limit(
                "the pattern passes the limit of 2^32 cells, or 2^28 a side",
                "check its numbers",
            ));
        }
        Ok(())
    }
}

fn printer(printing: Printing) -> Box<dyn Printer> {
    let rule = printing.is_converted.then(|| b"B3/S23".to_vec());
    Box::new(RlePrinter { rule, alive: None, ended_rows: 0, line_len: 0 })
}

struct RlePrinter {
    rule: Option<Vec<u8>>,
    /// The one symbol of this board that is alive.
    alive: Option<Vec<u8>>,
    /// Row ends that are written only if a live cell follows.
    ended_rows: usize,
    line_len: usize,
}

impl RlePrinter {
    fn is_alive(&mut self, code: Code, palette: &Palette) -> Result<bool> {
        let text = palette.text(code);
        if code == Code::DOT || text.is_empty() {
            return Ok(false);
        }
        let alive = self.alive.get_or_insert_with(|| text.to_vec());
        if alive == text {
            return Ok(true);
        }
        let cause = format!("RLE has one live symbol, but the board has {} and {}", quote(alive), quote(text));
        Err(Error::new(cause, "make the dead cells . with gridsub, or use --to text"))
    }

    /// Writes a run, if it has any cells, on a new line if it does not fit.
    fn run(&mut self, count: usize, tag: u8, page: &mut Page<'_>) -> Result<()> {
        let len = match count {
            0 => return Ok(()),
            1 => 1,
            _ => digit_count(count) + 1,
        };
        if self.line_len + len > LONGEST_LINE {
            self.line_len = 0;
            page.out.end_line()?;
        }
        self.line_len += len;
        if count > 1 {
            page.out.push_number(count);
        }
        page.out.push_byte(tag);
        Ok(())
    }
}

impl Printer for RlePrinter {
    fn needs(&self) -> Needs {
        Needs::Size
    }

    fn needs_separator(&self) -> bool {
        false
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.is_alive(code, palette).map(drop)
    }

    fn begin(&mut self, size: Size, page: &mut Page<'_>) -> Result<()> {
        self.alive = None;
        self.ended_rows = 0;
        self.line_len = 0;
        if size.cols == 0 {
            page.warnings.push(Error::new("a board with no cells will not read back from RLE", "use --to json"));
        }
        page.out.push_display(format_args!("x = {}, y = {}", size.cols, size.rows));
        let run = page.transform.rewrite.as_ref().and_then(|rewrite| rewrite.automaton.as_ref());
        let own = page.head.fields::<RleFields>().and_then(|fields| fields.rule.as_ref());
        if let Some(rule) = run.or(own).or(self.rule.as_ref()) {
            page.out.push(b", rule = ");
            page.out.push(rule);
        }
        page.out.end_line()
    }

    fn row(&mut self, row: Cells<'_>, _: Option<&Bits>, page: &mut Page<'_>) -> Result<()> {
        let (mut at, mut dead) = (0, 0);
        while let Some(code) = row.get(at) {
            let count = row.slice(at..usize::MAX).iter().take_while(|&next| next == code).count();
            at += count;
            if self.is_alive(code, page.palette)? {
                let ended_rows = std::mem::take(&mut self.ended_rows);
                self.run(ended_rows, b'$', page)?;
                self.run(std::mem::take(&mut dead), b'b', page)?;
                self.run(count, b'o', page)?;
            } else {
                dead += count;
            }
        }
        self.ended_rows += 1;
        Ok(())
    }

    fn end(&mut self, page: &mut Page<'_>) -> Result<()> {
        self.run(1, b'!', page)?;
        self.alive = None;
        page.out.end_line()
    }
}
