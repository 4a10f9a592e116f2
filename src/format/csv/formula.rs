//! Keeps a spreadsheet from running a word as a formula.

use crate::board::Numeral;

/// The word with a `'` before it, if a spreadsheet would run it.
pub fn guard(word: &[u8]) -> Option<Vec<u8>> {
    let is_formula = match word {
        [b'=' | b'@' | b'\t' | b'\r', _, ..] => true,
        [b'+' | b'-', rest @ ..] => !rest.is_empty() && !is_unsigned_number(rest),
        _ => false,
    };
    is_formula.then(|| [b"'", word].concat())
}

/// Whether a text is a number as a program or some country's spreadsheet prints it: `inf`, `0,5`, `1,234.5` or `5%`.
fn is_unsigned_number(text: &[u8]) -> bool {
    if ["inf", "infinity", "nan"].iter().any(|name| text.eq_ignore_ascii_case(name.as_bytes())) {
        return true;
    }
    let text = text.strip_suffix(b"%").unwrap_or(text);
    let digits = Vec::from_iter(text.iter().copied().filter(|byte| !b".,".contains(byte)));
    digits.first().is_some_and(u8::is_ascii_digit) && Numeral::parse(&digits).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_guarded_and_numbers_and_lone_symbols_are_not() {
        for word in ["=1+1", "@a", "+a", "-1+1", "--1", "-.", "-e1", "-inf()", "\t=1", "\r=1", "-1,A1"] {
            assert_eq!(guard(word.as_bytes()), Some(format!("'{word}").into_bytes()));
        }
        for word in ["", "=", "-", "\t", "a=1", "'=1", "-1", "+.5", "-1e-3", "-inf", "-NaN", "-0,5", "-1.234,5", "-5%"]
        {
            assert_eq!(guard(word.as_bytes()), None, "{word}");
        }
    }
}
