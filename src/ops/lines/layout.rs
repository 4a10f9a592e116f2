//! Chooses a column for each stroke of a broken diagram.
//!
//! Each stroke starts at its commonest column. Each row then demands that a mark be some way right of the one before
//! it, to leave room for the text between. That is a longest-path problem, so strokes are pushed in topological order,
//! each once. If there is no such order, two strokes cross, and no columns will do.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::arms::{has_down_arm, has_up_arm, is_everyday};
use super::gaps::Move;
use super::marks::Mark;
use super::{Finding, REACH};

/// The marks of a diagram, joined into the strokes that were meant.
#[derive(Default)]
pub struct Layout {
    rows: Vec<Vec<Member>>,
    /// For each stroke, the columns of its marks from the top down.
    strokes: Vec<Vec<usize>>,
}

/// A mark as part of a stroke.
struct Member {
    mark: Mark,
    /// By how many columns its gap can shrink.
    slack: usize,
    /// An index into the strokes.
    stroke: usize,
}

/// A constraint: `stroke` must be at least `distance` columns right of another stroke.
#[derive(Clone)]
struct Demand {
    stroke: usize,
    distance: usize,
}

/// Two marks of one stroke, by their columns in two rows that follow each other.
struct Join {
    upper: usize,
    lower: usize,
}

impl Layout {
    /// Takes the next row: its marks, the misses between it and the last row, and the slack of each mark's gap.
    pub fn add_row(&mut self, marks: &[Mark], misses: &[Finding], slack: impl Fn(Mark) -> usize) {
        let above = self.rows.last().map_or(&[][..], Vec::as_slice);
        let mut joins = joins(above, marks, misses).into_iter().peekable();
        let mut row: Vec<Member> = Vec::with_capacity(marks.len());
        for &mark in marks {
            let stroke = match joins.next_if(|join| join.lower == mark.column) {
                Some(join) => above[above.partition_point(|member| member.mark.column < join.upper)].stroke,
                None => {
                    self.strokes.push(Vec::new());
                    self.strokes.len() - 1
                }
            };
            self.strokes[stroke].push(mark.column);
            row.push(Member { mark, slack: slack(mark), stroke });
        }
        self.rows.push(row);
    }

    /// Where the marks of each row belong, or `None` if strokes cross or the text before a row is in the way.
    pub fn solve(mut self) -> Option<Vec<Vec<Move>>> {
        // A `|` or an arrow that joins nothing, as in `a || b`, is text, and moves with the text around it.
        for row in &mut self.rows {
            row.retain(|member| !is_everyday(member.mark.character) || self.strokes[member.stroke].len() > 1);
        }
        let mut columns: Vec<usize> = self.strokes.iter().map(|stroke| commonest(stroke)).collect();
        // Text before a row's first mark, such as `// `, is no part of the drawing, and must not push it along.
        for first in self.rows.iter().filter_map(|row| row.first()) {
            if columns[first.stroke] < first.mark.column - first.slack {
                return None;
            }
        }
        push_apart(&self.demands(), &mut columns)?;
        let to_move = |member: &Member| Move { mark: member.mark, to: columns[member.stroke] };
        Some(self.rows.iter().map(|row| row.iter().map(to_move).collect()).collect())
    }

    /// For each stroke, its constraints on the strokes just right of it.
    fn demands(&self) -> Vec<Vec<Demand>> {
        let mut demands = vec![Vec::new(); self.strokes.len()];
        for row in &self.rows {
            for (left, right) in row.iter().zip(row.iter().skip(1)) {
                let distance = right.mark.column - left.mark.column - right.slack;
                demands[left.stroke].push(Demand { stroke: right.stroke, distance });
            }
        }
        demands
    }
}

/// Which marks of two rows belong together, in the order of the lower ones.
fn joins(above: &[Member], below: &[Mark], misses: &[Finding]) -> Vec<Join> {
    let above = above.iter().map(|member| member.mark);
    let downs: Vec<usize> = above.filter(|mark| has_down_arm(mark.character)).map(|mark| mark.column).collect();
    let ups: Vec<usize> = below.iter().filter(|mark| has_up_arm(mark.character)).map(|mark| mark.column).collect();

    // Order comes before columns: in a row that has slid, an inner wall may lie right under an outer one.
    let in_order: Vec<Join> = downs.iter().zip(&ups).map(|(&upper, &lower)| Join { upper, lower }).collect();
    if downs.len() == ups.len() && in_order.iter().all(|join| join.upper.abs_diff(join.lower) <= REACH) {
        return in_order;
    }

    let meetings = ups.into_iter().filter(|column| downs.binary_search(column).is_ok());
    let mut joins: Vec<Join> = meetings.map(|column| Join { upper: column, lower: column }).collect();
    joins.extend(misses.iter().map(|miss| Join { upper: miss.upper.column, lower: miss.lower.column }));
    joins.sort_by_key(|join| join.lower);
    joins
}

/// The commonest of some columns. The first wins a tie.
fn commonest(columns: &[usize]) -> usize {
    let mut counts: HashMap<usize, usize> = HashMap::default();
    for &column in columns {
        *counts.entry(column).or_default() += 1;
    }
    columns.iter().copied().min_by_key(|column| Reverse(counts[column])).unwrap_or(0)
}

/// Moves strokes to the right as little as meets every demand, by Kahn's method. Gives `None` if strokes cross.
fn push_apart(demands: &[Vec<Demand>], columns: &mut [usize]) -> Option<()> {
    let mut unmet = vec![0; columns.len()];
    for demand in demands.iter().flatten() {
        unmet[demand.stroke] += 1;
    }
    let mut ready: Vec<usize> = (0..columns.len()).filter(|&stroke| unmet[stroke] == 0).collect();
    while let Some(left) = ready.pop() {
        for &Demand { stroke, distance } in &demands[left] {
            columns[stroke] = columns[stroke].max(columns[left] + distance);
            unmet[stroke] -= 1;
            if unmet[stroke] == 0 {
                ready.push(stroke);
            }
        }
    }
    unmet.iter().all(|&count| count == 0).then_some(())
}
