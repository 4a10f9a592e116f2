//! Environment variables that let a test reach, on a small input, what otherwise takes a large one or another machine.

use std::fs::File;
use std::io::Write;

/// `DAMIER_RENEW=always`: the palette is renewed at every chance.
pub fn renews_always() -> bool {
    std::env::var_os("DAMIER_RENEW").is_some_and(|value| value == "always")
}

/// `DAMIER_SIMD=fallback`: the kernels use no vector instructions.
pub fn forbids_simd() -> bool {
    std::env::var_os("DAMIER_SIMD").is_some_and(|value| value == "fallback")
}

/// Appends a line to the file that `DAMIER_TRACE` names, if that exists. Neither hook changes a result, so this is how
/// a test sees that one took effect.
#[cold]
pub fn trace(event: &str) {
    if let Some(path) = std::env::var_os("DAMIER_TRACE")
        && let Ok(mut file) = File::options().append(true).open(path)
    {
        let _ = file.write_all(format!("{event}\n").as_bytes());
    }
}
