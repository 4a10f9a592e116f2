//! `gridpath`: finds distances and shortest paths.

mod walking;
mod wall_check;

use bpaf::{Bpaf, Parser};
use walking::{PlaceArgument, WalkOptions, walk_options};
use wall_check::WallCheck;

use crate::board::{Board, Point, Transform};
use crate::cli::{
    About, Argument, FileColumnOptions, InputOptions, Outcome, OutputFormat, PlaceOptions, Raw, RecordOptions, Text,
    Tool, at_most_one, file_column_options, input_options, one_cell, only_with, place_options, value,
};
use crate::error::{Error, Result, quote};
use crate::format::Needs;
use crate::ops::path::{Answer, Decimal, Distance, PathSearch, Places, Route, Terrain, TooFar, Visit, measure_pairs};
use crate::place::Notation;
use crate::records::{Column, PairParser, Value};
use crate::stream::{self, BoardStyle, Console, Context, Flow, Stream, Streams};
use crate::text::Input;

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Paths {
    /// start here; may be repeated
    #[bpaf(short, long, argument::<Raw>("PLACE"), parse(value), many)]
    start: Vec<Text>,
    /// find a path to here; may be repeated
    #[bpaf(short, long, argument::<Raw>("PLACE"), parse(value), many)]
    goal: Vec<Text>,
    /// measure each ROW COL ROW COL, or a scenario
    #[bpaf(argument::<Raw>("FILE"), parse(value), optional)]
    pairs: Option<Input>,
    /// with no goal, keep the cells at most N away
    #[bpaf(argument::<Raw>("N"), parse(value), optional)]
    within: Option<Decimal>,
    /// with no goal, keep the farthest cell
    farthest: bool,
    /// print nothing
    #[bpaf(short, long)]
    quiet: bool,
    /// print only the distance
    length: bool,
    /// print the board, with the cells drawn as CELL
    #[bpaf(argument::<Raw>("CELL"), parse(value), optional)]
    mark: Option<Text>,
    #[bpaf(external(walk_options))]
    walking: WalkOptions,
    /// tsv or json; under --mark, any format of boards
    #[bpaf(argument::<Raw>("FORMAT"), parse(value), optional)]
    to: Option<Text>,
    /// print the column names first
    header: bool,
    #[bpaf(external(file_column_options))]
    files: FileColumnOptions,
    #[bpaf(external(place_options))]
    places: PlaceOptions,
    #[bpaf(external(input_options))]
    input: InputOptions,
}

impl Tool for Paths {
    const ABOUT: About = About {
        name: "gridpath",
        summary: "find distances and shortest paths",
        usage: &["[OPTION...] -s PLACE [-g PLACE] [FILE...]", "[OPTION...] --pairs FILE [FILE]"],
        details: "A PLACE is ROW,COL or a SET. Prints ROW, COL, SYMBOL and DISTANCE for each cell of a shortest path, \
            or with no goal for each that can be reached. Exits with 1 if there is no path.",
        example: r"gridpath -s S -g E --mark o --inline 'S#E\n...'",
        verbs: &[],
    };

    fn parser() -> impl Parser<Self> {
        paths()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let mut streams = self.input.streams(&operands, console)?;
        self.validate(&streams, console)?;
        if self.quiet {
            console.silence();
        }
        let mut needs = Needs::CELLS;
        if self.mark.is_some() {
            let to = self.to()?.map(|OutputFormat(format)| format);
            streams = streams.writing(BoardStyle { to, ..BoardStyle::default() });
            needs = Needs::writing(to);
        }
        let notation = self.places.notation(&streams.options)?;
        self.record(notation.clone(), &mut streams)?;
        let mut walker = Walker { options: &self, search: PathSearch::default(), has_found: false };
        streams.each_input(Needs { holds_boards: notation.depends_on_board(), ..needs }, |stream| {
            match &self.pairs {
                Some(pairs) => walker.measure(pairs, stream),
                None => {
                    let notation = stream.first_notation(&notation)?;
                    let start = PlaceArgument::new(&self.start, "--start", &notation);
                    walker.walk([&start, &PlaceArgument::new(&self.goal, "--goal", &notation)], stream)
                }
            }
        })?;
        Ok(Outcome::yes_if(walker.has_found))
    }
}

