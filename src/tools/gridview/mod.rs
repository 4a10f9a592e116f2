//! `gridview`: shows a board with rulers and colours, or writes it as a picture.

mod highlights;
mod picture_file;

use std::cmp::Reverse;

use bpaf::{Parser, construct};
use bstr::ByteSlice;
use highlights::Highlight;

use crate::board::{Board, Case, Palette, Size, split_list};
use crate::cli::{
    About, Argument, ColorOptions, InputOptions, OptionTable, Options, Outcome, PlaceOptions, Text, Tool, invalid,
    one_cell, only_with,
};
use crate::error::{Error, Result};
use crate::format::{Head, Layout, Needs, Rows, Shading};
use crate::ops::census::Census;
use crate::ops::shrink::shrink;
use crate::place::Notation;
use crate::stream::{Console, Reader};
use crate::text::{Input, Output};
use crate::view::{Choices, Colors, FullView, Rgb, Scaled, Shades, View};

/// The options.
pub struct Viewer {
    highlight: Option<Input>,
    palette: Vec<ColorList>,
    ramp: bool,
    png: Option<Input>,
    scale: Option<usize>,
    color: ColorOptions,
    places: PlaceOptions,
    input: InputOptions,
}

impl Options for Viewer {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let highlight = table.general.optional("--highlight=FILE", "mark the cells that the records in FILE name");
        let palette = table.general.many("--palette=LIST", "choose colours, as in '#=black,.=white,@=#0072b2'");
        let ramp = table.general.switch("--ramp", "colour numbers by their value, as a heat map");
        let png = table.output.optional("--png=FILE", "write a picture instead");
        let scale = table.general.optional("--scale=N", "the picture's pixels a cell");
        let color = ColorOptions::parser(table);
        let places = PlaceOptions::parser(table);
        let input = InputOptions::parser(table);
        construct!(Self { highlight, palette, ramp, png, scale, color, places, input }).boxed()
    }
}

struct ColorList(Vec<(Text, Rgb)>);

impl Argument for ColorList {
    fn parse(text: &[u8]) -> Result<Self> {
        let mut choices = Vec::new();
        for item in split_list(text) {
            let Some((cell, color)) = item.rsplit_once_str("=") else {
                return Err(invalid(&item, "CELL=COLOUR", "write it like '#=black', and a comma as \\,"));
            };
            let Some(rgb) = str::from_utf8(color.trim_ascii()).ok().and_then(Rgb::parse) else {
                return Err(invalid(color, "a colour", "use a name such as black, red or navy, or #rrggbb"));
            };
            choices.push((cell.to_vec(), rgb));
        }
        Ok(Self(choices))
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

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let mut run = self.input.start_run(&operands, console)?;
        self.validate(&run.inputs, console)?;
        let notation = self.places.notation(run.options())?;
        let needs = Needs { rows: Rows::Viewed, ..Needs::CELLS }.printing_places(&notation);
        let mut gallery = Gallery {
            options: &self,
            console,
            highlight: self.highlight.as_ref().map(|input| Highlight::load(input, console)).transpose()?,
            notation,
            chosen: self.palette.iter().flat_map(|choices| choices.0.clone()).collect(),
            has_color: self.png.is_none() && self.color.decide(console),
            has_shown: false,
        };
        let needs_one_board = self.png.as_ref().map(|_| "--png").or(self.highlight.as_ref().map(|_| "--highlight"));

        run.each_input(needs, |reader, palette| {
            let kind = reader.layout().kind;
            for (cell, _) in gallery.chosen.iter().filter(|(cell, _)| !kind.is_wide(cell)) {
                one_cell(cell, "--palette", kind)?;
            }
            // Shades go by value, but a colour that the user has chosen for a pixel needs equal pixels to share a code.
            match self.shading(reader.layout()) {
                Some(Shading::Ramp) => palette.allow_duplicates(),
                Some(Shading::Own { .. }) if gallery.chosen.is_empty() => palette.allow_duplicates(),
                _ => {}
            }
            if let Some(option) = needs_one_board {
                let mut whole = reader.only_board(option, palette)?;
                return gallery.show(&whole.head, &mut whole.board, reader, palette);
            }
            let mut board = Board::default();
            while let Some(head) = reader.next_board(palette)? {
                reader.read_whole(&mut board, palette)?;
                gallery.show(&head, &mut board, reader, palette)?;
            }
            Ok(())
        })?;
        Ok(Outcome::Yes)
    }
}

impl Viewer {
    /// How cells are coloured by their values, if they are.
    fn shading(&self, layout: &Layout) -> Option<Shading> {
        if self.ramp { Some(Shading::Ramp) } else { layout.raster.as_ref().map(|raster| raster.shading) }
    }

