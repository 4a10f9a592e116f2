//! Gathers objects that come in any order, and gives them back as rows.
//!
//! Objects start in a list. Once the list outweighs the area they cover, they move to a board of that area, so the
//! memory is about that of the objects or of the board, whichever is smaller, even when the size is given last. A line
//! is drawn as its cells. Until the size is known only its corners are stored, since most of it may lie off the board.

mod drawing;
pub mod label_order;
mod leg;
mod lines;
pub mod tally;

pub use drawing::{Drawing, paint_row};

use crate::board::limits;
use crate::board::{Board, Code, Object, Offset, Palette, Place, Point, Rect, Size};
use crate::error::{Error, Result, quote};
use crate::place::Notation;

/// Where the edges of the board are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Extent {
    Known(Size),
    /// The objects' bounding box.
    Fitted,
    /// The size is given at the end, or else runs from the origin to the furthest object.
    #[default]
    Open,
}

/// What becomes of a cell that several objects cover.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Overlap {
    /// The overlap is an error, unless the objects have the same symbol.
    #[default]
    Refused,
    LastWins,
    /// The cell shows how many objects cover it. Every object's symbol must be [`tally::ONE`].
    Counted,
}

/// The advice that each kind of error gives to the user.
#[derive(Debug, Clone, Copy, Default)]
pub struct Remedies {
    pub outside: &'static str,
    pub before_origin: &'static str,
    pub overlap: &'static str,
    pub no_size: &'static str,
    /// For a size that the objects imply, if it has too many cells, and if it has too long a side.
    pub too_large: &'static str,
    pub too_long: &'static str,
}

/// How objects are put on a board.
#[derive(Debug, Clone, Default)]
pub struct Placement {
    pub extent: Extent,
    /// Where the objects' origin goes.
    pub origin: Offset,
    pub clips: bool,
    pub overlap: Overlap,
    /// How places are written in messages.
    pub notation: Notation,
    pub remedies: Remedies,
}

#[derive(Clone, Copy)]
struct Placed {
    at: Offset,
    line: usize,
    symbol: Code,
    /// The object's index in the list, which keeps a sort stable without more memory.
    order: u32,
}

impl Placed {
    #[inline(always)]
    fn new(at: Offset, object: &Object) -> Self {
        Self { at, line: object.line, symbol: object.symbol, order: 0 }
    }
}

/// A board of objects with [`Code::NOTHING`] between them.
#[derive(Default)]
struct Dense {
    corner: Offset,
    board: Board,
}

impl Dense {
    #[inline]
    fn locate(&self, at: Offset) -> Option<Point> {
        self.board.size().locate(at.minus(self.corner))
    }

    /// Grows the board to new bounds, which must contain the old ones.
    fn grow(&mut self, corner: Offset, size: Size) -> Result<()> {
        // Objects that come in reading order only ever add rows, and then nothing has to move.
        if corner == self.corner && size.cols == self.board.size().cols {
            return self.board.pad_rows(size.rows, Code::NOTHING);
        }
        let old = std::mem::replace(self, Self { corner, board: Board::filled(size, Code::NOTHING)? });
        let shift = old.corner.minus(corner);
        for (row, cells) in old.board.rows().enumerate() {
            self.board.overlay(Point { row: row + shift.down as usize, col: shift.right as usize }, cells);
        }
        Ok(())
    }
}

/// The objects of one board.
#[derive(Default)]
pub struct Canvas {
    placement: Placement,
    dense: Dense,
    /// The objects that lie off the dense part.
    loose: Vec<Placed>,
    /// The topmost, leftmost, bottommost and rightmost objects.
    extremes: Option<[Placed; 4]>,
    /// The objects that wait for the size to be known: the first position or line, and all objects after it.
    unplaced: Vec<Object>,
    /// Conflicts that count only if their place turns out to be on the board.
    conflicts: Vec<(Placed, Code)>,
    /// The cells in which the current line has been counted. All are false between lines.
    visited: Vec<bool>,
}

impl Canvas {
    /// A canvas with no objects.
    pub fn new(placement: Placement) -> Self {
        Self { placement, ..Self::default() }
    }

    /// Adds an object. Fails if it is off the board or overlaps another, unless the placement allows that.
    #[inline(always)]
    pub fn add(&mut self, object: Object, palette: &Palette) -> Result<()> {
        if let (Place::Pair(offset), []) = (&object.place, &self.unplaced[..]) {
            let placed = Placed::new(offset.plus(self.placement.origin), &object);
            if let Some(point) = self.dense.locate(placed.at) {
                return self.draw(point, placed, palette);
            }
        }
        self.add_anywhere(object, palette)
    }

