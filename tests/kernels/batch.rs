use life::{Backend, Batch, Edges, Error, Rule};
use proptest::prelude::*;

use crate::fenced::{ENDS, Fenced};
use crate::{config, edges, expected, rules, soup};

/// Few enough to go one by one, part of a group of 512, and whole groups with either after them.
fn counts() -> impl Strategy<Value = usize> {
    prop_oneof![0..4usize, 100..300usize, 510..516usize, 700..1100usize]
}

/// Areas on either side of 64 and 128 cells, and every remainder of rows by four.
fn sizes() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![4 => (1..13usize, 1..13usize), 1 => (60..70usize, 1..4usize), 1 => (1..4usize, 60..70usize)]
}

fn each_expected(
    arrays: &[u8],
    (cols, rows): (usize, usize),
    rule: Rule,
    edges: Edges,
    generations: impl Fn(usize) -> u64,
) -> Vec<u8> {
    let boards = arrays.chunks(cols * rows).enumerate();
    let cells = boards.flat_map(|(i, cells)| expected(cells, cols, rule, edges, generations(i)));
    cells.map(|cell| if cell == 0 { 0 } else { 255 }).collect()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn steps_batch_is_the_reference_on_each(
        (cols, rows) in sizes(), count in counts(), generations in 1..5u64,
        rule in rules(), edges in edges(), seed: u64,
    ) {
        let arrays = soup(cols * rows * count, seed);
        let wanted = each_expected(&arrays, (cols, rows), rule, edges, |_| generations);
        for end in ENDS {
            let mut arrays = Fenced::new(&arrays, end);
            life::steps_batch(&mut arrays, cols, rows, count, generations, rule, edges)?;
            prop_assert!(*arrays == *wanted);
        }
    }

    #[test]
    fn a_batch_is_the_reference_on_each(
        (cols, rows) in sizes(), count in counts(), generations in 0..4u64, threads in 1..3usize,
        rule in rules(), edges in edges(), seed: u64,
    ) {
        let arrays = soup(cols * rows * count, seed);
        let own: Vec<u64> = soup(count, !seed).iter().map(|&byte| u64::from(byte % 4)).collect();
        let wanted = each_expected(&arrays, (cols, rows), rule, edges, |i| generations + own[i]);
        let populations: Vec<_> =
            wanted.chunks(cols * rows).map(|cells| cells.iter().filter(|&&cell| cell != 0).count() as u64).collect();
        for (backend, end) in Backend::available().flat_map(|it| ENDS.map(|end| (it, end))) {
            let mut batch = Batch::new(cols, rows, count)?.with_rule(rule).with_edges(edges);
            batch.set_backend(backend);
            #[cfg(feature = "rayon")]
            batch.set_threads(threads)?;
            let mut bytes = Fenced::new(&arrays, end);
            batch.copy_from_bytes(&bytes)?;
            batch.advance(generations);
            batch.advance_each(&own)?;
            batch.copy_to_bytes(&mut bytes)?;
            prop_assert!(*bytes == *wanted, "{backend} on {threads} threads");
            prop_assert_eq!(&batch.populations()?, &populations);
            prop_assert_eq!(batch, Batch::from_bytes(&wanted, cols, rows, count)?.with_rule(rule).with_edges(edges));
        }
    }
}

/// The sizes that people use, the largest that is sliced, and one beyond it.
#[test]
fn larger_boards() {
    for (cols, rows, count) in
        [(25, 25, 1030), (32, 32, 512), (47, 45, 600), (65, 252, 513), (129, 129, 40)]
    {
        let start = soup(cols * rows * count, 7);
        let mut wanted = start.clone();
        wanted.chunks_mut(cols * rows).for_each(|cells| life::step(cells, cols, rows).unwrap());
        for end in ENDS {
            let mut arrays = Fenced::new(&start, end);
            life::steps_batch(&mut arrays, cols, rows, count, 1, Rule::LIFE, Edges::Torus).unwrap();
            assert!(*arrays == *wanted, "{cols}x{rows}");
        }
        for cells in wanted.chunks_mut(cols * rows) {
            (1..20).for_each(|_| life::step(cells, cols, rows).unwrap());
        }
        let mut arrays = start.clone();
        life::steps_batch(&mut arrays, cols, rows, count, 20, Rule::LIFE, Edges::Torus).unwrap();
        assert!(arrays == wanted, "{cols}x{rows}");

        let mut batch = Batch::from_bytes(&start, cols, rows, count).unwrap();
        batch.advance(20);
        assert!(batch.to_bytes().unwrap() == wanted, "{cols}x{rows}");
        assert!(batch.memory() < arrays.len() / 3, "{cols}x{rows}");
        batch.set_rule("B012345678/S012345678".parse().unwrap());
        batch.advance(1);
        assert_eq!(batch.populations().unwrap(), vec![(cols * rows) as u64; count]);
    }
}

