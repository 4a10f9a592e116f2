//! The one matcher behind words, patterns and rewriting. It takes rows, holds as many as its shapes are tall, and
//! gives back the matches of one anchor row at a time, in reading order.

mod automaton;
mod coverage;
mod direction;
mod finder;
mod masks;
mod plan;
mod query;
mod torus;

use automaton::WordMatcher;
pub use coverage::Coverage;
pub use direction::Direction;
pub use finder::{Finder, Findings};
use masks::{MaskMatcher, RowMasks};
pub use query::{Label, Query, Sets, ShapeId};
use torus::Torus;

use super::window::Window;
use crate::board::{Cells, Offset, Palette, Point, Recode, Recoder, Size};
use crate::error::Result;

/// With more words than this, one pass of the automaton costs less than their masks.
const MOST_MASKED_WORDS: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    pub col: usize,
    pub shape: ShapeId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edges {
    Closed,
    /// Opposite edges join. The board is then held whole.
    Wrapped,
}

/// Whether the caller needs each match, or only their number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Count,
    Hits,
}

/// The matches anchored in one row.
pub struct Found<'a> {
    pub row: usize,
    pub cells: Cells<'a>,
    pub count: usize,
    /// In order. May be left empty under [`Detail::Count`].
    pub hits: &'a [Hit],
    pub query: &'a Query,
    /// The board's size, if it wraps.
    torus: Option<Size>,
}

impl Found<'_> {
    /// The cell at an offset from an anchor in this row.
    #[inline]
    pub fn resolve(&self, col: usize, offset: Offset) -> Point {
        let Offset { down, right } = offset.plus(Point { row: self.row, col }.into());
        match self.torus {
            Some(size) => Point {
                row: down.rem_euclid(size.rows as isize) as usize,
                col: right.rem_euclid(size.cols as isize) as usize,
            },
            None => Point { row: down as usize, col: right as usize },
        }
    }
}

/// A row's index, and what it takes to read its cells.
#[derive(Clone, Copy)]
struct Scanned<'a> {
    row: usize,
    query: &'a Query,
    palette: &'a Palette,
}

enum Matcher {
    Masks(MaskMatcher),
    Words(Box<WordMatcher>),
}

impl Matcher {
    fn enter(
        &mut self,
        window: &mut Window<RowMasks>,
        cells: Cells<'_>,
        query: &Query,
        palette: &Palette,
    ) -> Result<()> {
        let scanned = Scanned { row: window.range().end, query, palette };
        window.push(cells);
        match self {
            Self::Masks(matcher) => matcher.enter(scanned, window),
            Self::Words(matcher) => matcher.enter(scanned, cells),
        }
    }
}

pub struct Search {
    query: Query,
    matcher: Matcher,
    window: Window<RowMasks>,
    torus: Option<Torus>,
    /// The next anchor row, counted with the margin if the board wraps.
    anchor: usize,
    has_ended: bool,
    limit: Option<usize>,
    found: usize,
    hits: Vec<Hit>,
}

impl Search {
    /// `limit` is the most matches wanted in a board.
    pub fn new(query: Query, edges: Edges, limit: Option<usize>) -> Result<Self> {
        let matcher = if query.words.len() > MOST_MASKED_WORDS {
            Matcher::Words(Box::new(WordMatcher::new(&query)?))
        } else {
            Matcher::Masks(MaskMatcher::new(&query))
        };
        let torus = (edges == Edges::Wrapped).then(Torus::default);
        Ok(Self {
            query,
            matcher,
            window: Window::default(),
            torus,
            anchor: 0,
            has_ended: false,
            limit,
            found: 0,
            hits: Vec::new(),
        })
    }

    /// Prepares for another board.
    pub fn reset(&mut self) {
        self.window.clear();
        (self.anchor, self.has_ended, self.found) = (0, false, 0);
        if let Matcher::Words(matcher) = &mut self.matcher {
            matcher.reset();
        }
        if let Some(torus) = &mut self.torus {
            torus.board.clear();
        }
    }

