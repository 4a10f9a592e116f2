//! A borrowed run of cells, at one byte each where that is enough.

use std::ops::Range;

use super::{Bits, Code};
use crate::scan;

/// Borrowed cells: usually one row.
#[derive(Debug, Clone, Copy)]
pub enum Cells<'a> {
    U8(&'a [u8]),
    U32(&'a [Code]),
}

impl Default for Cells<'_> {
    fn default() -> Self {
        Self::U8(&[])
    }
}

impl<'a> Cells<'a> {
    /// The number of cells.
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::U8(units) => units.len(),
            Self::U32(units) => units.len(),
        }
    }

    /// Whether there is no cell.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The cell at an index, if there is one.
    #[inline]
    pub fn get(self, index: usize) -> Option<Code> {
        match self {
            Self::U8(units) => units.get(index).map(|&unit| unit.into()),
            Self::U32(units) => units.get(index).copied(),
        }
    }

    /// The cell at an index, or [`Code::NOTHING`] past the end.
    #[inline]
    pub fn at(self, index: usize) -> Code {
        self.get(index).unwrap_or(Code::NOTHING)
    }

    /// The part of `range` that exists.
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        let end = range.end.min(self.len());
        let range = range.start.min(end)..end;
        match self {
            Self::U8(units) => Self::U8(&units[range]),
            Self::U32(units) => Self::U32(&units[range]),
        }
    }

    /// The cells without any trailing copies of `code`.
    pub fn trim_end(self, code: Code) -> Self {
        self.slice(0..self.iter().rposition(|other| other != code).map_or(0, |last| last + 1))
    }

    /// The cells in order.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Code> + ExactSizeIterator + Clone + 'a {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// Whether `other` has the same cells, whether either is stored at one byte a cell or four.
    #[inline]
    pub fn equals(self, other: Cells<'_>) -> bool {
        match (self, other) {
            (Self::U8(ours), Cells::U8(theirs)) => ours == theirs,
            _ => self.iter().eq(other.iter()),
        }
    }

    /// Makes `bits` a mask of the indices at which `other` has the same cell. It is as long as the shorter row.
    pub fn mark_equal(self, other: Cells<'_>, bits: &mut Bits) {
        let len = self.len().min(other.len());
        match (self, other) {
            (Self::U8(ours), Cells::U8(theirs)) if len > scan::FEW_BYTES => {
                scan::equal(&ours[..len], &theirs[..len], bits.overwrite(len))
            }
            (Self::U32(ours), Cells::U32(theirs)) => bits.assign(len, |index| ours[index] == theirs[index]),
            _ => bits.assign(len, |index| self.at(index) == other.at(index)),
        }
    }
}
