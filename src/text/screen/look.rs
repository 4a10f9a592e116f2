//! How a cell of a screen looks.

use std::fmt;

use anstyle::Style;

/// A style, and the one attribute of tmux that `anstyle` lacks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub style: Style,
    pub is_overlined: bool,
}

impl From<Style> for Look {
    fn from(style: Style) -> Self {
        Self { style, is_overlined: false }
    }
}

/// Writes the escape sequences that turn this look on.
impl fmt::Display for Look {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.style, if self.is_overlined { "\x1b[53m" } else { "" })
    }
}
