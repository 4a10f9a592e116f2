//! The [`Reader`], from which a tool pulls its boards.
//!
//! A format gives events: rows, notes and ends. The reader passes them through the adapters that were asked for, in
//! this order: `labels`, `numbers`, `selection` by number, `hold`, `selection` by test. The tool sees only the chosen
//! boards, and `passing` writes or drops the rest. Tools call the methods here and in `whole`; `stepping` has the inner
//! steps.

mod passing;
mod stepping;
mod whole;

use std::rc::Rc;

use stepping::{read_line, read_rows};
pub use whole::WholeBoard;

use super::hold::HeldBoard;
use super::labels::LabelReader;
use super::notes::HeldNotes;
use super::numbers::{NumberCheck, TestedNumbers};
use super::selection::{BoardChoice, BoardSelection, BoardTest};
use super::{Writer, board_title, opening};
use crate::board::{Block, OnlyWord, Palette, Remap, Remapper, Size};
use crate::error::{Error, Result};
use crate::format::{Boards, EventReader, Head, Layout, Needs, ReadOptions};
use crate::place::Notation;
use crate::text::{Input, Source};

/// One open input: [`Self::next_board`], and then that board's rows, as they come or whole.
///
/// Reading may compact the palette, which invalidates old codes. A tool whose operation keeps codes from one call to
/// the next uses the methods that end in `_keeping`, which bring those codes up to date.
pub struct Reader {
    events: EventReader,
    labels: Option<LabelReader>,
    numbers: Option<NumberCheck>,
    selection: Option<BoardSelection>,
    held: Option<HeldBoard>,
    notes: NoteRoute,
    /// The writer for what the tool does not see: notes, and boards that are copied.
    writer: Option<Writer>,
    /// Whether the result is to replace the input, in which case no part of the input may be lost unnoticed.
    replaces_input: bool,
    /// The head of the latest board. It is brought up to date in place unless the tool has kept it, since to move a
    /// head would be a good part of the time that a small board takes.
    head: Rc<Head>,
    position: Position,
    /// Whether reading has stopped, because nothing that is wanted follows.
    is_over: bool,
}

/// Where the notes go, if they are kept.
enum NoteRoute {
    ToWriter,
    /// The notes are held, to be written later with their board.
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
    /// The board's first rows have been read, but not yet given to the tool.
    Begun,
    InRows,
    Ended,
}

impl Reader {
    /// A reader of all boards in `source`, which is `input` opened. Its notes go nowhere.
    pub fn open(source: Source, input: &Input, options: &ReadOptions, needs: Needs) -> Result<Self> {
        opening::open(source, input, options, needs).map(Self::new)
    }

    /// A reader of all boards in a format's stream of events.
    pub fn new(events: EventReader) -> Self {
        Self {
            labels: events.has_labels().then(LabelReader::default),
            numbers: None,
            selection: None,
            held: events.holds_boards().then(HeldBoard::default),
            head: Rc::new(events.head().clone()),
            events,
            notes: NoteRoute::ToWriter,
            writer: None,
            replaces_input: false,
            position: Position::Between,
            is_over: false,
        }
    }

    /// Makes the reader give only the boards of `choice`, and pass notes and copied boards to `writer`.
    pub(super) fn passing_to(self, writer: Option<Writer>, choice: &BoardChoice) -> Self {
        Self { writer, selection: BoardSelection::of(choice), ..self }
    }

    /// Makes the reader refuse a cell whose value is in doubt, where one of these numbers could match it.
    pub(super) fn comparing_with(self, tested: &Rc<TestedNumbers>) -> Self {
        Self { numbers: NumberCheck::of(tested, self.layout()), ..self }
    }

    /// Tells the reader that the result is to replace the input.
    pub(super) fn replace_input(&mut self) {
        self.replaces_input = true;
        if let Some(selection) = &mut self.selection {
            selection.keeps_last_notes = true;
        }
    }

