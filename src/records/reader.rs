//! A stream of records: objects line by line, after optional column names, with `#size` lines between boards.

use super::columns::ColumnNames;
use super::fields::unescape;
use super::header::Header;
use super::json::{self, JsonRecord};
use super::objects::ObjectParser;
use super::{foreign, opening};
use crate::board::{Code, Object, Palette, Place, Size, limits};
use crate::error::{Error, Result, quote};
use crate::format::LineRules;
use crate::place::numbers::whole_integer;
use crate::text::Lines;

/// What ends a run of objects.
pub enum Record {
    Size { size: Size, empty: Option<Vec<u8>>, line: usize },
    End,
}

/// An open input of records.
pub struct RecordReader {
    lines: Lines,
    parser: ObjectParser,
    rules: LineRules,
    /// Whether the user can give `--skip` and `--comment`, so that a remedy may name them.
    has_options: bool,
    skipped: usize,
    may_be_header: bool,
    /// The column names, until the first record has been read.
    header: Option<Header>,
    /// The column names after the first record, if each record must be put in order by them.
    reordering: Option<Header>,
}

impl RecordReader {
    /// Opens an input of records. Of the rules, only `skip` and `comments` apply.
    pub fn new(lines: Lines, parser: ObjectParser, rules: LineRules) -> Self {
        Self {
            lines,
            parser,
            rules,
            has_options: false,
            skipped: 0,
            may_be_header: true,
            header: None,
            reordering: None,
        }
    }

    /// Whether every object is drawn as one cell that the user has named.
    pub fn has_mark(&self) -> bool {
        self.parser.mark.is_some()
    }

    /// Lets remedies name `--skip` and `--comment`, where those are about the records and not about a board.
    pub fn offer_options(&mut self) {
        self.has_options = true;
    }

    /// Calls `each` with the objects up to the next `#size` line, or the end.
    pub fn read_objects(
        &mut self,
        palette: &mut Palette,
        mut each: impl FnMut(Object, &mut Palette) -> Result<()>,
    ) -> Result<Record> {
        while self.lines.fill()? {
            if self.lines.number() == 1 {
                self.look_at_start()?;
            }
            if self.may_read_plain() {
                self.read_plain(palette, &mut each)?;
                if self.lines.ready().is_empty() {
                    continue;
                }
            }
            let line = self.lines.number();
            let may_be_no_record = line == 1 && !self.lines.peek().iter().any(|byte| b",;:\t".contains(byte));
            match self.read_line(palette, &mut each) {
                Ok(None) => {}
                Ok(Some(record)) => return Ok(record),
                Err(mut error) => {
                    if may_be_no_record && let Some(hint) = self.parser.hint {
                        error = error.with_hint(hint);
                    }
                    return Err(error.at_line(line));
                }
            }
        }
        self.parser.check_closed().map_err(|error| error.at_line(self.lines.number() - 1))?;
        Ok(Record::End)
    }

    /// Refuses another program's format, unless the user has seen its first line and passes over it. Where places are
    /// names, also settles whether the first line names the columns.
    fn look_at_start(&mut self) -> Result<()> {
        let text = self.lines.peek();
        if self.rules.skip == 0 && !self.rules.is_comment(text) {
            foreign::refuse(text, self.has_options)?;
        }
        let ObjectParser { named, notation, .. } = &mut self.parser;
        if !notation.is_numeric() && opening::take_names(named, &mut self.lines, &self.rules, notation)? {
            self.rules.skip += 1;
        }
        Ok(())
    }

    /// Whether a line needs nothing that [`Self::read_plain`] leaves out.
    fn may_read_plain(&self) -> bool {
        let has_names = self.may_be_header || self.header.is_some() || self.reordering.is_some();
        let passes_over_lines = self.skipped < self.rules.skip || !self.rules.comments.is_empty();
        !has_names && !passes_over_lines && self.parser.notation.is_numeric() && self.parser.open_list.is_none()
    }

    /// The fast path for records as the tools write them: `ROW<tab>COL<tab>SYMBOL`.
    fn read_plain(
        &mut self,
        palette: &mut Palette,
        each: &mut impl FnMut(Object, &mut Palette) -> Result<()>,
    ) -> Result<()> {
        let mark = self.parser.mark.as_deref().map(|mark| palette.code(mark));
        let (ready, first_line) = (self.lines.ready(), self.lines.number());
        let (mut rest, mut line) = (ready, first_line);
        let mut last = Repeat::default();
        while let Some((first, after)) = last.plain_number(rest)
            && let Some((second, after)) = plain_number(after)
            && let [byte, b'\n', after @ ..] = after
            && *byte != b'\t'
            && let Some(symbol) = Code::of_ascii(*byte)
        {
            let place = Place::Pair(self.parser.notation.of_numbers(first, second));
            each(Object { place, symbol: mark.unwrap_or(symbol), line }, palette)
                .map_err(|error| error.at_line(line))?;
            rest = after;
            line += 1;
        }
        self.parser.saw_pair |= line > first_line;
        self.lines.take(ready.len() - rest.len(), line - first_line);
        Ok(())
    }

