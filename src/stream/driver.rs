//! The read loop: it takes the events of one input to a tool, to the writer and to the console.

use super::slips::Slips;
use super::{BoardWriter, Console, Picks, Session};
use crate::board::{Bits, Block, Board, Cells, Code, Palette, Recode, Size, Transform};
use crate::error::{Error, Result};
use crate::format::{Event, Layout, Misprint, Note, NoteKind, Notes, Reader, Remark, Settings};
use crate::text::Input;

/// Whether a tool wants more.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    More,
    /// The rest of this board can change nothing. Reading stops here unless something wanted may follow.
    EnoughOfBoard,
    EnoughOfInput,
}

/// What a tool does with the rows of one input.
///
/// `Op` is its operation from `ops`. That may keep cells from one call to the next; the sink itself must not.
pub trait RowSink<Op> {
    /// Comes before the first rows of each board.
    fn begin_board(&mut self, _op: &mut Op, _cx: &mut Context<'_>) -> Result<()> {
        Ok(())
    }

    /// Takes the next rows.
    fn rows(&mut self, op: &mut Op, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow>;

    /// Comes after the last rows of each board, or the last that are wanted.
    fn end_board(&mut self, op: &mut Op, cx: &mut Context<'_>) -> Result<Flow>;

    /// Answers yes if the tool has reported this itself. Otherwise the input's first is a warning.
    fn misprint(&mut self, _misprint: &Misprint) -> Result<bool> {
        Ok(false)
    }
}

/// What a tool can see and do while it works on a board. What it writes becomes a board in the input's format, with
/// the input's notes around it.
pub struct Context<'a> {
    pub input: &'a Reader,
    pub palette: &'a mut Palette,
    pub console: &'a Console,
    writer: &'a mut BoardWriter,
}

impl Context<'_> {
    /// Starts a result that lies on the board in hand as `transform` says. Knowing its size can save holding it.
    #[inline]
    pub fn begin_result(&mut self, size: Option<Size>, transform: Transform) -> Result<()> {
        self.writer.begin(self.input.head(), size, transform)
    }

    /// Writes the next row of the result.
    #[inline]
    pub fn write_row(&mut self, row: Cells<'_>) -> Result<()> {
        self.writer.row(row, self.palette)
    }

    /// Writes the next rows of the result.
    #[inline]
    pub fn write_rows(&mut self, block: Block<'_>) -> Result<()> {
        self.writer.rows(block, self.palette)
    }

    /// The palette, and a way to write rows, for an operation that needs both at once.
    pub fn palette_and_output(&mut self) -> (&Palette, impl FnMut(Block<'_>) -> Result<()>) {
        let (palette, writer) = (&*self.palette, &mut *self.writer);
        (palette, move |block: Block<'_>| writer.rows(block, palette))
    }

    /// Writes all rows of the result, with the cells that `marked` has for each row in colour.
    pub fn write_all_rows(&mut self, board: &Board, marked: &[Bits]) -> Result<()> {
        self.writer.all_rows(board, marked, self.palette)
    }

    /// Ends a result, so that another can begin. The last one of a board needs no end.
    pub fn end_result(&mut self) -> Result<()> {
        self.writer.end(self.palette)
    }

    /// Writes a line of our own above the next result.
    pub fn write_title(&mut self, title: &[u8]) -> Result<()> {
        self.writer.note(Note { kind: NoteKind::Title, text: title, above_row: None })
    }

    /// What is written for a missing cell that a real one follows.
    pub fn gap(&mut self) -> Code {
        self.palette.code(self.writer.style().gap(self.input.layout()))
    }

    /// Gives a warning about the board in hand, which is an error in a strict run.
    pub fn warn(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Result<()> {
        self.console.warn(Error::new(cause, remedy).at_line(self.input.board_line()).in_file(self.input.name()))
    }
}

/// When the palette may be renewed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Renewal {
    AnyTime,
    /// Where the board is held whole, an earlier renewal could forget nothing.
    BetweenBoards,
}

/// One open input.
pub struct Stream<'a> {
    pub(super) reader: Reader,
    pub(super) session: &'a mut Session,
    picks: Option<Picks>,
    slips: Slips,
    has_warned_of_misprint: bool,
}

impl<'a> Stream<'a> {
    /// Opens an input, and learns its format.
    pub(super) fn open(
        input: &Input,
        settings: &Settings,
        picks: Option<Picks>,
        session: &'a mut Session,
    ) -> Result<Self> {
        let reader = Reader::new(input.open(&session.console.out)?, input, settings)?;
        Ok(Self { reader, session, picks, slips: Slips::default(), has_warned_of_misprint: false })
    }

    /// Lets a tool work on the input, and gives its error a place.
    pub(super) fn run(&mut self, work: &mut impl FnMut(&mut Stream<'_>) -> Result<()>) -> Result<()> {
        self.session.writer.close_board();
        work(self).map_err(|error| self.reader.locate(error))
    }

    /// What has been read so far.
    pub fn input(&self) -> &Reader {
        &self.reader
    }

    /// The input's format and kind of cell.
    pub fn layout(&self) -> &Layout {
        self.reader.layout()
    }

    /// For what a tool does after it has read the input.
    pub fn context(&mut self) -> Context<'_> {
        let Session { console, palette, writer, .. } = self.session;
        Context { input: &self.reader, palette, console, writer }
    }

    /// Tells of cells from an argument. If one is a longer word that is nowhere in a board of single characters, it
    /// is probably a slip, and gets a warning.
    pub fn suspect_words<'b>(&mut self, cells: impl IntoIterator<Item = &'b [u8]>) {
        self.slips.suspect_words(cells);
    }

