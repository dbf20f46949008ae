//! `life find`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use life::{FindOptions, Occurrence, Pattern, Rect};
use serde::{Serialize, Serializer};

use crate::errors::with_hint;
use crate::input::Input;
use crate::interrupt::was_interrupted;
use crate::numbers;
use crate::output::{Summary, note, print_json};
use crate::progress::{self, Reporter};

/// List where a small pattern occurs in a large one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life find block r-pentomino -n 1103                The blocks that it leaves
  life find glider gosper-gun -n 300 --any-phase     Its gliders, in whatever phase
  life find eater.rle machine.mc --json
  life find 'b2o$o2bo$b2o!' --random 0.5 --size 256x256 -n 5000

The needle's live cells must be alive, and every other cell that touches one of them dead.")]
pub struct Args {
    /// The pattern to find: a file, - for standard input, a name, an apgcode, or RLE such as '3o!'
    #[arg(value_hint = clap::ValueHint::FilePath)]
    needle: PathBuf,

    /// Generations to advance the large pattern first
    #[arg(short = 'n', long, value_name = "N", default_value = "0", value_parser = numbers::count)]
    generations: u64,

    /// Also find the other phases of an oscillator, a spaceship or a gun
    #[arg(long)]
    any_phase: bool,

    /// Do not turn or mirror the needle
    #[arg(long)]
    same_orientation: bool,

    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct FindReport<'a> {
    #[serde(flatten)]
    summary: Summary,
    count: usize,
    #[serde(serialize_with = "as_rows")]
    occurrences: &'a [Occurrence],
}

#[derive(Serialize)]
struct OccurrenceRow {
    x: i64,
    y: i64,
    cols: u64,
    rows: u64,
    orientation: String,
    phase: u64,
}

impl OccurrenceRow {
    fn of(found: &Occurrence) -> Self {
        let Rect { x, y, cols, rows } = found.bounding_box;
        let orientation = found.orientation.to_string();
        Self { x, y, cols, rows, orientation, phase: found.phase }
    }
}

fn as_rows<S: Serializer>(found: &[Occurrence], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(found.iter().map(OccurrenceRow::of))
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let needle = args.input.read_other(&args.needle)?;
    needle.warnings().for_each(|warning| note(format_args!("warning: {warning}")));
    let mut options = FindOptions::default();
    options.any_phase = args.any_phase;
    options.same_orientation = args.same_orientation;

    let mut automaton = args.input.open()?;
    if args.generations > 0 {
        // A needle that cannot be used should show before a long run.
        let mut nothing = Pattern::default();
        nothing.set_rule(automaton.rule());
        nothing.find(&needle, options)?;
    }
    progress::advance(&mut automaton, args.generations)?;
    // After Ctrl-C the generation reached is still searched.
    let found = if was_interrupted() {
        automaton.find(&needle, options)
    } else {
        let mut progress = Reporter::start(1, "search")?;
        automaton.find_with(&needle, options, || progress.report(0))
    };
    let found = found.map_err(with_hint)?;

    let count = found.len();
    if args.json {
        return print_json(&FindReport {
            summary: Summary::of(&automaton),
            count,
            occurrences: &found,
        });
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let (generation, population) = (automaton.generation(), automaton.population());
    writeln!(out, "generation {generation}, population {population}, occurrences {count}")?;
    if count > 0 {
        write_table(&mut out, &found)?;
    }
    Ok(out.flush()?)
}

fn write_table(out: &mut impl Write, found: &[Occurrence]) -> io::Result<()> {
    let rows = found.iter().map(OccurrenceRow::of);
    let width = |part: fn(OccurrenceRow) -> i64| {
        rows.clone().map(|row| part(row).to_string().len()).max().unwrap_or(1)
    };
    let (x_width, y_width) = (width(|row| row.x), width(|row| row.y));
    writeln!(out, "{:>x_width$}  {:>y_width$}  cols  rows  orientation     phase", "x", "y")?;
    for OccurrenceRow { x, y, cols, rows, orientation, phase } in rows {
        writeln!(
            out,
            "{x:x_width$}  {y:y_width$}  {cols:4}  {rows:4}  {orientation:14}  {phase:5}"
        )?;
    }
    Ok(())
}
