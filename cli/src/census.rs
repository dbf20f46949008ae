//! `life census`.

use std::io::{self, BufWriter, Write};

use life::{Census, Object};
use serde::Serialize;

use crate::input::Input;
use crate::numbers;
use crate::output::{Summary, print_json};
use crate::progress::{self, Progress};

/// List the still lifes, oscillators and spaceships in a pattern
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life census r-pentomino -n 1103
  life census --random 0.5 --size 256x256 -n 20000 --json")]
pub struct Args {
    /// Generations to advance first, such as 1000, 1e9 or 2^20
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::count, default_value_t = 0)]
    generations: u64,

    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary,
    objects: Vec<Row<'a>>,
}

/// All the objects of one sort.
#[derive(Serialize)]
struct Row<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
    kind: String,
    period: Option<u64>,
    speed: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut automaton = args.input.open()?;
    progress::advance(&mut automaton, args.generations)?;
    // After Ctrl-C the generation reached is still counted.
    let census = if progress::was_interrupted() {
        automaton.census()?
    } else {
        let mut progress = Progress::start(1, "census")?;
        automaton.census_with(|| progress.report(0))?
    };

    if args.json {
        return print_json(&Report { summary: Summary::of(&automaton), objects: rows(&census) });
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let (generation, population) = (automaton.generation(), automaton.population());
    writeln!(
        out,
        "generation {generation}, population {population}, objects {}",
        census.objects().len()
    )?;
    write_table(&mut out, &rows(&census))?;
    Ok(out.flush()?)
}

fn rows<'a>(census: &'a Census) -> Vec<Row<'a>> {
    let row = |(object, count): (&'a Object, u64)| Row {
        apgcode: object.apgcode(),
        name: object.name(),
        count,
        kind: object.kind().to_string(),
        period: object.period(),
        speed: object.speed(),
    };
    census.tally().into_iter().map(row).collect()
}

fn write_table(out: &mut impl Write, rows: &[Row<'_>]) -> io::Result<()> {
    let or_dash = |text: Option<&str>| text.unwrap_or("-").to_owned();
    let mut table = vec![["count", "name", "kind", "period", "speed", "apgcode"].map(String::from)];
    table.extend(rows.iter().map(|row| {
        [
            row.count.to_string(),
            or_dash(row.name),
            row.kind.clone(),
            or_dash(row.period.map(|period| period.to_string()).as_deref()),
            or_dash(row.speed.as_deref()),
            or_dash(row.apgcode),
        ]
    }));
    let [a, b, c, d, e] =
        [0, 1, 2, 3, 4].map(|i| table.iter().map(|line| line[i].len()).max().unwrap_or(0));
    table.iter().try_for_each(|[count, name, kind, period, speed, apgcode]| {
        writeln!(out, "{count:>a$}  {name:b$}  {kind:c$}  {period:>d$}  {speed:e$}  {apgcode}")
    })
}
