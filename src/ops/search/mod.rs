//! The one matcher behind words, patterns, conditions and rules. It holds as many rows as its shapes are tall, or the
//! whole board if that wraps, and gives the matches of one band of anchor rows at a time, in reading order.

mod alphabet;
mod automaton;
mod band;
mod cells;
mod condition;
mod coverage;
mod direction;
mod finder;
mod found;
mod masks;
mod plan;
mod query;
mod sets;
#[cfg(test)]
mod tests;
mod torus;
mod trie;

use automaton::WordMatcher;
use band::Band;
pub use cells::CellMatcher;
pub use condition::{Condition, NeighbourCheck};
pub use direction::Direction;
pub use finder::{Finder, Findings, OnlyCount};
pub use found::{Detail, Found, Hit};
use masks::MaskMatcher;
pub use query::{Caption, Query, ShapeId};
pub use sets::{SetId, Sets};
use torus::Torus;

use super::window::Window;
use crate::board::{Block, CellBuf, Code, Offset, Palette, Point, Remap, Remapper, Size};
use crate::error::Result;

/// With more words than this, one pass of the automaton costs less than their masks.
const MOST_MASKED_WORDS: usize = 100;

/// A band of this many cells is worth its fixed cost, and its masks stay in the processor's L1 cache.
const BAND_CELLS: usize = 1 << 16;

/// With fewer cells than this, a band's fixed cost is most of its cost.
const SMALL_BOARD_CELLS: usize = 1 << 10;

/// The size of a band whose hits are listed is divided by the number of shapes, but by no more than this.
const MOST_COUNTED_SHAPES: usize = 64;

/// What lies beyond the edges of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edges {
    /// No cell.
    Closed,
    /// The opposite edge. The board is then held whole.
    Wrapped,
}

impl Edges {
    /// The point at an offset from another, if it is on a board of this size.
    #[inline]
    pub fn locate(self, from: Point, offset: Offset, size: Size) -> Option<Point> {
        let place = offset.plus(from.into());
        match size.locate(place) {
            None if self == Self::Wrapped => Some(Point {
                row: place.down.rem_euclid(size.rows as isize) as usize,
                col: place.right.rem_euclid(size.cols as isize) as usize,
            }),
            point => point,
        }
    }
}

/// The rows that are searched, with the query and the palette.
#[derive(Clone, Copy)]
struct SearchContext<'a> {
    window: &'a Window,
    query: &'a Query,
    palette: &'a Palette,
}

impl SearchContext<'_> {
    /// What lies at an offset from an anchor, or [`Code::NOTHING`].
    #[inline]
    fn cell(&self, anchor: Point, offset: Offset) -> Code {
        match offset.plus(anchor.into()).point().and_then(|point| self.window.index_of(point)) {
            Some(index) => self.window.cells().at(index),
            None => Code::NOTHING,
        }
    }
}

/// The two matchers that, between them, find every shape of a query.
struct Matchers {
    masks: MaskMatcher,
    /// The automaton for a long list of words. It has every word except those with a range or no-data.
    words: Option<Box<WordMatcher>>,
}

impl Matchers {
    /// Adds rows to the window, and drops the rows above `first_needed`.
    #[inline]
    fn push(&mut self, window: &mut Window, first_needed: usize, block: Block<'_>, query: &Query, palette: &Palette) {
        let dropped_words = window.drop_above(first_needed);
        window.push(block);
        if dropped_words > 0 {
            self.masks.slide(dropped_words);
        }
        if let Some(words) = &mut self.words {
            words.push(block, query, palette);
        }
    }
}

/// A query at work on one board after another.
pub struct Search {
    query: Query,
    matchers: Matchers,
    window: Window,
    torus: Option<Torus>,
    /// The next anchor row, counted with the margin if the board wraps.
    anchor: usize,
    has_ended: bool,
    limit: Option<usize>,
    found: usize,
    hits: Vec<Hit>,
    /// A band with too many hits to list at once, as one long row can be.
    unfinished: Option<Band>,
    /// The most cells in a band whose hits are listed. Each cell can hold a hit for every shape.
    listed_band_cells: usize,
}