    fn add_anywhere(&mut self, object: Object, palette: &Palette) -> Result<()> {
        let Placement { extent, origin, clips, .. } = self.placement;
        let at = match (&object.place, extent) {
            (&Place::Pair(offset), _) if self.unplaced.is_empty() => offset,
            (&Place::Position(position), Extent::Known(size)) => match object.place.locate(size) {
                Some(point) => point.into(),
                None if clips => return Ok(()),
                None => return Err(outside_position(position, size, self.placement.remedies.outside)),
            },
            (Place::Line(corners), Extent::Known(_) | Extent::Fitted) => {
                return self.add_line(corners, Placed::new(origin, &object), palette);
            }
            (_, Extent::Fitted) => return Err(unsized_position(self.placement.remedies.no_size)),
            _ => {
                self.unplaced.push(object);
                return Ok(());
            }
        };
        let placed = Placed::new(at.plus(origin), &object);
        if self.is_outside(placed.at) {
            return if clips { Ok(()) } else { Err(self.outside(placed)) };
        }
        self.put(placed, palette)
    }

    fn is_outside(&self, at: Offset) -> bool {
        match self.placement.extent {
            Extent::Known(size) => size.locate(at).is_none(),
            Extent::Fitted => false,
            Extent::Open => at.down < 0 || at.right < 0,
        }
    }

    /// Adds a cell that is known to be on the board.
    #[inline]
    fn put(&mut self, placed: Placed, palette: &Palette) -> Result<()> {
        match self.dense.locate(placed.at) {
            Some(point) => self.draw(point, placed, palette),
            None => self.add_loose(placed, palette),
        }
    }

    #[inline(always)]
    fn draw(&mut self, point: Point, placed: Placed, palette: &Palette) -> Result<()> {
        match self.dense.board.replace(point, placed.symbol) {
            Code::NOTHING => Ok(()),
            earlier if self.placement.overlap == Overlap::Counted => {
                self.dense.board.replace(point, tally::one_more(earlier));
                Ok(())
            }
            earlier => self.overlap(placed, earlier, palette),
        }
    }

    #[cold]
    fn overlap(&mut self, placed: Placed, earlier: Code, palette: &Palette) -> Result<()> {
        if earlier == placed.symbol || self.placement.overlap == Overlap::LastWins {
            return Ok(());
        }
        if self.placement.clips && self.placement.extent == Extent::Open {
            self.conflicts.push((placed, earlier));
            return Ok(());
        }
        let place = self.placement.notation.describe(placed.at);
        let [earlier, later] = [earlier, placed.symbol].map(|code| quote(&palette.text(code)));
        let cause = format!("{earlier} and {later} are both at {place}");
        let remedy = self.placement.remedies.overlap;
        Err(Error::new(cause, remedy).at_line(placed.line))
    }

    /// Widens the bounds to hold an object.
    #[inline]
    fn reach(&mut self, placed: Placed) {
        let [top, left, bottom, right] = self.extremes.get_or_insert([placed; 4]);
        let Offset { down, right: across } = placed.at;
        for (is_beyond, extreme) in [
            (down < top.at.down, top),
            (across < left.at.right, left),
            (down > bottom.at.down, bottom),
            (across > right.at.right, right),
        ] {
            if is_beyond {
                *extreme = placed;
            }
        }
    }

    fn add_loose(&mut self, placed: Placed, palette: &Palette) -> Result<()> {
        self.loose.push(Placed { order: self.loose.len() as u32, ..placed });
        self.reach(placed);
        if !self.loose.len().is_multiple_of(1024) {
            return Ok(());
        }
        let (corner, size) = match self.placement.extent {
            Extent::Known(size) => {
                // A size that was given late may cut through the old dense part, which must still fit.
                let old = Rect::new(self.dense.corner.point().unwrap_or_default(), self.dense.board.size());
                (Offset::default(), Rect::new(Point::default(), size).union(&old).size())
            }
            _ => self.bounds(),
        };
        if 2 * size_of_val(&self.loose[..]) < size.area() || limits::check_held(size.area()).is_err() {
            return Ok(());
        }
        self.dense.grow(corner, size)?;
        for placed in std::mem::take(&mut self.loose) {
            if let Some(point) = size.locate(placed.at.minus(corner)) {
                self.draw(point, placed, palette)?;
            }
        }
        Ok(())
    }