#[test]
fn periods_are_found_by_running_each_board() {
    for count in [3, 600] {
        let mut batch = Batch::from_bytes(&soup(36 * count, 9), 6, 6, count).unwrap();
        #[cfg(feature = "rayon")]
        batch.set_threads(2).unwrap();
        batch.advance(12);
        let arrays = batch.to_bytes().unwrap();
        let period = |cells: &[u8]| {
            (1..=24).find(|&n| expected(cells, 6, Rule::LIFE, Edges::Torus, n) == cells)
        };
        let wanted: Vec<_> = arrays.chunks(36).map(period).collect();
        assert_eq!(batch.periods(24).unwrap(), wanted);
        let settled: Vec<_> = wanted.iter().map(|period| matches!(period, Some(1 | 2))).collect();
        assert_eq!(batch.settled().unwrap(), settled);
        assert!(batch.to_bytes().unwrap() == arrays);
        assert!(
            count < 600 || [None, Some(1), Some(2), Some(24)].iter().all(|it| wanted.contains(it))
        );
    }
}

#[test]
fn cells_and_errors() {
    // The last board is left over from the groups.
    let mut batch = Batch::new(3, 2, 1025).unwrap();
    for index in [0, 70, 511, 512, 1024] {
        let empty = batch.try_clone().unwrap();
        batch.set(index, 2, 1, true).unwrap();
        assert!(batch.get(index, 2, 1) && !batch.get(index, 1, 1) && batch != empty);
        assert_eq!(
            batch.to_bytes().unwrap().iter().position(|&cell| cell == 255),
            Some(6 * index + 5)
        );
        let mut cells = [7; 6];
        batch.copy_board_from_bytes(index, &[9, 0, 0, 0, 0, 0]).unwrap();
        batch.copy_board_to_bytes(index, &mut cells).unwrap();
        assert_eq!(cells, [255, 0, 0, 0, 0, 0]);
        batch.set(index, 0, 0, false).unwrap();
        assert_eq!(batch, empty);
    }
    assert_eq!(batch.set(1025, 0, 0, true), Err(Error::NoSuchBoard { index: 1025, count: 1025 }));
    assert_eq!(batch.set(0, 3, 0, true), Err(Error::OutOfBounds { x: 3, y: 0 }));
    assert_eq!(batch.advance_each(&[1]), Err(Error::BatchLength { len: 1, each: 1, count: 1025 }));
    assert!(matches!(Batch::new(0, 3, 1), Err(Error::Size { .. })));
    assert!(matches!(Batch::new(9, 9, usize::MAX), Err(Error::Size { .. })));
    #[cfg(target_pointer_width = "64")]
    assert_eq!(Batch::new(9, 9, 1 << 55), Err(Error::OutOfMemory));

    let mut arrays = [7; 12];
    let mut steps = |count, generations| {
        life::steps_batch(&mut arrays, 2, 2, count, generations, Rule::LIFE, Edges::Dead)
    };
    assert_eq!(
        steps(2, 1).unwrap_err().to_string(),
        "12 values do not make 4 for each of 2 boards"
    );
    assert_eq!(steps(3, 0), Ok(()));
    assert_eq!(arrays, [7; 12]);
}

#[cfg(feature = "rayon")]
#[test]
fn threads_are_started_for_as_many_groups() {
    for (count, threads) in [(512, 1), (1024, 2), (5000, 3)] {
        let mut batch = Batch::new(8, 8, count).unwrap();
        batch.set_threads(3).unwrap();
        assert_eq!(batch.threads(), threads);
    }
}
