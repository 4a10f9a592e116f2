use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};

use bstr::ByteSlice;

use crate::board::{Board, CellKind, Coordinates, Object, Palette, Point, Size, split_list};
use crate::cli::{
    About, Argument, ColorOptions, Console, CoordinateOptions, InputOptions, Outcome, RawStdout, Text, Tool,
    board_title, invalid, one_cell, only_with, options,
};
use crate::error::{Error, Result, counted};
use crate::input::{Event, Input, Listener, Notes, ObjectParser, Reader, Record, RecordReader, Settings};
use crate::ops::census::Census;
use crate::ops::shrink::shrink;
use crate::output::Output;
use crate::view::{Colors, FullView, Rgb, Scaled, View, check_picture};

options! {
    pub struct Viewer, "Options" {
        "--highlight FILE", "mark the cells that the records in FILE name" => highlight: Option<Input>,
        "--colors LIST", "choose colours, as in '#=black,.=white,@=#0072b2'" => colors: Vec<Choices>,
        "--png FILE", "write a picture instead" => png: Option<Input>,
        "--scale N", "the picture's pixels a cell" => scale: Option<usize>,
    } with { color: ColorOptions, coordinates: CoordinateOptions, input: InputOptions }
}

struct Choices(Vec<(Text, Rgb)>);

impl Argument for Choices {
    fn parse(text: &[u8]) -> Result<Self> {
        let choice = |item: Text| {
            let (cell, color) = item
                .rsplit_once_str("=")
                .ok_or_else(|| invalid(&item, "CELL=COLOUR", "write it like '#=black', and a comma as \\,"))?;
            let rgb = str::from_utf8(color.trim_ascii()).ok().and_then(Rgb::parse);
            Ok((
                cell.to_vec(),
                rgb.ok_or_else(|| invalid(color, "a colour", "use a name such as black, red or navy, or #rrggbb"))?,
            ))
        };
        split_list(text).into_iter().map(choice).collect::<Result<_>>().map(Self)
    }
}

impl Tool for Viewer {
    const ABOUT: About = About {
        name: "gridview",
        summary: "look at a board, with rulers and colours",
        usage: &["[OPTION...] [FILE...]"],
        details: "On a terminal, a board that is too large is scaled to fit. To scroll through it\n\
                  at full size: gridview --color always FILE | less -RS",
        example: "gridgen random 12x40 --seed 1 | gridview",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &mut Console) -> Result<Outcome> {
        only_with("--png", self.png.is_some(), &[("--scale", self.scale.is_some())])?;
        let inputs = self.input.inputs(&operands, Notes::Dropped, console)?;
        let problem = match (&self.png, &self.highlight) {
            _ if self.scale == Some(0) => Some("--scale is 0; give at least one pixel a cell"),
            (Some(_), _) if inputs.list.len() > 1 => Some("--png takes one board; give one FILE"),
            (Some(Input::Stdin), _) if console.is_terminal() => {
                Some("--png - would write a picture to the terminal; name a FILE")
            }
            (_, Some(Input::Stdin)) if inputs.list.contains(&Input::Stdin) => {
                Some("the board and --highlight cannot both come from standard input; name a FILE")
            }
            _ => None,
        };
        problem.map_or(Ok(()), |problem| Err(Error::new(problem)))?;
        if let Some(png) = &self.png {
            check_picture_file(png).map_err(|error| error.in_file(png.name()))?;
        }
        let read = |input: &Input| {
            read_marks(input, self.coordinates.coordinates(), console).map_err(|error| error.in_file(input.name()))
        };
        let marks = self.highlight.as_ref().map(read).transpose()?.unwrap_or_default();
        let has_color = self.png.is_none() && self.color.decide(console);
        let chosen = self.colors.iter().flat_map(|choices| choices.0.clone()).collect();
        let mut job = Job { options: &self, marks, chosen, has_color, palette: Palette::default(), shown: 0 };
        inputs.each(console, |reader, console| job.view_input(reader, console))?;
        Ok(Outcome::Yes)
    }
}

/// Of regular files, only a PNG or an empty one may be written over.
fn check_picture_file(target: &Input) -> Result<()> {
    const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
    let Input::File(path) = target else { return Ok(()) };
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(SIGNATURE.len() as u64).read_to_end(&mut start));
    read.map_err(|error| Error::reading(&error))?;
    if start.is_empty() || start == SIGNATURE {
        return Ok(());
    }
    Err(Error::new("--png would write over this file, which is not a PNG; name the picture first, or remove the file"))
}

fn read_marks(input: &Input, coordinates: Coordinates, console: &mut Console) -> Result<Vec<Object>> {
    let parser = ObjectParser::new(coordinates, CellKind::Words, Some(b"*".to_vec()));
    let mut reader = RecordReader::new(input.open(console)?, parser, Settings::default());
    let (mut marks, mut palette) = (Vec::new(), Palette::default());
    while let Record::Size { .. } = reader.read_objects(&mut palette, console, |object, _| {
        marks.push(object);
        Ok(())
    })? {}
    Ok(marks)
}

