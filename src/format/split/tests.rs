//! The quick ways to split a row, against the plain ones.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::Padding;
use super::fields::FieldSplitter;
use super::*;
use crate::board::{CellBuf, CellKind, Code, Delimiter, Palette};
use crate::testing::{check_cases, text_of};
use crate::text::{Validity, is_blank, trim_spaces, trim_spaces_start};

const LONG_RUN: &str = "bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,";

/// Its padding, which is seen only in the run, decides whether the last field keeps its spaces.
const PADDED_RUN: &str =
    " a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a,  ,";

/// Code points of every class that the rules for grapheme clusters know.
const GRAPHEME_PARTS: &[&str] = &[
    "a",
    "a",
    "█",
    "█",
    "░",
    "é",
    "漢",
    "🙂",
    "👨",
    "\0",
    "\r",
    "\n",
    "❤\u{fe0f}",
    "👨\u{200d}",
    "क\u{94d}",
    "\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}",
    "\u{301}",
    "\u{200d}",
    "\u{fe0f}",
    "\u{1f3fb}",
    "🇫",
    "\u{600}",
    "\u{903}",
    "क",
    "\u{94d}",
    "\u{1100}",
    "\u{1161}",
    "\u{11a8}",
    "가",
    "각",
    "\u{200b}",
    "\u{fffd}",
    "████████████████████████",
    "████████████████████████████████████████████████████████████████████████████████████████████",
    "░█a░█a░█a░█a░█a░█a░█a░█a░█a░█a",
];

const FIELD_PARTS: &[&str] = &[
    "a",
    "a,",
    ",",
    ",",
    ", ",
    " ",
    ",  ,",
    "\"",
    ",\"a,b\",",
    ",\" \",",
    ", \"b\"\"\" ,",
    ",\"",
    "\",",
    "5\",",
    "\n",
    "a word of over 15 bytes,",
    LONG_RUN,
    PADDED_RUN,
];

/// The fields of a row whose lines are all here, a byte at a time. `None` for a stray or unclosed quote.
fn plain_fields(mut text: &[u8], separator: &[u8]) -> Option<Vec<Vec<u8>>> {
    let (mut fields, mut only_spaces, mut is_padded) = (Vec::new(), Vec::new(), false);
    loop {
        let mut field = Vec::new();
        if let Some(mut rest) = trim_spaces_start(text).strip_prefix(b"\"") {
            while !rest.starts_with(b"\"") || rest.starts_with(b"\"\"") {
                field.push(*rest.first()?);
                rest = &rest[if rest[0] == b'"' { 2 } else { 1 }..];
            }
            is_padded |= text[0] == b' ' || rest.get(1) == Some(&b' ');
            text = trim_spaces_start(&rest[1..]);
        } else {
            while !text.is_empty() && !text.starts_with(separator) {
                field.extend(text.split_off_first());
            }
            if trim_spaces(&field).is_empty() {
                only_spaces.push(fields.len());
            } else {
                is_padded |= trim_spaces(&field) != field;
                field = trim_spaces(&field).to_vec();
            }
        }
        fields.push(field);
        if text.is_empty() {
            break;
        }
        text = text.strip_prefix(separator)?;
    }
    if is_padded {
        for index in only_spaces {
            fields[index].clear();
        }
    }
    Some(fields)
}

#[test]
fn a_conjunct_is_one_character_and_a_stray_byte_another() {
    let text = ["क्षि".as_bytes(), b"\xe2\x96", "\u{301}".as_bytes()].concat();
    let lens: Vec<usize> = CellKind::Characters.characters(&text).map(<[u8]>::len).collect();
    assert_eq!(lens, [12, 1, 1, 2]);
}

#[test]
fn more_words_than_the_cache_holds_are_all_read() {
    let numbers: Vec<String> = (0..40_000).map(|number| number.to_string()).collect();
    let (mut words, mut palette) = (Words::new(Delimiter::Text(b"::".to_vec()), Padding::Kept), Palette::default());
    for _ in 0..2 {
        let mut cells = CellBuf::default();
        words.split(numbers.join("::").as_bytes(), &mut palette, &mut cells);
        assert!(cells.cells().iter().map(|code| palette.text(code)).eq(numbers.iter().map(String::as_bytes)));
    }
}

