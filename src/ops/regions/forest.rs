//! Union-find over labels, with path halving and no recursion.

use super::{Label, Tally};

/// Each tree's root is its least label, and has its tally.
pub struct Forest<T> {
    pub parents: Vec<Label>,
    pub tallies: Vec<T>,
}

impl<T: Tally> Forest<T> {
    /// The label that stands for all of a label's tree.
    #[inline]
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

    /// Makes one tree of those of two labels, and answers whether they were two.
    #[inline]
    pub fn join(&mut self, one: Label, other: Label) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        let (low, high) = (one.min(other), one.max(other));
        self.parents[high as usize] = low;
        if T::LOOKS_AT_RUNS && low != high {
            let tally = self.tallies[high as usize];
            self.tallies[low as usize].merge(tally);
        }
        low != high
    }
}
