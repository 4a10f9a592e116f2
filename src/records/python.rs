//! A board's cells as one Python literal.

use crate::board::{Bits, Block, Palette, Point, Size};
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
    /// A literal with no items, for a board whose places are written in `notation`.
    pub(super) fn new(out: &SharedOutput, notation: Notation) -> Self {
        Self { out: out.clone(), notation, items: Vec::new() }
    }

    /// Adds `(0, 2)`, `('A', '3')` or `'A3'`.
    pub fn point(&mut self, point: Point) {
        if !self.items.is_empty() {
            self.items.extend_from_slice(b", ");
        }
        if self.notation.is_numeric() {
            let [first, second] = self.notation.numbers(point);
            return self.items.extend_from_slice(format!("({first}, {second})").as_bytes());
        }
        let (names, mut put) = (self.notation.names(point), |piece: &[u8]| self.items.extend_from_slice(piece));
        if self.notation.address.is_some() {
            return escape::python(&names.concat(), put);
        }
        for (lead, name) in [&b"("[..], b", "].into_iter().zip(names) {
            put(lead);
            escape::python(&name, &mut put);
        }
        put(b")");
    }

    /// Adds `(0, 2): 'A'` for each cell of a block that the mask marks.
    pub fn entries(&mut self, block: Block<'_>, mask: &Bits, palette: &Palette) {
        for (point, code) in block.marked_symbols(mask) {
            self.point(point);
            self.items.extend_from_slice(b": ");
            escape::python(&palette.text(code), |piece| self.items.extend_from_slice(piece));
        }
    }

    /// Writes the points as a list.
    pub fn end_list(self) -> Result<()> {
        self.end("[", "]")
    }

    /// Writes the entries as a dict, in a tuple after the size if that is given.
    pub fn end_dict(self, size: Option<Size>) -> Result<()> {
        match size {
            Some(Size { rows, cols }) => self.end(&format!("({rows}, {cols}, {{"), "})"),
            None => self.end("{", "}"),
        }
    }

    /// Writes `(4, 10)`.
    pub fn size(self, Size { rows, cols }: Size) -> Result<()> {
        self.end(&format!("({rows}, {cols}"), ")")
    }

    fn end(self, open: &str, close: &str) -> Result<()> {
        let mut out = self.out.borrow_mut();
        out.push(open.as_bytes());
        out.push(&self.items);
        out.push(close.as_bytes());
        out.end_line()
    }
}
