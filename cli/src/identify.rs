//! `life identify`.

use std::io::{self, BufWriter, Write};

use life::{Automaton, Census, Identification, Object, PatternKind};
use serde::Serialize;

use crate::census::{Report as CensusReport, Row, rows, write_report};
use crate::fate;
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
    /// The most generations to follow it for, such as 1000, 1e6 or 2^20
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
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary,
    kind: String,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    lifespan: Option<u64>,
    generation_reached: u64,
    output: Option<Vec<Row<'a>>>,
    census: Option<CensusReport<'a>>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut automaton = args.input.open()?;
    let found = fate::identify(&automaton, args.generations)?;
    let summary = Summary::of(&automaton);
    let sentence = describe(&found, &automaton, args.generations);

    if let Some(lifespan) = found.lifespan() {
        let generations = lifespan - automaton.generation();
        progress::advance(&mut automaton, generations)?;
        anyhow::ensure!(automaton.generation() == lifespan, life::Error::Cancelled);
    }
    if args.json {
        return print_json(&Report {
            summary,
            kind: found.kind().to_string(),
            period: found.period(),
            displacement: found.displacement(),
            speed: found.speed(),
            apgcode: found.apgcode(),
            name: found.name(),
            lifespan: found.lifespan(),
            generation_reached: found.generation_reached(),
            output: found.output().map(rows).transpose()?,
            census: found.census().map(|it| CensusReport::new(&automaton, it)).transpose()?,
        });
    }
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{sentence}")?;
    let is_news =
        |census: &&Census| found.kind() == PatternKind::Settles || census.objects().len() > 1;
    if let Some(census) = found.census().filter(is_news) {
        write_report(&mut out, &automaton, census)?;
    }
    Ok(out.flush()?)
}

fn describe(found: &Identification, automaton: &Automaton, limit: u64) -> String {
    let (period, lifespan) = (found.period().unwrap_or(0), found.lifespan().unwrap_or(0));
    let movement = match (found.displacement(), found.speed()) {
        (Some((dx, dy)), Some(speed)) => format!(", moving by ({dx}, {dy}) at {speed}"),
        _ => String::new(),
    };
    let label = match (found.name(), found.apgcode()) {
        (Some(name), Some(apgcode)) => format!(": {name} ({apgcode})"),
        (None, Some(apgcode)) => format!(": {apgcode}"),
        _ => String::new(),
    };
    let output = found.output().map(list).unwrap_or_default();
    let reached = found.generation_reached();
    match found.kind() {
        PatternKind::StillLife => format!("A still life{label}."),
        PatternKind::Oscillator => format!("An oscillator of period {period}{label}."),
        PatternKind::Spaceship => format!("A spaceship of period {period}{movement}{label}."),
        PatternKind::Gun => format!("A gun of period {period}. Each period it makes {output}."),
        PatternKind::Puffer => {
            format!("A puffer of period {period}{movement}. Each period it makes {output}.")
        }
        PatternKind::Settles => format!("It settles at generation {lifespan}."),
        PatternKind::Dies => format!("It dies at generation {lifespan}."),
        _ if reached < automaton.generation().saturating_add(limit) => {
            format!(
                "Unknown: by generation {reached} it had grown too large to follow. A larger -n allows more work."
            )
        }
        _ => {
            format!("Unknown within the limit, at generation {reached}. A larger -n looks further.")
        }
    }
}

/// Such as `2 x glider, 1 block`.
fn list(census: &Census) -> String {
    let entry = |(object, count): (&Object, u64)| match (object.name(), object.apgcode()) {
        (Some(name), _) if count == 1 => format!("1 {name}"),
        (Some(name), _) => format!("{count} x {name}"),
        (None, Some(apgcode)) => format!("{count} x {apgcode}"),
        (None, None) => format!("{count} x {}", object.kind()),
    };
    census.tally().into_iter().map(entry).collect::<Vec<_>>().join(", ")
}
