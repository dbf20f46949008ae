//! A glider on a torus, in the terminal: `cargo run --release --example glider [GENERATIONS]`.

use std::io::{self, Write};
use std::{env, thread, time::Duration};

const COLS: usize = 32;
const ROWS: usize = 16;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // By default, until it is back where it started.
    let generations = env::args().nth(1).map_or(Ok(4 * COLS), |text| text.parse())?;

    let mut cells = [0; COLS * ROWS];
    for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
        cells[y * COLS + x] = 255;
    }

    let mut out = io::stdout().lock();
    write!(out, "\x1b[2J")?;
    for generation in 0..=generations {
        writeln!(out, "\x1b[Hgeneration {generation}, on {}", life::Backend::best())?;
        for row in cells.chunks(COLS) {
            let row: String = row.iter().map(|&cell| if cell == 0 { " ." } else { "██" }).collect();
            writeln!(out, "{row}")?;
        }
        thread::sleep(Duration::from_millis(60));
        life::step(&mut cells, COLS, ROWS)?;
    }
    Ok(())
}
