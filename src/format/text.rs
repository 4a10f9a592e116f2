//! Plain text: a line is a row, of characters or of words between a separator. Other formats build on its printer.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;

use super::common::encoder::{CellEncoder, EncodedRow, RowEncoder, WordRun, one_character};
use super::common::frame::{Frame, Framer};
use super::common::rows::{self, RowSplitter, Splitter};
use super::edits::{Edit, Editing, RowSource, copy_cells, words};
use super::split::{Seeker, quoted_word_spans};
use super::{CellForm, Event, Format, Layout, Margins, Parser, ParserState, Printer, WriteContext, WriteOptions};
use crate::board::{Bits, Block, CellKind, Cells, Code, Delimiter, OnlyWord, Palette};
use crate::error::{Error, Result, quote};
use crate::text::{escape, is_blank};

/// The format of an input that shows no other.
pub static TEXT: Format = Format { cells: CellForm::Either, may_have_labels: true, editing, ..Format::PLAIN };

/// Reads characters, or words if the layout has a delimiter.
pub(super) fn parser(state: &mut ParserState) -> Result<Box<dyn Parser>> {
    let splitter = match state.layout.delimiter.clone() {
        Some(delimiter) => Splitter::of_words(delimiter, state.layout.has_quotes),
        None => Splitter::of_characters(state.options.characters),
    };
    Ok(Box::new(TextParser { framer: Framer::new(state), rows: RowSplitter::new(splitter) }))
}

struct TextParser {
    framer: Framer,
    rows: RowSplitter,
}

impl Parser for TextParser {
    fn next(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        match self.framer.next(state)? {
            Frame::Row => self.read_rows(state, palette),
            frame => Ok(frame.into_event(state)),
        }
    }

    fn seek(&mut self, word: &OnlyWord, delimiter: &Delimiter) {
        self.rows.seeker = Seeker::new(word, delimiter);
    }
}

impl TextParser {
    #[inline(always)]
    fn read_rows(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        if state.layout.delimiter.is_none()
            && let Some(rows) = rows::find_block(state)
        {
            state.check_width(rows.width, state.lines.number())?;
            self.framer.saw_row(rows.width);
            return Ok(state.rows_in_place(rows));
        }
        self.split_rows(state, palette)
    }

    #[inline(never)]
    fn split_rows(&mut self, state: &mut ParserState, palette: &mut Palette) -> Result<Event> {
        let line = self.rows.take_row(state, palette)?;
        self.framer.saw_row(state.cells.len());
        state.check_width(state.cells.len(), line)?;
        Ok(self.rows.deliver(line, state, palette, |text| memchr::memchr2(0, 0x1b, text).is_none()))
    }
}

fn editing(layout: &Layout) -> Editing {
    if layout.delimiter.is_some() { Editing::Cell(edit_words) } else { Editing::Line }
}

/// Puts each new word in the place of the old one, between the same separators.
pub(super) fn edit_words(old: &RowSource<'_>, new: &RowSource<'_>, changed: &[usize]) -> Option<Vec<Edit>> {
    copy_cells(old, new, changed, word_spans)
}

fn word_spans(row: &RowSource<'_>) -> Option<Vec<Range<usize>>> {
    let layout = row.head.layout();
    row.spans_in_line(|line| {
        let Delimiter::Text(separator) = layout.delimiter.as_ref()? else {
            return Some(if layout.has_quotes { quoted_word_spans(line) } else { words(line, is_blank) });
        };
        let (mut spans, mut start) = (Vec::new(), 0);
        for word in line.split_str(separator) {
            spans.push(start..start + word.len());
            start += word.len() + separator.len();
        }
        Some(spans)
    })
}

/// Makes the printer of plain text.
pub(super) fn printer(options: WriteOptions) -> Box<dyn Printer> {
    Box::new(TextPrinter::new(options))
}

/// Writes each row as a line.
pub(super) struct TextPrinter {
    encoder: RowEncoder<TextEncoder>,
    margins: Margins,
}

struct TextEncoder {
    options: WriteOptions,
}

impl TextPrinter {
    /// A printer with these options.
    pub(super) fn new(options: WriteOptions) -> Self {
        let layout = options.layout.clone();
        let separator = layout.delimiter.as_ref().map_or(&b""[..], Delimiter::as_bytes);
        Self {
            encoder: RowEncoder::new(TextEncoder { options }, separator, layout.kind),
            margins: layout.margins.clone(),
        }
    }

    /// The options that the printer was made with.
    pub(super) fn options(&self) -> &WriteOptions {
        &self.encoder.cell_encoder.options
    }

    /// Whether these codes are their own text, and so need no encoding.
    #[inline]
    fn is_verbatim(&self, codes: &[u8], palette: &Palette) -> bool {
        self.options().layout.delimiter.is_none() && (palette.is_ascii() || codes.is_ascii())
    }

