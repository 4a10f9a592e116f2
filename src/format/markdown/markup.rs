//! Keeps a word from being shown as a link, a tag or emphasis.

use bstr::ByteSlice;
use pulldown_cmark::{Event, Parser, Tag};

use super::tables::OPTIONS;

/// The characters that Markdown can take for marks.
const MARKS: &[u8] = b"\\`*_[]<>&~";

/// The word with a backslash before each mark, unless GitHub shows it as it stands.
pub fn guard(word: &[u8]) -> Option<Vec<u8>> {
    let text = word.trim_ascii();
    (text.find_byteset(MARKS).is_some() && !shows_as(&text.replace("|", "\\|"), text)).then(|| with_marks_escaped(word))
}

/// Whether GitHub would show this source of a cell as `text`, and as nothing more.
fn shows_as(source: &[u8], text: &[u8]) -> bool {
    // GitHub also strikes through the middle of a word, where this parser does not.
    let mut between_tildes = text.split_str("~").skip(1).take(text.find_iter("~").count().saturating_sub(1));
    if between_tildes.any(|inside| !inside.is_empty() && inside.trim_ascii() == inside) {
        return false;
    }
    let (table, mut shown) = (format!("| {} |\n|-|\n", source.as_bstr()), String::new());
    for event in Parser::new_ext(&table, OPTIONS) {
        match event {
            Event::Text(piece) => shown += &piece,
            Event::Start(Tag::Table(_) | Tag::TableHead | Tag::TableCell) | Event::End(_) => {}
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
