//! Static completions for bash, zsh and fish, made from the tools' own options. They run no tool and evaluate nothing
//! of the line being typed.

use std::path::Path;

use super::pages::{Asset, MARK};
use crate::cli::{About, OptionTable, OutputFormat, Spec};
use crate::format::FORMATS;
use crate::ops::search::Direction;
use crate::place::Address;

/// Where each shell's files go, under `share`.
const BASH_FOLDER: &str = "bash-completion/completions";
const ZSH_FOLDER: &str = "zsh/site-functions";
const FISH_FOLDER: &str = "fish/vendor_completions.d";

/// The words allowed as an option's value, if there is such a list.
fn choices(spec: &Spec) -> Vec<&'static str> {
    match spec.value {
        Some("FORMAT") if spec.long == "to" => OutputFormat::all().map(|format| format.name).collect(),
        Some("FORMAT") => FORMATS.iter().map(|format| format.name).collect(),
        Some("STYLE") => Address::ALL.map(|(name, _)| name).into(),
        Some("DIRECTIONS") => Direction::all().map(Direction::name).collect(),
        Some(value) if value.contains('|') => value.split('|').collect(),
        _ => Vec::new(),
    }
}

/// The completion files of each tool, for bash, zsh and fish.
pub fn assets(tools: &[(About, OptionTable)]) -> Vec<Asset> {
    let files = tools.iter().flat_map(|(about, table)| {
        let name = about.name;
        [
            Asset { path: format!("{BASH_FOLDER}/{name}"), text: bash(about, table) },
            Asset { path: format!("{ZSH_FOLDER}/_{name}"), text: zsh(about, table) },
            Asset { path: format!("{FISH_FOLDER}/{name}.fish"), text: fish(about, table) },
        ]
    });
    files.collect()
}

/// The lines that make man and each shell find the files.
pub fn advice(share: &Path) -> String {
    let at = |folder: &str| quoted(&share.join(folder).to_string_lossy());
    format!(
        "\nman finds the pages if {} is on your PATH; otherwise use man -M {}.\n\
         For Tab completion, add the line for your shell to its start-up file:\n  \
         bash (~/.bashrc):\n    for f in {}/{{damier-,grid,rr-}}*; do . \"$f\"; done\n  \
         zsh (~/.zshrc, before compinit):\n    fpath=({} $fpath)\n  \
         fish (~/.config/fish/config.fish):\n    set -p fish_complete_path {}\n",
        quoted(&share.with_file_name("bin").to_string_lossy()),
        at("man"),
        at(BASH_FOLDER),
        at(ZSH_FOLDER),
        at(FISH_FOLDER),
    )
}

/// Quotes a text as one word for all three shells, which differ on a backslash between quotes.
fn quoted(text: &str) -> String {
    let escape =
        |character: char| if "'\\".contains(character) { format!("'\\{character}'") } else { character.into() };
    format!("'{}'", text.chars().map(escape).collect::<String>())
}

fn names(spec: &Spec) -> Vec<String> {
    let long = format!("--{}", spec.long);
    match spec.short {
        Some(short) => vec![format!("-{short}"), long],
        None => vec![long],
    }
}

fn bash(About { name, verbs, .. }: &About, table: &OptionTable) -> String {
    let offer = |words: &[&str]| format!("COMPREPLY=($(compgen -W '{}' -- \"$word\"))", words.join(" "));
    let values = table.specs().filter_map(|spec| {
        let action = match (spec.value?, choices(spec)) {
            ("FILE", _) => ":".into(),
            ("DIR", _) => "compopt +o default -o dirnames 2>/dev/null".into(),
            (_, choices) if choices.is_empty() => "compopt +o default 2>/dev/null".into(),
            (_, choices) => offer(&choices),
        };
        Some(format!("    {}) {action}; return 0 ;;\n", names(spec).join(" | ")))
    });
    let options: Vec<String> = table.specs().flat_map(names).collect();
    let verb = match verbs {
        [] => String::new(),
        _ => format!(
            "    local seen\n    for seen in \"${{COMP_WORDS[@]:1:COMP_CWORD-1}}\"; do\n        \
             case $seen in {}) return 0 ;; esac\n    done\n    {}\n",
            verbs.join(" | "),
            offer(verbs)
        ),
    };
    let function = format!("_damier_{}", name.replace('-', "_"));
    format!(
        "# {MARK}\n{function}() {{\n    \
         local word=${{COMP_WORDS[COMP_CWORD]}} option=${{COMP_WORDS[COMP_CWORD-1]}}\n    \
         COMPREPLY=()\n    \
         if [[ $word == = ]]; then word=; elif [[ $option == = ]]; then option=${{COMP_WORDS[COMP_CWORD-2]}}; fi\n    \
         case $option in\n{}    esac\n    \
         if [[ $word == -* ]]; then\n        {}\n        return 0\n    fi\n\
         {verb}}}\ncomplete -o default -F {function} {name}\n",
        values.collect::<String>(),
        offer(&options.iter().map(String::as_str).collect::<Vec<_>>()),
    )
}

fn zsh(About { name, verbs, .. }: &About, table: &OptionTable) -> String {
    let mut arguments = Vec::new();
    for spec in table.specs() {
        let help = spec.help.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
        let value = spec.value.map(|value| match (value, choices(spec)) {
            ("FILE", _) => ":FILE:_files".into(),
            ("DIR", _) => ":DIR:_files -/".into(),
            (_, choices) if choices.is_empty() => format!(":{value}: "),
            (_, choices) => format!(":{value}:({})", choices.join(" ")),
        });
        for option in names(spec) {
            let joint = match value {
                None => "",
                Some(_) if option.starts_with("--") => "=",
                Some(_) => "+",
            };
            arguments.push(format!(
                "{}{option}{joint}[{help}]{}",
                if spec.repeats { "*" } else { "" },
                value.as_deref().unwrap_or("")
            ));
        }
    }
    if !verbs.is_empty() {
        arguments.push(format!("1:operand:({})", verbs.join(" ")));
    }
    arguments.push("*:FILE:_files".into());
    let arguments: Vec<String> = arguments.iter().map(|argument| quoted(argument)).collect();
    format!("#compdef {name}\n# {MARK}\n_arguments -s -S \\\n    {}\n", arguments.join(" \\\n    "))
}

fn fish(About { name, verbs, .. }: &About, table: &OptionTable) -> String {
    let mut script = format!("# {MARK}\n");
    for spec in table.specs() {
        let short = spec.short.map_or(String::new(), |short| format!(" -s {short}"));
        let value = spec.value.map_or(String::new(), |value| match (value, choices(spec)) {
            ("FILE" | "DIR", _) => " -r -F".into(),
            (_, choices) if choices.is_empty() => " -x".into(),
            (_, choices) => format!(" -x -a '{}'", choices.join(" ")),
        });
        script += &format!("complete -c {name}{short} -l {}{value} -d {}\n", spec.long, quoted(&spec.help));
    }
    if !verbs.is_empty() {
        script +=
            &format!("complete -c {name} -f -n 'not __fish_seen_subcommand_from {0}' -a '{0}'\n", verbs.join(" "));
    }
    script
}
