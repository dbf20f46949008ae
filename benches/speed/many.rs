//! Batches of small boards, and 1-bit framebuffers.

use criterion::{Criterion, Throughput};
use life::{BitLayout, Bitmap, Board, Edges, Rule};

use crate::soup;

/// Eight megabytes of boards, with the packing and unpacking included, as a batch and one by one.
pub fn batches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("batch");
    for (side, generations) in [8, 25, 32].into_iter().flat_map(|side| [(side, 1), (side, 100)]) {
        let (area, count) = (side * side, 8_000_000 / (side * side));
        let together = |arrays: &mut [u8]| {
            life::steps_batch(arrays, side, side, count, generations, Rule::LIFE, Edges::Torus)
                .unwrap();
        };
        let singly = |arrays: &mut [u8]| {
            for cells in arrays.chunks_mut(area) {
                life::steps(cells, side, side, generations).unwrap();
            }
        };
        let start = std::cell::LazyCell::new(|| soup(area, count).to_bytes().unwrap());
        group.throughput(Throughput::Elements((area * count) as u64 * generations));
        let mut bench = |name: &str, steps: &dyn Fn(&mut [u8])| {
            // Criterion calls a benchmark once for each sample, and one check is enough.
            let mut checked = None;
            group.bench_function(format!("{name}/{side}x{side}/{generations}"), |bencher| {
                let arrays = checked.get_or_insert_with(|| {
                    let mut arrays = start.clone();
                    let first = Board::from_bytes(&arrays[..area], side, side).unwrap();
                    steps(&mut arrays);
                    assert!(
                        arrays[..area] == first.advanced(generations).unwrap().to_bytes().unwrap()
                    );
                    arrays
                });
                bencher.iter(|| steps(arrays));
            });
        };
        bench("together", &together);
        bench("singly", &singly);
    }
}

pub fn bitmaps(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bitmap");
    for (cols, rows) in [(128, 64), (1024, 1024), (1920, 1080)] {
        group.throughput(Throughput::Elements((cols * rows) as u64));
        for layout in [BitLayout::RowsHighFirst, BitLayout::Pages] {
            group.bench_function(format!("{layout:?}/{cols}x{rows}"), |bencher| {
                let (board, mut bits) = (soup(cols, rows), vec![0; cols * rows / 8]);
                let mut scratch = vec![0; Bitmap::scratch_size(cols, layout)];
                let stride = scratch.len() / 2;
                let mut bitmap =
                    Bitmap::new(&mut bits, cols, rows, stride, layout, &mut scratch).unwrap();
                board.live_cells().for_each(|(x, y)| bitmap.set(x, y, true).unwrap());
                assert_eq!(
                    bitmap.step_with_summary().population,
                    board.advanced(1).unwrap().population()
                );
                bencher.iter(|| bitmap.step());
            });
        }
    }
}
