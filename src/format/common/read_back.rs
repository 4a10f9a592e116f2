//! Holds each line that is written as a row against the reader's rules, and warns if it would be read otherwise.

use super::Once;
use super::frame::reads_as_blank;
use crate::board::CellKind;
use crate::error::Error;
use crate::format::{Boards, CellForm, Format, Layout, Page, Printing, Settings};

/// The checks for one output.
pub struct ReadBack {
    layout: Layout,
    /// `None` if the output is only for the eye.
    settings: Option<Settings>,
    last_width: Option<usize>,
    ends_in_blank: bool,
    blank_warning: Once,
    comment_warning: Once,
    strip_warning: Once,
    bytes_warning: Once,
}

impl ReadBack {
    /// For lines that are written as `printing` says.
    pub fn new(printing: &Printing) -> Self {
        Self {
            layout: printing.layout.clone(),
            settings: printing.read_back.clone(),
            last_width: None,
            ends_in_blank: false,
            blank_warning: Once::DUE,
            comment_warning: Once::DUE,
            strip_warning: Once::DUE,
            bytes_warning: Once::only_if(printing.layout.kind == CellKind::Characters),
        }
    }

    /// Whether a row of ASCII that is as wide as the one above it can still be misread.
    pub fn minds_every_row(&self) -> bool {
        self.settings.as_ref().is_some_and(|settings| settings.strip || !settings.comments.is_empty())
    }

    /// Checks the line of a row that has `width` cells.
    #[inline]
    pub fn row(&mut self, line: &[u8], width: usize, page: &mut Page<'_>) {
        let Some(settings) = &self.settings else { return };
        if page.is_at_start {
            self.first_line(line, settings, page);
        }
        if settings.is_comment(line) && self.comment_warning.fire() {
            let has_fields = matches!(self.layout.format.cells, CellForm::Fields(_));
            let remedy = if has_fields { "use --to json" } else { "use --to csv or --to json" };
            warn(page, "starts as a comment does, and will read back as a note", remedy);
        }
        let has_no_ink = line.first().is_none_or(|&byte| byte <= b' ');
        self.ends_in_blank = has_no_ink && reads_as_blank(line, self.last_width, &self.layout, settings);
        if !self.ends_in_blank {
            self.last_width = Some(width);
        }
        let loses_cells = width > 0 && (self.ends_in_blank || line.is_empty());
        if loses_cells || self.ends_in_blank && (page.row == 0 || settings.boards == Boards::Many) {
            self.warn_of_blank(page);
        } else if settings.stripped(line).len() < line.len() && self.strip_warning.fire() {
            warn(page, "ends in blanks, which will be dropped when it is read back", "use --to csv or --to json");
        }
    }

    /// Checks that a row with stray bytes is cut into as many cells as it has: two may make one character.
    pub fn stray_bytes(&mut self, line: &[u8], width: usize, page: &mut Page<'_>) {
        let may_have_joined = self.settings.is_some() && self.bytes_warning.is_due() && !line.is_ascii();
        if may_have_joined && CellKind::Characters.characters(line).count() != width && self.bytes_warning.fire() {
            warn(page, "has bytes that are not UTF-8 but will read back as one character", "use --bytes");
        }
    }

    /// Tells that a board has ended.
    pub fn end(&mut self, page: &mut Page<'_>) {
        if std::mem::take(&mut self.ends_in_blank) {
            self.warn_of_blank(page);
        }
    }

    fn warn_of_blank(&mut self, page: &mut Page<'_>) {
        if self.blank_warning.fire() {
            warn(
                page,
                "is a blank line, and will not read back as that row",
                "fill it with gridcut --pad 0, or use --to json",
            );
        }
    }

    /// The start of a file also says how the rest is read.
    #[cold]
    fn first_line(&self, line: &[u8], settings: &Settings, page: &mut Page<'_>) {
        let has_quotes = matches!(self.layout.format.cells, CellForm::Fields(_));
        if encoding_rs::Encoding::for_bom(line).is_some() {
            warn(page, "starts with a byte order mark, which will be dropped when it is read back", "use --to csv");
        } else if !has_quotes && memchr::memchr(b'\r', line).is_some() {
            warn(page, "has a CR in the first line, which will read back as a line end", "use --to csv");
        } else if settings.format.is_none()
            && let Some(format) = Format::of_first_line(line, settings)
            && format != self.layout.format
        {
            warn(
                page,
                &format!("starts as {} does", format.name),
                &format!("read it back with --from {}", self.layout.format.name),
            );
        }
    }
}

/// Warns of what a row that is being written does or is.
#[cold]
pub fn warn(page: &mut Page<'_>, fault: &str, remedy: &str) {
    page.warnings.push(Error::new(format!("a row of the output {fault}"), remedy));
}
