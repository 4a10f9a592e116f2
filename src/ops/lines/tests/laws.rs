//! What holds of any text.

use bstr::ByteSlice;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::super::arms::{has_down_arm, has_up_arm, is_everyday};
use super::super::gaps::HORIZONTALS;
use super::super::marks::{Mark, MarkReader};
use super::super::strokes::Strokes;
use super::*;
use crate::testing::{check_cases, text_of};

/// Short rows that are full of arms.
fn scribble() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&str] = &[
        "\n", "\n│", "\n |", "\r\n┌", "\n  └", " ", "   ", "│", "|", "┐", "┘", "┼", "──", "--+", "+==", ">", "▼", "↑",
        "a", "木", "\t", "\x1b[31m", "\u{301}",
    ];
    text_of(PIECES, 20)
}

fn without_gaps(text: &[u8]) -> Vec<u8> {
    let is_kept = |&(_, _, character): &(usize, usize, char)| character != ' ' && !HORIZONTALS.contains(&character);
    text.char_indices().filter(is_kept).flat_map(|(start, end, _)| &text[start..end]).copied().collect()
}

#[test]
fn mending_twice_changes_nothing_more() {
    check_cases(1000, 15, scribble(), |text| {
        let once = mend(&text);
        assert_eq!(once.remaining, find(&once.text));
        assert_eq!(mend(&once.text), Mended { first_change: None, text: once.text.clone(), remaining: once.remaining });
        once.text != text
    });
}

#[test]
fn mending_changes_only_spaces_and_horizontal_lines() {
    check_cases(1000, 15, scribble(), |text| {
        let mended = mend(&text).text;
        assert_eq!(without_gaps(&mended).as_bstr(), without_gaps(&text).as_bstr());
        assert!(mended == text || !find(&text).is_empty());
        mended != text
    });
}

#[test]
fn a_box_with_one_row_pushed_is_found_and_mended() {
    let styles =
        select(&[["┌", "─", "┐", "│", "└", "┘"], ["╔", "═", "╗", "║", "╚", "╝"], ["+", "-", "+", "|", "+", "+"]]);
    let words = vec(select(&["tea", "木a", "\x1b[1mjam\x1b[m", "   "]), 2..6);
    let pushes = (any::<Index>(), 1..=3usize, any::<bool>());
    check_cases(300, 100, (styles, words, 0..4usize, pushes), |(style, words, indent, (row, by, is_whole_row))| {
        let [top_left, rule, top_right, wall, bottom_left, bottom_right] = style;
        let mut rows = vec![[top_left, &rule.repeat(5), top_right].map(str::to_owned)];
        rows.extend(words.iter().map(|word| [wall.to_owned(), format!(" {word} "), wall.to_owned()]));
        rows.push([bottom_left, &rule.repeat(5), bottom_right].map(str::to_owned));
        let draw = |rows: &[[String; 3]]| rows.iter().map(|row| " ".repeat(indent) + &row.concat() + "\n").collect();
        let sound: String = draw(&rows);

        let [left, middle, _] = row.get_mut(&mut rows);
        if is_whole_row {
            left.insert_str(0, &" ".repeat(by));
        } else {
            middle.push_str(&if left == wall { " " } else { rule }.repeat(by));
        }
        let broken: String = draw(&rows);
        assert_eq!(find(&sound), []);
        assert_ne!(find(&broken), []);
        assert_eq!(mend(&broken).text.as_bstr(), sound);
        true
    });
}

#[test]
fn any_bytes_in_any_blocks_give_the_same_result() {
    const PIECES: &[&str] = &[
        "\n",
        "\n\n",
        "\n│",
        "\n │",
        "\n┐\n │",
        "\n|",
        "\r",
        " ",
        "x",
        "q",
        "\x0e",
        "\x0f",
        "gridcheck: skip\n",
        "+--",
        "┐",
        "\x1b",
        "\x1b[",
        "\x1b]0;",
        "\u{600}",
        "\u{200b}",
        "\t",
    ];
    check_cases(1000, 20, (text_of(PIECES, 30), vec(any::<bool>(), 64)), |(text, cuts)| {
        let mut blocks = vec![Vec::new()];
        for (line, &is_cut) in text.lines_with_terminator().zip(cuts.iter().cycle()) {
            blocks.last_mut().unwrap().extend(line);
            if is_cut {
                blocks.push(Vec::new());
            }
        }
        let blocks: Vec<&[u8]> = blocks.iter().map(Vec::as_slice).collect();
        assert_eq!(find_in_blocks(&blocks), find(&text));
        assert_eq!(mend_in_blocks(&blocks), mend(&text));
        blocks.len() > 2 && !find(&text).is_empty()
    });
}

