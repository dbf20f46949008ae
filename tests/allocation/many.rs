//! Bitmaps, batches and tiles.

use std::collections::BTreeMap;

use life::{Batch, BitLayout, Bitmap, Edges, Rule};

use super::allocator::{Refusal, watch};
use super::{LARGE, plane_of, soup, survives, survives_from};

#[test]
fn a_bitmap_never_allocates() {
    for layout in [BitLayout::RowsHighFirst, BitLayout::RowsLowFirst, BitLayout::Pages] {
        for (cols, rows) in [(5, 5), (128, 64), (3000, 20)] {
            let mut bits = soup(cols, rows).to_bytes().unwrap();
            let mut scratch = vec![0; Bitmap::scratch_size(cols, layout)];
            let ((), usage) = watch(Refusal::NONE, || {
                let mut bitmap =
                    Bitmap::new(&mut bits, cols, rows, cols, layout, &mut scratch).unwrap();
                bitmap.step();
                bitmap.step_rule_with_summary("HighLife".parse().unwrap());
            });
            assert_eq!(usage.requests, 0, "{cols}x{rows} {layout:?}");
        }
    }
}

#[test]
fn more_boards_take_no_more_memory() {
    for (side, generations) in [(8, 1), (8, 9), (25, 9), (200, 30)] {
        let peak = |count: usize| {
            let mut arrays = vec![1; side * side * count];
            let steps = || {
                life::steps_batch(
                    &mut arrays,
                    side,
                    side,
                    count,
                    generations,
                    Rule::LIFE,
                    Edges::Torus,
                )
            };
            let (result, usage) = watch(Refusal::NONE, steps);
            result.map(|()| usage.peak)
        };
        let few = if side < 100 { 512 } else { 2 };
        assert_eq!(peak(few), peak(8 * few), "{side}x{side}");
    }
}

#[test]
fn batches_are_made_and_advanced() {
    for (side, count) in [(20, 1030), (400, 2)] {
        let arrays = soup(side * side, count).to_bytes().unwrap();
        let batch = || Batch::from_bytes(&arrays, side, side, count);
        let steps = |arrays: &mut Vec<u8>| {
            life::steps_batch(arrays, side, side, count, 30, Rule::LIFE, Edges::Dead)
        };
        let generations: Vec<_> = (0..count as u64).map(|board| 1 + board % 3).collect();
        survives(batch);
        survives(|| batch()?.to_bytes());
        survives(|| batch()?.periods(2));
        survives_from(LARGE, || arrays.clone(), steps, Vec::clone);
        survives_from(
            LARGE,
            || batch().unwrap(),
            |batch| batch.advance_each(&generations),
            Batch::clone,
        );
    }
}

/// Whichever requests are refused, the plane is right for the generation that it reached.
#[test]
fn single_steps_of_the_plane() {
    let start = plane_of(&soup(400, 400));
    let mut expected = BTreeMap::new();
    for first in 0.. {
        let mut refused = 0;
        for last in [first, usize::MAX] {
            let mut plane = start.clone();
            let (_, usage) = watch(Refusal { min_size: LARGE, first, last }, || {
                (0..40).try_for_each(|_| plane.advance(1).map(|()| drop(plane.snapshot())))
            });
            let generation = plane.generation();
            let expected =
                expected.entry(generation).or_insert_with(|| start.advanced(generation).unwrap());
            assert!(plane == *expected, "requests {first} to {last}");
            refused += usage.refused;
            if usage.large_requests <= first + 1 {
                break;
            }
        }
        if refused == 0 {
            return assert!(first > 0);
        }
    }
}
