//! The reader's quick paths against its plain ones, and its parsers against any bytes.

use std::io::{self, Read};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::board::{CellKind, Delimiter, Palette};
use crate::error::Error;
use crate::place::Notation;
use crate::records::{ObjectParser, Record, RecordReader};
use crate::testing::{check_cases, text_of};
use crate::text::{Input, Lines, Source};

/// Delivers so many bytes at a read.
struct Trickle(io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn trickle(bytes: &[u8], size: usize) -> Source {
    Source::new(Trickle(io::Cursor::new(bytes.to_vec()), size))
}

/// An error without its remedy, and up to its excerpt, which may be only as long as the text that has come.
fn place_of(error: &Error) -> String {
    error.to_string().split(['\'', ';']).next().unwrap().into()
}

/// Everything that a tool could learn from reading boards.
fn boards(source: Source, options: &ReadOptions, needs: Needs) -> Vec<String> {
    let (mut log, mut palette) = (Vec::new(), Palette::default());
    let mut reader = match crate::stream::opening::open(source, &Input::Stdin, options, needs) {
        Ok(reader) => reader,
        Err(error) => return vec![place_of(&error)],
    };
    loop {
        let event = reader.next(&mut palette);
        match event {
            Ok(Event::Rows) => {
                for (index, row) in reader.block().rows().enumerate() {
                    let cells: Vec<_> = row.iter().map(|code| bstr::BStr::new(palette.stored_text(code))).collect();
                    log.push(format!("{} {cells:?}", reader.line_of(index)));
                }
            }
            Ok(Event::Note) if needs.notes == Notes::Kept => log.push(format!("{:?}", reader.note())),
            Ok(Event::Note) => {}
            Ok(Event::EndOfBoard) => log.push(format!("end {}", reader.size())),
            Ok(Event::EndOfInput) => return log,
            Err(error) => return [log, vec![place_of(&error)]].concat(),
        }
    }
}

/// Whether a log of [`boards`] shows a board that was read to its end.
fn has_board(log: &[String]) -> bool {
    log.iter().any(|entry| entry.starts_with("end "))
}

fn records(bytes: &[u8], size: usize, rules: LineRules) -> Vec<String> {
    let parser = ObjectParser::new(Notation::default(), CellKind::Characters, None);
    let (mut reader, mut log) = (RecordReader::new(Lines::new(trickle(bytes, size)), parser, rules), Vec::new());
    loop {
        let end = reader.read_objects(&mut Palette::default(), |object, palette| {
            log.push(format!("{:?} {:?} {}", object.place, palette.text(object.symbol), object.line));
            Ok(())
        });
        match end {
            Ok(Record::Size { size, empty, line }) => log.push(format!("{size} {empty:?} {line}")),
            end => return [log, end.err().iter().map(Error::to_string).collect()].concat(),
        }
    }
}

fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let pieces = &[
        "#.\n",
        "#.\n",
        "#.\r\n",
        ". \n",
        "\n",
        "\r",
        " ",
        "\t",
        ";",
        "!",
        "-",
        ",",
        "\"",
        "[",
        "]",
        "[[1, \"a\"]",
        "[\"é\"]",
        "\\u",
        "é",
        "\u{301}",
        "\u{feff}",
        "sep=;\n",
        "é,█\né,█\né,█\né,█\né,█\n",
        "2(#-)#|3#",
        "x=2,y=1\n",
        "P2 2 1 9\n1 2\n",
        "P5\n#c\n1 2 255\n\r\n",
        "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1\n2\n",
        "|a|\n|-|\n",
        "k1/2 w\n",
        "\x1b[31m木",
        "[[1, 2], [3, 4]]",
        "2o$b",
        "array([",
        "'a' 1.",
        "type octile\nheight 2\nwidth 2\nmap\n",
    ];
    (select(vec![&b""[..], b"", b"", b"\xff\xfe", b"\xfe\xff\xd8\x3c"]), text_of(pieces, 14))
        .prop_map(|(mark, text)| [mark, &text].concat())
}

fn any_options() -> impl Strategy<Value = (ReadOptions, Needs)> {
    // Most formats refuse most of these files, so a good share is left to show its own.
    let formats = prop_oneof![2 => Just(None), 5 => select(FORMATS).prop_map(Some)];
    let delimiters = select(vec![
        None,
        None,
        None,
        Some(Delimiter::Blanks),
        Some(Delimiter::byte(b',')),
        Some(Delimiter::Text(b"#.".into())),
    ]);
    (formats, delimiters, [prop::bool::weighted(0.3); 5], select(&[0, 0, 1, 2][..])).prop_map(
        |(format, delimiter, [bytes, split, ragged, comments, strip], skip)| {
            (
                ReadOptions {
                    format,
                    delimiter,
                    characters: if bytes { CellKind::Bytes } else { CellKind::Characters },
                    boards: if split { Boards::Many } else { Boards::One },
                    is_ragged: ragged,
                    comments: comments.then(|| b";".to_vec()).into_iter().collect(),
                    skip,
                    strip,
                    ..ReadOptions::default()
                },
                if split { Needs::writing(None) } else { Needs { notes: Notes::Kept, ..Needs::CELLS } },
            )
        },
    )
}

