//! The algorithms. They work on cells (or, in `lines`, on text), and neither read files nor parse options.

pub mod canonical;
pub mod census;
pub mod check;
pub mod cut;
pub mod diff;
pub mod flip;
pub mod generate;
pub mod glyphs;
pub mod lines;
pub mod maze;
pub mod paste;
pub mod path;
pub mod pattern;
pub mod place;
mod random;
pub mod regions;
pub mod rules;
pub mod search;
pub mod shrink;
pub mod unique;
mod window;
