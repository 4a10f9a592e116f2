//! `gridfind`: finds cells, words and patterns in a board.

use bpaf::{Bpaf, Parser};

use crate::board::{Bits, Block, Board, CellKind, Palette, Transform};
use crate::cli::{
    About, ColorOptions, CoordinateOptions, FileColumnOptions, InputOptions, LiteralOptions, Outcome, PerKind, Raw,
    Target, TargetOptions, Text, Tool, color_options, coordinate_options, file_column_options, input_options,
    literal_options, target_options, value,
};
use crate::error::Result;
use crate::ops::search::{Caption, Detail, Finder, Findings, Found, Search};
use crate::records::{Column, PythonWriter, RecordFormat, RecordStyle, RecordWriter, Value};
use crate::stream::{Console, Context, Flow, RowSink, Stream, board_title};

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Find {
    #[bpaf(external(target_options))]
    target: TargetOptions,
    /// stop after N matches in a board
    #[bpaf(short, long, argument::<Raw>("N"), parse(value), optional)]
    max_count: Option<usize>,
    /// print nothing, and stop at the first match
    #[bpaf(short, long)]
    quiet: bool,
    /// print the names of the files with a match
    #[bpaf(short, long)]
    list_files: bool,
    /// end each such name with NUL
    #[bpaf(short('0'), long)]
    null: bool,
    /// print the number of matches in each board
    #[bpaf(short, long)]
    count: bool,
    /// print every matched cell once
    cells: bool,
    /// print each board that has a match, in colour
    show: bool,
    #[bpaf(external(color_options))]
    color: ColorOptions,
    #[bpaf(external(literal_options))]
    records: LiteralOptions,
    #[bpaf(external(file_column_options))]
    files: FileColumnOptions,
    #[bpaf(external(coordinate_options))]
    coordinates: CoordinateOptions,
    #[bpaf(external(input_options))]
    input: InputOptions,
}

/// What is printed. Of several that are asked for, the first here wins.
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
    /// Whether an input's first match says all there is to say.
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
    const DIGIT_OPTIONS: &'static [u8] = b"0";

    fn parser() -> impl Parser<Self> {
        find()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let (target, files) = self.target.target(&operands, &self.input, console)?;
        let mut streams = self.input.streams(files, console)?;
        self.target.check_inputs(&streams)?;
        streams.settings.keeps_types = self.form() == FindForm::Boards;
        let style = self.files.apply(self.records.style(self.coordinates.coordinates(), &streams), &streams, console);
        let mut report = self.report(&target, style, console)?;
        let mut finders = PerKind::new();
        streams.each_input(|stream| {
            let finder = finders.get(stream.layout().kind, |kind| self.finder(&target, kind))?;
            self.target.watch_for_slips(&target, stream)?;
            report.search(finder, stream)?;
            if report.form == FindForm::Names && report.in_input > 0 {
                console.print([stream.input().name(), if self.null { b"\0" } else { b"\n" }].concat())?;
            }
            Ok(())
        })?;
        Ok(if self.quiet && report.has_found { Outcome::YesRegardless } else { Outcome::yes_if(report.has_found) })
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

    fn finder(&self, target: &Target, kind: CellKind) -> Result<Finder> {
        let form = self.form();
        let limit = if form.needs_one_match() { Some(self.max_count.unwrap_or(1).min(1)) } else { self.max_count };
        if let Target::Cells(cells) = target
            && form != FindForm::Boards
            && !self.target.has_conditions()
        {
            return Ok(Finder::of_cells(self.target.cell_set(cells, kind)?, limit));
        }
        let search = Search::new(self.target.query(target, kind)?, self.target.matching.edges(), limit)?;
        let marks_cells = matches!(form, FindForm::Cells | FindForm::Boards);
        Ok(if marks_cells { Finder::of_covered_cells(search) } else { Finder::of_matches(search) })
    }

    fn report<'a>(&self, target: &Target, style: RecordStyle, console: &'a Console) -> Result<FindReport<'a>> {
        let form = self.form();
        let columns = match form {
            FindForm::Counts => Column::COUNT.to_vec(),
            FindForm::Matches => [&Column::CELL, self.target.columns(target)].concat(),
            _ => Column::CELL.to_vec(),
        };
        let has_records = matches!(form, FindForm::Cells | FindForm::Matches | FindForm::Counts);
        let style = RecordStyle { has_header: style.has_header && has_records, ..style };
        Ok(FindReport {
            form,
            console,
            has_color: form == FindForm::Boards && self.color.decide(console),
            has_titles: self.files.with_filename && style.has_file_column,
            records: RecordWriter::new(style, &columns, &console.out)?,
            python: None,
            marks: Vec::new(),
            in_board: 0,
            in_input: 0,
            has_found: false,
        })
    }
}

/// Prints what is found.
struct FindReport<'a> {
    form: FindForm,
    console: &'a Console,
    records: RecordWriter,
    python: Option<PythonWriter>,
    /// For boards that are shown: how, and the matched cells of each row.
    has_color: bool,
    has_titles: bool,
    marks: Vec<Bits>,
    /// The matches so far.
    in_board: usize,
    in_input: usize,
    has_found: bool,
}

