//! Feeds rows to the search, and what it finds to the report.

use super::report::{Form, Report};
use crate::board::{Bits, Block, CellSet, Palette, Recoder, Selector};
use crate::cli::Text;
use crate::error::Result;
use crate::input::Reader;
use crate::ops::search::{Coverage, Detail, Search};
use crate::output::Output;

pub enum Finder {
    /// Single cells need no window, and are found a whole block at a time.
    Cells(CellFinder),
    Shapes(Box<ShapeFinder>),
}

pub struct CellFinder {
    selector: Selector,
    mask: Bits,
    limit: usize,
    found: usize,
}

pub struct ShapeFinder {
    search: Search,
    coverage: Option<Coverage>,
    /// The cells that a pattern names, in which there may be a slip.
    named_cells: Vec<Text>,
}

impl Finder {
    pub fn of_cells(set: CellSet, limit: Option<usize>) -> Self {
        Self::Cells(CellFinder {
            selector: Selector::new(set),
            mask: Bits::default(),
            limit: limit.unwrap_or(usize::MAX),
            found: 0,
        })
    }

    pub fn of_shapes(search: Search, form: Form, named_cells: Vec<Text>) -> Self {
        let coverage = matches!(form, Form::Cells | Form::Boards).then(Coverage::default);
        Self::Shapes(Box::new(ShapeFinder { search, coverage, named_cells }))
    }

    pub fn begin_input(&mut self, reader: &mut Reader) {
        self.reset();
        if let Self::Shapes(finder) = self {
            reader.suspect_words(finder.named_cells.iter().map(Vec::as_slice));
        }
    }

    #[inline]
    fn reset(&mut self) {
        match self {
            Self::Cells(finder) => finder.found = 0,
            Self::Shapes(finder) => {
                finder.search.reset();
                finder.coverage.iter_mut().for_each(Coverage::reset);
            }
        }
    }

    #[inline]
    pub fn feed(&mut self, block: Block<'_>, report: &mut Report, palette: &Palette, out: &mut Output) -> Result<()> {
        match self {
            Self::Cells(finder) => finder.feed(block, report, palette, out),
            Self::Shapes(finder) => block.rows().try_for_each(|row| {
                finder.coverage.iter_mut().try_for_each(|coverage| coverage.push(row))?;
                finder.search.push(row, palette)?;
                finder.drain(report, palette, out)
            }),
        }
    }

    #[inline]
    pub fn end_board(&mut self, report: &mut Report, palette: &Palette, out: &mut Output) -> Result<()> {
        if let Self::Shapes(finder) = self {
            finder.search.end_board()?;
            finder.drain(report, palette, out)?;
        }
        self.reset();
        Ok(())
    }

    /// Whether this board has given as many matches as are wanted.
    pub fn is_spent(&self) -> bool {
        match self {
            Self::Cells(finder) => finder.found == finder.limit,
            Self::Shapes(finder) => finder.search.is_spent(),
        }
    }

    pub fn holds_board(&self) -> bool {
        matches!(self, Self::Shapes(finder) if finder.search.holds_board())
    }

    pub fn recode(&mut self, recoder: &mut Recoder<'_>) -> Result<()> {
        let Self::Shapes(finder) = self else { return Ok(()) };
        finder.search.recode(recoder)?;
        finder.coverage.iter_mut().try_for_each(|coverage| coverage.recode(recoder))
    }
}

impl CellFinder {
    #[inline]
    fn feed(&mut self, block: Block<'_>, report: &mut Report, palette: &Palette, out: &mut Output) -> Result<()> {
        let wanted = self.limit - self.found;
        let count = if report.detail() == Detail::Count {
            self.selector.count(block.cells, palette)?.min(wanted)
        } else {
            self.selector.mask(block.cells, palette, &mut self.mask)?;
            if wanted < block.cells.len()
                && let Some(first_unwanted) = self.mask.ones().nth(wanted)
            {
                self.mask.resize(first_unwanted)?;
            }
            report.cells(block, &self.mask, palette, out)?
        };
        self.found += count;
        report.count(count);
        Ok(())
    }
}

impl ShapeFinder {
    fn drain(&mut self, report: &mut Report, palette: &Palette, out: &mut Output) -> Result<()> {
        while let Some(found) = self.search.next(report.detail(), palette)? {
            report.count(found.count);
            match &mut self.coverage {
                Some(coverage) => coverage.mark(&found)?,
                None => report.matches(&found, palette, out)?,
            }
        }
        if let Some(coverage) = &mut self.coverage {
            while let Some((row, marks)) = coverage.release(self.search.settled()) {
                report.cells(row, marks, palette, out)?;
            }
        }
        Ok(())
    }
}
