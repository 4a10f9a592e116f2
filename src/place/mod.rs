//! How users write places. [`Notation`] is the one type that reads and spells them, in arguments, in records, in
//! messages and on rulers.

mod address;
mod names;
pub mod numbers;

use std::ops::Range;
use std::rc::Rc;

pub use address::Address;
use bstr::ByteSlice;
use numbers::number_field;

use crate::board::{Axis, Labels, Offset, Point, Size, Span};
use crate::error::{Error, Escaped, Result, quote};

/// The number of the first row and column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Zero = 0,
    One = 1,
}

/// Which part of a place comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Axes {
    #[default]
    RowFirst,
    ColumnFirst,
}

/// How the user writes a place: `--base`, `--xy` and `--address`, and what a board adds to those.
#[derive(Debug, Clone, Default)]
pub struct Notation {
    pub origin: Origin,
    pub axes: Axes,
    pub address: Option<Address>,
    /// The labels of the board in hand.
    labels: Option<Rc<Labels>>,
    /// Whether a label that is read for the first time makes a new row or column.
    takes_new_labels: bool,
    /// The board's height. If it is not known, rows that count from the bottom lie above the top row.
    rows: Option<usize>,
}

impl Notation {
    /// The notation for any board that has no labels.
    pub fn new(origin: Origin, axes: Axes, address: Option<Address>) -> Self {
        Self { origin, axes, address, ..Self::default() }
    }

    /// The notation for one board. An address needs all its labels, and its size if rows count from the bottom.
    pub fn on(&self, labels: Option<&Rc<Labels>>, size: Option<Size>) -> Result<Self> {
        if labels.is_some() && self.origin == Origin::One {
            let cause = "the table has labels, so --base does not apply";
            return Err(Error::new(cause, "leave out --base, or use --no-labels to count them as cells"));
        }
        if let Some(address) = self.address {
            if size.is_some_and(|size| size.cols > address.most_letters()) {
                return Err(Error::new("Go's letters reach only 25 columns", "use --address chess"));
            }
            if let Some(labels) = labels {
                check_labels(labels, address)?;
            }
        }
        Ok(Self { labels: labels.cloned(), rows: size.map(|size| size.rows), ..self.clone() })
    }

    /// The notation for a table that is being made, which gets each label that is read.
    pub fn gathering(&self, labels: Rc<Labels>) -> Self {
        Self { labels: Some(labels), takes_new_labels: true, ..self.clone() }
    }

    /// Whether row 1 is the lowest.
    pub fn counts_from_bottom(&self) -> bool {
        self.address.is_some_and(Address::counts_from_bottom)
    }

    /// The place from which the others count.
    pub fn first_place(&self) -> Offset {
        Offset { down: if self.counts_from_bottom() { self.rows.unwrap_or(0) as isize - 1 } else { 0 }, right: 0 }
    }

    /// Whether a place is two numbers.
    #[inline]
    pub fn is_numeric(&self) -> bool {
        self.address.is_none() && self.labels.is_none()
    }

    /// The axes in the order in which a place has them.
    pub fn axis_order(&self) -> [Axis; 2] {
        match self.address {
            Some(address) => [address.lettered(), address.lettered().other()],
            None => self.order([Axis::Row, Axis::Column]),
        }
    }

    /// The number of the first row and column.
    pub fn base(&self) -> usize {
        self.origin as usize
    }

    /// Puts a pair, with the row's part first, in the user's order. Doing it twice undoes it.
    #[inline]
    pub fn order<T>(&self, [row, col]: [T; 2]) -> [T; 2] {
        match self.axes {
            Axes::RowFirst => [row, col],
            Axes::ColumnFirst => [col, row],
        }
    }

    /// The place that two numbers name, in the order in which they were written.
    #[inline]
    pub fn of_numbers(&self, first: isize, second: isize) -> Offset {
        let [down, right] = self.order([first, second]).map(|number| number.saturating_sub(self.origin as isize));
        Offset { down, right }
    }

    /// The place that two names give, the row's first.
    pub fn of_names(&self, [row, col]: [&[u8]; 2]) -> Result<Offset> {
        Ok(Offset { down: self.index(Axis::Row, row)?, right: self.index(Axis::Column, col)? })
    }

