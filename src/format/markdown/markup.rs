//! Keeps a word from being shown as a link, a tag or emphasis.

use bstr::ByteSlice;
use comrak::nodes::NodeValue;
use comrak::{Arena, parse_document};

use super::cells::cell_source;
use super::outline::options;

/// The characters that Markdown can take for marks.
const MARKS: &[u8] = b"\\`*_[]<>&~";

/// The word with a backslash before each mark, unless GitHub shows it as it stands.
pub fn guard(word: &[u8]) -> Option<Vec<u8>> {
    let text = word.trim_ascii();
    (has_marks(text) && !shows_as(&cell_source(text), text)).then(|| with_marks_escaped(word))
}

/// Whether a text may have markup. An underscore inside a name is none, which spares most such words the parser.
fn has_marks(text: &[u8]) -> bool {
    let is_in_name = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let is_mark = |(at, byte): (usize, &u8)| match byte {
        b'_' => !is_in_name(at.wrapping_sub(1)) || !is_in_name(at + 1),
        _ => MARKS.contains(byte),
    };
    text.iter().enumerate().any(is_mark)
}

/// Whether GitHub would show this source of a cell as `text`, and as nothing more.
fn shows_as(source: &[u8], text: &[u8]) -> bool {
    let (table, arena, mut shown) = (format!("| {} |\n|-|\n", source.as_bstr()), Arena::new(), String::new());
    for node in parse_document(&arena, &table, &options()).descendants() {
        match &node.data().value {
            NodeValue::Text(piece) => shown += piece,
            NodeValue::Document | NodeValue::Table(_) | NodeValue::TableRow(_) | NodeValue::TableCell => {}
            _ => return false,
        }
    }
    shown == text.to_str_lossy()
}

fn with_marks_escaped(text: &[u8]) -> Vec<u8> {
    let mut escaped = Vec::new();
    for &byte in text {
        if MARKS.contains(&byte) {
            escaped.push(b'\\');
        }
        escaped.push(byte);
    }
    escaped
}
