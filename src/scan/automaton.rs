//! One pass of a cellular automaton over a board that is held as bit planes.
//!
//! A *plane* is a mask with a bit for each cell of the board. A batch of cells is taken through the whole pass while it
//! is in the L1 cache: its neighbours are counted, each transition takes the cells that no earlier one took, and the
//! new planes are stored.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u64x8};

use super::neighbours::Counts;
use super::{Formula, GROUP, Neighbours, level};

/// How many groups are stepped together. More would spread the cost of each loop, but blur where the changes were.
const BATCH: usize = 16;

/// How many groups a column has. Their counts all fit in the registers of the widest processors.
const COLUMN_GROUPS: usize = 3;
const COLUMN_ROWS: usize = COLUMN_GROUPS * GROUP;

/// The cells whose bit in a plane is set, or else those whose bit is clear.
#[derive(Debug, Clone, Copy)]
pub struct PlaneView {
    /// The index of the plane.
    pub plane: usize,
    /// Whether the clear bits are meant.
    pub is_inverted: bool,
}

/// For each cell, how many of its neighbours are set in a plane.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NeighbourSum {
    /// The index of the plane.
    pub plane: usize,
    /// The neighbours that are looked at.
    pub neighbourhood: Neighbours,
}

/// Holds where a sum is one of some counts.
#[derive(Debug, Clone, Copy)]
pub struct Guard {
    /// The index of the sum.
    pub sum: usize,
    /// The counts.
    pub counts: Formula,
}

/// Takes the cells of `from` at which all guards hold.
#[derive(Debug, Clone)]
pub struct Transition {
    /// The cells that the transition can take.
    pub from: PlaneView,
    /// The conditions on those cells' neighbours.
    pub guards: Vec<Guard>,
}

/// Rules for one cell, as operations on planes.
#[derive(Debug, Clone, Default)]
pub struct Automaton {
    /// The counts that the guards need.
    pub sums: Vec<NeighbourSum>,
    /// The transitions, in the order in which they take cells.
    pub transitions: Vec<Transition>,
    /// For each plane, the transitions that set the bits of the cells they take. The others clear them.
    pub setters: Vec<Vec<usize>>,
}

/// The planes that a pass reads and writes. All are equally long.
pub struct Generations<'a> {
    /// The board before the pass.
    pub now: &'a [Vec<u64>],
    /// The board after the pass. Only the words that are visited are written.
    pub next: &'a mut [Vec<u64>],
    /// A mask of the bits that are cells, or `None` if all are.
    pub inside: Option<&'a [u64]>,
    /// The number of words from one row to the next.
    pub stride: usize,
}

impl Automaton {
    /// The index of a sum, which is added if it is new.
    pub fn add_sum(&mut self, sum: NeighbourSum) -> usize {
        if let Some(index) = self.sums.iter().position(|&other| other == sum) {
            return index;
        }
        self.sums.push(sum);
        self.sums.len() - 1
    }

    /// Visits the words of `active`, whose ranges are sorted by their starts, and up to a group more after each. The
    /// planes must reach a row and a word beyond the visited words. Adds the words that changed to `changed`, in order,
    /// and returns how many cells changed.
    pub fn step(&self, mut planes: Generations<'_>, active: &[Range<usize>], changed: &mut Vec<Range<usize>>) -> usize {
        dispatch!(level(), simd => {
            let mut batch = WordBatch::new(simd, self);
            let mut changed_cells = 0;
            let mut at = 0;
            for words in active {
                at = at.max(words.start);
                while at < words.end {
                    let len = (words.end - at).next_multiple_of(GROUP).min(BATCH * GROUP);
                    batch.step(self, &mut planes, at..at + len);
                    changed_cells += list_changes(&batch.changes.as_flattened()[..len], at, changed);
                    at += len;
                }
            }
            changed_cells
        })
    }

    /// Steps a column: a small board that is one word wide. `now` has its planes with an extra row above and below, and
    /// `next` gets the new planes without those rows. Unlike [`Self::step`], this has no set-up cost.
    pub fn step_column(&self, now: &[[u64; COLUMN_ROWS + 2]], next: &mut [[u64; COLUMN_ROWS]]) {
        dispatch!(level(), simd => self.step_column_with(simd, now, next))
    }

