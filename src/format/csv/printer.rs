//! Writes CSV and TSV, with quotes wherever a cell would read back otherwise.

use bstr::ByteSlice;

use super::sniffer::Sniffer;
use super::{CSV, declared_separator};
use crate::board::{Bits, CellKind, Cells, Code, Delimiter, Palette};
use crate::error::{Result, quote};
use crate::format::common::Once;
use crate::format::common::read_back::{self, ReadBack};
use crate::format::common::speller::{SpelledRow, Speller, Spelling};
use crate::format::{Page, Printer, Printing};
use crate::text::{TakenLines, escape, trim_spaces};

/// Makes the printer.
pub fn printer(printing: Printing) -> Box<dyn Printer> {
    let separator = printing.layout.delimiter.as_ref().map_or(&b","[..], Delimiter::as_bytes);
    let is_csv = printing.layout.format == &CSV;
    let spelling = CsvSpelling { separator: separator.to_vec(), printing: printing.clone() };
    Box::new(CsvPrinter {
        speller: Speller::new(spelling, separator, CellKind::Words),
        read_back: ReadBack::new(&printing),
        is_csv,
        will_be_sniffed: Once::only_if(
            is_csv && printing.read_back.is_some_and(|settings| settings.delimiter.is_none()),
        ),
        separator_warning: Once::NEVER,
    })
}

struct CsvPrinter {
    speller: Speller<CsvSpelling>,
    read_back: ReadBack,
    is_csv: bool,
    will_be_sniffed: Once,
    /// Due if the first row does not show the separator.
    separator_warning: Once,
}

impl CsvPrinter {
    /// Tells that a row with a separator is written.
    fn check_separator(&mut self, page: &mut Page<'_>) {
        if self.separator_warning.fire() {
            let remedy = format!("read it back with -d {}", quote(&self.speller.spelling.separator));
            read_back::warn(page, "has a separator that the first row does not show", &remedy);
        }
    }
}

impl Printer for CsvPrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.speller.check(code, palette)
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, page: &mut Page<'_>) -> Result<()> {
        if self.will_be_sniffed.fire() {
            let sniffed = Sniffer::of_line(self.speller.row(row, None, page.palette)?.text).unwrap_or(b',');
            self.separator_warning = Once::only_if(self.speller.spelling.separator != [sniffed]);
        }
        if row.len() > 1 {
            self.check_separator(page);
        }
        let mut spelled = self.speller.row(row, marked, page.palette)?;
        // Alone in its row, an empty field would be a blank line, and a comma would be taken for the separator.
        let shows_comma =
            row.len() == 1 && self.is_csv && !spelled.text.starts_with(b"\"") && spelled.text.contains(&b',');
        let quoted;
        if shows_comma || row.len() == 1 && spelled.text.is_empty() {
            quoted = [b"\"", spelled.text, b"\""].concat();
            spelled = SpelledRow::plain(&quoted);
        }
        if page.is_at_start && self.is_csv && declared_separator(spelled.text).is_some() {
            read_back::warn(page, "will read back as a line that declares the separator", "use --to tsv");
        }
        self.read_back.row(spelled.text, row.len(), page);
        spelled.write(page.out);
        page.out.end_line()
    }

    fn see_copy(&mut self, lines: &TakenLines, page: &mut Page<'_>) {
        // A first row that is copied shows the separator as it did in the input.
        self.will_be_sniffed = Once::NEVER;
        let separator = &self.speller.spelling.separator;
        if self.separator_warning.is_due() && lines.iter().any(|line| line.contains_str(separator)) {
            self.check_separator(page);
        }
    }

    fn end(&mut self, page: &mut Page<'_>) -> Result<()> {
        self.read_back.end(page);
        Ok(())
    }
}

struct CsvSpelling {
    separator: Vec<u8>,
    printing: Printing,
}

impl Spelling for CsvSpelling {
    fn spell(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()> {
        let text = &*self.printing.guarded(palette.text(code), palette);
        if self.needs_quotes(text) {
            escape::quoted(text, |piece| out.extend_from_slice(piece));
        } else {
            out.extend_from_slice(text);
        }
        Ok(())
    }
}

impl CsvSpelling {
    /// Besides RFC 4180's reasons: a reader trims spaces, takes a tab, else `;`, for the separator, and looks for
    /// `sep=` and byte order marks.
    fn needs_quotes(&self, text: &[u8]) -> bool {
        let outranks = |byte: &u8| *byte == b'\t' || *byte == b';' && self.separator == b",";
        text.iter().any(|byte| b"\"\r\n".contains(byte) || outranks(byte))
            || text.contains_str(&self.separator)
            || trim_spaces(text).len() < text.len()
            || text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"sep="))
            || encoding_rs::Encoding::for_bom(text).is_some()
    }
}
