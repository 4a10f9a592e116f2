//! Matches shapes on bit masks, 64 anchors at a step.
//!
//! Each row of the window has a mask for each set, and the anchors where a shape matches are the AND of its cells'
//! masks, each shifted by its offset. A mask is made when it is first needed, the rarest set is tried first, and an
//! empty result ends the AND. [`super::plan`] keeps the terms few.

use super::plan::{Plan, Planner, Probe, Term};
use super::query::{Query, Run};
use super::{Hit, Scanned};
use crate::board::{Bits, Code, Palette};
use crate::error::Result;
use crate::ops::window::Window;

/// A row's masks, by probe.
#[derive(Default)]
pub struct RowMasks {
    masks: Vec<Bits>,
    is_made: Vec<bool>,
}

pub struct MaskMatcher {
    probes: Vec<Probe>,
    plans: Vec<Plan>,
    /// By probe, at most how many cells of the sampled rows answered yes.
    frequencies: Vec<usize>,
    rows_seen: usize,
    anchors: Bits,
    scratch: Bits,
}

/// Makes `bits` the cells of a row at which all terms hold. If it answers no there are none, and `bits` is void.
fn all_hold(
    terms: &[Term],
    row: usize,
    probes: &mut [Probe],
    window: &mut Window<RowMasks>,
    palette: &Palette,
    bits: &mut Bits,
) -> Result<bool> {
    bits.fill(window.cells(row).len());
    for term in terms {
        let mask = mask_of(term.probe, row.wrapping_add_signed(term.offset.down), probes, window, palette)?;
        if !mask.is_some_and(|mask| bits.and_shifted(mask, term.offset.right)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `None` if the board has no such row.
#[inline]
fn mask_of<'a>(
    probe: usize,
    row: usize,
    probes: &mut [Probe],
    window: &'a mut Window<RowMasks>,
    palette: &Palette,
) -> Result<Option<&'a Bits>> {
    let Some(masks) = window.get_mut(row).map(|row| &mut row.state) else { return Ok(None) };
    let mut fresh = None;
    if !std::mem::replace(&mut masks.is_made[probe], true) {
        let mask = fresh.insert(std::mem::take(&mut masks.masks[probe]));
        let (earlier, rest) = probes.split_at_mut(probe);
        match &mut rest[0] {
            Probe::Set(selector) => selector.mask(window.cells(row), palette, mask),
            Probe::All(terms) if all_hold(terms, row, earlier, window, palette, mask)? => {}
            Probe::All(_) => mask.reset(0),
        }
    }
    Ok(window.get_mut(row).map(|row| {
        let slot = &mut row.state.masks[probe];
        fresh.into_iter().for_each(|mask| *slot = mask);
        &*slot
    }))
}

impl MaskMatcher {
    pub fn new(query: &Query) -> MaskMatcher {
        let mut planner = Planner::default();
        let plans = query.shapes().map(|shape| planner.plan(shape, query)).collect();
        let frequencies = vec![0; planner.probes.len()];
        Self {
            probes: planner.probes,
            plans,
            frequencies,
            rows_seen: 0,
            anchors: Bits::default(),
            scratch: Bits::default(),
        }
    }

    /// Prepares the masks of a row that has just entered the window.
    pub fn enter(&mut self, Scanned { row, palette, .. }: Scanned<'_>, window: &mut Window<RowMasks>) -> Result<()> {
        if let Some(RowMasks { masks, is_made }) = window.get_mut(row).map(|row| &mut row.state) {
            masks.resize(self.probes.len(), Bits::default());
            is_made.clear();
            is_made.resize(self.probes.len(), false);
        }
        self.rows_seen += 1;
        if !self.rows_seen.is_power_of_two() {
            return Ok(());
        }
        for probe in 0..self.probes.len() {
            self.frequencies[probe] = match &self.probes[probe] {
                Probe::All(terms) => terms.iter().map(|term| self.frequencies[term.probe]).min().unwrap_or(0),
                Probe::Set(_) => {
                    self.frequencies[probe]
                        + mask_of(probe, row, &mut self.probes, window, palette)?.map_or(0, Bits::count)
                }
            };
        }
        self.plans.iter_mut().for_each(|plan| plan.terms.sort_unstable_by_key(|term| self.frequencies[term.probe]));
        Ok(())
    }

    /// Counts the matches anchored in a row, and adds them to `hits` if that is given.
    pub fn find(
        &mut self,
        Scanned { row, query, palette }: Scanned<'_>,
        window: &mut Window<RowMasks>,
        mut hits: Option<&mut Vec<Hit>>,
    ) -> Result<usize> {
        let Self { probes, plans, anchors, scratch, .. } = self;
        let mut count = 0;
        for plan in plans {
            if !all_hold(&plan.terms, row, probes, window, palette, anchors)? {
                continue;
            }
            if !plan.unmasked.is_empty() {
                let holds = |run: &Run, col: usize| {
                    let cells = window.cells(row.wrapping_add_signed(run.offset.down));
                    let mut codes =
                        (0..run.len).map(|step| cells.at(col.wrapping_add_signed(run.offset.right + step as isize)));
                    codes.all(|code| code != Code::NOTHING && query.sets.get(run.set).contains(palette.text(code)))
                };
                scratch
                    .assign(anchors.len(), |col| anchors.get(col) && plan.unmasked.iter().all(|run| holds(run, col)));
                std::mem::swap(anchors, scratch);
            }
            let found = anchors.count();
            count += found;
            if let Some(hits) = &mut hits {
                hits.reserve(found);
                hits.extend(anchors.ones().map(|col| Hit { col, shape: plan.shape }));
            }
        }
        Ok(count)
    }
}
