//! Any arguments with any input end in 0, 1 or 2, and in messages of one line.
//!
//! Most cases are sound, since a command line that is refused never reaches the code that does the work.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use bstr::BString;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::formats::{FORMATS, Format};
use crate::support::{assert_every_tool_is_among, finish, run, tool};
use crate::testing::check_cases;

#[derive(Debug)]
struct Tool {
    name: &'static str,
    /// Arguments that set it to work, a line for each mode. `{a}` and `{b}` are the cells of the board, `{set}` is
    /// both, and `other` is a file with another board.
    modes: &'static [&'static str],
    /// The options that go with only some modes. A sound case adds any option of the help but these.
    particular: &'static str,
    /// What it reads, if not a board.
    input: Option<&'static str>,
}

const TOOLS: &[Tool] = &[
    Tool { name: "damier-decode", modes: &["", "--size-only", "--no-size"], particular: "--size-only", input: None },
    Tool { name: "damier-setup", modes: &["--prefix written"], particular: "", input: Some("") },
    Tool {
        name: "gridcheck",
        modes: &[
            "",
            "--to json --header",
            "--allow {a}",
            "--walls {a} --enclosed {b} --connected {b} --diagonal",
            "--border {b} --same-count {a} --same-count {b}",
        ],
        particular: "--lines --mend --same-count --walls --diagonal --to --header --with-filename --no-filename",
        input: None,
    },
    Tool {
        name: "gridcut",
        modes: &[
            "",
            "--rows 1.. --cols ..-1",
            "--box 0,0,2,1",
            "--trim --empty {b}",
            "--tiles 2",
            "--board 1 --keep-notes",
        ],
        particular: "--rows --cols --box --empty --tiles --keep-notes",
        input: None,
    },
    Tool {
        name: "griddiff",
        modes: &["other -", "-c other -", "--show other -", "--exact other -"],
        particular: "--ignore-case --count --show --exact --to --header",
        input: None,
    },
    Tool {
        name: "gridfind",
        modes: &[
            "{a}",
            "-v -e {a}",
            "-c {b}",
            "--show {a}",
            "{a} --near {b}=1.. --outside {b}",
            "-w {a} --directions e,n",
            "-p {a}/? --rotate --reflect --wrap",
            "--cells -f other --any {b}",
            "-l -0 {a}",
        ],
        particular: "--find --invert --word --word-file --directions --pattern --pattern-file --any --near --beside \
                     --outside --fixed --rotate --reflect --wrap --list-files --null --count --cells --show",
        input: None,
    },
    Tool { name: "gridflip", modes: &["cw", "lr", "tb", "transpose", "canonical"], particular: "", input: None },
    Tool {
        name: "gridgame",
        modes: &["", "3x5", "--mark O", "--inline a,b,c\\nd,e,f\\ng,h,i --from csv"],
        particular: "--mark --marks --onto --inline --from --delimiter --bytes --numeric --labels --split --comment \
                     --skip --strip --ragged --strict",
        input: Some("1, 2\n2, 1\nq\n"),
    },
    Tool {
        name: "gridgen",
        modes: &["random 3 --seed 1 --weights 1,3 --symbols O.", "identity 2x3 --offset 1", "fill 2 3"],
        particular: "--symbols --offset --weights --seed",
        input: Some(""),
    },
    Tool {
        name: "gridpaste",
        modes: &["- other", "--across 1 --gap 1 - other", "--onto other --at 1,1 --clip --empty {b}"],
        particular: "--onto --at --clip --empty",
        input: None,
    },
    Tool {
        name: "gridpath",
        modes: &[
            "-s {a} --walls {b} --within 3",
            "-s {a} --on {a} --farthest",
            "-s {a} -g {b} --walls Z --length --octile",
            "-s {a} -g {b} --walls Z --mark {a} --diagonal",
        ],
        particular: "--goal --pairs --within --farthest --length --mark --walls --on --straight --diagonal --octile \
                     --weighted --to --header",
        input: None,
    },
    Tool {
        name: "gridregions",
        modes: &["", "--on {a} -c", "--walls {a} --cells", "--empty {b}"],
        particular: "--on --walls --empty --count --cells",
        input: None,
    },
    Tool {
        name: "gridsub",
        modes: &[
            "{a} {b} --beside {b}=1.. --outside {b}",
            "{a}/? ?/{a} --rotate --reflect --wrap",
            "{b} {a} --repeat -c --header",
            "--life B3/S23 --symbols {set} --passes 2",
        ],
        particular: "--rule --rule-file --life --symbols --near --beside --outside --fixed --rotate --reflect --passes \
                     --then --settle --cycle --repeat --header --with-filename --no-filename",
        input: None,
    },
    Tool {
        name: "gridview",
        modes: &["", "--png - --scale 2", "--palette {a}=red --color always"],
        particular: "--highlight --palette --png --scale",
        input: None,
    },
    Tool {
        name: "rr-render",
        modes: &["", "5", "--fit", "3 1,1:A", "--onto other --clip --at 0,1"],
        particular: "--records --onto --fit --at --from --bytes --ragged --strip",
        input: Some("1\t1\tA\n2\t1\tB\n"),
    },
];

