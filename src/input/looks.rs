//! What a first row looks like, if not like characters. These are guesses, and only ever lead to a warning.

use bstr::ByteSlice;

use super::trim_spaces;
use crate::board::CellKind;

/// A likeness, and the option that would read the input that way.
pub struct Look {
    pub like: &'static str,
    pub remedy: &'static str,
}

pub fn other_format(row: &[u8]) -> Option<Look> {
    // A sample, so that a very long row costs no more than a short one.
    let sample = &row[..row.len().min(4096)];
    if looks_like_json(sample.trim_ascii()) {
        return Some(Look { like: "JSON", remedy: "--from json (-d is for plain words)" });
    }
    let is_half_nul = |half: usize| sample.iter().skip(half).step_by(2).all(|&byte| byte == 0);
    if sample.len() > 1 && is_half_nul(0) != is_half_nul(1) {
        return Some(Look { like: "UTF-16 with no byte order mark", remedy: "iconv to convert it" });
    }
    let separators = [
        (b'\t', "-d '\\t' or --from tsv"),
        (b';', "-d ';' or --from csv"),
        (b',', "-d , or --from csv"),
        (b' ', "-d ' '"),
    ];
    let (_, remedy) = separators.into_iter().find(|&(separator, _)| {
        let last = sample.rfind_byte(separator);
        let text = if sample.len() < row.len() { &sample[..last.unwrap_or(0)] } else { sample };
        last.is_some() && is_separated(text.strip_suffix(&[separator]).unwrap_or(text), separator)
    })?;
    Some(Look { like: "separated words", remedy })
}

fn is_separated(text: &[u8], separator: u8) -> bool {
    let mut is_quoted = false;
    let has_quotes = text.iter().filter(|&&byte| byte == b'"').count() % 2 == 0;
    let fields = text.split(|&byte| {
        is_quoted ^= has_quotes && byte == b'"';
        !is_quoted && byte == separator
    });
    let fields: Vec<&[u8]> = fields.map(trim_spaces).collect();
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
