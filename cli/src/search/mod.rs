//! `life search`.

mod file;
mod json;

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Context;
use life::{Rule, Search, SearchTotals, SoupList, Symmetry};

use crate::errors::{Usage, is_closed_pipe};
use crate::numbers;
use crate::output::{note, printable};
use crate::progress::Reporter;
use crate::threads;
use file::{TotalsFile, missing};

/// The name of the file that keeps totals which were not meant for one.
const RESCUE_NAME: &str = "life-search.json";

/// Fewer soups than this are not worth threads, each of which has to learn the common objects anew.
const MIN_SHARED_SOUPS: u64 = 100;

/// Run Catagolue's random soups until they settle, and total their objects
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life search --soups 1e5 --seed mine
  life search --soups 1e4 --seed mine --symmetry D8_1 --rule HighLife
  life search --soups 1e6 --seed mine -o a.json
  life search --soups 1e6 --seed mine --first 1e6 -o b.json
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

    /// Threads, or 0 for one a core [default: 0, or 1 for under 100 soups]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,

    /// Run nothing, but add up the JSON files of separate ranges of one search
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["soups", "seed", "first", "symmetry", "rule", "threads"])]
    merge: Vec<PathBuf>,

    /// Keep the totals in this JSON file, saved as the search goes; the same command resumes from it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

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
    let file = args.output.as_deref().map(TotalsFile::open).transpose()?;
    match args.merge.split_first() {
        Some((first, others)) => {
            let totals = merge(first, others)?;
            let saved = file.map_or(Ok(()), |file| file.replace_with(&totals));
            saved.and_then(|()| print(args, &totals, false))
        }
        None => search(args, file),
    }
}

fn search(args: &Args, file: Option<TotalsFile<'_>>) -> anyhow::Result<()> {
    let end = args.first.checked_add(args.soups.unwrap_or(0));
    let end =
        end.ok_or_else(|| Usage("--first and --soups must add up to less than 2^64".into()))?;
    let wanted = args.first..end;
    let mut search = Search::new(args.seed.as_deref().unwrap_or(""));
    (search.symmetry, search.rule) = (args.symmetry, args.rule);
    search.threads = match args.threads {
        Some(count) => count,
        None if end - args.first < MIN_SHARED_SOUPS => 1,
        None => threads::default_count(),
    };

    let Some(file) = file else { return search_without_file(args, &search, wanted) };
    let mut totals = file.totals_for(&search)?;
    let searched = file.complete(&search, &wanted, &mut totals);
    // After a failure the totals are printed too, as they may be nowhere else.
    let is_cut_short = !missing(&totals, &wanted).is_empty();
    let printed = print(args, &totals, is_cut_short);
    if is_cut_short && searched.is_ok() {
        note(format_args!("interrupted after {} soups: the same command goes on", totals.soups()));
    }
    searched.and(printed)
}

/// Prints the totals. Where that may not keep them, they also go to a file that `-o` can resume.
fn search_without_file(args: &Args, search: &Search, wanted: Range<u64>) -> anyhow::Result<()> {
    let mut progress = Reporter::start(wanted.end - wanted.start, "soups")?;
    let totals = search.run_with(wanted.clone(), |done| progress.report(done))?;
    drop(progress);
    let (done, next) = (totals.soups(), wanted.start + totals.soups());
    let is_cut_short = next < wanted.end;
    if is_cut_short {
        let rest = format!("--first {next} --soups {}", wanted.end - next);
        note(format_args!("interrupted after {done} soups, which leaves {rest}"));
    }

    // A table cannot be read back, and Ctrl-C also ends the reader of a pipe. This comes before the
    // printing, which a stalled reader could hold up.
    let is_at_risk = is_cut_short && !(args.json && is_stdout_a_file());
    if is_at_risk {
        rescue(&totals, is_cut_short);
    }
    print(args, &totals, is_cut_short).inspect_err(|error| {
        if !is_at_risk && !is_closed_pipe(error) {
            rescue(&totals, is_cut_short);
        }
    })
}

fn rescue(totals: &SearchTotals, is_cut_short: bool) {
    if totals.soups() == 0 {
        return;
    }
    match life::save::rescue(RESCUE_NAME, |out| json::write(out, totals, is_cut_short)) {
        Ok(path) => note(format_args!(
            "the totals are in {}: give that as -o to the same command to go on",
            path.display()
        )),
        Err(error) => note(format_args!("the totals could not be kept: {error}")),
    }
}

fn is_stdout_a_file() -> bool {
    cfg!(unix) && Path::new("/dev/stdout").is_file()
}

fn merge(first: &Path, others: &[PathBuf]) -> anyhow::Result<SearchTotals> {
    let mut totals = json::load(first)?;
    for path in others {
        totals.merge(&json::load(path)?).with_context(|| path.display().to_string())?;
    }
    Ok(totals)
}

fn print(args: &Args, totals: &SearchTotals, is_cut_short: bool) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        json::write(&mut out, totals, is_cut_short)?;
    } else {
        write_text(&mut out, totals)?;
    }
    Ok(out.flush()?)
}

fn write_text(out: &mut dyn Write, totals: &SearchTotals) -> io::Result<()> {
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
