//! `gridcut`: crops, trims, pads, thins out and tiles boards, and picks them from a collection.

mod cuts;
mod filter;
mod window;

use bpaf::{Parser, construct};
use cuts::Cuts;
use filter::BoardFilter;
use window::Window;

use crate::board::{Size, limits};
use crate::cli::{
    About, BoardNumbers, Expect, FilterOptions, OptionTable, Options, Outcome, PlaceOptions, SetArgument, Text, Tool,
    only_with,
};
use crate::error::{Error, Result};
use crate::format::{Hold, Needs, Notes};
use crate::stream::Console;

/// The options.
pub struct Cut {
    board: Option<BoardNumbers>,
    keep_notes: bool,
    expect: Vec<Expect>,
    unique: bool,
    rows: Vec<Text>,
    cols: Vec<Text>,
    frame: Option<Text>,
    trim: bool,
    empty: SetArgument,
    pad: Option<usize>,
    step: Option<Size>,
    tiles: Option<Size>,
    places: PlaceOptions,
    filter: FilterOptions,
}

impl Options for Cut {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let board = table.general.optional("--board=LIST", "keep only these boards, from 1, as in 1,4..6");
        let keep_notes = table.general.switch("--keep-notes", "keep their notes too");
        let expect = table.general.many("--expect=SET=RANGE", "keep the boards with that many cells of SET");
        let unique = table.general.switch("--unique", "keep each board once, however it is turned");
        let rows = table.general.many("--rows=LIST", "keep these rows, in this order; -1 is the last");
        let cols = table.general.many("--cols=LIST", "keep these columns, as in 3,0..1");
        let frame = table.general.optional("--box=BOX", "keep the box ROW,COL,ROWS,COLS, or B2:D5");
        let trim = table.general.switch("--trim", "cut away the empty rows and columns at the edges");
        let empty = table.general.set("--empty=SET", "the cells that are empty (default .)");
        let pad = table.general.optional("--pad=N", "fill short rows, and add a margin of N");
        let step = table.general.optional("--step=SIZE", "thin out: 2x3 keeps every 2nd row and 3rd column");
        let tiles = table.general.optional("--tiles=SIZE", "cut the board into boards of this size");
        let places = PlaceOptions::parser(table);
        let filter = FilterOptions::parser(table);
        construct!(Self {
            board,
            keep_notes,
            expect,
            unique,
            rows,
            cols,
            frame,
            trim,
            empty,
            pad,
            step,
            tiles,
            places,
            filter
        })
        .boxed()
    }
}

impl Tool for Cut {
    const ABOUT: About = About {
        name: "gridcut",
        summary: "crop, trim, pad and pick boards",
        usage: &["[OPTION...] [FILE...]"],
        details: "The options apply in the order below. A RANGE is A, A..B, A.. or ..B, with both\n\
                  ends included. A LIST is RANGEs with commas. SIZE is N or ROWSxCOLS.",
        example: r"gridcut --trim --pad 1 --fill '#' --inline '....\n.A..\n..B.'",
        verbs: &[],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        self.validate()?;
        let choice = if self.copies_other_boards() {
            BoardNumbers::changing(self.board.as_ref())
        } else {
            BoardNumbers::keeping(self.board.as_ref())
        };
        let (mut run, mut writer) =
            self.filter.start_run(&operands, self.filter.input.read_options(), choice, console)?;
        let notation = self.places.notation(run.options())?;
        let window = self.window();
        let board_filter = BoardFilter::new(&self.expect, self.unique);
        let keeps_notes = self.tiles.is_none() && (self.board.is_none() || self.keep_notes || board_filter.is_some());
        let notes = if keeps_notes || self.filter.in_place { Notes::Kept } else { Notes::Dropped };
        let hold = if board_filter.is_some() { Hold::Always } else { Hold::Never };
        run.tests_cells_against(self.expect.iter().flat_map(|expect| expect.set.texts()).chain(self.empty.texts()));
        let needs = Needs { notes, hold, ..self.filter.output.needs() };
        let names_rows = !self.rows.is_empty() || self.frame.is_some();
        let needs = if names_rows { needs.finding_places(&notation) } else { needs.printing_places(&notation) };

        run.each_input(needs, |reader, palette| {
            if !reader.places_depend_on_board(&notation) {
                window.check(&notation)?;
            }
            // `--unique` compares a board's eight forms by their codes, so it cannot have duplicates.
            if !self.unique {
                palette.allow_duplicates();
            }
            if let Some(board_filter) = &board_filter {
                board_filter.apply(writer.style(), reader)?;
            }
            Cuts::new(&self, &window, &mut writer, reader.layout())?.cut_boards(&notation, reader, palette)
        })?;
        Ok(Outcome::yes_if(board_filter.is_none_or(|board_filter| board_filter.has_kept())))
    }
}

impl Cut {
    fn window(&self) -> Window<'_> {
        Window { rows: &self.rows, cols: &self.cols, frame: self.frame.as_ref() }
    }

    /// Whether boards are kept or dropped by their cells.
    fn filters_boards(&self) -> bool {
        self.unique || !self.expect.is_empty()
    }

    /// Whether `--board` says which boards to cut, and not which to keep.
    fn copies_other_boards(&self) -> bool {
        let has_window = self.window().has_ranges() || self.frame.is_some();
        let cuts = has_window || self.trim || self.pad.is_some() || self.step.is_some() || self.tiles.is_some();
        self.board.is_some() && self.filter.in_place && cuts
    }

    fn validate(&self) -> Result<()> {
        if self.copies_other_boards() && self.filters_boards() {
            let cause = "--board with a cut keeps all boards of the file, but --expect and --unique drop some";
            return Err(Error::new(cause, "run one command for the cut, and another for those"));
        }
        only_with("--trim or --pad", self.trim || self.pad.is_some(), &[("--empty", self.empty.is_given())])?;
        only_with(
            "--board, --expect or --unique",
            self.board.is_some() || self.filters_boards(),
            &[("--keep-notes", self.keep_notes)],
        )?;
        if self.pad.is_some_and(|margin| margin > limits::SIDE_CELLS / 2) {
            Err(limits::side_too_long())
        } else {
            Ok(())
        }
    }
}
