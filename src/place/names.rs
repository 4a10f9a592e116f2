//! Rows and columns by name: by their labels, or by the letters and numbers of addresses.

use std::ops::Range;

use bstr::ByteSlice;

use super::Notation;
use super::numbers::{whole_integer, whole_value};
use crate::board::{Axis, Labels, Lookup};
use crate::error::{Error, Result, quote};

/// A label as an address has it, where `1.0` is `1`.
pub(super) fn part_of_address(label: Vec<u8>) -> Vec<u8> {
    if label.iter().all(u8::is_ascii_alphanumeric) {
        return label;
    }
    whole_value(&label).map_or(label, |number| number.to_string().into_bytes())
}

impl Notation {
    /// The number that a row or a column is known by, unless it has letters or a label.
    pub fn number(&self, axis: Axis, index: usize) -> Option<usize> {
        if self.labels.is_some() {
            return None;
        }
        match self.address {
            None => Some(index + self.base()),
            Some(address) if axis == address.lettered() => None,
            Some(address) if address.counts_from_bottom() => Some(self.rows.unwrap_or(0).saturating_sub(index)),
            Some(_) => Some(index + 1),
        }
    }

    /// The name of a row or a column.
    pub fn name(&self, axis: Axis, index: usize) -> Vec<u8> {
        if let Some(labels) = &self.labels {
            let label = labels.text(axis, index);
            return if self.address.is_some() { part_of_address(label) } else { label };
        }
        match self.address {
            Some(address) if axis == address.lettered() => address.letters(index).into_bytes(),
            _ => self.number(axis, index).unwrap_or(index).to_string().into_bytes(),
        }
    }

    /// Lends the name of a row or a column, which spares a label the copy that [`Self::name`] makes.
    #[inline]
    pub fn with_name(&self, axis: Axis, index: usize, take: impl FnOnce(&[u8])) {
        match &self.labels {
            Some(labels) if self.address.is_none() => labels.with_text(axis, index, take),
            _ => take(&self.name(axis, index)),
        }
    }

    /// The index of the row or column with this name. Only an address can give one that is off the board.
    pub fn index(&self, axis: Axis, name: &[u8]) -> Result<isize> {
        let Some(address) = self.address else { return self.find_label(axis, name) };
        let Some(ordinal) = address.ordinal(axis, name) else {
            let form = if axis == address.lettered() { "its letter" } else { "its number" };
            return Err(Error::argument(format!("{} is no {}", quote(name), axis.name()), format!("give {form}")));
        };
        if let Some(labels) = &self.labels {
            if self.has_label(axis, name) {
                return self.find_label(axis, name);
            }
            // `B07` is in the column that is labelled `7`.
            let spellings = address.spellings(axis, ordinal as usize).into_iter().map(String::into_bytes);
            let numbers = (0..labels.len(axis))
                .map(|index| labels.text(axis, index))
                .filter(|label| whole_value(label) == Some(ordinal));
            let label = spellings.filter(|label| self.has_label(axis, label)).chain(numbers).next();
            return self.find_label(axis, label.as_deref().unwrap_or(name));
        }
        if axis == Axis::Row && address.counts_from_bottom() {
            return Ok(self.rows.unwrap_or(0) as isize - ordinal);
        }
        Ok(ordinal - 1)
    }

    /// Whether a row or a column has this label.
    pub fn has_label(&self, axis: Axis, label: &[u8]) -> bool {
        self.labels.as_ref().is_some_and(|labels| labels.find(axis, label) != Lookup::Absent)
    }

    /// Whether the table has labels, and none of those along an axis is a whole number.
    pub fn has_only_words(&self, axis: Axis) -> bool {
        let is_word = |labels: &Labels, index| labels.with_text(axis, index, whole_integer).is_none();
        self.labels.as_ref().is_some_and(|labels| (0..labels.len(axis)).all(|index| is_word(labels, index)))
    }

    fn find_label(&self, axis: Axis, label: &[u8]) -> Result<isize> {
        let axis_name = axis.name();
        let fault = |cause: &str, remedy| Err(Error::new(format!("{cause} the label {}", quote(label)), remedy));
        match self.labels.as_ref().map(|labels| (labels, labels.find(axis, label))) {
            Some((_, Lookup::At(index))) => Ok(index as isize),
            Some((labels, Lookup::Absent)) if self.takes_new_labels => Ok(labels.push_text(axis, label) as isize),
            Some((_, Lookup::Twice)) => {
                fault(&format!("more than one {axis_name} has"), "rename one, or count with --no-labels")
            }
            _ => fault(&format!("no {axis_name} has"), "check its spelling, or count with --no-labels"),
        }
    }

    /// The row's and the column's label in a text such as `A,1`, if both are there. A label may have commas of its own.
    pub(super) fn split_labels<'a>(&self, text: &'a [u8]) -> Option<[&'a [u8]; 2]> {
        let splits = text.find_iter(",").flat_map(|at| {
            let (first, second) = (&text[..at], &text[at + 1..]);
            [[first, second], [first.trim_ascii(), second.trim_ascii()]]
        });
        splits
            .map(|pair| self.order(pair))
            .find(|&[row, col]| self.has_label(Axis::Row, row) && self.has_label(Axis::Column, col))
    }

    /// The indices that `A`, `A..B`, `A..` or `..B` means by names, among `len` rows or columns. Either end may come
    /// first, and a negative number that is no label counts from the last.
    pub fn named_range(&self, axis: Axis, text: &[u8], len: usize) -> Result<Range<usize>> {
        let is_label = |text| self.has_label(axis, text);
        let index = |name| match whole_integer(name) {
            Some(from_last @ ..0) if !is_label(name) => Ok(len as isize + from_last),
            _ => self.index(axis, name),
        };
        let (first, last) = match text.split_once_str("..") {
            Some(ends) if !is_label(text) => ends,
            _ => (text, text),
        };
        // An open end lies where the names start or stop, which for chess's rows is the other way round.
        let is_reversed = self.labels.is_none() && axis == Axis::Row && self.counts_from_bottom();
        let [start, stop] = if is_reversed { [isize::MAX - 1, -1] } else { [-1, isize::MAX - 1] };
        let is_open = |end: &[u8]| end.is_empty() && !text.is_empty();
        let one = if is_open(first) { start } else { index(first)? };
        let other = if is_open(last) { stop } else { index(last)? };
        Ok(one.min(other).max(0) as usize..(one.max(other) + 1).max(0) as usize)
    }
}