/// The rules applied one by one, to all the rows at once.
struct Model(Vec<Vec<Mark>>);

impl Model {
    /// The mark in the next row that this one's down arm meets.
    fn below(&self, row: usize, mark: Mark) -> Option<Mark> {
        let below = self.0.get(row + 1)?.iter().find(|below| below.column == mark.column)?;
        (has_down_arm(mark.character) && has_up_arm(below.character)).then_some(*below)
    }

    fn above(&self, row: usize, mark: Mark) -> Option<Mark> {
        self.0[..row].last()?.iter().copied().find(|&above| self.below(row - 1, above) == Some(mark))
    }

    fn is_drawn_upward(&self, row: usize, mark: Mark) -> bool {
        !is_everyday(mark.character) || self.above(row, mark).is_some_and(|next| self.is_drawn_upward(row - 1, next))
    }

    fn is_drawn_downward(&self, row: usize, mark: Mark) -> bool {
        !is_everyday(mark.character) || self.below(row, mark).is_some_and(|next| self.is_drawn_downward(row + 1, next))
    }

    fn is_miss(&self, row: usize, upper: Mark, lower: Mark) -> bool {
        let is_corner =
            |row, mark: Mark| mark.character == '+' && self.above(row, mark).or(self.below(row, mark)).is_some();
        let is_upper_loose = has_down_arm(upper.character) && self.below(row - 1, upper).is_none();
        let is_lower_loose = has_up_arm(lower.character) && self.above(row, lower).is_none();
        (is_upper_loose && !is_corner(row - 1, upper))
            && (is_lower_loose && !is_corner(row, lower))
            && upper.column.abs_diff(lower.column) <= 3
            && (upper.character != '+' || lower.character != '+')
            && (self.is_drawn_upward(row - 1, upper) || self.is_drawn_downward(row, lower))
    }

    fn misses(&self, row: usize) -> Vec<(Mark, Mark)> {
        let pairs = self.0[row - 1].iter().flat_map(|&upper| self.0[row].iter().map(move |&lower| (upper, lower)));
        let mut pairs: Vec<_> = pairs.filter(|&(upper, lower)| self.is_miss(row, upper, lower)).collect();
        pairs.sort_by_key(|(upper, lower)| upper.column.abs_diff(lower.column));
        let mut taken: Vec<(Mark, Mark)> = Vec::new();
        for (upper, lower) in pairs {
            if taken.iter().all(|&(other_upper, other_lower)| other_upper != upper && other_lower != lower) {
                taken.push((upper, lower));
            }
        }
        taken.sort_by_key(|(_, lower)| lower.column);
        taken
    }
}

#[test]
fn streaming_finds_what_the_rules_find_in_the_whole_text() {
    const PIECES: &[&str] = &["\n|", "\n |", "\n |", "\n+--", "\n └", "\n", " ", "|", "|", "│", "--+", "▼", "↑"];
    check_cases(1000, 50, text_of(PIECES, 30), |text| {
        let mut reader = MarkReader::default();
        let model = Model(text.lines().map(|line| reader.read(line).to_vec()).collect());
        let mut expected = Vec::new();
        for row in 1..model.0.len() {
            expected.extend(model.misses(row).into_iter().map(|(upper, lower)| (row + 1, upper, lower)));
        }
        let (mut strokes, mut misses) = (Strokes::new(3), Vec::new());
        model.0.iter().zip(1..).for_each(|(marks, line)| strokes.add_row(line, marks, &mut misses));
        strokes.end_diagram(&mut misses);
        assert!(find(&text).iter().all(|finding| misses.contains(finding)));
        let found: Vec<_> = misses.iter().map(|miss| (miss.line(), miss.upper, miss.lower)).collect();
        assert_eq!(found, expected);
        !found.is_empty()
    });
}
