//! The options that say what to start from, which all commands share.

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life::{Automaton, Edges, Grid, Pattern, Plane, Rule, Settings};

use crate::errors::{Usage, with_hint};
use crate::numbers;
use crate::output::note;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// A pattern file, - for standard input, or a built-in name such as glider or gosper-gun
    #[arg(value_name = "FILE | - | NAME", value_hint = clap::ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,

    /// Run on a bounded grid [default: the file's grid, else the unbounded plane]
    #[arg(long, value_name = "COLSxROWS", value_parser = numbers::size)]
    pub size: Option<(usize, usize)>,

    /// What lies beyond a bounded grid [default: the file's edges, else torus]
    #[arg(long, value_parser = PossibleValuesParser::new(["torus", "dead"])
        .map(|name| if name == "dead" { Edges::Dead } else { Edges::Torus }))]
    pub edges: Option<Edges>,

    /// A rule such as B36/S23, HighLife or B3/S23:T80,60 [default: the file's, else Life]
    #[arg(long)]
    pub rule: Option<String>,

    /// Fill the grid at random instead, each cell alive with this chance, such as 0.35 or 35%
    #[arg(long, value_name = "DENSITY", value_parser = numbers::density)]
    pub random: Option<f64>,

    /// The seed for the random fill; the same seed gives the same cells everywhere [default: 0]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// Threads for a large bounded grid, or 0 for one a core [default: 1]
    #[arg(long, value_name = "T")]
    pub threads: Option<usize>,

    /// The memory for the plane, a file's grid or a census, such as 512M or 8G; a bare number is megabytes [default: 2G, and no limit for a census]
    #[arg(long, value_name = "SIZE", value_parser = numbers::bytes)]
    pub memory: Option<usize>,
}

impl Input {
    /// The automaton that the options describe. Warnings go to standard error.
    pub fn open(&self) -> anyhow::Result<Automaton> {
        self.build(self.read()?, &mut note)
    }

    /// The pattern that the options name, or an empty one for a random fill.
    pub fn read(&self) -> anyhow::Result<Pattern> {
        match &self.pattern {
            Some(path) if path == Path::new("-") => read_stdin(),
            Some(path) => find(path),
            None if self.random.is_some() => Ok(Pattern::default()),
            None if is_piped()? => read_stdin(),
            None => {
                bail!(Usage("give a pattern file, a built-in name, or --random with --size".into()))
            }
        }
    }

    /// Gives `pattern` the rule and grid of the options. Each overrides only its own part.
    pub fn adjust(
        &self,
        mut pattern: Pattern,
        warn: &mut dyn FnMut(String),
    ) -> anyhow::Result<Pattern> {
        pattern.warnings().for_each(|warning| warn(format!("warning: {warning}")));
        let (rule, grid) = self.rule_and_grid(&pattern)?;
        if self.random.is_some() {
            if pattern.population() > 0 {
                warn("--random takes the place of the pattern's cells".into());
            }
            pattern = Pattern::default();
        }
        pattern.set_rule(rule);
        if pattern.set_grid(grid)? {
            warn("the pattern lay partly outside the grid, so it was centred".into());
        }
        Ok(pattern)
    }

    /// The automaton that the options make of `pattern`. The history is off.
    pub fn build(
        &self,
        pattern: Pattern,
        warn: &mut dyn FnMut(String),
    ) -> anyhow::Result<Automaton> {
        let file_size = pattern.grid().rect();
        let pattern = self.adjust(pattern, warn)?;
        let mut settings = Settings::default();
        settings.history_budget = 0;
        settings.memory_limit = self.memory;
        settings.threads = self.threads.unwrap_or(1);
        // A file of a few bytes may name any grid, whereas the user means the size that they type.
        if self.size.is_none() && pattern.grid().rect() == file_size {
            settings.board_limit = self.memory.unwrap_or(Plane::DEFAULT_MEMORY_LIMIT);
        }
        let mut automaton = settings.open(&pattern).map_err(with_hint)?;
        if let Some(density) = self.random {
            automaton.randomize(density, self.seed.unwrap_or(0))?;
        }
        Ok(automaton)
    }

    fn rule_and_grid(&self, pattern: &Pattern) -> anyhow::Result<(Rule, Grid)> {
        let (rule, suffix) = match &self.rule {
            Some(text) => Rule::parse_with_grid(text).map_err(|error| Usage(error.to_string()))?,
            None => (pattern.rule(), None),
        };
        let (size, edges) = match suffix.unwrap_or(pattern.grid()) {
            Grid::Bounded { cols, rows, edges } => (Some((cols, rows)), edges),
            _ => (None, Edges::Torus),
        };
        let needs_size =
            |option| Usage(format!("{option} needs a bounded grid: add --size COLSxROWS"));
        match self.size.or(size) {
            Some((cols, rows)) => {
                Ok((rule, Grid::Bounded { cols, rows, edges: self.edges.unwrap_or(edges) }))
            }
            None if self.edges.is_some() => bail!(needs_size("--edges")),
            None if self.random.is_some() => bail!(needs_size("--random")),
            None => Ok((rule, Grid::Plane)),
        }
    }
}

/// Whether standard input is no terminal and has something to read.
pub fn is_piped() -> io::Result<bool> {
    Ok(!io::stdin().is_terminal() && !io::stdin().lock().fill_buf()?.is_empty())
}

fn read_stdin() -> anyhow::Result<Pattern> {
    Pattern::read(io::stdin().lock()).context("standard input")
}

/// A file, or else the built-in pattern of that name.
pub fn find(path: &Path) -> anyhow::Result<Pattern> {
    match path.to_str().and_then(Pattern::builtin) {
        Some(_) if path.is_file() => {
            return Pattern::load(path).context("a file hides the built-in pattern of that name");
        }
        Some(pattern) => return Ok(pattern),
        None => {}
    }
    if path.extension().is_none() && path.components().count() == 1 && !path.exists() {
        let names = Pattern::builtin_names().collect::<Vec<_>>().join(", ");
        bail!("{}: no such file, and not one of the built-in patterns: {names}", path.display());
    }
    Ok(Pattern::load(path)?)
}
