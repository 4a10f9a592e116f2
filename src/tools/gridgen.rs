//! `gridgen`: makes a board by a rule.

use std::hash::{BuildHasher, RandomState};

use bpaf::{Parser, construct};

use crate::board::{CellKind, Code, Delimiter, Palette, Size, Transform, split_list};
use crate::cli::{
    About, Argument, List, OptionTable, Options, Outcome, OutputFormat, Text, Tool, choose, invalid, only_with,
    refuse_commas,
};
use crate::error::{Error, Result, counted, quote};
use crate::format::{Head, Layout};
use crate::ops::generate::{Design, Generator, Noise, Stripe};
use crate::ops::maze::Maze;
use crate::stream::{BoardStyle, Console, Writer};

/// The options.
pub struct Generate {
    symbols: Vec<Text>,
    offset: Option<isize>,
    weights: Option<List<f64>>,
    seed: Option<u64>,
    delimiter: Option<Delimiter>,
    to: Option<OutputFormat>,
}

impl Options for Generate {
    fn parser(table: &mut OptionTable) -> Box<dyn Parser<Self>> {
        let symbols = table.general.many("--symbols=SET", "the symbols, in place of the kind's own");
        let offset = table.general.optional("--offset=K", "move the diagonal K columns to the right");
        let weights = table.general.optional("--weights=LIST", "how often random draws each symbol, as in 1,3");
        let seed = table.general.optional("--seed=N", "make random or maze give the same board each time");
        let delimiter = table.general.optional("-d, --delimiter=SEP", "write SEP between cells");
        let to = table.output.optional("--to=FORMAT", "write another format");
        construct!(Self { symbols, offset, weights, seed, delimiter, to }).boxed()
    }
}

/// The kinds of board, in the order of `ABOUT.verbs`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Checkerboard,
    Identity,
    Upper,
    Lower,
    Fill,
    Border,
    Random,
    Maze,
}

impl Kind {
    const ALL: [Self; 8] = [
        Self::Checkerboard,
        Self::Identity,
        Self::Upper,
        Self::Lower,
        Self::Fill,
        Self::Border,
        Self::Random,
        Self::Maze,
    ];

    fn name(self) -> &'static str {
        Generate::ABOUT.verbs[self as usize]
    }
}

impl Tool for Generate {
    const ABOUT: About = About {
        name: "gridgen",
        summary: "make a board by a rule",
        usage: &["[OPTION...] KIND SIZE", "[OPTION...] KIND ROWS COLS"],
        details: "SIZE is N or ROWSxCOLS. KIND and its symbols are one of:\n \
                  checkerboard XO   identity 10   upper-triangular 10   lower-triangular 10\n \
                  fill .            border #.     random #.             maze #.",
        example: "gridgen random 20x60 --weights 1,3 --seed 7",
        verbs: &[
            "checkerboard",
            "identity",
            "upper-triangular",
            "lower-triangular",
            "fill",
            "border",
            "random",
            "maze",
        ],
    };

    fn run(self, operands: Vec<Text>, console: &Console) -> Result<Outcome> {
        let (kind, size) = match &operands[..] {
            [kind, size] => (kind, size.clone()),
            [_, size, extra] if Size::parse(size).is_ok() && !extra.first().is_some_and(u8::is_ascii_digit) => {
                let remedy = "leave it out, or give words as in --symbols black,white -d ' '";
                return Err(Error::new(format!("{} stands after the size", quote(extra)), remedy));
            }
            [kind, rows, cols] => (kind, [&rows[..], cols].join(&b'x')),
            _ => return Err(Error::new("a KIND and a SIZE are needed", "try gridgen checkerboard 8")),
        };
        let kind = choose(kind, "a kind of board", Kind::ALL.map(|kind| (kind.name(), kind)))?;
        let size = Size::parse(&size)?;
        let to = self.to.map(|OutputFormat(format)| format);
        let layout = Layout::for_new_board(to, self.delimiter.as_ref(), CellKind::Characters);
        let mut writer = Writer::new(BoardStyle { to, ..BoardStyle::default() }, &console.out);
        let mut palette = Palette::default();
        let has_words = self.delimiter.is_some() || to.is_some_and(|format| !format.is_plain_text());
        let symbols: Vec<Code> = self.symbols(kind, has_words).iter().map(|text| palette.code(text)).collect();
        writer.begin(&Head::new(layout), Some(size), Transform::NONE)?;
        symbols.iter().try_for_each(|&symbol| writer.check(symbol, &palette))?;
        let mut generator = Generator::new(self.design(kind, symbols, size)?, size);
        if !has_words {
            for text in &self.symbols {
                refuse_commas(text, "--symbols", "leave the commas out, or write words with -d ' '")?;
            }
        }
        while let Some(row) = generator.next_row() {
            writer.row(row, &palette)?;
        }
        writer.end(&palette)?;
        Ok(Outcome::Yes)
    }
}

