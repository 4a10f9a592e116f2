//! `gridpath`: finds distances and shortest paths.

mod walking;
mod wall_check;

use std::ops::ControlFlow;

use bpaf::{Parser, construct};
use walking::{PlaceArgument, WalkOptions};
use wall_check::WallCheck;

use crate::board::{Board, Code, Palette, Point, Transform};
use crate::cli::{
    About, Argument, FileColumnOptions, InputOptions, OptionTable, Options, Outcome, OutputFormat, PlaceOptions,
    RecordOptions, Text, Tool, at_most_one, one_cell, only_with,
};
use crate::error::{Error, Result, quote};
use crate::format::{Head, Needs};
use crate::ops::path::{Answer, Decimal, Distance, PathSearch, Places, Route, Terrain, TooFar, Visit, measure_pairs};
use crate::place::Notation;
use crate::records::{Column, PairParser, RecordWriter, Value};
use crate::stream::{self, BoardStyle, Console, Reader, Run, Writer};
use crate::text::Input;

/// The options.
pub struct Paths {
    start: Vec<Text>,
    goal: Vec<Text>,
    pairs: Option<Input>,
    within: Option<Decimal>,
    farthest: bool,
    quiet: bool,
    length: bool,
    mark: Option<Text>,
    walking: WalkOptions,
    to: Option<Text>,
    header: bool,
    files: FileColumnOptions,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Paths {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let start = table.general.many("-s, --start=PLACE", "start here; may be repeated");
        let goal = table.general.many("-g, --goal=PLACE", "find a path to here; may be repeated");
        let pairs = table.general.optional("--pairs=FILE", "measure each ROW COL ROW COL, or a scenario");
        let within = table.general.optional("--within=N", "with no goal, keep the cells at most N away");
        let farthest = table.general.switch("--farthest", "with no goal, keep the farthest cell");
        let quiet = table.output.switch("-q, --quiet", "print nothing");
        let length = table.output.switch("--length", "print only the distance");
        let mark = table.general.optional("--mark=CELL", "print the board, with the cells drawn as CELL");
        let walking = WalkOptions::parser(table);
        let to = table.output.optional("--to=FORMAT", "tsv or json; under --mark, any format of boards");
        let header = table.output.switch("--header", "print the column names first");
        let files = FileColumnOptions::parser(table);
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self {
            start,
            goal,
            pairs,
            within,
            farthest,
            quiet,
            length,
            mark,
            walking,
            to,
            header,
            files,
            places,
            input
        })
        .boxed()
    }
}

impl Tool for Paths {
    const ABOUT: About = About {
        name: "gridpath",
        summary: "find distances and shortest paths",
        usage: &["[OPTION...] -s PLACE [-g PLACE] [FILE...]", "[OPTION...] --pairs FILE [FILE]"],
        details: "A PLACE is ROW,COL or a SET. Prints ROW, COL, SYMBOL and DISTANCE for each cell\n\
                  of a shortest path, or with no goal for each that can be reached. Exits with 1\n\
                  if there is no path.",
        example: r"gridpath -s S -g E --mark o --inline 'S#E\n...'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let mut run = self.input.start_run(&operands, console)?;
        self.validate(&run.inputs, console)?;
        if self.quiet {
            console.silence();
        }
        let (mut needs, mut writer) = (Needs::CELLS, None);
        if self.mark.is_some() {
            let to = self.to()?.map(|OutputFormat(format)| format);
            (needs, writer) = (Needs::writing(to), Some(run.writer(BoardStyle { to, ..BoardStyle::default() })));
        }
        let notation = self.places.notation(run.options())?;
        run.tests_cells_against(self.walking.texts().chain(&self.start).chain(&self.goal));
        let needs = needs.finding_places(&notation);
        let records = self.records(notation.clone(), &run)?;
        let mut walker = Walker { options: &self, search: PathSearch::default(), records, has_found: false };

        run.each_input(needs, |reader, palette| {
            // The usual walls are checked by code, and costs are listed by code, so neither can have duplicates.
            if self.walking.names_only_walls() {
                palette.allow_duplicates();
            }
            walker.records.begin_input(reader.name(), reader.boards())?;
            if let Some(pairs) = &self.pairs {
                return walker.measure(pairs, reader, palette, console);
            }
            // The first board's labels tell a PLACE from a SET.
            let first = if reader.places_depend_on_board(&notation) { reader.peek_head(palette)? } else { None };
            let notation = first.map_or(Ok(notation.clone()), |head| head.notation(&notation))?;
            let start = PlaceArgument::new(&self.start, "--start", &notation);
            let goal = PlaceArgument::new(&self.goal, "--goal", &notation);
            walker.walk([&start, &goal], writer.as_mut(), reader, palette)
        })?;
        walker.records.finish()?;
        Ok(Outcome::yes_if(walker.has_found))
    }
}

