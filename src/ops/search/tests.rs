//! The automaton against the masks, which the tests of `gridfind` hold to a plain search.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::board::{Case, CellKind, Cells, MatchOptions, Numbers};
use crate::testing::check_cases;

const CELLS: &[&str] = &["1", "1.0", "1e0", "1E0", "2", "a", "A", "inf", "Infinity", "INFINITY", "1inity", "1..2"];

fn hits(mut search: Search, rows: &[Vec<&str>]) -> Vec<Hit> {
    let (mut palette, mut hits) = (Palette::default(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        let codes = Vec::from_iter(row.iter().map(|cell| palette.code(cell.as_bytes())));
        search.push(Block::of_row(Cells::U32(&codes), index), &palette).unwrap();
        if index + 1 == rows.len() {
            search.end_board();
        }
        while let Some(found) = search.next(Detail::Hits, &palette) {
            hits.extend(found.hits);
        }
    }
    hits
}

#[test]
fn a_long_list_matches_numbers_as_a_short_one_does() {
    let words = vec(vec(select(CELLS), 2..4), 2 * MOST_MASKED_WORDS);
    let rows = vec(vec(select(CELLS), 1..7), 1..7);
    let numbers = select(&[Numbers::Spelt, Numbers::Values][..]);
    let (case, edges) = (select(&[Case::Exact, Case::Ignored][..]), select(&[Edges::Closed, Edges::Wrapped][..]));
    check_cases(100, 80, (words, rows, numbers, case, edges), |(words, rows, numbers, case, edges)| {
        let words = Vec::from_iter(words.iter().map(|cells| cells.join(",").into_bytes()));
        let (match_options, directions) =
            (MatchOptions { case, numbers, ..MatchOptions::default() }, Vec::from_iter(Direction::all()));
        let query = || Query::of_words(&words, CellKind::Words, &match_options, &directions).unwrap();
        let search = Search::new(query(), edges, None).unwrap();
        assert!(search.matchers.words.is_some());
        let found = hits(search, &rows);
        assert_eq!(found, hits(Search::by_masks(query(), edges), &rows));
        !found.is_empty()
    });
}

#[test]
fn long_rows_give_the_same_words_as_the_automaton_finds() {
    let row = (4100..4104_usize)
        .prop_perturb(|len, mut rng| Vec::from_iter((0..len).map(|_| ["a", "b"][rng.next_u32() as usize % 2])));
    check_cases(4, 100, (vec("[ab]{4,6}", 2), vec(row, 7)), |(words, rows)| {
        let found = |words: &[Vec<u8>]| {
            let query = Query::of_words(words, CellKind::Characters, Case::Exact, &Vec::from_iter(Direction::all()));
            hits(Search::new(query.unwrap(), Edges::Closed, None).unwrap(), &rows)
        };
        let mut words = Vec::from_iter(words.into_iter().map(String::into_bytes));
        let by_masks = found(&words);
        words.extend((0..MOST_MASKED_WORDS).map(|number| format!("absent{number}").into_bytes()));
        assert!(by_masks == found(&words));
        !by_masks.is_empty()
    });
}