    fn read_line(
        &mut self,
        palette: &mut Palette,
        each: &mut impl FnMut(Object, &mut Palette) -> Result<()>,
    ) -> Result<Option<Record>> {
        let line = self.lines.take_line();
        let text = self.lines.bytes(line.text);
        let is_numeric = self.parser.notation.is_numeric();
        if let Some(rest) = text.strip_prefix(b"#size ")
            && (is_numeric || opening::is_size_among_names(text))
        {
            self.may_be_header = false;
            return size_line(rest, line.number).map(Some);
        }
        if opening::is_passed_over(text, line.number, &self.rules) {
            return Ok(None);
        }
        if self.skipped < self.rules.skip {
            self.skipped += 1;
        } else if !is_numeric && !opening::is_size_among_names(text) {
            self.parser.parse(text, line.number, palette, each)?;
        } else if text.trim_ascii_start().starts_with(b"{") {
            self.may_be_header = false;
            match json::parse(text)? {
                JsonRecord::Object { row, col, symbol } => {
                    let [first, second] = self.parser.notation.order([row, col]);
                    let place = Place::Pair(self.parser.notation.of_numbers(first, second));
                    let symbol = palette.code(self.parser.symbol(text, &place, symbol.as_deref())?);
                    each(Object { place, symbol, line: line.number }, palette)?;
                }
                JsonRecord::Nothing => {}
                JsonRecord::Size { sides, empty } => {
                    return size_record(Some(sides), empty, text, line.number).map(Some);
                }
            }
        } else if std::mem::take(&mut self.may_be_header) && is_names(text) {
            self.header = Some(Header::read(text, line.number, &mut self.parser.notation)?);
        } else if let Some(header) = self.header.take() {
            let text = text.to_vec();
            self.read_first_record(header, &text, line.number, palette, each)?;
        } else if let Some(header) = &self.reordering {
            self.parser.parse(&header.reorder(text)?, line.number, palette, each)?;
        } else {
            self.parser.parse(text, line.number, palette, each)?;
        }
        Ok(None)
    }

    /// Reads the record under the names, which shows how they are meant.
    fn read_first_record(
        &mut self,
        mut header: Header,
        text: &[u8],
        line: usize,
        palette: &mut Palette,
        each: &mut impl FnMut(Object, &mut Palette) -> Result<()>,
    ) -> Result<()> {
        if is_names(text) {
            let cause = format!("{} is no object, and the names of columns came before it", quote(text));
            let remedy = format!("if line {} is a title, drop it, as with tail -n +{}", header.line, header.line + 1);
            return Err(Error::new(cause, remedy));
        }
        let reordered = header.needs_reordering(text, &mut self.parser).then(|| header.reorder(text)).transpose()?;
        let mut has_coordinates = false;
        self.parser.parse(reordered.as_deref().unwrap_or(text), line, palette, |object, palette| {
            has_coordinates |= matches!(object.place, Place::Pair(_));
            each(object, palette)
        })?;
        let can_skip = self.has_options && reordered.is_none() && header.can_be_skipped();
        if has_coordinates
            && let Some(error) = header.doubt(&self.parser.notation, can_skip.then_some(self.skipped + 1))
        {
            return Err(error);
        }
        self.reordering = reordered.map(|_| header);
        Ok(())
    }
}

/// Whether a line can be the names of columns: it has no number, and is not just the brackets of a list. A digit may
/// be part of a name such as `od600`, if other names say which the coordinates are.
fn is_names(text: &[u8]) -> bool {
    let words = || text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    let has_number = words().any(|word| word.first().is_some_and(u8::is_ascii_digit));
    let may_have_digits = || !has_number && ColumnNames::of_line(text).coordinates().is_some();
    (!text.iter().any(u8::is_ascii_digit) || may_have_digits()) && !matches!(text.trim_ascii(), b"[" | b"[]")
}

/// The first field of the last record. Sorted records repeat it, and guessing so lets the processor run ahead.
#[derive(Default)]
struct Repeat {
    bytes: u64,
    mask: u64,
    len: usize,
    number: isize,
}

impl Repeat {
    #[inline]
    fn plain_number<'a>(&mut self, text: &'a [u8]) -> Option<(isize, &'a [u8])> {
        let bytes = u64::from_le_bytes(*text.first_chunk()?);
        if self.len == 0 || bytes & self.mask != self.bytes {
            let (number, rest) = plain_number(text)?;
            let len = text.len() - rest.len();
            let mask = u64::MAX >> (64 - 8 * len);
            *self = Self { bytes: bytes & mask, mask, len, number };
        }
        Some((self.number, text.get(self.len..)?))
    }
}

/// One to seven digits, and the text after the tab that ends them. All digits are read at once.
#[inline]
fn plain_number(text: &[u8]) -> Option<(isize, &[u8])> {
    let digits = u64::from_le_bytes(*text.first_chunk()?) ^ 0x3030_3030_3030_3030;
    let others = (digits | digits.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
    let len = others.trailing_zeros() as usize / 8;
    if !(1..8).contains(&len) {
        return None;
    }
    let rest = text[len..].strip_prefix(b"\t")?;
    // Each step joins neighbours: digits into pairs, pairs into fours, and those into the number.
    let pairs = (digits << (64 - 8 * len)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as isize, rest))
}

fn size_line(rest: &[u8], line: usize) -> Result<Record> {
    let mut fields = rest.splitn(3, |&byte| byte == b' ');
    let mut side = || whole_integer(fields.next()?);
    let sides = side().zip(side()).map(Into::into);
    size_record(sides, fields.next().map(|field| unescape(field).into_owned()), rest, line)
}

/// Checks the sides of a size, and makes its record. `text` is what the sides were read from.
fn size_record(sides: Option<[isize; 2]>, empty: Option<Vec<u8>>, text: &[u8], line: usize) -> Result<Record> {
    let Some([Ok(rows), Ok(cols)]) = sides.map(|sides| sides.map(usize::try_from)) else {
        return Err(Error::new(format!("{} is not a size", quote(text)), "write #size ROWS COLS EMPTY"));
    };
    if rows.max(cols) > limits::SIDE_CELLS {
        return Err(limits::side_too_long());
    }
    Ok(Record::Size { size: Size { rows, cols }, empty, line })
}