    /// Whether this is Conway's Life on one plane.
    pub fn is_conway(&self) -> bool {
        let [setters] = &self.setters[..] else { return false };
        let is_alive_after = |is_alive: bool, count: usize| {
            let taker = self.transitions.iter().position(|Transition { from, guards }| {
                from.is_inverted != is_alive && guards.iter().all(|guard| guard.counts.contains(count))
            });
            taker.map_or(is_alive, |index| setters.contains(&index))
        };
        self.sums == [NeighbourSum { plane: 0, neighbourhood: Neighbours::SidesAndCorners }]
            && (0..=8).all(|count| is_alive_after(false, count) == (count == 3))
            && (0..=8).all(|count| is_alive_after(true, count) == (count == 2 || count == 3))
    }

    /// Steps a column by Conway's rule: a fast path for [`Self::step_column`] where [`Self::is_conway`] holds. That
    /// rule is by far the commonest, and its formula is a tenth as long as the general one.
    pub fn step_conway_column(now: &[u64; COLUMN_ROWS + 2], next: &mut [u64; COLUMN_ROWS]) {
        dispatch!(level(), simd => {
            for (group, next) in next.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
                let rows = &now[group * GROUP..];
                let live = u64x8::from_slice(simd, &rows[1..=GROUP]);
                Counts::in_column(simd, rows, Neighbours::SidesAndCorners).after_conway(live).store_array(next);
            }
        })
    }

    #[inline(always)]
    fn step_column_with<S: Simd>(&self, simd: S, now: &[[u64; COLUMN_ROWS + 2]], next: &mut [[u64; COLUMN_ROWS]]) {
        for (next, now) in next.iter_mut().zip(now) {
            next.copy_from_slice(&now[1..=COLUMN_ROWS]);
        }
        let mut free = [u64x8::splat(simd, u64::MAX); COLUMN_GROUPS];
        // Most automata have one sum, so only the most recently used sum is cached.
        let (mut counts, mut counted) = ([Counts::zero(simd); COLUMN_GROUPS], None);
        for (index, Transition { from, guards }) in self.transitions.iter().enumerate() {
            let flip = if from.is_inverted { u64::MAX } else { 0 };
            let mut taken = free;
            for (taken, from) in taken.iter_mut().zip(groups(&now[from.plane][1..])) {
                *taken &= u64x8::load_array_ref(simd, from) ^ flip;
            }
            for guard in guards {
                if counted != Some(guard.sum) {
                    let NeighbourSum { plane, neighbourhood } = self.sums[guard.sum];
                    for (group, counts) in counts.iter_mut().enumerate() {
                        *counts = Counts::in_column(simd, &now[plane][group * GROUP..], neighbourhood);
                    }
                    counted = Some(guard.sum);
                }
                for (taken, counts) in taken.iter_mut().zip(&counts) {
                    *taken &= counts.within(&guard.counts);
                }
            }
            for (next, setters) in next.iter_mut().zip(&self.setters) {
                let new_bits = if setters.contains(&index) { u64::MAX } else { 0 };
                for (next, &taken) in next.as_chunks_mut::<GROUP>().0.iter_mut().zip(&taken) {
                    (u64x8::load_array_ref(simd, next) & !taken | taken & new_bits).store_array(next);
                }
            }
            for (free, taken) in free.iter_mut().zip(taken) {
                *free ^= taken;
            }
        }
    }
}

/// The working state for the batch of groups that is being stepped.
struct WordBatch<S: Simd> {
    simd: S,
    /// The neighbour counts of each sum.
    counts: Vec<[Counts<S>; BATCH]>,
    /// The cells that each transition took.
    taken: Vec<[u64x8<S>; BATCH]>,
    /// The bits that no transition has taken. Bits that are not cells count as taken.
    free: [u64x8<S>; BATCH],
    changes: [[u64; GROUP]; BATCH],
}