#[test]
fn characters_are_the_clusters_of_the_whole_text() {
    let parts = vec(select(GRAPHEME_PARTS), 0..12);
    check_cases(3000, 60, parts, |parts| {
        let text = parts.concat().replace('\r', "");
        let wanted: Vec<&str> = unicode_segmentation::UnicodeSegmentation::graphemes(&text[..], true).collect();
        assert!(CellKind::Characters.characters(text.as_bytes()).eq(wanted.iter().map(|cluster| cluster.as_bytes())));
        wanted.iter().any(|cluster| cluster.chars().count() > 1)
    });
}

#[test]
fn characters_that_stand_alone_never_join() {
    let parts = vec(select(&GRAPHEME_PARTS[..GRAPHEME_PARTS.len() - 3]), 0..20);
    check_cases(3000, 70, parts, |parts| {
        let text = parts.concat();
        let mut loners: Vec<&[u8]> = CellKind::Characters.characters(text.as_bytes()).collect();
        loners.sort();
        loners.dedup();
        loners.retain(|character| CellKind::stands_alone(character));
        for &one in &loners {
            for &other in &loners {
                assert!(CellKind::Characters.characters(&[one, other].concat()).eq([one, other]));
            }
        }
        loners.iter().filter(|character| !character.is_ascii()).count() > 1
    });
}

#[test]
fn guessed_fields_are_those_of_a_plain_parser() {
    let texts = vec(text_of(FIELD_PARTS, 14), 1..5);
    let separator = select(&[",", ",", ",", ", ", ",,", "5\""][..]);
    check_cases(3000, 45, (texts, separator), |(texts, separator)| {
        let new_fields = || FieldSplitter::new(Delimiter::Text(separator.into()));
        let (mut fields, mut palette, mut cells) = (new_fields(), Palette::default(), CellBuf::default());
        let mut has_read_quotes = false;
        for text in texts.iter().chain(&texts) {
            let (first, mut row, mut is_sound) = (cells.len(), Vec::new(), false);
            for line in text.split(|&byte| byte == b'\n') {
                row.push(line);
                is_sound = fields.split(line, b"\n", &mut palette, &mut cells).is_ok();
                if !is_sound || !fields.is_open() {
                    break;
                }
            }
            let row = row.join(&b'\n');
            let wanted = if row.is_empty() { Some(Vec::new()) } else { plain_fields(&row, separator.as_bytes()) };
            let found = cells.cells().iter().skip(first).map(|code| palette.text(code).to_vec()).collect();
            assert_eq!((is_sound && !fields.is_open()).then_some(found), wanted);
            has_read_quotes |= row.contains(&b'"') && wanted.is_some_and(|fields| fields.len() > 1);
            if fields.is_open() {
                fields = new_fields();
            }
        }
        has_read_quotes
    });
}

#[test]
fn the_shortcut_cuts_where_the_grapheme_rule_does() {
    let lines = vec(text_of(GRAPHEME_PARTS, 24), 1..4);
    let crowd = select(&[0, 0, 120, 200][..]);
    check_cases(3000, 85, (lines, crowd), |(lines, crowd)| {
        let (mut characters, mut palette) = (Characters::default(), Palette::default());
        for word in 0..crowd {
            palette.code(format!("w{word}").as_bytes());
        }
        let mut cells = CellBuf::default();
        let mut has_cluster = false;
        for (index, line) in lines.iter().chain(&lines).enumerate() {
            if index == 4 {
                palette.compact(&mut [&mut cells]);
            }
            let first = cells.len();
            let validity = characters.split(line, &mut palette, &mut cells);
            let texts: Vec<&[u8]> = cells.cells().iter().skip(first).map(|code| palette.stored_text(code)).collect();
            assert_eq!(texts, CellKind::Characters.characters(line).collect::<Vec<_>>());
            assert!(validity == Validity::of(line));
            has_cluster |= texts.iter().any(|text| str::from_utf8(text).is_ok_and(|text| text.chars().count() > 1));
        }
        has_cluster
    });
}

