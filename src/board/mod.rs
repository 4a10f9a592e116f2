//! The things that boards are made of. Nothing here reads or writes.

mod bits;
mod block;
mod cells;
mod delimiter;
mod geometry;
mod held;
mod kind;
pub mod limits;
mod object;
mod orientation;
mod palette;
mod patch;
mod row_pair;
mod selector;
mod set;
mod span;
mod texts;
mod transform;

pub use bits::Bits;
pub use block::Block;
pub use cells::{CellBuf, Cells, Code};
pub use delimiter::Delimiter;
pub use geometry::{Axis, Neighbours, Offset, Point, Rect, Size};
pub use held::Board;
pub use kind::{CellKind, split_list};
pub use object::{Object, Place};
pub use orientation::Orientation;
pub use palette::{ByCode, CellType, Epoch, Palette, Recode, Recoder};
pub use patch::Patch;
pub use row_pair::RowPair;
pub use selector::Selector;
pub use set::{Case, CellSet};
pub use span::Span;
pub use texts::Texts;
pub use transform::{Rewrite, Transform};
