//! The options that `gridfind` and `gridsub` share.

use super::options;
use super::pattern::Syntax;
use crate::board::{Case, Orientation};
use crate::ops::search::Edges;

options! {
    pub struct MatchOptions, "Options" {
        "-i --ignore-case", "upper and lower case are alike" => ignore_case: bool,
        "-F --fixed", "only \\n, \\\\ and the commas of words are special" => fixed: bool,
        "--rotate", "also try the three turns of the pattern" => pub rotate: bool,
        "--reflect", "also try its two mirror images" => pub reflect: bool,
        "--wrap", "join opposite edges of the board" => wrap: bool,
    }
}

impl MatchOptions {
    pub fn case(&self) -> Case {
        if self.ignore_case { Case::Ignored } else { Case::Exact }
    }

    /// `usual`, unless `-F` was given.
    pub fn syntax(&self, usual: Syntax) -> Syntax {
        if self.fixed { Syntax::Fixed } else { usual }
    }

    pub fn orientations(&self) -> &'static [Orientation] {
        match (self.rotate, self.reflect) {
            (true, true) => &Orientation::ALL,
            (true, false) => &Orientation::TURNS,
            (false, true) => &Orientation::MIRRORS,
            (false, false) => &[Orientation::NONE],
        }
    }

    pub fn edges(&self) -> Edges {
        if self.wrap { Edges::Wrapped } else { Edges::Closed }
    }
}