impl Generate {
    fn symbols(&self, kind: Kind, has_words: bool) -> Vec<Text> {
        let own: &[u8] = match kind {
            Kind::Checkerboard => b"XO",
            Kind::Identity | Kind::Upper | Kind::Lower => b"10",
            Kind::Fill => b".",
            Kind::Border | Kind::Random | Kind::Maze => b"#.",
        };
        let cells = |text: &Text| {
            if !has_words {
                CellKind::Characters.set_cells(text)
            } else if kind == Kind::Fill {
                // `fill` takes one symbol, so several characters can only be a word.
                split_list(text)
            } else {
                CellKind::Words.symbol_cells(text)
            }
        };
        if self.symbols.is_empty() {
            CellKind::Characters.set_cells(own)
        } else {
            self.symbols.iter().flat_map(cells).collect()
        }
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }

    fn design(&self, kind: Kind, symbols: Vec<Code>, size: Size) -> Result<Design> {
        only_with("random or maze", matches!(kind, Kind::Random | Kind::Maze), &[("--seed", self.seed.is_some())])?;
        only_with("random", kind == Kind::Random, &[("--weights", self.weights.is_some())])?;
        if kind == Kind::Maze && !Maze::fits(size) {
            let odd = Size { rows: size.rows.max(3) | 1, cols: size.cols.max(3) | 1 };
            return Err(Error::new(format!("a maze has odd sides from 3, not {size}"), format!("try {odd}")));
        }
        let has_diagonal = matches!(kind, Kind::Identity | Kind::Upper | Kind::Lower);
        only_with("identity or a triangle", has_diagonal, &[("--offset", self.offset.is_some())])?;
        let offset = self.offset.unwrap_or(0);
        Ok(match (kind, &symbols[..]) {
            (Kind::Checkerboard, [_, ..]) | (Kind::Fill, [_]) => Design::Checkerboard(symbols),
            (Kind::Identity, &[inside, outside]) => Design::Diagonals { band: Stripe::only(offset), inside, outside },
            (Kind::Upper, &[inside, outside]) => Design::Diagonals { band: Stripe::from(offset), inside, outside },
            (Kind::Lower, &[inside, outside]) => Design::Diagonals { band: Stripe::up_to(offset), inside, outside },
            (Kind::Border, &[edge, inside]) => Design::Border { edge, inside },
            (Kind::Random, [_, ..]) => Design::Random(self.noise(symbols)?),
            (Kind::Maze, &[wall, open]) => Design::Maze(Maze::new(wall, open, self.seed())),
            _ => {
                let wanted = match kind {
                    Kind::Checkerboard | Kind::Random => "at least one",
                    Kind::Fill => "one",
                    _ => "two",
                };
                let (name, given) = (kind.name(), counted(symbols.len(), "symbol"));
                let cause = format!("--symbols has {given}, but {name} takes {wanted}");
                let remedy = "for words, use commas and -d or --to";
                return Err(Error::new(cause, remedy));
            }
        })
    }

    fn noise(&self, symbols: Vec<Code>) -> Result<Noise> {
        let weights = self.weights.as_ref().map_or_else(|| vec![1.0; symbols.len()], |list| list.0.clone());
        if weights.len() != symbols.len() {
            let (weights, symbols) = (counted(weights.len(), "weight"), counted(symbols.len(), "symbol"));
            return Err(Error::new(format!("--weights has {weights} for {symbols}"), "give one for each"));
        }
        let total: f64 = weights.iter().sum();
        if !total.is_normal() {
            return Err(invalid(
                total.to_string().as_bytes(),
                "a sum that --weights can have",
                "make it positive and finite",
            ));
        }
        Ok(Noise::new(symbols, &weights, self.seed()))
    }
}
