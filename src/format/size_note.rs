//! Notes that state a board's size, such as `5 8`, `size: 5x8` or `height 5`.

use std::ops::Range;

use bstr::ByteSlice;

use crate::board::{Axis, Size};

/// Figures are looked for in so many bytes of a note. A longer line is about something else.
const LONGEST: usize = 100;

/// A whole number in a note.
struct Figure {
    span: Range<usize>,
    value: usize,
}

/// A figure that gives a side. On a square board, only its name can tell which.
struct Side {
    span: Range<usize>,
    axis: Option<Axis>,
}

fn figures(note: &[u8]) -> Vec<Figure> {
    let (mut figures, mut start) = (Vec::new(), 0);
    // A fraction, a date or a negative number is one piece, and no whole number.
    let is_in_number = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
    for piece in note[..note.len().min(LONGEST)].chunk_by(|one, next| is_in_number(one) == is_in_number(next)) {
        if matches!(piece[0], b'1'..=b'9')
            && let Ok(value) = piece.to_str_lossy().parse()
        {
            figures.push(Figure { span: start..start + piece.len(), value });
        }
        start += piece.len();
    }
    figures
}

/// The side that a word before or after a figure names.
fn named_axis(note: &[u8], span: &Range<usize>) -> Option<Axis> {
    let is_gap = |mark: char| " \t:=".contains(mark);
    let before = note[..span.start].trim_end_with(is_gap).to_ascii_lowercase();
    let after = note[span.end..].trim_start_with(|mark| mark == ' ').to_ascii_lowercase();
    let names = [
        (Axis::Row, "rows"),
        (Axis::Row, "height"),
        (Axis::Column, "cols"),
        (Axis::Column, "columns"),
        (Axis::Column, "width"),
    ];
    // In `3 rows 4 columns`, each name is after its figure.
    let leads_with_figure = note.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
    let found = names
        .into_iter()
        .find(|(_, name)| if leads_with_figure { after.starts_with_str(name) } else { before.ends_with_str(name) });
    found.map(|(axis, _)| axis)
}

/// Whether a note speaks of nothing but numbers, or of a size.
fn is_about_size(note: &[u8]) -> bool {
    let lower = note.to_ascii_lowercase();
    lower.iter().all(|byte| b"0123456789 \t,;x".contains(byte))
        || lower.contains_str("size")
        || lower.contains_str("dim")
}

/// The figures that stand side by side as the two of a size do.
fn pairs<'a>(note: &'a [u8], figures: &'a [Figure]) -> impl Iterator<Item = &'a [Figure]> {
    figures.windows(2).filter(|pair| match note[pair[0].span.end..pair[1].span.start].trim_ascii() {
        b"" | b"," | b";" => is_about_size(note),
        joint => ["x", "X", "×", "*", "by"].iter().any(|known| known.as_bytes() == joint),
    })
}

fn is_only_number(note: &[u8], figure: &Figure) -> bool {
    note.iter().filter(|byte| byte.is_ascii_digit()).count() == figure.span.len()
}

fn sides(note: &[u8], size: Size) -> Vec<Side> {
    let figures = figures(note);
    let side = |figure: &Figure| {
        let axis = if figure.value == size.rows { Axis::Row } else { Axis::Column };
        Side { span: figure.span.clone(), axis: (size.rows != size.cols).then_some(axis) }
    };
    let named = figures.iter().filter_map(|figure| {
        let axis = named_axis(note, &figure.span).filter(|&axis| size.along(axis) == figure.value)?;
        Some(Side { span: figure.span.clone(), axis: Some(axis) })
    });
    let named = Vec::from_iter(named);
    let is_size =
        |pair: &&[Figure]| [(size.rows, size.cols), (size.cols, size.rows)].contains(&(pair[0].value, pair[1].value));
    match (&figures[..], pairs(note, &figures).find(is_size)) {
        _ if !named.is_empty() => named,
        (_, Some(pair)) => pair.iter().map(side).collect(),
        ([lone], _)
            if is_about_size(note) && is_only_number(note, lone) && [size.rows, size.cols].contains(&lone.value) =>
        {
            vec![side(lone)]
        }
        _ => Vec::new(),
    }
}

/// Whether a note would state the size of some board.
pub fn may_state_size(note: &[u8]) -> bool {
    let figures = figures(note);
    figures.len() == 1 && is_about_size(note)
        || pairs(note, &figures).next().is_some()
        || figures.iter().any(|figure| named_axis(note, &figure.span).is_some())
}

/// Whether a note states this size, or a side of it.
pub fn states_size(note: &[u8], size: Size) -> bool {
    !sides(note, size).is_empty()
}

/// Whether a note is the two numbers of this size, with no word to say so.
pub fn is_bare_size(note: &[u8], size: Size) -> bool {
    !note.iter().any(u8::is_ascii_alphabetic) && sides(note, size).len() == 2
}

/// The note of a board that has gone from one size to another, or `None` if it cannot be made true.
pub fn restated(note: &[u8], old: Size, new: Size) -> Option<Vec<u8>> {
    let mut text = note.to_vec();
    for Side { span, axis } in sides(note, old).into_iter().rev() {
        let axis = axis.or((new.rows == new.cols).then_some(Axis::Row)).filter(|_| new.area() > 0)?;
        text.splice(span, new.along(axis).to_string().into_bytes());
    }
    Some(text)
}
