//! Finds the first of many ranges that holds a cell's number, without trying each.
//!
//! Cells are read as floats. Rounding keeps the order of numbers, so it can only make two of them look equal, and only
//! then are they compared as decimals.

use std::collections::BTreeSet;
use std::ops::Range;

use super::number::unsigned;
use super::{DecimalMark, Number, NumberRange};

/// The float that is nearest to a cell's number. There is one just where [`DecimalMark::parse`] finds a value.
#[inline(always)]
pub fn nearest_float(cell: &[u8], mark: DecimalMark) -> Option<f64> {
    quick_float(cell).or_else(|| careful_float(cell, mark))
}

/// The float of a cell in any spelling. Out of line, so that a loop over [`nearest_float`] stays small.
#[inline(never)]
fn careful_float(cell: &[u8], mark: DecimalMark) -> Option<f64> {
    let plain = mark.plain(cell);
    quick_float(&plain).or_else(|| Number::parse(&plain).map(|number| number.nearest()))
}

/// The float of a text, unless it takes more care to tell whether that is a number, and which.
#[inline(always)]
fn quick_float(text: &[u8]) -> Option<f64> {
    const LONGEST: usize = 64;
    let starts_well = matches!(unsigned(text), [b'1'..=b'9' | b'.', ..] | [b'0'] | [b'0', b'.', ..]);
    if !starts_well || text.len() > LONGEST {
        return None;
    }
    let float: f64 = fast_float2::parse(text).ok()?;
    // An exponent that is too long for a number gives zero or infinity.
    let has_long_exponent = || text.iter().rev().skip(10).any(u8::is_ascii_alphabetic);
    (float.is_normal() || !has_long_exponent()).then_some(float)
}

/// The number line, cut at the ends of some ranges.
#[derive(Debug, Clone)]
pub struct NumberLine {
    /// The ends in order, and the nearest float to each.
    ends: Vec<Number>,
    floats: Vec<f64>,
    buckets: Buckets,
    /// The least label for the numbers below the first end, for that end, for those up to the next, and so on.
    labels: Vec<Option<usize>>,
}

/// Equally wide parts of the line from its first end to its last, which shorten the search among many ends.
#[derive(Debug, Clone, Default)]
struct Buckets {
    origin: f64,
    per_unit: f64,
    /// For each bucket and for one past the last, how many ends lie in earlier buckets.
    starts: Vec<usize>,
}

impl Buckets {
    fn new(ends: &[f64]) -> Self {
        let mut finite = ends.iter().filter(|end| end.is_finite());
        let (Some(&origin), Some(&last), 8..) = (finite.next(), finite.next_back(), ends.len()) else {
            return Self::default();
        };
        let count = 2 * ends.len();
        let mut buckets = Self { origin, per_unit: count as f64 / (last - origin), starts: vec![0; count + 1] };
        if !buckets.per_unit.is_normal() {
            return Self::default();
        }
        buckets.starts = (0..=count).map(|bucket| ends.partition_point(|&end| buckets.of(end) < bucket)).collect();
        buckets
    }

    /// The bucket of a float. A greater float never has an earlier one, however the arithmetic rounds.
    #[inline]
    fn of(&self, float: f64) -> usize {
        (((float - self.origin) * self.per_unit) as u32 as usize).min(self.starts.len() - 2)
    }

    /// The ends that share a float's bucket, unless there are no buckets.
    #[inline]
    fn ends_near(&self, float: f64) -> Option<Range<usize>> {
        let bucket = (!self.starts.is_empty()).then(|| self.of(float))?;
        Some(self.starts[bucket]..self.starts[bucket + 1])
    }
}

impl PartialEq for NumberLine {
    fn eq(&self, other: &Self) -> bool {
        self.ends == other.ends && self.labels == other.labels
    }
}

impl Eq for NumberLine {}

impl std::hash::Hash for NumberLine {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.ends.hash(state);
    }
}

