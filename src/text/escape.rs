//! Escapes a user's text for TSV, JSON, Python, CSV or a terminal. A function with a `put` hands it the result in
//! pieces.

use crate::error::is_control;

/// Escapes a field of a TSV record.
pub fn field(text: &[u8], mut put: impl FnMut(&[u8])) {
    if text == b"\\" {
        return put(text);
    }
    for piece in text.split_inclusive(|byte| b"\t\r\n\\".contains(byte)) {
        let (plain, escape): (_, &[u8]) = match piece {
            [plain @ .., b'\t'] => (plain, br"\t"),
            [plain @ .., b'\r'] => (plain, br"\r"),
            [plain @ .., b'\n'] => (plain, br"\n"),
            [plain @ .., b'\\'] => (plain, br"\\"),
            _ => (piece, b""),
        };
        put(plain);
        put(escape);
    }
}

/// Quotes a text as a JSON string, which Python reads alike.
pub fn json(text: &[u8], put: impl FnMut(&[u8])) {
    string(text, '"', |character| format!("\\u{:04x}", u32::from(character)), put);
}

/// Quotes a text as Python's `repr` does.
pub fn python(text: &[u8], put: impl FnMut(&[u8])) {
    let quote = if text.contains(&b'\'') && !text.contains(&b'"') { '"' } else { '\'' };
    let escape = |character: char| match u32::from(character) {
        point @ ..0x100 => format!("\\x{point:02x}"),
        point => format!("\\u{point:04x}"),
    };
    string(text, quote, escape, put);
}

/// A byte that is not UTF-8 becomes a lone surrogate, which Python's `surrogateescape` turns back into the byte.
fn string(text: &[u8], quote: char, escape: impl Fn(char) -> String, mut put: impl FnMut(&[u8])) {
    put(&[quote as u8]);
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\t' => put(br"\t"),
                '\n' => put(br"\n"),
                '\r' => put(br"\r"),
                _ if character == quote || character == '\\' => put(&[b'\\', character as u8]),
                _ if is_control(character) => put(escape(character).as_bytes()),
                _ => put(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        chunk.invalid().iter().for_each(|byte| put(format!("\\udc{byte:02x}").as_bytes()));
    }
    put(&[quote as u8]);
}

/// Quotes a CSV field as RFC 4180 says.
pub fn quoted(text: &[u8], mut put: impl FnMut(&[u8])) {
    put(b"\"");
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        put(piece);
        put(if piece.ends_with(b"\"") { b"\"" } else { b"" });
    }
    put(b"\"");
}

/// Whether JSON would read this word as an integer and write it back the same.
pub fn is_plain_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    word == b"0" || matches!(digits, [b'1'..=b'9', ..]) && digits.iter().all(u8::is_ascii_digit)
}

/// The visible symbol for a control character, such as `␛`.
pub fn control_picture(character: char) -> char {
    match character {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f' => '␡',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// Replaces each character that a terminal would act on with a visible symbol, except tab and LF.
pub fn for_terminal(text: &[u8]) -> Vec<u8> {
    let mut safe = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            let acts = is_control(character) && character != '\t' && character != '\n';
            let shown = if acts { control_picture(character) } else { character };
            safe.extend_from_slice(shown.encode_utf8(&mut [0; 4]).as_bytes());
        }
        for byte in chunk.invalid() {
            // These bytes are controls to a terminal in an 8-bit mode.
            let acts = (0x80..0xa0).contains(byte);
            safe.extend_from_slice(if acts { "\u{fffd}".as_bytes() } else { std::slice::from_ref(byte) });
        }
    }
    safe
}
