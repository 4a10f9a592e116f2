//! Matches shapes on bit masks, 64 anchors at a step.
//!
//! The window has a mask for each set, and the anchors where a shape matches are the AND of its cells' masks, each
//! shifted by its offset. The gap after each row is in no set, so no shape runs over the end of a row. A mask is
//! extended only when it is needed, the rarest set is tried first, and an empty result ends the AND.
//! [`super::plan`] keeps the terms few.

use super::band::Band;
use super::plan::{CountTerm, Plan, Planner, Probe, Term};
use super::{CellMatcher, Hit, Query, SearchContext, ShapeId};
use crate::board::{Bits, Offset, Point};
use crate::ops::window;
use crate::scan::{self, GROUP, LANES, Shifted};

/// In a band of fewer cells than this, a joint pass over four masks is not worth setting up.
const LEAST_JOINT_CELLS: usize = 1 << 12;

/// How the AND of some terms begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    /// One term after another, so that an empty result saves the rest.
    Single,
    /// Four terms in one pass, which is quicker if none of them would have emptied the result.
    Joint,
}

/// The answers to one probe, a bit for each cell from the start of the window on.
#[derive(Default)]
struct Mask {
    bits: Bits,
    /// The rows above this one have their answers.
    made_rows: usize,
    /// A buffer for the answers that are being added.
    fresh: Bits,
}

/// The masks of all probes, each made as far as it has been needed.
struct Masks {
    by_probe: Vec<Mask>,
    cells: CellMatcher,
}

impl Masks {
    /// The mask of a probe, extended to cover a band that is moved `down` rows.
    #[inline]
    fn get(&mut self, probes: &[Probe], probe: usize, band: &Band, down: isize, context: SearchContext<'_>) -> &Bits {
        let end = band.strip.rows.end.saturating_add_signed(down).min(context.window.rows().end);
        if self.by_probe[probe].made_rows < end {
            self.extend(probes, probe, end, context);
        }
        &self.by_probe[probe].bits
    }

    fn extend(&mut self, probes: &[Probe], probe: usize, end: usize, context: SearchContext<'_>) {
        let window = context.window;
        match &probes[probe] {
            Probe::Set(set) => {
                let Mask { bits, made_rows, fresh } = &mut self.by_probe[probe];
                let (cells, whole_words) = (window.cells(), bits.len() / LANES);
                if whole_words == 0 {
                    self.cells.mask(*set, cells, context.palette, bits);
                } else {
                    self.cells.mask(*set, cells.slice(whole_words * LANES..cells.len()), context.palette, fresh);
                    bits.overwrite(cells.len())[whole_words..].copy_from_slice(fresh.words());
                }
                *made_rows = window.rows().end;
            }
            Probe::All(terms) => {
                let mut mask = std::mem::take(&mut self.by_probe[probe]);
                mask.made_rows = mask.made_rows.max(window.rows().start);
                while let Some(band) = Band::first(window, mask.made_rows..end, context.query.reach, usize::MAX) {
                    mask.bits.resize(band.strip.start + band.strip.len());
                    if self.all_hold(probes, terms, Opening::Single, &band, context, &mut mask.fresh) {
                        mask.bits.or_shifted(&mask.fresh, -(band.strip.start as isize));
                    }
                    mask.made_rows = band.strip.rows.end;
                }
                self.by_probe[probe] = mask;
            }
        }
    }

    /// Makes `bits` the cells of a band at which all terms hold. Returns false, with `bits` invalid, if there are none.
    #[inline(always)]
    fn all_hold(
        &mut self,
        probes: &[Probe],
        terms: &[Term],
        opening: Opening,
        band: &Band,
        context: SearchContext<'_>,
        bits: &mut Bits,
    ) -> bool {
        let mut len = band.strip.len();
        if terms.is_empty() {
            bits.fill(len);
        }
        let mut done = 0;
        if opening == Opening::Joint
            && let Some(four) = terms.first_chunk()
        {
            if !self.four_hold(probes, four, band, context, bits) {
                return false;
            }
            len = bits.len();
            done = four.len();
        }
        for (index, &Term { probe, offset }) in terms.iter().enumerate().skip(done) {
            let Some(by) = shift(offset, band, context, &mut len) else { return false };
            let mask = self.get(probes, probe, band, offset.down, context).words();
            let words = bits.overwrite(len);
            let any_left =
                if index == 0 { scan::copy_shifted(words, mask, by) } else { scan::and_shifted(words, mask, by) };
            if !any_left {
                return false;
            }
        }
        // Clears what the last word has taken from beyond the band.
        bits.resize(len);
        true
    }