struct Job<'a> {
    options: &'a Viewer,
    marks: Vec<Object>,
    chosen: Vec<(Text, Rgb)>,
    has_color: bool,
    palette: Palette,
    shown: usize,
}

impl Job<'_> {
    fn view_input(&mut self, reader: &mut Reader, console: &mut Console) -> Result<()> {
        self.chosen.iter().try_for_each(|(cell, _)| one_cell(cell, "--colors", reader.layout().kind).map(drop))?;
        let sole = [("--png", &self.options.png), ("--highlight", &self.options.highlight)]
            .into_iter()
            .find(|(_, file)| file.is_some());
        let mut board = Board::default();
        loop {
            let event = match sole {
                Some((option, _)) => reader.next_of_one_board(option, &mut self.palette, console)?,
                None => reader.next(&mut self.palette, console)?,
            };
            match event {
                Some(Event::Rows) => board.push(reader.block())?,
                // A sole board waits for the end, since a second would be an error.
                _ if event.is_none() == sole.is_some() => {
                    self.view_board(&board, reader, console)?;
                    board.clear();
                    if self.palette.is_crowded() {
                        self.palette.renew(&mut []);
                    }
                }
                _ => {}
            }
            if event.is_none() {
                return Ok(());
            }
        }
    }

    fn view_board(&mut self, board: &Board, reader: &Reader, console: &mut Console) -> Result<()> {
        let mut census = Census::default();
        board.blocks().for_each(|block| census.add(block));
        let mut symbols: Vec<_> = census.symbols().iter().map(|&code| (code, census.count(code))).collect();
        symbols.sort_by_key(|&(_, count)| Reverse(count));
        let view = View {
            board,
            palette: &self.palette,
            kind: reader.layout().kind,
            coordinates: self.options.coordinates.coordinates(),
            symbols: &symbols,
            colors: &Colors::new(census.symbols(), &self.palette, &self.chosen),
            has_color: self.has_color,
            highlights: &self.highlights(board, console)?,
        };
        if let Some(target) = &self.options.png {
            return write_picture(&view, self.options.scale, target);
        }
        if self.shown > 0 {
            console.out.end_line()?;
        }
        self.shown += 1;
        let number = reader.has_many_boards().then_some(reader.board_number());
        let title = format!("{}: {}", board_title(reader.name(), number), board.size());
        write_text(&view, &title, &census, console.screen(), &mut console.out)
    }

    fn highlights(&self, board: &Board, console: &mut Console) -> Result<HashSet<Point>> {
        let locate = |mark: &Object| mark.place.locate(board.size()).filter(|&point| board.get(point).is_some());
        let mut strays = self.marks.iter().filter(|mark| locate(mark).is_none());
        if let (Some(first), Some(input)) = (strays.next(), &self.options.highlight) {
            let message = format!(
                "the board has no cell for {}, of which this is the first; check --base and --xy",
                counted(1 + strays.count(), "record")
            );
            console.warn(Error::new(message).at_line(first.line).in_file(input.name()))?;
        }
        let mut points = HashSet::new();
        points.extend(self.marks.iter().filter_map(locate));
        Ok(points)
    }
}

fn write_picture(view: &View<'_>, scale: Option<usize>, target: &Input) -> Result<()> {
    let size = view.board.size();
    let scale = scale.unwrap_or((1024 / size.rows.max(size.cols)).clamp(1, 16));
    check_picture(size, scale)?;
    let Input::File(path) = target else { return view.write_picture(scale, RawStdout::default()) };
    let file = File::create(path).map_err(|error: io::Error| Error::writing(&error));
    file.and_then(|file| view.write_picture(scale, file)).map_err(|error| error.naming(target.name()))
}

/// `screen` is the terminal's size, if the output goes to one.
fn write_text(view: &View<'_>, title: &str, census: &Census, screen: Option<Size>, out: &mut Output) -> Result<()> {
    let (full, size) = (FullView::new(view)?, view.board.size());
    // One more line is for the shell's prompt.
    let room = screen.map(|screen| Size { rows: screen.rows.saturating_sub(FullView::OTHER_LINES + 1), ..screen });
    out.push(title.as_bytes());
    match room.filter(|room| size.area() > 0 && (size.rows > room.rows || full.width() > room.cols)) {
        Some(room) => {
            let scaled = Scaled::new(view, room);
            out.push_display(format_args!(
                ", scaled to fit\n{} cells a character; pipe to less -S for full size\n",
                scaled.cells_a_character()
            ));
            let (patches, count) = shrink(view.board, census, scaled.patch);
            scaled.write(&patches, count, out)?;
        }
        None => {
            out.end_line()?;
            full.write(screen.map_or(usize::MAX, |screen| screen.cols), out)?;
        }
    }
    view.write_legend(screen, out)
}
