//! What a tool pulls its boards from.
//!
//! A format gives events: rows, notes and ends. The reader passes them through the adapters that were asked for, in
//! this order: `labels`, `selection`, `hold`. The tool sees only the rows of the boards that are chosen. All else goes
//! straight to the writer, in `passing`.

mod passing;
mod whole;

pub use whole::WholeBoard;

use super::hold::HeldBoard;
use super::labels::LabelReader;
use super::notes::HeldNotes;
use super::selection::{BoardChoice, BoardSelection, BoardTest};
use super::{Writer, board_title, opening};
use crate::board::{Block, Palette, Remap, Remapper, Size};
use crate::error::{Error, Result};
use crate::format::{Boards, Event, EventReader, Head, Layout, Needs, Notes, ReadOptions};
use crate::text::{Input, Source};

/// One open input: [`Self::next_board`], and then that board's rows, as they come or whole.
///
/// Reading may compact the palette, after which every code is void. A tool whose operation keeps codes from one call to
/// the next uses the methods that end in `_keeping`, which bring those codes up to date.
pub struct Reader {
    events: EventReader,
    labels: Option<LabelReader>,
    selection: Option<BoardSelection>,
    held: Option<HeldBoard>,
    notes: NoteRoute,
    /// Takes what the tool does not see: notes, and boards that are copied.
    writer: Option<Writer>,
    /// Whether the result is to replace the input, so that nothing of that may be passed over.
    replaces_input: bool,
    /// The number of the latest board, from 1.
    number: usize,
    position: Position,
    /// Whether nothing that is wanted follows.
    is_over: bool,
}

/// Where the notes go, if they are kept.
enum NoteRoute {
    ToWriter,
    /// They are written later, with their board.
    Held(Box<HeldNotes>),
    ToTool(NoteWatcher),
}

type NoteWatcher = Box<dyn FnMut(&[u8])>;

/// How far the tool has come in the latest board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    /// The tool has no board.
    Between,
    /// The first board has been found, and the tool has only seen its head.
    Peeked,
    /// The board's first rows have been read, and not yet given.
    Begun,
    InRows,
    Ended,
}

impl Reader {
    /// A reader of all boards in `source`, which is `input` opened. Its notes go nowhere.
    pub fn open(source: Source, input: &Input, options: &ReadOptions, needs: Needs) -> Result<Self> {
        opening::open(source, input, options, needs).map(Self::new)
    }

    /// A reader of all boards that a format's own reader gives.
    pub fn new(events: EventReader) -> Self {
        Self {
            labels: events.options().has_labels.then(LabelReader::default),
            selection: None,
            held: events.needs().holds_boards.then(HeldBoard::default),
            events,
            notes: NoteRoute::ToWriter,
            writer: None,
            replaces_input: false,
            number: 0,
            position: Position::Between,
            is_over: false,
        }
    }

    /// Gives the boards of `choice`, and passes the rest of the input to `writer`.
    pub(super) fn passing_to(self, writer: Option<Writer>, choice: &BoardChoice) -> Self {
        Self { writer, selection: BoardSelection::of(choice), ..self }
    }

    /// Tells that the result is to replace the input.
    pub(super) fn replace_input(&mut self) {
        self.replaces_input = true;
        if let Some(selection) = &mut self.selection {
            selection.keeps_last_notes = true;
        }
    }

    /// Gives only the boards that pass a test. Boards must be held.
    pub fn filter_boards(&mut self, test: BoardTest) {
        let selection = self.selection.get_or_insert_default();
        selection.test = Some(test);
        selection.keeps_last_notes = self.replaces_input;
    }

    /// Gives the text of each note to `watcher`, and not to a writer.
    pub fn watch_notes(&mut self, watcher: impl FnMut(&[u8]) + 'static) {
        self.notes = NoteRoute::ToTool(Box::new(watcher));
    }

    /// Goes on to the next board, and gives its head.
    #[inline(always)]
    pub fn next_board(&mut self, palette: &mut Palette) -> Result<Option<Head>> {
        self.next_board_keeping(&mut (), palette)
    }

    /// [`Self::next_board`], for a tool that has codes in `kept`.
    #[inline(always)]
    pub fn next_board_keeping(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<Option<Head>> {
        if self.position == Position::Peeked {
            self.release_held_notes()?;
        } else {
            self.leave_board(kept, palette)?;
            if !self.find_board(kept, palette)? {
                return Ok(None);
            }
        }
        self.position = Position::Begun;
        if let Some(writer) = &self.writer {
            writer.output().begin_source(self.known_size());
        }
        Ok(Some(self.head()))
    }

    /// The head of the first board, before anything is written. [`Self::next_board`] then gives that board.
    pub fn peek_head(&mut self, palette: &mut Palette) -> Result<Option<Head>> {
        self.notes = NoteRoute::Held(Box::default());
        if !self.find_board(&mut (), palette)? {
            return self.release_held_notes().map(|()| None);
        }
        self.position = Position::Peeked;
        Ok(Some(self.head()))
    }

    /// The next rows of the board, or `None` after its last.
    #[inline(always)]
    pub fn next_rows(&mut self, palette: &mut Palette) -> Result<Option<Block<'_>>> {
        self.next_rows_keeping(&mut (), palette)
    }

