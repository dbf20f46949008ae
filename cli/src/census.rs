//! `life census`.

use std::collections::HashMap;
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
    /// Their live cells together.
    cells: u64,
    /// The top left of each one's bounding box.
    positions: Vec<(i64, i64)>,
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
    let mut sorts = HashMap::<_, (u64, Vec<_>)>::new();
    for object in census.objects() {
        let (cells, positions) = sorts.entry((object.apgcode(), object.period())).or_default();
        *cells += object.population();
        positions.push((object.bounding_box().x, object.bounding_box().y));
    }
    let row = |(object, count): (&'a Object, u64)| {
        let (apgcode, period) = (object.apgcode(), object.period());
        let (cells, positions) = sorts.remove(&(apgcode, period)).unwrap_or_default();
        let (name, kind, speed) = (object.name(), object.kind().to_string(), object.speed());
        Row { apgcode, name, count, kind, period, speed, cells, positions }
    };
    census.tally().into_iter().map(row).collect()
}

fn write_table(out: &mut impl Write, rows: &[Row<'_>]) -> io::Result<()> {
    let or_dash = |text: Option<&str>| text.unwrap_or("-").to_owned();
    let mut table =
        vec![["count", "name", "kind", "period", "speed", "cells", "apgcode"].map(String::from)];
    table.extend(rows.iter().map(|row| {
        [
            row.count.to_string(),
            or_dash(row.name),
            row.kind.clone(),
            or_dash(row.period.map(|period| period.to_string()).as_deref()),
            or_dash(row.speed.as_deref()),
            row.cells.to_string(),
            or_dash(row.apgcode),
        ]
    }));
    let [a, b, c, d, e, f] =
        [0, 1, 2, 3, 4, 5].map(|i| table.iter().map(|line| line[i].len()).max().unwrap_or(0));
    table.iter().try_for_each(|[count, name, kind, period, speed, cells, apgcode]| {
        writeln!(
            out,
            "{count:>a$}  {name:b$}  {kind:c$}  {period:>d$}  {speed:e$}  {cells:>f$}  {apgcode}"
        )
    })
}
