//! The options that say what to start from, which all commands share.

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::ValueEnum;
use clap::builder::BoolishValueParser;
use life::{
    Alternative, Automaton, Format, Grid, Open, Origin, Pattern, ReadOptions, Rect, Settings,
};

use crate::apgcode;
use crate::edges::EdgeKind;
use crate::errors::{Usage, with_hint};
use crate::numbers;
use crate::output::note;
use crate::threads;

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
    pub edges: Option<EdgeKind>,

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

    /// Whether each pair in a list of coordinates is a row and a column, instead of x and y
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub row_first: Option<bool>,

    /// Under a B0 rule on a bounded grid, the file has Golly's states without saying so: the cells that differ from the background
    #[arg(long, conflicts_with = "random")]
    pub from_golly: bool,

    /// Fill the grid at random instead, each cell alive with this chance, such as 0.35 or 35%
    #[arg(long, value_name = "DENSITY", value_parser = numbers::density)]
    pub random: Option<f64>,

    /// The seed for the random fill; the same seed gives the same cells everywhere [default: 0]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// Threads for a large pattern on a grid with edges, or 0 for one a core [default: 0]
    #[arg(long, value_name = "T")]
    pub threads: Option<usize>,

    /// The memory for the cells or a census, such as 512M or 8G; a bare number is megabytes [default: 2G, and no limit for a census]
    #[arg(long, value_name = "SIZE", value_parser = numbers::bytes)]
    pub memory: Option<usize>,
}

impl Input {
    /// The automaton that the options describe. Warnings go to standard error.
    pub fn open(&self) -> anyhow::Result<Automaton> {
        self.build(self.read()?, &mut note)
    }

    /// The same as a pattern. It makes no board unless for a random fill, since a board can take far
    /// more memory than its file.
    pub fn open_pattern(&self) -> anyhow::Result<Pattern> {
        if self.random.is_some() {
            return Ok(self.open()?.to_pattern()?);
        }
        let mut pattern = self.read()?;
        self.apply_overrides(&self.options_for(&pattern)?, &mut pattern, &mut note)?;
        Ok(pattern)
    }

    /// The limits and the threads of every automaton. The history is off.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.memory_limit, settings.census_limit) = (self.memory, self.memory);
        settings.board_limit = self.memory.unwrap_or(settings.board_limit);
        settings.threads = self.threads.unwrap_or_else(threads::default_count);
        settings.history_budget = 0;
        settings
    }

    /// How any file is read. The options that settle a doubt are only for the first pattern.
    pub fn read_limits(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.memory_limit = self.memory.unwrap_or(options.memory_limit);
        options
    }

    /// How the first pattern is read.
    fn read_options(&self) -> ReadOptions {
        let mut options = self.read_limits();
        (options.format, options.alive) = (self.input_format, self.alive.clone());
        (options.origin, options.size_line) = (self.origin, self.size_line);
        (options.row_first, options.from_golly) = (self.row_first, self.from_golly);
        options
    }

    /// The pattern that the options name, or an empty one for a random fill.
    pub fn read(&self) -> anyhow::Result<Pattern> {
        let options = self.read_options();
        match &self.pattern {
            Some(path) if path == Path::new("-") => read_stdin(&options, explain),
            Some(path) => find_with(path, &options, explain),
            None if self.random.is_some() => Ok(Pattern::default()),
            None if is_piped()? => read_stdin(&options, explain),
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
            Some("-") => read_stdin(&self.read_limits(), explain_later_file),
            _ => find(path, &self.read_limits()),
        }
    }

    /// The automaton that the options make of `pattern`. The history is off.
    pub fn build(
        &self,
        mut pattern: Pattern,
        warn: &mut dyn FnMut(String),
    ) -> anyhow::Result<Automaton> {
        let open = self.options_for(&pattern)?;
        let Some(density) = self.random else {
            self.apply_overrides(&open, &mut pattern, warn)?;
            return open.settings.open(&pattern).map_err(with_hint);
        };
        let area = random_area(&open, &pattern).ok_or_else(|| needs_size("--random"))?;
        pass_on_warnings(&pattern, warn);
        if pattern.population() > 0 {
            warn("--random takes the place of the pattern's cells".into());
        }
        open.random(&pattern, area, density, self.seed.unwrap_or(0)).map_err(with_hint)
    }

    /// The options as the library takes them. Those that give `pattern` no grid are a usage error.
    fn options_for(&self, pattern: &Pattern) -> Result<Open, Usage> {
        let usage = |error| match error {
            life::Error::Unbounded => needs_size("--edges"),
            error => Usage(error.to_string()),
        };
        if self.edges == Some(EdgeKind::Plane) && self.size.is_some() && self.random.is_none() {
            return Err(Usage("with --edges plane, --size is only for --random to fill".into()));
        }
        let mut open = Open::default();
        self.rule.as_deref().map(|text| open.set_rule(text)).transpose().map_err(usage)?;
        open.edges = self.edges.and_then(|it| Some(it.to_possible_value()?.get_name().into()));
        (open.size, open.read) = (self.size, self.read_options());
        open.settings = self.settings();
        open.grid_for(pattern).map_err(usage)?;
        Ok(open)
    }

    /// Gives `pattern` the rule and the grid of the options, and passes on its warnings.
    fn apply_overrides(
        &self,
        open: &Open,
        pattern: &mut Pattern,
        warn: &mut dyn FnMut(String),
    ) -> anyhow::Result<()> {
        let typed = self.pattern.as_deref().and_then(Path::to_str);
        let code = typed.filter(|&text| pattern.name() == Some(text));
        let rule = open.rule.unwrap_or(pattern.rule());
        code.and_then(|code| apgcode::warning_if_untrue(code, rule))
            .into_iter()
            .for_each(&mut *warn);

        let outcome = open.apply_to(pattern);
        // A warning may explain the error, so they are passed on in either case.
        pass_on_warnings(pattern, warn);
        Ok(outcome?)
    }
}

