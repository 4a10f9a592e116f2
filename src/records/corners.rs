//! A line of places, written by its corners: `0,9..5,9..5,2` or `0,9 -> 5,9`.

use crate::board::{Offset, Place};
use crate::error::{Error, Result};
use crate::place::Notation;
use crate::place::numbers::NumberText;

/// Takes all corners but the last from the start of an object. An object that is no line has none.
pub fn take_leading(text: &mut &[u8], notation: &Notation) -> Result<Vec<Offset>> {
    let mut corners = Vec::new();
    while let Some(joint) = text.windows(2).position(|two| two == b".." || two == b"->") {
        let (before, after) = (&text[..joint], text[joint + 2..].trim_ascii_start());
        // Anywhere but between two places, the same characters belong to a symbol.
        let has_next = NumberText::leading(after).is_some_and(|spelling| spelling.whole().is_some());
        if !has_next || before.contains(&b'\t') || !notation.is_place(before) {
            break;
        }
        corners.push(notation.read(before)?);
        *text = after;
    }
    Ok(corners)
}

/// The line through these corners, unless a leg has a slope that cells cannot follow.
pub fn join(corners: Vec<Offset>, notation: &Notation) -> Result<Place> {
    for leg in corners.windows(2) {
        let Offset { down, right } = leg[1].minus(leg[0]);
        if down != 0 && right != 0 && down.abs() != right.abs() {
            let (from, to) = (notation.describe(leg[0]), notation.describe(leg[1]));
            let bend = notation.describe(Offset { down: leg[0].down, right: leg[1].right });
            let cause = format!("the line from {from} to {to} is not level, upright or at 45 degrees");
            return Err(Error::new(cause, format!("add a corner, as in {from}..{bend}..{to}")));
        }
    }
    Ok(Place::Line(corners.into()))
}
