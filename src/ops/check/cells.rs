//! The rules about each row and cell: shape, legend and border.

use super::{Finding, Location, NamedSet, Report, Requirement};
use crate::board::{Bits, Block, CellBuf, Palette, Remap, Remapper, Size};
use crate::error::{Result, counted, quote};

/// The rules that can be checked as the rows go by.
#[derive(Default)]
pub struct RowRules {
    is_rectangular: bool,
    size: Option<Size>,
    /// The cells that break the legend, and those that break the border rule: the complements of the user's SETs.
    forbidden: Option<NamedSet>,
    not_border: Option<NamedSet>,
    first_width: usize,
    /// The latest row, its place, and the width of the row above it. Its edge cells are known only from the next row.
    last: CellBuf,
    last_start: Location,
    width_above: usize,
    mask: Bits,
}

impl RowRules {
    /// Each set holds the cells that break its rule.
    pub fn new(
        is_rectangular: bool,
        size: Option<Size>,
        forbidden: Option<NamedSet>,
        not_border: Option<NamedSet>,
    ) -> Self {
        Self { is_rectangular, size, forbidden, not_border, ..Self::default() }
    }

    /// Takes the next rows, whose first cell is at `start`.
    pub(super) fn feed(
        &mut self,
        block: Block<'_>,
        start: Location,
        palette: &Palette,
        report: &mut Report<'_>,
    ) -> Result<()> {
        if block.first_row == 0 {
            self.first_width = block.width;
        }
        let wrong_width = self.width_finding(block.width, start);
        let forbidden = self.forbidden.as_mut().map_or(0, |set| set.selector.count(block.cells, palette));
        if wrong_width.is_none() && forbidden == 0 && self.not_border.is_none() {
            return Ok(());
        }
        for (index, row) in block.rows().enumerate() {
            let start = start.plus(index, 0);
            if self.not_border.is_some() {
                self.check_border(row.len(), palette, report)?;
                self.width_above = self.last.len();
                self.last.assign(row);
                self.last_start = start;
            }
            if forbidden > 0
                && let Some(set) = &mut self.forbidden
            {
                set.selector.mask(row, palette, &mut self.mask);
                for col in self.mask.ones() {
                    let found = format!("{} is not allowed", quote(&palette.text(row.at(col))));
                    let wanted = format!("one of {}", set.name);
                    report(Finding { at: start.plus(0, col), rule: Requirement::Allow, found, wanted })?;
                }
            }
            if let Some(finding) = self.width_finding(block.width, start) {
                report(finding)?;
            }
        }
        Ok(())
    }

    /// What is wrong with a row of this width. Rows as wide as the first are judged with the whole board.
    fn width_finding(&self, width: usize, start: Location) -> Option<Finding> {
        let (cols, rule) = match self.size {
            _ if width == self.first_width => return None,
            Some(size) if width != size.cols => (size.cols, Requirement::Size),
            _ if self.is_rectangular => (self.first_width, Requirement::Rectangular),
            _ => return None,
        };
        let found = format!("the row has {}", counted(width, "cell"));
        Some(Finding { at: start.plus(0, width.min(cols)), rule, found, wanted: cols.to_string() })
    }

    /// Checks the edge cells of the last row, now that the width below it is known.
    fn check_border(&mut self, width_below: usize, palette: &Palette, report: &mut Report<'_>) -> Result<()> {
        let Some(set) = &mut self.not_border else { return Ok(()) };
        let row = self.last.cells();
        let open_from = self.width_above.min(width_below).min(row.len().saturating_sub(1));
        for col in (0..open_from.min(1)).chain(open_from..row.len()) {
            if set.selector.contains(row.at(col), palette) {
                let found = format!("{} is on the edge", quote(&palette.text(row.at(col))));
                let wanted = format!("one of {}", set.name);
                report(Finding { at: self.last_start.plus(0, col), rule: Requirement::Border, found, wanted })?;
            }
        }
        Ok(())
    }

    /// Reports what only the whole board shows, and prepares for another.
    pub(super) fn end_board(
        &mut self,
        size: Size,
        start: Location,
        palette: &Palette,
        report: &mut Report<'_>,
    ) -> Result<()> {
        self.check_border(0, palette, report)?;
        self.last.clear();
        let by_first_row = Size { cols: self.first_width, ..size };
        let Some(wanted) = self.size else { return Ok(()) };
        if wanted == by_first_row {
            return Ok(());
        }
        let found = if by_first_row == size {
            format!("the board is {size}")
        } else {
            format!(
                "the board has {}, and the first has {}",
                counted(size.rows, "row"),
                counted(self.first_width, "cell")
            )
        };
        report(Finding { at: start, rule: Requirement::Size, found, wanted: wanted.to_string() })
    }
}

impl Remap for RowRules {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.last.remap(remapper);
    }
}
