//! The options that say what to start from, which all commands share.

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::ValueEnum;
use clap::builder::BoolishValueParser;
use life::{Automaton, Format, Grid, Origin, Pattern, Plane, ReadOptions, Rule, Settings};

use crate::edges::Beyond;
use crate::errors::{Usage, with_hint};
use crate::fate;
use crate::numbers;
use crate::output::note;

/// What to say of a text that stands for no pattern.
const KNOWN_NAMES: &str = "not one of the built-in patterns (glider, gosper-gun, acorn, ...), \
    an object's name (loaf), an apgcode (xq4_153) or a soup (soup:C1:seed0)";

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// A pattern file, - for standard input, a name such as gosper-gun or loaf, an apgcode such as xq4_153, or a soup such as soup:C1:seed0
    #[arg(value_name = "FILE | - | NAME", value_hint = clap::ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,

    /// Run on a bounded grid, or with --edges plane the size to fill [default: the file's grid; with --edges, its own size; else the unbounded plane]
    #[arg(long, value_name = "COLSxROWS", value_parser = numbers::grid_size)]
    pub size: Option<(usize, usize)>,

    /// What lies beyond the size; a --rule such as Life:T80+5,60 can name other grids [default: the file's edges, else torus]
    #[arg(long)]
    pub edges: Option<Beyond>,

    /// A rule such as B36/S23, HighLife, B3/S2-i34q, B2/S34H, W110, MAP... or B3/S23:T80,60 [default: the file's, else Life]
    #[arg(long)]
    pub rule: Option<String>,

    /// The file's format, such as matrix or coordinates, where its content leaves a doubt
    #[arg(long, value_name = "F")]
    pub input_format: Option<Format>,

    /// The mark of a live cell in a table; in an image a colour, a value, dark or light. All else is dead
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    pub alive: Option<String>,

    /// Where the file's coordinates lie on the grid: middle, top-left, or the X,Y of its top-left cell, such as 1,1 [default: middle]
    #[arg(long, value_name = "WHERE", allow_hyphen_values = true)]
    pub origin: Option<Origin>,

    /// Whether the numbers at the top of a table or of a list of coordinates are its size
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub size_line: Option<bool>,

    /// Under a B0 rule on a bounded grid, read the cells as Golly does: as those that differ from the background
    #[arg(long, conflicts_with = "random")]
    pub from_golly: bool,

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

type Size = (usize, usize);

impl Input {
    /// The automaton that the options describe. Warnings go to standard error.
    pub fn open(&self) -> anyhow::Result<Automaton> {
        self.build(self.read()?, &mut note)
    }

    /// The same as a pattern. Only a random fill takes a board, which can dwarf a file.
    pub fn open_pattern(&self) -> anyhow::Result<Pattern> {
        match self.random {
            Some(_) => Ok(self.open()?.to_pattern()?),
            None => self.adjust(self.read()?, &mut note),
        }
    }

    /// How any file is read. The options that settle a doubt are only for the first pattern.
    pub fn read_limits(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.memory_limit = self.memory.unwrap_or(options.memory_limit);
        options
    }

    /// The pattern that the options name, or an empty one for a random fill.
    pub fn read(&self) -> anyhow::Result<Pattern> {
        let mut options = self.read_limits();
        (options.format, options.alive) = (self.input_format, self.alive.clone());
        (options.origin, options.size_line) = (self.origin, self.size_line);
        options.as_flags = true;
        match &self.pattern {
            Some(path) if path == Path::new("-") => read_stdin(&options),
            Some(path) => find(path, &options),
            None if self.random.is_some() => Ok(Pattern::default()),
            None if is_piped()? => read_stdin(&options),
            None => {
                bail!(Usage("give a pattern file, a name, or --random with --size".into()))
            }
        }
    }

    /// A second pattern, beside that of the options. It may also be RLE, such as `3o!`.
    pub fn read_other(&self, path: &Path) -> anyhow::Result<Pattern> {
        let takes_stdin = self.pattern.as_deref().map_or(self.random.is_none(), |it| it == "-");
        match path.to_str() {
            Some("-") if takes_stdin => {
                bail!(Usage("only one of the two patterns can come from standard input".into()))
            }
            Some("-") => read_stdin(&self.read_limits()),
            // A reader would take this for a comment in plaintext.
            Some("!") if !path.exists() => Ok(Pattern::default()),
            Some(rle) if rle.ends_with('!') && !path.exists() => Ok(rle.parse()?),
            _ => find(path, &self.read_limits()),
        }
    }

    /// Gives `pattern` the rule and grid of the options. Each overrides only its own part.
    pub fn adjust(
        &self,
        mut pattern: Pattern,
        warn: &mut dyn FnMut(String),
    ) -> anyhow::Result<Pattern> {
        // Converting withdraws some warnings, and any may explain an error.
        let outcome = self.apply_to(&mut pattern, warn);
        pass_on_warnings(&pattern, warn);
        outcome.map(|()| pattern)
    }

