//! Reads two inputs in step, board by board and row by row.

use super::driver::report;
use super::fingerprint::{Fingerprint, Fingerprinter};
use super::{Flow, Session, Streams};
use crate::board::{Block, Board, Palette, Recode, Recoder};
use crate::error::Result;
use crate::format::{Event, Notes, Reader, Settings};
use crate::text::Input;

/// What a tool does with the rows of two inputs. It must not keep cells from one call to the next.
pub trait PairSink {
    /// Comes before each pair of boards. `number` is 0, once, if neither input has any.
    fn begin_boards(&mut self, number: usize, inputs: [&Reader; 2]);

    /// Takes blocks that start at one row. They have equally many rows, or one has none.
    fn rows(&mut self, blocks: [Block<'_>; 2], palette: &Palette) -> Result<Flow>;

    /// Comes after each pair, which is whole in `boards` if it is held.
    fn end_boards(&mut self, boards: [&Board; 2], inputs: [&Reader; 2], palette: &Palette) -> Result<()>;
}

/// Two inputs that are open side by side.
pub struct Comparison<'a> {
    sides: [InputSide; 2],
    session: &'a mut Session,
}

/// One input, and how far it has been compared.
struct InputSide {
    reader: Reader,
    fingerprint: Option<Fingerprint>,
    has_had_misprint: bool,
    /// Whether its board in the current pair has rows still to come, or to be compared.
    is_in_board: bool,
    board: Board,
}

impl Streams {
    /// Opens two inputs. With `minds_bytes`, [`Comparison::byte_difference`] can be asked afterwards.
    pub fn compare(&mut self, inputs: [&Input; 2], minds_bytes: bool) -> Result<Comparison<'_>> {
        let settings =
            Settings { notes: if minds_bytes { Notes::Kept } else { Notes::Dropped }, ..self.settings.clone() };
        let fingerprinter = Fingerprinter::default();
        let open = |input: &Input| {
            let (mut source, mut fingerprint) = (input.open(&self.session.console.out)?, None);
            if minds_bytes {
                let watched = fingerprinter.watch(source);
                source = watched.0;
                fingerprint = Some(watched.1);
            }
            let reader = Reader::new(source, input, &settings)?;
            Ok(InputSide { reader, fingerprint, has_had_misprint: false, is_in_board: false, board: Board::default() })
        };
        let sides: Result<[InputSide; 2]> = open(inputs[0]).and_then(|old| Ok([old, open(inputs[1])?]));
        Ok(Comparison { sides: sides?, session: &mut self.session })
    }
}

impl Comparison<'_> {
    /// Reads both inputs to their ends, or until `sink` has enough. With `holds_boards` it is shown each pair whole.
    pub fn run(&mut self, sink: &mut impl PairSink, holds_boards: bool) -> Result<()> {
        for number in 1.. {
            for side in &mut self.sides {
                side.board.clear();
                side.advance(self.session)?;
            }
            let has_board = self.sides.iter().any(|side| side.is_in_board);
            if !has_board && number > 1 {
                break;
            }
            sink.begin_boards(if has_board { number } else { 0 }, self.sides.each_ref().map(|side| &side.reader));
            if self.compare_boards(sink, holds_boards)? != Flow::More {
                break;
            }
            let sides = self.sides.each_ref();
            sink.end_boards(sides.map(|side| &side.board), sides.map(|side| &side.reader), &self.session.palette)?;
        }
        Ok(())
    }

    /// Compares the boards whose first rows are in hand.
    fn compare_boards(&mut self, sink: &mut impl PairSink, holds_boards: bool) -> Result<Flow> {
        let mut row = 0;
        while let Some(rows) = self.sides.iter().map(|side| side.rows_from(row).count).filter(|&rows| rows > 0).min() {
            let blocks = self.sides.each_ref().map(|side| side.rows_from(row).within(row..row + rows));
            if sink.rows(blocks, &self.session.palette)? != Flow::More {
                return Ok(Flow::EnoughOfInput);
            }
            for side in &mut self.sides {
                if side.is_in_board && holds_boards {
                    side.board.push(side.reader.block().within(row..row + rows))?;
                }
                if side.is_in_board && side.rows_from(row + rows).count == 0 {
                    side.advance(self.session)?;
                }
            }
            row += rows;
            self.session.renew(&mut self.sides);
        }
        Ok(Flow::More)
    }

    /// How the bytes of the two differ, if they were minded and do.
    pub fn byte_difference(&self) -> Option<String> {
        let [old, new] = &self.sides;
        old.fingerprint.as_ref()?.difference(new.fingerprint.as_ref()?)
    }
}

impl InputSide {
    /// Reads on to the next rows, or to the end of the board or the input.
    fn advance(&mut self, session: &mut Session) -> Result<()> {
        loop {
            let event = self.reader.next(&mut session.palette);
            while let Some(remark) = self.reader.next_remark() {
                report(remark, &self.reader, &mut self.has_had_misprint, &session.console)?;
            }
            match (event?, &mut self.fingerprint) {
                (Event::Note, Some(fingerprint)) => fingerprint.add_note(self.reader.note().text),
                (Event::Note, None) => {}
                (event, _) => {
                    self.is_in_board = event == Event::Rows;
                    return Ok(());
                }
            }
        }
    }

    /// The rows in hand from `row` on.
    fn rows_from(&self, row: usize) -> Block<'_> {
        if self.is_in_board { self.reader.block().within(row..usize::MAX) } else { Block::default() }
    }
}

impl Recode for [InputSide; 2] {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        for side in self {
            side.reader.recode(recoder);
            side.board.recode(recoder);
        }
    }
}
