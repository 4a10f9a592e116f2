use crate::board::{Block, Board, Palette};
use crate::cli::{
    About, ColorOptions, Console, CoordinateOptions, InputOptions, Inputs, Outcome, RecordOptions, Text, Tool,
    board_title, options,
};
use crate::error::{Error, Escaped, Result};
use crate::input::{Event, Fingerprint, Fingerprinter, Input, Notes, Reader, Settings};
use crate::ops::diff::Differ;
use crate::output::{Column, Panel, RecordStyle, RecordWriter, SideBySide, Value};

options! {
    pub struct Diff, "Options" {
        "-q --quiet", "print nothing" => quiet: bool,
        "-c --count", "print the number of cells that differ in each board" => count: bool,
        "--show", "print the two side by side, with differences marked" => show: bool,
        "--exact", "line ends, blank lines and notes must agree too" => exact: bool,
    } with { color: ColorOptions, records: RecordOptions, coordinates: CoordinateOptions, input: InputOptions }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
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

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        let list: Vec<Input> =
            self.input.inline().into_iter().chain(operands.iter().map(|file| Input::of_operand(file))).collect();
        let inputs = Inputs {
            list,
            settings: self.input.settings(if self.exact { Notes::Kept } else { Notes::Dropped }, console),
        };
        let [old, new] = match &inputs.list[..] {
            [Input::Stdin, Input::Stdin] => {
                return Err(Error::new("both boards cannot come from standard input; name a FILE"));
            }
            [old, new] => [old, new],
            _ => return Err(Error::new("two inputs are needed; try griddiff OLD NEW")),
        };
        let fingerprinter = self.exact.then(Fingerprinter::default);
        let old = Side::open(old, &inputs.settings, fingerprinter.as_ref(), console)?;
        let new = Side::open(new, &inputs.settings, fingerprinter.as_ref(), console)?;
        let forms = [(self.quiet, Form::Quiet), (self.count, Form::Counts), (self.show, Form::SideBySide)];
        let form = forms.into_iter().find(|(is_asked, _)| *is_asked).map_or(Form::Records, |(_, form)| form);
        let style = self.records.style(self.coordinates.coordinates(), &inputs);
        let style =
            RecordStyle { has_header: style.has_header && matches!(form, Form::Counts | Form::Records), ..style };
        let columns = if form == Form::Counts {
            Column::COUNT.to_vec()
        } else {
            [&Column::CELL[..], &[Column::One("old")]].concat()
        };
        let mut records = RecordWriter::new(style, &columns, &mut console.out)?;
        records.set_file(b"");
        let has_color = form == Form::SideBySide && self.color.decide(console);
        let mut job =
            Job { sides: [old, new], form, records, has_color, palette: Palette::default(), differ: Differ::default() };
        Ok(Outcome::yes_if(job.cells_agree(console)? && job.bytes_agree(console)))
    }
}

/// One input, and how far it has been compared.
struct Side {
    reader: Reader,
    fingerprint: Option<Fingerprint>,
    /// Whether its board in the current pair has rows still to come, or to be compared.
    is_in_board: bool,
    /// That board, under `--show`.
    board: Board,
}

impl Side {
    fn open(
        input: &Input,
        settings: &Settings,
        fingerprinter: Option<&Fingerprinter>,
        console: &mut Console,
    ) -> Result<Self> {
        let source = input.open(console)?;
        let (source, fingerprint) = match fingerprinter {
            Some(fingerprinter) => {
                let (source, fingerprint) = fingerprinter.watch(source);
                (source, Some(fingerprint))
            }
            None => (source, None),
        };
        Ok(Self {
            reader: Reader::of_source(source, input, settings, console)?,
            fingerprint,
            is_in_board: false,
            board: Board::default(),
        })
    }

    /// Reads on to the next rows, or to the end of the board or the input.
    fn advance(&mut self, palette: &mut Palette, console: &mut Console) -> Result<()> {
        loop {
            match (self.reader.next(palette, console)?, &mut self.fingerprint) {
                (Some(Event::Note(note)), Some(fingerprint)) => fingerprint.add_note(&note),
                (event, _) => {
                    self.is_in_board = matches!(event, Some(Event::Rows));
                    return Ok(());
                }
            }
        }
    }

