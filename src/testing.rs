//! What the unit tests and the tests in `tests/tools` share.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 400, ..Config::default() }
}

/// Fewer than `most` of these pieces in a row, with now and then any byte among them.
pub fn text_of(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![30 => select(pieces).prop_map(Vec::from), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}
