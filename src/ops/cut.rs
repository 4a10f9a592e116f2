//! Crops, trims, pads and thins out a board.

use std::ops::Range;

use crate::board::{
    Bits, Block, Board, CellBuf, Cells, Code, Offset, Palette, Point, Rect, Remap, Remapper, Selector, Size, Transform,
};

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

/// A part of a board, perhaps padded, and then thinned out.
pub struct Cutting<'a> {
    pub board: &'a Board,
    pub part: Rect,
    pub padding: Option<Padding>,
    /// Every `step.rows`th row and every `step.cols`th column is kept, starting with the first.
    pub step: Size,
}

impl<'a> Cutting<'a> {
    /// All of a board.
    pub fn whole(board: &'a Board, padding: Option<Padding>) -> Self {
        Self { board, part: Rect::new(Point::default(), board.size()), padding, step: Size::square(1) }
    }

    fn margin(&self) -> usize {
        self.padding.map_or(0, |padding| padding.margin)
    }

    fn padded_size(&self) -> Size {
        Size { rows: self.part.rows.len() + 2 * self.margin(), cols: self.part.cols.len() + 2 * self.margin() }
    }

    /// The size of the result.
    pub fn size(&self) -> Size {
        self.padded_size().in_steps_of(self.step)
    }

    /// The transform of the result from its cell `start` on, where `self.board` lies at `corner` of a larger board.
    pub fn transform(&self, corner: Point, start: Point) -> Transform {
        let part = Rect::new(
            Point { row: corner.row + self.part.rows.start, col: corner.col + self.part.cols.start },
            self.part.size(),
        );
        let margin = Point { row: self.margin(), col: self.margin() };
        let skipped = Point { row: start.row * self.step.rows, col: start.col * self.step.cols };
        let corner = Offset::from(part.corner()).minus(margin.into()).plus(skipped.into());
        Transform { part, corner, step: self.step, ..Transform::NONE }
    }

    /// The cells of a row of the result that lie in `cols`. They are built in `buffer` if the board cannot lend them.
    pub fn row<'b>(&'b self, index: usize, cols: Range<usize>, buffer: &'b mut CellBuf) -> Cells<'b> {
        let (margin, step) = (self.margin(), self.step.cols);
        let cells = match (index * self.step.rows).checked_sub(margin) {
            Some(row) if row < self.part.rows.len() => {
                self.board.row(self.part.rows.start + row).slice(self.part.cols.clone())
            }
            _ => Cells::default(),
        };
        let cols = cols.start..cols.end.min(self.size().cols);
        let Some(Padding { fill, .. }) = self.padding else {
            return thin(cells.slice(cols.start * step..cols.end * step), step, buffer);
        };
        buffer.clear();
        if step == 1 {
            buffer.pad(margin.min(cols.end).saturating_sub(cols.start), fill);
            buffer.extend(cells.slice(cols.start.saturating_sub(margin)..cols.end.saturating_sub(margin)));
            buffer.pad(cols.len(), fill);
        } else {
            cols.for_each(|col| {
                buffer.push((col * step).checked_sub(margin).and_then(|at| cells.get(at)).unwrap_or(fill))
            });
        }
        buffer.cells()
    }
}

/// Every `step`th cell, from the first.
pub fn thin<'a>(cells: Cells<'a>, step: usize, buffer: &'a mut CellBuf) -> Cells<'a> {
    if step == 1 {
        return cells;
    }
    buffer.clear();
    match (cells, buffer.u8_mut()) {
        (Cells::U8(codes), Some(u8s)) => u8s.extend(codes.iter().step_by(step)),
        _ => cells.iter().step_by(step).for_each(|code| buffer.push(code)),
    }
    buffer.cells()
}

/// Crops one board after another to a window, and to a box inside that.
#[derive(Default)]
pub struct Cropper {
    window: Rect,
    /// The size of the cells seen in the window so far.
    pub window_size: Size,
    /// The rectangle to keep, in the board's own coordinates.
    pub part: Rect,
    /// The cells of `part`, stored by a caller that cannot stream them.
    pub kept: Board,
}

impl Cropper {
    /// Prepares for a board. `frame` counts from the corner of `window`.
    pub fn aim(&mut self, window: Rect, frame: Option<&Rect>) {
        self.part = window.clone();
        if let Some(frame) = frame {
            let (outer, inner) = (window.corner(), frame.corner());
            let corner = Point { row: outer.row.saturating_add(inner.row), col: outer.col.saturating_add(inner.col) };
            self.part = Rect::new(corner, frame.size());
        }
        self.window = window;
        self.window_size = Size::default();
        self.kept.clear();
    }

    /// Takes the next rows, and returns those of the part, with all their columns.
    pub fn feed<'a>(&mut self, block: Block<'a>) -> Block<'a> {
        let in_window = block.within(self.window.rows.clone());
        if in_window.count > 0 {
            self.window_size.rows += in_window.count;
            self.window_size.cols = self.window_size.cols.max(in_window.row(0).slice(self.window.cols.clone()).len());
        }
        block.within(self.part.rows.clone())
    }

    /// Whether all rows of the window have come.
    pub fn is_full(&self) -> bool {
        self.window_size.rows == self.window.rows.len()
    }
}

impl Remap for Cropper {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.kept.remap(remapper);
    }
}
