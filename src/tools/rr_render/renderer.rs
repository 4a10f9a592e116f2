//! Takes objects for one board after another, and writes each over its background.

use std::rc::Rc;

use crate::board::{
    Axis, Board, CellBuf, CellKind, Code, Delimiter, Labels, Object, Offset, Palette, Place, Point, Size, Transform,
    limits,
};
use crate::error::{Error, Result, quote};
use crate::format::{Head, Layout, csv};
use crate::ops::place::label_order::label_order;
use crate::ops::place::{Canvas, Drawing, Extent, Overlap, Placement};
use crate::place::Notation;
use crate::records::{ObjectParser, Record, RecordReader};
use crate::stream::{Guard, WholeBoard, Writer};

/// Draws objects, from operands and from records.
pub struct Renderer {
    writer: Writer,
    palette: Palette,
    placement: Placement,
    kind: CellKind,
    head: Head,
    backdrop: Option<WholeBoard>,
    sheet: Sheet,
    new_labels: NewLabels,
    guard: Guard,
    /// Whether labels may have come from records.
    has_records: bool,
}

/// The form of a board that has no backdrop.
pub struct NewBoard<'a> {
    pub delimiter: Option<&'a Delimiter>,
    pub characters: CellKind,
    pub has_labels: bool,
}

/// The labels of a new board.
enum NewLabels {
    None,
    /// The letters and numbers of the board's addresses.
    Addresses,
    /// The labels that the objects name, in the order in which they came.
    Gathered(Rc<Labels>),
}

/// The objects of the board in hand.
struct Sheet {
    canvas: Canvas,
    first_line: Option<usize>,
    /// The objects that wait for the board's size, if rows count from the bottom and that size is still to come.
    waiting: Option<Vec<Object>>,
}

impl Sheet {
    /// Adds an object. Its symbol is checked to be writable now, so that an error names its line.
    #[inline(always)]
    fn add(&mut self, object: Object, palette: &Palette, writer: &mut Writer) -> Result<()> {
        self.first_line.get_or_insert(object.line);
        writer.check(object.symbol, palette)?;
        if let Some(waiting) = &mut self.waiting {
            waiting.push(object);
            return Ok(());
        }
        self.canvas.add(object, palette)
    }

    /// Applies a size that came after the objects.
    fn set_size(&mut self, size: Size, placement: &Placement, palette: &Palette) -> Result<()> {
        let Some(waiting) = &mut self.waiting else { return self.canvas.set_size(size, palette) };
        let notation = placement.notation.on(None, Some(size))?;
        self.canvas = Canvas::new(Placement { extent: Extent::Known(size), notation, ..placement.clone() });
        for mut object in waiting.drain(..) {
            match &mut object.place {
                Place::Pair(place) => place.down += size.rows as isize,
                Place::Line(corners) => corners.iter_mut().for_each(|place| place.down += size.rows as isize),
                Place::Position(_) => {}
            }
            self.canvas.add(object, palette)?;
        }
        Ok(())
    }
}

impl Renderer {
    /// Draws on `backdrop`, whose cells are in `palette`, or else on boards like `new_board`.
    pub fn new(
        mut writer: Writer,
        mut palette: Palette,
        new_board: NewBoard<'_>,
        mut backdrop: Option<WholeBoard>,
        mut placement: Placement,
    ) -> Result<Self> {
        let mut new_labels = NewLabels::None;
        let (head, kind) = if let Some(backdrop) = &backdrop {
            placement.extent = Extent::Known(backdrop.board.size());
            (backdrop.head.clone(), writer.style().layout(backdrop.head.layout()).kind)
        } else {
            let mut to = writer.style().to;
            if new_board.has_labels {
                to = to.or(Some(&csv::CSV));
                new_labels = NewLabels::Addresses;
                if placement.notation.address.is_none() {
                    let labels = Rc::new(Labels::default());
                    placement.notation = placement.notation.gathering(labels.clone());
                    new_labels = NewLabels::Gathered(labels);
                }
            }
            let layout = Layout::for_new_board(to, new_board.delimiter, new_board.characters);
            (Head::new(layout.clone()), layout.kind)
        };
        let mut guard = Guard::new(writer.style().layout(head.layout()).format);
        if let Some(backdrop) = &mut backdrop {
            guard.board(&mut backdrop.board, &head, &mut palette);
        }
        // The board is begun now, so that each object can be checked as it comes.
        writer.begin(&head, None, Transform::NONE)?;
        let waits = placement.notation.counts_from_bottom() && placement.extent == Extent::Open;
        let sheet = Sheet { canvas: Canvas::new(placement.clone()), first_line: None, waiting: waits.then(Vec::new) };
        Ok(Self { writer, palette, placement, kind, head, backdrop, sheet, new_labels, guard, has_records: false })
    }