impl Search {
    /// `limit` is the most matches wanted in a board. Only a huge list of words is refused.
    pub fn new(query: Query, edges: Edges, limit: Option<usize>) -> Result<Self> {
        if query.words.len() <= MOST_MASKED_WORDS {
            return Ok(Self { limit, ..Self::by_masks(query, edges) });
        }
        let (mut spelt, mut masked) = (Vec::new(), Vec::new());
        for (word, index) in query.words.iter().zip(0..) {
            if query.matches_many_values(word) { masked.extend(word.shapes(index)) } else { spelt.push(index) }
        }
        let words = Some(Box::new(WordMatcher::new(&query, spelt)?));
        let matchers = Matchers { masks: MaskMatcher::new(&query, &masked), words };
        Ok(Self { limit, ..Self::with_matchers(query, matchers, MOST_COUNTED_SHAPES, edges) })
    }

    /// A search for every match, which matches each shape on masks however many they are.
    pub fn by_masks(query: Query, edges: Edges) -> Self {
        let shapes = query.shapes();
        let matchers = Matchers { masks: MaskMatcher::new(&query, &shapes), words: None };
        Self::with_matchers(query, matchers, shapes.len(), edges)
    }

    fn with_matchers(query: Query, matchers: Matchers, shapes: usize, edges: Edges) -> Self {
        Self {
            listed_band_cells: BAND_CELLS / shapes.clamp(1, MOST_COUNTED_SHAPES),
            query,
            matchers,
            window: Window::default(),
            torus: (edges == Edges::Wrapped).then(Torus::default),
            anchor: 0,
            has_ended: false,
            limit: None,
            found: 0,
            hits: Vec::new(),
            unfinished: None,
        }
    }

    /// What is searched for.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Prepares for another board.
    #[inline]
    pub fn reset(&mut self) {
        self.window.clear();
        self.anchor = 0;
        self.has_ended = false;
        self.found = 0;
        self.unfinished = None;
        self.matchers.masks.reset();
        if let Some(words) = &mut self.matchers.words {
            words.reset();
        }
        if let Some(torus) = &mut self.torus {
            torus.board.clear();
        }
    }

    /// Takes the next rows. Afterwards, call [`Self::next`] until it returns `None`.
    #[inline]
    pub fn push(&mut self, block: Block<'_>, palette: &Palette) -> Result<()> {
        if self.is_spent() {
            return Ok(());
        }
        let first_needed = self.first_needed_row();
        match &mut self.torus {
            Some(torus) => torus.board.push(block)?,
            None => self.matchers.push(&mut self.window, first_needed, block, &self.query, palette),
        }
        Ok(())
    }

    /// Ends the board, so that [`Self::next`] gives the remaining matches.
    #[inline]
    pub fn end_board(&mut self) {
        self.has_ended = true;
        if let Some(torus) = &mut self.torus {
            torus.close(self.query.reach);
        }
    }

