//! Which cells are alive in a board that is written in one of Life's formats.

use crate::board::{Code, Palette};
use crate::error::{Error, Result, quote};

/// The one symbol of a board that is neither `.` nor a space.
#[derive(Default)]
pub struct LiveSymbol {
    first: Option<Vec<u8>>,
    /// The symbols that are all alive in a format, and so count as one.
    known: &'static [u8],
}

impl LiveSymbol {
    /// A live cell as Life's formats have it.
    pub const WRITTEN: Code = Code(b'O' as u32);

    /// Starts a board, in which the `known` symbols all count as one.
    pub fn knowing(known: &'static [u8]) -> Self {
        Self { first: None, known }
    }

    /// Whether a cell is dead in any board.
    pub fn is_dead(code: Code, palette: &Palette) -> bool {
        code == Code::DOT || code == Code::SPACE || palette.text(code).is_empty()
    }

    /// Whether a cell is alive. Fails on a second live symbol.
    pub fn is_alive(&mut self, code: Code, palette: &Palette) -> Result<bool> {
        if Self::is_dead(code, palette) {
            return Ok(false);
        }
        let text = &*palette.text(code);
        let first = self.first.get_or_insert_with(|| text.to_vec());
        let is_known = |text: &[u8]| matches!(text, [byte] if self.known.contains(byte));
        if first == text || is_known(first) && is_known(text) {
            return Ok(true);
        }
        let cause = format!("Life has one live symbol, but the board has {} and {}", quote(first), quote(text));
        Err(Error::new(cause, "make the dead cells . with gridsub, or use --to text"))
    }
}
