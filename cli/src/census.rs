//! `life census`.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::iter;

use life::{Automaton, Census, Error, Identification, PatternKind};
use serde::Serialize;

use crate::errors::with_hint;
use crate::input::Input;
use crate::interrupt::was_interrupted;
use crate::numbers;
use crate::output::{Summary, note, print_json};
use crate::progress::{self, Reporter};

/// List the still lifes, oscillators and spaceships in a pattern
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life census r-pentomino -n 1103
  life census acorn --until-stable
  life census --random 0.5 --size 256x256 -n 20000 --json")]
pub struct Args {
    /// Generations to advance first, such as 1000, 1e9 or 2^20 [default: 0]
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Count once only objects that never meet again are left; N is the limit [default: 100000]
    #[arg(long)]
    until_stable: bool,

    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
pub struct CensusReport<'a> {
    #[serde(flatten)]
    summary: Summary,
    /// With `--until-stable`, the lifespan or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    lifespan: Option<Option<u64>>,
    cut_short: bool,
    objects: Vec<ObjectRow<'a>>,
}

impl<'a> CensusReport<'a> {
    pub fn new(automaton: &Automaton, census: &'a Census) -> Result<Self, Error> {
        Ok(Self {
            summary: Summary::of(automaton),
            lifespan: None,
            cut_short: census.is_cut_short(),
            objects: rows(census)?,
        })
    }
}

/// All the objects of one sort.
#[derive(Serialize)]
pub struct ObjectRow<'a> {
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
    let mut lifespan = None;
    let mut generations = args.generations.unwrap_or(0);
    if args.until_stable {
        let limit = args.generations.unwrap_or(Identification::DEFAULT_LIMIT);
        let found = progress::identify(&automaton, limit)?;
        let last = found.lifespan().unwrap_or(found.generation_reached());
        match found.kind() {
            PatternKind::Gun | PatternKind::Puffer => {
                note(format_args!(
                    "a {} never settles: counting at generation {last}",
                    found.kind()
                ));
            }
            PatternKind::Unknown => note(format_args!("not seen to settle by generation {last}")),
            _ => {}
        }
        (lifespan, generations) = (Some(found.lifespan()), last - automaton.generation());
    }
    progress::advance(&mut automaton, generations)?;
    // After Ctrl-C the generation reached is still counted.
    let census = if was_interrupted() {
        automaton.census()
    } else {
        let mut progress = Reporter::start(1, "census")?;
        automaton.census_with(|| progress.report(0))
    };
    let census = census.map_err(with_hint)?;

    if args.json {
        return print_json(&CensusReport { lifespan, ..CensusReport::new(&automaton, &census)? });
    }
    let mut out = BufWriter::new(io::stdout().lock());
    write_report(&mut out, &automaton, &census)?;
    Ok(out.flush()?)
}

pub fn write_report(
    out: &mut impl Write,
    automaton: &Automaton,
    census: &Census,
) -> anyhow::Result<()> {
    let (generation, population) = (automaton.generation(), automaton.population());
    writeln!(
        out,
        "generation {generation}, population {population}, objects {}",
        census.objects().len()
    )?;
    write_table(out, &rows(census)?)?;
    if census.is_cut_short() {
        writeln!(
            out,
            "cut short by a limit: there may be larger objects, longer periods or missing codes"
        )?;
    }
    Ok(())
}

pub fn rows(census: &Census) -> Result<Vec<ObjectRow<'_>>, Error> {
    let tally = census.tally();
    let (mut rows, mut row_of) = (Vec::new(), HashMap::new());
    rows.try_reserve_exact(tally.len())?;
    row_of.try_reserve(tally.len())?;
    for (object, count) in tally {
        let mut positions = Vec::new();
        positions.try_reserve_exact(count as usize)?;
        row_of.insert(object.tally_key(), rows.len());
        rows.push(ObjectRow {
            apgcode: object.apgcode(),
            name: object.name(),
            count,
            kind: object.kind().to_string(),
            period: object.period(),
            speed: object.speed(),
            cells: 0,
            positions,
        });
    }
    for object in census.objects() {
        let (row, bounds) = (&mut rows[row_of[&object.tally_key()]], object.bounding_box());
        row.cells += object.population();
        row.positions.push((bounds.x, bounds.y));
    }
    Ok(rows)
}

fn write_table(out: &mut impl Write, rows: &[ObjectRow<'_>]) -> io::Result<()> {
    let or_dash = |text: Option<&str>| text.unwrap_or("-").to_owned();
    let heading =
        ["count", "name", "kind", "period", "speed", "cells", "apgcode"].map(String::from);
    let mut lines = iter::once(heading).chain(rows.iter().map(|row| {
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
    let mut widths = [0; 6];
    for line in lines.clone() {
        for (width, text) in widths.iter_mut().zip(line) {
            *width = text.len().max(*width);
        }
    }
    let [a, b, c, d, e, f] = widths;
    lines.try_for_each(|[count, name, kind, period, speed, cells, apgcode]| {
        writeln!(
            out,
            "{count:>a$}  {name:b$}  {kind:c$}  {period:>d$}  {speed:e$}  {cells:>f$}  {apgcode}"
        )
    })
}