/// The options of any tool that would replace the input, misread it, or keep the tool from its work.
const UNSOUND: &str = "--help --version --quiet --inline --in-place --from --delimiter --bytes --numeric \
    --labels --under-labels --address --skip --comment";

/// What bad files and bad values are made of.
const JUNK: &[&str] = &[
    "#",
    ".",
    "@",
    " ",
    "\n",
    "\n",
    "\r",
    "\t",
    ",",
    ";",
    "\"",
    "[",
    "]",
    "1",
    "-",
    "\\",
    "?",
    "/",
    "=",
    ":",
    "é",
    "\u{301}",
    "\x1b",
    "#size 2 2 ",
    "type octile\nheight 1\nwidth 1\nmap\n",
    "[[1,",
];

/// Fewer than `most` pieces of junk, with now and then any byte that an argument can hold.
fn junk(most: usize) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![12 => select(JUNK).prop_map(Vec::from), 1 => (1..=255u8).prop_map(|byte| vec![byte])];
    vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

/// An option as the help shows it.
struct Listed {
    name: String,
    /// The name of its value, if it takes one.
    value: Option<String>,
}

/// A tool's options, sorted, so that the layout of the help does not change the cases.
fn options_in_help(name: &str) -> Vec<Listed> {
    let mut options = BTreeMap::new();
    for line in run(&[name, "--help"], "").clean().lines() {
        // An option's line starts with `    -x, --long`, or with as many spaces before `--long`.
        let Some((short, rest)) = line.split_at_checked(8) else { continue };
        if short.starts_with("    ") && rest.starts_with("--") {
            let spelling = rest.split(' ').next().unwrap();
            match spelling.split_once('=') {
                Some((name, value)) => options.insert(name.to_owned(), Some(value.trim_matches(['<', '>']).to_owned())),
                None => options.insert(spelling.to_owned(), None),
            };
        }
    }
    assert!(options.contains_key("--help"), "the options of {name} were not found in its help");
    options.into_iter().map(|(name, value)| Listed { name, value }).collect()
}

/// Good values, by the name that the help gives them.
fn sound_values<'a>(value: &'a str, format: &Format) -> Vec<&'a str> {
    match value {
        "N" | "K" => vec!["1", "2"],
        "FORMAT" => vec![format.name, "json", "csv"],
        "RANGE" => vec!["1", "1..", "..2"],
        "LIST" => vec!["1"],
        "ROW,COL" | "PLACE" => vec!["1,1"],
        "BOX" => vec!["1,1,1,1"],
        "SIZE" => vec!["1", "2", "2x3"],
        "FILE" => vec!["other"],
        "DIR" => vec!["written"],
        "SET=RANGE" | "SET=N" => vec!["{a}=1", "{b}=2"],
        _ if value.contains('|') => value.split('|').collect(),
        _ => vec!["{a}", "{b}"],
    }
}

/// Values at the edges, and likely mistakes.
fn risky_values(value: &str) -> Vec<&'static str> {
    match value {
        "N" | "K" => vec!["0", "18446744073709551615", "-9223372036854775808"],
        "FORMAT" => FORMATS.iter().map(|format| format.name).collect(),
        "RANGE" | "LIST" => vec!["0", "-2..", "..-1", "1..9223372036854775807", "-9223372036854775808..1"],
        "ROW,COL" | "PLACE" => vec!["0,0", "-1,0", "2305843009213693950,1"],
        "BOX" => vec!["0,0,0,0", "1,1,9223372036854775807,2"],
        "SIZE" => vec!["0", "1x0", "2x"],
        "FILE" => vec!["other", "-", "."],
        "DIR" => vec!["other"],
        "STYLE" => vec!["sheet", "well", "chess", "go"],
        "SET=RANGE" | "SET=N" => vec!["#=1", "=..0", ".=9223372036854775807"],
        _ => vec!["#", ".", " ", ",", "", "#.", "2", "always", "#?/?#", "[^#]", "#=red", "e,n"],
    }
}

/// An option to add to a command line.
#[derive(Debug, Clone)]
struct Pick {
    option: Index,
    value: Index,
    /// In place of a risky value.
    junk: Option<Vec<u8>>,
}

#[derive(Debug)]
struct Case {
    tool: &'static Tool,
    mode: Index,
    format: &'static Format,
    places: Vec<Vec<bool>>,
    sound_picks: Vec<Pick>,
    risky_picks: Vec<Pick>,
    /// In place of the input and the other file.
    junk_files: Option<[Vec<u8>; 2]>,
}

