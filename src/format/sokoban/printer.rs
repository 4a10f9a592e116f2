//! Writes Sokoban levels, in the long form.

use super::{EMPTY_ROW, is_cell};
use crate::board::{Bits, Cells, Code, Palette};
use crate::error::{Error, Result, quote};
use crate::format::common::first_character;
use crate::format::text::TextPrinter;
use crate::format::{Printer, WriteContext, WriteOptions};

/// Makes the printer.
pub fn printer(options: WriteOptions) -> Box<dyn Printer> {
    Box::new(SokobanPrinter { text: TextPrinter::new(options) })
}

struct SokobanPrinter {
    text: TextPrinter,
}

/// Refuses a character that the format does not have, where the user has chosen the format.
fn refuse_foreign(line: &[u8]) -> Result<()> {
    let Some(at) = line.iter().position(|byte| !is_cell(byte)) else { return Ok(()) };
    let cause = format!("{} could make its row a note in this format", quote(first_character(&line[at..])));
    Err(Error::new(cause, "use --to text"))
}

impl Printer for SokobanPrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.text.check(code, palette)?;
        if self.text.options().is_converted { refuse_foreign(&palette.text(code)) } else { Ok(()) }
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        let (row, is_converted) = (row.trim_end(Code::SPACE), self.text.options().is_converted);
        let (written, marked) = if row.is_empty() { (Cells::U8(EMPTY_ROW), None) } else { (row, marked) };
        self.text.inspected_row(
            written,
            marked,
            context,
            |line| if is_converted { refuse_foreign(line) } else { Ok(()) },
        )
    }
}
