//! The names of a table's rows and columns. They are not cells.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Axis, CellBuf, Code, Palette, Texts};

/// The labels of one board. Its reader adds row labels as they come, while other code reads the earlier ones.
#[derive(Debug, Default)]
pub struct Labels(RefCell<LabelLists>);

#[derive(Debug, Default)]
struct LabelLists {
    /// The row labels and the column labels, indexed by [`Axis`].
    lists: [LabelList; 2],
    /// The table's top left entry, unless the first row is too short to have one.
    corner: Option<Code>,
    /// The label of a new row or column.
    blank: Option<Code>,
}

#[derive(Debug, Default)]
struct LabelList {
    texts: Texts,
    /// The labels as codes. Empty unless the board is to be written.
    codes: CellBuf,
    /// A map from text to position, built when a label is looked for. It covers the first `indexed` labels.
    index: HashMap<Vec<u8>, Lookup, foldhash::fast::RandomState>,
    indexed: usize,
    /// Each label's line in the input, for messages. Labels past the end of this list are on its last line.
    lines: Vec<usize>,
}

/// Where a label stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    Absent,
    At(usize),
    Twice,
}

impl Labels {
    /// Empty labels for a board that will be written, with this corner, and `blank` for new rows and columns.
    pub fn for_writing(corner: Option<Code>, blank: Code) -> Self {
        Self(RefCell::new(LabelLists { corner, blank: Some(blank), ..LabelLists::default() }))
    }

    /// Adds the label of the next row or column.
    pub fn push(&self, axis: Axis, code: Code, palette: &Palette) {
        let LabelLists { lists, blank, .. } = &mut *self.0.borrow_mut();
        lists[axis as usize].texts.push(palette.text(code));
        if blank.is_some() {
            lists[axis as usize].codes.push(code);
        }
    }

    /// Adds a label with no code, so it can be looked up but not written as a cell. Returns its index.
    pub fn push_text(&self, axis: Axis, text: &[u8]) -> usize {
        let texts = &mut self.0.borrow_mut().lists[axis as usize].texts;
        texts.push(text);
        texts.len() - 1
    }

    /// Records the input line of the next row's label, or the one line of all the column labels.
    pub fn push_line(&self, axis: Axis, line: usize) {
        self.0.borrow_mut().lists[axis as usize].lines.push(line);
    }

    /// The input line of a label, or 0 if none was recorded.
    pub fn line(&self, axis: Axis, index: usize) -> usize {
        let lines = &self.0.borrow().lists[axis as usize].lines;
        lines.get(index).or(lines.last()).copied().unwrap_or(0)
    }

    /// How many rows or columns have a label so far.
    pub fn len(&self, axis: Axis) -> usize {
        self.0.borrow().lists[axis as usize].texts.len()
    }

    /// Lends a label's text, which is empty if there is none.
    pub fn with_text<T>(&self, axis: Axis, index: usize, take: impl FnOnce(&[u8]) -> T) -> T {
        let texts = &self.0.borrow().lists[axis as usize].texts;
        take(if index < texts.len() { texts.get(index) } else { b"" })
    }

    /// A label's text, which is empty if there is none.
    pub fn text(&self, axis: Axis, index: usize) -> Vec<u8> {
        self.with_text(axis, index, <[u8]>::to_vec)
    }

    /// The row or column that has this label.
    pub fn find(&self, axis: Axis, label: &[u8]) -> Lookup {
        let LabelList { texts, index, indexed, .. } = &mut self.0.borrow_mut().lists[axis as usize];
        for at in std::mem::replace(indexed, texts.len())..texts.len() {
            index.entry(texts.get(at).to_vec()).and_modify(|found| *found = Lookup::Twice).or_insert(Lookup::At(at));
        }
        index.get(label).copied().unwrap_or(Lookup::Absent)
    }

    /// The corner, unless it is missing.
    pub fn corner(&self) -> Option<Code> {
        self.0.borrow().corner
    }

    /// The label to write for a row or a column. A new one, whose `index` is `None`, gets the blank label.
    pub fn code(&self, axis: Axis, index: Option<usize>) -> Code {
        let LabelLists { lists, blank, .. } = &*self.0.borrow();
        index.and_then(|index| lists[axis as usize].codes.cells().get(index)).or(*blank).unwrap_or(Code::SPACE)
    }

    /// Adds another board's label of a row or a column, or a blank one.
    pub fn push_from(&self, axis: Axis, source: Option<(&Self, usize)>) {
        let text = source.map(|(labels, index)| labels.text(axis, index)).unwrap_or_default();
        let code = source.map_or(self.code(axis, None), |(labels, index)| labels.code(axis, Some(index)));
        let list = &mut self.0.borrow_mut().lists[axis as usize];
        list.texts.push(&text);
        list.codes.push(code);
    }

    /// Replaces each code that is to be written with what `change` makes of it.
    pub fn map_codes(&self, mut change: impl FnMut(Code) -> Code) {
        let LabelLists { lists, corner, blank } = &mut *self.0.borrow_mut();
        lists.iter_mut().for_each(|list| list.codes.map(&mut change));
        *corner = corner.map(&mut change);
        *blank = blank.map(&mut change);
    }
}
