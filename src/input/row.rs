//! Turns the line of a row into cells, in the way that the layout asks for.

use super::csv::{self, Fields, Sniffer};
use super::lines::{FirstLine, Line, first_line};
use crate::format::cut::{Characters, Words};

use super::{Lines, Listener, Settings, Validity};
use crate::board::{CellBuf, CellKind, Delimiter, Layout, Palette, limits};
use crate::error::Result;

pub enum RowCutter {
    Characters(Box<Characters>),
    Bytes,
    Words(Words),
    /// CSV and TSV.
    Fields(Box<Fields>),
}

impl RowCutter {
    pub fn new(layout: &Layout) -> Self {
        match layout.delimiter.clone() {
            Some(delimiter) if layout.format.has_quotes() => Self::Fields(Box::new(Fields::new(delimiter))),
            Some(delimiter) => Self::Words(Words::new(delimiter, |word| word)),
            None if layout.kind == CellKind::Bytes => Self::Bytes,
            None => Self::Characters(Box::default()),
        }
    }

    /// Cuts a line that holds a whole row with no quotes in it.
    pub fn cut(&mut self, text: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        match self {
            _ if text.is_empty() => Ok(Validity::Valid),
            Self::Characters(characters) => characters.split(text, palette, cells),
            Self::Bytes => {
                text.chunks(1).for_each(|byte| cells.push(palette.code(byte)));
                Ok(Validity::Valid)
            }
            Self::Words(words) => words.split(text, palette, cells),
            Self::Fields(fields) => fields.split(text, b"", palette, cells),
        }
    }

    /// Cuts the row that starts with `line`, and takes further lines if a quoted field needs them.
    pub fn read(
        &mut self,
        mut line: Line,
        lines: &mut Lines,
        settings: &Settings,
        palette: &mut Palette,
        cells: &mut CellBuf,
        listener: &mut dyn Listener,
    ) -> Result<Validity> {
        let Self::Fields(fields) = self else {
            return self.cut(settings.stripped(lines.bytes(line.text)), palette, cells);
        };
        let mut worst = Validity::Valid;
        loop {
            let text = settings.stripped(lines.bytes(line.text.clone()));
            let is_crlf = lines.bytes(line.text.end..line.text.end + 1) == b"\r";
            let line_end: &[u8] = if is_crlf { b"\r\n" } else { b"\n" };
            worst = worst.max(fields.split(text, line_end, palette, cells)?);
            if !fields.is_open() {
                return Ok(worst);
            }
            if !lines.fill(listener)? {
                return Err(csv::unclosed_quote());
            }
            line = lines.take_line();
        }
    }
}

/// The separator of the CSV row that starts at the next line, if it has one. Nothing is taken.
pub fn sniff_separator(lines: &mut Lines, listener: &mut dyn Listener) -> Result<Option<Delimiter>> {
    let (mut sniffer, mut seen) = (Sniffer::default(), 0);
    while seen < lines.ready().len() || seen < limits::LINE_BYTES && lines.extend(listener)? {
        let FirstLine { text, len } = first_line(&lines.ready()[seen..]);
        if !sniffer.feed(text) {
            break;
        }
        seen += len;
    }
    Ok(sniffer.separator().map(Delimiter::byte))
}
