//! The one writer of boards: their notes, what separates them, and the rows that their format needs to see first.

use super::notes::NoteQueue;
use super::{Console, NotePlaces};
use crate::board::{Bits, Block, Board, CellKind, Cells, Code, Palette, Recode, Recoder, Size};
use crate::error::{Error, Result, quote};
use crate::format::{
    CellTypes, Format, Layout, Needs, Note, NoteKind, Notes, Page, Printer, Printing, Reader, Settings, text,
};
use crate::text::SharedOutput;

/// How the user wants boards written.
#[derive(Debug, Clone, Default)]
pub struct BoardStyle {
    pub to: Option<&'static Format>,
    pub fill: Option<Vec<u8>>,
    /// The automaton's rule for a header, in place of the input's.
    pub rule: Option<Vec<u8>>,
}

impl BoardStyle {
    /// The layout in which a board that was read in `input` is written.
    pub fn layout(&self, input: &Layout) -> Layout {
        let layout = self.to.map_or_else(|| input.clone(), |format| Layout::of_format(format, input.kind));
        Layout { rule: self.rule.clone().or_else(|| input.rule.clone()), ..layout }
    }

    /// What is written for a missing cell that a real one follows.
    pub fn gap(&self, input: &Layout) -> &[u8] {
        let format = self.to.unwrap_or(input.format);
        let has_words = input.kind == CellKind::Words
            && self.to.is_none_or(|to| Layout::of_format(to, input.kind).kind == input.kind);
        self.fill.as_deref().unwrap_or(if has_words { b"" } else { std::slice::from_ref(&format.gap) })
    }
}

/// Writes one board after another: `begin`, rows, and `end`.
pub struct BoardWriter {
    style: BoardStyle,
    /// The user's input options, unless the output is only for the eye.
    options: Option<Settings>,
    console: Console,
    out: SharedOutput,
    /// Whether lines end as the input's do.
    keeps_line_ends: bool,
    /// The input that warnings name, and the layout that the printer was made for.
    input_name: Option<Vec<u8>>,
    input_layout: Option<Layout>,
    printer: Box<dyn Printer>,
    needs: Needs,
    warnings: Vec<Error>,
    /// The size of the board being written, where it is known beforehand.
    size: Option<Size>,
    /// Whether the printer has been shown its cells.
    is_surveyed: bool,
    rows_written: usize,
    boards_written: usize,
    /// The rows of a board whose format needs to see them all first.
    held: Board,
    /// Notes that wait for the row below them, and where they go if that has been told.
    notes: NoteQueue,
    places: Option<NotePlaces>,
    is_at_start: bool,
    /// Whether a board has ended and nothing separates it yet from the next.
    owes_separator: bool,
}

impl BoardWriter {
    /// Warns of what would not read back under `options`.
    pub fn new(style: BoardStyle, options: &Settings, console: &Console) -> Self {
        Self { style, options: Some(options.clone()), ..Self::for_the_eye(console) }
    }

    /// Writes boards as they were read, with no warnings.
    pub fn for_the_eye(console: &Console) -> Self {
        let layout = Layout::of_format(&text::TEXT, CellKind::Characters);
        Self {
            style: BoardStyle::default(),
            options: None,
            console: console.clone(),
            out: console.out.clone(),
            keeps_line_ends: false,
            input_name: None,
            input_layout: None,
            printer: (text::TEXT.printer)(Printing { layout, is_converted: false, fill: None, read_back: None }),
            needs: Needs::Nothing,
            warnings: Vec::new(),
            size: None,
            is_surveyed: false,
            rows_written: 0,
            boards_written: 0,
            held: Board::default(),
            notes: NoteQueue::default(),
            places: None,
            is_at_start: true,
            owes_separator: false,
        }
    }

    /// A fresh writer like this one, for a file that replaces its input and keeps its line ends.
    pub(super) fn for_file(&self, out: SharedOutput) -> Self {
        let (style, options) = (self.style.clone(), self.options.clone());
        Self { style, options, out, keeps_line_ends: true, ..Self::for_the_eye(&self.console) }
    }

    /// How the user wants boards written.
    pub fn style(&self) -> &BoardStyle {
        &self.style
    }

    /// The number of boards so far.
    pub(super) fn boards_written(&self) -> usize {
        self.boards_written
    }

    /// Forgets a board that an error cut short. Each cause gets a warning again.
    pub(super) fn begin_input(&mut self, name: &[u8]) {
        self.close_board();
        self.input_name = Some(name.to_vec());
        self.input_layout = None;
    }

