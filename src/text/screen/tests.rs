use anstyle::{Ansi256Color, AnsiColor, Effects, RgbColor, Style};

use super::*;
use crate::testing::{check_cases, text_of};

const NONE: Losses = Losses { has_tab: false, has_quiet: false, has_foreign: false };
const QUIET: Losses = Losses { has_quiet: true, ..NONE };
const FOREIGN: Losses = Losses { has_foreign: true, ..NONE };

/// What a line shows, with a `_` for each column of a tab and the second column of a wide character.
fn show(screen: &mut Screen, line: impl AsRef<[u8]>) -> (String, Losses) {
    let mut shown = String::new();
    let losses = screen.scan(line.as_ref(), |piece| match piece.shown {
        Shown::Ascii(text) => shown += &String::from_utf8_lossy(text),
        Shown::Grapheme { text, width } => shown += &(String::from_utf8_lossy(text) + &*"_".repeat(width - 1)),
        Shown::Tab { width } => shown += &"_".repeat(width),
    });
    (shown, losses)
}

#[track_caller]
fn assert_shows(line: impl AsRef<[u8]>, text: &str, losses: Losses) {
    assert_eq!(show(&mut Screen::default(), line), (text.to_owned(), losses));
}

fn style_after(codes: &str) -> Style {
    look_after(codes).style
}

fn look_after(codes: &str) -> Look {
    let mut screen = Screen::default();
    assert_eq!(screen.scan(format!("\x1b[{codes}m").as_bytes(), |_| {}), NONE, "{codes}");
    screen.look
}

#[test]
fn text_takes_the_columns_that_a_terminal_gives_it() {
    assert_shows("a木e\u{301}│👩‍🔬", "a木_e\u{301}│👩‍🔬_", NONE);
    assert_shows("1\u{fe0f}\u{20e3}", "1\u{fe0f}\u{20e3}_", NONE);
    assert_shows(b"\xe2\x94a\x9b", "\u{fffd}\u{fffd}a\u{fffd}", NONE);
    assert_shows("木\x1b[1m\ta\t", "木_______a_______", Losses { has_tab: true, ..NONE });
}

#[test]
fn what_leaves_the_text_alone_is_dropped_quietly() {
    for sequence in ["\x1b[K", "\x1b(B", "\x1b]0;木 title\x07", "\x1b]8;;http://a\x1b\\", "\x1b[51m", "\x1b[38;5;256m"]
    {
        assert_shows(format!("a{sequence}b"), "ab", QUIET);
    }
}

#[test]
fn all_else_is_dropped_as_foreign() {
    let sequences =
        ["\x1b[2J", "\x1b[2K", "\x1b[>4;2m", "\x1bc", "\x1bPq#0\x1b[m", "\x1b]52;c;YQ==\x07", "\x1b[1\t;2m"];
    let characters = ["\r", "\0", "\x7f", "\u{9b}", "\u{202e}", "\u{2028}", "\u{200b}", "\x1b[m\u{301}"];
    for dropped in sequences.into_iter().chain(characters) {
        assert_shows(format!("a{dropped}b"), "ab", FOREIGN);
    }
}

#[test]
fn an_unfinished_sequence_ends_with_its_line() {
    for start in ["\x1b", "\x1b[3", "\x1b]0;title", "\x1bP"] {
        let mut screen = Screen::default();
        assert_eq!(show(&mut screen, format!("a{start}")), ("a".to_owned(), FOREIGN));
        assert_eq!(show(&mut screen, "1m"), ("1m".to_owned(), NONE));
    }
}

#[test]
fn style_and_line_drawing_carry_on_to_the_next_line() {
    let mut screen = Screen::default();
    assert_eq!(show(&mut screen, "q\x1b[31m\x0elqA k"), ("q┌─A ┐".to_owned(), QUIET));
    let mut pieces = Vec::new();
    screen.scan(b"x\x0fx", |piece| pieces.push(piece));
    let look = AnsiColor::Red.on_default().into();
    let line = Piece { shown: Shown::Grapheme { text: "│".as_bytes(), width: 1 }, bytes: 0..1, column: 0, look };
    assert_eq!(pieces, [line, Piece { shown: Shown::Ascii(b"x"), bytes: 2..3, column: 1, look }]);
}

