//! The algorithms. They take cells and give cells, and know nothing of files or options.

pub mod generate;
pub mod place;
