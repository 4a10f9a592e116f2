//! Labels stay with their cells, and addresses with their places.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::run;
use crate::testing::check_cases;

const LABELS: [&str; 6] = ["x1", "a,b", "木", "-1", "say \"hi\"", "two words"];

/// A table as CSV, whose cells are all different or else empty.
fn table(is_filled: &[Vec<bool>]) -> String {
    let quoted = |label: &&str| format!("\"{}\"", label.replace('"', "\"\""));
    let mut text = format!(",{}\n", Vec::from_iter(LABELS[..is_filled[0].len()].iter().map(quoted)).join(","));
    for ((row, cells), label) in is_filled.iter().enumerate().zip(LABELS.iter().rev()) {
        let cells = cells
            .iter()
            .enumerate()
            .map(|(col, &is_filled)| if is_filled { format!("c{row}{col}") } else { String::new() });
        text += &format!("{},{}\n", quoted(label), Vec::from_iter(cells).join(","));
    }
    text
}

fn tables() -> impl Strategy<Value = String> {
    (1..5usize).prop_flat_map(|cols| vec(vec(prop::bool::weighted(0.8), cols), 1..5)).prop_map(|rows| table(&rows))
}

/// Each cell, with its two labels in the order in which `--xy` puts them.
fn long(table: &str, options: &[&str]) -> BTreeSet<String> {
    run(&[&["damier-decode", "--labels"], options].concat(), table).clean().lines().map(Into::into).collect()
}

#[test]
fn long_then_wide_gives_the_table_back() {
    check_cases(16, 80, (tables(), select(&["tsv", "json"][..])), |(table, form)| {
        let wide = run(
            &["rr-render", "--labels", "--to", "tsv"],
            run(&["damier-decode", "--labels", "--to", form], &table).clean(),
        );
        assert_eq!(long(&wide.clean(), &["--from", "tsv"]), long(&table, &[]));
        !long(&table, &[]).is_empty()
    });
}

#[test]
fn each_cell_keeps_its_two_labels_through_any_turn_or_cut() {
    let ways = select(&["lr", "tb", "180", "cw", "ccw", "transpose", "antitranspose"][..]);
    const CUTS: &[&[&str]] = &[
        &["gridcut", "--step", "2"],
        &["gridcut", "--trim", "--pad", "1"],
        &["gridcut", "--cols", "x1"],
        &["gridpaste", "--times", "2", "--scale", "1x2"],
    ];
    check_cases(16, 80, (tables(), ways, select(CUTS)), |(table, way, cut)| {
        let swap: &[&str] = if way.len() > 3 || way.ends_with("cw") { &["--xy"] } else { &[] };
        assert_eq!(long(&run(&["gridflip", way, "--labels"], &table).clean(), swap), long(&table, &[]));
        let kept = long(&run(&[cut, &["--labels"]].concat(), &table).clean(), &[]);
        assert!(kept.is_subset(&long(&table, &[])), "{kept:?}");
        !kept.is_empty()
    });
}

#[test]
fn lists_of_rows_and_columns_keep_each_cell_with_its_labels() {
    let list = || vec(any::<Index>(), 1..5);
    let size = (1..5usize, 1..5usize);
    check_cases(40, 60, (size, list(), list(), any::<bool>()), |((height, width), rows, cols, is_repeated)| {
        let [rows, cols] =
            [(rows, height), (cols, width)].map(|(list, len)| Vec::from_iter(list.iter().map(|at| at.index(len))));
        let row_label = |row: usize| LABELS[LABELS.len() - 1 - row];
        let mut words = vec!["gridcut".to_owned(), "--to=json".to_owned()];
        let labels =
            [Vec::from_iter(rows.iter().map(|&row| row_label(row))), cols.iter().map(|&col| LABELS[col]).collect()];
        for (option, labels) in ["--rows", "--cols"].into_iter().zip(&labels) {
            let list = Vec::from_iter(labels.iter().map(|label| label.replace(',', "\\,"))).join(",");
            let values = if is_repeated { labels.clone() } else { vec![&list[..]] };
            words.extend(values.iter().map(|value| format!("{option}={value}")));
        }
        let mut wanted = vec![Vec::from_iter([""].iter().chain(&labels[1]).map(|label| label.to_string()))];
        for &row in &rows {
            wanted.push(
                [row_label(row).to_owned()].into_iter().chain(cols.iter().map(|col| format!("c{row}{col}"))).collect(),
            );
        }
        let cut =
            run(&Vec::from_iter(words.iter().map(String::as_str)), table(&vec![vec![true; width]; height])).clean();
        assert_eq!(serde_json::from_str::<Vec<Vec<String>>>(&cut).unwrap(), wanted, "{words:?}");
        !rows.is_sorted() || !cols.is_sorted() || rows.len() > height
    });
}

#[test]
fn every_address_reads_back_as_its_place() {
    for (style, size) in [("sheet", "3x705"), ("well", "705x3"), ("chess", "12x28"), ("go", "19x25")] {
        let board = run(&["gridgen", "random", size, "--seed", "1", "--symbols", "abc."], "").clean();
        for form in ["tsv", "json"] {
            let records = run(&["damier-decode", "--address", style, "--to", form], &board).clean();
            assert_eq!(run(&["rr-render", "--address", style, "--fill", "."], records).clean(), board, "{style}");
        }
    }
}

#[test]
fn rows_count_from_the_bottom_of_each_board_whatever_the_size_of_the_first() {
    let boards = "K.\n..\n\n.K.\n...\n...\n...\n\nK\n";
    for (words, wanted) in [
        (&["gridfind", "K"][..], "a2\tK\t1\nb4\tK\t2\na1\tK\t3\n"),
        (&["gridfind", "K", "--to", "python"], "['a2']\n['b4']\n['a1']\n"),
        (&["damier-decode", "--no-size"], "a2\tK\t1\nb4\tK\t2\na1\tK\t3\n"),
        (&["gridregions", "--on", "K", "--cells"], "a2\tK\t1\t1\nb4\tK\t1\t2\na1\tK\t1\t3\n"),
        (&["gridpath", "-s", "K", "-g", "a1", "--length"], "1\t1\n4\t2\n0\t3\n"),
        (&["gridcut", "--rows", "1"], "..\n\n...\n\nK\n"),
    ] {
        assert_eq!(run(&[words, &["--split", "--address", "chess"]].concat(), boards).clean(), wanted, "{words:?}");
    }
}
