//! How one input is to be read. `infer` works that out, but for what a format's own header or rows tell its parser.

use std::rc::Rc;

use super::common::frame::Role;
use super::{Boards, Format, Margins};
use crate::board::{DecimalMark, Delimiter, Numbers};
use crate::text::LineEnd;

/// All that a parser must know besides the user's options.
#[derive(Clone)]
pub struct Dialect {
    pub format: &'static Format,
    pub delimiter: Option<Delimiter>,
    /// Whether a word between blanks may stand in quotes.
    pub has_quotes: bool,
    pub margins: Margins,
    pub numbers: Numbers,
    /// For each board of the sample, whether it has labels. The last answer holds for the later boards too.
    pub labelled: Vec<bool>,
    pub boards: Boards,
    /// The line end that the sample shows. `None` leaves it to be found as the input is read.
    pub line_end: Option<LineEnd>,
    /// The number of notes at the start that the format's parser is not to see.
    pub lead: usize,
    /// The bytes that no row may have.
    pub forbidden: Forbidden,
    /// Which lines are rows. Only text and tables have a plan, and not if every line is a row.
    pub plan: Option<Rc<Plan>>,
    /// If the input is one line with `\n` between its rows, those rows as real lines.
    pub unescaped: Option<Rc<[u8]>>,
}

/// The control characters that would show an input to be something else.
#[derive(Debug, Clone, Copy, Default)]
pub struct Forbidden {
    pub nul: bool,
    pub escapes: bool,
}

/// Which lines are rows.
pub struct Plan {
    /// The role of each line of the sample.
    pub roles: Vec<Role>,
    /// Gives the role of each later line that is shorter than [`Self::LONGEST_NOTE`], and that no option takes.
    pub later_role: RoleFn,
    /// Whether notes stand between the boards, so that even a line as wide as a row may be one.
    pub has_titles: bool,
    /// The width of each board in the sample. Blanks and empty words beyond that width are not cells.
    pub widths: Vec<usize>,
    /// Whether the input is a table in which no row may be wider than the others.
    pub is_even: bool,
}

/// Tells the role of a line from its text.
pub type RoleFn = Box<dyn Fn(&[u8]) -> Role>;

impl Plan {
    /// Past the sample a longer line is a row, so that nobody has to look at it twice.
    pub const LONGEST_NOTE: usize = 500;
}

impl Dialect {
    /// One board in a format, with nothing around it.
    pub fn of(format: &'static Format) -> Self {
        Self {
            format,
            delimiter: None,
            has_quotes: false,
            margins: Margins::default(),
            numbers: Numbers::Spelt,
            labelled: Vec::new(),
            boards: Boards::One,
            line_end: None,
            lead: 0,
            forbidden: Forbidden::default(),
            plan: None,
            unescaped: None,
        }
    }

    /// The decimal mark. Where a comma is one, spreadsheets put semicolons between the cells.
    pub fn decimal_mark(&self) -> DecimalMark {
        let has_semicolons = self.delimiter.as_ref().is_some_and(|delimiter| delimiter.as_bytes() == b";");
        if has_semicolons { DecimalMark::PointOrComma } else { DecimalMark::Point }
    }

    /// Whether the board with this index has labels.
    pub fn has_labels(&self, board: usize) -> bool {
        self.labelled.get(board).or(self.labelled.last()) == Some(&true)
    }
}
