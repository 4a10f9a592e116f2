//! A tool's `--help`, from its table of options.

use super::About;
use super::table::{OptionTable, Spec};

const LINE_COLUMNS: usize = 80;
const INDENT: usize = 4;
/// The longest usage that descriptions are aligned to. A longer one does not push them to the right.
const LONGEST_ALIGNED_USAGE: usize = 24;

/// A tool's `--help`.
pub fn help(about: &About, table: &OptionTable) -> String {
    let About { name, summary, usage: forms, details, example, .. } = about;
    let forms = Vec::from_iter(forms.iter().map(|form| format!("{name} {form}"))).join("\n   or: ");
    let mut help = format!("{name} - {summary}\n\nUsage: {forms}\n\n{details}\n");
    let lengths = table.specs().map(|spec| usage(spec).len());
    let width = lengths.filter(|&len| len <= LONGEST_ALIGNED_USAGE).max().unwrap_or(0);
    for (heading, section) in [("Options", &table.general), ("Output", &table.output), ("Input", &table.input)] {
        if !section.0.is_empty() {
            help += &format!("\n{heading}:\n");
        }
        help.extend(section.0.iter().map(|spec| entry(spec, width)));
    }
    help + &format!("\nExample:\n  {example}\n\nSee man {name}, man damier, man damier-board and man damier-formats.\n")
}

/// An option's usage, as in `-m, --max-count=N`. A value that is not one upper-case word stands in angle brackets.
fn usage(spec: &Spec) -> String {
    let short = spec.short.map_or("    ".into(), |short| format!("-{short}, "));
    match spec.value {
        None => format!("{short}--{}", spec.long),
        Some(word) if word.bytes().all(|byte| byte.is_ascii_uppercase()) => format!("{short}--{}={word}", spec.long),
        Some(value) => format!("{short}--{}=<{value}>", spec.long),
    }
}

/// The lines for one option, whose usage is padded to `width`.
fn entry(spec: &Spec, width: usize) -> String {
    let (mut lines, mut line) = (String::new(), format!("{:INDENT$}{:width$} ", "", usage(spec)));
    for word in spec.help.split(' ') {
        if line.len() + 1 + word.len() > LINE_COLUMNS {
            lines += &(line + "\n");
            line = " ".repeat(INDENT + width + 1);
        }
        line += &format!(" {word}");
    }
    lines + &line + "\n"
}
