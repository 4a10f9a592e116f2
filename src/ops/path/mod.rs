//! Distances and shortest paths.
//!
//! A [`Terrain`] numbers the cells of a board as nodes, inside a border of walls. A `Flood` visits the nodes in order
//! of distance from the starts, and a [`PathSearch`] turns its visits into a path, a list or a farthest cell. Many
//! separate questions go to [`measure_pairs`], which uses jump point search for octile moves.

mod costs;
mod distance;
mod flood;
mod fronts;
mod jump;
mod nodes;
mod pairs;
mod queue;
mod search;
mod terrain;
#[cfg(test)]
mod tests;
mod transpose;
mod unvisited;

pub use costs::{CostRule, Costs, NumberCells};
pub use distance::{Decimal, Distance};
pub use pairs::{Answer, Route, measure_pairs};
pub use search::{PathSearch, Places, TooFar, Visit};
pub use terrain::{Moves, Terrain};
