//! Writes a raster, with each row on one line.

use super::fractions::{LastRows, Signs};
use super::header::{Header, NULL, USUAL_NO_DATA};
use crate::board::{
    Bits, Board, CellKind, Cells, Code, Number, Numeral, Palette, Size, spells_nan, with_decimal_point,
};
use crate::error::{Error, Result, quote};
use crate::format::common::encoder::{CellEncoder, RowEncoder, WordRun};
use crate::format::{Lookahead, Printer, WriteContext, WriteOptions};

/// Makes the printer.
pub fn printer(options: WriteOptions) -> Box<dyn Printer> {
    let lookahead = match &options.layout.raster {
        Some(_) if options.layout.fill().is_empty() => Lookahead::EmptyWords,
        Some(_) => Lookahead::Size,
        None => Lookahead::AllCells,
    };
    let cell_encoder = AscEncoder { fill: options.fill, no_data: USUAL_NO_DATA.into() };
    Box::new(AscPrinter {
        encoder: RowEncoder::new(cell_encoder, b" ", CellKind::Words),
        lookahead,
        adds_no_data: false,
        cols: 0,
        last_rows: LastRows::default(),
    })
}

struct AscPrinter {
    encoder: RowEncoder<AscEncoder>,
    lookahead: Lookahead,
    /// Whether the coming header gets a no-data.
    adds_no_data: bool,
    cols: usize,
    last_rows: LastRows,
}

struct AscEncoder {
    fill: Option<Vec<u8>>,
    no_data: Vec<u8>,
}

impl CellEncoder for AscEncoder {
    fn encode(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()> {
        let mut text = &*palette.text(code);
        if text.is_empty() {
            text = self.fill.as_deref().filter(|fill| !fill.is_empty()).unwrap_or(&self.no_data);
        }
        let is_word = text == NULL || spells_nan(text);
        if !is_word && Numeral::parse(&with_decimal_point(text)).is_none() && Number::parse(text).is_none() {
            let cause = format!("{} is no number, and a raster has only those", quote(text));
            return Err(Error::new(cause, "make it one with gridsub, or use --to csv"));
        }
        out.extend_from_slice(text);
        Ok(())
    }

    fn are_verbatim(&self, words: &WordRun<'_>, _: &Palette) -> bool {
        words.are_numbers()
    }
}

impl Printer for AscPrinter {
    fn lookahead(&self) -> Lookahead {
        self.lookahead
    }

    fn needs_separator(&self) -> bool {
        false
    }

    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.encoder.check(code, palette)
    }

    fn survey(&mut self, board: &Board, context: &mut WriteContext<'_>) -> Result<()> {
        self.adds_no_data = false;
        if context.head.fields::<Header>().is_some_and(|header| header.no_data().is_some()) {
            return Ok(());
        }
        for row in board.rows() {
            self.encoder.row(row, None, context.palette)?;
        }
        let mut texts = board.cells().iter().map(|code| context.palette.text(code));
        let has_empty_word = self.encoder.cell_encoder.fill.is_none() && texts.clone().any(|text| text.is_empty());
        self.adds_no_data = has_empty_word || !board.is_rectangular();
        let usual = Number::parse(USUAL_NO_DATA.as_bytes());
        if self.adds_no_data && texts.any(|text| text.starts_with(b"-") && Number::parse(&text) == usual) {
            let cause = format!("the raster needs a no-data, but has {USUAL_NO_DATA} as a value");
            return Err(Error::new(cause, "give its header a NODATA_value, or name a number with --fill"));
        }
        Ok(())
    }

    fn begin(&mut self, size: Size, context: &mut WriteContext<'_>) -> Result<()> {
        if size.cols == 0 {
            return Err(Error::new("a raster cannot be without columns", "use --to json"));
        }
        let old = context.head.fields::<Header>();
        let mut header = old.map_or(Ok(Header::new(size)), |header| header.updated(size, context.transform))?;
        if std::mem::take(&mut self.adds_no_data) {
            header.add_no_data();
        }
        self.last_rows.begin(header.own_signs());
        self.encoder.cell_encoder.no_data = header.no_data().unwrap_or(USUAL_NO_DATA.as_bytes()).to_vec();
        self.encoder.forget();
        self.cols = size.cols;
        for entry in &header.entries {
            context.out.push(&entry.line());
            context.out.end_line()?;
        }
        Ok(())
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        // GDAL takes a first row that starts with a letter, as `nan` does, for a line of the header.
        let first = row.get(0).map(|code| context.palette.text(code)).filter(|text| !text.is_empty());
        let is_indented = context.row == 0
            && first
                .as_deref()
                .unwrap_or(&self.encoder.cell_encoder.no_data)
                .first()
                .is_some_and(u8::is_ascii_alphabetic);
        let indent: &[u8] = if is_indented { b" " } else { b"" };
        let mut missing = Vec::new();
        for col in row.len()..self.cols {
            missing.extend_from_slice(if col == 0 { b"" } else { b" " });
            missing.extend_from_slice(&self.encoder.cell_encoder.no_data);
        }
        let encoded = self.encoder.row(row, marked, context.palette)?;
        if marked.is_some() {
            // Colour is only for the eye.
            self.last_rows.stop_waiting(context.out)?;
        }
        if !self.last_rows.has_point() {
            return self.last_rows.push(&[indent, encoded.text, &missing].concat(), context.out);
        }
        context.out.push(indent);
        encoded.write(context.out);
        context.out.push(&missing);
        context.out.end_line()
    }

    fn end(&mut self, context: &mut WriteContext<'_>) -> Result<()> {
        self.last_rows.end(context.head.fields::<Header>().map_or(Signs::default(), Header::signs), context.out)
    }
}
