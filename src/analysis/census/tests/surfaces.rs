//! Every kind of grid under every family of rule, against a step that goes cell by cell.

use hashbrown::HashSet;
use rand_pcg::{Pcg32, rand_core::RngCore};

use super::super::{groups::Groups, of_cells, patch::Patch, tracer::GroupTracer};
use super::*;
use crate::analysis::budget::Budget;
use crate::analysis::runner::{Runner, World};
use crate::model::grid::{Grid, topology::Topology};
use crate::pattern::Pattern;

type CellSet = BTreeSet<Point>;

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn around((x, y): Point) -> impl Iterator<Item = Point> {
    (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1))
}

fn placed(cells: impl IntoIterator<Item = Point>, grid: Grid) -> CellSet {
    cells.into_iter().filter_map(|(x, y)| grid.resolve(x, y)).collect()
}

fn step_on(cells: &CellSet, grid: Grid, rule: Rule) -> CellSet {
    let (topology, alive) = (Topology::of(grid), HashSet::<_>::from_iter(cells));
    let is_alive = |cell| topology.resolve(cell).is_some_and(|cell| alive.contains(&cell));
    let lives = |&cell: &Point| {
        rule.outcome(around(cell).fold(0, |bits, it| bits << 1 | u16::from(is_alive(it))))
    };
    let near = cells.iter().copied().flat_map(around).filter_map(|cell| topology.resolve(cell));
    HashSet::<_>::from_iter(near).into_iter().filter(lives).collect()
}

fn on_grid(cells: &CellSet, grid: Grid, rule: Rule) -> Census {
    let keep_going = &mut || ControlFlow::Continue(());
    let census = of_cells(cells.iter().copied(), grid, rule, 0, usize::MAX, keep_going).unwrap();
    assert_accounts_for(&census, &Vec::from_iter(cells.iter().copied()));
    census
}

/// A soup at the corner of a grid, under Life with a few of its outcomes changed, which leaves the
/// rule no symmetry.
fn soups(count: usize, max_side: u32) -> impl Iterator<Item = (CellSet, Grid, Rule)> {
    let mut random = Pcg32::new(15, 0);
    (0..count).map(move |index| {
        let mut below = |limit: u32| random.next_u32() % limit;
        let (w, h, s) = (1 + below(max_side), 1 + below(max_side), 1 + below(3));
        let grids = format!(
            "T{w},{h} P{w},{h} T{w}+{s},{h} T{w},{h}-{s} K{w}*,{h} K{w},{h}* K{w}*+1,{h} \
             K{w},{h}*+1 C{w},{h} S{w} T{w},0 T0,{h} P{w},0 P0,{h}"
        );
        let grid = grid(grids.split(' ').cycle().nth(index).unwrap());
        let changed = [(); 6].map(|()| 1 + below(511) as u16);
        let rule = match below(4) {
            0 => Rule::LIFE,
            1 => rule("B2/S34H"),
            _ => Rule::from_fn(&|it| {
                Rule::LIFE.outcome(it) != (it.count_ones() > 3 && changed.contains(&it))
            }),
        };
        let cells = (0..90).map(|_| (i64::from(below(14)) - 7, i64::from(below(14)) - 7));
        (placed(cells, grid), grid, rule)
    })
}

#[test]
fn copies_show_each_cell_where_they_say() {
    for (cells, grid, rule) in soups(140, 9) {
        for copy in World::new(grid, rule, 0).space.copies().iter().flatten() {
            for &cell in &cells {
                let (x, y) = copy.image_of(cell);
                assert_eq!((grid.resolve(x, y), (x, y) == cell), (Some(cell), false), "{grid}");
            }
        }
    }
}

#[test]
fn the_runner_and_the_labels_follow_the_plain_step() {
    let keep_going = &mut || ControlFlow::Continue(());
    let budget = &mut Budget::new(usize::MAX, keep_going);
    for (mut cells, grid, rule) in soups(140, 18).chain(soups(42, 140)) {
        let world = World::new(grid, rule, 0);
        let mut runner = Runner::new(world, &budget.memory);
        runner.load(&Vec::from_iter(cells.iter().copied()), budget).unwrap();
        let patches = &mut (0..).zip(cells.iter().copied().map(Patch::of_cell));
        let mut tracer = GroupTracer::new(world, patches, budget).unwrap();
        let mut groups = Groups::new(cells.iter().map(|_| 1), &budget.memory).unwrap();
        for _ in 0..24 {
            cells = step_on(&cells, grid, rule);
            runner.advance(1, budget).unwrap();
            tracer.step(&mut groups, budget).unwrap();
            let labelled = tracer.patches().flat_map(|(_, patch)| patch.cells((0, 0)));
            assert_eq!(CellSet::from_iter(labelled), cells, "{rule} on {grid}");
            assert_eq!(CellSet::from_iter(runner.cells(budget).unwrap().into_vec()), cells);
        }
    }
}