impl Paths {
    fn validate(&self, inputs: &[Input], console: &Console) -> Result<()> {
        let (pairs, goal) = (("--pairs", self.pairs.is_some()), ("--goal", !self.goal.is_empty()));
        let mark = ("--mark", self.mark.is_some());
        at_most_one(&[pairs, ("--start", !self.start.is_empty())])?;
        at_most_one(&[pairs, goal, ("--within", self.within.is_some())])?;
        at_most_one(&[pairs, goal, ("--farthest", self.farthest)])?;
        for other in [pairs, ("--length", self.length), ("--header", self.header)] {
            at_most_one(&[mark, other])?;
        }
        let has_one_distance = !self.goal.is_empty() || self.farthest || self.pairs.is_some();
        only_with("--goal, --farthest or --pairs", has_one_distance, &[("--length", self.length)])?;
        if self.pairs.is_none() && self.start.is_empty() {
            return Err(Error::new("there is no start", "give --start PLACE, or --pairs FILE"));
        }
        if self.pairs.is_some() && inputs.len() > 1 {
            return Err(Error::new("--pairs takes one board", "give one FILE"));
        }
        if let Some(pairs) = &self.pairs {
            console.claim(pairs, "--pairs")?;
        }
        self.walking.validate()
    }

    /// The value of `--to`, which names a format of records, or under `--mark` a format of boards.
    fn to<T: Argument>(&self) -> Result<Option<T>> {
        self.to.as_deref().map(T::parse).transpose().map_err(|error| error.about("--to"))
    }

    fn records(&self, notation: Notation, run: &Run) -> Result<RecordWriter> {
        let format = if self.mark.is_some() { None } else { self.to()? };
        let style = RecordOptions::new(format, self.header).style(notation, self.files.column());
        let mut columns = if self.length { Vec::new() } else { Column::CELL.to_vec() };
        columns.push(Column::One("distance"));
        if self.pairs.is_some() && !self.length {
            columns.push(Column::Place(["goal_row", "goal_col"], "goal"));
        }
        Ok(run.records(style, &columns))
    }
}

fn distance_field(distance: Distance) -> Value<'static> {
    match distance {
        Distance::Whole(whole) => Value::Number(whole as usize),
        Distance::Octile { .. } => {
            let Decimal { whole, fraction } = distance.rounded();
            Value::Decimal(whole, fraction)
        }
    }
}

fn too_far(TooFar(point): TooFar, notation: &Notation) -> Error {
    let place = notation.describe(point.into());
    Error::new(format!("the distance to {place} reaches the limit of 2^64 - 1"), "use smaller costs")
}

/// The rules of walking, and the starts and goals, on the board in hand.
struct PathQuery {
    terrain: Terrain,
    starts: Places,
    goals: Places,
}

/// Runs the search on one board after another.
struct Walker<'a> {
    options: &'a Paths,
    search: PathSearch,
    records: RecordWriter,
    has_found: bool,
}

