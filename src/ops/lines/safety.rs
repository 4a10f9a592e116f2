//! Tells whether a mended diagram is surely better than the old one.

use bstr::ByteSlice;

use super::REACH;
use super::arms::{has_down_arm, has_up_arm};
use super::gaps::{Columns, WALLS};
use super::marks::{Mark, MarkReader};
use super::strokes::Strokes;

/// A mended diagram must have no miss of up to this many columns, or mending could hide a miss by widening it.
const CHECKED_REACH: usize = 8;

/// A diagram before and after mending, and the lines around it.
pub struct Change<'a> {
    pub above: &'a [u8],
    pub old: &'a [u8],
    pub new: &'a [u8],
    pub below: &'a [u8],
}

/// A mark, and how it is joined.
struct Joint {
    mark: Mark,
    meets_above: bool,
    meets_below: bool,
    touches_dash: bool,
    /// Whether a `/` or a `\` is in reach, in the row above or below.
    is_near_diagonal: bool,
}

impl Change<'_> {
    /// Whether the change is certainly safe to make.
    pub fn is_safe(&self) -> bool {
        let [old, new] = [self.old, self.new].map(|diagram| self.joints(diagram));
        // Bars alone may be separators in running text, and line up by chance.
        let is_drawing = old.iter().flatten().any(|joint| !WALLS.contains(&joint.mark.character));
        is_drawing
            && old.iter().zip(&new).all(|(old, new)| is_safe_row(old, new))
            && !self.depends_on_tab_stops()
            && !has_far_miss(self.new)
    }

    /// The joints of each row.
    fn joints(&self, diagram: &[u8]) -> Vec<Vec<Joint>> {
        let lines = Vec::from_iter([self.above].into_iter().chain(diagram.lines()).chain([self.below]));
        let rows = Vec::from_iter(lines.iter().map(|line| Columns::read(line).characters()));
        let mut reader = MarkReader::default();
        let joints_of = |index: usize| {
            let joint = |&mark: &Mark| {
                let at = |row: usize, column: usize| rows[row].get(column).copied().unwrap_or(' ');
                let (above, below) = (at(index - 1, mark.column), at(index + 1, mark.column));
                let reach = mark.column.saturating_sub(REACH)..=mark.column + REACH;
                Joint {
                    mark,
                    meets_above: has_up_arm(mark.character) && (has_down_arm(above) || above == '^'),
                    meets_below: has_down_arm(mark.character) && (has_up_arm(below) || below == 'v'),
                    touches_dash: at(index, mark.column.wrapping_sub(1)) == '-' || at(index, mark.column + 1) == '-',
                    is_near_diagonal: reach
                        .flat_map(|column| [at(index - 1, column), at(index + 1, column)])
                        .any(|near| "/\\".contains(near)),
                }
            };
            reader.read(lines[index]).iter().map(joint).collect()
        };
        (1..lines.len() - 1).map(joints_of).collect()
    }

    /// Whether the rows have different numbers of tabs, so that the diagram's author may have seen other columns.
    fn depends_on_tab_stops(&self) -> bool {
        let mut reader = MarkReader::default();
        let mut tabs_before_last_mark = self.old.lines().map(|line| {
            let last = reader.read(line).last().map_or(0, |mark| mark.column);
            Columns::read(line).tabs_before(last)
        });
        let first = tabs_before_last_mark.next();
        tabs_before_last_mark.any(|tabs| Some(tabs) != first)
    }
}

fn is_safe_row(old: &[Joint], new: &[Joint]) -> bool {
    // A line with a `+` that joins nothing is a scale, as above the bits of a register.
    let is_scale = new.iter().any(|joint| joint.mark.character == '+' && !joint.meets_above && !joint.meets_below);
    let is_safe = |(old, new): (&Joint, &Joint)| {
        let parts_arms = old.meets_above && !new.meets_above || old.meets_below && !new.meets_below;
        let must_stay = match old.mark.character {
            '+' => is_scale || old.is_near_diagonal,
            // A `|` by a dash marks the end of a span, as in `|-----|`, unless it is part of a wall.
            '|' => old.touches_dash && !(new.meets_above && new.meets_below),
            _ => false,
        };
        !parts_arms && old.mark.column.abs_diff(new.mark.column) <= if must_stay { 0 } else { REACH }
    };
    old.len() == new.len() && old.iter().zip(new).all(is_safe)
}

fn has_far_miss(diagram: &[u8]) -> bool {
    let (mut reader, mut strokes, mut findings) = (MarkReader::default(), Strokes::new(CHECKED_REACH), Vec::new());
    for (number, line) in diagram.lines().enumerate() {
        strokes.add_row(number, reader.read(line), &mut findings);
    }
    strokes.end_diagram(&mut findings);
    !findings.is_empty()
}