impl<S: Simd> WordBatch<S> {
    #[inline(always)]
    fn new(simd: S, automaton: &Automaton) -> Self {
        let blank = [u64x8::splat(simd, 0); BATCH];
        Self {
            simd,
            counts: vec![[Counts::zero(simd); BATCH]; automaton.sums.len()],
            taken: vec![blank; automaton.transitions.len()],
            free: blank,
            changes: [[0; GROUP]; BATCH],
        }
    }

    /// Steps some whole groups.
    #[inline(always)]
    fn step(&mut self, automaton: &Automaton, planes: &mut Generations<'_>, words: Range<usize>) {
        let (simd, stride) = (self.simd, planes.stride);
        for (sum, counts) in automaton.sums.iter().zip(&mut self.counts) {
            let above = &planes.now[sum.plane][words.start - 1 - stride..];
            let rows = [above, &above[stride..], &above[2 * stride..]];
            count_groups(simd, rows, sum.neighbourhood, &mut counts[..words.len() / GROUP]);
        }
        let inside = match planes.inside {
            Some(inside) => groups(&inside[words.clone()]),
            None => &[[u64::MAX; GROUP]; BATCH][..words.len() / GROUP],
        };
        for (free, inside) in self.free.iter_mut().zip(inside) {
            *free = u64x8::load_array_ref(simd, inside);
        }
        for (index, transition) in automaton.transitions.iter().enumerate() {
            self.take(index, transition, groups(&planes.now[transition.from.plane][words.clone()]));
        }
        for (index, setters) in automaton.setters.iter().enumerate() {
            let now = groups(&planes.now[index][words.clone()]);
            let next = planes.next[index][words.clone()].as_chunks_mut::<GROUP>().0;
            for group in 0..now.len().min(BATCH) {
                let old = u64x8::load_array_ref(simd, &now[group]);
                let mut new = old & (self.free[group] | !u64x8::load_array_ref(simd, &inside[group]));
                for &transition in setters {
                    new |= self.taken[transition][group];
                }
                new.store_array(&mut next[group]);
                let mut changes = old ^ new;
                if index > 0 {
                    changes |= u64x8::load_array_ref(simd, &self.changes[group]);
                }
                changes.store_array(&mut self.changes[group]);
            }
        }
    }

    /// Lets the transition with this index take its cells. `from` is its plane.
    #[inline(always)]
    fn take(&mut self, index: usize, transition: &Transition, from: &[[u64; GROUP]]) {
        let flip = if transition.from.is_inverted { u64::MAX } else { 0 };
        let taken = &mut self.taken[index];
        let len = from.len().min(BATCH);
        // One guard is the usual case, and worth a loop in which its formula stays in registers.
        if let [Guard { sum, counts: formula }] = transition.guards[..] {
            let counts = &self.counts[sum];
            for group in 0..len {
                let candidates = self.free[group] & (u64x8::load_array_ref(self.simd, &from[group]) ^ flip);
                taken[group] = candidates & counts[group].within(&formula);
                self.free[group] ^= taken[group];
            }
            return;
        }
        for group in 0..len {
            taken[group] = self.free[group] & (u64x8::load_array_ref(self.simd, &from[group]) ^ flip);
            for guard in &transition.guards {
                taken[group] &= self.counts[guard.sum][group].within(&guard.counts);
            }
            self.free[group] ^= taken[group];
        }
    }
}

#[inline(always)]
fn groups(words: &[u64]) -> &[[u64; GROUP]] {
    words.as_chunks().0
}

#[inline(always)]
fn count_groups<S: Simd>(simd: S, rows: [&[u64]; 3], neighbourhood: Neighbours, counts: &mut [Counts<S>]) {
    let len = counts.len() * GROUP + 2;
    let [above, level_with, below] = [&rows[0][..len], &rows[1][..len], &rows[2][..len]];
    for (index, counts) in counts.iter_mut().enumerate() {
        let at = index * GROUP;
        *counts = Counts::new(simd, [&above[at..], &level_with[at..], &below[at..]], neighbourhood);
    }
}

