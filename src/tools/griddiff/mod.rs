//! `griddiff`: lists the cells in which two boards differ.

mod comparison;
mod fingerprint;

use bpaf::{Parser, construct};
use comparison::Comparison;
use fingerprint::{Fingerprint, Fingerprinter};

use crate::board::{Block, Case, Palette, Tolerance};
use crate::cli::{
    About, ColorOptions, FileColumnOptions, InputOptions, OptionTable, Options, Outcome, PlaceOptions, RecordOptions,
    Text, Tool, at_most_one,
};
use crate::error::{Error, Escaped, Result};
use crate::format::{Boards, Needs, Notes, ReadOptions};
use crate::ops::diff::Differ;
use crate::place::Notation;
use crate::records::{Column, FileColumn, RecordWriter, Value};
use crate::stream::{Console, Reader, Run, board_title};
use crate::text::{Input, Source};
use crate::view::{Panel, SideBySide};

/// The options.
pub struct Diff {
    quiet: bool,
    count: bool,
    show: bool,
    exact: bool,
    ignore_case: bool,
    files: FileColumnOptions,
    color: ColorOptions,
    records: RecordOptions,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Diff {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let quiet = table.output.switch("-q, --quiet", "print nothing");
        let count = table.output.switch("-c, --count", "print the number of cells that differ in each board");
        let show = table.output.switch("--show", "print the two side by side, with differences marked");
        let exact = table.general.switch("--exact", "line ends, blank lines and notes must agree too");
        let ignore_case = table.general.switch("-i, --ignore-case", "upper and lower case are alike");
        let files = FileColumnOptions::parser(table);
        let color = ColorOptions::parser(table);
        let records = RecordOptions::parser(table);
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self { quiet, count, show, exact, ignore_case, files, color, records, places, input }).boxed()
    }
}

/// What is printed. If several forms are asked for, the first in this list wins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DiffForm {
    Quiet,
    Counts,
    SideBySide,
    Records,
}

impl Tool for Diff {
    const ABOUT: About = About {
        name: "griddiff",
        summary: "list the cells in which two boards differ",
        usage: &["[OPTION...] OLD NEW...", "[OPTION...] --inline TEXT NEW..."],
        details: "Prints ROW, COL, the new SYMBOL and the OLD one for each. Exits with 1 if any\n\
                  differ.",
        example: "gridgen identity 3 | griddiff --show --inline '100\\n010\\n000' -",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let inputs: Vec<Input> =
            self.input.inline().into_iter().chain(operands.iter().map(|file| Input::of_operand(file))).collect();
        let Some((old, news @ [_, ..])) = inputs.split_first() else {
            return Err(Error::new("two inputs are needed", "try griddiff OLD NEW"));
        };
        at_most_one(&[("-i", self.ignore_case), ("--exact", self.exact)])?;
        console.claim(old, "OLD")?;
        news.iter().try_for_each(|new| console.claim(new, "NEW"))?;
        let run = Run::new(inputs.clone(), self.input.read_options(), console);
        let notation = self.places.notation(run.options())?;
        let notes = if self.exact { Notes::Kept } else { Notes::Dropped };
        let needs = Needs { notes, keeps_codes: true, ..Needs::CELLS }.finding_places(&notation);
        let mut report = self.report(notation, &run, console);
        // OLD may be a pipe, so for several comparisons it is read only once.
        let old_bytes = (news.len() > 1).then(|| console.read_whole(old)).transpose()?;
        let opener = Opener { options: run.options(), needs, fingerprinter: self.exact.then(Fingerprinter::default) };
        let (mut palette, mut last_error) = (Palette::default(), None::<Error>);
        palette.allow_duplicates();

        for new in news {
            let mut compare = || -> Result<()> {
                let old_source =
                    old_bytes.clone().map_or_else(|| console.open(old), |bytes| Ok(Source::of_bytes(bytes)));
                let (old_reader, old_print) = opener.open(old_source?, old)?;
                let (new_reader, new_print) = opener.open(console.open(new)?, new)?;
                let comparison = Comparison::new([old_reader, new_reader], report.form == DiffForm::SideBySide);
                if !report.compare(comparison, &mut palette)?
                    && let Some(how) = old_print.zip(new_print).and_then(|(old, new)| old.difference(&new))
                {
                    self.report_bytes(&how, old, new, console);
                }
                Ok(())
            };
            if let Err(error) = compare() {
                // A fault of OLD comes again for each NEW, and is reported once.
                if last_error.as_ref() != Some(&error) {
                    last_error = Some(error.clone());
                    console.survive(error)?;
                }
            } else if self.quiet && console.has_found_fault() {
                break;
            }
        }
        Ok(Outcome::yes_if(!console.has_found_fault()))
    }
}

impl Diff {
    /// Tells how the bytes of two inputs differ although their cells agree.
    fn report_bytes(&self, how: &str, old: &Input, new: &Input, console: &Console) {
        console.found_fault();
        if !self.quiet {
            let cause = format!("the cells agree with {}, but the bytes do not: {how}", Escaped(old.name()));
            console.say(&Error::new(cause, "leave out --exact to accept that").in_file(new.name()));
        }
    }

    fn form(&self) -> DiffForm {
        if self.quiet {
            DiffForm::Quiet
        } else if self.count {
            DiffForm::Counts
        } else if self.show {
            DiffForm::SideBySide
        } else {
            DiffForm::Records
        }
    }