    fn validate(&self, inputs: &[Input], console: &Console) -> Result<()> {
        only_with("--png", self.png.is_some(), &[("--scale", self.scale.is_some())])?;
        if self.scale == Some(0) {
            return Err(Error::new("--scale is 0", "give at least one pixel a cell"));
        }
        let Some(png) = &self.png else { return Ok(()) };
        if inputs.len() > 1 {
            return Err(Error::new("--png takes one board", "give one FILE"));
        }
        if *png == Input::Stdin {
            if console.is_terminal() {
                return Err(Error::new("--png - would write a picture to the terminal", "name a FILE"));
            }
        } else if inputs.iter().chain(&self.highlight).any(|input| input.is_same_file(png)) {
            return Err(Error::new("--png would write over an input", "name another file").in_file(png.name()));
        }
        picture_file::check(png).map_err(|error| error.in_file(png.name()))
    }
}

/// Shows one board after another.
struct Gallery<'a> {
    options: &'a Viewer,
    console: &'a Console,
    notation: Notation,
    highlight: Option<Highlight>,
    chosen: Vec<(Text, Rgb)>,
    has_color: bool,
    has_shown: bool,
}

impl Gallery<'_> {
    fn show(&mut self, head: &Head, board: &mut Board, reader: &Reader, palette: &mut Palette) -> Result<()> {
        let match_options = reader.layout().match_options(Case::Exact);
        let choices = Choices::new(&self.chosen, &match_options);
        let shading = self.options.shading(reader.layout());
        let shades = shading.map(|shading| Shades::new(shading, board, &choices, &match_options, palette));
        let census = count_symbols(board, shades.as_ref(), palette);
        let mut chosen = self.chosen.clone();
        for cell in census.cells().iter().map(|&code| palette.text(code)) {
            chosen.extend(choices.by_value(&cell).map(|color| (cell.to_vec(), color)));
        }
        let mut symbols = Vec::from_iter(census.symbol_counts());
        symbols.sort_by_key(|&(_, count)| Reverse(count));
        let notation = head.notation(&self.notation)?;
        let highlights = self.highlight.as_ref().map(|highlight| highlight.points(board, &notation)).transpose()?;
        let view = View {
            board,
            palette,
            kind: reader.layout().kind,
            notation: &notation,
            symbols: &symbols,
            colors: &Colors::new(census.cells(), palette, &chosen),
            shades: &shades.unwrap_or_default(),
            has_color: self.has_color,
            highlights: &highlights.unwrap_or_default(),
        };
        if let Some(target) = &self.options.png {
            return picture_file::write(&view, self.options.scale, target);
        }
        if std::mem::replace(&mut self.has_shown, true) {
            self.console.print("\n")?;
        }
        let title = format!("{}: {}", reader.board_title(), board.size());
        write_text(&view, &title, &census, self.console.screen(), &mut self.console.out.borrow_mut())
    }
}

/// Counts the cells that have no shade. Equal ones get one code first.
fn count_symbols(board: &mut Board, shades: Option<&Shades>, palette: &mut Palette) -> Census {
    let mut census = Census::default();
    match shades {
        None => board.blocks().for_each(|block| census.add(block)),
        Some(shades) if shades.has_all() => {}
        Some(shades) => board.cells_mut().map(|code| {
            if shades.get(code).is_some() {
                return code;
            }
            let original = palette.original(code);
            census.add_cell(original);
            original
        }),
    }
    census
}

/// Writes a view as text, scaled to fit if need be. `screen` is the terminal's size, if the output goes to one.
fn write_text(view: &View<'_>, title: &str, census: &Census, screen: Option<Size>, out: &mut Output) -> Result<()> {
    let (full, size) = (FullView::new(view), view.board.size());
    // One more line is for the shell's prompt.
    let room = screen.map(|screen| Size {
        rows: screen.rows.saturating_sub(FullView::OTHER_LINES + 1 + usize::from(!view.shades.is_empty())),
        ..screen
    });
    out.push(title.as_bytes());
    match room.filter(|room| size.area() > 0 && (size.rows > room.rows || full.width() > room.cols)) {
        Some(room) => {
            let scaled = Scaled::new(view, room);
            out.push_display(format_args!(
                ", scaled to fit\n{} cells a character; pipe to less -S for full size\n",
                scaled.cells_a_character()
            ));
            let (patches, count) = if view.shades.is_empty() {
                shrink(view.board, census, scaled.patch)
            } else {
                Shades::sample(view.board, scaled.patch)
            };
            scaled.write(&patches, count, out)?;
        }
        None => {
            out.end_line()?;
            full.write(screen.map_or(usize::MAX, |screen| screen.cols), out)?;
        }
    }
    view.write_ramp(out)?;
    view.write_legend(screen, out)
}
