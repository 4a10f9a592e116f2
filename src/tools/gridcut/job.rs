//! Cuts the boards of one input, streaming where it can, and stopping when nothing more can be printed.

use super::Cut;
use crate::board::{Block, Board, Cells, Note, Palette, Point, Rect, Selector, Size, Span};
use crate::cli::{Console, EmptyCells, Text};
use crate::error::{Error, Result, counted};
use crate::input::{Event, Reader};
use crate::ops::cut::{self, Cutting, Padding};
use crate::output::{BoardWriter, Output};

/// What is known of the board in hand.
#[derive(Default)]
struct State {
    /// What `--rows` and `--cols` keep, and the size of that so far.
    window: Rect,
    window_size: Size,
    /// What `--box` keeps of that, in the board's own coordinates.
    part: Rect,
    /// The whole board, if the window counts from its end.
    whole: Board,
    /// The part, if it cannot be written as it comes.
    kept: Board,
    /// The notes between rows that have not gone to the writer.
    notes: Vec<Note>,
    /// Rows with no cells, which are written only if the cut turns out to have some.
    empty_rows: usize,
}

pub struct Job<'a> {
    options: &'a Cut,
    frame: Option<Rect>,
    trim: Option<Selector>,
    fill: Text,
    writer: &'a mut BoardWriter,
    palette: &'a mut Palette,
    state: State,
}

impl<'a> Job<'a> {
    pub fn new(
        options: &'a Cut,
        frame: Option<Rect>,
        empty: EmptyCells,
        writer: &'a mut BoardWriter,
        palette: &'a mut Palette,
    ) -> Self {
        writer.abandon();
        let fill = writer.style().fill.clone().unwrap_or(empty.first);
        let trim = options.trim.then(|| Selector::new(empty.set.complement()));
        Self { options, frame, trim, fill, writer, palette, state: State::default() }
    }

    pub fn run(mut self, reader: &mut Reader, console: &mut Console) -> Result<()> {
        let (options, mut has_picked) = (self.options, false);
        let counts_from_end = options.ends().any(|end| end < 0);
        while let Some(event) = reader.next(self.palette, console)? {
            let (out, number) = (&mut console.out, reader.board_number());
            if !options.wants_board(number) {
                if self.palette.is_crowded() {
                    self.palette.renew(&mut []);
                }
                continue;
            }
            has_picked = true;
            if reader.starts_board(&event) {
                self.aim(reader.declared_size().unwrap_or_default());
                self.writer
                    .begin(reader.layout(), reader.declared_size().map(|size| self.state.part.within(size).size()))?;
            }
            let is_last_board = !reader.has_many_boards() || !options.wants_board_after(number);
            let mut has_ended = false;
            match event {
                Event::Note(note) if note.above_row.is_none() => self.writer.note(note, out)?,
                Event::Note(note) => self.state.notes.push(note),
                Event::Rows if counts_from_end => self.state.whole.push(reader.block())?,
                Event::Rows => {
                    self.feed(reader.block(), out)?;
                    has_ended = is_last_board && !reader.may_end_in_notes() && self.has_enough();
                }
                Event::End(_) => has_ended = true,
            }
            if has_ended {
                self.end_board(reader, out)?;
                if is_last_board && (reader.is_in_board() || options.boards.is_some()) {
                    break;
                }
            }
            if !(self.state.whole.has_rows() || self.state.kept.has_rows() || self.writer.holds_rows()) {
                if self.palette.is_crowded() {
                    self.palette.renew(&mut []);
                }
            }
        }
        if !has_picked && options.boards.is_some() {
            let remedy = if reader.has_many_boards() {
                "ask for one of those"
            } else {
                "use --split or --from if it holds many"
            };
            return Err(Error::new(format!(
                "--board leaves nothing, as the input has {}; {remedy}",
                counted(reader.board_number(), "board")
            ))
            .in_file(reader.name()));
        }
        Ok(())
    }

    fn streams(&self) -> bool {
        self.frame.is_none() && self.trim.is_none() && self.options.pad.is_none()
    }

