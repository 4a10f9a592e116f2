//! `griddiff`: lists the cells in which two boards differ.

use bpaf::{Bpaf, Parser};

use crate::board::{Block, Board, Numbers, Tolerance};
use crate::cli::{
    About, ColorOptions, InputOptions, Outcome, PlaceOptions, RecordOptions, Text, Tool, color_options, input_options,
    place_options, record_options,
};
use crate::error::{Error, Escaped, Result};
use crate::format::Reader;
use crate::ops::diff::Differ;
use crate::records::{Column, FileColumn, Value};
use crate::stream::{Console, Context, Flow, PairSink, Streams, board_title};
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
        usage: &["[OPTION...] OLD NEW", "[OPTION...] --inline OLD NEW"],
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
        let [old, new] = &inputs[..] else {
            return Err(Error::new("two inputs are needed", "try griddiff OLD NEW"));
        };
        console.claim(old, "OLD")?;
        console.claim(new, "NEW")?;
        let mut streams = Streams::new(inputs.clone(), self.input.settings(console), console);
        let mut report = self.report(&mut streams, console)?;
        let mut comparison = streams.compare([old, new], self.exact)?;
        comparison.run(&mut report, self.form() == DiffForm::SideBySide)?;
        if console.has_found_fault() {
            return Ok(Outcome::No);
        }
        let Some(how) = comparison.byte_difference() else { return Ok(Outcome::Yes) };
        if !self.quiet {
            let cause = format!("the cells agree with {}, but the bytes do not: {how}", Escaped(old.name()));
            console.say(&Error::new(cause, "leave out --exact to accept that").in_file(new.name()));
        }
        Ok(Outcome::No)
    }
}

impl Diff {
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

    fn report(&self, streams: &mut Streams, console: &Console) -> Result<DiffReport> {
        let form = self.form();
        let mut style = self.records.style(self.places.notation(&mut streams.settings)?, FileColumn::Never);
        style.has_header &= matches!(form, DiffForm::Counts | DiffForm::Records);
        let changes = [&Column::CELL[..], &[Column::One("old")]].concat();
        streams.record(style, if form == DiffForm::Counts { &Column::COUNT } else { &changes }, &[])?;
        let has_color = form == DiffForm::SideBySide && self.color.decide(console);
        Ok(DiffReport {
            form,
            has_color,
            differ: Differ::default(),
            is_exact: self.exact,
            tolerance: Tolerance::NONE,
            count: 0,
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
    has_shown: bool,
}

impl PairSink for DiffReport {
    fn begin_boards(&mut self, inputs: [&Reader; 2]) {
        self.count = 0;
        let [old, new] = inputs.map(Reader::layout);
        self.tolerance.floors = if old.format.floors.is_empty() { new.format.floors } else { old.format.floors };
        if !self.is_exact {
            self.tolerance.likeness.numbers = if old.numbers == Numbers::Spelt { new.numbers } else { old.numbers };
        }
    }

    fn rows(&mut self, [old, new]: [Block<'_>; 2], cx: &mut Context<'_>) -> Result<Flow> {
        self.differ.compare(old, new, &self.tolerance, cx.palette, |row| {
            self.count += row.count;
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
