//! Reads two inputs in step, board by board and row by row.

use std::io::Cursor;
use std::rc::Rc;

use super::feed::{Feed, NoteRoute, Step};
use super::fingerprint::Fingerprinter;
use super::{Context, Flow, Session, Streams, opening};
use crate::board::{Axis, Block, Board, Recode, Recoder};
use crate::error::{Error, Escaped, Result, quote};
use crate::format::{Needs, Notes, Reader};
use crate::text::{Input, Source};

/// What a tool does with the rows of two inputs. It must not keep cells from one call to the next. The input of its
/// context is the second.
pub trait PairSink {
    /// Comes before each pair of boards, and once if neither input has any.
    fn begin_boards(&mut self, inputs: [&Reader; 2]);

    /// Takes blocks that start at one row. They have equally many rows, or one has none.
    fn rows(&mut self, blocks: [Block<'_>; 2], cx: &mut Context<'_>) -> Result<Flow>;

    /// Comes after each pair, which is whole in `boards` if it is held.
    fn end_boards(&mut self, boards: [&Board; 2], inputs: [&Reader; 2], cx: &mut Context<'_>) -> Result<()>;
}

/// Two inputs that are open side by side.
pub struct Comparison<'a> {
    sides: [InputSide; 2],
    session: &'a mut Session,
}

/// One input, and how far it has been compared.
struct InputSide {
    feed: Feed,
    /// Whether its board in the current pair has rows still to come, or to be compared.
    is_in_board: bool,
    board: Board,
}

/// The input that others are compared with.
pub struct Original<'a> {
    input: &'a Input,
    /// Set if there are several others, so that it is read only once.
    bytes: Option<Rc<[u8]>>,
}

impl Streams {
    /// Prepares an input to be compared with so many others.
    pub fn original<'a>(&self, input: &'a Input, others: usize) -> Result<Original<'a>> {
        let read = || self.session.console.open(input)?.into_bytes().map_err(|error| error.in_file(input.name()));
        Ok(Original { input, bytes: (others > 1).then(read).transpose()? })
    }

    /// Opens two inputs. If their notes are needed, [`Comparison::byte_difference`] can be asked afterwards.
    pub fn compare(&mut self, old: &Original<'_>, new: &Input, needs: Needs) -> Result<Comparison<'_>> {
        let minds_bytes = needs.notes == Notes::Kept;
        let fingerprinter = Fingerprinter::default();
        let open = |input: &Input, bytes: Option<Rc<[u8]>>| -> Result<InputSide> {
            let mut source = match bytes {
                Some(bytes) => Source::new(Cursor::new(bytes)),
                None => self.session.console.open(input)?,
            };
            let mut notes = NoteRoute::Written;
            if minds_bytes {
                let (watched, fingerprint) = fingerprinter.watch(source);
                source = watched;
                notes = NoteRoute::Summed(fingerprint);
            }
            let mut feed = Feed::new(opening::open(source, input, &self.options, needs)?, None);
            feed.notes = notes;
            Ok(InputSide { feed, is_in_board: false, board: Board::default() })
        };
        let sides = [open(old.input, old.bytes.clone())?, open(new, None)?];
        self.session.begin_records(&sides.each_ref().map(|side| &side.feed.reader))?;
        Ok(Comparison { sides, session: &mut self.session })
    }
}