/// Adds to `changed` the words from the first change of a batch to its last. Returns the number of changes.
#[inline(always)]
fn list_changes(changes: &[u64], at: usize, changed: &mut Vec<Range<usize>>) -> usize {
    let Some(first) = changes.iter().position(|&word| word != 0) else { return 0 };
    let last = changes.iter().rposition(|&word| word != 0).unwrap_or(first);
    let words = at + first..at + last + 1;
    match changed.last_mut() {
        // A small gap would be visited anyway.
        Some(before) if words.start < before.end + 2 * GROUP => before.end = words.end,
        _ => changed.push(words),
    }
    let mut count = 0;
    for word in changes {
        count += word.count_ones() as usize;
    }
    count
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{select, subsequence};

    use super::super::CountSet;
    use super::super::tests::at_every_level;
    use super::*;
    use crate::testing::check_cases;

    const PLANES: usize = 2;

    fn automaton() -> impl Strategy<Value = Automaton> {
        let sum = (0..PLANES, select(&[Neighbours::SidesAndCorners, Neighbours::Sides][..]))
            .prop_map(|(plane, neighbourhood)| NeighbourSum { plane, neighbourhood });
        let guard = (0..2usize, 0..512u16)
            .prop_map(|(sum, bits)| Guard { sum, counts: CountSet::from_fn(|count| bits >> count & 1 == 1).into() });
        let transition = (0..PLANES, any::<bool>(), vec(guard, 0..3))
            .prop_map(|(plane, is_inverted, guards)| Transition { from: PlaneView { plane, is_inverted }, guards });
        (vec(sum, 2), vec(transition, 3), vec(subsequence(vec![0, 1, 2], 0..=3), PLANES))
            .prop_map(|(sums, transitions, setters)| Automaton { sums, transitions, setters })
    }

    fn life(births: &[u8], survivals: &[u8]) -> Automaton {
        let transition = |is_inverted, counts: CountSet| Transition {
            from: PlaneView { plane: 0, is_inverted },
            guards: vec![Guard { sum: 0, counts: counts.into() }],
        };
        Automaton {
            sums: vec![NeighbourSum { plane: 0, neighbourhood: Neighbours::SidesAndCorners }],
            transitions: vec![
                transition(true, CountSet::from_fn(|count| births.contains(&count))),
                transition(false, CountSet::from_fn(|count| !survivals.contains(&count))),
            ],
            setters: vec![vec![0]],
        }
    }

    #[test]
    fn only_conways_rule_takes_the_short_way_which_gives_the_same() {
        let conway = life(&[3], &[2, 3]);
        assert!(conway.is_conway() && !life(&[3, 8], &[2, 3]).is_conway() && !life(&[3], &[0, 2, 3]).is_conway());
        check_cases(40, 90, any::<[u64; COLUMN_ROWS + 2]>(), |now| {
            let mut wanted = [[0; COLUMN_ROWS]];
            conway.step_column(&[now], &mut wanted);
            at_every_level(|| {
                let mut next = [0; COLUMN_ROWS];
                Automaton::step_conway_column(&now, &mut next);
                assert_eq!([next], wanted);
            });
            wanted != [[0; COLUMN_ROWS]]
        });
    }

    #[test]
    fn a_column_steps_as_a_board_with_a_clear_word_after_each_row() {
        check_cases(40, 80, (automaton(), vec(any::<[u64; COLUMN_ROWS + 2]>(), PLANES)), |(automaton, column)| {
            let spread = |rows: &[u64; COLUMN_ROWS + 2]| rows.iter().flat_map(|&row| [0, row]).chain([0, 0]).collect();
            let now: Vec<Vec<u64>> = column.iter().map(spread).collect();
            let mut wanted = now.clone();
            let planes = Generations { now: &now, next: &mut wanted, inside: None, stride: 2 };
            automaton.step(planes, std::slice::from_ref(&(3..3 + 2 * COLUMN_ROWS)), &mut Vec::new());
            at_every_level(|| {
                let mut next = [[0; COLUMN_ROWS]; PLANES];
                automaton.step_column(&column, &mut next);
                for (next, wanted) in next.iter().zip(&wanted) {
                    assert_eq!(*next, std::array::from_fn(|row| wanted[3 + 2 * row]));
                }
            });
            wanted != now
        });
    }
}
