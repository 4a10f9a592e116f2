//! Merges code points into grapheme clusters, with a verdict for each distinct pair instead of a search for each cell.
//!
//! Whether a code point joins the cluster before it depends only on the two, so the answer is remembered by their
//! codes. Two that both [stand alone](CellKind::stands_alone) never join, so only the places beside a *joiner*, one
//! that does not stand alone, are looked at.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::board::{Bits, CellBuf, CellKind, Cells, Code, Palette};
use crate::scan::ByteSet;

/// Each prefix of a cluster gets a code, which for a long cluster would take quadratic space.
const LONGEST_CLUSTER: usize = 64;
const MOST_PAIRS: usize = 1 << 16;

/// A cluster is too long to be merged a code point at a time.
pub struct LongCluster;

/// The joiners and verdicts of one epoch of a palette.
#[derive(Default)]
pub struct Joins {
    /// By code, whether it is a joiner, where that is known.
    joiners: Vec<Option<bool>>,
    /// The joiners whose codes fit a byte.
    byte_joiners: ByteSet,
    has_joiners: bool,
    /// For a cluster and the next code point, the cluster that they make, if they join.
    verdicts: HashMap<u64, Option<Code>, RandomState>,
    /// The joiners of the line in hand, and the cells that have become part of the next.
    places: Bits,
    merged: Bits,
}

impl Joins {
    /// Finds out whether a code point or a cluster is a joiner.
    pub fn learn(&mut self, code: Code, palette: &Palette) {
        if self.joiners.len() <= code.index() {
            self.joiners.resize(code.index() + 1, None);
        }
        if self.joiners[code.index()].is_some() {
            return;
        }
        let is_joiner = !CellKind::stands_alone(&palette.text(code));
        self.joiners[code.index()] = Some(is_joiner);
        self.has_joiners |= is_joiner;
        if is_joiner && code.to_u8().is_some() {
            self.byte_joiners = ByteSet::from_fn(|byte| is_listed(&self.joiners, byte.into()));
        }
    }

    /// Merges the cells from `first` on, which are stray bytes and code points that have been [learnt](Self::learn).
    /// After an error those cells are of no use.
    #[inline]
    pub fn merge(&mut self, cells: &mut CellBuf, first: usize, palette: &mut Palette) -> Result<(), LongCluster> {
        if self.has_joiners { self.merge_at_joiners(cells, first, palette) } else { Ok(()) }
    }

    #[inline(never)]
    fn merge_at_joiners(
        &mut self,
        cells: &mut CellBuf,
        first: usize,
        palette: &mut Palette,
    ) -> Result<(), LongCluster> {
        let mut places = std::mem::take(&mut self.places);
        let len = cells.len() - first;
        match cells.cells().slice(first..cells.len()) {
            Cells::U8(bytes) => self.byte_joiners.mask(bytes, places.overwrite(len)),
            Cells::U32(codes) => places.assign(len, |index| is_listed(&self.joiners, codes[index])),
        }
        self.merged.reset(len);
        let mut index = 1;
        for place in places.ones() {
            if index > place + 1 {
                continue;
            }
            index = index.max(place);
            let mut cluster = cells.cells().at(first + index - 1);
            // The joiner meets the cluster before it, and a cluster that is a joiner meets the code point after it.
            while index < len && (index == place || is_listed(&self.joiners, cluster)) {
                let point = cells.cells().at(first + index);
                let verdict = self.verdict(cluster, point, palette)?;
                cluster = verdict.unwrap_or(point);
                if verdict.is_some() {
                    cells.set(first + index, cluster);
                    self.merged.set(index - 1);
                }
                index += 1;
            }
        }
        cells.remove_marked(first, &self.merged);
        self.places = places;
        Ok(())
    }

    #[inline]
    fn verdict(&mut self, cluster: Code, point: Code, palette: &mut Palette) -> Result<Option<Code>, LongCluster> {
        match self.verdicts.get(&pair(cluster, point)) {
            Some(&verdict) => Ok(verdict),
            None => self.judge(cluster, point, palette),
        }
    }

    #[cold]
    fn judge(&mut self, cluster: Code, point: Code, palette: &mut Palette) -> Result<Option<Code>, LongCluster> {
        let both = [&*palette.text(cluster), &*palette.text(point)].concat();
        let mut verdict = None;
        if CellKind::Characters.is_character(&both) {
            if both.len() > LONGEST_CLUSTER {
                return Err(LongCluster);
            }
            let code = palette.code(&both);
            self.learn(code, palette);
            verdict = Some(code);
        }
        if self.verdicts.len() == MOST_PAIRS {
            self.verdicts.clear();
        }
        self.verdicts.insert(pair(cluster, point), verdict);
        Ok(verdict)
    }
}

/// Two codes as one key, which hashes in one step.
#[inline]
fn pair(cluster: Code, point: Code) -> u64 {
    u64::from(cluster.0) << 32 | u64::from(point.0)
}

#[inline]
fn is_listed(joiners: &[Option<bool>], code: Code) -> bool {
    joiners.get(code.index()) == Some(&Some(true))
}
