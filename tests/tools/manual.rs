//! The manual and `--help` against the tools.

use std::fs::read_to_string;

use crate::support::{files_in, project, run, script, tool_names};
use crate::transcript;

/// The options that a tool's `--help` lists, with their dashes.
pub fn options_of(tool: &str) -> Vec<String> {
    let help = run(&[tool, "--help"], "").clean();
    let lines = help.lines().filter(|line| line.starts_with("    -") || line.starts_with("        --"));
    let names = lines.flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')));
    let names = names.map(|name| name.split([',', '=']).next().unwrap());
    let options: Vec<String> =
        names.filter(|name| !["-h", "--help", "--version"].contains(name)).map(Into::into).collect();
    assert!(options.len() >= 2, "{tool}");
    options
}

/// The options that a page names with `Fl`, with their dashes.
fn options_in(page: &str) -> Vec<String> {
    let words: Vec<&str> = page.split_whitespace().collect();
    words
        .windows(2)
        .filter(|pair| pair[0].trim_start_matches('.') == "Fl")
        .map(|pair| format!("-{}", pair[1]))
        .collect()
}

#[test]
fn each_option_is_in_its_page_and_each_one_there_exists() {
    // What several tools share is described once.
    let shared = read_to_string(project("man/man5/damier-board.5")).unwrap();
    let shared = options_in(&shared.lines().filter(|line| line.starts_with(".It Fl")).collect::<Vec<_>>().join(" "));
    for tool in tool_names() {
        let (real, named) =
            (options_of(&tool), options_in(&read_to_string(project(&format!("man/man1/{tool}.1"))).unwrap()));
        let missing = real.iter().find(|option| !named.contains(option) && !shared.contains(option));
        assert_eq!(missing, None, "missing from the page of {tool}");
        assert_eq!(named.iter().find(|option| !real.contains(option)), None, "no option of {tool}");
    }
}

#[test]
fn each_tool_is_in_the_tour_and_the_readme() {
    let [tour, readme] = ["man/man7/damier.7", "README.md"].map(|path| read_to_string(project(path)).unwrap());
    for tool in tool_names() {
        assert!(tour.contains(&format!(".It Xr {tool} 1")) && readme.contains(&format!("| `{tool}`")), "{tool}");
    }
}

#[test]
fn examples_in_the_pages_print_what_they_show() {
    for path in files_in(&project("man")).iter().filter(|path| path.extension().is_some_and(|end| end != "png")) {
        let page = read_to_string(path).unwrap();
        let blocks = page
            .split(".Bd -literal")
            .skip(1)
            .map(|rest| rest.split_once('\n').unwrap().1.split_once(".Ed\n").unwrap().0);
        let text = blocks.collect::<String>().replace("\\&", "").replace("\\e", "\\");
        assert!(
            transcript::check(&path.display().to_string(), &text, tempfile::tempdir().unwrap().path()) > 0,
            "{path:?}"
        );
    }
}

/// The rows of the table that follows `intro` in damier-board(5), as the texts of their literal cells.
fn table_of_examples(intro: &str) -> Vec<Vec<String>> {
    let page = read_to_string(project("man/man5/damier-board.5")).unwrap();
    let table = page.split_once(intro).unwrap().1.split_once(".El").unwrap().0;
    let table = table.replace("\\&", "").replace("\\(ga", "`").replace("\\e", "\\");
    let literals = |row: &str| row.split(" Ta ").filter_map(|cell| cell.strip_prefix("Li ")).map(Into::into).collect();
    let rows = table.lines().filter_map(|line| line.strip_prefix(".It ")).map(literals);
    rows.filter(|row: &Vec<String>| !row.is_empty()).collect()
}

#[test]
fn each_file_that_needs_no_option_is_the_same_board() {
    let table = table_of_examples("Each of these is read as the same board");
    assert!(table.len() > 10);
    for file in table.iter().map(|row| &row[0]) {
        let cells = script(&format!("printf '{file}\\n' | gridfind -v X | cut -f3 | paste -s -d ' ' -")).clean();
        let size = script(&format!("printf '{file}\\n' | damier-decode --size-only | cut -f1,2")).clean();
        assert_eq!((&cells[..], &size[..]), ("1 2 3 4\n", "2\t2\n"), "{file}");
    }
}

#[test]
fn each_file_that_is_refused_is_read_with_the_answer_that_its_message_names() {
    let table = table_of_examples(".Ss What is refused");
    assert!(table.len() > 4);
    for row in table {
        let [file, answer] = &row[..] else { panic!("{row:?}") };
        let refused = script(&format!("printf '{file}\\n' | damier-decode"));
        let option = answer.split(' ').next().unwrap();
        assert!(refused.status == Some(2) && refused.stderr.contains(option), "{file}: {refused:?}");
        script(&format!("printf '{file}\\n' | damier-decode {answer}")).clean();
    }
}

#[test]
fn examples_in_the_readme_print_what_they_show_and_make_its_picture() {
    let readme = read_to_string(project("README.md")).unwrap();
    let text: String = readme.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    // Cargo must not replace the binaries under the other tests. `.ci/run` runs the commands that need it.
    let text = text.replace("cargo run -q --release --bin rr-render --", "rr-render");
    let folder = tempfile::tempdir().unwrap();
    assert!(transcript::check("README.md", &text, folder.path()) > 0);
    assert!(crate::view::picture(&folder.path().join("cave.png")) == crate::view::picture(&project("man/cave.png")));
}

#[test]
fn help_is_short_and_its_example_runs() {
    for tool in tool_names() {
        let help = run(&[tool.as_str(), "--help"], "").clean();
        assert_eq!(run(&[tool.as_str(), "-h"], "").clean(), help);
        assert!(help.lines().count() <= 72 && help.lines().all(|line| line.len() <= 82), "{help}");
        let example = help.split_once("Example:\n").unwrap().1.lines().next().unwrap();
        script(example).clean();
        assert_eq!(run(&[tool.as_str(), "--version"], "").clean(), format!("{tool} {}\n", env!("CARGO_PKG_VERSION")));
    }
}
