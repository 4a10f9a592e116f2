//! Lines on a canvas. A line is walked only where it is known to lie on the board.

use super::leg::Leg;
use super::{Canvas, Dense, Extent, Overlap, Placed, unsized_position};
use crate::board::{Code, Offset, Palette, Place, Size, limits};
use crate::error::Result;

impl Canvas {
    /// Draws a line on a board that is fitted, or whose size is known. `pen` carries the line's symbol.
    pub(super) fn add_line(&mut self, corners: &[Offset], pen: Placed, palette: &Palette) -> Result<()> {
        let mut legs = Vec::new();
        for leg in Leg::all(corners, self.placement.origin) {
            legs.extend(self.admit(leg, pen)?);
        }
        // On a board that cannot be held, every cell of every line would stay in the list.
        match self.placement.extent {
            Extent::Known(size) => limits::check_held(size.area())?,
            _ => super::check_inferred(self.bounds().1, &self.placement.remedies)?,
        }
        if self.placement.overlap == Overlap::Counted && legs.len() > 1 {
            return self.count_once(&legs, pen, palette);
        }
        legs.into_iter().try_for_each(|leg| self.draw_leg(leg, pen, palette))
    }

    /// Widens the bounds to hold the objects that were waiting for a size, now that none will be given.
    pub(super) fn reach_unplaced(&mut self) -> Result<()> {
        let unplaced = std::mem::take(&mut self.unplaced);
        for object in &unplaced {
            let pen = Placed::new(Offset::default(), object);
            let corners = match &object.place {
                Place::Line(corners) => &corners[..],
                Place::Pair(offset) => &[*offset; 2],
                Place::Position(_) => {
                    return Err(unsized_position(self.placement.remedies.no_size).at_line(object.line));
                }
            };
            for leg in Leg::all(corners, self.placement.origin) {
                self.admit(leg, pen)?;
            }
        }
        self.unplaced = unplaced;
        Ok(())
    }

    /// Returns the part of a leg that is to be drawn, and widens the bounds to hold it.
    fn admit(&mut self, leg: Leg, pen: Placed) -> Result<Option<Leg>> {
        if !self.placement.clips
            && let Some(at) = leg.ends().into_iter().find(|&end| self.is_outside(end))
        {
            return Err(self.outside(Placed { at, ..pen }));
        }
        let part = match self.placement.extent {
            Extent::Known(size) => leg.within(size),
            Extent::Open => leg.within(Size::square(usize::MAX)),
            Extent::Fitted => Some(leg),
        };
        for at in part.into_iter().flat_map(Leg::ends) {
            self.reach(Placed { at, ..pen });
        }
        Ok(part)
    }

    fn draw_leg(&mut self, mut leg: Leg, pen: Placed, palette: &Palette) -> Result<()> {
        let harmless = if self.placement.overlap == Overlap::Counted { Code::NOTHING } else { pen.symbol };
        loop {
            let drawn = self.dense.draw_run(leg, pen.symbol, harmless);
            if drawn < leg.len {
                self.put(Placed { at: leg.at(drawn), ..pen }, palette)?;
            }
            match leg.after(drawn + 1) {
                Some(rest) => leg = rest,
                None => return Ok(()),
            }
        }
    }

    /// Counts each cell of a line once, even where the line turns or crosses itself.
    fn count_once(&mut self, legs: &[Leg], pen: Placed, palette: &Palette) -> Result<()> {
        let (corner, size) = match self.placement.extent {
            Extent::Known(size) => (Offset::default(), size),
            _ => self.bounds(),
        };
        if self.visited.len() < size.area() {
            self.visited = vec![false; size.area().next_power_of_two()];
        }
        let index_of = |at: Offset| at.down.abs_diff(corner.down) * size.cols + at.right.abs_diff(corner.right);
        let cells = legs.iter().flat_map(|leg| (0..leg.len).map(|steps| leg.at(steps)));
        for at in cells.clone() {
            if !std::mem::replace(&mut self.visited[index_of(at)], true) {
                self.put(Placed { at, ..pen }, palette)?;
            }
        }
        // A second walk clears the marks, in time proportional to the line and not to the board.
        for at in cells {
            self.visited[index_of(at)] = false;
        }
        Ok(())
    }
}

impl Dense {
    /// The fast path: draws the first cells of a leg while they are free or hold `harmless`, and returns how many.
    fn draw_run(&mut self, leg: Leg, symbol: Code, harmless: Code) -> usize {
        let [Some(start), Some(_)] = leg.ends().map(|end| self.locate(end)) else { return 0 };
        let cols = self.board.size().cols;
        let (Some(byte), Some(cells)) = (symbol.to_u8(), self.board.cells_mut().u8_mut()) else { return 0 };
        let stride = leg.step.down * cols as isize + leg.step.right;
        let mut index = start.row * cols + start.col;
        for drawn in 0..leg.len {
            let earlier = Code::from(cells[index]);
            // A single branch, since whether a cell is free or holds `harmless` cannot be predicted.
            if (earlier.0 ^ Code::NOTHING.0).min(earlier.0 ^ harmless.0) != 0 {
                return drawn;
            }
            cells[index] = byte;
            index = index.wrapping_add_signed(stride);
        }
        leg.len
    }
}
