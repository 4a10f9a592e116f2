//! The formats of boards.

pub mod cut;
