//! One module a tool: its options, and the lines that join input, an operation and output.

mod damier_decode;
mod damier_setup;
mod gridcheck;
mod gridcut;
mod griddiff;
mod gridfind;
mod gridflip;
mod gridgame;
mod gridgen;
mod gridregions;
mod gridsub;
mod gridview;
mod rr_render;

use std::process::ExitCode;

use crate::cli::{self, About, Options, Spec, Tool};

/// Gives each tool its entry point, and lists it for `damier-setup`.
macro_rules! tools {
    ($($name:ident: $tool:ident,)*) => {
        $(
            pub fn $name() -> ExitCode {
                cli::main::<$name::$tool>()
            }
        )*

        fn catalogue() -> Vec<(About, Vec<Spec>)> {
            vec![$(($name::$tool::ABOUT, $name::$tool::specs())),*]
        }
    };
}

tools! {
    damier_decode: Decode,
    damier_setup: Setup,
    gridcheck: Check,
    gridcut: Cut,
    griddiff: Diff,
    gridfind: Find,
    gridflip: Flip,
    gridgame: Game,
    gridgen: Generate,
    gridregions: Regions,
    gridsub: Substitute,
    gridview: Viewer,
    rr_render: Render,
}
