//! `gridpaste`: puts boards together.

use bpaf::{Parser, construct};

use crate::board::{Axis, Bits, Board, Code, JoinedCell, Offset, Palette, Point, Selector, Size, limits};
use crate::cli::{
    About, BoardOptions, InputOptions, OptionTable, Options, Outcome, PlaceOptions, SetArgument, Text, Tool, only_with,
    read_place,
};
use crate::error::{Error, Result};
use crate::format::{Head, Join, Needs, Notes};
use crate::ops::paste::{Arrangement, Collage};
use crate::ops::place::paint_row;
use crate::place::Notation;
use crate::stream::{Console, Guard, WholeBoard, Writer};
use crate::text::Input;

/// The options.
pub struct Paste {
    across: usize,
    gap: usize,
    times: Size,
    scale: Size,
    onto: Option<Input>,
    at: Option<Text>,
    clip: bool,
    empty: SetArgument,
    output: BoardOptions,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Paste {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let across =
            table.general.value("--across=N", "N boards side by side, then the next N below").fallback(usize::MAX);
        let gap = table.general.value("--gap=N", "N cells between boards").fallback(0);
        let times = table.general.value("--times=SIZE", "repeat the result, down and across").fallback(Size::square(1));
        let scale =
            table.general.value("--scale=SIZE", "make each cell a block of this size").fallback(Size::square(1));
        let onto = table.general.optional("--onto=FILE", "draw the result on the board in FILE");
        let at = table.general.optional("--at=ROW,COL", "where its top left corner goes");
        let clip = table.general.switch("--clip", "leave out what is off that board");
        let empty = table.general.set("--empty=SET", "the cells that draw nothing on it");
        let output = BoardOptions::parser(table);
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self { across, gap, times, scale, onto, at, clip, empty, output, places, input }).boxed()
    }
}

impl Tool for Paste {
    const ABOUT: About = About {
        name: "gridpaste",
        summary: "put boards together",
        usage: &["[OPTION...] [FILE...]"],
        details: "Makes one board of all boards, side by side. The options apply in the order\n\
                  below. SIZE is N or ROWSxCOLS.",
        example: r"gridpaste --times 2x3 --scale 1x2 --inline '#.\n.#'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let mut run = self.input.start_run(&operands, console)?;
        self.validate()?;
        let notation = self.places.notation(run.options())?;
        let needs = Needs { keeps_codes: true, ..self.output.needs() }.printing_places(&notation);
        let backdrop = self.onto.as_ref().map(|input| run.board_of(input, "--onto", needs)).transpose()?;
        let (mut boards, mut heads, mut cells) = (Vec::new(), Vec::new(), 0);
        run.tests_cells_against(self.empty.texts());
        run.each_input(Needs { notes: Notes::Dropped, ..needs }, |reader, palette| {
            palette.allow_duplicates();
            let mut empty =
                self.empty.is_given().then(|| self.empty.on(reader.layout())).transpose()?.map(Selector::new);
            while let Some(head) = reader.next_board(palette)? {
                let mut board = Board::default();
                reader.read_whole(&mut board, palette)?;
                cells += board.cells().len();
                limits::check_held(cells)?;
                erase(&mut board, empty.as_mut(), palette);
                boards.push(board);
                heads.push(Head::clone(&head));
            }
            Ok(())
        })?;
        // Without one of the boards, those after it would be in the wrong place.
        if console.has_failed() {
            return Ok(Outcome::No);
        }
        let (mut palette, mut writer) = (run.palette, Writer::new(self.output.style_for_mixing(), &console.out));
        let Some(first) = backdrop.as_ref().map(|backdrop| &backdrop.head).or(heads.first()) else {
            return Ok(Outcome::Yes);
        };
        let mut guard = Guard::new(writer.style().layout(first.layout()).format);
        for (board, head) in boards.iter_mut().zip(&heads) {
            guard.board(board, head, &mut palette);
        }
        let arrangement = Arrangement { across: self.across, gap: self.gap, times: self.times, scale: self.scale };
        let collage = Collage::new(boards, arrangement)?;
        if let Some(mut backdrop) = backdrop {
            guard.board(&mut backdrop.board, &backdrop.head, &mut palette);
            self.draw(collage, heads, backdrop, &notation, &mut writer, &mut palette)?;
        } else {
            write(collage, &heads, &mut writer, &mut palette)?;
        }
        Ok(Outcome::Yes)
    }
}

