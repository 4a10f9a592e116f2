//! The signs that an input may not mean what it is read as. Each is raised once an input, and none changes how the
//! input is read.

use super::csv::Sniffer;
use super::looks::{Look, other_format};
use super::title::Title;
use super::{Listener, Rows, Settings, Validity};
use crate::board::{CellKind, Cells, Delimiter, Format, Layout, Palette};
use crate::error::{Error, Result, counted, quote};

#[derive(Clone, Copy)]
enum Cause {
    BlankLine,
    Widths,
    TrailingSpaces,
    Separated,
    StrayBytes,
    LongWord,
    LateSeparator,
    PaddedTitle,
}

pub struct Warnings {
    name: Vec<u8>,
    /// By cause, whether it may still be raised.
    armed: [bool; 8],
    /// The width of the board's first row that is not a blank line.
    first_width: Option<usize>,
    /// The line of the board's first row, while all its rows end in a space.
    trailing_spaces_since: Option<usize>,
    title: Option<Title>,
    long_word: Vec<u8>,
}

impl Warnings {
    pub fn new(name: &[u8], settings: &Settings, layout: &Layout) -> Self {
        let has_free_shape = matches!(layout.format, Format::Life | Format::MovingAi);
        let is_even = settings.rows == Rows::Even && !has_free_shape;
        let is_guessed = layout.format == Format::Text
            && settings.format.is_none()
            && matches!(settings.rows, Rows::Even | Rows::Uneven);
        let mut armed = [false; 8];
        armed[Cause::BlankLine as usize] = is_even;
        armed[Cause::Widths as usize] = is_even;
        armed[Cause::TrailingSpaces as usize] = is_guessed && layout.delimiter != Some(Delimiter::Blanks);
        armed[Cause::Separated as usize] = is_guessed && layout.delimiter.is_none();
        armed[Cause::PaddedTitle as usize] = is_even && layout.format.has_quotes() && settings.skip == 0;
        armed[Cause::StrayBytes as usize] = settings.characters != CellKind::Bytes;
        Self {
            name: name.to_vec(),
            armed,
            first_width: None,
            trailing_spaces_since: None,
            title: None,
            long_word: Vec::new(),
        }
    }

    fn is_armed(&self, cause: Cause) -> bool {
        self.armed[cause as usize]
    }

    #[cold]
    fn raise(&mut self, cause: Cause, line: usize, message: &str, listener: &mut dyn Listener) -> Result<()> {
        if !std::mem::take(&mut self.armed[cause as usize]) {
            return Ok(());
        }
        listener.warn(Error::new(message).at_line(line).in_file(&self.name))
    }

    /// A word from an argument, which is probably a slip if the board's own words are single characters.
    pub fn suspect_word(&mut self, word: &[u8]) {
        self.long_word = word.to_vec();
        self.armed[Cause::LongWord as usize] = true;
    }

    /// The first row of a CSV had no separator, so one in a later row suggests that the first was a title.
    pub fn suspect_separator(&mut self) {
        self.armed[Cause::LateSeparator as usize] = true;
    }

    pub fn blank_row(&mut self, line: usize, listener: &mut dyn Listener) -> Result<()> {
        let message = "a blank line between rows is read as a row with no cells; \
                       use --split if it separates boards, --ragged if it is a row, or --from to name the format";
        self.raise(Cause::BlankLine, line, message, listener)
    }

    #[inline(always)]
    pub fn width(&mut self, width: usize, line: usize, listener: &mut dyn Listener) -> Result<()> {
        let first = *self.first_width.get_or_insert(width);
        if width == first || !self.is_armed(Cause::Widths) {
            return Ok(());
        }
        self.raise_widths(width, first, line, listener)
    }

    #[cold]
    fn raise_widths(&mut self, width: usize, first: usize, line: usize, listener: &mut dyn Listener) -> Result<()> {
        let message = format!(
            "this row has {} and the first has {first}; use --ragged if rows may be short, or --skip for a title",
            counted(width, "cell")
        );
        self.raise(Cause::Widths, line, &message, listener)
    }

