//! A small diagram for each rule.

use super::super::arms::{find_possible_arm, has_down_arm, has_up_arm};
use super::*;

/// The line and column of each finding.
fn places(text: &str) -> Vec<(usize, usize)> {
    find(text).iter().map(|finding| (finding.line(), finding.column())).collect()
}

#[track_caller]
fn assert_mends(before: &str, after: &str) {
    let mended = mend(before);
    assert_eq!(String::from_utf8_lossy(&mended.text), after);
    assert_eq!(mended.remaining, []);
}

#[track_caller]
fn assert_leaves(text: &str) {
    assert_ne!(find(text), []);
    assert_eq!(mend(text), Mended { text: text.into(), remaining: find(text), first_change: None });
}

#[test]
fn a_finding_says_which_way_and_how_far() {
    let sentences: Vec<String> = find("  ┐\n   │\n┘").iter().map(Finding::to_string).collect();
    assert_eq!(sentences, ["'│' is 1 column right of the '┐' above it", "'┘' is 3 columns left of the '│' above it"]);
    assert_eq!(places("┐\n    │"), []);
}

#[test]
fn no_arm_is_passed_as_prose() {
    for character in ('\0'..='\u{ffff}').filter(|&character| has_up_arm(character) || has_down_arm(character)) {
        assert_eq!(find_possible_arm(format!("—{character}").as_bytes()), Some(3));
    }
}

#[test]
fn everyday_text_has_no_misses() {
    for text in ["| a | b |\n|---|---|\n| tea | jam |", "a + b\n │", "+--+\n +--+", "↑\n ↓", "a\n├─ b\n│  └─ c\n└─ d"]
    {
        assert_eq!(places(text), [], "{text}");
    }
}

#[test]
fn a_plus_is_not_loose_if_its_other_arm_meets() {
    assert_eq!(places("|\n+--\n |"), []);
    assert_eq!(places(" |\n+--\n|"), []);
    assert_eq!(places(" |\n+\x1b[1m--"), [(2, 1)]);
}

#[test]
fn the_nearest_miss_is_taken_and_then_the_leftmost() {
    assert_eq!(find("┬  ┬\n  │")[0].upper.column, 3);
    assert_eq!(find("┬ ┬\n │")[0].upper.column, 0);
    assert_eq!(places(" ┬\n│ │"), [(2, 1)]);
}

#[test]
fn findings_wait_in_order_for_a_stroke_that_may_reach_a_corner() {
    let start = "|\n |     │\n |      │\n |\n";
    assert_eq!(places(start), [(3, 9)]);
    assert_eq!(places(&format!("{start} └")), [(2, 2), (3, 9)]);
}

#[test]
fn findings_come_when_their_diagram_ends() {
    let mut findings = Vec::new();
    Finder::default().feed("│\n │\n │\n\n".as_bytes(), &mut findings);
    assert_eq!(findings.len(), 1);
}

#[test]
fn skip_reaches_two_lines_down_and_one_diagram() {
    assert_eq!(places("gridcheck: skip\n│\n │\n\n│\n │"), [(6, 2)]);
    assert_eq!(places("gridcheck: skip\n\n│\n │"), []);
    assert_eq!(places("| gridcheck: skip\n\n│\n │"), []);
    assert_eq!(places("gridcheck: skip\n\n\n│\n │"), [(5, 2)]);
}

#[test]
fn a_box_grows_to_fit_its_text() {
    assert_mends("┌──┐\r\n│ 緑 │\r\n│  │\r\n└──┘", "┌────┐\r\n│ 緑 │\r\n│    │\r\n└────┘");
}

#[test]
fn arrows_and_empty_gaps_are_resized_as_lines() {
    assert_mends("┐    ┌\n│────►│\n┘    └\n", "┐    ┌\n│───►│\n┘    └\n");
    assert_mends("  │\n  │\n┌▼───┐\n", "  │\n  │\n┌─▼──┐\n");
}

#[test]
fn a_bar_that_joins_nothing_moves_with_its_text() {
    assert_mends("┌────────┐\n │ a || b │\n└────────┘\n", "┌────────┐\n│ a || b │\n└────────┘\n");
}

#[test]
fn a_plus_keeps_the_dashes_that_make_it_a_corner() {
    assert_mends("| |\n| |\n+---+\n", "|  |\n|  |\n+--+\n");
}

#[test]
fn colours_and_tabs_keep_their_bytes() {
    assert_mends("┌──┐\n│a \x1b[1m \x1b[m │\n└──┘", "┌──┐\n│a \x1b[1m\x1b[m│\n└──┘");
    assert_mends("\t┌─┐\n\t │a│\n\t└─┘", "\t┌─┐\n\t│a│\n\t└─┘");
    assert_leaves("┌────────┐\n │ a\t │\n└────────┘\n");
}

