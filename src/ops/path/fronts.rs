//! A queue of fronts, first in and first out. A front's nodes lie side by side, so it is copied in at once and lent out
//! where it lies.

use std::collections::VecDeque;

use super::distance::Key;
use super::nodes::Node;

/// Fronts that wait for their steps to be taken.
#[derive(Default)]
pub struct FrontQueue {
    fronts: VecDeque<Front>,
    /// The nodes of the fronts in order. The first `spent` have already left the queue.
    nodes: Vec<Node>,
    spent: usize,
}

struct Front {
    /// The key at which the front's steps are due.
    key: Key,
    len: usize,
}

impl FrontQueue {
    /// Forgets all fronts.
    pub fn clear(&mut self) {
        self.fronts.clear();
        self.nodes.clear();
        self.spent = 0;
    }

    /// Adds a front that is due later than all others.
    #[inline]
    pub fn push(&mut self, key: Key, nodes: &[Node]) {
        debug_assert!(self.fronts.back().is_none_or(|last| last.key < key));
        // Compact only when most nodes are spent, so that no more are moved than dropped.
        if self.spent > self.nodes.len() / 2 {
            self.nodes.drain(..self.spent);
            self.spent = 0;
        }
        self.nodes.extend_from_slice(nodes);
        self.fronts.push_back(Front { key, len: nodes.len() });
    }

    /// When the first front is due.
    #[inline]
    pub fn first_key(&self) -> Option<Key> {
        Some(self.fronts.front()?.key)
    }

    /// Takes the first front, if it is due at this key.
    #[inline]
    pub fn pop_due(&mut self, key: Key) -> Option<&[Node]> {
        if self.first_key()? != key {
            return None;
        }
        let start = self.spent;
        self.spent += self.fronts.pop_front()?.len;
        Some(&self.nodes[start..self.spent])
    }
}