    /// The corner and size of the objects' bounding box.
    fn bounds(&self) -> (Offset, Size) {
        let Some([top, left, bottom, right]) = self.extremes else { return Default::default() };
        let side = |first: isize, last: isize| last.abs_diff(first).saturating_add(1);
        let size = Size { rows: side(top.at.down, bottom.at.down), cols: side(left.at.right, right.at.right) };
        (Offset { down: top.at.down, right: left.at.right }, size)
    }

    fn outside(&self, placed: Placed) -> Error {
        let Placement { notation, remedies, .. } = &self.placement;
        let error = if let Extent::Known(size) = self.placement.extent {
            Error::new(notation.describe_outside(placed.at, size), remedies.outside)
        } else {
            let cause = format!("{} lies before the first row or column", notation.describe(placed.at));
            Error::new(cause, remedies.before_origin)
        };
        error.at_line(placed.line)
    }

    /// Applies a size that was given after the objects.
    pub fn set_size(&mut self, size: Size, palette: &Palette) -> Result<()> {
        self.placement.extent = Extent::Known(size);
        let strays = self.extremes.into_iter().flatten().filter(|placed| size.locate(placed.at).is_none());
        if !self.placement.clips
            && let Some(stray) = strays.min_by_key(|placed| placed.line)
        {
            return Err(self.outside(stray));
        }
        for (placed, earlier) in std::mem::take(&mut self.conflicts) {
            if size.locate(placed.at).is_some() {
                self.overlap(placed, earlier, palette)?;
            }
        }
        self.loose.retain(|placed| size.locate(placed.at).is_some());
        self.loose.iter_mut().zip(0..).for_each(|(placed, order)| placed.order = order);
        for object in std::mem::take(&mut self.unplaced) {
            let line = object.line;
            self.add_anywhere(object, palette).map_err(|error| error.at_line(line))?;
        }
        Ok(())
    }

    /// Turns the objects into a [`Drawing`], or `None` if there is neither an object nor a size.
    pub fn finish(mut self, palette: &Palette) -> Result<Option<Drawing>> {
        self.reach_unplaced()?;
        let (mut corner, mut size) = self.bounds();
        match self.placement.extent {
            Extent::Known(known) => (corner, size) = (Offset::default(), known),
            _ if self.extremes.is_none() => return Ok(None),
            Extent::Fitted => check_inferred(size, &self.placement.remedies)?,
            Extent::Open => {
                size = Size { rows: size.rows + corner.down as usize, cols: size.cols + corner.right as usize };
                corner = Offset::default();
                check_inferred(size, &self.placement.remedies)?;
                self.set_size(size, palette)?;
            }
        }
        let mut loose = std::mem::take(&mut self.loose);
        loose.sort_unstable_by_key(|placed| (placed.at, placed.order));
        if self.placement.overlap == Overlap::Counted {
            loose.dedup_by(|later, first| {
                let is_same_place = later.at == first.at;
                if is_same_place {
                    first.symbol = tally::one_more(first.symbol);
                }
                is_same_place
            });
        }
        for pair in loose.windows(2).filter(|pair| pair[0].at == pair[1].at) {
            self.overlap(pair[1], pair[0].symbol, palette)?;
        }
        Ok(Some(Drawing { size, corner, dense: self.dense, loose: loose.into() }))
    }
}

/// Refuses a size that the objects imply, if it is too large to be meant.
fn check_inferred(size: Size, remedies: &Remedies) -> Result<()> {
    if limits::check_held(size.area()).is_err() {
        let cause = format!("the objects span {size} cells, past the limit of 2^32 for an inferred size");
        return Err(Error::limit(cause, remedies.too_large));
    }
    if limits::check_sides(size).is_err() {
        let cause = format!("the objects span {size} cells, past the limit of 2^28 for a side");
        return Err(Error::limit(cause, remedies.too_long));
    }
    Ok(())
}

fn outside_position(position: isize, size: Size, remedy: &str) -> Error {
    let last = size.area();
    let remedy = if position < 1 { "count from 1, or write ROW,COL:SYMBOL" } else { remedy };
    Error::new(format!("position {position} is outside the {size} board, whose positions run from 1 to {last}"), remedy)
}

fn unsized_position(remedy: &str) -> Error {
    Error::new("a position needs the board's size", remedy)
}