    /// Writes a row, with the `marked` cells in colour. `inspect` may refuse the row's text before it is written.
    #[inline]
    pub(super) fn inspected_row(
        &mut self,
        row: Cells<'_>,
        marked: Option<&Bits>,
        context: &mut WriteContext<'_>,
        inspect: impl FnOnce(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let margins = &self.margins;
        let layout = &self.encoder.cell_encoder.options.layout;
        let is_indented =
            context.lacks_corner() && layout.marks_missing_corner && layout.delimiter == Some(Delimiter::Blanks);
        let encoded = match row {
            Cells::U8(codes) if marked.is_none() && self.is_verbatim(codes, context.palette) => {
                EncodedRow::plain(codes)
            }
            _ => self.encoder.row(row, marked, context.palette)?,
        };
        if encoded.text.ends_with(b"\r") {
            return Err(Error::new("a CR cannot be the last cell of a row of plain text", "use --to csv or --to json"));
        }
        inspect(encoded.text)?;
        if margins.is_empty() && !is_indented {
            encoded.write(context.out);
        } else {
            context.out.push(&margins.indent);
            context.out.push(if is_indented { b" " } else { b"" });
            encoded.write(context.out);
            context.out.push(margins.written_ending());
        }
        context.out.end_line()
    }
}

impl Printer for TextPrinter {
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()> {
        self.encoder.check(code, palette)
    }

    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()> {
        self.inspected_row(row, marked, context, |_| Ok(()))
    }

    fn block(&mut self, block: Block<'_>, context: &mut WriteContext<'_>) -> Result<bool> {
        let Cells::U8(lines) = block.cells else { return Ok(false) };
        if block.stride != block.width + 1 || !self.margins.is_empty() || !self.is_verbatim(lines, context.palette) {
            return Ok(false);
        }
        context.out.push_lines(lines)?;
        Ok(true)
    }
}

impl CellEncoder for TextEncoder {
    fn encode(&self, code: Code, palette: &Palette, out: &mut Vec<u8>) -> Result<()> {
        let WriteOptions { layout, fill, .. } = &self.options;
        let text = &*palette.text(code);
        if let Some(delimiter) = &layout.delimiter {
            let needs_stand_in = text.is_empty() && *delimiter == Delimiter::Blanks;
            let text = if needs_stand_in { fill.as_deref().unwrap_or(text) } else { text };
            out.extend_from_slice(&word(text, delimiter, layout.has_quotes)?);
            return Ok(());
        }
        let character = one_character(text, fill.as_deref(), layout.kind)?;
        if character.contains(&b'\n') {
            return Err(Error::new("a line break cannot be a cell of plain text", "use --to csv or --to json"));
        }
        out.extend_from_slice(character);
        Ok(())
    }

    fn are_verbatim(&self, words: &WordRun<'_>, _: &Palette) -> bool {
        words.are_numbers()
    }
}

/// A word as it is written between delimiters, or an error if it would not read back. `has_quotes` is as in [`Layout`].
pub(super) fn word<'a>(text: &'a [u8], delimiter: &Delimiter, has_quotes: bool) -> Result<Cow<'a, [u8]>> {
    // `a:` before `::` reads as `a` before `::`.
    let runs_into = |separator: &[u8]| {
        let end = &text[text.len().saturating_sub(separator.len())..];
        [end, separator].concat().find(separator) != Some(end.len())
    };
    let problem = match delimiter {
        _ if text.find_byteset(b"\r\n").is_some() => "holds a line break",
        Delimiter::Blanks if text.is_empty() => "is empty, or missing from a short row",
        Delimiter::Blanks if has_quotes && needs_quotes(text) => {
            let mut quoted = Vec::new();
            escape::quoted(text, |piece| quoted.extend_from_slice(piece));
            return Ok(quoted.into());
        }
        Delimiter::Blanks if text.find_byteset(b" \t").is_some() => "holds the separator",
        Delimiter::Text(separator) if text.contains_str(separator) || runs_into(separator) => "holds the separator",
        _ => return Ok(text.into()),
    };
    let may_be_fill = text.is_empty() || CellKind::Characters.is_character(text);
    let remedy = if may_be_fill {
        "choose another with --fill if it stands for a missing cell, or use --to csv"
    } else {
        "use --to csv"
    };
    Err(Error::new(format!("the word {} {problem}, and would not read back", quote(text)), remedy))
}

/// Whether a word between blanks can stand in quotes, and must. A quote before a blank opens nothing.
fn needs_quotes(text: &[u8]) -> bool {
    !is_blank(text[0]) && (text.find_byteset(b" \t").is_some() || text.len() > 1 && text[0] == b'"')
}