    /// Does [`Self::all_hold`] for four terms in one pass. The last word of `bits` may have bits from beyond the band.
    fn four_hold(
        &mut self,
        probes: &[Probe],
        terms: &[Term; 4],
        band: &Band,
        context: SearchContext<'_>,
        bits: &mut Bits,
    ) -> bool {
        for term in terms {
            self.get(probes, term.probe, band, term.offset.down, context);
        }
        let (mut masks, mut len) = ([Shifted::default(); 4], band.strip.len());
        for (mask, term) in masks.iter_mut().zip(terms) {
            let Some(by) = shift(term.offset, band, context, &mut len) else { return false };
            *mask = Shifted { words: self.by_probe[term.probe].bits.words(), by };
        }
        scan::intersect(bits.overwrite(len), masks)
    }
}

/// Where the cells at an offset from a band start in a mask, if their row exists. `len` is cut to fit that row.
#[inline(always)]
fn shift(offset: Offset, band: &Band, context: SearchContext<'_>, len: &mut usize) -> Option<isize> {
    let moved = band.moved(offset.down, context.window)?;
    if let Some(usable) = moved.len {
        *len = usable.saturating_add_signed(-offset.right).min(*len);
    }
    Some(moved.start + offset.right)
}

/// Finds the anchors of each shape of a query in one band after another.
pub(super) struct MaskMatcher {
    probes: Vec<Probe>,
    plans: Vec<Plan>,
    /// The opening of each plan: joint if the plan's terms held somewhere in the last large band.
    openings: Vec<Opening>,
    masks: Masks,
    /// For each probe, an upper bound on how many cells of the sampled bands it holds at.
    frequencies: Vec<usize>,
    bands_seen: usize,
    anchors: Bits,
    scratch: Bits,
    /// For each match in a band, its anchor's index in the high 32 bits, and its plan's index in the low.
    matched: Vec<u64>,
    /// How many entries of `matched` have been listed.
    listed: usize,
    /// A mask for the band moved up, in place and moved down, each with a word of margin at both ends.
    neighbours: [Bits; 3],
}

impl MaskMatcher {
    /// A matcher for these shapes of a query, which are in order.
    pub fn new(query: &Query, shapes: &[ShapeId]) -> Self {
        let mut planner = Planner::default();
        let plans = shapes.iter().map(|&shape| planner.plan(shape, query)).collect();
        let probes = planner.probes;
        let by_probe = probes.iter().map(|_| Mask::default()).collect();
        Self {
            plans,
            openings: vec![Opening::Single; shapes.len()],
            masks: Masks { by_probe, cells: CellMatcher::new(query) },
            frequencies: vec![0; probes.len()],
            probes,
            bands_seen: 0,
            anchors: Bits::default(),
            scratch: Bits::default(),
            matched: Vec::new(),
            listed: 0,
            neighbours: Default::default(),
        }
    }

    /// Clears the masks, after the window has been cleared.
    #[inline]
    pub fn reset(&mut self) {
        for mask in &mut self.masks.by_probe {
            mask.bits.overwrite(0);
            mask.made_rows = 0;
        }
    }

    /// Slides the masks, after the window has dropped `words` words of cells.
    pub fn slide(&mut self, words: usize) {
        for mask in &mut self.masks.by_probe {
            window::slide(&mut mask.bits, words);
        }
    }

    /// Called for each band before it is matched. Samples the 1st, 2nd, 4th… band to learn which sets are rare.
    #[inline]
    pub fn sample(&mut self, band: &Band, context: SearchContext<'_>) {
        self.bands_seen += 1;
        if self.bands_seen.is_power_of_two() {
            self.put_rare_terms_first(band, context);
        }
    }

    fn put_rare_terms_first(&mut self, band: &Band, context: SearchContext<'_>) {
        let cells = band.strip.start..band.strip.start + band.strip.len();
        for (index, probe) in self.probes.iter().enumerate() {
            self.frequencies[index] = match probe {
                Probe::All(terms) => terms.iter().map(|term| self.frequencies[term.probe]).min().unwrap_or(0),
                Probe::Set(_) => {
                    let mask = self.masks.get(&self.probes, index, band, 0, context);
                    self.frequencies[index] + mask.count_in(cells.clone())
                }
            };
        }
        for plan in &mut self.plans {
            plan.terms.sort_unstable_by_key(|term| self.frequencies[term.probe]);
        }
    }

    /// The number of matches in a band.
    #[inline]
    pub fn count(&mut self, band: &Band, context: SearchContext<'_>) -> usize {
        let mut count = 0;
        for index in 0..self.plans.len() {
            if let Some(anchors) = self.anchors(index, band, context) {
                count += anchors.count();
            }
        }
        count
    }

