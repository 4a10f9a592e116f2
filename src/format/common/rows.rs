//! Turns lines that are rows into blocks. Rows of ASCII characters are lent where they lie, and others are split.

use super::frame::as_rows;
use crate::board::{CellBuf, CellKind, Cells, Delimiter, Palette};
use crate::error::{Error, Result, counted};
use crate::format::split::{Characters, FieldSplitter, Padding, Seeker, Words, quoted_word_spans, unquoted};
use crate::format::{Event, Forbidden, ParserState};
use crate::scan::{PlainRows, plain_rows};
use crate::text::{Validity, first_line, has_escape_sequence, is_blank, not_text};

/// The tool reads a block again at once, so it should fit the fastest cache. The size is no power of two, since masks
/// would then lie whole pages apart, and copying between those is slow.
const BLOCK_BYTES: usize = (1 << 15) - 512;
const BLOCK_CELLS: usize = 1 << 13;

/// The way in which a row's text is split into cells.
pub enum Splitter {
    Characters(Box<Characters>),
    Bytes,
    Words(Box<Words>),
    /// Words between blanks, which may stand in quotes.
    QuotedWords(Box<Words>),
    Fields(Box<FieldSplitter>),
}

impl Splitter {
    /// The splitter for cells with nothing between them.
    pub fn of_characters(kind: CellKind) -> Self {
        if kind == CellKind::Bytes { Self::Bytes } else { Self::Characters(Box::default()) }
    }

    /// The splitter for words. Only words between blanks can have quotes.
    pub fn of_words(delimiter: Delimiter, has_quotes: bool) -> Self {
        let words = Box::new(Words::new(delimiter, Padding::Kept));
        if has_quotes { Self::QuotedWords(words) } else { Self::Words(words) }
    }

    /// Appends the cells of a text that holds a whole row.
    pub fn split(&mut self, text: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        match self {
            _ if text.is_empty() => Ok(Validity::Valid),
            Self::Characters(_) | Self::Bytes if text.is_ascii() && memchr::memchr2(b'\r', b'\n', text).is_none() => {
                cells.extend(Cells::U8(text));
                Ok(Validity::Valid)
            }
            Self::Characters(characters) => Ok(characters.split(text, palette, cells)),
            Self::Bytes => {
                text.chunks(1).for_each(|byte| cells.push(palette.code(byte)));
                Ok(Validity::Valid)
            }
            Self::QuotedWords(_) if text.contains(&b'"') => {
                quoted_word_spans(text)
                    .into_iter()
                    .for_each(|span| cells.push(palette.word_code(&unquoted(&text[span]))));
                Ok(Validity::of(text))
            }
            Self::Words(words) | Self::QuotedWords(words) => Ok(words.split(text, palette, cells)),
            Self::Fields(fields) => fields.split(text, b"", palette, cells),
        }
    }
}

/// The next lines, if they are ASCII rows of one width that can be used where they lie. The first is known to be a row.
#[inline(always)]
pub fn find_block(state: &ParserState) -> Option<PlainRows> {
    let mut rows = equally_long_lines(state)?;
    if state.has_titles() || !state.planned_roles().is_empty() {
        let mut lines = state.lines.ready().chunks(rows.stride).take(rows.count).enumerate().skip(1);
        rows.count = lines
            .find(|(index, line)| state.may_be_note(*index, &line[..rows.width]))
            .map_or(rows.count, |(index, _)| index);
    }
    let has_spare_blanks = || {
        state.lines.ready()[..rows.width].ends_with(b" ") && state.width_limit().is_some_and(|most| rows.width > most)
    };
    (state.layout.margins.is_empty() && !has_spare_blanks()).then_some(rows)
}

#[inline(always)]
fn equally_long_lines(state: &ParserState) -> Option<PlainRows> {
    let (ready, rules) = (state.lines.ready(), &state.rules);
    if !rules.strip && rules.comments.is_empty() {
        // Not `or_else`, whose copy of the result stalls on the stores that made it.
        return match plain_rows(&ready[..ready.len().min(BLOCK_BYTES.max(state.last_width() + 2))]) {
            Some(rows) => Some(rows),
            None => plain_rows(ready),
        };
    }
    // Few lines at a time: a long run that is cut short would be scanned again and again.
    let mut rows = plain_rows(&ready[..ready.len().min(1024 + state.last_width())])?;
    let is_row = |line: &[u8]| !rules.is_comment(line) && rules.stripped(line).len() == line.len();
    rows.count = ready.chunks(rows.stride).take(rows.count).take_while(|line| is_row(&line[..rows.width])).count();
    (rows.count > 0).then_some(rows)
}

/// Splits rows that cannot be used where they lie.
pub struct RowSplitter {
    pub splitter: Splitter,
    /// A quicker splitter for most lines, if the tool only looks for one word.
    pub seeker: Option<Seeker>,
    /// What is known of the next row, if it was split once and put back. A splitter may report a stray byte only once.
    next_validity: Validity,
}

