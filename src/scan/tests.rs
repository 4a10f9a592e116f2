//! Each kernel against a plain loop, at every SIMD level that this processor has.

use std::cell::Cell;

use fearless_simd::Level;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::check_cases;

thread_local! {
    pub static FORCED_LEVEL: Cell<Option<Level>> = const { Cell::new(None) };
}

pub fn at_every_level(check: impl Fn()) {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [Some(Level::baseline()), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [Some(Level::baseline())];
    for level in lesser.into_iter().flatten().chain([best, Level::fallback()]) {
        FORCED_LEVEL.set(Some(level));
        check();
    }
    FORCED_LEVEL.set(None);
}

fn pack(len: usize, bit: impl Fn(usize) -> bool) -> Vec<u64> {
    let mut words = vec![0; len.div_ceil(LANES)];
    (0..len).filter(|&index| bit(index)).for_each(|index| words[index / LANES] |= 1 << (index % LANES));
    words
}

fn bit(words: &[u64], index: isize) -> bool {
    usize::try_from(index).is_ok_and(|at| words.get(at / LANES).is_some_and(|word| word >> (at % LANES) & 1 == 1))
}

fn byte() -> impl Strategy<Value = u8> {
    prop_oneof![select(&[0, b'.', b'#', 0x80, 0xff][..]), any::<u8>()]
}

fn plain_rows_by_loop(bytes: &[u8]) -> Option<PlainRows> {
    let mut shapes = bytes.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let text = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"))?;
        text.iter().all(|byte| (28..128).contains(byte)).then_some((text.len(), line.len()))
    });
    let (width, stride) = shapes.next()??;
    Some(PlainRows { width, stride, count: 1 + shapes.take_while(|&shape| shape == Some((width, stride))).count() })
}

/// Holds the kernel to the loop, which is slow and so runs once for all levels. Returns their answer.
fn check_plain_rows(bytes: &[u8]) -> Option<PlainRows> {
    let wanted = plain_rows_by_loop(bytes);
    at_every_level(|| assert_eq!(plain_rows(bytes), wanted));
    wanted
}

#[test]
fn plain_rows_see_damage_in_every_lane() {
    for (width, end) in (0..=LANES + 2).flat_map(|width| [(width, "\n"), (width, "\r\n")]) {
        let line = ".".repeat(width) + end;
        let whole = line.repeat(3 + 2 * LANES / line.len()).into_bytes();
        for at in 0..whole.len() {
            check_plain_rows(&whole[..at]);
            for byte in *b"\n\r\x80x" {
                let mut bytes = whole.clone();
                bytes[at] = byte;
                check_plain_rows(&bytes);
            }
        }
    }
}

#[test]
fn sets_mask_and_count() {
    let listed = vec(byte(), 0..6);
    let negated = any::<bool>();
    let bytes = prop_oneof![9 => vec(byte(), 0..200), 1 => vec(byte(), 4100..4200)];
    check_cases(300, 45, (listed, negated, bytes), |(listed, negated, bytes)| {
        let is_member = |byte: u8| listed.contains(&byte) != negated;
        let set = ByteSet::from_fn(is_member);
        at_every_level(|| {
            let mut words = vec![u64::MAX; bytes.len().div_ceil(LANES)];
            set.mask(&bytes, &mut words);
            assert_eq!(words, pack(bytes.len(), |at| is_member(bytes[at])));
            assert_eq!(set.count(&bytes), bytes.iter().filter(|&&byte| is_member(byte)).count());
        });
        let has_both = bytes.iter().any(|&byte| is_member(byte)) && bytes.iter().any(|&byte| !is_member(byte));
        bytes.len() >= LANES && has_both
    });
}

#[test]
fn equal_bytes_are_marked() {
    let pairs = vec((byte(), byte()), 0..200);
    check_cases(300, 60, pairs, |pairs| {
        let (left, right): (Vec<u8>, Vec<u8>) = pairs.into_iter().unzip();
        at_every_level(|| {
            let mut words = vec![u64::MAX; left.len().div_ceil(LANES)];
            equal(&left, &right, &mut words);
            assert_eq!(words, pack(left.len(), |at| left[at] == right[at]));
        });
        left.len() >= LANES && left.iter().zip(&right).any(|(ours, theirs)| ours == theirs)
    });
}

#[test]
fn a_common_prefix_ends_at_the_first_difference() {
    let shared = vec(byte(), 0..200);
    let ends = [vec(byte(), 0..80), vec(byte(), 0..80)];
    check_cases(300, 60, (shared, ends), |(shared, ends)| {
        let [left, right] = ends.map(|end| [shared.clone(), end].concat());
        at_every_level(|| {
            assert_eq!(common_prefix(&left, &right), left.iter().zip(&right).take_while(|(a, b)| a == b).count())
        });
        // Shorter texts never fill a vector.
        shared.len() >= LANES
    });
}

