//! The two adapters for labels. One takes the first row and column off each labelled board that is read, into its head.
//! The other puts them back on each board that is written, wherever the tool has moved their rows and columns.

use std::rc::Rc;

use crate::board::{
    Axis, Block, CellBuf, Cells, Code, Labels, Palette, Remap, Remapper, Size, Transform, is_bare_corner,
};
use crate::error::{Error, Result, quote};
use crate::format::{Event, EventReader, Note, WriteOptions};

/// Takes the labels out of a format's events, so that the reader sees only the cells inside them.
#[derive(Default)]
pub struct LabelReader {
    /// The labels of the latest board, as far as it has been read, if it has any.
    pub labels: Option<Rc<Labels>>,
    /// The size of the latest board inside its labels, as far as it has been read.
    pub size: Size,
    /// The line of the first row of [`Self::block`].
    pub line: usize,
    /// Whether the latest board has labels. Any other is passed on as it is.
    is_labelled: bool,
    /// The corner of the latest board that had labels, unless it was missing.
    corner: Option<Vec<u8>>,
    /// A board's first row, until the second shows whether it has a corner.
    first_row: Option<CellBuf>,
    /// The latest rows without their labels, and how many they are.
    cells: CellBuf,
    count: usize,
}

impl LabelReader {
    /// Reads on to the next event. The row of column labels gives no event.
    pub fn next(&mut self, events: &mut EventReader, palette: &mut Palette) -> Result<Event> {
        loop {
            let event = events.next(palette)?;
            match event {
                Event::Rows => self.take_rows(events, palette),
                Event::EndOfBoard if self.is_labelled => {
                    self.check_table(events).map_err(|error| error.in_file(events.name()))?
                }
                _ => {}
            }
            if event != Event::Rows || self.count > 0 {
                return Ok(event);
            }
        }
    }

    /// The latest rows of `events`, without their labels.
    #[inline(always)]
    pub fn block<'a>(&'a self, events: &'a EventReader) -> Block<'a> {
        if !self.is_labelled {
            return events.block();
        }
        let (count, width) = (self.count, self.cells.len() / self.count.max(1));
        Block { cells: self.cells.cells(), width, stride: width, count, first_row: self.size.rows - count }
    }

    /// Renumbers the row below a note, to allow for the row of labels that is taken off.
    pub fn place_note<'a>(&self, note: Note<'a>) -> Note<'a> {
        Note { above_row: note.above_row.map(|row| row.saturating_sub(self.is_labelled.into())), ..note }
    }

    /// Whether the board that starts with `first_row` has labels. Past the sample, it must start as the last one did.
    fn has_labels(&self, first_row: Cells<'_>, events: &EventReader, palette: &Palette) -> bool {
        let (dialect, index) = (events.dialect(), events.board_number() - 1);
        let is_settled = index < dialect.labelled.len() || events.options().expects_labels();
        let is_corner = |corner: &Vec<u8>| first_row.get(0).is_some_and(|code| palette.text(code) == corner);
        dialect.has_labels(index) && (is_settled || self.corner.as_ref().is_none_or(is_corner))
    }

    fn take_rows(&mut self, events: &EventReader, palette: &mut Palette) {
        let mut block = events.block();
        self.line = events.line();
        if block.first_row == 0 {
            self.is_labelled = self.has_labels(block.row(0), events, palette);
            self.labels = None;
        }
        self.cells.clear();
        if !self.is_labelled {
            (self.count, self.size) = (block.count, events.size());
            return;
        }
        if block.first_row == 0 {
            self.size = Size::default();
            self.first_row.insert(CellBuf::default()).assign(block.row(0));
            block = block.within(1..usize::MAX);
            self.line += 1;
        }
        self.count = block.count;
        if block.count == 0 {
            return;
        }
        if let Some(first_row) = self.first_row.take() {
            self.labels = Some(Rc::new(self.column_labels(first_row.cells(), block.width, events, palette)));
        }
        let Some(labels) = &self.labels else { return };
        // Only the labels of a held board are checked, and so named in a message.
        let needs_lines = events.holds_boards();
        for (index, row) in block.rows().enumerate() {
            let label = row.get(0).unwrap_or_else(|| palette.code(b""));
            labels.push(Axis::Row, label, palette);
            if needs_lines {
                labels.push_line(Axis::Row, if events.lines().is_unlined() { self.line } else { self.line + index });
            }
            self.cells.extend(row.slice(1..usize::MAX));
        }
        self.size =
            Size { rows: self.size.rows + block.count, cols: self.size.cols.max(block.width.saturating_sub(1)) };
    }

    /// The column labels in a first row. If that is one short of `width`, the second row's, it lacks either its corner
    /// or the name of the last column.
    fn column_labels(
        &mut self,
        first_row: Cells<'_>,
        width: usize,
        events: &EventReader,
        palette: &mut Palette,
    ) -> Labels {
        let blank = palette.code(events.layout().fill());
        let corner =
            first_row.get(0).filter(|&code| first_row.len() + 1 != width || is_bare_corner(&palette.text(code)));
        self.corner = corner.map(|code| palette.text(code).to_vec());
        let is_written = events.needs().destination.is_written();
        let labels = if is_written { Labels::for_writing(corner, blank) } else { Labels::default() };
        first_row.iter().skip(corner.is_some().into()).for_each(|code| labels.push(Axis::Column, code, palette));
        labels.push_line(Axis::Column, events.board_line());
        labels
    }

    /// Refuses a table that is nothing but labels.
    fn check_table(&mut self, events: &mut EventReader) -> Result<()> {
        let are_given = events.options().expects_labels();
        let as_cells = if are_given { "leave out --labels to read it as cells" } else { "use --no-labels" };
        if self.first_row.take().is_some() {
            let cause = "the table has only one row, which would be its labels";
            return Err(Error::new(cause, as_cells).at_line(events.line()));
        }
        if self.size.cols == 0 {
            let may_lack_separator = are_given && !events.layout().format.marks_off_words();
            let remedy =
                if may_lack_separator { "leave out --labels, or name the separator with -d" } else { as_cells };
            let cause = "the table has only one column, which would be its labels";
            return Err(Error::new(cause, remedy).at_line(events.line()));
        }
        if let Some(labels) = &self.labels
            && events.needs().destination.is_written()
            && self.size.cols < labels.len(Axis::Column)
        {
            let label = quote(&labels.text(Axis::Column, self.size.cols));
            events.lose(events.board_line(), &format!("the label {label}, which no row reaches"));
        }
        Ok(())
    }
}