impl RowSplitter {
    /// Splits with `splitter`.
    pub fn new(splitter: Splitter) -> Self {
        Self { splitter, seeker: None, next_validity: Validity::Valid }
    }

    #[inline]
    fn split(&mut self, text: &[u8], palette: &mut Palette, cells: &mut CellBuf) -> Result<Validity> {
        if self.seeker.as_mut().is_some_and(|seeker| seeker.split(text, palette, cells)) {
            return Ok(Validity::Valid);
        }
        self.splitter.split(text, palette, cells)
    }

    /// Takes the next line, makes its cells those of `state`, and returns its number.
    pub fn take_row(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<usize> {
        check_controls(state)?;
        let line = state.lines.take_line();
        let text = state.row_text(state.lines.bytes(line.text));
        state.cells.clear();
        let validity = self.split(text, palette, &mut state.cells).map_err(|error| error.at_line(line.number))?;
        self.check_row(validity, line.number, state, palette)?;
        Ok(line.number)
    }

    /// Checks the row that was just split, and drops the blanks that make it wider than the others.
    pub fn check_row(
        &mut self,
        validity: Validity,
        line: usize,
        state: &mut ParserState,
        palette: &Palette,
    ) -> Result<()> {
        let validity = validity.max(std::mem::replace(&mut self.next_validity, Validity::Valid));
        state.check_validity(validity, line)?;
        let Some(most) = state.width_limit().filter(|&most| state.cells.len() > most) else { return Ok(()) };
        let spare = state.cells.cells().slice(most..usize::MAX).iter().rev();
        let blanks = spare.take_while(|&code| palette.text(code).iter().all(|&byte| is_blank(byte))).count();
        state.cells.truncate(state.cells.len() - blanks);
        state.respells_lines |= blanks > 0;
        if state.cells.len() > most && state.dialect.plan.as_ref().is_some_and(|plan| plan.is_even) {
            return Err(long_row(state.cells.len(), most, state.layout.delimiter.as_ref()).at_line(line));
        }
        Ok(())
    }

    /// Delivers the row that is in `state`, and with it the next ready lines while they are rows like it.
    ///
    /// A tool may stop at any row, so the block ends before a line that could raise an error. `is_simple` says
    /// whether a line is free of the format's own causes of errors.
    #[inline]
    pub fn deliver(
        &mut self,
        line: usize,
        state: &mut ParserState,
        palette: &mut Palette,
        is_simple: impl Fn(&[u8]) -> bool,
    ) -> Event {
        let mut cells = std::mem::take(&mut state.cells);
        let (width, mut count) = (cells.len(), 1);
        let separator = state.layout.delimiter.as_ref().map_or(b' ', |delimiter| delimiter.as_bytes()[0]);
        // Where widths vary, most tries would be in vain.
        let is_steady = width > 0 && state.rows() > 1 && width == state.last_width();
        while is_steady && cells.len() + width <= BLOCK_CELLS && !state.lines.ready().is_empty() {
            let next = first_line(state.lines.ready());
            let text = state.row_text(next.text);
            let may_be_note = text.iter().all(|&byte| byte.is_ascii_whitespace() || byte == separator)
                || state.rules.is_comment(next.text)
                || state.may_be_note(0, text);
            if may_be_note || !is_simple(text) {
                break;
            }
            let Ok(validity) = self.split(text, palette, &mut cells) else { break };
            if cells.len() != (count + 1) * width || state.minds(validity) {
                self.next_validity = validity;
                break;
            }
            state.lines.take(next.len, 1);
            count += 1;
        }
        cells.truncate(count * width);
        state.cells = cells;
        state.rows_of_cells(count, line)
    }
}

/// Refuses the next line, a row, if it has a control that the dialect forbids.
#[inline]
pub fn check_controls(state: &ParserState) -> Result<()> {
    let Forbidden { nul, escapes } = state.dialect.forbidden;
    if !nul && !escapes {
        return Ok(());
    }
    let text = state.lines.peek();
    let error = match memchr::memchr2(0, 0x1b, text) {
        Some(_) if nul && text.contains(&0) => not_text("a NUL"),
        Some(_) if escapes && has_escape_sequence(text) => colour_code(state.layout.format.name),
        _ => return Ok(()),
    };
    Err(error.at_line(state.lines.number()))
}

/// The error for an escape sequence in an input that is read in another format than `screen`.
pub fn colour_code(format: &str) -> Error {
    let remedy = format!(
        "use --from screen, drop it with gridflip none --from screen --to text, or use --from {format} if it is text"
    );
    Error::new("the line has a colour code or another escape sequence", remedy)
}

/// The error for a row of a table that is wider than all others.
pub fn long_row(width: usize, others: usize, delimiter: Option<&Delimiter>) -> Error {
    let cause = format!("this row has {} and the others have {others}", counted(width, "cell"));
    Error::new(cause, format!("quote a word that holds the separator, or use {}", as_rows(delimiter)))
}
