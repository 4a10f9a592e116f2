//! The one writer of records, as TSV or JSON lines.

use super::PythonWriter;
use super::cell_records::CellRecords;
use super::fields::MISSING;
use crate::board::{Bits, Block, CellText, Code, Palette, Point, Size};
use crate::error::{Error, Result};
use crate::format::{Boards, Head};
use crate::place::Notation;
use crate::text::{Output, Packed, SharedOutput, digit_count, escape};

/// The format of records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RecordFormat {
    #[default]
    Tsv,
    Json,
    /// One literal a board, which [`super::PythonWriter`] writes.
    Python,
}

/// How the user wants records written.
#[derive(Debug, Clone, Default)]
pub struct RecordStyle {
    pub format: RecordFormat,
    pub notation: Notation,
    pub has_header: bool,
    pub file_column: FileColumn,
}

/// When records name their file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FileColumn {
    WithSeveral,
    Always,
    #[default]
    Never,
}

/// The columns that follow a tool's own.
#[derive(Debug, Clone, Copy, Default)]
pub struct LastColumns {
    pub has_board: bool,
    pub has_file: bool,
}

/// The name of a field, or of two.
#[derive(Debug, Clone, Copy)]
pub enum Column {
    One(&'static str),
    /// The names of a [`Value::Point`]'s row and column, and that of its address.
    Place([&'static str; 2], &'static str),
}

impl Column {
    /// The columns that every record of a cell starts with.
    pub const CELL: [Self; 2] = [Self::Place(["row", "col"], "place"), Self::One("symbol")];
    pub const SIZE: [Self; 2] = [Self::One("rows"), Self::One("cols")];
    pub const COUNT: [Self; 1] = [Self::One("count")];
}

/// What a [`Column`] holds.
#[derive(Debug, Clone, Copy)]
pub enum Value<'a> {
    Point(Point),
    Number(usize),
    Signed(isize),
    /// A whole part, and hundred-millionths.
    Decimal(u64, u32),
    Text(&'a [u8]),
    Cell(CellText<'a>),
    /// A word of our own, which needs no escapes.
    Name(&'static str),
    Missing,
}

impl<'a> Value<'a> {
    /// A cell, which may be missing.
    pub fn cell(code: Option<Code>, palette: &'a Palette) -> Self {
        code.map_or(Self::Missing, |code| Self::Cell(palette.text(code)))
    }
}

/// Writes records with the same columns.
pub struct RecordWriter {
    out: SharedOutput,
    style: RecordStyle,
    last: LastColumns,
    /// The names of the tool's own columns, until the first input has shown which follow them.
    names: Option<Vec<&'static str>>,
    /// The text that goes before each field.
    leads: Vec<Vec<u8>>,
    /// What follows the board: the file, and the end of the line.
    ending: Vec<u8>,
    short_ending: Option<Packed<16>>,
    board: usize,
    /// The fast path for records of cells, if the style allows it.
    fast_path: Option<CellRecords>,
}

impl RecordWriter {
    /// A writer of records with these columns. It writes nothing yet.
    pub fn new(style: RecordStyle, columns: &[Column], last: LastColumns, out: &SharedOutput) -> Self {
        // A Python literal has no room for more columns.
        let last = if style.format == RecordFormat::Python { LastColumns::default() } else { last };
        let mut names: Vec<&str> = Vec::new();
        for column in columns {
            match *column {
                Column::One(name) => names.push(name),
                Column::Place(_, name) if style.notation.address.is_some() => names.push(name),
                Column::Place(pair, _) => names.extend(style.notation.order(pair)),
            }
        }
        let leads = names.iter().enumerate().map(|(index, name)| match (style.format, index) {
            (RecordFormat::Json, 0) => format!("{{\"{name}\": ").into_bytes(),
            (RecordFormat::Json, _) => format!(", \"{name}\": ").into_bytes(),
            (_, 0) => Vec::new(),
            _ => b"\t".to_vec(),
        });
        let leads = leads.collect();
        let fast_path = (style.format == RecordFormat::Tsv).then(|| CellRecords::new(style.notation.clone()));
        Self {
            out: out.clone(),
            style,
            last,
            names: Some(names),
            leads,
            ending: Vec::new(),
            short_ending: None,
            board: 0,
            fast_path,
        }
    }

    /// Adds a board column if the first input may have many boards, and writes the header. Later calls do nothing.
    pub fn settle_columns(&mut self, has_many_boards: bool) -> Result<()> {
        let Some(mut names) = self.names.take() else { return Ok(()) };
        self.last.has_board |= has_many_boards && self.style.format != RecordFormat::Python;
        if !self.style.has_header || self.style.format != RecordFormat::Tsv {
            return Ok(());
        }
        names.extend(self.last.has_board.then_some("board"));
        names.extend(self.last.has_file.then_some("file"));
        self.out.borrow_mut().push(names.join("\t").as_bytes());
        self.out.borrow_mut().end_line()
    }

    /// Writes the header if no input could be opened.
    pub fn finish(mut self) -> Result<()> {
        self.settle_columns(false)
    }

    /// Fails if the records of several boards of one input could not be told apart.
    fn check_board_column(&self) -> Result<()> {
        if self.last.has_board || self.leads.is_empty() || self.style.format == RecordFormat::Python {
            return Ok(());
        }
        let cause = "this input has several boards, but the first had one, so the records have no board column";
        Err(Error::new(cause, "use --split"))
    }

    /// How places on the board in hand are written.
    pub fn notation(&self) -> &Notation {
        &self.style.notation
    }

    /// The number of the board in hand, if records have a column for it.
    pub fn board(&self) -> Option<usize> {
        self.last.has_board.then_some(self.board)
    }

    fn is_json(&self) -> bool {
        self.style.format == RecordFormat::Json
    }

    /// Starts the records of an input.
    pub fn begin_input(&mut self, name: &[u8], boards: Boards) -> Result<()> {
        self.settle_columns(boards != Boards::One)?;
        if boards == Boards::Inferred {
            self.check_board_column().map_err(|error| error.in_file(name))?;
        }
        let mut ending = Vec::new();
        if self.last.has_file {
            ending.extend_from_slice(if self.is_json() { b", \"file\": " } else { b"\t" });
            self.text(name, |piece| ending.extend_from_slice(piece));
        }
        ending.extend_from_slice(if self.is_json() { b"}\n" } else { b"\n" });
        self.board = 0;
        self.short_ending = Packed::of(&ending);
        self.ending = ending;
        Ok(())
    }

    /// Starts the records of a board, whose head can bear on how its places are written.
    #[inline]
    pub fn begin_board(&mut self, head: &Head) -> Result<()> {
        self.board = head.number;
        if head.number == 2 {
            self.check_board_column()?;
        }
        if head.labels.is_some() || !self.style.notation.is_numeric() {
            self.style.notation = head.notation(&self.style.notation)?;
            match &mut self.fast_path {
                Some(fast_path) if head.labels.is_none() => fast_path.notation = self.style.notation.clone(),
                _ => self.fast_path = None,
            }
        }
        Ok(())
    }

    /// An empty literal for the board in hand, if that is to be written in place of its records.
    #[inline]
    pub fn python_literal(&self) -> Option<PythonWriter> {
        (self.style.format == RecordFormat::Python).then(|| PythonWriter::new(&self.out, self.style.notation.clone()))
    }

    #[inline]
    fn text(&self, text: &[u8], put: impl FnMut(&[u8])) {
        if self.is_json() { escape::json(text, put) } else { escape::field(text, put) }
    }

    /// Writes one record, with a value for each column.
    pub fn record(&self, values: &[Value<'_>]) -> Result<()> {
        let out = &mut *self.out.borrow_mut();
        let mut leads = self.leads.iter();
        let mut lead = |out: &mut Output| match leads.next().map(Vec::as_slice) {
            Some(&[byte]) => out.push_byte(byte),
            Some([]) | None => {}
            Some(lead) => out.push(lead),
        };
        for value in values {
            lead(out);
            match *value {
                Value::Point(point) if self.style.notation.address.is_some() => {
                    self.text(&self.style.notation.names(point).concat(), |piece| out.push(piece));
                }
                Value::Point(point) if !self.style.notation.is_numeric() => {
                    let notation = &self.style.notation;
                    let [first, second] = notation.axis_order();
                    notation.with_name(first, point.along(first), |name| self.text(name, |piece| out.push(piece)));
                    lead(out);
                    notation.with_name(second, point.along(second), |name| self.text(name, |piece| out.push(piece)));
                }
                Value::Point(point) => {
                    let [first, second] = self.style.notation.numbers(point);
                    out.push_number(first);
                    lead(out);
                    out.push_number(second);
                }
                Value::Number(number) => out.push_number(number),
                Value::Signed(number) => out.push_display(number),
                Value::Decimal(whole, fraction) => {
                    out.push_number(whole as usize);
                    out.push_byte(b'.');
                    out.push(&b"00000000"[digit_count(fraction as usize)..]);
                    out.push_number(fraction as usize);
                }
                Value::Cell(CellText::Stored(&[byte @ b' '..=255])) | Value::Text(&[byte @ b' '..=255])
                    if !self.is_json() =>
                {
                    out.push_byte(byte)
                }
                Value::Text(text) => self.text(text, |piece| out.push(piece)),
                Value::Cell(text) => self.text(&text, |piece| out.push(piece)),
                Value::Name(name) if self.is_json() => escape::json(name.as_bytes(), |piece| out.push(piece)),
                Value::Name(name) => out.push(name.as_bytes()),
                Value::Missing => out.push(if self.is_json() { b"null" } else { MISSING }),
            }
        }
        if self.last.has_board {
            if self.is_json() {
                out.push(b", \"board\": ")
            } else {
                out.push_byte(b'\t')
            }
            out.push_number(self.board);
        }
        match self.ending[..] {
            [end] => out.push_byte(end),
            _ => out.push(&self.ending),
        }
        out.line_ended()
    }

    /// Writes `row col symbol` for each cell of a block that the mask marks, and returns how many they are.
    #[inline(always)]
    pub fn marked_cells(&mut self, block: Block<'_>, mask: &Bits, palette: &Palette) -> Result<usize> {
        let ending = self
            .short_ending
            .and_then(|ending| if self.last.has_board { ending.after_field(self.board) } else { Some(ending) });
        if let Some(ending) = ending
            && let Some(fast_path) = &mut self.fast_path
            && !palette.has_tails()
            && fast_path.prepare(&block, palette)
        {
            return fast_path.write(&block, mask, ending, &mut self.out.borrow_mut());
        }
        self.cells_one_by_one(block, mask, palette)
    }

    #[inline(never)]
    fn cells_one_by_one(&self, block: Block<'_>, mask: &Bits, palette: &Palette) -> Result<usize> {
        block.marked_symbols(mask).try_fold(0, |count, (point, code)| {
            self.record(&[Value::Point(point), Value::Cell(palette.text(code))]).map(|()| count + 1)
        })
    }

    /// The line that ends a decoded board. It has no tabs, so that `cut -s` drops it.
    pub fn size_line(&self, size: Size, empty: &[u8]) -> Result<()> {
        let out = &mut *self.out.borrow_mut();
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
