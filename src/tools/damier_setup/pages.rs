//! The manual, embedded, since `cargo install` copies only programs.

/// Every file that we install has this in a comment, and no file without it is replaced or removed.
pub const MARK: &str = "Part of damier.";

/// A file to install, by its path under `share`.
pub struct Asset {
    pub path: String,
    pub text: String,
}

/// A page of the manual, by its path under `man`.
pub struct ManPage {
    pub path: &'static str,
    pub text: &'static str,
}

/// The [`ManPage`] whose path has these parts.
macro_rules! page {
    ($($part:literal),*) => {
        $crate::tools::damier_setup::pages::ManPage {
            path: concat!($($part),*),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/man/", $($part),*)),
        }
    };
}
pub(crate) use page;

/// The pages that are about all tools.
const SHARED: &[ManPage] = &[page!("man5/damier-board.5"), page!("man5/damier-formats.5"), page!("man7/damier.7")];

/// The pages of the tools, and the shared ones.
pub fn assets(of_tools: &'static [ManPage]) -> impl Iterator<Item = Asset> {
    of_tools.iter().chain(SHARED).map(|page| Asset { path: format!("man/{}", page.path), text: page.text.into() })
}
