//! A loop over one input for each form of `gridfind`'s output.

use crate::board::{Bits, Block, Board, Palette, Transform};
use crate::error::Result;
use crate::format::Head;
use crate::ops::search::{Caption, Finder, Findings, Found, OnlyCount};
use crate::records::{PythonWriter, RecordWriter, Value};
use crate::stream::{Console, Reader, Writer};

/// Where the results go, and whether any input has had a match.
pub struct Report<'a> {
    pub records: RecordWriter,
    pub console: &'a Console,
    pub has_found: bool,
}

/// How `--show` prints a board.
pub struct Showing<'a> {
    pub writer: &'a mut Writer,
    pub has_color: bool,
    pub has_titles: bool,
}

impl Report<'_> {
    /// Reads only as far as the first match, and then prints the input's name with `name_end`, if that is given.
    pub fn first_match(
        &mut self,
        name_end: Option<u8>,
        finder: &mut Finder,
        reader: &mut Reader,
        palette: &mut Palette,
    ) -> Result<()> {
        while let Some(head) = reader.next_board_keeping(finder, palette)? {
            self.records.begin_board(&head)?;
            while let Some(rows) = reader.next_rows_keeping(finder, palette)? {
                finder.feed(rows, palette, &mut OnlyCount)?;
                head.forget_above(|| usize::MAX);
                if finder.is_spent() {
                    reader.stop();
                }
            }
            if finder.end_board(palette, &mut OnlyCount)? > 0 {
                self.has_found = true;
                return name_end.map_or(Ok(()), |end| self.console.print([reader.name(), &[end]].concat()));
            }
        }
        Ok(())
    }

    /// Prints the number of matches in each board.
    pub fn counts(&mut self, finder: &mut Finder, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        while let Some(head) = reader.next_board_keeping(finder, palette)? {
            self.records.begin_board(&head)?;
            let count = search_board(&head, finder, &mut OnlyCount, reader, palette)?;
            self.has_found |= count > 0;
            self.records.record(&[Value::Number(count)])?;
        }
        if reader.has_had_board() { Ok(()) } else { self.records.record(&[Value::Number(0)]) }
    }

    /// Prints a record for each match or matched cell, or else the places in each board as one Python list.
    pub fn matches(&mut self, finder: &mut Finder, reader: &mut Reader, palette: &mut Palette) -> Result<()> {
        while let Some(head) = reader.next_board_keeping(finder, palette)? {
            self.records.begin_board(&head)?;
            if let Some(mut list) = self.records.python_literal() {
                self.has_found |= search_board(&head, finder, &mut list, reader, palette)? > 0;
                list.end_list()?;
            } else {
                self.has_found |= search_board(&head, finder, &mut self.records, reader, palette)? > 0;
            }
        }
        match self.records.python_literal() {
            Some(list) if !reader.has_had_board() => list.end_list(),
            _ => Ok(()),
        }
    }

    /// Prints each board that has a match.
    pub fn boards(
        &mut self,
        showing: Showing<'_>,
        finder: &mut Finder,
        reader: &mut Reader,
        palette: &mut Palette,
    ) -> Result<()> {
        let Showing { writer, has_color, has_titles } = showing;
        let mut board = Board::default();
        while let Some(head) = reader.next_board(palette)? {
            self.records.begin_board(&head)?;
            reader.read_whole(&mut board, palette)?;
            let mut marks = MarkedRows(has_color.then(Vec::new));
            for rows in board.blocks() {
                finder.feed(rows, palette, &mut marks)?;
            }
            if finder.end_board(palette, &mut marks)? == 0 {
                continue;
            }
            self.has_found = true;
            if has_titles {
                writer.title(format!("{}:", reader.board_title()).as_bytes())?;
            }
            writer.begin(&head, Some(board.size()), Transform::NONE)?;
            writer.all_rows(&board, &marks.0.unwrap_or_default(), palette)?;
            writer.end(palette)?;
        }
        Ok(())
    }
}

/// Searches the board that has just begun as its rows come, and returns the number of matches.
#[inline(always)]
fn search_board(
    head: &Head,
    finder: &mut Finder,
    findings: &mut impl Findings,
    reader: &mut Reader,
    palette: &mut Palette,
) -> Result<usize> {
    while let Some(rows) = reader.next_rows_keeping(finder, palette)? {
        finder.feed(rows, palette, findings)?;
        head.forget_above(|| finder.settled().min(rows.range().end));
        if finder.is_spent() {
            reader.enough_of_board();
        }
    }
    finder.end_board(palette, findings)
}

impl Findings for RecordWriter {
    #[inline(always)]
    fn cells(&mut self, block: Block<'_>, marks: &Bits, palette: &Palette) -> Result<usize> {
        self.marked_cells(block, marks, palette)
    }

    fn matches(&mut self, found: &Found<'_>, palette: &Palette) -> Result<()> {
        for hit in found.hits {
            let [place, symbol] = [Value::Point(hit.at), Value::cell(found.cell(hit), palette)];
            if let Some(count) = hit.neighbours {
                self.record(&[place, symbol, Value::Number(count.into())])?;
                continue;
            }
            match found.query.caption(hit.shape) {
                Caption::Word { text, direction } => {
                    self.record(&[place, symbol, Value::Text(text), Value::Name(direction.name())])?;
                }
                Caption::Pattern { size, orientation } => {
                    let [rows, cols] = [size.rows, size.cols].map(Value::Number);
                    self.record(&[place, symbol, rows, cols, Value::Name(orientation.name)])?;
                }
            }
        }
        Ok(())
    }
}

impl Findings for PythonWriter {
    fn cells(&mut self, block: Block<'_>, marks: &Bits, _: &Palette) -> Result<usize> {
        Ok(block.marked_symbols(marks).map(|(point, _)| self.point(point)).count())
    }

    fn matches(&mut self, found: &Found<'_>, _: &Palette) -> Result<()> {
        found.hits.iter().for_each(|hit| self.point(hit.at));
        Ok(())
    }
}

/// The matched cells of each row, if they are to be in colour.
struct MarkedRows(Option<Vec<Bits>>);

impl Findings for MarkedRows {
    fn cells(&mut self, block: Block<'_>, marks: &Bits, _: &Palette) -> Result<usize> {
        if let Some(rows) = &mut self.0 {
            for start in (0..block.count).map(|row| row * block.stride) {
                let mut row = Bits::default();
                row.assign(block.width, |col| marks.get(start + col));
                rows.push(row);
            }
        }
        Ok(marks.count())
    }
}
