//! The six public functions at their edges. Their documentation has the plain cases.

use std::collections::BTreeMap;

use damier::{checkerboard, decoder_damier, get_coords, identity_matrix, river_raid, upper_triangular};

#[test]
fn river_raid_draws_or_says_why_not() {
    assert_eq!(river_raid(4, &[(2, 'F'), (7, 'O'), (12, '█'), (15, 'F'), (2, 'F')]).unwrap(), "#F##\n##O#\n###█\n##F#");
    assert_eq!(river_raid(1, &[]).unwrap(), "#");
    assert!(river_raid(3, &[(10, 'F')]).unwrap_err().to_string().contains("from 1 to 9"));
    for (n, objects) in [
        (0, &[][..]),
        (usize::MAX, &[]),
        (2, &[(0, 'F')]),
        (2, &[(usize::MAX, 'F')]),
        (2, &[(1, 'F'), (1, 'E')]),
        (2, &[(1, '\n')]),
    ] {
        assert!(river_raid(n, objects).is_err(), "{n} {objects:?}");
    }
}

#[test]
fn decoder_damier_reads_as_the_tool_does() {
    let tokens = BTreeMap::from([((0, 1), "e\u{301}".to_owned()), ((1, 2), " ".to_owned())]);
    assert_eq!(decoder_damier("\n.e\u{301}\r\n.. \n\n").unwrap(), (2, 3, tokens));
    assert_eq!(decoder_damier("").unwrap(), (0, 0, BTreeMap::new()));
}

#[test]
fn generators_take_a_side_of_zero() {
    assert_eq!(checkerboard(2, 0), [[]; 2]);
    assert!(checkerboard(0, 2).is_empty() && identity_matrix(0).is_empty() && upper_triangular(0).is_empty());
    assert_eq!(upper_triangular(3), [[1, 1, 1], [0, 1, 1], [0, 0, 1]]);
}

#[test]
fn get_coords_takes_short_rows() {
    assert_eq!(get_coords(&[vec![1, 2, 1], vec![], vec![1]], &1), [(0, 0), (0, 2), (2, 0)]);
}
