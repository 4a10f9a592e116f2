//! CSV and TSV fields, with RFC 4180 quotes. Spaces may stand around the quotes, and a stray or unclosed quote is an
//! error instead of a guess.
//!
//! A mask guesses where the fields end: at each separator with an even number of quotes before it. A piece that has
//! been seen before is then one look-up. A new one is read by the plain parser, which also takes over the line where
//! the guess is wrong, as it is after a quote inside a bare field.
//!
//! `csv-core` is not used: it knows no padding around quotes and never reports a stray one. It is also slower. Only to
//! split 10 million small numbers it takes 1.4 times the processor time of all of `gridfind -c`, and twice that time on
//! words of which a quarter are quoted.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::cache::PieceCache;
use super::ends::EndFinder;
use super::runs::{Piece, push_runs};
use super::words::{Padding, Words, trimmed};
use crate::board::{Bits, CellBuf, CellType, Code, Delimiter, Palette, limits};
use crate::error::{Error, Result, quote};
use crate::format::edits::words;
use crate::scan::ByteSet;
use crate::text::{Validity, is_blank, trim_spaces, trim_spaces_start};

/// What to do about a quote that never closes.
pub const OPEN_QUOTE_REMEDY: &str = "close it, write a lone quote as \"\"\"\", or use --from text -d";

/// The spaces that stand around a field, outside any quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    None,
    Padded,
    /// The field has only spaces. It keeps them, unless another field of its row is padded.
    OnlySpaces,
}

#[derive(Clone, Copy)]
struct CsvField {
    code: Code,
    spacing: Spacing,
}

/// The splitter of CSV and TSV. It takes a row a line at a time.
pub struct FieldSplitter {
    parser: FieldParser,
    /// Splits the lines with no quote, if the separator is any run of blanks.
    blank_separated: Option<Words>,
    end_finder: EndFinder,
    quote: ByteSet,
    ends: Bits,
    quotes: Bits,
    cache: PieceCache<CsvField>,
    row: RowSpacing,
}

impl FieldSplitter {
    /// A splitter for fields with this separator.
    pub fn new(delimiter: Delimiter) -> Self {
        let separator = delimiter.as_bytes().to_vec();
        Self {
            end_finder: EndFinder::new(&Delimiter::Text(separator.clone())),
            parser: FieldParser::new(separator),
            blank_separated: (delimiter == Delimiter::Blanks).then(|| Words::new(delimiter, Padding::Kept)),
            quote: ByteSet::from_fn(|byte| byte == b'"'),
            ends: Bits::default(),
            quotes: Bits::default(),
            cache: PieceCache::default(),
            row: RowSpacing::default(),
        }
    }

    /// Whether the last line ended inside quotes, so that its row goes on.
    pub fn is_open(&self) -> bool {
        self.parser.is_open
    }

    /// Appends the fields that end in one line of a row, after those of its earlier lines. An empty line outside quotes
    /// has none. `line_end` goes into a field that stays open. Stray bytes may be reported only the first time that
    /// their field is seen.
    pub fn split(
        &mut self,
        line: &[u8],
        line_end: &[u8],
        palette: &mut Palette,
        cells: &mut CellBuf,
    ) -> Result<Validity> {
        let mut validity = Validity::Valid;
        let mut start = 0;
        if !self.is_open() {
            if line.is_empty() {
                return Ok(validity);
            }
            if let Some(words) = &mut self.blank_separated
                && memchr(b'"', line).is_none()
            {
                return Ok(words.split(line, palette, cells));
            }
            self.row.begin(cells);
            if !self.parser.separator.contains(&b'"') {
                start = self.push_guessed(line, palette, cells, &mut validity)?;
            }
        }
        if start <= line.len() {
            validity = validity.max(Validity::of(&line[start..]));
        }
        while start <= line.len() {
            let Some((field, end)) = self.parser.read(line, start, palette)? else {
                self.parser.keep_open(line_end)?;
                return Ok(validity);
            };
            self.row.push(field, cells);
            start = end + self.parser.separator.len();
        }
        self.row.end(palette, cells);
        Ok(validity)
    }

