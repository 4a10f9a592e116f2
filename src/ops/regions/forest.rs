//! Union-find over labels, with path halving and no recursion.

use super::{Label, Tally};
use crate::board::Bits;

/// A union-find forest. Each tree's root is its least label, and has the tree's tally. The labels of the latest row
/// have no tallies yet.
pub struct Forest<T> {
    pub parents: Vec<Label>,
    pub tallies: Vec<T>,
}

impl<T: Tally> Forest<T> {
    /// The root of a label's tree.
    #[inline(always)]
    pub fn root(&mut self, mut label: Label) -> Label {
        loop {
            let parent = self.parents[label as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[label as usize] = grandparent;
            label = grandparent;
        }
    }

    /// Merges the trees of two labels, and returns whether they were separate.
    #[inline(always)]
    pub fn join(&mut self, one: Label, other: Label) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        let (low, high) = (one.min(other), one.max(other));
        self.parents[high as usize] = low;
        if T::LOOKS_AT_RUNS
            && low != high
            && let Some(&tally) = self.tallies.get(high as usize)
        {
            self.tallies[low as usize].merge(tally);
        }
        low != high
    }

    /// Whether a label is the root of its tree.
    #[inline]
    pub fn is_root(&self, label: Label) -> bool {
        self.parents[label as usize] == label
    }

    /// Each root that has a tally, with that tally, in order.
    pub fn root_tallies(&self) -> impl Iterator<Item = (Label, T)> {
        (0..).zip(self.tallies.iter().copied()).filter(|&(label, _)| self.is_root(label))
    }

    /// Adds the tally of a label's own run to its root's tally, unless the label is the root.
    #[inline(always)]
    pub fn add_to_root(&mut self, label: Label, tally: T) {
        let root = self.root(label);
        if root != label {
            self.tallies[root as usize].merge(tally);
        }
    }

    /// Keeps only the labels from `first_live` on and their roots, numbered again in the same order, and returns what
    /// `first_live` has become. The tallies of the other trees go to `finished`, in order.
    pub fn prune(&mut self, first_live: Label, mut finished: impl FnMut(T)) -> Label {
        let live = first_live as usize..self.parents.len();
        let mut open = Bits::default();
        open.reset(live.end);
        for label in live.clone() {
            let root = self.root(label as Label);
            self.parents[label] = root;
            open.set(root as usize);
        }
        open.resize(live.start);
        for (root, tally) in self.root_tallies() {
            if !open.get(root as usize) {
                finished(tally);
            }
        }

        // Each open root moves to the front, and leaves its new label where its parent was.
        let mut kept = 0;
        for root in open.ones() {
            self.parents[root] = kept;
            if T::LOOKS_AT_RUNS {
                self.tallies[kept as usize] = self.tallies[root];
            }
            kept += 1;
        }
        self.tallies.truncate(kept as usize);
        for label in live {
            let root = self.parents[label];
            self.parents[label] =
                if root < first_live { self.parents[root as usize] } else { root - first_live + kept };
        }
        self.parents.splice(..first_live as usize, 0..kept);
        kept
    }
}
