//! A test for each transcript in `tests/golden`.

use crate::support::{files_in, project};
use crate::transcript;

fn check(name: &str) {
    let text = std::fs::read_to_string(project(&format!("tests/golden/{name}.t"))).unwrap();
    assert!(transcript::check(name, &text, tempfile::tempdir().unwrap().path()) > 0);
}

macro_rules! transcripts {
    ($($name:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(
            #[test]
            fn $name() {
                check(stringify!($name));
            }
        )*
    };
}

transcripts! {
    arguments
    boxed
    checking
    chess
    collections
    composing
    drawing
    edges_io
    edges_tools
    formats
    guards
    help
    in_place
    inferring
    labels
    life
    lists
    matrices
    misreading
    numbers
    objects
    path
    rasters
    reading
    records
    remedies
    rules
    safety
    screens
    slips
    splicing
    stages
    tables
    writing
}

#[test]
fn every_file_has_its_test() {
    for path in files_in(&project("tests/golden")) {
        assert!(NAMES.contains(&path.file_stem().unwrap().to_str().unwrap()), "{path:?} is not in the list");
    }
}