impl Remap for LabelReader {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.cells.remap(remapper);
        self.first_row.remap(remapper);
        if let Some(labels) = &self.labels {
            labels.map_codes(|code| remapper.new_code(code));
        }
    }
}

/// Stands between the tool and the output for one board, and writes its labels as the first row and column.
pub struct LabelWriter {
    labels: Rc<Labels>,
    transform: Transform,
    cols: Option<usize>,
    /// Whether a missing corner is written as an empty one.
    fills_corner: bool,
    /// Whether quotes show that a corner is missing. One name in quotes would look like a title.
    quotes_labels: bool,
    rows_done: usize,
    row: CellBuf,
}

impl LabelWriter {
    /// A writer for a result of `size`. `transform` says where the result lies on the board that had these labels.
    pub fn new(labels: Rc<Labels>, size: Option<Size>, transform: Transform, options: &WriteOptions) -> Self {
        let fills_corner = options.is_converted || options.layout.format.is_aligned();
        let quotes_labels = options.layout.marks_missing_corner && options.layout.format.has_quoted_fields();
        let cols = size.map(|size| size.cols);
        Self { labels, transform, cols, fills_corner, quotes_labels, rows_done: 0, row: CellBuf::default() }
    }

    /// The size of a board with its labels.
    pub fn outer_size(size: Size) -> Size {
        Size { rows: size.rows + 1, cols: size.cols + 1 }
    }

    /// Gives `emit` the next row with its label. The row of column labels goes before the first.
    pub fn row(&mut self, row: Cells<'_>, mut emit: impl FnMut(Cells<'_>) -> Result<()>) -> Result<()> {
        if self.rows_done == 0 {
            self.make_first_row(row.len());
            emit(self.row.cells())?;
        }
        self.row.clear();
        self.row.push(self.label(Axis::Row, self.rows_done));
        self.row.extend(row);
        self.rows_done += 1;
        emit(self.row.cells())
    }

    fn label(&self, axis: Axis, index: usize) -> Code {
        self.labels.code(self.transform.source_axis(axis), self.transform.source(axis, index))
    }

    /// Makes the labels of the columns, above a row of `width` cells.
    fn make_first_row(&mut self, width: usize) {
        let labelled = self.labels.len(self.transform.source_axis(Axis::Column));
        let has_label = |&col: &usize| self.transform.source(Axis::Column, col).is_some_and(|old| old < labelled);
        let cols = self.cols.unwrap_or_else(|| (0..).take_while(has_label).count().max(width));
        if let Some(corner) = self.labels.corner() {
            self.row.push(corner);
        } else if self.fills_corner || width != cols || self.quotes_labels && cols == 1 {
            // A reader can tell that the corner is missing only if the second row is full.
            self.row.push(self.labels.code(Axis::Row, None));
        }
        // A last column that had no name at all gets none, unless a reader would then take the corner to be missing.
        let may_be_short = !self.fills_corner && self.labels.has_blank_corner();
        let unnamed =
            usize::from(may_be_short && cols > 1 && self.transform.source(Axis::Column, cols - 1) == Some(labelled));
        (0..cols - unnamed).for_each(|col| self.row.push(self.label(Axis::Column, col)));
    }
}
