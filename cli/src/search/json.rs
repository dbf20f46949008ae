//! A search's totals as JSON, which `--merge` and `-o` read back.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use life::{LongLived, ObjectTotal, Search, SearchTotals, SoupList};
use serde::{Deserialize, Serialize};

use crate::output::write_json;

/// Room for over a million different objects.
const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct SearchReport {
    seed: String,
    symmetry: String,
    rule: String,
    soups: u64,
    ranges: Vec<JsonRange>,
    objects: Vec<JsonObject>,
    longest_lived: Vec<JsonLongLived>,
    growing: JsonSoups,
    unsettled: JsonSoups,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
}

#[derive(Serialize, Deserialize)]
struct JsonRange {
    first: u64,
    soups: u64,
}

#[derive(Serialize, Deserialize)]
struct JsonObject {
    apgcode: String,
    count: u64,
    name: Option<String>,
    samples: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct JsonLongLived {
    soup: String,
    lifespan: u64,
}

#[derive(Serialize, Deserialize)]
struct JsonSoups {
    count: u64,
    soups: Vec<String>,
}

impl SearchReport {
    fn new(totals: &SearchTotals, interrupted: bool) -> Self {
        let ids = |soups: &[u64]| soups.iter().map(|&soup| totals.soup_id(soup)).collect();
        let list = |list: &SoupList| JsonSoups { count: list.count, soups: ids(&list.soups) };
        let ranges =
            totals.ranges.iter().map(|it| JsonRange { first: it.start, soups: it.end - it.start });
        let objects = totals.objects.iter().map(|it| JsonObject {
            apgcode: it.apgcode.clone(),
            count: it.count,
            name: it.name.map(String::from),
            samples: ids(&it.samples),
        });
        let longest_lived = totals
            .longest_lived
            .iter()
            .map(|it| JsonLongLived { soup: totals.soup_id(it.soup), lifespan: it.lifespan });
        Self {
            seed: totals.seed.clone(),
            symmetry: totals.symmetry.to_string(),
            rule: totals.rule.to_string(),
            soups: totals.soups(),
            ranges: ranges.collect(),
            objects: objects.collect(),
            longest_lived: longest_lived.collect(),
            growing: list(&totals.growing),
            unsettled: list(&totals.unsettled),
            interrupted,
        }
    }

    fn into_totals(self) -> anyhow::Result<SearchTotals> {
        let mut search = Search::new(self.seed);
        (search.symmetry, search.rule) = (self.symmetry.parse()?, self.rule.parse()?);
        let (mut totals, mut stored) = (SearchTotals::new(&search), SearchTotals::new(&search));
        for JsonRange { first, soups } in self.ranges {
            stored.ranges.push(first..first.checked_add(soups).context("a range passes 2^64")?);
        }
        ensure!(stored.soups() == self.soups, "its ranges do not add up to its soups");

        let mut prefix = totals.soup_id(0);
        prefix.pop();
        let number = |id: &String| {
            let number = id.strip_prefix(&prefix).and_then(|digits| digits.parse::<u64>().ok());
            let number = number.filter(|number| stored.ranges.iter().any(|it| it.contains(number)));
            number.with_context(|| format!("\"{id:.80}\" is not one of its soups"))
        };
        let numbers = |ids: &[String]| ids.iter().map(number).collect::<anyhow::Result<_>>();
        for JsonObject { apgcode, count, samples, .. } in self.objects {
            stored.objects.push(ObjectTotal::new(apgcode, count, numbers(&samples)?));
        }
        for JsonLongLived { soup, lifespan } in self.longest_lived {
            stored.longest_lived.push(LongLived { soup: number(&soup)?, lifespan });
        }
        stored.growing =
            SoupList { count: self.growing.count, soups: numbers(&self.growing.soups)? };
        stored.unsettled =
            SoupList { count: self.unsettled.count, soups: numbers(&self.unsettled.soups)? };
        totals.merge(&stored)?;
        Ok(totals)
    }
}

pub fn write(out: &mut dyn Write, totals: &SearchTotals, interrupted: bool) -> io::Result<()> {
    write_json(out, &SearchReport::new(totals, interrupted))
}

/// An error names the file.
pub fn load(path: &Path) -> anyhow::Result<SearchTotals> {
    read(path).with_context(|| path.display().to_string())
}

fn read(path: &Path) -> anyhow::Result<SearchTotals> {
    let mut file = BufReader::new(File::open(path)?).take(MAX_FILE_BYTES);
    let report = serde_json::from_reader::<_, SearchReport>(&mut file);
    ensure!(file.limit() > 0, "the file passes the limit of {MAX_FILE_BYTES} bytes");
    report.context("expected the output of `life search --json`")?.into_totals()
}
