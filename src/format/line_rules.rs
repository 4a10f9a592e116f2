//! The rules by which the lines of one input become rows, notes and the ends of boards.

use super::{Boards, Dialect, Needs, Notes, ReadOptions, Rows};
use crate::text::trim_blanks_end;

/// What the options, the tool and the format together say about lines. A parser may add what its format implies.
#[derive(Debug, Clone)]
pub struct LineRules {
    pub boards: Boards,
    pub rows: Rows,
    pub notes: Notes,
    /// The prefixes of comment lines.
    pub comments: Vec<Vec<u8>>,
    /// The number of title lines above a board.
    pub skip: usize,
    /// Whether the blanks at the end of a line are dropped.
    pub strip: bool,
}

impl Default for LineRules {
    fn default() -> Self {
        Self::new(&ReadOptions::default(), &Needs::CELLS)
    }
}

impl LineRules {
    /// The rules before anything is known of the input.
    pub fn new(options: &ReadOptions, needs: &Needs) -> Self {
        let rows = match needs.rows {
            _ if options.is_ragged => Rows::Ragged,
            Rows::Viewed if options.is_strict => Rows::Sure,
            rows => rows,
        };
        let ReadOptions { boards, skip, strip, .. } = *options;
        Self { boards, rows, notes: needs.notes, comments: options.comments.clone(), skip, strip }
    }

    /// The rules for an input in this dialect.
    pub(super) fn of_dialect(dialect: &Dialect, options: &ReadOptions, needs: &Needs) -> Self {
        let mut rules = Self::new(options, needs);
        rules.boards = dialect.boards;
        // The notes of one format would be rows or errors in another.
        if needs.destination.named().is_some_and(|to| to != dialect.format) {
            rules.notes = Notes::Dropped;
        }
        // The skipped lines are among the lead, which the parser does not see.
        if dialect.lead > 0 {
            rules.skip = 0;
        }
        rules
    }

    /// Whether a line starts with a comment's prefix.
    #[inline]
    pub fn is_comment(&self, line: &[u8]) -> bool {
        self.comments.iter().any(|prefix| line.starts_with(prefix))
    }

    /// A line without the blanks at its end, if they are to be dropped.
    #[inline]
    pub fn stripped<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        if self.strip { trim_blanks_end(line) } else { line }
    }
}
