//! Writes CSV and TSV, with quotes wherever a cell would read back otherwise.

use bstr::ByteSlice;

use super::{CSV, Occupancy, may_be_title};
use crate::board::{Bits, Board, CellKind, Cells, Code, Delimiter, Numeral, Palette};
use crate::error::Result;
use crate::format::common::encoder::{CellEncoder, RowEncoder, WordRun};
use crate::format::{Lookahead, Margins, Printer, WriteContext, WriteOptions};
use crate::scan::ByteSet;
use crate::text::{SAMPLE_BYTES, escape, trim_spaces};

/// Makes the printer.
pub fn printer(options: WriteOptions) -> Box<dyn Printer> {
    let separator = options.layout.delimiter.as_ref().map_or(&b","[..], Delimiter::as_bytes);
    let special =
        ByteSet::from_fn(|byte| !byte.is_ascii_graphic() || b"\",;=".contains(&byte) || separator.contains(&byte));
    let cell_encoder = CsvEncoder { separator: separator.to_vec(), special, options: options.clone() };
    Box::new(CsvPrinter {
        encoder: RowEncoder::new(cell_encoder, separator, CellKind::Words),
        is_csv: options.layout.format == &CSV,
        marks_missing_corner: options.layout.marks_missing_corner,
        separator: separator.to_vec(),
        margins: options.layout.margins.clone(),
        written: Occupancy::default(),
        fields_written: 0,
        quoting: Quoting::default(),
    })
}

struct CsvPrinter {
    encoder: RowEncoder<CsvEncoder>,
    is_csv: bool,
    marks_missing_corner: bool,
    separator: Vec<u8>,
    margins: Margins,
    /// The first rows of the output, as many as a sample can hold, and the number of their fields.
    written: Occupancy,
    fields_written: usize,
    quoting: Quoting,
}

/// The empty words that are written as `""`, since a reader would else take them for no cells.
#[derive(Clone, Copy, Default)]
struct Quoting {
    /// Whether to quote the first word, and the last, of the board's first row.
    first_start: bool,
    first_end: bool,
    /// Whether to quote the first word of each row that has only empty words.
    empty_rows: bool,
}

fn is_filled(code: Code, palette: &Palette) -> bool {
    !palette.text(code).is_empty()
}

impl CsvPrinter {
    /// Whether a word that is alone in its row would be split in two, if it had no quotes.
    fn shows_separator(&self, text: &[u8]) -> bool {
        let is_cell = |word: &[u8]| CellKind::Characters.is_character(word) || Numeral::parse(word).is_some();
        let is_spaced_out = text.contains(&b' ') && text.fields().all(is_cell);
        let has_separator = text.find_byteset(if self.is_csv { &b",|"[..] } else { b",;|" }).is_some();
        !text.starts_with(b"\"") && (has_separator || is_spaced_out)
    }

    /// Writes labels that have no corner as R does, each in quotes.
    fn write_quoted(&self, labels: Cells<'_>, context: &mut WriteContext<'_>) -> Result<()> {
        for (col, code) in labels.iter().enumerate() {
            context.out.push(if col == 0 { &self.margins.indent } else { &self.separator });
            escape::quoted(&context.palette.text(code), |piece| context.out.push(piece));
        }
        context.out.push(&self.margins.ending);
        context.out.end_line()
    }
}

impl Printer for CsvPrinter {
    fn lookahead(&self) -> Lookahead {
        Lookahead::EmptyEdges
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.encoder.check(code, palette)
    }