    /// Places the window and the box on a board whose size matters only if they count from its end.
    fn aim(&mut self, size: Size) {
        let range = |span: Option<Span>, len| {
            cut::resolve(span.unwrap_or_default(), self.options.coordinates.coordinates().origin, len)
        };
        let window = Rect { rows: range(self.options.rows, size.rows), cols: range(self.options.cols, size.cols) };
        let inside = |frame: &Rect| {
            let (outer, inner) = (window.corner(), frame.corner());
            Rect::new(
                Point { row: outer.row.saturating_add(inner.row), col: outer.col.saturating_add(inner.col) },
                frame.size(),
            )
        };
        self.state.part = self.frame.as_ref().map_or(window.clone(), inside);
        (self.state.window, self.state.window_size, self.state.empty_rows) = (window, Size::default(), 0);
    }

    fn frame_fits(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| frame.within(self.state.window_size) == *frame)
    }

    /// Whether later rows can change nothing.
    fn has_enough(&self) -> bool {
        self.frame_fits() || self.state.window_size.rows == self.state.window.rows.len()
    }

    fn feed(&mut self, block: Block<'_>, out: &mut Output) -> Result<()> {
        let streams = self.streams();
        let State { window, window_size, part, kept, notes, empty_rows, .. } = &mut self.state;
        let in_window = block.within(window.rows.clone());
        if in_window.count > 0 {
            let cols = in_window.row(0).slice(window.cols.clone()).len();
            *window_size = Size { rows: window_size.rows + in_window.count, cols: window_size.cols.max(cols) };
        }
        let block = block.within(part.rows.clone());
        let mut rows = block.rows().map(|row| row.slice(part.cols.clone()));
        if !streams {
            return rows.try_for_each(|row| kept.push_row(row));
        }
        for note in notes.drain(..) {
            if let Some(row) = note.above_row.filter(|row| part.rows.contains(row)) {
                self.writer.note(Note { above_row: Some(row - part.rows.start), ..note }, out)?;
            }
        }
        if window_size.cols == 0 && self.options.ends().next().is_some() {
            *empty_rows += block.count;
            return Ok(());
        }
        (0..std::mem::take(empty_rows)).try_for_each(|_| self.writer.row(Cells::default(), self.palette, out))?;
        if part.cols.start == 0 && part.cols.end >= block.width {
            return self.writer.rows(block, self.palette, out);
        }
        rows.try_for_each(|row| self.writer.row(row, self.palette, out))
    }

    fn end_board(&mut self, reader: &Reader, out: &mut Output) -> Result<()> {
        let mut whole = std::mem::take(&mut self.state.whole);
        if whole.has_rows() {
            self.aim(whole.size());
            self.writer.begin(reader.layout(), Some(self.state.part.within(whole.size()).size()))?;
            whole.blocks().try_for_each(|block| self.feed(block, out))?;
            whole.clear();
        }
        self.state.whole = whole;
        if let Some(frame) = self.frame.as_ref().filter(|_| !self.frame_fits()) {
            let last = Point { row: frame.rows.end - 1, col: frame.cols.end - 1 };
            let outside = self.options.coordinates.coordinates().describe_outside(last.into(), self.state.window_size);
            return Err(Error::new(format!(
                "the box's last cell {outside}; make it smaller, or use --rows and --cols"
            )));
        }
        if self.state.kept.size().area() > 0 {
            self.write_kept(reader, out)?;
        }
        self.state.kept.clear();
        self.state.notes.clear();
        self.writer.end(self.palette, out)
    }

    fn write_kept(&mut self, reader: &Reader, out: &mut Output) -> Result<()> {
        let fill = self.palette.code(&self.fill);
        let State { kept, notes, part, .. } = &mut self.state;
        let mut cutting = Cutting::whole(kept, self.options.pad.map(|margin| Padding { margin, fill }));
        if let Some(cells) = &mut self.trim {
            let Some(bounds) = cut::bounds(kept, cells, self.palette) else { return Ok(()) };
            cutting.part = bounds;
        }
        self.writer.begin(reader.layout(), Some(cutting.size()))?;
        for note in notes.drain(..) {
            if let Some(row) = note.above_row.and_then(|row| cutting.new_row(row.checked_sub(part.rows.start)?)) {
                self.writer.note(Note { above_row: Some(row), ..note }, out)?;
            }
        }
        cutting.each_row(|row| self.writer.row(row, self.palette, out))
    }
}
