//! From rows to bytes.

mod boards;
mod speller;
mod spelling;

pub use crate::records::{Column, PythonWriter, RecordFormat, RecordStyle, RecordWriter, Value};
pub use crate::text::{Output, escape};
pub use crate::view::{Panel, SideBySide};
pub use boards::{BoardStyle, BoardWriter};
