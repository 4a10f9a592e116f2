//! A small sink for each form of `gridfind`'s output. Each sets `has_found` once a board has had a match.

use crate::board::{Bits, Block, Board, Palette, Transform};
use crate::error::Result;
use crate::ops::search::{Caption, Finder, Findings, Found, OnlyCount};
use crate::records::{PythonWriter, RecordWriter, Value};
use crate::stream::{Context, Flow, RowSink, board_title};

#[inline]
fn flow(finder: &Finder) -> Flow {
    if finder.is_spent() { Flow::EnoughOfBoard } else { Flow::More }
}

/// Reads only as far as an input's first match.
pub struct FirstMatch<'a> {
    /// What follows the input's name, if that is printed.
    pub name_end: Option<u8>,
    pub has_found: &'a mut bool,
}

impl RowSink<Finder> for FirstMatch<'_> {
    fn rows(&mut self, finder: &mut Finder, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        finder.feed(block, cx.palette, &mut OnlyCount)?;
        Ok(if finder.is_spent() { Flow::EnoughOfInput } else { Flow::More })
    }

    fn end_board(&mut self, finder: &mut Finder, cx: &mut Context<'_>) -> Result<Flow> {
        if finder.end_board(cx.palette, &mut OnlyCount)? == 0 {
            return Ok(Flow::More);
        }
        *self.has_found = true;
        if let Some(end) = self.name_end {
            cx.console.print([cx.input.name(), &[end]].concat())?;
        }
        Ok(Flow::EnoughOfInput)
    }
}

/// Prints the number of matches in each board.
pub struct Counts<'a> {
    pub has_found: &'a mut bool,
}

impl RowSink<Finder> for Counts<'_> {
    #[inline]
    fn rows(&mut self, finder: &mut Finder, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        finder.feed(block, cx.palette, &mut OnlyCount)?;
        Ok(flow(finder))
    }

    #[inline]
    fn end_board(&mut self, finder: &mut Finder, cx: &mut Context<'_>) -> Result<Flow> {
        let count = finder.end_board(cx.palette, &mut OnlyCount)?;
        *self.has_found |= count > 0;
        cx.records.record(&[Value::Number(count)])?;
        Ok(Flow::More)
    }
}

/// Prints a record for each match, or for each matched cell.
pub struct Records<'a> {
    pub has_found: &'a mut bool,
}

impl RowSink<Finder> for Records<'_> {
    #[inline]
    fn rows(&mut self, finder: &mut Finder, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        finder.feed(block, cx.palette, cx.records)?;
        Ok(flow(finder))
    }

    #[inline]
    fn end_board(&mut self, finder: &mut Finder, cx: &mut Context<'_>) -> Result<Flow> {
        *self.has_found |= finder.end_board(cx.palette, cx.records)? > 0;
        Ok(Flow::More)
    }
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

/// Prints the places in each board as one Python list.
pub struct PythonList<'a> {
    pub list: PythonWriter,
    pub has_found: &'a mut bool,
}

impl RowSink<Finder> for PythonList<'_> {
    fn begin_board(&mut self, _: &mut Finder, cx: &mut Context<'_>) -> Result<()> {
        self.list.notation = cx.records.style().notation.clone();
        Ok(())
    }
    fn rows(&mut self, finder: &mut Finder, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        finder.feed(block, cx.palette, &mut self.list)?;
        Ok(flow(finder))
    }

    fn end_board(&mut self, finder: &mut Finder, cx: &mut Context<'_>) -> Result<Flow> {
        *self.has_found |= finder.end_board(cx.palette, &mut self.list)? > 0;
        self.list.end_list()?;
        Ok(Flow::More)
    }

    fn no_board(&mut self, _: &mut Context<'_>) -> Result<()> {
        self.list.end_list()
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

/// Prints each board that has a match.
pub struct ShownBoards<'a> {
    pub has_color: bool,
    pub has_titles: bool,
    pub has_found: &'a mut bool,
}

impl ShownBoards<'_> {
    /// Searches a board, and prints it if it has a match.
    pub fn show(&mut self, board: &Board, finder: &mut Finder, cx: &mut Context<'_>) -> Result<()> {
        let mut marks = MarkedRows(self.has_color.then(Vec::new));
        for block in board.blocks() {
            finder.feed(block, cx.palette, &mut marks)?;
        }
        if finder.end_board(cx.palette, &mut marks)? == 0 {
            return Ok(());
        }
        *self.has_found = true;
        if self.has_titles {
            let number = cx.input.has_many_boards().then_some(cx.input.board_number());
            cx.write_title(format!("{}:", board_title(cx.input.name(), number)).as_bytes())?;
        }
        cx.begin_result(Some(board.size()), Transform::NONE)?;
        cx.write_all_rows(board, &marks.0.unwrap_or_default())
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