    /// Appends fields from the start of a line while the mask is right about them. Returns where the next starts.
    fn push_guessed(
        &mut self,
        line: &[u8],
        palette: &mut Palette,
        cells: &mut CellBuf,
        validity: &mut Validity,
    ) -> Result<usize> {
        self.cache.expire(palette);
        self.end_finder.mark(line, &mut self.ends);
        let has_quotes = memchr(b'"', line).is_some();
        if has_quotes {
            self.quote.mask(line, self.quotes.overwrite(line.len()));
            self.ends.clear_between_pairs(&self.quotes);
            self.ends.set(line.len());
        }
        if palette.skips_lookups() {
            *validity = Validity::of(line);
            return self.push_duplicates(line, has_quotes, palette, cells);
        }
        let gap = self.parser.separator.len();
        let mut start = push_runs(line, cells, |start| {
            let end = self.ends.ones_from(start).next()?;
            let field = self.cache.get(line, start..end)?;
            self.row.is_padded |= field.spacing == Spacing::Padded;
            (field.spacing != Spacing::OnlySpaces).then_some(Piece { code: field.code, len: end - start + gap })
        });
        for end in self.ends.ones_from(start) {
            if let Some(field) = self.cache.get(line, start..end) {
                self.row.push(field, cells);
            } else {
                let Some(field) = self.parser.read_guessed(line, start..end, palette)? else { break };
                *validity = Validity::of(&line[start..end]).max(*validity);
                self.cache.insert(line, start..end, field);
                self.row.push(field, cells);
            }
            start = end + gap;
        }
        Ok(start)
    }

    /// Does what [`Self::push_guessed`] does, with no look-up. Only a field with a quote or no word needs the parser.
    #[inline(never)]
    fn push_duplicates(
        &mut self,
        line: &[u8],
        has_quotes: bool,
        palette: &mut Palette,
        cells: &mut CellBuf,
    ) -> Result<usize> {
        let (gap, mut start) = (self.parser.separator.len(), 0);
        if gap == 1 && !has_quotes && memchr(b' ', line).is_none() {
            palette.push_duplicates(line, &self.ends, cells.u32_mut());
            return Ok(line.len() + gap);
        }
        for end in self.ends.ones() {
            let word = trimmed(line, start..end, |&byte| byte == b' ');
            if word.is_empty() && start < end || has_quotes && self.quotes.count_in(start..end) > 0 {
                let Some(field) = self.parser.read_guessed(line, start..end, palette)? else { break };
                self.row.push(field, cells);
            } else {
                self.row.is_padded |= word.len() < end - start;
                cells.push(palette.piece_code(line, word, CellType::Untyped));
            }
            start = end + gap;
        }
        Ok(start)
    }
}

/// What the end of a row must know to settle its fields of only spaces.
#[derive(Default)]
struct RowSpacing {
    is_padded: bool,
    first_cell: usize,
    /// By column, whether the field has only spaces.
    only_spaces: Bits,
}

impl RowSpacing {
    fn begin(&mut self, cells: &CellBuf) {
        self.is_padded = false;
        self.first_cell = cells.len();
        self.only_spaces.reset(0);
    }

    #[inline(always)]
    fn push(&mut self, field: CsvField, cells: &mut CellBuf) {
        match field.spacing {
            Spacing::None => {}
            Spacing::Padded => self.is_padded = true,
            Spacing::OnlySpaces => self.only_spaces.grow_and_set(cells.len() - self.first_cell),
        }
        cells.push(field.code);
    }

    fn end(&self, palette: &mut Palette, cells: &mut CellBuf) {
        if self.is_padded && self.only_spaces.len() > 0 {
            let empty = palette.code(b"");
            for col in self.only_spaces.ones() {
                cells.set(self.first_cell + col, empty);
            }
        }
    }
}

/// The plain parser, which reads one field at a time.
struct FieldParser {
    separator: Vec<u8>,
    /// The text so far of the latest quoted field, whether its quotes are open, and whether spaces stood before them.
    quoted: Vec<u8>,
    is_open: bool,
    is_padded: bool,
}

impl FieldParser {
    fn new(separator: Vec<u8>) -> Self {
        Self { separator, quoted: Vec::new(), is_open: false, is_padded: false }
    }

