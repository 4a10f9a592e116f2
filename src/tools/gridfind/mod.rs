//! `gridfind`: finds cells, words and patterns in a board.

mod reports;
mod target;

use bpaf::{Parser, construct};
use reports::{Report, Showing};
use target::{Target, TargetOptions};

use crate::cli::{
    About, ColorOptions, FileColumnOptions, InputOptions, Latest, OptionTable, Options, Outcome, PlaceOptions,
    RecordOptions, Text, Tool, check_order,
};
use crate::error::Result;
use crate::format::{Destination, Layout, Needs};
use crate::ops::search::{Finder, Search};
use crate::place::Notation;
use crate::records::{Column, FileColumn, RecordWriter};
use crate::stream::{BoardStyle, Console, Run};

/// The options.
pub struct Find {
    target: TargetOptions,
    max_count: Option<usize>,
    quiet: bool,
    list_files: bool,
    null: bool,
    count: bool,
    cells: bool,
    show: bool,
    color: ColorOptions,
    records: RecordOptions,
    files: FileColumnOptions,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Find {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let target = TargetOptions::parser(table);
        let max_count = table.general.optional("-m, --max-count=N", "stop after N matches in a board");
        let quiet = table.output.switch("-q, --quiet", "print nothing, and stop at the first match");
        let list_files = table.output.switch("-l, --list-files", "print the names of the files with a match");
        let null = table.output.switch("-0, --null", "end each such name with NUL");
        let count = table.output.switch("-c, --count", "print the number of matches in each board");
        let cells = table.output.switch("--cells", "print every matched cell once");
        let show = table.output.switch("--show", "print each board that has a match, in colour");
        let color = ColorOptions::parser(table);
        let records = RecordOptions::parser_with_python(table);
        let files = FileColumnOptions::parser(table);
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self {
            target,
            max_count,
            quiet,
            list_files,
            null,
            count,
            cells,
            show,
            color,
            records,
            files,
            places,
            input
        })
        .boxed()
    }
}

/// What is printed. If several forms are asked for, the first in this list wins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FindForm {
    Quiet,
    Names,
    Counts,
    Cells,
    Boards,
    Matches,
}

impl FindForm {
    /// Whether the search of an input can stop at its first match.
    fn needs_one_match(self) -> bool {
        matches!(self, Self::Quiet | Self::Names)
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

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let (target, files) = self.target.target(&operands, &self.input, console)?;
        check_order(&operands, files, "the CELL")?;
        let mut run = self.input.start_run(files, console)?;
        let notation = self.places.notation(run.options())?;
        let form = self.form();
        let destination = if form == FindForm::Boards { Destination::OwnFormat } else { Destination::Nowhere };
        if self.target.matching.compares_values(run.options()) {
            run.tests_cells_against(self.target.texts(&target));
        }
        let needs = Needs { destination, ..Needs::CELLS }.printing_places(&notation);
        let mut report = Report { records: self.records(&target, notation, &run), console, has_found: false };
        let mut writer = (form == FindForm::Boards).then(|| run.writer(BoardStyle::default()));
        let mut finders = Latest::new();

        for input in std::mem::take(&mut run.inputs) {
            run.one_input(&input, needs, |reader, palette| {
                palette.allow_duplicates();
                report.records.begin_input(reader.name(), reader.boards())?;
                let layout = reader.layout();
                let key = (layout.kind, layout.delimiter.clone(), self.target.matching.match_options(layout));
                let finder = finders.get(key, || self.finder(&target, layout))?;
                if let Some(writer) = &mut writer {
                    let has_titles = self.files.column() == FileColumn::Always;
                    let showing = Showing { writer, has_color: self.color.decide(console), has_titles };
                    return report.boards(showing, finder, reader, palette);
                }
                if let Some(word) = finder.only_word() {
                    reader.seek(&word);
                }
                match form {
                    FindForm::Quiet => report.first_match(None, finder, reader, palette),
                    FindForm::Names => {
                        report.first_match(Some(if self.null { b'\0' } else { b'\n' }), finder, reader, palette)
                    }
                    FindForm::Counts => report.counts(finder, reader, palette),
                    _ => report.matches(finder, reader, palette),
                }
            })?;
            if self.quiet && report.has_found {
                return Ok(Outcome::YesRegardless);
            }
        }
        report.records.finish()?;
        Ok(Outcome::yes_if(report.has_found))
    }
}

impl Find {
    fn form(&self) -> FindForm {
        let forms = [
            (self.quiet, FindForm::Quiet),
            (self.list_files, FindForm::Names),
            (self.count, FindForm::Counts),
            (self.cells, FindForm::Cells),
            (self.show, FindForm::Boards),
        ];
        forms.into_iter().find(|(is_asked, _)| *is_asked).map_or(FindForm::Matches, |(_, form)| form)
    }

    fn finder(&self, target: &Target, layout: &Layout) -> Result<Finder> {
        let form = self.form();
        let limit = if form.needs_one_match() { Some(self.max_count.unwrap_or(1).min(1)) } else { self.max_count };
        if let Target::Cells(cells) = target
            && form != FindForm::Boards
            && !self.target.has_conditions()
        {
            return Ok(Finder::of_cells(self.target.cell_set(cells, layout)?, limit));
        }
        let search = Search::new(self.target.query(target, layout)?, self.target.matching.edges(), limit)?;
        let marks_cells = matches!(form, FindForm::Cells | FindForm::Boards);
        Ok(if marks_cells { Finder::of_covered_cells(search) } else { Finder::of_matches(search) })
    }

    fn records(&self, target: &Target, notation: Notation, run: &Run) -> RecordWriter {
        let mut style = self.records.style(notation, self.files.column());
        let columns = match self.form() {
            FindForm::Counts => Column::COUNT.to_vec(),
            FindForm::Cells => Column::CELL.to_vec(),
            FindForm::Matches => [&Column::CELL, self.target.columns(target)].concat(),
            FindForm::Quiet | FindForm::Names | FindForm::Boards => Vec::new(),
        };
        style.has_header &= !columns.is_empty();
        run.records(style, &columns)
    }
}
