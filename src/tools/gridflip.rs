//! `gridflip`: turns, mirrors and converts boards.

use bpaf::{Bpaf, Parser};

use crate::board::{Block, Board, CellBuf, CellKind, Code, Orientation, Transform};
use crate::cli::{
    About, BoardNumbers, FilterOptions, Outcome, Raw, Text, Tool, at_most_one, check_order, choose, filter_options,
    invalid, value,
};
use crate::error::{Error, Result};
use crate::format::{Needs, ReadOptions};
use crate::ops::canonical::Canonizer;
use crate::ops::flip::Flipper;
use crate::ops::glyphs::{GlyphTurner, Glyphs};
use crate::stream::{Console, Context, Flow, RowSink};

/// The options.
#[derive(Bpaf)]
#[bpaf(ignore_rustdoc)]
pub struct Flip {
    /// change only these boards, from 1, as in 1,4..6
    #[bpaf(argument::<Raw>("LIST"), parse(value), optional)]
    board: Option<BoardNumbers>,
    /// turn arrows, slashes and brackets too
    glyphs: bool,
    /// as --labels, but the labels stay where they are
    under_labels: bool,
    #[bpaf(external(filter_options))]
    filter: FilterOptions,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Orient(Orientation),
    Canonical,
}

impl Tool for Flip {
    const ABOUT: About = About {
        name: "gridflip",
        summary: "turn, mirror and convert boards",
        usage: &["[OPTION...] OPERATION [FILE...]"],
        details: "OPERATION is one of:\n  \
                  cw, ccw, 180               turn clockwise, anticlockwise, or half round\n  \
                  lr, tb                     swap left and right, or top and bottom\n  \
                  transpose, antitranspose   mirror in a diagonal\n  \
                  none                       only convert, with --to\n  \
                  canonical                  the same one of the eight, however the board lies",
        example: r"gridflip cw --inline 'abc\ndef'",
        verbs: &["none", "cw", "180", "ccw", "lr", "tb", "transpose", "antitranspose", "canonical"],
    };

    fn parser() -> impl Parser<Self> {
        flip()
    }

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let Some((operation, files)) = operands.split_first() else {
            return Err(Error::new("an OPERATION is needed", "try gridflip cw FILE"));
        };
        if let Some(name) = usual_name(operation) {
            return Err(invalid(operation, "an operation", &format!("write {name}")));
        }
        let orientations = Orientation::ALL.map(|orientation| (orientation.name, Operation::Orient(orientation)));
        let operations = orientations.into_iter().chain([("canonical", Operation::Canonical)]);
        let operation = choose(operation, "an operation", operations);
        if operation.is_err() {
            check_order(&operands, files, "the OPERATION")?;
        }
        let operation = operation?;
        at_most_one(&[("canonical", operation == Operation::Canonical), ("--glyphs", self.glyphs)])?;
        let options = self.filter.input.read_options();
        let options = ReadOptions { has_labels: options.has_labels || self.under_labels, ..options };
        let mut streams = self.filter.streams_changing(self.board.as_ref(), options, files, console)?;
        let needs = Needs { keeps_text: self.board.is_some(), ..self.filter.output.needs() };
        let (mut flipper, mut cells) = (Flipper::default(), CellBuf::default());
        streams.each_input(needs, |stream| match operation {
            Operation::Orient(Orientation::NONE) => stream.scan(&mut (), &mut Copier),
            Operation::Orient(orientation) => {
                let mut turner = self.glyphs(stream.layout().kind).map(|glyphs| GlyphTurner::new(orientation, glyphs));
                stream.each_compact_board(|compact, cx| {
                    if let Some(twins) = turner.as_mut().and_then(|turner| turner.twins(cx.palette)) {
                        compact.expand().cells_mut().translate(twins);
                    }
                    // A screen is searched for wide characters, so it needs its own cells.
                    let board = if cx.palette.has_tails() { compact.expand() } else { compact.stand_ins() };
                    self.begin(board, Transform { orientation, ..Transform::of_whole(board.size()) }, cx)?;
                    let gap = compact.gap_stand_in(cx.gap());
                    flipper.flip(compact.stand_ins(), orientation, gap, |row| {
                        cx.write_row(compact.cells_of(row, &mut cells))
                    })
                })
            }
            Operation::Canonical => {
                let mut canonizer = Canonizer::new(stream.layout().format.floors, stream.layout().kind);
                stream.each_board(|board, cx| {
                    let mut form = canonizer.form(board, cx.gap(), cx.palette)?;
                    self.begin(board, form.transform.clone(), cx)?;
                    form.each_row(|row| cx.write_row(row))
                })
            }
        })?;
        Ok(Outcome::Yes)
    }
}

/// Our name for an operation that other programs call so.
fn usual_name(operation: &[u8]) -> Option<&'static str> {
    match operation {
        b"90" | b"-270" | b"right" => Some("cw for a quarter turn clockwise, or ccw"),
        b"270" | b"-90" | b"left" => Some("ccw for a quarter turn anticlockwise, or cw"),
        b"h" | b"v" | b"horizontal" | b"vertical" | b"mirror" => {
            Some("lr to swap left and right, or tb for top and bottom")
        }
        _ => None,
    }
}

impl Flip {
    /// The characters that turn on a board of this kind. A word is text, even if it is one piece of a line.
    fn glyphs(&self, kind: CellKind) -> Option<Glyphs> {
        if self.glyphs { Some(Glyphs::All) } else { kind.is_drawn().then_some(Glyphs::Drawing) }
    }

    /// Starts the result, unless the board cannot be turned so.
    fn begin(&self, board: &Board, mut transform: Transform, cx: &mut Context<'_>) -> Result<()> {
        let orientation = transform.orientation;
        if orientation.transposes && cx.palette.has_tails() && board.cells().iter().any(|code| code == Code::TAIL) {
            let cause = "the screen has a wide character, which cannot stand upright";
            return Err(Error::new(cause, "replace it with gridsub, or read the input with --from text --ragged"));
        }
        let size = orientation.size(transform.part.size());
        if self.under_labels {
            if size != board.size() {
                let cause = format!(
                    "--under-labels keeps the size {}, which {} would make {size}",
                    board.size(),
                    orientation.name
                );
                return Err(Error::new(cause, "use --labels to turn the labels too"));
            }
            transform = Transform::of_whole(size);
        }
        cx.begin_result(Some(size), transform)
    }
}

/// Writes rows as they come.
struct Copier;

impl RowSink<()> for Copier {
    fn begin_board(&mut self, (): &mut (), cx: &mut Context<'_>) -> Result<()> {
        cx.begin_result(cx.input.declared_size(), Transform::NONE)
    }

    fn rows(&mut self, (): &mut (), block: Block<'_>, cx: &mut Context<'_>) -> Result<Flow> {
        cx.write_rows(block)?;
        Ok(Flow::More)
    }
}
