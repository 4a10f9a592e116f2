//! Records, in and out: one line for each cell, match or object.

mod cell_records;
mod columns;
mod corners;
mod fields;
mod foreign;
mod header;
mod json;
mod named;
mod objects;
mod opening;
mod pairs;
mod python;
mod reader;
mod tuples;
mod writer;

pub use fields::unquoted;
pub use objects::ObjectParser;
pub use opening::{operand_has_labels, records_have_labels};
pub use pairs::PairParser;
pub use python::PythonWriter;
pub use reader::{Record, RecordReader};
pub use writer::{Column, FileColumn, LastColumns, RecordFormat, RecordStyle, RecordWriter, Value};
