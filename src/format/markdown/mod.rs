//! The tables of GitHub's Markdown. Each is a board, and all other lines are notes.

mod cells;
mod edit;
mod markup;
mod outline;
mod printer;
mod tables;

use std::rc::Rc;

use bstr::ByteSlice;

use super::edits::Editing;
use super::{CellForm, Event, Format, NoteKind, Parser, Reading, Remark};
use crate::board::{Palette, limits};
use crate::error::{Error, Result};
use crate::text::{Input, LineEnd, Validity};
use tables::Table;

/// Only `--from` chooses it, since a `.md` file may well hold a drawn board.
pub static MARKDOWN: Format = Format {
    name: "markdown",
    cells: CellForm::Words,
    is_collection: true,
    may_have_labels: true,
    has_prose: true,
    editing: |_| Editing::Cell(edit::edit),
    guard: Some(markup::guard),
    parser,
    printer: printer::printer,
    ..Format::PLAIN
};

/// Says so if text that is not read as Markdown starts with a table that has a letter, or is a `.md` file with a table.
pub(super) fn look_for_table(reading: &mut Reading, input: &Input) -> Result<()> {
    const MOST_BYTES: usize = 1 << 20;
    let (lines, is_named) = (&mut reading.lines, input.extension().is_some_and(|end| end.eq_ignore_ascii_case(b"md")));
    if is_named {
        while lines.ready().len() < MOST_BYTES && lines.extend()? {}
    } else {
        // A table's first line has a bar, and its second a dash.
        let first_len = match lines.look_ahead(0)? {
            Some(first) if memchr::memchr(b'|', first.text).is_some() => first.len,
            _ => return Ok(()),
        };
        if !lines.look_ahead(first_len)?.is_some_and(|second| second.text.contains(&b'-')) {
            return Ok(());
        }
    }
    let text = &lines.ready()[..lines.ready().len().min(MOST_BYTES)];
    let starts_text = |table: &Table| table.line == 1 && table.source.chars().any(char::is_alphabetic);
    if let Some(table) = tables::find(text).first().filter(|table| is_named || starts_text(table)) {
        let remedy = "use --from markdown, or --from text if it is right";
        let hint = Error::new("a Markdown table starts here, but is read as plain text", remedy);
        reading.remarks.push(Remark::Hint(hint.at_line(table.line)));
    }
    Ok(())
}

/// Reads the whole document, since any line can change what the earlier ones are.
fn parser(reading: &mut Reading) -> Result<Box<dyn Parser>> {
    let lines = &mut reading.lines;
    while lines.extend()? {
        if lines.ready().len() > limits::LINE_BYTES {
            return Err(Error::limit("the Markdown passes the limit of 256 MiB", "cut the table out of it first"));
        }
    }
    let mut tables = tables::find(lines.ready());
    tables.reverse();
    Ok(Box::new(MarkdownParser { tables, table: None }))
}

struct MarkdownParser {
    /// Those to come, the next one last.
    tables: Vec<Table>,
    table: Option<Rc<Table>>,
}

impl Parser for MarkdownParser {
    fn next(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<Event> {
        if let Some(table) = self.tables.pop_if(|table| self.table.is_none() && table.line == reading.lines.number()) {
            let table = Rc::new(table);
            reading.head.fields = Some(table.clone());
            self.table = Some(table);
        }
        if let Some(table) = &self.table {
            if reading.rows() < table.rows() {
                return Ok(read_row(table, reading, palette));
            }
            self.table = None;
            return Ok(reading.end_board());
        }
        if reading.lines.ready().is_empty() {
            return Ok(Event::EndOfInput);
        }
        let line = reading.lines.take_line();
        let is_crlf = reading.lines.bytes(line.text.end..line.text.end + 1) == b"\r";
        let is_last = reading.lines.ready().is_empty() && reading.lines.lacks_last_end();
        if is_crlf != (reading.lines.line_end() == LineEnd::CrLf) && !is_last {
            reading.lose(line.number, "this line's end, which differs from the first");
        }
        reading.note_text = reading.lines.bytes(line.text).to_vec();
        Ok(reading.note(NoteKind::Separator))
    }
}

fn read_row(table: &Table, reading: &mut Reading, palette: &mut Palette) -> Event {
    let (row, line) = (reading.rows(), reading.lines.take_line());
    reading.check_validity(Validity::of(reading.lines.bytes(line.text)), line.number);
    if row == 0 && !reading.lines.ready().is_empty() {
        // The line of dashes.
        reading.lines.take_line();
    }
    if table.first_long_row == Some(row) {
        let cause = "this row has more cells than the header, and the others are left out, as GitHub hides them";
        reading.warn(line.number, cause, "write a bar inside a cell as \\|, or add a column to the header");
    }
    reading.cells.clear();
    table.row(row).for_each(|cell| reading.cells.push(palette.code(cell)));
    reading.rows_of_cells(1, line.number)
}
