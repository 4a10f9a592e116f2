//! Many rules that each look at one cell, as a table: which is the first to match, without trying each.
//!
//! Most such rules list their cells or ranges of numbers, which are then looked up by spelling and by value. Only the
//! others are tried.

use foldhash::HashMap;

use super::Rule;
use crate::board::{
    Case, CellBuf, Cells, Code, CodeCache, DecimalMark, Epoch, MatchOptions, NumberLine, NumberRange, Palette,
};
use crate::ops::pattern::Item;
use crate::ops::search::{SetId, Sets};

/// With more rules than this, a look-up for each cell costs less than their masks.
const MOST_MASKED_RULES: usize = 8;

/// Maps each cell to what the first rule that matches it writes.
pub struct RuleTable {
    index: Index,
    /// By code, what the first rule that matches makes of a cell. It is valid in one epoch of the palette.
    new_codes: Vec<Code>,
    epoch: Epoch,
    /// The first rule that matches each [colour](Code::colour). Colours are not in the palette, nor in `new_codes`.
    colours: CodeCache<Option<usize>>,
}

/// Finds the first rule that matches a cell.
struct Index {
    case: Case,
    decimal_mark: DecimalMark,
    /// The first rule that lists each spelling.
    by_spelling: HashMap<Vec<u8>, usize>,
    /// The numbers and ranges that rules list, each labelled with its rule's index plus 1. No-data has the label 0,
    /// which hides any range that holds it.
    by_value: NumberLine,
    /// The rules that must be tried one by one, in order.
    unlisted: Vec<Unlisted>,
    sets: Sets,
}

/// A rule with a wildcard, no-data or a negated class.
struct Unlisted {
    rule: usize,
    set: SetId,
}

/// The cells that an item matches, if it names each of them or their range.
fn listed_cells<'a>(item: &'a Item, match_options: &MatchOptions) -> Option<&'a [Vec<u8>]> {
    let cells = match item {
        Item::Cell(cell) => std::slice::from_ref(cell),
        Item::Class(class) if !class.negated && class.ranges.is_empty() => &class.cells,
        _ => return None,
    };
    cells
        .iter()
        .all(|cell| !match_options.matches_many_values(cell) || match_options.range(cell).is_some())
        .then_some(cells)
}

impl RuleTable {
    /// Whether these rules can be a table, and a table would be faster than masks.
    pub fn suits(rules: &[&Rule]) -> bool {
        rules.len() > MOST_MASKED_RULES
            && rules.iter().all(|rule| rule.pattern.items.len() == 1 && rule.conditions.is_empty())
    }

    /// Builds the table for rules that [suit](Self::suits) one.
    pub fn new(rules: &[&Rule], match_options: &MatchOptions) -> Self {
        let mut by_spelling = HashMap::with_capacity_and_hasher(rules.len(), Default::default());
        let mut ranges = Vec::from_iter(match_options.no_data.clone().map(|no_data| (no_data, 0)));
        let (mut unlisted, mut sets) = (Vec::new(), Sets::new(match_options));
        for (rule, item) in rules.iter().map(|rule| &rule.pattern.items[0]).enumerate() {
            let Some(cells) = listed_cells(item, match_options) else {
                unlisted.push(Unlisted { rule, set: sets.add_item(item) });
                continue;
            };
            for cell in cells {
                by_spelling.entry(match_options.case.key(cell).into_owned()).or_insert(rule);
                let range = match_options.value(cell).map(NumberRange::from).or_else(|| match_options.range(cell));
                ranges.extend(range.map(|range| (range, rule + 1)));
            }
        }
        let &MatchOptions { case, decimal_mark, .. } = match_options;
        let index = Index { case, decimal_mark, by_spelling, by_value: NumberLine::new(&ranges), unlisted, sets };
        Self { index, new_codes: Vec::new(), colours: CodeCache::default(), epoch: Epoch::default() }
    }

    /// By code, what each cell of the palette becomes, where the rules write `codes`.
    pub fn new_codes(&mut self, codes: &[Code], palette: &Palette) -> &[Code] {
        if self.epoch.has_passed(palette) {
            self.new_codes.clear();
        }
        for code in (self.new_codes.len()..palette.len()).map(|index| Code(index as u32)) {
            self.new_codes.push(self.index.first_to_match(code, &palette.text(code)).map_or(code, |rule| codes[rule]));
        }
        &self.new_codes
    }

    /// Replaces each cell with what it becomes, where the rules write `codes`.
    pub fn apply(&mut self, cells: &mut CellBuf, codes: &[Code], palette: &Palette) {
        cells.translate(self.new_codes(codes, palette));
        if !palette.has_colours() || matches!(cells.cells(), Cells::U8(_)) {
            return;
        }
        for code in cells.u32_mut().iter_mut().filter(|code| code.colour().is_some()) {
            let rule = self.colours.get(*code, palette, |text| self.index.first_to_match(*code, text));
            *code = rule.map_or(*code, |rule| codes[rule]);
        }
    }
}

impl Index {
    fn first_to_match(&self, code: Code, cell: &[u8]) -> Option<usize> {
        let by_spelling = self.by_spelling.get(&*self.case.key(cell)).copied();
        let by_value = self.by_value.label(cell, self.decimal_mark).and_then(|label| label.checked_sub(1));
        let listed = by_spelling.into_iter().chain(by_value).min();
        for &Unlisted { rule, set } in &self.unlisted {
            if listed.is_some_and(|listed| listed < rule) {
                break;
            }
            let set = self.sets.get(set);
            let is_match = if code == Code::TAIL { set.has_tail() } else { set.contains(cell) };
            if is_match {
                return Some(rule);
            }
        }
        listed
    }
}
