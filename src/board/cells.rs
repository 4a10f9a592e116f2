//! Cells as small numbers, and runs of them at one byte each where that is enough.

use std::ops::Range;

use super::limits::Grow;
use super::{Bits, Recoder};
use crate::error::Result;
use crate::scan;

/// A cell's number in a [`Palette`](super::Palette). An ASCII character's is its own byte, so that ASCII text is
/// already a row of codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(pub u32);

impl Code {
    /// No cell has this code, nor CR's: LF and CR as cells get codes above ASCII. Line ends between the rows of a
    /// block are thus in no set, and this code can mark a place with no cell.
    pub const NOTHING: Self = Self(b'\n' as u32);
    pub const SPACE: Self = Self(b' ' as u32);
    pub const DOT: Self = Self(b'.' as u32);

    #[inline]
    pub fn of_ascii(byte: u8) -> Option<Self> {
        (byte.is_ascii() && byte != b'\n' && byte != b'\r').then_some(Self(byte.into()))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn narrow(self) -> Option<u8> {
        self.0.try_into().ok()
    }
}

impl From<u8> for Code {
    #[inline]
    fn from(narrow: u8) -> Self {
        Self(narrow.into())
    }
}

/// Borrowed cells: usually one row.
#[derive(Debug, Clone, Copy)]
pub enum Cells<'a> {
    Narrow(&'a [u8]),
    Wide(&'a [Code]),
}

impl Default for Cells<'_> {
    fn default() -> Self {
        Self::Narrow(&[])
    }
}

impl<'a> Cells<'a> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Narrow(units) => units.len(),
            Self::Wide(units) => units.len(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<Code> {
        match self {
            Self::Narrow(units) => units.get(index).map(|&unit| unit.into()),
            Self::Wide(units) => units.get(index).copied(),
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
            Self::Narrow(units) => Self::Narrow(&units[range]),
            Self::Wide(units) => Self::Wide(&units[range]),
        }
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Code> + ExactSizeIterator + Clone + 'a {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// Marks the places, as far as both reach, where `other` has the same cell.
    pub fn mark_equal(self, other: Cells<'_>, bits: &mut Bits) -> Result<()> {
        let len = self.len().min(other.len());
        match (self, other) {
            (Self::Narrow(ours), Cells::Narrow(theirs)) => {
                scan::equal(&ours[..len], &theirs[..len], bits.overwrite(len)?);
                Ok(())
            }
            _ => bits.assign(len, |index| self.at(index) == other.at(index)),
        }
    }
}

/// Owned cells, at one byte each until a code needs four.
#[derive(Debug, Clone, Default)]
pub struct CellBuf {
    narrow: Vec<u8>,
    /// Holds all the cells, or none.
    wide: Vec<Code>,
}

impl CellBuf {
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        if self.wide.is_empty() { Cells::Narrow(&self.narrow) } else { Cells::Wide(&self.wide) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub fn truncate(&mut self, len: usize) {
        self.narrow.truncate(len);
        self.wide.truncate(len);
    }

    /// The one-byte form, for loops that append to it directly; `None` once a code has needed more.
    #[inline]
    pub fn narrow_mut(&mut self) -> Option<&mut Vec<u8>> {
        self.wide.is_empty().then_some(&mut self.narrow)
    }

    fn widen(&mut self) -> Result<&mut Vec<Code>> {
        if !self.narrow.is_empty() {
            self.wide.make_room(self.narrow.len())?;
            self.wide.extend(std::mem::take(&mut self.narrow).into_iter().map(Code::from));
        }
        Ok(&mut self.wide)
    }

    #[inline]
    pub fn push(&mut self, code: Code) -> Result<()> {
        match (code.narrow(), self.narrow_mut()) {
            (Some(byte), Some(narrow)) => narrow.try_push(byte),
            _ => self.widen()?.try_push(code),
        }
    }

    /// Adds copies of `code` until there are at least `len` cells.
    pub fn pad(&mut self, len: usize, code: Code) -> Result<()> {
        if len <= self.len() {
            return Ok(());
        }
        match (code.narrow(), self.narrow_mut()) {
            (Some(byte), Some(narrow)) => narrow.try_resize(len, byte),
            _ => self.widen()?.try_resize(len, code),
        }
    }

    #[inline]
    pub fn extend(&mut self, cells: Cells<'_>) -> Result<()> {
        match (cells, self.narrow_mut()) {
            (Cells::Narrow(units), Some(narrow)) => narrow.try_extend(units),
            (Cells::Wide(units), None) => self.wide.try_extend(units),
            _ => cells.iter().try_for_each(|code| self.push(code)),
        }
    }

    pub fn assign(&mut self, cells: Cells<'_>) -> Result<()> {
        self.clear();
        self.extend(cells)
    }

    #[inline]
    pub fn set(&mut self, index: usize, code: Code) -> Result<()> {
        match (code.narrow(), self.narrow_mut()) {
            (Some(byte), Some(narrow)) => narrow[index] = byte,
            _ => self.widen()?[index] = code,
        }
        Ok(())
    }

    /// Writes over the cells from `start` on, but leaves those for which `cells` has [`Code::NOTHING`].
    pub fn overlay(&mut self, start: usize, cells: Cells<'_>) -> Result<()> {
        if let (Cells::Narrow(units), Some(narrow)) = (cells, self.narrow_mut()) {
            for (ours, &theirs) in narrow[start..].iter_mut().zip(units) {
                *ours = if Code::from(theirs) == Code::NOTHING { *ours } else { theirs };
            }
            return Ok(());
        }
        let mut placed = (start..).zip(cells.iter()).filter(|&(_, code)| code != Code::NOTHING);
        placed.try_for_each(|(index, code)| self.set(index, code))
    }

    /// Writes `code` at each place that the mask marks.
    pub fn fill_marked(&mut self, mask: &Bits, code: Code) -> Result<()> {
        if let (Some(byte), Some(narrow)) = (code.narrow(), self.narrow_mut()) {
            scan::fill(narrow, mask.words(), byte);
            return Ok(());
        }
        mask.ones().try_for_each(|index| self.set(index, code))
    }

    /// Grows to `len` by repeating its cells.
    pub fn cycle(&mut self, len: usize) -> Result<()> {
        fn cycle<T: Clone>(units: &mut Vec<T>, len: usize) -> Result<()> {
            units.make_room(len.saturating_sub(units.len()))?;
            while (1..len).contains(&units.len()) {
                units.extend_from_within(..units.len().min(len - units.len()));
            }
            Ok(())
        }
        if self.wide.is_empty() { cycle(&mut self.narrow, len) } else { cycle(&mut self.wide, len) }
    }

    pub fn reverse(&mut self) {
        self.narrow.reverse();
        self.wide.reverse();
    }

    pub fn recode(&mut self, recoder: &mut Recoder<'_>) -> Result<()> {
        std::mem::take(self).cells().iter().try_for_each(|code| self.push(recoder.recode(code)?))
    }
}
