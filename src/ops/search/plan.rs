//! Turns shapes into terms on masks.
//!
//! A stretch of one set, or of equal rows, is found by doubling, and a row that is repeated gets a mask of its own if
//! that saves work. So a regular pattern costs a few terms however large it is. Only a limited number of sets and rows
//! get masks, which bounds the memory that a row of the window takes.

use std::collections::HashMap;

use super::cells::MOST_SELECTED_SETS;
use super::{Query, SetId, ShapeId};
use crate::board::Offset;
use crate::scan::{Formula, Neighbours};

const MOST_REPEATED_ROWS: usize = 64;

const RIGHT: Offset = Offset { down: 0, right: 1 };
const DOWN: Offset = Offset { down: 1, right: 0 };

/// A question about each cell, whose answers make a mask.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Probe {
    /// Is the cell in this set?
    Set(SetId),
    /// Do these terms hold? They are on probes that come earlier in the list.
    All(Vec<Term>),
}

/// Holds at a cell if its probe holds at `offset` from there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    /// An index into the list of probes.
    pub probe: usize,
    /// Where the probe is asked.
    pub offset: Offset,
}

/// Holds at a cell if the number of neighbours at which its probe holds is one of `counts`.
pub struct CountTerm {
    /// An index into the list of probes.
    pub probe: usize,
    /// The neighbours at which the probe is asked.
    pub neighbourhood: Neighbours,
    /// The numbers of neighbours at which the probe may hold.
    pub counts: Formula,
}

/// How one shape is found: it matches only where all terms hold.
pub struct Plan {
    /// The shape.
    pub shape: ShapeId,
    /// The terms for the shape's cells.
    pub terms: Vec<Term>,
    /// The terms for the shape's conditions.
    pub count_terms: Vec<CountTerm>,
    /// How many rows the shape needs below its anchor.
    pub rows_below: usize,
    /// Whether the shape names a set that has no mask, so that each place where the terms hold must still be checked.
    pub is_partial: bool,
}

/// The terms for one row of a shape.
struct ShapeRow {
    /// The offset from the anchor straight up or down to this row.
    start: Offset,
    /// The row's terms, with offsets from `start`.
    terms: Vec<Term>,
}

/// Makes plans that share their probes.
#[derive(Default)]
pub struct Planner {
    /// The probes that the plans so far need.
    pub probes: Vec<Probe>,
    indices: HashMap<Probe, usize>,
    repeated_rows: usize,
}

impl Planner {
    fn add(&mut self, probe: Probe) -> usize {
        *self.indices.entry(probe).or_insert_with_key(|probe| {
            self.probes.push(probe.clone());
            self.probes.len() - 1
        })
    }

    fn set_probe(&mut self, set: SetId) -> Option<usize> {
        (set.index() < MOST_SELECTED_SETS).then(|| self.add(Probe::Set(set)))
    }

    /// One or two terms that ask a probe at `count` places, a step apart from `start` on.
    fn repeat(&mut self, mut probe: usize, start: Offset, step: Offset, count: usize) -> Vec<Term> {
        let mut len = 1;
        while 2 * len < count {
            let halves = vec![Term { probe, offset: Offset::default() }, Term { probe, offset: step.times(len) }];
            probe = self.add(Probe::All(halves));
            len *= 2;
        }
        let mut terms = vec![Term { probe, offset: start }];
        if count > len {
            terms.push(Term { probe, offset: start.plus(step.times(count - len)) });
        }
        terms
    }

    /// Plans a shape, and adds the probes that it needs.
    pub fn plan(&mut self, shape: ShapeId, query: &Query) -> Plan {
        let mut is_partial = false;
        let mut rows = Vec::new();
        for runs in query.runs(shape).chunk_by(|one, next| one.offset.down == next.offset.down) {
            let mut terms = Vec::new();
            for run in runs {
                match self.set_probe(run.set) {
                    Some(probe) => terms.extend(self.repeat(probe, Offset { down: 0, ..run.offset }, RIGHT, run.len)),
                    None => is_partial = true,
                }
            }
            rows.push(ShapeRow { start: Offset { right: 0, ..runs[0].offset }, terms });
        }
        rows.sort_unstable_by_key(|row| row.start);
        let mut count_terms = Vec::new();
        for test in query.tests(shape) {
            match self.set_probe(test.set) {
                Some(probe) => {
                    count_terms.push(CountTerm {
                        probe,
                        neighbourhood: test.neighbourhood,
                        counts: test.counts.into(),
                    });
                }
                None => is_partial = true,
            }
        }
        let rows_below = rows.last().map_or(0, |row| row.start.down as usize);
        Plan { shape, terms: self.stack(&rows), count_terms, rows_below, is_partial }
    }

    /// The terms for all rows of a shape, which are given from the top.
    fn stack(&mut self, rows: &[ShapeRow]) -> Vec<Term> {
        let mut uses: HashMap<&[Term], usize> = HashMap::new();
        for row in rows {
            *uses.entry(&row.terms).or_default() += 1;
        }
        let mut terms = Vec::new();
        for equal_rows in rows.chunk_by(|one, next| one.terms == next.terms) {
            let first = &equal_rows[0];
            let pays = first.terms.len() * (uses[&first.terms[..]] - 1) > 2;
            if pays && let Some(probe) = self.row_probe(&first.terms) {
                terms.extend(self.repeat(probe, first.start, DOWN, equal_rows.len()));
                continue;
            }
            for row in equal_rows {
                terms.extend(row.terms.iter().map(|term| Term { offset: row.start.plus(term.offset), ..*term }));
            }
        }
        terms
    }

    fn row_probe(&mut self, terms: &[Term]) -> Option<usize> {
        let probe = Probe::All(terms.to_vec());
        if !self.indices.contains_key(&probe) {
            if self.repeated_rows == MOST_REPEATED_ROWS {
                return None;
            }
            self.repeated_rows += 1;
        }
        Some(self.add(probe))
    }
}
