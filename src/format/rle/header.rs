//! What an RLE file says about its pattern: the header, a rule on an `#r` line, and Golly's `#CXRLE` line with the
//! pattern's position and generation.

use bstr::ByteSlice;

use crate::board::{Offset, Orientation, Size, Transform, split_digits};
use crate::error::{Error, Result, quote};
use crate::format::common::with_digit;
use crate::format::{HeaderFields, LifeGrid, LifeHeader};
use crate::place::numbers::whole_integer;

const RULE_LINE: &[u8] = b"#r ";
const GOLLY_LINE: &[u8] = b"#CXRLE";

/// The line `x = 3, y = 3, rule = B3/S23`.
pub struct RleHeader<'a> {
    pub size: Size,
    pub rule: Option<&'a [u8]>,
}

impl<'a> RleHeader<'a> {
    /// Reads a line, if it is a header.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let (cols, rest) = side(value_of(line, b"x")?)?;
        let (rows, rest) = side(value_of(rest, b"y")?)?;
        let rule = if rest.is_empty() { None } else { Some(value_of(rest, b"rule")?) };
        Some(Self { size: Size { rows, cols }, rule: rule.map(|rule| rule.strip_suffix(b",").unwrap_or(rule)) })
    }
}

/// All that follows `name =` at the start of a text.
fn value_of<'a>(text: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let (found, value) = text.split_once_str("=")?;
    found.trim_ascii().eq_ignore_ascii_case(name).then(|| value.trim_ascii())
}

/// The number that a text starts with, and what follows it. Golly needs no comma after it.
fn side(text: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) = split_digits(text);
    let rest = rest.trim_ascii_start();
    (!digits.is_empty()).then(|| (digits.iter().copied().fold(0, with_digit), rest.strip_prefix(b",").unwrap_or(rest)))
}

/// Whether a comment is Golly's own, which counts only above all other comments.
pub fn is_golly_line(line: &[u8]) -> bool {
    line.starts_with(GOLLY_LINE)
}

/// Whether a comment names the rule.
pub fn is_rule_line(line: &[u8]) -> bool {
    rule_in(line).is_some()
}

/// The rule on an `#r` line. Some files use such a line for prose.
fn rule_in(line: &[u8]) -> Option<&[u8]> {
    let rule = line.strip_prefix(RULE_LINE)?.trim_ascii();
    (!rule.is_empty() && !rule.contains(&b' ')).then_some(rule)
}

/// All that stands around the runs of one pattern.
#[derive(Clone, Default)]
pub struct RleFields {
    /// The `#CXRLE` lines at the start.
    pub golly_lines: Vec<Vec<u8>>,
    /// The comments below the `#CXRLE` lines, or else from an `#r` line on, and the comments between the runs. Unless
    /// notes are kept, only `#r` lines are here.
    pub comments: Vec<Vec<u8>>,
    pub header_rule: Option<Vec<u8>>,
    /// The size in the header, and the size that the pattern turned out to have.
    pub declared_size: Size,
    pub size: Size,
    /// What follows the `!` on its line, if notes are kept.
    pub last_words: Option<Vec<u8>>,
}

impl HeaderFields for RleFields {
    fn life_header(&self) -> Result<LifeHeader> {
        let mut position = self.position()?;
        // Golly centres the header's size, and not the pattern's.
        if let (None, Some(grid)) = (position, self.grid()) {
            position = Some(grid.usual_position(self.declared_size));
        }
        Ok(LifeHeader { rule: self.rule().map(<[u8]>::to_vec), position })
    }

    /// The rule, unless it is Conway's, which is also the rule of a pattern that names none.
    fn distinction(&self, orientation: Orientation) -> Vec<u8> {
        let rule = self.rule().unwrap_or_default().to_ascii_uppercase();
        if matches!(&rule[..], b"B3/S23" | b"B3S23" | b"S23/B3" | b"23/3") {
            return Vec::new();
        }
        // Turned in a way that the rule does not survive, the same cells are another pattern.
        turn_rule(&rule, orientation).unwrap_or_else(|_| {
            let mirror = if is_hexagonal(&rule) { "mirrored" } else { orientation.name };
            [&rule, b" ".as_slice(), mirror.as_bytes()].concat()
        })
    }
}

impl RleFields {
    /// The header's rule, or else that of an `#r` line.
    pub fn rule(&self) -> Option<&[u8]> {
        self.header_rule.as_deref().or_else(|| self.comments.iter().find_map(|line| rule_in(line)))
    }

    fn grid(&self) -> Option<LifeGrid> {
        LifeGrid::split_rule(self.rule()?).1
    }

    /// The value of the last word such as `Gen=7` on a `#CXRLE` line.
    fn golly_value(&self, key: &[u8]) -> Option<&[u8]> {
        self.golly_lines.iter().flat_map(|line| line.fields()).filter_map(|word| word.strip_prefix(key)).last()
    }