    /// The place that a person has typed, as `1,0`, `1, 0`, `1 0` or `(1, 0)`, by two labels, or as an address.
    pub fn read(&self, text: &[u8]) -> Result<Offset> {
        let malformed = || Error::argument(format!("{} is not a place", quote(text)), format!("write {}", self.form()));
        let trimmed = text.trim_ascii();
        if let Some(address) = self.address {
            return self.of_names(address.split(trimmed).ok_or_else(malformed)?);
        }
        if self.labels.is_some() {
            let at_first_comma = || text.split_once_str(",").map(|pair| self.order(pair.into()));
            return self.of_names(self.split_labels(text).or_else(at_first_comma).ok_or_else(malformed)?);
        }
        let inside = trimmed.strip_prefix(b"(").and_then(|text| text.strip_suffix(b")")).unwrap_or(trimmed);
        let first = number_field(inside).ok_or_else(malformed)?;
        let second = number_field(first.rest).filter(|second| second.separator.is_none()).ok_or_else(malformed)?;
        Ok(self.of_numbers(first.number, second.number))
    }

    /// Whether an argument that could also be a SET is a place.
    pub fn is_place(&self, text: &[u8]) -> bool {
        match (self.address, &self.labels) {
            (Some(address), _) => address.split(text).is_some(),
            (None, Some(_)) => self.split_labels(text).is_some(),
            (None, None) => text.contains(&b',') && self.read(text).is_ok(),
        }
    }

    /// How a place is typed, for a message.
    pub fn form(&self) -> String {
        match self.address {
            Some(address) => format!("an address such as {}", address.example()),
            None => self.order(["ROW", "COL"]).join(","),
        }
    }

    /// The indices that a span means among `len` rows or columns. Its negative ends count from the last.
    pub fn range(&self, span: Span, len: usize) -> Range<usize> {
        let after = |end: isize| {
            if end < 0 { (len + 1).saturating_sub(end.unsigned_abs()) } else { end as usize + 1 - self.base() }
        };
        span.first.map_or(0, |first| after(first).saturating_sub(1))..span.last.map_or(usize::MAX, after)
    }

    /// The two numbers that name a point.
    #[inline]
    pub fn numbers(&self, point: Point) -> [usize; 2] {
        self.order([point.row + self.base(), point.col + self.base()])
    }

    /// The two names of a point, in their order. An address has nothing between them.
    pub fn names(&self, point: Point) -> [Vec<u8>; 2] {
        self.axis_order().map(|axis| self.name(axis, point.along(axis)))
    }

    /// A place as the user would type it. One that has no name is given in numbers.
    pub fn describe(&self, place: Offset) -> String {
        // Where rows count from the bottom, a place above or below the board has an address too.
        if let Some(address) = self.address
            && address.counts_from_bottom()
            && self.labels.is_none()
            && place.right >= 0
        {
            let number = self.rows.unwrap_or(0) as isize - place.down;
            return format!("{}{number}", address.letters(place.right as usize));
        }
        let has_labels = |point: &Point| {
            self.labels
                .as_ref()
                .is_none_or(|labels| point.row < labels.len(Axis::Row) && point.col < labels.len(Axis::Column))
        };
        if let Some(point) = place.point().filter(has_labels) {
            return Escaped(&self.names(point).join(if self.address.is_some() { &b""[..] } else { b"," })).to_string();
        }
        let [first, second] = self.order([place.down, place.right]).map(|n| n.saturating_add(self.origin as isize));
        format!("{first},{second}")
    }

    /// Says that a place is off a board, and where the board's edges are.
    pub fn describe_outside(&self, place: Offset, size: Size) -> String {
        let last = Offset { down: size.rows as isize - 1, right: size.cols as isize - 1 };
        let [place, first, last] = [place, Offset::default(), last].map(|offset| self.describe(offset));
        format!("{place} is outside the {size} board, which reaches from {first} to {last}")
    }
}

/// Refuses a table whose labels are not the parts of such addresses.
fn check_labels(labels: &Labels, address: Address) -> Result<()> {
    for axis in [Axis::Row, Axis::Column] {
        // A plate reader may say what it has measured in an outer column that has no label.
        let is_unfit = |&index: &usize| match &names::part_of_address(labels.text(axis, index))[..] {
            [] => axis == Axis::Row || index > 0 && labels.named_columns().is_none_or(|named| index < named),
            label => address.ordinal(axis, label).is_none(),
        };
        if let Some(index) = (0..labels.len(axis)).find(is_unfit) {
            let (label, line) = (quote(&labels.text(axis, index)), labels.line(axis, index));
            let (axis, example) = (axis.name(), address.example());
            let cause = format!("the label {label} of a {axis} is no part of an address such as {example}");
            return Err(Error::new(cause, "choose another style, leave out --address, or read it with --no-labels")
                .at_line(line));
        }
    }
    Ok(())
}
