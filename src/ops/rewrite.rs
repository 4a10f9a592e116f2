//! Replaces matches. A pass finds them all on the board as it stood, and writes no cell twice.

use super::pattern::{Grid, Item};
use super::search::{Detail, Edges, Query, Search, Sets};
use super::window::Window;
use crate::board::{
    Bits, Block, Board, Case, CellBuf, Cells, Code, Offset, Orientation, Palette, Recode, Recoder, Selector,
};
use crate::error::{Error, Result};

const MOST_PASSES: usize = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passes {
    UpTo(usize),
    UntilStill,
}

#[derive(Clone, Copy)]
struct Write {
    offset: Offset,
    /// An index into the replacement's distinct cells.
    cell: usize,
}

/// A rule for one cell, which needs no window: it can rewrite a whole block at once.
struct Single {
    sought: Selector,
    mask: Bits,
    cells: CellBuf,
}

pub struct Rewriter {
    search: Search,
    /// By shape.
    writes: Vec<Vec<Write>>,
    texts: Vec<Vec<u8>>,
    codes: Vec<Code>,
    /// The rows being written, with a bit for each cell that has been.
    drafts: Window<Bits>,
    has_changed: bool,
    single: Option<Single>,
}

impl Rewriter {
    pub fn new(
        pattern: &Grid<Item>,
        replacement: &Grid<Item>,
        orientations: &[Orientation],
        case: Case,
        edges: Edges,
    ) -> Result<Self> {
        if pattern.size != replacement.size {
            let (ours, theirs) = (replacement.size, pattern.size);
            let message = format!(
                "the replacement is {ours}, but the pattern is {theirs}; \
                 give both one size, with ? for a cell that stays"
            );
            return Err(Error::argument(message));
        }
        let mut texts: Vec<Vec<u8>> = replacement.named_cells().map(<[u8]>::to_vec).collect();
        texts.sort_unstable();
        texts.dedup();
        let written =
            replacement.map(|item| if let Item::Cell(text) = item { texts.binary_search(text).ok() } else { None });
        let mut sets = Sets::new(case);
        let sought = pattern.map(|item| sets.add_item(item));
        let pairs = Grid { size: sought.size, items: sought.items.iter().zip(&written.items).collect() };
        let orientations = pairs.distinct(orientations);
        let writes = orientations.iter().map(|&orientation| {
            let grid = written.oriented(orientation);
            let cells = grid.size.points().zip(grid.items);
            cells.filter_map(|(point, cell)| Some(Write { offset: point.into(), cell: cell? })).collect()
        });
        let single = (sought.items.len() == 1 && texts.len() == 1).then(|| Single {
            sought: Selector::new(sets.get(sought.items[0]).clone()),
            mask: Bits::default(),
            cells: CellBuf::default(),
        });
        Ok(Self {
            single,
            writes: writes.collect(),
            search: Search::new(Query::of_pattern(sets, &sought, &orientations), edges, None)?,
            texts,
            codes: Vec::new(),
            drafts: Window::default(),
            has_changed: false,
        })
    }

    /// Prepares for a pass over a board.
    pub fn begin(&mut self, palette: &mut Palette) {
        self.search.reset();
        self.drafts.clear();
        self.has_changed = false;
        self.codes.clear();
        for text in &self.texts {
            self.codes.push(palette.code(text));
        }
    }

    /// Takes the next rows of a single pass, and passes those that are finished to `emit`.
    pub fn feed_block(
        &mut self,
        block: Block<'_>,
        palette: &Palette,
        mut emit: impl FnMut(Block<'_>) -> Result<()>,
    ) -> Result<()> {
        let Some(Single { sought, mask, cells }) = &mut self.single else {
            return block.rows().try_for_each(|row| self.feed(Some(row), palette, &mut emit));
        };
        sought.mask(block.cells, palette, mask);
        cells.assign(block.cells);
        cells.fill_marked(mask, self.codes[0]);
        emit(Block { cells: cells.cells(), ..block })
    }

    /// Takes the next row, or `None` after the last, and passes the rows that are finished to `emit`.
    pub fn feed(
        &mut self,
        row: Option<Cells<'_>>,
        palette: &Palette,
        mut emit: impl FnMut(Block<'_>) -> Result<()>,
    ) -> Result<()> {
        match row {
            Some(cells) => {
                self.drafts.push(cells).reset(cells.len());
                self.search.push(cells, palette)?;
            }
            None => self.search.end_board(),
        }
        while let Some(found) = self.search.next(Detail::Hits, palette)? {
            for hit in found.hits {
                let places =
                    self.writes[hit.shape.0].iter().map(|write| (found.resolve(hit.col, write.offset), write.cell));
                if places
                    .clone()
                    .any(|(at, _)| self.drafts.get_mut(at.row).is_some_and(|draft| draft.state.get(at.col)))
                {
                    continue;
                }
                for (at, cell) in places {
                    let Some(draft) = self.drafts.get_mut(at.row) else { continue };
                    self.has_changed |= draft.cells.cells().at(at.col) != self.codes[cell];
                    draft.cells.set(at.col, self.codes[cell]);
                    draft.state.set(at.col);
                }
            }
        }
        while let Some((row, draft)) = self.drafts.pop_before(self.search.settled()) {
            emit(Block::of_row(draft.cells.cells(), row))?;
        }
        Ok(())
    }

    /// Runs passes over a whole board. Cycles are found by Brent's method, which needs one saved board.
    pub fn repeat(&mut self, board: &mut Board, passes: Passes, palette: &mut Palette) -> Result<()> {
        let mut wanted = if let Passes::UpTo(passes) = passes { passes } else { usize::MAX };
        let (mut next, mut saved, mut saved_at) = (Board::default(), Board::default(), 0);
        let mut done = 0;
        while done < wanted {
            if done.is_power_of_two() {
                saved.clear();
                board.rows().try_for_each(|row| saved.push_row(row))?;
                saved_at = done;
            }
            self.begin(palette);
            next.clear();
            board.rows().map(Some).chain([None]).try_for_each(|row| self.feed(row, palette, |rows| next.push(rows)))?;
            if !self.has_changed {
                break;
            }
            std::mem::swap(board, &mut next);
            done += 1;
            let remedy = "change the rule, or use --passes N";
            match (passes, (*board == saved).then_some(done - saved_at)) {
                (Passes::UpTo(_), Some(period)) => wanted = done + (wanted - done) % period,
                (Passes::UntilStill, Some(period)) => {
                    return Err(Error::new(format!(
                        "the board never settles, but cycles every {period} passes; {remedy}"
                    )));
                }
                (Passes::UntilStill, None) if done > MOST_PASSES => {
                    return Err(Error::new(format!(
                        "the board still changes after the limit of 1,000,000 passes; {remedy}"
                    )));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Recode for Rewriter {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.codes.recode(recoder);
        self.search.recode(recoder);
        self.drafts.recode(recoder);
    }
}
