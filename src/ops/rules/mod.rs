//! The rule engine. A pass finds the matches of all rules on the board as it stood, applies them in reading order and
//! then in the order of the rules, and skips a match that would write a cell twice.
//!
//! | File | Job |
//! | --- | --- |
//! | `rule` | a rule, and the rules of a Life-like automaton |
//! | `program` | rules as the shapes of a search, each with what it writes |
//! | `rewriter` | one pass over a stream of rows |
//! | `repeat` | many passes over a held board, and its cycles |
//! | `cells` | those passes for any rules: a later one looks only at the cells near a change |
//! | `planes`, `compile`, `field` | those passes for rules of one cell, on bit planes |
//! | `endless`, `tiles`, `strip` | those passes on the endless plane, of which only the tiles that live are kept |
//! | `sparse` | the board that they leave, as runs of cells |
//! | `bridge` | the older entry point, until `gridsub` has left it |

mod bridge;
mod cells;
mod compile;
mod endless;
mod field;
mod planes;
mod program;
mod repeat;
mod rewriter;
mod rule;
mod sparse;
mod strip;
#[cfg(test)]
mod tests;
mod tiles;

pub use bridge::{Arena, Ending};
pub use program::Matching;
pub use repeat::{Passes, Progress};
pub use rewriter::Rewriter;
pub use rule::{Life, LifeCells, Rule};
