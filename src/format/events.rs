//! Drives a format's parser, and lends what it finds: blocks of rows, notes, and the end of each board.

use std::collections::VecDeque;

use super::{
    Boards, Capture, Dialect, Event, Head, Hold, Layout, LineRules, Needs, Note, NoteKind, Notes, Parser, ParserState,
    ReadOptions, Role, UncheckedLine,
};
use crate::board::{Block, CellKind, OnlyWord, Palette, Remap, Remapper, Size};
use crate::error::{Error, Result};
use crate::text::{ByteOrderMark, CapturedLines, Input, Lines, Source};

/// An open input as a stream of events, whatever its format. Tools read through `stream::Reader`, which wraps this.
pub struct EventReader {
    state: ParserState,
    parser: Box<dyn Parser>,
}

/// Gives the notes that stand above a format, and then lets its parser go on.
struct BelowNotes {
    notes: VecDeque<Vec<u8>>,
    parser: Box<dyn Parser>,
}

impl Parser for BelowNotes {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let Some(text) = self.notes.pop_front() else { return self.parser.next(state, palette) };
        state.note_text = text;
        Ok(state.note(NoteKind::Lead))
    }
}

impl EventReader {
    /// Reads as much of `source`, which is `input` opened, as it takes to know the kind of cell.
    pub fn new(source: Source, input: &Input, options: &ReadOptions, needs: Needs, dialect: Dialect) -> Result<Self> {
        Self::start(source, input, options, needs, dialect).map_err(|error| error.in_file(input.name()))
    }

    fn start(source: Source, input: &Input, options: &ReadOptions, needs: Needs, dialect: Dialect) -> Result<Self> {
        let (format, lead, is_escaped) = (dialect.format, dialect.lead, dialect.unescaped.is_some());
        if options.expects_labels() && !format.may_have_labels {
            let cause = format!("a board in the format {} has no labels", format.name);
            return Err(Error::new(cause, "leave out --labels, or name another format with --from"));
        }
        let mut lines = Lines::new(dialect.unescaped.clone().map_or(source, Source::of_bytes));
        if let Some(end) = dialect.line_end {
            lines.expect_end(end);
        }
        if needs.capture != Capture::Nothing {
            lines.start_capture();
        }
        let mut notes = VecDeque::new();
        while notes.len() < lead
            && let Some(note) = lines.next()?
        {
            notes.push_back(note.to_vec());
        }
        let mut state = ParserState::new(lines, input, dialect, options, needs);
        if is_escaped {
            state.lose(1, "the form of one line");
        }
        let mut parser = (format.parser)(&mut state)?;
        if lead > 0 {
            parser = Box::new(BelowNotes { notes, parser });
        }
        if options.is_numeric && state.layout.kind != CellKind::Words {
            let remedy = "name the separator with -d, or the format with --from, or write a class such as [1-5]";
            return Err(Error::new("--numeric is for words, and these cells are characters", remedy));
        }
        if needs.capture == Capture::Lines && state.lines.is_unlined() {
            state.lines.stop_capture();
        }
        Ok(Self { state, parser })
    }

    /// Records something that is read and not kept, which only matters where the result replaces the input.
    pub fn lose(&mut self, line: usize, what: &str) {
        self.state.lose(line, what);
    }

    /// Reads on to the next event.
    #[inline(always)]
    pub fn next(&mut self, palette: &mut Palette) -> Result<Event> {
        let event = self.parser.next(&mut self.state, palette).map_err(|error| error.in_file(&self.state.name))?;
        if event == Event::Rows {
            palette.count_cells(self.state.cells.len());
        }
        Ok(event)
    }

    /// Says that only one word matters from now on. Any other cell may then be given as any cell but that word.
    pub fn seek(&mut self, word: &OnlyWord) {
        if let Some(delimiter) = &self.state.layout.delimiter {
            self.parser.seek(word, delimiter);
        }
    }

    /// Sets the callback for each line that is a note only by its looks. It is called when the line is met.
    pub fn report_unchecked_lines(&mut self, report: impl FnMut(UncheckedLine) -> Result<()> + 'static) {
        self.state.report_unchecked = Some(Box::new(report));
    }