    /// How the objects' places are written.
    pub fn notation(&self) -> &Notation {
        &self.placement.notation
    }

    /// The kind of cell that the result has.
    pub fn kind(&self) -> CellKind {
        self.kind
    }

    /// Takes the objects in an operand.
    pub fn add_operand(&mut self, operand: &[u8], parser: &mut ObjectParser) -> Result<()> {
        let (palette, writer) = (&mut self.palette, &mut self.writer);
        parser.parse(operand, 0, palette, |object, palette| self.sheet.add(object, palette, writer))
    }

    /// Takes the objects in an input, and writes a board at each `#size` line that can size one, or else at the end.
    pub fn draw_records(&mut self, mut reader: RecordReader) -> Result<()> {
        self.has_records = true;
        // A mark is an argument, and is not guarded as the symbols of records are.
        let is_guarded = !reader.has_mark() && self.guard.is_needed();
        if self.backdrop.is_none() {
            reader.offer_options();
        }
        let mut has_size_lines = false;
        loop {
            let (palette, writer) = (&mut self.palette, &mut self.writer);
            let record = reader.read_objects(
                palette,
                #[inline(always)]
                |mut object, palette| {
                    if is_guarded {
                        object.symbol = self.guard.cell(object.symbol, palette);
                    }
                    self.sheet.add(object, palette, writer)
                },
            )?;
            match record {
                Record::Size { size, empty, line }
                    if self.placement.extent == Extent::Open && !matches!(self.new_labels, NewLabels::Gathered(_)) =>
                {
                    has_size_lines = true;
                    self.sheet.set_size(size, &self.placement, palette)?;
                    self.write(empty.as_deref()).map_err(|error| error.at_line(line))?;
                    self.palette.compact_if_crowded(&mut []);
                }
                Record::Size { .. } => {}
                Record::End => break,
            }
        }
        if has_size_lines && let Some(line) = self.sheet.first_line {
            return Err(
                Error::new("records follow the last #size line", "move that to the end, or give a SIZE").at_line(line)
            );
        }
        self.write(None)
    }

    /// Writes the board in hand, if there is one. `empty` comes from its `#size` line.
    pub fn write(&mut self, empty: Option<&[u8]>) -> Result<()> {
        if self.sheet.waiting.as_ref().is_some_and(|waiting| !waiting.is_empty()) {
            return Err(Error::new("rows that count from the bottom need the board's size", "give a SIZE, or --onto"));
        }
        self.sheet.first_line = None;
        let canvas = std::mem::replace(&mut self.sheet.canvas, Canvas::new(self.placement.clone()));
        let Some(mut drawing) = canvas.finish(&self.palette)? else { return Ok(()) };
        if self.placement.overlap == Overlap::Counted {
            self.spell_counts(&mut drawing)?;
        }
        if self.kind == CellKind::Columns && !self.placement.clips {
            self.check_last_column(&drawing)?;
        }
        if let Some(backdrop) = &mut self.backdrop {
            let (palette, writer) = (&mut self.palette, &mut self.writer);
            return backdrop.write_painted(writer, palette, |row, cells, gap| drawing.paint(row, cells, gap));
        }
        let usual = self.usual_background(empty);
        let (palette, writer) = (&mut self.palette, &mut self.writer);
        let background = match &writer.style().fill {
            Some(fill) => palette.code(fill),
            // Objects that all look like the background could not be seen.
            None if usual == b"#" && drawing.has_objects() && !drawing.has_other_than(palette.code(usual)) => Code::DOT,
            None => self.guard.cell(palette.code(usual), palette),
        };
        if !matches!(self.new_labels, NewLabels::None) {
            return self.write_table(drawing, background);
        }
        writer.begin(&self.head, Some(drawing.size), Transform::NONE)?;
        let mut cells = CellBuf::default();
        for row in 0..drawing.size.rows {
            paint_new_row(&mut drawing, row, background, &mut cells);
            writer.row(cells.cells(), palette)?;
        }
        writer.end(palette)
    }