    /// Whether the limit has been reached.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.limit == Some(self.found)
    }

    /// How many leading rows no later match can touch, once [`Self::next`] has given nothing.
    pub fn settled(&self) -> usize {
        if self.has_ended || self.is_spent() {
            usize::MAX
        } else if self.torus.is_some() {
            0
        } else {
            self.first_needed_row()
        }
    }

    fn first_needed_row(&self) -> usize {
        self.anchor.saturating_sub(self.query.reach.up)
    }

    /// The matches of the next band that has any, among the bands whose rows have all come.
    #[inline]
    pub fn next(&mut self, detail: Detail, palette: &Palette) -> Option<Found<'_>> {
        // Only a list can tell which matches lie in the margins of a torus.
        let detail = if self.torus.is_some() { Detail::Hits } else { detail };
        // Nobody waits for a mere count, so a small board is matched at its end, in as few bands as can be.
        let can_wait = detail == Detail::Count && self.limit.is_none() && !self.has_ended;
        if can_wait && self.window.cells().len() < SMALL_BOARD_CELLS {
            return None;
        }
        let most_cells = if detail == Detail::Hits { self.listed_band_cells } else { BAND_CELLS };
        while !self.is_spent() {
            let mut count = if let Some(band) = self.unfinished.take() {
                self.hits.clear();
                self.list(band, palette)
            } else {
                let band = self.next_band(most_cells, palette)?;
                self.scan(band, detail, palette)
            };
            if let Some(torus) = &self.torus {
                torus.bring_back(&mut self.hits, &self.query);
                count = self.hits.len();
            }
            if let Some(limit) = self.limit {
                count = count.min(limit - self.found);
                self.hits.truncate(count);
            }
            if count > 0 {
                self.found += count;
                let torus = self.torus.as_ref().map(|torus| &torus.board);
                return Some(Found { hits: &self.hits, query: &self.query, window: &self.window, torus });
            }
        }
        None
    }

    /// In place of [`Self::next`], for patterns on a board with closed edges: copies the next band to `cells`, with
    /// the code of a shape at each of its anchors. Where several match, the first wins. Returns the band as it was.
    pub fn paint_next(&mut self, codes: &[Code], cells: &mut CellBuf, palette: &Palette) -> Option<Block<'_>> {
        debug_assert!(self.torus.is_none() && self.query.words.is_empty());
        let band = self.next_band(BAND_CELLS, palette)?;
        let block = self.window.block(&band.strip);
        cells.assign(block.cells);
        let context = SearchContext { window: &self.window, query: &self.query, palette };
        for (index, &code) in codes.iter().enumerate().rev() {
            if let Some(anchors) = self.matchers.masks.anchors(index, &band, context) {
                cells.fill_marked(anchors, code);
            }
        }
        Some(block)
    }

    /// Moves on to the next band whose rows, and all rows within their reach, have come.
    #[inline]
    fn next_band(&mut self, most_cells: usize, palette: &Palette) -> Option<Band> {
        let reach = self.query.reach;
        let mut has_all_rows = self.has_ended;
        if self.has_ended && self.torus.is_some() {
            has_all_rows = self.unroll_torus(most_cells, palette);
        }
        let end = self.window.rows().end.saturating_sub(if has_all_rows { 0 } else { reach.down });
        let band = Band::first(&self.window, self.anchor..end, reach, most_cells)?;
        self.anchor = band.strip.rows.end;
        self.matchers.masks.sample(&band, SearchContext { window: &self.window, query: &self.query, palette });
        Some(band)
    }

    /// Gives the window enough rows of the torus for a band. Returns whether the torus has no rows left.
    fn unroll_torus(&mut self, cells_wanted: usize, palette: &Palette) -> bool {
        let (first_needed, last_needed) = (self.first_needed_row(), self.anchor + self.query.reach.down);
        if self.window.rows().end > last_needed {
            return false;
        }
        let mut cells = 0;
        while let Some(row) = self.torus.as_mut().and_then(Torus::next_row) {
            let block = Block::of_row(row, self.window.rows().end);
            self.matchers.push(&mut self.window, first_needed, block, &self.query, palette);
            cells += row.len() + 1;
            if cells >= cells_wanted && self.window.rows().end > last_needed {
                return false;
            }
        }
        true
    }

    /// Counts the matches of a band, and under [`Detail::Hits`] lists them.
    #[inline]
    fn scan(&mut self, band: Band, detail: Detail, palette: &Palette) -> usize {
        let context = SearchContext { window: &self.window, query: &self.query, palette };
        self.hits.clear();
        let Matchers { masks, words } = &mut self.matchers;
        if let Some(words) = words {
            words.take(band.strip.rows.len(), context, &mut self.hits);
        }
        if detail == Detail::Count {
            return self.hits.len() + masks.count(&band, context);
        }
        masks.find(&band, context);
        self.list(band, palette)
    }

    /// Adds the next hits that the masks found in a band to the automaton's hits, and returns the total.
    #[inline]
    fn list(&mut self, band: Band, palette: &Palette) -> usize {
        let context = SearchContext { window: &self.window, query: &self.query, palette };
        let (masks, spelt) = (&mut self.matchers.masks, self.hits.len());
        // The hits of words must be sorted among all others.
        masks.list(if spelt > 0 { usize::MAX } else { BAND_CELLS }, &band, context, &mut self.hits);
        self.unfinished = masks.has_unlisted().then_some(band);
        if 0 < spelt && spelt < self.hits.len() {
            self.hits.sort();
        }
        self.hits.len()
    }
}

impl Remap for Search {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        self.window.remap(remapper);
        if let Some(torus) = &mut self.torus {
            torus.board.remap(remapper);
        }
    }
}
