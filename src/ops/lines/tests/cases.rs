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
    assert_eq!(mend(text), Mended { text: text.into(), remaining: find(text) });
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
fn findings_come_before_the_diagram_ends() {
    let mut findings = Vec::new();
    Finder::default().feed("│\n │\n │\n".as_bytes(), &mut findings);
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
fn colours_tabs_and_line_drawing_keep_their_bytes() {
    assert_mends("┌──┐\n│a \x1b[1m \x1b[m │\n└──┘", "┌──┐\n│a \x1b[1m\x1b[m│\n└──┘");
    assert_mends("\t┌─┐\n\t │a│\n\t└─┘", "\t┌─┐\n\t│a│\n\t└─┘");
    assert_mends("\x0e\nlqqk\nx   x\nmqqj", "\x0e\nlqqk\nx  x\nmqqj");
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
fn pushes_do_not_add_up_to_a_staircase() {
    // Each stroke is two rows tall, and must lie three columns right of the one before.
    let step = "┘ab┐\n";
    assert_mends(&step.repeat(2), "┘ab┐\n   ┘ab┐\n");
    assert_leaves(&step.repeat(100));
}