fn needs_size(option: &str) -> Usage {
    Usage(format!("{option} needs a size: add --size COLSxROWS"))
}

/// What `--random` fills of a grid without end: the size from the options, the rule or the file.
fn random_area(open: &Open, pattern: &Pattern) -> Option<Rect> {
    let (cols, rows) = match open.grid.unwrap_or(pattern.grid()) {
        Grid::Plane => open.size.or(pattern.own_size().filter(|_| open.edges.is_some()))?,
        grid => open.size.unwrap_or((grid.cols().unwrap_or(0), grid.rows().unwrap_or(0))),
    };
    // A tube or a strip of no stated length is filled as far as it is wide.
    let [cols, rows] = if cols.min(rows) == 0 { [cols.max(rows); 2] } else { [cols, rows] };
    Some(Rect { x: 0, y: 0, cols: cols as u64, rows: rows as u64 })
}

fn pass_on_warnings(pattern: &Pattern, warn: &mut dyn FnMut(String)) {
    for warning in pattern.warning_details() {
        warn(format!("warning: {}", warning.worded(&flag_advice)));
    }
}

/// The flag that asks for another reading of a file, such as `--size-line yes`.
fn flag_for(alternative: &Alternative) -> String {
    let (option, value) = (alternative.option(), alternative.value());
    let is_plain = |c: char| c.is_alphanumeric() || "-_.,/".contains(c);
    match option {
        "from-golly" => format!("--{option}"),
        _ if value.chars().all(is_plain) => format!("--{option} {value}"),
        // A shell would take a mark such as # or * for its own.
        _ => format!("--{option} '{}'", value.replace('\'', r"'\''")),
    }
}

fn flag_advice(alternative: &Alternative) -> Option<String> {
    Some(format!("use {}", flag_for(alternative)))
}

/// An error in reading the first pattern, with the flags that get round it.
fn explain(error: life::Error) -> anyhow::Error {
    with_advice(error, &flag_advice)
}

/// An error in reading any later pattern, to which the flags for reading do not apply.
fn explain_later_file(error: life::Error) -> anyhow::Error {
    with_advice(error, &|it| Some(format!("convert it with `life run -n 0 {}`", flag_for(it))))
}

fn with_advice(
    error: life::Error,
    advice: &dyn Fn(&Alternative) -> Option<String>,
) -> anyhow::Error {
    match &error {
        life::Error::File(file) if !file.alternatives().is_empty() => anyhow!(file.worded(advice)),
        _ => with_hint(error),
    }
}

/// Whether standard input is no terminal and has something to read.
pub fn is_piped() -> io::Result<bool> {
    Ok(!io::stdin().is_terminal() && !io::stdin().lock().fill_buf()?.is_empty())
}

type Explain = fn(life::Error) -> anyhow::Error;

fn read_stdin(options: &ReadOptions, explain: Explain) -> anyhow::Result<Pattern> {
    Pattern::read_with(io::stdin().lock(), options).map_err(explain).context("standard input")
}

/// Any pattern but the first: a file, or else what [`Open::lookup`] makes of the text.
pub fn find(path: &Path, options: &ReadOptions) -> anyhow::Result<Pattern> {
    find_with(path, options, explain_later_file)
}

fn find_with(path: &Path, options: &ReadOptions, explain: Explain) -> anyhow::Result<Pattern> {
    let mut open = Open::default();
    open.read = options.clone();
    let load = || Pattern::load_with(path, options).map_err(explain);
    match path.to_str().and_then(|text| open.lookup(text).transpose()) {
        Some(Ok(_)) if path.is_file() && !path.to_string_lossy().ends_with('!') => {
            return load().context("a file hides the built-in pattern of that name");
        }
        Some(found) if !path.is_file() => return found.map_err(explain),
        _ => {}
    }
    if path.extension().is_none() && path.components().count() == 1 && !path.exists() {
        bail!("{}: no such file, and {KNOWN_NAMES}", path.display());
    }
    load()
}
