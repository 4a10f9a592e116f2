//! Cuts the text of a row into cells. Formats choose among these.

mod cache;
mod characters;
mod ends;
pub mod fields;
mod joins;
mod runs;
#[cfg(test)]
mod tests;
mod triples;
mod words;

pub use characters::Characters;
pub use fields::Fields;
pub use words::Words;