impl Paths {
    fn validate(&self, streams: &Streams, console: &Console) -> Result<()> {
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
        if self.pairs.is_some() && streams.inputs.len() > 1 {
            return Err(Error::new("--pairs takes one board", "give one FILE"));
        }
        if let Some(pairs) = &self.pairs {
            console.claim(pairs, "--pairs")?;
        }
        self.walking.validate()
    }

    /// The value of `--to`, which is about records or about a board.
    fn to<T: Argument>(&self) -> Result<Option<T>> {
        self.to.as_deref().map(T::parse).transpose().map_err(|error| error.about("--to"))
    }

    fn record(&self, notation: Notation, streams: &mut Streams) -> Result<()> {
        let format = if self.mark.is_some() { None } else { self.to()? };
        let style = RecordOptions::new(format, self.header).style(notation, self.files.column());
        let mut columns = if self.length { Vec::new() } else { Column::CELL.to_vec() };
        columns.push(Column::One("distance"));
        if self.pairs.is_some() && !self.length {
            columns.push(Column::Place(["goal_row", "goal_col"], "goal"));
        }
        streams.record(style, &columns, if self.length { &[Value::Missing] } else { &[] });
        Ok(())
    }
}

fn distance_field(distance: Distance) -> Value<'static> {
    match distance {
        Distance::Whole(whole) => Value::Number(whole as usize),
        Distance::Octile { .. } => Value::Decimal(distance.rounded().whole, distance.rounded().fraction),
    }
}

fn too_far(TooFar(point): TooFar, notation: &Notation) -> Error {
    let place = notation.describe(point.into());
    Error::new(format!("the distance to {place} reaches the limit of 2^64 - 1"), "use smaller costs")
}

/// The rules of walking, and the starts and goals, on the board in hand.
struct Course {
    terrain: Terrain,
    starts: Places,
    goals: Places,
}

/// Answers the question for one board after another.
struct Walker<'a> {
    options: &'a Paths,
    search: PathSearch,
    has_found: bool,
}

