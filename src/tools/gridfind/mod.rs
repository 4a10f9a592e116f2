mod report;
mod target;

use crate::ops::search::Finder;
use report::{Form, Report, Reporting};
use target::Target;

use crate::board::Palette;
use crate::cli::{
    About, Argument, ColorOptions, Console, CoordinateOptions, FileColumnOptions, InputOptions, List, LiteralOptions,
    MatchOptions, Outcome, PerKind, Text, Tool, choose, options,
};
use crate::error::Result;
use crate::input::{Event, Input, Notes, Reader};
use crate::ops::search::Direction;

options! {
    pub struct Find, "Options" {
        "-e --find CELL", "find CELL; may be repeated" => cells: Vec<Text>,
        "-v --invert", "find all other cells" => invert: bool,
        "-w --word WORD", "find WORD in a straight line; may be repeated" => words: Vec<Text>,
        "--word-file FILE", "find the words in FILE, one a line" => word_files: Vec<Input>,
        "--directions LIST", "some of, with commas: e | se | s | sw | w | nw | n | ne"
            => directions: Option<List<Direction>>,
        "-p --pattern PATTERN", "find PATTERN, such as 'M?S/?A?/M?S'" => patterns: Vec<Text>,
        "-f --pattern-file FILE", "find the pattern drawn in FILE" => pattern_files: Vec<Input>,
        "--any CELL", "the cell that stands for ? in that FILE" => any: Option<Text>,
        "-m --max-count N", "stop after N matches in a board" => max_count: Option<usize>,
        "-q --quiet", "print nothing" => quiet: bool,
        "-l --list-files", "print the names of the files with a match" => list_files: bool,
        "-0 --null", "end each such name with NUL" => null: bool,
        "-c --count", "print the number of matches in each board" => count: bool,
        "--cells", "print every matched cell once" => each_cell: bool,
        "--show", "print each board that has a match, in colour" => show: bool,
    } with {
        matching: MatchOptions,
        color: ColorOptions,
        records: LiteralOptions,
        files: FileColumnOptions,
        coordinates: CoordinateOptions,
        input: InputOptions,
    }
}

impl Argument for Direction {
    fn parse(text: &[u8]) -> Result<Self> {
        choose(
            &text.trim_ascii().to_ascii_lowercase(),
            "a direction",
            Self::all().map(|direction| (direction.name(), direction)),
        )
    }
}

impl Tool for Find {
    const ABOUT: About = About {
        name: "gridfind",
        summary: "find cells, words and patterns in a board",
        usage: &["[OPTION...] CELL [FILE...]", "[OPTION...] {-e CELL | -w WORD | -p PATTERN | -f FILE} [FILE...]"],
        details: "Prints ROW, COL and SYMBOL for each match. A PATTERN has / between rows, ? for\n\
                  any cell, and classes such as [a-z]. Exits with 1 if nothing is found.",
        example: r"gridfind -w CAT --inline 'CAT\nAAX\nTXT'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        let (target, files) = Target::new(&self, &operands, console)?;
        let inputs = self.input.inputs(files, Notes::Dropped, console)?;
        Target::check_inputs(&self, &inputs)?;
        let form = self.form();
        let style = self.files.apply(self.records.style(self.coordinates.coordinates(), &inputs), &inputs, console);
        let mut report = Report::new(&self, form, target.columns(), style, console)?;
        let limit = if form.needs_one_match() {
            self.max_count.map_or(Some(1), |most| Some(most.min(1)))
        } else {
            self.max_count
        };
        let (mut palette, mut finders) = (Palette::default(), PerKind::new());
        inputs.each(console, |reader, console| {
            let (finder, named) = finders.get(reader.layout().kind, |kind| target.finder(&self, kind, form, limit))?;
            reader.suspect_words(named.iter().map(Vec::as_slice));
            find_in(reader, finder, &mut report, &mut palette, console)
        })?;
        Ok(Outcome::yes_if(report.has_found()))
    }
}

impl Find {
    fn form(&self) -> Form {
        let forms = [
            (self.quiet, Form::Quiet),
            (self.list_files, Form::Names { end: if self.null { 0 } else { b'\n' } }),
            (self.count, Form::Counts),
            (self.each_cell, Form::Cells),
            (self.show, Form::Boards),
        ];
        forms.into_iter().find(|(is_asked, _)| *is_asked).map_or(Form::Matches, |(_, form)| form)
    }
}

fn find_in(
    reader: &mut Reader,
    finder: &mut Finder,
    report: &mut Report,
    palette: &mut Palette,
    console: &mut Console,
) -> Result<()> {
    finder.reset();
    report.begin_input(reader);
    let may_stop = report.may_stop_early(reader);
    while let Some(event) = reader.next(palette, console)? {
        let out = &mut console.out;
        let has_ended = match event {
            Event::Rows => {
                report.set_board(reader.board_number());
                finder.feed(reader.block(), palette, &mut Reporting(report, out))?;
                may_stop && finder.is_spent()
            }
            _ => true,
        };
        if has_ended {
            finder.end_board(palette, &mut Reporting(report, out))?;
            finder.reset();
            report.end_board(reader, palette, out)?;
            if may_stop && (report.is_answered() || reader.is_in_board()) {
                break;
            }
        }
        if palette.is_crowded() && !report.holds_board() {
            palette.renew(&mut [finder]);
        }
    }
    report.end_input(reader, &mut console.out)
}