impl Walker<'_> {
    fn load(&mut self, terrain: &mut Terrain, board: &Board, palette: &Palette) -> Result<()> {
        terrain.load(board, palette)?;
        let Some(point) = terrain.first_unfit_weight() else { return Ok(()) };
        let cell = board.get(point).map_or(String::new(), |code| quote(&palette.text(code)));
        let cause = format!("{cell} at {} is no whole number from 0", self.records.notation().describe(point.into()));
        Err(Error::new(cause, "give it a --cost, or name it in --walls"))
    }

    fn walk(
        &mut self,
        [start, goal]: [&PlaceArgument; 2],
        mut writer: Option<&mut Writer>,
        reader: &mut Reader,
        palette: &mut Palette,
    ) -> Result<()> {
        let mark =
            self.options.mark.as_deref().map(|mark| one_cell(mark, "--mark", reader.layout().kind)).transpose()?;
        let (starts, goals) = (start.set.on(reader.layout())?, goal.set.on(reader.layout())?);
        let terrain = self.options.walking.terrain(vec![starts.clone(), goals.clone()], reader.layout())?;
        let mut wall_check = self
            .options
            .walking
            .has_usual_walls()
            .then(|| WallCheck::new(vec![starts.clone(), goals.clone()], reader.layout()));

        let mut query = PathQuery { terrain, starts: Places::new(vec![starts]), goals: Places::new(vec![goals]) };
        let mut board = Board::default();
        while let Some(head) = reader.next_board(palette)? {
            self.records.begin_board(&head)?;
            reader.read_whole(&mut board, palette)?;
            self.load(&mut query.terrain, &board, palette)?;
            self.find_places(start, &mut query.starts, &query.terrain, &head, &board, palette)?;
            self.find_places(goal, &mut query.goals, &query.terrain, &head, &board, palette)?;
            if let Some(wall_check) = &mut wall_check {
                let notation = self.records.notation();
                wall_check.check(&board, &[start.points(notation)?, goal.points(notation)?].concat(), palette)?;
            }
            let (Some(mark), Some(writer)) = (mark, &mut writer) else {
                self.list(&query, &board, palette)?;
                continue;
            };
            self.draw(&query, palette.argument_code(mark), &mut board)?;
            writer.begin(&head, Some(board.size()), Transform::NONE)?;
            writer.all_rows(&board, &[], palette)?;
            writer.end(palette)?;
        }
        if self.options.length && !reader.has_had_board() { self.records.record(&[Value::Missing]) } else { Ok(()) }
    }

    fn find_places(
        &self,
        argument: &PlaceArgument,
        places: &mut Places,
        terrain: &Terrain,
        head: &Head,
        board: &Board,
        palette: &Palette,
    ) -> Result<()> {
        let (option, notation) = (argument.option, self.records.notation());
        places.load(terrain, board, palette);
        for place in argument.points(notation)? {
            let Some(point) = board.size().locate(place) else {
                let outside = notation.describe_outside(place, board.size());
                return Err(Error::new(format!("{option} {outside}"), "give a cell of the board"));
            };
            if !places.add(point, terrain, board) {
                let cause =
                    if board.get(point).is_some() { "is on a wall" } else { "is a missing cell, which is a wall" };
                let remedy = "give an open cell, or change the walls with --walls";
                return Err(Error::new(format!("{option} {} {cause}", notation.describe(place)), remedy));
            }
        }
        if argument.set.is_given() && places.is_empty() {
            if head.labels.is_some() {
                argument.check_labels(notation)?;
            }
            let set = argument.set.quoted(head.layout().kind);
            let remedy = format!("name a cell that it has, or {}", notation.form());
            return Err(Error::new(format!("the board has no {set} for {option}"), remedy));
        }
        Ok(())
    }

    fn list(
        &mut self,
        PathQuery { terrain, starts, goals }: &PathQuery,
        board: &Board,
        palette: &Palette,
    ) -> Result<()> {
        let Paths { within, farthest, length, .. } = *self.options;
        let notation = self.records.notation();
        let (too_far, has_goal) = (|error| too_far(error, notation), !self.options.goal.is_empty());
        let mut print = |Visit { point, distance }| {
            self.has_found = true;
            if length {
                return self.records.record(&[distance_field(distance)]);
            }
            self.records.record(&[
                Value::Point(point),
                Value::cell(board.get(point), palette),
                distance_field(distance),
            ])
        };
        let only = if has_goal && length {
            self.search.nearest(terrain, starts, goals).map_err(too_far)?
        } else if has_goal {
            return self.search.path(terrain, starts, goals).map_err(too_far)?.try_for_each(print);
        } else if farthest {
            self.search.farthest(terrain, starts, within).map_err(too_far)?
        } else {
            return self.search.reachable(terrain, starts, within).map_err(too_far)?.try_for_each(print);
        };
        match only {
            Some(visit) => print(visit),
            None if length => self.records.record(&[Value::Missing]),
            None => Ok(()),
        }
    }

    fn draw(&mut self, PathQuery { terrain, starts, goals }: &PathQuery, mark: Code, board: &mut Board) -> Result<()> {
        let Paths { within, farthest, .. } = *self.options;
        let notation = self.records.notation();
        let too_far = |error| too_far(error, notation);
        let mut draw = |point: Point| {
            self.has_found = true;
            if !starts.contains(point, terrain) && !goals.contains(point, terrain) {
                board.replace(point, mark);
            }
        };
        if !self.options.goal.is_empty() {
            self.search.path(terrain, starts, goals).map_err(too_far)?.for_each(|visit| draw(visit.point));
        } else if !farthest {
            self.search.area(terrain, starts, within).map_err(too_far)?.for_each(draw);
        } else if let Some(visit) = self.search.farthest(terrain, starts, within).map_err(too_far)? {
            draw(visit.point);
        }
        Ok(())
    }

    fn measure(&mut self, pairs: &Input, reader: &mut Reader, palette: &mut Palette, console: &Console) -> Result<()> {
        let mut terrain = self.options.walking.terrain(Vec::new(), reader.layout())?;
        let wall_check = self.options.walking.has_usual_walls().then(|| WallCheck::new(Vec::new(), reader.layout()));
        let whole = reader.only_board("--pairs", palette)?;
        self.records.begin_board(&whole.head)?;
        let board = whole.board;
        self.load(&mut terrain, &board, palette)?;
        let mut parser = PairParser::new(self.records.notation().clone(), board.size());
        let (mut routes, mut lines) = (Vec::new(), Vec::new());
        stream::each_line(pairs, "--pairs", console, |line, number| {
            if let Some([start, goal]) = parser.parse(line)? {
                routes.push(Route { start, goal });
                lines.push(number);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if let Some(mut wall_check) = wall_check {
            let places = routes.iter().flat_map(|route| [route.start.into(), route.goal.into()]);
            wall_check.check(&board, &places.collect::<Vec<_>>(), palette)?;
        }
        let answers = measure_pairs(&terrain, &board, palette, &routes)?;
        for ((Route { start, goal }, answer), line) in routes.into_iter().zip(answers).zip(lines) {
            let distance = match answer {
                Answer::Path(distance) => distance_field(distance),
                Answer::NoPath => Value::Missing,
                Answer::TooFar => {
                    return Err(too_far(TooFar(goal), self.records.notation()).at_line(line).in_file(pairs.name()));
                }
            };
            self.has_found |= answer != Answer::NoPath;
            if self.options.length {
                self.records.record(&[distance])?;
            } else {
                let symbol = Value::cell(board.get(start), palette);
                self.records.record(&[Value::Point(start), symbol, distance, Value::Point(goal)])?;
            }
        }
        Ok(())
    }
}
