//! Cells and SETs as arguments name them, with warnings for the likely slips.

use super::Text;
use crate::board::{Case, CellKind, CellSet};
use crate::error::{Error, Result, quote};

use crate::stream::{Console, Stream};

/// All uses of one SET option.
#[derive(Clone, Default)]
pub struct SetArgument(Vec<Text>);

impl SetArgument {
    /// Warns of those that read like a range.
    pub fn new(texts: &[Text], option: &str, console: &Console) -> Result<Self> {
        warn_of_ranges(texts, option, console)?;
        Ok(Self(texts.to_vec()))
    }

    /// For uses that have been through [`warn_of_ranges`].
    pub fn unchecked(texts: &[Text]) -> Self {
        Self(texts.to_vec())
    }

    /// Whether the option was used.
    pub fn is_given(&self) -> bool {
        !self.0.is_empty()
    }

    /// Its uses, as they were typed.
    pub fn texts(&self) -> &[Text] {
        &self.0
    }

    /// The cells of all uses, in order.
    pub fn cells(&self, kind: CellKind) -> Vec<Text> {
        self.0.iter().flat_map(|text| kind.set_cells(text)).collect()
    }

    /// The set that it means for this input, which is watched for a slip.
    pub fn for_input(&self, stream: &mut Stream<'_>) -> CellSet {
        self.watch(stream);
        CellSet::of(self.cells(stream.layout().kind), stream.layout().likeness(Case::Exact))
    }

    fn watch(&self, stream: &mut Stream<'_>) {
        self.0.iter().for_each(|text| stream.suspect_set(text));
    }

    /// As [`Self::for_input`], for `--walls`: the format's own unless it was given.
    pub fn walls_for_input(&self, stream: &mut Stream<'_>) -> CellSet {
        if self.is_given() {
            self.for_input(stream)
        } else {
            CellSet::of(stream.layout().walls(), stream.layout().likeness(Case::Exact))
        }
    }

    /// As a message cites it.
    pub fn quoted(&self, kind: CellKind) -> String {
        quote(&self.0.join(if kind == CellKind::Words { &b","[..] } else { b"" }))
    }
}

/// Warns of each SET that reads like a range.
pub fn warn_of_ranges(texts: &[Text], option: &str, console: &Console) -> Result<()> {
    let classes = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    let is_range = |three: &&[u8]| {
        three[1] == b'-' && three[0] < three[2] && classes.iter().any(|class| class(&three[0]) && class(&three[2]))
    };
    for text in texts {
        // Between commas, `a-z` may well be part of a word.
        let is_in_word = |item: &[u8]| text.contains(&b',') && item.len() > 3;
        let items = text.split(|&byte| byte == b',').filter(|item| !is_in_word(item));
        if let Some(range) = items.flat_map(|item| item.windows(3)).find(is_range) {
            let cause = format!("{option} has {}, which is not a range, as a SET is literal", quote(range));
            let remedy = "list every cell, or put the - last";
            console.warn(Error::argument(cause, remedy))?;
        }
    }
    Ok(())
}

/// Says so if a list of characters has commas between them, as `X,O` does, since each comma is a cell too.
pub fn hint_at_commas(text: &[u8], option: &str, remedy: &str, console: &Console) -> Result<()> {
    let cells = CellKind::Characters.set_cells(text);
    if cells.len() >= 3 && cells.iter().skip(1).step_by(2).all(|cell| cell == b",") {
        let cause = format!("each comma in {option} {} is a symbol too", quote(text));
        return console.hint(Error::argument(cause, remedy));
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
    /// The cells of `argument` or else the format's own, and the empty word.
    pub fn new(argument: &SetArgument, stream: &mut Stream<'_>) -> Self {
        argument.watch(stream);
        let layout = stream.layout();
        let own = layout.empty();
        let mut cells = if argument.is_given() { argument.cells(layout.kind) } else { own.clone() };
        let likeness = layout.likeness(Case::Exact);
        // A range cannot be written.
        let is_written = |cell: &&Text| likeness.range(cell).is_none();
        let first = if cells.is_empty() { None } else { cells.iter().chain(&own).find(is_written) };
        let first = first.cloned().unwrap_or_default();
        cells.push(Vec::new());
        Self { set: CellSet::of(&cells, likeness), first }
    }
}

/// Refuses an option's value unless it is one cell.
pub fn one_cell<'a>(text: &'a [u8], option: &str, kind: CellKind) -> Result<&'a [u8]> {
    if kind.is_wide(text) {
        return Err(Error::argument(format!("{option} {} takes two columns", quote(text)), "give a narrow character"));
    }
    if kind.is_cell(text) {
        return Ok(text);
    }
    Err(Error::argument(format!("{option} {} is not one cell", quote(text)), "give one character"))
}

/// Something made from arguments, whose meaning depends on the input, such as on what a cell is. It is made again
/// when that changes.
pub struct Latest<Key, T>(Option<(Key, T)>);

impl<Key: PartialEq, T> Latest<Key, T> {
    /// Nothing is made yet.
    pub fn new() -> Self {
        Self(None)
    }

    /// The thing for this key.
    pub fn get(&mut self, key: Key, make: impl FnOnce() -> Result<T>) -> Result<&mut T> {
        let made = match self.0.take() {
            Some(made) if made.0 == key => made,
            _ => (key, make()?),
        };
        Ok(&mut self.0.insert(made).1)
    }
}