#[test]
fn claims_hold_on_every_grid() {
    let keep_going = &mut || ControlFlow::Continue(());
    let budget = &mut Budget::new(usize::MAX, keep_going);
    let mut settled = 0;
    for (cells, grid, rule) in soups(210, 30) {
        let mut runner = Runner::new(World::new(grid, rule, 0), &budget.memory);
        runner.load(&Vec::from_iter(cells), budget).unwrap();
        runner.advance(600, budget).unwrap();
        let population = runner.population();
        runner.advance(120, budget).unwrap();
        // Lasting chaos would use up a census's whole budget.
        if runner.population() != population {
            continue;
        }
        let mut whole = CellSet::from_iter(runner.cells(budget).unwrap().into_vec());
        let census = on_grid(&whole, grid, rule);
        let (objects, rest): (Vec<_>, Vec<_>) =
            census.objects().iter().partition(|object| object.period().is_some());
        objects.iter().for_each(|object| assert_true(object, grid, rule));
        settled += objects.len();

        let mut parts: Vec<_> =
            objects.iter().map(|it| placed(it.cells().to_vec(), grid)).collect();
        parts.push(rest.into_iter().flat_map(Object::cells).copied().collect());
        for _ in 0..8 {
            whole = step_on(&whole, grid, rule);
            parts = parts.iter().map(|part| step_on(part, grid, rule)).collect();
            assert_eq!(
                parts.iter().flatten().copied().collect::<CellSet>(),
                whole,
                "{rule} {grid}"
            );
        }
    }
    assert!(settled > 150, "{settled}");
}

/// Alone, the object comes back moved as reported from its bounding box, and so does its code.
fn assert_true(object: &Object, grid: Grid, rule: Rule) {
    let (period, (dx, dy)) = (object.period().unwrap(), object.displacement());
    let cells = placed(object.cells().to_vec(), grid);
    let later = (0..period).fold(cells.clone(), |cells, _| step_on(&cells, grid, rule));
    let Rect { x, y, cols, rows } = object.bounding_box();
    let in_box = (0..rows as i64).flat_map(|j| (0..cols as i64).map(move |i| (x + i, y + j)));
    let flat = in_box.filter(|&(x, y)| cells.contains(&grid.resolve(x, y).unwrap()));
    assert_eq!(placed(flat.map(|(x, y)| (x + dx, y + dy)), grid), later, "{object:?} {grid}");

    let Some(code) = object.apgcode() else { return };
    let cells: CellSet = Pattern::from_apgcode(code).unwrap().live_cells().collect();
    let later = (0..period).fold(cells.clone(), |cells, _| step_on(&cells, Grid::Plane, rule));
    let (from, to) = (cells.first().unwrap(), later.first().unwrap());
    let shifted = cells.iter().map(|(x, y)| (x + to.0 - from.0, y + to.1 - from.1));
    assert_eq!(CellSet::from_iter(shifted), later, "{code} in {rule}");
}

#[test]
fn objects_are_whole_across_every_seam() {
    for text in ["T40+7,30", "T40,30-4", "K40*,30", "K40,30*+1", "C40,30", "S40", "T40,0", "T0,30"]
    {
        let (grid, rule) = (grid(text), Rule::LIFE);
        for (rows, name) in [(GLIDER, "glider"), (PENTADECATHLON, "pentadecathlon")] {
            for corner in (-6..3).flat_map(|at| [(at, 14), (17, at)]) {
                let census = on_grid(&placed(scene(&[(rows, corner)]), grid), grid, rule);
                assert_eq!(summary(&census), format!("1 {name}"), "{corner:?} on {grid}");
                assert_true(&census.objects()[0], grid, rule);
            }
        }
    }
}

#[test]
fn a_spaceship_that_needs_its_tube_has_no_code() {
    // A whole row moves down, and anything less dies or shrinks.
    let tube = grid("T5,0");
    let front = Rule::from_fn(&|cells| cells == 0b111_000_000);
    let census = on_grid(&placed(picture("OOOOO"), tube), tube, front);
    assert_eq!(summary(&census), "1 p1 spaceship");
    assert_eq!(census.objects()[0].displacement(), (0, 1));
}

#[test]
fn a_code_is_the_least_over_the_rules_own_symmetries() {
    let census = |rows, rule| summary(&on_plane(&picture(rows), rule));
    // Nothing changes but in one neighbourhood, which decides the rule's symmetry.
    let frozen = |fatal: u16| Rule::from_fn(&|it| it & 0b10_000 != 0 && it != fatal);
    let (lopsided, mirrored) = (frozen(0b110_111_001), frozen(0b010_111_000));
    assert_eq!([census("OO/O.", lopsided), census("OO/.O", lopsided)], ["1 xs3_31", "1 xs3_13"]);
    assert_eq!([census("OO/O.", mirrored), census(".O/OO", mirrored)], ["1 xs3_13", "1 xs3_23"]);

    // The three directions of a hexagonal grid are alike, and the other diagonal is none of them.
    for rows in ["OO", "O/O", "O./.O"] {
        assert_eq!(census(rows, rule("B/S01H")), "1 xs2_3");
    }
    assert_eq!(census(".O/O.", rule("B/S01H")), "2 xs1_1");
    for rows in ["O./.O/.O", "OO./..O", "OO/O."] {
        assert_eq!(census(rows, rule("B/S012H")), "1 xs3_16");
    }
}
