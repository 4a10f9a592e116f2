//! Random boards for the property tests, in each kind of cell.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{finish, tool};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ascii,
    Unicode,
    Words,
    /// So many distinct words that codes take four bytes.
    ManyWords,
}

impl Kind {
    pub fn symbol(self, index: usize) -> String {
        match self {
            Self::Ascii => ["A", "B", "C", "D"][index % 4].into(),
            Self::Unicode => ["█", "x", "e\u{301}", "1\u{fe0f}\u{20e3}"][index % 4].into(),
            Self::Words => ["duck", "7", "été", "a-b"][index % 4].into(),
            Self::ManyWords => format!("w{index}"),
        }
    }

    pub fn separator(self) -> &'static str {
        if matches!(self, Self::Ascii | Self::Unicode) { "" } else { "," }
    }

    pub fn join(self, cells: impl IntoIterator<Item = usize>) -> String {
        cells.into_iter().map(|cell| self.symbol(cell)).collect::<Vec<_>>().join(self.separator())
    }
}

/// Cells are indices of symbols.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub kind: Kind,
    pub rows: Vec<Vec<usize>>,
}

impl Grid {
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn get(&self, row: isize, col: isize) -> Option<usize> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?).copied()
    }

    pub fn points(&self) -> impl Iterator<Item = (isize, isize)> {
        self.rows.iter().zip(0..).flat_map(|(cells, row)| (0..cells.len() as isize).map(move |col| (row, col)))
    }

    pub fn text(&self) -> String {
        self.rows.iter().map(|row| self.kind.join(row.iter().copied()) + "\n").collect()
    }

    /// `row col symbol`.
    pub fn record(&self, (row, col): (isize, isize)) -> String {
        format!("{row}\t{col}\t{}", self.kind.symbol(self.get(row, col).unwrap()))
    }

    /// Runs a tool on a text of this grid's kind. It runs again with the palette compacted at every chance, and as a
    /// board of even rows if it is one, which must change nothing.
    pub fn run_on(&self, words: &[impl AsRef<str>], text: &str) -> String {
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        let run = |rows: &str, compaction: &str| {
            let mut command = tool(words[0]);
            command.args(&words[1..]).arg(rows).args((!self.kind.separator().is_empty()).then_some("-d,"));
            finish(command.env("DAMIER_RENEW", compaction), text)
        };
        let is_even = words[0] != "griddiff"
            && text == self.text()
            && self.width() > 0
            && self.rows.iter().all(|row| row.len() == self.width());
        let ran = run("--ragged", "");
        assert_eq!(run(if is_even { "--from=text" } else { "--ragged" }, "always"), ran, "{words:?}");
        // A pattern of only wildcards is found, and covers no cell.
        let may_be_hidden = words.contains(&"--cells") && ran.stdout.is_empty() && words[0] == "gridfind";
        let is_no = match words[0] {
            "gridfind" | "gridregions" | "gridpath" => matches!(&ran.stdout[..], "" | "0\n"),
            "gridcheck" | "griddiff" => ran.stdout.contains(':') || words[0] == "griddiff" && !ran.stdout.is_empty(),
            _ => false,
        };
        assert!(may_be_hidden || ran.status == Some(is_no.into()), "{words:?} {ran:?}");
        ran.clean()
    }

    pub fn run(&self, words: &[impl AsRef<str>]) -> String {
        self.run_on(words, &self.text())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Rectangle,
    Any,
}

/// Sides are small, or near a multiple of a tile or a mask's word. Symbol 0 is the commonest.
pub fn grid(shape: Shape, heights: &'static [usize]) -> impl Strategy<Value = Grid> {
    let kinds = select(&[Kind::Ascii, Kind::Ascii, Kind::Unicode, Kind::Words, Kind::ManyWords][..]);
    let widths = select(&[1, 2, 3, 4, 5, 15, 16, 17, 33, 63, 64, 65, 66, 129][..]);
    (kinds, select(heights), widths, any::<bool>()).prop_flat_map(move |(kind, height, width, is_ragged)| {
        let cell = prop_oneof![5 => Just(0), 3 => Just(1), 2 => 2..if kind == Kind::ManyWords { 900 } else { 4usize }];
        let least = if is_ragged && shape == Shape::Any { 0 } else { width };
        let kept = prop_oneof![2 => Just(width), 1 => least..=width];
        vec((vec(cell, width), kept), height).prop_map(move |rows| Grid {
            kind,
            rows: rows.into_iter().map(|(row, kept)| row[..kept].to_vec()).collect(),
        })
    })
}

pub const ORIENTATIONS: [&str; 8] = ["none", "cw", "180", "ccw", "lr", "tb", "transpose", "antitranspose"];

/// A rectangle in one of [`ORIENTATIONS`], by the definitions.
pub fn oriented<T: Clone>(rows: &[Vec<T>], name: &str) -> Vec<Vec<T>> {
    match name {
        "none" => rows.to_vec(),
        "tb" => rows.iter().rev().cloned().collect(),
        "lr" => rows.iter().map(|row| row.iter().rev().cloned().collect()).collect(),
        "transpose" => {
            (0..rows.first().map_or(0, Vec::len)).map(|col| rows.iter().map(|row| row[col].clone()).collect()).collect()
        }
        "cw" => oriented(&oriented(rows, "transpose"), "lr"),
        "180" => oriented(&oriented(rows, "cw"), "cw"),
        "ccw" => oriented(&oriented(rows, "180"), "cw"),
        _ => oriented(&oriented(rows, "transpose"), "180"),
    }
}

/// The options whose switch is on.
pub fn flags(switches: &[(&str, bool)]) -> Vec<String> {
    switches.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (*name).into()).collect()
}
