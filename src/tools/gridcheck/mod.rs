//! `gridcheck`: checks maps against rules and diagrams for broken lines, or counts a board's symbols.

mod lines;
mod plain_text;

use bpaf::{Parser, construct};

use lines::LineJob;

use crate::board::{Neighbours, Palette, Size};
use crate::cli::{
    About, Expect, FileColumnOptions, InputOptions, OptionTable, Options, Outcome, RecordOptions, SetArgument, Text,
    Tool, at_most_one, only_with,
};
use crate::error::{Error, Escaped, Result};
use crate::format::{Layout, Needs, Rows, UncheckedLine};
use crate::ops::census::Census;
use crate::ops::check::{
    Checker, CountRules, Expectation, Finding, Location, NamedSet, ReachRules, Requirement, RowRules,
};
use crate::place::Notation;
use crate::records::{Column, Value};
use crate::stream::{Console, Reader, Run};
use crate::text::Input;

/// The options.
pub struct Check {
    rectangular: bool,
    size: Option<Size>,
    allow: SetArgument,
    expect: Vec<Expect>,
    same_count: Vec<SetArgument>,
    border: SetArgument,
    connected: Vec<SetArgument>,
    enclosed: SetArgument,
    walls: SetArgument,
    diagonal: bool,
    lines: bool,
    mend: bool,
    in_place: bool,
    quiet: bool,
    records: RecordOptions,
    files: FileColumnOptions,
    input: InputOptions,
}

impl Options for Check {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let rectangular = table.general.switch("--rectangular", "all rows are as wide as the first");
        let size = table.general.optional("--size=SIZE", "the board is a rectangle of this size");
        let allow = table.general.set("--allow=SET", "every cell is in SET");
        let expect = table.general.many("--expect=SET=RANGE", "that many cells are in SET, as in P=1 or C=1..");
        let same_count = table.general.many("--same-count=SET", "given twice or more, these have equally many cells");
        let border = table.general.set("--border=SET", "every edge cell is in SET");
        let connected = table.general.many("--connected=SET", "all cells of SET can reach each other");
        let enclosed = table.general.set("--enclosed=SET", "no cell of SET can reach an edge");
        let walls = table.general.set("--walls=SET", "what blocks the way for those two (default #)");
        let diagonal = table.general.switch("--diagonal", "the way also leads across corners");
        let lines = table.general.switch("--lines", "drawn lines meet, in any text; takes no other rule");
        let mend = table.general.switch("--mend", "with --lines, print the text with them mended");
        let in_place = table.output.switch("--in-place", "write each FILE's result over it");
        let quiet = table.output.switch("-q, --quiet", "print nothing");
        let records = RecordOptions::parser(table);
        let files = FileColumnOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self {
            rectangular,
            size,
            allow,
            expect,
            same_count,
            border,
            connected,
            enclosed,
            walls,
            diagonal,
            lines,
            mend,
            in_place,
            quiet,
            records,
            files,
            input
        })
        .boxed()
    }
}

impl Tool for Check {
    const ABOUT: About = About {
        name: "gridcheck",
        summary: "check maps against rules, and diagrams for broken lines",
        usage: &["[RULE...] [FILE...]", "--lines [--mend [--in-place]] [FILE...]"],
        details: "Prints FILE:LINE:COLUMN: WHAT for each broken rule, and then exits with 1. With\n\
                  no rule, it prints how often each symbol occurs.",
        example: r"gridcheck --border '#' --connected PE --inline '#####\n#P.E#\n#####'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        self.validate()?;
        if self.quiet {
            console.silence();
        }
        let mut run = self.input.start_run(&operands, console)?;
        if self.lines {
            return self.check_lines(&run.inputs, console);
        }
        if !self.has_rules() {
            self.count_symbols(run)?;
            return Ok(Outcome::Yes);
        }
        if self.records.is_given() {
            return Err(Error::new(
                "--to and --header are for the symbol counts, not for findings",
                "leave them out with a rule",
            ));
        }
        console.expect_other_writers();
        run.tests_cells_against(self.sets().flat_map(SetArgument::texts));
        let rows = if self.checks_shape() { Rows::Checked } else { Rows::Sure };
        run.each_input(Needs { rows, ..Needs::CELLS }, |reader, palette| {
            palette.allow_duplicates();
            let mut checker = self.checker(reader.layout())?;
            let report = CheckReport { console: console.clone(), name: Escaped(reader.name()).to_string() };
            self.check_boards(&mut checker, &report, reader, palette)
        })?;
        Ok(Outcome::yes_if(!console.has_found_fault()))
    }
}

impl Check {
    fn validate(&self) -> Result<()> {
        let walking = [("--walls", self.walls.is_given()), ("--diagonal", self.diagonal)];
        only_with("--connected or --enclosed", self.walks(), &walking)?;
        if self.same_count.len() == 1 {
            return Err(Error::new("--same-count has nothing to compare with", "give it twice or more"));
        }
        only_with("--lines", self.lines, &[("--mend", self.mend)])?;
        only_with("--mend", self.mend, &[("--in-place", self.in_place)])
    }

    /// Whether a rule is about the lengths of rows.
    fn checks_shape(&self) -> bool {
        self.rectangular || self.size.is_some()
    }

    /// Whether a rule is about where one can walk.
    fn walks(&self) -> bool {
        !self.connected.is_empty() || self.enclosed.is_given()
    }

    /// Whether there is a rule other than `--lines`.
    fn has_rules(&self) -> bool {
        let checks_cells = self.allow.is_given() || self.border.is_given();
        let checks_counts = !self.expect.is_empty() || !self.same_count.is_empty();
        self.checks_shape() || checks_cells || checks_counts || self.walks()
    }

