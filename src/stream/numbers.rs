//! The adapter for a tool that compares cells with numbers. It refuses a cell whose value is in doubt.
//!
//! `1,204` is over a thousand in one country and less than two in another, and `(3)` is a loss or a footnote. Such a
//! cell has no value, so a range or an equal number would miss it, and nobody would be told.

use std::rc::Rc;

use bstr::ByteSlice;

use crate::board::{Block, CellKind, Code, DecimalMark, Epoch, Number, NumberRange, Numbers, Palette, unsigned};
use crate::error::{Error, quote};
use crate::format::Layout;

/// The numbers in the arguments that cells are tested against.
#[derive(Default)]
pub struct TestedNumbers {
    has_range: bool,
    /// Sorted.
    values: Vec<Number>,
}

/// Looks for such cells. Rows are searched only once the palette has one.
pub struct NumberCheck {
    tested: Rc<TestedNumbers>,
    decimal_mark: DecimalMark,
    is_number_table: bool,
    /// Whether some cell has a decimal comma, so that a point may part thousands.
    has_decimal_comma: bool,
    /// How many codes of the palette have been looked at, and whether any of them is such a cell.
    known: usize,
    has_seen_one: bool,
    epoch: Epoch,
}

/// Why a cell has no sure value.
#[derive(Clone, Copy)]
enum Doubt {
    Marks,
    Brackets,
    LastMinus,
}

impl TestedNumbers {
    /// The numbers and ranges in some cells, sets and patterns, where cells are words.
    pub fn of<'a>(arguments: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut tested = Self::default();
        for item in arguments.into_iter().flat_map(|text| text.split(|byte| b",;/[]^\"\\ \t\r\n".contains(byte))) {
            if item.first().is_some_and(|first| !first.is_ascii_alphabetic()) {
                tested.has_range |= NumberRange::parse(item).is_some();
                tested.values.extend(Number::parse(item));
            }
        }
        tested.values.sort_unstable();
        tested
    }
}

impl NumberCheck {
    /// The check for an input with this layout, if it needs one.
    pub fn of(tested: &Rc<TestedNumbers>, layout: &Layout) -> Option<Self> {
        let is_number_table = layout.numbers == Numbers::Values;
        let compares = tested.has_range || is_number_table && !tested.values.is_empty();
        (compares && layout.kind == CellKind::Words && layout.raster.is_none()).then(|| Self {
            tested: Rc::clone(tested),
            decimal_mark: layout.decimal_mark,
            is_number_table,
            has_decimal_comma: false,
            known: 0,
            has_seen_one: false,
            epoch: Epoch::default(),
        })
    }

    /// The index of the first row of a block that has such a cell, and the error for it.
    pub fn fault(&mut self, block: Block<'_>, palette: &Palette) -> Option<(usize, Error)> {
        if self.epoch.has_passed(palette) {
            (self.known, self.has_seen_one) = (0, false);
        }
        let new_codes = std::mem::replace(&mut self.known, palette.len())..palette.len();
        let mut new_cells = new_codes.map(|code| palette.text(Code(code as u32)));
        if self.decimal_mark == DecimalMark::PointOrComma && !self.has_decimal_comma {
            self.has_decimal_comma =
                new_cells.clone().any(|cell| cell.contains(&b',') && self.decimal_mark.parse(&cell).is_some());
        }
        self.has_seen_one = self.has_seen_one || new_cells.any(|cell| self.doubt(&cell).is_some());
        if !self.has_seen_one {
            return None;
        }
        block.rows().enumerate().find_map(|(index, row)| {
            let mut cells = row.iter().map(|code| palette.text(code));
            cells.find_map(|cell| Some((index, self.doubt(&cell)?.error(&cell))))
        })
    }

    /// The doubt about a cell, if some argument could match it.
    #[inline]
    fn doubt(&self, cell: &[u8]) -> Option<Doubt> {
        let is_signed = |digits| self.is_number_table && is_grouped(digits);
        let (doubt, readings) = match cell {
            [b'(', digits @ .., b')'] if is_signed(digits) => (Doubt::Brackets, readings(&[b"-", digits].concat())),
            [digits @ .., b'-'] if is_signed(digits) => (Doubt::LastMinus, readings(&[b"-", digits].concat())),
            _ if self.has_doubtful_marks(cell) => (Doubt::Marks, readings(cell)),
            _ => return None,
        };
        let is_tested = |value: &Number| self.tested.values.binary_search(value).is_ok();
        (self.tested.has_range || readings.iter().any(is_tested)).then_some(doubt)
    }

    #[inline]
    fn has_doubtful_marks(&self, cell: &[u8]) -> bool {
        let digits = unsigned(cell);
        if digits.contains(&b',') {
            return is_grouped(digits) && self.decimal_mark.parse(cell).is_none();
        }
        let has_thousands = || digits.split_str(".").skip(1).all(|group| group.len() == 3) && digits.contains(&b'.');
        self.has_decimal_comma && !digits.starts_with(b"0") && is_grouped(digits) && has_thousands()
    }
}

/// Whether a text is digits, with single points and commas between them.
fn is_grouped(text: &[u8]) -> bool {
    text.split(|byte| b".,".contains(byte)).all(|group| !group.is_empty() && group.iter().all(u8::is_ascii_digit))
}

/// The values of some digits, if commas part their thousands and if points do.
fn readings(text: &[u8]) -> Vec<Number> {
    let spellings = [text.replace(",", ""), text.replace(".", "").replace(",", ".")];
    spellings.iter().filter_map(|spelling| Number::parse(spelling)).collect()
}

impl Doubt {
    fn error(self, cell: &[u8]) -> Error {
        let (question, edit) = match self {
            Self::Marks => {
                ("whether it has thousands or a fraction", "tr -d , if commas part thousands, or else tr -d . | tr , .")
            }
            Self::Brackets => ("whether it is negative", "tr '(' - | tr -d ')' if it is"),
            Self::LastMinus => ("whether it is negative", r"sed -E 's/([0-9.,]+)-(\t|$)/-\1\2/g' if it is"),
        };
        let cause = format!("{} cannot be compared with a number, since it is not clear {question}", quote(cell));
        Error::new(cause, format!("pipe it through gridflip none --to tsv, and then {edit}"))
    }
}