    /// Refuses a wide character whose second column would lie off the screen.
    fn check_last_column(&self, drawing: &Drawing) -> Result<()> {
        for (at, symbol) in drawing.last_column() {
            let symbol = self.palette.text(symbol);
            if self.kind.is_wide(&symbol) {
                let place = self.placement.notation.describe(at);
                let cause = format!("{} takes two columns, but {place} is in the last", quote(&symbol));
                return Err(Error::new(cause, self.placement.remedies.outside));
            }
        }
        Ok(())
    }

    /// The background of a new board, unless the user names one. `empty` comes from its `#size` line.
    fn usual_background<'a>(&self, empty: Option<&'a [u8]>) -> &'a [u8] {
        let has_words = self.kind == CellKind::Words;
        let is_table = has_words && !matches!(self.new_labels, NewLabels::None);
        let has_given_size = matches!(self.placement.extent, Extent::Known(_));
        // A raster has no `#` or `.`, and its own blank.
        let format = self.head.layout().format;
        let is_raster = format.marks_off_words() && !format.has_types();
        if is_table || is_raster && (has_given_size || empty.is_none()) {
            b""
        } else if self.placement.overlap == Overlap::Counted {
            b"."
        } else if has_given_size {
            b"#"
        } else {
            empty.filter(|empty| has_words || !empty.is_empty()).unwrap_or(b".")
        }
    }

    /// Writes a new board under its labels.
    fn write_table(&mut self, mut drawing: Drawing, background: Code) -> Result<()> {
        let (palette, writer, size) = (&mut self.palette, &mut self.writer, drawing.size);
        let (mut board, mut cells) = (Board::default(), CellBuf::default());
        limits::check_held(size.area())?;
        for row in 0..size.rows {
            paint_new_row(&mut drawing, row, background, &mut cells);
            board.push_row(cells.cells())?;
        }

        let blank = palette.code(self.head.layout().fill());
        let labels = Labels::for_writing(Some(blank), blank);
        // A board that is fitted to its objects keeps their addresses, so it need not start at the first.
        let (mut notation, mut first) = (self.placement.notation.clone(), Point::default());
        if matches!(self.new_labels, NewLabels::Addresses) {
            let Offset { down, right } = drawing.corner;
            first = Point { row: down.max(0) as usize, col: right.max(0) as usize };
            // If rows count from the bottom and the size is unknown, the top row's number gives the height.
            let rows = size.rows.max(down.min(0).unsigned_abs());
            notation = notation.on(None, Some(Size { rows, cols: first.col + size.cols }))?;
        }
        let order_of = |axis| match &self.new_labels {
            NewLabels::Gathered(seen) => label_order(seen, axis),
            _ => (0..size.along(axis)).collect(),
        };
        let (rows, cols) = (order_of(Axis::Row), order_of(Axis::Column));
        for (axis, order) in [(Axis::Row, &rows), (Axis::Column, &cols)] {
            for &index in order {
                labels.push(axis, palette.code(&notation.name(axis, first.along(axis) + index)), palette);
            }
        }
        if self.has_records {
            labels.map_codes(|code| self.guard.cell(code, palette));
        }
        self.head.labels = Some(Rc::new(labels));
        writer.begin(&self.head, Some(size), Transform::NONE)?;
        for &row in &rows {
            cells.clear();
            cols.iter().for_each(|&col| cells.push(board.get(Point { row, col }).unwrap_or(background)));
            writer.row(cells.cells(), palette)?;
        }
        writer.end(palette)
    }

    fn spell_counts(&mut self, drawing: &mut Drawing) -> Result<()> {
        drawing.spell_counts(|count, at| {
            if self.kind != CellKind::Words {
                let place = self.placement.notation.describe(at);
                let cause = format!("{count} objects cover {place}, and that count is not one character");
                return Err(Error::new(cause, "write words, as with --to csv"));
            }
            Ok(self.palette.code(count.to_string().as_bytes()))
        })
    }
}

/// Makes `cells` a row of the drawing, over a plain background.
fn paint_new_row(drawing: &mut Drawing, row: usize, background: Code, cells: &mut CellBuf) {
    cells.clear();
    cells.pad(drawing.size.cols, background);
    drawing.paint(row, cells, background);
}
