//! The names of a table's rows and columns. They are not cells.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Axis, CellBuf, Code, Palette, Texts};

/// Whether the top left entry of a table can only be a corner: it is empty, or the `<>` that Tecan's plate readers write.
pub fn is_bare_corner(text: &[u8]) -> bool {
    matches!(text, b"" | b"<>")
}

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
    /// How many of the first labels have been freed. `texts` and `codes` start after them.
    forgotten: usize,
    texts: Texts,
    /// The labels as codes. Empty unless the board is to be written.
    codes: CellBuf,
    /// A map from text to position, built when a label is looked for. It covers the first `indexed` labels.
    index: HashMap<Vec<u8>, Lookup, foldhash::fast::RandomState>,
    indexed: usize,
    /// Each label's line in the input, for messages. Labels past the end of this list are on its last line.
    lines: Vec<usize>,
}

impl LabelList {
    fn len(&self) -> usize {
        self.forgotten + self.texts.len()
    }

    fn text(&self, index: usize) -> &[u8] {
        if (self.forgotten..self.len()).contains(&index) { self.texts.get(index - self.forgotten) } else { b"" }
    }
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
        lists[axis as usize].texts.push(&palette.text(code));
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
        self.0.borrow().lists[axis as usize].len()
    }

    /// Lends a label's text, which is empty if there is none.
    pub fn with_text<T>(&self, axis: Axis, index: usize, take: impl FnOnce(&[u8]) -> T) -> T {
        take(self.0.borrow().lists[axis as usize].text(index))
    }

    /// A label's text, which is empty if there is none.
    pub fn text(&self, axis: Axis, index: usize) -> Vec<u8> {
        self.with_text(axis, index, <[u8]>::to_vec)
    }

    /// Frees the labels of the rows above this one, so that a long table streams in bounded memory.
    pub fn forget_above(&self, row: usize) {
        let list = &mut self.0.borrow_mut().lists[Axis::Row as usize];
        let count = row.min(list.len()).saturating_sub(list.forgotten);
        // The rest is copied, so it must be the smaller part.
        if count == 0 || 2 * count < list.texts.len() {
            return;
        }
        let (mut texts, mut codes) = (Texts::default(), CellBuf::default());
        (count..list.texts.len()).for_each(|index| texts.push(list.texts.get(index)));
        codes.assign(list.codes.cells().slice(count..usize::MAX));
        *list = LabelList { forgotten: list.forgotten + count, texts, codes, ..LabelList::default() };
    }

    /// The row or column that has this label, unless that has been freed.
    pub fn find(&self, axis: Axis, label: &[u8]) -> Lookup {
        let LabelList { forgotten, texts, index, indexed, .. } = &mut self.0.borrow_mut().lists[axis as usize];
        for at in std::mem::replace(indexed, texts.len())..texts.len() {
            let entry = index.entry(texts.get(at).to_vec());
            entry.and_modify(|found| *found = Lookup::Twice).or_insert(Lookup::At(*forgotten + at));
        }
        index.get(label).copied().unwrap_or(Lookup::Absent)
    }

    /// The number of columns up to the last that has a name. `None` if the first has none, as in a padded table.
    pub fn named_columns(&self) -> Option<usize> {
        let list = &self.0.borrow().lists[Axis::Column as usize];
        let is_named = |&col: &usize| !list.text(col).is_empty();
        (0..list.len()).rfind(is_named).filter(|_| is_named(&0)).map(|last| last + 1)
    }

    /// The corner, unless it is missing.
    pub fn corner(&self) -> Option<Code> {
        self.0.borrow().corner
    }

    /// Whether the corner is there, and is empty.
    pub fn has_blank_corner(&self) -> bool {
        let LabelLists { corner, blank, .. } = &*self.0.borrow();
        corner == blank
    }

    /// The label to write for a row or a column. A new one, whose `index` is `None`, gets the blank label.
    pub fn code(&self, axis: Axis, index: Option<usize>) -> Code {
        let LabelLists { lists, blank, .. } = &*self.0.borrow();
        let LabelList { forgotten, codes, .. } = &lists[axis as usize];
        index.and_then(|index| codes.cells().get(index.checked_sub(*forgotten)?)).or(*blank).unwrap_or(Code::SPACE)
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
