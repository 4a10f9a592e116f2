//! Takes objects for one board after another, and writes each over its background.

use super::Render;
use crate::board::{Board, CellBuf, CellKind, Layout, Note, Object, Palette, Size};
use crate::cli::Console;
use crate::error::{Error, Result};
use crate::input::{Event, Input, ObjectParser, Reader, Record, RecordReader, Settings};
use crate::ops::place::{Canvas, Extent, Rules};
use crate::output::{BoardWriter, Output};

/// The board of `--onto`, with its notes.
struct Backdrop {
    board: Board,
    layout: Layout,
    notes: Vec<Note>,
    /// How many of the notes come before the board's end.
    notes_before_end: usize,
}

impl Backdrop {
    fn read(input: &Input, settings: &Settings, palette: &mut Palette, console: &mut Console) -> Result<Self> {
        let mut reader = Reader::open(input, settings, console)?;
        let (mut board, mut notes) = (Board::default(), Vec::new());
        let mut notes_before_end = 0;
        while let Some(event) = reader.next_of_one_board("--onto", palette, console)? {
            match event {
                Event::Rows => board.push(reader.block())?,
                Event::Note(note) => notes.push(note),
                Event::End(_) => notes_before_end = notes.len(),
            }
        }
        Ok(Self { board, layout: reader.layout().clone(), notes, notes_before_end })
    }
}

/// The objects of the board in hand, each checked to be writable.
struct Sheet {
    canvas: Canvas,
    writer: BoardWriter,
    first_line: Option<usize>,
}

impl Sheet {
    #[inline(always)]
    fn add(&mut self, object: Object, palette: &Palette) -> Result<()> {
        self.first_line.get_or_insert(object.line);
        self.writer.check(object.symbol, palette)?;
        self.canvas.add(object, palette)
    }
}

pub struct Renderer {
    rules: Rules,
    pub kind: CellKind,
    palette: Palette,
    sheet: Sheet,
    layout: Layout,
    backdrop: Option<Backdrop>,
}

impl Renderer {
    pub fn new(
        options: &Render,
        size: Option<Size>,
        onto: Option<&Input>,
        settings: &Settings,
        console: &mut Console,
    ) -> Result<Self> {
        let mut palette = Palette::default();
        let read = |input: &Input| {
            Backdrop::read(input, settings, &mut palette, console).map_err(|error| error.in_file(input.name()))
        };
        let backdrop = onto.map(read).transpose()?;
        let style = options.output.style();
        let layout = match &backdrop {
            Some(backdrop) => style.layout(&backdrop.layout),
            None => Layout::for_new_board(style.to, settings.delimiter.as_ref(), settings.characters),
        };
        let coordinates = options.coordinates.coordinates();
        let unsized_extent = if options.fit { Extent::Fitted } else { Extent::Open };
        let rules = Rules {
            extent: size
                .or(backdrop.as_ref().map(|backdrop| backdrop.board.size()))
                .map_or(unsized_extent, Extent::Known),
            origin: options.at.map(|at| coordinates.read(at.0)).unwrap_or_default(),
            clips: options.clip,
            last_wins: options.last_wins,
            coordinates,
        };
        let mut writer = BoardWriter::new(style);
        writer.begin_in(layout.clone(), None)?;
        let sheet = Sheet { canvas: Canvas::new(rules), writer, first_line: None };
        Ok(Self { rules, kind: layout.kind, palette, sheet, layout, backdrop })
    }

    pub fn add_operand(&mut self, operand: &[u8], parser: &mut ObjectParser) -> Result<()> {
        parser.parse(operand, 0, &mut self.palette, |object, palette| self.sheet.add(object, palette))
    }

    pub fn draw_records(&mut self, mut reader: RecordReader, console: &mut Console) -> Result<()> {
        let mut has_size_lines = false;
        loop {
            match reader.read_objects(
                &mut self.palette,
                console,
                #[inline(always)]
                |object, palette| self.sheet.add(object, palette),
            )? {
                Record::Size { size, empty, line } if self.rules.extent == Extent::Open => {
                    has_size_lines = true;
                    self.sheet.canvas.set_size(size, &self.palette)?;
                    self.write(empty.as_deref(), &mut console.out).map_err(|error| error.at_line(line))?;
                    if self.palette.is_crowded() {
                        self.palette.renew(&mut []);
                    }
                }
                Record::Size { .. } => {}
                Record::End => break,
            }
        }
        match self.sheet.first_line {
            Some(line) if has_size_lines => {
                Err(Error::new("records follow the last #size line; move that to the end, or give a SIZE")
                    .at_line(line))
            }
            _ => self.write(None, &mut console.out),
        }
    }

    /// Writes the board in hand, if there is one. `empty` comes from its `#size` line.
    pub fn write(&mut self, empty: Option<&[u8]>, out: &mut Output) -> Result<()> {
        let Self { palette, sheet: Sheet { canvas, writer, first_line }, .. } = self;
        *first_line = None;
        let Some(mut drawing) = std::mem::replace(canvas, Canvas::new(self.rules)).finish(palette)? else {
            return Ok(());
        };
        let background = match (&self.backdrop, writer.style().fill.as_deref(), self.rules.extent) {
            (Some(backdrop), ..) => writer.style().gap(&backdrop.layout),
            (_, Some(fill), _) => fill,
            (_, _, Extent::Known(_)) => b"#",
            _ => empty.filter(|empty| !empty.is_empty() || self.kind == CellKind::Words).unwrap_or(b"."),
        };
        let background = palette.code(background);
        writer.begin_in(self.layout.clone(), Some(drawing.size))?;
        let mut notes = self.backdrop.as_mut().map_or(Vec::new(), |backdrop| std::mem::take(&mut backdrop.notes));
        let last_notes = notes.split_off(self.backdrop.as_ref().map_or(0, |backdrop| backdrop.notes_before_end));
        notes.into_iter().try_for_each(|note| writer.note(note, out))?;
        let mut cells = CellBuf::default();
        for row in 0..drawing.size.rows {
            cells.clear();
            match &self.backdrop {
                Some(backdrop) => cells.extend(backdrop.board.row(row)),
                None => cells.pad(drawing.size.cols, background),
            }
            drawing.paint(row, &mut cells, background);
            writer.row(cells.cells(), palette, out)?;
        }
        writer.end(palette, out)?;
        last_notes.into_iter().try_for_each(|note| writer.note(note, out))
    }
}
