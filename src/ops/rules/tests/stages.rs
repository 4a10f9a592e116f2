//! Stages against the same rules run one after another, and cycles against a list of every board.

use proptest::collection::vec;
use proptest::prelude::*;

use super::FORMS;
use super::model::{Rows, World, small_rows, world};
use crate::board::Offset;
use crate::ops::rules::{Cycle, CycleFinder, Engine, Failure, Passes, Progress, Stage, Times, Unsettled};
use crate::testing::check_cases;

#[derive(Debug, Clone)]
struct PlainStage {
    world: World,
    times: Times,
}

/// Stages that agree on the edges and on the cells.
fn stages(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<PlainStage>> {
    let times = prop_oneof![4 => Just(Times::Once), 1 => Just(Times::UntilStill)];
    vec((world(), times).prop_map(|(world, times)| PlainStage { world, times }), count).prop_map(|mut stages| {
        let first = stages[0].world.clone();
        for stage in &mut stages {
            stage.world.beyond = first.beyond;
            stage.world.is_wide = first.is_wide;
        }
        stages
    })
}

/// Stages that turn each cell into the next kind, so that few boards come to rest.
fn restless_stages() -> impl Strategy<Value = Vec<PlainStage>> {
    stages(1..3).prop_map(|mut stages| {
        stages[0].world.add_rotation();
        stages[0].times = Times::Once;
        stages
    })
}

fn real_stages(stages: &[PlainStage]) -> Vec<Stage> {
    stages.iter().map(|stage| Stage { rules: stage.world.real_rules(), times: stage.times }).collect()
}

/// Runs a pass, and returns how many changes it made.
fn pass(stages: &[PlainStage], rows: &mut Rows) -> Result<usize, Failure> {
    let mut changes = 0;
    for stage in stages {
        let mut seen = vec![rows.clone()];
        while let changed @ 1.. = stage.world.step(rows) {
            changes += changed;
            if stage.times == Times::Once {
                break;
            }
            if let Some(start) = seen.iter().position(|old| old == rows) {
                return Err(Failure::Stage(Unsettled::Cycles { period: seen.len() - start }));
            }
            seen.push(rows.clone());
        }
    }
    Ok(changes)
}

fn run(stages: &[PlainStage], rows: &mut Rows, passes: usize) -> Result<Progress, Failure> {
    let mut progress = Progress::default();
    while progress.passes < passes
        && let changed @ 1.. = pass(stages, rows)?
    {
        progress.passes += 1;
        progress.changed += changed as u128;
    }
    Ok(progress)
}

fn cycle(stages: &[PlainStage], mut rows: Rows, most_passes: usize) -> Result<Option<Cycle>, Failure> {
    let mut seen = Vec::new();
    for _ in 0..most_passes {
        seen.push(rows.clone());
        pass(stages, &mut rows)?;
        if let Some(start) = seen.iter().position(|old| *old == rows) {
            return Ok(Some(Cycle { start, period: seen.len() - start, drift: Offset::default() }));
        }
    }
    Ok(None)
}

#[test]
fn stages_are_their_rules_run_one_after_another() {
    check_cases(700, 30, (stages(2..5), small_rows(), 0..20usize), |(stages, mut rows, passes)| {
        let world = &stages[0].world;
        let mut palette = world.palette();
        let first = world.board(&rows, &mut palette);
        let outcome = run(&stages, &mut rows, passes);
        let wanted = world.board(&rows, &mut palette);
        let mut engine = Engine::new(&real_stages(&stages), world.matching());
        for form in FORMS {
            let mut board = first.clone();
            assert_eq!(form.run(&mut engine, &mut board, Passes::UpTo(passes), &mut palette), outcome);
            assert!(outcome.is_err() || board == wanted);
        }
        outcome.is_ok_and(|progress| progress.passes > 2)
    });
}

#[test]
fn a_cycle_is_the_one_in_a_list_of_every_board() {
    let stages = prop_oneof![1 => stages(1..3), 2 => restless_stages()];
    check_cases(300, 15, (stages, small_rows(), 0..30usize), |(stages, rows, most_passes)| {
        let world = &stages[0].world;
        let mut palette = world.palette();
        let board = world.board(&rows, &mut palette);
        let mut finder = CycleFinder::new(&real_stages(&stages), world.matching());
        let wanted = cycle(&stages, rows, most_passes);
        assert_eq!(finder.find(&board, most_passes, &mut palette), wanted);
        let Ok(Some(Cycle { start, period, .. })) = wanted else { return false };
        assert_eq!(finder.find(&board, start + period, &mut palette), wanted);
        assert_eq!(finder.find(&board, start + period - 1, &mut palette), Ok(None));
        start > 0 && period > 1
    });
}
