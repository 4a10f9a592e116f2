//! The manual, embedded, since `cargo install` copies only programs.

/// Every file that we install has this in a comment, and no file without it is replaced or removed.
pub const MARK: &str = "Part of damier.";

/// A file to install, by its path under `share`.
pub struct Asset {
    pub path: String,
    pub text: String,
}

macro_rules! pages {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../man/", $path)))),*]
    };
}

const PAGES: &[(&str, &str)] = pages![
    "man1/damier-decode.1",
    "man1/damier-setup.1",
    "man1/gridcheck.1",
    "man1/gridcut.1",
    "man1/griddiff.1",
    "man1/gridfind.1",
    "man1/gridflip.1",
    "man1/gridgame.1",
    "man1/gridgen.1",
    "man1/gridpaste.1",
    "man1/gridpath.1",
    "man1/gridregions.1",
    "man1/gridsub.1",
    "man1/gridview.1",
    "man1/rr-render.1",
    "man5/damier-board.5",
    "man7/damier.7",
];

/// All pages.
pub fn assets() -> impl Iterator<Item = Asset> {
    PAGES.iter().map(|(path, text)| Asset { path: format!("man/{path}"), text: (*text).into() })
}
