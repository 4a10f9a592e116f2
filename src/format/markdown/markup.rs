//! Keeps a word from being shown as a link, a tag or emphasis.

use bstr::ByteSlice;
use comrak::nodes::NodeValue;
use comrak::{Arena, parse_document};

use super::outline::options;

/// The characters that Markdown can take for marks.
const MARKS: &[u8] = b"\\`*_[]<>&~";

/// The word with a backslash before each mark, unless GitHub shows it as it stands.
pub fn guard(word: &[u8]) -> Option<Vec<u8>> {
    let text = word.trim_ascii();
    (text.find_byteset(MARKS).is_some() && !shows_as(&text.replace("|", "\\|"), text)).then(|| with_marks_escaped(word))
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