    /// Makes the reader give only the boards that pass a test. `Needs::hold` must be `Always`.
    pub fn filter_boards(&mut self, test: BoardTest) {
        let selection = self.selection.get_or_insert_default();
        selection.test = Some(test);
        selection.keeps_last_notes = self.replaces_input;
    }

    /// Says that the tool only looks for one word, and may be given any other cell in place of each other cell.
    pub fn seek(&mut self, word: &OnlyWord) {
        // The adapters read cells too. Digits alone, which a number is sought among, leave no doubt about a value.
        if self.labels.is_none() && self.selection.is_none() && (self.numbers.is_none() || word.matches_by_value) {
            self.events.seek(word);
        }
    }

    /// Gives the text of each note to `watcher`, and not to a writer.
    pub fn watch_notes(&mut self, watcher: impl FnMut(&[u8]) + 'static) {
        self.notes = NoteRoute::ToTool(Box::new(watcher));
    }

    /// Goes on to the next board, and gives its head.
    #[inline(always)]
    pub fn next_board(&mut self, palette: &mut Palette) -> Result<Option<Rc<Head>>> {
        self.next_board_keeping(&mut (), palette)
    }

    /// Goes on to the next board and gives its head. If the palette is compacted, remaps the codes in `kept`.
    #[inline(always)]
    pub fn next_board_keeping(&mut self, kept: &mut dyn Remap, palette: &mut Palette) -> Result<Option<Rc<Head>>> {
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
            writer.output().begin_source(self.head.size);
        }
        Ok(Some(Rc::clone(&self.head)))
    }

    /// The head of the first board, before anything is written. [`Self::next_board`] then gives that board.
    pub fn peek_head(&mut self, palette: &mut Palette) -> Result<Option<Rc<Head>>> {
        self.notes = NoteRoute::Held(Box::default());
        if !self.find_board(&mut (), palette)? {
            return self.release_held_notes().map(|()| None);
        }
        self.position = Position::Peeked;
        Ok(Some(Rc::clone(&self.head)))
    }

    /// The next rows of the board, or `None` after its last.
    #[inline(always)]
    pub fn next_rows(&mut self, palette: &mut Palette) -> Result<Option<Block<'_>>> {
        self.next_rows_keeping(&mut (), palette)
    }

    /// The next rows of the board, or `None` after its last. If the palette is compacted, remaps the codes in `kept`.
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

    /// Tells the reader that the tool needs no more of this board. Reading stops, unless something wanted may follow.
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
        self.head.number > 0
    }

    /// How messages and records name the input.
    pub fn name(&self) -> &[u8] {
        self.events.name()
    }

    /// How a heading names the latest board.
    pub fn board_title(&self) -> String {
        board_title(self.name(), self.events.has_many_boards().then_some(self.head.number))
    }

    /// The input's format and kind of cell.
    pub fn layout(&self) -> &Layout {
        self.events.layout()
    }

    /// Whether what a place means can differ from board to board: if boards have labels, or rows count from the bottom.
    pub fn places_depend_on_board(&self, notation: &Notation) -> bool {
        self.labels.is_some() || notation.counts_from_bottom()
    }

    /// How many boards the input may hold.
    pub fn boards(&self) -> Boards {
        self.events.rules().boards
    }

    /// The underlying event reader, for what only the format knows.
    pub fn events(&self) -> &EventReader {
        &self.events
    }

    /// The underlying event reader, borrowed mutably.
    pub fn events_mut(&mut self) -> &mut EventReader {
        &mut self.events
    }

    /// Adds the input's name to an error, and the line of the current rows or else of the latest board.
    pub fn locate(&self, error: Error) -> Error {
        let is_in_board = matches!(self.position, Position::Begun | Position::InRows);
        error.at_line(if is_in_board { self.line() } else { self.events.board_line() }).in_file(self.name())
    }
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
