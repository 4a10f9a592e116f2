//! Matches shapes on bit masks, 64 anchors at a step.
//!
//! The plain method: each row of the window has a mask for each set, and the anchors where a shape matches are the
//! AND of its cells' masks, each shifted by its offset. The departures from it:
//! - A mask is made when it is first needed, the rarest set is tried first, and an empty result ends the AND.
//! - A run of one set is found by doubling, and a pattern row that occurs twice gets a mask of its own, so a large
//!   regular pattern costs about one term a row.
//! - Only so many sets get masks. The rest are checked cell by cell, at the few anchors that are left.

use std::collections::HashMap;

use super::query::{Query, Run, SetId, ShapeId};
use super::{Hit, Scanned};
use crate::board::limits::Grow;
use crate::board::{Bits, Cells, Code, Offset, Palette, Selector};
use crate::error::Result;
use crate::ops::window::Window;

const MOST_SETS: usize = 256;
const MOST_REPEATED_ROWS: usize = 64;

/// A question about each cell of a row, whose answers make a mask.
enum Probe {
    Set(Selector),
    /// Terms within the row, on probes that come earlier in the list.
    All(Vec<Term>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Term {
    probe: usize,
    offset: Offset,
}

struct Plan {
    shape: ShapeId,
    terms: Vec<Term>,
    unmasked: Vec<Run>,
    anchors: Bits,
}

/// A row's masks, by probe.
#[derive(Default)]
pub struct RowMasks {
    masks: Vec<Bits>,
    is_made: Vec<bool>,
}

pub struct MaskMatcher {
    probes: Vec<Probe>,
    plans: Vec<Plan>,
    /// By probe, how many cells of the sampled rows answered yes.
    frequencies: Vec<usize>,
    rows_seen: usize,
    scratch: Bits,
}

#[derive(Default)]
struct Planner {
    probes: Vec<Probe>,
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

    /// The one or two terms that find a run within its row, or none if its set gets no mask.
    fn run_terms(&mut self, run: Run, query: &Query) -> Vec<Term> {
        if self.sets.len() == MOST_SETS && !self.sets.contains_key(&run.set) {
            return Vec::new();
        }
        let mut probe = *self.sets.entry(run.set).or_insert_with(|| {
            self.probes.push(Probe::Set(Selector::new(query.sets.get(run.set).clone())));
            self.probes.len() - 1
        });
        let at = |probe, right: usize| Term { probe, offset: Offset { down: 0, right: right as isize } };
        let mut len = 1;
        while 2 * len < run.len {
            (probe, len) = (self.combine(vec![at(probe, 0), at(probe, len)]), 2 * len);
        }
        let start = Offset { down: 0, ..run.offset };
        let mut terms = vec![
            Term { probe, offset: start },
            Term { probe, offset: start.plus(at(probe, run.len - len).offset) },
        ];
        terms.dedup();
        terms
    }

    fn plan(&mut self, shape: ShapeId, query: &Query) -> Result<Plan> {
        let mut plan = Plan { shape, terms: Vec::new(), unmasked: Vec::new(), anchors: Bits::default() };
        let mut rows = Vec::new();
        for runs in query.runs(shape).chunk_by(|one, next| one.offset.down == next.offset.down) {
            let mut terms = Vec::new();
            for &run in runs {
                match &self.run_terms(run, query)[..] {
                    [] => plan.unmasked.try_push(run)?,
                    found => terms.try_extend(found)?,
                }
            }
            rows.try_push((runs[0].offset.down, terms))?;
        }
        let mut uses: HashMap<&[Term], usize> = HashMap::new();
        rows.iter().for_each(|(_, terms)| *uses.entry(terms).or_default() += 1);
        for (down, terms) in &rows {
            let is_known = self.combinations.contains_key(terms);
            let shift = |term: &Term| Term { offset: Offset { down: *down, ..term.offset }, ..*term };
            if terms.len() > 1
                && uses[&terms[..]] > 1
                && (is_known || self.repeated_rows < MOST_REPEATED_ROWS)
            {
                self.repeated_rows += usize::from(!is_known);
                plan.terms.try_push(shift(&Term {
                    probe: self.combine(terms.clone()),
                    offset: Offset::default(),
                }))?;
            } else {
                terms.iter().try_for_each(|term| plan.terms.try_push(shift(term)))?;
            }
        }
        Ok(plan)
    }
}

impl RowMasks {
    #[inline]
    fn get(
        &mut self,
        probe: usize,
        probes: &mut [Probe],
        cells: Cells<'_>,
        palette: &Palette,
    ) -> Result<&Bits> {
        if !self.is_made[probe] {
            self.make(probe, probes, cells, palette)?;
        }
        Ok(&self.masks[probe])
    }

    fn make(
        &mut self,
        probe: usize,
        probes: &mut [Probe],
        cells: Cells<'_>,
        palette: &Palette,
    ) -> Result<()> {
        let mut mask = std::mem::take(&mut self.masks[probe]);
        let (earlier, rest) = probes.split_at_mut(probe);
        match &mut rest[0] {
            Probe::Set(selector) => selector.mask(cells, palette, &mut mask)?,
            Probe::All(terms) => {
                mask.fill(cells.len())?;
                for term in terms {
                    if !mask.and_shifted(self.get(term.probe, earlier, cells, palette)?, term.offset.right) {
                        break;
                    }
                }
            }
        }
        (self.masks[probe], self.is_made[probe]) = (mask, true);
        Ok(())
    }
}

impl MaskMatcher {
    pub fn new(query: &Query) -> Result<Self> {
        let mut planner = Planner::default();
        let plans = query.shapes().map(|shape| planner.plan(shape, query)).collect::<Result<_>>()?;
        let frequencies = vec![0; planner.probes.len()];
        Ok(Self { probes: planner.probes, plans, frequencies, rows_seen: 0, scratch: Bits::default() })
    }

    /// Prepares the masks of a row that has just entered the window.
    pub fn enter(&mut self, masks: &mut RowMasks, cells: Cells<'_>, palette: &Palette) -> Result<()> {
        masks.masks.try_resize(self.probes.len(), Bits::default())?;
        masks.is_made.clear();
        masks.is_made.try_resize(self.probes.len(), false)?;
        self.rows_seen += 1;
        if self.rows_seen.is_power_of_two() {
            for probe in 0..self.probes.len() {
                self.frequencies[probe] += masks.get(probe, &mut self.probes, cells, palette)?.count();
            }
            self.plans
                .iter_mut()
                .for_each(|plan| plan.terms.sort_unstable_by_key(|term| self.frequencies[term.probe]));
        }
        Ok(())
    }

    /// Counts the matches anchored in a row, and adds them to `hits` if that is given.
    pub fn find(
        &mut self,
        Scanned { row, query, palette }: Scanned<'_>,
        window: &mut Window<RowMasks>,
        mut hits: Option<&mut Vec<Hit>>,
    ) -> Result<usize> {
        let mut count = 0;
        'plans: for plan in &mut self.plans {
            plan.anchors.fill(window.cells(row).len())?;
            for term in &plan.terms {
                let Some(other) = window.get_mut(row.wrapping_add_signed(term.offset.down)) else {
                    continue 'plans;
                };
                let mask = other.state.get(term.probe, &mut self.probes, other.cells.cells(), palette)?;
                if !plan.anchors.and_shifted(mask, term.offset.right) {
                    continue 'plans;
                }
            }
            if !plan.unmasked.is_empty() {
                let holds = |run: &Run, col: usize| {
                    let cells = window.cells(row.wrapping_add_signed(run.offset.down));
                    let cell =
                        |step: usize| cells.get(col.wrapping_add_signed(run.offset.right + step as isize));
                    (0..run.len).all(|step| {
                        cell(step).is_some_and(|code| {
                            code != Code::NOTHING && query.sets.get(run.set).contains(palette.text(code))
                        })
                    })
                };
                let anchors = &plan.anchors;
                self.scratch.assign(anchors.len(), |col| {
                    anchors.get(col) && plan.unmasked.iter().all(|run| holds(run, col))
                })?;
                std::mem::swap(&mut plan.anchors, &mut self.scratch);
            }
            let found = plan.anchors.count();
            count += found;
            if let Some(hits) = &mut hits {
                hits.make_room(found)?;
                hits.extend(plan.anchors.ones().map(|col| Hit { col, shape: plan.shape }));
            }
        }
        Ok(count)
    }
}
