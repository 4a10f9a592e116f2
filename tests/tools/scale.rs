//! Memory under a cap, and the limits. Speed belongs to `tests/bench`.
#![cfg(target_os = "linux")]

use crate::support::{Ran, script};

/// Runs `command` on what `source` prints, with 48 MB of address space.
fn capped(source: &str, command: &str) -> Ran {
    script(&format!("{source} 2>&- | (ulimit -v 48000; {command})"))
}

#[test]
fn streaming_tools_hold_less_than_the_board() {
    for (command, wanted) in [
        ("damier-decode --empty 0 | tail -n 1", "#size 8000 8000 0"),
        ("gridfind -c -w 11", "7999"),
        ("gridsub 1/0 0/2 | gridfind -c 2", "7999"),
        ("gridflip none | gridcut --cols 1.. | gridfind -c 1", "7999"),
        ("gridregions -c --diagonal", "2"),
        ("gridcheck --rectangular --allow 01 --expect 1=8000; echo $?", "0"),
        ("gridfind 1 | rr-render --fill 0 | gridfind -c 0", "63992000"),
    ] {
        assert_eq!(capped("gridgen identity 8000", command).clean().trim_end(), wanted, "{command}");
    }
}

#[test]
fn a_stream_of_distinct_words_takes_bounded_memory_and_stays_right() {
    let source = "seq -f 'word-%020.0f,x' 700000";
    let [before, last] = [699_999, 700_000].map(|number| format!("word-{number:020}"));
    for (command, wanted) in [
        ("damier-decode -d, --empty x | tail -n 2 | head -n 1".to_owned(), format!("699999\t0\t{last}")),
        (format!("gridfind -d, --cells -p {before}/{last} | tail -n 1"), format!("699999\t0\t{last}")),
        ("gridsub -d, '?,x/?,x' '?,yy/?,?' | tail -n 2 | head -n 1".into(), format!("{before},yy")),
        ("gridregions -d, -c".into(), "700001".into()),
    ] {
        assert_eq!(capped(source, &command).clean().trim_end(), wanted, "{command}");
    }
}

#[test]
fn a_raster_with_no_line_for_no_data_streams() {
    let header = "ncols 2\\nnrows 700000\\nxllcorner 0\\nyllcorner 0\\ncellsize 1\\n";
    let source = format!("(printf '{header}'; seq -f '1%020.0f 0.5' 700000)");
    for command in ["gridcut --cols 0", "gridsub 0.5 7 | gridcut --cols 0"] {
        let last = capped(&source, &format!("{command} | tail -n 1")).clean();
        assert_eq!(last, "100000000000000700000.0\n", "{command}");
    }
}

#[test]
fn short_rows_take_only_their_own_cells() {
    let source = "(gridgen fill 1x200000; gridgen fill 200000x1)";
    assert_eq!(capped(source, "gridflip transpose --ragged | wc -c").clean().trim(), "600000");
    assert_eq!(capped(source, "gridfind --ragged --wrap -c -p ../..").clean(), "0\n");
}

#[test]
fn many_objects_take_no_more_than_their_board() {
    assert_eq!(capped("gridgen checkerboard 1800 | damier-decode", "rr-render | gridfind -c X").clean(), "1620000\n");
}

#[test]
fn refused_memory_is_an_error_that_says_so() {
    for command in [
        "gridflip cw",
        "gridview",
        "gridcut --trim",
        "gridregions --cells",
        "gridfind --wrap -w ab",
        "gridsub --repeat a b",
    ] {
        let ran = capped("gridgen fill 10000", command);
        assert!(
            ran.status == Some(2) && ran.stdout.is_empty() && ran.stderr.contains("out of memory"),
            "{command}: {ran:?}"
        );
    }
}

#[test]
fn a_line_may_reach_its_limit_but_not_pass_it() {
    let line = |bytes: usize| script(&format!("head -c {bytes} /dev/zero | damier-decode --bytes --size-only"));
    assert_eq!(line(1 << 28).clean(), "1\t268435456\n");
    assert_eq!(
        line((1 << 28) + 1).stderr,
        "damier-decode: -:1: the line passes the limit of 256 MiB; check that this is a text file\n"
    );
}

#[test]
fn a_hundred_thousand_operands_are_all_used() {
    assert_eq!(script("rr-render 1000 $(seq -f %.0f:F 100000) | gridfind -c F").clean(), "100000\n");
    assert_eq!(script("gridfind -d, --inline 1,50000 -c $(seq -f -e%.0f 50000)").clean(), "2\n");
}

#[test]
fn odd_inputs_under_the_cap_end_in_an_answer_or_a_message() {
    for (source, command) in [
        ("yes '(1,1,\"a\"),' | head -n 400000 | tr -d '\\n' | sed 's/.*/[&]/'", "rr-render"),
        ("yes '\u{301}' | head -n 4000000 | tr -d '\\n'", "damier-decode"),
        ("(echo '#'; yes ' ' | head -n 3000000 | sed G; echo '#')", "gridflip none --comment ' '"),
        ("yes a, | head -n 4000000 | tr -d '\\n'", "rr-render"),
        ("head -c 15000000 /dev/zero", "gridflip none --bytes -d,"),
    ] {
        let ran = script(&format!("({source}) 2>&- | (ulimit -v 48000; {command} >/dev/null)"));
        assert!(
            ran.status == Some(0) || ran.status == Some(2) && ran.stderr.contains("out of memory"),
            "{source}: {ran:?}"
        );
    }
}

#[test]
fn regions_that_wait_behind_a_border_take_little_memory() {
    let source = "gridgen checkerboard 1200 | sed 's/^/#/'";
    assert_eq!(capped(source, "gridregions | wc -l").clean().trim(), "1440001");
}

#[test]
fn a_file_that_is_read_on_several_cores_gives_what_a_pipe_gives() {
    let folder = tempfile::tempdir().unwrap();
    let ran = script(&format!(
        "cd {:?} && (gridgen identity 6000; echo 1) > big && gridfind 1 < big > of-file
         cat big | gridfind 1 | cmp - of-file && tail -n 2 of-file",
        folder.path()
    ));
    assert_eq!(ran.clean(), "5999\t5999\t1\n6000\t0\t1\n");
}
