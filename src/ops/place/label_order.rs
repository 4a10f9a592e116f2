//! Orders the row and column labels that were gathered when a long table is made into a wide one.

use crate::board::{Axis, Labels, Number};

/// The indices of an axis's labels, in the order in which they are written. The labels are sorted if all are numbers,
/// or all are one or two capitals, and otherwise stay in the order in which they came.
pub fn label_order(labels: &Labels, axis: Axis) -> Vec<usize> {
    let texts: Vec<Vec<u8>> = (0..labels.len(axis)).map(|index| labels.text(axis, index)).collect();
    // A label such as `07` is a number here, since the columns of a microplate are written that way.
    let number = |text: &Vec<u8>| {
        let zeros = text.windows(2).take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit()).count();
        Number::parse(&text[zeros..])
    };
    let mut order: Vec<usize> = (0..texts.len()).collect();
    if let Some(numbers) = texts.iter().map(number).collect::<Option<Vec<_>>>() {
        order.sort_by_key(|&index| &numbers[index]);
    } else if texts.iter().all(|text| matches!(text.len(), 1 | 2) && text.iter().all(u8::is_ascii_uppercase)) {
        order.sort_by_key(|&index| (texts[index].len(), &texts[index]));
    }
    order
}