    fn survey(&mut self, board: &Board, context: &mut WriteContext<'_>) -> Result<()> {
        let (mut all, palette) = (self.written.clone(), context.palette);
        for row in board.rows().take(1 + SAMPLE_BYTES / board.size().cols.max(1)) {
            all.add(row.iter().map(|code| is_filled(code, palette)));
        }
        self.quoting.empty_rows = all.drops_empty_rows();
        if context.row > 0 || !board.has_rows() {
            return Ok(());
        }
        let first = board.row(0);
        let has_only_first = first.len() > 1 && first.iter().skip(1).all(|code| !is_filled(code, palette));
        let is_title = has_only_first && may_be_title(&palette.text(first.at(0))) && all.drops_empty_rows();
        // A separator at the end of each row is known only beside a last column that has a word.
        if self.margins.ending == self.separator && !(all.drops_empty_rows() && all.reach == all.width) {
            self.margins.ending.clear();
        }
        self.quoting.first_end =
            is_title || all.drops_last_column() || all.reach < 2 && all.width == 2 || all.reach == 0;
        self.quoting.first_start = self.separator == b"\t" && !all.has_first_column && all.reach == all.width;
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        let is_empty = |code| !is_filled(code, context.palette);
        if context.lacks_corner() && self.marks_missing_corner && !row.get(0).is_none_or(is_empty) {
            return self.write_quoted(row, context);
        }
        if self.fields_written < SAMPLE_BYTES {
            self.fields_written += row.len();
            self.written.add(row.iter().take(SAMPLE_BYTES).map(|code| !is_empty(code)));
        }
        let Quoting { first_start, first_end, empty_rows } = self.quoting;
        (self.quoting.first_start, self.quoting.first_end) = (false, false);
        let is_lone = row.len() == 1 && self.shows_separator(&context.palette.text(row.at(0)));
        let encoded = self.encoder.row(row, marked, context.palette)?;
        let is_lone = is_lone && !encoded.text.starts_with(b"\"");
        let quotes_end = first_end && row.len() > 1 && is_empty(row.at(row.len() - 1));
        let quotes_start = row.get(0).is_some_and(is_empty)
            && (row.len() == 1 || first_start || empty_rows && !quotes_end && row.iter().all(is_empty));
        if !self.margins.indent.is_empty() {
            context.out.push(&self.margins.indent);
        }
        if quotes_start || is_lone {
            context.out.push(if is_lone { b"\"" } else { b"\"\"" });
        }
        encoded.write(context.out);
        if quotes_end || is_lone {
            context.out.push(if is_lone { b"\"" } else { b"\"\"" });
        }
        if !self.margins.ending.is_empty() && row.len() > 1 {
            context.out.push(&self.margins.ending);
        }
        context.out.end_line()
    }
}

struct CsvEncoder {
    separator: Vec<u8>,
    /// A word with none of these bytes needs no quotes.
    special: ByteSet,
    options: WriteOptions,
}

impl CellEncoder for CsvEncoder {
    fn encode(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()> {
        let cell = palette.text(code);
        let text = &*self.options.guarded(&cell, palette);
        if text.iter().any(|&byte| self.special.contains(byte)) && self.needs_quotes(text) {
            escape::quoted(text, |piece| out.extend_from_slice(piece));
        } else {
            out.extend_from_slice(text);
        }
        Ok(())
    }

    fn are_verbatim(&self, words: &WordRun<'_>, _: &Palette) -> bool {
        self.options.guard.is_none() && words.lack(&self.special) || words.are_numbers()
    }
}

impl CsvEncoder {
    /// Whether a word needs quotes. Besides RFC 4180's reasons, a reader trims spaces, ranks separators in the order
    /// tab, `;`, `,`, `|`, and looks for `sep=` and byte order marks.
    fn needs_quotes(&self, text: &[u8]) -> bool {
        let outranks =
            |byte: &u8| matches!((byte, &self.separator[..]), (b'\t', _) | (b';', b"," | b"|") | (b',', b"|"));
        text.iter().any(|byte| b"\"\r\n".contains(byte) || outranks(byte))
            || text.contains_str(&self.separator)
            || trim_spaces(text).len() < text.len()
            || text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"sep="))
            || encoding_rs::Encoding::for_bom(text).is_some()
    }
}
