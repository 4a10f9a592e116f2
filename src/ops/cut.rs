//! Crops, trims and pads.

use std::ops::Range;

use crate::board::{Bits, Board, CellBuf, Cells, Code, Origin, Palette, Point, Rect, Selector, Size, Span};
use crate::error::Result;

/// The indices that a span means, of `len`. Its negative ends count from the last.
pub fn resolve(span: Span, origin: Origin, len: usize) -> Range<usize> {
    let after = |end: isize| {
        if end < 0 { (len + 1).saturating_sub(end.unsigned_abs()) } else { end as usize + 1 - origin as usize }
    };
    span.first.map_or(0, |first| after(first).saturating_sub(1))..span.last.map_or(usize::MAX, after)
}

/// The least rectangle that holds every cell of a set, if there is any.
pub fn bounds(board: &Board, cells: &mut Selector, palette: &Palette) -> Option<Rect> {
    let (mut mask, mut bounds) = (Bits::default(), None::<Rect>);
    for (row, codes) in board.rows().enumerate() {
        cells.mask(codes, palette, &mut mask);
        if let (Some(first), Some(last)) = (mask.ones().next(), mask.last_one()) {
            let own = Rect { rows: row..row + 1, cols: first..last + 1 };
            bounds = Some(bounds.map_or(own.clone(), |bounds| bounds.union(&own)));
        }
    }
    bounds
}

/// Fills short rows, and adds a margin all round.
#[derive(Debug, Clone, Copy)]
pub struct Padding {
    pub margin: usize,
    pub fill: Code,
}

/// A part of a board, perhaps padded.
pub struct Cutting<'a> {
    pub board: &'a Board,
    pub part: Rect,
    pub padding: Option<Padding>,
}

impl<'a> Cutting<'a> {
    pub fn whole(board: &'a Board, padding: Option<Padding>) -> Self {
        Self { board, part: Rect::new(Point::default(), board.size()), padding }
    }

    fn margin(&self) -> usize {
        self.padding.map_or(0, |padding| padding.margin)
    }

    pub fn size(&self) -> Size {
        Size { rows: self.part.rows.len() + 2 * self.margin(), cols: self.part.cols.len() + 2 * self.margin() }
    }

    /// Where a row of the board ends up, if it is kept.
    pub fn new_row(&self, row: usize) -> Option<usize> {
        self.part.rows.contains(&row).then(|| row - self.part.rows.start + self.margin())
    }

    pub fn each_row(&self, mut emit: impl FnMut(Cells<'_>) -> Result<()>) -> Result<()> {
        let (size, mut buffer) = (self.size(), CellBuf::default());
        for index in 0..size.rows {
            let source = index.checked_sub(self.margin()).filter(|&index| index < self.part.rows.len());
            let cells = source.map_or(Cells::default(), |index| {
                self.board.row(self.part.rows.start + index).slice(self.part.cols.clone())
            });
            let Some(Padding { margin, fill }) = self.padding else {
                emit(cells)?;
                continue;
            };
            buffer.clear();
            buffer.pad(margin, fill);
            buffer.extend(cells);
            buffer.pad(size.cols, fill);
            emit(buffer.cells())?;
        }
        Ok(())
    }
}
