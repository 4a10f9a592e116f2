//! What `gridfind` looks for: from its arguments to a finder.

use super::Find;
use super::report::Form;
use crate::board::{Board, Case, CellKind, CellSet, Orientation, Palette, Size};
use crate::cli::pattern::{self, Syntax};
use crate::cli::{Console, Inputs, Text, at_most_one, one_cell, only_with};
use crate::error::{Error, Result, quote};
use crate::input::{Event, Input, Lines, Notes, Reader, Rows, Settings};
use crate::ops::pattern::{Grid, Item};
use crate::ops::search::Finder;
use crate::ops::search::{Direction, Query, Search, Sets};
use crate::output::Column;

pub enum Target {
    Cells(Vec<Text>),
    Words(Vec<Text>),
    Typed(Text),
    Drawn(Grid<Item>, CellKind),
}

impl Target {
    /// Also returns the operands that are files.
    pub fn new<'a>(options: &Find, operands: &'a [Text], console: &mut Console) -> Result<(Self, &'a [Text])> {
        let has_words = !options.words.is_empty() || !options.word_files.is_empty();
        let (typed, drawn) = (&options.patterns, &options.pattern_files);
        let kinds = [
            ("-e", !options.cells.is_empty()),
            ("--word", has_words),
            ("-p", !typed.is_empty()),
            ("-f", !drawn.is_empty()),
        ];
        at_most_one(&kinds)?;
        only_with("--word", has_words, &[("--directions", options.directions.is_some())])?;
        only_with("-f", !drawn.is_empty(), &[("--any", options.any.is_some())])?;
        only_with("a CELL", !has_words && typed.is_empty() && drawn.is_empty(), &[("-v", options.invert)])?;
        only_with(
            "a pattern",
            !has_words,
            &[("--rotate", options.matching.rotate), ("--reflect", options.matching.reflect)],
        )?;
        let target = match (&typed[..], &drawn[..], operands) {
            ([text], ..) => Self::Typed(text.clone()),
            (_, [input], _) => read_drawing(input, options, console).map_err(|error| error.in_file(input.name()))?,
            ([_, ..], ..) | (_, [_, ..], _) => {
                return Err(Error::new("there is a second pattern; search for one at a time"));
            }
            _ if has_words => Self::Words(read_words(options, console)?),
            _ if !options.cells.is_empty() => Self::Cells(options.cells.clone()),
            (_, _, [cell, files @ ..]) => return Ok((Self::Cells(vec![cell.clone()]), files)),
            _ => return Err(Error::new("there is nothing to find; give a CELL, --word WORD or -p PATTERN")),
        };
        Ok((target, operands))
    }

    pub fn check_inputs(options: &Find, inputs: &Inputs) -> Result<()> {
        let took_stdin = options.word_files.iter().chain(&options.pattern_files).any(|input| *input == Input::Stdin);
        if took_stdin && inputs.list.contains(&Input::Stdin) {
            return Err(Error::new("what to find and the board cannot both come from standard input; name a FILE"));
        }
        Ok(())
    }

    /// The columns of a match's record, after those of its first cell.
    pub fn columns(&self) -> &'static [Column] {
        match self {
            Self::Cells(_) => &[],
            Self::Words(_) => &[Column::One("word"), Column::One("direction")],
            Self::Typed(_) | Self::Drawn(..) => &[Column::One("rows"), Column::One("cols"), Column::One("orientation")],
        }
    }

    pub fn finder(
        &self,
        options: &Find,
        kind: CellKind,
        form: Form,
        limit: Option<usize>,
    ) -> Result<(Finder, Vec<Text>)> {
        let (case, mut named_cells) = (options.matching.case(), Vec::new());
        let mut of_pattern = |grid: &Grid<Item>| {
            named_cells = grid.named_cells().map(<[u8]>::to_vec).collect();
            let mut sets = Sets::new(case);
            let grid = grid.map(|item| sets.add_item(item));
            Query::of_pattern(sets, &grid, &grid.distinct(options.matching.orientations()))
        };
        let query = match self {
            Self::Cells(cells) => {
                let set = cell_set(cells, kind, case)?;
                let set = if options.invert { set.complement() } else { set };
                if form != Form::Boards {
                    return Ok((Finder::of_cells(set, limit), Vec::new()));
                }
                let mut sets = Sets::new(case);
                let grid = Grid { size: Size::square(1), items: vec![sets.add_set(set)] };
                Query::of_pattern(sets, &grid, &[Orientation::NONE])
            }
            Self::Words(words) => {
                let directions =
                    options.directions.as_ref().map_or_else(|| Direction::all().collect(), |list| list.0.clone());
                Query::of_words(words, kind, case, &directions)?
            }
            Self::Typed(text) => of_pattern(&pattern::parse(text, options.matching.syntax(Syntax::Pattern), kind)?),
            Self::Drawn(grid, drawn_kind) => {
                let is_separator = |cell: &[u8]| matches!(cell, b"," | b";" | b"\t");
                if kind == CellKind::Words && *drawn_kind != kind && grid.named_cells().any(is_separator) {
                    let remedy = "give its file the board's extension, or name the separator with -d";
                    return Err(Error::argument(format!(
                        "the pattern has separators, but is read as characters; {remedy}"
                    )));
                }
                of_pattern(grid)
            }
        };
        let search = Search::new(query, options.matching.edges(), limit)?;
        let covers = matches!(form, Form::Cells | Form::Boards);
        Ok((if covers { Finder::of_covered_cells(search) } else { Finder::of_matches(search) }, named_cells))
    }
}

fn cell_set(cells: &[Text], kind: CellKind, case: Case) -> Result<CellSet> {
    let Some(cell) = cells.iter().find(|cell| !kind.is_cell(cell)) else { return Ok(CellSet::of(cells, case)) };
    let remedy = "use --word to find it spelled over several cells, or -d if the cells are words";
    Err(Error::argument(format!("{} is not one cell; {remedy}", quote(cell))))
}

fn read_words(options: &Find, console: &mut Console) -> Result<Vec<Text>> {
    let mut words = options.words.clone();
    if words.iter().any(Vec::is_empty) {
        return Err(Error::new("--word is empty; give it at least one cell"));
    }
    for input in &options.word_files {
        let mut lines = Lines::new(input.open(console)?);
        while let Some(line) = lines.next(console).map_err(|error| error.in_file(input.name()))? {
            words.extend(Some(line.trim_ascii().to_vec()).filter(|word| !word.is_empty()));
        }
    }
    Ok(words)
}

fn read_drawing(input: &Input, options: &Find, console: &mut Console) -> Result<Target> {
    // The options that say what a cell is apply to the drawing too; those about the boards' files do not.
    let boards = options.input.settings(Notes::Dropped, console);
    let format = input.format().or(boards.format.filter(|format| format.has_quotes()));
    let settings = Settings {
        format,
        delimiter: boards.delimiter,
        characters: boards.characters,
        rows: Rows::Drawn,
        ..Settings::default()
    };
    let mut reader = Reader::open(input, &settings, console)?;
    let (mut board, mut palette) = (Board::default(), Palette::default());
    while let Some(event) = reader.next_of_one_board("-f", &mut palette, console)? {
        if let Event::Rows = event {
            board.push(reader.block())?;
            crate::board::limits::check_pattern(board.size().area())?;
        }
    }
    let any = options.any.as_deref().map(|any| one_cell(any, "--any", reader.layout().kind)).transpose()?;
    Ok(Target::Drawn(Grid::drawn(&board, &palette, &CellSet::of(any, Case::Exact))?, reader.layout().kind))
}
