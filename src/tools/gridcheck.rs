use bstr::ByteSlice;

use crate::board::Neighbours;
use crate::board::{CellKind, Format, NoteKind, Palette, Size, Span, sokoban};
use crate::cli::{
    About, Argument, Console, FileColumnOptions, InputOptions, Inputs, Outcome, RecordOptions, SetArgument, Text, Tool,
    invalid, only_with, options,
};
use crate::error::{Error, Escaped, Result, quote};
use crate::input::{Event, Listener, Notes, Reader, Rows};
use crate::ops::census::Census;
use crate::ops::check::{
    Checker, CountRules, Expectation, Finding, Location, NamedSet, ReachRules, Requirement, RowRules,
};
use crate::output::{Column, Output, RecordWriter, Value};

options! {
    pub struct Check, "Rules" {
        "--rectangular", "all rows are as wide as the first" => rectangular: bool,
        "--size SIZE", "the board is a rectangle of this size" => size: Option<Size>,
        "--allow SET", "every cell is in SET" => allow: Vec<Text>,
        "--expect SET=RANGE", "that many cells are in SET, as in P=1 or C=1.." => expect: Vec<Expect>,
        "--same-count SET", "given twice or more, these have equally many cells" => same_count: Vec<Text>,
        "--border SET", "every edge cell is in SET" => border: Vec<Text>,
        "--connected SET", "all cells of SET can reach each other" => connected: Vec<Text>,
        "--enclosed SET", "no cell of SET can reach an edge" => enclosed: Vec<Text>,
        "--walls SET", "what blocks the way for those two (default #)" => walls: Vec<Text>,
        "--diagonal", "the way also leads across corners" => diagonal: bool,
    } with { records: RecordOptions, files: FileColumnOptions, input: InputOptions }
}

struct Expect {
    set: Text,
    count: Span,
}

impl Argument for Expect {
    fn parse(text: &[u8]) -> Result<Self> {
        let malformed = || invalid(text, "SET=RANGE", "write it like P=1 or C=1..");
        let (set, range) =
            text.rsplit_once_str("=").filter(|(_, range)| !range.contains(&b'-')).ok_or_else(malformed)?;
        Ok(Self { set: set.to_vec(), count: Span::parse(range)? })
    }
}

impl Tool for Check {
    const ABOUT: About = About {
        name: "gridcheck",
        summary: "check maps against rules",
        usage: &["[RULE...] [FILE...]"],
        details: "Prints FILE:LINE:COLUMN: WHAT for each broken rule, and then exits with 1.\n\
                  With no rule, it prints how often each symbol occurs.",
        example: r"gridcheck --border '#' --connected PE --inline '#####\n#P.E#\n#####'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        let walks = !self.connected.is_empty() || !self.enclosed.is_empty();
        only_with(
            "--connected or --enclosed",
            walks,
            &[("--walls", !self.walls.is_empty()), ("--diagonal", self.diagonal)],
        )?;
        only_with("a second --same-count", false, &[("--same-count", self.same_count.len() == 1)])?;
        let mut inputs = self.input.inputs(&operands, Notes::Dropped, console)?;
        if inputs.settings.rows == Rows::Even {
            inputs.settings.rows = Rows::Uneven;
        }
        let has_sets = [&self.allow, &self.same_count, &self.border].iter().any(|sets| !sets.is_empty());
        if !(self.rectangular || self.size.is_some() || !self.expect.is_empty() || has_sets || walks) {
            return self.count_symbols(&inputs, console).map(|()| Outcome::Yes);
        }
        if self.records.is_given() {
            return Err(Error::new(
                "--to and --header are for the symbol counts, not for findings; leave them out with a rule",
            ));
        }
        if inputs.may_hold_many_boards() {
            inputs.settings.notes = Notes::Kept;
        }
        let sets = Sets::new(&self, console)?;
        let (mut palette, mut findings) = (Palette::default(), 0);
        console.expect_other_writers();
        inputs.each(console, |reader, console| {
            let checker = self.checker(&sets, reader);
            let checked = check(reader, checker, &mut palette, &mut findings, console);
            if findings > 0 {
                console.found_fault();
            }
            checked
        })?;
        Ok(Outcome::yes_if(findings == 0))
    }
}

/// The SETs of the rules.
struct Sets {
    allow: SetArgument,
    expect: Vec<SetArgument>,
    same_count: Vec<SetArgument>,
    border: SetArgument,
    connected: Vec<SetArgument>,
    enclosed: SetArgument,
    walls: SetArgument,
}

