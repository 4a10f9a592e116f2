//! The kernels that count neighbours against plain loops, at every SIMD level that this processor has.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::tests::at_every_level;
use super::*;
use crate::testing::check_cases;

const WORDS: usize = 3 * GROUP;

fn bit(words: &[u64], index: usize) -> bool {
    words[index / LANES] >> (index % LANES) & 1 == 1
}

fn plain_count(rows: [&[u64]; 3], index: usize, neighbourhood: Neighbours) -> u8 {
    let [above, level, below] = rows;
    let sides = [bit(above, index), bit(below, index), bit(level, index - 1), bit(level, index + 1)];
    let corners = [bit(above, index - 1), bit(above, index + 1), bit(below, index - 1), bit(below, index + 1)];
    let count = |bits: [bool; 4]| bits.into_iter().map(u8::from).sum::<u8>();
    count(sides) + if neighbourhood == Neighbours::SidesAndCorners { count(corners) } else { 0 }
}

fn neighbourhood() -> impl Strategy<Value = Neighbours> {
    select(&[Neighbours::SidesAndCorners, Neighbours::Sides][..])
}

fn count_set() -> impl Strategy<Value = CountSet> {
    (0..512u16).prop_map(|bits| CountSet::from_fn(|count| bits >> count & 1 == 1))
}

#[test]
fn neighbours_are_counted() {
    let rows = [vec(any::<u64>(), WORDS + 2), vec(any::<u64>(), WORDS + 2), vec(any::<u64>(), WORDS + 2)];
    let neighbourhood = neighbourhood();
    let wanted = count_set();
    check_cases(100, 90, (rows, neighbourhood, wanted), |(rows, neighbourhood, wanted)| {
        let rows = rows.each_ref().map(Vec::as_slice);
        let expected: Vec<bool> =
            (0..WORDS * LANES).map(|index| wanted.contains(plain_count(rows, LANES + index, neighbourhood))).collect();
        at_every_level(|| {
            let mut marks = [0; WORDS];
            mark_counts(rows, neighbourhood, &wanted.into(), &mut marks);
            for (index, &is_marked) in expected.iter().enumerate() {
                assert_eq!(bit(&marks, index), is_marked);
            }
        });
        expected.contains(&true) && expected.contains(&false)
    });
}

#[test]
fn an_automaton_flips_the_cells_that_its_guards_allow() {
    let plane = vec(any::<u64>(), 200);
    let neighbourhood = neighbourhood();
    let flips = [count_set(), count_set()];
    let stride = 1..6usize;
    let groups = 1..22usize;
    let cases = (plane, neighbourhood, flips, stride, groups);
    check_cases(100, 95, cases, |(plane, neighbourhood, flips, stride, groups)| {
        let transition = |is_inverted: bool| Transition {
            from: PlaneView { plane: 0, is_inverted },
            guards: vec![Guard { sum: 0, counts: flips[usize::from(is_inverted)].into() }],
        };
        let automaton = Automaton {
            sums: vec![NeighbourSum { plane: 0, neighbourhood }],
            transitions: vec![transition(false), transition(true)],
            setters: vec![vec![1]],
        };
        let words = stride + 1..stride + 1 + groups * GROUP;
        let rows = [&plane[..], &plane[stride..], &plane[2 * stride..]];
        let mut wanted = plane.clone();
        let mut flipped = 0;
        for index in words.start * LANES..words.end * LANES {
            if flips[usize::from(!bit(&plane, index))].contains(plain_count(
                rows,
                index - stride * LANES,
                neighbourhood,
            )) {
                wanted[index / LANES] ^= 1 << (index % LANES);
                flipped += 1;
            }
        }
        at_every_level(|| {
            let mut next = [plane.clone()];
            let planes = Generations { now: std::slice::from_ref(&plane), next: &mut next, inside: None, stride };
            let mut changed = Vec::new();
            assert_eq!(automaton.step(planes, std::slice::from_ref(&words), &mut changed), flipped);
            assert_eq!(next[0], wanted);
            assert!(
                words
                    .clone()
                    .all(|word| plane[word] == wanted[word] || changed.iter().any(|words| words.contains(&word)))
            );
        });
        flipped > 0
    });
}

#[test]
fn masks_are_copied_at_any_shift() {
    let other = vec(any::<u64>(), 0..24);
    let len = 0..24usize;
    let by = -700..700isize;
    check_cases(100, 65, (other, len, by), |(other, len, by)| {
        let mut wanted = vec![0; len];
        or_shifted(&mut wanted, &other, by);
        let has_ones = wanted.iter().any(|&word| word != 0);
        at_every_level(|| {
            let mut copy = vec![u64::MAX; len];
            assert_eq!(copy_shifted(&mut copy, &other, by), has_ones);
            assert_eq!(copy, wanted);
        });
        has_ones
    });
}
