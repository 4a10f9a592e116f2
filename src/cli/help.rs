//! The text of `--help`. bpaf's own puts shared groups first and reflows examples.

use super::{About, Spec};

const HELP_COLUMN: usize = 26;

pub fn text(about: &About, specs: &[Spec]) -> String {
    let About { name, summary, usage, details, example, .. } = about;
    let mut lines = vec![format!("{name} - {summary}"), String::new()];
    for (index, form) in usage.iter().enumerate() {
        lines.push(format!("{:6} {name} {form}", if index == 0 { "Usage:" } else { "" }));
    }
    lines.push(format!("\n{details}"));
    for group in specs.chunk_by(|one, next| one.group == next.group) {
        lines.push(format!("\n{}:", group[0].group));
        for spec in group {
            let short = spec.short.map_or(String::new(), |short| format!("-{},", char::from(short)));
            let synopsis = format!("  {short:3} --{} {}", spec.long, spec.value.unwrap_or(""));
            lines.push(format!(
                "{:HELP_COLUMN$} {}",
                synopsis.trim_end(),
                spec.help.trim_start_matches("one of: ").replace(" | ", "|")
            ));
        }
    }
    lines.push(format!("\nExample:\n  {example}"));
    lines.push(format!("\nAlso: -h, --help, --version. See man {name} and man damier.\n"));
    lines.join("\n")
}
