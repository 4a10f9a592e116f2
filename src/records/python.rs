//! A board's cells as one Python literal.

use crate::board::{Coordinates, Point, Size};
use crate::error::Result;
use crate::text::{Output, escape};

/// Gathers the items of a list or a dict, since the size goes before them, and an error must leave no half literal.
pub struct PythonWriter {
    coordinates: Coordinates,
    items: Vec<u8>,
}

impl PythonWriter {
    pub fn new(coordinates: Coordinates) -> Self {
        Self { coordinates, items: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Adds `(0, 2)`.
    pub fn point(&mut self, point: Point) -> Result<()> {
        let [first, second] = self.coordinates.write(point);
        let comma = if self.items.is_empty() { "" } else { ", " };
        self.items.extend_from_slice(format!("{comma}({first}, {second})").as_bytes());
        Ok(())
    }

    /// Adds `(0, 2): 'A'`.
    pub fn entry(&mut self, point: Point, symbol: &[u8]) -> Result<()> {
        self.point(point)?;
        self.items.extend_from_slice(b": ");
        escape::python(symbol, |piece| self.items.extend_from_slice(piece));
        Ok(())
    }

    pub fn end_list(&mut self, out: &mut Output) -> Result<()> {
        self.end("[", "]", out)
    }

    /// Writes the dict, in a tuple after the size if that is given.
    pub fn end_dict(&mut self, size: Option<Size>, out: &mut Output) -> Result<()> {
        match size {
            Some(Size { rows, cols }) => self.end(&format!("({rows}, {cols}, {{"), "})", out),
            None => self.end("{", "}", out),
        }
    }

    /// Writes `(4, 10)`.
    pub fn size(&mut self, Size { rows, cols }: Size, out: &mut Output) -> Result<()> {
        self.end(&format!("({rows}, {cols}"), ")", out)
    }

    fn end(&mut self, open: &str, close: &str, out: &mut Output) -> Result<()> {
        [open.as_bytes(), &self.items, close.as_bytes()].into_iter().for_each(|piece| out.push(piece));
        self.items.clear();
        out.end_line()
    }
}