    /// Gives `advice` if the input turns out to have a board, and no such cell.
    pub fn advise_if_absent(&mut self, cell: &[u8], advice: Error) {
        self.slips.advise_if_absent(cell, advice);
    }

    /// Leaves the later inputs unread.
    pub fn end_run(&mut self) {
        self.session.is_over = true;
    }

    /// Reads the input, and gives its rows to `sink` as they come.
    #[inline]
    pub fn scan<Op: Recode>(&mut self, op: &mut Op, sink: &mut impl RowSink<Op>) -> Result<()> {
        self.drive(op, sink, Renewal::AnyTime)
    }

    /// The one read loop.
    pub(super) fn drive<Op: Recode>(
        &mut self,
        op: &mut Op,
        sink: &mut impl RowSink<Op>,
        renewal: Renewal,
    ) -> Result<()> {
        loop {
            let event = self.next_event(|misprint| sink.misprint(misprint))?;
            let goes_on = match event {
                Event::Rows => self.take_rows(op, sink)?,
                Event::EndOfBoard => self.end_board(op, sink)?,
                Event::Note => self.take_note()?,
                Event::EndOfInput => return self.end_input(),
            };
            if !goes_on {
                return Ok(());
            }
            if renewal == Renewal::AnyTime || event == Event::EndOfBoard {
                self.session.renew(op);
            }
        }
    }

    /// Reads on, and first reports what the reader has to say.
    #[inline(always)]
    pub(super) fn next_event(&mut self, mut is_reported: impl FnMut(&Misprint) -> Result<bool>) -> Result<Event> {
        let event = self.reader.next(&mut self.session.palette);
        while let Some(remark) = self.reader.next_remark() {
            if let Remark::Misprint(misprint) = &remark
                && is_reported(misprint)?
            {
                continue;
            }
            report(remark, &self.reader, &mut self.has_warned_of_misprint, &self.session.console)?;
        }
        if let Some(draft) = &self.session.draft {
            draft.borrow_mut().end_lines_with(self.reader.lines().line_end());
        }
        if !self.slips.is_empty() && matches!(event, Ok(Event::Rows)) {
            self.slips.look(&self.reader, &self.session.palette);
        }
        event
    }

    #[inline]
    fn is_picked(&self) -> bool {
        self.picks.as_ref().is_none_or(|picks| picks.wants(self.reader.board_number()))
    }

    /// Whether nothing is wanted after the board in hand.
    #[inline]
    fn is_last_board(&self) -> bool {
        let has_more = |picks: &Picks| picks.wants_any_after(self.reader.board_number());
        !self.reader.has_many_boards() || !self.picks.as_ref().is_none_or(has_more)
    }

    /// Each of these three answers whether to read on.
    #[inline(always)]
    fn take_rows<Op>(&mut self, op: &mut Op, sink: &mut impl RowSink<Op>) -> Result<bool> {
        if !self.is_picked() {
            return Ok(true);
        }
        let Session { console, palette, writer, .. } = self.session;
        let (block, mut cx) = (self.reader.block(), Context { input: &self.reader, palette, console, writer });
        if block.first_row == 0 {
            if let Some(picks) = &mut self.picks {
                picks.begin_board(cx.writer)?;
            }
            sink.begin_board(op, &mut cx)?;
        }
        let keeps_notes = self.picks.as_ref().is_some_and(Picks::keeps_notes);
        let stops = match sink.rows(op, block, &mut cx)? {
            Flow::More => false,
            Flow::EnoughOfBoard => self.is_last_board() && !self.reader.may_end_in_notes() && !keeps_notes,
            Flow::EnoughOfInput => true,
        };
        if stops {
            self.end_board(op, sink)?;
        }
        Ok(!stops)
    }

    #[inline(always)]
    fn end_board<Op>(&mut self, op: &mut Op, sink: &mut impl RowSink<Op>) -> Result<bool> {
        let mut flow = Flow::More;
        if self.is_picked() {
            let mut cx = self.context();
            flow = sink.end_board(op, &mut cx)?;
            cx.end_result()?;
        }
        let is_last = self.is_last_board();
        let Some(picks) = &mut self.picks else { return Ok(flow != Flow::EnoughOfInput) };
        picks.end_board();
        Ok(!(is_last && picks.has_picked() && !picks.keeps_notes()))
    }

    fn take_note(&mut self) -> Result<bool> {
        if self.reader.settings().notes == Notes::Dropped {
            return Ok(true);
        }
        let (note, writer) = (self.reader.note(), &mut self.session.writer);
        match &mut self.picks {
            Some(picks) => picks.note(note, self.reader.board_number(), writer),
            None => writer.note(note).map(|()| true),
        }
    }

    /// Says what only the whole input shows.
    pub(super) fn end_input(&mut self) -> Result<()> {
        if let Some(picks) = &self.picks {
            picks.end_input(&self.reader)?;
        }
        self.slips.report(&self.reader, &self.session.console)
    }
}

/// Gives a reader's remark as a warning. Of misprints, only an input's first is one.
#[cold]
pub(super) fn report(remark: Remark, reader: &Reader, has_had_misprint: &mut bool, console: &Console) -> Result<()> {
    let warning = match remark {
        Remark::Warning(warning) => warning,
        Remark::Misprint(_) if std::mem::replace(has_had_misprint, true) => return Ok(()),
        Remark::Misprint(misprint) => misprint.warning,
    };
    console.warn(warning.in_file(reader.name()))
}
