//! The adapter for a tool that tests cells against a range. It refuses digits with a comma that is no decimal mark.
//!
//! `1,204` is over a thousand in one country and less than two in another. It would be in no range, and nobody told.

use bstr::ByteSlice;

use crate::board::{Block, CellKind, Code, DecimalMark, Epoch, Palette};
use crate::error::{Error, quote};
use crate::format::EventReader;

/// Looks for such cells. Rows are searched only once the palette has one.
pub struct CommaCheck {
    decimal_mark: DecimalMark,
    /// How many codes of the palette have been looked at, and whether any of them is such a cell.
    known: usize,
    has_seen_one: bool,
    epoch: Epoch,
}

impl CommaCheck {
    /// The check for an input, if it needs one.
    pub fn of(events: &EventReader) -> Option<Self> {
        let layout = events.layout();
        let is_needed = events.needs().has_ranges && layout.kind == CellKind::Words && layout.raster.is_none();
        is_needed.then(|| Self {
            decimal_mark: layout.decimal_mark,
            known: 0,
            has_seen_one: false,
            epoch: Epoch::default(),
        })
    }

    /// The index of the first row of a block that has such a cell, and the error for it.
    pub fn fault(&mut self, block: Block<'_>, palette: &Palette) -> Option<(usize, Error)> {
        if self.epoch.has_passed(palette) {
            (self.known, self.has_seen_one) = (0, false);
        }
        let mut new_codes =
            (std::mem::replace(&mut self.known, palette.len())..palette.len()).map(|code| Code(code as u32));
        self.has_seen_one = self.has_seen_one || new_codes.any(|code| self.is_doubtful(palette.text(code)));
        if !self.has_seen_one {
            return None;
        }
        block.rows().enumerate().find_map(|(index, row)| {
            let cell = row.iter().map(|code| palette.text(code)).find(|cell| self.is_doubtful(cell))?;
            let cause = format!("a range cannot test {}, whose comma may part thousands or a fraction", quote(cell));
            let remedy = "pipe it through gridflip none --to tsv, and then tr -d , for thousands or tr -d . | tr , . for fractions";
            Some((index, Error::new(cause, remedy)))
        })
    }

    fn is_doubtful(&self, cell: &[u8]) -> bool {
        let digits = if let [b'-' | b'+', rest @ ..] = cell { rest } else { cell };
        let is_digits =
            |group: &[u8]| !group.is_empty() && group.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.');
        digits.contains(&b',') && digits.split_str(",").all(is_digits) && self.decimal_mark.parse(cell).is_none()
    }
}