    /// [`Self::next_rows`], for a tool that has codes in `kept`.
    #[inline(always)]
    pub fn next_rows_keeping(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<Option<Block<'_>>> {
        if self.position == Position::InRows {
            if let Some(writer) = &self.writer {
                writer.output().forget_written_rows();
            }
            self.compact_palette(kept, palette);
        }
        Ok(if self.advance(palette)? { Some(self.rows()) } else { None })
    }

    /// Tells that the rest of this board can change nothing. Reading stops here, unless something wanted may follow.
    #[inline]
    pub fn enough_of_board(&mut self) {
        if self.is_last_board() && !self.must_read_to_end() {
            self.stop();
        }
    }

    /// Leaves the rest of the input unread.
    pub fn stop(&mut self) {
        self.is_over = true;
    }

    /// The rows that were given last.
    #[inline(always)]
    pub fn rows(&self) -> Block<'_> {
        match &self.held {
            Some(held) => held.block(),
            None => read_rows(&self.events, &self.labels),
        }
    }

    /// The line of the first of [`Self::rows`].
    pub fn line(&self) -> usize {
        self.held.as_ref().and_then(HeldBoard::line).unwrap_or_else(|| read_line(&self.events, &self.labels))
    }

    /// The size of the latest board, as far as it has been read.
    #[inline]
    pub fn size(&self) -> Size {
        self.labels.as_ref().map_or(self.events.size(), |labels| labels.size)
    }

    /// Whether any board has come.
    pub fn has_had_board(&self) -> bool {
        self.number > 0
    }

    /// How messages and records name the input.
    pub fn name(&self) -> &[u8] {
        self.events.name()
    }

    /// How a heading names the latest board.
    pub fn board_title(&self) -> String {
        board_title(self.name(), self.events.has_many_boards().then_some(self.number))
    }

    /// The input's format and kind of cell.
    pub fn layout(&self) -> &Layout {
        self.events.layout()
    }

    /// How many boards the input may hold.
    pub fn boards(&self) -> Boards {
        self.events.rules().boards
    }

    /// The format's own reader, for what only that knows.
    pub fn events(&self) -> &EventReader {
        &self.events
    }

    /// The same, to be changed.
    pub fn events_mut(&mut self) -> &mut EventReader {
        &mut self.events
    }

    /// Gives an error the name of the input, and the line of the rows in hand or else of their board.
    pub fn locate(&self, error: Error) -> Error {
        let is_in_board = matches!(self.position, Position::Begun | Position::InRows);
        error.at_line(if is_in_board { self.line() } else { self.events.board_line() }).in_file(self.name())
    }

    #[inline(always)]
    fn head(&self) -> Head {
        let mut head = self.events.head().clone();
        head.number = self.number;
        head.size = self.known_size();
        head.labels = self.labels.as_ref().and_then(|reader| reader.labels.clone());
        head
    }

    /// The size of the latest board, if it is held or a header has promised it.
    #[inline]
    fn known_size(&self) -> Option<Size> {
        match (&self.held, &self.labels) {
            (Some(_), _) => Some(self.size()),
            (None, Some(_)) => None,
            (None, None) => self.events.declared_size(),
        }
    }

    /// Reads on to the first rows of the next board that is chosen, and answers whether there is one.
    #[inline(always)]
    fn find_board(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<bool> {
        loop {
            self.position = Position::Between;
            self.compact_palette(kept, palette);
            if !self.read(palette)? {
                return Ok(false);
            }
            self.number += 1;
            self.position = Position::Begun;
            if self.selection.is_none() && self.held.is_none() || self.choose_board(kept, palette)? {
                return Ok(true);
            }
        }
    }

    /// Holds a board that has begun, if need be, and answers whether it is chosen. If not, it is read to its end.
    fn choose_board(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<bool> {
        if let Some(held) = &mut self.held {
            held.clear();
        }
        if self.selection.as_mut().is_some_and(|selection| !selection.begin_board(self.number)) {
            return self.pass_over_board(kept, palette).map(|()| false);
        }
        while let Some(held) = &mut self.held {
            let (block, line) = (read_rows(&self.events, &self.labels), read_line(&self.events, &self.labels));
            held.push(block, line).map_err(|error| error.in_file(self.events.name()))?;
            if !self.read(palette)? {
                break;
            }
        }
        let head = self.head();
        let Some(selection) = &mut self.selection else { return Ok(true) };
        let is_chosen =
            selection.choose(self.held.as_ref().map(|held| &held.board), &head, self.writer.as_ref(), palette)?;
        if !is_chosen {
            self.end_board();
        }
        Ok(is_chosen)
    }

    /// Goes on to the next rows of the board in hand, and answers no after its last.
    #[inline(always)]
    fn advance(&mut self, palette: &mut Palette) -> Result<bool> {
        if self.position == Position::Begun {
            self.position = Position::InRows;
            return Ok(true);
        }
        if self.position != Position::InRows || self.is_over {
            return Ok(false);
        }
        let has_rows = match &mut self.held {
            Some(held) => held.advance(),
            None => self.read(palette)?,
        };
        if !has_rows {
            self.end_board();
        }
        Ok(has_rows)
    }

    /// Comes when a board has been read to its end, whether it is chosen or not.
    #[inline(always)]
    fn end_board(&mut self) {
        self.position = Position::Ended;
        if let Some(writer) = &self.writer {
            writer.output().notes.old_size = Some(self.size());
        }
        if self.selection.is_some() {
            self.end_selected_board();
        }
    }

    fn end_selected_board(&mut self) {
        let is_done = self.is_last_board() && self.events.rules().notes == Notes::Dropped;
        if let Some(selection) = &mut self.selection {
            selection.end_board();
            self.is_over = is_done && selection.has_matched;
        }
        // The lines of this board must not be copied with the next.
        self.events.take_text();
    }

    /// Comes when the tool has done with its board, if it has one.
    #[inline(always)]
    fn leave_board(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<()> {
        if self.position == Position::Between {
            return Ok(());
        }
        if self.position != Position::Ended {
            self.skip_rows(kept, palette)?;
        }
        self.writer.as_ref().map_or(Ok(()), |writer| writer.output().end_source(self.number))
    }

    #[cold]
    fn skip_rows(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<()> {
        while self.next_rows_keeping(kept, palette)?.is_some() {}
        Ok(())
    }

    /// Reads on to the next rows and answers yes, or to the end of a board or of the input and answers no.
    #[inline(always)]
    fn read(&mut self, palette: &mut Palette) -> Result<bool> {
        while !self.is_over {
            let event = match &mut self.labels {
                None => self.events.next(palette),
                Some(labels) => labels.next(&mut self.events, palette),
            };
            if self.replaces_input {
                self.follow_line_ends();
            }
            match event? {
                Event::Rows => return Ok(true),
                Event::EndOfBoard => return Ok(false),
                Event::Note if self.events.rules().notes == Notes::Dropped => {}
                Event::Note => self.pass_note()?,
                Event::EndOfInput => self.end_input()?,
            }
        }
        Ok(false)
    }

    #[cold]
    fn end_input(&mut self) -> Result<()> {
        self.is_over = true;
        self.selection.as_mut().map_or(Ok(()), |selection| selection.end_input(&self.events, self.writer.as_ref()))
    }

    #[inline(always)]
    fn compact_palette(&mut self, kept: &mut dyn Remap, palette: &mut Palette) {
        if !self.events.needs().keeps_codes {
            palette.compact_if_crowded(&mut [kept, self]);
        }
    }

    #[inline]
    fn is_last_board(&self) -> bool {
        let wants_later = self.selection.as_ref().is_none_or(|selection| selection.wants_any_after(self.number));
        !self.events.has_many_boards() || !wants_later
    }

    /// Whether the rest of the input matters even if no more of its cells do.
    fn must_read_to_end(&self) -> bool {
        let sorts_notes = self.selection.is_some() && self.events.rules().notes == Notes::Kept;
        let has_notes_below = sorts_notes || self.events.may_end_in_notes();
        // A second board, or a fault in the rest of this one, must not vanish with the file that is replaced.
        let may_hide_more = self.known_size().is_some() || self.layout().format.has_types();
        let writer_waits = self.writer.as_ref().is_some_and(|writer| writer.output().notes.waits_for_size());
        has_notes_below || self.replaces_input && may_hide_more || writer_waits || self.events.head().minds_later_rows()
    }
}

/// The rows that were read last.
#[inline(always)]
fn read_rows<'a>(events: &'a EventReader, labels: &'a Option<LabelReader>) -> Block<'a> {
    labels.as_ref().map_or_else(|| events.block(), LabelReader::block)
}

/// The line of the first of the rows that were read last.
fn read_line(events: &EventReader, labels: &Option<LabelReader>) -> usize {
    labels.as_ref().map_or(events.line(), |labels| labels.line)
}

impl Remap for Reader {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.events.remap(remapper);
        self.labels.remap(remapper);
        self.held.remap(remapper);
        if let Some(writer) = &self.writer {
            writer.output().remap(remapper);
        }
    }
}