fn case() -> impl Strategy<Value = Case> {
    let pick = || {
        let junk = option::weighted(0.25, junk(5));
        (any::<Index>(), any::<Index>(), junk).prop_map(|(option, value, junk)| Pick { option, value, junk })
    };
    let places = (2..7usize).prop_flat_map(|cols| vec(vec(any::<bool>(), cols), 2..6));
    let risky_picks = prop_oneof![3 => Just(Vec::new()), 1 => vec(pick(), 1..4)];
    let junk_files = option::weighted(0.15, [junk(30), junk(12)]);
    (0..TOOLS.len(), any::<Index>(), 0..FORMATS.len(), places, vec(pick(), 0..4), risky_picks, junk_files).prop_map(
        |(tool, mode, format, mut places, sound_picks, risky_picks, junk_files)| {
            // Every board has both cells.
            places[0][0] = true;
            places[0][1] = false;
            Case { tool: &TOOLS[tool], mode, format: &FORMATS[format], places, sound_picks, risky_picks, junk_files }
        },
    )
}

impl Case {
    fn arguments(&self, options: &[Listed]) -> Vec<OsString> {
        let [a, b] = self.format.cells;
        let set = if a.chars().count() > 1 { format!("{a},{b}") } else { format!("{a}{b}") };
        let with_cells = |word: &str| OsString::from(word.replace("{a}", a).replace("{b}", b).replace("{set}", &set));
        let mut words: Vec<OsString> = self.mode.get(self.tool.modes).split_whitespace().map(with_cells).collect();
        if self.tool.input.is_none() {
            words.extend(["--from".into(), self.format.name.into()]);
        }

        let left_out: Vec<&str> = UNSOUND.split(' ').chain(self.tool.particular.split(' ')).collect();
        let sound: Vec<&Listed> = options.iter().filter(|option| !left_out.contains(&&option.name[..])).collect();
        for pick in &self.sound_picks {
            let option = pick.option.get(&sound);
            words.push(option.name.clone().into());
            if let Some(value) = &option.value {
                words.push(with_cells(pick.value.get::<&str>(&sound_values(value, self.format))));
            }
        }

        for pick in &self.risky_picks {
            let option = pick.option.get(options);
            words.push(option.name.clone().into());
            let Some(value) = &option.value else { continue };
            // A path of junk could have a tool write outside the test's folder.
            let is_path = value == "FILE" || value == "DIR";
            words.push(match &pick.junk {
                Some(junk) if !is_path => OsString::from_vec(junk.clone()),
                _ => pick.value.get(&risky_values(value)).into(),
            });
        }
        words
    }

    /// The standard input, and the file `other`.
    fn files(&self, others: &BTreeMap<&str, BString>) -> [Vec<u8>; 2] {
        if let Some(junk) = &self.junk_files {
            return junk.clone();
        }
        let input = self.tool.input.map_or_else(|| self.format.file_of(&self.places), BString::from);
        [input.into(), others[self.format.name].clone().into()]
    }
}

#[test]
fn nothing_panics() {
    assert_every_tool_is_among(TOOLS.iter().map(|tool| tool.name));
    let options: BTreeMap<_, _> = TOOLS.iter().map(|tool| (tool.name, options_in_help(tool.name))).collect();
    let corner = [vec![true, true], vec![false, true]];
    let others = FORMATS.iter().map(|format| (format.name, format.file_of(&corner))).collect();
    let tools_at_work = RefCell::new(Vec::new());
    let formats_read = RefCell::new(BTreeSet::new());

    check_cases(600, 65, case(), |case| {
        let name = case.tool.name;
        let words = case.arguments(&options[name]);
        let [input, other] = case.files(&others);
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("other"), other).unwrap();
        let ran = finish(tool(name).args(&words).current_dir(&folder), input);

        let is_explained = ran.status == Some(2) && !ran.stderr.is_empty();
        let has_answered = matches!(ran.status, Some(0 | 1));
        assert!((has_answered || is_explained) && ran.has_only_messages_of(name), "{name} {words:?} {ran:?}");

        let is_about_itself = words.iter().any(|word| word == "--help" || word == "--version");
        let has_worked = has_answered && !ran.stdout.is_empty() && !is_about_itself;
        if has_worked {
            tools_at_work.borrow_mut().push(name);
        }
        if has_worked && case.tool.input.is_none() && case.junk_files.is_none() {
            formats_read.borrow_mut().insert(case.format.name);
        }
        has_worked
    });

    for tool in TOOLS {
        let times = tools_at_work.borrow().iter().filter(|&&name| name == tool.name).count();
        assert!(times >= 12, "{} did work only {times} times", tool.name);
    }
    assert_eq!(formats_read.borrow().len(), FORMATS.len(), "only {:?} were read", formats_read.borrow());
}