/// Takes the cells that draw nothing out of a board.
fn erase(board: &mut Board, empty: Option<&mut Selector>, palette: &Palette) {
    if let Some(empty) = empty {
        let mut mask = Bits::default();
        empty.mask(board.cells(), palette, &mut mask);
        board.cells_mut().fill_marked(&mask, Code::NOTHING);
    }
}

/// Writes the result as a board of its own, in the format of the first board.
fn write(mut collage: Collage, heads: &[Head], writer: &mut Writer, palette: &mut Palette) -> Result<()> {
    let join = Join { heads, size: collage.sheet(), source: &|point| collage.source(point) };
    let mut head = Head::of_join(&join)?;
    head.labels = join.labels()?;
    let layout = writer.style().layout(head.layout());
    let fill = palette.code(writer.style().fill.as_deref().unwrap_or(layout.fill()));
    writer.begin(&head, Some(collage.size()), collage.transform())?;
    writer.show_sample(|| collage.sample(fill, palette), palette)?;
    collage.each_row(fill, |row| writer.row(row, palette))?;
    writer.end(palette)
}

impl Paste {
    fn validate(&self) -> Result<()> {
        let drawing = [("--at", self.at.is_some()), ("--clip", self.clip), ("--empty", self.empty.is_given())];
        only_with("--onto", self.onto.is_some(), &drawing)?;
        if self.across == 0 {
            return Err(Error::new("--across is 0", "give at least 1, which puts each board below the last"));
        }
        Ok(())
    }

    fn draw(
        &self,
        mut collage: Collage,
        mut heads: Vec<Head>,
        mut backdrop: WholeBoard,
        notation: &Notation,
        writer: &mut Writer,
        palette: &mut Palette,
    ) -> Result<()> {
        let (notation, room, size) = (backdrop.head.notation(notation)?, backdrop.board.size(), collage.size());
        let corner = read_place("--at", self.at.as_ref(), &notation)?.unwrap_or_default();
        if !self.clip
            && let Some(drawn) = collage.bounds(palette)
        {
            for point in [drawn.corner(), drawn.last()] {
                let place = corner.plus(point.into());
                if room.locate(place).is_none() {
                    let outside = notation.describe_outside(place, room);
                    return Err(Error::new(
                        format!("the result's corner {outside}"),
                        "move it with --at, or use --clip",
                    ));
                }
            }
        }
        heads.insert(0, backdrop.head.clone());
        let transform = collage.transform();
        let pasted_at = |at: Point| {
            let point = size.locate(Offset::from(at).minus(corner))?;
            let row = transform.source(Axis::Row, point.row)?;
            let col = transform.source(Axis::Column, point.col)?;
            collage.source(Point { row, col })
        };
        // The backdrop is board 0.
        let source = |at: Point| match pasted_at(at) {
            Some(cell) => Some(JoinedCell { board: cell.board + 1, ..cell }),
            None => Some(JoinedCell { board: 0, at }),
        };
        backdrop.head = Head::of_join(&Join { heads: &heads, size: room, source: &source })?;

        // The columns of the result that lie on the board.
        let col_at = |right: isize| (right - corner.right).clamp(0, size.cols as isize) as usize;
        let cols = col_at(0)..col_at(room.cols as isize);
        backdrop.write_painted(writer, palette, |row, cells, gap| {
            if let Some(source) = size.locate(Offset { down: row as isize - corner.down, right: 0 }) {
                paint_row(
                    cells,
                    corner.right.max(0) as usize,
                    collage.row(source.row, cols.clone(), Code::NOTHING),
                    gap,
                );
            }
        })
    }
}