    /// The field from `start` on, and where its separator or the line's end is. `None` if it goes on in the next line.
    #[inline(never)]
    fn read(&mut self, line: &[u8], start: usize, palette: &mut Palette) -> Result<Option<(CsvField, usize)>> {
        let mut rest = &line[start..];
        if !self.is_open {
            let Some(inside) = self.skip_spaces(rest).strip_prefix(b"\"") else {
                let text = self.up_to_separator(rest);
                return Ok(Some((bare_field(text, palette), start + text.len())));
            };
            self.quoted.clear();
            self.is_open = true;
            self.is_padded = rest[0] == b' ';
            rest = inside;
        }
        let Some(after_quote) = unquote(rest, &mut self.quoted) else { return Ok(None) };
        self.is_open = false;
        rest = self.skip_spaces(after_quote);
        if !rest.is_empty() && !rest.starts_with(&self.separator) {
            let remedy = "double each quote inside a field, or name the separator with -d";
            return Err(Error::new(format!("{} follows a closing quote", quote(rest)), remedy));
        }
        let spacing = if self.is_padded || rest.len() < after_quote.len() { Spacing::Padded } else { Spacing::None };
        Ok(Some((CsvField { code: palette.word_code(&self.quoted), spacing }, line.len() - rest.len())))
    }

    /// The field that is guessed to be this piece of a line, unless it ends elsewhere.
    fn read_guessed(&mut self, line: &[u8], piece: Range<usize>, palette: &mut Palette) -> Result<Option<CsvField>> {
        let read = self.read(line, piece.start, palette)?;
        // If it goes on in the next line, the caller reads it again, and keeps it open.
        self.is_open = false;
        Ok(read.filter(|&(_, end)| end == piece.end).map(|(field, _)| field))
    }

    fn keep_open(&mut self, line_end: &[u8]) -> Result<()> {
        self.quoted.extend_from_slice(line_end);
        if self.quoted.len() > limits::LINE_BYTES {
            return Err(Error::limit(
                "a quote opens here, and its field passes the limit of 256 MiB",
                OPEN_QUOTE_REMEDY,
            ));
        }
        Ok(())
    }

    fn skip_spaces<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        if self.separator.starts_with(b" ") { text } else { trim_spaces_start(text) }
    }

    fn up_to_separator<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        let end = match self.separator[..] {
            [byte] => memchr(byte, text),
            _ => memmem::find(text, &self.separator),
        };
        &text[..end.unwrap_or(text.len())]
    }
}

/// Where each field of a whole row lies, with its quotes and without its padding. `None` if a quote is amiss.
pub fn field_spans(row: &[u8], delimiter: &Delimiter) -> Option<Vec<Range<usize>>> {
    if *delimiter == Delimiter::Blanks && !row.contains(&b'"') {
        return Some(words(row, is_blank));
    }
    let mut parser = FieldParser::new(delimiter.as_bytes().to_vec());
    let (mut spans, mut start, mut is_padded) = (Vec::<Range<usize>>::new(), 0, false);
    while start <= row.len() {
        let field = parser.skip_spaces(&row[start..]);
        let (len, after) = match field.strip_prefix(b"\"") {
            Some(inside) => {
                let after = unquote(inside, &mut parser.quoted)?;
                let rest = Some(parser.skip_spaces(after));
                (field.len() - after.len(), rest.filter(|rest| rest.is_empty() || rest.starts_with(&parser.separator))?)
            }
            None => {
                let text = parser.up_to_separator(field);
                (trim_spaces(text).len(), &field[text.len()..])
            }
        };
        let (first, end) = (row.len() - field.len(), row.len() - after.len());
        is_padded |= len > 0 && len < end - start;
        spans.push(first..first + len);
        start = end + parser.separator.len();
    }
    if !is_padded {
        // Then a field of only spaces is those spaces.
        let mut start = 0;
        for span in &mut spans {
            span.start = std::mem::replace(&mut start, span.end + parser.separator.len());
        }
    }
    Some(spans)
}

fn bare_field(text: &[u8], palette: &mut Palette) -> CsvField {
    let word = trim_spaces(text);
    if word.len() == text.len() {
        CsvField { code: palette.word_code(word), spacing: Spacing::None }
    } else if word.is_empty() {
        CsvField { code: palette.word_code(text), spacing: Spacing::OnlySpaces }
    } else {
        CsvField { code: palette.word_code(word), spacing: Spacing::Padded }
    }
}

/// Appends the text up to the closing quote, and returns what follows that quote, if there is one.
pub fn unquote<'a>(mut text: &'a [u8], field: &mut Vec<u8>) -> Option<&'a [u8]> {
    while let Some(at) = memchr(b'"', text) {
        if text.get(at + 1) != Some(&b'"') {
            field.extend_from_slice(&text[..at]);
            return Some(&text[at + 1..]);
        }
        field.extend_from_slice(&text[..=at]);
        text = &text[at + 2..];
    }
    field.extend_from_slice(text);
    None
}