    /// Takes the next row. Call [`Self::next`] after it until that gives nothing.
    pub fn push(&mut self, cells: Cells<'_>, palette: &Palette) -> Result<()> {
        if self.is_spent() {
            return Ok(());
        }
        match &mut self.torus {
            Some(torus) => torus.board.push_row(cells),
            None => self.matcher.enter(&mut self.window, cells, &self.query, palette),
        }
    }

    /// Tells that no row follows, so that [`Self::next`] gives the rest.
    pub fn end_board(&mut self) {
        self.has_ended = true;
        if let Some(torus) = &mut self.torus {
            torus.close(self.query.reach);
        }
    }

    /// Whether the limit has been reached.
    pub fn is_spent(&self) -> bool {
        self.limit == Some(self.found)
    }

    /// How many leading rows no later match can touch, once [`Self::next`] has given nothing.
    pub fn settled(&self) -> usize {
        match self.torus {
            _ if self.has_ended || self.is_spent() => usize::MAX,
            Some(_) => 0,
            None => self.anchor.saturating_sub(self.query.reach.up),
        }
    }

    /// The next row with matches, of those whose matches are all known.
    pub fn next(&mut self, detail: Detail, palette: &Palette) -> Result<Option<Found<'_>>> {
        let detail = if self.limit.is_some() || self.torus.is_some() { Detail::Hits } else { detail };
        while !self.is_spent() && self.anchor_is_ready(palette)? {
            let mut row = self.anchor;
            let mut count = self.scan(detail, palette)?;
            if let Some(Torus { board, margins, .. }) = &self.torus {
                row = row.wrapping_sub(margins.up);
                self.hits.retain_mut(|hit| {
                    hit.col = hit.col.wrapping_sub(margins.left);
                    row < board.size().rows && hit.col < board.size().cols && self.query.fits(hit.shape, board.size())
                });
                count = self.hits.len();
            }
            if let Some(limit) = self.limit {
                self.hits.truncate(limit - self.found);
                count = self.hits.len();
            }
            if count > 0 {
                self.found += count;
                let board = self.torus.as_ref().map(|torus| &torus.board);
                let cells = board.map_or(self.window.cells(row), |board| board.row(row));
                return Ok(Some(Found {
                    row,
                    cells,
                    count,
                    hits: &self.hits,
                    query: &self.query,
                    torus: board.map(|board| board.size()),
                }));
            }
        }
        Ok(None)
    }

    fn anchor_is_ready(&mut self, palette: &Palette) -> Result<bool> {
        while self.window.pop_before(self.anchor.saturating_sub(self.query.reach.up)).is_some() {}
        let needed = self.anchor + self.query.reach.down;
        if let Some(torus) = self.torus.as_mut().filter(|_| self.has_ended) {
            while self.window.range().end <= needed
                && let Some(cells) = torus.next_row()
            {
                self.matcher.enter(&mut self.window, cells, &self.query, palette)?;
            }
        }
        Ok(self.window.range().end > if self.has_ended { self.anchor } else { needed })
    }

    /// Finds the matches of the anchor row, and moves on from it.
    fn scan(&mut self, detail: Detail, palette: &Palette) -> Result<usize> {
        let scanned = Scanned { row: self.anchor, query: &self.query, palette };
        self.anchor += 1;
        self.hits.clear();
        let count = match &mut self.matcher {
            Matcher::Masks(matcher) => {
                matcher.find(scanned, &mut self.window, (detail == Detail::Hits).then_some(&mut self.hits))?
            }
            Matcher::Words(matcher) => {
                self.hits = matcher.take();
                self.hits.len()
            }
        };
        if detail == Detail::Hits {
            self.hits.sort_unstable();
        }
        Ok(count)
    }
}

impl Recode for Search {
    fn recode(&mut self, recoder: &mut Recoder<'_>) {
        self.window.recode(recoder);
        if let Some(torus) = &mut self.torus {
            torus.board.recode(recoder);
        }
    }
}
