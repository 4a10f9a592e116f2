//! The rows, the columns and the box that `gridcut` is asked to keep.

use bstr::ByteSlice;

use crate::board::{Axis, Offset, Rect, Size, Span};
use crate::cli::{Argument, Text, invalid};
use crate::error::{Error, Result};
use crate::place::{Notation, Origin};

/// `--rows`, `--cols` and `--box`, as they were typed. What they mean can depend on the board.
pub struct Window<'a> {
    pub rows: Option<&'a Text>,
    pub cols: Option<&'a Text>,
    pub frame: Option<&'a Text>,
}

impl Window<'_> {
    /// Whether `--rows` or `--cols` is given.
    pub fn has_ranges(&self) -> bool {
        self.rows.or(self.cols).is_some()
    }

    /// Whether a range may count from the last row or column.
    pub fn may_count_from_end(&self) -> bool {
        self.rows.into_iter().chain(self.cols).any(|text| text.contains(&b'-'))
    }

    /// Refuses what is wrong on any board, so that it is reported even where there is none.
    pub fn check(&self, notation: &Notation) -> Result<()> {
        let frame = self.part(Size::default(), notation).and_then(|part| self.frame(&part, notation));
        frame.map(drop).map_err(Error::of_argument)
    }

    /// The rows and columns to keep on a board of `size`, which matters only if they count from its end.
    pub fn part(&self, size: Size, notation: &Notation) -> Result<Rect> {
        let range = |axis, text: Option<&Text>| {
            let Some(text) = text else { return Ok(0..usize::MAX) };
            if !notation.is_numeric() {
                return notation.named_range(axis, text, size.along(axis));
            }
            let has_name = text.iter().any(u8::is_ascii_alphabetic);
            let explain =
                |error: Error| if has_name { error.with_hint("a name needs --labels or --address") } else { error };
            let span = Span::parse(text).map_err(explain)?;
            if notation.origin == Origin::One && span.ends().any(|end| end == 0) {
                return Err(Error::new("there is no row or column 0 under --base 1", "count from 1"));
            }
            Ok(notation.range(span, size.along(axis)))
        };
        Ok(Rect {
            rows: range(Axis::Row, self.rows).map_err(|error| error.about("--rows"))?,
            cols: range(Axis::Column, self.cols).map_err(|error| error.about("--cols"))?,
        })
    }

    /// The box, counted from the top left of `part`.
    pub fn frame(&self, part: &Rect, notation: &Notation) -> Result<Option<Rect>> {
        let Some(text) = self.frame else { return Ok(None) };
        let (corner, size) = read_box(text, notation).map_err(|error| error.about("--box"))?;
        // Numbers count from that corner already, but a name means the same cell wherever the corner is.
        let origin = if notation.is_numeric() { Offset::default() } else { Offset::from(part.corner()) };
        let Some(point) = corner.minus(origin).point() else {
            let [corner, origin] = [corner, origin].map(|place| notation.describe(place));
            return Err(Error::new(
                format!("--box starts at {corner}, outside the board"),
                format!("start it at {origin}, or below or right of that"),
            ));
        };
        Ok(Some(Rect::new(point, size)))
    }
}

/// The top left and the size of `ROW,COL,ROWS,COLS`, or of two corners such as `B2:D5`.
fn read_box(text: &[u8], notation: &Notation) -> Result<(Offset, Size)> {
    if notation.address.is_some() {
        let (one, other) = text.split_once_str(":").unwrap_or((text, text));
        let (one, other) = (notation.read(one)?, notation.read(other)?);
        let size = Size { rows: one.down.abs_diff(other.down) + 1, cols: one.right.abs_diff(other.right) + 1 };
        return Ok((Offset { down: one.down.min(other.down), right: one.right.min(other.right) }, size));
    }
    let malformed =
        || invalid(text, "a box", "write ROW,COL,ROWS,COLS, with sides of at least 1, or B2:D5 with --address");
    let mut fields = text.rsplitn_str(3, ",");
    let mut side =
        || fields.next().and_then(|side| isize::parse(side).ok()).filter(|&side| side > 0).ok_or_else(malformed);
    let (cols, rows) = (side()? as usize, side()? as usize);
    let place = fields.next().filter(|place| place.contains(&b',')).ok_or_else(malformed)?;
    let corner = notation.read(place).map_err(|error| if notation.is_numeric() { malformed() } else { error })?;
    Ok((corner, Size { rows, cols }))
}
