//! Sorting, with as little code as possible.
//!
//! The standard library's sort compiles to a great deal of code for each type and closure that it is
//! used with. So the analyses share one copy of it for cells, where speed matters, and use a heapsort
//! for their many lists that are short or seldom sorted. Neither allocates.

use crate::base::geometry::Point;

/// Sorts cells into reading order.
pub(super) fn sort_by_rows(cells: &mut [Point]) {
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
}

/// An unstable sort, by whether one item belongs before another.
pub(super) fn heapsort<T>(items: &mut [T], is_less: impl Fn(&T, &T) -> bool) {
    let len = items.len();
    // The first `len / 2` turns build a heap with the greatest item on top. Each of the others moves
    // that item to the end of the heap, and shrinks the heap by one.
    for turn in (0..len + len / 2).rev() {
        let (mut node, end) = if turn >= len { (turn - len, len) } else { (0, turn) };
        if turn < len {
            items.swap(0, end);
        }
        while 2 * node + 1 < end {
            let mut child = 2 * node + 1;
            if child + 1 < end && is_less(&items[child], &items[child + 1]) {
                child += 1;
            }
            if !is_less(&items[node], &items[child]) {
                break;
            }
            items.swap(node, child);
            node = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn heapsort_sorts_every_short_list() {
        for len in 0..=6 {
            for number in 0..4u32.pow(len) {
                let mut digits: Vec<_> = (0..len).map(|place| number >> (2 * place) & 3).collect();
                let mut expected = digits.clone();
                expected.sort_unstable();
                heapsort(&mut digits, u32::lt);
                assert_eq!(digits, expected);
            }
        }
    }
}
