//! `gridflip`: characters that point turn with the board.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::grid::{ORIENTATIONS, oriented};
use crate::support::run;
use crate::testing::check_cases;

/// Box lines by the sides that they reach, with a bit each for up, right, down and left.
const LIGHT: &str = "·╵╶└╷│┌├╴┘─┴┐┤┬┼";
const HEAVY: &str = "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";

fn text(rows: &[Vec<char>]) -> String {
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

fn flip(name: &str, text: &str) -> String {
    run(&["gridflip", "--glyphs", "--from", "text", name], text).clean()
}

/// Whether each arm of each line meets an arm of its neighbour.
fn all_join(board: &str, lines: &str) -> bool {
    let arms_of = |line| lines.chars().position(|other| other == line).unwrap();
    let rows: Vec<Vec<usize>> = board.lines().map(|row| row.chars().map(arms_of).collect()).collect();
    let reaches = |row: usize, col: usize, side: usize| {
        rows.get(row).and_then(|row| row.get(col)).is_some_and(|arms| arms >> side & 1 == 1)
    };
    (0..=rows.len()).all(|row| {
        (0..=rows[0].len()).all(|col| {
            reaches(row, col, 0) == reaches(row.wrapping_sub(1), col, 2)
                && reaches(row, col, 3) == reaches(row, col.wrapping_sub(1), 1)
        })
    })
}

#[test]
fn four_turns_give_the_board() {
    let rows = vec(
        vec(prop_oneof![prop::char::range('─', '╿'), select("^>v<↑↗→↘▲◀-|/\\(a".chars().collect::<Vec<_>>())], 9),
        1..6,
    );
    let name = select(&ORIENTATIONS[..]);
    check_cases(32, 80, (rows, name), |(rows, name)| {
        let once = flip(name, &text(&rows));
        assert_eq!((1..4).fold(once.clone(), |board, _| flip(name, &board)), text(&rows));
        // The law would also hold if no character ever turned.
        once != text(&oriented(&rows, name))
    });
}

#[test]
fn lines_that_joined_still_join() {
    let links = vec(vec(any::<[bool; 2]>(), 5), 4);
    let lines = select(&[LIGHT, HEAVY][..]);
    check_cases(32, 95, (links, lines), |(links, lines)| {
        // Each cell may have a link to its right and one below it.
        let right = |row: usize, col: usize| col < 4 && links[row][col][0];
        let down = |row: usize, col: usize| row < 3 && links[row][col][1];
        let line = |row: usize, col: usize| {
            let arms =
                [down(row.wrapping_sub(1), col), right(row, col), down(row, col), right(row, col.wrapping_sub(1))];
            lines.chars().nth(arms.iter().rev().fold(0, |bits, &arm| 2 * bits + usize::from(arm))).unwrap()
        };
        let board = text(&(0..4).map(|row| (0..5).map(|col| line(row, col)).collect()).collect::<Vec<_>>());
        for name in ORIENTATIONS {
            assert!(all_join(&flip(name, &board), lines), "{name}\n{board}");
        }
        assert!(!all_join("┌─\n", LIGHT));
        board.chars().any(|cell| cell != '·' && cell != '\n')
    });
}

#[test]
fn a_drawing_turns_with_no_option_and_has_one_canonical_form() {
    let rows = vec(vec(prop_oneof![prop::char::range('─', '▟'), select(&['>', '↑', 'a'][..])], 3), 2..4);
    let plain = |words: &[&str], text: &str| run(&[words, &["--from", "text"]].concat(), text).clean();
    check_cases(24, 70, (rows, select(&ORIENTATIONS[..])), |(rows, name)| {
        let (board, arrows) = (text(&rows), ['>', '<', '^', 'v', '↑', '→', '↓', '←']);
        let turned = plain(&["gridflip", name], &board);
        assert_eq!(turned.replace(arrows, "?"), flip(name, &board).replace(arrows, "?"));
        assert_eq!(turned.matches(['>', '↑']).count(), board.matches(['>', '↑']).count());
        assert_eq!(plain(&["gridflip", "canonical"], &turned), plain(&["gridflip", "canonical"], &board));
        assert_eq!(plain(&["gridcut", "--split", "--unique"], &format!("{board}\n{turned}")), board);
        turned != text(&oriented(&rows, name))
    });
}

#[test]
fn blocks_turn_as_their_ink_does_and_words_stay() {
    let turn = |words: &[&str], text| run(&[&["gridflip"], words].concat(), text).clean();
    assert_eq!(turn(&["cw"], "▀\n▘\n▛\n▚\n▂\n▏\n░\n"), "░▔▎▞▜▝▐\n");
    assert_eq!(turn(&["tb"], "▄▂▟▌\n"), "▀🮂▜▌\n");
    assert_eq!(turn(&["lr", "--from", "csv"], "┌,┐,▌\n"), "▌,┐,┌\n");
}