#[test]
fn a_separator_of_one_long_character_splits_as_any_other_does() {
    check_cases(500, 50, vec(select(&["│", "│", "┃", "—", "a", "é", "    "][..]), 1..80), |pieces| {
        let (line, mut palette, mut cells) = (pieces.concat(), Palette::default(), CellBuf::default());
        Words::new(Delimiter::Text("│".into()), Padding::Kept).split(line.as_bytes(), &mut palette, &mut cells);
        let words = Vec::from_iter(cells.cells().iter().map(|code| palette.text(code)));
        assert_eq!(words, Vec::from_iter(line.split('│').map(str::as_bytes)));
        line.len() > 64
    });
}

#[test]
fn cached_words_are_the_words_between_delimiters() {
    let line = text_of(
        &[
            "a",
            "a",
            "bb,",
            "bb,",
            ",",
            ",",
            " ",
            "\0",
            "1234567,",
            "12345678,",
            "123456789012345,",
            "1234567890123456,",
            "a,b,a,b,a,b,a,b,a,b,a,b,a,b,a,b,",
            LONG_RUN,
            LONG_RUN,
            ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,",
            "a a a a a a a a a a a a a a a a a a a a ",
        ],
        60,
    );
    let has_blanks = any::<bool>();
    let crowd = select(&[0, 125][..]);
    check_cases(3000, 85, (line, has_blanks, crowd), |(line, has_blanks, crowd)| {
        let delimiter = if has_blanks { Delimiter::Blanks } else { Delimiter::byte(b',') };
        let (mut words, mut palette) = (Words::new(delimiter, Padding::Trimmed), Palette::default());
        for word in 0..crowd {
            palette.code(format!("w{word}").as_bytes());
        }
        let fields = line.split(|&byte| if has_blanks { is_blank(byte) } else { byte == b',' });
        let wanted: Vec<_> = fields.map(<[u8]>::trim_ascii).filter(|word| !(has_blanks && word.is_empty())).collect();
        for _ in 0..2 {
            let mut cells = CellBuf::default();
            words.split(&line, &mut palette, &mut cells);
            assert_eq!(cells.cells().iter().map(|code| palette.text(code)).collect::<Vec<_>>(), wanted);
        }
        wanted.len() > 1
    });
}

#[test]
fn the_table_of_triples_stops_at_anything_but_a_known_code_point() {
    const KNOWN: [&str; 4] = ["一", "丁", "\u{800}", "\u{ffff}"];
    const PARTS: &[&str] =
        &["一丁一丁一丁一丁\u{800}", "丁丁一\u{ffff}一丁一一丁丁丁", "一丁一丁一一丁一丁一丁一丁", "丂", "aé🙂"];
    let mut triples = triples::Triples::default();
    for (point, code) in KNOWN.iter().chain(&["é", "🙂"]).zip(300..) {
        triples.insert(point.as_bytes(), Code(code));
    }
    check_cases(1000, 15, (text_of(PARTS, 12), any::<(usize, u8)>()), |(mut text, (at, byte))| {
        if let Some(spoilt) = text.get_mut(at % 200) {
            *spoilt ^= byte & 0xf0;
        }
        let places = text.chunks(3).map_while(|bytes| KNOWN.iter().position(|point| point.as_bytes() == bytes));
        let mut wanted = Vec::from_iter(places.map(|place| Code(300 + place as u32)));
        wanted.truncate(wanted.len() / triples::BATCH * triples::BATCH);
        let mut codes = Vec::new();
        assert_eq!(triples.translate(&text, 0, &mut codes), 3 * wanted.len());
        assert_eq!(codes, wanted);
        !codes.is_empty()
    });
}

#[test]
fn the_ideographs_that_get_no_trial_join_nothing() {
    for ideograph in ('\u{4e00}'..='\u{9fff}').map(String::from) {
        let cells = ["a", &ideograph, &ideograph, "가", &ideograph, "🙂", &ideograph, "क"];
        assert!(CellKind::stands_alone(ideograph.as_bytes()));
        assert!(CellKind::Characters.characters(cells.concat().as_bytes()).eq(cells.map(str::as_bytes)));
    }
}
