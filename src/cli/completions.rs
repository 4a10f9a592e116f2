//! Static completions for bash, zsh and fish, made from the tools' own options. They run no tool and evaluate nothing
//! of the line being typed.

use std::path::Path;

use super::arguments::{ADDING_UP, REPEATED_SWITCHES, is_in};
use super::pages::{Asset, MARK};
use super::{About, OutputFormat};
use crate::format::FORMATS;
use crate::ops::search::Direction;
use crate::place::Address;

/// An option as bpaf lists it in `--help`. Only the layout of that list matters here, and none of its wording.
pub struct Spec<'a> {
    pub short: Option<u8>,
    pub long: &'a str,
    /// The name of its value, if it takes one.
    pub value: Option<&'a str>,
    help: &'a str,
    repeats: bool,
}

impl<'a> Spec<'a> {
    /// The options in a help text whose lines are not wrapped.
    pub fn all_in(help: &'a str) -> Vec<Self> {
        help.lines().filter_map(Self::of_line).collect()
    }

    /// From `    -m, --max-count=N  stop after N`.
    pub(super) fn of_line(line: &'a str) -> Option<Self> {
        let (short, rest) = match line.strip_prefix("    ")?.split_once("--")? {
            ("    ", rest) => (None, rest),
            (short, rest) if short.len() == 4 && short.starts_with('-') => (Some(short.as_bytes()[1]), rest),
            _ => return None,
        };
        let (term, help) = rest.split_once(' ').unwrap_or((rest, ""));
        let (long, value) = match term.split_once('=') {
            Some((long, value)) => (long, Some(value.trim_matches(['<', '>']))),
            None => (term, None),
        };
        let repeats = [ADDING_UP, REPEATED_SWITCHES].iter().any(|list| is_in(list, format!("--{long}").as_bytes()));
        Some(Self { short, long, value, help: help.trim(), repeats })
    }

    /// Whether it is called this, dashes included.
    pub fn is_named(&self, name: &str) -> bool {
        names(self).iter().any(|own| own == name)
    }

    /// The words that its value is one of.
    fn choices(&self) -> Vec<&'a str> {
        match self.value {
            Some("FORMAT") if self.long == "to" => OutputFormat::all().map(|format| format.name).collect(),
            Some("STYLE") => Address::ALL.map(|(name, _)| name).into(),
            Some("FORMAT") => FORMATS.iter().map(|format| format.name).collect(),
            Some("DIRECTIONS") => Direction::all().map(Direction::name).collect(),
            Some(value) if value.contains('|') => value.split('|').collect(),
            _ => Vec::new(),
        }
    }
}

/// The three files of each tool, which is given with its help.
pub fn assets(tools: &[(About, String)]) -> Vec<Asset> {
    let files = tools.iter().flat_map(|(about, help)| {
        let (name, specs) = (about.name, Spec::all_in(help));
        [
            Asset { path: format!("bash-completion/completions/{name}"), text: bash(about, &specs) },
            Asset { path: format!("zsh/site-functions/_{name}"), text: zsh(about, &specs) },
            Asset { path: format!("fish/vendor_completions.d/{name}.fish"), text: fish(about, &specs) },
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
        at("bash-completion/completions"),
        at("zsh/site-functions"),
        at("fish/vendor_completions.d"),
    )
}

/// One word for any of the three shells, which differ on a backslash between quotes.
fn quoted(text: &str) -> String {
    let escape =
        |character: char| if "'\\".contains(character) { format!("'\\{character}'") } else { character.into() };
    format!("'{}'", text.chars().map(escape).collect::<String>())
}

fn names(spec: &Spec) -> Vec<String> {
    let long = format!("--{}", spec.long);
    match spec.short {
        Some(short) => vec![format!("-{}", char::from(short)), long],
        None => vec![long],
    }
}

fn bash(About { name, verbs, .. }: &About, specs: &[Spec]) -> String {
    let offer = |words: &[&str]| format!("COMPREPLY=($(compgen -W '{}' -- \"$word\"))", words.join(" "));
    let values = specs.iter().filter_map(|spec| {
        let action = match (spec.value?, spec.choices()) {
            ("FILE", _) => ":".into(),
            ("DIR", _) => "compopt +o default -o dirnames 2>/dev/null".into(),
            (_, choices) if choices.is_empty() => "compopt +o default 2>/dev/null".into(),
            (_, choices) => offer(&choices),
        };
        Some(format!("    {}) {action}; return 0 ;;\n", names(spec).join(" | ")))
    });
    let options: Vec<String> = specs.iter().flat_map(names).collect();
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

fn zsh(About { name, verbs, .. }: &About, specs: &[Spec]) -> String {
    let mut arguments = Vec::new();
    for spec in specs {
        let help = spec.help.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
        let value = spec.value.map(|value| match (value, spec.choices()) {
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

fn fish(About { name, verbs, .. }: &About, specs: &[Spec]) -> String {
    let mut script = format!("# {MARK}\n");
    for spec in specs {
        let short = spec.short.map_or(String::new(), |short| format!(" -s {}", char::from(short)));
        let value = spec.value.map_or(String::new(), |value| match (value, spec.choices()) {
            ("FILE" | "DIR", _) => " -r -F".into(),
            (_, choices) if choices.is_empty() => " -x".into(),
            (_, choices) => format!(" -x -a '{}'", choices.join(" ")),
        });
        script += &format!("complete -c {name}{short} -l {}{value} -d {}\n", spec.long, quoted(spec.help));
    }
    if !verbs.is_empty() {
        script +=
            &format!("complete -c {name} -f -n 'not __fish_seen_subcommand_from {0}' -a '{0}'\n", verbs.join(" "));
    }
    script
}