impl Walker<'_> {
    fn load(&mut self, terrain: &mut Terrain, board: &Board, cx: &Context<'_>) -> Result<()> {
        terrain.load(board, cx.palette)?;
        let Some(point) = terrain.first_unfit_weight() else { return Ok(()) };
        let cell = quote(board.get(point).map_or(b"", |code| cx.palette.text(code)));
        let cause =
            format!("{cell} at {} is no whole number from 0", cx.records.style().notation.describe(point.into()));
        Err(Error::new(cause, "give it a --cost, or name it in --walls"))
    }

    fn walk(&mut self, [start, goal]: [&PlaceArgument; 2], stream: &mut Stream<'_>) -> Result<()> {
        let mark =
            self.options.mark.as_deref().map(|mark| one_cell(mark, "--mark", stream.layout().kind)).transpose()?;
        let (starts, goals) = (start.set.on(stream.layout())?, goal.set.on(stream.layout())?);
        let terrain = self.options.walking.terrain(vec![starts.clone(), goals.clone()], stream.layout())?;
        let mut wall_check = self
            .options
            .walking
            .has_usual_walls()
            .then(|| WallCheck::new(vec![starts.clone(), goals.clone()], stream.layout()));

        let mut course = Course { terrain, starts: Places::new(vec![starts]), goals: Places::new(vec![goals]) };
        stream.each_board(|board, cx| {
            self.load(&mut course.terrain, board, cx)?;
            self.find_places(start, &mut course.starts, &course.terrain, board, cx)?;
            self.find_places(goal, &mut course.goals, &course.terrain, board, cx)?;
            if let Some(wall_check) = &mut wall_check {
                let notation = &cx.records.style().notation;
                wall_check.check(board, &[start.points(notation)?, goal.points(notation)?].concat(), cx)?;
            }
            match mark {
                Some(mark) => self.draw(&course, mark, board, cx),
                None => self.list(&course, board, cx),
            }
        })
    }

    fn find_places(
        &self,
        argument: &PlaceArgument,
        places: &mut Places,
        terrain: &Terrain,
        board: &Board,
        cx: &Context<'_>,
    ) -> Result<()> {
        let (option, notation) = (argument.option, &cx.records.style().notation);
        places.load(terrain, board, cx.palette);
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
            if cx.input.head().labels.is_some() {
                argument.check_labels(notation)?;
            }
            let set = argument.set.quoted(cx.input.layout().kind);
            let remedy = format!("name a cell that it has, or {}", notation.form());
            return Err(Error::new(format!("the board has no {set} for {option}"), remedy));
        }
        Ok(())
    }

    fn list(&mut self, Course { terrain, starts, goals }: &Course, board: &Board, cx: &Context<'_>) -> Result<()> {
        let Paths { within, farthest, length, .. } = *self.options;
        let notation = &cx.records.style().notation;
        let (too_far, has_goal) = (|error| too_far(error, notation), !self.options.goal.is_empty());
        let mut print = |Visit { point, distance }| {
            self.has_found = true;
            if length {
                return cx.records.record(&[distance_field(distance)]);
            }
            cx.records.record(&[
                Value::Point(point),
                Value::cell(board.get(point), cx.palette),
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
            None if length => cx.records.record(&[Value::Missing]),
            None => Ok(()),
        }
    }

    fn draw(
        &mut self,
        Course { terrain, starts, goals }: &Course,
        mark: &[u8],
        board: &mut Board,
        cx: &mut Context<'_>,
    ) -> Result<()> {
        let Paths { within, farthest, .. } = *self.options;
        let notation = &cx.records.style().notation;
        let (too_far, mark) = (|error| too_far(error, notation), cx.palette.argument_code(mark));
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
        cx.begin_result(Some(board.size()), Transform::NONE)?;
        cx.write_all_rows(board, &[])
    }

    fn measure(&mut self, pairs: &Input, stream: &mut Stream<'_>) -> Result<()> {
        let mut terrain = self.options.walking.terrain(Vec::new(), stream.layout())?;
        let wall_check = self.options.walking.has_usual_walls().then(|| WallCheck::new(Vec::new(), stream.layout()));
        let board = stream.only_board("--pairs")?.board;
        let cx = stream.context();
        self.load(&mut terrain, &board, &cx)?;
        let mut parser = PairParser::new(cx.records.style().notation.clone(), board.size());
        let (mut routes, mut lines) = (Vec::new(), Vec::new());
        stream::each_line(pairs, "--pairs", cx.console, |line, number| {
            if let Some([start, goal]) = parser.parse(line)? {
                routes.push(Route { start, goal });
                lines.push(number);
            }
            Ok(Flow::More)
        })?;
        if let Some(mut wall_check) = wall_check {
            let places = routes.iter().flat_map(|route| [route.start.into(), route.goal.into()]);
            wall_check.check(&board, &places.collect::<Vec<_>>(), &cx)?;
        }
        let answers = measure_pairs(&terrain, &board, cx.palette, &routes)?;
        for ((Route { start, goal }, answer), line) in routes.into_iter().zip(answers).zip(lines) {
            let distance = match answer {
                Answer::Path(distance) => distance_field(distance),
                Answer::NoPath => Value::Missing,
                Answer::TooFar => {
                    return Err(too_far(TooFar(goal), &cx.records.style().notation)
                        .at_line(line)
                        .in_file(pairs.name()));
                }
            };
            self.has_found |= answer != Answer::NoPath;
            if self.options.length {
                cx.records.record(&[distance])?;
            } else {
                let symbol = Value::cell(board.get(start), cx.palette);
                cx.records.record(&[Value::Point(start), symbol, distance, Value::Point(goal)])?;
            }
        }
        Ok(())
    }
}
