//! What `gridfind` looks for: cells, words or a pattern, from its arguments and the files that they name.

use std::ops::ControlFlow;
use std::rc::Rc;

use bpaf::{Parser, construct};

use crate::board::{Board, Case, CellKind, CellSet, Orientation, Palette, limits};
use crate::cli::pattern::{self, Syntax};
use crate::cli::{
    Argument, InputOptions, List, NeighbourOptions, OptionTable, Options, PatternOptions, Text, at_most_one, choose,
    one_cell, only_with, refuse_reversed_ranges,
};
use crate::error::{Error, Result, quote};
use crate::format::{Labelling, Layout, Needs, ReadOptions, Rows};
use crate::infer;
use crate::ops::pattern::{Grid, Item};
use crate::ops::search::{Direction, Query, Sets};
use crate::records::Column;
use crate::stream::{self, Console, Reader};
use crate::text::{Input, Source};

const WORD_LIST_BYTES: usize = 1 << 26;

/// The options that say what to find.
pub struct TargetOptions {
    find: Vec<Text>,
    invert: bool,
    word: Vec<Text>,
    word_file: Vec<Input>,
    directions: Option<List<Direction>>,
    pattern: Vec<Text>,
    pattern_file: Vec<Input>,
    any: Option<Text>,
    neighbours: NeighbourOptions,
    pub matching: PatternOptions,
}

impl Options for TargetOptions {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let find = table.general.many("-e, --find=CELL", "find CELL; may be repeated");
        let invert = table.general.switch("-v, --invert", "find all other cells");
        let word = table.general.many("-w, --word=WORD", "find WORD in a straight line; may be repeated");
        let word_file = table.general.many("--word-file=FILE", "find the WORDs in FILE, one a line");
        let directions = table.general.optional("--directions=DIRECTIONS", "only some of e,se,s,sw,w,nw,n,ne");
        let pattern = table.general.many("-p, --pattern=PATTERN", "find PATTERN, such as 'M?S/?A?/M?S'");
        let pattern_file = table.general.many("-f, --pattern-file=FILE", "find the pattern drawn in FILE");
        let any = table.general.optional("--any=CELL", "the cell that stands for ? in that FILE");
        let neighbours = NeighbourOptions::parser(table);
        let matching = PatternOptions::parser(table);
        construct!(Self { find, invert, word, word_file, directions, pattern, pattern_file, any, neighbours, matching })
            .boxed()
    }
}

impl Argument for Direction {
    fn parse(text: &[u8]) -> Result<Self> {
        let names = Self::all().map(|direction| (direction.name(), direction));
        choose(&text.trim_ascii().to_ascii_lowercase(), "a direction", names)
    }
}

/// What to find, before it is known what a cell is.
pub enum Target {
    Cells(Vec<Text>),
    Words(Vec<Text>),
    Typed(Text),
    Drawn(Drawing),
}

/// The file of a pattern. Its bytes are kept, and parsed to suit the layout of each input.
pub struct Drawing {
    input: Input,
    bytes: Rc<[u8]>,
    boards: ReadOptions,
}