#[test]
fn what_cannot_be_mended_is_left() {
    // Text is in the way, two strokes cross, and a wide miss would remain.
    assert_leaves("// ┌─┐\n // │a│\n// └─┘\n");
    assert_leaves("││\n │││\n");
    assert_leaves("┌─┐\n│  │\n│ │\n│      │\n└─┘\n");
}

#[test]
fn no_mark_moves_more_than_three_columns() {
    // Each stroke is two rows tall, and must lie three columns right of the one before.
    let step = "┘ab┐\n";
    assert_mends(&step.repeat(2), "┘ab┐\n   ┘ab┐\n");
    assert_leaves(&step.repeat(3));
}

/// Checks that a text has no finding, and has one as soon as `sign` is replaced by `plain`.
#[track_caller]
fn assert_excused(text: &str, sign: &str, plain: &str) {
    assert_eq!(mend(text), Mended { text: text.into(), ..Mended::default() });
    assert_eq!(places(text), []);
    assert_ne!(places(&text.replace(sign, plain)), [], "without {sign}");
}

#[test]
fn the_nesting_of_a_tree_is_no_miss() {
    assert_excused("├─ assets/\n   └─ logo.png\n", "└─", "│ ");
    assert_excused("│ ├─ assets/\n│    └─ logo.png\n", "─ logo.png", "──┘");
    assert_excused("+-- a\n   |-- b\n", "|--", "|  ");
}

#[test]
fn an_arm_that_meets_something_else_is_not_loose() {
    assert_excused("+---+-+\n|  a  |\n", "+-+", "+--");
    assert_excused(" a.c | 9\n +++---\n", "+++", "  +");
    assert_excused("██┐\n   │\n", "█", "─");
    assert_excused("  +--- out\n|/\n", "/", " ");
    assert_excused("_|_\n+---\n", "_", " ");
    assert_excused("$ tree | head\n│    ├── a\n", "head", "");
}

#[test]
fn a_dashed_border_excuses_all_of_its_diagram() {
    assert_excused("│\n │\n└ ─ ─ ┘\n", " ─ ─ ", "─────");
}

#[test]
fn code_is_not_measured() {
    assert_excused("a  = \"╎\"\nb = \"│\"\n", "\"", " ");
    assert_excused("[\"│\", \"╎\"]\n[\"│\",\"╎\"]\n", "\"", " ");
    assert_excused("top = '┌─┐'\nside = '│ │'\n", "'", " ");
    assert_excused("s=`┌─┐\n  │ │\n", "`", " ");
    assert_excused("<b>┌─┐\n│ │\n", "<b>", "   ");
    assert_ne!(places("print('┌─┐')\nprint('│  │')\n"), []);
    for code in ["&lt;", "\\033", "\\-\\-", "%-9s", "{:9}", "${x}", "$abc", "{id}", "%s  ", "</b>"] {
        assert_excused(&format!("┌───┐\n│{code}│\n"), code, "text");
    }
    assert_excused("'┌────┐'\n'│'+a+'│'\n", "'+a+'", "plain");
}

#[test]
fn a_row_that_screens_show_differently_is_not_measured() {
    for sign in ["\x08", "\x0e\x0f", " \u{323}", "لا"] {
        assert_excused(&format!("┌─┐\n│ab{sign}│\n"), sign, "");
    }
    assert_eq!(places("\x0e\nlqqk\nx   x\nmqqj"), []);
}

#[test]
fn a_diagram_is_left_in_any_doubt() {
    for (text, doubt) in [
        ("┌────┐\n│ a   │\n│ b  │\n│ &lt; │\n", "an excuse took a finding away"),
        ("+----+\n|    |\n| a-|\n|    |\n", "spaces would split a line"),
        ("a ?┤\nb  ?┤\nc  ?┤\n", "spaces would go into code"),
        ("+---+\n|   |\n|    |\n     v\n", "an arrow would lose its head"),
        ("+--+--+--+\n|   |    |\n|   |    |\n", "the line is a scale"),
        ("+---+\n|-----|\n", "the bar ends a span"),
        ("  |\n+---+\n|     \\\n", "the corner leads to a diagonal"),
        ("\t+--+\n        |   |\n", "tab stops decide"),
        ("three │ four\none │ two\n", "bars are only separators"),
    ] {
        assert!(!find(text).is_empty() && mend(text).text == text.as_bytes(), "{doubt}");
    }
}
