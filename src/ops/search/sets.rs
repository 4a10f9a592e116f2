//! The sets of cells that a query names, each kept once.

use std::collections::HashMap;

use crate::board::{CellSet, MatchOptions};
use crate::ops::pattern::Item;

/// A set's index in its [`Sets`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetId(pub(super) u32);

impl SetId {
    /// A wildcard: any cell that is not missing.
    pub const ANY: Self = Self(0);

    /// The id as an index, for tables with an entry for each set.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The sets of a query, interned. Equal sets have one id, so shapes compare by their ids.
pub struct Sets {
    list: Vec<CellSet>,
    match_options: MatchOptions,
    /// The sets that were made from one cell, keyed by that cell as `Case::key` normalises it.
    cells: HashMap<Vec<u8>, SetId, foldhash::fast::RandomState>,
    classes: HashMap<CellSet, SetId>,
}

impl Sets {
    /// Holds only [`SetId::ANY`]. `match_options` is for the sets that are made from a pattern or a word.
    pub fn new(match_options: impl Into<MatchOptions>) -> Self {
        Self {
            list: vec![CellSet::everything()],
            match_options: match_options.into(),
            cells: HashMap::default(),
            classes: HashMap::new(),
        }
    }

    /// All sets, by their ids.
    pub fn list(&self) -> &[CellSet] {
        &self.list
    }

    /// The set with this id.
    pub fn get(&self, id: SetId) -> &CellSet {
        &self.list[id.index()]
    }

    /// How the cells of patterns and words match.
    pub(super) fn match_options(&self) -> &MatchOptions {
        &self.match_options
    }

    /// The sets that were made from one cell, in order, each with its key in `cells`.
    pub(super) fn single_cells(&self) -> Vec<(SetId, &[u8])> {
        let mut cells: Vec<_> = self.cells.iter().map(|(key, &id)| (id, &key[..])).collect();
        cells.sort_unstable();
        cells
    }

    /// The id of the set that holds just this cell.
    pub(super) fn add_cell(&mut self, text: &[u8]) -> SetId {
        let key = self.match_options.case.key(text);
        if let Some(&id) = self.cells.get(&*key) {
            return id;
        }
        let id = self.add_set(CellSet::of([text], &self.match_options));
        self.cells.insert(key.into_owned(), id);
        id
    }

    /// The id of a set, which is the next free one if the set is new.
    pub fn add_set(&mut self, set: CellSet) -> SetId {
        *self.classes.entry(set).or_insert_with_key(|set| {
            self.list.push(set.clone());
            SetId(self.list.len() as u32 - 1)
        })
    }

    /// The id of the cells that an item of a pattern matches.
    pub fn add_item(&mut self, item: &Item) -> SetId {
        match item {
            Item::Any => SetId::ANY,
            Item::Cell(text) => self.add_cell(text),
            Item::Class(class) => {
                let set = CellSet::of(&class.cells, &self.match_options).with_ranges(class.ranges.clone());
                self.add_set(if class.negated { set.complement() } else { set })
            }
        }
    }
}
