//! What the unit tests and the tests in `tests/tools` share.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 400, ..Config::default() }
}

/// Runs `test` on so many seeded cases. It answers whether its case did real work, such as finding a match or not being
/// refused, and at least `least_percent` of them must have: a test whose cases all end early proves nothing.
#[track_caller]
pub fn check_cases<S: Strategy>(cases: u32, least_percent: u32, strategy: S, test: impl Fn(S::Value) -> bool) {
    let (config, worked) = (seeded(cases), Cell::new(0));
    let cases = config.cases;
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        worked.set(worked.get() + u32::from(test(case)));
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
    assert!(100 * worked.get() >= least_percent * cases, "only {} of {cases} cases did real work", worked.get());
}

/// Fewer than `most` of these pieces in a row, with now and then any byte among them.
pub fn text_of(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![30 => select(pieces).prop_map(Vec::from), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}
