//! The quick ways to cut a row, against the plain ones.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::board::{CellBuf, CellKind, Delimiter, Palette};
use crate::testing::{seeded, text_of};
use crate::text::{Validity, is_blank, trim_spaces};

const LONG_RUN: &str = "bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,bb,";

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

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_shortcut_cuts_where_the_grapheme_rule_does(
        lines in vec(text_of(GRAPHEME_PARTS, 24), 1..4),
        crowd in select(&[0, 0, 120, 200][..]),
    ) {
        let (mut characters, mut palette) = (Characters::default(), Palette::default());
        for word in 0..crowd {
            palette.code(format!("w{word}").as_bytes());
        }
        for line in lines.iter().chain(&lines) {
            let mut cells = CellBuf::default();
            let validity = characters.split(line, &mut palette, &mut cells).unwrap();
            let texts: Vec<&[u8]> = cells.cells().iter().map(|code| palette.text(code)).collect();
            assert_eq!(texts, CellKind::Characters.characters(line).collect::<Vec<_>>());
            assert!(validity == Validity::of(line));
        }
    }

    #[test]
    fn cached_words_are_the_words_between_delimiters(
        line in text_of(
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
                "a,b,a,b,a,b,a,b,a,b,a,b,a,b,a,b,",
                LONG_RUN,
                LONG_RUN,
                ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,",
                "a a a a a a a a a a a a a a a a a a a a ",
            ],
            60,
        ),
        has_blanks: bool,
        crowd in select(&[0, 125][..]),
    ) {
        let delimiter = if has_blanks { Delimiter::Blanks } else { Delimiter::byte(b',') };
        let (mut words, mut palette) = (Words::new(delimiter, trim_spaces), Palette::default());
        for word in 0..crowd {
            palette.code(format!("w{word}").as_bytes());
        }
        let fields = line.split(|&byte| if has_blanks { is_blank(byte) } else { byte == b',' });
        let wanted: Vec<_> = fields.map(trim_spaces).filter(|word| !(has_blanks && word.is_empty())).collect();
        for _ in 0..2 {
            let mut cells = CellBuf::default();
            words.split(&line, &mut palette, &mut cells).unwrap();
            assert_eq!(cells.cells().iter().map(|code| palette.text(code)).collect::<Vec<_>>(), wanted);
        }
    }
}
