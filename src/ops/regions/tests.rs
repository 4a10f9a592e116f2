//! The labeller against its own plainest use. The tests of `gridregions` hold that to a flood fill.

use bstr::ByteSlice;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::board::{Case, CellSet};
use crate::testing::check_cases;

fn board_of(rows: &[impl AsRef<[u8]>]) -> Board {
    let mut board = Board::default();
    for row in rows {
        board.push_row(Cells::U8(row.as_ref())).unwrap();
    }
    board
}

/// The regions in reading order, from a labeller that keeps every label.
fn held_regions(board: &Board, joining: Joining, neighbours: Neighbours) -> Vec<Region> {
    let mut labeller = Labeller::<Region>::new(joining, neighbours, Wanted::default());
    labeller.label(board, &Palette::default()).unwrap();
    labeller.forest.root_tallies().map(|(_, region)| region).collect()
}

fn any_neighbours() -> impl Strategy<Value = Neighbours> {
    prop_oneof![Just(Neighbours::Sides), Just(Neighbours::SidesAndCorners)]
}

#[test]
fn pruning_after_any_rows_changes_no_region() {
    let rows = vec((vec(proptest::sample::select(&b"AAB"[..]), 0..14), any::<bool>()), 0..14);
    check_cases(300, 50, (rows, any_neighbours()), |(rows, neighbours)| {
        let (rows, prunes): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let (board, palette) = (board_of(&rows), Palette::default());
        let mut labeller = Labeller::<Region>::new(Joining::Equal, neighbours, Wanted::default());
        let mut regions = Vec::new();
        for (row, prunes) in board.rows().zip(prunes) {
            labeller.push(row, &palette).unwrap();
            if prunes {
                let start = regions.len();
                labeller.above.first_label =
                    labeller.forest.prune(labeller.above.first_label, |region| regions.push(region));
                assert!(regions[start..].is_sorted_by_key(|region| region.first));
            }
        }
        let pruned = regions.len();
        regions.extend(labeller.end_board());
        assert!(regions[pruned..].is_sorted_by_key(|region| region.first));
        regions.sort_by_key(|region| region.first);
        assert_eq!(format!("{regions:?}"), format!("{:?}", held_regions(&board, Joining::Equal, neighbours)));
        pruned > 0
    });
}

#[test]
fn the_only_row_of_a_board_takes_no_room_for_tallies() {
    let mut labeller = Labeller::<Region>::new(Joining::Equal, Neighbours::Sides, Wanted::default());
    labeller.push(Cells::U8(&b"AB".repeat(500)), &Palette::default()).unwrap();
    let count = labeller.end_board().count();
    assert_eq!((count, labeller.forest.tallies.capacity()), (1000, 0));
}

#[test]
fn the_second_column_of_a_wide_character_is_in_no_region() {
    let regions = held_regions(&board_of(&["A\rA\r", "A\r\rB"]), Joining::Equal, Neighbours::Sides);
    assert_eq!(Vec::from_iter(regions.iter().map(|region| region.area)), [2, 1, 1]);

    let rows = vec(vec(proptest::sample::select(&b"AAB\r"[..]), 0..80), 0..6);
    check_cases(100, 60, (rows, any_neighbours()), |(rows, neighbours)| {
        let dotted = Vec::from_iter(rows.iter().map(|row| row.replace("\r", ".")));
        let letters = Joining::EqualMembers(Selector::new(CellSet::of(["A", "B"], Case::Exact)));
        let expected = held_regions(&board_of(&dotted), letters, neighbours);
        let regions = held_regions(&board_of(&rows), Joining::Equal, neighbours);
        assert_eq!(format!("{regions:?}"), format!("{expected:?}"));
        dotted != rows
    });
}