impl FindReport<'_> {
    fn search(&mut self, finder: &mut Finder, stream: &mut Stream<'_>) -> Result<()> {
        let style = self.records.style();
        let lists_points =
            style.format == RecordFormat::Python && matches!(self.form, FindForm::Cells | FindForm::Matches);
        self.python = lists_points.then(|| PythonWriter::new(style.coordinates, &self.console.out));
        self.records.set_file(stream.input().name());
        self.in_board = 0;
        self.in_input = 0;
        if self.form == FindForm::Boards {
            return stream.each_board(|board, cx| self.show(board, finder, cx));
        }
        stream.scan(finder, self)?;
        if self.form == FindForm::Quiet && self.has_found {
            stream.end_run();
        }
        if stream.input().board_number() == 0 { self.sum_up() } else { Ok(()) }
    }

    fn show(&mut self, board: &Board, finder: &mut Finder, cx: &mut Context<'_>) -> Result<()> {
        finder.reset();
        self.marks.clear();
        for block in board.blocks() {
            finder.feed(block, cx.palette, self)?;
        }
        finder.end_board(cx.palette, self)?;
        if std::mem::take(&mut self.in_board) == 0 {
            return Ok(());
        }
        if self.has_titles {
            let number = cx.input.has_many_boards().then_some(cx.input.board_number());
            cx.write_title(format!("{}:", board_title(cx.input.name(), number)).as_bytes())?;
        }
        cx.begin_result(Some(board.size()), Transform::NONE)?;
        cx.write_all_rows(board, &self.marks)
    }

    /// Prints what is due at the end of a board.
    #[inline(always)]
    fn sum_up(&mut self) -> Result<()> {
        let count = std::mem::take(&mut self.in_board);
        match (&mut self.python, self.form, self.records.style().format) {
            (Some(python), ..) => python.end_list(),
            (_, FindForm::Counts, RecordFormat::Python) => self.console.print(format!("{count}\n")),
            (_, FindForm::Counts, _) => self.records.record(&[Value::Number(count)]),
            _ => Ok(()),
        }
    }
}

impl RowSink<Finder> for FindReport<'_> {
    #[inline]
    fn begin_board(&mut self, finder: &mut Finder, cx: &mut Context<'_>) -> Result<()> {
        finder.reset();
        self.records.set_board(cx.input.board_number());
        Ok(())
    }

    #[inline]
    fn rows(&mut self, finder: &mut Finder, block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        finder.feed(block, cx.palette, self)?;
        Ok(match (finder.is_spent(), self.form.needs_one_match()) {
            (false, _) => Flow::More,
            (true, false) => Flow::EnoughOfBoard,
            (true, true) => Flow::EnoughOfInput,
        })
    }

    #[inline]
    fn end_board(&mut self, finder: &mut Finder, cx: &mut Context<'_>) -> Result<Flow> {
        finder.end_board(cx.palette, self)?;
        self.sum_up()?;
        Ok(if self.form.needs_one_match() && self.in_input > 0 { Flow::EnoughOfInput } else { Flow::More })
    }
}

impl Findings for FindReport<'_> {
    #[inline]
    fn detail(&self) -> Detail {
        if self.form.needs_one_match() || self.form == FindForm::Counts { Detail::Count } else { Detail::Hits }
    }

    #[inline]
    fn count(&mut self, matches: usize) {
        self.in_board += matches;
        self.in_input += matches;
        self.has_found |= matches > 0;
    }

    #[inline(always)]
    fn cells(&mut self, block: Block<'_>, marks: &Bits, palette: &Palette) -> Result<usize> {
        if let Some(python) = &mut self.python {
            block.marked(marks).for_each(|(point, _)| python.point(point));
        } else if self.form != FindForm::Boards {
            return self.records.cells(block, marks, palette);
        } else if self.has_color {
            for start in (0..block.count).map(|row| row * block.stride) {
                let mut row = Bits::default();
                row.assign(block.width, |col| marks.get(start + col));
                self.marks.push(row);
            }
        }
        Ok(marks.count())
    }

    fn matches(&mut self, found: &Found<'_>, palette: &Palette) -> Result<()> {
        if self.form != FindForm::Matches {
            return Ok(());
        }
        for hit in found.hits {
            let [place, symbol] = [Value::Point(hit.at), Value::cell(found.cell(hit), palette)];
            match (&mut self.python, hit.neighbours, found.query.label(hit.shape)) {
                (Some(python), ..) => python.point(hit.at),
                (_, Some(count), _) => self.records.record(&[place, symbol, Value::Number(count.into())])?,
                (.., Caption::Word { text, direction }) => {
                    self.records.record(&[place, symbol, Value::Text(text), Value::Name(direction.name())])?;
                }
                (.., Caption::Pattern { size, orientation }) => {
                    let [rows, cols] = [size.rows, size.cols].map(Value::Number);
                    self.records.record(&[place, symbol, rows, cols, Value::Name(orientation.name)])?;
                }
            }
        }
        Ok(())
    }
}
