//! `cargo bench --bench speed -- sweep [SIDE...]`: an automaton on a torus with much or little on it,
//! beside a dense board and Golly's QuickLife. It prints a table of milliseconds, and checks that they agree.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use life::{Automaton, Backend, Board, Pattern};

use crate::soup;

const SIDES: [usize; 5] = [250, 1000, 2000, 4000, 8000];
/// The shares of the torus that start as soup. A patch spreads to some ten times its area.
const SHARES: [f64; 7] = [0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 1.0];
const PATCH_SIDE: usize = 32;
/// More cells of soup would make Golly take most of the sweep's time.
const MAX_SOUP: f64 = 2e7;
const GENERATIONS: u64 = 2000;
/// On a larger torus Golly 3.3 takes a minute or more, since it slows down once cells reach an edge.
/// So it also runs each start on the plane, which shows QuickLife at its best.
const MAX_SIDE_FOR_GOLLY: usize = 1000;

pub fn run(sides: &[usize]) {
    let has_golly = Command::new("bgolly").output().is_ok();
    if !has_golly {
        eprintln!("bgolly is not installed, so its columns are left empty");
    }
    let backend = Backend::best();
    println!(
        "| Torus | Soup | `Automaton` on `{backend}` | `Board` | QuickLife | QuickLife on the plane |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for &side in if sides.is_empty() { &SIDES } else { sides } {
        for share in SHARES {
            let cells = share * (side * side) as f64;
            if !((PATCH_SIDE * PATCH_SIDE) as f64..=MAX_SOUP).contains(&cells) {
                continue;
            }
            let start = if share == 1.0 { soup(side, side) } else { patches(side, cells as usize) };
            let (board_ms, wanted) = time_board(&start);
            let automaton_ms = time_automaton(&start, &wanted);
            let on_torus = (has_golly && side <= MAX_SIDE_FOR_GOLLY).then(|| {
                let (ms, population) = time_golly(&start, &format!("B3/S23:T{side},{side}"));
                // Golly does not say where on the torus the saved cells lie.
                assert_eq!(population, wanted.population());
                ms
            });
            let on_plane = has_golly.then(|| time_golly(&start, "B3/S23").0);
            let times = [Some(automaton_ms), Some(board_ms), on_torus, on_plane]
                .map(|ms| ms.map(|ms| format!("{ms:.1}")).unwrap_or_default());
            println!("| {side}² | {}% | {} |", (1e4 * share).round() / 100.0, times.join(" | "));
        }
    }
}

/// A torus with about `cells` cells of soup, in squares at scattered places.
fn patches(side: usize, cells: usize) -> Board {
    let mut board = Board::new(side, side).unwrap();
    let mut patch = Board::new(PATCH_SIDE, PATCH_SIDE).unwrap();
    for i in 0..cells / (PATCH_SIDE * PATCH_SIDE) {
        patch.randomize(0.5, i as u64).unwrap();
        // Multiples of these two irrational numbers cover a square evenly.
        let [left, top] =
            [0.754_877_666, 0.569_840_291].map(|step| (step * (i * side) as f64) as usize % side);
        board.extend(patch.live_cells().map(|(x, y)| ((left + x) % side, (top + y) % side)));
    }
    board
}

/// The least of up to three timings of `work`, in milliseconds, and what it made of `start`.
fn best_of<T>(start: impl Fn() -> T, work: impl Fn(&mut T)) -> (f64, T) {
    let (mut best, mut runs) = (f64::INFINITY, 0);
    loop {
        let mut subject = start();
        let began = Instant::now();
        work(&mut subject);
        (best, runs) = (best.min(began.elapsed().as_secs_f64() * 1e3), runs + 1);
        if runs == 3 || best > 300.0 {
            return (best, subject);
        }
    }
}

fn time_board(start: &Board) -> (f64, Board) {
    best_of(|| start.clone(), |board| board.advance(GENERATIONS))
}

fn time_automaton(start: &Board, wanted: &Board) -> f64 {
    let (ms, automaton) =
        best_of(|| Automaton::from(start.clone()), |it| it.advance(GENERATIONS).unwrap());
    assert!(automaton.to_pattern().unwrap().to_board().unwrap() == *wanted);
    ms
}

/// The time that Golly takes beyond loading and saving, and the population that it ends with.
fn time_golly(start: &Board, rule: &str) -> (f64, u64) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (input, output) = (folder.join("sweep-start.rle"), folder.join("sweep-end.rle"));
    Pattern::from_board(start).unwrap().save(&input).unwrap();
    let run_to = |generation: u64| {
        let mut golly = Command::new("bgolly");
        golly.args([
            "-a",
            "QuickLife",
            "-r",
            rule,
            "-q",
            "-q",
            "-m",
            &generation.to_string(),
            "-o",
        ]);
        golly.arg(&output).arg(&input).stdout(Stdio::null()).stderr(Stdio::null());
        assert!(golly.status().unwrap().success());
    };
    let [idle, busy] = [0, GENERATIONS].map(|generation| best_of(|| (), |()| run_to(generation)).0);
    (busy - idle, Pattern::load(&output).unwrap().live_cells().count() as u64)
}
