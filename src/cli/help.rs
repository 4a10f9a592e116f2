//! A tool's `--help`. bpaf words and wraps it, and here its options are put under their headings.

use bpaf::{OptionParser, ParseFailure, Parser};

use super::arguments::is_in;
use super::completions::Spec;
use super::{About, Tool, input_options};

/// A width at which no line of help is wrapped.
pub const UNWRAPPED: usize = 10_000;

/// The options that say what is printed, and how.
const OUTPUT: &str = "address base cells color count cycle fill header in-place length list-files no-filename no-size \
    null png quiet show size-only to with-filename xy";

/// What bpaf prints for a parser, in lines of at most `width` columns.
fn rendered<T>(parser: OptionParser<T>, width: usize) -> String {
    match parser.run_inner(&["--help"]) {
        Err(ParseFailure::Stdout(text, _)) => format!("{text:width$}"),
        _ => String::new(),
    }
}

/// A tool's `--help`, in lines of at most `width` columns.
pub fn help<T: Tool>(width: usize) -> String {
    let About { name, summary, usage, details, example, .. } = T::ABOUT;
    let parser = T::parser()
        .to_options()
        .usage(details)
        .version("")
        .version_parser(bpaf::long("version").help("print the version"))
        .help_parser(bpaf::short('h').long("help").help("print this help"));
    let text = rendered(parser, width);
    let input_help = rendered(input_options().to_options(), UNWRAPPED);
    let reads_boards = Spec::all_in(&text).iter().any(|spec| spec.long == "from");
    let is_input = |long| reads_boards && Spec::all_in(&input_help).iter().any(|spec| spec.long == long);

    // Before the options stand the details, and last of those a heading of bpaf's.
    let mut lines = text.trim_end().lines().peekable();
    let mut details = Vec::new();
    while let Some(line) = lines.next_if(|line| Spec::of_line(line).is_none()) {
        details.push(line);
    }
    details.pop();
    let [mut general, mut output, mut input, mut help_and_version] = [const { String::new() }; 4];
    let mut section = &mut general;
    for line in lines {
        match Spec::of_line(line).map(|spec| spec.long) {
            Some("help" | "version") => section = &mut help_and_version,
            Some(long) if is_in(OUTPUT, long.as_bytes()) => section = &mut output,
            Some(long) if is_input(long) => section = &mut input,
            Some(_) => section = &mut general,
            // The rest of a wrapped line.
            None => {}
        }
        *section += &format!("{line}\n");
    }
    let sections = [("Options", general + &help_and_version), ("Output", output), ("Input", input)];

    let forms = Vec::from_iter(usage.iter().map(|form| format!("{name} {form}"))).join("\n   or: ");
    let mut help = format!("{name} - {summary}\n\nUsage: {forms}\n\n{}\n", details.join("\n").trim());
    for (heading, options) in sections.iter().filter(|(_, options)| !options.is_empty()) {
        help += &format!("\n{heading}:\n{options}");
    }
    help + &format!("\nExample:\n  {example}\n\nSee man {name}, man damier, man damier-board and man damier-formats.\n")
}
