//! What a first row looks like, if not like characters. These are guesses, and only ever lead to a warning.

use std::borrow::Cow;

use bstr::ByteSlice;

use crate::board::{CellKind, Numeral};
use crate::error::quote;
use crate::text::{split_outside_quotes, trim_spaces};

/// A likeness, and the option that would read the input that way.
pub struct Look {
    pub like: &'static str,
    pub remedy: Cow<'static, str>,
}

const fn look(like: &'static str, remedy: &'static str) -> Look {
    Look { like, remedy: Cow::Borrowed(remedy) }
}

const SEPARATORS: [(u8, &str); 4] =
    [(b'\t', "-d '\\t' or --from tsv"), (b';', "-d ';' or --from csv"), (b',', "-d , or --from csv"), (b' ', "-d ' '")];
const MATRIX: Look = look("a printed matrix", "--from python");

/// The start of a row, so that a very long one costs no more than a short one.
fn sample(row: &[u8]) -> &[u8] {
    &row[..row.len().min(4096)]
}

/// Whether every second byte is NUL, as in UTF-16 of Latin letters.
pub fn is_wide_text(row: &[u8]) -> bool {
    let is_half_nul = |half: usize| sample(row).iter().skip(half).step_by(2).all(|&byte| byte == 0);
    row.len() > 1 && is_half_nul(0) != is_half_nul(1)
}

/// Whether a row has a code that sets a terminal's colour or style.
#[inline]
pub fn has_colour_code(row: &[u8]) -> bool {
    memchr::memchr_iter(0x1b, row).any(|at| {
        let Some(rest) = row[at..].strip_prefix(b"\x1b[") else { return false };
        rest.iter().find(|byte| !matches!(byte, b'0'..=b'9' | b';' | b':')) == Some(&b'm')
    })
}

/// What a first row looks like if another program's way to print a matrix, or a format that we lack, starts so.
fn foreign(row: &[u8]) -> Option<Look> {
    const FIRST_LINES: [(&str, Look); 5] = [
        (
            "%%MatrixMarket matrix coordinate",
            look("Matrix Market", "rr-render ROWSxCOLS --fill 0 --to csv --base 1 --comment % --skip 1"),
        ),
        ("%%MatrixMarket", look("Matrix Market", "-d ' ' --comment % --skip 1 for its values in one column")),
        ("#Life 1.06", look("Life 1.06", "rr-render --xy --fit --mark O --comment '#'")),
        ("#Life 1.05", look("Life 1.05", "--from life --comment '#' if it has one #P block")),
        ("type octile-corner", look("a MovingAI map of the type octile-corner", "--skip 4")),
    ];
    let row = row.trim_ascii();
    if let Some((_, look)) = FIRST_LINES.into_iter().find(|(start, _)| row.starts_with_str(start)) {
        return Some(look);
    }
    if row.starts_with(b"[,1]") {
        return Some(look("a matrix from R", r"sed '1d; s/.*,]//' and then -d ' '"));
    }
    let is_list = |text: &[u8], end: u8| {
        let mut cells = text[..text.find_byte(end).unwrap_or(text.len())].split_str(",").map(trim_spaces);
        cells.clone().count() > 1
            && cells.all(|cell| is_word(cell) || CellKind::Characters.is_character(cell) || cell.ends_with(b"'"))
    };
    match row {
        [b'{', rest @ ..] if rest.trim_ascii_start().strip_prefix(b"{").is_some_and(|rest| is_list(rest, b'}')) => {
            Some(look("a matrix from C", "tr '{};' '[] ' and then --from python"))
        }
        [b'[', b'[', rest @ ..] if rest.contains_str(", ") && is_list(rest, b']') && !is_matrix(row) => {
            Some(look("a matrix from Java", r"tr -d '[ ' | tr ']' '\n' | sed 's/^,//' and then -d ','"))
        }
        [b'[', rest @ ..] => {
            let (first_row, _) = rest.split_once_str(";")?;
            let mut words = first_row.fields_with(|mark| mark == ' ' || mark == ',').peekable();
            let has_only_numbers = words.peek().is_some() && words.all(|word| Numeral::parse(word).is_some());
            let remedy = r"tr -d '[]' | tr ';,' '\n ' and then -d ' ' --strip";
            has_only_numbers.then_some(look("a matrix from MATLAB", remedy))
        }
        _ => None,
    }
}

