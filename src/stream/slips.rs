//! Watches an input for cells that an argument names. That one is nowhere can show a slip in the argument.

use super::Console;
use crate::board::{Case, CellKind, CellSet, Palette, Selector};
use crate::error::{Error, Result, quote};
use crate::format::Reader;

/// Each costs a pass over the input until it is found.
const MOST_WATCHED: usize = 8;

/// The cells that have not been seen so far.
#[derive(Default)]
pub struct Slips {
    watched: Vec<Watch>,
    /// The line of the first board whose first row has only single characters.
    characters_line: Option<usize>,
}

struct Watch {
    cell: Vec<u8>,
    selector: Selector,
    /// What to say of it, unless it is a longer word.
    advice: Option<Error>,
}

impl Slips {
    /// Whether there is nothing to look for.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.watched.is_empty()
    }

    /// Watches the longer words among these.
    pub fn suspect_words<'a>(&mut self, cells: impl IntoIterator<Item = &'a [u8]>) {
        for cell in cells {
            let is_new = self.watched.len() < MOST_WATCHED && self.watched.iter().all(|watch| watch.cell != cell);
            if is_new && !cell.is_empty() && !CellKind::Characters.is_character(cell) {
                self.watch(cell, None);
            }
        }
    }

    /// Watches any cell.
    pub fn advise_if_absent(&mut self, cell: &[u8], advice: Error) {
        self.watch(cell, Some(advice));
    }

    fn watch(&mut self, cell: &[u8], advice: Option<Error>) {
        self.watched.push(Watch {
            cell: cell.to_vec(),
            selector: Selector::new(CellSet::of([cell], Case::Ignored)),
            advice,
        });
    }

    /// Looks at the latest rows.
    pub fn look(&mut self, reader: &Reader, palette: &Palette) {
        let block = reader.block();
        self.watched.retain_mut(|watch| watch.selector.count(block.cells, palette) == 0);
        if block.first_row == 0 && block.width > 0 && self.characters_line.is_none() {
            let has_only_characters =
                block.row(0).iter().all(|code| CellKind::Characters.is_character(palette.text(code)));
            self.characters_line = has_only_characters.then_some(reader.line());
        }
    }

    /// Warns of what the whole input lacked.
    pub fn report(&mut self, reader: &Reader, console: &Console) -> Result<()> {
        for Watch { cell, advice, .. } in self.watched.drain(..) {
            if let Some(advice) = advice {
                if reader.board_number() > 0 {
                    console.advise(advice.in_file(reader.name()))?;
                }
            } else if let Some(line) = self.characters_line.take() {
                let apart: Vec<&[u8]> = CellKind::Characters.characters(&cell).collect();
                let cause = format!("{} is one word, but each word of this row is one character", quote(&cell));
                let remedy = format!("for several cells write {}", quote(&apart.join(&b',')));
                console.warn(Error::new(cause, remedy).at_line(line).in_file(reader.name()))?;
            }
        }
        Ok(())
    }
}
