//! The options that say what to start from, which all commands share.

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use life::{Automaton, Edges, Grid, Pattern, Plane, Rule, Settings};

use crate::errors::{Usage, with_hint};
use crate::numbers;
use crate::output::note;

/// What to say of a text that stands for no pattern.
pub const KNOWN_NAMES: &str = "not one of the built-in patterns (glider, gosper-gun, acorn, ...), \
    an object's name (loaf), an apgcode (xq4_153) or a soup (soup:C1:seed0)";

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// A pattern file, - for standard input, a name such as gosper-gun or loaf, an apgcode such as xq4_153, or a soup such as soup:C1:seed0
    #[arg(value_name = "FILE | - | NAME", value_hint = clap::ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,

    /// Run on a bounded grid, or with --edges plane the size to fill [default: the file's grid, else the unbounded plane]
    #[arg(long, value_name = "COLSxROWS", value_parser = numbers::size)]
    pub size: Option<(usize, usize)>,

    /// What lies beyond the size; plane makes --random fill a rectangle of the unbounded plane [default: the file's edges, else torus]
    #[arg(long)]
    pub edges: Option<Beyond>,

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

/// The values of `--edges`.
#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Beyond {
    Torus,
    Dead,
    Plane,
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
                bail!(Usage("give a pattern file, a name, or --random with --size".into()))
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
        let (rule, mut grid) = self.rule_and_grid(&pattern)?;
        if self.random.is_some() {
            if pattern.population() > 0 {
                warn("--random takes the place of the pattern's cells".into());
            }
            pattern = Pattern::default();
        }
        if self.edges == Some(Beyond::Plane) {
            if let Some((density, rect)) = self.random.zip(grid.rect()) {
                pattern = Pattern::random(rect.cols, rect.rows, density, self.seed.unwrap_or(0))?;
            }
            grid = Grid::Plane;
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
        (settings.memory_limit, settings.census_limit) = (self.memory, self.memory);
        settings.threads = self.threads.unwrap_or(1);
        // A file of a few bytes may name any grid, whereas the user means the size that they type.
        if self.size.is_none() && pattern.grid().rect() == file_size {
            settings.board_limit = self.memory.unwrap_or(Plane::DEFAULT_MEMORY_LIMIT);
        }
        let mut automaton = settings.open(&pattern).map_err(with_hint)?;
        // A board is filled where it is, as a list of its cells would be far larger.
        if let Some(density) = self.random
            && automaton.grid() != Grid::Plane
        {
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
        let edges = match self.edges {
            Some(Beyond::Torus) => Edges::Torus,
            Some(Beyond::Dead) => Edges::Dead,
            Some(Beyond::Plane) if self.size.is_some() && self.random.is_none() => {
                bail!(Usage("with --edges plane, --size is only for --random to fill".into()))
            }
            Some(Beyond::Plane) | None => edges,
        };
        let needs_size = |option| Usage(format!("{option} needs a size: add --size COLSxROWS"));
        match self.size.or(size) {
            Some((cols, rows)) => Ok((rule, Grid::Bounded { cols, rows, edges })),
            None if self.edges.is_some_and(|edges| edges != Beyond::Plane) => {
                bail!(needs_size("--edges"))
            }
            None if self.random.is_some() => bail!(needs_size("--random")),
            None => Ok((rule, Grid::Plane)),
        }
    }
}

/// Whether standard input is no terminal and has something to read.
pub fn is_piped() -> io::Result<bool> {
    Ok(!io::stdin().is_terminal() && !io::stdin().lock().fill_buf()?.is_empty())
}

pub fn read_stdin() -> anyhow::Result<Pattern> {
    Pattern::read(io::stdin().lock()).context("standard input")
}

/// A file, or else the pattern that the name, apgcode or soup's id stands for.
pub fn find(path: &Path) -> anyhow::Result<Pattern> {
    match path.to_str().and_then(|text| Pattern::lookup(text).transpose()) {
        Some(Ok(_)) if path.is_file() => {
            return Pattern::load(path).context("a file hides the built-in pattern of that name");
        }
        Some(found) if !path.is_file() => return Ok(found?),
        _ => {}
    }
    if path.extension().is_none() && path.components().count() == 1 && !path.exists() {
        bail!("{}: no such file, and {KNOWN_NAMES}", path.display());
    }
    Ok(Pattern::load(path)?)
}
