//! The options that `gridfind` and `gridsub` share.

use bpaf::{Parser, construct};

use super::pattern::Syntax;
use super::{OptionTable, Options};
use crate::board::{Case, CellKind, MatchOptions, Numbers, Orientation};
use crate::error::{Error, Result};
use crate::format::{Layout, ReadOptions};
use crate::ops::pattern::{Grid, Item};
use crate::ops::search::Edges;

/// How a pattern matches.
pub struct PatternOptions {
    pub ignore_case: bool,
    fixed: bool,
    pub rotate: bool,
    pub reflect: bool,
    wrap: bool,
}

impl Options for PatternOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let ignore_case = table.general.switch("-i, --ignore-case", "upper and lower case are alike");
        let fixed = table.general.switch("-F, --fixed", r"only \n, \\ and the commas of words are special");
        let rotate = table.general.switch("--rotate", "also try the three turns of the pattern");
        let reflect = table.general.switch("--reflect", "also try its two mirror images");
        let wrap = table.general.switch("--wrap", "join opposite edges of the board");
        construct!(Self { ignore_case, fixed, rotate, reflect, wrap }).boxed()
    }
}

impl PatternOptions {
    /// How the cells of an argument match those of a board with this layout.
    pub fn match_options(&self, layout: &Layout) -> MatchOptions {
        let mut match_options = layout.match_options(if self.ignore_case { Case::Ignored } else { Case::Exact });
        if self.fixed && !layout.is_numeric {
            match_options.numbers = Numbers::Literal;
        }
        match_options
    }

    /// Whether a number in an argument can match by value, on boards that are read under `options`.
    pub fn compares_values(&self, options: &ReadOptions) -> bool {
        !self.fixed || options.is_numeric
    }

    /// The syntax of a pattern: fixed under `-F`, and else `usual`.
    pub fn syntax(&self, usual: Syntax) -> Syntax {
        if self.fixed { Syntax::Fixed } else { usual }
    }

    /// The ways in which a pattern is laid on the board.
    pub fn orientations(&self) -> &'static [Orientation] {
        match (self.rotate, self.reflect) {
            (true, true) => &Orientation::ALL,
            (true, false) => &Orientation::TURNS,
            (false, true) => &Orientation::MIRRORS,
            (false, false) => &[Orientation::NONE],
        }
    }

    /// Refuses to turn or mirror a pattern with a wide character, whose second column would then be on the wrong side.
    pub fn check_turns(&self, pattern: &Grid<Item>, kind: CellKind) -> Result<()> {
        if kind == CellKind::Columns && self.orientations().len() > 1 && pattern.named_cells().any(<[u8]>::is_empty) {
            let cause = "a pattern with a wide character cannot be turned or mirrored";
            return Err(Error::argument(cause, "leave out --rotate and --reflect"));
        }
        Ok(())
    }

    /// Whether opposite edges join.
    pub fn edges(&self) -> Edges {
        if self.wrap { Edges::Wrapped } else { Edges::Closed }
    }
}
