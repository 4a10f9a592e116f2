//! The trait that writes a format's boards, and what it is given to write them with.

use std::borrow::Cow;

use super::{GuardFn, Head, Layout};
use crate::board::{Axis, Bits, Block, Board, Cells, Code, Palette, Size, Transform};
use crate::error::Result;
use crate::text::Output;

/// All that decides how boards are written.
#[derive(Debug, Clone)]
pub struct WriteOptions {
    pub layout: Layout,
    /// Whether the user chose the format. Each cell must then be one that the format has.
    pub is_converted: bool,
    /// The format's guard, if the cells come from another format and have not been escaped yet.
    pub guard: Option<GuardFn>,
    /// Stands in for an empty word where that cannot be written.
    pub fill: Option<Vec<u8>>,
}

impl WriteOptions {
    /// The text that is written for a cell. What the user has typed is never guarded.
    pub fn guarded<'a>(&self, text: &'a [u8], palette: &Palette) -> Cow<'a, [u8]> {
        let guarded = self.guard.and_then(|guard| guard(text)).filter(|_| !palette.is_argument(text));
        guarded.map_or(text.into(), Cow::Owned)
    }
}

/// What a printer must know before a board's first row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lookahead {
    Nothing,
    Size,
    /// `AllCells` if the palette has the empty word when the first row comes, and otherwise `Size`. A tool gives
    /// a code to each cell that it may write before it writes any.
    EmptyWords,
    /// If the first row starts or ends with an empty word, or a row has only empty words, the printer is shown as many
    /// rows from there on as a reader's sample can hold.
    EmptyEdges,
    /// Which cells occur: [`Printer::survey`] is shown the board, or another that has the same cells.
    AllCells,
    /// Every row: [`Printer::survey`] is shown the board itself.
    WholeBoard,
}

/// Where a printer writes.
pub struct WriteContext<'a> {
    pub out: &'a mut Output,
    pub palette: &'a Palette,
    /// The head of the old board, which the new one was made from, and where the new board lies on the old.
    pub head: &'a Head,
    pub transform: &'a Transform,
    /// The index of the row to be written.
    pub row: usize,
    /// The first thing that the output does not keep. That only matters where the output replaces the input.
    pub loss: &'a mut Option<&'static str>,
}

impl WriteContext<'_> {
    /// Whether the row to be written is the labels of the columns, and they had no corner.
    #[inline]
    pub fn lacks_corner(&self) -> bool {
        self.row == 0 && self.head.labels.as_ref().is_some_and(|labels| labels.corner().is_none())
    }

    /// The column of the old file that a column of the new one was, counting labels, unless it is new or was a row.
    pub fn source_column(&self, col: usize) -> Option<usize> {
        if self.transform.orientation.transposes {
            return None;
        }
        let margin = self.head.margin();
        if col < margin {
            return Some(0);
        }
        Some(self.transform.source(Axis::Column, col - margin)? + margin)
    }
}

/// Writes boards in one format. For each board it gets `begin`, at least one row, and `end`.
pub trait Printer {
    /// What must be known before [`Self::begin`].
    fn lookahead(&self) -> Lookahead {
        Lookahead::Nothing
    }

    /// Whether two boards need a blank line between them.
    fn needs_separator(&self) -> bool {
        true
    }

    /// Fails if a cell cannot be written.
    fn check(&mut self, code: Code, palette: &Palette) -> Result<()>;

    /// Looks at the coming board before it is written, as [`Self::lookahead`] has asked.
    fn survey(&mut self, _board: &Board, _context: &mut WriteContext<'_>) -> Result<()> {
        Ok(())
    }

    /// Writes what stands above the rows, with the head's fields brought up to date. `size` is valid only if the
    /// printer's lookahead asks for it.
    fn begin(&mut self, _size: Size, _context: &mut WriteContext<'_>) -> Result<()> {
        Ok(())
    }

    /// Writes a row, with the `marked` cells in colour.
    fn row(&mut self, row: Cells<'_>, marked: Option<&Bits>, context: &mut WriteContext<'_>) -> Result<()>;

    /// Writes a whole block and answers yes, if there is a quicker way than a row at a time.
    fn block(&mut self, _block: Block<'_>, _context: &mut WriteContext<'_>) -> Result<bool> {
        Ok(false)
    }

    /// Writes a row so many `times` and answers yes, if there is a quicker way than a cell at a time. The row is given
    /// as `runs`: each is a cell, other than the one before, and how often it stands there.
    fn runs(&mut self, _runs: &[(Code, usize)], _times: usize, _context: &mut WriteContext<'_>) -> Result<bool> {
        Ok(false)
    }

    /// Writes what follows the rows.
    fn end(&mut self, _context: &mut WriteContext<'_>) -> Result<()> {
        Ok(())
    }
}
