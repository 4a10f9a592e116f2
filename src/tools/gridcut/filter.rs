//! `--expect` and `--unique`, which keep some boards and drop the others.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::board::Selector;
use crate::cli::Expect;
use crate::error::Result;
use crate::ops::canonical::Canonizer;
use crate::ops::unique::SeenBoards;
use crate::stream::{BoardStyle, Reader};

/// The tests that a board must pass, for all inputs of a run.
pub struct BoardFilter<'a> {
    expected: &'a [Expect],
    /// The boards seen so far, under `--unique`.
    seen: Option<Rc<RefCell<SeenBoards>>>,
    has_kept: Rc<Cell<bool>>,
}

impl<'a> BoardFilter<'a> {
    /// The filter for these options, or `None` if they ask for no test.
    pub fn new(expected: &'a [Expect], is_unique: bool) -> Option<Self> {
        let has_tests = is_unique || !expected.is_empty();
        has_tests.then(|| Self { expected, seen: is_unique.then(Rc::default), has_kept: Rc::default() })
    }

    /// Makes `reader` give only the boards that pass the tests. `style` is how they will be written.
    pub fn apply(&self, style: &BoardStyle, reader: &mut Reader) -> Result<()> {
        let mut expected = Vec::new();
        for Expect { set, count } in self.expected {
            expected.push((Selector::new(set.on(reader.layout())?), *count));
        }
        let layout = reader.layout();
        let (mut canonizer, gap) = (Canonizer::new(layout.format.floors, layout.kind), style.gap(layout).to_vec());
        let (seen, has_kept) = (self.seen.clone(), self.has_kept.clone());
        reader.filter_boards(Box::new(move |board, head, palette| {
            let mut is_kept = expected.iter_mut().all(|(set, count)| count.contains(set.count(board.cells(), palette)));
            if is_kept && let Some(seen) = &seen {
                let gap = palette.code(&gap);
                let form = canonizer.form(board, gap, palette)?;
                let distinctions = head.distinctions(&form.transform);
                is_kept = seen.borrow_mut().insert(form, &distinctions, palette)?;
            }
            has_kept.set(has_kept.get() || is_kept);
            Ok(is_kept)
        }));
        Ok(())
    }

    /// Whether any board has passed.
    pub fn has_kept(&self) -> bool {
        self.has_kept.get()
    }
}
