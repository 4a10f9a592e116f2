//! A board's cells as one Python literal.

use crate::board::{Point, Size};
use crate::error::Result;
use crate::place::Notation;
use crate::text::{SharedOutput, escape};

/// Gathers the items of a list or a dict, since the size goes before them, and an error must leave no half literal.
pub struct PythonWriter {
    out: SharedOutput,
    notation: Notation,
    items: Vec<u8>,
}

impl PythonWriter {
    /// A writer with no items.
    pub fn new(notation: Notation, out: &SharedOutput) -> Self {
        Self { out: out.clone(), notation, items: Vec::new() }
    }

    /// Adds `(0, 2)`.
    pub fn point(&mut self, point: Point) {
        let [first, second] = self.notation.numbers(point);
        let comma = if self.items.is_empty() { "" } else { ", " };
        self.items.extend_from_slice(format!("{comma}({first}, {second})").as_bytes());
    }

    /// Adds `(0, 2): 'A'`.
    pub fn entry(&mut self, point: Point, symbol: &[u8]) {
        self.point(point);
        self.items.extend_from_slice(b": ");
        escape::python(symbol, |piece| self.items.extend_from_slice(piece));
    }

    /// Writes the points as a list.
    pub fn end_list(&mut self) -> Result<()> {
        self.end("[", "]")
    }

    /// Writes the entries as a dict, in a tuple after the size if that is given.
    pub fn end_dict(&mut self, size: Option<Size>) -> Result<()> {
        match size {
            Some(Size { rows, cols }) => self.end(&format!("({rows}, {cols}, {{"), "})"),
            None => self.end("{", "}"),
        }
    }

    /// Writes `(4, 10)`.
    pub fn size(&mut self, Size { rows, cols }: Size) -> Result<()> {
        self.end(&format!("({rows}, {cols}"), ")")
    }

    fn end(&mut self, open: &str, close: &str) -> Result<()> {
        let mut out = self.out.borrow_mut();
        out.push(open.as_bytes());
        out.push(&self.items);
        out.push(close.as_bytes());
        self.items.clear();
        out.end_line()
    }
}
