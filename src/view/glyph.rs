//! A cell as a terminal can show it: always visible, never a control, and of a known width.

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::board::{Board, CodeCache, Palette};
use crate::error::{Result, is_control};
use crate::text::{Output, escape};

/// What is printed for a cell.
#[derive(Debug, Clone)]
pub struct Glyph {
    pub text: String,
    /// In terminal columns.
    pub width: usize,
}

impl Glyph {
    /// Spaces become `·`, other blanks `␣`, controls their pictures, and what has no width sits on `◌`.
    pub fn of(cell: &[u8]) -> Self {
        let mut text = String::new();
        for chunk in cell.utf8_chunks() {
            for character in chunk.valid().chars() {
                if character.width() == Some(0) && !is_control(character) && text.is_empty() {
                    text.push('◌');
                }
                text.push(match character {
                    ' ' => '·',
                    '\t' => '→',
                    _ if is_control(character) => escape::control_picture(character),
                    _ if character.is_whitespace() => '␣',
                    _ => character,
                });
            }
            text.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
        }
        if text.is_empty() {
            text.push('∅');
        }
        Self { width: text.width().max(1), text }
    }
}

/// A cache of the widths of cells' glyphs. A board may have millions of distinct cells, so the glyphs are not kept.
#[derive(Default)]
pub struct GlyphWidths(CodeCache<u32>);

impl GlyphWidths {
    /// Widens `widths` until each column's cells fit.
    pub fn measure(&mut self, board: &Board, palette: &Palette, widths: &mut Vec<usize>) {
        widths.resize(widths.len().max(board.size().cols), 1);
        // On a screen, a wide character has two columns of its own.
        if palette.has_tails() {
            return;
        }
        for row in board.rows() {
            for (code, width) in row.iter().zip(widths.iter_mut()) {
                let own = self.0.get(code, palette, |cell| glyph_width(cell) as u32);
                *width = (*own as usize).max(*width);
            }
        }
    }
}

/// Whether a cell is its own glyph, at a column a byte.
fn is_plain(cell: &[u8]) -> bool {
    !cell.is_empty() && cell.iter().all(u8::is_ascii_graphic)
}

/// The terminal columns of a cell's glyph.
fn glyph_width(cell: &[u8]) -> usize {
    if is_plain(cell) { cell.len() } else { Glyph::of(cell).width }
}

/// Whether a character is its own glyph.
fn is_visible(character: char) -> bool {
    character.width().is_some_and(|width| width > 0) && !character.is_whitespace() && !is_control(character)
}

/// A line whose spaces are written only if something follows them.
pub struct ScreenLine<'a> {
    out: &'a mut Output,
    /// The terminal columns so far, and how many of the last are spaces not yet written.
    pub width: usize,
    owed: usize,
    style: Style,
}

impl<'a> ScreenLine<'a> {
    /// Starts a line.
    pub fn new(out: &'a mut Output) -> Self {
        Self { out, width: 0, owed: 0, style: Style::new() }
    }

    /// Moves on to a column, if that lies ahead.
    pub fn move_to(&mut self, column: usize) {
        self.owed += column.saturating_sub(self.width);
        self.width = self.width.max(column);
    }

    /// Moves on by some columns.
    pub fn skip(&mut self, columns: usize) {
        self.move_to(self.width + columns);
    }

    fn settle(&mut self) {
        for _ in 0..std::mem::take(&mut self.owed) {
            self.out.push_byte(b' ');
        }
    }

    /// Writes a text that has no controls.
    pub fn text(&mut self, text: &str) {
        self.put(text, text.width());
    }

    /// Writes a cell.
    pub fn cell(&mut self, cell: &[u8]) {
        match str::from_utf8(cell) {
            Ok(text) if is_plain(cell) => self.put(text, text.len()),
            Ok(text) if !text.is_empty() && text.chars().all(is_visible) => self.text(text),
            _ => self.glyph(&Glyph::of(cell)),
        }
    }

    /// Writes a cell's glyph.
    pub fn glyph(&mut self, glyph: &Glyph) {
        self.put(&glyph.text, glyph.width);
    }

    fn put(&mut self, text: &str, width: usize) {
        self.settle();
        self.out.push(text.as_bytes());
        self.width += width;
    }

    /// Sets the style of what follows.
    pub fn paint(&mut self, style: Style) {
        if style != self.style {
            self.settle();
            self.out.push_control(&format!("{}{}", self.style.render_reset(), style.render()));
            self.style = style;
        }
    }

    /// Ends the line, without the spaces that nothing followed.
    pub fn end(self) -> Result<()> {
        self.out.end_line()
    }
}
