//! The user's options for writing boards, and the output layout that they give for each input.

use crate::board::CellKind;
use crate::error::{Error, Result, quote};
use crate::format::{Format, Layout, Provenance, WriteOptions};

/// How boards are written.
#[derive(Debug, Clone, Default)]
pub struct BoardStyle {
    pub to: Option<&'static Format>,
    pub fill: Option<Vec<u8>>,
    /// Whether the tool has put the cells through a [`Guard`](super::Guard) itself.
    pub is_guarded: bool,
}

impl BoardStyle {
    /// The layout in which a board that was read in `input` is written.
    pub fn layout(&self, input: &Layout) -> Layout {
        self.to.map_or_else(|| input.clone(), |format| Layout::of_format(format, input.kind))
    }

    /// The text that fills a gap before a real cell of a row.
    pub fn gap(&self, input: &Layout) -> &[u8] {
        let format = self.to.unwrap_or(input.format);
        let has_words = input.kind == CellKind::Words
            && self.to.is_none_or(|to| Layout::of_format(to, input.kind).kind == input.kind);
        self.fill.as_deref().unwrap_or(if has_words { b"" } else { std::slice::from_ref(&format.gap) })
    }

    /// How boards of this provenance are printed.
    pub(super) fn write_options(&self, provenance: &Provenance) -> Result<WriteOptions> {
        let layout =
            if provenance.rules.is_some() { self.layout(&provenance.layout) } else { provenance.layout.clone() };
        if let Some(fill) = &self.fill
            && (!layout.kind.is_cell(fill) || provenance.layout.kind.is_wide(fill))
        {
            return Err(Error::argument(format!("--fill {} is not one cell", quote(fill)), "give one character"));
        }
        let guard = layout.format.guard.filter(|_| !self.is_guarded && layout.format != provenance.layout.format);
        Ok(WriteOptions { layout, is_converted: self.to.is_some(), guard, fill: self.fill.clone() })
    }
}