    /// The rows in hand from `row` on.
    fn rows_from(&self, row: usize) -> Block<'_> {
        if self.is_in_board { self.reader.block().within(row..usize::MAX) } else { Block::default() }
    }
}

struct Job {
    sides: [Side; 2],
    form: Form,
    records: RecordWriter,
    has_color: bool,
    palette: Palette,
    differ: Differ,
}

impl Job {
    fn cells_agree(&mut self, console: &mut Console) -> Result<bool> {
        let mut agree = true;
        for number in 1.. {
            self.sides.iter_mut().try_for_each(|side| side.advance(&mut self.palette, console))?;
            let has_board = self.sides.iter().any(|side| side.is_in_board);
            if !has_board && number > 1 {
                break;
            }
            self.records.set_board(if has_board { number } else { 0 });
            let count = self.compare_boards(console)?;
            match self.form {
                Form::Quiet if count > 0 => return Ok(false),
                Form::Counts => self.records.record(&[Value::Number(count)], &mut console.out)?,
                Form::SideBySide if count > 0 => self.show(number, agree, console)?,
                _ => {}
            }
            agree &= count == 0;
            self.sides.iter_mut().for_each(|side| side.board.clear());
            if self.palette.is_crowded() {
                self.palette.renew(&mut []);
            }
        }
        Ok(agree)
    }

    /// Compares the boards whose first rows are in hand, and returns how many cells differ.
    fn compare_boards(&mut self, console: &mut Console) -> Result<usize> {
        let (mut row, mut count) = (0, 0);
        while let Some(rows) = self.sides.iter().map(|side| side.rows_from(row).count).filter(|&rows| rows > 0).min() {
            let [old, new] = self.sides.each_ref().map(|side| side.rows_from(row).within(row..row + rows));
            self.differ.compare(old, new, |changed| {
                count += changed.count;
                console.found_fault();
                if self.form != Form::Records {
                    return Ok(());
                }
                changed.changes().try_for_each(|change| {
                    let [new, old] = [change.new, change.old].map(|code| Value::cell(code, &self.palette));
                    self.records.record(&[Value::Point(change.at), new, old], &mut console.out)
                })
            })?;
            if self.form == Form::Quiet && count > 0 {
                break;
            }
            for side in self.sides.iter_mut().filter(|side| side.is_in_board && self.form == Form::SideBySide) {
                side.board.push(side.reader.block().within(row..row + rows))?;
            }
            row += rows;
            // Only rows of ASCII come several at a time, so no code that is still in hand is lost.
            if self.form != Form::SideBySide {
                if self.palette.is_crowded() {
                    self.palette.renew(&mut []);
                }
            }
            for side in self.sides.iter_mut().filter(|side| side.is_in_board && side.rows_from(row).count == 0) {
                side.advance(&mut self.palette, console)?;
            }
        }
        Ok(count)
    }

    fn show(&self, number: usize, is_first: bool, console: &mut Console) -> Result<()> {
        let style = self.records.style();
        let panels = self.sides.each_ref().map(|side| Panel {
            title: board_title(side.reader.name(), style.has_board_column.then_some(number)),
            board: &side.board,
            kind: side.reader.layout().kind,
        });
        if !is_first {
            console.out.end_line()?;
        }
        SideBySide { panels, palette: &self.palette, coordinates: style.coordinates, has_color: self.has_color }
            .write(&mut console.out)
    }

    fn bytes_agree(&self, console: &mut Console) -> bool {
        let [old, new] = &self.sides;
        let prints = old.fingerprint.as_ref().zip(new.fingerprint.as_ref());
        let Some(how) = prints.and_then(|(old, new)| old.difference(new)) else { return true };
        if self.form != Form::Quiet {
            let message = format!(
                "the cells agree with {}, but the bytes do not: {how}; leave out --exact to accept that",
                Escaped(old.reader.name())
            );
            console.say(&Error::new(message).in_file(new.reader.name()));
        }
        false
    }
}
