//! Splits the text of a row into cells. Formats choose among these.

mod cache;
mod characters;
mod ends;
pub mod fields;
mod joins;
mod quoted_words;
mod runs;
mod seeker;
#[cfg(test)]
mod tests;
mod triples;
mod words;

pub use characters::Characters;
pub use fields::FieldSplitter;
pub use quoted_words::{quoted_word_spans, unquoted};
pub use seeker::Seeker;
pub use words::{Padding, Words};