    /// Finds the matches in a band, for [`Self::list`].
    pub fn find(&mut self, band: &Band, context: SearchContext<'_>) {
        self.matched.clear();
        self.listed = 0;
        for index in 0..self.plans.len() {
            if self.anchors(index, band, context).is_some() {
                debug_assert!(u32::try_from(self.anchors.len()).is_ok(), "the limit on a line bounds a band");
                self.matched.extend(self.anchors.ones().map(|place| (place as u64) << 32 | index as u64));
            }
        }
        // Plain numbers sort several times faster than hits do.
        self.matched.sort_unstable();
    }

    /// Whether some matches from [`Self::find`] have yet to be listed.
    #[inline]
    pub fn has_unlisted(&self) -> bool {
        self.listed < self.matched.len()
    }

    /// Adds at most `most` more of the matches from [`Self::find`] to `hits`, in order.
    pub fn list(&mut self, most: usize, band: &Band, context: SearchContext<'_>, hits: &mut Vec<Hit>) {
        let next = self.listed..self.matched.len().min(self.listed.saturating_add(most));
        self.listed = next.end;
        let mut at = Point { row: band.strip.rows.start, col: 0 };
        let mut last_place = 0;
        for &key in &self.matched[next] {
            let (place, index) = ((key >> 32) as usize, key as u32 as usize);
            at.col += place - last_place;
            last_place = place;
            if at.col >= band.strip.stride {
                at = Point { row: at.row + at.col / band.strip.stride, col: at.col % band.strip.stride };
            }
            let mut hit = Hit::new(at, self.plans[index].shape);
            if let Some(test) = &context.query.reported_test {
                let count = self.masks.cells.count(context.query, test, context.palette, |step| context.cell(at, step));
                hit.neighbours = Some(test.as_asked(count));
            }
            hits.push(hit);
        }
    }

    /// The cells of a band at which the shape with this index matches, or `None` if it is plain that there are none.
    /// The mask may be shorter than the band.
    #[inline]
    pub fn anchors(&mut self, index: usize, band: &Band, context: SearchContext<'_>) -> Option<&Bits> {
        let plan = &self.plans[index];
        let has_room = band.strip.rows.start + plan.rows_below < context.window.rows().end;
        let (count_terms, is_partial) = (plan.count_terms.len(), plan.is_partial);
        if !has_room || !self.terms_hold(index, band, context) {
            return None;
        }
        for term in 0..count_terms {
            self.count_neighbours(index, term, band, context);
            if !self.anchors.and_shifted(&self.scratch, 0) {
                return None;
            }
        }
        if is_partial {
            self.check_each_anchor(self.plans[index].shape, band, context);
        }
        Some(&self.anchors)
    }

    /// Makes `anchors` the cells of a band at which the terms of a plan hold, and returns whether there are any.
    #[inline(always)]
    fn terms_hold(&mut self, plan: usize, band: &Band, context: SearchContext<'_>) -> bool {
        let terms = &self.plans[plan].terms;
        if band.strip.len() < LEAST_JOINT_CELLS {
            return self.masks.all_hold(&self.probes, terms, Opening::Single, band, context, &mut self.anchors);
        }
        let has_any = self.masks.all_hold(&self.probes, terms, self.openings[plan], band, context, &mut self.anchors);
        self.openings[plan] = if has_any { Opening::Joint } else { Opening::Single };
        has_any
    }

    /// Makes `scratch` the cells of a band at which one count term of a plan holds.
    fn count_neighbours(&mut self, plan: usize, term: usize, band: &Band, context: SearchContext<'_>) {
        let CountTerm { probe, neighbourhood, counts } = self.plans[plan].count_terms[term];
        let len = band.strip.len().next_multiple_of(GROUP * LANES);
        for (bits, down) in self.neighbours.iter_mut().zip(-1..=1) {
            bits.reset(0);
            if let Some(moved) = band.moved(down, context.window) {
                bits.resize(LANES + moved.len.unwrap_or(len).min(len));
                bits.or_shifted(self.masks.get(&self.probes, probe, band, down, context), moved.start - LANES as isize);
            }
            bits.resize(len + 2 * LANES);
        }
        let rows = self.neighbours.each_ref().map(Bits::words);
        scan::mark_counts(rows, neighbourhood, &counts, self.scratch.overwrite(len));
    }

    fn check_each_anchor(&mut self, shape: ShapeId, band: &Band, context: SearchContext<'_>) {
        let block = context.window.block(&band.strip);
        self.scratch.reset(self.anchors.len());
        for (anchor, _) in block.marked(&self.anchors) {
            if self.masks.cells.matches(context.query, shape, context.palette, |offset| context.cell(anchor, offset)) {
                self.scratch.set((anchor.row - block.first_row) * block.stride + anchor.col);
            }
        }
        std::mem::swap(&mut self.anchors, &mut self.scratch);
    }
}
