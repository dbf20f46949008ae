//! `life identify`.

use std::io::{self, BufWriter, Write};

use life::{Automaton, Census, Identification, PatternKind};
use serde::Serialize;

use crate::census::{CensusReport, ObjectRow, rows, write_report};
use crate::input::Input;
use crate::numbers;
use crate::output::{Summary, print_json};
use crate::progress;

/// Say what a pattern is, and what becomes of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life identify r-pentomino        Its lifespan, and what is left
  life identify gosper-gun --json  Its period, and what it makes
  life identify big.rle -n 1e6     Follow it for longer")]
pub struct Args {
    /// The most generations to follow it for, such as 1000, 1e6 or 2^20. More also allow more work
    #[arg(short = 'n', long, visible_alias = "limit", value_name = "N")]
    #[arg(value_parser = numbers::count, default_value_t = Identification::DEFAULT_LIMIT)]
    generations: u64,

    /// Print one JSON object instead of a sentence
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct IdentifyReport<'a> {
    #[serde(flatten)]
    summary: Summary,
    kind: String,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    heat: Option<f64>,
    volatility: Option<f64>,
    rotor: Option<u64>,
    stator: Option<u64>,
    min_population: Option<u64>,
    max_population: Option<u64>,
    lifespan: Option<u64>,
    lifespan_is_exact: bool,
    generation_reached: u64,
    growth: Option<u32>,
    observation: Option<String>,
    output: Option<Vec<ObjectRow<'a>>>,
    census: Option<CensusReport<'a>>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut automaton = args.input.open()?;
    let found = progress::identify(&automaton, args.generations)?;
    let summary = Summary::of(&automaton);
    let sentence = describe(&found, &automaton, args.generations);

    if let Some(lifespan) = found.lifespan() {
        let generations = lifespan - automaton.generation();
        progress::advance(&mut automaton, generations)?;
        anyhow::ensure!(automaton.generation() == lifespan, life::Error::Cancelled);
    }
    if args.json {
        return print_json(&IdentifyReport {
            summary,
            kind: found.kind().to_string(),
            period: found.period(),
            displacement: found.displacement(),
            speed: found.speed(),
            apgcode: found.apgcode(),
            name: found.name(),
            heat: found.heat(),
            volatility: found.volatility(),
            rotor: found.rotor(),
            stator: found.stator(),
            min_population: found.min_population(),
            max_population: found.max_population(),
            lifespan: found.lifespan(),
            lifespan_is_exact: found.is_lifespan_exact(),
            generation_reached: found.generation_reached(),
            growth: found.growth(),
            observation: found.observation(),
            output: found.output().map(rows).transpose()?,
            census: found.census().map(|it| CensusReport::new(&automaton, it)).transpose()?,
        });
    }
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{sentence}")?;
    if let Some(figures) = figures(&found) {
        writeln!(out, "{figures}")?;
    }
    let adds_to_sentence =
        |census: &&Census| found.kind() == PatternKind::Settles || census.objects().len() > 1;
    if let Some(census) = found.census().filter(adds_to_sentence) {
        write_report(&mut out, &automaton, census)?;
    }
    Ok(out.flush()?)
}

fn describe(found: &Identification, automaton: &Automaton, limit: u64) -> String {
    if found.kind() != PatternKind::Unknown {
        found.to_string()
    } else if found.generation_reached() < automaton.generation().saturating_add(limit) {
        let more = limit.max(Identification::DEFAULT_LIMIT).saturating_mul(10);
        format!("{found} It was too large to follow further: -n {more} allows more work.")
    } else {
        format!("{found} A larger -n looks further.")
    }
}

/// The figures of one period, such as `population 9 to 12, heat 11.0`.
fn figures(found: &Identification) -> Option<String> {
    let (least, greatest) = (found.min_population()?, found.max_population()?);
    let range = if least == greatest { String::new() } else { format!(" to {greatest}") };
    let mut text = format!("population {least}{range}, heat {:.1}", found.heat()?);
    if let Some(volatility) = found.volatility() {
        let (rotor, stator) = (found.rotor()?, found.stator()?);
        text += &format!(", volatility {volatility:.2}, rotor {rotor}, stator {stator}");
    }
    Some(text)
}