    fn apply_to(&self, pattern: &mut Pattern, warn: &mut dyn FnMut(String)) -> anyhow::Result<()> {
        let (rule, grid, size) = self.rule_and_grid(pattern)?;
        let typed = self.pattern.as_deref().and_then(Path::to_str);
        let code = typed.filter(|&text| pattern.name() == Some(text));
        code.and_then(|code| fate::doubt_about(code, rule)).into_iter().for_each(&mut *warn);
        if self.random.is_some() {
            pass_on_warnings(pattern, warn);
            if pattern.population() > 0 {
                warn("--random takes the place of the pattern's cells".into());
            }
            *pattern = Pattern::default();
        }
        if let Some((density, (cols, rows))) = self.random.zip(size)
            && grid.rect().is_none()
        {
            *pattern = Pattern::random(cols as u64, rows as u64, density, self.seed.unwrap_or(0))?;
        }
        pattern.set_rule(rule);
        pattern.set_grid(grid)?;
        if self.from_golly {
            pattern.convert_b0()?;
        }
        Ok(())
    }

    /// The automaton that the options make of `pattern`. The history is off.
    pub fn build(
        &self,
        pattern: Pattern,
        warn: &mut dyn FnMut(String),
    ) -> anyhow::Result<Automaton> {
        let file_size = pattern.grid().cols().zip(pattern.grid().rows()).or(pattern.own_size());
        let pattern = self.adjust(pattern, warn)?;
        let mut settings = Settings::default();
        settings.history_budget = 0;
        (settings.memory_limit, settings.census_limit) = (self.memory, self.memory);
        settings.threads = self.threads.unwrap_or(1);
        // A file of a few bytes may name any grid, whereas the user means the size that they type.
        if self.size.is_none() && pattern.grid().cols().zip(pattern.grid().rows()) == file_size {
            settings.board_limit = self.memory.unwrap_or(Plane::DEFAULT_MEMORY_LIMIT);
        }
        let mut automaton = settings.open(&pattern).map_err(with_hint)?;
        // A board is filled where it is, as a list of its cells would be far larger.
        if let Some(density) = self.random
            && automaton.grid().rect().is_some()
        {
            automaton.randomize(density, self.seed.unwrap_or(0))?;
        }
        Ok(automaton)
    }

    /// The rule, the grid, and the size for `--random` to fill.
    fn rule_and_grid(&self, pattern: &Pattern) -> anyhow::Result<(Rule, Grid, Option<Size>)> {
        let (rule, suffix) = match &self.rule {
            Some(text) => Rule::parse_with_grid(text).map_err(|error| Usage(error.to_string()))?,
            None => (pattern.rule(), None),
        };
        let named = suffix.unwrap_or(pattern.grid());
        if self.edges == Some(Beyond::Plane) && self.size.is_some() && self.random.is_none() {
            bail!(Usage("with --edges plane, --size is only for --random to fill".into()))
        }
        let needs_size = |option| Usage(format!("{option} needs a size: add --size COLSxROWS"));
        let kind = self.edges.and_then(|edges| edges.to_possible_value());
        let own_size = pattern.own_size().filter(|_| kind.is_some());
        let grid =
            match named.overridden(kind.as_ref().map(|it| it.get_name()), self.size, own_size) {
                Err(life::Error::Unbounded) => Err(needs_size("--edges")),
                grid => grid.map_err(|error| Usage(error.to_string())),
            }?;
        // Along a tube or a strip, the fill is as long as it is wide unless a length is given.
        let sides = (named.cols().unwrap_or(0), named.rows().unwrap_or(0));
        let size = self.size.or((named != Grid::Plane).then_some(sides)).or(own_size);
        let size =
            size.map(
                |(cols, rows)| {
                    if cols.min(rows) > 0 { (cols, rows) } else { (cols + rows, cols + rows) }
                },
            );
        if self.random.is_some() && size.is_none() {
            bail!(needs_size("--random"));
        }
        Ok((rule, grid, size))
    }
}

fn pass_on_warnings(pattern: &Pattern, warn: &mut dyn FnMut(String)) {
    pattern.warnings().for_each(|warning| warn(format!("warning: {warning}")));
}

/// Whether standard input is no terminal and has something to read.
pub fn is_piped() -> io::Result<bool> {
    Ok(!io::stdin().is_terminal() && !io::stdin().lock().fill_buf()?.is_empty())
}

fn read_stdin(options: &ReadOptions) -> anyhow::Result<Pattern> {
    Pattern::read_with(io::stdin().lock(), options).map_err(with_hint).context("standard input")
}

/// A file, or else the pattern that the name, apgcode or soup's id stands for.
pub fn find(path: &Path, options: &ReadOptions) -> anyhow::Result<Pattern> {
    let load = || Pattern::load_with(path, options).map_err(with_hint);
    match path.to_str().and_then(|text| Pattern::lookup(text).transpose()) {
        Some(Ok(_)) if path.is_file() => {
            return load().context("a file hides the built-in pattern of that name");
        }
        Some(found) if !path.is_file() => return Ok(found?),
        _ => {}
    }
    if path.extension().is_none() && path.components().count() == 1 && !path.exists() {
        bail!("{}: no such file, and {KNOWN_NAMES}", path.display());
    }
    load()
}
