//! Turns shapes into terms on masks.
//!
//! A stretch of one set, or of equal rows, is found by doubling, and a row that occurs twice gets a mask of its own.
//! So a regular pattern costs a few terms however large it is. Only so many sets and rows get masks, which bounds the
//! memory that a row of the window takes.

use std::collections::HashMap;

use super::query::{Query, Run, SetId, ShapeId};
use crate::board::{Offset, Selector};

const MOST_SETS: usize = 256;
const MOST_REPEATED_ROWS: usize = 64;

const RIGHT: Offset = Offset { down: 0, right: 1 };
const DOWN: Offset = Offset { down: 1, right: 0 };

/// A question about each cell of a row, whose answers make a mask.
pub enum Probe {
    Set(Selector),
    /// Its terms are on probes that come earlier in the list.
    All(Vec<Term>),
}

/// Holds at a cell if its probe holds at `offset` from there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    pub probe: usize,
    pub offset: Offset,
}

/// A shape matches where all its terms hold, and the runs that have no mask do too.
pub struct Plan {
    pub shape: ShapeId,
    pub terms: Vec<Term>,
    pub unmasked: Vec<Run>,
}

#[derive(Default)]
pub struct Planner {
    pub probes: Vec<Probe>,
    sets: HashMap<SetId, usize>,
    combinations: HashMap<Vec<Term>, usize>,
    repeated_rows: usize,
}

impl Planner {
    fn combine(&mut self, terms: Vec<Term>) -> usize {
        *self.combinations.entry(terms).or_insert_with_key(|terms| {
            self.probes.push(Probe::All(terms.clone()));
            self.probes.len() - 1
        })
    }

    /// One or two terms that ask a probe at `count` places, a step apart from `start` on.
    fn repeat(&mut self, mut probe: usize, start: Offset, step: Offset, count: usize) -> Vec<Term> {
        let mut len = 1;
        while 2 * len < count {
            probe = self.combine([0, len].map(|steps| Term { probe, offset: step.times(steps) }).into());
            len *= 2;
        }
        let mut terms = [0, count - len].map(|steps| Term { probe, offset: start.plus(step.times(steps)) }).to_vec();
        terms.dedup();
        terms
    }

    fn set_probe(&mut self, set: SetId, query: &Query) -> Option<usize> {
        if self.sets.len() == MOST_SETS {
            return self.sets.get(&set).copied();
        }
        Some(*self.sets.entry(set).or_insert_with(|| {
            self.probes.push(Probe::Set(Selector::new(query.sets.get(set).clone())));
            self.probes.len() - 1
        }))
    }

    pub fn plan(&mut self, shape: ShapeId, query: &Query) -> Plan {
        let mut plan = Plan { shape, terms: Vec::new(), unmasked: Vec::new() };
        let mut rows = Vec::new();
        for runs in query.runs(shape).chunk_by(|one, next| one.offset.down == next.offset.down) {
            let mut terms = Vec::new();
            for run in runs {
                match self.set_probe(run.set, query) {
                    Some(probe) => {
                        terms.extend_from_slice(&self.repeat(probe, Offset { down: 0, ..run.offset }, RIGHT, run.len))
                    }
                    None => plan.unmasked.push(*run),
                }
            }
            rows.push((Offset { right: 0, ..runs[0].offset }, terms));
        }
        rows.sort_unstable_by_key(|&(start, _)| start);
        let mut uses: HashMap<&[Term], usize> = HashMap::new();
        rows.iter().for_each(|(_, terms)| *uses.entry(terms).or_default() += 1);
        for equal_rows in rows.chunk_by(|one, next| one.1 == next.1) {
            let (start, terms) = &equal_rows[0];
            let is_known = self.combinations.contains_key(terms);
            let pays = terms.len() * (uses[&terms[..]] - 1) > 2;
            if pays && (is_known || self.repeated_rows < MOST_REPEATED_ROWS) {
                self.repeated_rows += usize::from(!is_known);
                let probe = self.combine(terms.clone());
                plan.terms.extend_from_slice(&self.repeat(probe, *start, DOWN, equal_rows.len()));
                continue;
            }
            for (start, terms) in equal_rows {
                plan.terms.extend(terms.iter().map(|term| Term { offset: start.plus(term.offset), ..*term }));
            }
        }
        plan
    }
}
