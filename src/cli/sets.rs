//! Cells and SETs as arguments name them.

use super::{Argument, Text};
use crate::board::{Case, CellKind, CellSet, MatchOptions, NumberRange};
use crate::error::{Error, Result, quote};
use crate::format::Layout;

/// All uses of one SET option.
#[derive(Clone, Default)]
pub struct SetArgument(Vec<Text>);

impl Argument for SetArgument {
    fn parse(text: &[u8]) -> Result<Self> {
        Ok(Self::of(text))
    }
}

impl SetArgument {
    /// A SET from the values of several uses of an option.
    pub fn new(texts: Vec<Text>) -> Self {
        Self(texts)
    }

    /// A SET from the value of one use.
    pub fn of(text: &[u8]) -> Self {
        Self(vec![text.to_vec()])
    }

    /// Whether the option was used.
    pub fn is_given(&self) -> bool {
        !self.0.is_empty()
    }

    /// The option's values, as they were typed.
    pub fn texts(&self) -> &[Text] {
        &self.0
    }

    /// The cells of all uses, in order.
    pub fn cells(&self, kind: CellKind) -> Vec<Text> {
        self.0.iter().flat_map(|text| kind.set_cells(text)).collect()
    }

    /// The set that the option means on boards of this layout.
    pub fn on(&self, layout: &Layout) -> Result<CellSet> {
        self.set(layout.kind, &layout.match_options(Case::Exact))
    }

    /// The set that the option means for this kind of cell. A value with commas also names the word that it spells.
    pub fn set(&self, kind: CellKind, match_options: &MatchOptions) -> Result<CellSet> {
        let cells = self.cells(kind);
        refuse_reversed_ranges(cells.iter().map(Vec::as_slice), match_options)?;
        let wholes = self.0.iter().filter(|text| kind == CellKind::Words && text.contains(&b','));
        Ok(wholes.fold(CellSet::of(cells, match_options), |set, whole| set.with_spelling(whole)))
    }

    /// The walls on boards of this layout: this set if `--walls` was given, and else the format's own.
    pub fn walls_on(&self, layout: &Layout) -> Result<CellSet> {
        if self.is_given() {
            self.on(layout)
        } else {
            Ok(CellSet::of(layout.walls(), layout.match_options(Case::Exact)))
        }
    }

    /// The option's values, quoted for a message.
    pub fn quoted(&self, kind: CellKind) -> String {
        quote(&self.0.join(if kind == CellKind::Words { &b","[..] } else { b"" }))
    }
}

/// Refuses a range such as `5..1`, which holds no number.
pub fn refuse_reversed_ranges<'a>(
    mut cells: impl Iterator<Item = &'a [u8]>,
    match_options: &MatchOptions,
) -> Result<()> {
    match cells.find(|cell| match_options.range(cell).is_some_and(|range| range.is_reversed())) {
        Some(cell) => {
            Err(Error::argument(format!("the range {} holds no number", quote(cell)), "put the lower end first"))
        }
        None => Ok(()),
    }
}

/// Refuses a list of characters with commas between them, as `X,O` is, since each comma would be a cell too.
pub fn refuse_commas(text: &[u8], option: &str, remedy: &str) -> Result<()> {
    let cells = CellKind::Characters.word_cells(text);
    if cells.len() >= 3 && cells.iter().skip(1).step_by(2).all(|cell| cell == b",") {
        return Err(Error::argument(format!("each comma in {option} {} would be a symbol too", quote(text)), remedy));
    }
    Ok(())
}

/// The cells that count as empty in an input, under `--empty`.
pub struct EmptyCells {
    pub set: CellSet,
    /// The cell that is written for any empty cell.
    pub first: Text,
}

impl EmptyCells {
    /// The cells of `argument` or else the format's own, and the empty word.
    pub fn new(argument: &SetArgument, layout: &Layout) -> Result<Self> {
        let own = layout.empty();
        let (cells, set) = if argument.is_given() {
            (argument.cells(layout.kind), argument.on(layout)?)
        } else {
            (own.clone(), CellSet::of(&own, layout.match_options(Case::Exact)))
        };
        // A range cannot be written.
        let is_written = |cell: &&Text| NumberRange::parse(cell).is_none();
        let first = if cells.is_empty() { None } else { cells.iter().chain(&own).find(is_written) };
        Ok(Self { set: set.with_spelling(b""), first: first.cloned().unwrap_or_default() })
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

/// A cache of one value that is made from arguments but depends on the input, such as on what a cell is. The value is
/// made again when its key changes.
pub struct Latest<Key, T>(Option<(Key, T)>);

impl<Key: PartialEq, T> Latest<Key, T> {
    /// An empty cache.
    pub fn new() -> Self {
        Self(None)
    }

    /// The value for this key, from `make` unless it is cached.
    pub fn get(&mut self, key: Key, make: impl FnOnce() -> Result<T>) -> Result<&mut T> {
        let made = match self.0.take() {
            Some(made) if made.0 == key => made,
            _ => (key, make()?),
        };
        Ok(&mut self.0.insert(made).1)
    }
}
