//! The key below a view: each symbol in its colour, and how often it occurs.
//!
//! Where symbols have digits, `0 4   1 3` would read as one more row of the board, so the key is `counts: 0 ×4   1 ×3`.

use super::View;
use super::glyph::{Glyph, ScreenLine};
use crate::board::{Code, Size};
use crate::error::{Result, quote};
use crate::text::Output;

/// More lines than this would push the board off the screen.
pub const MOST_LINES: usize = 2;

impl View<'_> {
    /// What follows a symbol in the key: its count, and its name if the glyph stands in for it.
    fn caption(&self, code: Code, count: &str, glyph: &Glyph) -> String {
        match &*self.palette.text(code) {
            text if text == glyph.text.as_bytes() => format!(" {count}"),
            b" " => format!(" space {count}"),
            b"" => format!(" empty {count}"),
            text => format!(" {} {count}", quote(text)),
        }
    }

    /// Writes the key. `screen` is the size of the terminal, if the key must fit one.
    pub fn write_legend(&self, screen: Option<Size>, out: &mut Output) -> Result<()> {
        let (width, most_lines) = screen.map_or((80, 16), |screen| (screen.cols, MOST_LINES));
        const REST: usize = "  and 4294967296 more".len();
        let has_digits = self.symbols.iter().any(|&(code, _)| self.palette.text(code).iter().any(u8::is_ascii_digit));
        let times = if has_digits { "×" } else { "" };
        let mut symbols = self.symbols.iter().peekable();
        for lines_left in (0..most_lines).rev() {
            let mut line = ScreenLine::new(out);
            if has_digits && lines_left == most_lines - 1 {
                line.text("counts: ");
            }
            let start = line.width;
            while let Some(&&(code, count)) = symbols.peek() {
                let glyph = Glyph::of(&self.palette.text(code));
                let caption = self.caption(code, &format!("{times}{count}"), &glyph);
                let reserved = if lines_left == 0 && symbols.len() > 1 { REST } else { 0 };
                if line.width > start && line.width + glyph.width + caption.len() + 5 + reserved > width {
                    break;
                }
                line.skip(if line.width > start { 3 } else { 0 });
                if self.has_color {
                    line.paint(self.colors.get(code).as_background());
                    line.skip(1);
                    line.glyph(&glyph);
                    line.skip(1);
                    line.paint(anstyle::Style::new());
                } else {
                    line.glyph(&glyph);
                }
                line.text(&caption);
                symbols.next();
            }
            if lines_left == 0 && symbols.len() > 0 {
                line.text(&format!("  and {} more", symbols.len()));
            }
            if line.width == 0 {
                break;
            }
            line.end()?;
        }
        Ok(())
    }
}
