//! `life search`.

mod json;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use life::{Rule, Search, SearchTotals, SoupList, Symmetry};

use crate::errors::Usage;
use crate::numbers;
use crate::output::{note, print_json, printable};
use crate::progress::Reporter;

/// Run Catagolue's random soups until they settle, and total their objects
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life search --soups 1e5 --seed mine --threads 0
  life search --soups 1e4 --seed mine --symmetry D8_1 --rule HighLife
  life search --soups 1e6 --seed mine --json > a.json
  life search --soups 1e6 --seed mine --first 1e6 --json > b.json
  life search --merge a.json b.json
  life play soup:C1:mine0")]
pub struct Args {
    /// How many soups to run, such as 1000, 1e9 or 2^20
    #[arg(long, value_name = "N", value_parser = numbers::count, required_unless_present = "merge")]
    soups: Option<u64>,

    /// Any text. A soup's id is this followed by its number
    #[arg(long, value_name = "TEXT", required_unless_present = "merge")]
    seed: Option<String>,

    /// The number of the first soup
    #[arg(long, value_name = "K", value_parser = numbers::count, default_value_t = 0)]
    first: u64,

    /// C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1 or D8_4
    #[arg(long, default_value_t)]
    symmetry: Symmetry,

    /// A rule such as B36/S23, HighLife or B3/S2-i34q
    #[arg(long, value_parser = rule_on_plane, default_value_t)]
    rule: Rule,

    /// Threads, or 0 for one a core
    #[arg(long, value_name = "T", default_value_t = 1)]
    threads: usize,

    /// Run nothing, but add up the JSON files of separate ranges of one search
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["soups", "seed", "first", "symmetry", "rule", "threads"])]
    merge: Vec<PathBuf>,

    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

fn rule_on_plane(text: &str) -> Result<Rule, String> {
    match Rule::parse_with_grid(text).map_err(|error| error.to_string())? {
        (_, Some(_)) => {
            Err("soups run on the unbounded plane, so the rule may name no grid".into())
        }
        (rule, None) => Ok(rule),
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (totals, left) = match args.merge.split_first() {
        Some((first, others)) => (merge(first, others)?, 0),
        None => search(args)?,
    };
    if args.json {
        print_json(&json::Report::new(&totals, left > 0))?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        write_text(&mut out, &totals)?;
        out.flush()?;
    }
    if left > 0 {
        let (done, next) = (totals.soups(), args.first + totals.soups());
        note(format_args!(
            "interrupted after {done} soups: go on with --first {next} --soups {left}, \
             and add up the results of --json with --merge"
        ));
    }
    Ok(())
}

/// Returns the totals, and how many soups Ctrl-C left undone.
fn search(args: &Args) -> anyhow::Result<(SearchTotals, u64)> {
    let soups = args.soups.unwrap_or(0);
    let end = args.first.checked_add(soups);
    let end =
        end.ok_or_else(|| Usage("--first and --soups must add up to less than 2^64".into()))?;
    let mut search = Search::new(args.seed.as_deref().unwrap_or(""));
    (search.symmetry, search.rule, search.threads) = (args.symmetry, args.rule, args.threads);
    let mut progress = Reporter::start(soups, "soups")?;
    let totals = search.run_with(args.first..end, |done| progress.report(done))?;
    let left = soups - totals.soups();
    Ok((totals, left))
}

fn merge(first: &Path, others: &[PathBuf]) -> anyhow::Result<SearchTotals> {
    let name = |path: &Path| path.display().to_string();
    let mut totals = json::load(first).with_context(|| name(first))?;
    for path in others {
        let more = json::load(path).with_context(|| name(path))?;
        totals.merge(&more).with_context(|| name(path))?;
    }
    Ok(totals)
}

fn write_text(out: &mut impl Write, totals: &SearchTotals) -> io::Result<()> {
    let id = |soup: u64| printable(totals.soup_id(soup));
    let objects: u128 = totals.objects.iter().map(|object| u128::from(object.count)).sum();
    writeln!(
        out,
        "soups {}, objects {objects}, rule {}, symmetry {}",
        totals.soups(),
        totals.rule,
        totals.symmetry
    )?;

    let heading = ["count", "name", "sample", "apgcode"].map(String::from);
    let mut lines = vec![heading];
    for object in &totals.objects {
        let sample = object.samples.first().map_or("-".into(), |&soup| id(soup));
        let name = object.name.unwrap_or("-").into();
        lines.push([object.count.to_string(), name, sample, printable(&object.apgcode)]);
    }
    // Formatting takes no width above 65,535, and a seed may be longer.
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count().min(80)).max();
    let [a, b, c] = [0, 1, 2].map(|column| width(column).unwrap_or(0));
    for [count, name, sample, apgcode] in &lines {
        writeln!(out, "{count:>a$}  {name:b$}  {sample:c$}  {apgcode}")?;
    }

    if let Some(longest) = totals.longest_lived.first() {
        writeln!(out, "\nlongest lived, in generations:")?;
        let width = longest.lifespan.to_string().len();
        for it in &totals.longest_lived {
            writeln!(out, "  {:>width$}  {}", it.lifespan, id(it.soup))?;
        }
    }
    for (title, list) in [("growing for ever", &totals.growing), ("unsettled", &totals.unsettled)] {
        const MAX_SHOWN: usize = 10;
        let SoupList { count, soups } = list;
        let shown = &soups[..soups.len().min(MAX_SHOWN)];
        writeln!(out, "\n{title}: {count}")?;
        shown.iter().try_for_each(|&soup| writeln!(out, "  {}", id(soup)))?;
        if *count > shown.len() as u64 {
            writeln!(out, "  and {} more", count - shown.len() as u64)?;
        }
    }
    Ok(())
}
