//! What a first row looks like, if not like characters. These are guesses, and only ever lead to a warning.

use bstr::ByteSlice;

use crate::board::CellKind;
use crate::text::{split_outside_quotes, trim_spaces};

/// A likeness, and the option that would read the input that way.
pub struct Look {
    pub like: &'static str,
    pub remedy: &'static str,
}

const SEPARATORS: [(u8, &str); 4] =
    [(b'\t', "-d '\\t' or --from tsv"), (b';', "-d ';' or --from csv"), (b',', "-d , or --from csv"), (b' ', "-d ' '")];
const MATRIX: Look = Look { like: "a printed matrix", remedy: "--from python" };

/// The start of a row, so that a very long one costs no more than a short one.
fn sample(row: &[u8]) -> &[u8] {
    &row[..row.len().min(4096)]
}

/// Whether every second byte is NUL, as in UTF-16 of Latin letters.
pub fn is_wide_text(row: &[u8]) -> bool {
    let is_half_nul = |half: usize| sample(row).iter().skip(half).step_by(2).all(|&byte| byte == 0);
    row.len() > 1 && is_half_nul(0) != is_half_nul(1)
}

/// What a first row that is read as words between `separator` looks like.
pub fn other_than_words(row: &[u8], separator: &[u8]) -> Option<Look> {
    if is_matrix(sample(row)) {
        return Some(MATRIX);
    }
    let words: Vec<&[u8]> = sample(row).split_str(separator).collect();
    let is_padded = |word: &&[u8]| matches!(word, [b' ', .., last] if *last != b' ');
    let is_spaced_out = words.len() >= 3 && !words[0].starts_with(b" ") && words[1..].iter().all(is_padded);
    is_spaced_out.then_some(Look { like: "words with a space after each separator", remedy: "--from csv" })
}

/// If a row is exactly two words, what separates them. One such row is too little to go by.
pub fn two_words(row: &[u8]) -> Option<Look> {
    for (separator, remedy) in &SEPARATORS[..3] {
        if let Some((first, second)) = sample(row).split_once_str(&[*separator])
            && is_word(trim_spaces(first))
            && is_word(trim_spaces(second))
        {
            return Some(Look { like: "separated words", remedy });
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
    let is_json = looks_like_json(sample.trim_ascii());
    if is_matrix(sample) && (!is_json || sample.contains(&b'\'') || !sample.contains(&b',')) {
        return Some(MATRIX);
    }
    if is_json {
        return Some(Look { like: "JSON", remedy: "--from json (-d is for plain words)" });
    }
    let (_, remedy) = SEPARATORS.into_iter().find(|&(separator, _)| {
        let last = sample.rfind_byte(separator);
        let text = if sample.len() < row.len() { &sample[..last.unwrap_or(0)] } else { sample };
        last.is_some() && is_separated(text.strip_suffix(&[separator]).unwrap_or(text), separator)
    })?;
    Some(Look { like: "separated words", remedy })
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
