//! Finds drawn lines that just miss each other, in any text, and mends them.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | arm | a character's line to the row above or below: `┐` has a down arm, and `│` has both |
//! | mark | a character with an arm, at its screen column |
//! | diagram | a run of rows that each have a mark |
//! | stroke | marks that are chained from row to row, each down arm meeting an up arm in the same column |
//! | loose | said of an arm that meets none, unless it is on a `+` whose other arm meets |
//! | miss | a loose down arm and a loose up arm in the next row, a few columns apart |
//! | finding | a miss that has no excuse |
//! | gap | the spaces or the horizontal line before a mark, which is all that mending changes |
//!
//! `diagrams` picks the rows of diagrams out of a text, `strokes` follows them and finds the misses, and `review` drops
//! the misses that have one of the `excuses`. That is all of the [`Finder`]. The [`Mender`] then has `layout` choose a
//! column for each stroke, and `gaps` rewrite each row. The worst outcome is to change a correct text, so `safety`
//! leaves a diagram as it was if there is any doubt.

mod arms;
mod diagrams;
mod excuses;
mod find;
mod gaps;
mod layout;
mod marks;
mod mend;
mod misses;
mod review;
mod safety;
mod source_code;
mod strokes;
#[cfg(test)]
mod tests;

pub use find::Finder;
pub use mend::{Mended, Mender};
pub use misses::Finding;

/// Arms that are more columns apart than this are taken to have nothing to do with each other.
const REACH: usize = 3;