impl TargetOptions {
    /// The target, and the operands that are files.
    pub fn target<'a>(
        &self,
        operands: &'a [Text],
        input: &InputOptions,
        console: &Console,
    ) -> Result<(Target, &'a [Text])> {
        let has_words = !self.word.is_empty() || !self.word_file.is_empty();
        let (typed, drawn) = (&self.pattern, &self.pattern_file);
        at_most_one(&[
            ("-e", !self.find.is_empty()),
            ("--word", has_words),
            ("-p", !typed.is_empty()),
            ("-f", !drawn.is_empty()),
        ])?;
        only_with("--word", has_words, &[("--directions", self.directions.is_some())])?;
        only_with("-f", !drawn.is_empty(), &[("--any", self.any.is_some())])?;
        only_with(
            "a CELL",
            !has_words && typed.is_empty() && drawn.is_empty(),
            &[("-v", self.invert), (self.neighbours.first_given().unwrap_or_default(), self.has_conditions())],
        )?;
        self.neighbours.validate(self.matching.edges(), false)?;
        only_with(
            "a pattern",
            !has_words,
            &[("--rotate", self.matching.rotate), ("--reflect", self.matching.reflect)],
        )?;
        if typed.len() > 1 || drawn.len() > 1 {
            return Err(Error::new("there is a second pattern", "search for one at a time"));
        }
        let target = if let Some(text) = typed.first() {
            Target::Typed(text.clone())
        } else if let Some(file) = drawn.first() {
            console.claim(file, "-f")?;
            let bytes = console.read_whole(file)?;
            Target::Drawn(Drawing { input: file.clone(), bytes, boards: input.read_options() })
        } else if has_words {
            Target::Words(self.read_words(console)?)
        } else if !self.find.is_empty() {
            Target::Cells(self.find.clone())
        } else if let Some((cell, files)) = operands.split_first() {
            return Ok((Target::Cells(vec![cell.clone()]), files));
        } else {
            return Err(Error::new("there is nothing to find", "give a CELL, --word WORD or -p PATTERN"));
        };
        Ok((target, operands))
    }

    fn read_words(&self, console: &Console) -> Result<Vec<Text>> {
        let (mut words, mut bytes) = (self.word.clone(), 0);
        if words.iter().any(Vec::is_empty) {
            return Err(Error::new("--word is empty", "give it at least one cell"));
        }
        for input in &self.word_file {
            stream::each_line(input, "--word-file", console, |line, _| {
                bytes += line.len() + 1;
                if bytes > WORD_LIST_BYTES {
                    return Err(Error::limit(
                        "the list of words passes the limit of 64 MiB",
                        "search for a part at a time",
                    ));
                }
                if !line.trim_ascii().is_empty() {
                    words.push(line.trim_ascii().to_vec());
                }
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(words)
    }

    /// Reads a pattern's file. It has the separator of the board that is searched, unless its name gives its format.
    fn read_drawing(&self, Drawing { input, bytes, boards }: &Drawing, layout: &Layout) -> Result<Grid<Item>> {
        let plain = ReadOptions { characters: boards.characters, labels: Labelling::Absent, ..ReadOptions::default() };
        let is_screen = layout.kind == CellKind::Columns;
        let (options, rows) = if infer::named_format(input, &plain).is_some() {
            (ReadOptions { delimiter: boards.delimiter.clone(), ..plain }, Rows::Drawn)
        } else if layout.delimiter.is_some() || is_screen {
            let format = Some(layout.format).filter(|format| boards.format == Some(format) || is_screen);
            (ReadOptions { delimiter: layout.delimiter.clone(), format, ..plain }, Rows::Drawn)
        } else {
            (plain, if layout.kind == CellKind::Words { Rows::Sure } else { Rows::Drawn })
        };
        let source = Source::of_bytes(bytes.clone());
        let mut reader = Reader::open(source, input, &options, Needs { rows, keeps_codes: true, ..Needs::CELLS })?;
        let any = self.any.as_deref().map(|any| one_cell(any, "--any", reader.layout().kind)).transpose()?;
        let mut palette = Palette::default();
        let board = read_pattern(&mut reader, &mut palette).map_err(|error| reader.locate(error))?;
        Grid::drawn(&board, &palette, &CellSet::of(any, Case::Exact)).map_err(|error| error.in_file(input.name()))
    }

    /// The set that these CELLs mean.
    pub fn cell_set(&self, cells: &[Text], layout: &Layout) -> Result<CellSet> {
        if let Some(cell) = cells.iter().find(|cell| !layout.kind.is_cell(cell)) {
            let remedy = "use --word to find it spelled over several cells, or -d if the cells are words";
            return Err(Error::argument(format!("{} is not one cell", quote(cell)), remedy));
        }
        let match_options = self.matching.match_options(layout);
        refuse_reversed_ranges(cells.iter().map(Vec::as_slice), &match_options)?;
        let set = CellSet::of(cells, match_options);
        Ok(if self.invert { set.complement() } else { set })
    }

    /// The target as shapes, for a board with this layout.
    pub fn query(&self, target: &Target, layout: &Layout) -> Result<Query> {
        let (kind, match_options) = (layout.kind, self.matching.match_options(layout));
        let mut sets = Sets::new(&match_options);
        let pattern = match target {
            Target::Cells(cells) => {
                return Ok(Query::of_cells(
                    self.cell_set(cells, layout)?,
                    &self.neighbours.conditions(kind, &match_options)?,
                ));
            }
            Target::Words(words) => {
                let directions =
                    self.directions.as_ref().map_or_else(|| Direction::all().collect(), |list| list.0.clone());
                return Query::of_words(words, kind, match_options, &directions);
            }
            Target::Typed(text) => pattern::parse(text, self.matching.syntax(Syntax::Pattern), kind)?,
            Target::Drawn(drawing) => self.read_drawing(drawing, layout)?,
        };
        self.matching.check_turns(&pattern, kind)?;
        refuse_reversed_ranges(pattern.named_cells(), &match_options)?;
        let grid = pattern.map(|item| sets.add_item(item));
        let whole = match target {
            Target::Typed(text) => pattern::whole_word(text, kind).filter(|_| grid.items.len() > 1),
            _ => None,
        };
        let whole = whole.map(|word| word.map(|item| sets.add_item(item)));
        let mut query = Query::of_pattern(sets, &grid, &grid.distinct(self.matching.orientations()));
        if let Some(word) = whole {
            query.add_pattern(&word, Orientation::NONE, &[]);
        }
        Ok(query)
    }

    /// The target and the sets of the conditions, as they were typed.
    pub fn texts<'a>(&'a self, target: &'a Target) -> impl Iterator<Item = &'a [u8]> {
        let (texts, drawn): (&[Text], &[u8]) = match target {
            Target::Cells(texts) | Target::Words(texts) => (texts, b""),
            Target::Typed(text) => (std::slice::from_ref(text), b""),
            Target::Drawn(drawing) => (&[], &drawing.bytes),
        };
        texts.iter().chain(self.neighbours.texts()).map(Vec::as_slice).chain([drawn])
    }

    /// Whether there are conditions on a cell's neighbours.
    pub fn has_conditions(&self) -> bool {
        self.neighbours.first_given().is_some()
    }

    /// The columns of a match's record, after those of its first cell.
    pub fn columns(&self, target: &Target) -> &'static [Column] {
        match target {
            Target::Cells(_) if self.has_conditions() => &[Column::One("neighbours")],
            Target::Cells(_) => &[],
            Target::Words(_) => &[Column::One("word"), Column::One("direction")],
            Target::Typed(_) | Target::Drawn(..) => {
                &[Column::One("rows"), Column::One("cols"), Column::One("orientation")]
            }
        }
    }
}

/// The one board of a pattern's file. It is refused as soon as it is too large.
fn read_pattern(reader: &mut Reader, palette: &mut Palette) -> Result<Board> {
    reader.expect_board("-f", palette)?;
    let mut board = Board::default();
    while let Some(rows) = reader.next_rows(palette)? {
        board.push(rows)?;
        limits::check_pattern(board.size().area())?;
    }
    reader.expect_end("-f", &mut board, palette)?;
    Ok(board)
}
