//! Watches an input for the cells that an argument names. A cell that is absent, or present, can show a slip in the
//! argument.

use bstr::ByteSlice;

use super::{Console, Stream};
use crate::board::{Case, CellKind, CellSet, Likeness, Number, NumberRange, Numbers, Palette, Selector};
use crate::error::{Error, Result, quote};
use crate::format::Reader;

/// The suspicions that the input has not settled so far.
#[derive(Default)]
pub struct Slips {
    watched: Vec<Watch>,
    /// Those that it has borne out.
    hints: Vec<Error>,
    /// The line of the first board whose first row has only single characters.
    characters_line: Option<usize>,
}

/// It ends when the input shows the cell.
struct Watch {
    cell: Vec<u8>,
    selector: Selector,
    suspicion: Suspicion,
}

enum Suspicion {
    /// If the cell is nowhere, it may have been meant as several.
    LongerWord,
    /// If it is nowhere, but its value is: the other spellings, and the line of the first.
    Respelt(Box<Selector>, Option<usize>),
    IfAbsent(Error),
    IfPresent(Error),
}

impl Stream<'_> {
    /// Each suspicion costs a pass over the input until it is settled, so only so many of a kind are followed.
    pub const MOST_SUSPECTS: usize = 8;

    /// Tells of the cells of a SET or a pattern. A longer word that is nowhere in a board of single characters is
    /// probably a slip, and gets a warning.
    pub fn suspect_words<'b>(&mut self, cells: impl IntoIterator<Item = &'b [u8]>) {
        // In a raster, a longer number is as likely as a short one.
        let (likeness, is_raster) = (self.layout().likeness(Case::Ignored), self.layout().ground.is_some());
        for cell in cells {
            let is_longer_word = !cell.is_empty() && !CellKind::Characters.is_character(cell);
            if is_longer_word && !is_raster && NumberRange::parse(cell).is_none() {
                self.feed.slips.watch(cell, &likeness, Suspicion::LongerWord);
            }
            self.suspect_numbers([cell]);
        }
    }

    /// Tells of cells that may be numbers which the input spells in another way.
    pub fn suspect_numbers<'b>(&mut self, cells: impl IntoIterator<Item = &'b [u8]>) {
        if self.layout().kind != CellKind::Words {
            return;
        }
        let likeness = self.layout().likeness(Case::Ignored);
        for cell in cells {
            let is_unread_range = likeness.range(cell).is_none() && NumberRange::parse(cell).is_some();
            if likeness.value(cell).is_none() && Number::parse(cell).is_some() || is_unread_range {
                let by_value = CellSet::of([cell], Likeness { numbers: Numbers::Values, ..Likeness::default() });
                self.feed.slips.watch(cell, &likeness, Suspicion::Respelt(Selector::new(by_value).into(), None));
            } else if likeness.range(cell).is_some_and(|range| range.is_reversed()) {
                let cause = format!("the range {} holds no number", quote(cell));
                self.advise_if_absent(cell, Error::new(cause, "put the lower end first"));
            }
        }
    }

    /// Tells of a SET, as it was typed.
    pub fn suspect_set(&mut self, text: &[u8]) {
        let cells = self.layout().kind.set_cells(text);
        self.suspect_words(cells.iter().map(Vec::as_slice));
        self.suspect_commas(text);
    }

    /// Tells of a SET or a pattern, whose commas may have been meant as part of one cell.
    pub fn suspect_commas(&mut self, text: &[u8]) {
        let (cells, escaped) = (self.layout().kind.set_cells(text), text.replace(",", "\\,"));
        self.suspect_whole(text, &cells, &format!("to name that cell, write {}", quote(&escaped)));
    }

    /// Tells of an argument that was cut into `cells`, and may have been meant as one.
    pub fn suspect_whole(&mut self, text: &[u8], cells: &[Vec<u8>], remedy: &str) {
        if self.layout().kind == CellKind::Words && cells.len() > 1 {
            let cause = format!("{} is read as {} cells, but the input has it as one", quote(text), cells.len());
            self.feed.slips.watch(text, &Case::Exact.into(), Suspicion::IfPresent(Error::new(cause, remedy)));
        }
    }

    /// Gives `advice` if the input turns out to have a board, and no such cell.
    pub fn advise_if_absent(&mut self, cell: &[u8], advice: Error) {
        self.feed.slips.watch(cell, &Case::Ignored.into(), Suspicion::IfAbsent(advice));
    }
}

impl Slips {
    /// Whether there is nothing to look for.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.watched.is_empty()
    }

    fn watch(&mut self, cell: &[u8], likeness: &Likeness, suspicion: Suspicion) {
        let kind = std::mem::discriminant(&suspicion);
        let mut of_its_kind = self.watched.iter().filter(|watch| std::mem::discriminant(&watch.suspicion) == kind);
        if of_its_kind.clone().count() < Stream::MOST_SUSPECTS && of_its_kind.all(|watch| watch.cell != cell) {
            let selector = Selector::new(CellSet::of([cell], likeness));
            self.watched.push(Watch { cell: cell.to_vec(), selector, suspicion });
        }
    }

    /// Looks at the latest rows.
    pub fn look(&mut self, reader: &Reader, palette: &Palette) {
        let block = reader.block();
        let line_of = |selector: &mut Selector| {
            if selector.count(block.cells, palette) == 0 {
                return None;
            }
            let rows_before = block.rows().take_while(|&row| selector.count(row, palette) == 0).count();
            Some(reader.line_of(rows_before))
        };
        self.watched.retain_mut(|watch| {
            let found = line_of(&mut watch.selector);
            match (&mut watch.suspicion, found) {
                (Suspicion::Respelt(others, line @ None), None) => *line = line_of(others),
                (Suspicion::IfPresent(hint), Some(line)) => self.hints.push(hint.clone().at_line(line)),
                _ => {}
            }
            found.is_none()
        });
        if block.first_row == 0 && block.width > 0 && self.characters_line.is_none() {
            let has_only_characters =
                block.row(0).iter().all(|code| CellKind::Characters.is_character(palette.text(code)));
            self.characters_line = has_only_characters.then_some(reader.line());
        }
    }

    /// Warns of what the whole input had or lacked.
    pub fn report(&mut self, reader: &Reader, console: &Console) -> Result<()> {
        for Watch { cell, suspicion, .. } in self.watched.drain(..) {
            match suspicion {
                Suspicion::IfAbsent(advice) if reader.board_number() > 0 => {
                    console.advise(advice.in_file(reader.name()))?;
                }
                Suspicion::Respelt(_, Some(line)) => {
                    let cause = format!("no cell is spelt {}, but one here has such a value", quote(&cell));
                    self.hints.push(Error::new(cause, "use --numeric to match by value").at_line(line));
                }
                Suspicion::LongerWord => {
                    let Some(line) = self.characters_line.take() else { continue };
                    let apart: Vec<&[u8]> = CellKind::Characters.characters(&cell).collect();
                    let cause = format!("{} is one word, but each word of this row is one character", quote(&cell));
                    let remedy = format!("for several cells write {}", quote(&apart.join(&b',')));
                    console.warn(Error::new(cause, remedy).at_line(line).in_file(reader.name()))?;
                }
                _ => {}
            }
        }
        self.hints.drain(..).try_for_each(|hint| console.hint(hint.in_file(reader.name())))
    }
}