    /// The rows of the latest [`Event::Rows`].
    #[inline(always)]
    pub fn block(&self) -> Block<'_> {
        self.state.latest_block()
    }

    /// The note of the latest [`Event::Note`]. Its text may be left out under [`Notes::Dropped`].
    pub fn note(&self) -> Note<'_> {
        self.state.latest_note()
    }

    /// How messages and records name the input.
    pub fn name(&self) -> &[u8] {
        &self.state.name
    }

    /// How the input's boards are written down. That is final once the reader is made.
    pub fn layout(&self) -> &Layout {
        &self.state.layout
    }

    /// The user's options.
    pub fn options(&self) -> &ReadOptions {
        &self.state.options
    }

    /// What the tool has asked for.
    pub fn needs(&self) -> &Needs {
        &self.state.needs
    }

    /// Whether some board of the input has labels.
    pub fn has_labels(&self) -> bool {
        self.dialect().labelled.contains(&true)
    }

    /// Whether each board is to be read to its end before the tool sees it.
    pub fn holds_boards(&self) -> bool {
        self.needs().hold == Hold::Always || self.needs().hold == Hold::IfLabelled && self.has_labels()
    }

    /// How lines are taken, with what the format implies.
    pub fn rules(&self) -> &LineRules {
        &self.state.rules
    }

    /// Whether a cell's code tells its type as well as its text.
    pub fn has_typed_cells(&self) -> bool {
        self.needs().destination.keeps_types() && self.dialect().format.has_types()
    }

    /// How the input is read.
    pub fn dialect(&self) -> &Dialect {
        &self.state.dialect
    }

    /// The input's lines, for what only the raw text shows, such as its line ends.
    pub fn lines(&self) -> &Lines {
        &self.state.lines
    }

    /// The lines that have been read since this was last asked, if they are kept and the format has lines.
    pub fn take_text(&mut self) -> Option<CapturedLines> {
        self.state.lines.take_captured_lines()
    }

    /// Appends all text that has been read since this was last asked, and answers no if the parser does not keep it.
    pub fn take_source(&mut self, text: &mut Vec<u8>) -> bool {
        self.state.lines.take_captured_text(text)
    }

    /// The byte order mark that the input starts with, which is read if need be.
    pub fn byte_order_mark(&mut self) -> Result<ByteOrderMark> {
        self.state.lines.fill()?;
        Ok(self.state.lines.mark())
    }

    /// The error for the first thing in the input so far that would be lost if it were written again.
    pub fn loss(&self) -> Option<&Error> {
        self.state.loss.as_ref()
    }

    /// On a board of characters, whether some line may be written in other bytes than it has, as with run lengths.
    pub fn respells_lines(&self) -> bool {
        self.state.respells_lines
    }

    /// The head of the latest board.
    pub fn head(&self) -> &Head {
        &self.state.head
    }

    /// Whether a second board can follow the first.
    #[inline]
    pub fn has_many_boards(&self) -> bool {
        self.state.rules.boards != Boards::One
    }

    /// Whether a note that is wanted, other than a blank line, can follow the last row.
    pub fn may_end_in_notes(&self) -> bool {
        let ParserState { rules, dialect, .. } = &self.state;
        let has_inferred = dialect.plan.as_ref().is_some_and(|plan| plan.roles.contains(&Role::Note));
        rules.notes == Notes::Kept && (has_inferred || !rules.comments.is_empty())
    }

    /// The size of the current board, if a header has promised it.
    pub fn declared_size(&self) -> Option<Size> {
        self.state.declared_size
    }

    /// The size of the latest board, as far as it has been read.
    #[inline]
    pub fn size(&self) -> Size {
        self.state.last_size()
    }

    /// The number of the latest board, from 1, or 0 before the first.
    #[inline]
    pub fn board_number(&self) -> usize {
        self.state.boards()
    }

    /// The line of the latest board's first row.
    pub fn board_line(&self) -> usize {
        self.state.board_line
    }

    /// The line of the first row of [`Self::block`]. Its other rows follow as [`Self::line_of`] says.
    pub fn line(&self) -> usize {
        self.state.latest_line()
    }

    /// The line of a row of [`Self::block`], by its index there.
    pub fn line_of(&self, index: usize) -> usize {
        let has_row_on_each_line = !self.layout().format.is_one_line && !self.state.lines.is_unlined();
        if has_row_on_each_line { self.line() + index } else { self.line() }
    }
}

impl Remap for EventReader {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.state.cells.remap(remapper);
    }
}
