//! Where the rules act: on a board's own cells, on the grid that an automaton names, or on the endless plane.

use super::life::Automaton;
use super::life_watch::LifeWatch;
use super::rules::RuleOptions;
use crate::board::{Board, Offset, Palette};
use crate::error::Result;
use crate::format::{EventReader, Head, Layout, LifeHeader};

/// What the rules depend on in one input.
pub struct LifeSetup<'a> {
    options: &'a RuleOptions,
    /// The input's layout.
    pub layout: Layout,
    /// The live and dead cells and their check, under `--life`.
    pub life: Option<LifeWatch>,
    /// The current board's automaton.
    pub automaton: Option<Automaton>,
    /// Whether the automaton is known only once a board's header is.
    pub depends_on_board: bool,
}

/// What a held board lies on.
pub enum Plane {
    /// No plane. The board may have been enlarged to a grid, whose top left lies at `corner` on the board as read.
    Bounded { corner: Offset },
    /// An endless plane of this cell.
    Endless { dead: Vec<u8> },
}

impl<'a> LifeSetup<'a> {
    /// The setup for an input that has just been opened.
    pub fn new(options: &'a RuleOptions, input: &EventReader) -> Result<Self> {
        let layout = input.layout();
        let mut setup = Self { options, layout: layout.clone(), life: None, automaton: None, depends_on_board: false };
        if let Some(life) = &options.life {
            setup.life = Some(LifeWatch::new(options.life_cells(input)?, &options.matching.match_options(layout)));
            setup.depends_on_board = life.has_grid() || layout.format.alive.is_some();
            if !setup.depends_on_board {
                setup.automaton = Some(life.automaton(LifeHeader::default())?);
            }
        }
        Ok(setup)
    }

    /// Learns the automaton of the board in hand.
    pub fn begin_board(&mut self, head: &Head) -> Result<()> {
        if self.depends_on_board
            && let Some(life) = &self.options.life
        {
            self.automaton = Some(life.automaton(head.life_header()?)?);
        }
        Ok(())
    }

    /// Lays the board in hand on its plane.
    pub fn lay_out(&mut self, board: &mut Board, palette: &mut Palette) -> Result<Plane> {
        let mut corner = Offset::default();
        if let (Some(life), Some(automaton)) = (&mut self.life, &self.automaton) {
            life.look(board.cells(), palette);
            life.end_board()?;
            if let Some((size, place)) = automaton.bounds(board.size())? {
                *board = board.surrounded(size, place, palette.code(&life.cells.dead))?;
                corner = corner.minus(place.into());
            } else if self.options.is_endless(automaton, &self.layout) {
                return Ok(Plane::Endless { dead: life.cells.dead.clone() });
            }
        }
        Ok(Plane::Bounded { corner })
    }
}