impl Sets {
    fn new(options: &Check, console: &mut Console) -> Result<Self> {
        let mut each_alone = |texts: &mut dyn Iterator<Item = &Text>, option| {
            texts.map(|text| SetArgument::new(std::slice::from_ref(text), option, console)).collect::<Result<_>>()
        };
        let default_walls = [b"#".to_vec()];
        Ok(Self {
            expect: each_alone(&mut options.expect.iter().map(|expect| &expect.set), "--expect")?,
            same_count: each_alone(&mut options.same_count.iter(), "--same-count")?,
            connected: each_alone(&mut options.connected.iter(), "--connected")?,
            allow: SetArgument::new(&options.allow, "--allow", console)?,
            border: SetArgument::new(&options.border, "--border", console)?,
            enclosed: SetArgument::new(&options.enclosed, "--enclosed", console)?,
            walls: SetArgument::new(
                if options.walls.is_empty() { &default_walls } else { &options.walls },
                "--walls",
                console,
            )?,
        })
    }
}

impl Check {
    fn checker(&self, sets: &Sets, reader: &mut Reader) -> Checker {
        let kind = reader.layout().kind;
        let [forbidden, not_border] = [&sets.allow, &sets.border]
            .map(|set| set.is_given().then(|| NamedSet::new(set.for_reader(reader).complement(), set.quoted(kind))));
        let walls = sets.walls.for_reader(reader);
        let mut named = |set: &SetArgument| NamedSet::new(set.for_reader(reader), set.quoted(kind));
        let expected = sets
            .expect
            .iter()
            .zip(&self.expect)
            .map(|(set, expect)| Expectation::new(named(set), expect.count))
            .collect();
        let connected: Vec<_> = sets.connected.iter().map(&mut named).collect();
        let enclosed = sets.enclosed.is_given().then(|| named(&sets.enclosed));
        let neighbours = if self.diagonal { Neighbours::SidesAndCorners } else { Neighbours::Sides };
        Checker {
            rows: RowRules::new(self.rectangular, self.size, forbidden, not_border),
            counts: CountRules::new(expected, sets.same_count.iter().map(named).collect()),
            reach: (!connected.is_empty() || enclosed.is_some())
                .then(|| ReachRules::new(connected, enclosed, walls, neighbours)),
        }
    }

    fn count_symbols(&self, inputs: &Inputs, console: &mut Console) -> Result<()> {
        let style = self.files.apply(self.records.style(Default::default(), inputs), inputs, console);
        let mut records = RecordWriter::new(style, &[Column::One("symbol"), Column::One("count")], &mut console.out)?;
        let (mut palette, mut census) = (Palette::default(), Census::default());
        inputs.each(console, |reader, console| {
            records.set_file(reader.name());
            census.clear();
            while let Some(event) = reader.next(&mut palette, console)? {
                if let Event::Rows = event {
                    census.add(reader.block());
                    continue;
                }
                records.set_board(reader.board_number());
                for &code in census.symbols() {
                    records.record(
                        &[Value::Text(palette.text(code)), Value::Number(census.count(code))],
                        &mut console.out,
                    )?;
                }
                census.clear();
                if palette.is_crowded() {
                    palette.renew(&mut []);
                }
            }
            Ok(())
        })
    }
}

fn check(
    reader: &mut Reader,
    mut checker: Checker,
    palette: &mut Palette,
    findings: &mut usize,
    console: &mut Console,
) -> Result<()> {
    let name = Escaped(reader.name()).to_string();
    let mut print = |Location { line, column }, finding: String, out: &mut Output| {
        *findings += 1;
        out.push_display(format_args!("{name}:{line}:{column}: {finding}"));
        out.end_line()
    };
    let mut has_warned = false;
    while let Some(event) = reader.next(palette, console)? {
        let report = &mut |Finding { at, rule, found, wanted }| {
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
            print(at, format!("{found}; {option} wants {wanted}"), &mut console.out)
        };
        match event {
            Event::End(size) => checker.end_board(size, reader.board_line(), palette, report)?,
            Event::Note(note) if note.kind == NoteKind::Separator && reader.layout().format == Format::Sokoban => {
                if let Some(at) = sokoban::typo(&note.text) {
                    let found = quote(&note.text[at..][..CellKind::Characters.first_character(&note.text[at..])]);
                    let finding = format!(
                        "{found} makes this row a note, which no rule can check; Sokoban wants one of {}",
                        quote(sokoban::CELLS)
                    );
                    print(Location { line: note.line, column: at + 1 }, finding, &mut console.out)?;
                }
            }
            Event::Note(_) => {}
            Event::Rows => checker.feed(reader.block(), reader.line(), palette, report)?,
        }
        if checker.reach.as_ref().is_some_and(ReachRules::lacked_walls) && !std::mem::replace(&mut has_warned, true) {
            let warning = Error::new("the board has no wall, so nothing blocks the way; name its walls with --walls");
            console.warn(warning.at_line(reader.board_line()).in_file(reader.name()))?;
        }
        if palette.is_crowded() {
            palette.renew(&mut [&mut checker]);
        }
    }
    if reader.board_number() == 0 {
        print(Location { line: 1, column: 1 }, "there is no board; the rules want one".into(), &mut console.out)?;
    }
    Ok(())
}
