//! One module for each tool: its options, and the loop that joins input, an operation and output.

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

use damier_setup::pages::{ManPage, page};

use crate::cli::{self, About, OptionTable, Tool};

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
        const PAGES: &[ManPage] = &[$(page!("man1/", $page, ".1")),*];

        /// Each tool with its options.
        fn catalogue() -> Vec<(About, OptionTable)> {
            vec![$(($name::$tool::ABOUT, OptionTable::of::<$name::$tool>().0)),*]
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
    use std::collections::BTreeMap;

    #[test]
    fn a_name_has_one_form_in_all_tools() {
        let mut forms = BTreeMap::new();
        for (about, table) in super::catalogue() {
            for spec in table.specs() {
                let form = (spec.short, spec.value.is_some(), spec.repeats);
                assert_eq!(*forms.entry(spec.long).or_insert(form), form, "{} --{}", about.name, spec.long);
            }
        }
        assert!(forms.len() > 100);
    }
}
