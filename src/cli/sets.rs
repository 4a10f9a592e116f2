//! Cells and SETs as arguments name them, with warnings for the likely slips.

use super::{Console, Text};
use crate::board::{Case, CellKind, CellSet, Layout};
use crate::error::{Error, Result, quote};
use crate::input::{Listener, Reader};

/// All uses of one SET option.
#[derive(Clone, Default)]
pub struct SetArgument(Vec<Text>);

impl SetArgument {
    pub fn new(texts: &[Text], option: &str, console: &mut Console) -> Result<Self> {
        warn_of_ranges(texts, option, console)?;
        Ok(Self(texts.to_vec()))
    }

    pub fn is_given(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn cells(&self, kind: CellKind) -> Vec<Text> {
        self.0.iter().flat_map(|text| kind.set_cells(text)).collect()
    }

    /// The set that it means for this input, whose reader is told to watch for a slip.
    pub fn for_reader(&self, reader: &mut Reader) -> CellSet {
        let cells = self.cells(reader.layout().kind);
        reader.suspect_words(cells.iter().map(Vec::as_slice));
        CellSet::of(cells, Case::Exact)
    }

    /// As a message cites it.
    pub fn quoted(&self, kind: CellKind) -> String {
        quote(&self.0.join(if kind == CellKind::Words { &b","[..] } else { b"" }))
    }
}

/// Warns of each SET that reads like a range.
pub fn warn_of_ranges(texts: &[Text], option: &str, console: &mut Console) -> Result<()> {
    let classes = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    let is_range = |three: &&[u8]| {
        three[1] == b'-' && three[0] < three[2] && classes.iter().any(|class| class(&three[0]) && class(&three[2]))
    };
    for text in texts {
        // Between commas, `a-z` may well be part of a word.
        let is_in_word = |item: &[u8]| text.contains(&b',') && item.len() > 3;
        let items = text.split(|&byte| byte == b',').filter(|item| !is_in_word(item));
        if let Some(range) = items.flat_map(|item| item.windows(3)).find(is_range) {
            let message = format!(
                "{option} has {}, which is not a range, as a SET is literal; list every cell, or put the - last",
                quote(range)
            );
            console.warn(Error::argument(message))?;
        }
    }
    Ok(())
}

/// What `--empty` makes of an input.
pub struct EmptyCells {
    pub set: CellSet,
    /// The one that stands for them all.
    pub first: Text,
}

impl EmptyCells {
    pub fn new(argument: &SetArgument, reader: &mut Reader) -> Self {
        let Layout { format, kind, .. } = *reader.layout();
        let mut cells = argument.cells(kind);
        reader.suspect_words(cells.iter().map(Vec::as_slice));
        if !argument.is_given() {
            cells = CellKind::Characters.set_cells(format.empty_characters());
        }
        cells.push(Vec::new());
        Self { set: CellSet::of(&cells, Case::Exact), first: cells.swap_remove(0) }
    }
}

/// Refuses an option's value unless it is one cell.
pub fn one_cell<'a>(text: &'a [u8], option: &str, kind: CellKind) -> Result<&'a [u8]> {
    if kind.is_cell(text) {
        return Ok(text);
    }
    Err(Error::argument(format!("{option} {} is not one cell; give one character", quote(text))))
}
