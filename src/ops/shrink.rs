//! Sums up each patch of a large board in two symbols, so that a small view loses neither thin walls nor rare cells.

use super::census::Census;
use crate::board::{Block, Board, Code, Patch, Size};

/// The patches in reading order, and how many there are each way. A patch with no cells is `None`.
pub fn shrink(board: &Board, whole: &Census, patch: Size) -> (Vec<Option<Patch>>, Size) {
    let size = board.size().in_steps_of(patch);
    let (mut patches, mut census) = (Vec::new(), Census::default());
    for at in size.points() {
        census.clear();
        for row in at.row * patch.rows..(at.row + 1) * patch.rows {
            census.add(Block::of_row(board.row(row).slice(at.col * patch.cols..(at.col + 1) * patch.cols), row));
        }
        patches.push(sum_up(&census, whole, board.cells().len()));
    }
    (patches, size)
}

fn sum_up(patch: &Census, whole: &Census, board_cells: usize) -> Option<Patch> {
    let symbols = || patch.cells().iter().copied();
    let share = |code: Code| patch.count(code) as f64 / symbols().map(|code| patch.count(code)).sum::<usize>() as f64;
    let rarest = symbols().min_by_key(|&code| (whole.count(code), code.0))?;
    let commonest = symbols().filter(|&code| code != rarest).max_by_key(|&code| patch.count(code)).unwrap_or(rarest);
    Some(Patch {
        rarest,
        commonest,
        share: share(rarest),
        share_of_board: whole.count(rarest) as f64 / board_cells as f64,
    })
}