impl NumberLine {
    /// The line of these ranges, each with its label.
    pub fn new(ranges: &[(NumberRange, usize)]) -> Self {
        let mut ends =
            Vec::from_iter(ranges.iter().flat_map(|(range, _)| range.least.iter().chain(&range.greatest)).cloned());
        ends.sort_unstable();
        ends.dedup();
        let part_at = |end: &Number| 2 * ends.partition_point(|other| other < end) + 1;
        // Each range as its first part, its label and its last part.
        let mut waiting = Vec::from_iter(ranges.iter().map(|(range, label)| {
            (range.least.as_ref().map_or(0, part_at), *label, range.greatest.as_ref().map_or(usize::MAX, part_at))
        }));
        waiting.sort_unstable_by(|one, other| other.cmp(one));
        let (mut begun, mut labels) = (BTreeSet::new(), Vec::new());
        for part in 0..=2 * ends.len() {
            while let Some((_, label, last)) = waiting.pop_if(|(first, ..)| *first == part) {
                begun.insert((label, last));
            }
            while begun.first().is_some_and(|&(_, last)| last < part) {
                begun.pop_first();
            }
            labels.push(begun.first().map(|&(label, _)| label));
        }
        let floats = Vec::from_iter(ends.iter().map(Number::nearest));
        Self { buckets: Buckets::new(&floats), floats, ends, labels }
    }

    /// The least label of the ranges that hold a cell's number, if it has one.
    #[inline(always)]
    pub fn label(&self, cell: &[u8], mark: DecimalMark) -> Option<usize> {
        self.label_of_float(nearest_float(cell, mark)?, cell, mark)
    }

    /// The [`Self::label`] of a cell whose [`nearest_float`] is at hand.
    #[inline(always)]
    pub fn label_of_float(&self, float: f64, cell: &[u8], mark: DecimalMark) -> Option<usize> {
        let near = self.buckets.ends_near(float).unwrap_or(0..self.floats.len());
        let below = near.start + self.floats[near].partition_point(|&end| end < float);
        if self.floats.get(below) == Some(&float) {
            self.label_near_end(cell, mark, below)
        } else {
            self.labels[2 * below]
        }
    }

    /// The label of a cell that has the same float as the end at `index`, and as none before it.
    fn label_near_end(&self, cell: &[u8], mark: DecimalMark, index: usize) -> Option<usize> {
        let is_short = cell.len() <= f64::DIGITS as usize && !cell.iter().any(u8::is_ascii_alphabetic);
        if is_short && cell.is_ascii() && self.ends[index].is_short() {
            return self.labels[2 * index + 1];
        }
        match self.ends.binary_search(&mark.parse(cell)?) {
            Ok(index) => self.labels[2 * index + 1],
            Err(index) => self.labels[2 * index],
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::sample::select;

    use super::*;
    use crate::testing::check_cases;

    /// Spellings that share floats, lie at the ends of what floats hold, or are nearly numbers.
    const SPELLING: &str = "[-+]?(0|1|01|2|9007199254740992|9007199254740993|inf|nan|１)?([.,](0|5|50|1|10000000000000000001|0{70}1)?)?([eE](-?(0|1|71|320|400|99999999999))?)?";

    #[test]
    fn floats_find_the_range_that_decimals_do() {
        let marks = select(&[DecimalMark::Point, DecimalMark::PointOrComma][..]);
        let cases = (vec((SPELLING, SPELLING), 0..30), vec(SPELLING, 40), marks);
        check_cases(400, 60, cases, |(ends, mut cells, mark)| {
            let mut ranges = Vec::new();
            for (label, (least, greatest)) in ends.into_iter().enumerate() {
                ranges.extend(
                    NumberRange::parse(format!("{least}..{greatest}").as_bytes()).map(|range| (range, label / 2)),
                );
                ranges.extend(Number::parse(least.as_bytes()).map(|number| (number.into(), 9 - label % 10)));
                cells.push(greatest);
            }
            let (line, mut found) = (NumberLine::new(&ranges), 0);
            for cell in cells {
                let number = mark.parse(cell.as_bytes());
                assert_eq!(nearest_float(cell.as_bytes(), mark), number.as_ref().map(Number::nearest), "{cell}");
                let holders =
                    ranges.iter().filter(|(range, _)| number.as_ref().is_some_and(|number| range.contains(number)));
                let wanted = holders.map(|&(_, label)| label).min();
                assert_eq!(line.label(cell.as_bytes(), mark), wanted, "{cell}");
                found += usize::from(wanted.is_some());
            }
            found > 1
        });
    }
}
