use std::collections::HashMap;
use std::ops::ControlFlow;

use life::{Automaton, Backend, Batch, Board, Edges, Error, Grid, Rule};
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

/// Every generation of one board from 0 to `last`, as 0 and 255.
fn history(cells: &[u8], cols: usize, rule: Rule, edges: Edges, last: u64) -> Vec<Vec<u8>> {
    let first = cells.iter().map(|&cell| if cell == 0 { 0 } else { 255 }).collect();
    let next = |cells: &Vec<u8>| Some(expected(cells, cols, rule, edges, 1));
    std::iter::successors(Some(first), next).take(last as usize + 1).collect()
}

fn check_measure(batch: &Batch, generations: u64, every: u64) {
    let (arrays, area) = (batch.to_bytes().unwrap(), batch.cols() * batch.rows());
    let of_board = |cells| history(cells, batch.cols(), batch.rule(), batch.edges(), generations);
    let histories: Vec<_> = arrays.chunks(area).map(of_board).collect();
    let count = |test: fn(u8, u8) -> bool| -> Vec<u64> {
        let at = |now: usize, history: &Vec<Vec<u8>>| {
            let cells = history[now.saturating_sub(1)].iter().zip(&history[now]);
            cells.filter(|&(&before, &now)| test(before, now)).count() as u64
        };
        let samples = (0..=generations as usize).step_by(every as usize);
        samples.flat_map(|now| histories.iter().map(move |history| at(now, history))).collect()
    };
    let wanted = [count(|_, b| b > 0), count(|a, b| a < b), count(|a, b| a > b)];
    let last: Vec<u8> =
        histories.iter().flat_map(|it| &it[generations as usize]).copied().collect();
    for backend in Backend::available() {
        let mut batch = batch.clone();
        batch.set_backend(backend);
        let counts = batch.measure(generations, every).unwrap();
        assert!([counts.population, counts.births, counts.deaths] == wanted, "{batch:?} {backend}");
        assert!(batch.to_bytes().unwrap() == last, "{batch:?} {backend}");
    }
}

/// Compares with a search that remembers every generation, and returns the periods.
fn check_settle(batch: &Batch, limit: u64) -> Vec<u64> {
    let (mut starts, mut periods, mut arrays) = (vec![], vec![], vec![]);
    for cells in batch.to_bytes().unwrap().chunks(batch.cols() * batch.rows()) {
        let (mut cells, mut seen) = (cells.to_vec(), HashMap::new());
        while (seen.len() as u64) < limit && !seen.contains_key(&cells) {
            let next = expected(&cells, batch.cols(), batch.rule(), batch.edges(), 1);
            seen.insert(std::mem::replace(&mut cells, next), seen.len());
        }
        starts.push(seen.get(&cells).map_or(-1, |&start| start as i64));
        periods.push(seen.get(&cells).map_or(0, |start| (seen.len() - start) as u64));
        arrays.extend(cells);
    }
    for backend in Backend::available() {
        let mut batch = batch.clone();
        batch.set_backend(backend);
        let settled = batch.settle(limit).unwrap();
        assert!(
            settled.start == starts && settled.period == periods,
            "{batch:?} {limit} {backend}"
        );
        assert!(settled.cells.to_bytes().unwrap() == arrays, "{batch:?} {limit} {backend}");
    }
    periods
}

#[cfg_attr(not(feature = "rayon"), allow(unused))]
fn on_threads(mut batch: Batch, threads: usize) -> Batch {
    #[cfg(feature = "rayon")]
    batch.set_threads(threads).unwrap();
    batch
}

fn soups(cols: usize, rows: usize, count: usize, seed: u64) -> Batch {
    Batch::from_bytes(&soup(cols * rows * count, seed), cols, rows, count).unwrap()
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn measure_counts_the_references_cells(
        (cols, rows) in sizes(), count in counts(), generations in 0..8u64, every in 1..4u64,
        threads in 1..4usize, rule in rules(), edges in edges(), seed: u64,
    ) {
        let batch = soups(cols, rows, count, seed).with_rule(rule).with_edges(edges);
        let batch = on_threads(batch, threads);
        check_measure(&batch, generations, every);
    }

    #[test]
    fn settle_finds_the_references_first_repeat(
        cols in 1..7usize, rows in 1..6usize, count in counts(),
        limit in prop_oneof![0..30u64, 80..130u64, 250..300u64],
        threads in 1..3usize, rule in rules(), edges in edges(), seed: u64,
    ) {
        let batch = soups(cols, rows, count, seed).with_rule(rule).with_edges(edges);
        let batch = on_threads(batch, threads);
        check_settle(&batch, limit);
    }
}

#[test]
fn measure_counts_larger_boards() {
    for (cols, rows, count) in [(16, 16, 200), (25, 25, 513), (47, 45, 400), (300, 70, 2)] {
        check_measure(&soups(cols, rows, count, 3), 2, 2);
    }
    // Every digit of the largest sliced count is needed.
    let mut full = Batch::new(128, 128, 512).unwrap().with_rule("B0/S".parse().unwrap());
    let counts = full.measure(2, 1).unwrap();
    let rows = |counts: [u64; 3]| counts.map(|count| [count; 512]).concat();
    assert!(counts.population == rows([0, 1 << 14, 0]) && counts.births == counts.population);
    assert!(counts.deaths == rows([0, 0, 1 << 14]));
}

