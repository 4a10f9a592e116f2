//! Environment variables that let a test reach, on a small input, what otherwise takes a large one or another machine.
//!
//! Only a build with debug assertions looks at them.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;

#[inline]
fn variable(name: &str) -> Option<OsString> {
    if cfg!(debug_assertions) { std::env::var_os(name) } else { None }
}

/// `DAMIER_RENEW=always`: the palette is compacted at every chance.
#[inline]
pub fn compacts_always() -> bool {
    static IS_SET: LazyLock<bool> = LazyLock::new(|| variable("DAMIER_RENEW").is_some_and(|value| value == "always"));
    cfg!(debug_assertions) && *IS_SET
}

/// `DAMIER_DUPLICATES=soon`: look-ups pause after a few words, in the tools that allow duplicates.
#[inline]
pub fn gives_up_soon() -> bool {
    static IS_SET: LazyLock<bool> =
        LazyLock::new(|| variable("DAMIER_DUPLICATES").is_some_and(|value| value == "soon"));
    cfg!(debug_assertions) && *IS_SET
}

/// `DAMIER_DUPLICATES=never`: every cell goes through the palette's table, pixels too.
pub fn forbids_duplicates() -> bool {
    variable("DAMIER_DUPLICATES").is_some_and(|value| value == "never")
}

/// `DAMIER_SIMD=fallback`: the kernels use only the instructions that every processor of this kind has.
pub fn forbids_simd() -> bool {
    variable("DAMIER_SIMD").is_some_and(|value| value == "fallback")
}

/// Appends a line to the file that `DAMIER_TRACE` names, if that exists. No hook changes a result, so this is how
/// a test sees that one took effect.
#[cold]
pub fn trace(event: &str) {
    if let Some(path) = variable("DAMIER_TRACE")
        && let Ok(mut file) = File::options().append(true).open(path)
    {
        let _ = file.write_all(format!("{event}\n").as_bytes());
    }
}
