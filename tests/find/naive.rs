//! A search that tries every form of the needle at every place, a cell at a time.

use std::collections::BTreeSet;

use life::{Automaton, Edges, Grid, Orientation, Pattern, Rect, Rule};

use super::{after, options, pattern};

type Found = (Rect, Orientation, u64);

fn naive(haystack: &Automaton, name: &str, period: u64, turns: &[Orientation]) -> Vec<Found> {
    let area = haystack.grid().rect().or(haystack.bounding_box()).unwrap();
    let wraps = matches!(haystack.grid(), Grid::Bounded { edges: Edges::Torus, .. });
    let (cols, rows) = (area.cols as i64, area.rows as i64);
    let mut picture = vec![false; (cols * rows) as usize];
    haystack
        .live_cells()
        .for_each(|(x, y)| picture[((y - area.y) * cols + x - area.x) as usize] = true);
    let is_alive = |x: i64, y: i64| {
        let (x, y) =
            if wraps { (x.rem_euclid(cols), y.rem_euclid(rows)) } else { (x - area.x, y - area.y) };
        (0..cols).contains(&x) && (0..rows).contains(&y) && picture[(y * cols + x) as usize]
    };
    let mut forms: Vec<(BTreeSet<_>, _, _, _)> = Vec::new();
    for phase in 0..period {
        let needle = after(name, phase);
        for &orientation in turns {
            let turned = || needle.live_cells().map(|cell| orientation.apply(cell));
            let bounds = Rect::around(turned()).unwrap();
            let cells: BTreeSet<_> = turned().map(|(x, y)| (x - bounds.x, y - bounds.y)).collect();
            let fits = bounds.cols <= area.cols && bounds.rows <= area.rows;
            if fits && forms.iter().all(|(known, ..)| *known != cells) {
                forms.push((cells, bounds, orientation, phase));
            }
        }
    }
    // Each cell of a form or beside one, and whether it must be alive.
    let tests_of = |cells: &BTreeSet<(i64, i64)>| -> Vec<_> {
        let around = |&(i, j): &(i64, i64)| (0..9).map(move |n| (i + n % 3 - 1, j + n / 3 - 1));
        let tested = cells.iter().copied().chain(cells.iter().flat_map(around));
        tested.map(|cell| (cell, cells.contains(&cell))).collect()
    };
    let tests: Vec<_> = forms.iter().map(|(cells, ..)| tests_of(cells)).collect();
    let mut found = Vec::new();
    for y in (area.y..).take(area.rows as usize) {
        for x in (area.x..).take(area.cols as usize) {
            for ((_, bounds, orientation, phase), tests) in forms.iter().zip(&tests) {
                if tests.iter().all(|&((i, j), alive)| is_alive(x + i, y + j) == alive) {
                    found.push((Rect { x, y, ..*bounds }, *orientation, *phase));
                }
            }
        }
    }
    found
}

#[test]
fn agrees_on_every_kind_of_grid() {
    let needles = [
        ("o!", None),
        ("o$bo!", None),
        ("o2bo!", None),
        ("2o$o!", None),
        ("o62bo!", None),
        ("o2$69b2o!", None),
        ("block", Some(1)),
        ("blinker", Some(2)),
        ("beacon", Some(2)),
        ("glider", Some(4)),
    ];
    let sizes = [(1, 9), (3, 3), (4, 5), (7, 2), (63, 9), (64, 12), (65, 70), (130, 11)];
    let mut totals = [0; 10];
    for (seed, (cols, rows)) in (0..).zip(sizes.repeat(3)) {
        let boards = [Edges::Torus, Edges::Dead].map(|edges| Grid::Bounded { cols, rows, edges });
        for grid in [boards[0], boards[1], Grid::Plane] {
            let mut haystack = Automaton::new(grid, Rule::LIFE).unwrap();
            let corner = if grid == Grid::Plane { -40 } else { 0 };
            let area = Rect { x: corner, y: corner, cols: cols as u64, rows: rows as u64 };
            haystack.paste_random(area, 0.07, seed).unwrap();
            // Those that cross a dead edge, or are too large, are refused.
            for (n, name) in (seed..).zip(["glider", "beacon", "block", "blinker", "glider"]) {
                let (x, y) = ((n * 31 % area.cols) as i64, (n * 7 % area.rows) as i64);
                let stamp: Pattern = after(name, n % 4).to_pattern().unwrap();
                _ = haystack.paste(
                    &stamp,
                    x + corner,
                    y + corner,
                    Orientation::ALL[n as usize % 8],
                );
            }
            for ((name, period), total) in needles.iter().zip(&mut totals) {
                let is_fixed = seed % 5 == 0;
                let turns = &Orientation::ALL[..if is_fixed { 1 } else { 8 }];
                let found = haystack.find(&pattern(name), options(period.is_some(), is_fixed));
                let found: Vec<_> = found
                    .unwrap()
                    .iter()
                    .map(|it| (it.bounding_box, it.orientation, it.phase))
                    .collect();
                let expected = naive(&haystack, name, period.unwrap_or(1), turns);
                assert_eq!(found, expected, "{name} on {grid:?}, seed {seed}");
                *total += found.len();
            }
        }
    }
    assert!(!totals.contains(&0), "{totals:?}");
}
