//! From rows and records to bytes. Everything leaves through one [`Output`].

mod boards;
mod cell_records;
mod escape;
mod glyph;
mod number;
mod python;
mod records;
mod side_by_side;
mod sink;
mod speller;
mod spelling;
pub mod view;

pub use boards::{BoardStyle, BoardWriter};
pub use python::PythonWriter;
pub use records::{Column, RecordFormat, RecordStyle, RecordWriter, Value};
pub use side_by_side::{Panel, SideBySide};
pub use sink::Output;
