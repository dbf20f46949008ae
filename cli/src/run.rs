//! `life run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use life::{Automaton, Format, Grid, Pattern};
use serde::Serialize;

use crate::errors::{Usage, with_hint};
use crate::fate::Fate;
use crate::input::Input;
use crate::numbers;
use crate::output::{Summary, check_writable, note, print_json};
use crate::progress::{self, Reporter};

const DEFAULT_SEARCH_LIMIT: u64 = 100_000;

/// Advance a pattern, and print or save the result
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life run glider -n 4                                   Print generation 4 as RLE
  life run gun.lif -n 0 -o gun.rle                       Convert a file
  life run gosper-gun -n 10^17 --json                    Count the cells of a far generation
  life run acorn -n 100 --size 75x25 --format plaintext  Show a picture
  life run --random 0.5 --size 64x64 --until-stable --json
  life run --random 0.5 --size 16x16 --edges plane -n 1000   A soup on the unbounded plane

Ctrl-C stops the run and still writes the generation reached.")]
pub struct Args {
    /// Generations to advance, such as 1000, 1e9 or 2^20; 0 converts [default: 1]
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Stop as soon as the pattern dies, stands still or repeats; N is the limit [default: 100000]
    #[arg(long)]
    until_stable: bool,

    /// Write to a file, in the format of its extension: .rle, .cells, .lif, .life, .mc, and .gz
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// rle, plaintext, life105, life106 or macrocell [default: OUT's extension, else rle]
    #[arg(long, value_name = "F")]
    format: Option<Format>,

    /// Print one JSON object about the result instead of its cells
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    stability: Option<Stability>,
}

#[derive(Serialize)]
struct Stability {
    period: Option<u64>,
    cycle_start: Option<u64>,
    displacement: Option<(i64, i64)>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = check_output(path, args.format)?;
    let wants_cells = path.is_some() || !args.json;

    // A conversion needs neither a board nor a tree, either of which can dwarf the file.
    if args.generations == Some(0) && !args.until_stable && args.input.random.is_none() {
        let pattern = args.input.adjust(args.input.read()?, &mut note)?;
        if wants_cells {
            write(&pattern, path, format)?;
        }
        return if args.json { print_json(&Summary::of_pattern(&pattern)) } else { Ok(()) };
    }

    let mut automaton = args.input.open()?;
    let start = automaton.generation();
    let outcome = if args.until_stable {
        search(&mut automaton, args.generations.unwrap_or(DEFAULT_SEARCH_LIMIT), args.json)
            .map(Some)
    } else {
        progress::advance(&mut automaton, args.generations.unwrap_or(1)).map(|()| None)
    };
    let reached = automaton.generation();
    let stability = match (outcome, path) {
        (Ok(stability), _) => stability,
        (Err(error), _) if reached == start => return Err(error),
        (Err(error), None) => return Err(error.context(format!("at generation {reached}"))),
        (Err(error), Some(_)) => {
            note(format_args!("{error:#}"));
            write(&automaton.to_pattern()?, path, format)?;
            bail!("stopped at generation {reached}, which was saved");
        }
    };

    if wants_cells {
        write(&automaton.to_pattern()?, path, format)?;
    }
    if args.json {
        print_json(&Report { summary: Summary::of(&automaton), stability })?;
    }
    Ok(())
}

/// Finds the mistakes that would otherwise show only after a long run.
fn check_output(path: Option<&Path>, format: Option<Format>) -> anyhow::Result<Format> {
    let Some(path) = path else { return Ok(format.unwrap_or_default()) };
    let name = path.display();
    let Some(format) = format.or(Format::from_path(path)) else {
        bail!(Usage(format!(
            "{name}: name the format with --format, or with .rle, .cells, .lif, .life or .mc"
        )));
    };
    check_writable(path)?;
    Ok(format)
}

fn search(automaton: &mut Automaton, limit: u64, quiet: bool) -> anyhow::Result<Stability> {
    let mut progress = Reporter::start(limit, "generations")?;
    let found = automaton.run_until_stable_with(limit, |done| progress.report(done));
    drop(progress);
    match &found {
        Err(life::Error::Cancelled) => progress::note_interruption(automaton),
        Err(error) => return Err(with_hint(error.clone())),
        Ok(_) if quiet => {}
        &Ok(Some(cycle)) => {
            note(Fate { cycle, is_empty: automaton.population() == 0, may_be_older: false })
        }
        Ok(None) => {
            let hint = match automaton.grid() {
                Grid::Plane => "; `life identify` also knows guns, and gliders that fly away",
                _ => "",
            };
            note(format_args!("no repeat by generation {}{hint}", automaton.generation()));
        }
    }
    let cycle = found.ok().flatten();
    Ok(Stability {
        period: cycle.map(|cycle| cycle.period()),
        cycle_start: cycle.map(|cycle| cycle.start()),
        displacement: cycle.map(|cycle| cycle.displacement()),
    })
}

fn write(pattern: &Pattern, path: Option<&Path>, format: Format) -> anyhow::Result<()> {
    match path {
        Some(path) => pattern.save_as(path, format)?,
        None => io::stdout().write_all(&pattern.to_bytes(format)?)?,
    }
    let dropped = pattern.dropped_by(format);
    if !dropped.is_empty() {
        note(format_args!("dropped, as {format} cannot hold it: {}", dropped.join(", ")));
    }
    Ok(())
}
