//! The one writer of records, as TSV or JSON lines.

use super::{Output, escape, number};
use crate::board::{Axes, Bits, Block, Code, Coordinates, Palette, Point, Size};
use crate::error::Result;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RecordFormat {
    #[default]
    Tsv,
    Json,
    /// One literal a board, which [`super::PythonWriter`] writes.
    Python,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct RecordStyle {
    pub format: RecordFormat,
    pub coordinates: Coordinates,
    pub has_header: bool,
    pub has_board_column: bool,
    pub has_file_column: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Column {
    One(&'static str),
    /// The names of a [`Value::Point`]'s row and column.
    Pair([&'static str; 2]),
}

impl Column {
    /// The columns that every record of a cell starts with.
    pub const CELL: [Self; 2] = [Self::Pair(["row", "col"]), Self::One("symbol")];
    pub const SIZE: [Self; 2] = [Self::One("rows"), Self::One("cols")];
    pub const COUNT: [Self; 1] = [Self::One("count")];
}

#[derive(Debug, Clone, Copy)]
pub enum Value<'a> {
    Point(Point),
    Number(usize),
    Text(&'a [u8]),
    /// A word of our own, which needs no escapes.
    Name(&'static str),
    Missing,
}

impl<'a> Value<'a> {
    pub fn cell(code: Option<Code>, palette: &'a Palette) -> Self {
        code.map_or(Self::Missing, |code| Self::Text(palette.text(code)))
    }
}

pub struct RecordWriter {
    style: RecordStyle,
    /// What goes before each field.
    leads: Vec<Vec<u8>>,
    /// What follows the tool's own fields: the board, the file, and the end of the line.
    ending: Vec<u8>,
    /// The part of `ending` after the board.
    file_ending: Vec<u8>,
    board: usize,
}

impl RecordWriter {
    /// Writes the header, if there is to be one.
    pub fn new(style: RecordStyle, columns: &[Column], out: &mut Output) -> Result<Self> {
        let mut names: Vec<&str> = Vec::new();
        for column in columns {
            match *column {
                Column::One(name) => names.push(name),
                Column::Pair(pair) => names.extend(style.coordinates.order(pair)),
            }
        }
        let leads = names.iter().enumerate().map(|(index, name)| match (style.format, index) {
            (RecordFormat::Json, 0) => format!("{{\"{name}\": ").into_bytes(),
            (RecordFormat::Json, _) => format!(", \"{name}\": ").into_bytes(),
            (_, 0) => Vec::new(),
            _ => b"\t".to_vec(),
        });
        let leads = leads.collect();
        if style.has_header && style.format == RecordFormat::Tsv {
            names.extend(style.has_board_column.then_some("board"));
            names.extend(style.has_file_column.then_some("file"));
            out.push(names.join("\t").as_bytes());
            out.end_line()?;
        }
        Ok(Self { style, leads, ending: Vec::new(), file_ending: Vec::new(), board: 0 })
    }

    pub fn style(&self) -> RecordStyle {
        self.style
    }

    fn is_json(&self) -> bool {
        self.style.format == RecordFormat::Json
    }

    /// Starts the records of an input.
    pub fn set_file(&mut self, name: &[u8]) {
        let mut ending = Vec::new();
        if self.style.has_file_column {
            ending.extend_from_slice(if self.is_json() { b", \"file\": " } else { b"\t" });
            self.text(name, |piece| ending.extend_from_slice(piece));
        }
        ending.extend_from_slice(if self.is_json() { b"}\n" } else { b"\n" });
        self.file_ending = ending;
        self.board = 0;
        self.spell_ending();
    }

    #[inline]
    pub fn set_board(&mut self, board: usize) {
        if self.style.has_board_column && board != self.board {
            self.board = board;
            self.spell_ending();
        }
    }

    fn spell_ending(&mut self) {
        self.ending.clear();
        if self.style.has_board_column {
            let mut digits = [0; number::ROOM];
            let len = number::write(self.board, &mut digits);
            self.ending.extend_from_slice(if self.is_json() { b", \"board\": " } else { b"\t" });
            self.ending.extend_from_slice(&digits[..len]);
        }
        self.ending.extend_from_slice(&self.file_ending);
    }

    #[inline]
    fn text(&self, text: &[u8], put: impl FnMut(&[u8])) {
        if self.is_json() { escape::json(text, put) } else { escape::field(text, put) }
    }

    /// Writes one record, with a value for each column.
    pub fn record(&self, values: &[Value<'_>], out: &mut Output) -> Result<()> {
        let mut leads = self.leads.iter();
        let mut lead = |out: &mut Output| match leads.next().map(Vec::as_slice) {
            Some(&[byte]) => out.push_byte(byte),
            lead => out.push(lead.unwrap_or_default()),
        };
        for value in values {
            lead(out);
            match *value {
                Value::Point(point) => {
                    let [first, second] = self.style.coordinates.write(point);
                    out.push_number(first);
                    lead(out);
                    out.push_number(second);
                }
                Value::Number(number) => out.push_number(number),
                Value::Text(&[byte @ b' '..=255]) if !self.is_json() => out.push_byte(byte),
                Value::Text(text) => self.text(text, |piece| out.push(piece)),
                Value::Name(name) if self.is_json() => escape::json(name.as_bytes(), |piece| out.push(piece)),
                Value::Name(name) => out.push(name.as_bytes()),
                Value::Missing => out.push(if self.is_json() { b"null" } else { br"\N" }),
            }
        }
        out.push(&self.ending);
        out.line_ended()
    }

    /// Writes `row col symbol` for each cell of a block that the mask marks.
    pub fn cells(&self, block: Block<'_>, mask: &Bits, palette: &Palette, out: &mut Output) -> Result<()> {
        let mut hits = block.marked(mask);
        if self.is_json() {
            return hits.try_for_each(|(point, code)| {
                self.record(&[Value::Point(point), Value::Text(palette.text(code))], out)
            });
        }
        let Some(mut hit) = hits.next() else { return Ok(()) };
        let ending = Short::of(&self.ending);
        loop {
            let plain_end = match (&ending, self.style.coordinates.axes) {
                (Some(ending), Axes::RowFirst) => self.plain_cells(hit, &mut hits, ending, palette, out)?,
                _ => Some(hit),
            };
            let Some((point, code)) = plain_end else { return Ok(()) };
            self.record(&[Value::Point(point), Value::Text(palette.text(code))], out)?;
            let Some(next) = hits.next() else { return Ok(()) };
            hit = next;
        }
    }

    /// The hot loop, for short symbols that need no escapes: a record is a few stores of fixed size. Returns the
    /// first hit that it cannot write.
    #[inline]
    fn plain_cells(
        &self,
        mut hit: (Point, Code),
        hits: &mut impl Iterator<Item = (Point, Code)>,
        ending: &Short,
        palette: &Palette,
        out: &mut Output,
    ) -> Result<Option<(Point, Code)>> {
        const BATCH: usize = 1024;
        const RECORD: usize = 4 * Short::ROOM;
        let base = self.style.coordinates.base();
        let (mut row, mut row_digits, mut row_len) = (usize::MAX, [0; number::ROOM], 0);
        loop {
            let (room, mut len) = (out.room(BATCH + RECORD), 0);
            let outcome = loop {
                let (point, code) = hit;
                let Some(record) = room[len..].first_chunk_mut::<RECORD>().filter(|_| len < BATCH) else {
                    break None;
                };
                if point.row != row {
                    (row, row_len) =
                        (point.row, number::write(point.row + base, &mut row_digits) % Short::ROOM);
                }
                record[..number::ROOM].copy_from_slice(&row_digits);
                record[row_len] = b'\t';
                let mut at = row_len + 1;
                at += record[at..].first_chunk_mut().map_or(0, |room| number::write(point.col + base, room))
                    % Short::ROOM;
                record[at] = b'\t';
                if let Some(byte @ b' '..128) = code.narrow() {
                    record[at + 1] = byte;
                    at += 2;
                } else {
                    let text = palette.text(code);
                    if text.len() > 16 || text.iter().any(|&byte| byte < b' ' || byte == b'\\') {
                        break Some(Some(hit));
                    }
                    record[at + 1..][..text.len()].copy_from_slice(text);
                    at += 1 + text.len();
                }
                record[at..][..Short::ROOM].copy_from_slice(&ending.bytes);
                len += at + ending.len;
                let Some(next) = hits.next() else { break Some(None) };
                hit = next;
            };
            out.advance(len);
            out.line_ended()?;
            if let Some(unwritten) = outcome {
                return Ok(unwritten);
            }
        }
    }

    /// The line that ends a decoded board. It has no tabs, so that `cut -s` drops it.
    pub fn size_line(&self, size: Size, empty: &[u8], out: &mut Output) -> Result<()> {
        let [start, middle, last, end] = if self.is_json() {
            ["{\"rows\": ", ", \"cols\": ", ", \"empty\": ", "}"]
        } else {
            ["#size ", " ", " ", ""]
        };
        out.push(start.as_bytes());
        out.push_number(size.rows);
        out.push(middle.as_bytes());
        out.push_number(size.cols);
        out.push(last.as_bytes());
        self.text(empty, |piece| out.push(piece));
        out.push(end.as_bytes());
        out.end_line()
    }
}

/// A text that one store of fixed size copies.
struct Short {
    bytes: [u8; Self::ROOM],
    len: usize,
}

impl Short {
    const ROOM: usize = 32;

    #[inline]
    fn of(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; Self::ROOM];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self { bytes, len: text.len() })
    }
}