#[test]
fn a_file_is_read_onto_cache_lines_whatever_its_width() {
    struct AlignedOnly(io::Cursor<Vec<u8>>);

    impl Read for AlignedOnly {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let is_at_end = self.0.position() == self.0.get_ref().len() as u64;
            assert!(is_at_end || buffer.as_ptr().addr().is_multiple_of(64), "at byte {}", self.0.position());
            self.0.read(buffer)
        }
    }

    for width in [1, 10, 63, 64, 1000, 300_001, 1_000_000] {
        let (row, count) = (vec![b'.'; width], 2 + 600_000 / width);
        let file = [&row[..], b"\n"].concat().repeat(count);
        let mut lines = Lines::new(Source::new(AlignedOnly(io::Cursor::new(file))));
        while let Some(line) = lines.next().unwrap() {
            assert_eq!(line, row);
        }
        assert_eq!(lines.number(), count + 1);
    }
}

#[test]
fn boards_do_not_depend_on_the_read_size() {
    let file = any_file();
    let options = any_options();
    let size = 1..4usize;
    check_cases(3000, 18, (file, options, size), |(file, (options, needs), size)| {
        let wanted = boards(trickle(&file, usize::MAX), &options, needs);
        assert_eq!(boards(trickle(&file, size), &options, needs), wanted);
        has_board(&wanted)
    });
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let lines = vec(vec(select(&["#", ".", " ", "🙂", ";"][..]), 0..3), 0..7);
    let options = any_options();
    let size = 1..9usize;
    check_cases(3000, 25, (lines, options, size), |(lines, (options, needs), size)| {
        let text = |end: &str| lines.iter().map(|line| line.concat() + end).collect::<String>();
        let wanted = boards(trickle(text("\n").as_bytes(), size), &options, needs);
        let marked = format!("\u{feff}{}", text("\r\n"));
        let utf16 = [u16::to_le_bytes, u16::to_be_bytes].map(|order| marked.encode_utf16().flat_map(order).collect());
        for file in [text("\r").into_bytes(), marked.into_bytes()].into_iter().chain(utf16) {
            assert_eq!(boards(trickle(&file, size), &options, needs), wanted);
        }
        has_board(&wanted)
    });
}

#[test]
fn blocks_and_fast_paths_read_as_the_long_way_does() {
    let file = any_file();
    let options = any_options();
    let keeps_notes = any::<bool>();
    check_cases(3000, 15, (file, options, keeps_notes), |(file, (options, needs), keeps_notes)| {
        let needs = Needs { notes: if keeps_notes { Notes::Kept } else { Notes::Dropped }, ..needs };
        // Any comment prefix turns the fast paths off.
        let options = ReadOptions { format: options.format.or(Some(&text::TEXT)), ..options };
        let plain = ReadOptions {
            comments: [options.comments.clone(), vec![b"never in the file".to_vec()]].concat(),
            ..options.clone()
        };
        let wanted = boards(trickle(&file, 1), &plain, needs);
        assert_eq!(boards(trickle(&file, usize::MAX), &options, needs), wanted);
        options.comments.is_empty() && has_board(&wanted)
    });
}

#[test]
fn the_short_way_reads_records_as_the_long_way_does() {
    let file = text_of(
        &[
            "1\t22\tA\n",
            "1\t22\tA\n",
            "00\t12345678\t \n",
            "9876543\t1020\t\\\n",
            "123456789012\t",
            "3\t",
            "3\t4\t",
            "3\t4\t\t\n",
            "7",
            "\\",
            "N",
            "\t",
            "\n",
            "\r\n",
            ",",
            ":",
            "\"",
            "-",
            "é",
            "(",
            "'",
            "x,y",
            "#size 2 3 ",
        ],
        12,
    );
    let size = select(&[1, 5, usize::MAX][..]);
    check_cases(3000, 15, (file, size), |(file, size)| {
        // Any comment prefix turns the short way off.
        let plain = LineRules { comments: vec![b"never in the file".to_vec()], ..LineRules::default() };
        let wanted = records(&file, usize::MAX, plain);
        assert_eq!(records(&file, size, LineRules::default()), wanted);
        // The last entry may be an error.
        wanted.len() > 1
    });
}

#[test]
fn json_is_read_as_a_general_parser_reads_it() {
    let rows = vec(vec(".{0,4}", 1..4), 1..4);
    let is_pretty = any::<bool>();
    check_cases(3000, 65, (rows, is_pretty), |(rows, is_pretty)| {
        let text = if is_pretty { serde_json::to_string_pretty(&rows) } else { serde_json::to_string(&rows) }.unwrap();
        let options = ReadOptions { format: Some(&lists::JSON), is_ragged: true, ..ReadOptions::default() };
        let read = boards(trickle(text.replace('🕴', "\\ud83d\\udd74").as_bytes(), 3), &options, Needs::CELLS);
        let wanted = rows.iter().map(|row| format!("{:?}", row.iter().map(bstr::BStr::new).collect::<Vec<_>>()));
        assert_eq!(
            read[..read.len() - 1].iter().map(|line| line.split_once(' ').unwrap().1).collect::<Vec<_>>(),
            wanted.collect::<Vec<_>>()
        );
        text.contains(['\\', '🕴'])
    });
}