    pub fn validity(&mut self, validity: Validity, line: usize, listener: &mut dyn Listener) -> Result<()> {
        if validity == Validity::Valid {
            return Ok(());
        }
        let message = "the row has bytes that are not UTF-8, which are kept as they are; \
                       use --bytes if every byte is a character, or convert the file with iconv";
        self.raise(Cause::StrayBytes, line, message, listener)
    }

    /// Whether [`Self::texts`] could learn anything from rows of characters that start with this one.
    #[inline]
    pub fn minds_text(&self, first: &[u8]) -> bool {
        self.is_armed(Cause::Separated) || self.trailing_spaces_since.is_some() || first.ends_with(b" ")
    }

    /// Looks at the text of consecutive rows, the first of which is row `row` of its board.
    pub fn texts<'a>(
        &mut self,
        mut texts: impl Iterator<Item = &'a [u8]>,
        row: usize,
        line: usize,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        let Some(text) = texts.next() else { return Ok(()) };
        if row == 0 {
            if self.is_armed(Cause::TrailingSpaces) && text.strip_suffix(b" ").is_some_and(|rest| !rest.contains(&b' '))
            {
                self.trailing_spaces_since = Some(line);
            }
            if self.is_armed(Cause::Separated) {
                if let Some(Look { like, remedy }) = other_format(text) {
                    let message = format!(
                        "the row looks like {like}, but is read as characters; \
                         use {remedy}, or --from text if it is right"
                    );
                    self.raise(Cause::Separated, line, &message, listener)?;
                }
                self.armed[Cause::Separated as usize] = false;
            }
        } else if self.is_armed(Cause::LateSeparator) {
            let mut sniffer = Sniffer::default();
            sniffer.feed(text);
            if let Some(separator) = sniffer.separator().filter(|&separator| separator != b',') {
                let message = format!(
                    "{} is read as part of a word, since the first row has none; \
                     use --skip for a title, or name the separator with -d",
                    quote(&[separator])
                );
                self.raise(Cause::LateSeparator, line, &message, listener)?;
            }
        }
        if self.trailing_spaces_since.is_some() && !(text.ends_with(b" ") && texts.all(|text| text.ends_with(b" "))) {
            self.trailing_spaces_since = None;
        }
        Ok(())
    }

    /// Looks at the cells of row `index` of a board.
    #[inline]
    pub fn words(
        &mut self,
        row: Cells<'_>,
        index: usize,
        palette: &Palette,
        line: usize,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        if index > 0 {
            self.title = self.title.take().and_then(|title| title.above(row, palette));
            return Ok(());
        }
        self.title = Title::of(row, line, palette).filter(|_| self.is_armed(Cause::PaddedTitle));
        self.first_words(row, palette, line, listener)
    }

    fn first_words(
        &mut self,
        row: Cells<'_>,
        palette: &Palette,
        line: usize,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        let is_character = |code| CellKind::Characters.is_character(palette.text(code));
        if !self.is_armed(Cause::LongWord) || row.is_empty() || !row.iter().all(is_character) {
            return Ok(());
        }
        let apart: Vec<&[u8]> = CellKind::Characters.characters(&self.long_word).collect();
        let message = format!(
            "{} is one word, but each word of this row is one character; for several cells write {}",
            quote(&self.long_word),
            quote(&apart.join(&b','))
        );
        self.raise(Cause::LongWord, line, &message, listener)
    }

    #[inline]
    pub fn end_board(&mut self, listener: &mut dyn Listener) -> Result<()> {
        self.first_width = None;
        if let Some(Title { line, has_board: true, .. }) = self.title.take() {
            let message = "this row looks like a title, but is read as part of the board; \
                use --skip to pass over it, or --ragged to keep it";
            self.raise(Cause::PaddedTitle, line, message, listener)?;
        }
        let Some(line) = self.trailing_spaces_since.take() else { return Ok(()) };
        let message = "every row ends in a space, which is read as part of the board; \
            use --strip to drop it, or --from text to keep it";
        self.raise(Cause::TrailingSpaces, line, message, listener)
    }
}
