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
mod gridpaste;
mod gridpath;
mod gridregions;
mod gridsub;
mod gridview;
mod rr_render;

use std::process::ExitCode;

use crate::cli::pages::Page;
use crate::cli::{self, About, Tool};

pub use crate::memory::Allocator;

/// The whole of a file in `src/bin`. The allocator is set here so that the library imposes none on its users.
#[doc(hidden)]
#[macro_export]
macro_rules! main {
    ($tool:ident) => {
        #[global_allocator]
        static ALLOCATOR: $crate::tools::Allocator = $crate::tools::Allocator {
            out_of_memory: concat!(
                env!("CARGO_BIN_NAME"),
                ": out of memory; allow more, or work on a part of the board\n"
            ),
        };

        fn main() -> std::process::ExitCode {
            $crate::tools::$tool()
        }
    };
}

/// The one list of tools. It gives each its entry point, and `damier-setup` its page and its completions.
macro_rules! tools {
    ($($name:ident: $tool:ident, $page:literal;)*) => {
        $(
            /// Runs the tool of this name on the command line.
            pub fn $name() -> ExitCode {
                cli::main::<$name::$tool>()
            }
        )*

        /// The page of each tool.
        const PAGES: &[Page] = &[$(cli::pages::page!("man1/", $page, ".1")),*];

        /// Each tool with its help, in lines that are not wrapped.
        fn catalogue() -> Vec<(About, String)> {
            vec![$(($name::$tool::ABOUT, cli::help::<$name::$tool>(cli::UNWRAPPED))),*]
        }
    };
}

tools! {
    damier_decode: Decode, "damier-decode";
    damier_setup: Setup, "damier-setup";
    gridcheck: Check, "gridcheck";
    gridcut: Cut, "gridcut";
    griddiff: Diff, "griddiff";
    gridfind: Find, "gridfind";
    gridflip: Flip, "gridflip";
    gridgame: Game, "gridgame";
    gridgen: Generate, "gridgen";
    gridpaste: Paste, "gridpaste";
    gridpath: Paths, "gridpath";
    gridregions: Regions, "gridregions";
    gridsub: Substitute, "gridsub";
    gridview: Viewer, "gridview";
    rr_render: Render, "rr-render";
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::cli::arguments::{ADDING_UP, LAST_COUNTING, LONG_NAMES};
    use crate::cli::completions::Spec;

    #[test]
    fn the_pass_before_bpaf_knows_exactly_the_real_options() {
        let (mut valued, mut switches, mut shorts) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for (_, help) in super::catalogue() {
            for spec in Spec::all_in(&help) {
                let long = format!("--{}", spec.long);
                match spec.short {
                    Some(b'e') => valued.insert("-e".to_owned()),
                    Some(b'h') | None => false,
                    Some(short) => shorts.insert((short, long.clone())),
                };
                if spec.value.is_some() {
                    valued.insert(long)
                } else {
                    switches.insert(long)
                };
            }
        }
        let listed: Vec<String> = ADDING_UP.split(' ').chain(LAST_COUNTING.split(' ')).map(Into::into).collect();
        assert_eq!(valued, listed.iter().cloned().collect());
        assert_eq!(listed.len(), valued.len());
        assert!(valued.is_disjoint(&switches));
        assert_eq!(shorts, LONG_NAMES.map(|(short, long)| (short, long.to_owned())).into());
    }
}
