//! Copies a file, changing only the cells that differ in the draft of its result.
//!
//! The draft has been written by the format's printer, so each new cell has been checked and spelt. The file and the
//! draft are read side by side, and the format says how a row takes over some cells of another. The copy is then read
//! back, so that no odd layout can make it mean something else.

use std::fs::File;

use super::copier::Copier;
use super::source_rows::SourceRows;
use crate::board::{Bits, Palette};
use crate::error::{Error, Result};
use crate::format::ReadOptions;
use crate::format::edits::{Edit, EditFn, Editing, without_line_end};
use crate::text::Input;

/// A file and the draft of its result, both open at the same row.
pub struct Pair {
    old: SourceRows,
    new: SourceRows,
    palette: Palette,
    /// The columns in which the two rows differ.
    changed: Vec<usize>,
    equal: Bits,
}

/// What comes next in a pair.
#[derive(PartialEq, Eq)]
enum Next {
    Rows,
    End,
    /// The two boards differ in their shape.
    Mismatch,
}

impl Pair {
    /// Opens two files, which are both read as if they had the name of `input`.
    pub fn open(old: &File, new: &File, input: &Input, options: &ReadOptions) -> Result<Self> {
        let (old, new) = (SourceRows::open(old, input, options)?, SourceRows::open(new, input, options)?);
        Ok(Self { old, new, palette: Palette::default(), changed: Vec::new(), equal: Bits::default() })
    }

    fn advance(&mut self) -> Result<Next> {
        let Self { old, new, palette, changed, equal } = self;
        palette.compact_if_crowded(&mut [&mut old.reader, &mut new.reader]);
        match (old.advance(palette)?, new.advance(palette)?) {
            (false, false) => return Ok(Next::End),
            (true, true) if old.index() == new.index() && old.cells().len() == new.cells().len() => {}
            _ => return Ok(Next::Mismatch),
        }
        changed.clear();
        if !old.cells().equals(new.cells()) {
            old.cells().mark_equal(new.cells(), equal);
            changed.extend((0..equal.len()).filter(|&col| !equal.get(col)));
        }
        Ok(Next::Rows)
    }

    /// Whether the two files have the same boards.
    pub fn are_alike(mut self) -> Result<bool> {
        loop {
            match self.advance()? {
                Next::Rows if self.changed.is_empty() => {}
                next => return Ok(next == Next::End),
            }
        }
    }

    /// Writes the old file with the new cells, and ends its last line. Returns false, and leaves the copy unfinished,
    /// if more than cells has changed, or the format cannot be edited in part.
    pub fn splice(mut self, mut copy: Copier<'_>) -> Result<bool> {
        let editing = self.old.editing;
        if matches!(editing, Editing::File) || self.old.reader.layout().raster != self.new.reader.layout().raster {
            return Ok(false);
        }
        let mut line = PendingLine::default();
        loop {
            let next = self.advance()?;
            copy.line_end = self.old.reader.lines().line_end();
            if next == Next::Mismatch {
                return Ok(false);
            }
            if next == Next::End || !self.old.text().is_empty() {
                line.write(&mut copy)?;
            }
            copy.keep(self.old.lead())?;
            match editing {
                _ if next == Next::End => return copy.out.flush().map(|()| true),
                Editing::Cell(edit) => self.write_row(edit, &mut copy)?,
                _ => line.add(self.old.text(), self.new.text(), !self.changed.is_empty()),
            }
            copy.out.line_ended()?;
        }
    }

    fn write_row(&self, edit: EditFn, copy: &mut Copier<'_>) -> Result<()> {
        let (old, new) = (self.old.source(&self.palette), self.new.source(&self.palette));
        let edits = if self.changed.is_empty() { Some(Vec::new()) } else { edit(&old, &new, &self.changed) };
        let edits = edits.ok_or_else(|| cannot_keep_layout().at_line(self.old.reader.line()))?;
        // A line break in a quoted field is not a line end.
        let has_fields = old.head.layout().format.has_quoted_fields();
        let mut done = 0;
        for Edit { span, text } in &edits {
            copy.keep(&old.text[done..span.start])?;
            copy.skip(&old.text[span.clone()])?;
            if has_fields {
                copy.out.push(text)
            } else {
                copy.add_lines(text)
            }
            done = span.end;
        }
        copy.keep(&old.text[done..])
    }
}

/// The error for a file in which the new cells cannot stand where the old ones did.
pub fn cannot_keep_layout() -> Error {
    let cause = "the new cells do not fit the way in which the file is written, so it is left as it was";
    Error::new(cause, "send the result to a new file")
}

/// A line of the old file and what it has become, while more rows may follow on it, as in Sokoban's short forms.
#[derive(Default)]
struct PendingLine {
    old: Vec<u8>,
    new: Vec<u8>,
    is_changed: bool,
}

impl PendingLine {
    fn add(&mut self, old: &[u8], new: &[u8], is_changed: bool) {
        self.old.extend_from_slice(old);
        self.new.extend_from_slice(new);
        self.is_changed |= is_changed;
    }

    /// Writes the new line if a cell has changed, and else the old line. Either gets the old line's end.
    fn write(&mut self, copy: &mut Copier<'_>) -> Result<()> {
        let mut done = 0;
        if std::mem::take(&mut self.is_changed) {
            done = without_line_end(&self.old).len();
            copy.skip(&self.old[..done])?;
            copy.add_lines(without_line_end(&self.new));
        }
        copy.keep(&self.old[done..])?;
        self.old.clear();
        self.new.clear();
        Ok(())
    }
}
