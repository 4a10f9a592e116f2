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
use super::{CellForm, Event, Format, NoteKind, Parser, ParserState, Signature};
use crate::board::{Palette, limits};
use crate::error::{Error, Result};
use crate::text::{LineEnd, Sample, Validity};
use cells::cell_text;
use tables::Table;

/// The format `markdown`. It has no extension, since a `.md` file may well hold a drawn board.
pub static MARKDOWN: Format = Format {
    name: "markdown",
    signature: Signature::Anywhere(recognises),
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

/// Whether a text has a table that is no drawing: its header has a word or its dashes stand free, and it has one rule.
fn recognises(Sample { bytes, .. }: Sample<'_>) -> bool {
    let is_rule = |line: &[u8]| line.contains(&b'-') && line.iter().all(|byte| b" \t>|:-".contains(byte));
    if bytes.find_byte(b'|').is_none() || !bytes.lines().any(is_rule) {
        return false;
    }
    tables::find(bytes).iter().any(|table| {
        let mut lines = table.source.lines();
        let (header, rule) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        let has_word = table.cells(0, header).any(|cell| cell.chars().any(char::is_alphanumeric));
        let stands_free = rule.contains_str("| --") || rule.contains_str("| :-");
        stands_free || has_word && lines.all(|line| line != rule)
    })
}

/// Reads the whole document, since any line can change what the earlier ones are.
fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    let lines = &mut state.lines;
    while lines.extend()? {
        if lines.ready().len() > limits::LINE_BYTES {
            return Err(Error::limit("the Markdown passes the limit of 256 MiB", "cut the table out of it first"));
        }
    }
    let mut tables = tables::find(lines.ready());
    tables.iter_mut().for_each(|table| table.line += lines.number() - 1);
    tables.reverse();
    Ok(Box::new(MarkdownParser { tables, table: None }))
}

struct MarkdownParser {
    /// The tables still to come, the next one last.
    tables: Vec<Table>,
    table: Option<Rc<Table>>,
}

impl Parser for MarkdownParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        if let Some(table) = self.tables.pop_if(|table| self.table.is_none() && table.line == state.lines.number()) {
            let table = Rc::new(table);
            state.head.fields = Some(table.clone());
            self.table = Some(table);
        }
        if let Some(table) = &self.table {
            if state.rows() < table.rows {
                return read_row(table, state, palette);
            }
            self.table = None;
            return Ok(state.end_board());
        }
        if state.lines.ready().is_empty() {
            return Ok(Event::EndOfInput);
        }
        let line = state.lines.take_line();
        let is_crlf = state.lines.bytes(line.text.end..line.text.end + 1) == b"\r";
        let is_last = state.lines.ready().is_empty() && state.lines.lacks_last_end();
        if is_crlf != (state.lines.line_end() == LineEnd::CrLf) && !is_last {
            state.lose(line.number, "this line's end, which differs from the first");
        }
        state.note_text = state.lines.bytes(line.text).to_vec();
        Ok(state.note(NoteKind::Separator))
    }
}

fn read_row(table: &Table, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
    let (row, line) = (state.rows(), state.lines.take_line());
    state.check_validity(Validity::of(state.lines.bytes(line.text.clone())), line.number)?;
    if row == 0 && !state.lines.ready().is_empty() {
        // The line of dashes.
        state.lines.take_line();
    }
    let text = state.lines.bytes(line.text);
    let mut written = table.cell_spans(row, text).into_iter().map(|span| cell_text(&text[span]));
    state.cells.clear();
    for _ in &table.alignments {
        state.cells.push(palette.word_code(&written.next().unwrap_or_default()));
    }
    if written.any(|cell| !cell.is_empty()) {
        let cause = "this row has more cells than the header, and GitHub hides the others";
        let remedy = "write a bar inside a cell as \\|, or add a column to the header";
        return Err(Error::new(cause, remedy).at_line(line.number));
    }
    Ok(state.rows_of_cells(1, line.number))
}