    /// Takes over the input's line ends, if they are kept. They are known once its first line has been read.
    #[inline]
    pub(super) fn follow_line_ends(&mut self, reader: &Reader) {
        if self.keeps_line_ends {
            self.out.borrow_mut().end_lines_with(reader.lines().line_end());
        }
    }

    /// Prepares for the result of the board that `reader` has begun.
    #[inline]
    pub(super) fn begin_after(&mut self, reader: &Reader) -> Result<()> {
        self.follow_line_ends(reader);
        self.size = reader.declared_size();
        if self.input_layout.as_ref() == Some(reader.layout()) {
            return Ok(());
        }
        self.prepare_after(reader.layout(), reader.settings())
    }

    /// Prepares for boards that were read in `input` under `settings`.
    pub(super) fn prepare_after(&mut self, input: &Layout, settings: &Settings) -> Result<()> {
        self.input_layout = Some(input.clone());
        let read_back = match (&self.options, self.style.to) {
            (None, _) => None,
            (Some(options), Some(format)) => {
                Some(Settings { format: Some(format), delimiter: None, ..options.clone() })
            }
            (Some(_), None) => Some(settings.clone()),
        };
        self.use_printer(self.style.layout(input), read_back)
    }

    /// Prepares for boards that were not read, and are written in exactly this layout.
    pub fn prepare(&mut self, layout: Layout) -> Result<()> {
        let (format, delimiter) = (self.style.to, layout.delimiter.clone());
        let read_back = self.options.as_ref().map(|options| Settings {
            format,
            delimiter,
            rows: options.rows,
            ..Settings::default()
        });
        self.use_printer(layout, read_back)
    }

    fn use_printer(&mut self, layout: Layout, read_back: Option<Settings>) -> Result<()> {
        let fill = self.style.fill.clone();
        if let Some(fill) = fill.as_deref().filter(|fill| !layout.kind.is_cell(fill)) {
            return Err(Error::argument(format!("--fill {} is not one cell", quote(fill)), "give one character"));
        }
        let read_back = read_back.map(|settings| Settings { skip: 0, notes: Notes::Dropped, ..settings });
        self.printer =
            (layout.format.printer)(Printing { layout, is_converted: self.style.to.is_some(), fill, read_back });
        self.needs = self.printer.needs();
        Ok(())
    }

    /// Starts a board. Knowing its size can save holding it.
    pub fn begin(&mut self, size: Option<Size>) {
        self.size = size;
    }

    /// As [`Self::begin`], for a board that must not be held. If the format has to see its cells first, `sample` gives
    /// a board that has the same ones.
    pub fn begin_unheld(
        &mut self,
        size: Size,
        sample: impl FnOnce() -> Result<Board>,
        types: &CellTypes,
        palette: &Palette,
    ) -> Result<()> {
        self.size = Some(size);
        if self.needs == Needs::WholeBoard {
            self.printer.survey(&sample()?, types, palette);
            self.is_surveyed = true;
        }
        Ok(())
    }

    /// Tells, before the first row, that the result has other rows than the board that was read.
    pub(super) fn reshape(&mut self, size: Option<Size>, places: NotePlaces) {
        debug_assert!(self.rows_written == 0 && !self.held.has_rows());
        self.size = size;
        self.places = Some(places);
    }

