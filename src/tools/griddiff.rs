//! `griddiff`: lists the cells in which two boards differ.

use bpaf::{Bpaf, Parser};

use crate::board::{Block, Board, Case, Tolerance};
use crate::cli::{
    About, ColorOptions, FileColumnOptions, InputOptions, Outcome, PlaceOptions, RecordOptions, Text, Tool,
    at_most_one, color_options, file_column_options, input_options, place_options, record_options,
};
use crate::error::{Error, Escaped, Result};
use crate::format::{Needs, Notes, Reader};
use crate::ops::diff::Differ;
use crate::place::Notation;
use crate::records::{Column, FileColumn, Value};
use crate::stream::{Comparison, Console, Context, Flow, PairSink, Streams, board_title};
use crate::text::Input;
use crate::view::{Panel, SideBySide};

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Diff {
    /// print nothing
    #[bpaf(short, long)]
    quiet: bool,
    /// print the number of cells that differ in each board
    #[bpaf(short, long)]
    count: bool,
    /// print the two side by side, with differences marked
    show: bool,
    /// line ends, blank lines and notes must agree too
    exact: bool,
    /// upper and lower case are alike
    #[bpaf(short, long)]
    ignore_case: bool,
    #[bpaf(external(file_column_options))]
    files: FileColumnOptions,
    #[bpaf(external(color_options))]
    color: ColorOptions,
    #[bpaf(external(record_options))]
    records: RecordOptions,
    #[bpaf(external(place_options))]
    places: PlaceOptions,
    #[bpaf(external(input_options))]
    input: InputOptions,
}

/// What is printed. Of several that are asked for, the first here wins.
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
        details: "Prints ROW, COL, the new SYMBOL and the OLD one for each.\nExits with 1 if any differ.",
        example: "gridgen identity 3 | griddiff --show --inline '100\\n010\\n000' -",
        verbs: &[],
    };

    fn parser() -> impl Parser<Self> {
        diff()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let inputs: Vec<Input> =
            self.input.inline().into_iter().chain(operands.iter().map(|file| Input::of_operand(file))).collect();
        let Some((old, news @ [_, ..])) = inputs.split_first() else {
            return Err(Error::new("two inputs are needed", "try griddiff OLD NEW"));
        };
        at_most_one(&[("-i", self.ignore_case), ("--exact", self.exact)])?;
        console.claim(old, "OLD")?;
        news.iter().try_for_each(|new| console.claim(new, "NEW"))?;
        let mut streams = Streams::new(inputs.clone(), self.input.read_options(), console);
        let notation = self.places.notation(&streams.options)?;
        let notes = if self.exact { Notes::Kept } else { Notes::Dropped };
        let needs = Needs { notes, holds_boards: notation.depends_on_board(), ..Needs::CELLS };
        let mut report = self.report(notation, &mut streams, console)?;
        let original = streams.original(old, news.len())?;
        let mut last_error = None;
        for new in news {
            let comparison = streams.compare(&original, new, needs);
            let compared = comparison.and_then(|comparison| self.compare(comparison, [old, new], &mut report, console));
            if let Err(error) = compared {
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
    fn compare(
        &self,
        mut comparison: Comparison<'_>,
        [old, new]: [&Input; 2],
        report: &mut DiffReport,
        console: &Console,
    ) -> Result<()> {
        report.has_differed = false;
        comparison.run(report, self.form() == DiffForm::SideBySide)?;
        let Some(how) = comparison.byte_difference().filter(|_| !report.has_differed) else { return Ok(()) };
        console.found_fault();
        if !self.quiet {
            let cause = format!("the cells agree with {}, but the bytes do not: {how}", Escaped(old.name()));
            console.say(&Error::new(cause, "leave out --exact to accept that").in_file(new.name()));
        }
        Ok(())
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

    fn report(&self, notation: Notation, streams: &mut Streams, console: &Console) -> Result<DiffReport> {
        let form = self.form();
        let file_column = match self.files.column() {
            // One of the inputs is OLD.
            FileColumn::WithSeveral if streams.inputs.len() == 2 => FileColumn::Never,
            column => column,
        };
        let mut style = self.records.style(notation, file_column);
        style.has_header &= matches!(form, DiffForm::Counts | DiffForm::Records);
        let changes = [&Column::CELL[..], &[Column::One("old")]].concat();
        streams.record(style, if form == DiffForm::Counts { &Column::COUNT } else { &changes }, &[]);
        let has_color = form == DiffForm::SideBySide && self.color.decide(console);
        let case = if self.ignore_case { Case::Ignored } else { Case::Exact };
        Ok(DiffReport {
            form,
            has_color,
            differ: Differ::default(),
            is_exact: self.exact,
            tolerance: Tolerance { likeness: case.into(), ..Tolerance::NONE },
            count: 0,
            has_differed: false,
            has_shown: false,
        })
    }
}

struct DiffReport {
    form: DiffForm,
    has_color: bool,
    differ: Differ,
    is_exact: bool,
    /// For the pair in hand.
    tolerance: Tolerance,
    /// How many cells of the pair in hand differ.
    count: usize,
    /// Whether any of the input in hand does.
    has_differed: bool,
    has_shown: bool,
}

impl PairSink for DiffReport {
    fn begin_boards(&mut self, inputs: [&Reader; 2]) {
        self.count = 0;
        let [old, new] = inputs.map(Reader::layout);
        self.tolerance.floors = if old.format.floors.is_empty() { new.format.floors } else { old.format.floors };
        if !self.is_exact {
            self.tolerance.likeness.numbers = old.numbers.max(new.numbers);
        }
    }

    fn rows(&mut self, [old, new]: [Block<'_>; 2], cx: &mut Context<'_>) -> Result<Flow> {
        self.differ.compare(old, new, &self.tolerance, cx.palette, |row| {
            self.count += row.count;
            self.has_differed = true;
            cx.console.found_fault();
            if self.form == DiffForm::Records {
                for change in row.changes() {
                    let [new, old] = [change.new, change.old].map(|code| Value::cell(code, cx.palette));
                    cx.records.record(&[Value::Point(change.at), new, old])?;
                }
            }
            Ok(())
        })?;
        Ok(if self.form == DiffForm::Quiet && self.count > 0 { Flow::EnoughOfInput } else { Flow::More })
    }

    fn end_boards(&mut self, boards: [&Board; 2], inputs: [&Reader; 2], cx: &mut Context<'_>) -> Result<()> {
        if self.form == DiffForm::Counts {
            return cx.records.record(&[Value::Number(self.count)]);
        }
        if self.form != DiffForm::SideBySide || self.count == 0 {
            return Ok(());
        }
        let panels = [0, 1].map(|side| Panel {
            title: board_title(inputs[side].name(), cx.records.board()),
            board: boards[side],
            kind: inputs[side].layout().kind,
        });
        if std::mem::replace(&mut self.has_shown, true) {
            cx.console.print("\n")?;
        }
        let view = SideBySide {
            panels,
            palette: cx.palette,
            notation: &cx.records.style().notation,
            has_color: self.has_color,
            tolerance: &self.tolerance,
        };
        view.write(&mut cx.console.out.borrow_mut())
    }
}
