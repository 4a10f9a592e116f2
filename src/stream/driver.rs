//! Takes the rows of one input to a tool.

use super::feed::{Feed, Step};
use super::{Context, Picks, Session, opening};
use crate::board::{Block, Board, Palette, Recode};
use crate::error::Result;
use crate::format::{Head, Layout, Needs, Notes, ReadOptions, Reader, UncheckedLine};
use crate::place::Notation;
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
    fn end_board(&mut self, _op: &mut Op, _cx: &mut Context<'_>) -> Result<Flow> {
        Ok(Flow::More)
    }

    /// Comes in place of all those if the input has no board.
    fn no_board(&mut self, cx: &mut Context<'_>) -> Result<()> {
        cx.records.no_board()
    }

    /// Takes a line that is a note only by its looks, if the tool asks for those.
    fn unchecked_line(&mut self, _line: &UncheckedLine) -> Result<()> {
        Ok(())
    }
}

/// One open input, and all that a tool needs to work on it.
pub struct Stream<'a> {
    pub(super) feed: Feed,
    pub(super) session: &'a mut Session,
    pub(super) leaves_file: bool,
    /// Whether some board has not become exactly one.
    pub(super) has_changed_count: bool,
    /// The number of the first that has become none.
    pub(super) vanished_board: Option<usize>,
}

impl<'a> Stream<'a> {
    /// Opens an input, and learns its format.
    pub(super) fn open(
        input: &Input,
        options: &ReadOptions,
        needs: Needs,
        picks: Option<Picks>,
        session: &'a mut Session,
    ) -> Result<Self> {
        let reader = opening::open(session.console.open(input)?, input, options, needs)?;
        Ok(Self {
            feed: Feed::new(reader, picks),
            session,
            leaves_file: false,
            has_changed_count: false,
            vanished_board: None,
        })
    }

    /// Lets a tool work on the input, and gives its error a place.
    pub(super) fn run<T>(&mut self, work: impl FnOnce(&mut Stream<'_>) -> Result<T>) -> Result<T> {
        self.session.writer.close_board();
        let (format, rules) = (self.layout().format, self.input().rules());
        self.session.writer.minds_sizes = !format.has_prose
            && (self.input().dialect().plan.is_some() || rules.skip > 0 || self.input().dialect().lead > 0);
        self.session.begin_records(&[&self.feed.reader])?;
        if self.layout().format.has_prose && self.input().rules().notes == Notes::Kept {
            self.session.writer.begin_document()?;
        }
        let outcome = work(self).map_err(|error| self.feed.reader.locate(error));
        // No board follows the notes that are left.
        self.session.writer.minds_sizes = false;
        self.session.writer.write_size_notes(None).and(outcome)
    }

    /// What has been read so far.
    pub fn input(&self) -> &Reader {
        &self.feed.reader
    }

    /// The input's format and kind of cell.
    pub fn layout(&self) -> &Layout {
        self.feed.reader.layout()
    }

    /// For what a tool does after it has read the input.
    #[inline]
    pub fn context(&mut self) -> Context<'_> {
        self.session.context(&self.feed.reader)
    }

    /// How places are written on the first board, where the options say `notation`. If boards are held, it is read now.
    pub fn first_notation(&mut self, notation: &Notation) -> Result<Notation> {
        self.feed.reader.read_first_board(&mut self.session.palette)?;
        self.context().notation(notation)
    }

    /// Of the boards that are picked, takes only those that pass a test. Boards must be held.
    pub fn test_boards(&mut self, test: impl FnMut(&Board, &Head, &mut Palette) -> Result<bool> + 'static) {
        self.feed.test_boards(Box::new(test));
    }

    /// Tells that the result has the input's own cells, so that editing in place need not spell the file anew.
    pub fn leave_file(&mut self) {
        self.leaves_file = true;
    }

    /// Leaves the later inputs unread.
    pub fn end_run(&mut self) {
        self.session.is_over = true;
    }

    /// Reads the input, and gives its rows to `sink` as they come.
    pub fn scan<Op: Recode>(&mut self, op: &mut Op, sink: &mut impl RowSink<Op>) -> Result<()> {
        let mut boards_before = 0;
        loop {
            let step = self.feed.next(self.session, op)?;
            let cx = &mut self.session.context(&self.feed.reader);
            if step == Step::End {
                return if cx.input.board_number() == 0 { sink.no_board(cx) } else { Ok(()) };
            }
            let mut is_done = false;
            if step == Step::Rows {
                let block = self.feed.reader.block();
                if block.first_row == 0 {
                    cx.records.begin_numbered(
                        cx.input.board_number(),
                        cx.input.head().labels.as_ref(),
                        cx.input.declared_size(),
                    )?;
                    boards_before = cx.writer.boards_written();
                    sink.begin_board(op, cx)?;
                }
                is_done = match sink.rows(op, block, cx)? {
                    Flow::More => false,
                    Flow::EnoughOfBoard => !self.feed.wants_more_than_board() && !cx.writer.waits_for_size(),
                    Flow::EnoughOfInput => true,
                };
                cx.writer.forget_written_rows();
            }
            if is_done || step == Step::EndOfBoard {
                is_done |= sink.end_board(op, cx)? == Flow::EnoughOfInput;
                cx.end_result()?;
                cx.writer.drop_size_notes()?;
                self.has_changed_count |= cx.writer.boards_written() != boards_before + 1;
                if cx.writer.boards_written() == boards_before {
                    self.vanished_board.get_or_insert(cx.input.board_number());
                }
            }
            if is_done {
                return Ok(());
            }
        }
    }
}
