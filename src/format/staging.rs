//! What can stand between a parser and the users of its rows: it takes the labels off, and it holds each board back
//! until its end, for those who must know its size or all its labels from the start.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{CellForm, Event, Note, NoteKind, Parser, Reading};
use crate::board::{Axis, Block, Board, CellBuf, Cells, Code, Labels, Palette, Recode, Recoder, Size};
use crate::error::{Error, Result, quote};

/// The events that have been read and not yet given, and the latest that was.
#[derive(Default)]
pub struct Staging {
    /// The rows of those events.
    pub rows: Board,
    queue: VecDeque<Staged>,
    /// The first row of the board, until the second shows whether it has a corner.
    first_row: Option<CellBuf>,
    /// Of the board so far, without its labels.
    pub size: Size,
    /// The boards that have begun, and whether the latest has yet to end.
    pub boards: usize,
    pub is_in_board: bool,
    pub latest: StagedRows,
    note: StagedNote,
}

enum Staged {
    Rows(StagedRows),
    Note(StagedNote),
    EndOfBoard,
    EndOfInput,
}

/// Equally wide rows.
#[derive(Clone, Copy, Default)]
pub struct StagedRows {
    /// The index of the first among the staged rows, and in its board.
    start: usize,
    first_row: usize,
    count: usize,
    pub line: usize,
}

#[derive(Default)]
struct StagedNote {
    kind: NoteKind,
    text: Vec<u8>,
    above_row: Option<usize>,
}

impl Staging {
    /// Gives the next event.
    pub fn next(&mut self, parser: &mut dyn Parser, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        if self.queue.is_empty() {
            self.rows.clear();
        }
        while self.queue.is_empty() || reading.needs.holds_boards && reading.rows() > 0 {
            self.read(parser, reading, palette)?;
        }
        Ok(match self.queue.pop_front() {
            Some(Staged::Rows(rows)) => {
                self.boards += usize::from(!self.is_in_board);
                self.is_in_board = true;
                self.latest = rows;
                Event::Rows
            }
            Some(Staged::Note(note)) => {
                self.note = note;
                Event::Note
            }
            Some(Staged::EndOfBoard) => {
                self.is_in_board = false;
                Event::EndOfBoard
            }
            Some(Staged::EndOfInput) | None => Event::EndOfInput,
        })
    }

    /// Reads to the end of the first board, and gives nothing yet.
    pub fn read_first_board(
        &mut self,
        parser: &mut dyn Parser,
        reading: &mut Reading,
        palette: &mut Palette,
    ) -> Result<()> {
        while !matches!(self.queue.back(), Some(Staged::EndOfBoard | Staged::EndOfInput)) {
            self.read(parser, reading, palette)?;
        }
        Ok(())
    }

    fn read(&mut self, parser: &mut dyn Parser, reading: &mut Reading, palette: &mut Palette) -> Result<()> {
        match parser.next(reading, palette)? {
            Event::Rows => self.take_rows(reading, palette)?,
            Event::Note => {
                let Note { kind, text, above_row } = reading.latest_note();
                let above_row = above_row.map(|row| row.saturating_sub(reading.options.has_labels.into()));

                self.queue.push_back(Staged::Note(StagedNote { kind, text: text.to_vec(), above_row }));
            }
            Event::EndOfBoard if self.first_row.take().is_some() => {
                let cause = "the table has only one row, which would be its labels";
                return Err(Error::new(cause, "leave out --labels to read it as cells").at_line(reading.latest_line()));
            }
            Event::EndOfBoard => {
                if let Some(labels) = reading.head.labels.clone() {
                    check_width(self.size.cols, &labels, reading)?;
                }
                self.queue.push_back(Staged::EndOfBoard);
            }
            Event::EndOfInput => self.queue.push_back(Staged::EndOfInput),
        }
        Ok(())
    }

    fn take_rows(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<()> {
        let (has_labels, start) = (reading.options.has_labels, self.rows.size().rows);
        let (mut block, mut line) = (reading.latest_block(), reading.latest_line());
        if block.first_row == 0 {
            self.size = Size::default();
            if has_labels {
                self.first_row.insert(CellBuf::default()).assign(block.row(0));
                block = block.within(1..usize::MAX);
                line += 1;
            }
        }
        if block.count == 0 {
            return Ok(());
        }
        let mut labels = reading.head.labels.clone();
        if let Some(first_row) = self.first_row.take() {
            let blank = palette.code(reading.layout.fill());
            labels = Some(Rc::new(column_labels(first_row.cells(), block.width, blank, reading, palette)));
        }
        if let Some(labels) = &labels {
            for (index, row) in block.rows().enumerate() {
                let label = row.get(0).unwrap_or_else(|| palette.code(b""));
                labels.push(Axis::Row, label, palette);
                // Labels are checked only where the board is held.
                if reading.needs.holds_boards {
                    labels.push_line(Axis::Row, if reading.lines.is_unlined() { line } else { line + index });
                }
                self.rows.push_row(row.slice(1..usize::MAX))?;
            }
        } else {
            self.rows.push(block)?;
        }
        self.queue.push_back(Staged::Rows(StagedRows { start, first_row: self.size.rows, count: block.count, line }));
        self.size = Size { rows: self.size.rows + block.count, cols: self.size.cols.max(self.rows.row(start).len()) };
        reading.head.labels = labels;
        Ok(())
    }

    /// The rows of the latest event.
    pub fn block(&self) -> Block<'_> {
        let StagedRows { start, first_row, count, .. } = self.latest;
        let span = self.rows.span(start);
        let cells = self.rows.cells().slice(span.start..span.start + count * span.len());
        Block { cells, width: span.len(), stride: span.len(), count, first_row }
    }

    /// The note of the latest event.
    pub fn note(&self) -> Note<'_> {
        let StagedNote { kind, ref text, above_row } = self.note;
        Note { kind, text, above_row }
    }
}

/// Checks a table whose longest row has `cols` cells against its labels.
fn check_width(cols: usize, labels: &Labels, reading: &mut Reading) -> Result<()> {
    if cols == 0 {
        let remedy = match reading.layout.format.cells {
            CellForm::Words | CellForm::Values => "leave out --labels to read it as cells",
            _ => "leave out --labels, or name the separator with -d",
        };
        let cause = "the table has only one column, which would be its labels";
        return Err(Error::new(cause, remedy).at_line(reading.latest_line()));
    }
    if reading.needs.destination.is_written() && cols < labels.len(Axis::Column) {
        let label = quote(&labels.text(Axis::Column, cols));
        reading.lose(reading.board_line, &format!("the label {label}, which no row reaches"));
    }
    Ok(())
}

/// The labels that a first row gives, above a row of `width` cells.
fn column_labels(first_row: Cells<'_>, width: usize, blank: Code, reading: &Reading, palette: &Palette) -> Labels {
    let corner = first_row.get(0).filter(|_| first_row.len() + 1 != width);
    let labels =
        if reading.needs.destination.is_written() { Labels::for_writing(corner, blank) } else { Labels::default() };
    first_row.iter().skip(corner.is_some().into()).for_each(|code| labels.push(Axis::Column, code, palette));
    labels.push_line(Axis::Column, reading.board_line);
    labels
}

impl Recode for Staging {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.rows.recode(recoder);
        self.first_row.recode(recoder);
    }
}