#[test]
fn plain_rows_end_at_the_first_odd_line() {
    let width = prop_oneof![0..70usize, 60..200usize, 1000..1400usize];
    let end = select(&["\n", "\r\n"][..]);
    let count = 0..40usize;
    let skew = 0..LANES;
    let damage = vec((any::<usize>(), select(&b"\n\r\t\x0e\x7f\x80x"[..])), 0..3);
    check_cases(300, 75, (width, end, count, skew, damage), |(width, end, count, skew, damage)| {
        let mut bytes = (".".repeat(width) + end).repeat(count).into_bytes();
        bytes.push(b'.');
        for (at, byte) in damage {
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        let skewed = [vec![0; skew], bytes].concat();
        check_plain_rows(&skewed[skew..]).is_some_and(|rows| rows.count > 1)
    });
}

#[test]
fn masks_combine_at_any_shift() {
    let ours = vec(any::<u64>(), 0..24);
    let theirs = vec(any::<u64>(), 0..24);
    let by = -700..700isize;
    check_cases(300, 70, (ours, theirs, by), |(ours, theirs, by)| {
        let len = ours.len() * LANES;
        let wanted_both = pack(len, |at| bit(&ours, at as isize) && bit(&theirs, at as isize + by));
        let wanted_either = pack(len, |at| bit(&ours, at as isize) || bit(&theirs, at as isize + by));
        let ones = (0..len).filter(|&at| bit(&ours, at as isize)).count();
        at_every_level(|| {
            let (mut both, mut either) = (ours.clone(), ours.clone());
            let any_left = and_shifted(&mut both, &theirs, by);
            or_shifted(&mut either, &theirs, by);
            assert_eq!(both, wanted_both);
            assert_eq!(either, wanted_either);
            assert_eq!(any_left, both.iter().any(|&word| word != 0));
            assert_eq!(count_ones(&ours), ones);
        });
        wanted_both.iter().any(|&word| word != 0)
    });
}

#[test]
fn four_masks_intersect_at_any_shifts() {
    let mask = || (vec(any::<u64>(), 0..60), prop_oneof![9 => -200..200isize, 1 => -3000..3000isize]);
    check_cases(300, 25, (0..50usize, [mask(), mask(), mask(), mask()]), |(len, masks)| {
        let wanted = pack(len * LANES, |at| masks.iter().all(|(words, by)| bit(words, at as isize + by)));
        let has_any = wanted.iter().any(|&word| word != 0);
        at_every_level(|| {
            let mut words = vec![7; len];
            assert_eq!(intersect(&mut words, masks.each_ref().map(|(words, by)| Shifted { words, by: *by })), has_any);
            assert_eq!(words, wanted);
        });
        has_any
    });
}

#[test]
fn marked_bytes_are_filled() {
    let places = vec((byte(), any::<bool>()), 0..200);
    check_cases(300, 60, places, |places| {
        at_every_level(|| {
            let mut bytes: Vec<u8> = places.iter().map(|place| place.0).collect();
            fill(&mut bytes, &pack(places.len(), |at| places[at].1), 7);
            assert_eq!(
                bytes,
                places.iter().map(|&(byte, is_marked)| if is_marked { 7 } else { byte }).collect::<Vec<_>>()
            );
        });
        // Fewer bytes never fill a vector.
        places.len() >= LANES
    });
}

#[test]
fn known_code_points_are_translated() {
    let picks = vec(0..5usize, 3..150);
    let fault = prop::option::of((
        3..150usize,
        select(vec![&b"\r"[..], b"\n", b"\x88", b"\xe2", b"\x96\x88", b"\xe3\x96\x88", b"\xf1\x9f\x99\x82"]),
    ));
    check_cases(300, 75, (picks, fault), |(picks, fault)| {
        const POINTS: [&str; 5] = ["a", "é", "█", "░", "🙂"];
        let mut table = CodePoints::default();
        for (point, code) in POINTS[1..].iter().zip(1..) {
            assert!(table.insert(point.as_bytes(), Some(code)));
        }
        let mut pieces: Vec<&[u8]> = picks.iter().map(|&pick| POINTS[pick].as_bytes()).collect();
        let good = fault.map_or(picks.len(), |(at, _)| at.min(picks.len()));
        pieces.splice(good..good, fault.map(|(_, bytes)| bytes));
        let has_translated = Cell::new(false);
        at_every_level(|| {
            let mut codes = Vec::new();
            let end = table.translate(&pieces.concat(), pieces[..3].concat().len(), &mut codes);
            has_translated.set(!codes.is_empty());
            let least = if fault.is_some() { good.saturating_sub(LANES + 4) } else { good };
            assert!((least..=good).contains(&(3 + codes.len())));
            assert_eq!(end, pieces[..3 + codes.len()].concat().len());
            assert!(picks[3..].iter().zip(codes).all(|(&pick, code)| code == [b'a', 1, 2, 3, 4][pick]));
        });
        has_translated.get()
    });
}

#[test]
fn tiles_transpose() {
    let rows = vec(vec(any::<u8>(), 31..52), TILE);
    let stride = TILE..40;
    check_cases(300, 40, (rows, stride), |(rows, stride)| {
        let reach = rows.iter().map(Vec::len).min().unwrap() / TILE * TILE;
        let mut wanted = vec![0; 52 * stride];
        (0..TILE).for_each(|row| (0..reach).for_each(|col| wanted[col * stride + row] = rows[row][col]));
        at_every_level(|| {
            let mut out = vec![0; 52 * stride];
            assert_eq!(transpose(&std::array::from_fn(|row| &rows[row][..]), &mut out, stride), reach);
            assert_eq!(out, wanted);
        });
        reach > TILE
    });
}

#[test]
fn a_byte_map_gives_each_byte_its_entry() {
    check_cases(300, 35, (vec(byte(), 0..200), vec(byte(), 0..4), any::<u8>()), |(bytes, missing, salt)| {
        let entry =
            |byte: u8| (bytes.contains(&byte) && !missing.contains(&byte)).then_some(byte.rotate_left(3) ^ salt);
        let map = ByteMap::from_fn(entry);
        let wanted: Option<Vec<u8>> = bytes.iter().map(|&byte| entry(byte)).collect();
        at_every_level(|| {
            let mut out = vec![0; bytes.len()];
            map.apply(&bytes, &mut out);
            assert_eq!(map.covers(&bytes).then_some(out), wanted);
        });
        wanted.is_some() && !bytes.is_empty()
    });
}
