//! The rule engine. A pass finds the matches of all rules on the board as it stood, applies them in reading order and
//! then in the order of the rules, and skips a match that would write a cell twice.
//!
//! | File | Job |
//! | --- | --- |
//! | `rule` | a rule, and the rules of a Life-like automaton |
//! | `program` | rules as the shapes of a search, each with what it writes |
//! | `rewriter` | one pass over a stream of rows |
//! | `table` | which of many rules for one cell is the first to match |
//! | `engine` | many passes over a held board: it picks the form in which the board is held |
//! | `repeat` | the loop over those passes, which notices a board that comes again |
//! | `cycle` | where a cycle starts, its period and its drift |
//! | `stages` | a pass as several stages, each run once or until it changes nothing |
//! | `cells`, `journal` | passes of any rules: a later one looks only at the cells near a change |
//! | `planes`, `compile`, `field` | passes of rules for one cell, on bit planes |
//! | `endless`, `tiles`, `frame` | passes of a Life-like automaton on the endless plane, keeping only the live tiles |
//! | `sparse` | the board that passes leave on the endless plane, as runs of cells |

mod cells;
mod compile;
mod cycle;
mod endless;
mod engine;
mod field;
mod frame;
mod journal;
mod planes;
mod program;
mod repeat;
mod rewriter;
mod rule;
mod sparse;
mod stages;
mod table;
#[cfg(test)]
mod tests;
mod tiles;

pub use cycle::{Cycle, CycleFinder};
pub use engine::{EndlessOutcome, Engine};
pub use program::Matching;
pub use repeat::{Failure, MOST_PASSES, Passes, Progress, Unsettled};
pub use rewriter::Rewriter;
pub use rule::{Life, LifeCells, Rule};
pub use sparse::SparseBoard;
pub use stages::{Stage, Times};