#[test]
fn colours_are_read_in_every_form() {
    assert_eq!(style_after("31;102"), AnsiColor::Red.on(AnsiColor::BrightGreen));
    assert_eq!(style_after("97;40"), AnsiColor::BrightWhite.on(AnsiColor::Black));
    for codes in ["38;5;200;48;2;1;2;3;1", "38:5:200;48:2:1:2:3;1", "38:5:200;48:2::1:2:3;1"] {
        assert_eq!(style_after(codes), Ansi256Color(200).on(RgbColor(1, 2, 3)).bold());
    }
    assert_eq!(style_after("58;5;9"), Style::new().underline_color(Some(Ansi256Color(9).into())));
}

#[test]
fn each_style_can_be_turned_off() {
    let on = ["1;2", "3", "4", "21", "4:3", "5", "6", "7", "8", "9", "31", "41", "58:5:1", "1;31", "1;31"];
    let off = ["22", "23", "4:0", "24", "24", "25", "25", "27", "28", "29", "39", "49", "59", "0", ""];
    for (on, off) in on.into_iter().zip(off) {
        assert_ne!(style_after(on), Style::new(), "{on}");
        assert_eq!(style_after(&format!("{on};{off}")), Style::new(), "{on};{off}");
    }
    assert_eq!(style_after("4;4:3").get_effects(), Effects::CURLY_UNDERLINE);
}

#[test]
fn an_overline_is_read_as_tmux_writes_it_too() {
    for on in ["53", "5:3"] {
        assert_eq!(look_after(on), Look { style: Style::new(), is_overlined: true });
        assert_eq!([look_after(&format!("{on};55")), look_after(&format!("{on};0"))], [Look::default(); 2]);
    }
}

#[test]
fn short_codes_are_read_as_the_parser_reads_them() {
    let mut reader = SequenceReader::default();
    for code in (0..100).flat_map(|code| [format!("\x1b[{code}mm"), format!("\x1b[{code:02}mm")]) {
        for before in [Look::default(), look_after("1;2;3;4;5;7;8;9;53;31;42;58;5;3")] {
            let (mut quick, mut plain) = (before, before);
            assert_eq!(reader.read(code.as_bytes(), &mut quick), reader.parse(code.as_bytes(), &mut plain));
            assert_eq!(quick, plain, "{code:?}");
        }
    }
}

#[test]
fn shortcuts_agree_with_cutting_into_graphemes() {
    const PIECES: &[&str] = &[
        "a", "bc ", "1", "─", "│", "╿", "木", "\u{301}", "\u{fe0f}", "\u{200d}", "🙂", "🇫", "\u{600}", "\u{85}", "\r",
    ];
    check_cases(1000, 70, text_of(PIECES, 16), |line| {
        if line.iter().any(|byte| [ESCAPE, SHIFT_OUT, b'\t'].contains(byte)) {
            return false;
        }
        let mut cells = Vec::new();
        Screen::default().scan(&line, |piece| match piece.shown {
            Shown::Ascii(text) => cells.extend(text.chunks(1).map(|letter| (letter, 1))),
            _ => cells.push((&line[piece.bytes], piece.shown.width())),
        });
        let graphemes = CellKind::Characters.characters(&line).map(|text| (text, grapheme_width(text)));
        assert_eq!(cells, graphemes.filter(|&(_, width)| width > 0).collect::<Vec<_>>());
        !line.is_ascii()
    });
}

#[test]
fn any_bytes_give_pieces_in_order_and_with_no_control() {
    const PIECES: &[&str] = &[
        "\x1b",
        "\x1b[",
        "\x1b]0;",
        "\x1bP",
        "38",
        "5",
        "99999",
        ";",
        ":",
        ";;;;;;;;;;;;;;;;",
        "m",
        "\x07",
        "\x18",
        "\\",
        "木",
        "\u{9c}",
        "\x0e",
        "\x0f",
        "\t",
        "q",
    ];
    check_cases(2000, 50, text_of(PIECES, 24), |line| {
        let (mut end, mut column) = (0, 0);
        let losses = Screen::default().scan(&line, |piece| {
            assert!(end <= piece.bytes.start && !piece.bytes.is_empty() && piece.column == column);
            if let Shown::Ascii(text) | Shown::Grapheme { text, .. } = piece.shown {
                assert!(!String::from_utf8_lossy(text).contains(is_control));
            }
            end = piece.bytes.end;
            column += piece.shown.width();
        });
        losses.has_foreign && column > 0
    });
}
