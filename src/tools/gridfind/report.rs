//! What `gridfind` prints of what it finds.

use super::Find;
use crate::board::{Bits, Block, Board, Palette, Point};
use crate::cli::{Console, board_title};
use crate::error::Result;
use crate::input::Reader;
use crate::ops::search::{Detail, Found, Label};
use crate::output::{
    BoardStyle, BoardWriter, Column, Output, PythonWriter, RecordFormat, RecordStyle, RecordWriter, Value,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Quiet,
    Names { end: u8 },
    Counts,
    Cells,
    Boards,
    Matches,
}

impl Form {
    /// Whether an input's first match says all there is to say.
    pub fn needs_one_match(self) -> bool {
        matches!(self, Self::Quiet | Self::Names { .. })
    }
}

pub struct Report {
    form: Form,
    records: RecordWriter,
    python: Option<PythonWriter>,
    gallery: Option<Gallery>,
    in_board: usize,
    in_input: usize,
    has_found: bool,
}

/// The board that `--show` may print, with its matched cells.
struct Gallery {
    writer: BoardWriter,
    board: Board,
    marks: Vec<Bits>,
    has_color: bool,
    names_files: bool,
}

impl Report {
    pub fn new(
        options: &Find,
        form: Form,
        own_columns: &[Column],
        style: RecordStyle,
        console: &mut Console,
    ) -> Result<Self> {
        let columns = match form {
            Form::Counts => Column::COUNT.to_vec(),
            Form::Matches => [&Column::CELL, own_columns].concat(),
            _ => Column::CELL.to_vec(),
        };
        let lists = matches!(form, Form::Cells | Form::Matches);
        let style = RecordStyle { has_header: style.has_header && (lists || form == Form::Counts), ..style };
        let gallery = (form == Form::Boards).then(|| Gallery {
            writer: BoardWriter::new(BoardStyle::default()),
            board: Board::default(),
            marks: Vec::new(),
            has_color: options.color.decide(console),
            names_files: options.files.with_filename && style.has_file_column,
        });
        let python = (lists && style.format == RecordFormat::Python).then(|| PythonWriter::new(style.coordinates));
        let records = RecordWriter::new(style, &columns, &mut console.out)?;
        Ok(Self { form, records, python, gallery, in_board: 0, in_input: 0, has_found: false })
    }

    pub fn detail(&self) -> Detail {
        if self.form.needs_one_match() || self.form == Form::Counts { Detail::Count } else { Detail::Hits }
    }

    pub fn has_found(&self) -> bool {
        self.has_found
    }

    /// Whether the rest of this input can add nothing.
    pub fn is_answered(&self) -> bool {
        self.form.needs_one_match() && self.in_input > 0
    }

    /// Whether nothing more is needed of an input once a board has given all the matches wanted.
    pub fn may_stop_early(&self, reader: &Reader) -> bool {
        self.form.needs_one_match() || !reader.has_many_boards() && self.gallery.is_none()
    }

    pub fn holds_board(&self) -> bool {
        self.gallery.as_ref().is_some_and(|gallery| gallery.board.has_rows())
    }

    pub fn begin_input(&mut self, reader: &Reader) {
        self.records.set_file(reader.name());
        (self.in_board, self.in_input) = (0, 0);
        self.python.iter_mut().for_each(PythonWriter::clear);
        self.gallery.iter_mut().for_each(Gallery::clear);
    }

    #[inline]
    pub fn set_board(&mut self, board: usize) {
        self.records.set_board(board);
    }

    #[inline]
    pub fn count(&mut self, matches: usize) {
        self.in_board += matches;
        self.in_input += matches;
        self.has_found |= matches > 0;
    }

    /// Reports the marked cells of a block, and returns how many they are.
    #[inline(always)]
    pub fn cells(&mut self, block: Block<'_>, marks: &Bits, palette: &Palette, out: &mut Output) -> Result<usize> {
        match (&mut self.gallery, &mut self.python) {
            (Some(gallery), _) => gallery.add_row(block, marks)?,
            (_, Some(python)) => block.marked(marks).try_for_each(|(point, _)| python.point(point))?,
            _ => return self.records.cells(block, marks, palette, out),
        }
        Ok(marks.count())
    }

    pub fn matches(&mut self, found: &Found<'_>, palette: &Palette, out: &mut Output) -> Result<()> {
        for hit in found.hits.iter().filter(|_| self.form == Form::Matches) {
            let point = Point { row: found.row, col: hit.col };
            let [place, symbol] = [Value::Point(point), Value::cell(found.cells.get(hit.col), palette)];
            match (&mut self.python, found.query.label(hit.shape)) {
                (Some(python), _) => python.point(point)?,
                (_, Label::Word { text, direction }) => {
                    self.records.record(&[place, symbol, Value::Text(text), Value::Name(direction.name())], out)?;
                }
                (_, Label::Pattern { size, orientation }) => {
                    let [rows, cols] = [size.rows, size.cols].map(Value::Number);
                    self.records.record(&[place, symbol, rows, cols, Value::Name(orientation.name)], out)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn end_board(&mut self, reader: &Reader, palette: &Palette, out: &mut Output) -> Result<()> {
        if let Some(gallery) = &mut self.gallery {
            if self.in_board > 0 {
                gallery.show(reader, palette, out)?;
            }
            gallery.clear();
        }
        self.sum_up(out)
    }

    #[inline(always)]
    fn sum_up(&mut self, out: &mut Output) -> Result<()> {
        let count = std::mem::take(&mut self.in_board);
        match (&mut self.python, self.form) {
            (Some(python), _) => python.end_list(out),
            (_, Form::Counts) if self.records.style().format == RecordFormat::Python => {
                out.push_number(count);
                out.end_line()
            }
            (_, Form::Counts) => self.records.record(&[Value::Number(count)], out),
            _ => Ok(()),
        }
    }

    pub fn end_input(&mut self, reader: &Reader, out: &mut Output) -> Result<()> {
        if let Form::Names { end } = self.form
            && self.in_input > 0
        {
            out.push(reader.name());
            out.push_byte(end);
            out.line_ended()?;
        }
        if reader.board_number() == 0 { self.sum_up(out) } else { Ok(()) }
    }
}

impl Gallery {
    fn clear(&mut self) {
        self.writer.abandon();
        self.board.clear();
        self.marks.clear();
    }

    fn add_row(&mut self, row: Block<'_>, marks: &Bits) -> Result<()> {
        if self.has_color {
            let mut copy = Bits::default();
            copy.copy_from(marks);
            self.marks.push(copy);
        }
        self.board.push(row)
    }

    fn show(&mut self, reader: &Reader, palette: &Palette, out: &mut Output) -> Result<()> {
        self.writer.begin(reader.layout(), None)?;
        if self.names_files {
            let number = reader.has_many_boards().then_some(reader.board_number());
            self.writer.title(format!("{}:", board_title(reader.name(), number)).as_bytes(), out)?;
        }
        self.writer.board(&self.board, &self.marks, palette, out)
    }
}

pub struct Reporting<'a>(pub &'a mut Report, pub &'a mut Output);

impl crate::ops::search::Findings for Reporting<'_> {
    fn detail(&self) -> Detail {
        self.0.detail()
    }
    fn count(&mut self, matches: usize) {
        self.0.count(matches);
    }
    #[inline(always)]
    fn cells(&mut self, block: Block<'_>, marks: &Bits, palette: &Palette) -> Result<usize> {
        self.0.cells(block, marks, palette, self.1)
    }
    fn matches(&mut self, found: &Found<'_>, palette: &Palette) -> Result<()> {
        self.0.matches(found, palette, self.1)
    }
}