    /// The SETs of all options.
    fn sets(&self) -> impl Iterator<Item = &SetArgument> {
        let single = [&self.allow, &self.border, &self.enclosed, &self.walls].into_iter();
        single.chain(&self.same_count).chain(&self.connected).chain(self.expect.iter().map(|expect| &expect.set))
    }

    fn check_lines(&self, inputs: &[Input], console: &Console) -> Result<Outcome> {
        at_most_one(&[("--lines", true), ("another rule", self.has_rules())])?;
        at_most_one(&[
            ("--lines", true),
            ("--to or --header", self.records.is_given()),
            ("an input option", self.input.is_given()),
        ])?;
        let job = if !self.mend {
            LineJob::Find
        } else if self.in_place {
            LineJob::SaveMended
        } else {
            LineJob::PrintMended
        };
        console.expect_other_writers();
        for input in inputs {
            if let Err(error) = job.run(input, console) {
                console.survive(error.in_file(input.name()))?;
            }
        }
        Ok(Outcome::yes_if(!console.has_found_fault()))
    }

    fn checker(&self, layout: &Layout) -> Result<Checker> {
        let named = |set: &SetArgument| Ok(NamedSet::new(set.on(layout)?, set.quoted(layout.kind)));
        let all_but = |set: &SetArgument| -> Result<_> {
            let others = set.on(layout)?.complement();
            Ok(set.is_given().then(|| NamedSet::new(others, set.quoted(layout.kind))))
        };
        let mut expected = Vec::new();
        for Expect { set, count } in &self.expect {
            expected.push(Expectation::new(named(set)?, *count));
        }
        let connected: Vec<_> = self.connected.iter().map(named).collect::<Result<_>>()?;
        let enclosed = self.enclosed.is_given().then(|| named(&self.enclosed)).transpose()?;
        let walls = self.walls.walls_on(layout)?;
        let neighbours = if self.diagonal { Neighbours::SidesAndCorners } else { Neighbours::Sides };
        Ok(Checker {
            rows: RowRules::new(self.rectangular, self.size, all_but(&self.allow)?, all_but(&self.border)?),
            counts: CountRules::new(expected, self.same_count.iter().map(named).collect::<Result<_>>()?),
            reach: (!connected.is_empty() || enclosed.is_some())
                .then(|| ReachRules::new(connected, enclosed, walls, neighbours)),
        })
    }

    fn check_boards(
        &self,
        checker: &mut Checker,
        report: &CheckReport,
        reader: &mut Reader,
        palette: &mut Palette,
    ) -> Result<()> {
        let unchecked = report.clone();
        reader.events_mut().report_unchecked_lines(move |UncheckedLine { line, column, finding }| {
            unchecked.print(Location { line, column }, &finding)
        });
        let is_one_line = reader.layout().format.is_one_line;
        let mut found = |finding| report.finding(finding);
        while let Some(head) = reader.next_board_keeping(checker, palette)? {
            while reader.next_rows_keeping(checker, palette)?.is_some() {
                let (rows, start) = (reader.rows(), Location { line: reader.line(), column: 1 + head.margin() });
                head.forget_above(|| rows.first_row);
                // The checker takes the rows of a block to be a line each.
                let count = if is_one_line { 1 } else { rows.count };
                for first in rows.range().step_by(count) {
                    checker.feed(rows.within(first..first + count), start, palette, &mut found)?;
                }
            }
            checker.end_board(reader.size(), reader.events().board_line(), palette, &mut found)?;
            // A board with none of the default walls surely uses other cells as walls.
            if !self.walls.is_given() && checker.reach.as_ref().is_some_and(ReachRules::lacked_walls) {
                let remedy = "name its walls with --walls, or give --walls '' if there are none";
                return Err(Error::new("the board has no wall, so nothing would block the way", remedy));
            }
        }
        if !reader.has_had_board() {
            report.print(Location { line: 1, column: 1 }, "there is no board; the rules want one")?;
        }
        Ok(())
    }

    /// Prints how often each symbol occurs.
    fn count_symbols(&self, mut run: Run) -> Result<()> {
        let style = self.records.style(Notation::default(), self.files.column());
        let mut records = run.records(style, &[Column::One("symbol"), Column::One("count")]);
        run.each_input(Needs::CELLS, |reader, palette| {
            records.begin_input(reader.name(), reader.boards())?;
            let mut census = Census::default();
            while let Some(head) = reader.next_board(palette)? {
                records.begin_board(&head)?;
                while let Some(rows) = reader.next_rows_keeping(&mut census, palette)? {
                    census.add(rows);
                    head.forget_above(|| rows.first_row);
                }
                for (code, count) in census.symbol_counts() {
                    records.record(&[Value::Cell(palette.text(code)), Value::Number(count)])?;
                }
                census.clear();
            }
            Ok(())
        })?;
        records.finish()
    }
}

/// Prints the findings in one input.
#[derive(Clone)]
struct CheckReport {
    console: Console,
    name: String,
}

impl CheckReport {
    fn print(&self, Location { line, column }: Location, finding: &str) -> Result<()> {
        self.console.found_fault();
        self.console.print(format!("{}:{line}:{column}: {finding}\n", self.name))
    }

    fn finding(&self, Finding { at, rule, found, wanted }: Finding) -> Result<()> {
        let option = match rule {
            Requirement::Rectangular => "--rectangular, from the first row,",
            Requirement::Size => "--size",
            Requirement::Allow => "--allow",
            Requirement::Expect => "--expect",
            Requirement::SameCount => "--same-count",
            Requirement::Border => "--border",
            Requirement::Connected => "--connected",
            Requirement::Enclosed => "--enclosed",
        };
        self.print(at, &format!("{found}; {option} wants {wanted}"))
    }
}
