//! The source of random numbers for noise and for mazes.

use rand_pcg::Pcg64;

/// The random numbers of a seed, which are the same in every release: PCG XSL RR 128/64 on its reference stream.
pub(super) fn seeded_generator(seed: u64) -> Pcg64 {
    const STREAM: u128 = 0x0a02_bdbf_7bb3_c0a7_ac28_fa16_a64a_bf96;
    Pcg64::new(seed.into(), STREAM)
}