    /// Fails if a cell cannot be written, for callers that must know before they start.
    #[inline]
    pub fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.printer.check(code, palette)
    }

    /// Writes a note, now or when the row below it comes. If that row never does, the note goes with it.
    pub(super) fn note(&mut self, note: Note<'_>) -> Result<()> {
        match (note.above_row, &self.places) {
            (Some(row), Some(places)) if places.place(row).is_none() => {}
            (Some(_), _) => self.notes.push(note),
            (None, _) => {
                let mut out = self.out.borrow_mut();
                if std::mem::take(&mut self.owes_separator) && note.kind == NoteKind::Title {
                    out.end_line()?;
                }
                self.is_at_start = false;
                out.push(note.text);
                out.end_line()?;
            }
        }
        Ok(())
    }

    /// Writes a line of our own above the next board.
    pub(super) fn title(&mut self, text: &[u8]) -> Result<()> {
        self.note(Note { kind: NoteKind::Title, text, above_row: None })
    }

    #[inline]
    fn must_hold(&self) -> bool {
        self.needs == Needs::WholeBoard && !self.is_surveyed || self.needs == Needs::Size && self.size.is_none()
    }

    /// Writes the next row.
    #[inline]
    pub fn row(&mut self, row: Cells<'_>, palette: &Palette) -> Result<()> {
        if self.must_hold() { self.held.push_row(row) } else { self.write_row(row, None, palette) }
    }

    /// Writes the next rows.
    pub fn rows(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        if block.count > 1 && self.notes.is_empty() && !self.must_hold() {
            self.start_row(palette)?;
            if self.print(palette, |printer, page| printer.block(block, page))? {
                self.rows_written += block.count;
                self.is_at_start = false;
                return Ok(());
            }
            self.print_row(block.row(0), None, palette)?;
            return block.rows().skip(1).try_for_each(|row| self.write_row(row, None, palette));
        }
        block.rows().try_for_each(|row| self.row(row, palette))
    }

    /// Writes all rows of a board, with the cells that `marked` has for each row in colour.
    pub fn board(&mut self, board: &Board, marked: &[Bits], types: &CellTypes, palette: &Palette) -> Result<()> {
        self.size = Some(board.size());
        self.printer.survey(board, types, palette);
        for (index, row) in board.rows().enumerate() {
            self.write_row(row, marked.get(index), palette)?;
        }
        Ok(())
    }

    /// Ends a board, whose cells had these types as it was read. One with no rows leaves no trace.
    #[inline]
    pub fn end(&mut self, types: &CellTypes, palette: &Palette) -> Result<()> {
        if self.held.has_rows() {
            let held = std::mem::take(&mut self.held);
            self.board(&held, &[], types, palette)?;
            self.held = held;
            self.held.clear();
        }
        if self.rows_written > 0 {
            self.print(palette, |printer, page| printer.end(page))?;
            self.boards_written += 1;
        }
        self.close_board();
        Ok(())
    }

    #[inline]
    fn close_board(&mut self) {
        if std::mem::take(&mut self.rows_written) > 0 {
            self.owes_separator = self.printer.needs_separator();
        }
        if self.held.has_rows() {
            self.held.clear();
        }
        self.notes.clear();
        self.places = None;
        self.is_surveyed = false;
    }

    #[inline]
    fn write_row(&mut self, row: Cells<'_>, marked: Option<&Bits>, palette: &Palette) -> Result<()> {
        self.start_row(palette)?;
        self.print_row(row, marked, palette)
    }

    #[inline]
    fn print_row(&mut self, row: Cells<'_>, marked: Option<&Bits>, palette: &Palette) -> Result<()> {
        self.print(palette, |printer, page| printer.row(row, marked, page))?;
        self.rows_written += 1;
        self.is_at_start = false;
        Ok(())
    }

    /// Writes what comes before a row: a separator, a header, notes.
    #[inline]
    fn start_row(&mut self, palette: &Palette) -> Result<()> {
        if self.rows_written == 0 {
            let starts_with_note = self.next_note().is_some();
            if std::mem::take(&mut self.owes_separator) && !starts_with_note {
                self.out.borrow_mut().end_line()?;
            }
            let size = self.size.unwrap_or_default();
            self.print(palette, |printer, page| printer.begin(size, page))?;
        }
        while !self.notes.is_empty()
            && let Some(text) = self.next_note()
        {
            self.note(Note { kind: NoteKind::Separator, text: &text, above_row: None })?;
            self.notes.pop();
        }
        Ok(())
    }

    /// The first waiting note, if it goes above the next row. Those whose rows are gone are dropped.
    fn next_note(&mut self) -> Option<Vec<u8>> {
        loop {
            let note = self.notes.front()?;
            match self.places.as_ref().unwrap_or(&NotePlaces::UNCHANGED).place(note.above_row?) {
                Some(row) => return (row <= self.rows_written).then(|| note.text.to_vec()),
                None => self.notes.pop(),
            }
        }
    }

    /// Lets the printer write, and passes on its warnings.
    #[inline]
    fn print<T>(
        &mut self,
        palette: &Palette,
        work: impl FnOnce(&mut dyn Printer, &mut Page<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut out = self.out.borrow_mut();
        let (row, is_at_start) = (self.rows_written, self.is_at_start);
        let mut page = Page { out: &mut out, palette, row, is_at_start, warnings: &mut self.warnings };
        let outcome = work(&mut *self.printer, &mut page);
        self.is_at_start = page.is_at_start;
        if outcome.is_err() {
            out.abandon_line();
        }
        drop(out);
        if !self.warnings.is_empty() {
            self.give_warnings()?;
        }
        outcome
    }

    #[cold]
    fn give_warnings(&mut self) -> Result<()> {
        for warning in self.warnings.drain(..) {
            self.console.advise(match &self.input_name {
                Some(name) => warning.in_file(name),
                None => warning,
            })?;
        }
        Ok(())
    }
}

impl Recode for BoardWriter {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.held.recode(recoder);
    }
}