#[test]
fn measure_follows_a_short_board_for_long() {
    for (cols, rows) in [(75, 25), (21, 25), (32, 32), (9, 64), (130, 7), (30, 101)] {
        for (rule, edges) in [("B3/S23", Edges::Torus), ("B2-a/S12", Edges::Dead)] {
            let batch = soups(cols, rows, 2, 7).with_rule(rule.parse().unwrap()).with_edges(edges);
            check_measure(&batch, 45, if cols % 2 == 0 { 1 } else { 10 });
        }
    }
}

#[test]
fn settle_and_periods_follow_a_short_board() {
    for (cols, rows) in [(75, 25), (21, 25), (9, 64), (130, 7), (13, 101)] {
        for (rule, edges) in [("B3/S23", Edges::Torus), ("B3/S2-i34q", Edges::Dead)] {
            let batch = soups(cols, rows, 2, 7).with_rule(rule.parse().unwrap()).with_edges(edges);
            let wanted = check_settle(&batch, 300);
            let periods = batch.settle(300).unwrap().cells.periods(300).unwrap();
            for (period, wanted) in periods.into_iter().zip(wanted).filter(|it| it.1 > 0) {
                assert_eq!(period, Some(wanted));
            }
        }
    }
    // A cell that dies is seen wherever it lies, also in a column that two bands share.
    for x in 0..75 {
        let mut batch = Batch::new(75, 25, 1).unwrap();
        batch.set(0, x, x % 25, true).unwrap();
        assert_eq!(batch.settle(100).unwrap().start, [1]);
    }
}

#[test]
fn settle_follows_soups_through_several_waves() {
    let batch = soups(10, 9, 1100, 5);
    let periods = check_settle(&batch, u64::MAX);
    assert!([1, 2, 360].iter().all(|period| periods.contains(period)));
    // The gliders' first repeats lie on either side of this.
    assert!(check_settle(&batch, 400).contains(&0));
    check_settle(&soups(20, 20, 30, 6), 5000);
    check_settle(&soups(4, 4, 40 * 512 + 1, 7), 50);
}

#[test]
fn settle_takes_a_repeat_exactly_at_the_limit() {
    // A glider, and beside it a pair of cells that die.
    for (side, count) in [(8, 1), (8, 512), (25, 1), (260, 1)] {
        let mut batch = Batch::new(side, side, count).unwrap();
        for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (5, 5), (6, 5)] {
            batch.set(count - 1, x, y, true).unwrap();
        }
        let period = 4 * side as u64;
        for (limit, wanted) in [(period, (-1, 0)), (period + 1, (1, period)), (!0, (1, period))] {
            let (settled, mut cells) = (batch.settle(limit).unwrap(), batch.clone());
            assert_eq!((settled.start[count - 1], settled.period[count - 1]), wanted);
            cells.advance(if wanted.1 == 0 { limit } else { 1 });
            assert_eq!(settled.cells, cells);
        }
    }
}

#[test]
fn a_batch_on_a_surface_is_a_board_on_it() {
    let (grid, arrays) = (Grid::klein_bottle(9, 7).unwrap(), soup(63 * 100, 8));
    let mut batch = Batch::on(grid, 100).unwrap();
    batch.copy_from_bytes(&arrays).unwrap();
    let (settled, counts) = (batch.settle(1000).unwrap(), batch.measure(9, 9).unwrap());
    for (index, cells) in arrays.chunks(63).enumerate() {
        let mut board = Board::on(grid).unwrap();
        board.copy_from_bytes(cells).unwrap();
        assert_eq!(counts.population[100 + index], board.advanced(9).unwrap().population());
        let cycle = Automaton::from(board).run_until_stable(1000).unwrap().unwrap();
        assert_eq!(settled.start[index], cycle.start() as i64);
        assert_eq!(settled.period[index], cycle.period());
    }
    assert_eq!(Batch::on(Grid::Plane, 1), Err(Error::Unbounded));
}

#[test]
fn measure_and_settle_can_be_stopped_and_refuse_what_cannot_be() {
    let stop = || ControlFlow::Break(());
    for count in [1, 512] {
        let mut batch = soups(30, 30, count, 1).with_rule("B2/S".parse().unwrap());
        assert_eq!(batch.settle_with(u64::MAX, stop), Err(Error::Cancelled));
        let mut counts = [(); 3].map(|()| vec![0; 2 * count]);
        let mut measure = |every| {
            batch.measure_into(u64::MAX, every, counts.each_mut().map(|it| &mut it[..]), stop)
        };
        assert_eq!(measure(u64::MAX), Err(Error::Cancelled));
        assert!(matches!(measure(u64::MAX / 2), Err(Error::BatchLength { .. })));
        assert!(matches!(measure(0), Err(Error::Argument(_))));
        assert_eq!(batch.measure(u64::MAX, 1), Err(Error::OutOfMemory));
    }
    let mut counts = [(); 3].map(|()| vec![0; 10_001]);
    let counts = counts.each_mut().map(|it| &mut it[..]);
    assert_eq!(soups(75, 25, 1, 1).measure_into(100_000, 10, counts, stop), Err(Error::Cancelled));
}