impl Comparison<'_> {
    /// Reads both inputs to their ends, or until `sink` has enough. With `holds_boards` it is shown each pair whole.
    pub fn run(&mut self, sink: &mut impl PairSink, holds_boards: bool) -> Result<()> {
        for number in 1.. {
            for side in 0..2 {
                self.sides[side].board.clear();
                self.advance(side)?;
            }
            let has_board = self.sides.iter().any(|side| side.is_in_board);
            if !has_board && number > 1 {
                break;
            }
            let readers =
                Vec::from_iter(self.sides.iter().filter(|side| side.is_in_board).map(|side| &side.feed.reader));
            if let [old, new] = readers[..] {
                check_labels(old, new).map_err(|error| new.locate(error))?;
            }
            let labels = readers.last().and_then(|reader| reader.head().labels.as_ref());
            let size = readers.iter().filter_map(|reader| reader.declared_size()).max_by_key(|size| size.rows);
            self.session.records.begin_numbered(if has_board { number } else { 0 }, labels, size)?;
            sink.begin_boards(self.sides.each_ref().map(|side| &side.feed.reader));
            if self.compare_boards(sink, holds_boards)? != Flow::More {
                break;
            }
            let boards = self.sides.each_ref().map(|side| &side.board);
            let inputs = self.sides.each_ref().map(|side| &side.feed.reader);
            sink.end_boards(boards, inputs, &mut self.session.context(inputs[1]))?;
        }
        Ok(())
    }

    /// Compares the boards whose first rows are in hand.
    fn compare_boards(&mut self, sink: &mut impl PairSink, holds_boards: bool) -> Result<Flow> {
        let mut row = 0;
        while let Some(rows) = self.sides.iter().map(|side| side.rows_from(row).count).filter(|&rows| rows > 0).min() {
            let blocks = self.sides.each_ref().map(|side| side.rows_from(row).within(row..row + rows));
            if sink.rows(blocks, &mut self.session.context(&self.sides[1].feed.reader))? != Flow::More {
                return Ok(Flow::EnoughOfInput);
            }
            for index in 0..2 {
                let side = &mut self.sides[index];
                if side.is_in_board && holds_boards {
                    side.board.push(side.feed.reader.block().within(row..row + rows))?;
                }
                if side.is_in_board && side.rows_from(row + rows).count == 0 {
                    self.advance(index)?;
                }
            }
            row += rows;
        }
        Ok(Flow::More)
    }

    /// Reads one side on to its next rows, or to the end of its board.
    fn advance(&mut self, index: usize) -> Result<()> {
        let [old, new] = &mut self.sides;
        let (side, other) = if index == 0 { (old, new) } else { (new, old) };
        let mut in_use = CellsInUse { board: &mut side.board, other };
        side.is_in_board = side.feed.next(self.session, &mut in_use)? == Step::Rows;
        Ok(())
    }

    /// How the bytes of the two differ, if they were minded and do.
    pub fn byte_difference(&self) -> Option<String> {
        match self.sides.each_ref().map(|side| &side.feed.notes) {
            [NoteRoute::Summed(old), NoteRoute::Summed(new)] => old.difference(new),
            _ => None,
        }
    }
}

/// Two tables can be compared cell by cell only under the same labels.
fn check_labels(old: &Reader, new: &Reader) -> Result<()> {
    let (Some(ours), Some(theirs)) = (&old.head().labels, &new.head().labels) else { return Ok(()) };
    for axis in [Axis::Column, Axis::Row] {
        for index in 0..ours.len(axis).max(theirs.len(axis)) {
            let [was, is] = [ours, theirs].map(|labels| (index < labels.len(axis)).then(|| labels.text(axis, index)));
            if was != is {
                let [was, is] = [was, is].map(|label| label.map_or("none".into(), |label| quote(&label)));
                let cause = format!("a {} has the label {is} where {} has {was}", axis.name(), Escaped(old.name()));
                let error = Error::new(cause, "leave out --labels to compare the labels as cells");
                return Err(error.at_line(theirs.line(axis, index)));
            }
        }
    }
    Ok(())
}

impl InputSide {
    /// The rows in hand from `row` on.
    fn rows_from(&self, row: usize) -> Block<'_> {
        if self.is_in_board { self.feed.reader.block().within(row..usize::MAX) } else { Block::default() }
    }
}

/// What must outlast a renewal while one side reads on.
struct CellsInUse<'a> {
    board: &'a mut Board,
    other: &'a mut InputSide,
}

impl Recode for CellsInUse<'_> {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.board.recode(recoder);
        self.other.feed.reader.recode(recoder);
        self.other.board.recode(recoder);
    }
}
