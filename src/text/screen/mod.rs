//! Text as a terminal shows it: what stands in which column, and in what style.
//!
//! Sequences and controls that would move the cursor are dropped, except tab. So is whatever else takes no column, such
//! as a zero-width space or an accent with no letter before it. The caller is told, so that no text is lost in silence.

mod look;
mod sequence;
mod sgr;
#[cfg(test)]
mod tests;

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::board::CellKind;
use crate::error::is_control;
pub use look::Look;
use sequence::{ESCAPE, Meaning, SequenceReader};

/// SO, after which letters are DEC's line drawing.
const SHIFT_OUT: u8 = 0x0e;
/// SI, after which letters are letters again.
const SHIFT_IN: u8 = 0x0f;
const TAB_STOP: usize = 8;

/// What the bytes from `_` to `~` show between SO and SI.
const LINE_DRAWING: [&str; 32] = [
    " ", "◆", "▒", "␉", "␌", "␍", "␊", "°", "±", "␤", "␋", "┘", "┐", "┌", "└", "┼", //
    "⎺", "⎻", "─", "⎼", "⎽", "├", "┤", "┴", "┬", "│", "≤", "≥", "π", "≠", "£", "·",
];

/// Reads lines as a terminal would. The style, and the choice of letters or line drawing, carry on from line to line.
#[derive(Debug, Clone, Default)]
pub struct Screen {
    look: Look,
    is_shifted: bool,
    sequences: SequenceReader,
}

/// A part of a line that takes columns.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Piece<'a> {
    pub shown: Shown<'a>,
    /// The piece's range of bytes in the line.
    pub bytes: Range<usize>,
    /// The piece's first column, from 0.
    pub column: usize,
    pub look: Look,
}

/// What a piece shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown<'a> {
    /// Printable ASCII, a column a byte. It is never empty.
    Ascii(&'a [u8]),
    /// One grapheme, or one byte that is not UTF-8, in 1 or 2 columns. For DEC's line drawing, `text` is the Unicode
    /// character and not the letter in the line.
    Grapheme { text: &'a [u8], width: usize },
    /// Blank columns up to the next tab stop.
    Tab { width: usize },
}

impl Shown<'_> {
    /// How many columns the piece takes.
    pub fn width(self) -> usize {
        match self {
            Self::Ascii(text) => text.len(),
            Self::Grapheme { width, .. } | Self::Tab { width } => width,
        }
    }
}

/// What a line would lose if it were written again from its cells and their styles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Losses {
    pub has_tab: bool,
    /// Something that leaves the text as it is: a title, a link, `ESC[K`, `ESC(B`, SO, SI, or a style that we lack.
    pub has_quiet: bool,
    /// Any other sequence or control, or a grapheme of no width. A terminal may have shown something else.
    pub has_foreign: bool,
}

impl Screen {
    /// Leaves DEC's line drawing, as SI does.
    pub fn shift_in(&mut self) {
        self.is_shifted = false;
    }

    /// Gives each piece of a line to `visit`, from left to right. The line comes without its end.
    #[inline]
    pub fn scan<'a>(&mut self, line: &'a [u8], mut visit: impl FnMut(Piece<'a>)) -> Losses {
        let mut losses = Losses::default();
        let (mut start, mut column) = (0, 0);
        while start < line.len() {
            let rest = &line[start..];
            let Step { len, shown } = match rest[0] {
                ESCAPE => self.read_sequence(rest, &mut losses),
                SHIFT_OUT | SHIFT_IN => {
                    self.is_shifted = rest[0] == SHIFT_OUT;
                    losses.has_quiet = true;
                    Step { len: 1, shown: None }
                }
                b'\t' => {
                    losses.has_tab = true;
                    Step { len: 1, shown: Some(Shown::Tab { width: TAB_STOP - column % TAB_STOP }) }
                }
                letter @ b'_'..=b'~' if self.is_shifted => {
                    let text = LINE_DRAWING[usize::from(letter - b'_')].as_bytes();
                    Step { len: 1, shown: Some(Shown::Grapheme { text, width: 1 }) }
                }
                _ => self.read_text(rest, &mut losses),
            };
            if let Some(shown) = shown {
                visit(Piece { shown, bytes: start..start + len, column, look: self.look });
                column += shown.width();
            }
            start += len;
        }
        losses
    }

    #[inline]
    fn read_sequence(&mut self, text: &[u8], losses: &mut Losses) -> Step<'static> {
        let sequence = self.sequences.read(text, &mut self.look);
        match sequence.meaning {
            Meaning::Style => {}
            Meaning::Quiet => losses.has_quiet = true,
            Meaning::Foreign => losses.has_foreign = true,
        }
        Step { len: sequence.len, shown: None }
    }

    /// Reads a run of ASCII, or else one grapheme.
    #[inline]
    fn read_text<'a>(&self, text: &'a [u8], losses: &mut Losses) -> Step<'a> {
        let last_plain = if self.is_shifted { b'^' } else { b'~' };
        let mut len = text.iter().position(|byte| !(b' '..=last_plain).contains(byte)).unwrap_or(text.len());
        // The run's last letter may have an accent after it.
        if len > 0 && !starts_apart(&text[len..]) && CellKind::Characters.first_character(&text[len - 1..]) > 1 {
            len -= 1;
        }
        if len > 0 {
            return Step { len, shown: Some(Shown::Ascii(&text[..len])) };
        }
        if starts_with_box_drawing(text) && starts_apart(&text[3..]) {
            return Step { len: 3, shown: Some(Shown::Grapheme { text: &text[..3], width: 1 }) };
        }
        let grapheme = &text[..CellKind::Characters.first_character(text)];
        let width = grapheme_width(grapheme);
        losses.has_foreign |= width == 0;
        Step { len: grapheme.len(), shown: (width > 0).then_some(Shown::Grapheme { text: grapheme, width }) }
    }
}

/// One step of a scan: how many bytes of the line it takes, and what they show, if anything.
struct Step<'a> {
    len: usize,
    shown: Option<Shown<'a>>,
}

/// The columns that one grapheme takes: 1 or 2, or 0 for one that [`Screen`] drops. A byte that is not UTF-8 takes 1.
pub fn grapheme_width(grapheme: &[u8]) -> usize {
    match str::from_utf8(grapheme) {
        Ok(text) if text.starts_with(is_control) => 0,
        Ok(text) => text.width().min(2),
        Err(_) => 1,
    }
}

/// Whether a text starts with one of U+2500 to U+257F.
#[inline]
fn starts_with_box_drawing(text: &[u8]) -> bool {
    matches!(text, [0xe2, 0x94 | 0x95, 0x80..=0xbf, ..])
}

/// Whether a cheap test shows that a text does not join the ASCII or box-drawing character before it.
#[inline]
fn starts_apart(text: &[u8]) -> bool {
    text.first().is_none_or(u8::is_ascii) || starts_with_box_drawing(text)
}
