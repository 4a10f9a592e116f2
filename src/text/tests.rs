//! Reading ahead against plain reads, with blocks of a few bytes.

use std::fs::File;
use std::io::{Cursor, Seek, Write};

use proptest::prelude::*;
use proptest::sample::select;

use super::read_ahead::Sharing;
use super::*;
use crate::testing::{check_cases, text_of};

fn file_of(bytes: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file.rewind().unwrap();
    file
}

fn shared_source(file: &File, sharing: Sharing) -> Source {
    Source::of_file(file.try_clone().unwrap(), file.metadata().unwrap().len(), sharing)
}

/// All that a parser could learn.
fn log(source: Source, keeps_returns: bool) -> Vec<String> {
    let (mut lines, mut log) = (Lines::new(source), Vec::new());
    lines.start_capture();
    if keeps_returns {
        lines.expect_end(LineEnd::Lf);
    }
    loop {
        match lines.next().map(|line| line.map(<[u8]>::to_vec)) {
            Ok(Some(line)) => log.push(format!("{} {line:?}", lines.number())),
            Ok(None) => break log.push(format!("{:?} {}", lines.line_end(), lines.lacks_last_end())),
            Err(error) => break log.push(error.to_string()),
        }
        if log.len() % 3 == 0 {
            log.push(format!("{:?}", lines.take_captured_lines()));
        }
    }
    log
}

/// More than the first plain read takes.
fn long_line() -> Vec<u8> {
    vec![b'.'; 1 << 14]
}

#[test]
fn reading_ahead_gives_the_lines_that_one_thread_reads() {
    let mark = select(vec![&b""[..], b"", b"", b"\xef\xbb\xbf", b"\xff\xfe"]);
    let text = text_of(&["#.", "\n", "\n", "\r\n", "\r", "é", "....................", "\""], 80);
    let sharing = (1..9usize, 0..9usize, 1..4usize).prop_map(|(block, lead, helpers)| Sharing {
        block,
        lead,
        after: 0,
        least_rest: 0,
        helpers: Some(helpers),
    });
    check_cases(300, 55, (mark, text, sharing, any::<bool>()), |(mark, text, sharing, keeps_returns)| {
        let bytes = [mark, &long_line(), &text].concat();
        let mut file = file_of(&bytes);
        let wanted = log(Source::new(Cursor::new(bytes.clone())), keeps_returns);
        assert_eq!(log(shared_source(&file, sharing), keeps_returns), wanted);
        assert_eq!(file.stream_position().unwrap(), bytes.len() as u64);
        mark != b"\xff\xfe" && wanted.len() > 5
    });
}

#[test]
fn a_file_that_shrinks_or_grows_while_it_is_read_ahead_ends_where_it_now_ends() {
    let sharing = Sharing { block: 8, lead: 8, after: 0, least_rest: 0, helpers: Some(1) };
    for rows in [500, 1500] {
        let file = file_of(&[long_line(), b"\n".to_vec(), b"abc\n".repeat(1000)].concat());
        let mut lines = Lines::new(shared_source(&file, sharing));
        assert_eq!(lines.next().unwrap(), Some(&long_line()[..]));
        let start = long_line().len() as u64 + 1;
        std::os::unix::fs::FileExt::write_all_at(&file, &b"abc\n".repeat(rows), start).unwrap();
        file.set_len(start + 4 * rows as u64).unwrap();
        while let Some(line) = lines.next().unwrap() {
            assert_eq!(line, b"abc");
        }
        assert_eq!(lines.number(), rows + 2);
    }
}

#[test]
fn only_a_large_file_that_is_read_on_is_read_ahead() {
    let sharing = Sharing { block: 8, lead: 8, after: 32, least_rest: 100, helpers: Some(1) };
    for (len, reads, is_shared) in [(131, 2, false), (132, 1, false), (132, 2, true)] {
        let mut source = shared_source(&file_of(&vec![b'.'; len]), sharing);
        for _ in 0..reads {
            assert_eq!(source.read(&mut [0; 16]).unwrap(), 16);
        }
        assert_eq!(source.read_ahead().is_some(), is_shared, "{len} {reads}");
    }
}
