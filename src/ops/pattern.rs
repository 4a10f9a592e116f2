//! Patterns: rectangles of wildcards, cells and classes, typed or drawn.

use crate::board::{Board, CellSet, Orientation, Palette, Point, Size, limits};
use crate::error::{Error, Result};

/// One place of a pattern.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Item {
    Any,
    Cell(Vec<u8>),
    Class(Box<Class>),
}

/// The cells between the brackets of a pattern.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Class {
    pub cells: Vec<Vec<u8>>,
    pub ranges: Vec<std::ops::RangeInclusive<char>>,
    pub negated: bool,
}

/// A rectangle of anything, in reading order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid<T> {
    pub size: Size,
    pub items: Vec<T>,
}

impl<T> Grid<T> {
    /// A rectangle of the same size, with each item converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, items: self.items.iter().map(convert).collect() }
    }

    /// The rows from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.items.chunks(self.size.cols)
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// A turned or mirrored copy.
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let size = orientation.size(self.size);
        let sources = size.points().map(|point| orientation.source(point, self.size));
        Self { size, items: sources.map(|Point { row, col }| self.items[row * self.size.cols + col]).collect() }
    }

    /// The members of `orientations` that do not give the same grid as an earlier member.
    pub fn distinct(&self, orientations: &[Orientation]) -> Vec<Orientation> {
        let grids: Vec<_> = orientations.iter().map(|&orientation| self.oriented(orientation)).collect();
        let firsts = (0..grids.len()).filter(|&index| !grids[..index].contains(&grids[index]));
        firsts.map(|index| orientations[index]).collect()
    }
}

impl Grid<Item> {
    /// A pattern drawn as a board. Cells in `any`, and the ends of short rows, are wildcards.
    pub fn drawn(board: &Board, palette: &Palette, any: &CellSet) -> Result<Self> {
        limits::check_pattern(board.size().area())?;
        if board.size().area() == 0 {
            return Err(Error::new("the pattern has no cells", "draw at least one"));
        }
        let item = |point| match board.get(point).map(|code| palette.text(code)) {
            Some(text) if !any.contains(&text) => Item::Cell(text.to_vec()),
            _ => Item::Any,
        };
        Ok(Self { size: board.size(), items: board.size().points().map(item).collect() })
    }

    /// Every cell that the pattern names.
    pub fn named_cells(&self) -> impl Iterator<Item = &[u8]> {
        let cells = self.items.iter().flat_map(|item| match item {
            Item::Any => &[][..],
            Item::Cell(cell) => std::slice::from_ref(cell),
            Item::Class(class) => &class.cells,
        });
        cells.map(Vec::as_slice)
    }
}
