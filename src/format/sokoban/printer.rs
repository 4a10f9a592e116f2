//! Writes Sokoban levels, in the long form.

use super::lines::{classify, expand};
use super::{EMPTY_ROW, is_cell};
use crate::board::{Bits, Cells, Code, Palette};
use crate::error::Result;
use crate::format::common::frame::Role;
use crate::format::common::{Once, first_character, read_back};
use crate::format::text::{TextPrinter, foreign_character};
use crate::format::{Page, Printer, Printing};

/// Makes the printer.
pub fn printer(printing: Printing) -> Box<dyn Printer> {
    let note_warning = Once::only_if(printing.read_back.is_some());
    Box::new(SokobanPrinter { text: TextPrinter::new(printing), note_warning, has_sure_row: false })
}

struct SokobanPrinter {
    text: TextPrinter,
    note_warning: Once,
    /// Whether the board has a row that is one without touching another.
    has_sure_row: bool,
}

fn refuse_foreign(line: &[u8]) -> Result<()> {
    match line.iter().position(|byte| !is_cell(byte)) {
        Some(at) => Err(foreign_character(first_character(&line[at..]))),
        None => Ok(()),
    }
}

fn warn_of_note(warning: &mut Once, page: &mut Page<'_>) {
    if warning.fire() {
        read_back::warn(
            page,
            "will not read back as the same Sokoban row",
            "keep a wall at its ends, or use --to text",
        );
    }
}

impl Printer for SokobanPrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.text.check(code, palette)?;
        if self.text.printing().is_converted { refuse_foreign(palette.text(code)) } else { Ok(()) }
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, page: &mut Page<'_>) -> Result<()> {
        let (row, is_converted) = (row.trim_end(Code::SPACE), self.text.printing().is_converted);
        let (written, marked) = if row.is_empty() { (Cells::Narrow(EMPTY_ROW), None) } else { (row, marked) };
        self.text.inspected_row(written, marked, page, |line, page| {
            if is_converted {
                refuse_foreign(line)?;
            }
            let role = classify(line);
            self.has_sure_row |= role == Role::Row;
            if role == Role::Comment || line == EMPTY_ROW && !row.is_empty() || expand(line) != Ok(None) {
                warn_of_note(&mut self.note_warning, page);
            }
            Ok(())
        })
    }

    fn end(&mut self, page: &mut Page<'_>) -> Result<()> {
        if !std::mem::take(&mut self.has_sure_row) {
            warn_of_note(&mut self.note_warning, page);
        }
        self.text.end(page)
    }
}
