//! `life run`.

use anyhow::bail;
use life::explore::describe_cycle;
use life::{Automaton, Cycle};
use serde::Serialize;

use crate::destination::OutputArgs;
use crate::errors::{Usage, describe, is_closed_pipe, with_hint};
use crate::input::Input;
use crate::numbers;
use crate::output::{Summary, note, print_json};
use crate::progress::{self, Reporter};
use crate::series::{Series, Style};

const DEFAULT_SEARCH_LIMIT: u64 = 100_000;

/// Advance a pattern, and print or save the result
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life run glider -n 4                                   Print generation 4 as RLE
  life run gun.lif -n 0 -o gun.rle                       Convert a file
  life run gosper-gun -n 10^17 --json                    Count the cells of a far generation
  life run acorn -n 100 --size 75x25 --format plaintext  Show a picture
  life run board.pgm --edges torus -n 100 -o out.pgm     Run an image in its own size
  life run acorn -n 5000 --every 100                     The population over time, as CSV
  life run glider --size 6x6 -n 4 --boards               Print each generation
  life run --random 0.5 --size 64x64 --until-stable --json
  life run --random 0.5 --size 16x16 --edges plane -n 1000   A soup on the unbounded plane

Ctrl-C, SIGTERM and SIGHUP stop the run and still write the generation reached.
A second Ctrl-C ends it at once.")]
pub struct Args {
    /// Generations to advance, such as 1000, 1e9 or 2^20; 0 converts [default: 1]
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Stop as soon as the pattern dies, stands still or repeats; N is the limit [default: 100000]
    #[arg(long)]
    until_stable: bool,

    /// Print a row of CSV, or with --json a line of JSON, for the first, each Kth and the last generation; -o still saves the cells
    #[arg(long, value_name = "K", value_parser = numbers::positive_count)]
    every: Option<u64>,

    /// Add to each line of --every the births and deaths since the generation just before; K is 1 unless given
    #[arg(long)]
    changes: bool,

    /// Print the cells for each line of --every, as a picture or in --format; K is 1 unless given
    #[arg(long, conflicts_with = "json")]
    boards: bool,

    #[command(flatten)]
    output: OutputArgs,

    /// Print one JSON object about the result instead of its cells
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct RunReport {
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
    let destination = args.output.check(&args.input)?;
    let has_file = destination.path.is_some();
    let every = args.every.or((args.changes || args.boards).then_some(1));
    let names_output = args.output.output.is_some() || args.output.format.is_some();
    if every.is_some() && !has_file && !args.boards && names_output {
        bail!(Usage(
            "--every takes standard output: save the cells with -o FILE, or print them with --boards"
                .into()
        ));
    }
    let wants_cells = has_file || !(args.json || every.is_some());

    // A conversion needs neither a board nor a tree, either of which can dwarf the file.
    if args.generations == Some(0) && !args.until_stable && every.is_none() {
        let pattern = args.input.open_pattern()?;
        let summary = Summary::of_pattern(&pattern);
        let saved = if wants_cells { destination.write(&pattern) } else { Ok(()) };
        return saved.and(if args.json { print_json(&summary) } else { Ok(()) });
    }

    let mut automaton = args.input.open()?;
    let start = automaton.generation();
    let rule = automaton.rule();
    if args.changes && rule.alternates() && automaton.grid().rect().is_none() {
        bail!(Usage(format!(
            "under {rule} the whole background blinks, so --changes needs a grid with a --size"
        )));
    }
    let style = match (args.boards, args.json) {
        (true, _) => Style::Board(args.output.format.filter(|_| !has_file)),
        (_, true) => Style::Json,
        _ => Style::Csv,
    };
    let start_series = |every| Series::start(start, every, style, args.changes, has_file);
    let mut series = every.map(start_series).transpose()?;
    let outcome = advance(args, &mut automaton, series.as_mut());
    let reached = automaton.generation();
    let stability = match outcome {
        Ok(stability) => stability,
        Err(error) if reached == start || is_closed_pipe(&error) => return Err(error),
        Err(error) if !has_file => return Err(error.context(format!("at generation {reached}"))),
        Err(error) => {
            note(describe(&error));
            destination.write(&automaton.to_pattern()?)?;
            bail!("stopped at generation {reached}, which was saved");
        }
    };

    // The numbers are printed even if the cells could not be saved as asked.
    let saved = if wants_cells { destination.write(&automaton.to_pattern()?) } else { Ok(()) };
    let report = || RunReport { summary: Summary::of(&automaton), stability };
    saved.and(match series {
        Some(series) => series.finish(&automaton, &report()),
        None if args.json => print_json(&report()),
        None => Ok(()),
    })
}

fn advance(
    args: &Args,
    automaton: &mut Automaton,
    series: Option<&mut Series>,
) -> anyhow::Result<Option<Stability>> {
    if !args.until_stable {
        let generations = args.generations.unwrap_or(1);
        match series {
            Some(series) => series.advance(automaton, generations)?,
            None => progress::advance(automaton, generations)?,
        }
        return Ok(None);
    }
    let limit = args.generations.unwrap_or(DEFAULT_SEARCH_LIMIT);
    let found = match series {
        Some(series) => series.run_until_stable(automaton, limit),
        None => {
            let mut progress = Reporter::start(limit, "generations")?;
            automaton.run_until_stable_with(limit, |done| progress.report(done)).map_err(with_hint)
        }
    };
    let cycle = match found {
        Err(error) if error.downcast_ref() == Some(&life::Error::Cancelled) => {
            progress::note_interruption(automaton);
            None
        }
        found => {
            let cycle = found?;
            report_cycle(automaton, cycle, args.json);
            cycle
        }
    };
    Ok(Some(Stability {
        period: cycle.map(|cycle| cycle.period()),
        cycle_start: cycle.map(|cycle| cycle.start()),
        displacement: cycle.map(|cycle| cycle.displacement()),
    }))
}

/// Says on standard error what the search for a repeat found, unless the JSON says it all.
fn report_cycle(automaton: &Automaton, cycle: Option<Cycle>, is_json: bool) {
    let (generation, is_unbounded) = (automaton.generation(), automaton.grid().rect().is_none());
    match cycle {
        None if is_unbounded => note(format_args!(
            "no repeat by generation {generation}; `life identify` also knows guns, and gliders that fly away"
        )),
        _ if is_json => {}
        None => note(format_args!("no repeat by generation {generation}")),
        Some(cycle) => note(describe_cycle(cycle, automaton.population() == 0)),
    }
}
