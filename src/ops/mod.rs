//! The algorithms. They take cells and give cells, and know nothing of files or options.

pub mod generate;
pub mod pattern;
pub mod place;
pub mod rewrite;
pub mod search;
mod window;
