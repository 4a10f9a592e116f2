//! The search as a tool uses it: blocks of rows go in, and what is found goes to a [`Findings`].

use super::coverage::Coverage;
use super::{Detail, Found, Search};
use crate::board::{Bits, Block, CellSet, OnlyWord, Palette, Remap, Remapper, Selector};
use crate::error::Result;
use crate::ops::window;

/// Takes what is found in a board, in reading order.
pub trait Findings {
    /// Whether the matches are wanted, or only their number.
    const DETAIL: Detail = Detail::Hits;

    /// Takes rows with their matched cells marked, and returns the number of marked cells.
    fn cells(&mut self, _block: Block<'_>, marks: &Bits, _palette: &Palette) -> Result<usize> {
        Ok(marks.count())
    }

    /// Takes the words or patterns that are anchored in some rows.
    fn matches(&mut self, _found: &Found<'_>, _palette: &Palette) -> Result<()> {
        Ok(())
    }
}

/// A [`Findings`] for a caller that wants only the number of matches.
pub struct OnlyCount;

impl Findings for OnlyCount {
    const DETAIL: Detail = Detail::Count;
}

/// Finds cells or shapes in one board after another.
pub enum Finder {
    /// Single cells need no window, and are found a whole block at a time.
    Cells(Box<CellFinder>),
    /// All else goes through a [`Search`].
    Shapes(Box<ShapeFinder>),
}

/// The state of [`Finder::Cells`].
pub struct CellFinder {
    selector: Selector,
    mask: Bits,
    limit: usize,
    found: usize,
}

/// The state of [`Finder::Shapes`].
pub struct ShapeFinder {
    search: Search,
    coverage: Option<Coverage>,
}

impl Finder {
    /// Reports the cells of a set, at most `limit` in a board.
    pub fn of_cells(set: CellSet, limit: Option<usize>) -> Self {
        let limit = limit.unwrap_or(usize::MAX);
        Self::Cells(Box::new(CellFinder { selector: Selector::new(set), mask: Bits::default(), limit, found: 0 }))
    }

    /// Reports each match to [`Findings::matches`].
    pub fn of_matches(search: Search) -> Self {
        Self::Shapes(Box::new(ShapeFinder { search, coverage: None }))
    }

    /// Reports every row to [`Findings::cells`], with the cells that matches cover.
    pub fn of_covered_cells(search: Search) -> Self {
        Self::Shapes(Box::new(ShapeFinder { search, coverage: Some(Coverage::default()) }))
    }

    /// The word that is looked for, if no other cell matters.
    pub fn only_word(&self) -> Option<OnlyWord> {
        if let Self::Cells(finder) = self { finder.selector.set().only_word() } else { None }
    }

    /// Prepares for a board.
    #[inline]
    fn reset(&mut self) {
        match self {
            Self::Cells(finder) => finder.found = 0,
            Self::Shapes(finder) => {
                finder.search.reset();
                if let Some(coverage) = &mut finder.coverage {
                    coverage.reset();
                }
            }
        }
    }

    /// Takes the next rows of a board, or the first of another.
    #[inline]
    pub fn feed(&mut self, block: Block<'_>, palette: &Palette, findings: &mut impl Findings) -> Result<()> {
        if block.first_row == 0 {
            self.reset();
        }
        match self {
            Self::Cells(finder) => finder.feed(block, palette, findings),
            Self::Shapes(finder) => finder.feed(block, palette, findings),
        }
    }

    /// Ends the board, reports the remaining matches, and returns the number of matches in the board.
    #[inline]
    pub fn end_board(&mut self, palette: &Palette, findings: &mut impl Findings) -> Result<usize> {
        match self {
            Self::Cells(finder) => Ok(finder.found),
            Self::Shapes(finder) => {
                finder.search.end_board();
                finder.drain(palette, findings)?;
                Ok(finder.search.found)
            }
        }
    }

    /// How many leading rows will have no more to report. The number may be greater than that of the rows so far.
    pub fn settled(&self) -> usize {
        match self {
            Self::Cells(_) => usize::MAX,
            Self::Shapes(finder) => finder.search.settled(),
        }
    }

    /// Whether this board has given as many matches as are wanted.
    #[inline]
    pub fn is_spent(&self) -> bool {
        match self {
            Self::Cells(finder) => finder.found == finder.limit,
            Self::Shapes(finder) => finder.search.is_spent(),
        }
    }
}

impl Remap for Finder {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        if let Self::Shapes(finder) = self {
            finder.search.remap(remapper);
            finder.coverage.remap(remapper);
        }
    }
}

impl CellFinder {
    #[inline]
    fn feed<F: Findings>(&mut self, block: Block<'_>, palette: &Palette, findings: &mut F) -> Result<()> {
        let wanted = self.limit - self.found;
        let count = if F::DETAIL == Detail::Count {
            self.selector.count(block.cells, palette).min(wanted)
        } else {
            self.selector.mask(block.cells, palette, &mut self.mask);
            if wanted < block.cells.len()
                && let Some(first_unwanted) = self.mask.ones().nth(wanted)
            {
                self.mask.resize(first_unwanted);
            }
            findings.cells(block, &self.mask, palette)?
        };
        self.found += count;
        Ok(())
    }
}

impl ShapeFinder {
    fn feed(&mut self, block: Block<'_>, palette: &Palette, findings: &mut impl Findings) -> Result<()> {
        for part in window::parts(block) {
            if let Some(coverage) = &mut self.coverage {
                coverage.push(part);
            }
            self.search.push(part, palette)?;
            self.drain(palette, findings)?;
        }
        Ok(())
    }

    fn drain<F: Findings>(&mut self, palette: &Palette, findings: &mut F) -> Result<()> {
        while let Some(found) = self.search.next(F::DETAIL, palette) {
            match &mut self.coverage {
                Some(coverage) => coverage.mark(&found),
                None => findings.matches(&found, palette)?,
            }
        }
        if let Some(coverage) = &mut self.coverage {
            while let Some((rows, marks)) = coverage.release(self.search.settled()) {
                findings.cells(rows, marks, palette)?;
            }
        }
        Ok(())
    }
}