    fn set_golly_value(&mut self, key: &[u8], value: &str) {
        let Some(old) = self.golly_value(key).map(|old| [key, old].concat()) else { return };
        for line in &mut self.golly_lines {
            *line = line.replace(&old, [key, value.as_bytes()].concat());
        }
    }

    fn position(&self) -> Result<Option<Offset>> {
        let Some(value) = self.golly_value(b"Pos=") else { return Ok(None) };
        let (x, y) = value.split_once_str(",").unwrap_or((value, b""));
        match (whole_integer(x), whole_integer(y)) {
            (Some(right), Some(down)) => Ok(Some(Offset { down, right })),
            _ => Err(unreadable("Pos", value)),
        }
    }

    /// The fields of a board of `size` that lies on this pattern as `transform` says.
    pub fn updated(&self, size: Size, transform: &Transform) -> Result<Self> {
        let mut new = Self { size, ..self.clone() };
        new.follow_rules(transform)?;
        if transform.corner != Offset::default() || transform.orientation.transposes || transform.picked.is_some() {
            new.follow_position(transform)?;
        }
        let passes = transform.rewrite.as_ref().map_or(0, |rewrite| rewrite.passes);
        if let Some(value) = self.golly_value(b"Gen=").filter(|_| passes > 0) {
            let generation =
                value.to_str().ok().and_then(|value| value.parse::<i128>().ok()?.checked_add(passes as i128));
            new.set_golly_value(b"Gen=", &generation.ok_or_else(|| unreadable("Gen", value))?.to_string());
        }
        if let Err(error) = new.check_grid() {
            // What passed an edge as it came is refused only if it grows.
            let old_size = transform.orientation.size(self.size);
            if self.check_grid().is_ok() || size.rows > old_size.rows || size.cols > old_size.cols {
                return Err(error);
            }
        }
        Ok(new)
    }

    fn check_grid(&self) -> Result<()> {
        let Some(grid) = self.grid() else { return Ok(()) };
        grid.locate(self.size, self.position()?).map(drop)
    }

    fn follow_rules(&mut self, transform: &Transform) -> Result<()> {
        let run = transform.rewrite.as_ref().and_then(|rewrite| rewrite.automaton.as_deref());
        let updated = |rule: &[u8]| turn_rule(run.unwrap_or(rule), transform.orientation);
        self.header_rule = self.header_rule.as_deref().or(run).map(updated).transpose()?;
        for line in &mut self.comments {
            if let Some(old) = rule_in(line) {
                let new = updated(old)?;
                if new != old {
                    *line = [RULE_LINE, &new].concat();
                }
            }
        }
        Ok(())
    }

    fn follow_position(&mut self, transform: &Transform) -> Result<()> {
        let Some(position) = self.position()? else { return Ok(()) };
        if transform.picked.is_some() {
            let cause = "the pattern's position cannot place rows or columns that are not one range";
            return Err(Error::new(cause, "keep one range, or use --to life"));
        }
        let Offset { down, right } = position.plus(transform.corner);
        let value =
            if transform.orientation.transposes { format!("{down},{right}") } else { format!("{right},{down}") };
        self.set_golly_value(b"Pos=", &value);
        Ok(())
    }
}

/// Whether a rule is one like `B2/S34H`. Its cells have six neighbours: all but the top right and the bottom left.
fn is_hexagonal(rule: &[u8]) -> bool {
    let name = LifeGrid::split_rule(rule).0.trim_ascii();
    matches!(name, [.., b'H' | b'h']) && name.iter().any(u8::is_ascii_digit) && !has_directions(rule)
}

/// Whether a rule is one of Golly's that tell each neighbour from the others: a `MAP`, or Wolfram's `W110`.
fn has_directions(rule: &[u8]) -> bool {
    let name = LifeGrid::split_rule(rule).0.trim_ascii();
    name.starts_with(b"MAP")
        || matches!(name, [b'W' | b'w', b'0'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit))
}

/// The rule of a pattern that has been turned, or an error if the pattern would then evolve differently.
fn turn_rule(rule: &[u8], orientation: Orientation) -> Result<Vec<u8>> {
    let swaps_diagonals = orientation.reverses_rows != orientation.reverses_cols;
    let remedy = if is_hexagonal(rule) && swaps_diagonals {
        "use 180, transpose or antitranspose, or --to life for the cells alone"
    } else if has_directions(rule) && orientation != Orientation::NONE {
        "use --to life for the cells alone"
    } else {
        return LifeGrid::turn_rule(rule, orientation);
    };
    Err(Error::new(format!("under the rule {}, {} would make another pattern", quote(rule), orientation.name), remedy))
}

fn unreadable(key: &str, value: &[u8]) -> Error {
    let cause = format!("the #CXRLE line has {} for {key}, which cannot be brought up to date", quote(value));
    Error::new(cause, "mend it, or remove the line")
}
