//! Turns lines that are rows into blocks: where they lie if they are ASCII, and else through a cutter.

use super::{Once, looks};
use crate::board::{CellBuf, CellKind, Cells, Delimiter, Palette};
use crate::error::Result;
use crate::format::cut::{Characters, Fields, Words};
use crate::format::{Event, Reading, Rows};
use crate::scan::{PlainRows, plain_rows};
use crate::text::{Validity, first_line};

/// The tool reads a block again at once, so it should fit the fastest cache.
const BLOCK_BYTES: usize = 1 << 15;
const BLOCK_CELLS: usize = 1 << 13;

/// The way in which a row's text is cut into cells.
pub enum Cutter {
    Characters(Box<Characters>),
    Bytes,
    Words(Box<Words>),
    Fields(Box<Fields>),
}

impl Cutter {
    /// For cells with nothing between them.
    pub fn of_characters(kind: CellKind) -> Self {
        if kind == CellKind::Bytes { Self::Bytes } else { Self::Characters(Box::default()) }
    }

    /// For words with no quotes.
    pub fn of_words(delimiter: Delimiter) -> Self {
        Self::Words(Box::new(Words::new(delimiter, |word| word)))
    }

    /// Appends the cells of a text that holds a whole row.
    pub fn cut(&mut self, text: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        match self {
            _ if text.is_empty() => Ok(Validity::Valid),
            Self::Characters(_) | Self::Bytes if text.is_ascii() && memchr::memchr2(b'\r', b'\n', text).is_none() => {
                cells.extend(Cells::Narrow(text));
                Ok(Validity::Valid)
            }
            Self::Characters(characters) => characters.split(text, palette, cells),
            Self::Bytes => {
                text.chunks(1).for_each(|byte| cells.push(palette.code(byte)));
                Ok(Validity::Valid)
            }
            Self::Words(words) => words.split(text, palette, cells),
            Self::Fields(fields) => fields.split(text, b"", palette, cells),
        }
    }
}

/// The next lines, if they are ASCII rows of one width that can be used where they lie. The first is known to be a row.
#[inline(always)]
pub fn find_block(reading: &Reading) -> Option<PlainRows> {
    let (ready, settings) = (reading.lines.ready(), &reading.settings);
    if !settings.strip && settings.comments.is_empty() {
        // Not `or_else`, whose copy of the result stalls on the stores that made it.
        return match plain_rows(&ready[..ready.len().min(BLOCK_BYTES.max(reading.last_width() + 2))]) {
            Some(rows) => Some(rows),
            None => plain_rows(ready),
        };
    }
    // Few lines at a time: a long run that is cut short would be scanned again and again.
    let mut rows = plain_rows(&ready[..ready.len().min(1024 + reading.last_width())])?;
    let is_row = |line: &[u8]| !settings.is_comment(line) && settings.stripped(line).len() == line.len();
    rows.count = ready.chunks(rows.stride).take(rows.count).take_while(|line| is_row(&line[..rows.width])).count();
    (rows.count > 0).then_some(rows)
}

/// Cuts rows that cannot be used where they lie.
pub struct RowCutter {
    pub cutter: Cutter,
    /// What is known of the next row, if it was cut once and put back. A cutter may tell of a stray byte only once.
    next_validity: Validity,
}

impl RowCutter {
    /// Cuts with `cutter`.
    pub fn new(cutter: Cutter) -> Self {
        Self { cutter, next_validity: Validity::Valid }
    }

    /// Takes the next line, makes its cells those of `reading`, and returns its number.
    pub fn take_row(&mut self, reading: &mut Reading, palette: &mut Palette) -> Result<usize> {
        let line = reading.lines.take_line();
        let text = reading.settings.stripped(reading.lines.bytes(line.text));
        reading.cells.clear();
        let validity =
            self.cutter.cut(text, palette, &mut reading.cells).map_err(|error| error.at_line(line.number))?;
        self.check_validity(validity, line.number, reading);
        Ok(line.number)
    }

    /// Warns of stray bytes in the row that was just cut.
    pub fn check_validity(&mut self, validity: Validity, line: usize, reading: &mut Reading) {
        let validity = validity.max(std::mem::replace(&mut self.next_validity, Validity::Valid));
        reading.check_validity(validity, line);
    }

    /// Delivers the row that is in `reading`, and with it the next ready lines while they are rows like it.
    ///
    /// A tool may stop at any row, so the block ends before a line that could raise a warning or an error. Of the
    /// format's own causes, `is_quiet` must say that a line has none.
    #[inline]
    pub fn deliver(
        &mut self,
        line: usize,
        reading: &mut Reading,
        palette: &mut Palette,
        is_quiet: impl Fn(&[u8]) -> bool,
    ) -> Event {
        let (width, mut count) = (reading.cells.len(), 1);
        // Where widths vary, most tries would be in vain.
        let is_steady = width > 0 && reading.rows() > 1 && width == reading.last_width();
        while is_steady && reading.cells.len() + width <= BLOCK_CELLS && !reading.lines.ready().is_empty() {
            let next = first_line(reading.lines.ready());
            let text = reading.settings.stripped(next.text);
            if text.iter().all(u8::is_ascii_whitespace) || reading.settings.is_comment(next.text) || !is_quiet(text) {
                break;
            }
            let Ok(validity) = self.cutter.cut(text, palette, &mut reading.cells) else { break };
            if reading.cells.len() != (count + 1) * width || reading.minds(validity) {
                self.next_validity = validity;
                break;
            }
            reading.lines.take(next.len, 1);
            count += 1;
        }
        reading.cells.truncate(count * width);
        reading.rows_of_cells(count, line)
    }
}

/// Warns if the next line, a row, has a colour code.
#[inline]
pub fn check_colours(warning: &mut Once, reading: &mut Reading) {
    if warning.is_due() && looks::has_colour_code(reading.lines.peek()) {
        warning.fire();
        let remedy = format!("use --from screen, or --from {} if it is right", reading.layout.format.name);
        reading.warn(reading.lines.number(), "the row has a colour code, which is read as text", remedy);
    }
}

/// Warns if the next line, an input's first row, is wide text with no mark to say so.
pub fn check_encoding(reading: &mut Reading) {
    if reading.boards() == 0 && reading.settings.rows != Rows::Ragged && looks::is_wide_text(reading.lines.peek()) {
        let cause = "the row looks like UTF-16 with no byte order mark, or UTF-32";
        let remedy = "convert the file with iconv, or use --ragged if it is right";
        reading.warn(reading.lines.number(), cause, remedy);
    }
}
