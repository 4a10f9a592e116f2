//! The engine and the search under it, against plain models.

mod endless;
mod model;
mod passes;
mod stages;

use super::{Engine, Failure, Passes, Progress, repeat};
use crate::board::{Board, Palette};

/// How the engine is made to hold a board.
#[derive(Clone, Copy)]
enum Form {
    /// As it sees fit.
    Chosen,
    /// As cells, and up to so many changes are followed up one by one.
    Cells { most_changes: usize },
}

const FORMS: [Form; 4] = [
    Form::Chosen,
    Form::Cells { most_changes: 0 },
    Form::Cells { most_changes: 5 },
    Form::Cells { most_changes: 1 << 20 },
];

impl Form {
    fn run(
        self,
        engine: &mut Engine,
        board: &mut Board,
        passes: Passes,
        palette: &mut Palette,
    ) -> Result<Progress, Failure> {
        let Self::Cells { most_changes } = self else { return engine.run(board, passes, palette) };
        engine.begin(board, palette);
        for stage in &mut engine.stages {
            stage.passes.most_changes = most_changes;
        }
        repeat::run(&mut engine.on_cells(board, palette), passes)
    }
}
