//! Reads two inputs in step, board by board and row by row.

use std::rc::Rc;

use crate::board::{Axis, Block, Board, Labels, Palette, Remap, Remapper};
use crate::error::{Error, Escaped, Result, quote};
use crate::format::Head;
use crate::stream::Reader;

/// The old input and the new one, open side by side. Neither reader may compact the palette, which they share.
pub struct Comparison {
    pub sides: [Side; 2],
    /// Whether the rows that have been given are gathered into each side's board.
    gathers_boards: bool,
    /// The index of the first row that has not been given.
    row: usize,
}

/// One input, and how far it has been compared.
pub struct Side {
    pub reader: Reader,
    /// The rows so far, if they are gathered.
    pub board: Board,
    /// Whether this side's current board has rows still to be read or given.
    is_in_board: bool,
}

impl Comparison {
    /// Starts a comparison. With `gathers_boards`, each side has its whole board after the last [`Self::next_rows`].
    pub fn new(readers: [Reader; 2], gathers_boards: bool) -> Self {
        let sides = readers.map(|reader| Side { reader, board: Board::default(), is_in_board: false });
        Self { sides, gathers_boards, row: 0 }
    }

    /// Goes on to the next pair of boards, of which one may be missing. Returns the new board's head if there is one,
    /// with the size of the taller board.
    pub fn next_boards(&mut self, palette: &mut Palette) -> Result<Option<Rc<Head>>> {
        self.row = 0;
        let mut heads = [None, None];
        for (index, head) in heads.iter_mut().enumerate() {
            self.sides[index].board.clear();
            palette.compact_if_crowded(&mut [self]);
            let side = &mut self.sides[index];
            *head = side.reader.next_board(palette)?;
            side.is_in_board = side.reader.next_rows(palette)?.is_some();
        }
        let [old, new] = self.sides.each_ref().map(|side| &side.reader);
        match heads {
            [Some(old_head), Some(mut head)] => {
                let [ours, theirs] = [&old_head, &head].map(|head| head.labels.as_deref());
                check_labels(ours, theirs, old.name()).map_err(|error| new.locate(error))?;
                if old_head.size.map(|size| size.rows) > head.size.map(|size| size.rows) {
                    Rc::make_mut(&mut head).size = old_head.size;
                }
                Ok(Some(head))
            }
            [old_head, head] => Ok(old_head.or(head)),
        }
    }

    /// The next rows of both boards. The blocks start at the same row, and are equally tall unless one is empty.
    #[inline(always)]
    pub fn next_rows(&mut self, palette: &mut Palette) -> Result<Option<[Block<'_>; 2]>> {
        let start = self.row;
        for index in 0..2 {
            if self.sides[index].is_in_board && self.sides[index].rows_from(start).count == 0 {
                palette.compact_if_crowded(&mut [self]);
                let side = &mut self.sides[index];
                side.is_in_board = side.reader.next_rows(palette)?.is_some();
            }
        }
        let counts = self.sides.iter().map(|side| side.rows_from(start).count);
        let Some(count) = counts.filter(|&count| count > 0).min() else { return Ok(None) };
        self.row += count;
        for side in self.sides.iter_mut().filter(|side| self.gathers_boards && side.is_in_board) {
            side.board.push(side.reader.rows().within(start..self.row))?;
        }
        Ok(Some(self.sides.each_ref().map(|side| side.rows_from(start).within(start..self.row))))
    }
}

impl Side {
    /// The rows in hand from `row` on.
    #[inline(always)]
    fn rows_from(&self, row: usize) -> Block<'_> {
        if self.is_in_board { self.reader.rows().within(row..usize::MAX) } else { Block::default() }
    }
}

impl Remap for Comparison {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        for side in &mut self.sides {
            side.reader.remap(remapper);
            side.board.remap(remapper);
        }
    }
}

/// Refuses two tables whose labels differ, since they cannot be compared cell by cell.
fn check_labels(ours: Option<&Labels>, theirs: Option<&Labels>, our_name: &[u8]) -> Result<()> {
    let (ours, theirs) = match (ours, theirs) {
        (Some(ours), Some(theirs)) => (ours, theirs),
        (None, None) => return Ok(()),
        _ => {
            let [was, is] = if ours.is_some() { ["some", "no labels"] } else { ["none", "labels"] };
            let cause = format!("this board has {is} where {} has {was}", Escaped(our_name));
            return Err(Error::new(cause, "use --labels if both have them, or --no-labels to compare all as cells"));
        }
    };
    for axis in [Axis::Column, Axis::Row] {
        for index in 0..ours.len(axis).max(theirs.len(axis)) {
            let [was, is] = [ours, theirs].map(|labels| (index < labels.len(axis)).then(|| labels.text(axis, index)));
            if was != is {
                let [was, is] = [was, is].map(|label| label.map_or("none".into(), |label| quote(&label)));
                let cause = format!("a {} has the label {is} where {} has {was}", axis.name(), Escaped(our_name));
                let error = Error::new(cause, "compare them as cells with --no-labels");
                return Err(error.at_line(theirs.line(axis, index)));
            }
        }
    }
    Ok(())
}