    fn report<'a>(&self, notation: Notation, run: &Run, console: &'a Console) -> DiffReport<'a> {
        let form = self.form();
        let file_column = match self.files.column() {
            // One of the inputs is OLD.
            FileColumn::WithSeveral if run.inputs.len() == 2 => FileColumn::Never,
            column => column,
        };
        let mut style = self.records.style(notation, file_column);
        style.has_header &= matches!(form, DiffForm::Counts | DiffForm::Records);
        let changes = [&Column::CELL[..], &[Column::One("old")]].concat();
        DiffReport {
            form,
            records: run.records(style, if form == DiffForm::Counts { &Column::COUNT } else { &changes }),
            console,
            has_color: form == DiffForm::SideBySide && self.color.decide(console),
            differ: Differ::default(),
            case: if self.ignore_case { Case::Ignored } else { Case::Exact },
            is_exact: self.exact,
            has_shown: false,
        }
    }
}

/// Opens each of the inputs that are compared.
struct Opener<'a> {
    options: &'a ReadOptions,
    needs: Needs,
    /// The maker of fingerprints, under `--exact`, where the bytes must agree too.
    fingerprinter: Option<Fingerprinter>,
}

impl Opener<'_> {
    fn open(&self, source: Source, input: &Input) -> Result<(Reader, Option<Fingerprint>)> {
        let Some(fingerprinter) = &self.fingerprinter else {
            return Ok((Reader::open(source, input, self.options, self.needs)?, None));
        };
        let (source, fingerprint) = fingerprinter.watch(source);
        let (mut reader, of_notes) = (Reader::open(source, input, self.options, self.needs)?, fingerprint.clone());
        reader.watch_notes(move |text| of_notes.add_note(text));
        Ok((reader, Some(fingerprint)))
    }
}

/// Prints the differences of one comparison after another.
struct DiffReport<'a> {
    form: DiffForm,
    records: RecordWriter,
    console: &'a Console,
    has_color: bool,
    differ: Differ,
    case: Case,
    is_exact: bool,
    has_shown: bool,
}

impl DiffReport<'_> {
    /// Compares all boards of two inputs, and answers whether any cell differs.
    fn compare(&mut self, mut comparison: Comparison, palette: &mut Palette) -> Result<bool> {
        let readers = comparison.sides.each_ref().map(|side| &side.reader);
        self.records.settle_columns(readers.iter().any(|reader| reader.boards() != Boards::One))?;
        readers.iter().try_for_each(|reader| self.records.begin_input(reader.name(), reader.boards()))?;
        let (mut has_board, mut has_differed) = (false, false);
        while let Some(head) = comparison.next_boards(palette)? {
            self.records.begin_board(&head)?;
            let (tolerance, mut count) = (self.tolerance(&comparison), 0);
            while let Some(blocks) = comparison.next_rows(palette)? {
                count += self.compare_rows(blocks, &tolerance, palette)?;
                if self.form == DiffForm::Quiet && count > 0 {
                    return Ok(true);
                }
            }
            if self.form == DiffForm::Counts {
                self.records.record(&[Value::Number(count)])?;
            } else if self.form == DiffForm::SideBySide && count > 0 {
                self.show(&comparison, &tolerance, palette)?;
            }
            has_board = true;
            has_differed |= count > 0;
        }
        if self.form == DiffForm::Counts && !has_board {
            self.records.record(&[Value::Number(0)])?;
        }
        Ok(has_differed)
    }

    /// Which cells of the two inputs count as alike.
    fn tolerance(&self, comparison: &Comparison) -> Tolerance {
        let [old, new] = comparison.sides.each_ref().map(|side| side.reader.layout());
        let mut tolerance = Tolerance { match_options: self.case.into(), ..Tolerance::NONE };
        tolerance.floors = if old.format.floors.is_empty() { new.format.floors } else { old.format.floors };
        if !self.is_exact {
            tolerance.match_options.numbers = old.numbers.max(new.numbers);
            tolerance.match_options.decimal_mark = old.decimal_mark.max(new.decimal_mark);
        }
        tolerance
    }

    /// Returns the number of cells that differ, and prints their records if those are wanted.
    fn compare_rows(&mut self, [old, new]: [Block<'_>; 2], tolerance: &Tolerance, palette: &Palette) -> Result<usize> {
        let mut count = 0;
        self.differ.compare(old, new, tolerance, palette, |row| {
            count += row.count;
            self.console.found_fault();
            if self.form == DiffForm::Records {
                for change in row.changes() {
                    let [new, old] = [change.new, change.old].map(|code| Value::cell(code, palette));
                    self.records.record(&[Value::Point(change.at), new, old])?;
                }
            }
            Ok(())
        })?;
        Ok(count)
    }

    fn show(&mut self, comparison: &Comparison, tolerance: &Tolerance, palette: &Palette) -> Result<()> {
        let panels = comparison.sides.each_ref().map(|side| Panel {
            title: board_title(side.reader.name(), self.records.board()),
            board: &side.board,
            kind: side.reader.layout().kind,
        });
        if std::mem::replace(&mut self.has_shown, true) {
            self.console.print("\n")?;
        }
        let view =
            SideBySide { panels, palette, notation: self.records.notation(), has_color: self.has_color, tolerance };
        view.write(&mut self.console.out.borrow_mut())
    }
}
