//! Passes of one stage over a board with edges.

use super::model::{rows, world};
use crate::board::{Block, Board};
use crate::ops::rules::{Engine, Passes, Progress, Stage, Times};
use crate::testing::check_cases;

#[test]
fn one_pass_streams_in_blocks_of_any_size() {
    check_cases(400, 60, (world(), rows(), 1..6usize), |(world, mut rows, block_rows)| {
        let mut palette = world.palette();
        let board = world.board(&rows, &mut palette);
        let changed = world.step(&mut rows);
        let wanted = world.board(&rows, &mut palette);
        let mut rewriter = world.rewriter();
        rewriter.count_changes();
        // The second board finds whatever the first left behind.
        for _ in 0..2 {
            let mut result = Board::default();
            let mut keep = |block: Block<'_>| {
                assert_eq!(block.first_row, result.size().rows);
                result.push(block)
            };
            rewriter.begin(&mut palette);
            for block in board.blocks() {
                for start in block.range().step_by(block_rows) {
                    rewriter.feed(block.within(start..start + block_rows), &palette, &mut keep).unwrap();
                }
            }
            rewriter.end_board(&palette, &mut keep).unwrap();
            assert_eq!(result, wanted);
            assert_eq!(rewriter.changed(), changed);
        }
        changed > 0
    });
}

#[test]
fn many_passes_agree_in_every_form() {
    check_cases(250, 15, (world(), rows(), 0..14usize), |(world, mut rows, passes)| {
        let mut palette = world.palette();
        let first = world.board(&rows, &mut palette);
        let mut progress = Progress::default();
        while progress.passes < passes
            && let changed @ 1.. = world.step(&mut rows)
        {
            progress.passes += 1;
            progress.changed += changed as u128;
        }
        let wanted = world.board(&rows, &mut palette);
        let mut engine = Engine::new(&[Stage { rules: world.real_rules(), times: Times::Once }], world.matching());
        for form in super::FORMS {
            let mut board = first.clone();
            assert_eq!(form.run(&mut engine, &mut board, Passes::UpTo(passes), &mut palette), Ok(progress));
            assert_eq!(board, wanted);
        }
        progress.passes > 1
    });
}