/// What a first row that is read as words between `separator` looks like.
pub fn other_than_words(row: &[u8], separator: &[u8]) -> Option<Look> {
    if let Some(look) = foreign(sample(row)) {
        return Some(look);
    }
    if is_matrix(sample(row)) {
        return Some(MATRIX);
    }
    let words: Vec<&[u8]> = sample(row).split_str(separator).collect();
    let has_ink = words.iter().any(|word| !trim_spaces(word).is_empty());
    let is_between_spaces = |pair: &[&[u8]]| pair[0].ends_with(b" ") && pair[1].starts_with(b" ");
    if words.len() > 1 && has_ink && words.windows(2).all(is_between_spaces) {
        let remedy = format!("--from csv -d {}", quote(separator)).into();
        return Some(Look { like: "words with spaces around each separator", remedy });
    }
    let is_padded = |word: &&[u8]| matches!(word, [b' ', .., last] if *last != b' ');
    let is_spaced_out = words.len() >= 3 && !words[0].starts_with(b" ") && words[1..].iter().all(is_padded);
    is_spaced_out.then_some(look("words with a space after each separator", "--from csv"))
}

/// If a row is exactly two words, what separates them. One such row is too little to go by.
pub fn two_words(row: &[u8]) -> Option<Look> {
    for (separator, remedy) in &SEPARATORS[..3] {
        if let Some((first, second)) = sample(row).split_once_str(&[*separator])
            && is_word(trim_spaces(first))
            && is_word(trim_spaces(second))
        {
            return Some(look("separated words", remedy));
        }
    }
    None
}

/// Whether a row starts as Python or numpy print a list of rows.
fn is_matrix(row: &[u8]) -> bool {
    let row = row.trim_ascii_start();
    let [b'[' | b'(', b'[' | b'(', rest @ ..] = row.strip_prefix(b"array(").unwrap_or(row) else { return false };
    let rest = rest.trim_ascii_start();
    matches!(rest, [b'0'..=b'9' | b'\'' | b'"', ..] | [b'-', b'0'..=b'9', ..])
        || ["True", "False", "None"].iter().any(|name| rest.starts_with_str(name))
}

/// What a first row that is read as characters looks like.
pub fn other_than_characters(row: &[u8]) -> Option<Look> {
    let sample = sample(row);
    if let Some(look) = foreign(sample) {
        return Some(look);
    }
    let is_json = looks_like_json(sample.trim_ascii());
    if is_matrix(sample) && (!is_json || sample.contains(&b'\'') || !sample.contains(&b',')) {
        return Some(MATRIX);
    }
    if is_json {
        return Some(look("JSON", "--from json (-d is for plain words)"));
    }
    let (_, remedy) = SEPARATORS.into_iter().find(|&(separator, _)| {
        let last = sample.rfind_byte(separator);
        let text = if sample.len() < row.len() { &sample[..last.unwrap_or(0)] } else { sample };
        last.is_some() && is_separated(text.strip_suffix(&[separator]).unwrap_or(text), separator)
    })?;
    Some(look("separated words", remedy))
}

fn is_separated(text: &[u8], separator: u8) -> bool {
    let fields: Vec<&[u8]> = split_outside_quotes(text, separator).map(trim_spaces).collect();
    let filled: Vec<&[u8]> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
    let count = if separator == b' ' { filled.len() } else { fields.len() };
    if count < 3 || !filled.iter().all(|field| is_word(field) || CellKind::Characters.is_character(field)) {
        return false;
    }
    // Runs of spaces or commas between marks are common in drawings, so there it takes words, or an indent alone.
    let is_indented = fields.ends_with(&filled) && filled.windows(2).any(|pair| pair[0] != pair[1]);
    fields.len() == filled.len() || is_indented || filled.len() > 1 && filled.iter().all(|field| is_word(field))
}

/// Letters and digits, a number, or anything in quotes.
fn is_word(field: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(field) else { return false };
    matches!(field, [b'"', .., b'"'])
        || text.parse::<f64>().is_ok()
        || text.starts_with(char::is_alphanumeric) && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == ' ')
}

fn looks_like_json(row: &[u8]) -> bool {
    match row {
        [b'[' | b'{'] => true,
        [b'{', rest @ ..] => rest.trim_ascii_start().starts_with(b"\""),
        [b'[', rest @ ..] => match rest.trim_ascii_start() {
            [b'[', rest @ ..] => rest.trim_ascii_start().first().is_none_or(|byte| b"\"'-0123456789".contains(byte)),
            [b'0'..=b'9', ..] => rest.contains(&b','),
            rest => rest.starts_with(b"\""),
        },
        _ => false,
    }
}
